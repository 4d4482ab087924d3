#include "support/real_land.h"

#include "support/maps.h"
#include "world/geography.h"

enum {
    NAME,
    KIND,
    WORLD,
    OPTIONS,
    FILE_NAME,
    CRS,
    COLS_OF,
    ROWS_OF,
    CELL_X,
    CELL_Y,
    WEST,
    SOUTH,
    EAST,
    NORTH,
    TILES,
    WATER
};
enum { COL, ROW, LON, LAT, EASTING, NORTHING, Z, STATE };

typedef struct land_check {
    const char *folder;
    opened o;
    int count;
} land_check;

static void check_sample(void *context, const lv_csv *row) {
    const opened *o = context;
    const lv_grid *grid = lv_world_grid(o->world);
    const lv_vec2 sample = {number_in(row, COL) * grid->cell.x, (grid->last_gy - number_in(row, ROW)) * grid->cell.y};
    lv_vec2 degrees = {number_in(row, LON), number_in(row, LAT)},
            own = {number_in(row, EASTING), number_in(row, NORTHING)};
    assert_near(lv_vec2_distance(lv_world_degrees_at(o->world, (lv_vec3){sample.x, sample.y}), degrees), 0, 1e-7);
    lv_world_from_degrees(o->world, &degrees, 1);
    lv_world_from_own(o->world, &own, 1);
    assert_near(lv_vec2_distance(degrees, sample), 0, 0.02);
    assert_near(lv_vec2_distance(own, sample), 0, 0.02);
    const double z = lv_world_height_or(o->world, sample, NAN);
    assert_int_equal(isnan(z) != 0, strcmp(lv_csv_field(row, STATE), "void") == 0);
    if (*lv_csv_field(row, Z))
        assert_near(z, number_in(row, Z), 0.002);
}

static void check_world(void *context, const lv_csv *row) {
    land_check *c = context;
    if (strcmp(lv_csv_field(row, KIND), "land") != 0 && strcmp(lv_csv_field(row, KIND), "tiles") != 0)
        return;
    char path[512], settings[256];
    snprintf(path, sizeof path, "%s%s", c->folder, lv_csv_field(row, WORLD));
    as_settings(lv_csv_field(row, OPTIONS), settings);
    must_open(&c->o, path, settings);
    const lv_terrain *terrain = lv_world_terrain(c->o.world);
    const lv_grid *grid = lv_world_grid(c->o.world);
    CHECK(lv_georeference_is_on_globe(terrain->georeference), "%s has no CRS", path);
    if (*lv_csv_field(row, CRS))
        assert_string_equal(terrain->georeference->crs.name, lv_csv_field(row, CRS));
    assert_that(grid->last_gx + 1 == number_in(row, COLS_OF) && grid->last_gy + 1 == number_in(row, ROWS_OF));
    assert_near(grid->cell.x / number_in(row, CELL_X), 1, 2e-3);
    assert_near(grid->cell.y / number_in(row, CELL_Y), 1, 2e-3);
    const lv_rect bounds = lv_georeference_bounds(terrain->georeference);
    assert_near(lv_vec2_distance(bounds.min, (lv_vec2){number_in(row, WEST), number_in(row, SOUTH)}), 0, 1e-4);
    assert_near(lv_vec2_distance(bounds.max, (lv_vec2){number_in(row, EAST), number_in(row, NORTH)}), 0, 1e-4);
    assert_near(lv_max(1, (double)terrain->tile_count), lv_max(1, number_in(row, TILES)), 0);
    assert_int_equal(terrain->has_water, *lv_csv_field(row, WATER) != '\0');
    snprintf(path, sizeof path, "%sexpected/%s.csv", c->folder, lv_csv_field(row, NAME));
    for_each_csv_row(path, check_sample, &c->o);
    lv_world_close(c->o.world);
    c->count++;
}

int check_real_land(const char *folder) {
    land_check c = {folder};
    char path[512];
    snprintf(path, sizeof path, "%sindex.csv", folder);
    for_each_csv_row(path, check_world, &c);
    return c.count;
}
