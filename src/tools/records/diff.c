#include "tools/records/diff.h"

#include <stdlib.h>
#include <string.h>

#include "tools/records/detail.h"

enum { GRAIN = 128 }; // records

// The comparison of one file. Each array has the old version first.
typedef struct file_diff {
    const lv_dat_diff_options *options;
    lv_dat_role role;
    const lv_dat *dats[2];
    float heights[2][256];
    LV_ARRAY(uint32_t) ids; // that either has
} file_diff;

// One version of a record.
typedef struct version {
    bool exists, is_read;
    lv_reader in;
    lv_dat_record record;
    lv_error err;
} version;

const char *lv_dat_difference_name(lv_dat_difference_kind kind) {
    static const char *const names[] = {"added", "removed", "changed"};
    return names[kind];
}

static void read_height_table(const lv_dat *portal, float table[256]) {
    lv_arena arena = {0};
    lv_dat_record record;
    lv_error ignored;
    if (portal && lv_dat_load(portal, LV_DAT_REGION, lv_dat_region_id(portal), &arena, &record, &ignored))
        memcpy(table, record.region.height_table, sizeof record.region.height_table);
    else
        lv_dat_default_height_table(table);
    lv_arena_free(&arena);
}

// Past the end, it is greater than any id.
static uint64_t id_at(const lv_dat *dat, size_t index) {
    size_t count = 0;
    const lv_dat_entry *entries = dat ? lv_dat_entries(dat, &count) : NULL;
    return index < count ? entries[index].id : UINT64_MAX;
}

// Merges the two directories. False when memory ran out.
static bool list_ids(file_diff *diff) {
    for (size_t next[2] = {0};;) {
        const uint64_t ids[] = {id_at(diff->dats[0], next[0]), id_at(diff->dats[1], next[1])};
        const int side = ids[1] < ids[0];
        if (ids[side] == UINT64_MAX)
            return true;
        next[side]++;
        if ((!diff->ids.count || diff->ids.items[diff->ids.count - 1] != ids[side]) &&
            !LV_PUSH(&diff->ids, (uint32_t)ids[side]))
            return false;
    }
}

// A message begins with the file and the record, which the row has already.
static void add_failure(const version *v, int side, const char *what, lv_detail *detail) {
    const char *cause = strstr(v->err.message, ": record 0x");
    lv_detail_add(detail, "the %s version %s: %s", side ? "new" : "old", what,
                  cause ? cause + strlen(": record 0x00000000: ") : v->err.message);
}

static bool parse(version *v, int side, lv_dat_type type, lv_detail *detail) {
    if (type == LV_DAT_UNREAD || (type != LV_DAT_IMAGE && v->in.size > LV_MAX_DESCRIBED_BYTES))
        return false;
    const bool ok = lv_dat_parse(&v->in, type, &v->record, &v->err);
    if (!ok)
        add_failure(v, side, "is damaged", detail);
    return ok;
}

static void describe_bytes(const version v[2], const char *what, lv_detail *detail) {
    size_t first = 0;
    while (first < v[0].in.size && first < v[1].in.size && v[0].in.bytes[first] == v[1].in.bytes[first])
        first++;
    if (v[0].in.size == v[1].in.size)
        lv_detail_add(detail, "%s changed, first at byte %zu of %zu", what, first, v[0].in.size);
    else
        lv_detail_add(detail, "%s changed, and it went from %zu to %zu bytes", what, v[0].in.size, v[1].in.size);
}

// False when memory ran out.
static bool describe_fields(const file_diff *diff, lv_dat_type type, const version v[2], lv_detail *detail) {
    if (type == LV_DAT_LANDBLOCK) {
        lv_detail_of_landblocks((const lv_dat_landblock *[]){&v[0].record.landblock, &v[1].record.landblock},
                                (const float *[]){diff->heights[0], diff->heights[1]}, detail);
        return true;
    }
    json_t *before = lv_record_tree(type, v[0].in.id, &v[0].record),
           *after = lv_record_tree(type, v[1].in.id, &v[1].record);
    if (before && after)
        lv_detail_of_trees(before, after, detail);
    json_decref(before);
    json_decref(after);
    const lv_dat_image *a = &v[0].record.image, *b = &v[1].record.image;
    if (type == LV_DAT_IMAGE && a->data_size == b->data_size && a->data_size &&
        memcmp(a->data, b->data, a->data_size) != 0)
        lv_detail_add(detail, "its pixels changed");
    return before && after;
}

