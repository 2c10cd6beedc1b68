package farm.world;

import java.util.ArrayList;
import java.util.List;

/** So many alike objects that a capture saves them by its fastest means. */
public final class Herd {
    private final List<Barn.Cow> cows = new ArrayList<>();

    public void grow() {
        for (int i = 0; i < 100; i++) {
            cows.add(new Barn.Cow());
        }
        cows.forEach(cow -> cow.age++);
    }
}
