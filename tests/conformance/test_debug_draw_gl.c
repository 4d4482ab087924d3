// Overlays, debug lines and the slice plane, rendered with real GL. Every test runs with and without clip control.
#include "support/maps.h"
#include "support/offscreen.h"
#include "support/synthetic_world.h"

enum { SIDE = 200 };

// Renders without the debug drawing and then with it. Returns the first capture, which the caller frees.
static lv_capture capture_without_and_with(offscreen_fixture *s, lv_camera camera, lv_debug_draw debug_draw) {
    s->frame_options.debug_draw = (lv_debug_draw){0};
    shoot(s, camera, SIDE, SIDE);
    const lv_capture baseline = s->shot;
    s->shot = (lv_capture){0};
    s->frame_options.debug_draw = debug_draw;
    shoot(s, camera, SIDE, SIDE);
    return baseline;
}

static double change_at(const offscreen_fixture *s, const lv_capture *baseline, size_t pixel) {
    return lv_vec3_distance(lv_rgba_fractions(s->shot.image.pixels[pixel]),
                            lv_rgba_fractions(baseline->image.pixels[pixel]));
}

// The image must change within a third of a pixel of a line, and nowhere beyond two pixels. Heights must not change.
static void assert_lines(offscreen_fixture *s, lv_rect region, lv_debug_draw debug_draw,
                         double (*distance_to_line)(const offscreen_fixture *, lv_vec2)) {
    lv_capture baseline = capture_without_and_with(s, (lv_camera){.is_top = true, .region = region}, debug_draw);
    size_t on_lines = 0;
    for (size_t i = 0; i < lv_image_area(&baseline.image); i++) {
        const lv_vec2 p = lv_vec3_xy(point_of(s, i, 0));
        const double pixels = distance_to_line(s, p) / lv_view_pixel_size(&s->list->view, 0),
                     change = change_at(s, &baseline, i);
        CHECK(pixels < 0.33 ? change > 0.05 : pixels < 2 || change < 0.01, "%g at %g, %g", change, p.x, p.y);
        assert_near(s->shot.z[i], baseline.z[i], 0);
        on_lines += pixels < 0.33;
    }
    assert_in_range(on_lines, SIDE / 2, SIDE * SIDE / 8);
    lv_capture_free(&baseline);
}

static double distance_to_grid(const offscreen_fixture *s, lv_vec2 p) {
    return lv_min(fabs(remainder(p.x, 24)), fabs(remainder(p.y, 24)));
}

static double distance_to_edges(const offscreen_fixture *s, lv_vec2 p) {
    const bool rises = lv_pick_diagonal(LV_DIAGONALS_GAME, lv_floor(p.x / 24), lv_floor(p.y / 24)) == LV_SW_TO_NE;
    return lv_min(distance_to_grid(s, p), fabs(remainder(rises ? p.x - p.y : p.x + p.y, 24)) / sqrt(2));
}

static void the_grid_and_the_wireframe_follow_the_true_cells_anywhere_on_the_map(void **state) {
    offscreen_fixture s = open_offscreen(state, synthetic_world(flat_map(2041, 25, 7), NULL, 0));
    for (int far = 0; far < 2; far++) {
        const lv_rect region = {{48000 * far + 130.2, 150.3}, {48000 * far + 130.2 + 101, 251.3}};
        assert_lines(&s, region, (lv_debug_draw){LV_OVERLAY_GRID}, distance_to_grid);
        assert_lines(&s, region, (lv_debug_draw){LV_OVERLAY_WIREFRAME}, distance_to_edges);
    }
    close_offscreen(&s);
}

// Returns a heightmap that rises eastwards by `rises[gx]` across each cell.
static lv_heightmap ramp(const double rises[8]) {
    lv_heightmap map = flat_map(9, 9, 3);
    double z = 3;
    for (int gx = 1; gx < 9; gx++) {
        z += rises[gx - 1];
        for (int gy = 0; gy < 9; gy++)
            set_height(&map, gx, gy, z);
    }
    return map;
}

