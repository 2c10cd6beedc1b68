package io.github.retick.examples.libgdx;

import com.badlogic.gdx.physics.box2d.Body;

/** A crate or a ball. One that is out of play keeps its body, inactive, for as long as a rewind can bring it back. */
record Piece(Body body, boolean isBall) {
    static final float CRATE_SIDE = 1.2f;
    static final float BALL_RADIUS = 0.5f;
}
