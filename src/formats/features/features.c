#include "formats/features/features.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/features/readers.h"
#include "formats/geo/archive.h"
#include "formats/geo/sources.h"
#include "formats/text/encoding.h"

#define EXTENSIONS ".osm .pbf .geojson .geojsonl .geojsons .shp .fgb .kml .kmz .gpx .cityjson"
#define OSM_CREDIT "\xC2\xA9 OpenStreetMap contributors"

#define PBF_TYPE "OSMHeader" // of a .pbf file's first block

enum { PEEK_BYTES = 4096, PBF_TYPE_OFFSET = 6 };

static bool has_word(const char *start, const char *const *words) {
    while (*words && !strstr(start, *words))
        words++;
    return *words != NULL;
}

// Members may come in any order, so more than the type is looked for.
static bool is_cityjson(const char *start) {
    return has_word(start, (const char *[]){"\"CityJSON\"", "\"CityObjects\"", "\"transform\"", NULL});
}

static bool is_map_json(const char *start) {
    return !strstr(start, "\"terrain\"") &&
           has_word(start, (const char *[]){"\"CityJSON\"", "\"CityObjects\"", "\"FeatureCollection\"", "\"Feature\"",
                                            "\"coordinates\"", NULL});
}

// The extension is that of the file inside a .gz file.
static bool has_inner_extension(const char *path, const char *extensions) {
    char tail[32];
    const size_t length = strlen(path) - (lv_path_has_extension(path, ".gz") ? strlen(".gz") : 0);
    const size_t shown = length < sizeof tail ? length : sizeof tail - 1;
    snprintf(tail, sizeof tail, "%.*s", (int)shown, path + length - shown);
    return lv_path_has_extension(tail, extensions);
}

static void peek(const lv_file *file, char start[PEEK_BYTES]) {
    start[file ? lv_file_read_at(file, 0, start, PEEK_BYTES - 1) : 0] = '\0';
}

static bool has_map_content(const char *path) {
    char start[PEEK_BYTES];
    lv_file *file = lv_file_open(path, &(lv_error){0});
    peek(file, start);
    lv_file_close(file);
    return is_map_json(start) || strstr(start, "<osm ");
}

static bool zip_holds(const char *path, const char *extensions) {
    char *name = lv_archive_find(path, extensions);
    const bool is_found = name != NULL;
    free(name);
    return is_found;
}

bool lv_is_feature_file(const char *path) {
    if (lv_is_path_list(path) || lv_path_is_folder(path))
        return false;
    if (lv_path_has_extension(path, ".json .xml") || !*lv_path_extension(path)) // as a download from an API may be
        return has_map_content(path);
    if (lv_path_has_extension(path, ".zip")) // an SRTM tile is ruled out by its name, so that it needs no GDAL
        return !strstr(path, ".hgt.") && zip_holds(path, ".shp") && !zip_holds(path, LV_DEM_EXTENSIONS);
    return lv_path_has_extension(path, ".gpkg")
               ? lv_ogr_is_vector_only(path)
               : has_inner_extension(path, EXTENSIONS " .json .xml") || strstr(lv_path_name(path), ".osm.bz2");
}

bool lv_is_feature_sidecar(const char *path) {
    char *shapes = lv_path_has_extension(path, ".dbf .shx .prj .cpg .qix .sbn .sbx .qmd")
                       ? lv_sources_find_sidecar(path, ".shp")
                       : NULL;
    const bool is_found = shapes != NULL;
    free(shapes);
    return is_found;
}

static bool check_fields(const lv_feature_reader *r) {
    const char *const fields[] = {r->source->height_field, r->source->levels_field, r->source->name_field};
    for (size_t i = 0; i < LV_COUNT(fields); i++) {
        if (!fields[i] || r->fields_found >> i & 1 || !r->file->features.count)
            continue;
        char others[256] = "";
        for (const char *key = r->file->features.items->tags; *key; key = lv_tags_next(lv_tags_next(key))) {
            lv_text_append(others, sizeof others, *others ? ", " : "");
            lv_text_append(others, sizeof others, key);
        }
        return LV_FAIL(r->err, LV_ERROR_MISSING, "no feature has the field '%s'; the first has %s", fields[i],
                       *others ? others : "none");
    }
    return true;
}

// All the Shapefiles in one folder of a .zip file are layers of that folder.
static char *name_for_gdal(const char *path, const lv_archive *archive) {
    char *inside = lv_path_has_extension(path, ".zip") ? lv_archive_find(path, ".shp") : NULL;
    if (inside)
        *strrchr(inside, '/') = '\0';
    return inside ? inside : archive->name ? lv_text_copy(archive->name) : lv_sources_name(path);
}

// GDAL reads GeoJSON only as UTF-8. XML names its own encoding.
static bool read_recoded(lv_feature_reader *r, const lv_file *content) {
    lv_bytes text = {0};
    const bool ok = lv_file_load(content, LV_MAX_FEATURE_TEXT, &text, r->err) &&
                    lv_encoding_normalise(&text, r->options->text_encoding, r->err) && lv_ogr_read_bytes(r, &text);
    free(text.items);
    return ok;
}

