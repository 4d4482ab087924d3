#include "render/tile_pool.h"

#include <stdlib.h>

#include "core/cache.h"
#include "visibility/tile_mesh.h"

// A software renderer keeps all the triangles of a draw call, so buffers are small. A paged terrain is drawn one page
// at a time, which bounds its calls anyway, and small buffers would only multiply them.
enum {
    SMALL_BUFFER_TILES = 256,  // 2.8 MB
    LARGE_BUFFER_TILES = 4608, // the default budget, and room for a frame's new tiles before the old are evicted
    MAX_TILES = 16384,         // two million triangles
    TILE_BYTES = LV_TILE_VERTICES * sizeof(lv_terrain_vertex),
};

typedef struct slot {
    lv_cache_entry entry;
    struct buffer *buffer;
    struct slot *next_free;
} slot;

// The arguments of one glMultiDrawArrays.
typedef struct ranges {
    LV_ARRAY(GLint) firsts;
    LV_ARRAY(GLsizei) counts;
} ranges;

typedef struct buffer {
    GLuint vbo, vao;
    ranges cells, skirts;
    slot slots[];
} buffer;

struct lv_tile_pool {
    const lv_world *world;
    lv_gl_setup setup;
    buffer *buffers[MAX_TILES / SMALL_BUFFER_TILES];
    int buffer_count, buffer_tiles;
    lv_cache cache; // maps a mesh key to its slot
    slot *first_free;
};

static void release(void *context, int kind, lv_cache_entry *entry) {
    (void)kind;
    lv_tile_pool *pool = context;
    slot *s = (slot *)entry;
    s->next_free = pool->first_free;
    pool->first_free = s;
}

lv_tile_pool *lv_tile_pool_new(const lv_world *world, const lv_gl_setup *setup, lv_budget budget) {
    lv_tile_pool *pool = malloc(sizeof *pool);
    if (pool)
        *pool = (lv_tile_pool){.world = world,
                               .setup = *setup,
                               .buffer_tiles =
                                   lv_world_terrain(world)->heightfield.pager ? LARGE_BUFFER_TILES : SMALL_BUFFER_TILES,
                               .cache = lv_cache_make(release, pool, lv_budget_bytes(budget, LV_BUDGET_GPU_TILES))};
    return pool;
}

static void free_ranges(ranges *r) {
    free(r->firsts.items);
    free(r->counts.items);
}

void lv_tile_pool_free(lv_tile_pool *pool) {
    if (!pool)
        return;
    lv_cache_free(&pool->cache);
    for (int i = 0; i < pool->buffer_count; i++) {
        buffer *p = pool->buffers[i];
        glDeleteVertexArrays(1, &p->vao);
        glDeleteBuffers(1, &p->vbo);
        free_ranges(&p->cells);
        free_ranges(&p->skirts);
        free(p);
    }
    free(pool);
}

static void add_buffer(lv_tile_pool *pool) {
    static const lv_gl_attribute attributes[] = {
        {2, GL_FLOAT, false, offsetof(lv_terrain_vertex, gx)},
        {1, GL_FLOAT, false, offsetof(lv_terrain_vertex, z)},
        {4, GL_BYTE, true, offsetof(lv_terrain_vertex, normal)}, // the fourth is the `wood` member
        {4, GL_SHORT, false, offsetof(lv_terrain_vertex, road)}, // the fourth is the `skirt` member
    };
    buffer *p = calloc(1, sizeof *p + (size_t)pool->buffer_tiles * sizeof(slot));
    if (!p)
        return;
    pool->buffers[pool->buffer_count++] = p;
    glGenVertexArrays(1, &p->vao);
    glBindVertexArray(p->vao);
    glGenBuffers(1, &p->vbo);
    glBindBuffer(GL_ARRAY_BUFFER, p->vbo);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)pool->buffer_tiles * TILE_BYTES, NULL, GL_DYNAMIC_DRAW);
    lv_gl_attributes(0, attributes, LV_COUNT(attributes), sizeof(lv_terrain_vertex), 0);
    for (int i = pool->buffer_tiles; i--;) {
        p->slots[i] = (slot){.entry.bytes = TILE_BYTES, .buffer = p};
        release(pool, 0, &p->slots[i].entry);
    }
}

