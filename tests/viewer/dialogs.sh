#!/usr/bin/env bash
# Scales a heightmap, drapes it, picks a model and exports the world in the real window.
# Usage: dialogs.sh PROGRAM EXAMPLE_FOLDER DATA_FOLDER, in an empty folder
set -euo pipefail
program=$1 example=$2 world=island.png

# shellcheck source=tests/viewer/on_xvfb.sh
source "$(dirname "$0")/on_xvfb.sh"

enter() {
    xdotool type "$1"
    xdotool key Return
}

is_placed() {
    xdotool mousemove 300 400 click 1
    title_has "selected building"
}

cp "$example"/* .
start --size 800x600 --eye 1200,900,400 --look 1200,1200,100 --cell-size 12 --height-range 0,200

xdotool mousemove 700 160 click 1
enter 150
eventually "a height for white is a change" title_has "unsaved"

xdotool mousemove 620 320 click 1 mousemove 540 378
catch_up
xdotool click 1
enter bricks.png
screenshot >/dev/null

xdotool key ctrl+m
enter lighthouse.obj
eventually "a model from the picker is placed as a building" is_placed

xdotool key ctrl+shift+s
enter isle
eventually "Save as scene opens what it has written" title_has "landview: isle.json"
for part in '"height_range": [0, 150]' '"texture": "bricks.png"' '"model": "lighthouse.obj"'; do
    grep -qF "$part" isle.json || fail "the scene lacks $part"
done

xdotool key ctrl+shift+e
enter isle.exr
eventually "the world is exported" test -f isle.exr
eventually "and the window goes on" title_lacks "exporting"
"$program" info isle.exr | grep -q '12 x 12 m' || fail "the export lacks the cell size"
xdotool key Escape
stop
