#!/usr/bin/env bash
# In the real window, goes from a clicked wall to its texture, and on to another place that uses it.
# Usage: browser.sh PROGRAM DATA_FOLDER, in an empty folder
set -euo pipefail
program=$1 world=$2/dat-fair

# shellcheck source=tests/viewer/on_xvfb.sh
source "$(dirname "$0")/on_xvfb.sh"

start --size 800x600 --at 0xA8BD0100 --quality low --content "$world/content"
title_has "data/dat-fair (cell 3, portal 3)" || fail "the title does not tell the version"
screenshot >/dev/null
xdotool mousemove 150 200 click 1
eventually "a click selects a room of the dungeon" title_has "selected room"
catch_up
xdotool mousemove 620 128 click 1
eventually "the inspector leads to the wall's texture" title_has "SurfaceTexture 0x05000118"
catch_up
xdotool mousemove 80 93 click 1
eventually "its uses are listed" title_has "use 0 of 33"
catch_up
xdotool mousemove 100 115 click 1
eventually "a click on one goes there" title_has "use 1 of 33"
eventually "the nearest is this room" camera 'room == "0xA8BD0100"'
xdotool key shift+F7
eventually "the furthest is the last" title_has "use 33 of 33"
eventually "and is in another dungeon" camera 'room ~ /^0xABB6/'

xdotool key ctrl+f type orrin
eventually "a spawn is found by name" title_has "1 match"
xdotool key Return
eventually "and is shown alone" title_has "alone Orrin the Juggler"
xdotool key alt+Left alt+Left
eventually "back leads to the texture" title_has "SurfaceTexture 0x05000118"
xdotool key Escape
eventually "Esc returns to the same room" camera 'room ~ /^0xABB6/'
stop
