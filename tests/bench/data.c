// Generates the benchmarks' input files. Each is renamed into place once complete, so an interrupted run leaves none
// truncated.
#include <unistd.h>

#include "bench/bench.h"
#include "math/noise.h"
#include "os/thread.h"
#include "support/large_world.h"
#include "support/maps.h"

typedef struct hills {
    int side;
    float *metres; // north row first
} hills;

// The noise is anchored at the south-west corner, so maps of different sizes have the same terrain there.
static void generate_row(void *context, int row) {
    const hills *h = context;
    for (int gx = 0; gx < h->side; gx++)
        h->metres[(size_t)row * (size_t)h->side + (size_t)gx] =
            (float)(325 + 325 * lv_noise_fractal(1, gx / 200.0, (h->side - 1 - row) / 200.0, 7));
}

static void write_hills(const char *path, int side, bool in_centimetres) {
    const size_t count = (size_t)side * (size_t)side;
    hills h = {side, malloc(count * sizeof(float))};
    uint16_t *centimetres = malloc(count * sizeof *centimetres);
    assert_that(h.metres && centimetres);
    show_status("making hills");
    lv_parallel_for(side, generate_row, &h);
    for (size_t i = 0; i < count; i++)
        centimetres[i] = (uint16_t)lrintf(100 * h.metres[i]);
    write_file("part", in_centimetres ? (void *)centimetres : h.metres, count * (in_centimetres ? 2 : 4));
    assert_that(rename("part", path) == 0);
    free(h.metres);
    free(centimetres);
}

static const int SIDES[] = {257, 1025, 3241, 4097, 8193};

const char *hills_r16(int side) {
    static char paths[LV_COUNT(SIDES)][32];
    size_t index = 0;
    while (SIDES[index] != side)
        index++;
    char *path = paths[index];
    snprintf(path, sizeof *paths, "hills-%d.r16", side);
    if (!lv_path_exists(path))
        write_hills(path, side, true);
    return path;
}

const char *hills_r32(void) {
    if (!lv_path_exists("hills.r32"))
        write_hills("hills.r32", 2049, false);
    return "hills.r32";
}

const char *hills_geotiff(void) {
    if (lv_path_exists("hills.tif"))
        return "hills.tif";
    write_hills("hills.flt", 4097, false);
    write_text("hills.hdr",
               "ncols 4097\nnrows 4097\nxllcorner 400000\nyllcorner 5000000\ncellsize 24\nbyteorder LSBFIRST\n");
    run_child(WORDS("gdal_translate", "-q", "-of", "GTiff", "-a_srs", "EPSG:32633", "-co", "COMPRESS=DEFLATE", "-co",
                    "PREDICTOR=3", "-co", "TILED=YES", "hills.flt", "part"));
    assert_that(rename("part", "hills.tif") == 0 && remove("hills.flt") == 0 && remove("hills.hdr") == 0);
    return "hills.tif";
}

const char *hills_srtm(void) {
    if (!lv_path_exists("N45E013.hgt"))
        run_child(WORDS("gdal_translate", "-q", "-srcwin", "0", "0", "3601", "3601", "-ot", "Int16", "-a_srs",
                        "EPSG:4326", "-a_ullr", "12.999861111111", "46.000138888889", "14.000138888889",
                        "44.999861111111", hills_geotiff(), "N45E013.hgt"));
    return "N45E013.hgt";
}

const char *released_landview(void) {
    if (!lv_path_exists("released/landview")) {
        show_status("building version 0.1.0");
        const char *script = REPOSITORY "/tests/bench/build_release.sh";
        run_child(WORDS("bash", script, REPOSITORY, "d7cf832"));
    }
    return "released/landview";
}

// The full and the small world share one portal file.
static void write_dat_worlds(void) {
    if (lv_path_exists("small/" PORTAL_FILE))
        return;
    show_status("making a full-size dat world");
    make_folder("full");
    make_folder("small");
    style_set w = open_style_set(ALL_STYLES);
    write_large_cell_file(&w, "full/" CELL_FILE, WHOLE_MAP);
    write_large_cell_file(&w, "small/" CELL_FILE, SIX_BY_SIX);
    write_large_portal_file(&w, "full/" PORTAL_FILE);
    close_style_set(&w);
    assert_that(link("full/" PORTAL_FILE, "small/" PORTAL_FILE) == 0);
}

const char *full_dat_world(void) {
    write_dat_worlds();
    return "full";
}

const char *small_dat_world(void) {
    write_dat_worlds();
    return "small";
}

lv_world *open_hills(void) {
    lv_error err;
    lv_world *world = lv_world_open(hills_r32(), &(lv_open_options){0}, &err);
    assert_ok(world);
    return world;
}
