#!/usr/bin/env bash
# Draws levels solved against CPU time as SVG, from two files in the form of `sokoban bench --csv`.
# Usage: docs/plot.sh OURS.csv BASELINE.csv BASELINE_NAME > docs/images/solved.svg
set -euo pipefail

# The CPU seconds of the levels solved, in rising order, each behind the number of its curve.
solved() {
    awk -F, -v curve="$2" '$3 == 1 { print curve, $4 }' "$1" | sort -k2,2g
}

{ solved "$1" 0; solved "$2" 1; } | awk -v name="$3" -v total="$(($(wc -l <"$1") - 1))" '
function x(seconds) { return 60 + 115 * log((seconds < 0.001 ? 0.001 : seconds) / 0.001) / log(10) }
function y(levels) { return 320 - 300 * levels / total }
{ path[$1] = path[$1] sprintf("H%.1fV%.1f", x($2), y(++count[$1])) }
END {
    print "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 730 370\" font-family=\"sans-serif\" font-size=\"13\">"
    print "<title>Levels solved against CPU time</title><rect width=\"730\" height=\"370\" fill=\"#fff\"/>"
    for (tick = split("0.001 0.01 0.1 1 10 60", ticks); tick > 0; tick--) {
        at = x(ticks[tick])
        printf "<path d=\"M%.1f 20V320\" stroke=\"#ddd\"/><text x=\"%.1f\" y=\"338\" text-anchor=\"middle\">%s</text>\n", at, at, ticks[tick]
    }
    for (levels = 0; levels <= total; levels += 100)
        printf "<path d=\"M60 %.1fH%.1f\" stroke=\"#ddd\"/><text x=\"52\" y=\"%.1f\" text-anchor=\"end\">%d</text>\n", y(levels), x(60), y(levels) + 4, levels
    print "<text x=\"335\" y=\"360\" text-anchor=\"middle\">CPU seconds a level</text>"
    printf "<text transform=\"translate(16 170) rotate(-90)\" text-anchor=\"middle\">Levels solved, of %d</text>\n", total
    for (curve = 0; curve < 2; curve++) {
        colour = curve ? "#b45309" : "#1d4ed8"
        printf "<path d=\"M60 320%sH%.1f\" fill=\"none\" stroke=\"%s\" stroke-width=\"2\"/>\n", path[curve], x(60), colour
        printf "<text x=\"616\" y=\"%d\" fill=\"%s\">%s: %d</text>\n", 22 + 18 * curve, colour, curve ? name : "Sokoscope", count[curve]
    }
    print "</svg>"
}'
