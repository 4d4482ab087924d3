// Editing a scene, with no window.
#include "editor/editor.h"
#include "physics/nearby_triangles.h"
#include "support/maps.h"
#include "world/placement.h"

#define SCENE "scene.json"
#define TILTED "\"placement\": {\"position\": [50, -20, 7], \"rotation\": [0.96, 0.05, 0.03, 0.27]},"

enum { SIDE = 65, CELL = 6 };

typedef struct desk {
    const char *path;
    lv_open_options options;
    lv_inputs inputs;
    lv_collision_world collision;
    lv_editor *editor;
    lv_frame_builder *frame_builder; // or NULL
    bool is_paused;
    lv_rect changed;
    lv_error err;
} desk;

#define AT(...) (&(lv_pick){LV_KIND_TERRAIN, __VA_ARGS__})

#define assert_done(call) CHECK(call, "%s: %s", #call, d->err.message)

static double hills(int gx, int gy) {
    return 30 + 3 * sin(gx / 7.0) + 2 * cos(gy / 5.0);
}

static void write_scene(const char *placement, const char *first_object) {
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

static void note_pause(void *context) {
    desk *d = context;
    assert_false(d->is_paused);
    d->is_paused = true;
    if (d->frame_builder)
        lv_frame_builder_pause(d->frame_builder);
}

static void note_change(void *context, lv_rect on_terrain) {
    desk *d = context;
    lv_world *world = d->collision.world;
    assert_true(d->is_paused);
    d->is_paused = false;
    d->changed = lv_rect_union(d->changed, on_terrain);
    if (d->frame_builder)
        lv_frame_builder_invalidate(d->frame_builder, on_terrain);
    lv_collision_world_free(&d->collision);
    d->collision = lv_collision_world_make(world, (lv_budget){0});
}

static void close_world(desk *d) {
    lv_collision_world_free(&d->collision);
    lv_world_close(d->collision.world);
    lv_inputs_free(&d->inputs);
}

static void open_world(desk *d) {
    close_world(d);
    d->options.inputs = &d->inputs;
    lv_world *world = lv_world_open(d->path, &d->options, &d->err);
    assert_done(world);
    d->collision = lv_collision_world_make(world, (lv_budget){0});
}

static desk *open_desk(const char *path) {
    desk *d = calloc(1, sizeof *d);
    assert_that(d);
    d->path = path;
    open_world(d);
    assert_done(d->editor = lv_editor_open(&d->collision, (lv_editor_client){note_pause, note_change, d}, &d->err));
    return d;
}

static void close_desk(desk *d) {
    lv_editor_close(d->editor);
    close_world(d);
    free(d);
}

static void reload(desk *d) {
    lv_world *last = d->collision.world;
    lv_collision_world_free(&d->collision);
    d->collision = (lv_collision_world){0};
    open_world(d);
    assert_done(lv_editor_follow(d->editor, last, false, &d->err));
    lv_world_close(last);
}

static lv_editor_state state_of(const desk *d) {
    return lv_editor_state_of(d->editor);
}

static const lv_scene_objects *instances_in(const desk *d) {
    return &lv_scene_of(d->collision.world)->objects;
}

static lv_pick_ray sight_between(const desk *d, lv_vec3 from, lv_vec3 to) {
    from = lv_world_from_terrain(d->collision.world, from);
    return (lv_pick_ray){from, lv_vec3_sub(lv_world_from_terrain(d->collision.world, to), from)};
}

static lv_pick_ray down_on(const desk *d, double x, double y) {
    return sight_between(d, (lv_vec3){x, y, 200}, (lv_vec3){x, y, 0});
}

static lv_pick pick_along(desk *d, lv_pick_ray ray) {
    return lv_pick_along(&d->collision, ray, &(lv_frame_options){.hidden = LV_KINDS_OF(LV_KIND_SCENERY)});
}

static void click(desk *d, double x, double y) {
    const lv_pick pick = pick_along(d, down_on(d, x, y));
    lv_editor_select(d->editor, &pick);
}

static void hold(desk *d, double x, double y, double to_x, double to_y) {
    click(d, x, y);
    assert_true(lv_editor_grab(d->editor));
    assert_done(lv_editor_drag(d->editor, down_on(d, x, y), &d->err));
    assert_done(lv_editor_drag(d->editor, down_on(d, to_x, to_y), &d->err));
}

static void move(desk *d, double x, double y, double to_x, double to_y) {
    hold(d, x, y, to_x, to_y);
    assert_done(lv_editor_drop(d->editor, &d->err));
}

static uint64_t mix_in(uint64_t hash, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        hash = lv_hash(hash) + (isnan(numbers[i]) ? 1 : (uint64_t)llround(numbers[i] * 1e9));
    return hash;
}

#define MIX_IN(hash, ...) mix_in(hash, (double[]){__VA_ARGS__}, LV_COUNT(((double[]){__VA_ARGS__})))

static uint64_t hash_block(lv_world *world, int bx, int by) {
    lv_landblock block;
    lv_error err;
    assert_ok(lv_world_landblock(world, bx, by, LV_ALL_KINDS, &block, &err));
    uint64_t hash = 0;
    for (size_t i = 0; i < block.instances.count; i++) {
        const lv_instance *t = &block.instances.items[i];
        const lv_model *model = lv_assets_model(lv_world_assets(world), t->model);
        hash = MIX_IN(hash, t->kind, t->transform.origin.x, t->transform.origin.y, t->transform.origin.z,
                      t->transform.rotation.z, t->scale, t->name ? *t->name : 0, (double)model->vertices.count,
                      model->bounds.min.z);
    }
    lv_landblock_free(&block);
    return hash;
}

// Of its things, and of heights, rays and collision round each of the scene's.
static uint64_t hash_world(desk *d) {
    lv_world *world = d->collision.world;
    uint64_t hash = lv_world_contents(world)->cutouts.count;
    for (int i = 0; i < 64; i++)
        hash = lv_hash(hash) + hash_block(world, i % 8, i / 8);
    lv_nearby_triangles nearby = {0};
    for (size_t i = 0; i < instances_in(d)->count; i++) {
        const lv_vec3 origin = lv_world_contents(world)->instances.items[i].transform.origin;
        const lv_vec3 at = lv_world_from_terrain(world, origin);
        for (int k = 0; k < 12; k++) {
            const lv_vec2 p = lv_vec2_towards(lv_vec3_xy(origin), 100 * k, k);
            const lv_pick pick = pick_along(d, sight_between(d, (lv_vec3){p.x, p.y, 0}, (lv_vec3){p.x, p.y, 1}));
            hash = MIX_IN(hash, pick.kind, pick.point.z, lv_world_height_or(world, lv_vec3_xy(pick.point), NAN));
        }
        lv_nearby_triangles_gather(&nearby, &d->collision, lv_aabb_round((lv_sphere){at, 6}), (lv_capsule){at, at, 1},
                                   (lv_room_location){LV_OUTDOORS});
        for (size_t k = 0; k < nearby.triangles.count; k++)
            hash = MIX_IN(hash, nearby.triangles.items[k].corners[0].x, nearby.triangles.items[k].corners[1].z);
    }
    lv_nearby_triangles_free(&nearby);
    return hash;
}

static void assert_is_as_its_file(desk *d) {
    desk *fresh = open_desk(SCENE);
    assert_int_equal(hash_world(d), hash_world(fresh));
    close_desk(fresh);
}

static void change_at_random(desk *d, lv_random *random) {
    const lv_vec3 to = point_in(random, (lv_aabb){{20, 20, 30}, {360, 360, 30}});
    const int roll = instances_in(d)->count < 2 ? 0 : lv_random_below(random, 10);
    if (roll < 2) {
        assert_done(lv_editor_add(d->editor, roll ? LV_KIND_OBJECT : LV_KIND_BUILDING,
                                  roll ? "hut.obj" : "builtin:cellar-inn",
                                  AT(lv_world_from_terrain(d->collision.world, to)), &d->err));
        return;
    }
    const lv_instance instance =
        lv_world_contents(d->collision.world)->instances.items[lv_random_below(random, (int)instances_in(d)->count)];
    lv_editor_select(d->editor,
                     &(lv_pick){instance.kind, lv_world_from_terrain(d->collision.world, instance.transform.origin),
                                .instance = instance});
    if (roll < 5)
        assert_done(lv_editor_grab(d->editor) && lv_editor_drag(d->editor, down_on(d, to.x, to.y), &d->err) &&
                    lv_editor_turn(d->editor, to.x, &d->err) && lv_editor_drop(d->editor, &d->err));
    else
        assert_done((roll == 5   ? lv_editor_duplicate
                     : roll == 6 ? lv_editor_delete
                     : roll < 9  ? lv_editor_undo
                                 : lv_editor_redo)(d->editor, &d->err));
}

static void an_edited_world_is_the_saved_one_opened_afresh(void **state) {
    for (int is_tilted = 0; is_tilted < 2; is_tilted++) {
        write_scene(is_tilted ? TILTED : "", "");
        desk *d = open_desk(SCENE);
        const uint64_t at_first = hash_world(d);
        lv_random random = {(uint64_t)is_tilted};
        for (int step = 1; step <= 40; step++) {
            uint64_t before[64];
            for (int i = 0; i < 64; i++)
                before[i] = hash_block(d->collision.world, i % 8, i / 8);
            d->changed = LV_EMPTY_RECT;
            change_at_random(d, &random);
            const lv_block_range told = lv_grid_blocks_under(lv_world_grid(d->collision.world), d->changed);
            for (int i = 0; i < 64; i++)
                assert_that(before[i] == hash_block(d->collision.world, i % 8, i / 8) ||
                            (i % 8 >= told.first_bx && i % 8 <= told.last_bx && i / 8 >= told.first_by &&
                             i / 8 <= told.last_by));
            if (step % 8)
                continue;
            assert_done(lv_editor_save(d->editor, &d->err));
            assert_is_as_its_file(d);
            if (step % 16 == 0)
                reload(d);
        }
        assert_int_not_equal(hash_world(d), at_first);
        while (state_of(d).can_undo)
            assert_done(lv_editor_undo(d->editor, &d->err));
        assert_int_equal(hash_world(d), at_first);
        close_desk(d);
    }
}

static void a_cutout_follows_its_building_and_the_point_held_follows_the_pointer(void **state) {
    write_scene("", "");
    desk *d = open_desk(SCENE);
    const lv_vec3 eye = {10, 0, 70};
    const lv_pick pick = pick_along(d, sight_between(d, eye, (lv_vec3){42, 41, 34}));
    lv_editor_select(d->editor, &pick);
    assert_string_equal(state_of(d).object->name, "Hut");
    assert_true(lv_editor_grab(d->editor));
    assert_done(lv_editor_drag(d->editor, sight_between(d, eye, pick.point), &d->err));
    assert_false(state_of(d).is_unsaved);
    const lv_pick_ray ray = sight_between(d, eye, (lv_vec3){70, 45, 34});
    assert_done(lv_editor_drag(d->editor, ray, &d->err));
    const lv_vec3 to_point = lv_vec3_sub(state_of(d).selection.point, eye), position = state_of(d).object->position;
    assert_near(lv_vec3_distance(lv_vec3_normalise(to_point), lv_vec3_normalise(ray.direction)), 0, 0.01);
    assert_that(isnan(position.z) && position.x > 60);
    assert_that(lv_world_is_cut(d->collision.world, lv_vec3_xy(position)));
    assert_false(lv_world_is_cut(d->collision.world, (lv_vec2){40, 40}));

    const double above = 40 - lv_world_height_or(d->collision.world, (lv_vec2){40, 340}, NAN);
    move(d, 40, 340, 90, 300);
    assert_near_vec3(state_of(d).object->position, 0.001, 90, 300,
                     above + lv_world_height_or(d->collision.world, (lv_vec2){90, 300}, NAN));
    assert_near_vec3(lv_world_contents(d->collision.world)->instances.items[0].transform.origin, 2.5, 40, 40, 31);
    close_desk(d);
}

static void a_drag_that_comes_to_nothing_leaves_nothing(void **state) {
    write_scene("", "");
    desk *d = open_desk(SCENE);
    const uint64_t at_first = hash_world(d);
    const lv_pick_ray at_sky = {{0, 0, 100}, {0, 0, 1}};
    for (int way = 0; way < 6; way++) {
        hold(d, 40, 40, 200, 200);
        assert_done(lv_editor_turn(d->editor, 30, &d->err));
        assert_that(state_of(d).is_dragging && hash_world(d) != at_first);
        if (way == 0)
            assert_done(lv_editor_cancel(d->editor, &d->err));
        if (way == 1)
            assert_done(lv_editor_drag(d->editor, at_sky, &d->err) && lv_editor_drop(d->editor, &d->err));
        if (way == 2)
            lv_editor_select(d->editor, NULL);
        if (way == 3)
            reload(d);
        if (way == 4)
            assert_done(lv_editor_undo(d->editor, &d->err));
        if (way == 5)
            assert_done(lv_editor_save(d->editor, &d->err));
        assert_done(lv_editor_drag(d->editor, down_on(d, 9, 9), &d->err) && lv_editor_drop(d->editor, &d->err));
        assert_false(state_of(d).is_dragging || state_of(d).is_unsaved || state_of(d).can_undo);
        assert_int_equal(hash_world(d), at_first);
    }
    move(d, 40, 40, 40, 40);
    assert_false(state_of(d).can_undo);
    click(d, 5, 5);
    assert_false(lv_editor_grab(d->editor) || state_of(d).is_dragging);
    assert_is_as_its_file(d);
    close_desk(d);
}

static void old_linings_are_freed(void **state) {
    write_scene("", "");
    desk *d = open_desk(SCENE);
    hold(d, 40, 40, 41, 40);
    for (int i = 0; i < 20; i++)
        assert_done(lv_editor_drag(d->editor, down_on(d, 42 + i, 40), &d->err));
    const lv_model_cache *model_cache = lv_assets_imports(lv_world_assets(d->collision.world));
    size_t in_memory = 0;
    for (size_t i = 0; i < model_cache->models.count; i++)
        in_memory += !lv_model_is_empty(&model_cache->models.items[i]->model);
    assert_int_equal(in_memory, 3);
    close_desk(d);
}

static uint64_t hash_image(desk *d, lv_frame_builder *frame_builder) {
    const lv_view view = lv_view_of(&(lv_camera){.is_top = true, .region = {{0, 0}, {200, 100}}}, 400, 200);
    const lv_draw_list *list =
        lv_frame_build(frame_builder, &view, &(lv_frame_options){lv_quality_preset(LV_QUALITY_LOW)}, &d->err);
    assert_done(list);
    uint64_t hash = list->cutouts.count;
    for (const lv_draw_item *item = list->items.items; item < list->items.items + list->items.count; item++)
        if (lv_draw_item_is_instance(item))
            hash = MIX_IN(hash, item->placed.transform.origin.x, item->placed.model->vertices.items->position[2]);
    return hash;
}

static void a_frame_builder_keeps_up_with_a_drag(void **state) {
    write_scene("", "");
    desk *d = open_desk(SCENE);
    assert_done(d->frame_builder = lv_frame_builder_open(d->collision.world, (lv_budget){0}, &d->err));
    hold(d, 40, 40, 41, 40);
    for (int x = 50; x < 200; x += 30) {
        const uint64_t before = hash_image(d, d->frame_builder);
        assert_done(lv_editor_drag(d->editor, down_on(d, x, 40), &d->err));
        lv_frame_builder *fresh = lv_frame_builder_open(d->collision.world, (lv_budget){0}, &d->err);
        assert_int_equal(hash_image(d, d->frame_builder), hash_image(d, fresh));
        assert_int_not_equal(hash_image(d, d->frame_builder), before);
        lv_frame_builder_close(fresh);
    }
    lv_frame_builder_close(d->frame_builder);
    close_desk(d);
}

static void history_and_selection_outlive_a_reload(void **state) {
    write_scene("", "");
    desk *d = open_desk(SCENE);
    move(d, 40, 340, 60, 340);
    write_scene("", "{\"model\": \"builtin:well\", \"position\": [9, 9]},");
    reload(d);
    assert_that(instances_in(d)->count == 4 && state_of(d).is_unsaved && state_of(d).object->position.x == 60);
    assert_done(lv_editor_save(d->editor, &d->err));
    assert_false(state_of(d).is_unsaved);
    reload(d);
    assert_false(state_of(d).is_unsaved);
    assert_string_equal(state_of(d).selection.instance.name, "Kite");
    assert_done(lv_editor_undo(d->editor, &d->err));
    assert_that(instances_in(d)->count == 4 && state_of(d).is_unsaved && state_of(d).object->position.x == 40);
    assert_done(lv_editor_redo(d->editor, &d->err));
    assert_false(state_of(d).is_unsaved);

    write_text(SCENE, "{\"terrain\": {\"heightmap\": \"land.pgm\"}}");
    reload(d);
    assert_that(state_of(d).selection.kind == LV_KIND_SKY && !state_of(d).object);
    assert_done(lv_editor_undo(d->editor, &d->err));
    assert_false(instances_in(d)->count || state_of(d).is_unsaved);
    assert_done(lv_editor_follow(d->editor, NULL, false, &d->err));
    assert_false(state_of(d).can_redo);
    close_desk(d);
}

static void what_cannot_be_done_gets_a_reason_and_changes_nothing(void **state) {
    write_scene("", "");
    write_text("broken.obj", "f 1 2 9\n");
    desk *d = open_desk(SCENE);
    const uint64_t at_first = hash_world(d);
    lv_error err;
    assert_fails(lv_editor_delete(d->editor, &err), LV_ERROR_USAGE, "nothing is selected");
    const lv_vec3 well = lv_world_place(d->collision.world, 0)->position, here = {9, 9, 0};
    click(d, well.x, well.y);
    assert_fails(lv_editor_turn(d->editor, 5, &err), LV_ERROR_USAGE, "village");
    assert_fails(lv_editor_add(d->editor, LV_KIND_OBJECT, "builtin:wel", AT(here), &err), LV_ERROR_MISSING,
                 "builtin:well");
    assert_fails(lv_editor_add(d->editor, LV_KIND_OBJECT, "broken.obj", AT(here), &err), LV_ERROR_MISSING,
                 "broken.obj");
    assert_fails(lv_editor_add(d->editor, LV_KIND_OBJECT, "hut.obj", AT((lv_vec3){-9, 9}), &err), LV_ERROR_MISSING,
                 "no ground");
    assert_int_equal(state_of(d).selection.kind, LV_KIND_OBJECT);
    click(d, 40, 40);
    assert_fails(lv_editor_turn(d->editor, NAN, &err), LV_ERROR_LIMIT, "heading");
    assert_fails(lv_editor_alter(d->editor, &(lv_scene_object){.scale = 0}, &err), LV_ERROR_LIMIT, "scale");
    assert_fails(lv_editor_alter(d->editor, &(lv_scene_object){.name = "\xFF", .scale = 1}, &err), LV_ERROR_UNSUPPORTED,
                 "UTF-8");
    assert_fails(lv_editor_save_as(d->editor, "land.pgm", &(lv_scene_write_options){&d->inputs}, &err), LV_ERROR_USAGE,
                 "own files");
    assert_false(state_of(d).is_unsaved || state_of(d).can_undo);
    assert_int_equal(hash_world(d), at_first);
    write_box("broken.obj", (lv_aabb){{0, 0, 0}, {1, 1, 1}});
    assert_ok(lv_editor_add(d->editor, LV_KIND_OBJECT, "broken.obj", AT(here), &err));
    close_desk(d);
}

static void a_change_past_the_limit_of_cutouts_is_refused(void **state) {
    write_scene("", "");
    lv_bytes text = {0};
    put_text(&text, "{\"terrain\": {\"heightmap\": \"land.pgm\", \"holes\": [");
    for (int i = 0; i < LV_MAX_CUTOUTS; i++)
        put_text(&text, "[%d, 0, %d, 1],", i, i + 1);
    put_text(&text, "]}, \"objects\": [{\"model\": \"hut.obj\", \"position\": [90, 90]}]}");
    save_bytes(SCENE, &text);
    desk *d = open_desk(SCENE);
    lv_error err;
    assert_fails(lv_editor_add(d->editor, LV_KIND_BUILDING, "builtin:cellar-inn", AT((lv_vec3){50, 50}), &err),
                 LV_ERROR_LIMIT, "4096");
    assert_false(state_of(d).is_unsaved || state_of(d).can_undo);
    assert_is_as_its_file(d);
    close_desk(d);
}

static void a_dat_world_takes_additions_and_keeps_its_own(void **state) {
    desk *d = open_desk(VALE);
    lv_error err;
    click(d, 32558, 34586);
    assert_fails(lv_editor_delete(d->editor, &err), LV_ERROR_USAGE, "dat files");
    reload(d);
    assert_int_equal(state_of(d).selection.kind, LV_KIND_BUILDING);
    assert_done(lv_editor_add(d->editor, LV_KIND_BUILDING, "0x01000134", AT((lv_vec3){32500, 34500}), &d->err));
    move(d, 32500, 34500, 32520, 34510);
    assert_near(state_of(d).selection.instance.transform.origin.x, 32520, 0.001);
    close_desk(d);
}

static lv_pick pick_indoors(desk *d, lv_vec3 eye, lv_vec3 look) {
    return lv_pick_along(&d->collision, (lv_pick_ray){eye, lv_vec3_sub(look, eye)}, &(lv_frame_options){0});
}

static void an_object_is_added_and_dragged_on_the_floor_of_a_dungeon(void **state) {
    desk *d = open_desk(VALE);
    const lv_vec3 eye = {32862, 34935.5, -10.3};
    const lv_pick floor = pick_indoors(d, eye, (lv_vec3){32862, 34938, -12});
    lv_error err;
    assert_fails(lv_editor_add(d->editor, LV_KIND_BUILDING, "builtin:inn", &floor, &err), LV_ERROR_USAGE, "in a room");
    assert_done(lv_editor_add(d->editor, LV_KIND_OBJECT, "builtin:crate", &floor, &d->err));
    assert_near_vec3(state_of(d).object->position, 0.002, 32862, 34938, -12);
    assert_int_equal(state_of(d).selection.room, 0xABB60104);

    const lv_pick crate = pick_indoors(d, eye, (lv_vec3){32862, 34938, -11.7});
    lv_editor_select(d->editor, &crate);
    assert_true(state_of(d).object && lv_editor_grab(d->editor));
    const lv_pick_ray aside = {eye, lv_vec3_sub(lv_vec3_add(crate.point, (lv_vec3){1, 1, 0}), eye)};
    assert_done(lv_editor_drag(d->editor, aside, &d->err) && lv_editor_drop(d->editor, &d->err));
    assert_near_vec3(state_of(d).object->position, 0.002, 32863, 34939, -12);
    assert_true(lv_editor_grab(d->editor));
    const lv_pick_ray into_rock = {eye, {-90, 0, -1}};
    assert_done(lv_editor_drag(d->editor, into_rock, &d->err) && lv_editor_drop(d->editor, &d->err));
    assert_done(lv_editor_duplicate(d->editor, &d->err));
    assert_that(instances_in(d)->items[0].position.x == 32863 && state_of(d).object->position.z == -12);
    close_desk(d);
}

static void a_position_in_words_stays_until_the_instance_is_moved(void **state) {
    write_text(SCENE, "{\"terrain\": {\"dat\": \"" VALE
                      "\"}, \"objects\": [{\"model\": \"builtin:crate\", \"position\": \"0xA9B40001\"}]}");
    desk *d = open_desk(SCENE);
    click(d, 32460, 34572);
    assert_done(lv_editor_turn(d->editor, 5, &d->err));
    assert_string_equal(state_of(d).object->place, "0xA9B40001");
    move(d, 32460, 34572, 32463, 34572);
    assert_that(!state_of(d).object->place && fabs(state_of(d).object->position.x - 32463) < 0.01);
    close_desk(d);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edited_world_is_the_saved_one_opened_afresh),
        cmocka_unit_test(a_cutout_follows_its_building_and_the_point_held_follows_the_pointer),
        cmocka_unit_test(a_drag_that_comes_to_nothing_leaves_nothing),
        cmocka_unit_test(old_linings_are_freed),
        cmocka_unit_test(a_frame_builder_keeps_up_with_a_drag),
        cmocka_unit_test(history_and_selection_outlive_a_reload),
        cmocka_unit_test(what_cannot_be_done_gets_a_reason_and_changes_nothing),
        cmocka_unit_test(a_change_past_the_limit_of_cutouts_is_refused),
        cmocka_unit_test(a_dat_world_takes_additions_and_keeps_its_own),
        cmocka_unit_test(an_object_is_added_and_dragged_on_the_floor_of_a_dungeon),
        cmocka_unit_test(a_position_in_words_stays_until_the_instance_is_moved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
