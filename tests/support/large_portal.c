// The portal file of support/large_world.h.
#include "support/check.h"
#include "support/dat_worlds.h"
#include "support/large_world.h"

enum { FIRST_COPY = 0x1000, MAX_COPIES_PER_TYPE = 64, FIRST_TERRAIN_TEXTURE = 0xF000, FIRST_FILLER = 0x8000 };
enum { TERRAIN_TEXTURE_SIDE = 512, SMALL_TERRAIN_TEXTURE_SIDE = 32 };

style_set open_style_set(int styles) {
    style_set set = {.styles = styles};
    lv_error err;
    assert_ok(lv_dat_files_open(&set.vale, VALE, &(lv_dat_files_options){0}, &err));
    return set;
}

void close_style_set(style_set *set) {
    lv_dat_files_close(&set->vale);
    lv_arena_free(&set->arena);
    free(set->originals.items);
}

lv_dat_record load_from_vale(style_set *set, uint32_t id, bool is_in_cell_file) {
    const lv_dat *dat = is_in_cell_file ? set->vale.cell : set->vale.portal;
    lv_dat_record loaded;
    lv_error err;
    assert_ok(lv_dat_load(dat, lv_dat_type_in(dat, id), id, &set->arena, &loaded, &err));
    return loaded;
}

uint32_t styled_id(style_set *set, uint32_t id, int style) {
    size_t at = 0;
    uint32_t index_in_type = 0;
    for (; at < set->originals.count && set->originals.items[at] != id; at++)
        index_in_type += set->originals.items[at] >> 24 == id >> 24;
    if (id && at == set->originals.count)
        assert_that(LV_PUSH(&set->originals, id) && index_in_type < MAX_COPIES_PER_TYPE);
    return id ? (id & 0xFF000000) | (FIRST_COPY + (uint32_t)(style % set->styles) * MAX_COPIES_PER_TYPE + index_in_type)
              : 0;
}

static void restyle_ids(style_set *set, record *r, size_t offset, size_t count, int style) {
    for (uint8_t *at = r->bytes.items + offset; count--; at += 4)
        set_u32(at, 0, styled_id(set, lv_le32(at), style));
}

static uint32_t tinted(lv_rgba colour, int style) {
    lv_random random = {(uint64_t)style};
    const double light = lv_random_between(&random, 0.8, 1.15), warmth = lv_random_between(&random, -0.12, 0.12);
    const lv_vec3 c = lv_vec3_multiply(lv_rgba_fractions(colour), (lv_vec3){light + warmth, light, light - warmth});
    return (uint32_t)colour.a << 24 | (uint32_t)lv_image_byte(c.x) << 16 | (uint32_t)lv_image_byte(c.y) << 8 |
           lv_image_byte(c.z);
}

// The game's objects have images of about 256 x 256, twice the size of the vale's. A DXT block is scaled as one pixel.
static record copy_image(style_set *set, uint32_t id, const lv_dat_image *image, int style) {
    const bool is_dxt = image->format == LV_DAT_DXT1;
    const uint32_t zoom = set->styles == ALL_STYLES && (is_dxt || image->format == LV_DAT_INDEX16) ? 2 : 1;
    const uint32_t cols = is_dxt ? image->width / 4 : image->width, rows = is_dxt ? image->height / 4 : image->height;
    record r = new_record(styled_id(set, id, style));
    const uint32_t fields[] = {0, zoom * image->width, zoom * image->height, image->format,
                               zoom * zoom * image->data_size};
    for (size_t i = 0; i < LV_COUNT(fields); i++)
        put_u32(&r, fields[i]);
    if (zoom == 1)
        put_span(&r, image->data, image->data_size);
    for (size_t i = 0, size = image->data_size / (cols * rows); zoom > 1 && i < (size_t)4 * cols * rows; i++)
        put_span(&r, image->data + size * (i / 2 / cols / 2 * cols + i / 2 % cols), size);
    if (image->palette)
        put_u32(&r, styled_id(set, image->palette, style));
    return r;
}

static uint32_t image_of(const style_set *set, lv_dat_surface_texture texture) {
    return texture.images[!lv_dat_has(set->vale.portal, texture.images[0])];
}

