package io.github.retick.state.internal.capture.classfile;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The little that a capture reads of a class file (JVM specification, chapter 4): where it makes lambdas, and what it
 * assigns to fields. Android has no class files, and needs them less, as its lambdas are classes.
 */
public final class ClassFile {
    public static final int METHOD_HANDLE = 15;
    public static final int METHOD_TYPE = 16;
    public static final int INTEGER = 3;
    public static final int CLASS = 7;

    private static final int ENUM_FLAG = 0x4000;
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int STRING = 8;
    private static final int INVOKE_DYNAMIC = 18;

    /** The bytes of a constant, by its tag. */
    private static final int[] SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    private static final Pattern PARAMETER = Pattern.compile("\\[*(L[^;]*;|.)");

    private static final Map<Class<?>, Optional<ClassFile>> READ = Collections.synchronizedMap(new WeakHashMap<>());

    /** A field or a method, as an instruction names it. The owner is written with slashes. */
    public record Member(String owner, String name, String descriptor) {}

    record Method(String name, String descriptor, boolean isStatic, ByteBuffer code) {}

    public final String name;

    /** Empty for {@code Object} and for a module. */
    final String superName;

    /** The type of each field by its name: a descriptor, with the type's arguments if it has any. */
    public final Map<String, String> fields = new HashMap<>();

    public final Set<String> statics = new HashSet<>();

    final Set<String> finals = new HashSet<>();

    /** Those of an enum, in order. */
    final List<String> constants = new ArrayList<>();

    final List<Assignment> assignments = new ArrayList<>();

    /** The references to enclosing objects that its methods read, each as its class, a dot and its name. */
    final Set<String> outerReads = new HashSet<>();

    /** Of what its methods do, but for its constructors. The numbers of constants and of classes do not show in it. */
    public int codeHash;

    private record Body(int codeHash, List<String> parameters) {}

    private final Map<String, Body> lambdas = new HashMap<>();
    final List<Method> bodies = new ArrayList<>();
    private @Nullable Map<String, List<Expression>> expressions;
    private final byte[] tags;

    /** The bytes of each constant that is not a text, as one number. */
    private final int[] values;

    private final String[] texts;
    private final List<int[]> bootstraps = new ArrayList<>();

    public ClassFile(InputStream file) throws IOException {
        DataInputStream in = new DataInputStream(new BufferedInputStream(file));
        in.readLong();
        tags = new byte[in.readUnsignedShort()];
        values = new int[tags.length];
        texts = new String[tags.length];
        for (int i = 1; i < tags.length; i += tags[i] == LONG || tags[i] == DOUBLE ? 2 : 1) {
            tags[i] = in.readByte();
            texts[i] = tags[i] == UTF8 ? in.readUTF() : "";
            for (int left = SIZES[tags[i]]; left > 0; left--) {
                // A long or a double takes two places, and its upper half lies in the second.
                int place = left > 4 ? i + 1 : i;
                values[place] = values[place] << 8 | in.readUnsignedByte();
            }
        }
        in.readShort();
        name = textOf(in.readUnsignedShort());
        int parent = in.readUnsignedShort();
        superName = parent == 0 ? "" : textOf(parent);
        in.readFully(new byte[2 * in.readUnsignedShort()]);
        for (boolean methods : new boolean[] {false, true}) {
            for (int left = in.readUnsignedShort(); left > 0; left--) {
                int flags = in.readUnsignedShort();
                boolean isStatic = Modifier.isStatic(flags);
                String member = texts[in.readUnsignedShort()];
                String descriptor = texts[in.readUnsignedShort()];
                String signature = readAttributes(in, member, descriptor, isStatic);
                if (!methods) {
                    fields.put(member, signature != null ? signature : descriptor);
                    statics.addAll(isStatic ? Collections.singleton(member) : Collections.emptySet());
                    finals.addAll(Modifier.isFinal(flags) ? Collections.singleton(member) : Collections.emptySet());
                    constants.addAll((flags & ENUM_FLAG) != 0 ? Collections.singleton(member) : Collections.emptySet());
                }
            }
        }
        readAttributes(in, "", "", false);
    }

    /** Null if it cannot be read. */
    public static @Nullable ClassFile of(Class<?> type) {
        return READ.computeIfAbsent(type, key -> read(key, key.getName().replace('.', '/')))
                .orElse(null);
    }

    /** The descriptor of each parameter in that of a method. */
    public static List<String> typesIn(String descriptor) {
        List<String> types = new ArrayList<>();
        for (Matcher type = PARAMETER.matcher(descriptor.substring(1, descriptor.indexOf(')'))); type.find(); ) {
            types.add(type.group());
        }
        return types;
    }

    /** The different {@code invokedynamic} constants with this descriptor. */
    public List<Integer> sites(String descriptor) {
        return sites().stream()
                .filter(site -> member(site).descriptor.equals(descriptor))
                .collect(Collectors.toList());
    }

    public List<Integer> sites() {
        return IntStream.range(1, tags.length)
                .filter(i -> tags[i] == INVOKE_DYNAMIC)
                .boxed()
                .collect(Collectors.toList());
    }

