#!/usr/bin/env bash
# Builds lrcc with ThreadSanitizer, and runs the tests of its threads.
set -euo pipefail
cd "$(dirname "$0")/../.."

tests/install-packages.sh build test
tests/build.sh build-threads -DLRCC_SANITIZE_THREADS=ON
# ThreadSanitizer needs its own part of the address space, where newer kernels may put other things.
setarch --addr-no-randomize ctest --test-dir build-threads -R '^threads$' --output-on-failure --no-tests=error
