// Reads an exported mesh back as bare triangles, in the world's axes. It shares no code with the writers.
#pragma once

#include <jansson.h>

#include "support/maps.h"
#include "tools/export/export.h"

typedef LV_ARRAY(lv_triangle) soup;

#define ONLY(kind) (LV_ALL_KINDS & ~LV_KINDS_OF(LV_KIND_##kind))

typedef struct glb_file {
    lv_bytes bytes;
    json_t *json;
    const char *binary;
} glb_file;

glb_file open_glb(const char *path);
void close_glb(glb_file *glb);

// The item of one of its arrays whose index is a member of `owner`.
json_t *linked(const glb_file *glb, const char *array, const json_t *owner, const char *key);

// Exports a .glb or an .obj, and reads it.
soup soup_of(lv_world *world, const char *path, lv_export_options options);

// From above. Each triangle must face up.
double area_of(soup triangles);

// Of the sides that just one triangle has, from above. That is the rim of a mesh that has no crack and no loose corner.
double open_length(soup triangles);
