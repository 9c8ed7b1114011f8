#!/usr/bin/env bash
# Installs what is missing, builds lrcc and runs one of the benchmark's scripts.
# Usage: run.sh [modes | loops | coverage | variables | chart] [OPTION...]      by default bench.py; each script has --help.
set -euo pipefail
tests=$(dirname "$0")/..

script=bench
if [[ ${1-} == modes || ${1-} == loops || ${1-} == coverage || ${1-} == variables ||
    ${1-} == chart ]]; then
    script=$1
    shift
fi
if [[ $script == chart ]]; then
    "$tests/install-packages.sh" chart
else
    "$tests/install-packages.sh" build programs peers
    [[ " $* " != *" --aarch64 "* ]] || "$tests/install-packages.sh" arm64
    "$tests/build.sh"
fi
exec "$tests/bench/$script.py" "$@"
