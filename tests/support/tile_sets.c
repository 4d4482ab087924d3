#include "support/tile_sets.h"

#include "core/hash.h"
#include "formats/geo/geotiff.h"
#include "os/output.h"
#include "support/png_writer.h"

enum { FAR_TILE = 84 }; // columns and rows of tiles. 85 x 200 samples each way are over the limit

double hills_at(int gx, int gy) {
    const int noise = (int)(lv_hash((uint64_t)gx << 32 | (uint32_t)gy) % 7);
    return round(550 + 300 * sin(gx / 53.0 + 1) * cos(gy / 71.0) + 140 * sin((gx + 2 * gy) / 23.0)) + noise;
}

// What the writers' callbacks are writing.
static struct {
    lv_area area;
    height_function *height;
} current;

static double current_at(int col, int row) {
    return current.height(current.area.col + col, current.area.row + current.area.rows - 1 - row);
}

static unsigned terrarium_at(int col, int row, int channel) {
    const double z = current_at(col, row);
    return isnan(z) ? 0 : (unsigned)((z + 32768) * 256) >> (16 - 8 * channel) & 0xFF;
}

static const void *row_of_floats(void *floats, int row) {
    for (int col = 0; col < current.area.cols; col++)
        ((float *)floats)[col] = (float)current_at(col, row);
    return floats;
}

static void write_geotiff(const char *path, double cell, const char *crs) {
    const lv_area a = current.area;
    float *floats = calloc((size_t)a.cols, sizeof *floats);
    FILE *stream = fopen(path, "wb");
    lv_error err;
    const lv_vec2 first = {400000 + 10.0 * a.col, 5000000 + 10.0 * (a.row + a.rows - 1)};
    assert_that(floats && stream);
    assert_ok(lv_geotiff_write(
        stream,
        &(lv_geotiff){
            {a.cols, a.rows, row_of_floats, floats}, lv_geotransform_north_up(first, (lv_vec2){cell, cell}), crs, true},
        &err));
    assert_int_equal(fclose(stream), 0);
    free(floats);
}

void write_odd_geotiff(const char *path, lv_area area, double cell, const char *crs) {
    current.area = area;
    current.height = hills_at;
    write_geotiff(path, cell, crs);
}

void write_tile(const char *path, lv_area area, height_function *height) {
    const bool is_text = lv_path_has_extension(path, ".asc");
    lv_error err;
    lv_bytes out = {0};
    current.area = area;
    current.height = height;
    assert_ok(lv_output_make_folders(path, &err));
    if (lv_path_has_extension(path, ".tif .png")) {
        if (lv_path_has_extension(path, ".tif"))
            write_geotiff(path, 10, "EPSG:32632");
        else
            write_png(path, (png_layout){area.cols, area.rows, 8, PNG_COLOR_TYPE_RGB}, terrarium_at);
        return;
    }
    if (lv_path_has_extension(path, ".pgm"))
        put_text(&out, "P5 %d %d 65535\n", area.cols, area.rows);
    if (is_text)
        put_text(&out, "ncols %d\nnrows %d\nxllcenter %d\nyllcenter %d\ncellsize 10\nnodata_value -32768\n", area.cols,
                 area.rows, 400000 + 10 * area.col, 5000000 + 10 * area.row);
    for (int i = 0; i < area.cols * area.rows; i++) {
        const double z = current_at(i % area.cols, i / area.cols);
        const int stored = isnan(z) ? INT16_MIN : (int)z;
        if (is_text)
            put_text(&out, "%d%c", stored, (i + 1) % area.cols ? ' ' : '\n');
        else
            put_number(&out, (uint16_t)stored, lv_path_has_extension(path, ".r16") ? 2 : -2);
    }
    save_bytes(path, &out);
}

void assert_has_heights(const opened *o, int cols, int rows, height_function *height) {
    const lv_heightfield *heightfield = &lv_world_terrain(o->world)->heightfield;
    assert_int_equal(heightfield->grid.last_gx + 1, cols);
    assert_int_equal(heightfield->grid.last_gy + 1, rows);
    for (int i = 0; i < cols * rows; i++) {
        const int gx = i % cols, gy = i / cols;
        double z;
        heightfield->read(heightfield->source, &gx, 1, &gy, 1, &z);
        CHECK(isnan(height(gx, gy)) ? isnan(z) : fabs(z - height(gx, gy)) < 1e-9, "sample %d,%d is %g, not %g", gx, gy,
              z, height(gx, gy));
    }
}

void write_tile_set(const char *folder, const char *extension, height_function *height, bool is_vast) {
    for (int i = 0; i < 9 + is_vast; i++) {
        const int x = i < 9 ? i % 3 : FAR_TILE, y = i < 9 ? i / 3 : FAR_TILE;
        char path[256];
        if (strcmp(extension, ".hgt") == 0)
            snprintf(path, sizeof path, "%s/N%02dE%03d.hgt", folder, y, x);
        else
            snprintf(path, sizeof path, "%s/Land_x%d_y%d%s", folder, x, FAR_TILE - y, extension);
        write_tile(path, (lv_area){x * SET_TILE, y * SET_TILE, SET_TILE + 1, SET_TILE + 1}, height);
    }
}

void open_tile_set(opened *o, const char *folder) {
    const lv_heightmap_options options = {.cell_size = {10, 10},
                                          .has_height_range = strstr(folder, "pgm") != NULL,
                                          .height_range = {0, UINT16_MAX},
                                          .budget = {1 << 20}};
    o->world = lv_world_open(folder, &(lv_open_options){options, .log = log_to(&o->warned)}, &o->err);
    CHECK(o->world, "%s", o->err.message);
}
