#!/usr/bin/env bash
# Fuzzes lrcc's own stages with libFuzzer, under ASan and UBSan, starting from the project's tests.
# Usage: run.sh LIMIT [TARGET...]
#   LIMIT is libFuzzer's, for each target: -max_total_time=720, or -runs=2000 for a repeatable run.
# An input that fails is saved in build-fuzz/TARGET/, and the inputs found so far stay there too.
set -euo pipefail
cd "$(dirname "$0")/../.."

# An input that starts with N spaces gets line N of its target's options, counting round from 0.
compile='-xc --verify-each -fmax-errors=2'
declare -A options=(
    [scanner]="-xc --emit=tokens -fmax-errors=10
-xc --emit=tokens -fmax-errors=10 -std=c23 -trigraphs --format=json"
    [preprocessor]="-xc -E -fmax-errors=10
-xc -E -fmax-errors=10 -std=c23 -dD -P -pedantic
-xc -E -fmax-errors=10 -std=c89 -dM
-xassembler-with-cpp -E -fmax-errors=10"
    [parser]="-xc --emit=ast -fmax-errors=4
-xc --emit=ast -fmax-errors=4 -std=gnu23 --format=json
-xc -fsyntax-only -fmax-errors=10 -fdiagnostics-format=sarif
-xc --emit=parse-tree -fmax-errors=4 -std=gnu89"
    [checker]="$compile -c -O2 -fpermissive -w
$compile -c -O0 -std=gnu23 -fpermissive -w
$compile -c -O2 -std=gnu23 -g -Wall -Wextra -Wconversion -Wshadow
$compile -S -O0 -std=gnu89 -g3 -Wall -pedantic
$compile -S -Os -std=gnu23 -fpermissive -w -fPIC -fstack-protector-strong
$compile -c -O2 -std=gnu23 -fpermissive -w -fwrapv -funsigned-char
$compile -c -O2 -fpermissive -w -g
$compile --emit=typed-ast -std=c23 -Wall -pedantic"
    [ir]="-xir --verify-each -c -O2
-xir --verify-each -S -O0
-xir --verify-each -S -Os -fPIC
-xir --verify-each -c -O0 -g"
)
limit=${1:?usage: run.sh LIMIT [TARGET...]}
targets=("${@:2}")
((${#targets[@]})) || targets=(scanner preprocessor parser checker ir)

tests/install-packages.sh build fuzz
CC=clang cmake -B build-fuzz -DCMAKE_RULE_MESSAGES=OFF -DLRCC_SANITIZE=ON -DLRCC_FUZZ=ON \
    -DCMAKE_C_FLAGS_RELEASE='-O2 -gline-tables-only' >&2
cmake --build build-fuzz --parallel "$(nproc)" --target driver_fuzzer >&2

# Recording a stack for each allocation is slow. To see them, run the saved input again without this.
export ASAN_OPTIONS=malloc_context_size=0:quarantine_size_mb=16
for target in "${targets[@]}"; do
    language=c
    [[ $target == ir ]] && language=ir
    tests/fuzz/seeds.py "$language" "build-fuzz/$target"
    echo "fuzzing the $target"
    LRCC_FUZZ_OPTIONS=${options[$target]} env --chdir="build-fuzz/$target" \
        ../bin/driver_fuzzer corpus "$limit" -seed=1 -dict=dictionary -max_len=2048 -mutate_depth=3 \
        -entropic=0 -timeout=30 -verbosity=0 -print_final_stats=1 </dev/null
done
