#include "visibility/terrain_colour.h"

#include <stdatomic.h>

#include "os/thread.h"
#include "visibility/drape_pages.h"
#include "visibility/marking_paint.h"
#include "visibility/splat_tiling.h"

// ---- Sampling textures

typedef struct texel {
    float r, g, b, a;
} texel;

// The two texels that a coordinate lies between, and the weight of the second.
typedef struct texel_pair {
    int first, second;
    float weight;
} texel_pair;

static inline texel_pair texel_pair_at(double coordinate, int side, bool repeats) {
    const double fraction = coordinate - (double)(int64_t)coordinate;
    const double at = (repeats ? fraction + (fraction < 0) : lv_clamp(coordinate, 0, 1)) * side + 0.5;
    const int second = (int)at;
    return (texel_pair){second > 0 ? second - 1 : repeats * (side - 1), second < side ? second : !repeats * (side - 1),
                        (float)(at - second)};
}

static inline float bilerp(int a, int b, int c, int d, float right, float down) {
    const float upper = (float)a + (float)(b - a) * right, lower = (float)c + (float)(d - c) * right;
    return (upper + (lower - upper) * down) * (1.0F / UINT8_MAX);
}

// Filters as GL_LINEAR_MIPMAP_NEAREST does. `footprint` is the width of the pixel in texture coordinates.
static inline texel sample_mipmaps(const lv_mipmaps *mipmaps, lv_vec2 uv, double footprint, bool repeats) {
    const lv_image *image = mipmaps->levels;
    while (image + 1 < mipmaps->levels + mipmaps->count && footprint * image->width > 1.5)
        image++;
    const texel_pair x = texel_pair_at(uv.x, image->width, repeats), y = texel_pair_at(uv.y, image->height, repeats);
    const lv_rgba *top = lv_image_at(image, 0, y.first), *bottom = lv_image_at(image, 0, y.second);
    const lv_rgba a = top[x.first], b = top[x.second], c = bottom[x.first], d = bottom[x.second];
    return (texel){bilerp(a.r, b.r, c.r, d.r, x.weight, y.weight), bilerp(a.g, b.g, c.g, d.g, x.weight, y.weight),
                   bilerp(a.b, b.b, c.b, d.b, x.weight, y.weight), bilerp(a.a, b.a, c.a, d.a, x.weight, y.weight)};
}

static lv_vec3 rgb_of(texel t) {
    return (lv_vec3){t.r, t.g, t.b};
}

// ---- Materials. The noise terms here mirror those of shaders/terrain_palette.glsl.

// What the materials share at one point.
typedef struct surface {
    const lv_terrain_evaluator *evaluator;
    const lv_terrain_point *point;
    texel broad, middle, fine; // noise at three scales, centred on zero
    double altitude, steepness;
} surface;

// Red is grass, green is rock, blue is gravel, and alpha is soft clouds. The pattern repeats every `period` metres.
static inline texel noise_at(const surface *s, double x, double y, double period) {
    const texel t = sample_mipmaps(&s->evaluator->textures.patterns, (lv_vec2){x / period, y / period},
                                   s->point->size / period, true);
    return (texel){t.r - 0.5F, t.g - 0.5F, t.b - 0.5F, t.a - 0.5F};
}

static void add_noise(surface *s) {
    const lv_grid *grid = &s->evaluator->terrain->heightfield.grid;
    const lv_vec3 at = s->point->position;
    const lv_vec2 sheared = {at.x + 0.6 * at.z, at.y - 0.45 * at.z}; // so that most cliffs are not streaked
    s->broad = noise_at(s, at.x, at.y * grid->cell.x / grid->cell.y,
                        (lv_max(grid->last_gx, grid->last_gy) + 1) * grid->cell.x / 5);
    s->middle = noise_at(s, sheared.y, sheared.x, LV_PATTERN_PERIOD / 53);
    s->fine = noise_at(s, sheared.x, sheared.y, LV_PATTERN_PERIOD / 823);
    s->altitude += 0.2 * s->broad.a + 0.06 * s->middle.a;
    s->steepness += 0.07 * s->middle.a + 0.16 * s->middle.g + 0.07 * s->fine.g;
}

