// Fuzz targets for each heightmap format, from its bytes to height queries, and for the sidecar metadata.
#include <zlib.h>

#include "formats/heightmap/load.h"
#include "formats/heightmap/sidecar.h"
#include "formats/image/load.h"
#include "fuzz/fuzz.h"
#include "support/dat_writer.h"

// The linker redirects raster allocations here. A few bytes can describe a large raster, which is slow and finds
// nothing new, so large allocations fail.
void *__wrap_lv_memory_alloc_large(size_t count, size_t item_size) { // NOLINT(*-reserved-identifier,cert-*)
    return count * item_size <= 1 << 19 ? calloc(count, item_size) : NULL;
}

// Without this, libpng's CRC check would reject nearly every mutation.
static void fix_checksums(uint8_t *png, size_t size) {
    for (size_t at = 8, length; at + 12 <= size; at += 12 + length) {
        length = __builtin_bswap32(lv_le32(png + at));
        if (length > size - at - 12)
            return;
        set_u32(png, at + 8 + length, __builtin_bswap32((uint32_t)crc32(0, png + at + 4, (uInt)length + 4)));
    }
}

static void require_valid(lv_heightmap *map) {
    const lv_heightfield heightfield = lv_heightmap_filled_heightfield(map);
    const double tolerance = 1e-6 * (1 + map->highest - map->lowest);
    REQUIRE(lv_heightmap_allows_cell(map->cell) && map->lowest <= map->highest);
    for (int i = 0; i < 16; i++) {
        const int gx = heightfield.grid.last_gx * (i % 4) / 3, gy = heightfield.grid.last_gy * (i / 4) / 3;
        double z;
        heightfield.read(heightfield.source, &gx, 1, &gy, 1, &z);
        REQUIRE(z >= map->lowest - tolerance && z <= map->highest + tolerance && fabs(z) <= LV_MAX_HEIGHT);
    }
}

static void load(const lv_file *file, const lv_heightmap_options *options) {
    lv_heightmap map;
    char assumed[LV_ASSUMED_SIZE];
    lv_error err;
    if (check_result(lv_heightmap_load(file, options, fuzz_log(), NULL, &map, assumed, &err), &err,
                     lv_file_path(file)) &&
        !map.pages)
        require_valid(&map);
    lv_heightmap_free(&map);
}

// The options are derived from the input's length, so that all of the input is the file. Raw files also take options
// from their last bytes.
void fuzz_heightmap(const char *format, fuzz_input in) {
    static const char *const RAW_NAMES[] = {"fuzzed.raw", "fuzzed.r8", "fuzzed.r16", "fuzzed.r32", "N47E011.hgt"};
    char name[32];
    snprintf(name, sizeof name, "fuzzed.%s", format);
    lv_heightmap_options options = {.flip_y = in.size % 3 == 0,
                                    .has_nodata = in.size % 5 == 0,
                                    .has_height_range = in.size % 7 == 0,
                                    .height_range = {-20, 60},
                                    .encoding = in.size % 11 < LV_COLOUR_CODES ? in.size % 11 : LV_CODE_FROM_FILE};
    if (strcmp(format, "raw") == 0) {
        snprintf(name, sizeof name, "%s", RAW_NAMES[pop_byte(&in) % LV_COUNT(RAW_NAMES)]);
        options.raw_type = pop_byte(&in) % LV_RAW_TYPES;
        options.raw_cols = (int)pop_byte(&in);
        options.raw_rows = options.raw_cols ? (int)pop_byte(&in) + 1 : 0;
    }
    uint8_t *bytes = malloc(in.size);
    REQUIRE(bytes);
    memcpy(bytes, in.bytes, in.size);
    if (strcmp(format, "png") == 0)
        fix_checksums(bytes, in.size);
    lv_error err;
    lv_file *file = lv_file_in_memory(name, bytes, in.size, &err);
    lv_image image = {0};
    load(file, &options);
    if (lv_image_file_has_extension(name))
        check_result(lv_image_file_load(file, &image, &err), &err, name);
    lv_image_free(&image);
    lv_file_close(file);
    free(bytes);
}

void fuzz_sidecar(fuzz_input in) {
    static const uint16_t samples[12] = {0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 110};
    lv_error err;
    save_input("noted.r16.txt", in);
    lv_file *file = lv_file_in_memory("noted.r16", samples, sizeof samples, &err);
    load(file, &(lv_heightmap_options){0});
    lv_file_close(file);
}
