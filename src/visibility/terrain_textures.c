#include "visibility/terrain_textures.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "model/builtin/builtin.h"
#include "os/thread.h"
#include "terrain/shading.h"
#include "visibility/drape_pages.h"
#include "visibility/open_sea.h"

enum { MAX_SIDE = 1024, MAX_LAYERS = 256 };

// The state of loading one lv_layer_images. The only possible failure is running out of memory.
typedef struct array_job {
    const lv_world *world;
    lv_layer_images *array;
    lv_texture_id ids[MAX_LAYERS];
    lv_image images[MAX_LAYERS];
    lv_rgba means[MAX_LAYERS];
    bool are_water[MAX_LAYERS];
    int side;
    atomic_bool has_failed;
} array_job;

static bool replace(lv_image *image, bool (*make)(const lv_image *, lv_image *, lv_error *)) {
    lv_image old = *image;
    lv_error err;
    const bool ok = make(&old, image, &err);
    lv_image_free(&old);
    return ok;
}

static void decode_layer(void *context, int layer) {
    array_job *s = context;
    lv_image *image = &s->images[layer];
    lv_error err;
    bool ok = lv_assets_texture(lv_world_assets(s->world), s->ids[layer], image, &err);
    lv_image_make_opaque(image); // the ground is opaque, whatever alpha its image has
    while (ok && (image->width > MAX_SIDE || image->height > MAX_SIDE))
        ok = replace(image, lv_image_halve);
    s->means[layer] = lv_image_mean(image);
    if (s->are_water[layer]) {
        s->means[layer].a = 0;
        for (size_t i = 0; i < lv_image_area(image); i++)
            image->pixels[i].a = 0;
    }
    s->has_failed |= !ok;
}

static void finish_layer(void *context, int layer) {
    array_job *s = context;
    lv_image image = s->images[layer];
    lv_error err;
    const bool fits = image.width == s->side && image.height == s->side;
    if (fits)
        s->images[layer] = (lv_image){0};
    s->has_failed |= (!fits && !lv_image_resize(&s->images[layer], s->side, s->side, &image, &err)) ||
                     !lv_mipmaps_make(&s->array->layers[layer], image, 0, &err);
}

// Every image is resized to match the largest.
static bool make_array(array_job *s, int count) {
    *s->array = (lv_layer_images){count, calloc((size_t)count, sizeof(lv_mipmaps))};
    if (!s->array->layers)
        return false;
    lv_parallel_for(count, decode_layer, s);
    for (int i = 0; i < count; i++)
        s->side = (int)lv_max(s->side, lv_max(s->images[i].width, s->images[i].height));
    if (!s->has_failed)
        lv_parallel_for(count, finish_layer, s);
    for (int i = 0; i < count; i++)
        lv_image_free(&s->images[i]);
    return !s->has_failed;
}

static bool make_layer_images(const lv_world *world, lv_terrain_textures *textures, lv_error *err) {
    const lv_terrain_layer_set *layer_set = &lv_world_terrain(world)->layer_set;
    array_job types = {.world = world, .array = &textures->types}, masks = {.world = world, .array = &textures->masks};
    for (int i = 0; i < layer_set->type_count; i++) {
        types.ids[i] = layer_set->types[i].texture;
        types.are_water[i] = layer_set->types[i].is_water;
    }
    for (int i = 0; i < layer_set->mask_count; i++)
        masks.ids[i] = layer_set->masks[i];
    return ((make_array(&types, layer_set->type_count) && make_array(&masks, layer_set->mask_count)) ||
            lv_out_of_memory(err)) &&
           lv_layer_map_make(world, types.means, masks.means, &textures->map, err);
}

enum { LAYERS, NORMAL_MAP, DRAPE, MARKINGS, PATTERNS, HEIGHT_RANGE, PARTS };

typedef struct textures_job {
    const lv_world *world;
    bool is_plain;
    lv_terrain_textures *textures;
    lv_error errors[PARTS];
} textures_job;

