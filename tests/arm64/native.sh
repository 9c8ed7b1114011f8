#!/bin/sh
# Runs an lrcc that was built for AArch64, under QEMU. It takes itself for the native compiler, so it
# is shown where that machine's tools and C library are here.
# Usage: native.sh BUILD_FOLDER [ARGUMENT...]
build=$1 system=/usr/aarch64-linux-gnu
shift
exec qemu-aarch64 -L $system "$build/bin/lrcc" -B$system/bin -B$system/lib \
    -isystem "$build/lib/lrcc/include" -isystem $system/include "$@"
