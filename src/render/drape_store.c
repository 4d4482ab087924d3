#include "render/drape_store.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/hash.h"

enum { MIN_SLOTS = 32, MAX_UPLOADS_PER_FRAME = 12 }; // that is 4 MiB
enum { WINDOW = 64 }; // entries along a side of each level of the page table, as in shaders/terrain_pages.glsl

typedef struct lv_page_slot {
    uint64_t key;
    uint64_t last_frame; // 0 while it is empty
} slot;

typedef struct table_entry {
    uint16_t layer;
    uint16_t level; // plus one, or 0 where only the overview has pixels
} table_entry;

// The textures of each kind take three units in a row.
static lv_texture_unit unit_of(const lv_drape_store *store, lv_texture_unit of_image) {
    return (lv_texture_unit)(of_image + store->kind * (LV_UNIT_MARKINGS - LV_UNIT_DRAPE));
}

void lv_drape_store_open(lv_drape_store *store, const lv_gl_setup *setup, const lv_world *world, lv_drape_kind kind,
                         lv_mipmaps *overview) {
    *store = (lv_drape_store){kind, lv_drape_layout_of(world, kind)};
    store->overview = lv_gl_texture(setup, unit_of(store, LV_UNIT_DRAPE), overview, LV_CLAMPED);
}

void lv_drape_store_close(lv_drape_store *store) {
    glDeleteTextures(3, (GLuint[]){store->overview, store->pages, store->table});
    free(store->slots.items);
    lv_hashmap_free(&store->by_tile, NULL);
}

// A larger array starts empty. The stream still has the pages, so they are simply uploaded again.
static bool make_room(lv_drape_store *store, const lv_gl_setup *setup, const lv_drape_pages *pages) {
    GLint max_layers = 0;
    size_t count = MIN_SLOTS;
    if (pages->count <= store->slots.count)
        return true;
    glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &max_layers);
    while (count < pages->count && 2 * count <= (size_t)max_layers)
        count *= 2;
    if (count <= store->slots.count)
        return true;
    lv_hashmap_clear(&store->by_tile);
    store->slots.count = 0;
    if (!LV_RESERVE(&store->slots, count))
        return false;
    while (store->slots.count < count)
        store->slots.items[store->slots.count++] = (slot){0};
    glDeleteTextures(1, &store->pages);
    store->pages = lv_gl_texture_array(setup, unit_of(store, LV_UNIT_DRAPE_PAGES), &pages->items[0]->mipmaps,
                                       (int)count, GL_RGBA8, LV_CLAMPED);
    return true;
}

// Replaces the least recently used page, unless this frame uses them all. False when memory ran out.
static bool upload(lv_drape_store *store, const lv_drape_page *page) {
    slot *oldest = store->slots.items;
    for (slot *s = store->slots.items; s < store->slots.items + store->slots.count; s++)
        oldest = s->last_frame < oldest->last_frame ? s : oldest;
    if (oldest->last_frame == store->frame)
        return true;
    if (oldest->last_frame)
        lv_hashmap_remove(&store->by_tile, oldest->key);
    *oldest = (slot){lv_tile_key(page->tile), store->frame};
    lv_gl_bind(unit_of(store, LV_UNIT_DRAPE_PAGES), GL_TEXTURE_2D_ARRAY, store->pages);
    lv_gl_upload_layer((int)(oldest - store->slots.items), &page->mipmaps);
    return lv_hashmap_put(&store->by_tile, oldest->key, oldest);
}

// Returns -1 if the page is not in the array.
static int layer_of(const lv_drape_store *store, const lv_drape_page *page) {
    const slot *s = lv_hashmap_get(&store->by_tile, lv_tile_key(page->tile));
    return s ? (int)(s - store->slots.items) : -1;
}

// The eye's position in pages of level 0, from the top left of the image.
static lv_vec2 eye_in_pages(const lv_drape_layout *layout, lv_vec3 eye) {
    const lv_rect rect = layout->rect;
    return (lv_vec2){(eye.x - rect.min.x) / (rect.max.x - rect.min.x) * layout->width / LV_PAGE_CORE,
                     (rect.max.y - eye.y) / (rect.max.y - rect.min.y) * layout->height / LV_PAGE_CORE};
}

// The page of level 0 that the table is centred on: the eye's, or the nearest in the image.
static lv_tile centre_of(const lv_drape_layout *layout, lv_vec3 eye) {
    const lv_vec2 at = eye_in_pages(layout, eye);
    return (lv_tile){0, (int)lv_clamp(at.x, 0, (double)layout->width / LV_PAGE_CORE),
                     (int)lv_clamp(at.y, 0, (double)layout->height / LV_PAGE_CORE)};
}

