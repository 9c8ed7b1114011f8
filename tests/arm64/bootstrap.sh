#!/usr/bin/env bash
# lrcc builds itself for AArch64. Under QEMU that one builds itself again, and the two must be the
# same byte for byte. So must the objects that it and this machine's lrcc make, for both machines;
# and those of an lrcc that the cross gcc has built. --quick compares only a few objects.
# Usage: bootstrap.sh [--quick] [FOLDER]      FOLDER is a finished build, relative to the checkout.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/tools/stage.sh

is_quick=false
if [[ ${1:-} == --quick ]]; then
    is_quick=true
    shift
fi
build=$(realpath "${1:-build}")
stages=$build/arm64
goals=lrcc_runtime
# ld names its stubs by a count that depends on where it has searched, so the symbols are left out.
cross=(-G Ninja --toolchain "$PWD/tests/arm64/Inputs/toolchain.cmake" -DCMAKE_EXE_LINKER_FLAGS=-s)

$is_quick || renew_runtime "$build"
build_stage "$build/bin/aarch64-linux-gnu-lrcc" "$stages/by-lrcc" "${cross[@]}"
if $is_quick; then
    exec tests/arm64/same_objects.py --levels='-O2 -g' --only src/target/floating "$build" "$stages/by-lrcc"
fi
build_stage "$PWD/tests/arm64/native.sh;$stages/by-lrcc" "$stages/by-itself" "${cross[@]}"
same_stages "$stages/by-lrcc" "$stages/by-itself"
build_stage aarch64-linux-gnu-gcc "$stages/by-gcc" "${cross[@]}"
tests/arm64/same_objects.py --sqlite "$build" "$stages/by-itself" "$stages/by-gcc"