static bool make_normal_map(const lv_terrain *terrain, lv_mipmaps *mipmaps, lv_error *err) {
    lv_image image;
    if (!lv_normal_map_make(&terrain->heightfield, &image, err))
        return false;
    if (terrain->has_water)
        lv_open_sea_mark(&terrain->heightfield, terrain->water_level, &image);
    return lv_mipmaps_make(mipmaps, image, 0, err);
}

static bool make_part(const textures_job *m, int part, lv_error *err) {
    const lv_terrain *terrain = lv_world_terrain(m->world);
    lv_terrain_textures *textures = m->textures;
    lv_image image;
    if (part == HEIGHT_RANGE)
        lv_world_height_range(m->world, &textures->lowest, &textures->highest);
    if (part == PATTERNS)
        return lv_builtin_patterns(&image, err) && lv_mipmaps_make(&textures->patterns, image, 0, err);
    if (m->is_plain)
        return true;
    if (part == NORMAL_MAP)
        return terrain->heightfield.pager || make_normal_map(terrain, &textures->normal_map, err);
    if (part == DRAPE || part == MARKINGS) {
        const lv_drape_kind kind = part == DRAPE ? LV_DRAPE_IMAGE : LV_DRAPE_MARKINGS;
        return !lv_drape_layout_of(m->world, kind).width ||
               lv_drape_overview(m->world, kind, part == DRAPE ? &textures->drape : &textures->markings, err);
    }
    return part != LAYERS || !terrain->layer_set.type_count || make_layer_images(m->world, textures, err);
}

static void run_part(void *context, int part) {
    textures_job *m = context;
    if (make_part(m, part, &m->errors[part]))
        m->errors[part].code = LV_OK;
}

// The parts are made in parallel, because each has steps that only one thread can do.
bool lv_terrain_textures_make(const lv_world *world, bool is_plain, lv_terrain_textures *textures, lv_error *err) {
    textures_job m = {.world = world, .is_plain = is_plain, .textures = textures};
    *textures = (lv_terrain_textures){.is_plain = is_plain};
    lv_parallel_for(PARTS, run_part, &m);
    for (int part = 0; part < PARTS; part++) {
        if (m.errors[part].code) {
            *err = m.errors[part];
            return false;
        }
    }
    return true;
}

static void free_array(lv_layer_images *array) {
    for (int i = 0; array->layers && i < array->count; i++)
        lv_mipmaps_free(&array->layers[i]);
    free(array->layers);
}

void lv_terrain_textures_free(lv_terrain_textures *textures) {
    lv_mipmaps_free(&textures->patterns);
    lv_mipmaps_free(&textures->normal_map);
    lv_mipmaps_free(&textures->drape);
    lv_mipmaps_free(&textures->markings);
    free_array(&textures->types);
    free_array(&textures->masks);
    lv_layer_map_free(&textures->map);
    *textures = (lv_terrain_textures){0};
}

enum { MAX_COLUMNS = LV_NORMAL_MAP_MAX_CELLS + 3 }; // the samples, and one more at each end
enum { BAND_ROWS = 32 };                            // rows per parallel job

int lv_normal_map_level(const lv_grid *grid) {
    int level = 0;
    while (lv_max(grid->last_gx - grid->first_gx, grid->last_gy - grid->first_gy) > LV_NORMAL_MAP_MAX_CELLS << level)
        level++;
    return level;
}

static int count_cells(int first, int last, int level) {
    return (last - first + (1 << level) - 1) >> level;
}

lv_vec2 lv_normal_map_size(const lv_grid *grid) {
    const int level = lv_normal_map_level(grid);
    return (lv_vec2){count_cells(grid->first_gx, grid->last_gx, level) + 1,
                     count_cells(grid->first_gy, grid->last_gy, level) + 1};
}

bool lv_normal_map_new(const lv_grid *grid, lv_image *image, lv_error *err) {
    const lv_vec2 size = lv_normal_map_size(grid);
    return lv_image_new(image, (int64_t)size.x, (int64_t)size.y, err);
}

typedef struct normal_map_job {
    const lv_heightfield *heightfield;
    lv_image *image;
    int gx[MAX_COLUMNS], gy[MAX_COLUMNS];
    float per_run[MAX_COLUMNS]; // 1 / the metres between each column's two neighbours
    atomic_bool out_of_memory;
} normal_map_job;

