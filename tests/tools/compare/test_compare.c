// Each mistake is made here from the samples, by code that shares nothing with height_rules.c.
#include "cli/run.h"
#include "support/dat_worlds.h"
#include "support/maps.h"
#include "tools/compare/compare.h"

enum { SIDE = 33, CELL = 4, POINTS = 200 };

#define LAND "land.json"

static opened land;

static double rough(int gx, int gy) {
    return 20 + (gx * 7 + gy * gy * 3 + gx * gy) % 11 / 2.0;
}

static int open_land(void **state) {
    write_terrain("land.pgm", SIDE, SIDE, rough);
    write_text(LAND, "{\"terrain\": {\"heightmap\": \"land.pgm\", \"cell_size\": 4, \"height_range\": [0, 655.35]}}");
    must_open(&land, LAND, "");
    return 0;
}

static int close_land(void **state) {
    lv_world_close(land.world);
    return 0;
}

// These take a position in cells.
static double on_diagonal(double x, double y, bool is_sw_ne) {
    const int gx = (int)x, gy = (int)y;
    const double s = x - gx, t = y - gy;
    const double sw = rough(gx, gy), se = rough(gx + 1, gy), ne = rough(gx + 1, gy + 1), nw = rough(gx, gy + 1);
    if (is_sw_ne)
        return s > t ? sw + s * (se - sw) + t * (ne - se) : sw + t * (nw - sw) + s * (ne - nw);
    return s + t < 1 ? sw + s * (se - sw) + t * (nw - sw) : ne + (1 - s) * (nw - ne) + (1 - t) * (se - ne);
}

static double right(double x, double y) {
    return lv_world_height_or(land.world, (lv_vec2){CELL * x, CELL * y}, NAN);
}

static double sw_ne(double x, double y) {
    return on_diagonal(x, y, true);
}

static double se_nw(double x, double y) {
    return on_diagonal(x, y, false);
}

static double swapped(double x, double y) {
    return sw_ne(x, y) + se_nw(x, y) - right(x, y);
}

static double bilinear(double x, double y) {
    const int gx = (int)x, gy = (int)y;
    return lv_lerp(lv_lerp(rough(gx, gy), rough(gx + 1, gy), x - gx),
                   lv_lerp(rough(gx, gy + 1), rough(gx + 1, gy + 1), x - gx), y - gy);
}

static double nearest(double x, double y) {
    return rough((int)round(x), (int)round(y));
}

static double shifted(double x, double y) {
    return right(x - 0.5, y + 0.5);
}

static double flipped(double x, double y) {
    return right(x, SIDE - 1 - y);
}

static double shifted_bilinear(double x, double y) {
    return bilinear(x + 0.5, y + 0.5);
}

static double tilted(double x, double y) {
    return right(x, y) + x / 50;
}

static void write_heights(double (*height)(double x, double y), double offset) {
    lv_random random = {1};
    lv_bytes text = {0};
    put_text(&text, "x,y,z\n");
    for (int i = 0; i < POINTS; i++) {
        const lv_vec3 p = point_in(&random, (lv_aabb){{1, 1, 0}, {SIDE - 2, SIDE - 2, 0}});
        put_text(&text, "%.6f,%.6f,%.3f\n", CELL * p.x, CELL * p.y, height(p.x, p.y) + offset);
    }
    save_bytes("heights.csv", &text);
}

static lv_height_check check_file(lv_world *world) {
    lv_height_check check;
    lv_error err;
    assert_ok(lv_height_check_run(world, "heights.csv", (lv_position_options){0}, LV_DEFAULT_TOLERANCE, &check, &err));
    return check;
}

static void each_mistake_is_named_with_or_without_a_constant(void **state) {
    static const struct {
        double (*height)(double x, double y);
        const char *cause;
    } MISTAKES[] = {{sw_ne, "fixed_sw_ne"}, {se_nw, "fixed_se_nw"}, {swapped, "swapped_diagonal"},
                    {bilinear, "bilinear"}, {nearest, "nearest"},   {shifted, "half_cell_shift"},
                    {flipped, "flipped_y"}, {right, "none"}};
    for (size_t i = 0; i < 2 * LV_COUNT(MISTAKES); i++) {
        const double offset = i % 2 ? -1.5 : 0;
        const bool is_right = MISTAKES[i / 2].height == right;
        write_heights(MISTAKES[i / 2].height, offset);
        lv_height_check check = check_file(land.world);
        assert_string_equal(lv_height_check_cause(&check), is_right && i % 2 ? "offset" : MISTAKES[i / 2].cause);
        assert_near(check.offset, offset, 0.001);
        assert_int_equal(check.beyond == 0, is_right && i % 2 == 0);
        lv_height_check_free(&check);
    }
}

