package io.github.retick.libgdx;

import com.badlogic.gdx.Input;
import com.badlogic.gdx.InputProcessor;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** {@code Gdx.input}. The game's processor is kept in the frame, as the real one is the session's. */
final class InputFacade extends Facade<Input> {
    /** A matrix, in parts that can be recorded. */
    interface Rotation {
        float part(int index);
    }

    private final Rotation rotation = Outside.CALLS.recorded("rotation", Rotation.class, index -> {
        float[] matrix = new float[16];
        real().getRotationMatrix(matrix);
        return matrix[index];
    });

    InputFacade() {
        super("input", Input.class);
    }

    @Override
    @Nullable
    Object call(HostedGame hosted, Method method, @Nullable Object[] arguments) throws Throwable {
        switch (method.getName()) {
            case "getInputProcessor" -> {
                return hosted.frame.processor;
            }
            case "setInputProcessor" -> hosted.frame.processor = (InputProcessor) arguments[0];
            case "getRotationMatrix" -> {
                float[] matrix = (float[]) required(arguments, 0);
                for (int i = 0; i < Math.min(16, matrix.length); i++) {
                    matrix[i] = rotation.part(i);
                }
            }
            case "getTextInput" -> {
                hosted.frame.textListeners.add((Input.TextInputListener) required(arguments, 0));
                arguments[0] = new TextEvents(hosted.driver);
                record(method, arguments);
            }
            default -> {
                return record(method, arguments);
            }
        }
        return null;
    }

    private record TextEvents(Driver driver) implements Input.TextInputListener {
        @Override
        public void input(String text) {
            driver.post(new Event.Text(text));
        }

        @Override
        public void canceled() {
            driver.post(new Event.Text(null));
        }
    }
}
