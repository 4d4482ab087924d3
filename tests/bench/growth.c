// Each kind of work at a usual size and at ten times that. Neither time nor memory should grow faster than the work.
#include "bench/bench.h"

#define HILLS "--height-range", "0,655.35"
#define MAX_GROWTH 12.0 // ten, and a fifth for noise and for caches that no longer hold the work

enum { SPREAD = 24000 }; // metres, which is within the hills

static void compare(const char *work, const char *const *default_value, const char *const *tenfold) {
    char row[80];
    child c[2];
    say_doing(work);
    race((const char *const *[]){default_value, tenfold}, 2, c);
    snprintf(row, sizeof row, "%s, time", work);
    report_ratio(row, c[1].seconds, c[0].seconds, "s", AT_MOST, MAX_GROWTH);
    report_ratio("    memory", c[1].peak_mib, c[0].peak_mib, "MiB", AT_MOST, MAX_GROWTH);
}

// `count` rows, each a random point between two texts.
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

// As write_scene, but all within one cell.
static const char *write_colliders(const char *path, const char *head, const char *item, const char *tail, int count) {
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

static void compare_colliders(const char *work, const char *head, const char *item, const char *tail, int count) {
    const char *some = write_colliders("crowd.json", head, item, tail, count),
               *more = write_colliders("more-crowd.json", head, item, tail, 10 * count);
    compare(work, WORDS(LANDVIEW, "audit", some, "--region", "90,90,130,130"),
            WORDS(LANDVIEW, "audit", more, "--region", "90,90,130,130"));
}

void bench_growth(void) {
    const char *map = hills_r16(1025), *large = hills_r16(3241);
    const char *instances = write_scene("things.json", 20000), *more = write_scene("more-things.json", 200000);
    compare("shot: 10 / 1 million samples", WORDS(LANDVIEW, "shot", map, HILLS, "-o", "shot.png"),
            WORDS(LANDVIEW, "shot", large, HILLS, "-o", "shot.png"));
    compare("export as GeoTIFF: 10 / 1 million samples", WORDS(LANDVIEW, "export", map, HILLS, "-o", "out.tif"),
            WORDS(LANDVIEW, "export", large, HILLS, "-o", "out.tif"));
    compare("list: 200,000 / 20,000 things", WORDS(LANDVIEW, "list", instances, "buildings"),
            WORDS(LANDVIEW, "list", more, "buildings"));
    compare("height: 1,000,000 / 100,000 points",
            WORDS(LANDVIEW, "height", map, HILLS, "--points", write_points("points.csv", "x,y\n", "", "", "", 100000)),
            WORDS(LANDVIEW, "height", map, HILLS, "--points", write_points("more.csv", "x,y\n", "", "", "", 1000000)));
    // Ten times the ground too. Balls that are heaped cost by their contacts.
    compare("drop: 10,000 / 1,000 balls",
            WORDS(LANDVIEW, "drop", map, HILLS, "--seconds", "4", "--balls", "1000", "--region", "0,0,300,300"),
            WORDS(LANDVIEW, "drop", map, HILLS, "--seconds", "4", "--balls", "10000", "--region", "0,0,949,949"));
    compare("shot: 9 / 0.9 million pixels", WORDS(LANDVIEW, "shot", "demo", "-o", "shot.png"),
            WORDS(LANDVIEW, "shot", "demo", "-o", "shot.png", "--size", "4048x2277"));
    compare_colliders("audit: 4,000 / 400 holes in one cell", ", \"holes\": [", NULL, "]}}", 400);
    compare_colliders(
        "audit: 2,000 / 200 cellars in one cell", "}, \"buildings\": [",
        "\"model\": \"builtin:cottage\", \"below_ground\": [{\"min\": [-2, -2, -12], \"max\": [2, 2, 0]}]", "]}", 200);
    compare_colliders("audit: 20,000 / 2,000 crates in a pile", "}, \"objects\": [", "\"model\": \"builtin:crate\"",
                      "]}", 2000);
}
