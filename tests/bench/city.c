// A generated city of 200,000 buildings: its first picture beside `ogrinfo`, a flight over it, and how its cost grows.
#include "bench/bench.h"
#include "math/random.h"

// Metres, in UTM zone 32.
#define WEST 500000.0
#define SOUTH 5300000.0
#define PLOT 21.0
#define STREET 14.0
#define CELL 10.0

enum { PLOTS_ALONG = 6, PLOTS_ACROSS = 2, SMALL = 20000, LARGE = 200000 };

static const lv_vec2 BOX[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}},
                     ELL[] = {{-1, -1}, {1, -1}, {1, 0.1}, {0.2, 0.1}, {0.2, 1}, {-1, 1}},
                     TEE[] = {{-1, -1}, {1, -1}, {1, 0}, {0.5, 0}, {0.5, 1}, {-0.4, 1}, {-0.4, 0}, {-1, 0}};

// The streets bend gently, so that no two houses face the same way.
static void put_point(FILE *out, const char *before, lv_vec2 p) {
    fprintf(out, "%s[%.3f,%.3f]", before, WEST + 400 + p.x + 60 * sin(p.y / 500),
            SOUTH + 400 + p.y + 60 * sin(p.x / 700));
}

static void put_ring(FILE *out, const char *before, const lv_vec2 *corners, size_t count, lv_vec2 centre,
                     lv_vec2 half) {
    fputs(before, out);
    for (size_t i = 0; i <= count; i++)
        put_point(out, i ? "," : "[",
                  (lv_vec2){centre.x + half.x * corners[i % count].x, centre.y + half.y * corners[i % count].y});
    fputs("]", out);
}

// Three in five are boxes, and half have pitched roofs. One in fifty has a courtyard, and one in a hundred is a tower.
static void put_building(FILE *out, int number, lv_vec2 centre, lv_random *random) {
    static const char *const roofs[] = {"flat", "gabled", "flat", "hipped"};
    const int shape = lv_random_below(random, 50), levels = number % 100 ? 2 + lv_random_below(random, 4) : 20;
    lv_vec2 half;
    half.x = lv_random_between(random, 5, 10);
    half.y = lv_random_between(random, 4, 8);
    fprintf(
        out,
        "%s{\"type\":\"Feature\",\"properties\":{\"building\":\"yes\",\"building:levels\":\"%d\",\"roof:shape\":\"%s\","
        "\"addr:housenumber\":\"%d\"},\"geometry\":{\"type\":\"Polygon\",\"coordinates\":",
        number ? ",\n" : "", levels, roofs[lv_random_below(random, 4)], number % 200);
    put_ring(out, "[", shape < 30 ? BOX : shape < 42 ? ELL : TEE, shape < 30 ? 4 : shape < 42 ? 6 : 8, centre, half);
    if (shape == 0)
        put_ring(out, ",", BOX, 4, centre, lv_vec2_scale(half, 0.35));
    fputs("]}}", out);
}

static void put_street(FILE *out, const char *highway, lv_vec2 from, lv_vec2 to) {
    fprintf(out,
            ",\n{\"type\":\"Feature\",\"properties\":{\"highway\":\"%s\"},"
            "\"geometry\":{\"type\":\"LineString\",\"coordinates\":",
            highway);
    for (int i = 0; i <= 3; i++)
        put_point(out, i ? "," : "[", lv_vec2_lerp(from, to, i / 3.0));
    fputs("]}}", out);
}

// Returns the length of the city's side.
static double write_city(const char *path, int count) {
    const lv_vec2 block = {PLOTS_ALONG * PLOT + STREET, PLOTS_ACROSS * PLOT + STREET};
    const int per_block = PLOTS_ALONG * PLOTS_ACROSS,
              across = (int)ceil(sqrt((double)count / per_block * block.y / block.x));
    FILE *out = fopen(path, "w");
    lv_random random = {1};
    assert_that(out);
    fputs("{\"type\":\"FeatureCollection\",\"crs\":{\"type\":\"name\",\"properties\":{\"name\":\"EPSG:32632\"}},"
          "\"features\":[\n",
          out);
    for (int i = 0; i < count; i++) {
        const int index = i / per_block, col = index % across, row = index / across,
                  plot_row = i % per_block / PLOTS_ALONG;
        const lv_vec2 corner = {col * block.x, row * block.y};
        put_building(out, i,
                     (lv_vec2){corner.x + STREET / 2 + (i % PLOTS_ALONG + 0.5) * PLOT,
                               corner.y + STREET / 2 + (plot_row + 0.5) * PLOT},
                     &random);
        if (i % per_block)
            continue;
        put_street(out, row % 10 ? "residential" : "primary", corner, (lv_vec2){corner.x + block.x, corner.y});
        put_street(out, col % 5 ? "residential" : "secondary", corner, (lv_vec2){corner.x, corner.y + block.y});
    }
    fputs("\n]}\n", out);
    assert_that(fclose(out) == 0);
    return across * block.x;
}

