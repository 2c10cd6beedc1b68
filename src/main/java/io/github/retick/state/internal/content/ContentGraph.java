package io.github.retick.state.internal.content;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The content of one capture, as arrays by the objects' numbers: for each, a hash of its own values, and its references.
 * It trusts none of the words, and its memory serves one capture after another.
 */
final class ContentGraph {
    /** Gives the hash of the words that a part has written. */
    interface Parts {
        long digest(int[] words, int from, int to);
    }

    /** The traits of an object whose words give its hash. */
    static final int READY = TypeLayout.IMMUTABLE | 1 << 8;

    /** The number of objects. They count from 1, and 0 is null. */
    int size;

    /** Of each one's type, or {@link #READY}. */
    int[] traits = new int[16];

    /** How many references lead to each, not counting accidents. */
    int[] referrers = new int[16];

    /**
     * Whether content leads to every object, and each value has a higher number than all that refer to it, or else is among the {@link #early}.
     * So it is in most worlds, whose values can then be found with no walk.
     */
    boolean isInOrder;

    /** Immutable objects that refer to nothing, and that one with a higher number refers to. */
    int[] early = new int[16];

    int earlyCount;

    long[] own = new long[16];

    /** An object's references are those from {@code first} to {@code last}. Its elements start at {@code firstElement}. */
    int[] references = new int[16];

    int[] first = new int[16];
    int[] firstElement = new int[16];
    int[] last = new int[16];

    /** The word after the capture; or, if that is damaged, how far it made sense. */
    int position;

    private final Parts parts;
    private TypeLayout[] defined = new TypeLayout[0];
    private int definedCount;
    private int[] postponed = new int[8];
    private int referenceCount;
    private int end;

    ContentGraph(Parts parts) {
        this.parts = parts;
    }

    /** Makes room for so many objects at once. */
    void expect(int objects) {
        grow(2 * objects, objects + 1);
    }

    /**
     * Returns false if the words are no capture.
     *
     * @param given the layouts of its types in order, if its words have none
     */
    boolean parse(int[] words, int start, int limit, @Nullable List<TypeLayout> given) {
        position = start;
        end = limit;
        size = 1;
        referenceCount = 0;
        definedCount = 0;
        earlyCount = 0;
        isInOrder = true;
        referrers[1] = 1;
        int waiting = 0;
        int resumed = 0;
        for (int next = 1; next <= size || resumed < waiting; ) {
            boolean inTurn = next <= size;
            int number = inTurn ? next++ : postponed[resumed++];
            if (position == end) {
                return false;
            }
            int type = words[position++];
            if (type == Marks.POSTPONED && inTurn) {
                postponed = waiting < postponed.length ? postponed : Arrays.copyOf(postponed, 2 * waiting);
                postponed[waiting++] = number;
                isInOrder = false;
                continue;
            }
            if (type == Marks.NEW && define(words, given)) {
                type = definedCount;
            }
            if (type < 1 || type > definedCount || !parseBody(words, number, defined[type - 1])) {
                return false;
            }
            next = defined[type - 1].isLeaf ? parseLeaves(words, type, next) : next;
        }
        return true;
    }

    /** Takes the objects from {@code from} on that have a type which refers to nothing, as most objects have. Returns the next number. */
    private int parseLeaves(int[] words, int type, int from) {
        TypeLayout layout = defined[type - 1];
        int length = 1 + layout.slotWords;
        int next = from;
        int at = position;
        for (; next <= size && length <= end - at && words[at] == type; at += length) {
            own[next++] = layout.seed + Hashes.weigh(words, at + 1, layout.factors);
        }
        position = at;
        Arrays.fill(traits, from, next, layout.traits);
        Arrays.fill(first, from, next, referenceCount);
        Arrays.fill(firstElement, from, next, referenceCount);
        Arrays.fill(last, from, next, referenceCount);
        return next;
    }

    private boolean define(int[] words, @Nullable List<TypeLayout> given) {
        // The name and the signature are no content.
        if (position == end || words[position] < 0 || !skip(2 + (words[position] + 1L) / 2)) {
            return false;
        }
        int at = position;
        if (given == null
                && !(end - at >= TypeLayout.FIXED_WORDS
                        && words[at + 2] >= 0
                        && skip(TypeLayout.length(words[at + 2])))) {
            return false;
        }
        // One state after another mostly defines the same types.
        defined = definedCount < defined.length ? defined : Arrays.copyOf(defined, 2 * definedCount + 8);
        if (given != null || defined[definedCount] == null || !defined[definedCount].liesAt(words, at)) {
            defined[definedCount] = given != null ? given.get(definedCount) : TypeLayout.read(words, at);
        }
        definedCount++;
        return true;
    }

