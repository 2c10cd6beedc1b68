package io.github.retick.libgdx;

import com.badlogic.gdx.graphics.g2d.GlyphLayout;
import io.github.retick.state.Capture;
import org.jspecify.annotations.Nullable;

/** A layout takes its runs from a pool that all fonts share. So a state holds a copy, which only a restore in place can see. */
final class GlyphLayouts {
    private static final class View {
        @Nullable
        Copy copy;
    }

    private record Copy(GlyphLayout layout) {}

    private GlyphLayouts() {}

    static void addTo(Capture.Builder builder) {
        builder.standIn(GlyphLayout.class, GlyphLayouts::view, GlyphLayouts::refill)
                .factory(GlyphLayout.class, GlyphLayout::new)
                .factory(View.class, View::new)
                .ignore(Copy.class);
    }

    private static View view(GlyphLayout layout) {
        View view = new View();
        view.copy = new Copy(new GlyphLayout());
        copy(layout, view.copy.layout);
        return view;
    }

    private static void refill(GlyphLayout layout, View view) {
        if (view.copy != null) {
            layout.reset();
            copy(view.copy.layout, layout);
        }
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
