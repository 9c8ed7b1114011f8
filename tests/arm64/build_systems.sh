#!/usr/bin/env bash
# Cross-builds the project of tests/build-systems with autoconf, CMake and Meson, and runs it.
# Usage: build_systems.sh [BUILD_FOLDER]      The folder is relative to the checkout.
set -euo pipefail
cd "$(dirname "$0")/../.."
inputs=$PWD/tests/arm64/Inputs
build=$(realpath "${1:-build}")
PATH=$build/bin:$PATH
work=$build/arm64/greet
rm -rf "$work" && mkdir -p "$build/arm64" && cp -r tests/build-systems/Inputs/greet "$work"
cd "$work"

# expect FILE PATTERN...
expect() {
    for pattern in "${@:2}"; do
        grep -q -e "$pattern" "$1" || { echo "$work/$1 lacks '$pattern'" >&2 && exit 1; }
    done
}

# greets PROGRAM
greets() {
    qemu-aarch64 -L /usr/aarch64-linux-gnu "$1" >greeting
    expect greeting '^hello, world, from lrcc 1$'
}

cmake -B by-cmake -G Ninja --toolchain "$inputs/toolchain.cmake" >cmake.log
expect cmake.log 'HAS_NONSENSE - Failed' 'Found Threads: TRUE' \
    'Pointers of 8 bytes on aarch64-linux-gnu: /usr/.*aarch64-linux-gnu.*/libm.so'
ninja -C by-cmake >>cmake.log
greets by-cmake/main

meson setup by-meson --cross-file "$inputs/cross.ini" >meson.log
expect meson.log 'host machine: aarch64-linux-gnu-lrcc ld.bfd' '"strdup" : YES' '"nonsense" : NO'
ninja -C by-meson >>meson.log
greets by-meson/main

autoreconf --install >autoconf.log 2>&1
./configure --build="$(lrcc -dumpmachine)" --host=aarch64-linux-gnu CC=aarch64-linux-gnu-lrcc \
    --prefix="$work/prefix" >>autoconf.log 2>&1
expect autoconf.log 'cross compiling... yes' 'ld used by .*aarch64-linux-gnu-ld$' \
    'build shared libraries... yes' 'static flag -static works... yes' 'for nonsense... no'
make install >>autoconf.log 2>&1
greets prefix/bin/main
echo "CMake, Meson and autoconf build for AArch64"
