// Rewriting a text file line by line.
#pragma once

#include "formats/importer/files.h"
#include "os/file.h"

#define LV_BLANKS " \t\r"

typedef struct lv_rewrite {
    lv_bytes text;
    bool out_of_memory;
} lv_rewrite;

void lv_rewrite_put(lv_rewrite *out, const char *text, size_t length);

// `line` has no line end, and may be changed. True if it has put another in its place.
typedef bool lv_line_rewriter(void *context, char *line, lv_rewrite *out);

// False when memory ran out.
bool lv_rewrite_lines(lv_bytes *text, lv_line_rewriter *rewrite, void *context);

// What follows the first word and its blanks, if it is this one in any letter case. Else NULL.
char *lv_after_keyword(char *line, const char *keyword);

// assimp keeps vertices as floats, whose steps are half a metre at a northing of UTM. So a file that has more digits
// than that, and is far from its origin, is rewritten about a near one.

// For an OBJ, an STL that is text, or a PLY that is text or has doubles. Any other is left alone, and so is `origin`.
// False when memory ran out.
bool lv_recentre(lv_import_file *file, lv_vec3 *origin);

// What assimp gets wrong in OBJ and MTL files. Each function rewrites one, and is false when memory ran out.

// A texture statement, with its options.
typedef struct lv_mtl_map {
    lv_import_image image;
    lv_vec2 offset, scale;
    bool is_clamped;
} lv_mtl_map;

typedef LV_ARRAY(lv_mtl_map) lv_mtl_maps;

// Gives each library that a `mtllib` names a statement of its own.
bool lv_obj_split_libraries(lv_import_file *obj);

// Adds the maps that we draw to the list, and leaves a reference to each in place of its options and its path.
bool lv_mtl_take_maps(lv_import_file *mtl, lv_mtl_maps *maps);

// NULL unless the path is such a reference.
const lv_mtl_map *lv_mtl_map_named(const lv_mtl_maps *maps, const char *path);
