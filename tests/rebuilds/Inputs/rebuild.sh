#!/usr/bin/env bash
# Runs `cmake --build build`, then says how it ended and which files it compiled. It fails if that
# took too long. The time is processor time, so that a busy machine makes no difference.
# Usage: rebuild.sh SECONDS [CMAKE_OPTION...]
set -uo pipefail
touch build/started
TIMEFORMAT='%U %S'
{ time cmake --build build "${@:2}" 2>&1; } 2> build/time
echo "status $?"
echo "compiled: $(find build -name '*.o' -newer build/started -printf '%f\n' | sort | xargs)"
awk -v limit="$1" '{ print "seconds:", $1 + $2; exit $1 + $2 >= limit }' build/time