static void two_mistakes_at_once_are_both_in_the_verdict(void **state) {
    write_heights(shifted_bilinear, 0);
    lv_height_check check = check_file(land.world);
    assert_string_equal(lv_height_check_cause(&check), "unknown");
    assert_contains(lv_height_check_verdict(&check).text, "bilinear");
    assert_contains(lv_height_check_verdict(&check).text, "half a cell");
    lv_height_check_free(&check);
}

static void a_rule_must_explain_every_row(void **state) {
    write_heights(tilted, 0);
    lv_height_check check = check_file(land.world);
    assert_string_equal(lv_height_check_cause(&check), "unknown");
    lv_height_check_free(&check);

    write_heights(bilinear, 0);
    FILE *file = fopen("heights.csv", "a");
    assert_that(file && fputs("40,40,99\n", file) >= 0 && fclose(file) == 0);
    check = check_file(land.world);
    assert_string_equal(lv_height_check_cause(&check), "unknown");
    assert_int_equal(check.unexplained, 1);
    assert_int_equal(check.worst->line, POINTS + 2);
    assert_contains(lv_height_check_verdict(&check).text, "bilinear");
    lv_height_check_free(&check);
}

static void the_columns_are_kept_and_the_status_tells_the_result(void **state) {
    result r;
    write_printf("heights.csv", "Name;X;Y;Z\r\n\"a, b\";8.0;12;%.2f\r\nfar;9000;0;1\r\n", rough(2, 3) + 0.25);
    run(&r, "compare " LAND " --points heights.csv");
    assert_int_equal(r.status, 1);
    assert_contains(
        r.out, "Name,X,Y,Z,ground_z,difference,diagonal,other_z,triangle\n\"a, b\",8.0,12,21.75,21.500000,0.250000,");
    assert_contains(r.out, "\nfar,9000,0,1,,,,,\n");
    assert_contains(r.messages, "1 of 2 rows are not compared");
    run(&r, "compare " LAND " --points heights.csv --tolerance 0.25 --json");
    assert_int_equal(r.status, 0);
    assert_contains(r.out, "\"cause\": \"none\"");

    write_text("heights.csv", "x,y,z\n9000,0,1\n");
    assert_rejected("compare " LAND " --points heights.csv", "heights.csv");
    write_text("heights.csv", "x,y\n1,1\n");
    assert_rejected("compare " LAND " --points heights.csv", "column");
}

static void an_engines_axes_are_converted(void **state) {
    result r;
    write_printf("heights.csv", "x,y,z\n8,%.2f,-12\n", rough(2, 3));
    run(&r, "compare " LAND " --points heights.csv --axes gltf");
    assert_int_equal(r.status, 0);
    write_printf("heights.csv", "x,y,z\n8,%.2f,12\n", rough(2, 3));
    run(&r, "compare " LAND " --points heights.csv --axes unity");
    assert_int_equal(r.status, 0);
}

// The inn's cellar is 3 m under its floor, which is level with the terrain.
static void the_ground_of_a_room_is_its_floor(void **state) {
    warnings warned;
    lv_world *vale = open_world(VALE, &warned);
    write_text(
        "heights.csv",
        "cell,x,y,z\n0xA9B40107,106,67.5,56.005\n2847146247,106,67.5,55.2\n0xA9B40001,10,10,0\n12,32554,34627.5,56\n");
    lv_height_check check = check_file(vale);
    assert_near_vec3(check.rows[0].point, 1e-9, 32554, 34627.5, 56.005);
    for (size_t i = 0; i < check.count; i++)
        assert_int_equal(check.rows[i].room, i == 2 ? 0 : 0xA9B40107);
    assert_near(check.rows[0].ground, 56, 1e-4);
    assert_near(check.rows[1].ground, 56, 1e-4);
    assert_near(check.rows[2].ground, lv_world_height_or(vale, (lv_vec2){32458, 34570}, NAN), 1e-9);
    assert_near(check.rows[3].ground, 56, 1e-4);
    lv_height_check_free(&check);
    lv_world_close(vale);
}

static void a_log_of_loc_lines_needs_no_header(void **state) {
    result r;
    write_text(
        "client.log",
        "Welcome\n"
        "12:00 Your location is: 0xA9B4002C [139.000000 84.000000 60.500000] 1.000000 0.000000 0.000000 0.000000\n"
        "You fall\n"
        "12:01 Your location is: 0xA9B40107 [106.000000 67.500000 57.500000] 1.000000 0.000000 0.000000 0.000000\n");
    run(&r, "compare VALE --points client.log --json");
    assert_contains(r.out, "\"points\": 2,");
    assert_contains(r.out, "\"cause\": \"offset\",\n  \"offset\": 1.5");
}

