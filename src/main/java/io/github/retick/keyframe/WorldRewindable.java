package io.github.retick.keyframe;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes every entity back. The history changes only on a commit. */
final class WorldRewindable implements Rewindable {
    private final KeyframeStore<?> history;
    private final LiveEntities<?> live;
    private final WorldSampler sampler;
    private final float[] pose;

    // The game as it was when the rewind began.
    private final Columns present;
    private @Nullable Object[] presentReferences = {};
    private @Nullable Stay[] presentStays = {};

    private @Nullable Object[] references = {};

    /** Whether the game has been told of all who the sampler last found. */
    private boolean cast;

    WorldRewindable(KeyframeStore<?> history) {
        this.history = history;
        live = history.live;
        sampler = new WorldSampler(history);
        pose = new float[history.layout.width()];
        present = new Columns(history.layout.width());
    }

    @Override
    public boolean canBegin() {
        return history.frames.size() > 0;
    }

    @Override
    public long oldest() {
        return history.frames.oldest();
    }

    @Override
    public long newest() {
        return history.frames.newest();
    }

    @Override
    public void begin() {
        // Values need not be finite, so that a game can rewind out of physics that has blown up.
        presentReferences = live.read(present, presentReferences);
        for (int slot = live.present.nextSetBit(0); slot >= 0; slot = live.present.nextSetBit(slot + 1)) {
            present.get(slot, pose);
            Checks.allSet(history.layout, pose, Objects.requireNonNull(live.shownAt(slot)).member);
        }
        sampler.reset();
        if (presentStays.length < sampler.stays().length) {
            presentStays = new Stay[sampler.stays().length];
            references = new Object[presentStays.length * live.referenceCount()];
        }
        for (int slot = 0; slot < presentStays.length; slot++) {
            presentStays[slot] = live.shownAt(slot);
        }
        cast = false;
        history.rewinding = true;
    }

    @Override
    public void show(double tick) {
        cast &= !sampler.locate((long) tick);
        sampler.sample(tick, history.writer.spare());
        int width = live.referenceCount();
        for (int slot = 0; width > 0 && slot < history.stays.slotCount(); slot++) {
            Stay stay = sampler.stays()[slot];
            if (stay != null) {
                stay.readReferences(stay.keyAt((long) tick), references, slot * width, width);
            }
        }
        if (!cast) {
            live.cast(sampler.stays(), history.stays.slotCount());
            cast = true;
        }
        live.write(history.writer.spare(), references);
    }

    @Override
    public void commit(double position) {
        long tick = (long) position;
        show((double) tick);
        history.writer.resume(tick);
        history.events.dropAfter(tick);
        history.keepToBudget();
        end();
    }

    @Override
    public void cancel() {
        cast = false;
        live.cast(presentStays, history.stays.slotCount());
        live.write(present, presentReferences);
        end();
    }

    @Override
    public void settle() {
        if (history.rewinding) {
            history.endRecalls();
        } else {
            history.releaseUnseen();
        }
    }

    private void end() {
        sampler.reset();
        Arrays.fill(presentStays, null);
        Arrays.fill(presentReferences, null);
        Arrays.fill(references, null);
        history.rewinding = false;
    }
}
