#!/bin/sh
# Shows a pass, a wrong copy with its smallest input, and a bug in CPython. Usage: run.sh LEANDIFF
set -eu
binary=$1
here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -R "$here/../models/Models" "$here/../models/leandiff.toml" "$here"/*.lean "$scratch"
cd "$scratch"

# show CODE ARGS... runs leandiff, which must exit with CODE.
show() {
  want=$1
  shift
  echo "\$ leandiff $*"
  code=0
  "$binary" "$@" || code=$?
  [ "$code" = "$want" ] || { echo "it exited $code, not $want" >&2; exit 1; }
  echo
}

echo "# A faithful copy of math.isqrt passes."
show 0 run math.isqrt
echo "# This copy of % rounds as C does."
cat WrongMod.lean
show 1 run WrongMod.lean
echo "# The documentation says that islice takes what slicing takes. CPython breaks that promise."
show 1 run itertools.islice
show 0 bugs verify