static inline double ramp_at(const lv_ramp *ramp, double input) {
    if (ramp->curve == LV_CURVE_PROPORTIONAL)
        return ramp->max * input;
    const double offset = input - ramp->from, width = ramp->to - ramp->from;
    if (offset * width <= 0) // most materials are absent at most points
        return 0;
    const double t = lv_min(offset / width, 1);
    return ramp->max * (ramp->curve == LV_CURVE_SMOOTH ? t * t * (3 - 2 * t) : t);
}

static inline double height_above_sea(const surface *s) {
    const lv_terrain *terrain = s->evaluator->terrain;
    return terrain->has_water ? s->point->position.z - terrain->water_level : INFINITY;
}

static inline double input_at(const surface *s, lv_terrain_input input) {
    const lv_terrain_point *point = s->point;
    const lv_altitude_range *range = &s->evaluator->altitudes;
    switch (input) {
    case LV_INPUT_ONE:
        break;
    case LV_INPUT_ALTITUDE:
        return s->altitude;
    case LV_INPUT_SNOW_ALTITUDE:
        return s->altitude - 0.4 * s->steepness - 0.2 * point->convexity + 0.08;
    case LV_INPUT_STEEPNESS:
        return s->steepness + ramp_at(&s->evaluator->palette->alpine, s->altitude);
    case LV_INPUT_GRADIENT:
        return lv_vec2_length(point->gradient);
    case LV_INPUT_DRYNESS:
        return 0.42 + range->patchiness * s->broad.a + 0.7 * s->middle.a + point->convexity +
               range->dryness_per_metre * (point->position.z - range->middle);
    case LV_INPUT_WOOD:
        return point->wood;
    case LV_INPUT_SHORE:
        return height_above_sea(s) + 2.4 * s->middle.a + 1.2 * s->fine.r + 5 * lv_max(s->steepness - 0.1, 0);
    case LV_INPUT_ROAD:
        return point->road_distance - LV_ROAD_HALF_WIDTH + 1.3 * s->fine.a + 1.1 * s->fine.r;
    }
    return 1;
}

static inline double grit_at(const surface *s) {
    return 1 + 0.4 * s->fine.b + 0.2 * s->middle.b;
}

static inline lv_vec3 material_colour(const surface *s, const lv_terrain_material *material) {
    const lv_terrain_palette *palette = s->evaluator->palette;
    switch (material->grain) {
    case LV_GRAIN_NONE:
        break;
    case LV_GRAIN_PLANTS:
        return lv_vec3_scale(material->colour, 1 + 0.55 * s->fine.r + 0.3 * s->middle.r);
    case LV_GRAIN_ROCK:
        return lv_vec3_lerp(material->colour, material->highlight,
                            0.5 + 1.5 * s->middle.g + s->fine.g + 0.6 * s->broad.g + 0.5 * s->point->convexity);
    case LV_GRAIN_SAND:
        return lv_vec3_scale(material->colour, grit_at(s) * lv_lerp(palette->wet_sand, 1,
                                                                    ramp_at(&palette->dry_sand, height_above_sea(s))));
    case LV_GRAIN_ROAD:
        return lv_vec3_scale(material->colour,
                             grit_at(s) + 0.07 * lv_smoothstep(0.55, 0, fabs(s->point->road_distance - 0.85)));
    }
    return material->colour;
}

static lv_vec3 paint_materials(const surface *s, lv_vec3 colour, bool is_draped) {
    const lv_terrain_palette *palette = s->evaluator->palette;
    for (size_t i = 0; i < palette->material_count; i++) {
        const lv_terrain_material *material = &palette->materials[i];
        if (is_draped && !material->covers_drape)
            continue;
        const double weight = ramp_at(&material->weight, input_at(s, material->input));
        if (weight != 0)
            colour = lv_vec3_lerp(colour, material_colour(s, material), weight);
    }
    return colour;
}

// ---- The scene's own materials, as in shaders/terrain_splat.glsl