static void write_land(const char *path, double side) {
    const int samples = (int)((side + 1000) / CELL);
    FILE *out = fopen("city.asc", "w");
    assert_that(out);
    fprintf(out, "ncols %d\nnrows %d\nxllcenter %f\nyllcenter %f\ncellsize %g\n", samples, samples, WEST, SOUTH, CELL);
    for (int row = 0; row < samples; row++)
        for (int col = 0; col < samples; col++)
            fprintf(out, "%.2f%c", 200 + 60 * sin(col / 90.0) * cos(row / 110.0) + 6 * sin(col / 13.0 + row / 17.0),
                    col + 1 < samples ? ' ' : '\n');
    assert_that(fclose(out) == 0);
    run_child(WORDS("gdal_translate", "-q", "-a_srs", "EPSG:32632", "city.asc", path));
}

static void make_city(const char *land, const char *geojson, const char *geopackage, int count) {
    if (lv_path_exists(geopackage))
        return;
    show_status("writing a city");
    write_land(land, write_city(geojson, count));
    run_child(WORDS("ogr2ogr", geopackage, geojson));
}

static void compare_with_ogrinfo(const char *format, const char *file) {
    char command[128], label[96];
    snprintf(command, sizeof command, "exec ogrinfo -al -q %s > /dev/null", file);
    snprintf(label, sizeof label, "first picture of 200,000 buildings from %s: ours / ogrinfo", format);
    child_result c[2];
    run_interleaved((const char *const *[]){WORDS(LANDVIEW, "shot", "city.tif", "--features", file, "-o", "city.png"),
                                            WORDS("sh", "-c", command)},
                    2, c);
    report_ratio(label, c[0].seconds, c[1].seconds, "s", AT_MOST, 1.5);
}

void bench_city(void) {
    make_city("town.tif", "town.geojson", "town.gpkg", SMALL);
    make_city("city.tif", "city.geojson", "city.gpkg", LARGE);
    show_status("a city");
    const child_result info = run_child(WORDS(LANDVIEW, "info", "city.tif", "--features", "city.gpkg", "--json"));
    report_match(json_number_in(&info, "buildings") == LARGE, "the city has %.0f buildings",
                 json_number_in(&info, "buildings"));
    compare_with_ogrinfo("GeoJSON", "city.geojson");
    compare_with_ogrinfo("GeoPackage", "city.gpkg");

    child_result c[2];
    run_interleaved(
        (const char *const *[]){WORDS(LANDVIEW, "shot", "city.tif", "--features", "city.gpkg", "-o", "city.png"),
                                WORDS(LANDVIEW, "shot", "town.tif", "--features", "town.gpkg", "-o", "town.png")},
        2, c);
    report_ratio("first picture, 200,000 / 20,000 buildings: time", c[0].seconds, c[1].seconds, "s", AT_MOST, 12);
    report_ratio("the same: memory", c[0].peak_mib, c[1].peak_mib, "MiB", AT_MOST, 12);

    show_status("a flight over the city");
    const child_result flight =
        run_child(WORDS(LANDVIEW, "bench", "city.tif", "--features", "city.gpkg", "--fixed-size", "--quality", "high",
                        "--size", "1920x1080", "--frames", "60", "--preloaded", "--json"));
    report_limit("a flight over it, high, 1920 x 1080: draw calls", json_number_in(&flight, "draw_calls"), "calls",
                 300);
    report_limit("its triangles", json_number_in(&flight, "triangles") / 1e6, "million", 2);
    report_limit("its peak memory", flight.peak_mib, "MiB", 1024);
}
