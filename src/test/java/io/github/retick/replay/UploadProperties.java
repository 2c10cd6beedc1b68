package io.github.retick.replay;

import static io.github.retick.replay.Rider.INFO;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.command.internal.Undo;
import io.github.retick.sim.Simulation;
import io.github.retick.undo.Invoker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class UploadProperties {
    @Property(seed = "1", tries = 1000)
    void whateverAnInvokerDoesVerifies(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Shop shop = new Shop();
        Recorder<Shop> recorder = Recorder.start(Simulation.of(shop), INFO);
        Invoker<Shop> invoker = new Invoker<>(shop);
        invoker.onApplied(recorder::record);
        for (int move = 0; move < 60; move++) {
            switch (random.nextInt(14)) {
                case 0, 1, 2 -> invoker.undo();
                case 3, 4 -> invoker.redo();
                case 5 -> invoker.barrier();
                case 6 -> invoker.execute(Macro.of(allowed(random), allowed(random)));
                case 7 -> {
                    Invoker.Gesture gesture = invoker.beginGesture("Drag");
                    invoker.execute(allowed(random));
                    invoker.execute(allowed(random));
                    (random.nextBoolean() ? (Runnable) gesture::commit : (Runnable) gesture::cancel).run();
                }
                case 8 -> invoker.execute(random.nextInt(4) == 0 ? new Shop.Sell() : allowed(random));
                default -> invoker.execute(allowed(random));
            }
            recorder.step();
        }
        assertEquals(shop.snapshot(), UploadedUndoTest.judge(recorder.stop()).snapshot());
    }

    @Property(seed = "1", tries = 500)
    void noUploadThatVerifiesHasMadeMoney(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<ICommand<Shop>> accepted = new ArrayList<>();
        for (int move = 0; move < 12; move++) {
            accepted.add(random.nextInt(5) == 0 ? Macro.of(any(random), any(random)) : any(random));
            Shop shop = new Shop();
            try {
                Replayer.openFromStart(UploadedUndoTest.forced(accepted), Simulation.of(shop))
                        .playToEnd();
                assertTrue(shop.goods >= 0 && shop.gold + shop.goods <= 1000, accepted::toString);
            } catch (DesyncException refused) {
                accepted.remove(accepted.size() - 1);
            }
        }
    }

    private static ICommand<Shop> allowed(Random random) {
        int price = 1 + random.nextInt(2);
        return switch (random.nextInt(8)) {
            case 0 -> new Shop.Buy(price);
            case 1 -> Shop.Hire.at(price);
            case 2 -> new Shop.Rent(price);
            case 3 -> new Shop.Order(price);
            case 4 -> new Shop.Tag(random.nextInt(3));
            default -> new Shop.Slide(random.nextBoolean() ? 1 : -1);
        };
    }

    private static ICommand<Shop> any(Random random) {
        int price = 1 + random.nextInt(2);
        return switch (random.nextInt(10)) {
            case 0 -> new Undo<>(new Shop.Buy(price));
            case 1 -> new Undo<>(Shop.Hire.at(price));
            case 2 -> new Shop.Refund(random.nextBoolean() ? price : -price);
            case 3 -> new Shop.Return(random.nextBoolean() ? price : -price);
            case 4 -> new Shop.Sell();
            default -> allowed(random);
        };
    }
}
