// Rooms, their lighting, and the sky and fog of a dat world, rendered with real GL, with and without clip control.
#include "model/builtin/builtin.h"
#include "physics/raycast.h"
#include "support/dat_worlds.h"
#include "support/offscreen.h"

static offscreen_fixture open_vale(void **state) {
    static warnings warned;
    return open_offscreen(state, open_world(VALE, &warned));
}

static size_t centre_pixel(const offscreen_fixture *s) {
    return lv_image_area(&s->shot.image) / 2;
}

static void check_view(void *context, const double *row, const char *kind) {
    offscreen_fixture *s = context;
    lv_kinds wanted;
    lv_error err;
    assert_ok(lv_kinds_parse(kind, &wanted, &err));
    shoot(s, lv_camera_look_at((lv_vec3){row[1], row[2], row[3]}, (lv_vec3){row[4], row[5], row[6]}, 60), 161, 91);
    const int seen = s->shot.kinds[centre_pixel(s)];
    CHECK(LV_KINDS_OF(seen) == wanted, "from %g, %g, %g: kind %d, not %s", row[1], row[2], row[3], seen, kind);
    if (seen != LV_KIND_SKY)
        assert_near(s->shot.z[centre_pixel(s)], row[6], 0.03);
}

static void each_view_shows_what_a_ray_cast_finds(void **state) {
    offscreen_fixture s = open_vale(state);
    for_each_row(EXPECTED "views.csv", 7, check_view, &s);
    shoot(&s, lv_camera_look_at((lv_vec3){32558, 34589.5, 60.7}, (lv_vec3){32558, 34586, 59}, 60), 161, 91);
    assert_near(s.shot.z[centre_pixel(&s)], 59.02, 0.0005);
    close_offscreen(&s);
}

// Pixels differ at edges, because rooms are drawn 2 cm high. Rays also hit the transparent parts of alpha-tested
// objects.
static void compare_with_rays(void *context, const double *row, const char *kind) {
    offscreen_fixture *s = context;
    s->frame_options.hidden = LV_KINDS_OF(LV_KIND_SCENERY);
    shoot(s, lv_camera_look_at((lv_vec3){row[1], row[2], row[3]}, (lv_vec3){row[4], row[5], row[6]}, 70), 80, 60);
    lv_collision_world collision = lv_collision_world_make(s->world, (lv_budget){0});
    const lv_view *v = &s->list->view;
    size_t differing = 0;
    for (size_t i = 0; i < lv_image_area(&s->shot.image); i++) {
        const lv_hit hit =
            lv_raycast(&collision, v->eye, pixel_direction(s, i), LV_ALL_KINDS & ~s->frame_options.hidden);
        const bool has_same_z = !hit.kind || fabs(hit.point.z - s->shot.z[i]) <= 0.05 + 0.01 * hit.distance;
        differing += hit.kind != LV_KIND_OBJECT && (hit.kind != s->shot.kinds[i] || !has_same_z);
    }
    CHECK(differing < 80 * 60 / 40, "from %g, %g, %g: %zu pixels differ", row[1], row[2], row[3], differing);
    lv_collision_world_free(&collision);
}

static void ray_casts_match_the_pixels_of_each_view(void **state) {
    offscreen_fixture s = open_vale(state);
    for_each_row(EXPECTED "views.csv", 7, compare_with_rays, &s);
    close_offscreen(&s);
}

static void a_ball_in_the_cellar_is_seen_through_the_door_and_from_inside(void **state) {
    offscreen_fixture s = open_vale(state);
    lv_instance ball = {LV_KIND_OBJECT, lv_builtin_id(LV_BALL), {{32556, 34624.2, 56.25}, LV_NO_ROTATION}, 0.25};
    lv_room_finder finder = lv_room_finder_make(s.world, (lv_budget){0});
    ball.room = lv_room_finder_locate(&finder, ball.transform.origin, (lv_room_location){0}).room;
    lv_room_finder_free(&finder);
    s.frame_options.dynamic = (lv_instances){&ball, 1};
    for (int is_inside = 0; is_inside < 2; is_inside++) {
        shoot(&s,
              lv_camera_look_at((lv_vec3){32556, is_inside ? 34627 : 34614.2, is_inside ? 57.7 : 61},
                                ball.transform.origin, 20),
              41, 41);
        assert_int_equal(s.shot.kinds[centre_pixel(&s)], LV_KIND_OBJECT);
    }
    close_offscreen(&s);
}

