package io.github.retick.state.internal.capture.classfile;

import io.github.retick.state.internal.capture.schema.AllowedClasses;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Says how a class makes the array or the collection in a field, where its code alone decides that. A schema keeps the
 * text, so that a load can tell what a patch has changed from what play has. docs/formats.md specifies it.
 */
public final class Making {
    /** For a length or a setting that the code does not decide. */
    public static final String UNKNOWN = "?";

    /** A variable may be worked out from itself. */
    private static final int MAX_STEPS = 200;

    /** A file has no longer text. */
    private static final int MAX_LENGTH = 65_535;

    private int steps;

    private Making() {}

    /** Empty unless all that the field's own class gives it is made in one way. */
    public static String of(Field field) {
        Class<?> type = field.getType();
        if (!type.isArray() && !Iterable.class.isAssignableFrom(type) && !Map.class.isAssignableFrom(type)) {
            return "";
        }
        String text = new Making().valueOf(field.getDeclaringClass(), field.getName(), true);
        return text.startsWith(".") || text.matches("[\\[?\\]]*") || text.length() > MAX_LENGTH ? "" : text;
    }

    /** The same for an enum: its constants, in order. */
    public static String ofEnum(Class<?> type) {
        String text = Arrays.stream(type.getEnumConstants())
                .map(constant -> ((Enum<?>) constant).name())
                .collect(Collectors.joining(",", type.getName() + ":", ""));
        return text.length() > MAX_LENGTH ? "" : text;
    }

    /** The lengths in the text of an array, outermost first; none in any other. */
    public static List<String> lengthsIn(String text) {
        return text.startsWith("[") && text.endsWith("]")
                ? Arrays.asList(text.substring(1, text.length() - 1).split("]\\[", -1))
                : Collections.emptyList();
    }

    /** The constants of a length that is an enum's; or none. */
    public static List<String> constantsIn(String length) {
        int start = length.indexOf(':') + 1;
        return start == 0 || start == length.length()
                ? Collections.emptyList()
                : Arrays.asList(length.substring(start).split(",", -1));
    }

    /** A length as a number; -1 if it is not known. */
    public static int count(String length) {
        return length.matches("\\d{1,9}")
                ? Integer.parseInt(length)
                : length.contains(":") ? constantsIn(length).size() : -1;
    }

    /** @param own whether only an object that is made there and then will do, and none that a field has held */
    private String valueOf(@Nullable Class<?> owner, String member, boolean own) {
        ClassFile file = owner == null || AllowedClasses.isJdk(owner) ? null : ClassFile.of(owner);
        return owner == null || file == null ? UNKNOWN : show(owner, file.valuesOf(member), own);
    }

    /** What all of them come to, but for any null. */
    private String show(Class<?> host, List<Expression> all, boolean own) {
        Set<String> texts = new HashSet<>();
        all.stream().filter(one -> one.opcode() != Expression.NULL).forEach(one -> texts.add(show(host, one, own)));
        return texts.size() == 1 ? texts.iterator().next() : UNKNOWN;
    }

    private String show(Class<?> host, Expression value, boolean own) {
        List<Expression> operands = value.operands();
        ClassFile file = Objects.requireNonNull(ClassFile.of(host));
        return switch (++steps > MAX_STEPS ? 0 : value.opcode()) {
            case Expression.NULL -> "";
            case Expression.NUMBER -> String.valueOf(value.number());
            case Expression.LOCAL -> show(host, operands, own);
            case Opcodes.IADD, Opcodes.ISUB, Opcodes.IMUL, Opcodes.IDIV, Opcodes.ISHL ->
                calculate(
                        value.opcode(),
                        count(show(host, operands.get(0), false)),
                        count(show(host, operands.get(1), false)));
            case Opcodes.NEWARRAY ->
                operands.stream()
                        .map(length -> show(host, length, false))
                        .map(length -> length.startsWith(".") || count(length) < 0 ? UNKNOWN : length)
                        .collect(Collectors.joining("][", "[", "]"));
            case Opcodes.ARRAYLENGTH ->
                lengthsIn(show(host, operands.get(0), false)).stream()
                        .findFirst()
                        .orElse(UNKNOWN);
            case Opcodes.GETSTATIC, Opcodes.GETFIELD -> own ? UNKNOWN : showField(host, file.member(value.number()));
            case Opcodes.INVOKEDYNAMIC -> {
                int[] bootstrap = file.bootstrap(value.number());
                boolean lambda = bootstrap.length > 2 && file.tag(bootstrap[2]) == ClassFile.METHOD_HANDLE;
                yield lambda ? "." + file.member(bootstrap[2]).name().replaceFirst("^lambda\\$.*", "lambda") : UNKNOWN;
            }
            case Opcodes.INVOKEVIRTUAL, Opcodes.INVOKESPECIAL, Opcodes.INVOKESTATIC, Opcodes.INVOKEINTERFACE ->
                showCall(host, value, file.member(value.number()), own);
            default -> UNKNOWN;
        };
    }

