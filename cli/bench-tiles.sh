#!/usr/bin/env bash
# Times the sliding-tile solver on Korf's 100 instances, and checks every length.
#
#     cli/bench-tiles.sh baseline    6-6-3 on one thread, beside the corpus's plain IDA* in C
#     cli/bench-tiles.sh 7-8         builds on all cores, then searches on one; also 5-5-5 or 6-6-3
#
# It needs the corpus, GNU time, and for the baseline a C compiler.
set -euo pipefail
cd "$(dirname "$0")/.."
corpus=${SOKOSCOPE_CORPUS:-../shared}
sokoban=${SOKOBAN:-${CARGO_TARGET_DIR:-target}/release/sokoban}
[[ -n ${SOKOBAN:-} ]] || cargo build --quiet --release --bin sokoban
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Usage: measure TABLES BUILD_THREADS
measure() {
    local solve=("$sokoban" tiles solve --tables "$1" --cache "$work/cache")
    local timed=(env time -f '%e s, CPU %U s user + %S s system, peak %M KB')
    printf '%s, build and save: ' "$1"
    seq -s ' ' 0 15 | "${timed[@]}" "${solve[@]}" --threads "$2" - >/dev/null
    printf '%s, load and search: ' "$1"
    "${timed[@]}" "${solve[@]}" --threads 1 "$corpus/tiles/korf100.txt" >"$work/results"
    awk '/^Board/ { print $3 }' "$work/results" | cmp - "$corpus/tiles/korf100-lengths.txt"
    printf '%s, search alone: %s\n' "$1" "$(tail -n 1 "$work/results")"
}

if [[ ${1:?name the tables, or baseline} == baseline ]]; then
    "${CC:-gcc}" -O3 -o "$work/baseline" "$corpus/baselines/tiles.c"
    echo "Baseline, CPU seconds: $("$work/baseline" <"$corpus/tiles/korf100.txt" | tail -n 1)"
    measure 6-6-3 1
else
    measure "$1" 0
fi
