#include "dat/region.h"

enum { HAS_SOUNDS = 0x1, HAS_SCENES = 0x2, HAS_SKY = 0x10, HAS_MAP = 0x200 };

// Nothing says which a file has: before August 2012 a sky object lacked its particle script.
enum { SKY_OBJECT_BYTES = 36, OLDER_SKY_OBJECT_BYTES = 32 };

// Metres. Far above anything in a real table, and far below where drawing would overflow.
#define HIGHEST 1e6F

static void read_height_table(lv_reader *in, float table[256]) {
    for (int i = 0; i < 256; i++) {
        table[i] = lv_read_finite(in);
        if (fabsf(table[i]) > HIGHEST)
            lv_reader_fail(in, LV_ERROR_CORRUPT, "entry %d of the height table is %g m", i, (double)table[i]);
    }
}

// A list whose items are some fixed fields and then a name.
static void skip_named_list(lv_reader *in, size_t fixed_bytes) {
    for (uint32_t left = lv_read_count(in, fixed_bytes + 4); left; left--) {
        lv_skip(in, fixed_bytes);
        lv_skip_string(in);
    }
}

// A list whose items are some fixed fields and then a list.
static void skip_nested_list(lv_reader *in, size_t fixed_bytes, size_t inner_bytes) {
    for (uint32_t left = lv_read_count(in, fixed_bytes + 4); left; left--) {
        lv_skip(in, fixed_bytes);
        lv_skip_list(in, inner_bytes);
    }
}

static void skip_calendar(lv_reader *in) {
    lv_skip(in, 20);        // clock offset, first year, seconds a day, days a year
    lv_skip_string(in);     // year label
    skip_named_list(in, 8); // times of day
    skip_named_list(in, 0); // weekdays
    skip_named_list(in, 4); // months
}

static void skip_sky(lv_reader *in, size_t sky_object_bytes) {
    lv_skip(in, 16); // update intervals
    for (uint32_t day_groups = lv_read_count(in, 16); day_groups; day_groups--) {
        lv_skip(in, 4); // chance
        lv_skip_string(in);
        lv_skip_list(in, sky_object_bytes);
        skip_nested_list(in, 44, 24); // times, and the changes of each
    }
}

static void skip_terrain_types(lv_reader *in) {
    for (uint32_t left = lv_read_count(in, 12); left; left--) {
        lv_skip_string(in);
        lv_skip(in, 4);      // colour on the map
        lv_skip_list(in, 4); // scene sets
    }
}

// A type takes the first entry that names it, or the very first entry if none does.
static void read_grounds(lv_reader *in, lv_dat_ground grounds[LV_DAT_GROUND_TYPES]) {
    bool named[LV_DAT_GROUND_TYPES] = {0};
    const uint32_t count = lv_read_count(in, 44);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t type = lv_read_u32(in);
        lv_dat_ground ground;
        ground.texture = lv_read_u32(in);
        ground.repeats = lv_read_u32(in);
        lv_skip(in, 32); // colour limits, detail texture
        for (int other = 0; i == 0 && other < LV_DAT_GROUND_TYPES; other++)
            grounds[other] = ground;
        if (type < LV_DAT_GROUND_TYPES && !named[type]) {
            grounds[type] = ground;
            named[type] = true;
        }
    }
}

static bool parse(lv_reader in_copy, size_t sky_object_bytes, lv_dat_region *region, lv_error *err) {
    lv_reader *in = &in_copy;
    *region = (lv_dat_region){0};
    lv_read_own_id(in);
    lv_skip(in, 8);     // region number, version
    lv_skip_string(in); // name
    lv_skip(in, 32);    // sizes of the grid, which the game ignores
    read_height_table(in, region->height_table);
    skip_calendar(in);

    const uint32_t parts = lv_read_u32(in);
    if (parts & HAS_SKY)
        skip_sky(in, sky_object_bytes);
    if (parts & HAS_SOUNDS)
        skip_nested_list(in, 4, 20);
    if (parts & HAS_SCENES)
        skip_nested_list(in, 4, 4);
    skip_terrain_types(in);

    const uint32_t method = lv_read_u32(in);
    if (method != 0)
        lv_reader_fail(in, LV_ERROR_UNSUPPORTED, "ground method %u is not supported", method);
    lv_skip(in, 4); // size of a blended texture
    for (int masks = 0; masks < 3; masks++)
        lv_skip_list(in, 8); // for corners, sides and roads
    read_grounds(in, region->grounds);
    if (parts & HAS_MAP)
        lv_skip(in, 24);
    return lv_reader_finish(in, err);
}

bool lv_dat_parse_region(lv_reader *in, lv_dat_region *region, lv_error *err) {
    lv_error second_try;
    return parse(*in, SKY_OBJECT_BYTES, region, err) || parse(*in, OLDER_SKY_OBJECT_BYTES, region, &second_try);
}
