#!/usr/bin/env bash
# lrcc builds itself. Stage 1 is the usual build. It compiles stage 2, which compiles stage 3, so
# those two must be the same byte for byte. Then stage 3 runs the tests.
# Usage: bootstrap.sh [--no-tests] [FOLDER]      FOLDER is stage 1's, relative to the checkout.
set -euo pipefail
cd "$(dirname "$0")/../.."

runs_tests=true
if [[ ${1:-} == --no-tests ]]; then
    runs_tests=false
    shift
fi
tests/build.sh "${1:-build}"
stage1=$(realpath "${1:-build}")
stage2=$stage1/stage2
stage3=$stage1/stage3

# build_stage COMPILER_FOLDER FOLDER. CMake does not notice a changed compiler, so it starts afresh.
build_stage() {
    echo "Building $2 with $1/bin/lrcc"
    rm -rf "$2"
    cmake -B "$2" -DCMAKE_C_COMPILER="$1/bin/lrcc" \
        -DCMAKE_C_FLAGS="-Werror '-ffile-prefix-map=$2=build'" >/dev/null
    cmake --build "$2" --parallel "$(nproc)" >/dev/null
}

build_stage "$stage1" "$stage2"
build_stage "$stage2" "$stage3"
diff --recursive "$stage2/bin" "$stage3/bin"
diff --recursive "$stage2/lib" "$stage3/lib"
echo "Stages 2 and 3 are the same"

if $runs_tests; then
    tests/install-packages.sh test
    cmake -B "$stage3" >/dev/null # finds the test tools, if they are new
    cmake --build "$stage3" --parallel "$(nproc)" >/dev/null
    ctest --test-dir "$stage3" --parallel "$(nproc)" --output-on-failure --no-tests=error
fi
