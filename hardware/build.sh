#!/usr/bin/env bash
# Makes the wiring diagrams and tray pictures in images/, and the printable files in print/.
# Needs wireviz and reportlab, and Debian's graphviz, openscad, xvfb, xauth and imagemagick.
set -euo pipefail
cd "$(dirname "$0")"

need() {
    for program; do
        command -v "$program" >/dev/null ||
            { echo "$program is not on the PATH; install it, as trays.md says." >&2; exit 1; }
    done
}

# Each image carries its sources' checksum, by which a test knows that it is current.
stamp() { echo "source $(cat "$@" | sha256sum | cut -c1-16)"; }

wiring() {
    need wireviz dot
    for source in wiring/*.yml; do
        wireviz --format s --output-dir images "$source" >/dev/null
        echo "<!-- $(stamp "$source") -->" >>"images/$(basename "$source" .yml).svg"
    done
}

picture() { # tray, part, camera, size
    local image="images/$1-$2.png"
    xvfb-run -a openscad -q -o "$image" -D "part=\"$2\"" --camera "$3" --imgsize "$4" \
        --projection ortho --colorscheme Tomorrow "trays/$1.scad"
    convert "$image" -trim +repage -resize 50% -bordercolor '#f8f8f8' -border 16 \
        -set comment "$(stamp trays/common.scad "trays/$1.scad")" \
        -define png:exclude-chunks=date,time +dither -colors 96 "$image"
}

pictures() {
    need openscad xvfb-run convert
    picture slot assembled 105,0,35,60,0,24,500 1800,1300
    picture slot section 105,0,45,78,0,14,420 1800,1200
    picture flat assembled 0,0,40,68,0,15,700 1400,1200
    picture flat exploded 0,0,130,66,0,15,1000 1400,1500
}

print() { # folder
    need openscad python3
    mkdir -p "$1"
    python3 trays/cardboard.py "$1/cardboard.pdf"
    for name in slot-tray flat-stand flat-dish flat-hood; do
        openscad --export-format binstl -o "$1/$name.stl" -D "part=\"${name#*-}\"" \
            "trays/${name%-*}.scad" 2>&1 | sed -n '/ERROR\|WARNING/p' >&2
    done
}

case "${1:-all}" in
wiring | pictures) "$1" ;;
print) print "${PRINT_TO:-print}" ;;
all) wiring; pictures; print print ;;
*) echo "Usage: $0 [wiring | pictures | print]" >&2; exit 2 ;;
esac
