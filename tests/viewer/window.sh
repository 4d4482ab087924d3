#!/usr/bin/env bash
# Drives the real window on a private X server, and reads the camera from its title.
# Usage: window.sh PROGRAM WORLD
set -euo pipefail
program=$1 world=$2

for tool in xvfb-run xauth xdotool setxkbmap xwd; do
    command -v "$tool" >/dev/null || { echo "skipped: $tool is not installed"; exit 77; }
done
if [[ -z ${ON_PRIVATE_SERVER:-} ]]; then
    unset WAYLAND_DISPLAY SDL_VIDEODRIVER
    ON_PRIVATE_SERVER=1 exec xvfb-run --auto-servernum --server-args="-screen 0 800x600x24 -noreset" bash "$0" "$@"
fi

# Physical keys, by their X key codes.
readonly KEY_Q=24 KEY_W=25 KEY_E=26 KEY_EARLIER=34 KEY_LATER=35 KEY_A=38 KEY_S=39 KEY_D=40 KEY_SHIFT=50 KEY_N=57

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# eventually WHAT COMMAND...: the limit is only there to end a run that has failed.
eventually() {
    local what=$1 deadline=$((SECONDS + 60))
    shift
    until "$@"; do
        ((SECONDS < deadline)) || fail "$what: $(xdotool getwindowname "${window:-0}" 2>&1)"
        sleep 0.05
    done
    echo "ok: $what"
}

# Whether an awk condition holds of x, y, z, heading, pitch, speed, nudge, time and room.
camera() {
    xdotool getwindowname "$window" | tr ',' ' ' | awk -F'|' "{
        split(\$2, eye, \" \"); split(\$3, aim, \" \"); split(\$5, state, \" \")
        x = eye[2]; y = eye[3]; z = eye[4]; heading = aim[2]; pitch = aim[4]; speed = \$4 + 0; nudge = state[2]
        time = \$6; gsub(/ /, \"\", time); split(\$7, where, \" \"); room = where[2]
        exit !($1) }"
}

find_window() {
    window=$(xdotool search --name '^landview: .* eye ' 2>/dev/null)
}

# start [OPTION...]: by default above the village, looking north and a little down.
start() {
    (($#)) || set -- --eye 32606,34560,80 --look 32606,34591,59
    "$program" "$world" --size 320x240 "$@" &
    viewer=$!
    trap 'kill "$viewer" 2>/dev/null || true' EXIT
    eventually "the window opens" find_window
    xdotool windowmove "$window" 0 0 windowfocus --sync "$window" mousemove 160 120
}

stop() {
    xdotool key Escape
    wait "$viewer" || fail "Esc ended the program with status $?"
    echo "ok: Esc quits"
}

# hold WHAT CONDITION KEY...
hold() {
    local what=$1 condition=$2
    shift 2
    xdotool keydown "$@"
    eventually "$what" camera "$condition"
    xdotool keyup "$@"
}

# A checksum of the lower part of the window, where the court's floor is. It leaves out the title in xwd's header.
picture() {
    xwd -silent -id "$window" | tail -c 200000 | cksum
}

picture_differs() {
    [[ $(picture) != "$1" ]]
}

# After it has grown, its last row must have been drawn: it holds many colours.
last_row_is_drawn() {
    (($(xwd -silent -id "$window" | tail -c 400 | od -An -v -tx4 -w4 | sort -u | wc -l) > 10))
}

start
eventually "the picture is drawn" last_row_is_drawn
with_nudge=$(picture)
xdotool key n
eventually "N switches the nudge off" camera 'nudge == "off"'
eventually "the floor then fights the ground" picture_differs "$with_nudge"
xdotool key n
eventually "N switches it on again" camera 'nudge == "on"'

by_day=$(picture)
xdotool key $KEY_LATER $KEY_LATER $KEY_LATER $KEY_LATER $KEY_LATER $KEY_EARLIER
eventually "the time keys move the clock" camera 'time == "17:00"'
eventually "and the light" picture_differs "$by_day"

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

# On a French keyboard the key in W's place is Z. A Russian one has no N at all.
for layout in fr ru; do
    setxkbmap "$layout"
    start
    hold "the same key goes forward with layout $layout" 'y > 34562' $KEY_W
    xdotool key $KEY_N
    eventually "and the nudge still switches" camera 'nudge == "off"'
    stop
done
