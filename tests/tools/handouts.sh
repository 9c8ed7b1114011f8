#!/usr/bin/env bash
# Compiles the LaTeX of every lrcc-grammar command with pdflatex, on plain, awkward and large input.
# An error, a missing character or a line that sticks out of the page fails.
# Usage: handouts.sh [BUILD_FOLDER]      The PDFs are left in its subfolder `handouts`.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
build=$(realpath "${1:-$root/build}")
command -v pdflatex >/dev/null || "$root/tests/install-packages.sh" handouts
mkdir -p "$build/handouts"
cd "$build/handouts"

compile() {
    if ! pdflatex -interaction=batchmode -halt-on-error -no-shell-escape "$1.tex" &>/dev/null ||
        grep -Eq '^Missing character|^Overfull \\[hv]box \([0-9]{2,}\.' "$1.log"; then
        grep -E -A4 '^!|^Missing character|^Overfull' "$1.log" | head -20
        echo "$PWD/$1.tex does not compile cleanly"
        exit 1
    fi
    echo "$1.pdf"
}

# A parse that fails and a grammar with conflicts have status 1, and are handouts too.
latex() {
    "$build/bin/lrcc-grammar" --format=latex "$@" >part.tex || [ -s part.tex ]
    cat part.tex
}

# A whole document, by itself.
whole() {
    latex "${@:2}" >"$1.tex"
    compile "$1"
}

# The fragments of every command, in a plain article with only the packages that they ask for.
fragments() {
    local name=$1 grammar=$2 sentence=$3 method
    {
        printf '%s\n' '\documentclass{article}'
        latex --fragment sets "$grammar" | sed -n '1s/^% Needs //p'
        printf '%s\n' '\begin{document}\raggedright'
        latex --fragment classify "$grammar"
        latex --fragment sets "$grammar" --steps
        latex --fragment states "$grammar" --steps
        latex --fragment examples "$grammar"
        latex --fragment transform "$grammar"
        latex --fragment diff "$grammar" sums.txt
        latex --fragment parse "$grammar" "$sentence"
        for method in ll1 lr0; do
            latex --fragment table "$grammar" --method=$method
            latex --fragment conflicts "$grammar" --method=$method
            latex --fragment sheet "$grammar" --method=$method
        done
        printf '%s\n' '\end{document}'
    } >"$name.tex"
    compile "$name"
}

awkward=$root/tests/grammar-tool/Inputs/awkward.txt
printf '%s\n' 'E -> E + T | T' 'T -> T * F | F' 'F -> ( E ) | id' >sums.txt
printf '%s\n' 'S -> if E then S | if E then S else S | other' 'E -> b' >else.txt
for level in $(seq 12); do
    echo "E$level -> E$level operator_$level E$((level + 1)) | E$((level + 1))"
done >levels.txt
echo 'E13 -> ( E1 ) | id' >>levels.txt

fragments sums sums.txt 'id * (id + id)'
fragments else else.txt 'if b then if b then other else other'
fragments awkward "$awkward" '&amp; \input{x} %'
whole automaton states sums.txt --method=slr
whole sheet sheet sums.txt --method=slr
whole answers sheet sums.txt --method=slr --answers
whole wide-table table levels.txt
whole large-automaton states levels.txt
whole long-trace parse sums.txt "$(printf '(id + %.0s' $(seq 15))id$(printf ')%.0s' $(seq 15))"
whole c-sets sets
whole regex regex '(a|b)*abb' --steps --match=aabb
whole scanner regex --rules="$root/docs/lessons/scanners/classic.l" --steps --match='x9 + {%}'
whole characters regex --automaton=minimal "\"$(LC_ALL=C.UTF-8 bash -c \
    'for code in {35..91} {93..126} {161..384} {913..969} {1025..1105}; do
        printf "\\u$(printf %04x $code) "; done')\"{0}a"
