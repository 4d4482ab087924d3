// A server's whole content: what it adds to a picture, and reading it beside a database.
#include "bench/bench.h"

#define VILLAGE_SHOT(world, ...) WORDS(LANDVIEW, "shot", world, "--at", "Holtburg", "-o", __VA_ARGS__)

static void compare_with_database(const char *world, const char *content) {
    show_status("importing into MariaDB, which takes minutes");
    const char *script = REPOSITORY "/tests/bench/mariadb_import.sh";
    const child_result theirs = run_child(WORDS("bash", script, content));
    child_result ours;
    run_interleaved((const char *const *[]){WORDS("sh", "-c", "\"$0\" list \"$1\" spawns --content \"$2\" >spawns.csv",
                                                  LANDVIEW, world, content)},
                    1, &ours);
    report_ratio("365,000 instances in 90,000 files: MariaDB's import / list", json_number_in(&theirs, "ms") / 1000,
                 ours.seconds, "s", AT_LEAST, 20);
    const lv_table wcids = READ_TABLE("spawns.csv", "wcid");
    double sum = 0;
    for (size_t i = 0; i < wcids.count; i++)
        sum += wcids.items[i];
    report_match((double)wcids.count == json_number_in(&theirs, "rows") && sum == json_number_in(&theirs, "wcid_sum"),
                 "%zu spawns, and the sum of their class ids", wcids.count);
    free(wcids.items);
}

void bench_content(void) {
    const char *world = full_dat_world(), *content = full_content();
    show_status("a village with content");
    child_result c[2];
    run_interleaved(
        (const char *const *[]){VILLAGE_SHOT(world, "shot.png", "--content", content), VILLAGE_SHOT(world, "shot.png")},
        2, c);
    report_ratio("first picture of a village: with all the content / without", c[0].seconds, c[1].seconds, "s", AT_MOST,
                 2);
    report_limit("its additional memory", c[0].peak_mib - c[1].peak_mib, "MiB", 150);
    compare_with_database(world, content);
}
