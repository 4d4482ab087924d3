#include "formats/dat/region.h"

enum { HAS_SOUNDS = 0x1, HAS_SCENES = 0x2, HAS_SKY = 0x10, HAS_MAP = 0x200 };

enum { TEXTURE_BLENDING, PALETTE_SHIFTING };

// The game takes two detail textures from these entries of the list of terrain textures.
enum { SHELL_DETAIL_INDEX = 1, ROOM_DETAIL_INDEX = 2 };

// Metres. Far above anything in a real table, and far below where drawing would overflow.
#define MAX_HEIGHT 1e6F

static void read_height_table(lv_reader *in, float table[256]) {
    for (int i = 0; i < 256; i++) {
        table[i] = lv_read_finite(in);
        if (fabsf(table[i]) > MAX_HEIGHT)
            lv_reader_fail(in, LV_ERROR_CORRUPT, "entry %d of the height table is %g m", i, (double)table[i]);
    }
}

// Skips a list whose items are some fixed fields and then a name.
static void skip_named_list(lv_reader *in, size_t fixed_bytes) {
    for (uint32_t left = lv_read_count(in, fixed_bytes + 4); left; left--) {
        lv_skip(in, fixed_bytes);
        lv_skip_string(in);
    }
}

static void skip_sounds(lv_reader *in) {
    for (uint32_t left = lv_read_count(in, 8); left; left--) {
        lv_skip(in, 4); // a table of sounds
        lv_skip_list(in, 20);
    }
}

static void skip_calendar(lv_reader *in) {
    lv_skip(in, 20);        // clock offset, first year, seconds a day, days a year
    lv_skip_string(in);     // year label
    skip_named_list(in, 8); // times of day
    skip_named_list(in, 0); // weekdays
    skip_named_list(in, 4); // months
}

static lv_dat_numbers read_counted_list(lv_reader *in) {
    lv_dat_numbers list = {.count = lv_read_u32(in)};
    list.items = lv_read_u32_list(in, &list.count);
    return list;
}

static void read_scene_sets(lv_reader *in, lv_dat_region *region) {
    region->scene_set_count = lv_read_u32(in);
    region->scene_sets = lv_read_list(in, &region->scene_set_count, 8, sizeof *region->scene_sets);
    for (uint32_t i = 0; i < region->scene_set_count; i++) {
        lv_skip(in, 4); // its sounds
        region->scene_sets[i] = read_counted_list(in);
    }
}

static void read_terrain_types(lv_reader *in, lv_dat_region *region) {
    region->terrain_type_count = lv_read_u32(in);
    region->terrain_types = lv_read_list(in, &region->terrain_type_count, 12, sizeof *region->terrain_types);
    for (uint32_t i = 0; i < region->terrain_type_count; i++) {
        lv_read_string(in, region->terrain_types[i].name, sizeof region->terrain_types[i].name);
        region->terrain_types[i].colour = lv_read_colour(in);
        region->terrain_types[i].scene_sets = read_counted_list(in);
    }
}

static lv_dat_masks read_masks(lv_reader *in) {
    lv_dat_masks masks = {.count = lv_read_u32(in)};
    masks.items = lv_read_list(in, &masks.count, 8, sizeof *masks.items);
    for (uint32_t i = 0; i < masks.count; i++) {
        masks.items[i].corners = lv_read_u32(in);
        masks.items[i].texture = lv_read_u32(in);
    }
    return masks;
}

