// Map files: points, lines, areas and solids with their tags, from OpenStreetMap, GeoJSON, Shapefile, GeoPackage,
// FlatGeobuf, KML, GPX or CityJSON. This is the folder's main header. What the features mean is for layers/features/.
//
//     lv_feature_file file;
//     if (lv_feature_file_load(&file, &(lv_feature_source){.path = "town.osm.pbf"}, &options, &err))
//         for (size_t i = 0; i < file.features.count; i++)
//             puts(lv_tag_or(file.features.items[i].tags, "name", "unnamed"));
//     lv_feature_file_free(&file);
#pragma once

#include "core/arena.h"
#include "formats/geo/crs.h"
#include "math/outline.h"
#include "os/inputs.h"

enum { LV_MAX_FEATURE_POINTS = 1 << 28, LV_MAX_FEATURE_TEXT = 1 << 30 }; // bytes of a file that is read whole

// For messages.
#define LV_FEATURE_FORMATS "OpenStreetMap, GeoJSON, Shapefile, GeoPackage, FlatGeobuf, KML, GPX or CityJSON"

typedef enum lv_feature_type {
    LV_FEATURE_POINTS, // each ring is one point
    LV_FEATURE_LINES,
    LV_FEATURE_AREA,      // its rings are as the file has them: in either direction, and ending where they began
    LV_FEATURE_SOLID,     // each ring that is not a hole is a face, and does not repeat its first point
    LV_FEATURE_UNREADABLE // its geometry is damaged
} lv_feature_type;

// What a feature's number counts.
typedef enum lv_feature_origin { LV_IN_FILE, LV_OSM_NODE, LV_OSM_WAY, LV_OSM_RELATION } lv_feature_origin;

// Keys and values in turn, as UTF-8 that each end in NUL, and then an empty key.
typedef const char *lv_tags;

// A collection of geometries becomes one feature for each type, all with the same number and tags.
typedef struct lv_feature {
    lv_feature_type type;
    lv_feature_origin origin;
    int64_t number;
    lv_tags tags;
    uint32_t first_ring, ring_count;
    bool is_incomplete; // its OpenStreetMap extract lacks some of its nodes, so an area has a wrong shape
} lv_feature;

// A file, and how to read it. Every member but the path may be NULL.
typedef struct lv_feature_source {
    const char *path;
    const char *layer;                                    // read only this one of its layers
    const char *crs;                                      // in place of the file's own
    const char *height_field, *levels_field, *name_field; // these become the tags height, building:levels and name
    const char *credit;
} lv_feature_source;

typedef struct lv_feature_options {
    const char *text_encoding; // of JSON, or of a Shapefile's table; NULL or "" leaves that to the file
    lv_log log;
    lv_inputs *inputs;
} lv_feature_options;

typedef struct lv_feature_file {
    const char *path, *credit; // the credit may be NULL
    lv_paths files;            // its own, and the others that it was read from
    lv_crs crs;                // may be none. The points are in this, east first

    LV_ARRAY(lv_feature) features;
    LV_ARRAY(lv_ring) rings;
    LV_ARRAY(lv_vec2) points;
    LV_ARRAY(double) heights; // of each point of a CityJSON file, in metres

    bool is_osm;        // it is in one of OpenStreetMap's own formats
    bool has_osm_data;  // that, or it has OpenStreetMap's ids
    bool has_waypoints; // its named points are places, as in GPX and KML
    lv_arena arena;
} lv_feature_file;

// Returns true if the name, or failing that the content, shows that a file is a map file.
bool lv_is_feature_file(const char *path);

// Returns true for a file that belongs to a Shapefile beside it, such as its .dbf file.
bool lv_is_feature_sidecar(const char *path);

// The caller frees the file even on failure. An error names it.
bool lv_feature_file_load(lv_feature_file *file, const lv_feature_source *source, const lv_feature_options *options,
                          lv_error *err);
void lv_feature_file_free(lv_feature_file *file);

static inline lv_outline lv_feature_outline(const lv_feature_file *file, const lv_feature *feature) {
    return (lv_outline){file->points.items, file->rings.items + feature->first_ring, feature->ring_count};
}

// Writes "way/123" or "NAME#4".
void lv_feature_id(const char *file_name, const lv_feature *feature, char *id, size_t size);

// ---- Tags

// Returns the string after this one: a key's value, or a value's next key.
static inline const char *lv_tags_next(const char *text) {
    while (*text)
        text++;
    return text + 1;
}

// The value of a key, which is given in lower case and matches in any.
const char *lv_tag_or(lv_tags tags, const char *key, const char *otherwise);