// The inn's outer wall is at y = 34615, and its inner one 0.3 m further. The terrain runs on through it at 59 m.
static void flying_in_at_the_door_and_down_the_stairs_never_shows_terrain_or_sky_ahead(void **state) {
    const double ys[] = {34612,   34614.85, 34614.95, 34614.999, 34615,   34615.001, 34615.05, 34615.299,
                         34615.3, 34615.35, 34617,    34619,     34620.6, 34620.65,  34620.7,  34622};
    offscreen_fixture s = open_vale(state);
    s.frame_options.eye.state = LV_OUTDOORS;
    for (size_t i = 0; i < LV_COUNT(ys); i++) {
        const lv_vec3 eye = {32556, ys[i], 60.7 - 0.46 * lv_max(0, ys[i] - 34617)};
        shoot(&s, lv_camera_look_at(eye, (lv_vec3){32556, 34624.2, 56}, i ? 50 : 12), 81, 61);
        CHECK(!count_kind(&s, LV_KIND_TERRAIN) && !count_kind(&s, LV_KIND_SKY), "at y = %f", ys[i]);
        assert_that(s.shot.kinds[centre_pixel(&s)] == LV_KIND_ROOM && (!i || s.shot.z[centre_pixel(&s)] < 58));
        s.frame_options.eye = s.list->eye;
    }
    assert_int_equal(s.frame_options.eye.room, 0xA9B40106);
    shoot(&s, lv_camera_look_at((lv_vec3){32556.6, 34613, 59.9}, (lv_vec3){32556.6, 34615, 59.01}, 3), 9, 81);
    assert_int_equal(count_kind(&s, LV_KIND_TERRAIN), 0); // under the lifted floor, at the threshold
    s.frame_options.hidden = LV_KINDS_OF(LV_KIND_ROOM);   // the control: the terrain is there, uncut
    shoot(&s, lv_camera_look_at((lv_vec3){32556, 34617, 60.7}, (lv_vec3){32556, 34624.2, 56}, 50), 81, 61);
    assert_int_equal(s.shot.kinds[centre_pixel(&s)], LV_KIND_TERRAIN);
    close_offscreen(&s);
}

static void rooms_change_only_the_pixels_of_doorways(void **state) {
    offscreen_fixture s = open_vale(state);
    const lv_camera camera = lv_camera_look_at((lv_vec3){32570, 34598, 64}, (lv_vec3){32566, 34620, 60}, 60);
    s.frame_options.hidden = LV_KINDS_OF(LV_KIND_ROOM);
    shoot(&s, camera, 320, 180);
    lv_capture without = s.shot;
    s.shot = (lv_capture){0};
    s.frame_options.hidden = 0;
    shoot(&s, camera, 320, 180);
    size_t changed = 0;
    for (size_t i = 0; i < lv_image_area(&without.image); i++) {
        if (s.shot.kinds[i] == without.kinds[i])
            continue;
        changed++;
        const lv_vec3 inside = point_of(&s, i, s.shot.z[i]); // in the inn, or in the hall beside it
        assert_that(inside.y > 34614.9 && inside.y < 34632 &&
                    (fabs(inside.x - 32556) < 5.6 || fabs(inside.x - 32580) < 6));
    }
    assert_in_range(changed, 100, 1000);
    lv_capture_free(&without);
    close_offscreen(&s);
}

static void the_outdoors_shows_through_both_doors_of_the_hall_and_a_dungeon_has_none(void **state) {
    offscreen_fixture s = open_vale(state);
    shoot(&s, lv_camera_look_at((lv_vec3){32580, 34612, 60.7}, (lv_vec3){32580, 34645, 59}, 20), 81, 61);
    assert_that(s.shot.kinds[centre_pixel(&s)] == LV_KIND_TERRAIN && count_kind(&s, LV_KIND_ROOM) > 1000);
    s.frame_options.eye = (lv_room_location){LV_IN_ROOM, 0xABB60100};
    shoot(&s, (lv_camera){{32850, 34950, -10}, 270, 30, 60}, 9, 9); // just outside it, looking away
    for (int i = 0; i < 81; i++)
        assert_that(s.shot.kinds[i] == LV_KIND_SKY && memcmp(&s.shot.image.pixels[i], "\0\0\0", 3) == 0);
    close_offscreen(&s);
}

enum {
    BOX = 0x0D000001,
    SURFACE = 0x08000001,
    TEXTURE = 0x05000001,
    IMAGE = 0x06000001,
    SQUARE = 0x01000001,
    LAMP = 0x02000001
};

