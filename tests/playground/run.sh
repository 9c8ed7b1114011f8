#!/usr/bin/env bash
# Builds lrcc and the playground, and tests the playground in Chromium and in Firefox.
# Usage: run.sh [benchmark]      The word has it measure instead how soon the view follows a key.
set -euo pipefail
cd "$(dirname "$0")/../.."

tests/install-packages.sh test firefox
tests/build.sh
page=$(src/playground/build.sh)

scripts=(playground_results playground_page)
[[ ${1:-} != benchmark ]] || scripts=(playground_speed)
for browser in chromium firefox; do
    for script in "${scripts[@]}"; do
        LRCC_BROWSER=$browser PYTHONPATH=tests/tools /usr/bin/python3 "tests/playground/$script.py" "$page"
    done
done