static double distance_to_contours(const offscreen_fixture *s, lv_vec2 p) {
    const double step = s->frame_options.debug_draw.contour_step > 0 ? s->frame_options.debug_draw.contour_step
                                                                     : LV_DEFAULT_CONTOUR_STEP;
    return 4 * fabs(remainder(lv_world_height_or(s->world, p, NAN), step));
}

static void contours_are_at_true_heights(void **state) {
    offscreen_fixture s = open_offscreen(state, synthetic_world(ramp((double[]){6, 6, 6, 6, 6, 6, 6, 6}), NULL, 0));
    assert_lines(&s, (lv_rect){{1, 1}, {190, 190}}, (lv_debug_draw){LV_OVERLAY_CONTOURS}, distance_to_contours);
    // A pixel is 2 cm here, so the nudge would move the line by two.
    assert_lines(&s, (lv_rect){{50.012, 50}, {54.012, 54}}, (lv_debug_draw){LV_OVERLAY_CONTOURS, 2},
                 distance_to_contours);
    close_offscreen(&s);
}

static lv_rgba colour_of_cell(const offscreen_fixture *s, int gx) {
    return *lv_image_at(&s->shot.image, 3 * gx + 1, 10);
}

static void slope_and_walkability_are_per_triangle(void **state) {
    // 0, 15, 30 and 45 degrees; then 48.2 and 48.6, either side of the limit.
    offscreen_fixture s =
        open_offscreen(state, synthetic_world(ramp((double[]){0, 6.43, 13.86, 24, 26.85, 27.22, 0, 0}), NULL, 0));
    s.frame_options.debug_draw.overlays = LV_OVERLAY_SLOPE;
    shoot(&s, top(0, 0, 192, 192), 24, 24);
    const lv_rgba grey = colour_of_cell(&s, 0), green = colour_of_cell(&s, 1), yellow = colour_of_cell(&s, 2),
                  red = colour_of_cell(&s, 3);
    assert_that(abs(grey.g - grey.r) < 30 && grey.b > 130 && green.g > green.r + 50 && green.g > green.b + 50);
    assert_that(yellow.r > 2 * yellow.b && yellow.g > 2 * yellow.b && red.r > 2 * red.g);
    s.frame_options.debug_draw.overlays = LV_OVERLAY_WALKABLE;
    shoot(&s, top(0, 0, 192, 192), 24, 24);
    for (int gx = 0; gx < 8; gx++)
        assert_int_equal(colour_of_cell(&s, gx).r > colour_of_cell(&s, gx).g, gx == 5);
    close_offscreen(&s);
}

static const synthetic_instance HUT = {LV_KIND_BUILDING, 0, 0, {96, 96, 5}, 0, {{-6, -6, 0}, {6, 6, 4}}};

static void a_model_shows_its_edges_from_above_and_in_perspective(void **state) {
    offscreen_fixture s = open_offscreen(state, synthetic_world(flat_map(9, 9, 5), &HUT, 1));
    const lv_camera cameras[] = {top(88, 88, 104, 104), lv_camera_look_at((lv_vec3){90, 75, 25}, HUT.origin, 40)};
    for (size_t c = 0; c < LV_COUNT(cameras); c++) {
        lv_capture baseline = capture_without_and_with(&s, cameras[c], (lv_debug_draw){LV_OVERLAY_WIREFRAME});
        size_t darkened = 0;
        for (size_t i = 0; i < lv_image_area(&baseline.image); i++) {
            const bool is_inside_roof =
                lv_rect_contains((lv_rect){{91, 91}, {101, 101}}, lv_vec3_xy(point_of(&s, i, 9)));
            darkened += is_inside_roof && change_at(&s, &baseline, i) > 0.5; // by its diagonal
            assert_int_equal(s.shot.kinds[i], baseline.kinds[i]);
        }
        assert_in_range(darkened, 60, 400);
        lv_capture_free(&baseline);
    }
    close_offscreen(&s);
}