    private static String calculate(int opcode, int left, int right) {
        if (left < 0 || right < 0 || (opcode == Opcodes.IDIV && right == 0)) {
            return UNKNOWN;
        }
        return String.valueOf(
                switch (opcode) {
                    case Opcodes.IADD -> left + right;
                    case Opcodes.ISUB -> left - right;
                    case Opcodes.IMUL -> left * right;
                    case Opcodes.IDIV -> left / right;
                    default -> left << right;
                });
    }

    private String showField(Class<?> host, ClassFile.Member field) {
        Class<?> owner = find(host, field.owner());
        ClassFile file = owner == null || AllowedClasses.isJdk(owner) ? null : ClassFile.of(owner);
        String value =
                file != null && file.finals.contains(field.name()) ? valueOf(owner, field.name(), false) : UNKNOWN;
        return field.descriptor().startsWith("L") ? "." + field.name() + "(" + value + ")" : value;
    }

    private String showCall(Class<?> host, Expression call, ClassFile.Member method, boolean own) {
        List<Expression> operands = call.operands();
        Class<?> owner = find(host, method.owner());
        boolean jdk = owner == null || AllowedClasses.isJdk(owner);
        ClassFile file = owner != null && !jdk && owner.isEnum() ? ClassFile.of(owner) : null;
        if (method.name().equals("<init>")) {
            return method.owner().replace('/', '.') + "(" + settings(host, call, method, jdk) + ")";
        } else if (file != null && method.name().equals("values") && operands.isEmpty()) {
            return "[" + method.owner().replace('/', '.') + ":" + String.join(",", file.constants) + "]";
        } else if (file != null
                && method.name().equals("ordinal")
                && operands.size() == 1
                && operands.get(0).opcode() == Opcodes.GETSTATIC) {
            return String.valueOf(file.constants.indexOf(Objects.requireNonNull(ClassFile.of(host))
                    .member(operands.get(0).number())
                    .name()));
        } else if (method.owner().startsWith("[") && method.name().equals("clone")) {
            // The rows of a copy are still those of the original.
            return show(host, operands.get(0), false).replaceFirst("]\\[.*", "]");
        } else if (owner == Collections.class && method.name().matches("(synchronized|unmodifiable).*")) {
            return show(host, operands.get(0), own);
        } else if (!jdk && call.opcode() == Opcodes.INVOKESTATIC) {
            return valueOf(owner, method.name() + method.descriptor(), own);
        }
        return operands.stream()
                .map(operand -> show(host, operand, false))
                .collect(Collectors.joining(",", "." + method.name() + "(", ")"));
    }

    /** The arguments of a constructor that decide an order. */
    private String settings(Class<?> host, Expression call, ClassFile.Member constructor, boolean jdk) {
        StringBuilder settings = new StringBuilder();
        List<String> types = ClassFile.typesIn(constructor.descriptor());
        for (int i = 0; i < types.size(); i++) {
            if (types.get(i).equals("Ljava/util/Comparator;")
                    || (jdk && types.get(i).equals("Z"))) {
                settings.append(show(host, call.operands().get(i + 1), false).replaceFirst("^0$", ""));
            } else if (types.get(i).matches("Ljava/util/(Sorted.*|PriorityQueue);")) {
                settings.append(UNKNOWN);
            }
        }
        return settings.toString();
    }

    /** It initializes no class, since that could change the game. */
    private static @Nullable Class<?> find(Class<?> host, String name) {
        try {
            return Class.forName(name.replace('/', '.'), false, host.getClassLoader());
        } catch (ClassNotFoundException | LinkageError absent) {
            return null;
        }
    }
}
