package io.github.retick.state.internal.types;

import io.github.retick.internal.Text;
import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.content.Packing;
import io.github.retick.state.internal.content.TypeLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One type of a capture.
 *
 * @param signature with the name, what a state refers to it by
 * @param content what a checksum takes its objects for; mostly the name
 * @param traits those of a {@link TypeLayout}, with the kind of its elements only where {@code elements} cannot tell that
 * @param elements the name of a primitive type, {@link #REFERENCES} or {@link #PAIRS}; or empty
 * @param members its slots, in the order of its words
 * @param origin for a class or a lambda that the compiler has numbered, what tells it from its siblings; or empty
 */
public record TypeSchema(
        String name,
        int signature,
        Form form,
        String content,
        int traits,
        String elements,
        List<Member> members,
        String origin) {
    public static final String REFERENCES = "references";
    public static final String PAIRS = "pairs";

    /** What its objects are to whatever refers to them. */
    public enum Form {
        OBJECT,
        /** Equal ones are one object, and it refers to nothing. */
        VALUE,
        /** Its first word names a {@link StateSchema.Constant}. */
        CONSTANT
    }

    /** What a slot means to a checksum. */
    public enum Role {
        CONTENT,
        /** A load needs it, but equal worlds may differ in it. */
        ACCIDENT,
        /** See {@link TypeLayout#OWN_HASH}. */
        OWN_HASH
    }

    /**
     * A field, or a setting of a collection.
     *
     * @param name empty if its value stands for the whole object
     * @param type as Java writes it, with its arguments
     * @param making how its class makes the array or collection in it; for the first of an enum, its constants; or empty
     */
    public record Member(String name, String type, Role role, String making) {
        public Member(String name, String type, Role role) {
            this(name, type, role, "");
        }

        /** Null for a reference. */
        public @Nullable Kind kind() {
            return Kind.named(type);
        }

        /** Its type without the arguments. */
        public String erasure() {
            return type.indexOf('<') < 0 ? type : type.substring(0, type.indexOf('<'));
        }

        public byte code() {
            Kind kind = kind();
            int code =
                    kind == null ? TypeLayout.REFERENCE : kind.words(1) == 1 ? TypeLayout.WORD : TypeLayout.TWO_WORDS;
            return (byte)
                    (role == Role.OWN_HASH
                            ? TypeLayout.OWN_HASH
                            : role == Role.CONTENT ? code : code + TypeLayout.ACCIDENT);
        }
    }

    /** Throws {@link IllegalArgumentException} for one that no capture can have, as a damaged file may give. */
    public TypeSchema {
        members = Collections.unmodifiableList(new ArrayList<>(members));
        boolean references = elements.equals(REFERENCES) || elements.equals(PAIRS);
        int named = traits & 7;
        boolean inSlots = (traits & TypeLayout.SLOTS_ARE_ELEMENTS) != 0;
        boolean valid = traits >>> 8 == 0
                && (references || elements.isEmpty() || Kind.named(elements) != null)
                && (inSlots
                        ? elements.isEmpty()
                                && members.size() == (named == TypeLayout.PAIRS ? 2 : Math.min(1, members.size()))
                                && members.stream().allMatch(member -> member.kind() == null)
                        : named == 0 || (named == TypeLayout.STATE && elements.equals("int") && members.isEmpty()))
                && ((traits & TypeLayout.PADDED) == 0 || (references && members.size() >= 2))
                && ((traits & TypeLayout.UNORDERED) == 0 || references || inSlots)
                && ((traits & TypeLayout.TRANSPARENT) == 0
                        || (!members.isEmpty() && members.get(0).kind() == null))
                && members.stream().allMatch(member -> member.role != Role.OWN_HASH || member.kind() == Kind.LONG)
                && (form == Form.OBJECT || (!references && members.stream().allMatch(member -> member.kind() != null)))
                && (form != Form.CONSTANT
                        || (elements.isEmpty()
                                && members.size() == 3
                                && members.get(0).kind() == Kind.INT
                                && members.get(1).role == Role.OWN_HASH
                                && members.get(2).kind() == Kind.INT));
        if (!valid) {
            throw new IllegalArgumentException("no capture has a type like " + Text.quote(name) + " of the schema");
        }
    }

    /** Whether its elements are what an object has written itself. */
    public boolean isWritten() {
        return (traits & 7) == TypeLayout.STATE;
    }

    /** The index of a member, or -1. */
    public int indexOf(String member) {
        for (int i = 0; i < members.size(); i++) {
            if (members.get(i).name.equals(member)) {
                return i;
            }
        }
        return -1;
    }

    public TypeLayout layout() {
        byte[] slots = new byte[members.size()];
        for (int i = 0; i < slots.length; i++) {
            slots[i] = members.get(i).code();
        }
        return new TypeLayout((traits & 7) != 0 ? traits : traits | elementCode(), content.hashCode(), slots);
    }

    /** What stands where a state first uses it: the name, the signature and, but in the first format, the layout. */
    public int[] definition(boolean withLayout) {
        int[] layout = withLayout ? layout().words() : new int[0];
        int signatureAt = 1 + (int) Kind.CHAR.words(name.length());
        int[] definition = new int[signatureAt + 1 + layout.length];
        definition[0] = name.length();
        Packing.pack(name, definition, 1);
        definition[signatureAt] = signature;
        System.arraycopy(layout, 0, definition, signatureAt + 1, layout.length);
        return definition;
    }

    private int elementCode() {
        return switch (elements) {
            case "" -> TypeLayout.NO_ELEMENTS;
            case REFERENCES -> TypeLayout.REFERENCES;
            case PAIRS -> TypeLayout.PAIRS;
            case "boolean", "byte" -> TypeLayout.BYTES;
            case "short", "char" -> TypeLayout.SHORTS;
            case "int", "float" -> TypeLayout.INTS;
            default -> TypeLayout.LONGS;
        };
    }
}
