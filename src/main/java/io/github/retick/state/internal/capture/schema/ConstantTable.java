package io.github.retick.state.internal.capture.schema;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What tells the objects that {@code constant} has named from each other, once a patch has added or moved some. States know
 * them only by their numbers. So a schema keeps two hashes of each one's own fields: of its texts, which mostly name it
 * and outlive a retuning, and of all its values. They lie in groups, one for each object that was named with its elements.
 */
public final class ConstantTable {
    /** The name of their type. */
    public static final String TYPE = "constant";

    private record Entry(int group, int place, String texts, String values) {}

    private final List<Entry> entries = new ArrayList<>();
    private final List<Integer> sizes = new ArrayList<>();

    /** From the origin of their type. */
    public ConstantTable(String origin) {
        for (String group : origin.split(";", -1)) {
            String[] marks = group.split(",", -1);
            for (int i = 0; i < marks.length; i++) {
                int colon = marks[i].indexOf(':');
                entries.add(new Entry(
                        sizes.size(), i, marks[i].substring(0, Math.max(0, colon)), marks[i].substring(colon + 1)));
            }
            sizes.add(marks.length);
        }
    }

    /** The origin of their type. */
    public static String describe(List<List<Object>> groups) {
        return groups.stream()
                .map(group -> group.stream().map(ConstantTable::markOf).collect(Collectors.joining(",")))
                .collect(Collectors.joining(";"));
    }

    public List<Integer> sizes() {
        return sizes;
    }

    /** For each of these constants, its number in another table; or -1 if it is gone, or cannot be told. */
    public int[] numbersIn(ConstantTable today) {
        int[] numbers = matchBy(Entry::texts, today);
        int[] byValues = matchBy(Entry::values, today);
        // If any has been retuned, it may have been given the numbers of another.
        boolean retuned =
                unique(Entry::values).values().stream().anyMatch(i -> i >= 0 && numbers[i] < 0 && byValues[i] < 0);
        Set<Integer> taken = new HashSet<>();
        Set<Integer> shuffled = new HashSet<>();
        boolean shifted = false;
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = numbers[i] < 0 && !retuned ? byValues[i] : numbers[i];
            if (numbers[i] >= 0) {
                taken.add(numbers[i]);
                shifted |= today.entries.get(numbers[i]).group != entries.get(i).group;
                if (today.entries.get(numbers[i]).place != entries.get(i).place) {
                    shuffled.add(entries.get(i).group);
                }
            }
        }
        for (int i = 0, first = 0; i < numbers.length && !shifted && entries.get(i).group < today.sizes.size(); i++) {
            Entry old = entries.get(i);
            first += old.place == 0 && old.group > 0 ? today.sizes.get(old.group - 1) : 0;
            boolean inPlace = old.place == 0
                    || (sizes.get(old.group).equals(today.sizes.get(old.group)) && !shuffled.contains(old.group));
            if (numbers[i] < 0 && inPlace && !taken.contains(first + old.place)) {
                numbers[i] = first + old.place;
            }
        }
        return numbers;
    }

    private int[] matchBy(Function<Entry, String> mark, ConstantTable today) {
        int[] numbers = new int[entries.size()];
        Arrays.fill(numbers, -1);
        Map<String, Integer> present = today.unique(mark);
        unique(mark).forEach((text, number) -> {
            if (number >= 0) {
                numbers[number] = present.getOrDefault(text, -1);
            }
        });
        return numbers;
    }

    /** The number of each mark; -1 for one that several have. */
    private Map<String, Integer> unique(Function<Entry, String> mark) {
        Map<String, Integer> numbers = new HashMap<>();
        for (int i = 0; i < entries.size(); i++) {
            numbers.merge(mark.apply(entries.get(i)), i, (one, other) -> -1);
        }
        numbers.remove("");
        return numbers;
    }

    /** Sums, since fields may be reordered. Whatever is null or zero adds nothing, as a new field mostly is. */
    private static String markOf(Object constant) {
        int texts = 0;
        int values = 0;
        for (Class<?> type = constant.getClass();
                type != null && !AllowedClasses.isJdk(type);
                type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                Object value = valueOf(field, constant);
                int hash = value instanceof Enum<?> named
                        ? named.name().hashCode()
                        : value == null || value.equals(false) ? 0 : value.hashCode();
                texts += value instanceof String ? hash : 0;
                values += hash * field.getName().hashCode();
            }
        }
        return (texts == 0 ? "" : Integer.toHexString(texts)) + ":" + (values == 0 ? "" : Integer.toHexString(values));
    }

    private static @Nullable Object valueOf(Field field, Object constant) {
        Class<?> type = field.getType();
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) != 0
                || !(type.isPrimitive() || type.isEnum() || type == String.class)) {
            return null;
        }
        try {
            field.setAccessible(true);
            return field.get(constant);
        } catch (IllegalAccessException | RuntimeException closed) {
            return null;
        }
    }
}
