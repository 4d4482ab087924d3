// Reading map files through OGR, the vector half of GDAL.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/features/readers.h"
#include "formats/geo/gdal.h"
#include "formats/geo/sources.h"

enum { MAX_NESTING = 16 }; // of geometry collections

static const char *const DRIVERS[] = {"OSM", "GeoJSON", "GeoJSONSeq", "ESRI Shapefile", "GPKG", "FlatGeobuf", "LIBKML",
                                      "KML", "GPX",     NULL};

// GDAL's own osmconf.ini drops `ele`, and does not know that a building's part is an area.
static const char OSM_CONFIGURATION[] =
    "closed_ways_are_polygons=building,building:part,landuse,natural,leisure,amenity,place,waterway=riverbank,"
    "waterway=dock,aeroway=apron,area:highway\n"
    "[points]\nosm_id=yes\nall_tags=yes\nunsignificant=created_by,converted_by,source,time,ele,attribution\n"
    "[lines]\nosm_id=yes\nall_tags=yes\n"
    "[multipolygons]\nosm_id=yes\nall_tags=yes\nignore=area,created_by,converted_by,source,time,note\n"
    "[multilinestrings]\nosm_id=yes\n"
    "[other_relations]\nosm_id=yes\n";

typedef enum field_role { PLAIN_FIELD, UNUSED_FIELD, HSTORE_FIELD, OSM_ID_FIELD, OSM_WAY_ID_FIELD } field_role;

typedef struct ogr_field {
    const char *name;
    field_role role;
} ogr_field;

typedef struct ogr_layer {
    bool is_skipped;
    bool is_table;            // its features are not meant to have a geometry
    lv_reprojection *to_file; // if its CRS is not that of the first layer
    int field_count;
    ogr_field *fields;
} ogr_layer;

typedef struct ogr_reader {
    lv_feature_reader *r;
    lv_gdal_scope scope;
    const lv_gdal *gdal;
    GDALDatasetH dataset;
    const char *driver;
    lv_hashmap layers; // ogr_layer, by its handle
    lv_arena arena;
    lv_bytes unquoted;
    int64_t count;
} ogr_reader;

// ---- Layers

static bool is_one_of(const char *word, const char *const *words) {
    while (*words && strcmp(word, *words) != 0)
        words++;
    return *words != NULL;
}

static field_role role_of(const ogr_reader *o, const char *name) {
    if (strcmp(name, "all_tags") == 0 || strcmp(name, "other_tags") == 0)
        return HSTORE_FIELD;
    if (o->r->file->is_osm)
        return strcmp(name, "osm_id") == 0 ? OSM_ID_FIELD : OSM_WAY_ID_FIELD;
    const bool is_kml_default = strcmp(o->driver, "LIBKML") == 0 &&
                                is_one_of(name, (const char *[]){"tessellate", "extrude", "visibility", NULL});
    return is_kml_default ? UNUSED_FIELD : PLAIN_FIELD;
}

// The file takes the CRS of the first layer that has one.
static bool read_crs(ogr_reader *o, OGRLayerH handle, ogr_layer *layer) {
    lv_crs *common = &o->r->file->crs, own;
    if (o->r->source->crs)
        return true;
    char *definition = lv_gdal_format_crs(o->gdal, o->gdal->OGR_L_GetSpatialRef(handle));
    const bool has_own = definition && !strstr(definition, "\"Undefined ") && // as GeoPackage calls none
                         lv_crs_parse(&own, definition, &(lv_error){0});
    free(definition);
    if (has_own && !common->kind)
        *common = own;
    if (!has_own || common->whole == own.whole)
        return true;
    layer->to_file = lv_reprojection_new(own.horizontal, common->horizontal, o->r->err);
    lv_crs_free(&own);
    return layer->to_file != NULL;
}

static bool is_skipped(const ogr_reader *o, const char *name) {
    const char *wanted = o->r->source->layer;
    return wanted               ? !lv_text_equal_nocase(name, wanted)
           : o->r->file->is_osm ? is_one_of(name, (const char *[]){"multilinestrings", "other_relations", NULL})
                                : strcmp(o->driver, "GPX") == 0 &&
                                      is_one_of(name, (const char *[]){"route_points", "track_points", NULL});
}