// Most records are copied byte for byte, and the ids in them are patched at the offsets that the format's tables give.
static record copy_in_style(style_set *set, uint32_t id, int style) {
    const lv_dat_record from = load_from_vale(set, id, false);
    const lv_dat_type type = lv_dat_type_of(id);
    if (type == LV_DAT_IMAGE)
        return copy_image(set, id, &from.image, style);
    if (type == LV_DAT_SURFACE_TEXTURE)
        return surface_texture_record(styled_id(set, id, style),
                                      styled_id(set, image_of(set, from.surface_texture), style),
                                      styled_id(set, image_of(set, from.surface_texture), style));
    record r = copy_record(set->vale.portal, id);
    r.id = styled_id(set, id, style);
    restyle_ids(set, &r, 0, type != LV_DAT_SURFACE, style);
    if (type == LV_DAT_GFX_OBJ) {
        restyle_ids(set, &r, 9, from.gfx_obj.surface_count, style);
        restyle_ids(set, &r, r.bytes.count - 4, from.gfx_obj.degrade != 0, style);
    }
    if (type == LV_DAT_SETUP)
        restyle_ids(set, &r, 12, from.setup.part_count, style);
    if (type == LV_DAT_SURFACE && lv_dat_surface_is_textured(&from.surface))
        restyle_ids(set, &r, 4, 2, style);
    for (size_t i = 0; type == LV_DAT_DEGRADE && i < from.degrade.level_count; i++)
        restyle_ids(set, &r, 8 + 20 * i, 1, style);
    for (size_t i = 0; type == LV_DAT_SCENE && i < from.scene.item_count; i++)
        restyle_ids(set, &r, 8 + 76 * i, !from.scene.items[i].is_spawned, style);
    for (size_t i = 0; type == LV_DAT_PALETTE && i < from.palette.count; i++)
        set_u32(r.bytes.items, 8 + 4 * i, tinted(from.palette.colours[i], style));
    return r;
}

// Each terrain type gets its own image, as in the game.
static void add_terrain_textures(const style_set *set, lv_dat_region *region, records *all) {
    lv_world *vale = open_world(VALE, &(warnings){0});
    const uint32_t side = set->styles == ALL_STYLES ? TERRAIN_TEXTURE_SIDE : SMALL_TERRAIN_TEXTURE_SIDE;
    for (uint32_t type = 0; type < LV_DAT_TERRAIN_TEXTURES; type++) {
        lv_image small, image;
        lv_error err;
        assert_ok(lv_assets_texture(lv_world_assets(vale), lv_world_terrain(vale)->layer_set.types[type].texture,
                                    &small, &err) &&
                  lv_image_resize(&small, (int)side, (int)side, &image, &err));
        record r = new_record(0x06000000 + FIRST_TERRAIN_TEXTURE + type);
        const uint32_t fields[] = {0, side, side, LV_DAT_A8R8G8B8, 4 * side * side};
        for (size_t i = 0; i < LV_COUNT(fields); i++)
            put_u32(&r, fields[i]);
        for (const lv_rgba *p = image.pixels; p < image.pixels + lv_image_area(&image); p++)
            put_span(&r, (uint8_t[]){p->b, p->g, p->r, 255}, 4);
        region->grounds[type] = (lv_dat_terrain_texture){0x05000000 + FIRST_TERRAIN_TEXTURE + type, 2};
        assert_that(LV_PUSH(all, r) && LV_PUSH(all, surface_texture_record(region->grounds[type].texture, r.id, r.id)));
        lv_image_free(&small);
        lv_image_free(&image);
    }
    lv_world_close(vale);
}

