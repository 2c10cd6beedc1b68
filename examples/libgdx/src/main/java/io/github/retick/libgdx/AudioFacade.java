package io.github.retick.libgdx;

import com.badlogic.gdx.Audio;
import com.badlogic.gdx.audio.AudioDevice;
import com.badlogic.gdx.files.FileHandle;
import java.lang.reflect.Method;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code Gdx.audio}. */
final class AudioFacade extends Facade<Audio> {
    AudioFacade() {
        super("audio", Audio.class);
    }

    @Override
    @Nullable
    Object call(HostedGame hosted, Method method, @Nullable Object[] arguments) throws Throwable {
        return switch (method.getName()) {
            case "newSound" -> new GameSound(real().newSound(RecordedFile.unwrap((FileHandle) required(arguments, 0))));
            case "newMusic" -> new GameMusic(real().newMusic(RecordedFile.unwrap((FileHandle) required(arguments, 0))));
            case "newAudioDevice" ->
                Outside.CALLS.shownOnly(
                        AudioDevice.class, (AudioDevice) Objects.requireNonNull(pass(method, arguments)));
            default -> pass(method, arguments);
        };
    }
}