// Writes a page into each level of the table that is as fine or finer. Entries wrap round, so they stay put as the eye
// moves.
static void write_entries(table_entry *entries, lv_tile centre, lv_tile page, table_entry entry) {
    for (int level = 0; level <= page.level; level++, entries += (size_t)WINDOW * WINDOW) {
        const int span = 1 << (page.level - level), left = (centre.x >> level) - WINDOW / 2,
                  top = (centre.y >> level) - WINDOW / 2;
        const int end_x = lv_clamp_int((page.x + 1) * span, left, left + WINDOW),
                  end_y = lv_clamp_int((page.y + 1) * span, top, top + WINDOW);
        for (int y = lv_clamp_int(page.y * span, top, top + WINDOW); y < end_y; y++)
            for (int x = lv_clamp_int(page.x * span, left, left + WINDOW); x < end_x; x++)
                entries[y % WINDOW * WINDOW + x % WINDOW] = entry;
    }
}

// The list has coarse pages first, so finer ones overwrite them. The last level stays empty, for all that is beyond.
static bool write_table(lv_drape_store *store, const lv_drape_pages *pages, lv_tile centre) {
    const int rows = WINDOW * (store->layout.finer_levels + 1);
    table_entry *entries = calloc((size_t)WINDOW * (size_t)rows, sizeof *entries);
    if (!entries)
        return false;
    for (size_t i = 0; i < pages->count; i++) {
        const lv_tile tile = pages->items[i]->tile;
        const int layer = layer_of(store, pages->items[i]);
        if (layer >= 0)
            write_entries(entries, centre, tile, (table_entry){(uint16_t)layer, (uint16_t)(tile.level + 1)});
    }
    glDeleteTextures(1, &store->table);
    store->table =
        lv_gl_lookup_table(unit_of(store, LV_UNIT_DRAPE_TABLE),
                           (lv_gl_format){GL_RG16UI, GL_RG_INTEGER, GL_UNSIGNED_SHORT}, WINDOW, rows, entries);
    free(entries);
    return true;
}

bool lv_drape_store_prepare(lv_drape_store *store, const lv_gl_setup *setup, const lv_draw_list *list,
                            bool is_streamed) {
    const lv_drape_pages *pages = &list->drape_pages[store->kind];
    if (!store->overview || !pages->count)
        return true;
    bool ok = make_room(store, setup, pages);
    store->frame++;
    for (size_t i = 0; ok && i < pages->count; i++)
        if (layer_of(store, pages->items[i]) >= 0)
            store->slots.items[layer_of(store, pages->items[i])].last_frame = store->frame;
    const lv_tile centre = centre_of(&store->layout, list->view.eye);
    uint64_t hash = lv_hash(lv_tile_key(centre) + 1);
    for (size_t i = 0, uploads = 0; ok && i < pages->count; i++) {
        const lv_drape_page *page = pages->items[i];
        if (layer_of(store, page) < 0 && is_streamed && uploads == MAX_UPLOADS_PER_FRAME) {
            setup->stats->pending++;
        } else if (layer_of(store, page) < 0) {
            ok = upload(store, page);
            uploads += layer_of(store, page) >= 0;
        }
        hash = lv_hash(lv_hash(hash + lv_tile_key(page->tile)) + (uint64_t)layer_of(store, page));
    }
    ok = ok && (hash == store->table_hash || write_table(store, pages, centre));
    store->table_hash = ok ? hash : 0;
    return ok;
}

static void set_member(const lv_drape_store *store, const lv_program *program, const char *member, lv_vec2 value) {
    char name[64];
    snprintf(name, sizeof name, "u_%s_layout.%s", store->kind == LV_DRAPE_IMAGE ? "drape" : "markings", member);
    lv_program_set_vec2(program, name, value);
}

void lv_drape_store_bind(const lv_drape_store *store, const lv_program *program, const lv_draw_list *list) {
    const lv_drape_layout *layout = &store->layout;
    const lv_vec3 eye = list->view.eye;
    const lv_vec2 scale = {1 / (layout->rect.max.x - layout->rect.min.x),
                           -1 / (layout->rect.max.y - layout->rect.min.y)};
    const lv_tile tile = centre_of(layout, eye);
    const lv_vec2 centre = {tile.x, tile.y}, size = {layout->width, layout->height};
    lv_gl_bind(unit_of(store, LV_UNIT_DRAPE), GL_TEXTURE_2D, store->overview);
    lv_gl_bind(unit_of(store, LV_UNIT_DRAPE_PAGES), GL_TEXTURE_2D_ARRAY, store->pages);
    lv_gl_bind(unit_of(store, LV_UNIT_DRAPE_TABLE), GL_TEXTURE_2D, store->table);
    set_member(store, program, "scale", scale);
    set_member(store, program, "origin",
               (lv_vec2){(eye.x - layout->rect.min.x) * scale.x, (eye.y - layout->rect.max.y) * scale.y});
    set_member(store, program, "size", size);
    set_member(store, program, "centre", centre);
    set_member(store, program, "eye", lv_vec2_sub(eye_in_pages(layout, eye), centre));
    set_member(store, program, "levels", (lv_vec2){layout->finer_levels, 0});
}
