#include "formats/geo/sources.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/hashmap.h"
#include "core/text.h"
#include "formats/geo/gdal.h"
#include "formats/text/encoding.h"

#define VIRTUAL "/vsi"
#define BESIDE ":::BASE:::" // how an .aux.xml file begins a path from its own folder

enum { MAX_DEPTH = 16, MAX_XML_DEPTH = 64, MAX_PRJ_BYTES = 1 << 16 };

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

// Returns the length of the prefix if the name is inside an archive, or else 0.
static size_t archive_prefix(const char *name) {
    static const char *const prefixes[] = {"/vsizip/", "/vsigzip/", "/vsitar/"};
    for (size_t i = 0; i < LV_COUNT(prefixes); i++)
        if (starts_with(name, prefixes[i]))
            return strlen(prefixes[i]);
    return 0;
}

// Removes the archive prefixes, and the braces that GDAL allows around an archive's path.
static const char *without_archives(const char *name) {
    while (archive_prefix(name)) {
        name += archive_prefix(name);
        name += *name == '{';
        name -= starts_with(name - 1, VIRTUAL); // GDAL lets two prefixes share a slash
    }
    return name;
}

bool lv_is_network_address(const char *text) {
    const char *inner = without_archives(text);
    return strstr(text, "://") || (starts_with(inner, VIRTUAL) && !starts_with(inner, "/vsimem/"));
}

bool lv_check_is_local(const char *path, lv_error *err) {
    return !path || lv_path_exists(path) || !lv_is_network_address(path) ||
           LV_FAIL(err, LV_ERROR_UNSUPPORTED, "%s: is not a file on this machine, and " LV_NO_NETWORK, path);
}

// GDAL gives a meaning to prefixes such as "PG:", which an absolute path cannot have. The file's own link is kept,
// because its sidecars are beside the link.
char *lv_sources_name(const char *path) {
    char *folder = lv_path_folder(path), *real = folder ? lv_path_resolve(folder) : NULL;
    char *name = real ? lv_path_join(real, lv_path_name(path)) : NULL;
    free(folder);
    free(real);
    return name;
}

// The longest start of the path that is a file. NULL if there is none, or if memory ran out.
static char *file_on_disk(const char *name) {
    char *path = lv_text_copy(without_archives(name));
    for (size_t end = path && archive_prefix(name) ? strlen(path) : 0; end && !lv_path_exists(path); end--)
        if (strchr("}" LV_SEPARATORS, path[end - 1]))
            path[end - 1] = '\0';
    if (path && lv_path_exists(path) && !lv_path_is_folder(path))
        return path;
    free(path);
    return NULL;
}

// Adds the file on disk that holds `name`, unless it is the list's first or there is none. False when memory ran out.
static bool add_file(lv_paths *files, const char *name) {
    char *path = file_on_disk(name);
    const bool is_new = path && !(files->count && lv_path_same_file(files->items[0], path));
    if (!is_new)
        free(path);
    return !is_new || lv_paths_add(files, path);
}

// The first file is the raster's own, and keeps its place.
static void remove_repeats(lv_paths *files) {
    if (files->count < 3)
        return;
    lv_paths_sort(&(lv_paths){.items = files->items + 1, .count = files->count - 1});
    size_t kept = 2;
    for (size_t i = kept; i < files->count; i++) {
        if (strcmp(files->items[i], files->items[kept - 1]) == 0)
            free(files->items[i]);
        else
            files->items[kept++] = files->items[i];
    }
    files->count = kept;
}

static bool exists(const char *name) {
    lv_gdal_scope scope;
    if (!starts_with(name, VIRTUAL))
        return lv_path_exists(name);
    const lv_gdal *gdal = lv_gdal_enter(&scope, &(lv_error){0});
    const bool found = gdal && gdal->VSIStatL(name, &(VSIStatBufL){0}) == 0;
    if (gdal)
        lv_gdal_leave(&scope);
    return found;
}

char *lv_sources_find_sidecar(const char *name, const char *extension) {
    const size_t lengths[] = {strlen(name) - strlen(lv_path_extension(name)), strlen(name)};
    for (int spelling = 0; spelling < 4; spelling++) {
        char *path = lv_text_format("%.*s%s", (int)lengths[spelling / 2], name, extension);
        for (char *c = path ? path + lengths[spelling / 2] : NULL; c && *c; c++)
            *c = (char)(spelling % 2 && *c >= 'a' && *c <= 'z' ? *c - 'a' + 'A' : *c);
        if (path && exists(path))
            return path;
        free(path);
    }
    return NULL;
}