static void read_weights(const lv_splat *splat, const lv_terrain_point *point, double weights[LV_MAX_SPLAT_MATERIALS]) {
    const lv_vec2 size = lv_vec2_sub(splat->rect.max, splat->rect.min);
    const lv_vec2 uv = {(point->position.x - splat->rect.min.x) / size.x,
                        (splat->rect.max.y - point->position.y) / size.y};
    const bool is_covered = splat->covers_map || lv_rect_contains(splat->rect, lv_vec3_xy(point->position));
    weights[0] = 1;
    for (int i = 0; is_covered && i < splat->count; i += LV_SPLAT_CHANNELS) {
        const texel t = sample_mipmaps(&splat->weights[i / LV_SPLAT_CHANNELS], uv, point->size / size.x, false);
        weights[i] = t.r;
        weights[i + 1] = t.g;
        weights[i + 2] = t.b;
        weights[i + 3] = t.a;
    }
}

static lv_vec3 texture_colour(const lv_splat_material *material, const lv_terrain_point *point, bool is_feathered) {
    const lv_vec2 uv = {point->position.x / material->size, -point->position.y / material->size};
    const lv_splat_patch patch = material->is_random ? lv_splat_patch_at(uv) : (lv_splat_patch){0};
    const double footprint = point->size / material->size;
    const lv_vec3 own = rgb_of(sample_mipmaps(&material->texture, lv_vec2_add(uv, patch.offset), footprint, true));
    if (!is_feathered || patch.neighbour_weight == 0)
        return own;
    const texel other = sample_mipmaps(&material->texture, lv_vec2_add(uv, patch.neighbour_offset), footprint, true);
    return lv_vec3_lerp(own, rgb_of(other), patch.neighbour_weight);
}

// Counts the textures that have more weight than this one. Of two that are equal, the later counts as the heavier.
static int rank_of(const lv_splat *splat, const double *weights, int index) {
    int rank = 0;
    for (int i = 0; i < splat->count; i++)
        rank += splat->materials[i].texture.count &&
                (i > index ? weights[i] >= weights[index] : weights[i] > weights[index]);
    return rank;
}

static lv_vec3 splat_colour(const lv_terrain_evaluator *evaluator, const lv_terrain_point *point) {
    const lv_splat *splat = evaluator->terrain->splat;
    double weights[LV_MAX_SPLAT_MATERIALS] = {0}, sum = 0;
    read_weights(splat, point, weights);
    lv_vec3 colour = {0};
    for (int i = 0; i < splat->count; i++) {
        const lv_splat_material *material = &splat->materials[i];
        const int rank = weights[i] > 0 && material->texture.count ? rank_of(splat, weights, i) : LV_SPLAT_TEXTURES;
        const lv_vec3 own =
            rank < LV_SPLAT_TEXTURES ? texture_colour(material, point, rank == 0) : lv_rgba_fractions(material->mean);
        colour = lv_vec3_add_scaled(colour, own, weights[i]);
        sum += weights[i];
    }
    return lv_vec3_lerp(lv_vec3_scale(colour, 1 / sum), evaluator->palette->paper, evaluator->palette->paper_fraction);
}

// ---- The kinds of ground

static lv_vec3 procedural_colour(const lv_terrain_evaluator *evaluator, const lv_terrain_point *point) {
    surface s = {.evaluator = evaluator,
                 .point = point,
                 .altitude = (point->position.z - evaluator->altitudes.base) / evaluator->altitudes.span,
                 .steepness = 1 - point->normal_z + 0.12 * point->convexity};
    if (!evaluator->palette->is_cartographic)
        add_noise(&s);
    if (evaluator->terrain->splat)
        return paint_materials(&s, splat_colour(evaluator, point), true);
    return lv_vec3_scale(paint_materials(&s, (lv_vec3){0}, false),
                         1 + evaluator->palette->hollow_shade * lv_min(point->convexity, 0));
}

static lv_vec2 in_cells(const lv_grid *grid, lv_vec3 position) {
    return (lv_vec2){position.x / grid->cell.x, position.y / grid->cell.y};
}

