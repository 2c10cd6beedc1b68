package io.github.retick.examples.libgdx.fireflies;

import com.badlogic.gdx.Game;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Preferences;
import com.badlogic.gdx.audio.Sound;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;

/** Catch fireflies in a jar before the time is up. It is written as libGDX games usually are, and knows nothing of Retick. */
public final class Fireflies extends Game {
    static final int WIDTH = 800;
    static final int HEIGHT = 480;

    SpriteBatch batch;
    BitmapFont font;
    Sound chime;
    Preferences scores;

    @Override
    public void create() {
        batch = new SpriteBatch();
        font = new BitmapFont();
        chime = Gdx.audio.newSound(Gdx.files.classpath("fireflies/chime.wav"));
        scores = Gdx.app.getPreferences("retick-fireflies");
        setScreen(new MenuScreen(this, "Arrows move the jar. Space draws the fireflies near."));
    }

    @Override
    public void dispose() {
        super.dispose();
        batch.dispose();
        font.dispose();
        chime.dispose();
    }

    /** A white disc that fades towards its edge. */
    static Texture newGlow() {
        Pixmap pixels = new Pixmap(64, 64, Pixmap.Format.RGBA8888);
        pixels.setBlending(Pixmap.Blending.None);
        for (int radius = 31; radius > 0; radius--) {
            float near = 1 - radius / 32f;
            pixels.setColor(1, 1, 1, Math.min(1, 2.5f * near * near * near));
            pixels.fillCircle(32, 32, radius);
        }
        return upload(pixels);
    }

    static Texture upload(Pixmap pixels) {
        Texture texture = new Texture(pixels);
        texture.setFilter(Texture.TextureFilter.Linear, Texture.TextureFilter.Linear);
        pixels.dispose();
        return texture;
    }
}
