// Finds the ways and multipolygons of an OpenStreetMap extract that refer to something that the extract lacks. GDAL
// says nothing of these: it joins a way's remaining nodes into a wrong shape, and drops such a multipolygon. This
// header is private to its folder, and C++ may include it.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct lv_osm_references lv_osm_references;

// Add all nodes, then all ways, then the multipolygons. These return false when memory ran out.
bool lv_osm_references_add_node(lv_osm_references *references, int64_t id);
bool lv_osm_references_add_way(lv_osm_references *references, int64_t id, const int64_t *nodes, size_t count);
bool lv_osm_references_add_multipolygon(lv_osm_references *references, int64_t id, const int64_t *ways, size_t count);

// Adds everything in a .pbf file. On failure it writes the cause.
bool lv_osm_references_add_pbf(lv_osm_references *references, const char *bytes, size_t size, char *cause,
                               size_t cause_size);