static bool read_osm(lv_feature_reader *r, const lv_file *content, bool is_xml) {
    lv_bytes bytes = {0};
    lv_osm_references references = {0};
    char cause[256];
    const bool ok = lv_file_load(content, LV_MAX_FEATURE_TEXT, &bytes, r->err) &&
                    (is_xml ? lv_osm_xml_tidy(&bytes, &references, r->err)
                            : lv_osm_references_add_pbf(&references, bytes.items, bytes.count, cause, sizeof cause) ||
                                  LV_FAIL(r->err, LV_ERROR_CORRUPT, "%s", cause)) &&
                    lv_ogr_read_bytes(r, &bytes) && lv_osm_references_apply(&references, r);
    lv_osm_references_free(&references);
    free(bytes.items);
    return ok;
}

static bool read_content(lv_feature_reader *r, const lv_file *content, const lv_archive *archive) {
    char start[PEEK_BYTES];
    peek(content, start);
    if (!lv_file_size(content))
        return LV_FAIL(r->err, LV_ERROR_CORRUPT, "the file is empty");
    if (has_inner_extension(r->file->path, ".cityjson") || (is_cityjson(start) && !strstr(start, "\"Feature")))
        return lv_cityjson_read(r, content);
    const bool is_recoded = (r->options->text_encoding && *r->options->text_encoding) ||
                            strncmp(start, "\xFF\xFE", 2) == 0 || strncmp(start, "\xFE\xFF", 2) == 0;
    const bool is_osm_xml = start[strspn(start, "\xEF\xBB\xBF \t\r\n")] == '<' && strstr(start, "<osm");
    if (is_osm_xml || (lv_file_size(content) > PBF_TYPE_OFFSET + strlen(PBF_TYPE) &&
                       strncmp(start + PBF_TYPE_OFFSET, PBF_TYPE, strlen(PBF_TYPE)) == 0))
        return read_osm(r, content, is_osm_xml);
    if (is_recoded && has_inner_extension(r->file->path, ".json .geojson"))
        return read_recoded(r, content);
    char *name = name_for_gdal(r->file->path, archive);
    const bool ok = name ? lv_ogr_read(r, name, lv_file_size(content)) : lv_out_of_memory(r->err);
    free(name);
    return ok;
}

static bool read_file(lv_feature_reader *r) {
    const bool is_gzipped = lv_path_has_extension(r->file->path, ".gz");
    lv_archive archive = {0};
    lv_file *file = lv_file_open_unnamed(r->file->path, r->err);
    lv_file *unpacked =
        file && is_gzipped && lv_archive_open(&archive, file, r->err) ? lv_archive_unpack(&archive, r->err) : NULL;
    const bool ok = (is_gzipped ? unpacked : file) &&
                    (!r->source->crs || lv_crs_parse(&r->file->crs, r->source->crs, r->err)) &&
                    read_content(r, is_gzipped ? unpacked : file, &archive) && check_fields(r);
    lv_file_close(unpacked);
    lv_archive_close(&archive);
    lv_file_close(file);
    return ok;
}

bool lv_feature_file_load(lv_feature_file *file, const lv_feature_source *source, const lv_feature_options *options,
                          lv_error *err) {
    *file = (lv_feature_file){0};
    file->path = lv_arena_strdup(&file->arena, source->path);
    file->credit = source->credit ? lv_arena_strdup(&file->arena, source->credit) : NULL;
    lv_feature_reader r = {.file = file, .source = source, .options = options, .err = err};
    bool ok = (file->path && lv_paths_add(&file->files, lv_text_copy(source->path)) &&
               lv_inputs_add_all(options->inputs, &file->files)) ||
              lv_out_of_memory(err);
    ok = ok && read_file(&r);
    ok = (lv_inputs_add_all(options->inputs, &file->files) || lv_out_of_memory(err)) && ok;
    if (!ok)
        lv_error_prefix(err, "%s", source->path);
    if (ok && r.has_invalid_text)
        lv_warn(options->log, "%s: some of its text is not UTF-8, and shows as \"?\"; see --text-encoding", file->path);
    file->credit = file->credit || !file->has_osm_data ? file->credit : OSM_CREDIT;
    free(r.tags.items);
    return ok;
}

void lv_feature_file_free(lv_feature_file *file) {
    lv_paths_free(&file->files);
    lv_crs_free(&file->crs);
    free(file->features.items);
    free(file->rings.items);
    free(file->points.items);
    free(file->heights.items);
    lv_arena_free(&file->arena);
    *file = (lv_feature_file){0};
}

void lv_feature_id(const char *file_name, const lv_feature *feature, char *id, size_t size) {
    static const char *const kinds[] = {[LV_OSM_NODE] = "node", [LV_OSM_WAY] = "way", [LV_OSM_RELATION] = "relation"};
    char number[32];
    snprintf(number, sizeof number, "%c%" PRId64, feature->origin ? '/' : '#', feature->number);
    *id = '\0';
    lv_text_append(id, size - sizeof number, feature->origin ? kinds[feature->origin] : file_name);
    lv_text_append(id, size, number);
}

const char *lv_tag_or(lv_tags tags, const char *key, const char *otherwise) {
    for (; *tags; tags = lv_tags_next(lv_tags_next(tags)))
        if (lv_ascii_lower(*tags) == *key && lv_text_equal_nocase(tags, key))
            return lv_tags_next(tags);
    return otherwise;
}
