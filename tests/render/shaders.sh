#!/usr/bin/env bash
# Usage: shaders.sh SHADER_FOLDER PRINT_PALETTE_PROGRAM. Every variant of every shader must pass Khronos's reference
# compiler, which rejects what a lenient driver lets through.
set -euo pipefail
shaders=$1 print_palette=$2
command -v glslangValidator >/dev/null || exit 77

# As src/render/programs.c and its callers choose them. An underscore is no macro, and a plus joins several.
frames=({_,WRITE_DEPTH}+{_,GAME_LIGHT}+{_,CASCADES=3,CASCADES=4+SOFT_SHADOWS}+{_,FINE}+{_,SLICED+PROBED})
stages=(_ DETAILED ALPHA_TEST BLENDED)
splat=SPLAT_MATERIALS=0,1,2,3,4,5,6,7
everything=HILLSHADED+WITH_LANES+ALL_SPLAT_DETAIL+DRAPED+WITH_DRAPE_PAGES+SEE_THROUGH+MARKED_BY_PAGES+CUT+WITH_SEA+WITH_ROAD_MAP
variants_of() {
    local stage
    case $1 in
    terrain) echo {PLAIN,_,DRAPED,LAYERED}+{_,CUT}+{_,WITH_SEA}+{_,WITH_ROAD_MAP}+{_,OVERLAID} \
        {ELEVATION,CLAY,DRAPED+{WITH_DRAPE_PAGES,SEE_THROUGH,WITH_DRAPE_PAGES+SEE_THROUGH}}+{_,CUT+WITH_SEA+WITH_ROAD_MAP+OVERLAID} \
        {_,LAYERED,ELEVATION,CLAY,DRAPED+WITH_DRAPE_PAGES+SEE_THROUGH}+{MARKED,MARKED_BY_PAGES+CUT+WITH_SEA+OVERLAID} \
        {INLAND,LAYERED+FAR_GROUND}+{_,HILLSHADED+MARKED+OVERLAID} \
        "$splat"+SPLAT_LAYERS={1,2}+{_,"$everything"} ;;
    sides) echo _ WITH_SEA ;;
    water) echo _ BOUNDED ;;
    model) for stage in "${stages[@]}"; do echo {OUTDOORS,INDOORS,SKY,WIRE}+"$stage"+{_,EMISSIVE}; done ;;
    shadow_caster) echo CASTER CASTER+ALPHA_TEST ;;
    sky) echo HORIZON_ONLY {_,OVER_SEA}+{_,BELOW_HORIZON} ;;
    portal) echo _ FAR_DEPTH ;;
    *) echo _ ;;
    esac
}

# Prints a shader with its includes in place, as cmake/embed_shaders.cmake does.
expanded() {
    awk -F '"' -v folder="$shaders" '/^#include /{ while ((getline line <(folder "/" $2)) > 0) print line; next } 1' "$1"
}

# write_shader STAGE TEXT
write_shader() {
    printf '#version %s core\n#define %s%s\n%s\n#line 1\n%s\n' "$version" "$1" "$macros" "$prelude" "$2"
}

prelude=$("$print_palette" && cat "$shaders"/{common,shadows,overlays}.glsl)
tried="VERTEX FRAGMENT GL_ARB_gpu_shader5 WITH_MARKINGS ${frames[*]}"
for vertex in "$shaders"/*.vert; do
    name=$(basename "$vertex" .vert)
    vert=$(expanded "$vertex") frag=$(expanded "${vertex%.vert}.frag") variants=$(variants_of "$name")
    tried+=" $variants"
    for frame in "${frames[@]}"; do
        [[ $name != shadow_caster || $frame == *CASCADES* ]] || continue
        [[ $frame == WRITE_DEPTH* ]] && version=400 || version=330
        for variant in $variants; do
            macros=+${frame//=/ }+${variant//=/ }
            macros=${macros//+_/}
            macros=${macros//+/$'\n'#define }
            write_shader VERTEX "$vert" >"$name+$frame+$variant.vert"
            write_shader FRAGMENT "$frag" >"$name+$frame+$variant.frag"
        done
    done
done

grep -hE '^# *(if|elif)' "$shaders"/* | grep -oE '\b[A-Z][A-Za-z0-9_]+' | sort -u | while read -r macro; do
    grep -qw "$macro" <<<"$tried" || { echo "FAILED: no variant here defines $macro" >&2 && exit 1; }
done

if ! printf '%s\0' ./*.vert ./*.frag | xargs -0 -n 1000 glslangValidator >log; then
    grep -B 1 -m 20 ERROR log >&2
    exit 1
fi
echo "ok: $(find . -name '*.vert' | wc -l) pairs of shaders"
find . \( -name '*.vert' -o -name '*.frag' \) -delete
