package io.github.retick.replay;

import io.github.retick.command.ICommand;
import io.github.retick.command.internal.ListenerList;
import io.github.retick.undo.internal.CommandFeed;
import io.github.retick.undo.internal.Telling;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The invokers whose commands a recorder hears through {@code record}. They ask it before they run one, and follow its rewinds. */
final class FeedingInvokers implements CommandFeed.Follower {
    private final Recorder<?> recorder;
    private final Consumer<ICommand<?>> check;
    private final Set<CommandFeed> feeds = new LinkedHashSet<>();
    private @Nullable Telling thread;
    private @Nullable CommandFeed lastFeed;
    private boolean hasRefused;

    FeedingInvokers(Recorder<?> recorder, Consumer<ICommand<?>> check) {
        this.recorder = recorder;
        this.check = check;
    }

    /** Hears of a command that has run. Returns false if it only takes back one that was refused, and so was never recorded. */
    boolean admit(ICommand<?> command) {
        CommandFeed feed = telling();
        if (feed == null) {
            return true;
        }
        if (!feed.equals(lastFeed)) {
            lastFeed = feed;
            feeds.add(feed);
        }
        boolean takenBack = hasRefused && feed.isTakingBack();
        hasRefused = false;
        feed.onRecorded(this, command);
        return !takenBack;
    }

    /** Has an invoker take back the command that was just admitted. Returns false if there is none that can. */
    boolean takeBack(RuntimeException refusal) {
        CommandFeed feed = telling();
        hasRefused = feed != null && feed.refuse(refusal);
        return hasRefused;
    }

    /** Throws {@link IllegalStateException} if one of them could not follow a rewind now. */
    void checkRewind() {
        feeds.forEach(feed -> feed.checkRewind(this));
    }

    /** All follow, even if a listener of one throws. */
    void onRewind(long tick) {
        ListenerList<CommandFeed> all = new ListenerList<>();
        feeds.forEach(all::add);
        all.tell(feed -> feed.onRewind(this, tick));
    }

    void release() {
        feeds.forEach(feed -> feed.release(this));
        feeds.clear();
        lastFeed = null;
    }

    private @Nullable CommandFeed telling() {
        Telling telling = Telling.ofThisThread(thread);
        if (!telling.equals(thread)) {
            thread = telling;
        }
        return telling.feed();
    }

    @Override
    public void beforeRun(ICommand<?> command) {
        check.accept(command);
    }

    @Override
    public long tick() {
        return recorder.tick();
    }

    @Override
    public long startTick() {
        return recorder.startTick();
    }
}
