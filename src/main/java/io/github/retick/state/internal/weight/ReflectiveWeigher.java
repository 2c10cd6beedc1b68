package io.github.retick.state.internal.weight;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Weighs the objects that one table has and the next has not, with all that they refer to and the {@link Living} do not.
 *
 * <p>To find all that the living refer to may take long, and to miss some only makes the weight too high. So the effort
 * follows what is at stake: a short walk of the living comes first, and a longer one only if the dead then weigh much.
 */
public final class ReflectiveWeigher implements Weigher {
    /** A larger table is not even put in a set, while the dead weigh less than a byte for each of its slots. */
    private static final int SMALL_TABLE = 2048;

    private static final int LEAST_EFFORT = 64;

    /** The most effort, beyond what the size of the tables calls for. */
    private static final int MOST_EFFORT = 1 << 16;

    /** So many bytes at stake are worth a look at one more living object. */
    private static final int BYTES_PER_EFFORT = 64;

    /** From this size, an object or all that lies behind one is worth a claim. */
    private static final int LARGE = 4096;

    /** Of many small objects, so many are claimed. Whoever else refers to them most likely comes in there. */
    private static final int ENTRANCES = 8;

    private final ClassWeights classes = new ClassWeights();
    private final Living living = new Living(classes);
    private final Claims claims = new Claims();
    private final Holdings held = new Holdings();
    private final Holdings kept = new Holdings();
    private final ObjectSet dead = new ObjectSet();
    private final List<Object> gone = new ArrayList<>();
    private final List<Object> large = new ArrayList<>();
    private final Consumer<@Nullable Object> reach = this::reach;

    /** Of each class, the first object outside the state that the dead have led to, and that refers to the root. */
    private final Map<ClassWeight, WeakReference<Object>> owners = new HashMap<>();

    /** How many of those that are gone were captured. They come first. */
    private int goneCaptured;

    // About the last walk of the dead.
    private int deadCaptured;
    private long left;
    private boolean metStatics;
    private boolean doubtful;

    @Override
    public long weigh(Ledger.Entry entry, Ledger.Entry next, Holdings.@Nullable Source origin) {
        try {
            list(entry, next);
            if (held.liesWithin(kept)) {
                return 0;
            }
            int slots = kept.size;
            if (slots > SMALL_TABLE) {
                long bytes = held.dropCommon(kept, slots / 16) ? glance(entry, slots) : -1;
                if (bytes >= 0) {
                    return bytes;
                }
                clear();
                list(entry, next);
            }
            findGone();
            if (origin != null) {
                living.setOrigin(origin);
            }
            return gone.isEmpty() ? 0 : weighGone(entry, next);
        } finally {
            clear();
        }
    }

    private void list(Ledger.Entry entry, Ledger.Entry next) {
        entry.table().addTo(held);
        next.table().addTo(kept);
    }

    private void clear() {
        held.clear();
        kept.clear();
        living.clear();
        dead.clear();
        gone.clear();
        large.clear();
    }

    /** Weighs against a sample of the next table. Returns -1 if that comes to more than {@code most}. */
    private long glance(Ledger.Entry entry, long most) {
        findGone();
        int effort = LEAST_EFFORT + gone.size();
        living.walk(effort);
        long bytes = walkDead(entry, effort);
        // Only a full weighing knows whether a large object is shared.
        if (left <= 0 || bytes > most || metStatics || !large.isEmpty()) {
            return -1;
        }
        entry.doubtful = doubtful;
        return bytes;
    }

    /** Most objects follow the same one in both tables, and those need no look-up. */
    private void findGone() {
        living.begin(kept, held);
        for (int i = 0, expected = 0; i < held.size; i++) {
            if (expected < kept.size && held.captured[i] == kept.captured[expected]) {
                expected++;
            } else {
                expected = Math.max(noteIfGone(held.get(i)), expected - 1) + 1;
            }
        }
        goneCaptured = gone.size();
        held.ignored.forEach(this::noteIfGone);
    }

    private int noteIfGone(Object object) {
        int index = living.indexOf(object);
        if (index < 0 && !(object instanceof Enum)) {
            gone.add(object);
        }
        return index < kept.size ? index : -1;
    }

    private long weighGone(Ledger.Entry entry, Ledger.Entry next) {
        int most = MOST_EFFORT + living.starts() + gone.size();
        int effort = LEAST_EFFORT + gone.size() / 2;
        while (true) {
            boolean whole = living.walk(effort);
            long bytes = walkDead(entry, whole ? most : effort);
            long wanted = left > 0 ? bytes / BYTES_PER_EFFORT : 4L * effort;
            if (!whole && effort < most && wanted > effort) {
                effort = (int) Math.min(most, Math.max(wanted, 2L * effort));
            } else if (!metStatics) {
                boolean sure = effort > living.starts() && next.run == entry.run && next.time > entry.time;
                large.forEach(object -> claims.add(entry, object, sure ? next.time : Long.MAX_VALUE));
                entry.doubtful = doubtful;
                return bytes;
            }
        }
    }

    private long walkDead(Ledger.Entry entry, int effort) {
        dead.clear();
        large.clear();
        left = 8L * effort;
        metStatics = false;
        doubtful = false;
        gone.subList(0, goneCaptured).forEach(reach);
        deadCaptured = dead.size();
        gone.subList(goneCaptured, gone.size()).forEach(reach);
        long total = 0;
        for (int i = 0, count = dead.size(); i < count; i++) {
            int first = dead.size();
            long bytes = visit(entry, i);
            for (int part = first; part < dead.size() && left > 0; part++) {
                bytes += visit(entry, part);
            }
            total += bytes;
            if (bytes >= LARGE) {
                large.add(dead.get(i));
                for (int part = first; part < Math.min(dead.size(), first + ENTRANCES); part++) {
                    if (!claims.excuses(entry, dead.get(part))) {
                        large.add(dead.get(part));
                    }
                }
            }
        }
        return total;
    }

    private long visit(Ledger.Entry entry, int index) {
        left--;
        Object object = dead.get(index);
        ClassWeight type = classes.of(object);
        if (type.isOpaque || claims.excuses(entry, object) || (index >= deadCaptured && ownsWorld(type, object))) {
            return 0;
        }
        metStatics |= living.addStatics(type);
        type.forEachField(object, reach);
        left -= type.forEachElement(object, (int) Math.min(Integer.MAX_VALUE, Math.max(0, left)), reach);
        long bytes = type.bytes(object);
        if (bytes >= LARGE) {
            large.add(object);
        }
        return bytes;
    }

    /**
     * Whether it looks like a renderer or a screen, which the world itself need not know: it refers to the root and to no dead
     * entity, and is the first of its class to do so. A wrong guess misses only one object of each class.
     */
    private boolean ownsWorld(ClassWeight type, Object object) {
        if (!type.anyField(object, part -> part == held.root) || type.anyField(object, this::isDeadCaptured)) {
            return false;
        }
        return owners.computeIfAbsent(type, key -> new WeakReference<>(object)).get() == object;
    }

    private boolean isDeadCaptured(Object object) {
        int index = dead.indexOf(object);
        return index >= 0 && index < deadCaptured;
    }

    private void reach(@Nullable Object object) {
        if (object != null && !(object instanceof Enum)) {
            int index = living.indexOf(object);
            if (index < 0) {
                dead.add(object);
            }
            doubtful |= living.isFound(index);
        }
    }
}
