package io.github.retick.state.internal.capture.classfile;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One statement that sets a field. Its instructions are taken to start after the last that ended a
 * statement for sure. So it may include an earlier statement, which can only make it seem less certain than it is.
 *
 *
 * @param sites the lambdas that it makes, in order; none if it chooses between two values
 */
record Assignment(ClassFile.Member field, Source source, String method, List<Integer> sites) {
    /** Where the object comes from. */
    enum Source {
        NEW,
        NULL,
        STATIC_FIELD,
        OTHER
    }

    private static final int ACONST_NULL = 1;
    private static final int BIPUSH = 16;
    private static final int SIPUSH = 17;
    private static final int LDC = 18;
    private static final int LDC_W = 19;
    private static final int LDC2_W = 20;
    private static final int FIRST_STORE = 54;
    private static final int LAST_LOCAL_STORE = 78;
    private static final int IINC = 132;
    private static final int GOTO = 167;
    private static final int TABLESWITCH = 170;
    private static final int LOOKUPSWITCH = 171;
    private static final int GETSTATIC = 178;
    private static final int PUTSTATIC = 179;
    private static final int GETFIELD = 180;
    private static final int PUTFIELD = 181;
    private static final int INVOKEVIRTUAL = 182;
    private static final int INVOKEINTERFACE = 185;
    private static final int INVOKEDYNAMIC = 186;
    private static final int NEWARRAY = 188;
    private static final int ANEWARRAY = 189;
    private static final int WIDE = 196;
    private static final int MULTIANEWARRAY = 197;

    /** The bytes of each instruction, by its opcode, sixteen to a group. */
    private static final String LENGTHS = "1111111111111111" + "2323322222111111" + "1111111111111111"
            + "1111112222211111" + "1111111111111111" + "1111111111111111" + "1111111111111111" + "1111111111111111"
            + "1111311111111111" + "1111111113333333" + "3333333332001111" + "1133333335532311" + "3311043355";

    boolean inConstructor() {
        return method.equals("<init>");
    }

    /** Adds those of one method to its class's. */
    static void findAll(ClassFile file, ByteBuffer code, String method) {
        // A conditional expression jumps forwards to where its branches join.
        BitSet joins = new BitSet();
        List<Integer> sites = new ArrayList<>();
        int start = 0;

        Source source = Source.OTHER;
        for (int at = 0; at < code.limit(); at += length(code, at)) {
            int opcode = code.get(at) & 0xff;
            ClassFile.Member member =
                    opcode >= GETSTATIC && opcode <= INVOKEINTERFACE ? file.member(code.getChar(at + 1)) : null;
            boolean constructs = member != null && member.name().equals("<init>");
            if (opcode == GOTO && code.getShort(at + 1) > 0) {
                joins.set(at + code.getShort(at + 1));
            } else if (opcode == INVOKEDYNAMIC) {
                sites.add((int) code.getChar(at + 1));
            } else if (opcode == PUTFIELD && member != null) {
                boolean chooses = !joins.get(start + 1, at + 1).isEmpty();
                Source only = joins.get(at) && source != Source.STATIC_FIELD ? Source.OTHER : source;
                file.assignments.add(new Assignment(
                        member, only, method, chooses ? Collections.emptyList() : new ArrayList<>(sites)));
            }
            if (!method.equals("<init>")) {
                if (opcode == GETFIELD && member != null && member.name().startsWith("this$")) {
                    file.outerReads.add(member.owner() + "." + member.name());
                }
                file.codeHash = 31 * file.codeHash + hashOf(file, code, at, member);
            }
            boolean makesArray = opcode == NEWARRAY || opcode == ANEWARRAY || opcode == MULTIANEWARRAY;
            source = constructs || makesArray
                    ? Source.NEW
                    : opcode == ACONST_NULL ? Source.NULL : opcode == GETSTATIC ? Source.STATIC_FIELD : Source.OTHER;

            boolean callsVoid = opcode >= INVOKEVIRTUAL
                    && member != null
                    && !constructs
                    && member.descriptor().endsWith("V");
            if (opcode == PUTFIELD
                    || opcode == PUTSTATIC
                    || callsVoid
                    || (opcode >= FIRST_STORE && opcode <= LAST_LOCAL_STORE)) {
                start = at + length(code, at);
                sites.clear();
            }
        }
    }

    static int length(ByteBuffer code, int at) {
        int opcode = code.get(at) & 0xff;
        int table = (at + 4) & ~3;
        return switch (opcode) {
            case TABLESWITCH -> table + 12 + 4 * (code.getInt(table + 8) - code.getInt(table + 4) + 1) - at;
            case LOOKUPSWITCH -> table + 8 + 8 * code.getInt(table + 4) - at;
            case WIDE -> (code.get(at + 1) & 0xff) == IINC ? 6 : 4;
            default -> LENGTHS.charAt(opcode) - '0';
        };
    }

    private static int hashOf(ClassFile file, ByteBuffer code, int at, ClassFile.@Nullable Member member) {
        int opcode = code.get(at) & 0xff;
        return switch (opcode) {
            case BIPUSH -> code.get(at + 1);
            case SIPUSH, IINC -> code.getShort(at + 1);
            case LDC -> file.hashOf(code.get(at + 1) & 0xff);
            case LDC_W, LDC2_W -> file.hashOf(code.getChar(at + 1));
            default -> opcode + (member == null ? 0 : member.name().hashCode());
        };
    }
}
