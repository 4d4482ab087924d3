// Prints the macros that the renderer generates from the terrain palette, so that shaders.sh can compile the shaders.
#include <stdio.h>

#include "visibility/terrain_materials.h"

int main(void) {
    char glsl[LV_PALETTE_GLSL_SIZE];
    lv_terrain_palette_glsl(&lv_natural_palette, glsl);
    return fputs(glsl, stdout) < 0;
}
