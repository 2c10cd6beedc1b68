package io.github.retick.state;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;

/** Changes a class at random, and compares what a load does with a model of what it should. */
class PatchProperties {
    enum Change {
        REMOVE,
        SHUFFLE,
        MOVE_UP,
        WIDEN,
        ADD,
        RENAME,
        RETYPE,
        RENAME_CLASS,
        GAIN_CONSTANT,
        RENAME_CONSTANT,
        NEED_ARGUMENTS
    }

    private static final class Field {
        String name;
        String type = "int";
        boolean inherited;
        final int first;

        /** Null for one that the save lacks. */
        final String oldName;

        Field(String name, int first, boolean saved) {
            this.name = name;
            this.first = first;
            oldName = saved ? name : null;
        }

        String declaration() {
            return type + " " + name + " = " + (type.equals("String") ? "\"\"" : first) + ";";
        }
    }

    private static final class Model {
        final List<Field> fields =
                new ArrayList<>(List.of(new Field("a", 1, true), new Field("b", 2, true), new Field("c", 3, true)));
        final List<String> constants = new ArrayList<>(List.of("CALM", "ANGRY"));
        String unit = "Unit";
        String mood = "ANGRY";
        boolean needsArguments;
        int names;

        void apply(Change change, Random random) {
            Field field = fields.isEmpty() ? new Field("none", 0, false) : fields.get(random.nextInt(fields.size()));
            switch (change) {
                case REMOVE -> fields.remove(field);
                case SHUFFLE -> Collections.shuffle(fields, random);
                case MOVE_UP -> field.inherited = true;
                case WIDEN -> field.type = "long";
                case ADD -> fields.add(new Field("f" + names, 50 + names++, false));
                case RENAME -> field.name = "f" + names++;
                case RETYPE -> field.type = "String";
                case RENAME_CLASS -> unit = "Unit" + names++;
                case GAIN_CONSTANT -> constants.add(0, "C" + names++);
                case RENAME_CONSTANT -> {
                    constants.remove(mood);
                    mood = "C" + names++;
                    constants.add(mood);
                }
                case NEED_ARGUMENTS -> needsArguments = true;
            }
        }

        String source(String step) {
            return "enum Mood { " + String.join(", ", constants) + " } static class Body { " + declarations(true) + " }"
                    + " static class " + unit + " extends Body { Mood mood; Body next; " + declarations(false)
                    + (needsArguments ? unit + "(int unused) {}" : "") + " }"
                    + " final List<Body> units = new ArrayList<>(); public void run() { " + unit + " u = new " + unit
                    + (needsArguments ? "(0);" : "();")
                    + " u.next = u; u.mood = Mood." + mood + "; " + step + " units.add(u); }";
        }

        String declarations(boolean inherited) {
            return fields.stream()
                    .filter(field -> field.inherited == inherited)
                    .map(Field::declaration)
                    .collect(Collectors.joining(" "));
        }

        String hints() {
            String hints = unit.equals("Unit") ? "" : ".renamed(\"realm.Realm$Unit\", " + unit + ".class)";
            hints += mood.equals("ANGRY") ? "" : ".renamed(Mood.class, \"ANGRY\", \"" + mood + "\")";
            for (Field field : fields) {
                String owner = "(" + unit + ".class, \"";
                if (field.oldName == null) {
                    hints += ".added" + owner + field.name + "\", u -> "
                            + (field.type.equals("String") ? "\"\"" : field.first) + ")";
                } else {
                    hints += field.name.equals(field.oldName)
                            ? ""
                            : ".renamed" + owner + field.oldName + "\", \"" + field.name + "\")";
                    hints += field.type.equals("String")
                            ? ".converted" + owner + field.name + "\", Integer.class, old -> \"\" + old)"
                            : "";
                }
            }
            return hints;
        }

        boolean needsHints() {
            boolean lost = fields.stream()
                            .filter(field -> field.name.equals(field.oldName))
                            .count()
                    < 3;
            boolean gained = fields.stream().anyMatch(field -> !field.name.equals(field.oldName));
            return !unit.equals("Unit")
                    || !mood.equals("ANGRY")
                    || (gained && (lost || needsArguments))
                    || fields.stream().anyMatch(field -> field.oldName != null && field.type.equals("String"));
        }

        Map<String, String> expected(int index) {
            Map<String, String> values = new TreeMap<>(Map.of("mood", mood));
            for (Field field : fields) {
                String value = field.oldName != null
                        ? "" + (field.first + 10 * (index + 1))
                        : field.type.equals("String") ? "" : "" + field.first;
                values.put(field.name, value);
            }
            return values;
        }
    }

    private static final Snapshot SAVE = new Release(
                    new Model().source("int more = 10 + 10 * units.size(); u.a += more; u.b += more; u.c += more;"))
            .newGame()
            .after(2)
            .save();

    @Property(seed = "24", tries = 60)
    void aLoadGivesTheExpectedValuesOrIsRefusedWithTheWorldUnchanged(
            @ForAll @Size(min = 1, max = 6) List<Change> changes, @ForAll long seed, @ForAll boolean hinted)
            throws ReflectiveOperationException {
        Model model = new Model();
        Random random = new Random(seed);
        changes.forEach(change -> model.apply(change, random));
        Release.Game game = new Release(model.source(""), hinted ? model.hints() : "")
                .newGame()
                .after(random.nextInt(4));
        if (!hinted && model.needsHints()) {
            Snapshot before = Snapshot.of(game.state());
            assertThrows(IllegalStateException.class, () -> SAVE.restore(game.state()));
            assertEquals(before, Snapshot.of(game.state()));
            return;
        }
        SAVE.restore(game.state());
        List<?> units = (List<?>) read(game.world(), "units");
        assertEquals(2, units.size());
        for (int i = 0; i < units.size(); i++) {
            assertEquals(units.get(i), read(units.get(i), "next"));
            for (Map.Entry<String, String> value : model.expected(i).entrySet()) {
                assertEquals(
                        value.getValue(), read(units.get(i), value.getKey()).toString(), value.getKey());
            }
        }
    }

    private static Object read(Object object, String name) throws ReflectiveOperationException {
        java.lang.reflect.Field field;
        try {
            field = object.getClass().getDeclaredField(name);
        } catch (NoSuchFieldException inherited) {
            field = object.getClass().getSuperclass().getDeclaredField(name);
        }
        field.setAccessible(true);
        return field.get(object);
    }
}
