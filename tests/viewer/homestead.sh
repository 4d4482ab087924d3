#!/usr/bin/env bash
# In the real window: places a house on a slope, draws a road to it, saves, reopens and walks in at the door.
# Usage: homestead.sh PROGRAM, in an empty folder
set -euo pipefail
program=$1 world=slope.pgm

# shellcheck source=tests/viewer/on_xvfb.sh
source "$(dirname "$0")/on_xvfb.sh"

# It rises by a quarter to the north and a tenth to the east, and is 55 m high at 100,100.
awk 'BEGIN { print "P2 101 101 65535"
    for (row = 100; row >= 0; row--) for (col = 0; col <= 100; col++) print 2000 + 50 * row + 20 * col }' >slope.pgm

height_is() {
    "$program" height homestead.json "$1" "$2" |
        awk -F, -v z="$3" 'NR == 2 { exit $3 == "" || ($3 - z) ^ 2 > 0.1 ^ 2 }' ||
        fail "the ground at $1,$2 is not $3 m high"
}

start --size 800x600 --cell-size 2 --height-range 0,655.35 --eye 100,50,100 --look 100,100,55
xdotool key ctrl+m
xdotool type cellar-inn
xdotool key Return mousemove 380 280 mousemove 400 300
eventually "a preview stands under the pointer" title_has "placing building builtin:cellar-inn at 100."
title_lacks unsaved || fail "a preview counts as a change"
xdotool click --repeat 12 --delay 20 5 click 1
eventually "a click places it" title_has "selected building"

xdotool key j mousemove 400 520 click 1 mousemove 400 420 click 1 mousemove 400 335 click 1
eventually "three clicks draw a road" title_has "selected road of 3 points | drawing a road"
xdotool key Escape
catch_up
xdotool mousemove 482 122 click 1 # the inspector's Graded
catch_up
xdotool key ctrl+s type homestead
xdotool key Return
eventually "it is saved" title_has "landview: homestead.json"
stop

grep -q '"heading": 180, "pad": true' homestead.json || fail "the house has no pad: $(cat homestead.json)"
grep -q '"grade": true' homestead.json || fail "the road is not graded: $(cat homestead.json)"
height_is 92.5 94.5 55
height_is 107.5 104.5 55
height_is 102 80 50
"$program" audit homestead.json >/dev/null || fail "the audit finds a fault"

world=homestead.json
start --walk --eye 100,76,52 --look 100,100,52
eventually "the walker stands on the road" camera 'walking && z < 51'
hold "and walks up it and in at the door" 'y > 97' "$KEY_W"
camera 'z > 56.4 && z < 56.9' || fail "the floor is not level with the pad: $(xdotool getwindowname "$window")"
stop
