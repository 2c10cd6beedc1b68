package io.github.retick.format.internal.schema;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.state.internal.types.StateSchema;
import io.github.retick.state.internal.types.StateSchema.Constant;
import io.github.retick.state.internal.types.TypeSchema;
import io.github.retick.state.internal.types.TypeSchema.Form;
import io.github.retick.state.internal.types.TypeSchema.Member;
import io.github.retick.state.internal.types.TypeSchema.Role;
import java.util.ArrayList;
import java.util.List;

/** The entries that a reader has met, which it holds to the limits and appends to a schema. */
final class SchemaEntries {
    /** No class file has a longer name or signature. */
    private static final int MAX_NAME = 65_535;

    /** A parser tries each version of a type in turn. */
    private static final int MAX_VERSIONS = 1000;

    /** The heap of an entry without its strings, and what it counts as each time that it is copied. */
    private static final int ENTRY_BYTES = 256;

    private static final int MEMBER_BYTES = 32;

    private final Budget budget;
    private final List<TypeSchema> types = new ArrayList<>();
    private final List<Constant> constants = new ArrayList<>();

    SchemaEntries(Budget budget) {
        this.budget = budget;
    }

    /** The constants that follow a prefix, in runs of one type. */
    static List<List<Constant>> runs(StateSchema schema, StateSchema prefix) {
        List<List<Constant>> runs = new ArrayList<>();
        List<Constant> all = schema.constants();
        for (int start = prefix.constants().size(), end = start; start < all.size(); start = end) {
            while (end < all.size() && all.get(end).type().equals(all.get(start).type())) {
                end++;
            }
            runs.add(all.subList(start, end));
        }
        return runs;
    }

    static List<TypeSchema> types(StateSchema schema, StateSchema prefix) {
        return schema.types().subList(prefix.types().size(), schema.types().size());
    }

    /** Whether its name tells all. */
    static boolean isPlain(Constant constant) {
        return constant.word() == constant.name().hashCode() && constant.hash() == 0;
    }

    static String checkName(String name) throws BadInput {
        if (name.length() > MAX_NAME) {
            throw new BadInput("the schema has a name of more than " + MAX_NAME + " characters");
        }
        return name;
    }

    Member member(String name, String type, Role role, String making) throws BadInput {
        budget.take(MEMBER_BYTES);
        return new Member(checkName(name), checkName(type), role, checkName(making));
    }

    void addType(
            String name,
            int signature,
            Form form,
            String content,
            int traits,
            String elements,
            List<Member> members,
            String origin)
            throws BadInput {
        budget.take(ENTRY_BYTES);
        try {
            types.add(new TypeSchema(
                    checkName(name), signature, form, checkName(content), traits, elements, members, origin));
        } catch (IllegalArgumentException impossible) {
            throw new BadInput(String.valueOf(impossible.getMessage()), impossible);
        }
    }

    void addConstant(String type, String name, int word, long hash) throws BadInput {
        budget.take(ENTRY_BYTES);
        constants.add(new Constant(checkName(type), checkName(name), word, hash));
    }

    /** Takes entries that have been counted. */
    void addAll(StateSchema read) {
        types.addAll(read.types());
        constants.addAll(read.constants());
    }

    /** The prefix itself if there are no entries. */
    StateSchema appendTo(StateSchema prefix) throws BadInput {
        if (types.isEmpty() && constants.isEmpty()) {
            return prefix;
        }
        // Otherwise a file of many small additions would take quadratic time.
        budget.decode(
                (long) ENTRY_BYTES * (prefix.types().size() + prefix.constants().size()));
        types.addAll(0, prefix.types());
        constants.addAll(0, prefix.constants());
        StateSchema schema = new StateSchema(types, constants);
        for (TypeSchema type : types) {
            if (schema.named(type.name()).size() > MAX_VERSIONS) {
                throw new BadInput("the schema has more than " + MAX_VERSIONS + " versions of one type");
            }
        }
        return schema;
    }
}
