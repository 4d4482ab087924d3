// What a tile's path says about its place.
#pragma once

#include <stdbool.h>

typedef struct lv_tile_name {
    int x, y;
    int zoom; // of a web tile
} lv_tile_name;

// For a name such as Land_x3_y12.png, with the two numbers in either order and either letter case.
bool lv_tile_name_numbered(const char *path, lv_tile_name *name);

// For a path that ends in ZOOM/X/Y and an extension. A relative path is taken from the working directory.
bool lv_tile_name_web(const char *path, lv_tile_name *name);
