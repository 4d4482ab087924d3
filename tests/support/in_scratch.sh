#!/bin/sh
# Usage: in_scratch.sh FOLDER COMMAND... Empties the folder, and runs the command in it with no display.
set -eu
rm -rf "$1"
mkdir -p "$1"
cd "$1"
shift
[ "$1" = wine ] || unset DISPLAY # Windows always has one, and cannot draw without it
unset WAYLAND_DISPLAY SDL_VIDEODRIVER
export MESA_SHADER_CACHE_DIR="${MESA_SHADER_CACHE_DIR:-${XDG_CACHE_HOME:-${HOME:-$PWD}/.cache}}" # shaders take long to compile
export XDG_CACHE_HOME="$PWD/.cache"
exec "$@"