static void a_debug_line_keeps_its_width_and_is_faint_where_occluded(void **state) {
    offscreen_fixture s = open_offscreen(state, synthetic_world(flat_map(9, 9, 5), &HUT, 1));
    lv_debug_line line = {{96, -500, 5}, {96, 190, 5}, {255, 0, 255, 255}, 4}; // under the hut, and from behind the eye
    const lv_camera cameras[] = {top(76, 76, 116, 116), lv_camera_look_at((lv_vec3){96, 60, 45}, HUT.origin, 40)};
    for (size_t c = 0; c < LV_COUNT(cameras); c++) {
        lv_capture baseline = capture_without_and_with(&s, cameras[c], (lv_debug_draw){.lines = {&line, 1}});
        for (size_t i = 0; i < lv_image_area(&baseline.image); i++) {
            const size_t col = i % SIDE, row = i / SIDE;
            const double change = change_at(&s, &baseline, i);
            if (col < SIDE / 2 - 2 || col >= SIDE / 2 + 2)
                assert_near(change, 0, 0);
            else if (row == SIDE / 2 - 5)
                assert_near(change, 0.3, 0.1);
            else if (row == 5 || row == SIDE - 5)
                assert_near_vec3(lv_rgba_fractions(s.shot.image.pixels[i]), 0.01, 1, 0, 1);
            assert_int_equal(s.shot.kinds[i], baseline.kinds[i]);
        }
        lv_capture_free(&baseline);
    }
    line.from.z = line.to.z = 900; // far above everything else in the top view
    shoot(&s, cameras[0], SIDE, SIDE);
    assert_near_vec3(lv_rgba_fractions(*lv_image_at(&s.shot.image, SIDE / 2, SIDE / 2)), 0.01, 1, 0, 1);
    close_offscreen(&s);
}

static void slice_at(offscreen_fixture *s, double z, lv_camera camera) {
    s->frame_options.debug_draw = (lv_debug_draw){.is_sliced = true, .slice = z};
    shoot(s, camera, SIDE, SIDE);
    for (size_t i = 0; i < lv_image_area(&s->shot.image); i++)
        assert_false(s->shot.z[i] > z + 0.01);
}

static void a_slice_exposes_houses_cellars_and_dungeons(void **state) {
    opened o;
    must_open(&o, VALE, "");
    offscreen_fixture s = open_offscreen(state, o.world);
    const lv_camera over_inn = top(32550, 34615, 32562, 34631), over_dungeon = top(32820, 34900, 32940, 35020);
    slice_at(&s, 61, over_inn);
    assert_that(count_kind(&s, LV_KIND_ROOM) > SIDE * SIDE / 3);
    slice_at(&s, 58, over_inn);
    assert_that(count_kind(&s, LV_KIND_ROOM) > SIDE * SIDE / 4 && !count_kind(&s, LV_KIND_TERRAIN));
    slice_at(&s, 500, over_dungeon);
    assert_int_equal(s.list->indoor_items.count, 0);
    slice_at(&s, -10, over_dungeon);
    assert_in_range(count_kind(&s, LV_KIND_ROOM), 500, SIDE * SIDE / 2);
    slice_at(&s, -10, lv_camera_look_at((lv_vec3){32860, 34850, 150}, (lv_vec3){32880, 34945, -10}, 30));
    assert_in_range(count_kind(&s, LV_KIND_ROOM), 500, SIDE * SIDE / 2);

    // An eye that is in a room, but above the slice, sees over the walls.
    const lv_camera inside = lv_camera_look_at((lv_vec3){32860, 34950, -10.3}, (lv_vec3){32874, 34926, -12}, 60);
    slice_at(&s, -10, inside);
    const size_t items_below_slice = s.list->indoor_items.count;
    slice_at(&s, -11.9, inside);
    assert_that(s.list->eye.room && s.list->indoor_items.count > items_below_slice);
    close_offscreen(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_grid_and_the_wireframe_follow_the_true_cells_anywhere_on_the_map),
        cmocka_unit_test(contours_are_at_true_heights),
        cmocka_unit_test(slope_and_walkability_are_per_triangle),
        cmocka_unit_test(a_model_shows_its_edges_from_above_and_in_perspective),
        cmocka_unit_test(a_debug_line_keeps_its_width_and_is_faint_where_occluded),
        cmocka_unit_test(a_slice_exposes_houses_cellars_and_dungeons),
    };
    return cmocka_run_group_tests_name("with clip control", tests, NULL, NULL) +
           cmocka_run_group_tests_name("without clip control", tests, without_clip_control, NULL);
}
