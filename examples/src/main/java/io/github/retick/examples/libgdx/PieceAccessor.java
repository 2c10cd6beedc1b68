package io.github.retick.examples.libgdx;

import com.badlogic.gdx.physics.box2d.Body;
import io.github.retick.keyframe.KeyframeAccessor;
import io.github.retick.keyframe.KeyframeLayout;
import java.util.List;

/** All that stands between Box2D and the library: it copies a body's motion to and from six floats. */
final class PieceAccessor implements KeyframeAccessor<Piece> {
    // Box2D counts whole turns, so its angle is linear.
    static final KeyframeLayout LAYOUT = KeyframeLayout.builder()
            .linear("position", 2)
            .linear("angle", 1)
            .linear("velocity", 2)
            .linear("spin", 1)
            .build();

    private final List<Piece> pieces;

    PieceAccessor(List<Piece> pieces) {
        this.pieces = pieces;
    }

    @Override
    public void read(Piece piece, float[] values) {
        Body body = piece.body();
        values[0] = body.getPosition().x;
        values[1] = body.getPosition().y;
        values[2] = body.getAngle();
        values[3] = body.getLinearVelocity().x;
        values[4] = body.getLinearVelocity().y;
        values[5] = body.getAngularVelocity();
    }

    @Override
    public void write(Piece piece, float[] values) {
        Body body = piece.body();
        body.setTransform(values[0], values[1], values[2]);
        body.setLinearVelocity(values[3], values[4]);
        body.setAngularVelocity(values[5]);
        // A body that had come to rest would otherwise sleep on in mid-air.
        body.setAwake(true);
    }

    @Override
    public void setPresent(Piece piece, boolean present) {
        piece.body().setActive(present);
    }

    @Override
    public void release(Piece piece) {
        pieces.remove(piece);
        piece.body().getWorld().destroyBody(piece.body());
    }
}
