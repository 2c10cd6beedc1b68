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
            ClassFile.Member member = opcode >= Opcodes.GETSTATIC && opcode <= Opcodes.INVOKEINTERFACE
                    ? file.member(code.getChar(at + 1))
                    : null;
            boolean constructs = member != null && member.name().equals("<init>");
            if (opcode == Opcodes.GOTO && code.getShort(at + 1) > 0) {
                joins.set(at + code.getShort(at + 1));
            } else if (opcode == Opcodes.INVOKEDYNAMIC) {
                sites.add((int) code.getChar(at + 1));
            } else if (opcode == Opcodes.PUTFIELD && member != null) {
                boolean chooses = !joins.get(start + 1, at + 1).isEmpty();
                Source only = joins.get(at) && source != Source.STATIC_FIELD ? Source.OTHER : source;
                file.assignments.add(new Assignment(
                        member, only, method, chooses ? Collections.emptyList() : new ArrayList<>(sites)));
            }
            if (!method.equals("<init>")) {
                if (opcode == Opcodes.GETFIELD
                        && member != null
                        && member.name().startsWith("this$")) {
                    file.outerReads.add(member.owner() + "." + member.name());
                }
                file.codeHash = 31 * file.codeHash + hashOf(file, code, at, member);
            }
            boolean makesArray =
                    opcode == Opcodes.NEWARRAY || opcode == Opcodes.ANEWARRAY || opcode == Opcodes.MULTIANEWARRAY;
            source = constructs || makesArray
                    ? Source.NEW
                    : opcode == Opcodes.ACONST_NULL
                            ? Source.NULL
                            : opcode == Opcodes.GETSTATIC ? Source.STATIC_FIELD : Source.OTHER;

            boolean callsVoid = opcode >= Opcodes.INVOKEVIRTUAL
                    && member != null
                    && !constructs
                    && member.descriptor().endsWith("V");
            if (opcode == Opcodes.PUTFIELD
                    || opcode == Opcodes.PUTSTATIC
                    || callsVoid
                    || (opcode >= Opcodes.FIRST_STORE && opcode <= Opcodes.LAST_LOCAL_STORE)) {
                start = at + length(code, at);
                sites.clear();
            }
        }
    }

    static int length(ByteBuffer code, int at) {
        int opcode = code.get(at) & 0xff;
        int table = (at + 4) & ~3;
        return switch (opcode) {
            case Opcodes.TABLESWITCH -> table + 12 + 4 * (code.getInt(table + 8) - code.getInt(table + 4) + 1) - at;
            case Opcodes.LOOKUPSWITCH -> table + 8 + 8 * code.getInt(table + 4) - at;
            case Opcodes.WIDE -> (code.get(at + 1) & 0xff) == Opcodes.IINC ? 6 : 4;
            default -> LENGTHS.charAt(opcode) - '0';
        };
    }

    private static int hashOf(ClassFile file, ByteBuffer code, int at, ClassFile.@Nullable Member member) {
        int opcode = code.get(at) & 0xff;
        return switch (opcode) {
            case Opcodes.BIPUSH -> code.get(at + 1);
            case Opcodes.SIPUSH, Opcodes.IINC -> code.getShort(at + 1);
            case Opcodes.LDC -> file.hashOf(code.get(at + 1) & 0xff);
            case Opcodes.LDC_W, Opcodes.LDC2_W -> file.hashOf(code.getChar(at + 1));
            default -> opcode + (member == null ? 0 : member.name().hashCode());
        };
    }
}
