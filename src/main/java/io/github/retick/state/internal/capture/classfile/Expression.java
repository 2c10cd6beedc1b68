package io.github.retick.state.internal.capture.classfile;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * The instruction that has put a value on the operand stack, with those that gave it its operands.
 *
 * @param number the constant that it names or pushes
 * @param operands for a local variable, all that the method ever stores there
 */
record Expression(int opcode, int number, List<Expression> operands) {
    // Each of these stands for all instructions of its kind.
    static final int NULL = Opcodes.ACONST_NULL;
    static final int NUMBER = Opcodes.SIPUSH;
    static final int LOCAL = 21;

    private static final Expression UNKNOWN = new Expression(0, 0, Collections.emptyList());

    /**
     * Lists what one method gives to the fields of its class, by their names, and what it returns, by its name and
     * descriptor. It follows only the top of the stack, and forgets that at any other instruction and where branches join.
     */
    static void findAll(ClassFile file, ClassFile.Method method, Map<String, List<Expression>> values) {
        ByteBuffer code = method.code();
        Deque<Expression> stack = new ArrayDeque<>();
        Map<Integer, List<Expression>> locals = new HashMap<>();
        IntFunction<List<Expression>> local = index -> locals.computeIfAbsent(index, key -> new ArrayList<>());
        int arguments = ClassFile.typesIn(method.descriptor()).stream()
                .mapToInt(type -> "JD".contains(type) ? 2 : 1)
                .sum();
        for (int i = 0; i < arguments + (method.isStatic() ? 0 : 1); i++) {
            local.apply(i).add(UNKNOWN);
        }
        BitSet joins = new BitSet();
        for (int at = 0; at < code.limit(); at += Assignment.length(code, at)) {
            int opcode = code.get(at) & 0xff;
            int small = at + 1 < code.limit() ? code.get(at + 1) & 0xff : 0;
            int large = at + 2 < code.limit() ? code.getChar(at + 1) : 0;
            if (joins.get(at)) {
                stack.clear();
            }
            // The numbers are those of chapter 6 of the JVM's specification.
            switch (opcode) {
                case NULL -> push(stack, NULL, 0, 0);
                case 2, 3, 4, 5, 6, 7, 8 -> push(stack, NUMBER, opcode - 3, 0); // iconst
                case 16, 17 -> push(stack, NUMBER, opcode == 16 ? (byte) small : (short) large, 0); // bipush, sipush
                case 18, 19 -> { // ldc
                    int constant = opcode == 18 ? small : large;
                    push(stack, file.tag(constant) == ClassFile.INTEGER ? NUMBER : 0, file.value(constant), 0);
                }
                case 21, 25, 26, 27, 28, 29, 42, 43, 44, 45 -> // iload, aload
                    stack.push(new Expression(LOCAL, 0, local.apply(opcode <= 25 ? small : (opcode - 26) % 4)));
                case 54, 58, 59, 60, 61, 62, 75, 76, 77, 78 -> // istore, astore
                    local.apply(opcode <= 58 ? small : (opcode - 59) % 4).add(pop(stack));
                case 132, 196 -> { // iinc, wide
                    local.apply(opcode == 132 ? small : code.getChar(at + 2)).add(UNKNOWN);
                    stack.clear();
                }
                case 9, 10, 11, 12, 13, 14, 15, 20, 187 -> stack.push(UNKNOWN); // other constants, new
                case 79, 80, 81, 82, 83, 84, 85, 86 -> operands(stack, 3); // stores in an array
                case 89 -> stack.push(stack.isEmpty() ? UNKNOWN : stack.element()); // dup
                case Opcodes.IADD, Opcodes.ISUB, Opcodes.IMUL, Opcodes.IDIV, Opcodes.ISHL -> push(stack, opcode, 0, 2);
                case Opcodes.GETSTATIC, Opcodes.GETFIELD, Opcodes.ARRAYLENGTH ->
                    push(stack, opcode, large, opcode == Opcodes.GETSTATIC ? 0 : 1);
                case Opcodes.NEWARRAY, 189, 197 ->
                    push(stack, Opcodes.NEWARRAY, 0, opcode == 197 ? code.get(at + 3) & 0xff : 1);
                case 192 -> {} // checkcast
                case 172, 176, 179, 181 -> { // ireturn, areturn, putstatic, putfield
                    ClassFile.Member field = opcode > 176 ? file.member(large) : null;
                    String key = field == null ? method.name() + method.descriptor() : field.name();
                    if (field == null || field.owner().equals(file.name)) {
                        values.computeIfAbsent(key, unused -> new ArrayList<>()).add(pop(stack));
                    }
                    stack.clear();
                }
                case Opcodes.INVOKEVIRTUAL,
                        Opcodes.INVOKESPECIAL,
                        Opcodes.INVOKESTATIC,
                        Opcodes.INVOKEINTERFACE,
                        Opcodes.INVOKEDYNAMIC -> call(stack, opcode, large, file.member(large));
                default -> {
                    boolean jumps = (opcode >= 153 && opcode <= 167) || opcode == 198 || opcode == 199;
                    joins.set(jumps ? at + (short) large : 0);
                    stack.clear();
                }
            }
        }
    }

    private static void call(Deque<Expression> stack, int opcode, int constant, ClassFile.Member method) {
        int count = ClassFile.typesIn(method.descriptor()).size()
                + (opcode == Opcodes.INVOKESTATIC || opcode == Opcodes.INVOKEDYNAMIC ? 0 : 1);
        Expression call = new Expression(opcode, constant, operands(stack, count));
        boolean constructs = method.name().equals("<init>");
        if (constructs) {
            // The call stands for the copy of the new object that was left below its operands.
            pop(stack);
        }
        if (constructs || !method.descriptor().endsWith("V")) {
            stack.push(call);
        }
    }

    private static void push(Deque<Expression> stack, int opcode, int number, int operands) {
        stack.push(new Expression(opcode, number, operands(stack, operands)));
    }

    private static List<Expression> operands(Deque<Expression> stack, int count) {
        Expression[] operands = new Expression[count];
        for (int i = count - 1; i >= 0; i--) {
            operands[i] = pop(stack);
        }
        return Arrays.asList(operands);
    }

    private static Expression pop(Deque<Expression> stack) {
        return stack.isEmpty() ? UNKNOWN : stack.pop();
    }
}
