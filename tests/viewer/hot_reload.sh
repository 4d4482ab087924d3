#!/usr/bin/env bash
# Edits a copy of the example scene under the real window, and drops files on it.
# Usage: hot_reload.sh PROGRAM EXAMPLE_FOLDER DROP_FILE, in an empty folder
set -euo pipefail
program=$1 example=$2 drop_file=$3 world=scene.json

# shellcheck source=tests/viewer/on_xvfb.sh
source "$(dirname "$0")/on_xvfb.sh"

has_banner() {
    (($(xwd -silent -id "$window" | tail -c $((320 * 240 * 4)) | od -An -v -tx4 -w4 | grep -c '961818$') > 1000))
}

cp "$example"/* .
start --eye 330,170,25 --look 330,200,20 2>messages
xdotool key Tab $KEY_LATER # an error shows even with the panels hidden
hold "the camera moves" 'z > 25.2' $KEY_E
xdotool key n
eventually "and stops" camera 'nudge == "off"'
eye=$(xdotool getwindowname "$window")

before=$(screenshot)
sed -i 's/"position": \[330, 200\] }/"position": [330, 200], "scale": 2 }/' scene.json
eventually "saving the scene changes the image" screenshot_differs "$before"
before=$(screenshot)
sed -i 's/Kd 1 0.98 0.94/Kd 0 0 1/' lighthouse.mtl
eventually "and so does saving a model's materials" screenshot_differs "$before"
title_has "$eye" || fail "the camera, the clock or the nudge did not stay"

before=$(screenshot)
head -c 9000 "$example/island.png" >island.png
eventually "a half-written heightmap gives its error" title_has "island.png: truncated"
has_banner || fail "the error is not on screen"
screenshot_is "$before" || fail "the last good world did not stay"
grep -q "island.png: truncated" messages || fail "the error is not on standard error"
cp "$example/island.png" .
eventually "the error goes when the file is complete again" title_lacks "error"
eventually "and the new world is shown" is_settled
! has_banner || fail "the error is still on screen"

timeout 60 "$drop_file" "$window" "$PWD/lighthouse.mtl"
eventually "a dropped file that is not a world is refused" title_has "lighthouse.mtl: not a kind of world"
title_has "$eye" || fail "that moved the camera"
cp island.png "my île.png"
timeout 60 "$drop_file" "$window" "$PWD/my île.png"
eventually "a dropped heightmap opens" title_has "landview: my "
eventually "with the camera on all of it" camera 'z > 500'
title_lacks "error" || fail "the refusal is still shown"
cp island.png land_x0_y0.png
cp island.png land_x1_y0.png
timeout 60 "$drop_file" "$window" "$PWD/land_x1_y0.png" "$PWD/lighthouse.mtl" "$PWD/land_x0_y0.png"
eventually "tiles that are dropped together open as one world" title_has "landview: several files"
stop
