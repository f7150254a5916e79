#!/usr/bin/env bash
# Times the sliding-tile solver on Korf's 100 instances, and checks every length; or measures its
# solutions of random boards that it cannot prove.
#
#     cli/bench-tiles.sh baseline    6-6-3 on one thread, beside the corpus's plain IDA* in C
#     cli/bench-tiles.sh 7-8         builds on all cores, then searches on one; also 5-5-5 or 6-6-3
#     cli/bench-tiles.sh random [BOARDS [SECONDS [SIZE...]]]    by default 20, 1, and 5x5 6x6 10x10
#
# It needs GNU time; for Korf's instances the corpus, and for the baseline a C compiler.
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

# Usage: random_boards WIDTH HEIGHT COUNT. Each can reach the default goal, and every awk gives the same.
random_boards() {
    awk -v width="$1" -v cells="$(($1 * $2))" -v count="$3" 'BEGIN {
        for (seed = 20250101; count > 0;) {
            for (cell = parity = 0; cell < cells; cell++) {
                seed = seed * 48271 % 2147483647
                other = seed % (cell + 1)
                tile[cell] = tile[other]
                tile[other] = cell
                parity += other != cell
            }
            for (cell = 0; tile[cell] != 0;) cell++
            if ((parity + cell % width + int(cell / width)) % 2) continue
            for (cell = 0; cell < cells; cell++) printf "%d%s", tile[cell], cell + 1 < cells ? " " : "\n"
            count--
        }
    }'
}

# Usage: shorten SIZE BOARDS SECONDS
shorten() {
    random_boards "${1%x*}" "${1#*x}" "$2" >"$work/boards"
    env time -q -o "$work/time" -f '%P of a core, peak %M KB' "$sokoban" tiles solve "$work/boards" \
        --size "$1" --time "$3" --threads 1 --json >"$work/results" || (($? == 1))
    sed -E 's/.*"length":([0-9]+).*"lower_bound":([0-9]+).*"generated":([0-9]+).*/\1 \2 \3/' "$work/results" |
        awk -v size="$1" -v used="$(<"$work/time")" '{ moves += $1; bound += $2; nodes += $3 } END {
            printf "%s, means of %d: %.1f moves, lower bound %.1f, %.1f M nodes; %s\n",
                size, NR, moves / NR, bound / NR, nodes / NR / 1e6, used
        }'
}

if [[ ${1:?name the tables, baseline or random} == random ]]; then
    (($# > 3)) || set -- random "${2:-20}" "${3:-1}" 5x5 6x6 10x10
    for size in "${@:4}"; do shorten "$size" "$2" "$3"; done
elif [[ $1 == baseline ]]; then
    "${CC:-gcc}" -O3 -o "$work/baseline" "$corpus/baselines/tiles.c"
    echo "Baseline, CPU seconds: $("$work/baseline" <"$corpus/tiles/korf100.txt" | tail -n 1)"
    measure 6-6-3 1
else
    measure "$1" 0
fi
