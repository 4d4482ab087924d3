#include "viewer/changes.h"

#include <stdlib.h>

#include "layers/dat/dat_world.h"
#include "viewer/browser.h"
#include "viewer/debug_shapes.h"
#include "world/placement.h"

#define CHANGED_STYLE ((lv_debug_line){.colour = {255, 70, 200, 255}, .width = 3})

enum { OUTLINED_RINGS = 10 }; // of landblocks around the eye's

static bool is_in_landblock(const lv_dat_difference *difference) {
    return difference->role == LV_DAT_CELL && difference->type != LV_DAT_ITERATION;
}

static bool add_block(lv_blocks *blocks, uint32_t id) {
    const lv_block block = {lv_dat_id_bx(id), lv_dat_id_by(id)};
    if (blocks->count && lv_block_equal(blocks->items[blocks->count - 1], block))
        return true;
    return LV_PUSH(blocks, block);
}

static bool add_difference(void *context, const lv_dat_difference *difference, lv_error *err) {
    lv_changes *changes = context;
    lv_dat_difference copy = *difference;
    copy.detail = lv_arena_strdup(&changes->details, difference->detail);
    return (copy.detail && LV_PUSH(&changes->records, copy) &&
            (!is_in_landblock(&copy) || add_block(&changes->blocks, copy.id))) ||
           lv_out_of_memory(err);
}

// Only the files that both have are compared, since the window may have been opened without the high-resolution one.
static bool compare(void *context, lv_monitor monitor, lv_error *err) {
    lv_changes *changes = context;
    lv_dat_files other;
    if (!lv_dat_files_open(&other, changes->other, &(lv_dat_files_options){.needed = LV_DAT_OTHER, .log = changes->log},
                           err))
        return false;
    lv_dat_diff_options options = {.visit = add_difference, .context = changes, .monitor = monitor};
    for (lv_dat_role role = LV_DAT_CELL; role <= LV_DAT_HIGHRES; role++)
        options.skips[role] = !lv_dat_files_get(&other, role) || !lv_dat_files_get(changes->files, role);
    const bool ok = lv_dat_diff(&other, changes->files, &options, err);
    lv_dat_files_close(&other);
    return ok;
}

bool lv_changes_begin(lv_session *s, const char *other, lv_error *err) {
    if (!lv_dat_database_of(s->hot_reload.world))
        return LV_FAIL(err, LV_ERROR_USAGE, "%s: is not a dat world, so it cannot be compared with dat files",
                       s->hot_reload.path);
    lv_dat_paths paths;
    const bool ok = lv_dat_paths_find(&paths, other, (lv_log){0}, err);
    lv_dat_paths_free(&paths);
    if (!ok)
        return false;
    lv_changes_free(&s->workbench.changes);
    s->workbench.changes.other = lv_path_absolute(other);
    return s->workbench.changes.other || lv_out_of_memory(err);
}

void lv_changes_update(lv_session *s) {
    lv_changes *changes = &s->workbench.changes;
    const lv_dat_database *database = lv_dat_database_of(s->hot_reload.world);
    if (lv_task_collect(&changes->task)) {
        changes->is_complete = s->needs_redraw = true;
        if (lv_session_check(s, changes->task.ok, &changes->task.err))
            lv_session_notify(s, "%zu records differ, in %zu landblocks", changes->records.count,
                              changes->blocks.count);
        else
            lv_changes_free(changes);
    }
    if (changes->other && database && !changes->is_complete && !changes->task.is_running) {
        changes->files = &database->files;
        changes->log = s->hot_reload.options.log;
        lv_task_start(&changes->task, compare, changes);
    }
}

static int compare_differences(const void *first, const void *second) {
    const lv_dat_difference *a = first, *b = second;
    return a->role != b->role ? LV_ORDER(a->role, b->role) : LV_ORDER(a->id, b->id);
}

const lv_dat_difference *lv_changes_find(const lv_changes *changes, lv_dat_key key) {
    const lv_dat_difference *found = NULL;
    for (lv_dat_role role = LV_DAT_CELL;
         changes->is_complete && changes->records.count && !found && role <= LV_DAT_HIGHRES; role++)
        if (key.is_in_cell_file == (role == LV_DAT_CELL))
            found = bsearch(&(lv_dat_difference){key.id, role}, changes->records.items, changes->records.count,
                            sizeof *found, compare_differences);
    return found;
}

void lv_changes_show(lv_session *s, const lv_dat_difference *difference) {
    const lv_dat_key key = {difference->id, difference->role == LV_DAT_CELL};
    if (is_in_landblock(difference))
        lv_browser_go_to(s, key);
    lv_browser_show(s, (lv_record_match){key});
}

bool lv_changes_outline(const lv_session *s, lv_debug_lines *lines) {
    const lv_changes *changes = &s->workbench.changes;
    const lv_vec3 eye =
        lv_vec3_scale(lv_world_to_terrain(s->hot_reload.world, s->flight.camera.eye), 1 / LV_STANDARD_BLOCK);
    bool ok = true;
    for (size_t i = 0; ok && changes->is_complete && i < changes->blocks.count; i++) {
        const lv_block block = changes->blocks.items[i];
        if (lv_max(fabs(block.bx + 0.5 - eye.x), fabs(block.by + 0.5 - eye.y)) <= OUTLINED_RINGS)
            ok = lv_outline_landblock(s->hot_reload.world, block, CHANGED_STYLE, lines);
    }
    return ok;
}

void lv_changes_invalidate(lv_changes *changes) {
    lv_task_stop(&changes->task);
    changes->is_complete = false;
    changes->records.count = changes->blocks.count = 0;
    lv_arena_free(&changes->details);
}

void lv_changes_free(lv_changes *changes) {
    lv_changes_invalidate(changes);
    free(changes->other);
    free(changes->records.items);
    free(changes->blocks.items);
    *changes = (lv_changes){0};
}
