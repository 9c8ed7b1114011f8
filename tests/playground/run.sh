#!/usr/bin/env bash
# Builds lrcc and the playground, and tests the playground in Chromium and in Firefox.
# Usage: run.sh [test | benchmark] [BUILD_FOLDER]      The benchmark times the view after a key.
set -euo pipefail
cd "$(dirname "$0")/../.."

tests/install-packages.sh test firefox
tests/build.sh "${2:-build}"
page=$(src/playground/build.sh)

scripts=(playground_results playground_page)
[[ ${1:-} != benchmark ]] || scripts=(playground_speed)
for browser in chromium firefox; do
    for script in "${scripts[@]}"; do
        LRCC_BROWSER=$browser LRCC_BUILD=${2:-build} PYTHONPATH=tests/tools \
            /usr/bin/python3 "tests/playground/$script.py" "$page"
    done
done
