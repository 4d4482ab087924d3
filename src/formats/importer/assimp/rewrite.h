// Workarounds for assimp, made by rewriting a file in memory before assimp parses it. The functions that rewrite a file
// return false when memory ran out.
#pragma once

#include "formats/importer/files.h"
#include "os/file.h"

// ---- Rewriting text line by line (lines.c)

#define LV_WHITESPACE " \t\r"

typedef struct lv_rewrite {
    lv_bytes text;
    bool out_of_memory;
} lv_rewrite;

void lv_rewrite_append(lv_rewrite *out, const char *text, size_t length);

// `line` has no newline, and may be modified. Returns true if the callback has appended a replacement to `out`, and
// false to keep the line.
typedef bool lv_line_rewriter(void *context, char *line, lv_rewrite *out);

bool lv_rewrite_lines(lv_bytes *text, lv_line_rewriter *rewrite, void *context);

// If the line's first word is `keyword`, in any letter case, returns the start of the second word. Otherwise NULL.
char *lv_after_keyword(char *line, const char *keyword);

// ---- Recentring (recentre.c)

// assimp stores vertices as floats, which are half a metre apart at a UTM northing. This subtracts a nearby origin from
// the vertices of a file that is far from zero and has more precision than a float: an OBJ, an ASCII STL, or a PLY that
// is ASCII or has doubles. For any other file, both the file and `origin` are left unchanged.
bool lv_recentre(lv_import_file *file, lv_vec3 *origin);

// ---- Wavefront OBJ and MTL (wavefront.c)

// A texture statement, with its options.
typedef struct lv_mtl_map {
    lv_import_image image;
    lv_vec2 offset, scale;
    bool is_clamped;
} lv_mtl_map;

typedef LV_ARRAY(lv_mtl_map) lv_mtl_maps;

// Splits a `mtllib` statement that names several libraries into one statement for each.
bool lv_obj_split_libraries(lv_import_file *obj);

// Parses the texture statements that landview draws into `maps`, and replaces the options and path of each with a
// reference to its entry.
bool lv_mtl_extract_maps(lv_import_file *mtl, lv_mtl_maps *maps);

// The map that a path from assimp refers to. NULL if the path is not such a reference.
const lv_mtl_map *lv_mtl_find_map(const lv_mtl_maps *maps, const char *path);