static lv_vec3 draped_colour(const lv_terrain_evaluator *evaluator, const lv_terrain_point *point) {
    const lv_terrain_palette *palette = evaluator->palette;
    const lv_rect rect = evaluator->drape_rect;
    const lv_vec2 size = lv_vec2_sub(rect.max, rect.min);
    const lv_vec2 uv = {(point->position.x - rect.min.x) / size.x, (rect.max.y - point->position.y) / size.y};
    const bool is_covered = evaluator->terrain->drape->is_opaque || lv_rect_contains(rect, lv_vec3_xy(point->position));
    const texel own =
        is_covered ? sample_mipmaps(&evaluator->textures.drape, uv, point->size / size.x, false) : (texel){0};
    lv_vec3 colour = lv_vec3_lerp(rgb_of(own), lv_vec3_scale(palette->paper, own.a), palette->paper_fraction);
    if (own.a < 1)
        colour = lv_vec3_add_scaled(colour, procedural_colour(evaluator, point), 1 - own.a);
    return paint_materials(&(surface){.evaluator = evaluator, .point = point}, colour, true);
}

// Composites the cell's layer stack from the top down.
static lv_vec3 layered_colour(const lv_terrain_evaluator *evaluator, const lv_terrain_point *point) {
    const lv_grid *grid = &evaluator->terrain->heightfield.grid;
    const lv_terrain_textures *textures = &evaluator->textures;
    const lv_layer_map *map = &textures->map;
    const lv_image *cells = map->colours.levels;
    const lv_vec2 at = lv_vec2_sub(in_cells(grid, point->position), (lv_vec2){grid->first_gx, grid->first_gy});
    const int x = (int)lv_clamp(at.x, 0, cells->width - 1), y = (int)lv_clamp(at.y, 0, cells->height - 1);
    const lv_vec2 uv = {at.x - x, 1 - (at.y - y)};
    const double footprint = point->size / grid->cell.x;
    lv_vec3 colour = {0};
    double uncovered = 1;
    for (const lv_layer_texel *layer = &map->table.items[map->cells[y * cells->width + x]]; uncovered > 0; layer++) {
        lv_vec2 mask_uv = uv;
        for (int i = 0; i < layer->turns; i++)
            mask_uv = (lv_vec2){1 - mask_uv.y, mask_uv.x};
        const double transparency =
            layer->mask ? sample_mipmaps(&textures->masks.layers[layer->mask - 1], mask_uv, footprint, false).r : 0;
        const texel own = sample_mipmaps(&textures->types.layers[layer->type], lv_vec2_scale(uv, layer->repeats),
                                         footprint * layer->repeats, true);
        colour = lv_vec3_add_scaled(colour, rgb_of(own), uncovered * (1 - transparency));
        uncovered *= transparency;
    }
    return colour;
}

// Interpolates the flat colours of the types at the cell's corners, the dry ones and the water apart. The shoreline is
// where the water's weight is one half, and the distance to it is estimated from that weight's gradient.
static lv_terrain_colours corner_colours(const lv_terrain_evaluator *evaluator, const lv_terrain_point *point) {
    const lv_grid *grid = &evaluator->terrain->heightfield.grid;
    const lv_vec2 at = in_cells(grid, point->position);
    const int gx = (int)lv_clamp(at.x, grid->first_gx, grid->last_gx - 1),
              gy = (int)lv_clamp(at.y, grid->first_gy, grid->last_gy - 1);
    const lv_layer_stack *stack = lv_layer_lookup_at(point->lookup, gx, gy);
    const double east = lv_clamp(at.x - gx, 1e-6, 1 - 1e-6), north = lv_clamp(at.y - gy, 1e-6, 1 - 1e-6);
    lv_vec3 sums[2] = {{0}}; // dry, then water
    double weights[2] = {1e-30, 1e-30};
    lv_vec2 towards_water = {0, 0};
    for (lv_corner corner = LV_SW; corner < LV_CORNERS; corner++) {
        const uint8_t type = stack->corner_types[corner];
        const bool is_water = evaluator->terrain->layer_set.types[type].is_water;
        const double weight_x = lv_corner_east(corner) ? east : 1 - east,
                     weight_y = lv_corner_north(corner) ? north : 1 - north;
        sums[is_water] = lv_vec3_add_scaled(sums[is_water], evaluator->type_colours[type], weight_x * weight_y);
        weights[is_water] += weight_x * weight_y;
        towards_water.x += is_water * (2 * lv_corner_east(corner) - 1) * weight_y;
        towards_water.y += is_water * (2 * lv_corner_north(corner) - 1) * weight_x;
    }
    const double cells_per_pixel = lv_min(point->size / grid->cell.x, 0.5);
    return (lv_terrain_colours){lv_vec3_scale(sums[0], 1 / weights[0]), lv_vec3_scale(sums[1], 1 / weights[1]),
                                (weights[1] - 0.5) / lv_max(lv_vec2_length(towards_water) * cells_per_pixel, 1e-9)};
}

