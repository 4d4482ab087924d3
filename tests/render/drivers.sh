#!/usr/bin/env bash
# Usage: drivers.sh PROGRAM DIFFERENCE_PROGRAM DAT_FOLDER. Draws the same views on each of Mesa's software drivers, and
# on llvmpipe configured like macOS and like a GPU. Each image must be close to llvmpipe's own.
set -euo pipefail
program=$1 difference=$2 dats=$3
export LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=llvmpipe

zink=(GALLIUM_DRIVER=zink)
softpipe=(GALLIUM_DRIVER=softpipe)
macos=(MESA_GL_VERSION_OVERRIDE=3.3FC MESA_GLSL_VERSION_OVERRIDE=330
    "MESA_EXTENSION_OVERRIDE=-GL_ARB_clip_control -GL_ARB_multi_draw_indirect -GL_ARB_base_instance -GL_ARB_draw_indirect")
card=(force_gl_renderer=Pretend
    "MESA_EXTENSION_OVERRIDE=-GL_EXT_texture_filter_anisotropic -GL_ARB_texture_filter_anisotropic")

# alike NAME PERCENT VARIABLE...: at most that percentage of the view's pixels may differ from reference.png.
alike() {
    local name=$1 most=$2 share
    shift 2
    env "$@" "$program" shot "${view[@]}" -o "$name.png"
    share=$("$difference" reference.png "$name.png")
    echo "$name: $share% of ${view[*]}"
    awk "BEGIN { exit !($share <= $most) }" || { echo "FAILED: that is over $most%" >&2 && exit 1; }
}

compare() {
    view=("$@" --size 320x180 --quality high)
    "$program" shot "${view[@]}" -o reference.png
    alike zink 0.1 "${zink[@]}"
    alike macos 0.1 "${macos[@]}"
    alike card 0.1 "${card[@]}"

    view=("$@" --size 96x54 --quality low)
    "$program" shot "${view[@]}" -o reference.png
    alike softpipe 1 "${softpipe[@]}"
}

compare demo
compare "$dats"
compare "$dats" --eye 32613,34660,62 --look 32620,34666,60

# It has no multisampling, so its edges differ.
view=("$dats" --size 96x54 --quality medium)
"$program" shot "${view[@]}" -o reference.png
alike softpipe 15 "${softpipe[@]}"
