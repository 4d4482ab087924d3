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

static void sample_ground(const lv_terrain_shadow_map *map, const lv_heightfield *heightfield, lv_area area) {
    for (int row = area.row; row < area.row + area.rows; row++) {
        lv_vec2 points[MAX_SIDE];
        double heights[MAX_SIDE];
        for (int i = 0; i < area.cols; i++)
            points[i] = lv_vec2_add(map->map.min, (lv_vec2){(area.col + i) * map->step.x, row * map->step.y});
        lv_sample_heights(heightfield, points, (size_t)area.cols, heights);
        for (int i = 0; i < area.cols; i++)
            map->texels[row * map->cols + area.col + i].ground = (float)lv_max(NO_GROUND, heights[i]);
    }
}

bool lv_terrain_shadow_map_make(lv_terrain_shadow_map *shadow_map, const lv_heightfield *heightfield) {
    const lv_grid *grid = &heightfield->grid;
    *shadow_map = (lv_terrain_shadow_map){.map = lv_grid_rect(grid),
                                          .cols = count_texels(grid->last_gx - grid->first_gx),
                                          .rows = count_texels(grid->last_gy - grid->first_gy)};
    shadow_map->step = (lv_vec2){(shadow_map->map.max.x - shadow_map->map.min.x) / (shadow_map->cols - 1),
                                 (shadow_map->map.max.y - shadow_map->map.min.y) / (shadow_map->rows - 1)};
    shadow_map->texels = malloc((size_t)shadow_map->cols * (size_t)shadow_map->rows * sizeof *shadow_map->texels);
    if (shadow_map->texels)
        sample_ground(shadow_map, heightfield, (lv_area){0, 0, shadow_map->cols, shadow_map->rows});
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
    bool by_rows, is_reversed;
    lv_terrain_shadow_texel *first;
    int lines, length;
    ptrdiff_t line_stride, texel_stride;
    float slide; // the offset in texels, from -1 to 1, to where the ray crossed the previous line
    float drop;  // metres by which the ray has descended since then
} sweep;

static float shadow_height(lv_terrain_shadow_texel texel) {
    return texel.ground + (texel.depth > 0 ? texel.depth : 0);
}

static sweep sweep_of(const lv_terrain_shadow_map *map) {
    const lv_vec2 rate = {map->sun.x / map->step.x, map->sun.y / map->step.y}; // texels a metre
    const bool by_rows = fabs(rate.y) >= fabs(rate.x);
    const double across = by_rows ? rate.y : rate.x, speed = lv_max(fabs(across), 1e-12);
    sweep pass = {.by_rows = by_rows,
                  .is_reversed = across > 0,
                  .lines = by_rows ? map->rows : map->cols,
                  .length = by_rows ? map->cols : map->rows,
                  .line_stride = by_rows ? map->cols : 1,
                  .texel_stride = by_rows ? 1 : map->cols,
                  .slide = (float)((by_rows ? rate.x : rate.y) / speed),
                  .drop = (float)(map->sun.z / speed)};
    pass.first = map->texels + (pass.is_reversed ? (pass.lines - 1) * pass.line_stride : 0);
    pass.line_stride *= pass.is_reversed ? -1 : 1;
    return pass;
}

// Texels of a line, both ends included. There are none if first > last.
typedef struct run {
    int first, last;
} run;

// Returns the texels whose depth has changed.
static run cast_line(const sweep *pass, int index, run texels) {
    lv_terrain_shadow_texel *line = pass->first + index * pass->line_stride;
    const lv_terrain_shadow_texel *before = line - pass->line_stride;
    run changed = {pass->length, -1};
    for (int i = texels.first; i <= texels.last; i++) {
        const int other = lv_clamp_int(pass->slide < 0 ? i - 1 : i + 1, 0, pass->length - 1);
        const float near = shadow_height(before[i * pass->texel_stride]),
                    far = shadow_height(before[other * pass->texel_stride]);
        lv_terrain_shadow_texel *texel = &line[i * pass->texel_stride];
        const float depth =
            (float)lv_clamp(near + (far - near) * fabsf(pass->slide) - pass->drop - texel->ground, -MAX_CLEARANCE, 1e5);
        if (depth != texel->depth)
            changed = (run){changed.last < 0 ? i : changed.first, i};
        texel->depth = depth;
    }
    return changed;
}

