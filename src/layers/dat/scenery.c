#include "layers/dat/scenery.h"

#include "core/hash.h"
#include "layers/dat/models.h"
#include "layers/dat/terrain_layers.h"
#include "terrain/sampler.h"

#define MIN_SLOPE 0.0002 // ground whose normal leans less than this has no uphill direction

static uint32_t position_hash(uint32_t gx, uint32_t gy) {
    return 1813693831U * gy - 1109124029U * gx;
}

uint32_t lv_scenery_scene_hash(int gx, int gy) {
    return position_hash((uint32_t)gx, (uint32_t)gy) + 712977289U * (uint32_t)(gx * gy) + 2139937281U;
}

uint32_t lv_scenery_quadrant_hash(int gx, int gy) {
    return position_hash((uint32_t)gx, (uint32_t)gy) - 1870387557U * (uint32_t)(gx * gy) - 402451965U;
}

uint32_t lv_scenery_item_hash(int gx, int gy, uint32_t item, lv_scenery_roll salt) {
    return position_hash((uint32_t)gx, (uint32_t)gy) -
           (salt + item) * (1360117743U * (uint32_t)(gx * gy) + 1888038839U);
}

// The state for generating one landblock.
typedef struct generator {
    lv_dat_database *database;
    const lv_dat_landblock *landblock;
    lv_landblock *block;
    bool has_building[LV_BLOCK_SIDE][LV_BLOCK_SIDE]; // [east][north]
} generator;

// One item of the Scene at one vertex.
typedef struct candidate {
    const lv_dat_scene_item *item;
    uint32_t scene, index;
    int i, j;   // the vertex within the landblock
    int gx, gy; // the vertex within the whole map
} candidate;

// 0 <= result < 1
static double random_fraction(const candidate *c, lv_scenery_roll salt) {
    return lv_scenery_item_hash(c->gx, c->gy, c->index, salt) * 0x1p-32;
}

// The game rounds each result to a float, which decides the cases that fall on a border.
static double as_float(double value) {
    return (float)lv_clamp(value, -1e30, 1e30);
}

uint32_t lv_dat_scene_at(const lv_dat_region *region, const lv_dat_landblock *landblock, lv_block block, int vertex) {
    const int gx = block.bx * LV_BLOCK_SIDE + vertex / LV_PATCH_SIDE,
              gy = block.by * LV_BLOCK_SIDE + vertex % LV_PATCH_SIDE;
    const unsigned word = landblock->terrain[vertex];
    if (lv_dat_word_type(word) >= region->terrain_type_count)
        return 0;
    const lv_dat_numbers slots = region->terrain_types[lv_dat_word_type(word)].scene_sets;
    const unsigned slot = lv_dat_word_scenery_slot(word);
    if (slot >= slots.count || slots.items[slot] >= region->scene_set_count)
        return 0;
    const lv_dat_numbers scenes = region->scene_sets[slots.items[slot]];
    return scenes.count ? scenes.items[lv_hash_pick(lv_scenery_scene_hash(gx, gy), scenes.count)] : 0;
}

static lv_vec2 position_of(const candidate *c) {
    const lv_vec3 base = c->item->base.transform.origin;
    const double a = as_float(base.x + lv_max(0, c->item->displace_x) * random_fraction(c, LV_ROLL_X));
    const double b = as_float(base.y + lv_max(0, c->item->displace_y) * random_fraction(c, LV_ROLL_Y));
    const lv_vec2 offset =
        (lv_vec2[]){{a, b}, {-b, a}, {-a, -b}, {b, -a}}[lv_scenery_quadrant_hash(c->gx, c->gy) >> 30];
    return (lv_vec2){as_float(offset.x + c->i * LV_STANDARD_CELL), as_float(offset.y + c->j * LV_STANDARD_CELL)};
}

static bool is_inside_block(lv_vec2 point, double margin) {
    return point.x >= margin && point.y >= margin && point.x < LV_STANDARD_BLOCK - margin &&
           point.y < LV_STANDARD_BLOCK - margin;
}

static bool is_clear(const generator *gen, lv_vec2 at) {
    const int cx = lv_floor(at.x / LV_STANDARD_CELL), cy = lv_floor(at.y / LV_STANDARD_CELL);
    const lv_vec2 in_cell = {at.x - cx * LV_STANDARD_CELL, at.y - cy * LV_STANDARD_CELL};
    return !gen->has_building[cx][cy] && !lv_dat_is_on_road(lv_dat_pal_code(gen->landblock, cx, cy), in_cell);
}

