// An editor on a small scene with no window, ways to drive it, and a hash of all that an edit can change.
#pragma once

#include "editor/editor.h"
#include "physics/nearby_triangles.h"
#include "support/maps.h"
#include "world/placement.h"

#define SCENE "scene.json"

enum { SIDE = 65, CELL = 6 };

typedef struct fixture {
    const char *path;
    lv_open_options options;
    lv_inputs inputs;
    lv_collision_world collision;
    lv_editor *editor;
    lv_frame_builder *frame_builder; // or NULL
    bool is_paused;
    lv_rect changed, changed_ground;
    lv_error err;
} fixture;

#define AT(...) (&(lv_pick){LV_KIND_TERRAIN, __VA_ARGS__})

#define assert_done(call) CHECK(call, "%s: %s", #call, f->err.message)

static inline double hills(int gx, int gy) {
    return 30 + 3 * sin(gx / 7.0) + 2 * cos(gy / 5.0);
}

static inline void write_scene(const char *placement, const char *first_object) {
    write_terrain("land.pgm", SIDE, SIDE, hills);
    write_box("hut.obj", (lv_aabb){{-4, -3, 0}, {4, 3, 5}});
    write_printf(SCENE,
                 "{\"terrain\": {\"heightmap\": \"land.pgm\", \"cell_size\": %d, \"height_range\": [0, 655.35],"
                 " \"populate\": 3, \"villages\": 1}, %s\n\"buildings\": [\n"
                 " {\"name\": \"Hut\", \"model\": \"hut.obj\", \"up\": \"z\", \"position\": [40, 40], \"owner\": 7,\n"
                 "  \"below_ground\": [{\"min\": [-3, -2, -3], \"max\": [3, 2, 0]}]},\n"
                 " {\"model\": \"builtin:cellar-inn\", \"position\": [340, 40]}\n],\n\"objects\": [%s\n"
                 " {\"name\": \"Kite\", \"model\": \"builtin:crate\", \"position\": [40, 340, 40]}\n]}\n",
                 CELL, placement, first_object);
}

static inline void on_pause(void *context) {
    fixture *f = context;
    assert_false(f->is_paused);
    f->is_paused = true;
    if (f->frame_builder)
        lv_frame_builder_pause(f->frame_builder);
}

static inline void on_changed(void *context, const lv_world_change *change) {
    fixture *f = context;
    lv_world *world = f->collision.world;
    assert_true(f->is_paused);
    f->is_paused = false;
    f->changed = lv_rect_union(f->changed, lv_rect_set_bounds(&change->instances));
    f->changed_ground = lv_rect_set_bounds(&change->ground);
    if (f->frame_builder)
        lv_frame_builder_invalidate(f->frame_builder, change);
    lv_collision_world_free(&f->collision);
    f->collision = lv_collision_world_make(world, (lv_budget){0});
}

static inline void close_world(fixture *f) {
    lv_collision_world_free(&f->collision);
    lv_world_close(f->collision.world);
    lv_inputs_free(&f->inputs);
}

static inline void open_world(fixture *f) {
    close_world(f);
    f->options.inputs = &f->inputs;
    lv_world *world = lv_world_open(f->path, &f->options, &f->err);
    assert_done(world);
    f->collision = lv_collision_world_make(world, (lv_budget){0});
}

static inline fixture *open_fixture(const char *path) {
    fixture *f = calloc(1, sizeof *f);
    assert_that(f);
    f->path = path;
    open_world(f);
    assert_done(f->editor = lv_editor_open(&f->collision, (lv_editor_callbacks){on_pause, on_changed, f}, &f->err));
    return f;
}

static inline void close_fixture(fixture *f) {
    lv_editor_close(f->editor);
    close_world(f);
    free(f);
}

static inline void reload_as(fixture *f, bool is_rescaled) {
    lv_world *last = f->collision.world;
    lv_collision_world_free(&f->collision);
    f->collision = (lv_collision_world){0};
    open_world(f);
    assert_done(lv_editor_adopt_world(f->editor, last, is_rescaled, &f->err));
    lv_world_close(last);
}

static inline void reload(fixture *f) {
    reload_as(f, false);
}

static inline lv_editor_state state_of(const fixture *f) {
    return lv_editor_state_of(f->editor);
}

static inline const lv_scene_objects *scene_objects(const fixture *f) {
    return &lv_scene_of(f->collision.world)->objects;
}

