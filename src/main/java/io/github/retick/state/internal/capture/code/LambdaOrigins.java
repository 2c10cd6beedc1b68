package io.github.retick.state.internal.capture.code;

import io.github.retick.state.internal.capture.classfile.ClassFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Origins origin} of a lambda: the method that it stands in or refers to, its index among the like ones there,
 * the hashes of their code, and the names of what it captures. A compiler captures variables in the order of their first
 * use, so an edit may swap two of them.
 */
public final class LambdaOrigins {

    private LambdaOrigins() {}

    /** Empty if it has look-alikes, or its class has no file. */
    static String of(LambdaShape lambda) {
        int site = lambda.onlySite();
        if (site <= 0) {
            return "";
        }
        ClassFile file = Objects.requireNonNull(ClassFile.of(lambda.host()));
        return originOf(
                file,
                site,
                lambda.sites().contains(site)
                        ? Collections.singletonList(site)
                        : serializable(file, bodyOf(file, site).name()));
    }

    /** The site that a lambda of this origin has today; or 0. */
    public static int findSite(LambdaShape lambda, String origin) {
        ClassFile file = ClassFile.of(lambda.host());
        if (file == null || lambda.sites().contains(0)) {
            return file == null ? 0 : lambda.onlySite();
        }
        List<Integer> alike = new ArrayList<>(lambda.sites());
        alike.removeIf(site ->
                !origin.startsWith(Origins.withoutNumber(bodyOf(file, site).name()) + "#"));
        return pick(file, alike, origin);
    }

    /** Today's name of a serializable lambda, which has the number of its method in it; or null if that cannot be told. */
    public static @Nullable String findName(Class<?> host, String name, String origin) {
        ClassFile file = ClassFile.of(host);
        int start = name.lastIndexOf(".lambda$") + 1;
        int end = name.indexOf('(', start);
        if (file == null || start == 0 || end < 0) {
            return name;
        }
        int site = pick(file, serializable(file, name.substring(start, end)), origin);
        return site == 0 ? null : name.substring(0, start) + bodyOf(file, site).name() + name.substring(end);
    }

    /** Whether two of the values that it has captured may be meant for each other's place. */
    public static boolean mayBeSwapped(LambdaShape lambda, String origin) {
        int site = lambda.head.size() < 2 ? 0 : findSite(lambda, origin);
        if (site <= 0) {
            return false;
        }
        ClassFile file = Objects.requireNonNull(ClassFile.of(lambda.host()));
        List<String> types = capturedTypes(file, site);
        String[] old = origin.split("#", -1);
        String[] now = originOf(file, site, Collections.singletonList(site)).split("#", -1);
        boolean edited = old.length < 4 || !Arrays.asList(old[2].split(",", -1)).contains(now[2]);
        boolean named = old.length >= 4 && !old[3].isEmpty() && !now[3].isEmpty();
        boolean shuffled = named
                && !old[3].equals(now[3])
                && new TreeSet<>(Arrays.asList(old[3].split(",", -1)))
                        .equals(new TreeSet<>(Arrays.asList(now[3].split(",", -1))));
        return new HashSet<>(types).size() < types.size()
                && (shuffled || (edited && !(named && old[3].equals(now[3]))));
    }

    private static int pick(ClassFile file, List<Integer> alike, String origin) {
        int index = Origins.pick(origin, hashesOf(file, alike));
        return index < 0 ? 0 : alike.get(index);
    }

    private static String originOf(ClassFile file, int site, List<Integer> alike) {
        ClassFile.Member body = bodyOf(file, site);
        List<String> locals = file.parametersOf(body);
        List<Integer> all = alike.contains(site) ? alike : Collections.singletonList(site);
        return Origins.withoutNumber(body.name()) + "#" + all.indexOf(site) + "#"
                + String.join(",", hashesOf(file, all)) + "#"
                + String.join(
                        ",",
                        locals.subList(
                                0,
                                Math.min(
                                        locals.size(), capturedTypes(file, site).size())));
    }

    /** Those whose methods differ from this one only in their last number. The rest says where they stand, and what they capture. */
    private static List<Integer> serializable(ClassFile file, String method) {
        String prefix = method.substring(0, method.lastIndexOf('$') + 1);
        Map<String, Integer> sites = new LinkedHashMap<>();
        for (int site : file.sites()) {
            String name = bodyOf(file, site).name();
            if (name.startsWith("lambda$") && !prefix.isEmpty() && name.startsWith(prefix)) {
                sites.putIfAbsent(name, site);
            }
        }
        return new ArrayList<>(sites.values());
    }

    private static List<String> hashesOf(ClassFile file, List<Integer> sites) {
        return sites.stream()
                .map(site -> Integer.toHexString(file.codeHashOf(bodyOf(file, site))))
                .collect(Collectors.toList());
    }

    private static List<String> capturedTypes(ClassFile file, int site) {
        return ClassFile.typesIn(file.member(site).descriptor());
    }

    private static ClassFile.Member bodyOf(ClassFile file, int site) {
        int[] bootstrap = file.bootstrap(site);
        return bootstrap.length > 2 && file.tag(bootstrap[2]) == ClassFile.METHOD_HANDLE
                ? file.member(bootstrap[2])
                : new ClassFile.Member("", "", "");
    }
}
