package io.github.retick.libgdx;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.g2d.Batch;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.GlyphLayout;
import com.badlogic.gdx.graphics.glutils.ShaderProgram;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Vector2;
import io.github.retick.state.Capture;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a game leaves set in the objects that draw. A restore in place puts it back. Bytes and checksums do not see it. */
final class DrawingState {
    private static final class View {
        @Nullable
        Restorer restorer;
    }

    private interface Restorer {
        void restore();
    }

    private DrawingState() {}

    /** A layout takes its runs from a pool that all fonts share, so it cannot be captured as it is. */
    static void addLayouts(Capture.Builder builder) {
        builder.factory(View.class, View::new).ignore(Restorer.class).factory(GlyphLayout.class, GlyphLayout::new);
        keep(builder, GlyphLayout.class, layout -> {
            GlyphLayout copy = new GlyphLayout();
            copy(layout, copy);
            return () -> {
                layout.reset();
                copy(copy, layout);
            };
        });
    }

    /** Only for a capture that is never loaded from bytes, which could not make these. */
    static void addTools(Capture.Builder builder) {
        keep(builder, Batch.class, DrawingState::of);
        keep(builder, BitmapFont.class, font -> {
            Color color = new Color(font.getColor());
            Vector2 scale = new Vector2(font.getScaleX(), font.getScaleY());
            return () -> {
                font.setColor(color);
                // Scaling multiplies the font's measures, and so rounds them.
                if (scale.x != font.getScaleX() || scale.y != font.getScaleY()) {
                    font.getData().setScale(scale.x, scale.y);
                }
            };
        });
        keep(builder, ShapeRenderer.class, shapes -> {
            Color color = new Color(shapes.getColor());
            Matrix4 projection = new Matrix4(shapes.getProjectionMatrix());
            Matrix4 transform = new Matrix4(shapes.getTransformMatrix());
            return () -> {
                shapes.setColor(color);
                shapes.setProjectionMatrix(projection);
                shapes.setTransformMatrix(transform);
            };
        });
    }

    private static Restorer of(Batch batch) {
        Color color = new Color(batch.getColor());
        Matrix4 projection = new Matrix4(batch.getProjectionMatrix());
        Matrix4 transform = new Matrix4(batch.getTransformMatrix());
        ShaderProgram shader = batch.getShader();
        boolean blending = batch.isBlendingEnabled();
        int[] blend = {
            batch.getBlendSrcFunc(), batch.getBlendDstFunc(), batch.getBlendSrcFuncAlpha(), batch.getBlendDstFuncAlpha()
        };
        return () -> {
            batch.setColor(color);
            batch.setProjectionMatrix(projection);
            batch.setTransformMatrix(transform);
            batch.setBlendFunctionSeparate(blend[0], blend[1], blend[2], blend[3]);
            if (!Objects.equals(shader, batch.getShader())) {
                batch.setShader(shader);
            }
            if (blending) {
                batch.enableBlending();
            } else {
                batch.disableBlending();
            }
        };
    }

    private static <C> void keep(Capture.Builder builder, Class<C> type, Function<C, Restorer> saver) {
        builder.standIn(
                type,
                object -> {
                    View view = new View();
                    view.restorer = saver.apply(object);
                    return view;
                },
                (object, view) -> {
                    if (view.restorer != null) {
                        view.restorer.restore();
                    }
                });
    }

    private static void copy(GlyphLayout from, GlyphLayout to) {
        for (int i = 0; i < from.runs.size; i++) {
            GlyphLayout.GlyphRun run = from.runs.get(i);
            GlyphLayout.GlyphRun copy = new GlyphLayout.GlyphRun();
            copy.glyphs.addAll(run.glyphs);
            copy.xAdvances.addAll(run.xAdvances);
            copy.x = run.x;
            copy.y = run.y;
            copy.width = run.width;
            copy.wrapState = run.wrapState;
            to.runs.add(copy);
        }
        to.colors.addAll(from.colors);
        to.glyphCount = from.glyphCount;
        to.width = from.width;
        to.height = from.height;
    }
}
