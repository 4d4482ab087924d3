// The folders that the user trusts. A scene or model from someone else can name any file on this machine, so an export
// checks the allow list before it copies or embeds a file's content.
//
//     lv_allow_list list = {0};
//     lv_allow_list_add(&list, "sent/scene.json");
//     if (!lv_allow_list_allows(&list, "sent/../private/diary.txt"))
//         puts(lv_allow_list_refusals(&list).text);
//     lv_allow_list_free(&list);
#pragma once

#include "core/hashmap.h"
#include "os/path.h"

// A zeroed list allows nothing. The caller checks `out_of_memory` after its last call.
typedef struct lv_allow_list {
    bool out_of_memory;
    lv_paths folders; // with links resolved, and each ending in a slash
    lv_paths refused; // with links resolved; each file once, in the order of checking
    lv_hashmap is_refused;
} lv_allow_list;

// Adds a folder, or the folder of a file. If the file is a link, its target's folder is added too.
void lv_allow_list_add(lv_allow_list *list, const char *path);

// Returns true if the file, with links resolved, is in or below one of the folders. Otherwise records the file as
// refused. A path that does not exist, or is a folder, is always allowed.
bool lv_allow_list_allows(lv_allow_list *list, const char *path);

// Checks every path, even after a refusal, so that all refused files are recorded.
bool lv_allow_list_allows_all(lv_allow_list *list, const lv_paths *paths);

typedef struct lv_refusals {
    char text[LV_MESSAGE_SIZE * 3 / 4];
} lv_refusals;

// Lists the refused files for a message: as many as fit, and a count of the rest.
lv_refusals lv_allow_list_refusals(const lv_allow_list *list);

void lv_allow_list_free(lv_allow_list *list);
