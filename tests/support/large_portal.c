// The portal file of support/large_world.h.
#include "support/check.h"
#include "support/dat_worlds.h"
#include "support/large_world.h"

enum { FIRST_COPY = 0x1000, COPIES_OF_A_TYPE = 64, FIRST_GROUND = 0xF000, FIRST_SPARE = 0x8000 };
enum { GROUND_SIDE = 512, SMALL_GROUND_SIDE = 32 };

wardrobe open_wardrobe(int styles) {
    wardrobe w = {.styles = styles};
    lv_error err;
    assert_ok(lv_dat_files_open(&w.vale, VALE, &(lv_dat_files_options){0}, &err));
    return w;
}

void close_wardrobe(wardrobe *w) {
    lv_dat_files_close(&w->vale);
    lv_arena_free(&w->arena);
    free(w->originals.items);
}

lv_dat_record load_from_vale(wardrobe *w, uint32_t id, bool is_in_cell_file) {
    const lv_dat *dat = is_in_cell_file ? w->vale.cell : w->vale.portal;
    lv_dat_record loaded;
    lv_error err;
    assert_ok(lv_dat_load(dat, lv_dat_type_in(dat, id), id, &w->arena, &loaded, &err));
    return loaded;
}

uint32_t in_style(wardrobe *w, uint32_t id, int style) {
    size_t at = 0;
    uint32_t place = 0;
    for (; at < w->originals.count && w->originals.items[at] != id; at++)
        place += w->originals.items[at] >> 24 == id >> 24;
    if (id && at == w->originals.count)
        assert_that(LV_PUSH(&w->originals, id) && place < COPIES_OF_A_TYPE);
    return id ? (id & 0xFF000000) | (FIRST_COPY + (uint32_t)(style % w->styles) * COPIES_OF_A_TYPE + place) : 0;
}

static void restyle_ids(wardrobe *w, record *r, size_t offset, size_t count, int style) {
    for (uint8_t *at = r->bytes.items + offset; count--; at += 4)
        set_u32(at, 0, in_style(w, lv_le32(at), style));
}

static uint32_t tinted(lv_rgba colour, int style) {
    lv_random random = {(uint64_t)style};
    const double light = lv_random_between(&random, 0.8, 1.15), warmth = lv_random_between(&random, -0.12, 0.12);
    const lv_vec3 c = lv_vec3_multiply(lv_rgba_fractions(colour), (lv_vec3){light + warmth, light, light - warmth});
    return (uint32_t)colour.a << 24 | (uint32_t)lv_image_byte(c.x) << 16 | (uint32_t)lv_image_byte(c.y) << 8 |
           lv_image_byte(c.z);
}

// The game's objects have images of about 256 x 256, twice the vale's. A DXT block stands for a pixel here.
static record copy_image(wardrobe *w, uint32_t id, const lv_dat_image *image, int style) {
    const bool is_dxt = image->format == LV_DAT_DXT1;
    const uint32_t zoom = w->styles == ALL_STYLES && (is_dxt || image->format == LV_DAT_INDEX16) ? 2 : 1;
    const uint32_t cols = is_dxt ? image->width / 4 : image->width, rows = is_dxt ? image->height / 4 : image->height;
    record r = new_record(in_style(w, id, style));
    const uint32_t fields[] = {0, zoom * image->width, zoom * image->height, image->format,
                               zoom * zoom * image->data_size};
    for (size_t i = 0; i < LV_COUNT(fields); i++)
        put_u32(&r, fields[i]);
    if (zoom == 1)
        put_span(&r, image->data, image->data_size);
    for (size_t i = 0, size = image->data_size / (cols * rows); zoom > 1 && i < (size_t)4 * cols * rows; i++)
        put_span(&r, image->data + size * (i / 2 / cols / 2 * cols + i / 2 % cols), size);
    if (image->palette)
        put_u32(&r, in_style(w, image->palette, style));
    return r;
}

static uint32_t image_of(const wardrobe *w, lv_dat_surface_texture texture) {
    return texture.images[!lv_dat_has(w->vale.portal, texture.images[0])];
}

// Most are copied byte for byte, with the ids in them replaced where the format's tables put those.
static record copy_in_style(wardrobe *w, uint32_t id, int style) {
    const lv_dat_record from = load_from_vale(w, id, false);
    const lv_dat_type type = lv_dat_type_of(id);
    if (type == LV_DAT_IMAGE)
        return copy_image(w, id, &from.image, style);
    if (type == LV_DAT_SURFACE_TEXTURE)
        return surface_texture_record(in_style(w, id, style), in_style(w, image_of(w, from.surface_texture), style),
                                      in_style(w, image_of(w, from.surface_texture), style));
    record r = copy_record(w->vale.portal, id);
    r.id = in_style(w, id, style);
    restyle_ids(w, &r, 0, type != LV_DAT_SURFACE, style);
    if (type == LV_DAT_GFX_OBJ) {
        restyle_ids(w, &r, 9, from.gfx_obj.surface_count, style);
        restyle_ids(w, &r, r.bytes.count - 4, from.gfx_obj.degrade != 0, style);
    }
    if (type == LV_DAT_SETUP)
        restyle_ids(w, &r, 12, from.setup.part_count, style);
    if (type == LV_DAT_SURFACE && lv_dat_surface_is_textured(&from.surface))
        restyle_ids(w, &r, 4, 2, style);
    for (size_t i = 0; type == LV_DAT_DEGRADE && i < from.degrade.level_count; i++)
        restyle_ids(w, &r, 8 + 20 * i, 1, style);
    for (size_t i = 0; type == LV_DAT_SCENE && i < from.scene.item_count; i++)
        restyle_ids(w, &r, 8 + 76 * i, !from.scene.items[i].is_spawned, style);
    for (size_t i = 0; type == LV_DAT_PALETTE && i < from.palette.count; i++)
        set_u32(r.bytes.items, 8 + 4 * i, tinted(from.palette.colours[i], style));
    return r;
}