static lv_vec3 with_markings(const lv_terrain_evaluator *evaluator, const lv_terrain_point *point, lv_vec3 ground) {
    const lv_rect rect = evaluator->markings_rect;
    if (!evaluator->textures.markings.count || !lv_rect_contains(rect, lv_vec3_xy(point->position)))
        return ground;
    const lv_vec2 size = lv_vec2_sub(rect.max, rect.min);
    const lv_vec2 uv = {(point->position.x - rect.min.x) / size.x, (rect.max.y - point->position.y) / size.y};
    const texel own = sample_mipmaps(&evaluator->textures.markings, uv, point->size / size.x, false);
    return lv_vec3_add_scaled(rgb_of(own), ground, 1 - own.a);
}

lv_terrain_colours lv_terrain_colour(const lv_terrain_evaluator *evaluator, const lv_terrain_point *point) {
    const bool is_layered = evaluator->terrain->layer_set.type_count;
    if (is_layered && evaluator->palette->is_cartographic) {
        lv_terrain_colours colours = corner_colours(evaluator, point);
        colours.ground = with_markings(evaluator, point, colours.ground);
        return colours;
    }
    const lv_vec3 ground = is_layered                        ? layered_colour(evaluator, point)
                           : evaluator->textures.drape.count ? draped_colour(evaluator, point)
                                                             : procedural_colour(evaluator, point);
    return (lv_terrain_colours){with_markings(evaluator, point, ground), evaluator->palette->sea.shallow, -INFINITY};
}

lv_vec3 lv_terrain_colour_through_sea(const lv_terrain_evaluator *evaluator, const lv_terrain_point *point) {
    const lv_sea_colours *sea = &evaluator->palette->sea;
    const double depth = lv_sea_apparent_depth(sea, evaluator->terrain, point->position.z);
    lv_vec3 colour = sea->shallow;
    if (depth <= sea->opaque_depth) {
        const lv_vec3 bed = lv_terrain_colour(evaluator, point).ground;
        if (depth <= 0)
            return bed;
        colour = lv_vec3_lerp(sea->shallow, bed, exp(-sea->shallow_rate * depth));
    }
    return lv_vec3_lerp(sea->deep, colour, expf((float)-sea->deep_rate * (float)depth));
}

// ---- Opening

typedef struct type_colour_job {
    lv_terrain_evaluator *evaluator;
    lv_assets *assets;
    atomic_bool out_of_memory;
} type_colour_job;

// A type's flat colour is the mean of its texture. A dry one is brightened by taking the square root.
static void compute_type_colour(void *context, int index) {
    type_colour_job *job = context;
    const lv_terrain_palette *palette = job->evaluator->palette;
    const lv_terrain_type *type = &job->evaluator->terrain->layer_set.types[index];
    lv_image image;
    lv_error err;
    if (!lv_assets_texture(job->assets, type->texture, &image, &err)) {
        job->out_of_memory = true;
        return;
    }
    lv_image_make_opaque(&image);
    const lv_vec3 mean = lv_rgba_fractions(lv_image_mean(&image)), bright = {sqrt(mean.x), sqrt(mean.y), sqrt(mean.z)};
    job->evaluator->type_colours[index] = type->is_water
                                              ? lv_vec3_lerp(mean, palette->sea.shallow, palette->water_fraction)
                                              : lv_vec3_lerp(bright, palette->paper, palette->paper_fraction);
    lv_image_free(&image);
}

