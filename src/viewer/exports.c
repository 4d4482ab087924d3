#include "viewer/exports.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/image/save.h"
#include "scene/write.h"
#include "tools/export/export.h"
#include "viewer/reload.h"
#include "viewer/subject_view.h"

// The files that the user has named or chosen.
static bool list_named_files(const lv_session *s, lv_paths *paths) {
    const lv_open_options *options = &s->hot_reload.options;
    return (!options->content || lv_path_list_split(options->content, paths)) &&
           (!options->features || lv_path_list_split(options->features, paths)) &&
           (!options->texture || lv_path_list_split(options->texture, paths)) &&
           lv_paths_add_copies(paths, &s->additions.chosen);
}

// The user has chosen this model by sight.
static bool list_sources(const lv_session *s, const lv_subject *subject, lv_paths *paths) {
    const lv_imported_model *imported =
        lv_assets_imported(lv_world_assets(s->hot_reload.world), subject->instances.items->model);
    return list_named_files(s, paths) &&
           (!imported || !imported->files.count || lv_paths_add(paths, lv_text_copy(imported->files.items[0])));
}

bool lv_exports_write_mesh(lv_session *s, const char *path, bool only_model, lv_error *err) {
    lv_subject selection = {0};
    lv_export_options options = {.subject = s->frame.subject ? s->frame.subject : &selection,
                                 .is_at_origin = true,
                                 .inputs = &s->hot_reload.inputs,
                                 .log = s->hot_reload.options.log};
    bool ok = s->frame.subject || lv_subject_of_selection(s, only_model, &selection, err);
    if (ok && options.subject->kind != LV_SUBJECT_MODEL)
        options.hidden = s->frame.hidden & (LV_KINDS_OF(LV_KIND_OBJECT) | LV_KINDS_OF(LV_KIND_SPAWN));
    ok = ok && (list_sources(s, options.subject, &options.include_from) || lv_out_of_memory(err)) &&
         lv_export(s->hot_reload.world, path, &options, err);
    if (ok)
        lv_session_notify(s, "Exported %s to %s", options.subject->name, path);
    lv_paths_free(&options.include_from);
    lv_subject_free(&selection);
    return ok;
}

bool lv_exports_write_image(lv_session *s, const char *path, lv_error *err) {
    const lv_image *preview = &s->workbench.browser.preview;
    const bool ok = (preview->pixels || LV_FAIL(err, LV_ERROR_USAGE, "the browser no longer shows an image")) &&
                    lv_save_png(path, preview, err);
    if (ok)
        lv_session_notify(s, "Saved %s", path);
    return ok;
}

bool lv_exports_suggest_name(const lv_session *s, char name[LV_PLACE_NAME_SIZE], lv_error *err) {
    lv_subject selection = {0};
    const bool ok = s->frame.subject || lv_subject_of_selection(s, false, &selection, err);
    memcpy(name, s->frame.subject ? s->frame.subject->name : selection.name, LV_PLACE_NAME_SIZE);
    for (char *c = name; (c = strpbrk(c, " /\\:*?\"<>|.")) != NULL;)
        *c = '-';
    lv_subject_free(&selection);
    return ok;
}

bool lv_exports_is_input(lv_session *s, const char *path, lv_error *err) {
    lv_hot_reload_watch_models(&s->hot_reload);
    return lv_inputs_include(&s->hot_reload.inputs, path) &&
           !LV_FAIL(err, LV_ERROR_USAGE, "%s is one of the world's own files; give another name", lv_path_name(path));
}

lv_allow_list lv_exports_outside_files(lv_session *s) {
    lv_allow_list list = {0};
    lv_paths named = {0};
    lv_hot_reload_watch_models(&s->hot_reload);
    lv_world_allow_own_folder(s->hot_reload.world, &list);
    list.out_of_memory |= !list_named_files(s, &named);
    for (size_t i = 0; i < named.count; i++)
        lv_allow_list_add(&list, named.items[i]);
    lv_paths_free(&named);
    const lv_inputs *inputs = &s->hot_reload.inputs;
    for (size_t i = 0; i < inputs->files.count; i++)
        if (!lv_path_has_extension(inputs->files.items[i]->path, ".dat")) // which are never copied
            lv_allow_list_allows(&list, inputs->files.items[i]->path);
    return list;
}

static bool export_world(void *context, lv_monitor monitor, lv_error *err) {
    lv_world_export *job = context;
    lv_export_options options = job->options;
    options.progress = monitor.progress;
    options.user = monitor.user;
    return lv_export(job->world, job->path, &options, err);
}

bool lv_exports_begin_world(lv_session *s, const char *path, lv_export_options options, const lv_paths *approved,
                            lv_error *err) {
    lv_world_export *job = &s->world_export;
    lv_exports_end_world(s);
    if (lv_reload_is_behind(s))
        return LV_FAIL(err, LV_ERROR_USAGE, "the world is still being opened; export again in a moment");
    if (lv_exports_is_input(s, path, err) || !lv_export_check(path, &options, err) ||
        !lv_editor_cancel_drag(s->editor, err))
        return false;
    *job = (lv_world_export){.path = lv_text_copy(path), .world = s->hot_reload.world, .options = options};
    if (!job->path)
        return lv_out_of_memory(err);
    job->options.inputs = &s->hot_reload.inputs;
    job->options.report = &job->report;
    job->options.log = lv_warning_log_log(&job->warnings);
    lv_paths *sources = &job->options.include_from;
    if (!lv_warning_log_open(&job->warnings, s->hot_reload.options.log, err) ||
        !((list_named_files(s, sources) && lv_paths_add_copies(sources, approved)) || lv_out_of_memory(err))) {
        lv_exports_end_world(s);
        return false;
    }
    lv_task_start(&job->task, export_world, job);
    return true;
}

void lv_exports_end_world(lv_session *s) {
    lv_world_export *job = &s->world_export;
    if (!job->path)
        return;
    lv_task_stop(&job->task);
    lv_warning_log_close(&job->warnings);
    lv_paths_free(&job->options.include_from);
    free(job->path);
    *job = (lv_world_export){0};
}
