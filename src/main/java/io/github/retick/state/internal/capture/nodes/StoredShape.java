package io.github.retick.state.internal.capture.nodes;

import io.github.retick.internal.Text;
import io.github.retick.state.internal.capture.code.LambdaShape;
import io.github.retick.state.internal.capture.schema.ElementLayout;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.Fields;
import io.github.retick.state.internal.capture.shapes.NamedShape;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.types.StateSchema;
import io.github.retick.state.internal.types.TypeSchema;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A type as a schema has it. It needs no class, and serves only to parse and to show a state. */
public final class StoredShape extends Shape {
    private static final List<Class<?>> PRIMITIVES = Arrays.asList(
            boolean.class, byte.class, short.class, char.class, int.class, long.class, float.class, double.class);

    private final StateSchema all;

    StoredShape(TypeSchema type, StateSchema all) {
        super(
                type.form() == TypeSchema.Form.VALUE
                        ? Form.VALUE
                        : type.form() == TypeSchema.Form.CONSTANT ? Form.NAMED : Form.MUTABLE,
                type.name().startsWith("[")
                        ? Object[].class
                        : type.elements().equals("char") ? CharSequence.class : Object.class,
                type.name(),
                Fields.NONE,
                type.members().stream().map(StoredShape::slot).collect(Collectors.toList()),
                elements(type));
        this.all = all;
        as(type.content(), type.traits());
        define(type, true);
    }

    /** A constant is given its name, and a value stands for itself in its words. */
    @Override
    public Object make(BodyReader in, @Nullable Object present) {
        if (form != Form.NAMED) {
            return this;
        }
        int word = in.getAsInt();
        StateSchema.Constant constant = all.constant(name, word);
        if (constant == null) {
            throw new Refusal("the schema has no constant " + word + " of " + Text.show(name));
        }
        return constant;
    }

    @Override
    public String show(Object constant) {
        return Text.escape((name.startsWith(NamedShape.STATIC) ? simpleName() + "." : "")
                + ((StateSchema.Constant) constant).name());
    }

    @Override
    public String simpleName() {
        return Text.escape(simpleName(name));
    }

    /** What a message calls the class of this name. */
    public static String simpleName(String name) {
        int dimensions = name.lastIndexOf('[') + 1;
        if (name.startsWith("[") && dimensions < name.length()) {
            int primitive = "ZBSCIJFD".indexOf(name.charAt(dimensions));
            String element = primitive >= 0
                    ? PRIMITIVES.get(primitive).getName()
                    : simpleName(name.substring(dimensions + 1).replace(";", ""));
            return element + String.join("", Collections.nCopies(Math.min(dimensions, 255), "[]"));
        }
        String simple = name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf(' ')) + 1);
        String inner = simple.substring(simple.lastIndexOf('$') + 1).replaceFirst("^\\d+", "");
        return name.startsWith(LambdaShape.PREFIX)
                ? "a lambda"
                : !name.contains(" ") && !name.startsWith("java.") && name.matches("[A-Z]\\w+\\.[a-z]\\w+")
                        ? name
                        : inner.isEmpty() ? simple : inner;
    }

    private static Slot slot(TypeSchema.Member member) {
        String name = member.name();
        return Slot.of(
                        name.isEmpty() || name.startsWith("[") ? Text.escape(name) : "." + Text.escape(name),
                        classOf(member.type()),
                        false)
                .as(member.role());
    }

    private static @Nullable ElementLayout elements(TypeSchema type) {
        return type.elements().isEmpty()
                ? null
                : type.elements().equals(TypeSchema.PAIRS)
                        ? ElementLayout.PAIRS
                        : ElementLayout.of(classOf(type.elements()));
    }

    private static Class<?> classOf(String name) {
        return PRIMITIVES.stream()
                .filter(primitive -> primitive.getName().equals(name))
                .findAny()
                .orElse(Object.class);
    }
}