// A white room at (96, 96, 100), with a white square on its floor, and a red lamp 2 m above that. Its detail texture
// is half black and half transparent.
static lv_world *open_glowing_room(lv_dat_region region, float luminosity) {
    record surface = surface_record(SURFACE, 2, TEXTURE, 0);
    memcpy(surface.bytes.items + surface.bytes.count - 8, &luminosity, sizeof luminosity);
    lv_dat_light red = {{0, 0, 2}, {255, 25, 0}, 12, 5};
    lv_dat_placed furniture[] = {{LAMP, {{96, 96, 100}}}, {SQUARE, {{96, 96, 100.5}}}};
    const lv_dat_env_cell room = {.is_seen_outside = true,
                                  .environment = BOX,
                                  .shape = BOX_SHAPE,
                                  .transform.origin = {96, 96, 100},
                                  .surface_count = 2,
                                  .surfaces = (uint32_t[]){SURFACE, SURFACE},
                                  .object_count = 2,
                                  .objects = furniture};
    WRITE_DAT(CELL_FILE, LV_DAT_CELL, room_record(0x100, &room), landblock_record(0, 0, 0, 1));
    WRITE_DAT(PORTAL_FILE, LV_DAT_PORTAL, square_of(SQUARE, (square_options){SURFACE}),
              setup_of(LAMP, &(lv_dat_setup){.light_count = 1, .lights = &red}),
              surface_texture_record(TEXTURE, 0, IMAGE), surface_texture_record(TEXTURE + 1, 0, IMAGE + 1),
              plain_image_record(IMAGE, 0xFFFFFFFF), plain_image_record(IMAGE + 1, 0x80000000), surface,
              box_environment_record(BOX, true), region_of(&region, 36));
    static warnings warned;
    return open_world(".", &warned);
}

static lv_world *open_lit_room(lv_dat_region region) {
    return open_glowing_room(region, 0);
}

// Turns off terrain detail, so that the colour depends only on the lighting.
static lv_vec3 colour_under(offscreen_fixture *s, lv_vec3 eye) {
    static lv_quality plain;
    plain = *s->frame_options.quality;
    plain.fine_ground = false;
    s->frame_options.quality = &plain;
    shoot(s, (lv_camera){eye, 0, -90, 1}, 3, 3);
    return lv_rgba_fractions(s->shot.image.pixels[4]);
}

static void rooms_and_furniture_take_ambient_and_lamps_but_no_sun(void **state) {
    lv_dat_region region = plain_region(TEXTURE);
    lv_dat_sky_key key = {0, 0.5F, 0, 90, {0, 255, 0}, 0.3F, {255, 255, 255}};
    region.sky = (lv_dat_sky){1, &(lv_dat_day_group){.key_count = 1, .keys = &key}};
    for (int has_detail = 0; has_detail < 2; has_detail++) {
        region.grounds[2] = region.grounds[1];
        region.room_detail = (lv_dat_terrain_texture){has_detail ? TEXTURE + 1 : 0, 4};
        offscreen_fixture s = open_offscreen(state, open_lit_room(region));
        s.frame_options.eye = (lv_room_location){LV_IN_ROOM, 0x100};
        const double ambient = 0.3 + 0.2 * 0.5, d = sqrt(12), detail = has_detail ? 0.5 : 1;
        const double on_floor = 12 * (1 - d / 6.5) * (2 + d / 2) / (1.5 * d * d * d), on_square = 12 * 1.5 / 4.25,
                     green = 25 / 255.0;
        assert_near_vec3(colour_under(&s, (lv_vec3){97.5, 96, 102}), 0.008, detail * (ambient + on_floor),
                         detail * (ambient + green * on_floor), detail * ambient);
        assert_near_vec3(colour_under(&s, (lv_vec3){96, 96, 102}), 0.008, 1, ambient + green * on_square, ambient);
        close_offscreen(&s);
    }
}

// The north wall leads both outdoors and to a second room, as if that were another wing seen across a yard.
static void a_room_beyond_a_portal_does_not_hide_the_outdoors_seen_through_it(void **state) {
    lv_world_close(open_lit_room(plain_region(TEXTURE)));
    lv_dat_cell_portal portals[] = {{BOX_NORTH, true, LV_DAT_OUTDOORS}, {BOX_NORTH, true, 0x101}};
    lv_dat_env_cell near = {.environment = BOX,
                            .shape = BOX_SHAPE,
                            .transform.origin = {96, 96, 100},
                            .surface_count = 1,
                            .surfaces = &(uint32_t){SURFACE},
                            .portals = portals,
                            .visible_count = 1,
                            .visible = &(uint16_t){0x101}};
    lv_dat_env_cell far = near;
    near.portal_count = 2;
    far.transform.origin.y = 101;
    WRITE_DAT(CELL_FILE, LV_DAT_CELL, room_record(0x100, &near), room_record(0x101, &far),
              landblock_record(0, 0, 0, 1));
    warnings warned;
    offscreen_fixture s = open_offscreen(state, open_world(".", &warned));
    shoot(&s, lv_camera_look_at((lv_vec3){96, 96, 102.9}, (lv_vec3){96, 101, 100}, 5), 3, 3);
    assert_that(s.list->indoor_items.count == 2 && count_kind(&s, LV_KIND_TERRAIN) == 9);
    close_offscreen(&s);
}