// `fraction` is from -1 to 1.
static inline uint8_t byte_of(float fraction) {
    return (uint8_t)(int)(128 + 127.49F * fraction);
}

// Has no branches, so that it is vectorised. `z` points at the row's second sample.
static void shade_row_without_voids(lv_rgba *restrict pixels, const double *z, int cols, const float *per_run,
                                    float per_rise_run, float per_step) {
    for (int i = 0; i < cols - 2; i++) {
        const float east = (float)(z[i + 1] - z[i - 1]) * per_run[i],
                    north = (float)(z[i + cols] - z[i - cols]) * per_rise_run;
        const float per_length = -1 / sqrtf(1 + east * east + north * north);
        const float convexity = 2 * per_step * (float)(4 * z[i] - z[i - 1] - z[i + 1] - z[i - cols] - z[i + cols]);
        const float clamped = (fabsf(convexity + 1) - fabsf(convexity - 1)) / 2; // to -1..1
        pixels[i] = (lv_rgba){byte_of(east * per_length), byte_of(north * per_length), byte_of(clamped), 255};
    }
}

// `heights` holds the row and those on either side.
static void shade_row(const normal_map_job *job, const double *heights, int row, bool has_voids) {
    const lv_vec2 cell = job->heightfield->grid.cell;
    const int cols = job->image->width + 2, *gy = &job->gy[row];
    const double step = lv_vec2_length(cell) * (job->gx[2] - job->gx[1]);
    if (!has_voids)
        shade_row_without_voids(lv_image_at(job->image, 0, row), &heights[cols + 1], cols, &job->per_run[1],
                                (float)(1 / ((gy[2] - gy[0]) * cell.y)), (float)(1 / step));
    for (int i = 1; has_voids && i + 1 < cols; i++) {
        const double *z = &heights[cols + i];
        const lv_vec3 normal =
            isnan(*z) ? (lv_vec3){0, 0, 1} : lv_smooth_normal(heights, job->gx, cols, gy, cell, i, 1, *z);
        const double convexity = (4 * z[0] - z[-1] - z[1] - z[-cols] - z[cols]) / step;
        *lv_image_at(job->image, i - 1, row) =
            (lv_rgba){lv_image_byte(0.5 + normal.x / 2), lv_image_byte(0.5 + normal.y / 2),
                      lv_image_byte(isnan(convexity) ? 0.5 : 0.5 + convexity), 255};
    }
}

static void shade_band(void *context, int band) {
    normal_map_job *job = context;
    const int first = band * BAND_ROWS, rows = lv_clamp_int(job->image->height - first, 1, BAND_ROWS);
    const size_t cols = (size_t)job->image->width + 2, count = cols * (size_t)(rows + 2);
    double *heights = malloc(count * sizeof *heights);
    job->out_of_memory |= !heights;
    if (!heights)
        return;
    job->heightfield->read(job->heightfield->source, job->gx, (int)cols, &job->gy[first], rows + 2, heights);
    size_t voids = 0;
    for (size_t i = 0; !job->heightfield->samples.first && i < count; i++)
        voids += isnan(heights[i]) != 0;
    for (int row = 0; row < rows; row++)
        shade_row(job, &heights[(size_t)row * cols], first + row, voids > 0);
    free(heights);
}

bool lv_normal_map_make(const lv_heightfield *heightfield, lv_image *image, lv_error *err) {
    const lv_grid *grid = &heightfield->grid;
    const int level = lv_normal_map_level(grid);
    if (!lv_normal_map_new(grid, image, err))
        return false;
    normal_map_job job = {.heightfield = heightfield, .image = image};
    lv_grid_tile_samples(grid, (lv_tile){level, 0, 0}, -1, MAX_COLUMNS, job.gx, job.gy);
    for (int i = 1; i <= image->width; i++)
        job.per_run[i] = (float)(1 / ((job.gx[i + 1] - job.gx[i - 1]) * grid->cell.x));
    lv_parallel_for((image->height + BAND_ROWS - 1) / BAND_ROWS, shade_band, &job);
    if (job.out_of_memory)
        lv_image_free(image);
    return !job.out_of_memory || lv_out_of_memory(err);
}
