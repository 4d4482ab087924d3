#include "tools/export/materials.h"

#include "os/thread.h"
#include "terrain/shading.h"
#include "visibility/terrain_colour.h"

enum { RING_SIDE = LV_PATCH_SIDE + 2 }; // a patch with a border of one sample

// Metres.
#define MAX_PIXEL_SIZE 0.4 // at most, if it fits. Small cells, a fine drape or materials give smaller pixels
#define ROAD_REACH 8.0     // a road has no effect further than this from its centre line

typedef struct bake_job {
    const lv_world *world;
    lv_terrain_evaluator evaluator;
    bool with_sea;
    lv_rect rect;
    lv_vec2 pixel;
    lv_tile first, last; // at the level at which the terrain is read
    lv_image *image;     // until a pixel is coloured, its alpha holds its nearness to a road
} bake_job;

static int count_pixels(double metres, double finest) {
    int side = 1;
    while (side < LV_TERRAIN_IMAGE_MAX_SIDE && side * finest < metres)
        side *= 2;
    return side;
}

// Returns the pixels whose centres are in a rectangle, counted from the south-west. The east and north edges are
// exclusive.
static lv_region pixels_in(const bake_job *b, lv_rect r) {
    return (lv_region){(int)lv_clamp(ceil((r.min.x - b->rect.min.x) / b->pixel.x - 0.5), 0, b->image->width),
                       (int)lv_clamp(ceil((r.min.y - b->rect.min.y) / b->pixel.y - 0.5), 0, b->image->height),
                       (int)lv_clamp(ceil((r.max.x - b->rect.min.x) / b->pixel.x - 0.5), 0, b->image->width),
                       (int)lv_clamp(ceil((r.max.y - b->rect.min.y) / b->pixel.y - 0.5), 0, b->image->height)};
}

static lv_vec2 centre_of(const bake_job *b, int x, int y) {
    return (lv_vec2){b->rect.min.x + (x + 0.5) * b->pixel.x, b->rect.min.y + (y + 0.5) * b->pixel.y};
}

static lv_rgba *pixel_at(const bake_job *b, int x, int y) {
    return lv_image_at(b->image, x, b->image->height - 1 - y);
}

static void mark_road(const bake_job *b, lv_vec2 from, lv_vec2 to) {
    const lv_region near = pixels_in(b, lv_rect_grow(lv_rect_between(from, to), ROAD_REACH));
    for (int y = near.south; y < near.north; y++) {
        for (int x = near.west; x < near.east; x++) {
            const double distance = lv_vec2_length(lv_vec2_to_segment(centre_of(b, x, y), from, to));
            pixel_at(b, x, y)->a = (uint8_t)lv_max(pixel_at(b, x, y)->a, lv_image_byte(1 - distance / ROAD_REACH));
        }
    }
}

typedef lv_terrain_point tile_points[LV_PATCH_SIDE][LV_PATCH_SIDE];

// A void is never visible, so it may have any height.
static void read_tile(const bake_job *b, lv_tile tile, lv_patch *patch, tile_points points) {
    const lv_heightfield *heightfield = &b->evaluator.terrain->heightfield;
    int gx[RING_SIDE], gy[RING_SIDE];
    double ring[RING_SIDE * RING_SIDE];
    lv_cover cover;
    lv_heightfield_patch(heightfield, tile, patch);
    lv_world_cover(b->world, patch, &cover);
    lv_grid_tile_samples(&heightfield->grid, tile, -1, RING_SIDE, gx, gy);
    heightfield->read(heightfield->source, gx, RING_SIDE, gy, RING_SIDE, ring);
    const double step = 2 * lv_vec2_length(heightfield->grid.cell) * (1 << tile.level);
    for (int j = 0; j < LV_PATCH_SIDE; j++) {
        for (int i = 0; i < LV_PATCH_SIDE; i++) {
            const double z = isnan(patch->z[j][i]) ? b->evaluator.textures.lowest : patch->z[j][i];
            const double *at = &ring[(j + 1) * RING_SIDE + i + 1];
            const double convexity = 2 * (4 * z - at[-1] - at[1] - at[-RING_SIDE] - at[RING_SIDE]) / step;
            points[j][i] = (lv_terrain_point){
                .position.z = z,
                .normal_z = lv_smooth_normal(ring, gx, RING_SIDE, gy, heightfield->grid.cell, i + 1, j + 1, z).z,
                .convexity = isnan(convexity) ? 0 : lv_clamp(convexity, -1, 1),
                .wood = cover.samples[j][i].wood};
        }
    }
}

// Finds the cell of a patch that contains a coordinate, and returns the fraction of the way across it.
static double find_cell(const int samples[LV_PATCH_SIDE], double at, int *cell) {
    *cell = 0;
    while (*cell + 1 < LV_BLOCK_SIDE && samples[*cell + 1] <= at && samples[*cell + 1] < samples[*cell + 2])
        ++*cell;
    return (at - samples[*cell]) / (samples[*cell + 1] - samples[*cell]);
}