static void a_cell_column_serves_every_command(void **state) {
    result r;
    write_text("points.csv", "obj_Cell_Id,origin_X,origin_Y\n-1447821268,139,84\n");
    assert_prints("height VALE --points points.csv", "59.000000");
    write_text("points.csv", "cell,x,y\n0xA9B4002C,139,84\nhall,1,1\n");
    assert_rejected("height VALE --points points.csv", "points.csv: line 3");
    write_text("points.csv", "x,y,z\n32587,34644,70\n");
    run(&r, "audit VALE --points points.csv --region A9B4");
    assert_contains(r.messages, "compare");
}

static void the_plot_has_red_for_too_high_and_blue_for_too_low(void **state) {
    for (int sign = -1; sign <= 1; sign += 2) {
        write_heights(right, sign);
        lv_height_check check = check_file(land.world);
        lv_image image;
        lv_error err;
        int red = 0, blue = 0;
        assert_ok(lv_height_check_plot(land.world, &check, 400, 400, (lv_log){0}, &image, &err));
        for (const lv_rgba *pixel = image.pixels; pixel < image.pixels + (size_t)400 * 400; pixel++) {
            red += pixel->r > 2 * pixel->b + 40 && pixel->r > 2 * pixel->g;
            blue += pixel->b > 2 * pixel->r + 40;
        }
        assert_that(sign > 0 ? red > POINTS && !blue : blue > POINTS && !red);
        lv_image_free(&image);
        lv_height_check_free(&check);
    }
}

static double alternating(double x, double y) {
    return on_diagonal(x, y, ((int)x + (int)y) % 2 == 0);
}

static double mirrored_sw_ne(double x, double y) {
    return sw_ne(x, SIDE - 1 - y);
}

static void another_rule_for_diagonals_is_named_with_the_option_that_matches_it(void **state) {
    static const struct {
        double (*height)(double x, double y);
        const char *settings, *cause, *advice;
    } RULES[] = {{right, "diagonals=game", "game_diagonals", "give --diagonals game."},
                 {sw_ne, "diagonals=sw-ne", "fixed_sw_ne", "give --diagonals sw-ne."},
                 {se_nw, "diagonals=se-nw", "fixed_se_nw", "give --diagonals se-nw."},
                 {alternating, "diagonals=alternate", "alternate_diagonals", "give --diagonals alternate."}};
    for (size_t ours = 0; ours < LV_COUNT(RULES); ours++) {
        opened o;
        must_open(&o, LAND, RULES[ours].settings);
        for (size_t theirs = 0; theirs < LV_COUNT(RULES); theirs++) {
            write_heights(RULES[theirs].height, 0);
            lv_height_check check = check_file(o.world);
            const lv_verdict verdict = lv_height_check_verdict(&check);
            assert_string_equal(lv_height_check_cause(&check), ours == theirs ? "none" : RULES[theirs].cause);
            assert_contains(verdict.text, ours == theirs ? "agree" : RULES[theirs].advice);
            lv_height_check_free(&check);
        }
        write_heights(mirrored_sw_ne, 0);
        lv_height_check check = check_file(o.world);
        const lv_verdict verdict = lv_height_check_verdict(&check);
        assert_contains(verdict.text, "north and south reversed");
        assert_that((RULES[ours].height == se_nw) == !strstr(verdict.text, "give --diagonals se-nw."));
        lv_height_check_free(&check);
        lv_world_close(o.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_is_named_with_or_without_a_constant),
        cmocka_unit_test(two_mistakes_at_once_are_both_in_the_verdict),
        cmocka_unit_test(a_rule_must_explain_every_row),
        cmocka_unit_test(the_columns_are_kept_and_the_status_tells_the_result),
        cmocka_unit_test(an_engines_axes_are_converted),
        cmocka_unit_test(the_ground_of_a_room_is_its_floor),
        cmocka_unit_test(a_log_of_loc_lines_needs_no_header),
        cmocka_unit_test(a_cell_column_serves_every_command),
        cmocka_unit_test(the_plot_has_red_for_too_high_and_blue_for_too_low),
        cmocka_unit_test(another_rule_for_diagonals_is_named_with_the_option_that_matches_it),
    };
    return cmocka_run_group_tests(tests, open_land, close_land);
}
