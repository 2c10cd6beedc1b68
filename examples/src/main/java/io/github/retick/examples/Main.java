package io.github.retick.examples;

import io.github.retick.examples.combos.CombosDemo;
import io.github.retick.examples.inspect.Inspect;
import io.github.retick.examples.maze.MazeDemo;
import io.github.retick.examples.physics.PhysicsDemo;
import io.github.retick.examples.race.RaceDemo;
import io.github.retick.examples.relay.RelayDemo;
import io.github.retick.examples.skirmish.SkirmishDemo;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;

/** Runs the example that the first argument names. */
public final class Main {
    /** An example's entry point, which returns the exit code. */
    public interface Program {
        int run(Arguments arguments, PrintStream out) throws IOException;
    }

    private record Example(String name, String usage, String about, Program program) {}

    private static final List<Example> EXAMPLES = List.of(
            new Example(
                    "race",
                    "--window | [--input FILE.lmp] [--output FILE.json] [--seed N]",
                    "A bike race, saved as JSON and verified; a Doom demo can steer. In a window: ride, rewind, race ghosts.",
                    RaceDemo::run),
            new Example(
                    "maze",
                    "[--seed N | FILE.sok [--level N]] [--print]",
                    "A maze or a Sokoban level in a window, with undo, redo, a history panel and a saved mark.",
                    MazeDemo::run),
            new Example(
                    "physics",
                    "[--window | --quicksave | --quickload] [--file yard.save]",
                    "Exact rewind, a timeline and quicksaves on dyn4j, through one capture. Without a window, it checks itself.",
                    PhysicsDemo::run),
            new Example(
                    "libgdx",
                    "[--headless]",
                    "Topple crates on Box2D, and rewind by keyframes. Headless, a script checks what a rewind restores.",
                    (arguments, out) -> runLibgdx("LibgdxDemo", arguments, out)),
            new Example(
                    "fireflies",
                    "[--replay] [--mute] [FILE]",
                    "A libGDX game that knows nothing of Retick, recorded by one line. Backspace rewinds; --replay shows the file.",
                    (arguments, out) -> runLibgdx("FirefliesDemo", arguments, out)),
            new Example(
                    "combos",
                    "[FILE.fm2.gz]",
                    "Feeds a NES controller log through bindings, a buffer and combo matchers, and counts the moves.",
                    CombosDemo::run),
            new Example(
                    "skirmish",
                    "[--window [--listen HOST:PORT | --join INVITATION [--player 1]]] [--players 2] [--mode lockstep|rollback]"
                            + " [--lag MS] [--loss 0.2] [--ticks N] [--rejoin]",
                    "A strategy game online. In a window, people play it. Otherwise bots do, as processes on 127.0.0.1.",
                    SkirmishDemo::run),
            new Example(
                    "relay",
                    "[--listen HOST:PORT] [--players 2] [--key HEX] [--idle SECONDS]",
                    "Relays one match of any game, so that each player needs to reach only this address.",
                    RelayDemo::run),
            new Example(
                    "inspect",
                    "info|json|csv|answers|plot FILE | state FILE [TICK] | diff A B | --help",
                    "Looks at any game's recording, save or undo history: a summary, a state, JSON, CSV, an SVG timeline, or a diff.",
                    Inspect::run));

    private Main() {}

    public static void main(String[] args) {
        System.exit(run(List.of(args), System.out, System.err));
    }

    /** Returns the exit code: 1 if the example failed, and 2 if the arguments were wrong. */
    public static int run(List<String> args, PrintStream out, PrintStream err) {
        if (args.isEmpty() || args.get(0).equals("--help")) {
            list(out);
            return 0;
        }
        for (Example example : EXAMPLES) {
            if (example.name.equals(args.get(0))) {
                return run(example, new Arguments(args.subList(1, args.size()), err), out, err);
            }
        }
        err.println("there is no example \"" + args.get(0) + "\"");
        list(err);
        return 2;
    }

    private static int run(Example example, Arguments arguments, PrintStream out, PrintStream err) {
        try {
            return example.program.run(arguments, out);
        } catch (Arguments.UsageException wrong) {
            err.println(wrong.getMessage() + "; usage: examples/run " + example.name + " " + example.usage);
            return 2;
        } catch (IOException failure) {
            err.println(describe(failure));
            return 1;
        }
    }

    /** One line that names the cause. */
    public static String describe(IOException failure) {
        if (failure instanceof NoSuchFileException missing) {
            return missing.getFile() + ": no such file or folder";
        }
        return failure instanceof AccessDeniedException denied
                ? denied.getFile() + ": permission denied"
                : String.valueOf(failure.getMessage());
    }

    /** Found by name, because only the libgdx profile compiles it. */
    private static int runLibgdx(String name, Arguments arguments, PrintStream out) throws IOException {
        try {
            return Class.forName(Main.class.getPackageName() + ".libgdx." + name)
                    .asSubclass(Program.class)
                    .getConstructor()
                    .newInstance()
                    .run(arguments, out);
        } catch (ReflectiveOperationException absent) {
            throw new IOException(
                    "this build has no libGDX: install examples/libgdx, run mvn -f examples -Plibgdx package, and use examples/target/libgdx/examples.jar",
                    absent);
        }
    }

    private static void list(PrintStream out) {
        for (Example example : EXAMPLES) {
            out.println("examples/run " + example.name + " " + example.usage);
            out.println("    " + example.about);
        }
    }
}
