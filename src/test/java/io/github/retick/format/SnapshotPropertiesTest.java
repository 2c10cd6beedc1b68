package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.retick.state.Capture;
import io.github.retick.state.Snapshot;
import io.github.retick.state.zoo.Zoo;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class SnapshotPropertiesTest {
    private static final SnapshotCodec SAVES = SnapshotCodec.builder().build();

    @Property(tries = 60, seed = "24")
    void anyWorldComesBackFromABinaryFile(@ForAll long seed, @ForAll @IntRange(max = 120) int size) throws IOException {
        Snapshot saved = Snapshot.of(Capture.of(Zoo.of(seed, size)));
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        SAVES.writeBinary(saved, file);
        Snapshot read = SAVES.read(new ByteArrayInputStream(file.toByteArray()));
        assertEquals(saved, read);
        assertEquals(saved.values(), read.values());
    }
}
