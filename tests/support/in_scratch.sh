#!/bin/sh
# Usage: in_scratch.sh FOLDER PROGRAM. Runs the program with no display, in the folder, emptied first.
set -eu
rm -rf "$1"
mkdir -p "$1"
cd "$1"
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
exec "$2"
