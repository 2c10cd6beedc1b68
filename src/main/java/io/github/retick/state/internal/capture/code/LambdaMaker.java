package io.github.retick.state.internal.capture.code;

import io.github.retick.internal.NotOnAndroid;
import io.github.retick.state.internal.capture.classfile.ClassFile;
import io.github.retick.state.internal.capture.schema.Refusal;
import java.lang.invoke.LambdaConversionException;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Makes lambdas as one instruction of a class does, although that may never have run in this process. */
@NotOnAndroid
final class LambdaMaker {
    /** Each site costs a class. The values lead back to their key, which is why they are held softly. */
    private static final Map<Class<?>, SoftReference<Map<Integer, MethodHandle>>> LINKED = new WeakHashMap<>();

    private LambdaMaker() {}

    static Object make(Class<?> host, int site, @Nullable Object[] captured) {
        try {
            return factory(host, site).invokeWithArguments(captured);
        } catch (IllegalAccessException closed) {
            throw new Refusal("it is a lambda of " + host.getName() + ", whose package is not open to Retick", closed);
        } catch (Throwable failure) {
            throw Refusal.unwrap(failure);
        }
    }

    /** The method that a site's lambdas run, as the name of a serializable one has it; or null if it makes no lambdas. */
    static @Nullable String methodOf(ClassFile file, int site) {
        int[] bootstrap = file.bootstrap(site);
        if (!file.member(bootstrap[0]).owner().equals("java/lang/invoke/LambdaMetafactory")) {
            return null;
        }
        ClassFile.Member method = file.member(bootstrap[2]);
        return method.owner() + "." + method.name() + method.descriptor();
    }

    private static synchronized MethodHandle factory(Class<?> host, int site)
            throws ReflectiveOperationException, LambdaConversionException {
        Map<Integer, MethodHandle> linked =
                LINKED.containsKey(host) ? LINKED.get(host).get() : null;
        if (linked == null) {
            linked = new HashMap<>();
            LINKED.put(host, new SoftReference<>(linked));
        }
        if (!linked.containsKey(site)) {
            linked.put(site, link(host, Objects.requireNonNull(ClassFile.of(host)), site));
        }
        return linked.get(site);
    }

    private static MethodHandle link(Class<?> host, ClassFile file, int site)
            throws ReflectiveOperationException, LambdaConversionException {
        if (methodOf(file, site) == null) {
            throw new Refusal("the code of " + host.getName() + " makes no such lambda");
        }
        MethodHandles.Lookup lookup = FullLookup.in(host);
        int[] bootstrap = file.bootstrap(site);
        // The plain bootstrap method is the other one with no flags.
        Object[] arguments = {null, null, null, 0};
        arguments = Arrays.copyOf(arguments, Math.max(arguments.length, bootstrap.length - 1));
        for (int i = 1; i < bootstrap.length; i++) {
            arguments[i - 1] = resolve(lookup, file, bootstrap[i]);
        }
        ClassFile.Member call = file.member(site);
        return LambdaMetafactory.altMetafactory(lookup, call.name(), typeOf(lookup, call.descriptor()), arguments)
                .getTarget();
    }

    private static Object resolve(MethodHandles.Lookup lookup, ClassFile file, int constant)
            throws ReflectiveOperationException {
        return switch (file.tag(constant)) {
            case ClassFile.INTEGER -> file.value(constant);
            case ClassFile.CLASS -> lookup.findClass(file.textOf(constant).replace('/', '.'));
            case ClassFile.METHOD_TYPE -> typeOf(lookup, file.textOf(constant));
            default -> handle(lookup, file.value(constant) >> 16, file.member(constant));
        };
    }

    private static MethodHandle handle(MethodHandles.Lookup lookup, int kind, ClassFile.Member method)
            throws ReflectiveOperationException {
        Class<?> owner = lookup.findClass(method.owner().replace('/', '.'));
        MethodType type = typeOf(lookup, method.descriptor());
        return switch (kind) {
            case MethodHandleInfo.REF_invokeStatic -> lookup.findStatic(owner, method.name(), type);
            case MethodHandleInfo.REF_invokeSpecial ->
                lookup.findSpecial(owner, method.name(), type, lookup.lookupClass());
            case MethodHandleInfo.REF_newInvokeSpecial -> lookup.findConstructor(owner, type);
            default -> lookup.findVirtual(owner, method.name(), type);
        };
    }

    private static MethodType typeOf(MethodHandles.Lookup lookup, String descriptor) {
        return MethodType.fromMethodDescriptorString(
                descriptor, lookup.lookupClass().getClassLoader());
    }
}