// Each terrain type uses the first entry for that type, or the list's first entry if it has none.
static void read_terrain_textures(lv_reader *in, lv_dat_region *region) {
    bool named[LV_DAT_TERRAIN_TEXTURES] = {0};
    const uint32_t count = lv_read_count(in, 44);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t type = lv_read_u32(in);
        lv_dat_terrain_texture base, detail;
        base.texture = lv_read_u32(in);
        base.repeats = lv_read_u32(in);
        lv_skip(in, 24); // colour limits, which the game ignores
        detail.repeats = lv_read_u32(in);
        detail.texture = lv_read_u32(in);
        for (int other = 0; i == 0 && other < LV_DAT_TERRAIN_TEXTURES; other++)
            region->grounds[other] = base;
        if (type < LV_DAT_TERRAIN_TEXTURES && !named[type]) {
            region->grounds[type] = base;
            named[type] = true;
        }
        if (i == SHELL_DETAIL_INDEX)
            region->shell_detail = detail;
        if (i == ROOM_DETAIL_INDEX)
            region->room_detail = detail;
    }
}

static void skip_palette_shifts(lv_reader *in) {
    for (uint32_t textures = lv_read_count(in, 16); textures; textures--) {
        lv_skip(in, 4); // its id
        const size_t ranges = lv_read_count(in, 8);
        lv_read_span(in, ranges, 8);
        lv_skip_list(in, 4 + 4 * ranges); // for roads
        lv_skip_list(in, 8);              // a palette for each terrain type
    }
}

static void read_terrain_texturing(lv_reader *in, lv_dat_region *region) {
    const uint32_t method = lv_read_u32(in);
    if (method == TEXTURE_BLENDING) {
        lv_skip(in, 4); // size of a blended texture
        for (int use = 0; use < LV_DAT_MASK_USES; use++)
            region->masks[use] = read_masks(in);
        read_terrain_textures(in, region);
    } else if (method == PALETTE_SHIFTING) {
        skip_palette_shifts(in);
    } else {
        lv_reader_fail(in, LV_ERROR_UNSUPPORTED, "terrain texturing method %u is not supported", method);
    }
}

static bool parse(lv_reader in_copy, bool has_sky_scripts, lv_dat_region *region, lv_error *err) {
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
        region->sky = lv_dat_read_sky(in, has_sky_scripts);
    if (parts & HAS_SOUNDS)
        skip_sounds(in);
    if (parts & HAS_SCENES)
        read_scene_sets(in, region);
    read_terrain_types(in, region);
    read_terrain_texturing(in, region);
    if (parts & HAS_MAP)
        lv_skip(in, 24);
    return lv_reader_finish(in, err);
}

// The file does not say whether its sky objects have scripts, so this tries the likelier layout and then the other.
bool lv_dat_parse_region(lv_reader *in, lv_dat_region *region, lv_error *err) {
    lv_error second_try;
    return parse(*in, !in->is_old, region, err) || parse(*in, in->is_old, region, &second_try);
}

void lv_dat_default_height_table(float table[256]) {
    table[0] = 0;
    for (int byte = 1; byte < 255; byte++)
        table[byte] = table[byte - 1] + (float)(byte <= 200 ? 2 : byte <= 240 ? 4 : byte <= 250 ? 8 : 10);
    table[255] = 700;
}

static void read_scene_item(lv_reader *in, lv_dat_scene_item *item) {
    item->base = lv_dat_read_placed(in);
    item->chance = lv_read_finite(in);
    item->displace_x = lv_read_finite(in);
    item->displace_y = lv_read_finite(in);
    item->min_scale = lv_read_finite(in);
    item->max_scale = lv_read_finite(in);
    item->max_heading = lv_read_finite(in);
    item->min_up = lv_read_finite(in);
    item->max_up = lv_read_finite(in);
    item->faces_uphill = lv_read_u32(in) != 0;
    lv_skip(in, 4); // "orient", which the game ignores
    item->is_spawned = lv_read_u32(in) != 0;
}

bool lv_dat_parse_scene(lv_reader *in, lv_dat_scene *scene, lv_error *err) {
    lv_read_own_id(in);
    scene->item_count = lv_read_u32(in);
    scene->items = lv_read_list(in, &scene->item_count, 76, sizeof *scene->items);
    for (uint32_t i = 0; i < scene->item_count; i++)
        read_scene_item(in, &scene->items[i]);
    return lv_reader_finish(in, err);
}
