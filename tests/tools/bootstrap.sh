#!/usr/bin/env bash
# lrcc builds itself. Stage 1 is the usual build. It compiles stage 2, which compiles stage 3, so
# those two must be the same byte for byte. Then stage 3 runs the tests.
# Usage: bootstrap.sh [--no-tests] [FOLDER]      FOLDER is stage 1's, relative to the checkout.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/tools/stage.sh

runs_tests=true
if [[ ${1:-} == --no-tests ]]; then
    runs_tests=false
    shift
fi
tests/build.sh "${1:-build}"
stage1=$(realpath "${1:-build}")
stage2=$stage1/stage2
stage3=$stage1/stage3

renew_runtime "$stage1"
build_stage "$stage1/bin/lrcc" "$stage2"
build_stage "$stage2/bin/lrcc" "$stage3"
same_stages "$stage2" "$stage3"

if $runs_tests; then
    tests/install-packages.sh test
    cmake -B "$stage3" >/dev/null # finds the test tools, if they are new
    cmake --build "$stage3" --parallel "$(nproc)" >/dev/null
    ctest --test-dir "$stage3" --parallel "$(nproc)" --output-on-failure --no-tests=error
fi
