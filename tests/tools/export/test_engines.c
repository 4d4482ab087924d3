// Decodes each engine's export by that engine's documented formulas, from the printed numbers alone. engines.sh does
// the same in the engines that are installed.
#include "cli/run.h"
#include "formats/image/load.h"
#include "support/maps.h"
#include "tools/export/export.h"

enum { ACROSS = 40, UP = 23 };

#define SCENE_TERRAIN "\"terrain\": {\"heightmap\": \"land.pgm\", \"cell_size\": 2, \"height_range\": [0, 655.35]}"

static double rough(int gx, int gy) {
    return 20 + 0.3 * gx + 0.1 * gy + (gx * gx * 37 + gy * gy * 91 + gx * gy * 53) % 200 / 100.0;
}

static int write_scene(void **state) {
    write_terrain("land.pgm", ACROSS + 1, UP + 1, rough);
    write_box("box.obj", (lv_aabb){{-1, -1, 0}, {1, 1, 1}});
    write_text("scene.json",
               "{" SCENE_TERRAIN ", \"placement\": {\"position\": [300, -40, 7]}, \"buildings\": ["
               "{\"model\": \"box.obj\", \"name\": \"=a,b\", \"position\": [10, 6], \"heading\": 30, \"scale\": 2}],"
               "\"objects\": [{\"model\": \"box.obj\", \"up\": \"z\", \"position\": [60, 30], \"heading\": 30},"
               "{\"model\": \"box.obj\", \"position\": [70, 40], \"heading\": 200}]}");
    return 0;
}

// The first three numbers after a field's name.
static lv_vec3 field(const result *r, const char *name) {
    char label[64];
    snprintf(label, sizeof label, "\n  %s  ", name);
    const char *at = strstr(r->out, label);
    CHECK(at, "no %s in %s", name, r->out);
    double n[3];
    at += strlen(label);
    for (int i = 0; i < 3; i++) {
        char *end;
        n[i] = strtod(at, &end);
        at = end + strspn(end, ", x");
    }
    return (lv_vec3){n[0], n[1], n[2]};
}

static double sample_in(const lv_bytes *file, size_t size, double cols, int col, int row) {
    const char *at = file->items + size * (size_t)(row * cols + col);
    float value = (float)((uint8_t)at[0] | (uint8_t)at[1] << 8);
    if (size == sizeof value)
        memcpy(&value, at, size);
    return value;
}

// Each of these returns the position of a sample in the engine.
typedef lv_vec3 decoder(const result *r, const lv_bytes *file, int col, int row);

static lv_vec3 in_terrain3d(const result *r, const lv_bytes *file, int col, int row) {
    const double spacing = field(r, "vertex_spacing").x;
    const lv_vec3 at = field(r, "import_position");
    lv_error err;
    lv_raster raster;
    lv_file *exr = lv_file_in_memory("out.exr", file->items, file->count, &err);
    assert_ok(lv_image_file_read(exr, &raster, &err));
    assert_int_equal(raster.channels, 3);
    const double red = lv_raster_get(&raster, lv_raster_index(&raster, col, row));
    lv_raster_free(&raster);
    lv_file_close(exr);
    return (lv_vec3){(at.x + col) * spacing, red * field(r, "import_scale").x + field(r, "height_offset").x,
                     (at.y + row) * spacing};
}

static lv_vec3 in_unity(const result *r, const lv_bytes *file, int col, int row) {
    const double side = field(r, "Resolution").x;
    const lv_vec3 size = field(r, "Terrain Size");
    assert_that(side == 65 && (double)file->count == 2 * side * side);
    return lv_vec3_add(field(r, "Position"),
                       (lv_vec3){size.x * col / (side - 1), size.y * sample_in(file, 2, side, col, row) / 65536,
                                 size.z * row / (side - 1)});
}

static lv_vec3 in_unreal(const result *r, const lv_bytes *file, int col, int row) {
    const lv_vec3 scale = field(r, "Scale");
    const double cols =
        field(r, "Section Size").x * field(r, "Sections Per Component").x * field(r, "Number of Components").x + 1;
    assert_that(cols == field(r, "Overall Resolution").x && (double)file->count == 2 * cols * cols);
    return lv_vec3_add(field(r, "Location"), (lv_vec3){scale.x * col, scale.y * row,
                                                       scale.z * (sample_in(file, 2, cols, col, row) - 32768) / 128});
}

static lv_vec3 in_jolt(const result *r, const lv_bytes *file, int col, int row) {
    const lv_vec3 scale = field(r, "mScale");
    return lv_vec3_add(
        field(r, "mOffset"),
        (lv_vec3){scale.x * col, scale.y * sample_in(file, 4, field(r, "mSampleCount").x, col, row), scale.z * row});
}

