#include "viewer/settings/config_file.h"

#include <stdlib.h>

#include "formats/json/lenient_json.h"
#include "os/output.h"
#include "os/path.h"

char *lv_config_path(const char *name) {
    char *folder = lv_user_folder(LV_FOLDER_CONFIG);
    char *own = folder ? lv_path_join(folder, "landview") : NULL;
    char *path = own ? lv_path_join(own, name) : NULL;
    free(own);
    free(folder);
    return path;
}

static bool check_version(const json_t *root, int latest, lv_error *err) {
    const json_t *version = json_object_get(root, "version");
    if (!json_is_object(root))
        return LV_FAIL(err, LV_ERROR_WRONG_KIND, "is not a JSON object");
    if (version && !json_is_number(version))
        return LV_FAIL(err, LV_ERROR_CORRUPT, "version: must be a number");
    return json_number_value(version) <= latest ||
           LV_FAIL(err, LV_ERROR_UNSUPPORTED, "is of version %g, and this landview reads up to version %d",
                   json_number_value(version), latest);
}

json_t *lv_config_load(const char *path, int version, lv_error *err) {
    if (!path || !lv_path_exists(path)) {
        json_t *empty = json_pack("{si}", "version", version);
        if (!empty)
            lv_out_of_memory(err);
        return empty;
    }
    lv_file *file = lv_file_open(path, err);
    if (!file)
        return NULL;
    json_t *root = lv_lenient_json_load(file, LV_CONFIG_MAX_BYTES, NULL, err);
    lv_file_close(file);
    if (root && check_version(root, version, err))
        return root;
    lv_error_prefix(err, "%s", path);
    json_decref(root);
    return NULL;
}

static bool write_json(FILE *stream, const void *root, lv_error *err) {
    (void)err;
    json_dumpf(root, stream, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    fputc('\n', stream);
    return true;
}

bool lv_config_update(const char *path, int version, lv_config_change *change, const void *context, lv_error *err) {
    if (!path)
        return LV_FAIL(err, LV_ERROR_MISSING,
                       "there is no configuration folder to save settings in; set XDG_CONFIG_HOME");
    json_t *root = lv_config_load(path, version, err);
    bool ok = root && change(root, context, err);
    if (root && !ok)
        lv_error_prefix(err, "%s", path);
    ok = ok && (json_object_set_new(root, "version", json_integer(version)) == 0 || lv_out_of_memory(err)) &&
         lv_output_make_private_folders(path, err) && lv_output_save(path, write_json, root, err);
    json_decref(root);
    return ok;
}

json_t *lv_config_list(json_t *root, const char *key, lv_error *err) {
    if (!json_object_get(root, key))
        json_object_set_new(root, key, json_array());
    json_t *list = json_object_get(root, key);
    if (json_is_array(list))
        return list;
    lv_error_set(err, LV_ERROR_CORRUPT, "%s: must be a list", key);
    return NULL;
}
