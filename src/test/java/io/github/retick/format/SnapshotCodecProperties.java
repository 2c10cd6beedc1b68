package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.retick.state.Capture;
import io.github.retick.state.Snapshot;
import io.github.retick.state.zoo.Census;
import io.github.retick.state.zoo.Zoo;
import java.io.IOException;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class SnapshotCodecProperties {
    @Property(seed = "1", tries = 80)
    void anyWorldComesBackFromEitherForm(@ForAll long seed, @ForAll @IntRange(min = 1, max = 80) int size)
            throws IOException {
        Zoo zoo = Zoo.of(seed, size);
        Snapshot saved = Snapshot.of(Capture.of(zoo));
        String json = Saves.json(saved);
        for (Snapshot read :
                List.of(Saves.read(Saves.binary(saved)), Saves.read(json), Saves.read(Saves.asATool(json)))) {
            assertEquals(saved, read, () -> saved.diff(read).toString());
            assertEquals(saved.values(), read.values());

            Zoo empty = new Zoo();
            read.restore(Capture.of(empty));
            assertEquals(new Census(zoo, false).lines(), new Census(empty, false).lines());
        }
        // Both forms keep all that is no content too, and so give the same words.
        assertArrayEquals(
                Saves.read(Saves.binary(saved)).named().words(),
                Saves.read(json).named().words());
    }
}
