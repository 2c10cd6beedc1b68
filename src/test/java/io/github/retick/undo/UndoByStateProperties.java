package io.github.retick.undo;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.state.Capture;
import io.github.retick.state.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class UndoByStateProperties {
    static final class Cell {
        int value;
        String note;
        Cell link;
    }

    static final class Sheet {
        final List<Cell> cells = new ArrayList<>();

        Sheet(int size) {
            for (int i = 0; i < size; i++) {
                Cell cell = new Cell();
                cell.value = 31 * i;
                cell.note = "cell " + i;
                cell.link = i == 0 ? null : cells.get(i / 2);
                cells.add(cell);
            }
        }

        void edit(Random random) {
            int at = random.nextInt(cells.size());
            switch (random.nextInt(12)) {
                case 0 -> cells.add(at, new Cell());
                case 1 -> cells.remove(at);
                case 2 -> Collections.shuffle(cells, random);
                case 3 -> {}
                case 4, 5 -> cells.get(at).note = "x".repeat(random.nextInt(40));
                default -> cells.get(at).value++;
            }
        }

        List<Object> contents() {
            List<Object> all = new ArrayList<>();
            cells.forEach(cell -> Collections.addAll(all, cell, cell.value, cell.note, cell.link));
            return all;
        }
    }

    /** The model is a list of the contents, with the very objects. */
    @Property(tries = 40, seed = "27")
    void everyStepComesBackHoweverTheHistoryIsWalked(@ForAll long seed) {
        Random random = new Random(seed);
        Sheet sheet = new Sheet(300);
        Invoker<Sheet> invoker = new Invoker<>(sheet, 1000);
        invoker.undoByState(Capture.of(sheet));
        List<List<Object>> model = new ArrayList<>(List.of(sheet.contents()));
        int weighedFrom = random.nextInt(200);
        for (int turn = 0; turn < 100; turn++) {
            if (turn == weighedFrom) {
                invoker.setByteLimit(Long.MAX_VALUE, command -> 0);
            }
            if (random.nextInt(3) == 0) {
                invoker.jumpTo(random.nextInt(model.size()));
            } else {
                model.subList(invoker.position() + 1, model.size()).clear();
                invoker.execute(edited -> edited.edit(random));
                model.add(sheet.contents());
            }
            assertEquals(model.get(invoker.position()), sheet.contents());
        }
    }

    @Example
    void anEditOfOneValueInAMegabyteKeepsUnderAKilobyte() {
        Sheet sheet = new Sheet(24_000);
        Capture state = Capture.of(sheet);
        assertTrue(Snapshot.of(state).size() > 1_000_000);
        Invoker<Sheet> invoker = new Invoker<>(sheet, 1000);
        invoker.undoByState(state);
        invoker.setByteLimit(20 * 1000, command -> 0);
        for (int step = 0; step < 20; step++) {
            Cell cell = sheet.cells.get(1111 * step);
            invoker.execute(step % 2 == 0 ? edited -> cell.value++ : edited -> cell.note += " and more");
        }
        for (int round = 0; round < 5; round++) {
            invoker.undo();
            invoker.redo();
        }
        invoker.jumpTo(0);

        assertEquals(List.of(0, "cell 1111"), List.of(sheet.cells.get(0).value, sheet.cells.get(1111).note));
    }
}
