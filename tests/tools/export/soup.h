// Reads an exported mesh back as a triangle soup in world space. It shares no code with the writers.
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

// Follows a glTF reference: returns the item of `array` whose index is `owner[key]`, or NULL if there is no such key.
json_t *linked(const glb_file *glb, const char *array, const json_t *owner, const char *key);

// Exports a .glb or an .obj and reads it back. The caller frees the items.
soup export_and_read(lv_world *world, const char *path, lv_export_options options);

// The area seen from above. Asserts that each triangle faces up.
double area_of(soup triangles);

// The length, seen from above, of the edges that only one triangle has. If the mesh has no cracks or T-junctions, that
// is its perimeter.
double boundary_length(soup triangles);
