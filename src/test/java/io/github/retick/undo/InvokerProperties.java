package io.github.retick.undo;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.undo.Cell.Add;
import io.github.retick.undo.Cell.Fail;
import io.github.retick.undo.Cell.Nudge;
import io.github.retick.undo.Cell.Put;
import io.github.retick.undo.Cell.Slide;
import io.github.retick.undo.Cell.Times;
import io.github.retick.undo.Cell.Wall;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class InvokerProperties {
    enum Action {
        ADD,
        PUT,
        NUDGE,
        NUDGE_TWICE,
        SLIDE,
        MACRO,
        REFUSED,
        THROWING,
        IRREVERSIBLE,
        UNDO,
        REDO,
        JUMP,
        BARRIER,
        SAVE,
        LIMIT,
        CLEAR,
        GROUP,
        FAILING_GROUP,
        BEGIN,
        COMMIT,
        CANCEL,
        ADD_APPLIED,
        UNSAVE,
        BYTE_LIMIT,
        EMPTY_GROUP
    }

    @Property(seed = "20261225", tries = 1500)
    void invokerAgreesWithAListOfStates(
            @ForAll @Size(max = 120) List<Action> actions, @ForAll long seed, @ForAll boolean listening) {
        Run run = new Run(new Random(seed), listening);
        for (Action action : actions) {
            run.act(action);
            run.check();
        }
    }

    /** Runs of bare commands take the short way, round and round the ring. */
    @Property(seed = "20261225", tries = 300)
    void longRunsAgreeAtEveryLimit(@ForAll @IntRange(min = 1, max = 40) int limit, @ForAll long seed) {
        Random random = new Random(seed);
        Run run = new Run(random, false);
        run.invoker.setLimit(limit);
        run.model.limit = limit;
        Action[] kinds = {Action.ADD, Action.ADD, Action.UNDO, Action.REDO};
        for (int runs = 0; runs < 30; runs++) {
            run.act(random.nextInt(8) == 0 ? Action.SAVE : Action.BARRIER);
            Action action = kinds[random.nextInt(kinds.length)];
            for (int left = random.nextInt(limit + 3); left > 0; left--) {
                run.act(action);
                run.check();
            }
        }
    }

    private static final class Run {
        private final Cell cell = new Cell();
        private final Cell mirror = new Cell();
        private final Invoker<Cell> invoker = new Invoker<>(cell);
        private final HistoryModel model = new HistoryModel();
        private final List<Invoker.Gesture> gestures = new ArrayList<>();
        private final List<String> released = new ArrayList<>();
        private final Random random;
        private final boolean listening;
        private String shown = menu();
        private int labels;
        private int changes;

        Run(Random random, boolean listening) {
            this.random = random;
            this.listening = listening;
            if (listening) {
                invoker.onApplied(command -> command.execute(mirror));
                invoker.onRelease(step -> released.add(step.label() + " " + step.isApplied()));
                invoker.onChange(() -> {
                    shown = menu();
                    changes++;
                });
            }
        }

        private long weigh(Object command) {
            assertTrue(invoker.isBusy());
            return 1;
        }

        private String menu() {
            return cell.x + " " + invoker.history() + invoker.undoLabel() + invoker.redoLabel() + invoker.isSaved();
        }

        void act(Action action) {
            int n = random.nextInt(5) - 2;
            boolean closed = gestures.isEmpty();
            switch (action) {
                case ADD -> {
                    assertTrue(invoker.execute(new Add(n)));
                    model.execute(new Add(n).toString(), null, model.x + n, 1);
                }
                case ADD_APPLIED -> {
                    cell.x += n;
                    invoker.addApplied(new Add(n));
                    model.execute(new Add(n).toString(), null, model.x + n, 1);
                }
                case UNSAVE -> {
                    invoker.markUnsaved();
                    model.saved = null;
                }
                case BYTE_LIMIT -> {
                    if (random.nextInt(3) == 0) {
                        model.byteLimit = random.nextInt(60);
                        invoker.setByteLimit(model.byteLimit, this::weigh);
                        model.trim(model.limit);
                    }
                }
                case EMPTY_GROUP -> {
                    int heard = changes;
                    invoker.group("nothing", () -> invoker.execute(new Wall()));
                    invoker.setLimit(invoker.limit());
                    invoker.barrier();
                    model.barrier();
                    assertEquals(heard, changes);
                }
                case PUT -> execute(new Put(n), null, n);
                case NUDGE -> execute(new Nudge(n), Nudge.class, model.x + n);
                case NUDGE_TWICE -> {
                    act(Action.NUDGE);
                    act(Action.NUDGE);
                }
                case SLIDE -> execute(new Slide(n), Slide.class, n);
                case MACRO -> execute(Macro.of(new Add(n), Macro.of(new Times(3))), null, (model.x + n) * 3);
                case REFUSED -> assertFalse(invoker.execute(n < 0 ? new Wall() : Macro.of(new Add(1), new Wall())));
                case THROWING ->
                    assertThrows(
                            ArithmeticException.class,
                            () -> invoker.execute(n < 0 ? new Fail() : Macro.of(new Put(9), new Fail())));
                case IRREVERSIBLE -> rarelyIfClosed(() -> invoker.execute(c -> c.x = n), () -> model.overwrite(n));
                case CLEAR -> rarelyIfClosed(invoker::clear, model::clear);
                case UNDO -> assertEquals(model.moveTo(model.position - 1), invoker.undo());
                case REDO -> assertEquals(model.moveTo(model.position + 1), invoker.redo());
                case JUMP -> {
                    int position = random.nextInt(model.states.size());
                    ifClosed(() -> invoker.jumpTo(position), () -> model.moveTo(position));
                }
                case BARRIER -> {
                    invoker.barrier();
                    model.barrier();
                }
                case SAVE ->
                    ifClosed(invoker::markSaved, () -> {
                        model.barrier();
                        model.saved = model.states.get(model.position);
                    });
                case LIMIT -> {
                    model.limit = 1 + random.nextInt(n < 0 ? 4 : 40);
                    model.trim(model.limit);
                    invoker.setLimit(model.limit);
                }
                case GROUP -> {
                    group(() -> {});
                    model.commit();
                }
                case FAILING_GROUP -> {
                    assertThrows(ArithmeticException.class, () -> group(() -> invoker.execute(new Fail())));
                    model.cancel(model.open.size() - 1);
                }
                case BEGIN -> {
                    String label = label();
                    gestures.add(invoker.beginGesture(label));
                    model.begin(label);
                }
                case COMMIT -> {
                    if (!closed) {
                        gestures.remove(gestures.size() - 1).commit();
                        model.commit();
                    }
                }
                case CANCEL -> {
                    if (!closed) {
                        int depth = random.nextInt(gestures.size());
                        gestures.get(depth).cancel();
                        gestures.subList(depth, gestures.size()).clear();
                        model.cancel(depth);
                    }
                }
            }
        }

        private void group(Runnable last) {
            String label = label();
            model.begin(label);
            invoker.group(label, () -> {
                Action[] inside = {
                    Action.ADD,
                    Action.PUT,
                    Action.NUDGE_TWICE,
                    Action.SLIDE,
                    Action.REFUSED,
                    Action.UNDO,
                    Action.GROUP,
                    Action.FAILING_GROUP
                };
                for (int left = random.nextInt(4); left > 0; left--) {
                    act(inside[random.nextInt(inside.length)]);
                }
                last.run();
            });
        }

        private void rarelyIfClosed(Runnable real, Runnable expected) {
            if (random.nextInt(4) == 0) {
                ifClosed(real, expected);
            }
        }

        private void ifClosed(Runnable real, Runnable expected) {
            if (gestures.isEmpty()) {
                real.run();
                expected.run();
            } else {
                assertThrows(IllegalStateException.class, real::run);
            }
        }

        private void execute(ICommand<Cell> command, Class<?> mergeKind, int result) {
            String label = label();
            assertTrue(invoker.execute(label, command));
            model.execute(
                    label,
                    mergeKind,
                    result,
                    command instanceof Nudge ? 1 : command instanceof Put || command instanceof Slide ? 2 : 4);
        }

        private String label() {
            return "step " + labels++;
        }

        void check() {
            assertEquals(model.x, cell.x);
            assertFalse(invoker.isBusy());
            assertEquals(model.byteLimit < 0 ? 0 : model.bytes(), invoker.bytes());
            assertEquals(model.position, invoker.position());
            assertEquals(model.isSaved(), invoker.isSaved());
            assertEquals(model.states.indexOf(model.saved), invoker.savedPosition());
            assertEquals(gestures.isEmpty() && model.position > 0, invoker.canUndo());
            assertEquals(gestures.isEmpty() && model.position < model.states.size() - 1, invoker.canRedo());
            assertEquals(
                    model.states.stream().skip(1).map(state -> state.label).toList(),
                    invoker.history().stream().map(Invoker.Step::label).toList());
            if (listening) {
                assertEquals(cell.x, mirror.x);
                assertEquals(model.released, released);
                assertEquals(menu(), shown);
            }
        }
    }
}