static void only_retail_has_the_games_fog(void **state) {
    lv_dat_region region = plain_region(TEXTURE);
    lv_dat_sky_key key = {0, 0, 0, 90, {0}, 1, {255, 255, 255}, 200, 1000, {0, 0, 255}, true};
    region.sky = (lv_dat_sky){1, &(lv_dat_day_group){.key_count = 1, .keys = &key}};
    offscreen_fixture s = open_offscreen(state, open_lit_room(region));
    assert_in_range(100 * colour_under(&s, (lv_vec3){24, 24, 809}).x, 90, 100); // the ground there is at 9 m
    s.frame_options.is_retail = true;
    assert_near_vec3(colour_under(&s, (lv_vec3){24, 24, 809}), 0.01, 0.25, 0.25, 1);
    close_offscreen(&s);
}

// The sky is a white square overhead. A second, half-transparent square is flagged to be drawn over the terrain.
static void sky_objects_are_drawn_on_black_and_rain_over_the_terrain(void **state) {
    lv_dat_sky_object objects[] = {{0, 0, 180, 180, 0, 0, SQUARE},
                                   {0.5F, 0.6F, 0, 0, 0, 0, SQUARE, LV_DAT_SKY_OVER_TERRAIN}};
    lv_dat_sky_change changes[] = {{0, 0, 0, 50, 30, -1}, {1, 0, 0, 50, 100, -1}};
    lv_dat_sky_key key = {.ambient_colour = {255, 0, 0}, .change_count = 2, .changes = changes};
    lv_dat_region region = plain_region(TEXTURE);
    region.sky = (lv_dat_sky){1, &(lv_dat_day_group){2, 1, objects, &key}};
    offscreen_fixture s = open_offscreen(state, open_lit_room(region));
    shoot(&s, (lv_camera){{24, 24, -10}, 0, 90, 1}, 3, 3);
    assert_near_vec3(lv_rgba_fractions(s.shot.image.pixels[4]), 0.01, 0.25, 0.15, 0.15);
    assert_int_equal(s.shot.kinds[4], LV_KIND_SKY);

    assert_near_vec3(colour_under(&s, (lv_vec3){24, 24, 20}), 0.01, 0.2, 0, 0);
    s.frame_options.time_of_day.time = 0.55;
    assert_near_vec3(colour_under(&s, (lv_vec3){24, 24, 20}), 0.01, 0.6, 0.5, 0.5);
    assert_int_equal(s.shot.kinds[4], LV_KIND_TERRAIN);
    close_offscreen(&s);
}

static void luminosity_lights_the_sky_at_any_hour_but_never_a_wall(void **state) {
    lv_dat_sky_change dim = {0, 0, 0, -1, 11, -1};
    lv_dat_sky_key key = {.change_count = 1, .changes = &dim};
    lv_dat_region region = plain_region(TEXTURE);
    region.sky = (lv_dat_sky){1, &(lv_dat_day_group){1, 1, &(lv_dat_sky_object){0, 0, 180, 180, 0, 0, SQUARE}, &key}};
    offscreen_fixture s = open_offscreen(state, open_glowing_room(region, 0.75F));
    shoot(&s, (lv_camera){{24, 24, -10}, 0, 90, 1}, 3, 3);
    assert_near(lv_rgba_fractions(s.shot.image.pixels[4]).z, 0.75, 0.01);
    s.frame_options.eye = (lv_room_location){LV_IN_ROOM, 0x100};
    assert_near(colour_under(&s, (lv_vec3){97.5, 96, 102}).z, 0, 0.01);
    assert_near(colour_under(&s, (lv_vec3){96, 96, 102}).z, 0.75, 0.01);
    close_offscreen(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_view_shows_what_a_ray_cast_finds),
        cmocka_unit_test(ray_casts_match_the_pixels_of_each_view),
        cmocka_unit_test(a_ball_in_the_cellar_is_seen_through_the_door_and_from_inside),
        cmocka_unit_test(flying_in_at_the_door_and_down_the_stairs_never_shows_terrain_or_sky_ahead),
        cmocka_unit_test(rooms_change_only_the_pixels_of_doorways),
        cmocka_unit_test(the_outdoors_shows_through_both_doors_of_the_hall_and_a_dungeon_has_none),
        cmocka_unit_test(rooms_and_furniture_take_ambient_and_lamps_but_no_sun),
        cmocka_unit_test(a_room_beyond_a_portal_does_not_hide_the_outdoors_seen_through_it),
        cmocka_unit_test(only_retail_has_the_games_fog),
        cmocka_unit_test(sky_objects_are_drawn_on_black_and_rain_over_the_terrain),
        cmocka_unit_test(luminosity_lights_the_sky_at_any_hour_but_never_a_wall),
    };
    return cmocka_run_group_tests_name("with clip control", tests, NULL, NULL) +
           cmocka_run_group_tests_name("without clip control", tests, without_clip_control, NULL);
}
