package io.github.retick.format.internal;

import com.fasterxml.jackson.core.Base64Variant;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Passes JSON on, and holds its strings, keys, numbers and depth to the limits that its reader will have. */
public final class MeteredGenerator extends JsonGeneratorDelegate {
    /** No reader can be allowed more, as each level takes room on the stack. */
    public static final int MAX_NESTING = 1000;

    private final Budget budget;
    private final int outerDepth;

    /** {@code outerDepth} is the number of objects and arrays that a file has around each value. */
    public MeteredGenerator(JsonGenerator json, Budget budget, int outerDepth) {
        super(json, false);
        this.budget = budget;
        this.outerDepth = outerDepth;
    }

    /** The refusal of a value that no limits would let a reader take. */
    public static IllegalArgumentException bottomless() {
        return new IllegalArgumentException("it leads back to itself, or nests more than " + MAX_NESTING
                + " deep. Refer to other objects by an id, and keep a long chain in a list");
    }

    @Override
    public boolean canWriteBinaryNatively() {
        return false;
    }

    @Override
    public void writeEndArray() throws IOException {
        checkDepth(depth());
        delegate.writeEndArray();
    }

    @Override
    public void writeEndObject() throws IOException {
        checkDepth(depth());
        delegate.writeEndObject();
    }

    @Override
    public void writeArray(int[] values, int offset, int length) throws IOException {
        checkDepth(depth() + 1);
        delegate.writeArray(values, offset, length);
    }

    @Override
    public void writeArray(long[] values, int offset, int length) throws IOException {
        checkDepth(depth() + 1);
        delegate.writeArray(values, offset, length);
    }

    @Override
    public void writeArray(double[] values, int offset, int length) throws IOException {
        checkDepth(depth() + 1);
        delegate.writeArray(values, offset, length);
    }

    @Override
    public void writeFieldName(String name) throws IOException {
        budget.checkString(name.length());
        delegate.writeFieldName(name);
    }

    @Override
    public void writeString(@Nullable String text) throws IOException {
        budget.checkString(text == null ? 0 : text.length());
        delegate.writeString(text);
    }

    @Override
    public void writeString(char[] text, int offset, int length) throws IOException {
        budget.checkString(length);
        delegate.writeString(text, offset, length);
    }

    @Override
    public void writeBinary(Base64Variant variant, byte[] bytes, int offset, int length) throws IOException {
        // What stands alone is a starting state, which is not read as a string.
        budget.checkString(depth() == 0 ? 0 : (length + 2L) / 3 * 4);
        delegate.writeBinary(variant, bytes, offset, length);
    }

    @Override
    public void writeNumber(BigInteger number) throws IOException {
        checkDigits(number);
        delegate.writeNumber(number);
    }

    @Override
    public void writeNumber(BigDecimal number) throws IOException {
        checkDigits(number);
        delegate.writeNumber(number);
    }

    private void checkDigits(Number number) throws BadInput {
        budget.checkDigits(
                String.valueOf(number).chars().filter(Character::isDigit).count());
    }

    private int depth() {
        return delegate.getOutputContext().getNestingDepth();
    }

    private void checkDepth(int depth) throws BadInput {
        if (outerDepth + depth > MAX_NESTING) {
            throw bottomless();
        }
        budget.checkNesting(outerDepth + depth);
    }
}
