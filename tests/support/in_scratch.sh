#!/bin/sh
# Usage: in_scratch.sh FOLDER COMMAND... Empties the folder, and runs the command in it with no display.
set -eu
rm -rf "$1"
mkdir -p "$1"
cd "$1"
shift
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
exec "$@"
