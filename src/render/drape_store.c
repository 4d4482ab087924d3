#include "render/drape_store.h"

#include <stdlib.h>

#include "core/hash.h"

enum { MIN_SLOTS = 32, MAX_UPLOADS_PER_FRAME = 12 }; // that is 4 MiB

typedef struct lv_page_slot {
    uint64_t key;
    uint64_t last_frame; // 0 while it is empty
} slot;

// An entry of the page table, which has one for each page of level 0.
typedef struct table_entry {
    uint16_t layer;
    uint16_t level; // plus one, or 0 where only the overview has pixels
} table_entry;

void lv_drape_store_open(lv_drape_store *store, const lv_gl_setup *setup, const lv_drape *drape, lv_mipmaps *overview) {
    *store = (lv_drape_store){.drape = drape, .overview = lv_gl_texture(setup, LV_UNIT_DRAPE, overview, LV_CLAMPED)};
}

void lv_drape_store_close(lv_drape_store *store) {
    glDeleteTextures(3, (GLuint[]){store->overview, store->pages, store->table});
    free(store->slots.items);
    lv_hashmap_free(&store->by_tile, NULL);
}

// A larger array starts empty. The stream still has the pages, so they are simply uploaded again.
static bool make_room(lv_drape_store *store, const lv_gl_setup *setup, const lv_draw_list *list) {
    GLint max_layers = 0;
    size_t count = MIN_SLOTS;
    if (list->drape_pages.count <= store->slots.count)
        return true;
    glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &max_layers);
    while (count < list->drape_pages.count && 2 * count <= (size_t)max_layers)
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
    store->pages = lv_gl_texture_array(setup, LV_UNIT_DRAPE_PAGES, &list->drape_pages.items[0]->mipmaps, (int)count,
                                       GL_RGBA8, LV_CLAMPED);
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
    lv_gl_bind(LV_UNIT_DRAPE_PAGES, GL_TEXTURE_2D_ARRAY, store->pages);
    lv_gl_upload_layer((int)(oldest - store->slots.items), &page->mipmaps);
    return lv_hashmap_put(&store->by_tile, oldest->key, oldest);
}

// Returns -1 if the page is not in the array.
static int layer_of(const lv_drape_store *store, const lv_drape_page *page) {
    const slot *s = lv_hashmap_get(&store->by_tile, lv_tile_key(page->tile));
    return s ? (int)(s - store->slots.items) : -1;
}

// The list has coarse pages first, so finer ones overwrite them.
static bool write_table(lv_drape_store *store, const lv_draw_list *list) {
    const int cols = store->drape->width / LV_PAGE_CORE + 1, rows = store->drape->height / LV_PAGE_CORE + 1;
    table_entry *entries = calloc((size_t)cols * (size_t)rows, sizeof *entries);
    if (!entries)
        return false;
    for (size_t i = 0; i < list->drape_pages.count; i++) {
        const lv_tile t = list->drape_pages.items[i]->tile;
        const int layer = layer_of(store, list->drape_pages.items[i]);
        for (int y = t.y << t.level; layer >= 0 && y < (t.y + 1) << t.level && y < rows; y++)
            for (int x = t.x << t.level; x < (t.x + 1) << t.level && x < cols; x++)
                entries[y * cols + x] = (table_entry){(uint16_t)layer, (uint16_t)(t.level + 1)};
    }
    glDeleteTextures(1, &store->table);
    store->table = lv_gl_lookup_table(LV_UNIT_DRAPE_TABLE, (lv_gl_format){GL_RG16UI, GL_RG_INTEGER, GL_UNSIGNED_SHORT},
                                      cols, rows, entries);
    free(entries);
    return true;
}

bool lv_drape_store_prepare(lv_drape_store *store, const lv_gl_setup *setup, const lv_draw_list *list,
                            bool is_streamed) {
    if (!list->drape_pages.count)
        return true;
    bool ok = make_room(store, setup, list);
    store->frame++;
    for (size_t i = 0; ok && i < list->drape_pages.count; i++)
        if (layer_of(store, list->drape_pages.items[i]) >= 0)
            store->slots.items[layer_of(store, list->drape_pages.items[i])].last_frame = store->frame;
    uint64_t hash = 1;
    for (size_t i = 0, uploads = 0; ok && i < list->drape_pages.count; i++) {
        const lv_drape_page *page = list->drape_pages.items[i];
        if (layer_of(store, page) < 0 && is_streamed && uploads == MAX_UPLOADS_PER_FRAME) {
            setup->stats->pending++;
        } else if (layer_of(store, page) < 0) {
            ok = upload(store, page);
            uploads += layer_of(store, page) >= 0;
        }
        hash = lv_hash(lv_hash(hash + lv_tile_key(page->tile)) + (uint64_t)layer_of(store, page));
    }
    ok = ok && (hash == store->table_hash || write_table(store, list));
    store->table_hash = ok ? hash : 0;
    return ok;
}

void lv_drape_store_bind(const lv_drape_store *store, const lv_program *program, lv_vec3 eye) {
    const lv_rect rect = store->drape->rect;
    const lv_vec2 scale = {1 / (rect.max.x - rect.min.x), -1 / (rect.max.y - rect.min.y)};
    lv_gl_bind(LV_UNIT_DRAPE, GL_TEXTURE_2D, store->overview);
    lv_gl_bind(LV_UNIT_DRAPE_PAGES, GL_TEXTURE_2D_ARRAY, store->pages);
    lv_gl_bind(LV_UNIT_DRAPE_TABLE, GL_TEXTURE_2D, store->table);
    lv_program_set_vec2(program, "u_drape_scale", scale);
    lv_program_set_vec2(program, "u_drape_origin",
                        (lv_vec2){(eye.x - rect.min.x) * scale.x, (eye.y - rect.max.y) * scale.y});
    lv_program_set_vec2(program, "u_drape_size", (lv_vec2){store->drape->width, store->drape->height});
}
