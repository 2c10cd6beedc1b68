package io.github.retick.libgdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input;
import com.badlogic.gdx.InputAdapter;
import com.badlogic.gdx.math.MathUtils;
import io.github.retick.replay.Recording;
import io.github.retick.replay.Replayer;

/** The viewer's keys, and clicks on the timeline. */
final class ReplayKeys extends InputAdapter {
    static final String HELP =
            "Space pause   Up/Down speed   R reverse   , . step   Left/Right seek   Home/End   H hide";

    private static final int SEEK_FRAMES = 300;
    private static final double SLOWEST = 0.125;
    private static final double FASTEST = 16;

    private final ReplayDriver driver;

    ReplayKeys(ReplayDriver driver) {
        this.driver = driver;
    }

    @Override
    public boolean keyDown(int keycode) {
        Replayer<?> replay = driver.replayer();
        switch (keycode) {
            case Input.Keys.SPACE -> driver.togglePause();
            case Input.Keys.UP, Input.Keys.DOWN -> {
                double speed = Math.abs(replay.speed()) * (keycode == Input.Keys.UP ? 2 : 0.5);
                replay.setSpeed(Math.copySign(MathUtils.clamp(speed, SLOWEST, FASTEST), replay.speed()));
            }
            case Input.Keys.R -> replay.setSpeed(-replay.speed());
            case Input.Keys.COMMA, Input.Keys.PERIOD -> {
                replay.pause();
                driver.seek(driver.position() + (keycode == Input.Keys.PERIOD ? 1 : -1));
            }
            case Input.Keys.LEFT -> driver.seek(driver.position() - SEEK_FRAMES);
            case Input.Keys.RIGHT -> driver.seek(driver.position() + SEEK_FRAMES);
            case Input.Keys.HOME -> driver.seek(0);
            case Input.Keys.END -> driver.seek(Long.MAX_VALUE);
            case Input.Keys.H -> driver.toggleOverlay();
            default -> {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean touchDown(int x, int y, int pointer, int button) {
        Recording<?> recording = driver.replayer().recording();
        if (Gdx.graphics.getHeight() - y <= Overlay.HEIGHT) {
            driver.seek(recording.startTick() + Math.round(Overlay.progressAt(x) * (double) recording.length()));
        } else {
            driver.togglePause();
        }
        return true;
    }
}
