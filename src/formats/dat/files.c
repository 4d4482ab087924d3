#include "formats/dat/files.h"

#include <stdlib.h>

#include "core/text.h"

const char *lv_dat_default_name(lv_dat_role role, bool is_old) {
    static const char *const names[2][LV_DAT_FILES] = {
        {"client_cell_1.dat", "client_portal.dat", "client_highres.dat"},
        {"cell.dat", "portal.dat", ""},
    };
    return names[is_old][role];
}

typedef struct folder_search {
    lv_paths paths;    // every entry of the folder
    const char *named; // the file that the user named, if any
    lv_dat_role named_role;
    bool is_old;
} folder_search;

static bool find_by_content(const folder_search *search, lv_dat_role role, const char **found, lv_error *err) {
    for (size_t i = 0; i < search->paths.count; i++) {
        const char *path = search->paths.items[i];
        lv_dat_info info;
        if (!lv_text_equal_nocase(lv_path_extension(path), ".dat") || !lv_dat_identify(path, &info, err) ||
            info.role != role || info.is_old != search->is_old)
            continue;
        if (*found)
            return LV_FAIL(err, LV_ERROR_USAGE, "%s and %s could each be %s; give that name to the one to use", *found,
                           path, lv_dat_default_name(role, search->is_old));
        *found = path;
    }
    return true;
}

// Prefers the file that the user named, then the game's own name, then any .dat file with the right header. If there is
// no such file, it succeeds and sets *found to NULL.
static bool find_file(const folder_search *search, lv_dat_role role, const char **found, lv_error *err) {
    *found = search->named && search->named_role == role ? search->named : NULL;
    for (size_t i = 0; !*found && i < search->paths.count; i++)
        if (lv_text_equal_nocase(lv_path_name(search->paths.items[i]), lv_dat_default_name(role, search->is_old)))
            *found = search->paths.items[i];
    if (!*found)
        return find_by_content(search, role, found, err);
    lv_dat_info info;
    if (!lv_dat_identify(*found, &info, err))
        return false;
    if (info.role != role)
        return LV_FAIL(err, LV_ERROR_WRONG_KIND, "%s: its header shows a different kind of dat file than its name says",
                       *found);
    if (info.is_old == search->is_old)
        return true;
    *found = NULL;
    return find_by_content(search, role, found, err);
}

static bool find_all(const folder_search *search, lv_dat_paths *paths, lv_log log, lv_error *err) {
    for (lv_dat_role role = LV_DAT_CELL; role <= LV_DAT_HIGHRES; role++) {
        const char *found;
        if (!find_file(search, role, &found, err)) {
            if (role != LV_DAT_HIGHRES)
                return false;
            lv_warn(log, "%s; the standard-resolution textures are used", err->message);
        } else if (found) {
            paths->of[role] = lv_text_copy(found);
            if (!paths->of[role])
                return lv_out_of_memory(err);
        }
    }
    return true;
}

static bool fail_missing(const char *path, lv_dat_role role, lv_error *err) {
    return LV_FAIL(err, LV_ERROR_MISSING, "%s: %s no %s, nor that file under another name", path,
                   lv_path_is_folder(path) ? "holds" : "its folder holds", lv_dat_default_name(role, false));
}

// Looks for old files only if the folder has no modern cell file and the user named no file.
static bool find_in_folder(folder_search *search, lv_dat_paths *paths, lv_log log, lv_error *err) {
    if (!find_all(search, paths, log, err))
        return false;
    if (search->named || paths->of[LV_DAT_CELL])
        return true;
    lv_dat_paths old = {0};
    search->is_old = true;
    const bool ok = find_all(search, &old, log, err);
    const bool use_old = old.of[LV_DAT_CELL] || !paths->of[LV_DAT_PORTAL];
    lv_dat_paths_free(use_old ? paths : &old);
    if (use_old)
        *paths = old;
    return ok;
}

