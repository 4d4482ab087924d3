#include "visibility/terrain_shadow_map.h"

#include <stdlib.h>

#include "terrain/sampler.h"

enum { LONGEST_SIDE = 1021, MAX_TO_A_CELL = 4 }; // texels

#define ABYSS (-1e8) // metres: where there is no land
#define BRIGHT 1e3   // metres by which the edge that faces the sun is above any shadow

static int count_texels(int cells) {
    return cells < LONGEST_SIDE / 2 ? cells * (int)lv_min((LONGEST_SIDE - 1.0) / cells, MAX_TO_A_CELL) + 1
                                    : (int)lv_min(cells + 1, LONGEST_SIDE);
}

bool lv_terrain_shadow_map_make(lv_terrain_shadow_map *s, const lv_heightfield *heightfield) {
    const lv_grid *grid = &heightfield->grid;
    *s = (lv_terrain_shadow_map){lv_grid_rect(grid), count_texels(grid->last_gx - grid->first_gx),
                                 count_texels(grid->last_gy - grid->first_gy)};
    s->step = (lv_vec2){(s->map.max.x - s->map.min.x) / (s->cols - 1), (s->map.max.y - s->map.min.y) / (s->rows - 1)};
    s->texels = malloc((size_t)s->cols * (size_t)s->rows * sizeof *s->texels);
    for (int row = 0; s->texels && row < s->rows; row++) {
        lv_vec2 points[LONGEST_SIDE];
        double heights[LONGEST_SIDE];
        for (int col = 0; col < s->cols; col++)
            points[col] = lv_vec2_add(s->map.min, (lv_vec2){col * s->step.x, row * s->step.y});
        lv_sample_heights(heightfield, points, (size_t)s->cols, heights);
        for (int col = 0; col < s->cols; col++)
            s->texels[row * s->cols + col].ground = (float)lv_max(ABYSS, heights[col]);
    }
    return s->texels != NULL;
}

// Rows or columns, whichever the light crosses faster, in the order that it reaches them.
typedef struct sweep {
    int lines, length;
    ptrdiff_t to_next_line, to_next_texel;
    float slide; // texels along a line, from -1 to 1, to where the light crossed the one before
    float drop;  // metres that the light has fallen since
} sweep;

static float top_of(lv_terrain_shadow_texel texel) {
    return texel.ground + (texel.depth > 0 ? texel.depth : 0);
}

static void cast_line(const sweep *w, lv_terrain_shadow_texel *line) {
    const lv_terrain_shadow_texel *before = line - w->to_next_line;
    for (int i = 0; i < w->length; i++) {
        const int other = lv_clamp_int(w->slide < 0 ? i - 1 : i + 1, 0, w->length - 1);
        const float near = top_of(before[i * w->to_next_texel]), far = top_of(before[other * w->to_next_texel]);
        lv_terrain_shadow_texel *texel = &line[i * w->to_next_texel];
        texel->depth = (float)lv_clamp(near + (far - near) * fabsf(w->slide) - w->drop - texel->ground, -BRIGHT, 1e5);
    }
}

bool lv_terrain_shadow_map_cast(lv_terrain_shadow_map *s, lv_vec3 sun) {
    if (lv_vec3_distance(sun, s->sun) == 0)
        return false;
    s->sun = sun;
    const lv_vec2 rate = {sun.x / s->step.x, sun.y / s->step.y}; // texels a metre
    const bool by_rows = fabs(rate.y) >= fabs(rate.x);
    const double across = by_rows ? rate.y : rate.x, speed = lv_max(fabs(across), 1e-12);
    sweep w = by_rows ? (sweep){s->rows, s->cols, s->cols, 1} : (sweep){s->cols, s->rows, 1, s->cols};
    w.slide = (float)((by_rows ? rate.x : rate.y) / speed);
    w.drop = (float)(sun.z / speed);
    lv_terrain_shadow_texel *first = s->texels + (across > 0 ? (w.lines - 1) * w.to_next_line : 0);
    w.to_next_line *= across > 0 ? -1 : 1;
    for (int i = 0; i < w.length; i++)
        first[i * w.to_next_texel].depth = (float)-lv_min(w.drop, BRIGHT);
    for (int line = 1; line < w.lines; line++)
        cast_line(&w, first + line * w.to_next_line);
    return true;
}

void lv_terrain_shadow_map_free(lv_terrain_shadow_map *shadow_map) {
    free(shadow_map->texels);
    *shadow_map = (lv_terrain_shadow_map){0};
}