// An image of its own for each type, as in the game.
static void add_grounds(const wardrobe *w, lv_dat_region *region, records *all) {
    lv_world *vale = open_world(VALE, &(warnings){0});
    const uint32_t side = w->styles == ALL_STYLES ? GROUND_SIDE : SMALL_GROUND_SIDE;
    for (uint32_t type = 0; type < LV_DAT_TERRAIN_TEXTURES; type++) {
        lv_image small, image;
        lv_error err;
        assert_ok(lv_assets_texture(lv_world_assets(vale), lv_world_terrain(vale)->layer_set.types[type].texture,
                                    &small, &err) &&
                  lv_image_resize(&small, (int)side, (int)side, &image, &err));
        record r = new_record(0x06000000 + FIRST_GROUND + type);
        const uint32_t fields[] = {0, side, side, LV_DAT_A8R8G8B8, 4 * side * side};
        for (size_t i = 0; i < LV_COUNT(fields); i++)
            put_u32(&r, fields[i]);
        for (const lv_rgba *p = image.pixels; p < image.pixels + lv_image_area(&image); p++)
            put_span(&r, (uint8_t[]){p->b, p->g, p->r, 255}, 4);
        region->grounds[type] = (lv_dat_terrain_texture){0x05000000 + FIRST_GROUND + type, 2};
        assert_that(LV_PUSH(all, r) && LV_PUSH(all, surface_texture_record(region->grounds[type].texture, r.id, r.id)));
        lv_image_free(&small);
        lv_image_free(&image);
    }
    lv_world_close(vale);
}

// A vertex's scenery slot is its style. Nothing grows on snow or water.
static void add_region(wardrobe *w, records *all) {
    lv_dat_region region = load_from_vale(w, LV_DAT_REGION_ID, false).region;
    size_t count;
    const lv_dat_entry *scenes = lv_dat_entries_between(w->vale.portal, 0x12000000, 0x12FFFFFF, &count);
    assert_int_equal(count, VALE_SCENES);
    uint32_t ids[SCENERY_STYLES][VALE_SCENES], slots[SCENERY_STYLES];
    lv_dat_numbers sets[SCENERY_STYLES];
    lv_dat_terrain_type types[LV_DAT_ROAD];
    for (uint32_t style = 0; style < SCENERY_STYLES; style++) {
        for (size_t i = 0; i < VALE_SCENES; i++)
            ids[style][i] = in_style(w, scenes[i].id, (int)style);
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
    add_grounds(w, &region, all);
    assert_that(LV_PUSH(all, region_of(&region, 36)));
}

// Copies of the vale's smallest record of a type.
static void make_up_count(wardrobe *w, records *all, uint32_t top_byte, size_t wanted) {
    size_t count;
    const lv_dat_entry *entries =
        lv_dat_entries_between(w->vale.portal, top_byte << 24, top_byte << 24 | 0xFFFF, &count);
    const lv_dat_entry *smallest = entries;
    for (size_t i = 0; i < count; i++)
        smallest = entries[i].stored_size < smallest->stored_size ? &entries[i] : smallest;
    size_t have = 0;
    for (size_t i = 0; i < all->count; i++)
        have += all->items[i].id >> 24 == top_byte;
    for (uint32_t id = top_byte << 24 | FIRST_SPARE; have < wanted; have++, id++) {
        record r = smallest ? copy_record(w->vale.portal, smallest->id) : new_record(id);
        r.id = id;
        if (lv_dat_type_of(id) != LV_DAT_SURFACE)
            set_u32(r.bytes.items, 0, id);
        assert_that(LV_PUSH(all, r));
    }
}

static int by_id(const void *a, const void *b) {
    return LV_ORDER(((const record *)a)->id, ((const record *)b)->id);
}

void write_large_portal_file(wardrobe *w, const char *path) {
    // Type 0x0A stands for all that we never read, animations included.
    static const uint32_t counts[][2] = {{0x01, 15318}, {0x02, 5935}, {0x04, 4521}, {0x05, 7221}, {0x06, 20684},
                                         {0x08, 6152},  {0x0D, 772},  {0x11, 4131}, {0x0A, 14779}};
    records all = {0};
    size_t count;
    const lv_dat_entry *entries = lv_dat_entries(w->vale.portal, &count);
    for (size_t i = 0; i < count; i++) {
        const lv_dat_type type = lv_dat_type_of(entries[i].id);
        const bool is_needed = type != LV_DAT_SURFACE || (entries[i].id & 0xFFFF) < 0x200; // the others are ballast
        if (is_needed && type != LV_DAT_REGION && type != LV_DAT_SCENE)
            assert_that(LV_PUSH(&all, copy_record(w->vale.portal, entries[i].id)));
    }
    add_region(w, &all);
    for (size_t i = 0; i < w->originals.count; i++) { // which grows, as copies name more
        const uint32_t id = w->originals.items[i];
        for (int style = 0; style < w->styles && (style < SCENERY_STYLES || lv_dat_type_of(id) != LV_DAT_SCENE);
             style++)
            assert_that(LV_PUSH(&all, copy_in_style(w, id, style)));
    }
    for (size_t i = 0; w->styles == ALL_STYLES && i < LV_COUNT(counts); i++)
        make_up_count(w, &all, counts[i][0], counts[i][1]);
    lv_sort(all.items, all.count, sizeof(record), by_id);
    write_tidy_dat(path, LV_DAT_PORTAL, all.items, all.count);
    free(all.items);
}