char *lv_sources_find_world_file(const char *name) {
    char own[8], spellings[3][16] = {".wld"};
    snprintf(own, sizeof own, "%s", lv_path_extension(name));
    for (char *c = own; *c; c++)
        *c = lv_ascii_lower(*c);
    const size_t length = strlen(own), count = length > 2 ? 3 : 1;
    snprintf(spellings[1], sizeof spellings[1], "%.2s%.1sw", own, own + length - (length > 0));
    snprintf(spellings[2], sizeof spellings[2], "%sw", own);
    char *found = NULL;
    for (size_t i = count; !found && i--;)
        found = lv_sources_find_sidecar(name, spellings[i]);
    return found;
}

bool lv_sources_load(const char *name, size_t limit, lv_bytes *bytes, lv_error *err) {
    lv_gdal_scope scope;
    const lv_gdal *gdal = lv_gdal_enter(&scope, err);
    if (!gdal)
        return false;
    GByte *data = NULL;
    vsi_l_offset size = 0;
    const bool ok = gdal->VSIIngestFile(NULL, name, &data, &size, (GIntBig)limit) && !*scope.cause
                        ? lv_bytes_append(bytes, (const char *)data, (size_t)size) || lv_out_of_memory(err)
                        : lv_gdal_fail(&scope, "cannot be read", err);
    gdal->VSIFree(data);
    lv_gdal_leave(&scope);
    return ok;
}

static char *find_prj(const char *name, const char *archive) {
    char *path = lv_sources_find_sidecar(name, ".prj");
    if (!path && lv_path_has_extension(archive, ".gz")) {
        char *unpacked = lv_text_format("%.*s", (int)(strlen(archive) - strlen(".gz")), archive);
        path = unpacked ? lv_sources_find_sidecar(unpacked, ".prj") : NULL;
        free(unpacked);
    }
    return path;
}

// Parses the text too, unless `crs` is NULL.
static bool load_prj(const char *name, const char *archive, char **definition, lv_crs *crs, lv_paths *files,
                     lv_error *err) {
    char *path = find_prj(name, archive);
    lv_bytes text = {0};
    bool ok = !path || ((add_file(files, path) || lv_out_of_memory(err)) &&
                        lv_sources_load(path, MAX_PRJ_BYTES, &text, err) && lv_encoding_normalise(&text, NULL, err));
    const bool has_text = ok && path && text.items[strspn(text.items, " \n")];
    ok = ok && (!has_text || !crs || lv_crs_parse(crs, text.items, err));
    if (!ok)
        lv_error_prefix(err, "%s", lv_path_name(path));
    *definition = has_text ? text.items : NULL;
    free(has_text ? NULL : text.items);
    remove_repeats(files);
    free(path);
    return ok;
}

bool lv_sources_read_prj(const char *name, const char *archive, lv_crs *crs, lv_paths *files, lv_error *err) {
    char *definition;
    *crs = (lv_crs){0};
    const bool ok = load_prj(name, archive, &definition, crs, files, err);
    free(definition);
    return ok;
}

bool lv_sources_load_prj(const char *name, const char *archive, char **definition, lv_paths *files, lv_error *err) {
    return load_prj(name, archive, definition, NULL, files, err);
}

// ---- References

typedef struct search {
    const lv_gdal *gdal;
    lv_paths *files;
    lv_hashmap seen;
    int depth;
    lv_error *err;
} search;

static bool check_raster(search *s, const char *name);

static bool is_reference(const lv_gdal *gdal, const CPLXMLNode *node) {
    static const char *const names[] = {"SourceFilename", "SourceDataset", "DEMPath",
                                        "X_DATASET",      "Y_DATASET",     "OVERVIEW_FILE"};
    const char *name = gdal->CPLGetXMLValue(node, "key", node->pszValue); // a metadata item is named by its key
    for (size_t i = 0; i < LV_COUNT(names); i++)
        if (lv_text_equal_nocase(name, names[i]) || lv_text_equal_nocase(node->pszValue, names[i]))
            return true;
    return false;
}

// Returns the file that a reference names, or NULL if there is none. A subdataset is written DRIVER:"FILE":PART. Any
// other syntax could hide anything, and so counts as missing.
static char *resolve(const char *folder, const char *written) {
    const char *quote = strstr(written, ":\"");
    char *name = lv_path_join(folder, written);
    if (name && quote && !exists(name)) {
        char *file = lv_text_format("%.*s", (int)strcspn(quote + 2, "\""), quote + 2);
        free(name);
        name = file ? lv_path_join(folder, file) : NULL;
        free(file);
    }
    if (name && exists(name))
        return name;
    free(name);
    return NULL;
}

