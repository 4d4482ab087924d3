#include "visibility/terrain_shadow_map.h"

#include <stdlib.h>
#include <string.h>

#include "terrain/sampler.h"

enum { MAX_SIDE = 1021, MAX_TEXELS_PER_CELL = 4 }; // texels

#define FADE_TEXELS 48.0
#define NO_GROUND (-1e8)  // metres: the height where there is no terrain
#define MAX_CLEARANCE 1e3 // metres: the most by which a texel counts as above the shadow

static int count_texels(int cells) {
    return cells < MAX_SIDE / 2 ? cells * (int)lv_min((MAX_SIDE - 1.0) / cells, MAX_TEXELS_PER_CELL) + 1
                                : (int)lv_min(cells + 1, MAX_SIDE);
}

bool lv_terrain_shadow_map_make(lv_terrain_shadow_map *shadow_map, const lv_heightfield *heightfield) {
    const lv_grid *grid = &heightfield->grid;
    *shadow_map = (lv_terrain_shadow_map){.map = lv_grid_rect(grid),
                                          .cols = count_texels(grid->last_gx - grid->first_gx),
                                          .rows = count_texels(grid->last_gy - grid->first_gy)};
    shadow_map->step = (lv_vec2){(shadow_map->map.max.x - shadow_map->map.min.x) / (shadow_map->cols - 1),
                                 (shadow_map->map.max.y - shadow_map->map.min.y) / (shadow_map->rows - 1)};
    shadow_map->texels = malloc((size_t)shadow_map->cols * (size_t)shadow_map->rows * sizeof *shadow_map->texels);
    for (int row = 0; shadow_map->texels && row < shadow_map->rows; row++) {
        lv_vec2 points[MAX_SIDE];
        double heights[MAX_SIDE];
        for (int col = 0; col < shadow_map->cols; col++)
            points[col] =
                lv_vec2_add(shadow_map->map.min, (lv_vec2){col * shadow_map->step.x, row * shadow_map->step.y});
        lv_sample_heights(heightfield, points, (size_t)shadow_map->cols, heights);
        for (int col = 0; col < shadow_map->cols; col++)
            shadow_map->texels[row * shadow_map->cols + col].ground = (float)lv_max(NO_GROUND, heights[col]);
    }
    return shadow_map->texels != NULL;
}

bool lv_terrain_shadow_map_of_excerpt(lv_terrain_shadow_map *shadow_map, const lv_excerpt *excerpt) {
    const lv_window w = excerpt->window;
    const lv_vec2 step = lv_vec2_scale(excerpt->grid.cell, 1 << w.level);
    *shadow_map = (lv_terrain_shadow_map){
        {{w.x * step.x, w.y * step.y}, {(w.x + w.cols - 1) * step.x, (w.y + w.rows - 1) * step.y}},
        w.cols,
        w.rows,
        step,
        malloc((size_t)w.cols * (size_t)w.rows * sizeof *shadow_map->texels),
        .is_partial = true};
    for (int i = 0; shadow_map->texels && i < w.cols * w.rows; i++)
        shadow_map->texels[i] = (lv_terrain_shadow_texel){(float)lv_max(NO_GROUND, excerpt->z[i])};
    return shadow_map->texels != NULL;
}

bool lv_terrain_shadow_map_sync(lv_terrain_shadow_map *shadow_map, const lv_terrain_shadow_map *other) {
    lv_terrain_shadow_texel level[4] = {{0}};
    const lv_terrain_shadow_map none = {{{0, 0}, {1, 1}}, 2, 2, {1, 1}, level, .is_partial = true};
    other = other ? other : &none;
    if (shadow_map->texels && lv_vec2_distance(shadow_map->map.min, other->map.min) +
                                      lv_vec2_distance(shadow_map->map.max, other->map.max) +
                                      lv_vec2_distance(shadow_map->step, other->step) ==
                                  0)
        return true;
    const size_t size = (size_t)other->cols * (size_t)other->rows * sizeof *other->texels;
    lv_terrain_shadow_map_free(shadow_map);
    *shadow_map = *other;
    shadow_map->texels = malloc(size);
    return shadow_map->texels && memcpy(shadow_map->texels, other->texels, size);
}

