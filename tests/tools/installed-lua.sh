#!/usr/bin/env bash
# Builds and installs lrcc from a copy of the checkout, and removes the copy. Then the installed
# compiler must build a Lua that gives the same output as gcc's.
set -euo pipefail
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

tests/install-packages.sh build programs
mkdir "$scratch/a checkout"
cp -r CMakeLists.txt grammar lexer runtime src "$scratch/a checkout"
cmake -S "$scratch/a checkout" -B "$scratch/a checkout/build" >"$scratch/log"
cmake --build "$scratch/a checkout/build" --parallel "$(nproc)" >"$scratch/log"
cmake --install "$scratch/a checkout/build" --prefix "$scratch/prefix"
rm -rf "$scratch/a checkout"
tests/bench/bench.py --check --programs lua --lrcc "$scratch/prefix/bin/lrcc" \
    --compilers 'lrcc -O0,lrcc -O2'
