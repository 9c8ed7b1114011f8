#!/usr/bin/env bash
# Builds and installs lrcc from a git clone, and removes the clone. Then the installed compiler must
# run a program from another folder, and build a Lua that gives the same output as gcc's.
set -euo pipefail
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

tests/install-packages.sh build programs

# The repository is made afresh, so that it has the changes that are not yet committed.
git=(git --git-dir "$scratch/repository" --work-tree .)
git init --quiet --bare "$scratch/repository"
"${git[@]}" add --all
"${git[@]}" -c user.name=test -c user.email=test commit --quiet --no-gpg-sign --message Snapshot
git clone --quiet "file://$scratch/repository" "$scratch/a checkout"

cmake -S "$scratch/a checkout" -B "$scratch/a checkout/build" >"$scratch/log"
cmake --build "$scratch/a checkout/build" --parallel "$(nproc)" >"$scratch/log"
cmake --install "$scratch/a checkout/build" --prefix "$scratch/prefix"
rm -rf "$scratch/a checkout"
cp docs/example.c "$scratch"
(cd "$scratch" && prefix/bin/lrcc --run example.c -lm | grep '^366 of 1512 points')
tests/bench/bench.py --check --programs lua --lrcc "$scratch/prefix/bin/lrcc" \
    --compilers 'lrcc -O0,lrcc -O2'
