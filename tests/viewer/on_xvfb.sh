# shellcheck shell=bash disable=SC2034,SC2154
# For a script to source once it has set $program and $world. It runs that script again on a private X server, and
# gives it ways to drive the window and to read the camera from its title.

for tool in xvfb-run xauth xdotool setxkbmap xwd; do
    command -v "$tool" >/dev/null || { echo "skipped: $tool is not installed"; exit 77; }
done
if [[ -z ${ON_PRIVATE_SERVER:-} ]]; then
    unset WAYLAND_DISPLAY SDL_VIDEODRIVER
    ON_PRIVATE_SERVER=1 exec xvfb-run --auto-servernum --server-args="-screen 0 800x600x24 -noreset" bash "$0" "$@"
fi

export XDG_CONFIG_HOME=$PWD/config XDG_PICTURES_DIR=$PWD

# Physical keys, by their X key codes.
readonly KEY_Q=24 KEY_W=25 KEY_E=26 KEY_EARLIER=34 KEY_LATER=35 KEY_A=38 KEY_S=39 KEY_D=40 KEY_SHIFT=50 KEY_N=57
readonly KEY_F=41 KEY_B=56 KEY_SPACE=65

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

# Whether an awk condition holds of x, y, z, heading, pitch, speed, nudge, time, room, walking and balls.
camera() {
    xdotool getwindowname "$window" | tr ',' ' ' | awk -F'|' "{
        split(\$2, eye, \" \"); split(\$3, aim, \" \"); split(\$5, state, \" \")
        x = eye[2]; y = eye[3]; z = eye[4]; heading = aim[2]; pitch = aim[4]; speed = \$4 + 0; nudge = state[2]
        time = \$6; gsub(/ /, \"\", time); room = balls = \"\"; walking = /[|] walking/
        for (i = 7; i <= NF; i++) {
            split(\$i, part, \" \")
            if (part[1] == \"room\") room = part[2]
            if (part[1] == \"balls\") balls = part[2] \" \" part[3]
        }
        exit !($1) }"
}

title_has() {
    [[ $(xdotool getwindowname "$window") == *"$1"* ]]
}

title_lacks() {
    ! title_has "$1"
}

# Toggles the nudge and waits to see that, by which time all earlier keys and clicks have been handled.
catch_up() {
    local next=off
    title_has "nudge on" || next=on
    xdotool key n
    eventually "the window catches up" title_has "nudge $next" >/dev/null
}

find_window() {
    window=$(xdotool search --name '^landview: .* eye ' 2>/dev/null)
}

# start OPTION...
start() {
    "$program" "$world" --size 320x240 "$@" &
    viewer=$!
    trap 'kill "$viewer" 2>/dev/null || true' EXIT
    eventually "the window opens" find_window
    xdotool windowmove "$window" 0 0 windowfocus --sync "$window" mousemove 160 120
}

has_ended() {
    ! kill -0 "$viewer" 2>/dev/null
}

# stop_with KEY
stop_with() {
    xdotool key "$1"
    eventually "$1 quits" has_ended
    wait "$viewer" || fail "the program ended with status $?"
}

stop() {
    stop_with ctrl+q
}

# hold WHAT CONDITION KEY...
hold() {
    local what=$1 condition=$2
    shift 2
    xdotool keydown "$@"
    eventually "$what" camera "$condition"
    xdotool keyup "$@"
}

is_settled() {
    ! xdotool getwindowname "$window" | grep -qE '[|] (loading|opening) '
}

# A checksum of the lower part of the window, once everything has loaded. It leaves out the title in xwd's header.
screenshot() {
    eventually "loading ends" is_settled >/dev/null
    xwd -silent -id "$window" | tail -c 200000 | cksum
}

screenshot_differs() {
    [[ $(screenshot) != "$1" ]]
}

screenshot_is() {
    ! screenshot_differs "$1"
}