// Heights come from the mesh's own triangles, so that the shore lies exactly where the water meets them.
static lv_terrain_point interpolate(const lv_patch *patch, tile_points points, lv_vec2 point) {
    int i, j;
    const double s = find_cell(patch->gx, point.x / patch->cell.x, &i),
                 t = find_cell(patch->gy, point.y / patch->cell.y, &j);
    lv_terrain_point result = {{point.x, point.y}};
    double z[LV_CORNERS];
    for (lv_corner corner = LV_SW; corner < LV_CORNERS; corner++) {
        const lv_terrain_point *at = &points[j + lv_corner_north(corner)][i + lv_corner_east(corner)];
        const double fraction = (lv_corner_east(corner) ? s : 1 - s) * (lv_corner_north(corner) ? t : 1 - t);
        z[corner] = at->position.z;
        result.normal_z += fraction * at->normal_z;
        result.convexity += fraction * at->convexity;
        result.wood += fraction * at->wood;
    }
    result.position.z = lv_pick_facet(lv_patch_diagonal(patch, i, j), z, s, t).z;
    return result;
}

static void bake_tile(const bake_job *b, lv_tile tile) {
    lv_patch patch;
    tile_points points;
    read_tile(b, tile, &patch, points);
    const lv_region own = pixels_in(b, lv_patch_rect(&patch));
    for (int y = own.south; y < own.north; y++) {
        for (int x = own.west; x < own.east; x++) {
            lv_rgba *pixel = pixel_at(b, x, y);
            lv_terrain_point result = interpolate(&patch, points, centre_of(b, x, y));
            result.road_distance = ROAD_REACH * (1 - pixel->a / 255.0);
            result.size = lv_max(b->pixel.x, b->pixel.y);
            const lv_vec3 c = b->with_sea ? lv_terrain_colour_through_sea(&b->evaluator, &result)
                                          : lv_terrain_colour(&b->evaluator, &result).ground;
            *pixel = (lv_rgba){lv_image_byte(c.x), lv_image_byte(c.y), lv_image_byte(c.z), UINT8_MAX};
        }
    }
}

static void bake_row_of_tiles(void *context, int row) {
    const bake_job *b = context;
    for (int x = b->first.x; x <= b->last.x; x++)
        bake_tile(b, (lv_tile){b->first.level, x, b->first.y + row});
}

// The pixel size that shows the masks in full, and the grain of each texture.
static double splat_pixel(const lv_splat *splat) {
    enum { PIXELS_PER_REPEAT = 128 };
    double pixel = (splat->rect.max.x - splat->rect.min.x) / splat->weights->levels->width;
    for (int i = 0; i < splat->count; i++)
        if (splat->materials[i].texture.count)
            pixel = lv_min(pixel, splat->materials[i].size / PIXELS_PER_REPEAT);
    return pixel;
}

static bool lay_out(bake_job *b, lv_region region, lv_error *err) {
    const lv_grid *grid = &b->evaluator.terrain->heightfield.grid;
    const lv_vec2 size = lv_vec2_sub(b->rect.max, b->rect.min);
    double finest = lv_min(MAX_PIXEL_SIZE, lv_min(grid->cell.x, grid->cell.y));
    if (b->evaluator.terrain->drape)
        finest = lv_min(finest, lv_drape_pixel(b->evaluator.terrain->drape).x);
    if (b->evaluator.terrain->splat)
        finest = lv_min(finest, splat_pixel(b->evaluator.terrain->splat));
    if (!lv_image_new(b->image, count_pixels(size.x, finest), count_pixels(size.y, finest), err))
        return false;
    b->pixel = (lv_vec2){size.x / b->image->width, size.y / b->image->height};
    int level = 0;
    while ((1 << level) <= lv_min(b->pixel.x / grid->cell.x, b->pixel.y / grid->cell.y))
        level++;
    const int cells = LV_BLOCK_SIDE << level;
    b->first = (lv_tile){level, (region.west - grid->first_gx) / cells, (region.south - grid->first_gy) / cells};
    b->last = (lv_tile){level, (region.east - 1 - grid->first_gx) / cells, (region.north - 1 - grid->first_gy) / cells};
    return lv_terrain_evaluator_focus(&b->evaluator, b->rect, lv_min(b->pixel.x, b->pixel.y), err);
}

bool lv_terrain_image(const lv_world *world, lv_region region, bool with_sea, lv_image *image, lv_error *err) {
    bake_job b = {.world = world,
                  .with_sea = with_sea,
                  .rect = lv_region_rect(region, lv_world_grid(world)->cell),
                  .image = image};
    *image = (lv_image){0};
    const bool ok =
        lv_terrain_evaluator_open(&b.evaluator, world, &lv_natural_palette, err) && lay_out(&b, region, err);
    const lv_roads *roads = lv_world_roads(world);
    for (size_t i = 0; ok && i < roads->count; i++)
        for (size_t k = 1; k < roads->items[i].points.count; k++)
            mark_road(&b, roads->items[i].points.items[k - 1], roads->items[i].points.items[k]);
    if (ok)
        lv_parallel_for(b.last.y - b.first.y + 1, bake_row_of_tiles, &b);
    lv_terrain_evaluator_close(&b.evaluator);
    return ok;
}