// False when memory ran out.
static bool describe_change(const file_diff *diff, lv_dat_type type, version v[2], lv_detail *detail) {
    const bool is_same_type = lv_dat_type_in(diff->dats[0], v[0].in.id) == type;
    const bool has_old = is_same_type && parse(&v[0], 0, type, detail),
               has_new = is_same_type && parse(&v[1], 1, type, detail);
    const bool ok = !has_old || !has_new || describe_fields(diff, type, v, detail);
    if (!detail->count)
        describe_bytes(v, has_old ? "only padding or a field that landview does not read" : "its contents", detail);
    return ok;
}

static bool is_unchanged(const file_diff *diff, const version v[2]) {
    if (v[0].is_read && v[1].is_read)
        return v[0].in.size == v[1].in.size && memcmp(v[0].in.bytes, v[1].in.bytes, v[0].in.size) == 0;
    return v[0].exists == v[1].exists &&
           (!v[0].exists || lv_path_same_file(lv_dat_path(diff->dats[0]), lv_dat_path(diff->dats[1])));
}

// Emits an lv_dat_difference, and then its detail with a NUL.
static bool emit_difference(const file_diff *diff, uint32_t id, version v[2], lv_bytes *out) {
    const int newest = v[1].exists;
    const lv_dat_difference difference = {id, diff->role, lv_dat_type_in(diff->dats[newest], id),
                                          !v[0].exists   ? LV_RECORD_ADDED
                                          : !v[1].exists ? LV_RECORD_REMOVED
                                                         : LV_RECORD_CHANGED};
    lv_detail detail = {""};
    for (int side = 0; side < 2; side++)
        if (v[side].exists && !v[side].is_read)
            add_failure(&v[side], side, "cannot be read", &detail);
    bool ok = true;
    if (!detail.count && difference.kind == LV_RECORD_CHANGED)
        ok = describe_change(diff, difference.type, v, &detail);
    else if (!detail.count && parse(&v[newest], newest, difference.type, &detail))
        lv_detail_of_record(difference.type, &v[newest].record, &detail);
    if (!detail.count)
        lv_detail_add(&detail, "%zu bytes", v[newest].in.size);
    lv_detail_finish(&detail);
    return ok && LV_EMIT(out, &difference) && lv_bytes_append(out, detail.text, strlen(detail.text) + 1);
}

static bool compare_record(void *context, size_t index, lv_bytes *out) {
    const file_diff *diff = context;
    const uint32_t id = diff->ids.items[index];
    lv_arena arena = {0};
    version v[2];
    for (int side = 0; side < 2; side++) {
        v[side].exists = diff->dats[side] && lv_dat_has(diff->dats[side], id);
        v[side].is_read = v[side].exists && lv_dat_read(diff->dats[side], id, &arena, &v[side].in, &v[side].err);
    }
    const bool ok = is_unchanged(diff, v) || emit_difference(diff, id, v, out);
    lv_arena_free(&arena);
    return ok;
}

static bool visit_differences(void *context, const void *results, size_t size, lv_error *err) {
    const lv_dat_diff_options *options = ((const file_diff *)context)->options;
    for (const char *at = results, *end = at + size; at < end; at += strlen(at) + 1) {
        lv_dat_difference difference;
        memcpy(&difference, at, sizeof difference);
        difference.detail = at += sizeof difference;
        if (!options->visit(options->context, &difference, err))
            return false;
    }
    return true;
}

bool lv_dat_diff(const lv_dat_files *before, const lv_dat_files *after, const lv_dat_diff_options *options,
                 lv_error *err) {
    file_diff diff = {options};
    read_height_table(before->portal, diff.heights[0]);
    read_height_table(after->portal, diff.heights[1]);
    bool ok = true;
    for (diff.role = LV_DAT_CELL; ok && diff.role <= LV_DAT_HIGHRES; diff.role++) {
        diff.dats[0] = lv_dat_files_get(before, diff.role);
        diff.dats[1] = lv_dat_files_get(after, diff.role);
        diff.ids.count = 0;
        ok = options->skips[diff.role] ||
             ((list_ids(&diff) || lv_out_of_memory(err)) &&
              lv_sweep_run(
                  &(lv_sweep){diff.ids.count, GRAIN, compare_record, visit_differences, &diff, options->monitor}, err));
    }
    free(diff.ids.items);
    return ok;
}
