// Builds collision models from physics polygons, cylinders and spheres.
#include "layers/dat/models.h"

enum { SIDES = 32, BANDS = SIDES / 2 };

static void add_polygon(lv_model *model, const lv_vec3 *corners, size_t count) {
    lv_vertex vertices[LV_DAT_MAX_CORNERS];
    for (size_t i = 0; i < count; i++)
        vertices[i] = lv_vertex_make(corners[i], (lv_vec3){0}, (lv_vec2){0}, (lv_rgba){0});
    lv_model_add_polygon(model, &(lv_material){0}, vertices, count);
}

static void add_polygons(lv_model *model, lv_dat_polygons polygons, lv_transform transform, lv_vec3 scale) {
    for (uint32_t i = 0; i < polygons.count && model->vertices.count <= LV_DAT_MAX_VERTICES; i++) {
        const lv_dat_polygon *polygon = &polygons.items[i];
        lv_vec3 corners[LV_DAT_MAX_CORNERS];
        for (uint32_t k = 0; k < polygon->corner_count; k++)
            corners[k] = lv_transform_apply(transform, lv_vec3_multiply(polygon->corners[k]->position, scale));
        add_polygon(model, corners, polygon->corner_count);
    }
}

static void add_part(lv_dat_database *database, const lv_dat_part *part, lv_model *model) {
    const lv_dat_gfx_obj *mesh = lv_dat_database_collision_mesh(database, part->gfx_obj);
    if (mesh)
        add_polygons(model, mesh->physics_polygons, part->transform, part->scale);
}

// Adds the surface between two horizontal circles, each given as its radius and its height above `centre`.
static void add_band(lv_model *model, lv_vec3 centre, lv_vec2 lower, lv_vec2 upper) {
    for (int side = 0; side < SIDES && model->vertices.count <= LV_DAT_MAX_VERTICES; side++) {
        lv_vec3 corners[4];
        for (int k = 0; k < 4; k++) {
            const lv_vec2 circle = k < 2 ? lower : upper;
            const lv_vec3 out = lv_vec3_direction(-360.0 * ((side + (k == 1 || k == 2)) % SIDES) / SIDES, 0);
            corners[k] = lv_vec3_add_scaled((lv_vec3){centre.x, centre.y, centre.z + circle.y}, out, circle.x);
        }
        add_polygon(model, corners, 4);
    }
}

static void add_cylinder(lv_model *model, lv_dat_cylinder cylinder) {
    const double radius = cylinder.base.radius;
    const lv_vec2 profile[] = {{0, 0}, {radius, 0}, {radius, cylinder.height}, {0, cylinder.height}};
    for (size_t i = 1; i < LV_COUNT(profile); i++)
        add_band(model, cylinder.base.centre, profile[i - 1], profile[i]);
}

static void add_sphere(lv_model *model, lv_sphere sphere) {
    for (int band = 0; band < BANDS; band++)
        add_band(model, sphere.centre, lv_vec2_towards((lv_vec2){0}, 180 - 180.0 * band / BANDS, sphere.radius),
                 lv_vec2_towards((lv_vec2){0}, 180 - 180.0 * (band + 1) / BANDS, sphere.radius));
}

static void add_setup(lv_dat_database *database, const lv_dat_setup *setup, lv_dat_use use, lv_model *model) {
    for (uint32_t i = 0; i < lv_dat_parts_in_use(setup, use); i++)
        add_part(database, &setup->parts[i], model);
    if (model->vertices.count)
        return;
    for (uint32_t i = 0; i < setup->cylinder_count; i++)
        add_cylinder(model, setup->cylinders[i]);
    for (uint32_t i = 0; i < setup->sphere_count && !setup->cylinder_count; i++)
        add_sphere(model, setup->spheres[i]);
}

void lv_dat_load_collision(lv_dat_database *database, lv_model_id id, lv_model *model) {
    const uint32_t record_id = (uint32_t)id;
    lv_arena arena = {0};
    lv_dat_record record;
    if (lv_dat_model_use(id) == LV_DAT_AS_ROOM) {
        const lv_dat_shape *shape = lv_dat_database_load(database, LV_DAT_ENV_CELL, record_id, &arena, &record)
                                        ? lv_dat_database_shape(database, &record.env_cell)
                                        : NULL;
        if (shape)
            add_polygons(model, shape->physics_polygons, LV_IDENTITY, (lv_vec3){1, 1, 1});
    } else if (lv_dat_type_of(record_id) == LV_DAT_SETUP) {
        if (lv_dat_database_load(database, LV_DAT_SETUP, record_id, &arena, &record))
            add_setup(database, &record.setup, lv_dat_model_use(id), model);
    } else {
        const lv_dat_part whole = lv_dat_default_part(record_id);
        add_part(database, &whole, model);
    }
    lv_arena_free(&arena);
}
