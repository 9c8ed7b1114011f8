#!/usr/bin/env bash
# Runs AArch64 programs under QEMU, beside Debian's cross gcc and binutils.
# Usage: run.sh [BUILD_FOLDER]      The folder is relative to the checkout.
set -euo pipefail
cd "$(dirname "$0")/../.."

tests/install-packages.sh build test arm64
tests/build.sh "${1:-build}"
lrcc=("${1:-build}/bin/lrcc" --target=aarch64-linux-gnu)

for options in "-O0 -g" "-O2 -g -fstack-protector-all" "-Os -fPIC" "-O1 -static"; do
    read -ra words <<<"$options"
    "${lrcc[@]}" "${words[@]}" --verify-each -fexceptions -w -Wl,--no-warn-execstack \
        --run tests/arm64/Inputs/machine.c
done
tests/arm64/instrumented.sh "${lrcc[0]}"
"${lrcc[@]}" -ffast-math -frounding-math --run tests/arm64/Inputs/floating_modes.c -lm
tests/tools/wide_integers.py 3 aarch64 | "${lrcc[@]}" -O2 -w -fwrapv --run -
tests/arm64/build_systems.sh "${1:-build}"
tests/arm64/bootstrap.sh --quick "${1:-build}"
tests/tools/compare_objects.py --cc "${lrcc[*]} -O2 -w" tests/arm64/*.c tests/bench/kernels.c
sample=${1:-build}/tests/arm64-sample
"${1:-build}/tests/bin/arm64_sample" "$sample"
tests/tools/compare_objects.py --cc "${lrcc[*]}" "$sample.s"
tests/tools/debugged_values.py --cc "${lrcc[*]}" --seeds 2 --levels=-O2 --stops 100
tests/tools/intrinsics.py --cc "${lrcc[*]}" --every 19 --chains 20 --cache "${1:-build}/reference"
tests/tools/vector_loops.py --cc "${lrcc[*]} --verify-each" --seeds 1-200
tests/tools/abi.py --cc "${lrcc[*]}" --seeds 1-3
tests/tools/generated.py --cc "${lrcc[*]}" --seeds 1-4 --levels "-O0 -O2"
tests/tools/differential.py --cc "${lrcc[*]}" --seeds 1-6 --levels "-O0 -O2"
