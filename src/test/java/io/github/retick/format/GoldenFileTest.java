package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class GoldenFileTest {
    @Test
    void json() throws IOException {
        String json = Samples.json(Samples.CODEC, Samples.golden());
        assertEquals(new String(Samples.resource("recording-v1.json"), java.nio.charset.StandardCharsets.UTF_8), json);
        assertEquals(Samples.golden(), Samples.read(Samples.CODEC, json));
    }
}
