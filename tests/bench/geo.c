// Real land beside GDAL's own tools, and what GDAL costs the worlds that do not need it.
#include "bench/bench.h"
#include "scene/open.h"
#include "world/geography.h"

static void compare_info(const char *path) {
    child_result c[2];
    run_interleaved((const char *const *[]){WORDS(LANDVIEW, "info", "--json", path), WORDS("gdalinfo", "-mm", path)}, 2,
                    c);
    report_ratio("deflated GeoTIFF of 4097 x 4097: gdalinfo -mm / info", c[1].seconds, c[0].seconds, "s", AT_LEAST, 1);
    char wanted[80];
    snprintf(wanted, sizeof wanted, "Min/Max=%.3f,%.3f", json_number_in(&c[0], "height_min"),
             json_number_in(&c[0], "height_max"));
    report_match(strstr(c[1].output, wanted), "%s", wanted);
}

enum { POINTS = 100000 };

// The points are on samples, where both programs should give the same height.
static void write_points(const char *path) {
    lv_error err;
    lv_world *world = lv_world_open(path, &(lv_open_options){0}, &err);
    assert_ok(world);
    FILE *ours = fopen("degrees.csv", "w"), *theirs = fopen("degrees.txt", "w");
    assert_that(ours && theirs);
    const lv_grid *grid = lv_world_grid(world);
    lv_random random = {1};
    fputs("lon,lat\n", ours);
    for (int i = 0; i < POINTS; i++) {
        const double x = lv_random_below(&random, grid->last_gx) * grid->cell.x;
        const lv_vec2 p =
            lv_world_degrees_at(world, (lv_vec3){x, lv_random_below(&random, grid->last_gy) * grid->cell.y});
        fprintf(ours, "%.10f,%.10f\n", p.x, p.y);
        fprintf(theirs, "%.10f %.10f\n", p.x, p.y);
    }
    assert_that(fclose(ours) == 0 && fclose(theirs) == 0);
    lv_world_close(world);
}

static void compare_heights(const char *label, const char *path) {
    write_points(path);
    child_result c[2];
    run_interleaved(
        (const char *const *[]){
            WORDS("sh", "-c", "\"$0\" height \"$1\" --points degrees.csv >ours.csv", LANDVIEW, path),
            WORDS("sh", "-c", "{ echo z; gdallocationinfo -valonly -wgs84 \"$0\" <degrees.txt; } >theirs.csv", path)},
        2, c);
    report_ratio(label, c[1].seconds, c[0].seconds, "s", AT_LEAST, 5);
    const lv_table ours = READ_TABLE("ours.csv", "z"), theirs = READ_TABLE("theirs.csv", "z");
    double worst = ours.count == POINTS && theirs.count == POINTS ? 0 : INFINITY;
    for (size_t i = 0; isfinite(worst) && i < POINTS; i++)
        worst = lv_max(worst, fabs(ours.items[i] - theirs.items[i]));
    report_match(worst < 1e-3, "heights differ by up to %.6f m", worst);
    free(ours.items);
    free(theirs.items);
}

void bench_geotiff(void) {
    const char *path = hills_geotiff();
    show_status("GeoTIFF");
    compare_info(path);
    compare_heights("100,000 heights by degrees: gdallocationinfo / height", path);
    compare_heights("the same on an SRTM tile", hills_srtm());
}

#define NOISE 1.1 // how much slower a run may be by chance

static void compare_start(const char *label, const char *world) {
    child_result c[2];
    run_interleaved(
        (const char *const *[]){WORDS(LANDVIEW, "shot", world, "-o", "shot.png", "--size", "320x180"),
                                WORDS(released_landview(), "shot", world, "-o", "shot.png", "--size", "320x180")},
        2, c);
    report_ratio(label, c[0].seconds, c[1].seconds, "s", AT_MOST, NOISE);
}

void bench_start(void) {
    run_child(WORDS(LANDVIEW, "export", hills_r16(1025), "--height-range", "0,655.35", "-o", "hills.png"));
    show_status("starting");
    compare_start("first picture of a dat world: now / version 0.1.0", VALE);
    compare_start("first picture of a PNG: now / version 0.1.0", "hills.png");
}
