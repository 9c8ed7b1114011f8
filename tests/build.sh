#!/usr/bin/env bash
# Installs what the build needs, and builds lrcc. It prints only to standard error.
# Usage: build.sh [FOLDER [CMAKE_OPTION...]]      The folder is relative to the checkout.
set -euo pipefail
cd "$(dirname "$0")/.."

tests/install-packages.sh build
cmake -B "${1:-build}" -DCMAKE_RULE_MESSAGES=OFF "${@:2}" >&2
cmake --build "${1:-build}" --parallel "$(nproc)" >&2