// Loads only what this terrain's kind of ground needs.
static bool load_cartographic(lv_terrain_evaluator *evaluator, const lv_world *world, lv_error *err) {
    const lv_terrain *terrain = evaluator->terrain;
    lv_terrain_textures *textures = &evaluator->textures;
    if (terrain->layer_set.type_count) {
        type_colour_job job = {evaluator, lv_world_assets(world)};
        lv_parallel_for(terrain->layer_set.type_count, compute_type_colour, &job);
        return !job.out_of_memory || lv_out_of_memory(err);
    }
    lv_world_height_range(world, &textures->lowest, &textures->highest);
    return !terrain->drape || lv_drape_mipmaps(terrain->drape, &textures->drape, err);
}

bool lv_terrain_evaluator_open(lv_terrain_evaluator *evaluator, const lv_world *world,
                               const lv_terrain_palette *palette, lv_error *err) {
    *evaluator = (lv_terrain_evaluator){.world = world,
                                        .terrain = lv_world_terrain(world),
                                        .palette = palette,
                                        .markings_rect = lv_drape_layout_of(world, LV_DRAPE_MARKINGS).rect};
    const bool ok = palette->is_cartographic ? load_cartographic(evaluator, world, err)
                                             : lv_terrain_textures_make(world, false, &evaluator->textures, err);
    if (evaluator->terrain->drape)
        evaluator->drape_rect = evaluator->terrain->drape->rect;
    evaluator->altitudes =
        lv_altitude_range_of(palette, evaluator->terrain, evaluator->textures.lowest, evaluator->textures.highest);
    return ok;
}

// Replaces mipmaps with one blank level that covers a rectangle.
static bool begin_image(lv_mipmaps *mipmaps, lv_rect rect, lv_vec2 pixel, lv_error *err) {
    lv_image image;
    if (!lv_image_new(&image, (int64_t)lv_clamp((rect.max.x - rect.min.x) / pixel.x, 1, LV_IMAGE_MAX_SIDE),
                      (int64_t)lv_clamp((rect.max.y - rect.min.y) / pixel.y, 1, LV_IMAGE_MAX_SIDE), err))
        return false;
    lv_mipmaps_free(mipmaps);
    *mipmaps = (lv_mipmaps){1, {image}};
    return true;
}

static bool focus_markings(lv_terrain_evaluator *evaluator, lv_rect rect, double pixel, lv_error *err) {
    if (lv_rects_overlap(rect, lv_marking_extent(evaluator->world))) {
        evaluator->markings_rect = rect;
        return begin_image(&evaluator->textures.markings, rect, (lv_vec2){pixel * (1 - 1e-9), pixel * (1 - 1e-9)},
                           err) &&
               lv_marking_paint(evaluator->world, rect, evaluator->palette->is_cartographic,
                                evaluator->textures.markings.levels, err);
    }
    return true;
}

static bool focus_drape(lv_terrain_evaluator *evaluator, lv_rect rect, double pixel, lv_error *err) {
    const lv_drape *drape = evaluator->terrain->drape;
    if (!drape || !drape->finer_levels)
        return true;
    const lv_vec2 finest = lv_drape_pixel(drape);
    rect = lv_rect_intersection(lv_rect_grow(rect, pixel), drape->rect);
    if (lv_rect_is_empty(rect) || pixel >= ldexp(lv_max(finest.x, finest.y), drape->finer_levels))
        return true;
    evaluator->drape_rect = rect;
    return begin_image(&evaluator->textures.drape, rect,
                       (lv_vec2){lv_max(pixel, finest.x / 2), lv_max(pixel, finest.y / 2)}, err) &&
           lv_drape_read(drape, rect, evaluator->textures.drape.levels, err);
}

bool lv_terrain_evaluator_focus(lv_terrain_evaluator *evaluator, lv_rect rect, double pixel, lv_error *err) {
    return focus_drape(evaluator, rect, pixel, err) && focus_markings(evaluator, rect, pixel, err);
}

void lv_terrain_evaluator_close(lv_terrain_evaluator *evaluator) {
    lv_terrain_textures_free(&evaluator->textures);
}
