// Scaling: runs each command at a typical size and at ten times that size. Time and memory should grow at most
// linearly.
#include "bench/bench.h"

#define HILLS "--height-range", "0,655.35"
#define MAX_GROWTH 12.0 // tenfold, plus 20% for noise and CPU cache misses

enum { SPREAD = 24000 }; // metres; within the smallest map

static void compare(const char *label, const char *const *typical, const char *const *tenfold) {
    char row[80];
    child_result c[2];
    show_status(label);
    run_interleaved((const char *const *[]){typical, tenfold}, 2, c);
    snprintf(row, sizeof row, "%s, time", label);
    report_ratio(row, c[1].seconds, c[0].seconds, "s", AT_MOST, MAX_GROWTH);
    report_ratio("    memory", c[1].peak_mib, c[0].peak_mib, "MiB", AT_MOST, MAX_GROWTH);
}

// Writes `head`, then `count` lines that each have a random x,y between `before` and `after`, then `tail`.
static const char *write_points(const char *path, const char *head, const char *before, const char *after,
                                const char *tail, int count) {
    FILE *out = fopen(path, "w");
    lv_random random = {1};
    assert_that(out);
    fputs(head, out);
    for (int i = 0; i < count; i++) {
        const lv_vec3 at = point_in(&random, (lv_aabb){{0, 0, 0}, {SPREAD, SPREAD, 0}});
        fprintf(out, "%s%.2f,%.2f%s\n", before, at.x, at.y, after);
    }
    assert_that(fputs(tail, out) >= 0 && fclose(out) == 0);
    return path;
}

static const char *write_scene(const char *path, int count) {
    return write_points(
        path, "{\"terrain\": {\"heightmap\": \"hills-1025.r16\", \"height_range\": [0, 655.35]}, \"buildings\": [",
        "{\"model\": \"builtin:cottage\", \"position\": [", "]},", "]}", count);
}

// Writes a scene with `count` copies of `item` in one cell, or that many holes if `item` is NULL.
static const char *write_dense_scene(const char *path, const char *head, const char *item, const char *tail,
                                     int count) {
    FILE *out = fopen(path, "w");
    lv_random random = {1};
    assert_that(out);
    fprintf(out, "{\"terrain\": {\"heightmap\": \"hills-1025.r16\", \"height_range\": [0, 1]%s", head);
    for (int i = 0; i < count; i++) {
        const lv_vec3 at = point_in(&random, (lv_aabb){{97, 97, 0}, {119, 119, 10}});
        if (item)
            fprintf(out, "{%s, \"position\": [%.2f, %.2f, %.2f], \"heading\": %d},\n", item, at.x, at.y, at.z, i);
        else
            fprintf(out, "[%.2f, %.2f, %.2f, %.2f],\n", at.x, at.y, at.x + 0.05, at.y + 0.05);
    }
    assert_that(fputs(tail, out) >= 0 && fclose(out) == 0);
    return path;
}

static void compare_dense_audits(const char *label, const char *head, const char *item, const char *tail, int count) {
    const char *some = write_dense_scene("dense.json", head, item, tail, count),
               *more = write_dense_scene("more-dense.json", head, item, tail, 10 * count);
    compare(label, WORDS(LANDVIEW, "audit", some, "--region", "90,90,130,130"),
            WORDS(LANDVIEW, "audit", more, "--region", "90,90,130,130"));
}

void bench_growth(void) {
    const char *map = hills_r16(1025), *large = hills_r16(3241);
    const char *instances = write_scene("objects.json", 20000), *more = write_scene("more-objects.json", 200000);
    compare("shot: 10 / 1 million samples", WORDS(LANDVIEW, "shot", map, HILLS, "-o", "shot.png"),
            WORDS(LANDVIEW, "shot", large, HILLS, "-o", "shot.png"));
    compare("export as GeoTIFF: 10 / 1 million samples", WORDS(LANDVIEW, "export", map, HILLS, "-o", "out.tif"),
            WORDS(LANDVIEW, "export", large, HILLS, "-o", "out.tif"));
    compare("list: 200,000 / 20,000 objects", WORDS(LANDVIEW, "list", instances, "buildings"),
            WORDS(LANDVIEW, "list", more, "buildings"));
    compare("height: 1,000,000 / 100,000 points",
            WORDS(LANDVIEW, "height", map, HILLS, "--points", write_points("points.csv", "x,y\n", "", "", "", 100000)),
            WORDS(LANDVIEW, "height", map, HILLS, "--points", write_points("more.csv", "x,y\n", "", "", "", 1000000)));
    // The area also grows tenfold, because the cost of piled balls depends on their contacts.
    compare("drop: 10,000 / 1,000 balls",
            WORDS(LANDVIEW, "drop", map, HILLS, "--seconds", "4", "--balls", "1000", "--region", "0,0,300,300"),
            WORDS(LANDVIEW, "drop", map, HILLS, "--seconds", "4", "--balls", "10000", "--region", "0,0,949,949"));
    compare("shot: 9 / 0.9 million pixels", WORDS(LANDVIEW, "shot", "demo", "-o", "shot.png"),
            WORDS(LANDVIEW, "shot", "demo", "-o", "shot.png", "--size", "4048x2277"));
    compare_dense_audits("audit: 4,000 / 400 holes in one cell", ", \"holes\": [", NULL, "]}}", 400);
    compare_dense_audits(
        "audit: 2,000 / 200 cellars in one cell", "}, \"buildings\": [",
        "\"model\": \"builtin:cottage\", \"below_ground\": [{\"min\": [-2, -2, -12], \"max\": [2, 2, 0]}]", "]}", 200);
    compare_dense_audits("audit: 20,000 / 2,000 crates in a pile", "}, \"objects\": [", "\"model\": \"builtin:crate\"",
                         "]}", 2000);
}