    /** The constants of a site's bootstrap method and of its arguments. */
    public int[] bootstrap(int site) {
        return bootstraps.get(values[site] >>> 16);
    }

    /** What a reference, a site or a method handle names. A site has no owner. */
    public Member member(int constant) {
        int reference = values[tags[constant] == METHOD_HANDLE ? values[constant] & 0xffff : constant];
        int nameAndType = values[reference & 0xffff];
        return new Member(
                tags[constant] == INVOKE_DYNAMIC ? "" : textOf(reference >>> 16),
                texts[nameAndType >>> 16],
                texts[nameAndType & 0xffff]);
    }

    public int tag(int constant) {
        return tags[constant];
    }

    public int value(int constant) {
        return values[constant];
    }

    /** The name of a class, or the descriptor of a method type. */
    public String textOf(int constant) {
        return texts[values[constant]];
    }

    /** Of a lambda's method; 0 for any other. */
    public int codeHashOf(Member method) {
        Body body = lambdas.get(method.name + method.descriptor);
        return body == null ? 0 : body.codeHash;
    }

    /** The names of the parameters of a lambda's method, with {@code this}; none unless it was compiled with {@code -g}. */
    public List<String> parametersOf(Member method) {
        Body body = lambdas.get(method.name + method.descriptor);
        return body == null ? Collections.emptyList() : body.parameters;
    }

    /** All that this class gives to one of its fields; or, for a name with a descriptor, that a method returns. */
    synchronized List<Expression> valuesOf(String member) {
        if (expressions == null) {
            Map<String, List<Expression>> found = new HashMap<>();
            bodies.forEach(method -> Expression.findAll(this, method, found));
            expressions = found;
        }
        return expressions.getOrDefault(member, Collections.emptyList());
    }

    /** A hash of a number or a string that an instruction loads. */
    int hashOf(int constant) {
        return tags[constant] == STRING
                ? textOf(constant).hashCode()
                : tags[constant] <= DOUBLE ? values[constant] + values[tags[constant] >= LONG ? constant + 1 : 0] : 0;
    }

    /** Whether this class, or one within it, reads a field that holds an enclosing object. In doubt it does. */
    boolean readsOuter(String field, Class<?> sample) {
        boolean reads = outerReads.contains(field);
        for (int i = 1; i < tags.length && !reads; i++) {
            if (tags[i] == CLASS && textOf(i).startsWith(name + "$")) {
                reads = read(sample, textOf(i))
                        .map(inner -> inner.readsOuter(field, sample))
                        .orElse(true);
            }
        }
        return reads;
    }

    private static Optional<ClassFile> read(Class<?> sample, String name) {
        try (InputStream file = sample.getResourceAsStream("/" + name + ".class")) {
            return file == null ? Optional.empty() : Optional.of(new ClassFile(file));
        } catch (IOException | IndexOutOfBoundsException unreadable) {
            return Optional.empty();
        }
    }

    private List<String> readParameters(ByteBuffer code) {
        SortedMap<Character, String> names = new TreeMap<>();
        int at = 8 + code.getInt(4);
        at += 4 + 8 * code.getChar(at);
        for (int left = code.getChar(at - 2); left > 0; left--, at += 6 + code.getInt(at + 2)) {
            int count = texts[code.getChar(at)].equals("LocalVariableTable") ? code.getChar(at + 6) : 0;
            for (int entry = at + 8; count > 0; count--, entry += 10) {
                if (code.getChar(entry) == 0) {
                    names.put(code.getChar(entry + 8), texts[code.getChar(entry + 4)]);
                }
            }
        }
        return new ArrayList<>(names.values());
    }

    /** Returns the generic signature, if there is one. */
    private @Nullable String readAttributes(DataInputStream in, String member, String descriptor, boolean isStatic)
            throws IOException {
        String signature = null;
        for (int left = in.readUnsignedShort(); left > 0; left--) {
            String attribute = texts[in.readUnsignedShort()];
            byte[] body = new byte[in.readInt()];
            in.readFully(body);
            ByteBuffer data = ByteBuffer.wrap(body);
            if (attribute.equals("Code")) {
                int others = codeHash;
                codeHash = 0;
                ByteBuffer code = ByteBuffer.wrap(body, 8, data.getInt(4)).slice();
                bodies.add(new Method(member, descriptor, isStatic, code));
                Assignment.findAll(this, code, member);
                if (member.startsWith("lambda$")) {
                    lambdas.put(member + descriptor, new Body(codeHash, readParameters(data)));
                }
                codeHash += others;
            } else if (attribute.equals("Signature")) {
                signature = texts[data.getChar()];
            } else if (attribute.equals("BootstrapMethods")) {
                for (int methods = data.getChar(); methods > 0; methods--) {
                    int method = data.getChar();
                    int[] constants = new int[1 + data.getChar()];
                    Arrays.setAll(constants, i -> i == 0 ? method : data.getChar());
                    bootstraps.add(constants);
                }
            }
        }
        return signature;
    }
}
