package io.github.retick.state.internal.capture.nodes;

import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.content.Packing;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;

/** Shows a value by its words, so that it looks the same whether its class is at hand or not. */
final class ValueText {
    /** Turning a number into digits takes far more than linear time. */
    private static final int MAX_SHOWN_BYTES = 512;

    private ValueText() {}

    static String of(Node value) {
        Shape shape = value.shape();
        Kind elements = shape.tail == null ? null : shape.tail.kind();
        if (elements == Kind.CHAR) {
            String text = Kind.showText(value.words, value.countAt, Integer.MAX_VALUE);
            return shape.name.equals(String.class.getName()) ? text : text.substring(1, text.length() - 1);
        } else if (elements == Kind.BYTE) {
            return number(value);
        }
        Kind kind = shape.head.isEmpty() ? null : shape.head.get(0).kind();
        return kind == null ? "[]" : kind.show(value.words, value.start, 0);
    }

    private static String number(Node value) {
        byte[] bytes = new byte[value.count];
        Packing.unpack(value.words, value.countAt + 1, bytes, bytes.length);
        if (bytes.length == 0 || bytes.length > MAX_SHOWN_BYTES) {
            return "a number of " + 8L * bytes.length + " bits, with the hash code " + Arrays.hashCode(bytes);
        }
        return new BigDecimal(new BigInteger(bytes), value.shape().head.isEmpty() ? 0 : value.words[value.start])
                .toString();
    }
}