bool lv_terrain_shadow_map_cast(lv_terrain_shadow_map *shadow_map, lv_vec3 sun) {
    if (lv_vec3_distance(sun, shadow_map->sun) == 0)
        return false;
    shadow_map->sun = sun;
    const sweep pass = sweep_of(shadow_map);
    for (int i = 0; i < pass.length; i++)
        pass.first[i * pass.texel_stride].depth = (float)-lv_min(pass.drop, MAX_CLEARANCE);
    for (int line = 1; line < pass.lines; line++)
        cast_line(&pass, line, (run){0, pass.length - 1});
    if (shadow_map->is_partial)
        fade_to_edges(shadow_map);
    return true;
}

static run run_union(run a, run b) {
    return (run){a.first < b.first ? a.first : b.first, a.last > b.last ? a.last : b.last};
}

// Follows the light from an area of new ground until no depth changes any more. Returns the area that it went over.
static lv_area recast(const lv_terrain_shadow_map *map, lv_area area) {
    const sweep pass = sweep_of(map);
    const run cols = {area.col, area.col + area.cols - 1}, rows = {area.row, area.row + area.rows - 1};
    const run ground = pass.by_rows ? cols : rows, across = pass.by_rows ? rows : cols;
    run lines = pass.is_reversed ? (run){pass.lines - 1 - across.last, pass.lines - 1 - across.first} : across;
    run changed = ground, all = ground;
    const int last_of_ground = lines.last;
    for (int line = lines.first > 0 ? lines.first : 1; line < pass.lines && changed.first <= changed.last; line++) {
        const run texels = {lv_clamp_int(changed.first - 1, 0, pass.length - 1),
                            lv_clamp_int(changed.last + 1, 0, pass.length - 1)};
        changed = cast_line(&pass, line, texels);
        changed = line <= last_of_ground ? run_union(changed, ground) : changed;
        all = run_union(all, texels);
        lines = run_union(lines, (run){line, line});
    }
    const int first = pass.is_reversed ? pass.lines - 1 - lines.last : lines.first,
              count = lines.last - lines.first + 1;
    return pass.by_rows ? (lv_area){all.first, first, all.last - all.first + 1, count}
                        : (lv_area){first, all.first, count, all.last - all.first + 1};
}

lv_area lv_terrain_shadow_map_update(lv_terrain_shadow_map *shadow_map, const lv_heightfield *heightfield,
                                     lv_rect changed) {
    changed = lv_rect_intersection(changed, shadow_map->map);
    if (lv_rect_is_empty(changed))
        return (lv_area){0};
    const lv_vec2 min = lv_vec2_sub(changed.min, shadow_map->map.min),
                  max = lv_vec2_sub(changed.max, shadow_map->map.min);
    const int x = (int)(min.x / shadow_map->step.x), y = (int)(min.y / shadow_map->step.y);
    const lv_area area = {x, y, (int)lv_min(ceil(max.x / shadow_map->step.x), shadow_map->cols - 1) - x + 1,
                          (int)lv_min(ceil(max.y / shadow_map->step.y), shadow_map->rows - 1) - y + 1};
    sample_ground(shadow_map, heightfield, area);
    if (shadow_map->is_partial) // its depths have been faded, and must all be cast again
        shadow_map->sun = (lv_vec3){0};
    return lv_vec3_length(shadow_map->sun) > 0 ? recast(shadow_map, area) : area;
}

void lv_terrain_shadow_map_free(lv_terrain_shadow_map *shadow_map) {
    free(shadow_map->texels);
    *shadow_map = (lv_terrain_shadow_map){0};
}
