// A drape's textures: its overview, a texture array of the pages in view, and the page table that finds them. See
// visibility/drape_pages.h.
//
// The page table is a clipmap, so its size does not depend on the image's. For each level it has a square of entries
// around the eye, each for one page of that level, which names the finest page that has been uploaded there.
#pragma once

#include "render/programs.h"

// A zeroed store is empty.
typedef struct lv_drape_store {
    lv_drape_kind kind;
    lv_drape_layout layout;
    GLuint overview, pages, table;
    LV_ARRAY(struct lv_page_slot) slots; // one for each layer of `pages`
    lv_hashmap by_tile;
    uint64_t frame, table_hash;
} lv_drape_store;

// The overview's mipmaps are freed as they are uploaded.
void lv_drape_store_open(lv_drape_store *store, const lv_gl_setup *setup, const lv_world *world, lv_drape_kind kind,
                         lv_mipmaps *overview);
void lv_drape_store_close(lv_drape_store *store);

// Uploads the list's pages. With `is_streamed`, some may wait for a later frame, and count as pending. False when
// memory ran out.
bool lv_drape_store_prepare(lv_drape_store *store, const lv_gl_setup *setup, const lv_draw_list *list,
                            bool is_streamed);

// Binds the textures, and sets the program's uniforms.
void lv_drape_store_bind(const lv_drape_store *store, const lv_program *program, const lv_draw_list *list);
