package io.github.retick.format.internal.track;

import com.fasterxml.jackson.core.JsonGenerator;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.JsonOutput;
import io.github.retick.keyframe.KeyframeLayout;
import io.github.retick.keyframe.KeyframeLayout.Channel;
import io.github.retick.keyframe.Track;
import java.io.IOException;
import java.io.OutputStream;

/** Writes a track as JSON, with one key to a line. */
public final class JsonTrackWriter {
    private JsonTrackWriter() {}

    public static void write(Track track, OutputStream stream, Budget budget) throws IOException {
        budget.take(track.keyCount() * JsonTrackReader.keyBytes(track.layout()));
        JsonOutput.write(stream, JsonTrackReader.KIND, budget, out -> {
            out.strings("metadata", track.metadata());
            writeChannels(track.layout(), out);
            writeTeleports(track, out.field("teleports"));
            out.field("keys");
            writeKeys(track, out);
        });
    }

    static void writeChannels(KeyframeLayout layout, JsonOutput out) throws IOException {
        out.beginArray("channels");
        for (Channel channel : layout.channels()) {
            JsonGenerator json = out.element();
            json.writeStartObject();
            json.writeStringField("name", channel.name());
            json.writeStringField("blend", FileLayout.blendName(channel.kind()));
            json.writeNumberField("width", channel.width());
            json.writeEndObject();
        }
        out.endArray();
    }

    static void writeTeleports(Track track, JsonGenerator json) throws IOException {
        json.writeStartArray();
        for (int key = 0; key < track.keyCount(); key++) {
            if (track.isTeleport(key)) {
                json.writeNumber(track.tickAt(key));
            }
        }
        json.writeEndArray();
    }

    static void writeKeys(Track track, JsonOutput out) throws IOException {
        float[] values = new float[track.layout().width()];
        out.beginArray();
        for (int key = 0; key < track.keyCount(); key++) {
            JsonGenerator json = out.element();
            json.writeStartArray();
            json.writeNumber(track.tickAt(key));
            track.valuesAt(key, values);
            for (float value : values) {
                json.writeNumber(value);
            }
            json.writeEndArray();
        }
        out.endArray();
    }
}