bool lv_dat_paths_find(lv_dat_paths *paths, const char *path, lv_log log, lv_error *err) {
    *paths = (lv_dat_paths){0};
    const char *named = lv_path_is_folder(path) ? NULL : path;
    lv_dat_info info = {0};
    if (named && !lv_dat_identify(path, &info, err))
        return false;
    folder_search search = {.named = named, .named_role = info.role, .is_old = info.is_old};
    char *folder = named ? lv_path_folder(path) : lv_text_copy(path);
    const bool ok = folder ? lv_folder_list(folder, &search.paths, err) && find_in_folder(&search, paths, log, err)
                           : lv_out_of_memory(err);
    lv_paths_free(&search.paths);
    free(folder);
    return ok && (paths->of[LV_DAT_CELL] || paths->of[LV_DAT_PORTAL] || fail_missing(path, LV_DAT_CELL, err));
}

void lv_dat_paths_free(lv_dat_paths *paths) {
    for (int i = 0; i < LV_DAT_FILES; i++)
        free(paths->of[i]);
    *paths = (lv_dat_paths){0};
}

static bool open_if_found(lv_dat **dat, const char *path, lv_log log, lv_error *err) {
    *dat = path ? lv_dat_open(path, log, err) : NULL;
    return *dat || !path;
}

bool lv_dat_files_open(lv_dat_files *files, const char *path, const lv_dat_files_options *options, lv_error *err) {
    *files = (lv_dat_files){0};
    lv_dat_paths paths;
    const bool ok =
        lv_dat_paths_find(&paths, path, options->log, err) &&
        (options->needed == LV_DAT_OTHER || paths.of[options->needed] || fail_missing(path, options->needed, err)) &&
        open_if_found(&files->cell, paths.of[LV_DAT_CELL], options->log, err) &&
        open_if_found(&files->portal, paths.of[LV_DAT_PORTAL], options->log, err);
    if (!ok)
        lv_dat_files_close(files);
    else if (!options->no_highres && !open_if_found(&files->highres, paths.of[LV_DAT_HIGHRES], options->log, err))
        lv_warn(options->log, "%s; the standard-resolution textures are used", err->message);
    lv_dat_paths_free(&paths);
    return ok;
}

void lv_dat_files_close(lv_dat_files *files) {
    lv_dat_close(files->cell);
    lv_dat_close(files->portal);
    lv_dat_close(files->highres);
    *files = (lv_dat_files){0};
}

const lv_dat *lv_dat_files_get(const lv_dat_files *files, lv_dat_role role) {
    return role == LV_DAT_CELL ? files->cell : role == LV_DAT_PORTAL ? files->portal : files->highres;
}

bool lv_dat_files_add_inputs(const lv_dat_files *files, lv_inputs *inputs, lv_error *err) {
    for (lv_dat_role role = LV_DAT_CELL; role <= LV_DAT_HIGHRES; role++) {
        const lv_dat *dat = lv_dat_files_get(files, role);
        if (dat && !lv_inputs_add(inputs, lv_dat_path(dat), lv_file_stamp_of(lv_dat_path(dat))))
            return lv_out_of_memory(err);
    }
    return true;
}

const lv_dat *lv_dat_files_with_image(const lv_dat_files *files, uint32_t id) {
    if (files->highres && lv_dat_has(files->highres, id))
        return files->highres;
    return files->portal && lv_dat_has(files->portal, id) ? files->portal : NULL;
}

const lv_dat *lv_dat_files_with(const lv_dat_files *files, lv_dat_key key) {
    if (!key.is_in_cell_file && lv_dat_type_of(key.id) == LV_DAT_IMAGE)
        return lv_dat_files_with_image(files, key.id);
    const lv_dat *dat = key.is_in_cell_file ? files->cell : files->portal;
    return dat && lv_dat_has(dat, key.id) ? dat : NULL;
}

const char *lv_dat_role_name(lv_dat_role role) {
    static const char *const names[] = {"cell", "portal", "highres", "other"};
    return names[role];
}
