// References in reverse: which records name a record, and which need it directly or indirectly.
//
//     lv_dat_graph graph;
//     lv_dat_keys keys = {0};
//     if (lv_dat_graph_build(&files, log, (lv_monitor){0}, &graph, &err) &&
//         lv_dat_find_referrers(&graph, (lv_dat_key){0x08000012}, (lv_monitor){0}, &keys, &err))
//         printf("%zu meshes and rooms have that Surface\n", keys.count);
//     free(keys.items);
//     lv_dat_graph_free(&graph);
//
// The graph has only the portal file's references. The cell file has ten times as many, so it is read for each
// question.
#pragma once

#include "core/sparse_array.h"
#include "tools/records/fields.h"
#include "tools/records/sweep.h"

typedef struct lv_dat_edge {
    uint32_t to, from;
    bool is_needed;
} lv_dat_edge;

// Once it is built, any number of threads may read it.
typedef struct lv_dat_graph {
    const lv_dat_files *files;
    LV_ARRAY(lv_dat_edge) edges; // by `to`, and then by `from`
} lv_dat_graph;

// Reads every record of the portal and high-resolution files. Those that cannot be read give one warning. The caller
// frees the graph even on failure.
bool lv_dat_graph_build(const lv_dat_files *files, lv_log log, lv_monitor monitor, lv_dat_graph *graph, lv_error *err);
void lv_dat_graph_free(lv_dat_graph *graph);

// Appends the records that name `key` directly, in order of id, with those of the cell file last.
bool lv_dat_find_referrers(const lv_dat_graph *graph, lv_dat_key key, lv_monitor monitor, lv_dat_keys *keys,
                           lv_error *err);

// A record of the portal file, and all those there that need it. A zeroed one is empty.
typedef struct lv_dat_dependants {
    lv_sparse_array members;
    bool has_type[LV_DAT_TYPES];
    lv_sparse_array scenes; // the Scenes that are among them, or place one of them
} lv_dat_dependants;

// The caller frees them even on failure. False when memory ran out.
bool lv_dat_find_dependants(const lv_dat_graph *graph, uint32_t id, lv_dat_dependants *dependants);

void lv_dat_dependants_free(lv_dat_dependants *dependants);

static inline bool lv_dat_dependants_have(const lv_dat_dependants *dependants, uint32_t id) {
    return id && lv_sparse_array_get(&dependants->members, id);
}
