#!/usr/bin/env bash
# Goes to places, keeps bookmarks and changes keys in the real window.
# Usage: panels.sh PROGRAM DAT_FOLDER EXAMPLE_FOLDER, in an empty folder
set -euo pipefail
program=$1 world=$2 example=$3

# shellcheck source=tests/viewer/on_xvfb.sh
source "$(dirname "$0")/on_xvfb.sh"

go_to() {
    xdotool key ctrl+g type "$1"
    xdotool key Return
}

has_screenshot() {
    compgen -G 'landview-*.png' >/dev/null
}

start --eye 32300,34300,200 --look 32300,34400,150
go_to '0xA9B40101 [110 28 59] 1 0 0 0'
eventually "Go to takes a /loc line" camera 'room == "0xA9B40101" && y == 34588 && z == 60.7 && !walking'
xdotool key ctrl+c ctrl+b type "Snug"
xdotool key Return
go_to holt
eventually "and part of a name" camera 'room == "" && z > 70 && y > 34400 && y < 34700'
xdotool key ctrl+g ctrl+v Return
eventually "and the position that was copied" camera 'room == "0xA9B40101" && y == 34588 && z == 60.7'
go_to "qwerty"
xdotool key Escape
catch_up
camera 'y == 34588 && z == 60.7' || fail "letters that were typed moved the camera"

xdotool key Home
eventually "Home goes back to the start" camera 'x == 32300 && z == 200'
xdotool key m mousemove 160 130 click 1
eventually "a click on the map goes there" camera 'x > 32450 && x < 32750 && y > 34450 && y < 34850'

xdotool mousemove 160 150 click 1 key o
eventually "O looks at the selection" title_has "selected"
xdotool mousedown 3 mousemove 260 150 mouseup 3
catch_up
before=$(xdotool getwindowname "$window" | cut -d'|' -f2)
xdotool mousedown 2 mousemove 160 150 mouseup 2
eventually "and a drag orbits it" title_lacks "$before"
xdotool key Escape

for key in Tab 1 2 g c F3 F4 l; do
    xdotool key Home
    go_to Holtburg
    catch_up
    catch_up
    before=$(screenshot)
    xdotool key $key
    eventually "$key changes the image" screenshot_differs "$before"
    xdotool key $key
done
xdotool key F12
eventually "F12 saves a screenshot" has_screenshot

# The first line of the list of keys is Forward.
xdotool key F1 mousemove 50 83 click 1 key i Escape
eventually "a key that is changed is stored" grep -qs '"forward": "I"' config/landview/settings.json
stop

start --eye 32300,34300,200 --look 32300,34400,200
xdotool key w
catch_up
camera 'y == 34300' || fail "the old key still goes forward"
hold "the new key goes forward in the next run" 'y > 34302' i
go_to snug
eventually "and the bookmark is there" camera 'room == "0xA9B40101" && y == 34588'

cp "$example"/* .
sed -i 's/"position": \[269, 227\] },$/"position": [269, 227, 40] },/' scene.json
xdotool key ctrl+o type "$PWD/scene.json"
xdotool key Return
eventually "Open takes a path" title_has "landview: scene.json"
grep -q scene.json config/landview/settings.json || fail "it is not among the recent files"
xdotool key F8
eventually "F8 audits the world, and goes to the well that floats" title_has "finding 1 of"
xdotool key Escape
stop