    private boolean parseBody(int[] words, int number, TypeLayout type) {
        int at = position;
        if (!skip(type.slotWords)) {
            return false;
        }
        makeRoom(type.referenceWords.length);
        long hash = type.seed + Hashes.weigh(words, at, type.factors);
        own[number] = hash;
        traits[number] = type.traits;
        first[number] = referenceCount;
        for (int word : type.referenceWords) {
            if (word >= 0 && !refer(number, words[at + word])) {
                return false;
            } else if (word < 0 && words[at + ~word] == Marks.NEW) {
                addObject();
                isInOrder = false;
            }
        }
        firstElement[number] = referenceCount;
        boolean whole = type.isPlain || parseRest(words, at, number, type);
        last[number] = referenceCount;
        return whole;
    }

    private boolean parseRest(int[] words, int at, int number, TypeLayout type) {
        long hash = own[number];
        long given = type.ownHashWord < 0 ? 0 : Packing.pair(words, at + type.ownHashWord);
        if (given != 0) {
            traits[number] = READY;
            own[number] = given;
        }
        if (type.has(TypeLayout.SLOTS_ARE_ELEMENTS)) {
            int count = referenceCount - first[number];
            firstElement[number] = first[number] + count % type.stride();
            own[number] = Hashes.fold(hash, count / type.stride());
            return true;
        }
        return type.elements() == TypeLayout.NO_ELEMENTS || parseElements(words, number, type);
    }

    private boolean parseElements(int[] words, int number, TypeLayout type) {
        int countAt = position;
        long count = countAt < end ? words[countAt] : -1;
        long length = switch (type.elements()) {
            case TypeLayout.BYTES -> (count + 3) / 4;
            case TypeLayout.SHORTS -> (count + 1) / 2;
            case TypeLayout.LONGS, TypeLayout.PAIRS -> 2 * count;
            default -> count;
        };
        if (count < 0 || !skip(1 + length)) {
            return false;
        }
        if (type.elements() == TypeLayout.STATE) {
            own[number] = Hashes.fold(own[number], parts.digest(words, countAt + 1, position));
        } else if (type.elements() < TypeLayout.REFERENCES) {
            own[number] = Hashes.fold(own[number], words, countAt, position);
        } else {
            own[number] = Hashes.fold(own[number], count);
            makeRoom((int) length);
            for (int at = countAt + 1; at < position; at++) {
                if (!refer(number, words[at])) {
                    return false;
                }
            }
        }
        return !type.has(TypeLayout.PADDED) || (type.slotWords >= 2 && skip(TypeLayout.padding(words, countAt)));
    }

    private boolean refer(int from, int word) {
        if (word == Marks.NEW) {
            references[referenceCount++] = addObject();
            return true;
        } else if (word < 0 || word > size) {
            return false;
        }
        references[referenceCount++] = word;
        referrers[word]++;
        if (word > 0 && word < from && has(word, TypeLayout.IMMUTABLE)) {
            isInOrder &= first[word] == last[word];
            early = earlyCount < early.length ? early : Arrays.copyOf(early, 2 * earlyCount);
            early[earlyCount++] = word;
        }
        return true;
    }

    boolean has(int number, int trait) {
        return (traits[number] & trait) != 0;
    }

    /** How many of an object's references make one element. */
    int stride(int number) {
        return (traits[number] & 7) == TypeLayout.PAIRS ? 2 : 1;
    }

    private boolean skip(long length) {
        boolean there = length <= end - position;
        position += there ? (int) length : 0;
        return there;
    }

    private int addObject() {
        if (++size == own.length) {
            grow(0, size + 1);
        }
        referrers[size] = 1;
        return size;
    }

    private void makeRoom(int moreReferences) {
        if (referenceCount + moreReferences > references.length) {
            grow(referenceCount + moreReferences, 0);
        }
    }

    private void grow(int leastReferences, int leastObjects) {
        if (leastReferences > references.length) {
            references = Arrays.copyOf(references, leastReferences / 2 * 3 + 2);
        }
        if (leastObjects > own.length) {
            int length = leastObjects / 2 * 3 + 2;
            traits = Arrays.copyOf(traits, length);
            referrers = Arrays.copyOf(referrers, length);
            own = Arrays.copyOf(own, length);
            first = Arrays.copyOf(first, length);
            firstElement = Arrays.copyOf(firstElement, length);
            last = Arrays.copyOf(last, length);
        }
    }
}