static lv_quat rotation_of(const candidate *c, lv_vec3 ground_normal) {
    const lv_quat base = c->item->base.transform.rotation;
    const lv_vec2 uphill = {-ground_normal.x, -ground_normal.y};
    if (!c->item->faces_uphill && c->item->max_heading <= 0)
        return base;
    double heading = random_fraction(c, LV_ROLL_HEADING) * c->item->max_heading;
    if (c->item->faces_uphill)
        heading = lv_vec2_length(uphill) < MIN_SLOPE ? 0 : lv_heading_of(uphill);
    // A heading replaces the base's, and keeps its pitch.
    const double pitch = lv_degrees(atan(lv_quat_rotate(base, (lv_vec3){0, 1, 0}).z));
    return lv_quat_multiply(lv_quat_heading(as_float(heading)), lv_quat_from_axis_angle((lv_vec3){1, 0, 0}, pitch));
}

static double scale_of(const candidate *c) {
    const double min = c->item->min_scale, max = c->item->max_scale;
    return min == max || min <= 0 || max <= 0 ? max : as_float(min * pow(max / min, random_fraction(c, LV_ROLL_SCALE)));
}

static bool sphere_fits(lv_transform transform, lv_sphere sphere) {
    return is_inside_block(lv_vec3_xy(lv_transform_apply(transform, sphere.centre)), sphere.radius);
}

static bool setup_fits(lv_dat_database *database, const lv_dat_setup *setup, lv_transform transform) {
    for (uint32_t i = 0; i < setup->part_count; i++) {
        const lv_dat_gfx_obj *mesh = lv_dat_database_collision_mesh(database, setup->parts[i].gfx_obj);
        if (mesh && mesh->physics_polygons.count)
            return sphere_fits(transform, setup->sorting_sphere);
    }
    for (uint32_t i = 0; i < setup->cylinder_count; i++)
        if (!sphere_fits(transform, setup->cylinders[i].base))
            return false;
    return setup->cylinder_count || !setup->sphere_count || sphere_fits(transform, setup->sorting_sphere);
}

// Returns true if the model can be read and its collision geometry, before scaling, stays inside the landblock.
static bool fits_in_block(lv_dat_database *database, uint32_t model, lv_transform transform) {
    if (lv_dat_type_of(model) == LV_DAT_SETUP) {
        const lv_dat_record *record = lv_dat_database_cached(database, LV_DAT_SETUP, model);
        return record && setup_fits(database, &record->setup, transform);
    }
    const lv_dat_gfx_obj *mesh = lv_dat_database_collision_mesh(database, model);
    return mesh && (!mesh->physics_polygons.count || sphere_fits(transform, mesh->solid_bounds));
}

// False when memory ran out.
static bool try_to_place(const generator *gen, const candidate *c) {
    const lv_dat_scene_item *item = c->item;
    if (random_fraction(c, LV_ROLL_CHANCE) >= item->chance || item->is_spawned)
        return true;
    const lv_vec2 at = position_of(c);
    lv_ground ground;
    if (!is_inside_block(at, 0) || !is_clear(gen, at) ||
        !lv_sample_bytes(gen->landblock->height, gen->database->region.height_table, gen->block->bx, gen->block->by, at,
                         &ground) ||
        as_float(ground.normal.z) < item->min_up || as_float(ground.normal.z) > item->max_up)
        return true;
    const lv_transform transform = {{at.x, at.y, ground.z}, rotation_of(c, ground.normal)};
    if (!fits_in_block(gen->database, item->base.model, transform))
        return true;
    lv_instance instance =
        lv_dat_instance(LV_KIND_SCENERY, (lv_dat_placed){item->base.model, transform}, gen->block->bx, gen->block->by);
    instance.scale = scale_of(c);
    instance.scene = c->scene;
    return lv_landblock_add(gen->block, instance);
}

bool lv_dat_add_scenery(lv_dat_database *database, const lv_dat_landblock *landblock, const lv_dat_landblock_info *info,
                        lv_landblock *block) {
    generator gen = {.database = database, .landblock = landblock, .block = block};
    for (uint32_t i = 0; i < info->building_count; i++) {
        const lv_vec2 origin = lv_vec3_xy(info->buildings[i].shell.transform.origin);
        if (is_inside_block(origin, 0))
            gen.has_building[lv_floor(origin.x / LV_STANDARD_CELL)][lv_floor(origin.y / LV_STANDARD_CELL)] = true;
    }
    // A vertex on an edge is visited by each landblock that shares it, and each keeps what falls on its own side.
    for (int vertex = 0; vertex < LV_PATCH_SAMPLES; vertex++) {
        candidate c = {.i = vertex / LV_PATCH_SIDE, .j = vertex % LV_PATCH_SIDE};
        c.gx = block->bx * LV_BLOCK_SIDE + c.i;
        c.gy = block->by * LV_BLOCK_SIDE + c.j;
        c.scene = lv_dat_scene_at(&database->region, landblock, (lv_block){block->bx, block->by}, vertex);
        const lv_dat_record *record = c.scene ? lv_dat_database_cached(database, LV_DAT_SCENE, c.scene) : NULL;
        for (; record && c.index < record->scene.item_count; c.index++) {
            c.item = &record->scene.items[c.index];
            if (!try_to_place(&gen, &c))
                return false;
        }
    }
    return true;
}
