package io.github.retick.state.internal.capture.code;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** Counts the lambdas of a class, from the constant pool of its class file (JVM specification, section 4.4). */
final class CallSites {
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int NAME_AND_TYPE = 12;
    private static final int INVOKE_DYNAMIC = 18;
    /** The bytes of a constant, by its tag. */
    private static final int[] SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    private CallSites() {}

    /** The number of different {@code invokedynamic} constants with this descriptor, or 0 if the file cannot be read. */
    static int count(Class<?> host, String descriptor) {
        try (InputStream file = host.getResourceAsStream("/" + host.getName().replace('.', '/') + ".class")) {
            return file == null ? 0 : count(new DataInputStream(new BufferedInputStream(file)), descriptor);
        } catch (IOException | IndexOutOfBoundsException unreadable) {
            return 0;
        }
    }

    private static int count(DataInputStream in, String descriptor) throws IOException {
        in.readFully(new byte[8]);
        int size = in.readUnsignedShort();
        boolean[] matches = new boolean[size];
        int[] second = new int[size];
        List<Integer> sites = new ArrayList<>();
        for (int i = 1; i < size; i++) {
            int tag = in.readUnsignedByte();
            if (tag == UTF8) {
                matches[i] = in.readUTF().equals(descriptor);
            } else if (tag == NAME_AND_TYPE || tag == INVOKE_DYNAMIC) {
                second[i] = in.readInt() & 0xffff;
                if (tag == INVOKE_DYNAMIC) {
                    sites.add(i);
                }
            } else {
                in.readFully(new byte[SIZES[tag]]);
                i += tag == LONG || tag == DOUBLE ? 1 : 0;
            }
        }
        return (int)
                sites.stream().filter(site -> matches[second[second[site]]]).count();
    }
}
