// Reading the buildings of a CityJSON file, versions 1.0 to 2.0. GDAL has no driver for it.
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/features/readers.h"
#include "formats/text/encoding.h"

enum { MAX_DEPTH = 8 }; // of children, and of the arrays around a geometry's surfaces

typedef struct city_reader {
    lv_feature_reader *r;
    json_t *objects, *vertices;
    lv_vec3 scale, shift;
    lv_hashmap visited; // objects, by address. One that several others claim as a child is read once
    bool is_damaged;    // the building that is being read refers to something that is not there
    double finest;      // the highest level of detail of the last object, or -1
    bool is_footprint;  // it has only level 0, which is flat
} city_reader;

static const char *text_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static bool read_vec3(const json_t *array, lv_vec3 *v) {
    const json_t *x = json_array_get(array, 0), *y = json_array_get(array, 1), *z = json_array_get(array, 2);
    *v = (lv_vec3){json_number_value(x), json_number_value(y), json_number_value(z)};
    return json_is_number(x) && json_is_number(y) && json_is_number(z);
}

// A CRS is written as an OGC URL, or in version 1.0 as a URN. Each ends in its authority, a version and its code.
static bool read_crs(const city_reader *c, const json_t *root) {
    const char *written = text_of(json_object_get(root, "metadata"), "referenceSystem");
    const char *authority = strstr(written, "EPSG"), *code = written + strlen(written);
    while (code > written && code[-1] >= '0' && code[-1] <= '9')
        code--;
    if (!*written || c->r->source->crs)
        return true;
    return authority && *code ? lv_crs_parse(&c->r->file->crs, code, c->r->err)
                              : LV_FAIL(c->r->err, LV_ERROR_UNSUPPORTED,
                                        "metadata.referenceSystem: '%.80s' has no EPSG code", written);
}

static bool add_ring(city_reader *c, const json_t *indices, bool is_hole) {
    lv_feature_file *file = c->r->file;
    const size_t count = json_array_size(indices);
    const size_t stored = count + c->is_footprint; // the ring of an area ends where it began
    if (!count || !lv_feature_reader_add_ring(c->r, stored, is_hole))
        return !count;
    if (!LV_RESERVE(&file->heights, stored))
        return lv_out_of_memory(c->r->err);
    const double unit = file->crs.vertical_unit != 0         ? file->crs.vertical_unit
                        : file->crs.kind == LV_CRS_PROJECTED ? file->crs.unit
                                                             : 1;
    for (size_t i = 0; i < stored; i++) {
        const json_t *index = json_array_get(indices, i % count);
        const double number = json_is_number(index) ? json_number_value(index) : -1;
        const bool exists = number >= 0 && number < (double)json_array_size(c->vertices);
        lv_vec3 v;
        c->is_damaged |= !read_vec3(exists ? json_array_get(c->vertices, (size_t)number) : NULL, &v);
        v = lv_vec3_add(lv_vec3_multiply(v, c->scale), c->shift);
        file->points.items[file->heights.count] = lv_vec3_xy(v);
        file->heights.items[file->heights.count++] = v.z * unit;
    }
    return true;
}

// A surface is an array of rings. Shells, solids and sets of solids each put one more array around it.
static bool add_surfaces(city_reader *c, const json_t *array, int depth) {
    const json_t *first = json_array_get(array, 0);
    const bool is_surface = json_is_number(json_array_get(first, 0));
    c->is_damaged |= !json_is_array(array) || depth == MAX_DEPTH;
    bool ok = true;
    for (size_t i = 0; ok && depth < MAX_DEPTH && i < json_array_size(array); i++)
        ok = is_surface ? add_ring(c, json_array_get(array, i), i > 0)
                        : add_surfaces(c, json_array_get(array, i), depth + 1);
    return ok;
}

// The level of detail of a geometry that has surfaces, or -1.
static double lod_of(const json_t *geometry) {
    const char *type = text_of(geometry, "type");
    double lod = json_number_value(json_object_get(geometry, "lod"));
    if (*text_of(geometry, "lod") && !lv_text_number(text_of(geometry, "lod"), &lod))
        lod = 0;
    return strstr(type, "Surface") || strstr(type, "Solid") ? lod : -1;
}