// `relative` is "1" for a path from the referrer's folder, and "0" for one from the working directory. The default
// differs between GDAL's elements, so with anything else both are checked.
static bool check_reference(search *s, const char *referrer, const char *written, const char *relative) {
    if (lv_is_network_address(written))
        return LV_FAIL(s->err, LV_ERROR_UNSUPPORTED, "refers to %.200s, and " LV_NO_NETWORK, written);
    char *folder = starts_with(referrer, VIRTUAL) ? lv_path_folder(referrer) : lv_path_real_folder(referrer);
    char *beside = folder && strcmp(relative, "0") != 0 ? resolve(folder, written) : NULL;
    char *here = strcmp(relative, "1") != 0 ? resolve(".", written) : NULL;
    const bool ok = beside || here ? (!beside || check_raster(s, beside)) && (!here || check_raster(s, here))
                                   : LV_FAIL(s->err, LV_ERROR_MISSING, "refers to %.200s, which is missing", written);
    free(folder);
    free(beside);
    free(here);
    return ok;
}

static bool check_nodes(search *s, const char *referrer, const CPLXMLNode *node, int depth) {
    const lv_gdal *gdal = s->gdal;
    if (depth > MAX_XML_DEPTH)
        return LV_FAIL(s->err, LV_ERROR_LIMIT, "its XML is nested more than %d deep", MAX_XML_DEPTH);
    for (; node; node = node->psNext) {
        const bool may_refer = node->eType == CXT_Element || node->eType == CXT_Attribute;
        const char *written = may_refer && is_reference(gdal, node) ? gdal->CPLGetXMLValue(node, NULL, "") : "";
        written += starts_with(written, BESIDE) ? strlen(BESIDE) : 0;
        if ((*written && !check_reference(s, referrer, written, gdal->CPLGetXMLValue(node, "relativeToVRT", ""))) ||
            !check_nodes(s, referrer, node->psChild, depth + 1))
            return false;
    }
    return true;
}

static bool check_xml(search *s, const char *name) {
    CPLXMLNode *root = s->gdal->CPLParseXMLFile(name);
    const bool ok = check_nodes(s, name, root, 0);
    if (root)
        s->gdal->CPLDestroyXMLNode(root);
    return ok;
}

// GDAL opens a mask or an overview file as a raster of any format, so each is checked as one.
static bool check_sidecar(search *s, const char *name, const char *extension, bool (*check)(search *, const char *)) {
    char *sidecar = lv_sources_find_sidecar(name, extension);
    const bool ok = !sidecar || check(s, sidecar);
    free(sidecar);
    return ok;
}

static bool is_vrt(const lv_gdal *gdal, const char *name) {
    return gdal->GDALIdentifyDriverEx(name, GDAL_OF_RASTER, (const char *[]){"VRT", NULL}, NULL) != NULL;
}

static bool add_listed_files(const lv_gdal *gdal, GDALDatasetH dataset, lv_paths *files) {
    char **names = gdal->GDALGetFileList(dataset);
    bool ok = true;
    for (char **name = names; ok && name && *name; name++)
        ok = add_file(files, *name);
    gdal->CSLDestroy(names);
    return ok;
}

// A source that does not open may be the raw samples of a band, and has no other files.
static bool add_own_files(const search *s, const char *name) {
    GDALDatasetH source = s->gdal->GDALOpenEx(name, GDAL_OF_RASTER, NULL, NULL, NULL);
    const bool ok = !source || add_listed_files(s->gdal, source, s->files) || lv_out_of_memory(s->err);
    if (source)
        s->gdal->GDALClose(source);
    return ok;
}

bool lv_gdal_list_files(const lv_gdal *gdal, GDALDatasetH dataset, lv_paths *files) {
    const bool ok = add_listed_files(gdal, dataset, files);
    remove_repeats(files);
    return ok;
}

static bool check_raster(search *s, const char *name) {
    if (lv_hashmap_get(&s->seen, lv_text_hash(name)))
        return true;
    if (s->depth == MAX_DEPTH)
        return LV_FAIL(s->err, LV_ERROR_LIMIT, "its references are nested more than %d deep", MAX_DEPTH);
    if (!lv_hashmap_add_key(&s->seen, lv_text_hash(name)) || !add_file(s->files, name))
        return lv_out_of_memory(s->err);
    s->depth++;
    const bool ok = (!is_vrt(s->gdal, name) || check_xml(s, name)) && check_sidecar(s, name, ".aux.xml", check_xml) &&
                    check_sidecar(s, name, ".msk", check_raster) && check_sidecar(s, name, ".ovr", check_raster);
    return --s->depth ? ok && add_own_files(s, name) : ok;
}

bool lv_sources_check(const char *name, lv_paths *files, lv_error *err) {
    lv_gdal_scope scope;
    search s = {.gdal = lv_gdal_enter(&scope, err), .files = files, .err = err};
    if (!s.gdal)
        return false;
    const bool ok = check_raster(&s, name);
    remove_repeats(files);
    lv_hashmap_free(&s.seen, NULL);
    lv_gdal_leave(&scope);
    return ok;
}
