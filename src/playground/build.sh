#!/usr/bin/env bash
# Installs what the playground needs, and builds it as FOLDER/playground.html.
# Usage: build.sh [FOLDER]      The folder is relative to the checkout; by default, build-playground.
set -euo pipefail
cd "$(dirname "$0")/../.."
folder=${1:-build-playground}

tests/install-packages.sh playground
tests/build.sh "$folder" -DCMAKE_TOOLCHAIN_FILE="$PWD/src/playground/wasi/toolchain.cmake"
echo "$folder/playground.html"
