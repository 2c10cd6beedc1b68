package io.github.retick.state.internal.content;

import java.util.ArrayList;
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

    /** The number of objects. They count from 1, and 0 is null. */
    int size;

    TypeLayout[] types = new TypeLayout[16];
    long[] own = new long[16];

    /** An object's references are those from {@code first} to {@code last}. Its elements start at {@code firstElement}. */
    int[] references = new int[16];

    int[] first = new int[16];
    int[] firstElement = new int[16];
    int[] last = new int[16];

    /** The word after the capture; or, if that is damaged, how far it made sense. */
    int position;

    private final Parts parts;
    private final List<TypeLayout> defined = new ArrayList<>();
    private int definedCount;
    private int[] postponed = new int[8];
    private int referenceCount;
    private int end;

    ContentGraph(Parts parts) {
        this.parts = parts;
    }

    /** Makes room for so many objects at once. */
    void expect(int objects) {
        makeRoom(objects, 2 * objects);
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
                continue;
            }
            if (type == Marks.NEW && define(words, given)) {
                type = definedCount;
            }
            if (type < 1 || type > definedCount || !parseBody(words, number, defined.get(type - 1))) {
                return false;
            }
        }
        return true;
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
        if (given != null
                || definedCount == defined.size()
                || !defined.get(definedCount).liesAt(words, at)) {
            defined.subList(definedCount, defined.size()).clear();
            defined.add(given != null ? given.get(definedCount) : TypeLayout.read(words, at));
        }
        definedCount++;
        return true;
    }

    private boolean parseBody(int[] words, int number, TypeLayout type) {
        int at = position;
        if (!skip(type.slotWords)) {
            return false;
        }
        makeRoom(number, type.slots.length);
        first[number] = referenceCount;
        long hash = Hashes.fold(1, type.contentName);
        long given = 0;
        for (byte slot : type.slots) {
            switch (slot) {
                case TypeLayout.WORD -> hash = Hashes.fold(hash, words[at]);
                case TypeLayout.TWO_WORDS -> hash = Hashes.fold(hash, Packing.pair(words, at));
                case TypeLayout.OWN_HASH -> given = Packing.pair(words, at);
                case TypeLayout.REFERENCE -> {
                    if (!refer(words[at])) {
                        return false;
                    }
                }
                case TypeLayout.ACCIDENT + TypeLayout.REFERENCE -> size += words[at] == Marks.NEW ? 1 : 0;
                default -> {}
            }
            at += 1 + (slot & 1);
        }
        types[number] = given == 0 ? type : GraphDigest.READY;
        own[number] = given == 0 ? hash : given;
        firstElement[number] = referenceCount;
        if (type.has(TypeLayout.SLOTS_ARE_ELEMENTS)) {
            int count = referenceCount - first[number];
            firstElement[number] = first[number] + count % type.stride();
            own[number] = Hashes.fold(hash, count / type.stride());
        } else if (type.elements() != TypeLayout.NO_ELEMENTS && !parseElements(words, number, type)) {
            return false;
        }
        last[number] = referenceCount;
        return true;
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
            makeRoom(number, (int) length);
            for (int at = countAt + 1; at < position; at++) {
                if (!refer(words[at])) {
                    return false;
                }
            }
        }
        return !type.has(TypeLayout.PADDED) || (type.slotWords >= 2 && skip(TypeLayout.padding(words, countAt)));
    }

    private boolean refer(int word) {
        references[referenceCount++] = word == Marks.NEW ? ++size : word;
        return word >= Marks.NEW && word <= size;
    }

    private boolean skip(long length) {
        boolean there = length <= end - position;
        position += there ? (int) length : 0;
        return there;
    }

    private void makeRoom(int number, int moreReferences) {
        if (referenceCount + moreReferences > references.length) {
            references = Arrays.copyOf(references, (referenceCount + moreReferences) / 2 * 3 + 2);
        }
        if (number >= own.length) {
            int length = number + number / 2;
            types = Arrays.copyOf(types, length);
            own = Arrays.copyOf(own, length);
            first = Arrays.copyOf(first, length);
            firstElement = Arrays.copyOf(firstElement, length);
            last = Arrays.copyOf(last, length);
        }
    }
}