// `east`, `north` and `up` are one metre each in the engine's axes. A model's own axes become `model_x` and so on.
typedef struct engine_case {
    const char *options, *path;
    decoder *decode;
    int south_row, northward; // the row of the map's south edge, and the step to the next
    lv_vec3 corner;           // where the map's south-west corner is at a height of zero
    lv_vec3 east, north, up;
    double model_sign; // of a model's east and north
} engine_case;

static const engine_case CASES[] = {
    {"terrain3d --diagonals se-nw",
     "out.exr",
     in_terrain3d,
     UP,
     -1,
     {0, 7, 2 * UP},
     {1, 0, 0},
     {0, 0, -1},
     {0, 1, 0},
     1},
    {"unity --diagonals sw-ne", "out.raw", in_unity, 0, 1, {300, 7, -40}, {1, 0, 0}, {0, 0, 1}, {0, 1, 0}, -1},
    {"unreal --diagonals se-nw",
     "out.r16",
     in_unreal,
     63,
     -1,
     {30000, 4000, 700},
     {100, 0, 0},
     {0, -100, 0},
     {0, 0, 100},
     1},
    {"jolt --diagonals se-nw", "out.r32", in_jolt, ACROSS, -1, {300, 7, 40}, {1, 0, 0}, {0, 0, -1}, {0, 1, 0}, 1},
};

static lv_vec3 vector_in(const engine_case *c, lv_vec3 v) {
    return lv_vec3_add(lv_vec3_scale(c->east, v.x),
                       lv_vec3_add(lv_vec3_scale(c->north, v.y), lv_vec3_scale(c->up, v.z)));
}

static void export_case(result *r, const engine_case *c) {
    char line[128];
    snprintf(line, sizeof line, "export scene.json --for %s -o %s", c->options, c->path);
    run(r, line);
    CHECK(r->status == 0 && (!*r->messages || strstr(r->messages, "Jolt compresses")), "%s: %s", line, r->messages);
}

static void the_printed_numbers_put_every_sample_in_its_place(void **state) {
    for (const engine_case *c = CASES; c < CASES + LV_COUNT(CASES); c++) {
        result r;
        export_case(&r, c);
        const lv_bytes file = read_file(c->path);
        for (int gy = 0; gy <= UP; gy++) {
            for (int gx = 0; gx <= ACROSS; gx++) {
                const lv_vec3 wanted = lv_vec3_add(c->corner, vector_in(c, (lv_vec3){2 * gx, 2 * gy, rough(gx, gy)}));
                assert_near(lv_vec3_distance(c->decode(&r, &file, gx, c->south_row + c->northward * gy), wanted), 0,
                            2e-4 * c->east.x);
            }
        }
        if (c->decode == in_jolt)
            assert_that(sample_in(&file, 4, ACROSS + 1, 5, ACROSS - UP - 1) == FLT_MAX);
        if (c->decode == in_unity)
            assert_that(sample_in(&file, 2, 65, 64, 64) == sample_in(&file, 2, 65, ACROSS, UP));
        free(file.items);
    }
}

static lv_quat turn(double x, double y, double z, double degrees) {
    return lv_quat_from_axis_angle((lv_vec3){x, y, z}, degrees);
}

// `n` is a row of the table. `rotation` takes the model file's axes, read as Y up, to the world's.
static void assert_object(const engine_case *c, const double *n, int gx, int gy, lv_quat rotation) {
    const lv_vec3 wanted = lv_vec3_add(c->corner, vector_in(c, (lv_vec3){2 * gx, 2 * gy, rough(gx, gy)}));
    assert_near_vec3(wanted, 1e-5, n[0], n[1], n[2]);
    const lv_quat from_angles =
        c->decode == in_unreal
            ? lv_quat_multiply(turn(0, 0, 1, n[9]), lv_quat_multiply(turn(0, -1, 0, n[8]), turn(-1, 0, 0, n[7])))
            : lv_quat_multiply(turn(0, 1, 0, n[8]), lv_quat_multiply(turn(1, 0, 0, n[7]), turn(0, 0, 1, n[9])));
    const lv_vec3 corner = {1, 2, 3}, turned = vector_in(c, lv_quat_rotate(rotation, corner));
    const lv_vec3 imported = vector_in(c, (lv_vec3){c->model_sign * corner.x, c->model_sign * corner.y, corner.z});
    assert_near(lv_vec3_distance(lv_quat_rotate((lv_quat){n[6], n[3], n[4], n[5]}, imported), turned), 0,
                1e-4 * c->east.x);
    assert_near(lv_vec3_distance(lv_quat_rotate(from_angles, imported), turned), 0, 1e-4 * c->east.x);
}

typedef struct table_rows {
    double numbers[3][10];
    size_t count;
} table_rows;

