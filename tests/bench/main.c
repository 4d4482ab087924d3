// Runs landview and other libraries on the same work, checks that the results match, and prints ratios.
// Usage: bench FOLDER [SECTION...]
#include <unistd.h>

#include "bench/bench.h"

static const struct {
    const char *name;
    void (*run)(void);
    bool only_by_name;
} SECTIONS[] = {{"queries", bench_queries},     {"balls", bench_balls},     {"geotiff", bench_geotiff},
                {"start", bench_start},         {"terrain", bench_terrain}, {"raw", bench_raw},
                {"village", bench_village},     {"flight", bench_flight},   {"frames", bench_frames},
                {"tiles", bench_tiles},         {"content", bench_content}, {"motion", bench_motion},
                {"city", bench_city},           {"records", bench_records}, {"growth", bench_growth},
                {"materials", bench_materials}, {"drag", bench_drag},       {"endurance", bench_endurance, true}};

static bool is_section(const char *name) {
    for (size_t i = 0; i < LV_COUNT(SECTIONS); i++)
        if (strcmp(name, SECTIONS[i].name) == 0)
            return true;
    return false;
}

int main(int argc, char **argv) {
    bool is_valid = argc > 1;
    for (int i = 2; i < argc; i++)
        is_valid &= is_section(argv[i]);
    if (!is_valid) {
        fputs("usage: ./dev bench [SECTION...]\nsections:", stderr);
        for (size_t i = 0; i < LV_COUNT(SECTIONS); i++)
            fprintf(stderr, " %s", SECTIONS[i].name);
        fputs("\n", stderr);
        return 2;
    }
    make_folder(argv[1]);
    assert_that(chdir(argv[1]) == 0);
    for (size_t i = 0; i < LV_COUNT(SECTIONS); i++) {
        bool is_wanted = argc == 2 && !SECTIONS[i].only_by_name;
        for (int k = 2; k < argc; k++)
            is_wanted |= strcmp(argv[k], SECTIONS[i].name) == 0;
        if (is_wanted)
            SECTIONS[i].run();
    }
    return report_end();
}
