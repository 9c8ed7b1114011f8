#!/usr/bin/env bash
# Runs AArch64 programs with protections, sanitizers and -pg under QEMU. run.sh calls it.
# Usage: instrumented.sh LRCC
set -euo pipefail
lrcc=("$(realpath "$1")" --target=aarch64-linux-gnu --verify-each)
tests=$(realpath "$(dirname "$0")/..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
ulimit -c 0

# Debian's start-up files claim no protection, and pages enforce one only if all objects claim it.
protected=$tests/arm64/Inputs/protected.c
for level in -O0 -O2 -Os; do
    "${lrcc[@]}" "$level" -mbranch-protection=standard -fstack-clash-protection -fexceptions \
        -DLIBRARY -shared -fPIC -nostartfiles "$protected" -o protected.so
    "${lrcc[@]}" ./protected.so --run "$protected"
done

"$tests/tools/sanitizer_reports.py" --cc "${lrcc[*]}" --options=-fsanitize=undefined \
    "$tests/sanitize/undefined.test"

# The search for leaks needs ptrace, which QEMU lacks.
for level in -O0 -O2; do
    ASAN_OPTIONS=detect_leaks=0 "${lrcc[@]}" "$level" -fsanitize=address -fsanitize-recover=address \
        --run "$tests/arm64/Inputs/poisoned.c" 2>reports || { cat reports; exit 1; }
done

echo '__attribute__((noipa)) void callee(void) {} int main(void) { callee(), callee(); }' >calls.c
"${lrcc[@]}" -O2 -pg -mbranch-protection=standard calls.c -o calls
qemu-aarch64 -L /usr/aarch64-linux-gnu calls
aarch64-linux-gnu-gprof -bq calls | grep -E '2/2 +main' >/dev/null
