package io.github.retick.format.internal.recording;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.internal.Text;
import io.github.retick.replay.RecordingInfo;
import java.util.Collections;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which recordings a codec takes.
 *
 * @param game null if it takes those of any game and rules
 * @param accepted other versions, whose commands mean what they did
 * @param upgraded other versions, whose commands are transformed
 */
public record Rules(@Nullable String game, String current, Set<String> accepted, Set<String> upgraded) {
    static final Rules ANY = new Rules(null, "", Collections.emptySet(), Collections.emptySet());

    public Rules {
        if (game == null && !(accepted.isEmpty() && upgraded.isEmpty())) {
            throw new IllegalArgumentException(
                    "acceptRules and upgrade need today's rules. Call game(name, rulesVersion)");
        }
        if (upgraded.contains(current)) {
            throw new IllegalArgumentException("an upgrade is from older rules, but " + current + " are today's");
        }
    }

    /** Returns the info that a recording with this one has once it is read. */
    public RecordingInfo admit(RecordingInfo info) throws BadInput {
        check("a recording", info.game(), info.rulesVersion());
        return upgraded.contains(info.rulesVersion())
                ? RecordingInfo.of(info.game(), current, info.tickRate(), info.seed())
                        .withMetadata(info.metadata())
                : info;
    }

    /** Refuses a file of another game, or of rules that cannot be read. */
    public void check(String what, String itsGame, String rules) throws BadInput {
        if (game == null) {
            return;
        }
        if (!game.equals(itsGame)) {
            throw new BadInput("this is " + what + " of " + Text.quote(itsGame) + ", not of " + Text.quote(game));
        }
        if (!rules.equals(current) && !accepted.contains(rules) && !upgraded.contains(rules)) {
            throw new BadInput("this was recorded under the rules " + Text.quote(rules) + ", but the game's are \""
                    + current + "\". To read it, add acceptRules(" + Text.quote(rules) + ") or an upgrade");
        }
    }

    /** Throws {@link IllegalArgumentException} unless a file with this info would be read back as it is. */
    public void checkWritable(RecordingInfo info) {
        try {
            if (!admit(info).equals(info)) {
                throw new BadInput("commands of the rules " + Text.quote(info.rulesVersion())
                        + " are upgraded when read." + " Record under today's, \"" + current + '"');
            }
        } catch (BadInput refusal) {
            throw Budget.unreadable(refusal);
        }
    }
}
