#include "tools/records/graph.h"

#include <stdlib.h>

#include "formats/dat/references.h"

enum { GRAIN = 128 }; // records

// A sweep over some of a file's records, which emits an lv_dat_edge for each reference that is wanted.
typedef struct file_scan {
    const lv_dat_files *files;
    const lv_dat *dat;
    const lv_dat_entry *entries;
    lv_dat_key wanted; // or zero for every reference into the portal file
    lv_dat_graph *found;
    atomic_size_t unreadable;
} file_scan;

typedef struct record_scan {
    lv_dat_key wanted;
    uint32_t from;
    lv_bytes *out;
    bool ok;
} record_scan;

static void emit_edge(void *context, lv_dat_key key, lv_dat_relation relation) {
    record_scan *scan = context;
    const lv_dat_edge edge = {key.id, scan->from, relation != LV_DAT_PLACES && relation != LV_DAT_MENTIONS};
    if (scan->wanted.id ? lv_dat_key_equal(key, scan->wanted) : !key.is_in_cell_file)
        scan->ok &= LV_EMIT(scan->out, &edge);
}

static bool scan_record(void *context, size_t index, lv_bytes *out) {
    file_scan *file = context;
    const uint32_t id = file->entries[index].id;
    const lv_dat_type type = lv_dat_type_in(file->dat, id);
    if (!file->entries[index].stored_size || type == LV_DAT_UNREAD || type == LV_DAT_LANDBLOCK ||
        type == LV_DAT_PALETTE)
        return true;
    record_scan scan = {file->wanted, id, out, true};
    lv_arena arena = {0};
    lv_dat_record record;
    lv_error err;
    if (lv_dat_load(file->dat, type, id, &arena, &record, &err))
        lv_dat_visit_references(file->files, type, id, &record, emit_edge, &scan);
    else
        file->unreadable++;
    lv_arena_free(&arena);
    return scan.ok;
}

static bool add_edges(void *context, const void *results, size_t size, lv_error *err) {
    lv_dat_graph *graph = ((file_scan *)context)->found;
    for (const lv_dat_edge *edge = results, *end = edge + size / sizeof *edge; edge < end; edge++)
        if (!LV_PUSH(&graph->edges, *edge))
            return lv_out_of_memory(err);
    return true;
}

static bool scan_file(file_scan *scan, uint32_t first, uint32_t last, lv_monitor monitor, lv_error *err) {
    lv_sweep sweep = {
        .grain = GRAIN, .produce = scan_record, .consume = add_edges, .context = scan, .monitor = monitor};
    scan->entries = scan->dat ? lv_dat_entries_between(scan->dat, first, last, &sweep.count) : NULL;
    return lv_sweep_run(&sweep, err);
}

static int compare_edges(const void *first, const void *second) {
    const lv_dat_edge *a = first, *b = second;
    return a->to != b->to ? LV_ORDER(a->to, b->to) : LV_ORDER(a->from, b->from);
}

bool lv_dat_graph_build(const lv_dat_files *files, lv_log log, lv_monitor monitor, lv_dat_graph *graph, lv_error *err) {
    *graph = (lv_dat_graph){files};
    for (lv_dat_role role = LV_DAT_PORTAL; role <= LV_DAT_HIGHRES; role++) {
        file_scan scan = {files, lv_dat_files_get(files, role), .found = graph};
        if (!scan_file(&scan, 0, UINT32_MAX, monitor, err))
            return false;
        if (scan.unreadable)
            lv_warn(
                log,
                "%s: %zu records cannot be read, so what they refer to is not known; `landview dat verify` lists them",
                lv_dat_path(scan.dat), (size_t)scan.unreadable);
    }
    lv_sort(graph->edges.items, graph->edges.count, sizeof *graph->edges.items, compare_edges);
    return true;
}

void lv_dat_graph_free(lv_dat_graph *graph) {
    free(graph->edges.items);
    *graph = (lv_dat_graph){0};
}

static int compare_id_with_edge(const void *id, const void *edge) {
    return LV_ORDER(*(const uint32_t *)id, ((const lv_dat_edge *)edge)->to);
}

// The index of the first edge that leads to `id`, or beyond it.
static size_t first_edge_to(const lv_dat_graph *graph, uint32_t id) {
    return LV_LOWER_BOUND(&graph->edges, &id, compare_id_with_edge);
}

static bool add_sources(const lv_dat_graph *graph, uint32_t id, bool is_in_cell_file, lv_dat_keys *keys) {
    bool ok = true;
    for (size_t i = first_edge_to(graph, id); ok && i < graph->edges.count && graph->edges.items[i].to == id; i++) {
        const lv_dat_key from = {graph->edges.items[i].from, is_in_cell_file};
        ok = (keys->count && lv_dat_key_equal(keys->items[keys->count - 1], from)) || LV_PUSH(keys, from);
    }
    return ok;
}

// A room is named only within its own landblock.
bool lv_dat_find_referrers(const lv_dat_graph *graph, lv_dat_key key, lv_monitor monitor, lv_dat_keys *keys,
                           lv_error *err) {
    const lv_dat_type type = lv_record_type(graph->files, key);
    const bool may_be_in_cells = type == LV_DAT_ENV_CELL || type == LV_DAT_GFX_OBJ || type == LV_DAT_SETUP ||
                                 type == LV_DAT_SURFACE || type == LV_DAT_ENVIRONMENT;
    const uint32_t varying = key.is_in_cell_file ? UINT16_MAX : UINT32_MAX;
    lv_dat_graph cells = {0};
    file_scan scan = {graph->files, may_be_in_cells ? graph->files->cell : NULL, .wanted = key, .found = &cells};
    const bool ok = scan_file(&scan, key.id & ~varying, key.id | varying, monitor, err) &&
                    (((key.is_in_cell_file || add_sources(graph, key.id, false, keys)) &&
                      add_sources(&cells, key.id, true, keys)) ||
                     lv_out_of_memory(err));
    lv_dat_graph_free(&cells);
    return ok;
}

static bool note_if_scene(lv_dat_dependants *dependants, uint32_t id) {
    return lv_dat_type_of(id) != LV_DAT_SCENE || lv_sparse_array_set(&dependants->scenes, id, 1);
}

bool lv_dat_find_dependants(const lv_dat_graph *graph, uint32_t id, lv_dat_dependants *dependants) {
    LV_ARRAY(uint32_t) pending = {0};
    *dependants = (lv_dat_dependants){0};
    bool ok =
        LV_PUSH(&pending, id) && lv_sparse_array_set(&dependants->members, id, 1) && note_if_scene(dependants, id);
    while (ok && pending.count) {
        const uint32_t to = pending.items[--pending.count];
        dependants->has_type[lv_dat_type_of(to)] = true;
        for (size_t i = first_edge_to(graph, to); ok && i < graph->edges.count && graph->edges.items[i].to == to; i++) {
            const lv_dat_edge *edge = &graph->edges.items[i];
            ok = note_if_scene(dependants, edge->from);
            if (ok && edge->is_needed && !lv_dat_dependants_have(dependants, edge->from))
                ok = LV_PUSH(&pending, edge->from) && lv_sparse_array_set(&dependants->members, edge->from, 1);
        }
    }
    free(pending.items);
    return ok;
}

void lv_dat_dependants_free(lv_dat_dependants *dependants) {
    lv_sparse_array_free(&dependants->members);
    lv_sparse_array_free(&dependants->scenes);
}
