package io.github.retick.state.internal.capture.classfile;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An instruction that names a field or a method, or makes a lambda of a method. */
public record Use(Kind kind, ClassFile.Member member) {

    /** What it does with the member. */
    public enum Kind {
        READS_STATIC,
        WRITES_STATIC,
        USES_FIELD,
        CALLS,
        REFERS_TO
    }

    /** Those of each method of a class, in order, by the method's name and descriptor. */
    public static Map<String, List<Use>> allIn(ClassFile file) {
        Map<String, List<Use>> all = new LinkedHashMap<>();
        for (ClassFile.Method method : file.bodies) {
            List<Use> uses = new ArrayList<>();
            ByteBuffer code = method.code();
            for (int at = 0; at < code.limit(); at += Assignment.length(code, at)) {
                int opcode = code.get(at) & 0xff;
                if (opcode == Opcodes.INVOKEDYNAMIC) {
                    Arrays.stream(file.bootstrap(code.getChar(at + 1)))
                            .skip(1)
                            .filter(constant -> file.tag(constant) == ClassFile.METHOD_HANDLE)
                            .forEach(handle -> uses.add(new Use(Kind.REFERS_TO, file.member(handle))));
                } else if (opcode >= Opcodes.GETSTATIC && opcode < Opcodes.INVOKEDYNAMIC) {
                    Kind kind = opcode > Opcodes.PUTFIELD
                            ? Kind.CALLS
                            : opcode > Opcodes.PUTSTATIC
                                    ? Kind.USES_FIELD
                                    : opcode == Opcodes.PUTSTATIC ? Kind.WRITES_STATIC : Kind.READS_STATIC;
                    uses.add(new Use(kind, file.member(code.getChar(at + 1))));
                }
            }
            all.put(method.name() + method.descriptor(), uses);
        }
        return all;
    }
}
