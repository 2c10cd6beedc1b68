package io.github.retick.format.internal.schema;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.state.internal.types.StateSchema;
import io.github.retick.state.internal.types.StateSchema.Constant;
import io.github.retick.state.internal.types.TypeSchema;
import io.github.retick.state.internal.types.TypeSchema.Form;
import io.github.retick.state.internal.types.TypeSchema.Member;
import io.github.retick.state.internal.types.TypeSchema.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A schema within a chunk. It says by itself where it ends, and leaves it to the chunk's compression to find repeats. */
public final class BinarySchema {
    /** By their codes. */
    private static final List<Form> FORMS = Arrays.asList(Form.OBJECT, Form.VALUE, Form.CONSTANT);

    private static final List<Role> ROLES = Arrays.asList(Role.CONTENT, Role.ACCIDENT, Role.OWN_HASH);

    // The flags of a type. The lowest two bits are its form, and each of these says that something is written.
    private static final int SIGNATURE = 4;
    private static final int CONTENT = 8;
    private static final int TRAITS = 16;
    private static final int ELEMENTS = 32;
    private static final int ORIGIN = 64;
    private static final int HAS_ROLES = 128;
    private static final int HAS_MAKINGS = 256;

    private BinarySchema() {}

    /** Writes the entries that follow {@code prefix}, with which the schema must start. For all, that is {@link StateSchema#NONE}. */
    public static void write(ByteSink out, StateSchema schema, StateSchema prefix) {
        List<TypeSchema> types = SchemaEntries.types(schema, prefix);
        out.unsigned(types.size());
        types.forEach(type -> write(out, type));
        List<List<Constant>> runs = SchemaEntries.runs(schema, prefix);
        out.unsigned(runs.size());
        for (List<Constant> run : runs) {
            boolean plain = run.stream().allMatch(SchemaEntries::isPlain);
            out.string(run.get(0).type()).flag(plain).unsigned(run.size());
            for (Constant constant : run) {
                out.string(constant.name());
                if (!plain) {
                    out.signed(constant.word()).unsigned(constant.hash());
                }
            }
        }
    }

    /** Returns {@code prefix} with the entries that it reads. The budget is that of the reader. */
    public static StateSchema read(ByteReader in, Budget budget, StateSchema prefix) throws BadInput {
        SchemaEntries entries = new SchemaEntries(budget);
        for (int types = in.count(); types > 0; types--) {
            readType(in, entries);
        }
        for (int runs = in.count(); runs > 0; runs--) {
            String type = in.string();
            boolean plain = in.flag();
            for (int left = in.count(); left > 0; left--) {
                String name = in.string();
                entries.addConstant(type, name, plain ? name.hashCode() : (int) in.signed(), plain ? 0 : in.unsigned());
            }
        }
        return entries.appendTo(prefix);
    }

    /** Joins additions that have each been read with no prefix, in time that is linear however many they are. */
    public static StateSchema join(List<StateSchema> additions, Budget budget) throws BadInput {
        SchemaEntries entries = new SchemaEntries(budget);
        additions.forEach(entries::addAll);
        return entries.appendTo(StateSchema.NONE);
    }

    private static void write(ByteSink out, TypeSchema type) {
        int flags = FORMS.indexOf(type.form())
                | (type.signature() == 0 ? 0 : SIGNATURE)
                | (type.content().equals(type.name()) ? 0 : CONTENT)
                | (type.traits() == 0 ? 0 : TRAITS)
                | (type.elements().isEmpty() ? 0 : ELEMENTS)
                | (type.origin().isEmpty() ? 0 : ORIGIN)
                | (type.members().stream().allMatch(member -> member.role() == Role.CONTENT) ? 0 : HAS_ROLES)
                | (type.members().stream().allMatch(member -> member.making().isEmpty()) ? 0 : HAS_MAKINGS);
        out.string(type.name()).unsigned(flags);
        if ((flags & SIGNATURE) != 0) {
            out.fixed(type.signature());
        }
        if ((flags & CONTENT) != 0) {
            out.string(type.content());
        }
        if ((flags & TRAITS) != 0) {
            out.unsigned(type.traits());
        }
        if ((flags & ELEMENTS) != 0) {
            out.string(type.elements());
        }
        if ((flags & ORIGIN) != 0) {
            out.string(type.origin());
        }
        out.unsigned(type.members().size());
        for (Member member : type.members()) {
            out.string(member.name()).string(member.type());
            if ((flags & HAS_ROLES) != 0) {
                out.unsigned(ROLES.indexOf(member.role()));
            }
            if ((flags & HAS_MAKINGS) != 0) {
                out.string(member.making());
            }
        }
    }

    private static void readType(ByteReader in, SchemaEntries entries) throws BadInput {
        String name = in.string();
        int flags = (int) in.unsigned(0, 511, "the flags of a type");
        if ((flags & 3) == FORMS.size()) {
            throw new BadInput("the schema has a type of an unknown form");
        }
        int signature = (flags & SIGNATURE) == 0 ? 0 : in.fixed();
        String content = (flags & CONTENT) == 0 ? name : in.string();
        int traits = (flags & TRAITS) == 0 ? 0 : (int) in.unsigned(0, 255, "the traits of a type");
        String elements = (flags & ELEMENTS) == 0 ? "" : in.string();
        String origin = (flags & ORIGIN) == 0 ? "" : in.string();
        List<Member> members = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            members.add(entries.member(
                    in.string(),
                    in.string(),
                    ROLES.get((flags & HAS_ROLES) == 0 ? 0 : (int) in.unsigned(0, ROLES.size() - 1, "a role")),
                    (flags & HAS_MAKINGS) == 0 ? "" : in.string()));
        }
        entries.addType(name, signature, FORMS.get(flags & 3), content, traits, elements, members, origin);
    }
}
