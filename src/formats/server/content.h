// A server's content: what it places in the world, and the templates of those objects, which it calls weenies. This is
// the folder's main header. The content is plain data, and any number of threads may read it.
//
//     lv_server_content content;
//     if (lv_server_content_load(&content, &paths, &(lv_server_options){.log = log}, err))
//         for (size_t i = 0; i < content.spawn_count; i++)
//             puts(lv_server_name_of(&content, content.spawns[i].wcid));
//     lv_server_content_free(&content);
//
//     files.h         readers.h        journal.h      replay.h       index.h
//     finds files --> SQL or JSON ---> their edits -> rows left ---> spawns and weenies
#pragma once

#include "core/sparse_array.h"
#include "math/vec.h"
#include "os/inputs.h"

// A cell id of 0 is no position.
typedef struct lv_server_position {
    uint32_t cell;
    float origin[3]; // from the south-west corner of that cell's landblock
    float angles[4]; // a quaternion with w first, which may be zero
} lv_server_position;

// In terrain space.
lv_transform lv_server_transform(const lv_server_position *position);

// Where a row was written.
typedef struct lv_source_line {
    uint32_t file, line; // `file` is an index into the content's `files`
} lv_source_line;

// An instance, or an encounter.
typedef struct lv_spawn {
    uint32_t guid; // an encounter has none, and holds its landblock and its place in that instead
    uint32_t wcid;
    uint32_t parent;             // the guid that links to it, or 0
    uint32_t cell;               // its room, or the outdoor cell that it is really over
    lv_server_position position; // an encounter's z is NaN, since it stands on the ground
    lv_source_line source;
    bool is_encounter, is_link_child;
} lv_spawn;

// Unique among spawns, never 0, and the same after a reload. An instance's key is its guid.
enum { LV_SPAWN_KEY_BITS = 33 };

static inline uint64_t lv_spawn_key(const lv_spawn *spawn) {
    return (uint64_t)spawn->is_encounter << 32 | spawn->guid;
}

typedef struct lv_spawn_link {
    uint32_t parent, child;
    lv_source_line source;
} lv_spawn_link;

// One object that a generator may make.
typedef struct lv_profile {
    const struct lv_profile *next;
    float probability; // -1 is always. The others are rising thresholds
    uint32_t wcid;
    int32_t init_create, max_create; // how many it makes at a time, and in all; -1 is no limit
    uint32_t where;
    int32_t dye;
    float shade;
    lv_server_position position;
} lv_profile;

typedef struct lv_wielded {
    const struct lv_wielded *next;
    uint32_t wcid;
    bool is_by_chance; // `shade` is then its probability
    int32_t dye;
    float shade;
} lv_wielded;

// A weenie's own change to its Setup.
typedef struct lv_weenie_swap {
    const struct lv_weenie_swap *next;
    enum { LV_SWAP_OF_PART, LV_SWAP_OF_TEXTURE, LV_SWAP_OF_PALETTE } kind;
    uint32_t id;   // the new GfxObj, SurfaceTexture or Palette
    uint32_t a, b; // the part and the old texture; or the first entry and the count, in eights
} lv_weenie_swap;

// Class ids that a server never puts in the world.
enum { LV_PLACEHOLDER_WCID = 3666, LV_LINK_SPOT_WCID = 10762 };

typedef struct lv_weenie {
    uint32_t wcid, type;
    const char *name;
    lv_source_line source;
    uint32_t setup, motion_table, base_palette, clothing;
    float scale, translucency, radius;
    float shade;                           // NaN if it has none
    int32_t dye;                           // its palette template; this and the next two are -1 if it has none
    int32_t init_generated, max_generated; // as a generator
    uint32_t item_type;
    bool has_gravity, is_hidden, starts_open, waits_for_event;
    lv_server_position destination;
    const lv_profile *profiles;
    const lv_wielded *wielded;
    const lv_weenie_swap *swaps;
} lv_weenie;

typedef struct lv_point_of_interest {
    const char *name;
    uint32_t wcid; // of a portal, whose destination it is
} lv_point_of_interest;

enum { LV_SERVER_LANDBLOCKS = 1 << 16 };

typedef struct lv_server_content {
    lv_paths files;

    lv_spawn *spawns; // by the landblock of their `cell`, and then as they were inserted
    size_t spawn_count;
    uint32_t *first_spawn;         // of each landblock, and then their count
    LV_ARRAY(lv_spawn_link) links; // by parent
    LV_ARRAY(lv_weenie *) weenies;
    LV_ARRAY(lv_point_of_interest) points;

    lv_sparse_array by_key; // each spawn's index, from 1
    lv_hashmap by_wcid, labels;
    lv_arena arena;
} lv_server_content;

// Keeps what each file said, so that loading again reads only those that have changed. Zero is empty. One load at a
// time may use it.
typedef struct lv_server_cache {
    lv_hashmap by_path;
} lv_server_cache;

void lv_server_cache_free(lv_server_cache *cache);

// Zero is the default for each.
typedef struct lv_server_options {
    const char *encoding; // as in formats/text/encoding.h
    lv_log log;
    lv_inputs *inputs; // receives every file and folder
    lv_server_cache *cache;
} lv_server_options;

// Each path is a file, or a folder that is searched for .sql and .json files. Later ones replace earlier ones. Runs on
// all cores. The caller frees the content even on failure.
bool lv_server_content_load(lv_server_content *content, const lv_paths *paths, const lv_server_options *options,
                            lv_error *err);
void lv_server_content_free(lv_server_content *content);

// Returns true for a .sql file, a .json file of content, or a folder that has either and is not one of dat files.
bool lv_is_server_content(const char *path);

// These return NULL if there is none.
const lv_spawn *lv_server_spawn(const lv_server_content *content, uint64_t key);
const lv_weenie *lv_server_weenie(const lv_server_content *content, uint32_t wcid);
const lv_server_position *lv_server_destination(const lv_server_content *content, uint32_t wcid); // of a portal

// The weenie's name, or else the one that a comment gives it, or else "".
const char *lv_server_name_of(const lv_server_content *content, uint32_t wcid);

// These return the first item, and set the count. A landblock is the top half of a cell id.
const lv_spawn *lv_server_spawns_in(const lv_server_content *content, uint32_t landblock, size_t *count);
const lv_spawn_link *lv_server_links_from(const lv_server_content *content, const lv_spawn *parent, size_t *count);