static void add_row(void *context, const lv_csv *row) {
    table_rows *table = context;
    assert_that(table->count < LV_COUNT(table->numbers));
    for (size_t i = 0; i < LV_COUNT(table->numbers[0]); i++)
        table->numbers[table->count][i] = number_in(row, i);
    table->count++;
}

static void objects_are_placed_and_turned_in_the_engines_axes(void **state) {
    for (const engine_case *c = CASES; c < CASES + LV_COUNT(CASES); c++) {
        result r;
        char path[64];
        export_case(&r, c);
        assert_contains(r.out, "has 3 placed objects");
        snprintf(path, sizeof path, "%s.objects.csv", c->path);
        table_rows table = {0};
        for_each_csv_row(path, add_row, &table);
        assert_int_equal(table.count, 3);
        assert_object(c, table.numbers[0], 5, 3, lv_quat_heading(30));
        assert_object(c, table.numbers[1], 30, 15, lv_quat_multiply(lv_quat_heading(30), turn(1, 0, 0, -90)));
        assert_object(c, table.numbers[2], 35, 20, lv_quat_heading(200));
        const lv_bytes text = read_file(path);
        assert_contains(text.items, ",2.000000,building,box.obj,\"'=a,b\"\n");
        free(text.items);
    }
    assert_prints("export scene.json --for godot --diagonals sw-ne -o few --only building", "has 1 placed object.");
}

static void sizes_grow_to_the_next_that_the_engine_takes(void **state) {
    static const int sizes[][5] = {{LV_ENGINE_UNITY, 2, 2, 33, 33},
                                   {LV_ENGINE_UNITY, 513, 100, 513, 513},
                                   {LV_ENGINE_UNITY, 514, 514, 1025, 1025},
                                   {LV_ENGINE_UNREAL, 505, 1009, 505, 1009},
                                   {LV_ENGINE_UNREAL, 513, 513, 568, 568},
                                   {LV_ENGINE_UNREAL, 4033, 4033, 4033, 4033},
                                   {LV_ENGINE_UNREAL, 8129, 8129, 8129, 8129},
                                   {LV_ENGINE_UNREAL, 8161, 2, 8161, 256},
                                   {LV_ENGINE_UNREAL, 32, 63, 32, 63},
                                   {LV_ENGINE_JOLT, 3, 2, 4, 4},
                                   {LV_ENGINE_GODOT, 100, 7, 100, 7}};
    for (size_t i = 0; i < LV_COUNT(sizes); i++) {
        int cols = sizes[i][1], rows = sizes[i][2];
        lv_engine_fit_size((lv_engine)sizes[i][0], &cols, &rows);
        CHECK(cols == sizes[i][3] && rows == sizes[i][4], "case %zu gives %d x %d", i, cols, rows);
    }
}

static double number_after(const char *text, const char *words) {
    assert_contains(text, words);
    return strtod(strstr(text, words) + strlen(words), NULL);
}

// Compares the warning with the differences on a fine grid. An export reopens as the triangles that its engine makes.
static void assert_measured(const char *settings, lv_export_options options, const char *cure) {
    enum { FINE = 1193 };
    opened o, again;
    warnings warned;
    lv_error err;
    options.log = log_to(&warned);
    must_open(&o, "land.pgm", settings);
    assert_ok(lv_export(o.world, "out.r32", &options, &err));
    must_open(&again, "out.r32", "");
    const lv_vec2 size = lv_grid_rect(lv_world_grid(o.world)).max;
    double worst = 0, visible = 0;
    for (int j = 0; j < FINE; j++) {
        for (int i = 0; i < FINE; i++) {
            const lv_vec2 p = {size.x * (i + 0.5) / FINE, size.y * (j + 0.5) / FINE};
            const double error = fabs(lv_world_height_or(o.world, p, NAN) - lv_world_height_or(again.world, p, 1e9));
            worst = fmax(worst, error);
            visible += error > 0.05;
        }
    }
    const double warned_of = number_after(warned.text, "by up to ");
    CHECK(worst <= warned_of + 0.001 && worst > 0.95 * warned_of, "found %f: %s", worst, warned.text);
    if (!strstr(warned.text, "resampled"))
        assert_near(number_after(warned.text, "5 cm on "), 100 * visible / FINE / FINE, 0.2);
    assert_contains(warned.text, cure);
    lv_world_close(again.world);
    lv_world_close(o.world);
}