// The shader extends the outermost texels over the rest of the terrain, so the shadows of a partial map fade out there.
static void fade_to_edges(const lv_terrain_shadow_map *map) {
    for (int row = 0; row < map->rows; row++) {
        for (int col = 0; col < map->cols; col++) {
            const double to_edge = lv_min(lv_min(col, map->cols - 1 - col), lv_min(row, map->rows - 1 - row));
            lv_terrain_shadow_texel *texel = &map->texels[row * map->cols + col];
            if (texel->depth > 0 && to_edge < FADE_TEXELS)
                texel->depth *= (float)pow(to_edge / FADE_TEXELS, 3);
        }
    }
}

// A sweep goes through the rows or the columns, whichever the light crosses faster, in the order that the light reaches
// them. Each line's shadow height is interpolated from the line before it.
typedef struct sweep {
    int lines, length;
    ptrdiff_t line_stride, texel_stride;
    float slide; // the offset in texels, from -1 to 1, to where the ray crossed the previous line
    float drop;  // metres by which the ray has descended since then
} sweep;

static float shadow_height(lv_terrain_shadow_texel texel) {
    return texel.ground + (texel.depth > 0 ? texel.depth : 0);
}

static void cast_line(const sweep *pass, lv_terrain_shadow_texel *line) {
    const lv_terrain_shadow_texel *before = line - pass->line_stride;
    for (int i = 0; i < pass->length; i++) {
        const int other = lv_clamp_int(pass->slide < 0 ? i - 1 : i + 1, 0, pass->length - 1);
        const float near = shadow_height(before[i * pass->texel_stride]),
                    far = shadow_height(before[other * pass->texel_stride]);
        lv_terrain_shadow_texel *texel = &line[i * pass->texel_stride];
        texel->depth =
            (float)lv_clamp(near + (far - near) * fabsf(pass->slide) - pass->drop - texel->ground, -MAX_CLEARANCE, 1e5);
    }
}

bool lv_terrain_shadow_map_cast(lv_terrain_shadow_map *shadow_map, lv_vec3 sun) {
    if (lv_vec3_distance(sun, shadow_map->sun) == 0)
        return false;
    shadow_map->sun = sun;
    const lv_vec2 rate = {sun.x / shadow_map->step.x, sun.y / shadow_map->step.y}; // texels a metre
    const bool by_rows = fabs(rate.y) >= fabs(rate.x);
    const double across = by_rows ? rate.y : rate.x, speed = lv_max(fabs(across), 1e-12);
    sweep pass = by_rows ? (sweep){.lines = shadow_map->rows,
                                   .length = shadow_map->cols,
                                   .line_stride = shadow_map->cols,
                                   .texel_stride = 1}
                         : (sweep){.lines = shadow_map->cols,
                                   .length = shadow_map->rows,
                                   .line_stride = 1,
                                   .texel_stride = shadow_map->cols};
    pass.slide = (float)((by_rows ? rate.x : rate.y) / speed);
    pass.drop = (float)(sun.z / speed);
    lv_terrain_shadow_texel *first = shadow_map->texels + (across > 0 ? (pass.lines - 1) * pass.line_stride : 0);
    pass.line_stride *= across > 0 ? -1 : 1;
    for (int i = 0; i < pass.length; i++)
        first[i * pass.texel_stride].depth = (float)-lv_min(pass.drop, MAX_CLEARANCE);
    for (int line = 1; line < pass.lines; line++)
        cast_line(&pass, first + line * pass.line_stride);
    if (shadow_map->is_partial)
        fade_to_edges(shadow_map);
    return true;
}

void lv_terrain_shadow_map_free(lv_terrain_shadow_map *shadow_map) {
    free(shadow_map->texels);
    *shadow_map = (lv_terrain_shadow_map){0};
}
