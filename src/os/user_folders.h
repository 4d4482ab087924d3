// The user's home, configuration and pictures folders.
#pragma once

// kind       Linux                              macOS                                      Windows
// HOME       $HOME                              the same                                   %USERPROFILE%
// CONFIG     $XDG_CONFIG_HOME, or ~/.config     that, or ~/Library/Application Support     %APPDATA%
// PICTURES   $XDG_PICTURES_DIR, or ~/Pictures   the same                                   wherever the user has it
// XDG_PICTURES_DIR is taken from the environment, or else from user-dirs.dirs in the configuration folder.
typedef enum lv_user_folder_kind { LV_FOLDER_HOME, LV_FOLDER_CONFIG, LV_FOLDER_PICTURES } lv_user_folder_kind;

// The caller frees the path, which need not exist. NULL if the system defines no such folder.
char *lv_user_folder(lv_user_folder_kind kind);
