#!/usr/bin/env bash
# Installs what is missing, builds lrcc, then compiles and runs a C file: yours, or example.c.
# Usage: quickstart.sh [FILE.c [ARGUMENT...]]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
source_file=${1:-$root/docs/example.c}
if [[ ! -f $source_file ]]; then
    echo "$0: there is no file '$source_file'" >&2
    exit 1
fi

"$root/tests/build.sh"
program=$root/build/quickstart
set -x
"$root/build/bin/lrcc" -O2 "$source_file" -o "$program" -lm
exec "$program" "${@:2}"
