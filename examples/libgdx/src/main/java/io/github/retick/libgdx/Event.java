package io.github.retick.libgdx;

import com.badlogic.gdx.Application;
import com.badlogic.gdx.Graphics;
import com.badlogic.gdx.Input;
import com.badlogic.gdx.InputProcessor;
import io.github.retick.command.ICommand;
import org.jspecify.annotations.Nullable;

/** What the application tells the game between two frames. Each is a command, and its names are those of the file. */
interface Event extends ICommand<HostedGame> {
    /** Gives it to the game, and says whether that has handled it. */
    boolean deliver(Frame frame);

    @Override
    default void execute(HostedGame hosted) {
        hosted.run(() -> hosted.handled = deliver(hosted.frame));
    }

    record Create(Application.ApplicationType platform) implements Event {
        @Override
        public boolean deliver(Frame frame) {
            Outside.playingGame().create(platform);
            return true;
        }
    }

    /** The size that {@code Gdx.graphics} gives from now on. */
    record Window(int width, int height, int bufferWidth, int bufferHeight) implements Event {
        static Window of(Graphics graphics) {
            return new Window(
                    graphics.getWidth(),
                    graphics.getHeight(),
                    graphics.getBackBufferWidth(),
                    graphics.getBackBufferHeight());
        }

        @Override
        public boolean deliver(Frame frame) {
            frame.window = this;
            Outside.playingGame().screen.onWindow(this);
            return true;
        }
    }

    record Resize(int width, int height) implements Event {
        @Override
        public boolean deliver(Frame frame) {
            frame.game().resize(width, height);
            return true;
        }
    }

    enum Lifecycle implements Event {
        PAUSE,
        RESUME;

        @Override
        public boolean deliver(Frame frame) {
            frame.setPaused(this == PAUSE);
            return true;
        }
    }

    record Key(int code, boolean down) implements Event {
        @Override
        public boolean deliver(Frame frame) {
            frame.heldKeys.remove(code);
            if (down) {
                frame.heldKeys.add(code);
            }
            return down ? frame.processor().keyDown(code) : frame.processor().keyUp(code);
        }
    }

    record Typed(int character) implements Event {
        @Override
        public boolean deliver(Frame frame) {
            return WidgetClocks.onGameTime(() -> frame.processor().keyTyped((char) character));
        }
    }

    record Touch(Phase phase, int x, int y, int pointer, int button) implements Event {
        enum Phase {
            DOWN,
            DRAGGED,
            UP,
            CANCELLED
        }

        @Override
        public boolean deliver(Frame frame) {
            InputProcessor processor = frame.processor();
            if (phase != Phase.DRAGGED) {
                frame.heldTouches.removeIf(held -> held.pointer == pointer && held.button == button);
            }
            if (phase == Phase.DOWN) {
                frame.heldTouches.add(this);
            }
            return WidgetClocks.onGameTime(() -> switch (phase) {
                case DOWN -> processor.touchDown(x, y, pointer, button);
                case DRAGGED -> processor.touchDragged(x, y, pointer);
                case UP -> processor.touchUp(x, y, pointer, button);
                case CANCELLED -> processor.touchCancelled(x, y, pointer, button);
            });
        }
    }

    record Move(int x, int y) implements Event {
        @Override
        public boolean deliver(Frame frame) {
            return frame.processor().mouseMoved(x, y);
        }
    }

    record Scroll(float x, float y) implements Event {
        @Override
        public boolean deliver(Frame frame) {
            return frame.processor().scrolled(x, y);
        }
    }

    /** The end of {@code getTextInput}, with null if it was cancelled. */
    record Text(@Nullable String text) implements Event {
        @Override
        public boolean deliver(Frame frame) {
            Input.TextInputListener listener = frame.textListeners.poll();
            if (listener != null && text != null) {
                listener.input(text);
            } else if (listener != null) {
                listener.canceled();
            }
            return true;
        }
    }

    /** The index is among the pieces of music that the game has used. */
    record MusicEnded(int index) implements Event {
        @Override
        public boolean deliver(Frame frame) {
            if (index >= 0 && index < frame.music.size()) {
                frame.music.get(index).end();
            }
            return true;
        }
    }
}