static bool add_layer(ogr_reader *o, OGRLayerH handle) {
    const lv_gdal *gdal = o->gdal;
    OGRFeatureDefnH definition = gdal->OGR_L_GetLayerDefn(handle);
    const int count = gdal->OGR_FD_GetFieldCount(definition);
    ogr_layer *layer = lv_arena_alloc(&o->arena, 1, sizeof *layer);
    ogr_field *fields = lv_arena_alloc(&o->arena, (size_t)count, sizeof *fields);
    if (!layer || !fields || !lv_hashmap_put(&o->layers, (uintptr_t)handle, layer))
        return lv_out_of_memory(o->r->err);
    *layer = (ogr_layer){is_skipped(o, gdal->OGR_L_GetName(handle)), .field_count = count, .fields = fields};
    layer->is_table = gdal->OGR_FD_GetGeomFieldCount(definition) == 0;
    for (int i = 0; !layer->is_skipped && i < count; i++) {
        const char *name = gdal->OGR_Fld_GetNameRef(gdal->OGR_FD_GetFieldDefn(definition, i));
        fields[i] = (ogr_field){name, role_of(o, name)};
        o->r->file->has_osm_data |= is_one_of(name, (const char *[]){"osm_id", "osm_way_id", "@id", NULL});
    }
    return layer->is_skipped || read_crs(o, handle, layer);
}

static bool add_layers(ogr_reader *o) {
    char names[512] = "";
    bool has_wanted = !o->r->source->layer;
    for (int i = 0; i < o->gdal->GDALDatasetGetLayerCount(o->dataset); i++) {
        OGRLayerH handle = o->gdal->GDALDatasetGetLayer(o->dataset, i);
        if (!handle)
            return lv_gdal_fail(&o->scope, "a layer cannot be read", o->r->err);
        if (!add_layer(o, handle))
            return false;
        has_wanted |= !is_skipped(o, o->gdal->OGR_L_GetName(handle));
        lv_text_append(names, sizeof names, i ? ", " : "");
        lv_text_append(names, sizeof names, o->gdal->OGR_L_GetName(handle));
    }
    return has_wanted ||
           LV_FAIL(o->r->err, LV_ERROR_MISSING, "has no layer '%s', but only %s", o->r->source->layer, names);
}

// ---- Features

// Splits "key"=>"value","key"=>"value", in which a backslash escapes the next character.
static bool add_hstore(ogr_reader *o, const char *text) {
    o->unquoted.count = 0;
    if (!LV_RESERVE(&o->unquoted, strlen(text) + 1))
        return lv_out_of_memory(o->r->err);
    char *out = o->unquoted.items;
    const char *key = NULL;
    for (const char *in = strchr(text, '"'); in; in = *in ? strchr(in + 1, '"') : NULL) {
        const char *start = out;
        for (in++; *in && *in != '"'; *out++ = *in++)
            in += *in == '\\' && in[1];
        *out++ = '\0';
        if (key && !lv_feature_reader_add_tag(o->r, key, start))
            return false;
        key = key ? NULL : start;
    }
    return true;
}

static bool read_fields(ogr_reader *o, const ogr_layer *layer, OGRFeatureH handle, lv_feature *feature) {
    bool ok = true;
    for (int i = 0; ok && i < layer->field_count; i++) {
        const ogr_field field = layer->fields[i];
        if (field.role == UNUSED_FIELD || !o->gdal->OGR_F_IsFieldSetAndNotNull(handle, i))
            continue;
        const char *value = o->gdal->OGR_F_GetFieldAsString(handle, i);
        if (field.role >= OSM_ID_FIELD) {
            feature->origin = field.role == OSM_WAY_ID_FIELD ? LV_OSM_WAY : LV_OSM_RELATION;
            feature->number = strtoll(value, NULL, 10);
        } else {
            ok = field.role == HSTORE_FIELD ? add_hstore(o, value) : lv_feature_reader_add_tag(o->r, field.name, value);
        }
    }
    return ok && lv_feature_reader_take_tags(o->r, &feature->tags);
}

static bool add_ring(const ogr_reader *o, OGRGeometryH geometry, bool is_hole) {
    const int count = o->gdal->OGR_G_GetPointCount(geometry);
    if (count <= 0 || !lv_feature_reader_add_ring(o->r, (size_t)count, is_hole))
        return count <= 0;
    lv_vec2 *first = o->r->file->points.items + o->r->file->points.count - count;
    o->gdal->OGR_G_GetPoints(geometry, &first->x, sizeof *first, &first->y, sizeof *first, NULL, 0);
    return true;
}

