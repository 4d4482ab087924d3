#!/usr/bin/env bash
# Clicks, drags, cancels, undoes and saves in the real window.
# Usage: placing.sh PROGRAM EXAMPLE_FOLDER, in an empty folder
set -euo pipefail
program=$1 example=$2 world=scene.json

# shellcheck source=tests/viewer/on_xvfb.sh
source "$(dirname "$0")/on_xvfb.sh"

# The net store is in the middle of the image, with grass to its left and sky at the top.
readonly AT_THE_STORE=(--eye "215,222,26" --look "250,222,15") UNMOVED="Net store at 250.0,222.0"

file_has() {
    grep -qF "$1" scene.json
}

# The store is first deselected, or one of its handles would be under the pointer.
begin_drag() {
    xdotool mousemove 160 30 click 1 mousemove 160 140 mousedown 1 mousemove 140 145 mousemove 90 170
    eventually "a drag begins" title_has "dragging building Net store"
}

expect_nothing_left() {
    catch_up
    title_has "selected building $UNMOVED" || fail "$1 moved it"
    title_lacks unsaved || fail "$1 left something behind"
    echo "ok: $1 leaves nothing behind"
}

cp "$example"/* .
sed -i 's/"heading": 100 }/"heading": 100, "owner": "Ada" }/' scene.json
cp scene.json original.json
start "${AT_THE_STORE[@]}" 2>messages
catch_up
catch_up
untouched=$(screenshot)

xdotool mousemove 30 170 mousedown 1 mousemove 100 150 mousemove 160 140
eventually "a drag from the grass only selects that" title_has "selected terrain"
xdotool mouseup 1 mousemove 160 30 click 1
eventually "a click on the sky selects nothing" title_lacks "selected"
xdotool mousemove 160 140 mousedown 1 mousemove 162 141 mouseup 1
expect_nothing_left "an unsteady click"

begin_drag
eventually "and moves it" title_lacks "$UNMOVED"
xdotool key Escape mousemove 60 150 mouseup 1
expect_nothing_left "a drag that is cancelled"
begin_drag
xdotool mousemove 160 25 mouseup 1
expect_nothing_left "a drag that ends in the sky"
begin_drag
cat original.json >scene.json
eventually "a reload ends the drag" title_lacks "dragging"
xdotool mousemove 60 150 mouseup 1
expect_nothing_left "a drag whose world is reloaded"

begin_drag
xdotool key r mouseup 1
eventually "a drop is a change" title_has "unsaved"
xdotool key ctrl+z
expect_nothing_left "an undo of the drag and its turn"
xdotool key Escape
catch_up
eventually "and the image is as it was" screenshot_is "$untouched"

xdotool key ctrl+shift+z ctrl+s
eventually "redo and save write the turn, beside a key that we do not know" file_has '"heading": 115, "owner": "Ada"'
! file_has '[250, 222]' || fail "the move was not saved"
[[ $(diff original.json scene.json | grep -c '^>') == 1 ]] || fail "other lines have changed"
camera 'x == 215' || fail "Ctrl+S also flew backwards"
eventually "it is then saved" title_lacks "unsaved"
cp scene.json saved.json

xdotool mousemove 90 170 click 1 key Delete
eventually "Delete is a change" title_has "unsaved"
xdotool key ctrl+q
eventually "quitting asks first" title_has "save?"
xdotool key Escape
eventually "Esc goes back to the scene" title_lacks "save?"
xdotool key Escape Escape
catch_up
title_lacks "save?" || fail "Esc alone offered to quit"
xdotool key ctrl+q
eventually "quitting asks again" title_has "save?"
stop_with n
cmp scene.json saved.json || fail "changes that were discarded have been saved"

start "${AT_THE_STORE[@]}" 2>messages
xdotool mousemove 220 170 key Insert
eventually "Insert adds a cottage at the pointer" title_has "selected building builtin:cottage at 24"
xdotool key ctrl+q
stop_with Return
[[ $(grep -c builtin:cottage scene.json) == 2 ]] || fail "choosing Save did not save"

# The inspector's field for a name.
cp original.json scene.json
start --size 800x600 "${AT_THE_STORE[@]}" 2>messages
xdotool mousemove 400 330 click 1
eventually "the store is selected" title_has "selected building $UNMOVED"
catch_up
xdotool mousemove 740 72 click 1 key End type " two"
xdotool key ctrl+s
eventually "a name is saved without Enter" file_has '"Net store two"'
xdotool mousemove 740 72 click 1 key End type " b"
xdotool key ctrl+q
eventually "and quitting asks about one" title_has "save?"
stop_with n

# The sidebar's fields, for a bare heightmap. Its first rows are the inspector's hint, and then the scale.
world=island.png
start --size 800x600 --eye 1200,0,900 --look 1200,1200,0
xdotool mousemove 700 135 click 1 type 12
xdotool key Return
eventually "a cell size that is typed scales the terrain, and the camera with it" camera 'x == 600'
xdotool key ctrl+shift+s type "my isle"
xdotool key Return
eventually "Save as scene opens what it has written" title_has "landview: my isle.json"
camera 'x == 600' || fail "that moved the camera"
title_lacks unsaved || fail "that is unsaved"
grep -q '"cell_size": 12' "my isle.json" || fail "the cell size was not saved"
stop
