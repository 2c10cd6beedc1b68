package io.github.retick.libgdx;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input;
import com.badlogic.gdx.InputAdapter;
import com.badlogic.gdx.InputMultiplexer;
import com.badlogic.gdx.Preferences;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.audio.Music;
import com.badlogic.gdx.audio.Sound;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.g3d.Material;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.physics.box2d.Body;
import com.badlogic.gdx.physics.box2d.BodyDef;
import com.badlogic.gdx.physics.box2d.World;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.InputEvent;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.scenes.scene2d.ui.TextField;
import com.badlogic.gdx.scenes.scene2d.utils.BaseDrawable;
import com.badlogic.gdx.scenes.scene2d.utils.ClickListener;
import com.badlogic.gdx.scenes.scene2d.utils.DragAndDrop;
import com.badlogic.gdx.utils.GdxRuntimeException;
import com.badlogic.gdx.utils.Timer;
import io.github.retick.format.RecordingFile;
import io.github.retick.replay.DesyncException;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import io.github.retick.state.Capture;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GdxSessionTest {
    @TempDir
    Path folder;

    /** A game that notes what it learns. */
    abstract static class Noting extends ApplicationAdapter {
        final List<String> notes = new ArrayList<>();
        int frames;

        @Override
        public void render() {
            frames++;
        }

        void note(Object value) {
            notes.add(frames + ": " + value);
        }
    }

    private Path file() {
        return folder.resolve("last.retick");
    }

    private Path home(String name) {
        return folder.resolve(name);
    }

    /** Records a game, and returns its notes. */
    private List<String> record(Supplier<? extends Noting> game, BiConsumer<Machine, GdxSession> play) {
        GdxSession session = GdxSession.record(game, file());
        try (Machine machine = new Machine(home("player"))) {
            play.accept(machine, session);
            assertEquals(List.of(), machine.errors);
        }
        return ((Noting) session.game()).notes;
    }

    /** Checks that a replay on another machine notes the same, from the start, after a rewind, and in a new game. */
    private Machine assertReplays(Supplier<? extends Noting> game, List<String> notes) {
        try (Machine viewer = new Machine(home("viewer"))) {
            viewer.width = 333;
            GdxSession session = viewer.start(GdxSession.replay(game, file()));
            Replayer<?> replayer = session.replayer();
            for (long from : new long[] {0, replayer.recording().length() - 3, 0}) {
                replayer.seek(from);
                assertEquals(Verdict.VERIFIED, replayer.playToEnd());
                assertEquals(notes, ((Noting) session.game()).notes);
            }
            assertEquals(List.of(), viewer.errors);
            return viewer;
        }
    }

    static final class Curious extends Noting {
        @Override
        public void create() {
            note(Gdx.app.getType() + " " + Gdx.graphics.getWidth() + " " + MathUtils.random(1_000_000));
            note(new TreeMap<>(Gdx.app.getPreferences("options").get()));
            Gdx.input.setInputProcessor(new InputAdapter() {
                @Override
                public boolean keyTyped(char character) {
                    note(character + Gdx.app.getClipboard().getContents());
                    return character == 'y';
                }

                @Override
                public boolean scrolled(float x, float y) {
                    Gdx.input.getTextInput(
                            new Input.TextInputListener() {
                                @Override
                                public void input(String text) {
                                    note(text + y);
                                }

                                @Override
                                public void canceled() {}
                            },
                            "Name",
                            "",
                            "");
                    return false;
                }
            });
        }

        @Override
        public void render() {
            super.render();
            note(Gdx.graphics.getDeltaTime() + " " + Gdx.graphics.getFrameId() + " " + Gdx.graphics.getHeight() + " "
                    + MathUtils.random());
            if (Gdx.input.isKeyPressed(Input.Keys.Q)) {
                Gdx.net.openURI("about:blank");
                Gdx.app.exit();
            }
        }

        @Override
        public void resize(int width, int height) {
            note(width + "x" + height);
        }

        @Override
        public void pause() {
            note("pause");
            Gdx.app.getPreferences("options").putInteger("frames", frames).flush();
        }

        @Override
        public void dispose() {
            Gdx.app.getPreferences("options").putBoolean("closed", true).flush();
        }
    }

    @Test
    void allThatTheGameLearnsIsReplayedAndAllThatItDoesHappensOnce() {
        List<String> notes = record(Curious::new, (machine, session) -> {
            machine.preferences.put("volume", 0.5f);
            machine.start(session);
            machine.frame(0.02f);
            assertTrue(machine.processor().keyTyped('y'));
            assertFalse(machine.processor().keyTyped('n'));
            machine.processor().scrolled(0, -1.5f);
            machine.resize(640, 360);
            machine.frame(0.03f);
            session.pause();
            assertEquals(2, machine.preferences.get("frames"));
            session.resume();
            machine.key(Input.Keys.Q, true);
            machine.frames(4);
            assertEquals(6, session.recorder().tick());
            assertEquals(4, machine.exits);
        });
        Machine viewer = assertReplays(Curious::new, notes);

        assertTrue(
                notes.containsAll(
                        List.of("0: {volume=0.5}", "1: ypasted", "1: Ada-1.5", "1: 640x360", "2: pause", "6: pause")),
                notes.toString());
        assertEquals(Map.of(), viewer.preferences);
        assertEquals(List.of(), viewer.heard);
        assertEquals(0, viewer.exits + viewer.flushes);
    }

    static final class Saving extends Noting {
        @Override
        public void render() {
            super.render();
            FileHandle save = Gdx.files.local("saves/slot");
            note(save.exists() ? save.readString("UTF-8") + save.parent().list().length : "none");
            if (frames % 2 == 0) {
                save.writeString("é" + frames, true, "UTF-8");
                save.copyTo(save.sibling("copy" + frames));
            }
            if (frames == 5) {
                note(save.sibling("copy2").delete());
                note(assertThrows(GdxRuntimeException.class, Gdx.files.external("absent")::readBytes)
                        .getClass());
            }
        }

        @Override
        public void dispose() {
            Gdx.files.local("bye").writeBytes(new byte[1], false);
        }
    }

    @Test
    void savedFilesAreReadFromTheRecordingAndWatchingWritesNone() throws IOException {
        List<String> notes = record(Saving::new, (machine, session) -> {
            machine.start(session);
            machine.frames(8);
            session.recorder().rewindTo(7);
        });
        assertReplays(Saving::new, notes);

        assertEquals("7: é2é4é63", notes.get(notes.size() - 1));
        assertEquals("é2é4é6é8", java.nio.file.Files.readString(home("player").resolve("saves/slot")));
        assertTrue(home("player").resolve("bye").toFile().exists());
        assertFalse(home("viewer").toFile().exists());
    }

    static final class Timed extends Noting {
        @Override
        public void create() {
            Timer.schedule(
                    new Timer.Task() {
                        @Override
                        public void run() {
                            note("tick");
                            Gdx.app.postRunnable(() -> note("posted"));
                        }
                    },
                    10,
                    20);
        }
    }

    @Test
    void timersRunOnTheTimeOfTheFrames() {
        List<String> notes = record(Timed::new, (machine, session) -> {
            machine.start(session);
            IntStream.range(0, 200).forEach(frame -> machine.frame(0.25f));
        });

        assertEquals(List.of("39: tick", "40: posted", "119: tick", "120: posted", "199: tick"), notes);
        assertReplays(Timed::new, notes);
    }

    /** It logs its rate by the clock, as an {@code FPSLogger} does. */
    static final class Logging extends Noting {
        @Override
        public void render() {
            super.render();
            if (ThreadLocalRandom.current().nextBoolean()) {
                Gdx.graphics.getFramesPerSecond();
            }
            if (frames % 30 == 0) {
                note(Gdx.graphics.getFramesPerSecond());
            }
        }
    }

    @Test
    void theFrameRateMayBeAskedAtAnyTime() {
        List<String> notes = record(Logging::new, (machine, session) -> {
            machine.start(session);
            IntStream.range(0, 60).forEach(frame -> machine.frame(1 / 32f));
        });

        assertEquals(List.of("30: 0", "60: 32"), notes);
        assertReplays(Logging::new, notes);
    }

    static final class Loading extends Noting {
        final AssetManager assets = new AssetManager();
        boolean loaded;

        @Override
        public void create() {
            assets.load("fireflies/chime.wav", Sound.class);
            new Thread(() -> {
                        LockSupport.parkNanos(ThreadLocalRandom.current().nextInt(30_000_000));
                        Gdx.app.postRunnable(() -> note("generated"));
                    })
                    .start();
        }

        @Override
        public void render() {
            super.render();
            if (!loaded && assets.update(1)) {
                loaded = true;
                note("loaded " + assets.get("fireflies/chime.wav", Sound.class).play());
            }
        }

        @Override
        public void dispose() {
            assets.dispose();
        }
    }

    @Test
    void assetsAndWhatAThreadPostsArriveInTheSameFrameEachTime() {
        List<String> notes = record(Loading::new, (machine, session) -> {
            machine.start(session);
            for (int frame = 0; frame < 5000 && ((Noting) session.game()).notes.size() < 2; frame++) {
                machine.frames(1);
                LockSupport.parkNanos(1_000_000);
            }
            machine.frames(5);
        });

        assertEquals(2, notes.size());
        assertTrue(notes.contains("1: loaded 0"), notes.toString());
        assertReplays(Loading::new, notes);
    }

    static final class Counting extends Noting {
        static int nextId;
        static final int[] BEST = {3};

        /** Only a launcher sets it. */
        static int step = 1;

        final int id = nextId++;

        @Override
        public void render() {
            super.render();
            BEST[0] += step;
            note(id + " " + nextId++ + " " + BEST[0] + " " + new Material().id);
        }
    }

    @Test
    void staticFieldsAreRewoundAndStartAnewInEachGame() {
        Counting.step = 2;
        List<String> notes = record(Counting::new, (machine, session) -> {
            machine.start(session);
            machine.frames(9);
            session.recorder().rewindTo(2);
            machine.frames(3);
        });

        assertEquals("5: 0 5 13 mtl5", notes.get(4));
        assertReplays(Counting::new, notes);
        Counting.nextId = 100;
        assertEquals(List.of("1: 100 101 5 mtl1"), record(Counting::new, (machine, session) -> {
            machine.start(session);
            machine.frames(1);
        }));
    }

    static final class Tapping extends Noting {
        Stage stage;

        @Override
        public void create() {
            stage = new Stage();
            Actor target = new Actor();
            target.setSize(800, 480);
            target.addListener(new ClickListener() {
                @Override
                public void clicked(InputEvent event, float x, float y) {
                    note(getTapCount());
                }
            });
            stage.addActor(target);
            Gdx.input.setInputProcessor(new InputMultiplexer(stage));
        }
    }

    @Test
    void aDoubleTapGoesByTheTimeOfTheFrames() {
        List<String> notes = record(Tapping::new, (machine, session) -> {
            machine.start(session);
            for (int frames : new int[] {1, 10, 60, 5}) {
                machine.frames(frames);
                machine.click(50, 50);
            }
        });

        assertEquals(List.of("1: 1", "11: 2", "71: 1", "76: 2"), notes);
        assertReplays(Tapping::new, notes);
    }

    @Test
    void aPressThatIsHeldAtTheTargetOfARewindEndsInItsClick() {
        List<String> notes = record(Tapping::new, (machine, session) -> {
            machine.start(session);
            machine.frames(60);
            machine.processor().touchDown(50, 50, 0, 0);
            machine.frames(10);
            machine.processor().touchUp(50, 50, 0, 0);
            machine.frames(10);
            session.recorder().rewindTo(75);
        });

        assertEquals(List.of("70: 1"), notes);
        assertReplays(Tapping::new, notes);
    }

    /** It passes its events on by itself. */
    static final class Widgets extends Noting {
        Stage stage;
        TextField field;
        com.badlogic.gdx.scenes.scene2d.ui.List<String> list;

        @Override
        public void create() {
            stage = new Stage();
            BitmapFont font = new BitmapFont();
            field = new TextField("", new TextField.TextFieldStyle(font, Color.WHITE, null, null, null));
            list = new com.badlogic.gdx.scenes.scene2d.ui.List<>(new com.badlogic.gdx.scenes.scene2d.ui.List.ListStyle(
                    font, Color.WHITE, Color.WHITE, new BaseDrawable()));
            list.setItems("-", "ab", "b");
            list.setTypeToSelect(true);
            Actor from = new Actor();
            from.setBounds(0, 380, 100, 100);
            Actor to = new Actor();
            to.setBounds(200, 380, 100, 100);
            List.of(field, list, from, to).forEach(stage::addActor);
            DragAndDrop dragging = new DragAndDrop();
            dragging.addSource(new DragAndDrop.Source(from) {
                @Override
                public DragAndDrop.Payload dragStart(InputEvent event, float x, float y, int pointer) {
                    return new DragAndDrop.Payload();
                }
            });
            dragging.addTarget(new DragAndDrop.Target(to) {
                @Override
                public boolean drag(
                        DragAndDrop.Source source, DragAndDrop.Payload payload, float x, float y, int pointer) {
                    return true;
                }

                @Override
                public void drop(
                        DragAndDrop.Source source, DragAndDrop.Payload payload, float x, float y, int pointer) {
                    note("dropped");
                }
            });
            Gdx.input.setInputProcessor(new InputMultiplexer(stage) {
                @Override
                public boolean keyTyped(char character) {
                    boolean handled = stage.keyTyped(character);
                    note(field.getText() + " " + list.getSelected());
                    return handled;
                }
            });
        }

        @Override
        public void render() {
            super.render();
            stage.setKeyboardFocus(frames < 100 ? field : frames < 150 ? list : null);
            if (frames == 150) {
                // As an open SelectBox does.
                stage.addListener(list.getKeyListener());
            }
        }
    }

    @Test
    void typingAndDraggingGoByTheTimeOfTheFrames() {
        List<String> notes = record(Widgets::new, (machine, session) -> {
            machine.start(session);
            for (int frames : new int[] {1, 60, 40, 5, 5, 60}) {
                machine.frames(frames);
                machine.processor().keyTyped(frames == 40 ? 'a' : 'b');
            }
            for (int frames : new int[] {5, 30}) {
                machine.processor().touchDown(50, 50, 0, 0);
                IntStream.of(100, 150, 250).forEach(x -> machine.processor().touchDragged(x, 50, 0));
                machine.frames(frames);
                machine.processor().touchUp(250, 50, 0, 0);
            }
            machine.frames(5);
            session.recorder().rewindTo(209);
        });

        assertEquals(
                List.of("1: b -", "61: bb -", "101: bb ab", "106: bb ab", "111: bb ab", "171: bb b", "206: dropped"),
                notes);
        assertReplays(Widgets::new, notes);
    }

    static final class Purse {
        static final Preferences OPTIONS = Gdx.app.getPreferences("options");
        static int coins = MathUtils.random(0);
    }

    static final class Late {
        static final Object BATCH = Tinting.batch;
        static int uses;
    }

    static final class Tinting extends Noting {
        static SpriteBatch batch;

        @Override
        public void render() {
            super.render();
            batch = batch == null ? new SpriteBatch() : batch;
            note(Purse.coins++ + " " + batch.getColor() + " " + Purse.OPTIONS.contains("none") + " "
                    + MathUtils.random(99));
            batch.setColor(frames / 255f, 0, 0, 1);
        }
    }

    @Test
    void aRewindPutsBackTheColourOfABatchAndTheStaticsOfAClassThatUsesLibgdx() {
        List<String> notes = record(Tinting::new, (machine, session) -> {
            machine.start(session);
            machine.frames(90);
            session.recorder().rewindTo(64);
            machine.frames(1);
        });

        assertTrue(notes.get(64).startsWith("65: 64 400000ff"), notes.get(64));
        assertReplays(Tinting::new, notes);
    }

    static final class Using extends Noting {
        @Override
        public void render() {
            Late.uses++;
        }
    }

    @Test
    void aStaticFieldThatCannotBeReachedIsNamedUntilAHintAddsIt() {
        for (boolean hinted : new boolean[] {false, true}) {
            try (Machine machine = new Machine(folder)) {
                GdxSession session = GdxSession.record(Using::new, file());
                machine.start(hinted ? session.hints(capture -> capture.statics(Late.class, "uses")) : session);
                machine.frames(3);
                assertEquals(hinted ? 0 : 1, machine.errors.size());
                assertTrue(hinted || machine.errors.get(0).contains("[Late.uses]"), machine.errors.toString());
            }
        }
    }

    static final class Holding extends Noting {
        @Override
        public void create() {
            Gdx.input.setInputProcessor(new InputAdapter() {
                @Override
                public boolean keyUp(int keycode) {
                    note("up");
                    return true;
                }
            });
        }
    }

    @Test
    void aKeyThatWasDownAtTheTargetOfARewindIsLetGo() {
        List<String> notes = record(Holding::new, (machine, session) -> {
            machine.start(session);
            machine.key(Input.Keys.A, true);
            machine.frames(10);
            machine.key(Input.Keys.A, false);
            machine.frames(10);
            session.recorder().rewindTo(5);
            machine.frames(4);
        });

        assertEquals(List.of("5: up"), notes);
        assertReplays(Holding::new, notes);
    }

    static final class Singing extends Noting {
        Music song;

        @Override
        public void render() {
            super.render();
            if (frames == 1) {
                song = Gdx.audio.newMusic(Gdx.files.internal("song"));
            } else if (frames == 10) {
                song.play();
            } else if (frames == 20) {
                song.stop();
            }
        }
    }

    @Test
    void afterASeekTheMusicThatShouldPlayDoes() {
        record(Singing::new, (machine, session) -> {
            machine.start(session);
            machine.frames(40);
        });
        try (Machine viewer = new Machine(folder)) {
            Replayer<?> replayer =
                    viewer.start(GdxSession.replay(Singing::new, file())).replayer();
            replayer.seek(12);
            assertEquals(List.of(), viewer.heard);
            viewer.frames(1);
            replayer.pause();
            viewer.frames(2);
            replayer.seek(30);
            viewer.frames(1);

            assertEquals(List.of("Music play", "Music pause", "Music stop"), viewer.heard);
        }
    }

    /** It has no screens, and changes its level's texture by itself. */
    static final class Levels extends Noting {
        SpriteBatch batch;
        Texture level;

        @Override
        public void render() {
            batch = batch == null ? new SpriteBatch() : batch;
            if (frames % 50 == 0) {
                Optional.ofNullable(level).ifPresent(Texture::dispose);
                level = new Texture(4, 4, Pixmap.Format.RGBA8888);
            }
            super.render();
            batch.begin();
            batch.draw(level, frames, 0);
            if (Gdx.input.isKeyPressed(Input.Keys.X)) {
                throw new ArithmeticException("boom at " + frames);
            }
            batch.end();
        }
    }

    @Test
    void aCrashIsInTheFileAndNothingDisposedIsDrawnOnTheWayBack() throws IOException {
        record(Levels::new, (machine, session) -> {
            machine.start(session);
            machine.frames(120);
            assertEquals(101, session.recorder().rewindLimit());
            machine.key(Input.Keys.X, true);
            assertThrows(ArithmeticException.class, () -> machine.frames(1));
        });
        assertEquals(
                "java.lang.ArithmeticException: boom at 121",
                RecordingFile.read(file()).failure().orElseThrow().description());

        try (Machine viewer = new Machine(folder)) {
            Replayer<?> replayer =
                    viewer.start(GdxSession.replay(Levels::new, file())).replayer();
            assertEquals(
                    "boom at 121",
                    assertThrows(ArithmeticException.class, () -> viewer.frames(125))
                            .getMessage());
            for (int tick : new int[] {110, 90, 60}) {
                replayer.seek(tick);
                viewer.frames(1);
                assertNotEquals(0, viewer.picture);
            }
        }
    }

    @Test
    void earlierFilesAreKeptAndThatOfAKilledGameIsShown() throws IOException {
        Path killed = folder.resolve("killed");
        for (int frames = 1; frames <= 3; frames++) {
            try (Machine machine = new Machine(folder)) {
                machine.start(GdxSession.record(Timed::new, file()));
                machine.frames(10 * frames);
                java.nio.file.Files.copy(file(), killed, java.nio.file.StandardCopyOption.REPLACE_EXISTING);
            }
        }

        assertEquals(
                10, RecordingFile.read(folder.resolve("last.1.retick")).header().length());
        assertEquals(
                20, RecordingFile.read(folder.resolve("last.2.retick")).header().length());
        try (Machine viewer = new Machine(folder)) {
            Replayer<?> replayer =
                    viewer.start(GdxSession.replay(Timed::new, killed)).replayer();
            assertEquals(Verdict.INCOMPLETE, replayer.playToEnd());
            assertEquals(30, replayer.tick());
        }
        assertThrows(UncheckedIOException.class, () -> GdxSession.replay(Timed::new, folder.resolve("absent")));
    }

    @Test
    void aFileThatCannotBeWrittenStopsNothing() throws IOException {
        java.nio.file.Files.writeString(file(), "no folder");
        try (Machine machine = new Machine(folder)) {
            GdxSession session = machine.start(GdxSession.record(Timed::new, file().resolve("last")));
            machine.frames(5);
            session.recorder().stop();
            machine.frames(5);

            assertEquals(10, ((Noting) session.game()).frames);
            assertEquals(1, machine.errors.size());
        }
    }

    static final class Falling extends Noting {
        World world;
        Body ball;

        @Override
        public void render() {
            super.render();
            if (frames == 70) {
                world = new World(new Vector2(0, -10), true);
                BodyDef moving = new BodyDef();
                moving.type = BodyDef.BodyType.DynamicBody;
                ball = world.createBody(moving);
            } else if (frames > 70) {
                world.step(Gdx.graphics.getDeltaTime(), 4, 2);
                note(ball.getPosition().y);
            }
        }
    }

    @Test
    void aGameOnBox2dIsReplayedUnverifiedAndVerifiedWithTheHintsOfItsOneMessage() {
        for (boolean hinted : new boolean[] {false, true}) {
            Consumer<Capture.Builder> hints = capture -> {
                if (hinted) {
                    capture.ignore(World.class).ignore(Body.class);
                }
            };
            List<String> notes;
            try (Machine machine = new Machine(folder)) {
                GdxSession session =
                        machine.start(GdxSession.record(Falling::new, file()).hints(hints));
                machine.frames(200);
                notes = ((Noting) session.game()).notes;
                assertThrows(
                        IllegalStateException.class, () -> session.recorder().rewindTo(190));
                assertEquals(hinted ? 0 : 1, machine.errors.size());
                assertTrue(hinted || machine.errors.get(0).contains("box2d.World.class)"), machine.errors.toString());
            }
            try (Machine viewer = new Machine(folder)) {
                GdxSession session =
                        viewer.start(GdxSession.replay(Falling::new, file()).hints(hints));
                assertEquals(
                        hinted ? Verdict.VERIFIED : Verdict.UNVERIFIED,
                        session.replayer().playToEnd());
                assertEquals(notes, ((Noting) session.game()).notes);
                session.replayer().seek(150);
                assertEquals(notes.subList(0, 80), ((Noting) session.game()).notes);
            }
        }
    }

    static final class Gambling extends Noting {
        double luck;

        @Override
        public void render() {
            super.render();
            luck = frames == 70 ? Math.random() : luck;
        }
    }

    @Test
    void aDesyncPausesTheReplayAndNamesTheField() {
        record(Gambling::new, (machine, session) -> {
            machine.start(session);
            machine.frames(200);
        });
        try (Machine viewer = new Machine(folder)) {
            Replayer<?> replayer =
                    viewer.start(GdxSession.replay(Gambling::new, file())).replayer();
            viewer.frames(200);
            assertEquals(120, replayer.tick());
            assertThrows(DesyncException.class, replayer::verdict);
            assertEquals(1, viewer.errors.size());
            assertTrue(viewer.errors.get(0).contains("differ too, in game.luck: "), viewer.errors.get(0));

            viewer.press(Input.Keys.SPACE);
            viewer.frames(100);
            assertEquals(Verdict.UNVERIFIED, replayer.verdict());
            assertTrue(replayer.isFinished());
        }
    }

    @Test
    void aSessionLeavesLibgdxAsItFoundIt() {
        Machine machine = new Machine(folder);
        List<Object> before =
                List.of(Gdx.app, Gdx.files, Gdx.audio, Gdx.net, Gdx.input, Gdx.graphics, Gdx.gl, MathUtils.random);
        GdxSession session = GdxSession.record(Levels::new, file());
        assertThrows(IllegalStateException.class, session::recorder);
        machine.start(session);
        machine.frames(3);
        assertThrows(IllegalStateException.class, session::replayer);
        assertThrows(IllegalStateException.class, () -> session.hints(capture -> {}));
        machine.close();

        assertEquals(
                before,
                List.of(Gdx.app, Gdx.files, Gdx.audio, Gdx.net, Gdx.input, Gdx.graphics, Gdx.gl, MathUtils.random));
    }
}
