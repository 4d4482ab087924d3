#include "viewer/exports.h"

#include <string.h>

#include "core/text.h"
#include "formats/image/save.h"
#include "tools/export/export.h"
#include "viewer/subject_view.h"

// The user has named the session's content and map files, and has chosen this model by sight.
static bool list_sources(const lv_session *s, const lv_subject *subject, lv_paths *paths) {
    const lv_open_options *options = &s->hot_reload.options;
    const lv_imported_model *imported =
        lv_assets_imported(lv_world_assets(s->hot_reload.world), subject->instances.items->model);
    return (!options->content || lv_path_list_split(options->content, paths)) &&
           (!options->features || lv_path_list_split(options->features, paths)) &&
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
