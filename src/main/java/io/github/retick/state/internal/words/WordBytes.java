package io.github.retick.state.internal.words;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.zip.CRC32;

/** Turns words into little-endian bytes and back. An instance does so through a small window, allocating nothing. */
public final class WordBytes {
    private static final int WINDOW_WORDS = 1024;

    private final byte[] window = new byte[4 * WINDOW_WORDS];
    private final IntBuffer view = wrap(window).asIntBuffer();
    private final CRC32 crc = new CRC32();

    public static ByteBuffer wrap(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    public static byte[] toBytes(int[] words, int count) {
        byte[] bytes = new byte[4 * count];
        wrap(bytes).asIntBuffer().put(words, 0, count);
        return bytes;
    }

    /** Throws {@link IllegalStateException} if no save can have given these bytes. */
    public static int[] toWords(byte[] bytes) {
        if (bytes.length % 4 != 0) {
            throw new IllegalStateException("a state is a multiple of 4 bytes long, but this one has " + bytes.length);
        }
        int[] words = new int[bytes.length / 4];
        wrap(bytes).asIntBuffer().get(words);
        return words;
    }

    /** Says whether two arrays start with the same {@code count} words. */
    public static boolean same(int[] one, int[] other, int count) {
        return IntBuffer.wrap(one, 0, count).equals(IntBuffer.wrap(other, 0, count));
    }

    public int checksum(int[] words, int count) {
        crc.reset();
        for (int done = 0; done < count; done += WINDOW_WORDS) {
            int part = Math.min(WINDOW_WORDS, count - done);
            rewound().put(words, done, part);
            crc.update(window, 0, 4 * part);
        }
        return (int) crc.getValue();
    }

    /** Copies all of {@code bytes} into the words from {@code at} on, and fills the last up with zeros. */
    public void pack(byte[] bytes, int[] words, int at) {
        for (int done = 0; done < bytes.length; done += window.length) {
            int part = Math.min(window.length, bytes.length - done);
            int partWords = (part + 3) / 4;
            System.arraycopy(bytes, done, window, 0, part);
            Arrays.fill(window, part, 4 * partWords, (byte) 0);
            rewound().get(words, at + done / 4, partWords);
        }
    }

    private IntBuffer rewound() {
        // Older Android has this method only on Buffer.
        ((Buffer) view).clear();
        return view;
    }
}
