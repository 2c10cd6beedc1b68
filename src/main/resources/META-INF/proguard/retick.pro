# R8 applies these rules by itself; ProGuard must be given this file. A game adds one rule for the types that it saves.

# Databind reads a field's type arguments, the names of a constructor's parameters, a record's components and
# annotations, and asks whether a class is nested. R8 keeps these only on what a rule names.
-keepattributes Signature, MethodParameters, Record, RuntimeVisibleAnnotations, RuntimeVisibleParameterAnnotations
-keepattributes AnnotationDefault, InnerClasses, EnclosingMethod

# Jackson's annotations are told from others by an annotation on them.
-keep,allowobfuscation,allowshrinking @interface com.fasterxml.jackson.**

# A TypeReference holds its type in the signature of its subclass.
-keep,allowobfuscation,allowshrinking class com.fasterxml.jackson.core.type.TypeReference
-keep,allowobfuscation,allowshrinking class * extends com.fasterxml.jackson.core.type.TypeReference

# The platform finds an enum's constants through this method: Jackson's, Retick's, and those of StateCodec.ofEnum.
# Android's default rules keep it too.
-keepclassmembers enum * { public static **[] values(); }

# What Kotlin's buildSet and buildMap make has an order, and only its name tells.
-keepnames class kotlin.collections.builders.SetBuilder, kotlin.collections.builders.MapBuilder

# A captured state holds the names of these classes, and of this field. A game that captures nothing keeps none of them.
-if class io.github.retick.state.Capture
-keepnames public class io.github.retick.state.Capture, io.github.retick.command.*, io.github.retick.input.*, io.github.retick.queue.*, io.github.retick.sim.*
-if class io.github.retick.state.Capture
-keepclassmembers class io.github.retick.queue.CommandOrder { <fields>; <init>(...); }

# Retick calls this by reflection, to log a warning.
-keepclassmembers class org.slf4j.LoggerFactory { public static org.slf4j.Logger getLogger(java.lang.Class); }

# Only the compiler needs JSpecify. Databind does without the rest, which Android lacks.
-dontwarn org.jspecify.annotations.**
-dontwarn java.beans.ConstructorProperties, java.beans.Transient, org.w3c.dom.bootstrap.DOMImplementationRegistry

# Only a real record leads to this, and older versions of Android have neither.
-dontwarn java.lang.reflect.RecordComponent

# ProGuard cannot match a call to invokeExact with its declaration.
-dontwarn java.lang.invoke.MethodHandle

# Only a class file leads to this, and Android has neither.
-dontwarn java.lang.invoke.MethodHandles$Lookup$ClassOption
