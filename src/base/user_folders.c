#include "base/user_folders.h"

#include <stdlib.h>

#include "base/path.h"
#include "base/text.h"

// Each is named by a variable, or else is in the home folder.
static const struct {
    const char *variable, *in_home;
} FOLDERS[] = {
    [LV_FOLDER_HOME] = {"HOME", NULL},
#ifdef __APPLE__
    [LV_FOLDER_CONFIG] = {"XDG_CONFIG_HOME", "Library/Application Support"},
#else
    [LV_FOLDER_CONFIG] = {"XDG_CONFIG_HOME", ".config"},
#endif
    [LV_FOLDER_PICTURES] = {"XDG_PICTURES_DIR", "Pictures"},
};

char *lv_user_folder(lv_user_folder_kind kind) {
    const char *named = getenv(FOLDERS[kind].variable);
    if (named && *named == '/') // the XDG specification has a relative one ignored
        return lv_text_copy(named);
    char *home = FOLDERS[kind].in_home ? lv_user_folder(LV_FOLDER_HOME) : NULL;
    char *folder = home ? lv_path_join(home, FOLDERS[kind].in_home) : NULL;
    free(home);
    return folder;
}
