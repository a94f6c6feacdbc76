#!/bin/sh
# Runs the interactor and then, if it accepts, the checker on what it wrote.
here=$(dirname "$0")
: > "$3/interactor.out"
"$here/interactor" "$@"
status=$?
[ "$status" -eq 42 ] || exit "$status"
exec "$here/checker" "$@" < "$3/interactor.out" > /dev/null
