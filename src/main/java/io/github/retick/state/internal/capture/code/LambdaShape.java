package io.github.retick.state.internal.capture.code;

import io.github.retick.internal.Text;
import io.github.retick.state.internal.capture.classfile.ClassFile;
import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.BodyWriter;
import io.github.retick.state.internal.capture.shapes.ContentNames;
import io.github.retick.state.internal.capture.shapes.Fields;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.content.TypeLayout;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The lambdas that look alike from outside: those of one class, with the same interface, that capture the same types.
 * The JVM does not tell which instruction has made a lambda, so the words cannot. A load from bytes must find that
 * <i>site</i> in the class file.
 */
public final class LambdaShape extends Shape {
    public static final String PREFIX = "lambda ";

    /** In place of a site, for a shape whose name tells its lambdas from all others. */
    private static final int NAMED = 0;

    private final Lambdas.Kind kind;
    private final Map<Class<?>, Lambdas.Description> classes = new LinkedHashMap<>();
    private @Nullable List<Integer> sites;

    public LambdaShape(Lambdas.Kind kind) {
        super(Form.IMMUTABLE, kind.face(), PREFIX + kind.name(), Fields.NONE, kind.captured(), null);
        this.kind = kind;
        // The JDK's own are its comparators, which no build tool touches.
        as(isOfJdk() ? name : ContentNames.LAMBDA, TypeLayout.IMMUTABLE);
    }

    /** Learns how to read one class of them. */
    public LambdaShape add(Lambdas.Description lambda) {
        classes.putIfAbsent(lambda.type(), lambda);
        return this;
    }

    public Class<?> host() {
        return kind.host();
    }

    public boolean isOfJdk() {
        return AllowedClasses.isJdk(kind.host());
    }

    /** The sites that make such lambdas. If there is one, the words can mean no other. */
    public List<Integer> sites() {
        if (sites == null) {
            ClassFile file = kind.descriptor() == null ? null : ClassFile.of(kind.host());
            sites = kind.descriptor() == null
                    ? Collections.singletonList(NAMED)
                    : file == null ? Collections.emptyList() : file.sites(kind.descriptor());
        }
        return sites;
    }

    /** Makes the one lambda that the words can mean, or else one like {@code present}. */
    @Override
    public Object make(BodyReader in, @Nullable Object present) {
        if (present == null && sites().size() != 1) {
            throw lookAlikes();
        }

        if (present != null || !classes.isEmpty()) {
            return (present != null
                            ? describe(present)
                            : classes.values().iterator().next())
                    .maker()
                    .apply(captured(in));
        }
        return makeAt(sites().get(0), in);
    }

    /** Makes one as a site does. */
    public Object makeAt(int site, BodyReader in) {
        return LambdaMaker.make(kind.host(), site == NAMED ? requireNamedSite() : site, captured(in));
    }

    /** The refusal of one that cannot be told from the others. */
    public Refusal lookAlikes() {
        return new Refusal("it is one of several lambdas of " + kind.host().getName()
                + " that look alike, and bytes cannot say which."
                + " Write it where a constructor sets a final field, or keep it in a static final field, or ignore the field if that holds no other state."
                + " Otherwise use a class, a record or an enum");
    }

    @Override
    public void writeContents(Object lambda, BodyWriter out) {
        for (Object value : describe(lambda).reader().apply(lambda)) {
            out.putReference(value);
        }
    }

    @Override
    public String simpleName() {
        return "a lambda of " + kind.host().getSimpleName();
    }

    /** The one site that makes such lambdas, if there is one and it is known; or 0. */
    int onlySite() {
        return sites().size() != 1 ? 0 : sites().get(0) == NAMED ? findNamedSite() : sites().get(0);
    }

    private int requireNamedSite() {
        int site = findNamedSite();
        if (site == 0) {
            throw new Refusal("this build has no " + Text.show(name));
        }
        return site;
    }

    private int findNamedSite() {
        ClassFile file = isOfJdk() ? null : ClassFile.of(kind.host());
        for (int site : file == null ? Collections.<Integer>emptyList() : file.sites()) {
            String makes = Objects.requireNonNull(file).member(site).descriptor();
            if (name.endsWith(":" + LambdaMaker.methodOf(file, site) + ":" + head.size())
                    && makes.endsWith(")L" + type.getName().replace('.', '/') + ";")) {
                return site;
            }
        }
        return 0;
    }

    private @Nullable Object[] captured(BodyReader in) {
        Object[] values = new Object[head.size()];
        Arrays.setAll(values, i -> in.get());
        return values;
    }

    private Lambdas.Description describe(Object lambda) {
        return Objects.requireNonNull(classes.get(lambda.getClass()));
    }
}
