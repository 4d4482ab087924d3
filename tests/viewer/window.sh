#!/usr/bin/env bash
# Drives the real window with keys and mouse.
# Usage: window.sh PROGRAM WORLD
set -euo pipefail
program=$1 world=$2

# shellcheck source=tests/viewer/on_xvfb.sh
source "$(dirname "$0")/on_xvfb.sh"

# Above the village, looking north and a little down.
readonly OVER_THE_COURT=(--eye "32606,34560,80" --look "32606,34591,59")

# After it has grown, its last row must have been drawn: it holds many colours.
last_row_is_drawn() {
    (($(xwd -silent -id "$window" | tail -c 400 | od -An -v -tx4 -w4 | sort -u | wc -l) > 10))
}

start "${OVER_THE_COURT[@]}"
eventually "the image is drawn" last_row_is_drawn
with_nudge=$(screenshot)
xdotool key n
eventually "N switches the nudge off" camera 'nudge == "off"'
eventually "the floor then fights the ground" screenshot_differs "$with_nudge"
xdotool key n
eventually "N switches it on again" camera 'nudge == "on"'

by_day=$(screenshot)
xdotool key $KEY_LATER $KEY_LATER $KEY_LATER $KEY_LATER $KEY_LATER $KEY_EARLIER
eventually "the time keys move the clock" camera 'time == "17:00"'
eventually "and the light" screenshot_differs "$by_day"

xdotool windowsize "$window" 700 500
eventually "a larger window is filled" last_row_is_drawn

xdotool click --repeat 4 --delay 20 5
eventually "the wheel slows the flight" camera 'speed > 6 && speed < 7'
hold "E rises" 'z > 82 && x == 32606 && y == 34560' $KEY_E
hold "Q sinks" 'z < 80' $KEY_Q
hold "D goes right" 'x > 32608 && y == 34560' $KEY_D
hold "A goes left" 'x < 32606' $KEY_A
hold "W goes forward" 'y > 34562' $KEY_W
hold "S goes back, with Shift too" 'y < 34540' $KEY_SHIFT $KEY_S

xdotool mousemove_relative 30 0 key n
eventually "the mouse alone does not turn" camera 'nudge == "off" && heading == 0'
xdotool mousemove 200 200 mousedown 3 mousemove 300 150 mouseup 3
eventually "a right-drag turns and looks up, however quick" camera 'heading == 16 && pitch == -26'
xdotool mousedown 3 mousemove 750 150
eventually "a drag reaches the window's edge" camera 'heading > 70'
xdotool mousemove_relative 600 0
eventually "and goes on past the screen's" camera 'heading > 160'
xdotool mouseup 3
stop

start --at '0xA9B40101 [110 28 59] 1 0 0 0'
eventually "a /loc line starts in its room" camera 'room == "0xA9B40101" && z == 60.7'
hold "flying out at the door leaves it" 'y > 34591 && room == ""' $KEY_W
stop

start --eye 32556,34608,90 --look 32556,34708,70
xdotool key $KEY_F
eventually "F starts walking, and the character lands" camera 'walking && z == 60.7'
xdotool key $KEY_SPACE
eventually "Space jumps" camera 'z > 61.2'
eventually "and gravity brings it back" camera 'z == 60.7'
xdotool key $KEY_B
eventually "B throws a ball" camera 'balls == "1 moving"'
eventually "which comes to rest" camera 'balls == "1 resting"'
hold "W walks in at the door, down the stairs and up to the cellar's wall" 'y > 34629 && z == 57.7 && room != ""' $KEY_W
xdotool key $KEY_F
hold "F flies again, through the ceiling" '!walking && z > 62' $KEY_E
stop

start --walk --eye 32606,34591,60.7 --look 32606,34592,55
eventually "--walk starts on foot" camera 'walking && z == 60.7'
without_ball=$(screenshot)
xdotool key $KEY_B
eventually "a ball is drawn" screenshot_differs "$without_ball"
stop

# On a French keyboard the key in W's place is Z. A Russian one has no N at all.
for layout in fr ru; do
    setxkbmap "$layout"
    start "${OVER_THE_COURT[@]}"
    hold "the same key goes forward with layout $layout" 'y > 34562' $KEY_W
    xdotool key $KEY_N
    eventually "and the nudge still switches" camera 'nudge == "off"'
    xdotool key $KEY_F
    eventually "as does walking" camera 'walking'
    stop_with "ctrl+$([[ $layout == fr ]] && echo $KEY_A || echo $KEY_Q)"
done