// Children come first. An object's own geometry is left out if they are finer, as it then stands for the same shape.
static bool add_object(city_reader *c, const json_t *object, int depth) {
    if (lv_hashmap_get(&c->visited, (uintptr_t)object))
        return true;
    const json_t *children = json_object_get(object, "children"), *geometries = json_object_get(object, "geometry");

    bool ok = lv_hashmap_add_key(&c->visited, (uintptr_t)object) || lv_out_of_memory(c->r->err);
    double of_parts = -1, own = -1;
    for (size_t i = 0; ok && depth < MAX_DEPTH && i < json_array_size(children); i++) {
        const char *id = json_string_value(json_array_get(children, i));
        const json_t *child = id ? json_object_get(c->objects, id) : NULL;
        const bool is_part = strcmp(text_of(child, "type"), "BuildingPart") == 0;
        c->finest = -1;
        if (is_part || strcmp(text_of(child, "type"), "BuildingInstallation") == 0)
            ok = add_object(c, child, depth + 1);
        of_parts = is_part ? lv_max(of_parts, c->finest) : of_parts;
    }
    for (size_t i = 0; i < json_array_size(geometries); i++)
        own = lv_max(own, lod_of(json_array_get(geometries, i)));
    c->is_footprint = own < 1 && of_parts < 1;
    for (size_t i = 0; ok && own >= 0 && floor(own) >= floor(of_parts) && i < json_array_size(geometries); i++)
        if (lod_of(json_array_get(geometries, i)) == own)
            ok = add_surfaces(c, json_object_get(json_array_get(geometries, i), "boundaries"), 0);
    c->finest = lv_max(own, of_parts);
    return ok;
}

static bool add_attributes(const city_reader *c, const char *id, json_t *object) {
    const char *key;
    json_t *value;
    bool ok = lv_feature_reader_add_tag(c->r, "id", id);
    json_object_foreach(json_object_get(object, "attributes"), key, value) {
        const lv_exact_text number = lv_text_exact(json_number_value(value));
        ok = ok && lv_feature_reader_add_tag(c->r, key,
                                             json_is_string(value)    ? json_string_value(value)
                                             : json_is_number(value)  ? number.text
                                             : json_is_boolean(value) ? json_is_true(value) ? "true" : "false"
                                                                      : "");
    }
    return ok;
}

static bool add_buildings(city_reader *c) {
    const char *id;
    json_t *object;
    int64_t number = 0;
    json_object_foreach(c->objects, id, object) {
        lv_feature feature = {LV_FEATURE_SOLID, .number = number++, .first_ring = (uint32_t)c->r->file->rings.count};
        if (strcmp(text_of(object, "type"), "Building") != 0)
            continue;
        c->is_damaged = false;
        c->finest = -1;
        if (!add_attributes(c, id, object) || !lv_feature_reader_take_tags(c->r, &feature.tags) ||
            !add_object(c, object, 0))
            return false;
        feature.type = c->is_damaged || c->finest < 0 ? LV_FEATURE_UNREADABLE
                       : c->finest < 1                ? LV_FEATURE_AREA
                                                      : LV_FEATURE_SOLID;
        if (!lv_feature_reader_add(c->r, feature))
            return false;
    }
    return true;
}

static bool read_root(lv_feature_reader *r, const json_t *root) {
    city_reader c = {r, json_object_get(root, "CityObjects"), json_object_get(root, "vertices"), {1, 1, 1}};
    const json_t *transform = json_object_get(root, "transform");
    if (!json_is_object(c.objects) || !json_is_array(c.vertices))
        return LV_FAIL(r->err, LV_ERROR_CORRUPT, "is not CityJSON, which needs \"CityObjects\" and \"vertices\"");
    if (transform && !(read_vec3(json_object_get(transform, "scale"), &c.scale) &&
                       read_vec3(json_object_get(transform, "translate"), &c.shift)))
        return LV_FAIL(r->err, LV_ERROR_CORRUPT, "transform: needs a \"scale\" and a \"translate\" of three numbers");
    const bool ok = read_crs(&c, root) && add_buildings(&c);
    lv_hashmap_free(&c.visited, NULL);
    return ok;
}

bool lv_cityjson_read(lv_feature_reader *r, const lv_file *file) {
    lv_bytes text = {0};
    json_error_t where;
    const bool is_loaded = lv_file_load(file, LV_MAX_FEATURE_TEXT, &text, r->err) &&
                           lv_encoding_normalise(&text, r->options->text_encoding, r->err);
    json_t *root = is_loaded ? json_loadb(text.items, text.count, JSON_DECODE_INT_AS_REAL, &where) : NULL;
    free(text.items);
    const bool ok = root ? read_root(r, root)
                         : is_loaded && LV_FAIL(r->err, LV_ERROR_CORRUPT, "line %d, column %d: %s", where.line,
                                                where.column, where.text);
    json_decref(root);
    return ok;
}