// A vertex's scenery slot is its style. Nothing grows on snow or water.
static void add_region(style_set *set, records *all) {
    lv_dat_region region = load_from_vale(set, LV_DAT_REGION_ID, false).region;
    size_t count;
    const lv_dat_entry *scenes = lv_dat_entries_between(set->vale.portal, 0x12000000, 0x12FFFFFF, &count);
    assert_int_equal(count, VALE_SCENES);
    uint32_t ids[SCENERY_STYLES][VALE_SCENES], slots[SCENERY_STYLES];
    lv_dat_numbers sets[SCENERY_STYLES];
    lv_dat_terrain_type types[LV_DAT_ROAD];
    for (uint32_t style = 0; style < SCENERY_STYLES; style++) {
        for (size_t i = 0; i < VALE_SCENES; i++)
            ids[style][i] = styled_id(set, scenes[i].id, (int)style);
        sets[style] = (lv_dat_numbers){VALE_SCENES, ids[style]};
        slots[style] = style;
    }
    for (int type = 0; type < LV_DAT_ROAD; type++)
        types[type] = (lv_dat_terrain_type){.scene_sets = {type >= 15 && type <= 20 ? 0 : SCENERY_STYLES, slots}};
    region.scene_set_count = SCENERY_STYLES;
    region.scene_sets = sets;
    region.terrain_type_count = LV_DAT_ROAD;
    region.terrain_types = types;
    lv_dat_default_height_table(region.height_table);
    add_terrain_textures(set, &region, all);
    assert_that(LV_PUSH(all, region_of(&region, 36)));
}

// Adds copies of the vale's smallest record of a type, until there are `wanted` records of that type.
static void pad_record_count(style_set *set, records *all, uint32_t top_byte, size_t wanted) {
    size_t count;
    const lv_dat_entry *entries =
        lv_dat_entries_between(set->vale.portal, top_byte << 24, top_byte << 24 | 0xFFFF, &count);
    const lv_dat_entry *smallest = entries;
    for (size_t i = 0; i < count; i++)
        smallest = entries[i].stored_size < smallest->stored_size ? &entries[i] : smallest;
    size_t have = 0;
    for (size_t i = 0; i < all->count; i++)
        have += all->items[i].id >> 24 == top_byte;
    for (uint32_t id = top_byte << 24 | FIRST_FILLER; have < wanted; have++, id++) {
        record r = smallest ? copy_record(set->vale.portal, smallest->id) : new_record(id);
        r.id = id;
        if (lv_dat_type_of(id) != LV_DAT_SURFACE)
            set_u32(r.bytes.items, 0, id);
        assert_that(LV_PUSH(all, r));
    }
}

static int compare_ids(const void *a, const void *b) {
    return LV_ORDER(((const record *)a)->id, ((const record *)b)->id);
}

void write_large_portal_file(style_set *set, const char *path) {
    // Type 0x0A stands for all the types that landview never reads, including animations.
    static const uint32_t counts[][2] = {{0x01, 15318}, {0x02, 5935}, {0x04, 4521}, {0x05, 7221}, {0x06, 20684},
                                         {0x08, 6152},  {0x0D, 772},  {0x11, 4131}, {0x0A, 14779}};
    records all = {0};
    size_t count;
    const lv_dat_entry *entries = lv_dat_entries(set->vale.portal, &count);
    for (size_t i = 0; i < count; i++) {
        const lv_dat_type type = lv_dat_type_of(entries[i].id);
        const bool is_needed = type != LV_DAT_SURFACE || (entries[i].id & 0xFFFF) < 0x200; // the others are filler
        if (is_needed && type != LV_DAT_REGION && type != LV_DAT_SCENE)
            assert_that(LV_PUSH(&all, copy_record(set->vale.portal, entries[i].id)));
    }
    add_region(set, &all);
    for (size_t i = 0; i < set->originals.count; i++) { // the list grows as copies refer to more records
        const uint32_t id = set->originals.items[i];
        for (int style = 0; style < set->styles && (style < SCENERY_STYLES || lv_dat_type_of(id) != LV_DAT_SCENE);
             style++)
            assert_that(LV_PUSH(&all, copy_in_style(set, id, style)));
    }
    for (size_t i = 0; set->styles == ALL_STYLES && i < LV_COUNT(counts); i++)
        pad_record_count(set, &all, counts[i][0], counts[i][1]);
    lv_sort(all.items, all.count, sizeof(record), compare_ids);
    write_tidy_dat(path, LV_DAT_PORTAL, all.items, all.count);
    free(all.items);
}
