package io.github.retick.keyframe;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes one entity back along a copy of its path, while the history moves on and records it doing so. */
final class EntityRewindable implements Rewindable {
    private record Past(Track path, Stay keys, long oldest) {}

    private final KeyframeStore<?> history;
    private final Member member;
    private final float[] present;
    private final float[] pose;
    private final @Nullable Object[] presentReferences;
    private final @Nullable Object[] references;
    private @Nullable Past past;
    private double shown;

    EntityRewindable(KeyframeStore<?> history, Member member) {
        this.history = history;
        this.member = member;
        present = new float[history.layout.width()];
        pose = new float[present.length];
        presentReferences = new Object[history.live.referenceCount()];
        references = new Object[presentReferences.length];
    }

    @Override
    public boolean canBegin() {
        return !history.rewinding && member.present && stay().start != Stay.OPEN;
    }

    @Override
    public long oldest() {
        return past == null ? Math.max(history.frames.oldest(), stay().start) : past.oldest;
    }

    @Override
    public long newest() {
        return past == null ? history.frames.newest() : past.path.endTick();
    }

    @Override
    public void begin() {
        history.live.readOne(member, present, presentReferences);
        Checks.allSet(history.layout, present, member);
        shown = (double) newest();
        Track.Builder path = Track.builder(history.layout);
        history.sampler.copyAll(stay(), oldest(), path);
        past = new Past(path.build(), stay().copy(), oldest());
        history.recalled.add(member);
    }

    @Override
    public void show(double tick) {
        Past copy = Objects.requireNonNull(past);
        copy.path.sample(tick, pose);
        copy.keys.readReferences(copy.keys.keyAt((long) tick), references, 0, references.length);
        if (copy.path.teleportsBetween(shown, tick)) {
            history.writer.teleported.set(stay().slot);
        }
        shown = tick;
        history.live.writeOne(member, pose, references);
    }

    @Override
    public void commit(double tick) {
        history.writer.keyWanted.set(stay().slot);
        end();
    }

    @Override
    public void cancel() {
        history.live.writeOne(member, present, presentReferences);
        history.writer.teleported.set(stay().slot);
        end();
    }

    @Override
    public void settle() {
        // The entity turns round at the last recorded pose, and a blend must not cut that corner.
        history.writer.keyNewest(stay());
    }

    private void end() {
        past = null;
        history.recalled.remove(member);
    }

    private Stay stay() {
        return Objects.requireNonNull(member.last);
    }
}
