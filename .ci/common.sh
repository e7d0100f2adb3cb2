# Shared by `run` and `full`: a cache that outlives the clone, and timed steps.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/pawzles-ci
mkdir -p "$cache"
# Two runs at once would test each other's builds, so the second waits.
if [ -z "${PAWZLES_CI_LOCKED:-}" ]; then
  flock --nonblock "$cache/lock" true || echo "Waiting for another run to finish."
  PAWZLES_CI_LOCKED=1 exec flock --close "$cache/lock" bash ".ci/$(basename "$0")"
fi
export CARGO_TARGET_DIR=$cache/target
# The crate is built afresh each time, so incremental state would only cost time.
export CARGO_INCREMENTAL=0

# Cargo takes every clone for the same package, and goes by the times of files. It could reuse a
# build that embeds another clone's content and paths, so only the dependencies are kept.
forget_own_build() {
  cargo clean --quiet --package pawzles
}

timings=()

# step NAME COMMAND...
step() {
  local name=$1 started=$SECONDS
  shift
  echo "== $name"
  "$@"
  timings+=("$(printf '%5d s  %s' $((SECONDS - started)) "$name")")
  echo "== ${timings[-1]}"
}

print_timings() {
  printf '%s\n' "" "${timings[@]}"
  printf '%5d s  in all\n' "$SECONDS"
}
trap print_timings EXIT
