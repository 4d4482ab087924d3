// Dat files as a world.
#pragma once

#include "scene/options.h"
#include "world/terrain.h"

// `path` is a folder or any one of the files. It reads the directories and the Region; the rest is read on demand.
// A record that cannot be read costs that one thing, and one warning.
lv_terrain *lv_dat_source_open(const char *path, const lv_open_options *options, lv_error *err);