static inline lv_pick_ray ray_between(const fixture *f, lv_vec3 from, lv_vec3 to) {
    from = lv_world_from_terrain(f->collision.world, from);
    return (lv_pick_ray){from, lv_vec3_sub(lv_world_from_terrain(f->collision.world, to), from)};
}

static inline lv_pick_ray ray_down_at(const fixture *f, double x, double y) {
    return ray_between(f, (lv_vec3){x, y, 200}, (lv_vec3){x, y, 0});
}

static inline lv_pick pick_along(fixture *f, lv_pick_ray ray) {
    return lv_pick_along(&f->collision, ray, &(lv_frame_options){.hidden = LV_KINDS_OF(LV_KIND_SCENERY)});
}

static inline void click(fixture *f, double x, double y) {
    const lv_pick pick = pick_along(f, ray_down_at(f, x, y));
    lv_editor_select(f->editor, &pick);
}

static inline void start_drag(fixture *f, double x, double y, double to_x, double to_y) {
    click(f, x, y);
    assert_true(lv_editor_begin_drag(f->editor, (lv_handle){LV_HANDLE_BODY}));
    assert_done(lv_editor_drag(f->editor, ray_down_at(f, x, y), &f->err));
    assert_done(lv_editor_drag(f->editor, ray_down_at(f, to_x, to_y), &f->err));
}

static inline void drag_and_drop(fixture *f, double x, double y, double to_x, double to_y) {
    start_drag(f, x, y, to_x, to_y);
    assert_done(lv_editor_end_drag(f->editor, &f->err));
}

static inline uint64_t mix_in(uint64_t hash, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        hash = lv_hash(hash) + (isnan(numbers[i]) ? 1 : (uint64_t)llround(numbers[i] * 1e9));
    return hash;
}

#define MIX_IN(hash, ...) mix_in(hash, (double[]){__VA_ARGS__}, LV_COUNT(((double[]){__VA_ARGS__})))

static inline uint64_t hash_block(lv_world *world, int bx, int by) {
    lv_landblock block;
    lv_error err;
    assert_ok(lv_world_landblock(world, bx, by, LV_ALL_KINDS, &block, &err));
    uint64_t hash = 0;
    for (size_t i = 0; i < block.instances.count; i++) {
        const lv_instance *instance = &block.instances.items[i];
        const lv_model *model = lv_assets_model(lv_world_assets(world), instance->model);
        hash = MIX_IN(hash, instance->kind, instance->transform.origin.x, instance->transform.origin.y,
                      instance->transform.origin.z, instance->transform.rotation.z, instance->scale,
                      instance->name ? *instance->name : 0, (double)model->vertices.count, model->bounds.min.z);
    }
    lv_landblock_free(&block);
    return hash;
}

// Hashes the world's instances, and the heights, picks and collision triangles around each of the scene's objects.
static inline uint64_t hash_world(fixture *f) {
    lv_world *world = f->collision.world;
    uint64_t hash = lv_world_contents(world)->cutouts.count;
    for (int i = 0; i < 64; i++)
        hash = lv_hash(hash) + hash_block(world, i % 8, i / 8);
    lv_nearby_triangles nearby = {0};
    for (size_t i = 0; i < lv_scene_instance_count(scene_objects(f)); i++) {
        const lv_vec3 origin = lv_world_contents(world)->instances.items[i].transform.origin;
        const lv_vec3 at = lv_world_from_terrain(world, origin);
        for (int k = 0; k < 12; k++) {
            const lv_vec2 p = lv_vec2_towards(lv_vec3_xy(origin), 100 * k, k);
            const lv_pick pick = pick_along(f, ray_between(f, (lv_vec3){p.x, p.y, 0}, (lv_vec3){p.x, p.y, 1}));
            hash = MIX_IN(hash, pick.kind, pick.point.z, lv_world_height_or(world, lv_vec3_xy(pick.point), NAN));
        }
        lv_nearby_triangles_gather(&nearby, &f->collision, lv_aabb_around((lv_sphere){at, 6}), (lv_capsule){at, at, 1},
                                   (lv_room_location){LV_OUTDOORS});
        for (size_t k = 0; k < nearby.triangles.count; k++)
            hash = MIX_IN(hash, nearby.triangles.items[k].corners[0].x, nearby.triangles.items[k].corners[1].z);
    }
    lv_nearby_triangles_free(&nearby);
    return hash;
}
