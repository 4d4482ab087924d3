#include "support/maps.h"

#include "formats/image/load.h"

bool try_open(opened *o, const char *path, const char *settings) {
    lv_open_options options = {.log = log_to(&o->warned)};
    char copy[256];
    snprintf(copy, sizeof copy, "%s", settings);
    for (char *name = strtok(copy, " "); name; name = strtok(NULL, " ")) {
        char *equals = strchr(name, '=');
        if (equals)
            *equals = '\0';
        lv_setting setting = 0;
        while (setting < LV_SETTINGS && strcmp(lv_setting_name(setting), name) != 0)
            setting++;
        CHECK(setting < LV_SETTINGS && lv_setting_parse(setting, equals ? equals + 1 : "", &options), "bad %s", name);
    }
    o->world = lv_world_open(path, &options, &o->err);
    return o->world != NULL;
}

void must_open(opened *o, const char *path, const char *settings) {
    CHECK(try_open(o, path, settings), "%s", o->err.message);
}

void assert_not_opened(const char *path, const char *settings, const char *words) {
    opened o;
    CHECK(!try_open(&o, path, settings), "%s opened, and should have given \"%s\"", path, words);
    assert_contains(o.err.message, words);
    assert_contains(o.err.message, path);
}

void assert_warning(const char *path, const char *settings, const char *words) {
    opened o;
    must_open(&o, path, settings);
    if (words)
        assert_contains(o.warned.text, words);
    else
        CHECK(!o.warned.count, "%s", o.warned.text);
    lv_world_close(o.world);
}

double sample_of(const opened *o, int col, int row) {
    const lv_grid grid = lv_world_terrain(o->world)->heightfield.grid;
    return lv_world_height_or(o->world, (lv_vec2){col * grid.cell.x, (grid.last_gy - row) * grid.cell.y}, NAN);
}

int slope_at(int col, int row) {
    return 1 + 12 * col + 3 * row * row + col * row % 5;
}

void assert_is_slope(const char *path, const char *settings, double offset, double scale) {
    opened o;
    must_open(&o, path, settings);
    const lv_terrain *terrain = lv_world_terrain(o.world);
    CHECK(terrain->heightfield.grid.last_gx == COLS - 1 && terrain->heightfield.grid.last_gy == ROWS - 1 &&
              !terrain->void_count,
          "%s has the wrong size, or voids", path);
    for (int i = 0; i < COLS * ROWS; i++) {
        const double z = sample_of(&o, i % COLS, i / COLS), wanted = offset + scale * slope_at(i % COLS, i / COLS);
        CHECK(fabs(z - wanted) < 1e-9, "%s: column %d, row %d is %.10f, not %.10f", path, i % COLS, i / COLS, z,
              wanted);
    }
    lv_world_close(o.world);
}

void assert_truncations_are_rejected(const char *path, const char *settings, size_t min, size_t spare) {
    lv_bytes whole = read_file(path);
    char truncated[64];
    snprintf(truncated, sizeof truncated, "cut%s", lv_path_extension(path));
    for (size_t size = min; size + spare < whole.count; size++) {
        write_file(truncated, whole.items, size);
        opened o;
        CHECK(!try_open(&o, truncated, settings), "%zu of the %zu bytes of %s opened", size, whole.count, path);
    }
    free(whole.items);
}

void put_bytes(lv_bytes *out, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        assert_that(LV_PUSH(out, ((const char *)bytes)[i]));
}

void put_number(lv_bytes *out, uint64_t value, int size) {
    for (int i = 0; i < abs(size); i++)
        put_bytes(out, &(uint8_t){(uint8_t)(value >> 8 * (size > 0 ? i : -size - 1 - i))}, 1);
}

void put_text(lv_bytes *out, const char *format, ...) {
    char text[4096];
    va_list args;
    va_start(args, format);
    const int length = vsnprintf(text, sizeof text, format, args);
    va_end(args);
    assert_in_range(length, 0, sizeof text - 1);
    put_bytes(out, text, (size_t)length);
}

void save_bytes(const char *path, lv_bytes *out) {
    write_file(path, out->items, out->count);
    free(out->items);
    *out = (lv_bytes){0};
}

void write_printf(const char *path, const char *format, ...) {
    FILE *file = fopen(path, "wb");
    CHECK(file, "cannot write %s", path);
    va_list args;
    va_start(args, format);
    vfprintf(file, format, args);
    va_end(args);
    assert_int_equal(fclose(file), 0);
}

void write_terrain(const char *path, int cols, int rows, double (*height)(int gx, int gy)) {
    lv_bytes out = {0};
    put_text(&out, "P2 %d %d 65535\n", cols, rows);
    for (int i = 0; i < cols * rows; i++)
        put_text(&out, "%ld\n", lround(100 * height(i % cols, rows - 1 - i / cols)));
    save_bytes(path, &out);
}

void write_box(const char *path, lv_aabb box) {
    lv_bytes out = {0};
    for (int corner = 0; corner < 8; corner++) {
        const lv_vec3 p = lv_aabb_corner(box, corner);
        put_text(&out, "v %g %g %g\n", p.x, p.y, p.z);
    }
    put_text(&out, "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n");
    save_bytes(path, &out);
}

static void collect(void *instances, const lv_landblock *block, const lv_instance *instance) {
    assert_that(LV_PUSH((lv_instances *)instances, *instance));
}

lv_instances instances_of(const lv_world *world, lv_kinds kinds) {
    lv_instances instances = {0};
    lv_error err;
    assert_ok(lv_world_visit(world, lv_grid_blocks(lv_world_grid(world)), kinds, collect, &instances, &err));
    return instances;
}

void as_settings(const char *options, char *settings) {
    for (bool in_name = false; *options; options++) {
        if (strncmp(options, "--", 2) == 0) {
            in_name = true;
            options += 2;
        }
        const bool ends_name = *options == ' ' && in_name;
        *settings++ = (char)(ends_name && options[1] != '-' ? '=' : *options == '-' && in_name ? '_' : *options);
        in_name &= !ends_name;
    }
    *settings = '\0';
}

lv_image read_image(const char *path) {
    lv_error err;
    lv_image image;
    lv_file *file = lv_file_open(path, &err);
    assert_ok(file && lv_image_file_load(file, &image, &err));
    lv_file_close(file);
    return image;
}

void write_json(const char *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = malloc(size);
    assert_that(text);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    for (char *c = strchr(text, '\''); c; c = strchr(c, '\''))
        *c = '"';
    write_text(path, text);
    free(text);
}
