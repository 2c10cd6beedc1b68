package io.github.retick.undo;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.state.Capture;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The byte limit counts the objects that only the states of {@code undoByState} keep alive. */
class KeptObjectsInHistoryTest {
    private static final int MB = 1 << 20;

    static class Layer {
        final transient byte[] preview = new byte[MB];
    }

    static class Picture {
        final List<Layer> layers = new ArrayList<>();
        Object extra;
        transient Object editor;
        transient Layer selected;
    }

    private final Picture picture = new Picture();
    private final Invoker<Picture> editor = new Invoker<>(picture);

    KeptObjectsInHistoryTest() {
        picture.editor = editor;
        editor.undoByState(Capture.of(picture));
    }

    private void limit(int megabytes) {
        editor.setByteLimit((long) megabytes * MB, command -> 0);
    }

    private void add() {
        editor.execute("Add", p -> p.layers.add(new Layer()));
    }

    private void delete() {
        Layer layer = picture.layers.get(0);
        editor.execute("Delete", p -> p.layers.remove(layer));
    }

    private long megabytes() {
        return editor.bytes() / MB;
    }

    @Test
    void aLayerCountsWhileOnlyTheHistoryHasIt() {
        limit(100);
        add();
        assertEquals(0, megabytes());
        for (int round = 0; round < 3; round++) {
            delete();
            assertEquals(1, megabytes());
            editor.undo();
            assertEquals(0, megabytes());
            editor.undo();
            assertEquals(1, megabytes());
            editor.redo();
            assertEquals(0, megabytes());
        }
    }

    @Test
    void stepsGoWhenTheirDeletedLayersAreTooMany() {
        limit(4);
        for (int i = 0; i < 10; i++) {
            add();
            delete();
        }
        assertEquals(3, megabytes());
        assertEquals(6, editor.history().size());
    }

    @Test
    void aLimitThatIsSetLaterCountsEachLayerOnce() {
        for (int i = 0; i < 3; i++) {
            add();
        }
        for (int i = 0; i < 3; i++) {
            delete();
        }
        limit(100);
        assertEquals(3, megabytes());
    }

    @Test
    void aLayerThatWasStillSelectedCountsFromTheNextEdit() {
        limit(100);
        add();
        picture.selected = picture.layers.get(0);
        delete();
        assertEquals(0, megabytes());
        picture.selected = null;
        add();
        assertEquals(1, megabytes());
    }

    @Test
    void aCommandThatStoresSomethingUnsavableStillGetsItsStep() {
        limit(100);
        editor.execute("Spoil", p -> p.extra = Thread.currentThread());
        assertTrue(editor.undo());
        assertEquals(null, picture.extra);
    }
}
