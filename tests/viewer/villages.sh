#!/usr/bin/env bash
# Drops a map file on a DEM in the real window, picks a house, and measures.
# Usage: villages.sh PROGRAM GEO_FOLDER DROP_FILE, in an empty folder
set -euo pipefail
program=$1 world=$2/field.tif drop_file=$3

# shellcheck source=tests/viewer/on_xvfb.sh
source "$(dirname "$0")/on_xvfb.sh"

start --eye 400,20,400 --look 400,100,300 --quality low
xdotool key Tab
timeout 60 "$drop_file" "$window" "$2/hamlet.osm"
eventually "a dropped map flies to its village" camera 'z < 300'
xdotool key ctrl+q
eventually "and is a change to save" title_has "save?"
stop_with n

IFS=, read -r _ x y _ < <("$program" list "$world" --features "$2/hamlet.osm" buildings | grep Mühle)
start --features "$2/hamlet.osm" --eye "$x,$y,260" --look "$x,$y,0" --quality low
xdotool key Tab
screenshot >/dev/null
xdotool click 1
eventually "a click selects a house" title_has "selected building Mühle"

xdotool key u click 1
catch_up
xdotool mousemove 250 120 click 1
eventually "two clicks measure from its roof down to the ground" title_has " m, rise -"
xdotool key BackSpace
eventually "Backspace takes a point back" title_has "measured 0.00 m"
stop