static slot *take_slot(lv_tile_pool *pool) {
    if (!pool->first_free && pool->buffer_count * pool->buffer_tiles < MAX_TILES)
        add_buffer(pool);
    if (!pool->first_free) { // the frame needs more tiles than fit, so it is drawn in parts
        lv_tile_pool_draw(pool);
        lv_cache_free(&pool->cache);
    }
    slot *s = pool->first_free;
    if (s)
        pool->first_free = s->next_free;
    return s;
}

static slot *load_tile(lv_tile_pool *pool, const lv_draw_terrain *terrain, uint64_t key) {
    slot *s = take_slot(pool);
    if (!s || !lv_cache_add(&pool->cache, 0, key, &s->entry))
        return NULL;
    lv_tile_mesh own;
    if (!terrain->mesh) {
        lv_tile_heights heights;
        lv_tile_heights_read(lv_heights_of_page(pool->world, terrain->page), terrain->tile, &heights);
        lv_tile_mesh_make(pool->world, &heights, &own);
        pool->setup.stats->late_tiles++;
    }
    lv_terrain_vertex vertices[LV_TILE_VERTICES];
    lv_tile_mesh_unpack(terrain->mesh ? terrain->mesh : &own, vertices);
    glBindBuffer(GL_ARRAY_BUFFER, s->buffer->vbo);
    glBufferSubData(GL_ARRAY_BUFFER, (s - s->buffer->slots) * TILE_BYTES, TILE_BYTES, vertices);
    return s;
}

static bool add_range(ranges *r, int first, int count) {
    return LV_RESERVE(&r->counts, 1) && LV_PUSH(&r->firsts, first) && LV_PUSH(&r->counts, count);
}

bool lv_tile_pool_queue(lv_tile_pool *pool, const lv_draw_terrain *terrain) {
    const uint64_t own_key = lv_tile_mesh_key(terrain->tile, terrain->page);
    slot *s = lv_cache_get(&pool->cache, 0, terrain->mesh_key);
    s = s ? s : lv_cache_get(&pool->cache, 0, own_key);
    s = s ? s : load_tile(pool, terrain, own_key);
    if (!s)
        return false;
    const int base = (int)(s - s->buffer->slots) * LV_TILE_VERTICES;
    for (lv_side side = LV_SOUTH; side < LV_SIDES; side++)
        if (terrain->skirts >> side & 1 &&
            !add_range(&s->buffer->skirts, base + lv_skirt_first_vertex(side), LV_SKIRT_VERTICES))
            return false;

    // The index list is always 0..383, so drawing the vertices in order is drawing the mesh.
    ranges *cells = &s->buffer->cells;
    const int first = base + terrain->first_cell * LV_CELL_VERTICES, count = terrain->cell_count * LV_CELL_VERTICES;
    const size_t queued = cells->counts.count;
    if (!queued || cells->firsts.items[queued - 1] + cells->counts.items[queued - 1] != first)
        return add_range(cells, first, count);
    cells->counts.items[queued - 1] += count;
    return true;
}

static void draw_ranges(const lv_gl_setup *setup, ranges *r, GLenum mode) {
    if (!r->counts.count)
        return;
    glMultiDrawArrays(mode, r->firsts.items, r->counts.items, (GLsizei)r->counts.count);
    size_t vertices = 0;
    for (size_t i = 0; i < r->counts.count; i++)
        vertices += (size_t)r->counts.items[i];
    lv_gl_count_draw(setup, r->counts.count, mode == GL_TRIANGLES ? vertices / 3 : vertices - 2 * r->counts.count);
    r->firsts.count = r->counts.count = 0;
}

void lv_tile_pool_draw(lv_tile_pool *pool) {
    for (int i = 0; i < pool->buffer_count; i++) {
        glBindVertexArray(pool->buffers[i]->vao);
        draw_ranges(&pool->setup, &pool->buffers[i]->cells, GL_TRIANGLES);
        draw_ranges(&pool->setup, &pool->buffers[i]->skirts, GL_TRIANGLE_STRIP);
    }
}

void lv_tile_pool_end_frame(lv_tile_pool *pool) {
    lv_cache_next_frame(&pool->cache);
}

void lv_tile_pool_evict(lv_tile_pool *pool, lv_rect changed) {
    lv_tile_meshes_evict(&pool->cache, 0, &lv_world_terrain(pool->world)->heightfield, changed);
}