// Adds the parts of a geometry that are of one type, and sets a bit in `types` for the type of each part.
static bool add_geometry(const ogr_reader *o, OGRGeometryH geometry, lv_feature_type wanted, unsigned *types,
                         int depth) {
    const lv_gdal *gdal = o->gdal;
    const OGRwkbGeometryType own = gdal->OGR_GT_Flatten(gdal->OGR_G_GetGeometryType(geometry));
    const lv_feature_type type = own == wkbPoint                           ? LV_FEATURE_POINTS
                                 : own == wkbLineString                    ? LV_FEATURE_LINES
                                 : own == wkbPolygon || own == wkbTriangle ? LV_FEATURE_AREA
                                                                           : LV_FEATURE_UNREADABLE;
    const bool is_collection = type == LV_FEATURE_UNREADABLE && depth < MAX_NESTING;
    *types |= is_collection ? 0 : 1U << type;
    if (!is_collection && (type != wanted || type == LV_FEATURE_UNREADABLE))
        return true;
    if (type < LV_FEATURE_AREA)
        return add_ring(o, geometry, false);
    bool ok = true;
    for (int i = 0; ok && i < gdal->OGR_G_GetGeometryCount(geometry); i++) {
        OGRGeometryH part = gdal->OGR_G_GetGeometryRef(geometry, i);
        ok = is_collection ? add_geometry(o, part, wanted, types, depth + 1) : add_ring(o, part, i > 0);
    }
    return ok;
}

static bool add_each_type(const ogr_reader *o, OGRGeometryH geometry, lv_feature feature) {
    unsigned types = 0;
    bool ok = add_geometry(o, geometry, LV_FEATURE_UNREADABLE, &types, 0);
    for (feature.type = LV_FEATURE_POINTS; ok && feature.type <= LV_FEATURE_UNREADABLE; feature.type++) {
        if (!(types >> feature.type & 1))
            continue;
        if (feature.origin && feature.type != LV_FEATURE_AREA) // the field of a relation's id holds theirs
            feature.origin = feature.type == LV_FEATURE_POINTS ? LV_OSM_NODE : LV_OSM_WAY;
        feature.first_ring = (uint32_t)o->r->file->rings.count;
        ok = add_geometry(o, geometry, feature.type, &types, 0) && lv_feature_reader_add(o->r, feature);
    }
    return ok;
}

// GDAL returns a damaged feature without its geometry, and only sometimes reports an error.
static bool read_feature(ogr_reader *o, const ogr_layer *layer, OGRFeatureH handle) {
    lv_feature_file *file = o->r->file;
    const size_t first_point = file->points.count;
    lv_feature feature = {LV_FEATURE_UNREADABLE, .number = o->count++, .first_ring = (uint32_t)file->rings.count};
    OGRGeometryH geometry = o->gdal->OGR_F_GetGeometryRef(handle);
    if (!file->is_osm) // where it reads ahead, so that an error belongs to the file
        *o->scope.cause = '\0';
    if (!read_fields(o, layer, handle, &feature))
        return false;
    if (!geometry)
        return layer->is_table || lv_feature_reader_add(o->r, feature);
    const bool has_curves = o->gdal->OGR_G_HasCurveGeometry(geometry, false);
    OGRGeometryH straight = has_curves ? o->gdal->OGR_G_GetLinearGeometry(geometry, 0, NULL) : NULL;
    const bool ok = has_curves && !straight ? lv_feature_reader_add(o->r, feature)
                                            : add_each_type(o, straight ? straight : geometry, feature);
    o->gdal->OGR_G_DestroyGeometry(straight);
    if (layer->to_file && file->points.count > first_point)
        lv_reproject(layer->to_file, LV_FORWARD, file->points.items + first_point, file->points.count - first_point);
    return ok;
}

// OpenStreetMap's layers are interleaved, and only the dataset can read them in one pass.
static bool read_features(ogr_reader *o) {
    bool ok = true;
    for (OGRFeatureH handle = NULL; ok; o->gdal->OGR_F_Destroy(handle)) {
        OGRLayerH of = NULL;
        handle = o->gdal->GDALDatasetGetNextFeature(o->dataset, &of, NULL, NULL, NULL);
        if (!handle)
            return !*o->scope.cause || lv_gdal_fail(&o->scope, "is damaged", o->r->err);
        const ogr_layer *layer = lv_hashmap_get(&o->layers, (uintptr_t)of);
        ok = !layer || layer->is_skipped || read_feature(o, layer, handle);
    }
    return false;
}

// ---- Opening

static bool read_dataset(ogr_reader *o, const char *name) {
    const lv_gdal *gdal = o->gdal;
    lv_feature_file *file = o->r->file;
    o->dataset = gdal->GDALOpenEx(name, GDAL_OF_VECTOR | GDAL_OF_VERBOSE_ERROR, DRIVERS, NULL, NULL);
    if (!o->dataset && strstr(o->scope.cause, "not recognized as"))
        return LV_FAIL(o->r->err, LV_ERROR_WRONG_KIND, "is not a map file in " LV_FEATURE_FORMATS "%s",
                       lv_path_has_extension(file->path, ".bz2 .xz .7z") ? "; unpack it first" : "");
    if (!o->dataset)
        return lv_gdal_fail(&o->scope, "cannot be opened as a map file", o->r->err);
    o->driver = gdal->GDALGetDriverShortName(gdal->GDALGetDatasetDriver(o->dataset));
    if (strcmp(o->driver, "GeoJSON") == 0) // opening it has tried every feature, and a bad one is counted later
        *o->scope.cause = '\0';
    file->is_osm = file->has_osm_data = strcmp(o->driver, "OSM") == 0;
    file->has_waypoints = is_one_of(o->driver, (const char *[]){"GPX", "KML", "LIBKML", NULL});
    return (lv_gdal_list_files(gdal, o->dataset, &file->files) || lv_out_of_memory(o->r->err)) && add_layers(o) &&
           (!*o->scope.cause || lv_gdal_fail(&o->scope, "is damaged", o->r->err)) && read_features(o);
}

