#!/usr/bin/env bash
# Copies the sources without the tests, and sets up an unoptimized build there, which is quick.
# Usage: copy-tree.sh CHECKOUT FOLDER [CMAKE_OPTION...]
set -euo pipefail
rm -rf "$2"
mkdir -p "$2"
cp -R "$1"/{CMakeLists.txt,docs,grammar,lexer,runtime,src} "$2"
cmake -S "$2" -B "$2/build" -DCMAKE_BUILD_TYPE=None "${@:3}"
