# The one rule that the manual asks of a game: its saved types keep their names and members.
-keep class farm.saved.** { *; }

# Those that it asks for a capture. In a real build R8 rewrites the lambdas itself, and no rule matches their classes.
# Here D8 has numbered them before, so they are left out.
-keep class !**$?, !**$??, farm.world.** { *; }
-keeppackagenames farm.world, farm.world.**
-keep class io.github.retick.state.Capture, io.github.retick.sim.**, io.github.retick.queue.**, io.github.retick.input.**, io.github.retick.command.** { *; }

# Where the programs start. On Android, the manifest says that.
-keep class checks.WithFiles, checks.Captured { public static void main(java.lang.String[]); }
