// The folders that a user has vouched for. A scene or model from someone else can name any file on this machine, so an
// export asks here before it takes a file's content along.
//
//     lv_allow_list list = {0};
//     lv_allow_list_add(&list, "sent/scene.json");
//     if (!lv_allow_list_allows(&list, "sent/../private/diary.txt"))
//         puts(lv_allow_list_refusals(&list).text);
//     lv_allow_list_free(&list);
#pragma once

#include "core/hashmap.h"
#include "os/path.h"

// Zero admits nothing. Whoever uses one checks `out_of_memory` at the end.
typedef struct lv_allow_list {
    bool out_of_memory;
    lv_paths folders; // with links resolved, and each ending in a slash
    lv_paths refused; // likewise resolved; each once, in the order asked
    lv_hashmap is_refused;
} lv_allow_list;

// Adds a folder, or the folder of a file. A file that is a link has two.
void lv_allow_list_add(lv_allow_list *list, const char *path);

// Whether the file, once links are resolved, is in or below one of the folders. Where there is no file, there is
// nothing to refuse.
bool lv_allow_list_allows(lv_allow_list *list, const char *path);

// It asks of every one, so that all that are refused are listed.
bool lv_allow_list_allows_all(lv_allow_list *list, const lv_paths *paths);

typedef struct lv_refusals {
    char text[LV_MESSAGE_SIZE * 3 / 4];
} lv_refusals;

// The refused files for a message: as many as fit, and a count of the rest.
lv_refusals lv_allow_list_refusals(const lv_allow_list *list);

void lv_allow_list_free(lv_allow_list *list);
