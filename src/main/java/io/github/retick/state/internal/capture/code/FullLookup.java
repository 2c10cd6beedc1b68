package io.github.retick.state.internal.capture.code;

import io.github.retick.internal.NotOnAndroid;
import io.github.retick.state.internal.capture.shapes.JdkAccess;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;

/**
 * Gets the access that the JDK asks of whoever makes a lambda: that of a class in the same module. A game that has a module
 * or a class loader of its own is in another one than Retick. But a package that is open lets others define a class in it,
 * and so one is defined there that only returns its own lookup.
 */
@NotOnAndroid
final class FullLookup {
    private FullLookup() {}

    static MethodHandles.Lookup in(Class<?> host) throws ReflectiveOperationException {
        MethodHandles.Lookup open = JdkAccess.lookUpIn(host);
        if (open.hasFullPrivilegeAccess()) {
            return open;
        }
        String name = host.getName() + "$$Retick";
        Class<?> insider;
        try {
            insider = open.findClass(name);
        } catch (ClassNotFoundException notYet) {
            insider = open.defineClass(classFile(name));
        }
        java.lang.reflect.Method lookup = insider.getDeclaredMethod("lookup");
        lookup.setAccessible(true);
        return MethodHandles.privateLookupIn(host, (MethodHandles.Lookup) lookup.invoke(null));
    }

    /** A class whose one member is {@code private static Lookup lookup() { return MethodHandles.lookup(); }}. */
    private static byte[] classFile(String name) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeInt(0xCAFEBABE);
            writeShorts(out, 0, 52, 12);
            // Constants 1 to 6 are texts, 7 to 9 the classes of the first three, and 11 the method that is called.
            for (String text : new String[] {
                name.replace('.', '/'),
                "java/lang/Object",
                "java/lang/invoke/MethodHandles",
                "lookup",
                "()Ljava/lang/invoke/MethodHandles$Lookup;",
                "Code"
            }) {
                out.writeByte(1);
                out.writeUTF(text);
            }
            out.write(new byte[] {7, 0, 1, 7, 0, 2, 7, 0, 3, 12, 0, 4, 0, 5, 10, 0, 9, 0, 10});
            // A final, synthetic class with no interface, no field and one method.
            writeShorts(out, 0x1030, 7, 8, 0, 0, 1);
            // It is private and static, and has 16 bytes of Code: a stack of 1, no locals, and 4 bytes of instructions.
            writeShorts(out, 0x0A, 4, 5, 1, 6, 0, 16, 1, 0, 0, 4);
            out.write(new byte[] {(byte) 0xB8, 0, 11, (byte) 0xB0});
            writeShorts(out, 0, 0, 0);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return bytes.toByteArray();
    }

    private static void writeShorts(DataOutputStream out, int... values) throws IOException {
        for (int value : values) {
            out.writeShort(value);
        }
    }
}
