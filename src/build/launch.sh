# Sourced by examples/run and benchmarks/run, which set $here to their own folder.

# Builds the library and the project in $here if a source is newer than the last build, then runs its JAR.
launch() {
  local root name stamp
  root=$(dirname "$here")
  name=$(basename "$here")
  stamp=$here/target/built
  if [ ! -f "$stamp" ] ||
    [ -n "$(find "$root/pom.xml" "$root/src/main" "$here/pom.xml" "$here/src/main" -newer "$stamp" | head -n 1)" ]; then
    echo "Building the library and the $name..." >&2
    # Maven's output, colour codes included, must stay out of the program's own.
    (cd "$root" && mvn -B -q -Dquick -Dmaven.test.skip -Dmaven.javadoc.skip install && mvn -B -q -f "$name" -Dmaven.test.skip package) >&2
    touch "$stamp"
  fi
  exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" -jar "$here/target/$name.jar" "$@"
}
