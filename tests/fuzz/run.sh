#!/usr/bin/env bash
# Fuzzes lrcc's own stages with libFuzzer, under ASan and UBSan, starting from the project's tests.
# Usage: run.sh LIMIT [TARGET...]
#   LIMIT is libFuzzer's, for each target: -max_total_time=720, or -runs=2000 for a repeatable run.
# An input that fails is saved in build-fuzz/TARGET/, and the inputs found so far stay there too.
set -euo pipefail
cd "$(dirname "$0")/../.."
root=$PWD

declare -A options=(
    [scanner]='-xc --emit=tokens'
    [preprocessor]='-xc -E'
    [parser]='-xc --emit=ast'
    [checker]='-xc -O2 -g -Wall -Wextra --verify-each -S'
    [ir]='-xir --verify-each -S'
)
limit=${1:?usage: run.sh LIMIT [TARGET...]}
targets=("${@:2}")
((${#targets[@]})) || targets=(scanner preprocessor parser checker ir)

tests/install-packages.sh build fuzz
CC=clang cmake -B build-fuzz -DCMAKE_RULE_MESSAGES=OFF -DLRCC_SANITIZE=ON -DLRCC_FUZZ=ON \
    -DCMAKE_C_FLAGS_RELEASE=-O1 >&2
cmake --build build-fuzz --parallel "$(nproc)" --target driver_fuzzer >&2

for target in "${targets[@]}"; do
    suffix=c
    [[ $target == ir ]] && suffix=ir
    mkdir -p "build-fuzz/$target/corpus"
    cd "build-fuzz/$target"
    # The seeds do without system headers, and without the comments that are meant for lit.
    for seed in "$root"/tests/*/*."$suffix"; do
        sed -e '/^ *\/\//d' -e '/^#include </d' "$seed" >"corpus/${seed//\//-}"
    done
    echo "fuzzing the $target"
    LRCC_FUZZ_OPTIONS="${options[$target]} -nostdinc input -o /dev/null" \
        ../bin/driver_fuzzer corpus "$limit" -seed=1 -max_len=4096 -timeout=90 -close_fd_mask=3 \
        -verbosity=0 -print_final_stats=1
    cd "$root"
done
