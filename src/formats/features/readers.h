// The readers of map files, and what they share. It is private to this folder.
#pragma once

#include "formats/features/features.h"
#include "formats/features/osm_references.h"

typedef struct lv_feature_reader {
    lv_feature_file *file;
    const lv_feature_source *source;
    const lv_feature_options *options;

    lv_bytes tags;         // of the feature that is being read
    unsigned fields_found; // a bit for each of the source's three fields
    bool has_invalid_text; // some tag was not UTF-8
    lv_error *err;
} lv_feature_reader;

// `name` is as in formats/geo/sources.h, and `size` is that file's, in bytes.
bool lv_ogr_read(lv_feature_reader *r, const char *name, uint64_t size);

// The same for a file's content in memory.
bool lv_ogr_read_bytes(lv_feature_reader *r, const lv_bytes *bytes);

// A zeroed struct is empty.
struct lv_osm_references {
    LV_ARRAY(int64_t) nodes, multipolygons;
    bool needs_sorting; // the nodes
    lv_hashmap incomplete_ways, incomplete_multipolygons;
    lv_arena arena;
};

// Call it once GDAL has read the same file. It marks the incomplete features, splits such lines at their gaps, and adds
// an unreadable feature for each multipolygon that GDAL dropped.
bool lv_osm_references_apply(const lv_osm_references *references, lv_feature_reader *r);
void lv_osm_references_free(lv_osm_references *references);

// Rewrites OpenStreetMap XML, if need be, so that GDAL reads it correctly, and adds its objects to `references`.
bool lv_osm_xml_tidy(lv_bytes *text, lv_osm_references *references, lv_error *err);

bool lv_cityjson_read(lv_feature_reader *r, const lv_file *file);

// Returns true if GDAL finds a layer of features in a GeoPackage, and no raster.
bool lv_ogr_is_vector_only(const char *path);

// These return false, with the reader's error set, if memory ran out or a limit was passed.

// An empty value is left out.
bool lv_feature_reader_add_tag(lv_feature_reader *r, const char *key, const char *value);

// Moves the tags that have been added into the file.
bool lv_feature_reader_take_tags(lv_feature_reader *r, lv_tags *tags);

// Adds a ring. The caller fills in its points, which are the file's last.
bool lv_feature_reader_add_ring(lv_feature_reader *r, size_t count, bool is_hole);

// Adds a feature with the rings from its `first_ring` on. One with none is left out, unless it is unreadable.
bool lv_feature_reader_add(lv_feature_reader *r, lv_feature feature);
