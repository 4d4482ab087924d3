#include "os/allow_list.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"

// Takes ownership of `folder`. NULL counts as running out of memory.
static void add_folder(lv_allow_list *list, char *folder) {
    char *real = folder ? lv_path_resolve(folder) : NULL;
    list->out_of_memory |= !real || !lv_paths_add(&list->folders, lv_path_join(real, ""));
    free(real);
    free(folder);
}

void lv_allow_list_add(lv_allow_list *list, const char *path) {
    if (lv_path_is_folder(path)) {
        add_folder(list, lv_text_copy(path));
        return;
    }
    add_folder(list, lv_path_folder(path));
    add_folder(list, lv_path_real_folder(path));
}

bool lv_allow_list_allows(lv_allow_list *list, const char *path) {
    if (!lv_path_exists(path) || lv_path_is_folder(path))
        return true;
    char *real = lv_path_resolve(path);
    bool is_inside = false;
    for (size_t i = 0; real && !is_inside && i < list->folders.count; i++)
        is_inside = lv_path_within(list->folders.items[i], real) != NULL;
    const uint64_t key = real ? lv_text_hash(real) : 0;
    if (is_inside || lv_hashmap_get(&list->is_refused, key))
        free(real);
    else
        list->out_of_memory |= !lv_paths_add(&list->refused, real) || !lv_hashmap_add_key(&list->is_refused, key);
    return is_inside;
}

bool lv_allow_list_allows_all(lv_allow_list *list, const lv_paths *paths) {
    bool all = true;
    for (size_t i = 0; i < paths->count; i++)
        all &= lv_allow_list_allows(list, paths->items[i]);
    return all;
}

lv_refusals lv_allow_list_refusals(const lv_allow_list *list) {
    lv_refusals refusals = {""};
    char rest[40] = "";
    const size_t capacity = sizeof refusals.text - sizeof rest;
    size_t shown = 0;
    for (; shown < list->refused.count; shown++) {
        if (shown && strlen(refusals.text) + strlen(", ") + strlen(list->refused.items[shown]) >= capacity)
            break;
        lv_text_append(refusals.text, capacity, shown ? ", " : "");
        lv_text_append(refusals.text, capacity, list->refused.items[shown]);
    }
    if (shown < list->refused.count)
        snprintf(rest, sizeof rest, " and %zu more", list->refused.count - shown);
    lv_text_append(refusals.text, sizeof refusals.text, rest);
    return refusals;
}

void lv_allow_list_free(lv_allow_list *list) {
    lv_paths_free(&list->folders);
    lv_paths_free(&list->refused);
    lv_hashmap_free(&list->is_refused, NULL);
    *list = (lv_allow_list){0};
}
