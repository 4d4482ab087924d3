#include "dat/files.h"

#include <stdlib.h>

#include "base/text.h"

static const char *const USUAL_NAMES[] = {
    [LV_DAT_CELL] = "client_cell_1.dat",
    [LV_DAT_PORTAL] = "client_portal.dat",
    [LV_DAT_HIGHRES] = "client_highres.dat",
};

typedef struct search {
    const char *folder;
    lv_paths paths;    // all that is in the folder
    const char *named; // the file that the user named, if any
    lv_dat_role named_role;
} search;

static bool find_by_content(const search *s, lv_dat_role role, const char **found, lv_error *err) {
    lv_error_set(err, LV_ERROR_MISSING, "%s: holds no %s, nor that file under another name", s->folder,
                 USUAL_NAMES[role]);
    for (size_t i = 0; i < s->paths.count; i++) {
        const char *path = s->paths.items[i];
        lv_dat_role holds;
        lv_error why;
        if (!lv_text_same(lv_path_extension(path), ".dat"))
            continue;
        if (!lv_dat_identify(path, &holds, &why)) {
            // A dat file that we cannot use says more about why nothing was found than "none" does.
            if (why.code == LV_ERROR_UNSUPPORTED)
                *err = why;
        } else if (holds == role && *found) {
            return LV_FAIL(err, LV_ERROR_USAGE, "%s and %s could each be %s; give that name to the one to use", *found,
                           path, USUAL_NAMES[role]);
        } else if (holds == role) {
            *found = path;
        }
    }
    return *found != NULL;
}

static bool find(const search *s, lv_dat_role role, const char **found, lv_error *err) {
    *found = s->named && s->named_role == role ? s->named : NULL;
    for (size_t i = 0; !*found && i < s->paths.count; i++)
        if (lv_text_same(lv_path_name(s->paths.items[i]), USUAL_NAMES[role]))
            *found = s->paths.items[i];
    if (!*found)
        return find_by_content(s, role, found, err);
    lv_dat_role holds;
    return lv_dat_identify(*found, &holds, err) &&
           (holds == role || LV_FAIL(err, LV_ERROR_WRONG_KIND, "%s: is another dat file than its name says", *found));
}

static lv_dat *open_role(const search *s, lv_dat_role role, lv_log log, lv_error *err) {
    const char *path;
    return find(s, role, &path, err) ? lv_dat_open(path, log, err) : NULL;
}

static bool open_all(const search *s, lv_dat_files *files, lv_log log, lv_error *err) {
    files->cell = open_role(s, LV_DAT_CELL, log, err);
    files->portal = files->cell ? open_role(s, LV_DAT_PORTAL, log, err) : NULL;
    if (!files->portal)
        return false;
    files->highres = open_role(s, LV_DAT_HIGHRES, log, err);
    if (!files->highres && err->code != LV_ERROR_MISSING && err->code != LV_ERROR_UNSUPPORTED)
        lv_warn(log, "%s; the plain textures are used", err->message);
    return true;
}

bool lv_dat_files_open(lv_dat_files *files, const char *path, lv_log log, lv_error *err) {
    *files = (lv_dat_files){0};
    search s = {.named = lv_path_is_folder(path) ? NULL : path};
    if (s.named && !lv_dat_identify(path, &s.named_role, err))
        return false;
    char *folder = s.named ? lv_path_folder(path) : lv_text_copy(path);
    s.folder = folder;
    const bool ok =
        folder ? lv_folder_list(folder, &s.paths, err) && open_all(&s, files, log, err) : lv_out_of_memory(err);
    if (!ok)
        lv_dat_files_close(files);
    lv_paths_free(&s.paths);
    free(folder);
    return ok;
}

void lv_dat_files_close(lv_dat_files *files) {
    lv_dat_close(files->cell);
    lv_dat_close(files->portal);
    lv_dat_close(files->highres);
    *files = (lv_dat_files){0};
}

void lv_dat_files_paths(const lv_dat_files *files, const char *paths[3]) {
    paths[LV_DAT_CELL] = lv_dat_path(files->cell);
    paths[LV_DAT_PORTAL] = lv_dat_path(files->portal);
    paths[LV_DAT_HIGHRES] = files->highres ? lv_dat_path(files->highres) : NULL;
}

const lv_dat *lv_dat_files_with_image(const lv_dat_files *files, uint32_t id) {
    if (files->highres && lv_dat_has(files->highres, id))
        return files->highres;
    return lv_dat_has(files->portal, id) ? files->portal : NULL;
}