// GDAL's own index of nodes is fast, but needs them in order, which only a .pbf file promises. It claims the memory for
// an index at once, and moves a larger one to a temporary file.
static void configure_osm(const ogr_reader *o, const char *configuration, uint64_t size) {
    const lv_gdal *gdal = o->gdal;
    char megabytes[32];
    snprintf(megabytes, sizeof megabytes, "%.0f", lv_clamp(10.0 * (double)size / (1 << 20), 8, 400));
    gdal->CPLSetThreadLocalConfigOption("OSM_CONFIG_FILE", configuration);
    gdal->CPLSetThreadLocalConfigOption("OSM_MAX_TMPFILE_SIZE", megabytes);
    gdal->CPLSetThreadLocalConfigOption("OSM_USE_CUSTOM_INDEXING",
                                        strstr(lv_path_name(o->r->file->path), ".pbf") ? "YES" : "NO");
    char *folder = lv_user_folder(LV_FOLDER_CACHE);
    if (folder && lv_path_is_folder(folder)) // or it would use the working directory
        gdal->CPLSetThreadLocalConfigOption("CPL_TMPDIR", folder);
    free(folder);
}

bool lv_ogr_read(lv_feature_reader *r, const char *name, uint64_t size) {
    ogr_reader o = {.r = r};
    o.gdal = lv_gdal_enter(&o.scope, r->err);
    if (!o.gdal)
        return false;
    char configuration[64], text[sizeof OSM_CONFIGURATION];
    snprintf(configuration, sizeof configuration, "/vsimem/landview-%p.ini", (void *)&o);
    memcpy(text, OSM_CONFIGURATION, sizeof text);
    o.gdal->VSIFCloseL(o.gdal->VSIFileFromMemBuffer(configuration, (GByte *)text, strlen(text), false));
    configure_osm(&o, configuration, size);
    if (r->options->text_encoding && *r->options->text_encoding)
        o.gdal->CPLSetThreadLocalConfigOption("SHAPE_ENCODING", r->options->text_encoding);
    const bool ok = read_dataset(&o, name);
    if (o.dataset)
        o.gdal->GDALClose(o.dataset);
    o.gdal->VSIUnlink(configuration);
    for (size_t i = 0; i < o.layers.capacity; i++)
        if (o.layers.slots[i].value)
            lv_reprojection_free(((ogr_layer *)o.layers.slots[i].value)->to_file);
    lv_hashmap_free(&o.layers, NULL);
    lv_arena_free(&o.arena);
    free(o.unquoted.items);
    lv_gdal_leave(&o.scope);
    return ok;
}

bool lv_ogr_read_bytes(lv_feature_reader *r, const lv_bytes *bytes) {
    lv_gdal_scope scope;
    const lv_gdal *gdal = lv_gdal_enter(&scope, r->err);
    if (!gdal)
        return false;
    char name[64];
    snprintf(name, sizeof name, "/vsimem/landview-%p", (void *)bytes->items);
    gdal->VSIFCloseL(gdal->VSIFileFromMemBuffer(name, (GByte *)bytes->items, bytes->count, false));
    const bool ok = lv_ogr_read(r, name, bytes->count);
    gdal->VSIUnlink(name);
    lv_gdal_leave(&scope);
    return ok;
}

bool lv_ogr_is_vector_only(const char *path) {
    lv_gdal_scope scope;
    const lv_gdal *gdal = lv_gdal_enter(&scope, &(lv_error){0});
    if (!gdal)
        return false;
    char *name = lv_sources_name(path);
    GDALDatasetH dataset =
        name ? gdal->GDALOpenEx(name, GDAL_OF_VECTOR | GDAL_OF_RASTER, (const char *[]){"GPKG", NULL}, NULL, NULL)
             : NULL;
    free(name);
    const bool is_vector = dataset && gdal->GDALDatasetGetLayerCount(dataset) > 0 &&
                           !gdal->GDALGetRasterCount(dataset) && !gdal->GDALGetMetadata(dataset, "SUBDATASETS");
    if (dataset)
        gdal->GDALClose(dataset);
    lv_gdal_leave(&scope);
    return is_vector;
}
