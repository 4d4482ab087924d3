#include "os/path.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "os/file.h"

bool lv_is_path_list(const char *path) {
    return strstr(path, LV_PATH_LIST_SEPARATOR) && !lv_path_exists(path);
}

char *lv_path_list_join(const lv_paths *paths) {
    lv_bytes list = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < paths->count; i++)
        ok = lv_bytes_append(&list, LV_PATH_LIST_SEPARATOR, i > 0) &&
             lv_bytes_append(&list, paths->items[i], strlen(paths->items[i]));
    if (!ok)
        free(list.items);
    return ok ? list.items : NULL;
}

bool lv_path_list_split(const char *list, lv_paths *paths) {
    if (!lv_is_path_list(list))
        return lv_paths_add(paths, lv_text_copy(list));
    bool ok = true;
    for (const char *c = list; ok && *c;) {
        const size_t length = strcspn(c, LV_PATH_LIST_SEPARATOR);
        ok = lv_paths_add(paths, lv_text_format("%.*s", (int)length, c));
        c += length + (c[length] != '\0');
    }
    return ok;
}
