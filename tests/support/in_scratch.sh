#!/bin/sh
# Usage: in_scratch.sh FOLDER COMMAND... Runs it with no display, in the folder, emptied first.
set -eu
rm -rf "$1"
mkdir -p "$1"
cd "$1"
shift
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
exec "$@"