static void a_warning_gives_the_true_worst_difference_and_its_cure(void **state) {
    const lv_export_options godot = {.engine = LV_ENGINE_GODOT};
    assert_measured("cell_size=2 height_range=0,655.35", godot, "agree, give --diagonals sw-ne");
    assert_measured("cell_size=2 height_range=0,655.35", (lv_export_options){.engine = LV_ENGINE_JOLT},
                    "agree, give --diagonals se-nw");
    assert_measured("cell_size=3,2.3 height_range=0,655.35 diagonals=sw-ne", godot, "--cell-size 2.3");
    assert_measured("cell_size=2 height_range=0,655.35",
                    (lv_export_options){.cols = 17, .rows = 50, .engine = LV_ENGINE_BULLET},
                    "leave out --samples and give --diagonals sw-ne");
}

static void assert_warns(const char *line, const char *words) {
    result r;
    run(&r, line);
    assert_int_equal(r.status, 0);
    assert_contains(r.messages, words);
}

static void every_other_loss_has_a_warning(void **state) {
    assert_warns("export land.pgm --height-range 0,65535 --for unity -o out", "Unity rounds heights of 2000 to");
    assert_warns("export scene.json --for jolt -o out", "mBitsPerSample of 16");
    assert_warns("export VALE --for bullet -o out", "; a .glb keeps the true triangles");
    write_text("turned.json", "{" SCENE_TERRAIN ", \"placement\": {\"rotation\": [0, 0, 0, 1]}}");
    assert_warns("export turned.json --for godot -o out", "lies up to 184.6 m from");

    lv_bytes text = {0};
    put_text(&text, "ncols 200\nnrows 200\ncellsize 10\nnodata_value -1\n");
    for (int i = 0; i < 200 * 200; i++)
        put_text(&text, "%d\n", i % 200 < 100 ? -1 : 500 + i % 200);
    save_bytes("half.asc", &text);
    assert_warns("export half.asc --for godot -o out", "20000 samples have no ground, and Godot gets the lowest");
    const lv_bytes file = read_file("out.r32");
    assert_near(sample_in(&file, 4, 200, 0, 0), 600, 0);
    free(file.items);
}

static void bad_requests_are_refused(void **state) {
    assert_rejected("export scene.json --for cryengine -o a", "one of godot, terrain3d, unity, unreal, bullet or jolt");
    assert_rejected("export scene.json --for unity -o a.png", "--for unity writes a file whose name ends in .raw");
    assert_rejected("export scene.json --for unreal -o a.glb", "ends in .png or .r16");
    assert_rejected("export scene.json --for unity -o a --samples 4098", "give up detail with --samples 4097");
    assert_rejected("export scene.json --for godot -o a --max-error 1", "--max-error is only for meshes");
    assert_rejected("export scene.json --for godot -o a --cell-size 0.01,1000", "needs square cells");
    assert_rejected("export scene.json -o a.glb --samples 9", "only for heightmaps");
    assert_rejected("export scene.json -o a.png --samples 1", "from 2 to 65536");
    assert_rejected("export scene.json -o a.png --samples 9x", "expected N or WxH");
    assert_rejected("export scene.json -o a.png --samples 30000", "268468225 in all");
    assert_rejected("export scene.json -o a.png --samples 999 --cell-size 0.002", "gives cells of");
    assert_that(!lv_path_exists("a.png") && !lv_path_exists("a.raw") && !lv_path_exists("a.r32"));
}

static void the_table_replaces_only_its_own_earlier_self(void **state) {
    write_text("mine.r32.objects.csv", "my notes");
    for (int i = 0; i < 2; i++)
        assert_prints("export scene.json --for bullet --diagonals sw-ne -o mine", "mine.r32.objects-2.csv has 3");
    const lv_bytes text = read_file("mine.r32.objects.csv");
    assert_string_equal(text.items, "my notes");
    free(text.items);
}

static void an_export_with_its_south_row_first_reopens_upright(void **state) {
    opened o;
    assert_prints("export scene.json --for unity --diagonals sw-ne -o upright", "south row first");
    assert_prints("info upright.raw", "diagonals   sw-ne\n");
    must_open(&o, "upright.raw", "");
    assert_near(lv_world_height_or(o.world, (lv_vec2){6, 4}, NAN), 7 + rough(3, 2), 2e-4);
    lv_world_close(o.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_printed_numbers_put_every_sample_in_its_place),
        cmocka_unit_test(objects_are_placed_and_turned_in_the_engines_axes),
        cmocka_unit_test(sizes_grow_to_the_next_that_the_engine_takes),
        cmocka_unit_test(a_warning_gives_the_true_worst_difference_and_its_cure),
        cmocka_unit_test(every_other_loss_has_a_warning),
        cmocka_unit_test(bad_requests_are_refused),
        cmocka_unit_test(the_table_replaces_only_its_own_earlier_self),
        cmocka_unit_test(an_export_with_its_south_row_first_reopens_upright),
    };
    return cmocka_run_group_tests(tests, write_scene, NULL);
}
