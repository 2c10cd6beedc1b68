# R8 applies these rules by itself; ProGuard must be given this file.

# A file holds the names of these classes, fields and methods, and a session reads some of libGDX's own fields.
-keep class io.github.retick.libgdx.** { *; }
-keepnames class com.badlogic.gdx.**, com.badlogic.ashley.**
-keepclassmembers class com.badlogic.gdx.**, com.badlogic.ashley.** { <fields>; }
-keepclassmembernames interface com.badlogic.gdx.** { *; }
-keepclassmembers class com.badlogic.gdx.utils.Timer { long update(...); }

# Ashley is optional.
-dontwarn com.badlogic.ashley.**
