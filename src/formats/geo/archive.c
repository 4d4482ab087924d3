#include "formats/geo/archive.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "core/text.h"
#include "formats/geo/gdal.h"
#include "formats/geo/sources.h"
#include "image/raster.h"

// A download often has previews and tables beside its DEM, so elevation formats come first.
static const char *const RANKS[] = {".vrt", LV_DEM_EXTENSIONS, LV_SAMPLE_EXTENSIONS, LV_PICTURE_EXTENSIONS};

static bool is_gzip(const lv_file *file) {
    return lv_file_starts_with(file, "\x1F\x8B\x08", 3);
}

static bool is_candidate(const char *member, const char *extensions) {
    const bool is_hidden = *lv_path_name(member) == '.'; // macOS adds a file named ._NAME for each
    const bool is_grid_part =
        lv_path_has_extension(member, ".adf") && !lv_text_equal_nocase(lv_path_name(member), "hdr.adf");
    return !is_hidden && !is_grid_part && lv_path_has_extension(member, extensions);
}

static bool choose_member(char *const *members, const char **chosen, lv_error *err) {
    *chosen = NULL;
    for (size_t rank = 0; !*chosen && rank < LV_COUNT(RANKS); rank++) {
        for (char *const *member = members; *member; member++) {
            if (!is_candidate(*member, RANKS[rank]))
                continue;
            if (*chosen)
                return LV_FAIL(err, LV_ERROR_UNSUPPORTED,
                               "holds several rasters, such as %s and %s; unpack it, and open one", *chosen, *member);
            *chosen = *member;
        }
    }
    return *chosen || LV_FAIL(err, LV_ERROR_WRONG_KIND, "the archive holds no raster, going by the names of its files");
}

static bool open_zip(lv_archive *archive, const lv_gdal_scope *scope, const char *path, lv_error *err) {
    char *root = lv_text_format("/vsizip/{%s}", path);
    char **members = root ? scope->gdal->VSIReadDirRecursive(root) : NULL;
    const char *chosen = NULL;
    const bool ok = members ? choose_member(members, &chosen, err)
                            : lv_gdal_fail(scope, "the archive is empty, damaged or cut short", err);
    archive->name = ok ? lv_text_format("%s/%s", root, chosen) : NULL;
    scope->gdal->CSLDestroy(members);
    free(root);
    return ok && (archive->name || lv_out_of_memory(err));
}

// GDAL's own reader keeps the last gzip file that it opened, and would return stale data after the file has changed.
// A gzip file may be several joined together.
static bool gunzip(const lv_file *file, lv_bytes *bytes, lv_error *err) {
    enum { CHUNK = 1 << 20, GZIP_WINDOW_BITS = 16 + MAX_WBITS };
    lv_bytes packed = {0};
    bool ok = lv_file_load(file, LV_RASTER_MAX_FILE, &packed, err);
    z_stream stream = {.next_in = (Bytef *)packed.items, .avail_in = (uInt)packed.count};
    int status = inflateInit2(&stream, GZIP_WINDOW_BITS);
    while (ok && status == Z_OK) {
        ok = bytes->count <= LV_RASTER_MAX_FILE
                 ? LV_RESERVE(bytes, CHUNK) || lv_out_of_memory(err)
                 : LV_FAIL(err, LV_ERROR_LIMIT, "unpacks to more than the limit of %d MiB", LV_RASTER_MAX_FILE >> 20);
        if (!ok)
            break;
        stream.next_out = (Bytef *)bytes->items + bytes->count;
        stream.avail_out = CHUNK;
        status = inflate(&stream, Z_NO_FLUSH);
        bytes->count += CHUNK - stream.avail_out;
        if (status == Z_STREAM_END && stream.avail_in && *stream.next_in)
            status = inflateReset(&stream);
    }
    inflateEnd(&stream);
    free(packed.items);
    return ok && (status == Z_STREAM_END || LV_FAIL(err, LV_ERROR_CORRUPT, "the gzip data is damaged or cut short"));
}

static int length_without_gz(const char *name) {
    return (int)(strlen(name) - (lv_path_has_extension(name, ".gz") ? strlen(".gz") : 0));
}

static bool open_gzip(lv_archive *archive, const lv_gdal *gdal, const char *path, lv_error *err) {
    const char *name = lv_path_name(path);
    archive->name =
        lv_text_format("/vsimem/landview-%p/%.*s", (void *)archive->bytes.items, length_without_gz(name), name);
    VSILFILE *memory = archive->name ? gdal->VSIFileFromMemBuffer(archive->name, (GByte *)archive->bytes.items,
                                                                  archive->bytes.count, false)
                                     : NULL;
    archive->is_in_memory = memory != NULL;
    if (memory)
        gdal->VSIFCloseL(memory);
    return memory || lv_out_of_memory(err);
}

bool lv_archive_open(lv_archive *archive, const lv_file *file, lv_error *err) {
    *archive = (lv_archive){0};
    lv_gdal_scope scope;
    if (!lv_gdal_enter(&scope, err))
        return false;
    char *path = lv_path_absolute(lv_file_path(file));
    const bool ok = (path || lv_out_of_memory(err)) &&
                    (is_gzip(file) ? gunzip(file, &archive->bytes, err) && open_gzip(archive, scope.gdal, path, err)
                                   : open_zip(archive, &scope, path, err));
    free(path);
    lv_gdal_leave(&scope);
    return ok;
}

void lv_archive_close(lv_archive *archive) {
    lv_gdal_scope scope;
    if (archive->is_in_memory && lv_gdal_enter(&scope, &(lv_error){0})) {
        scope.gdal->VSIUnlink(archive->name);
        lv_gdal_leave(&scope);
    }
    free(archive->name);
    free(archive->bytes.items);
    *archive = (lv_archive){0};
}

static char *peek_gzip(const lv_file *file, uint64_t *size, lv_error *err) {
    const char *name = lv_path_name(lv_file_path(file));
    uint8_t last[4] = {0};
    lv_file_read_at(file, lv_file_size(file) - sizeof last, last, sizeof last);
    *size = last[0] | (uint32_t)last[1] << 8 | (uint32_t)last[2] << 16 | (uint32_t)last[3] << 24;
    char *unpacked = lv_text_format("%.*s", length_without_gz(name), name);
    if (!unpacked)
        lv_out_of_memory(err);
    return unpacked;
}

char *lv_archive_peek(const lv_file *file, uint64_t *size, lv_error *err) {
    if (is_gzip(file))
        return peek_gzip(file, size, err);
    lv_archive archive;
    lv_gdal_scope scope;
    VSIStatBufL status;
    if (lv_archive_open(&archive, file, err) && lv_gdal_enter(&scope, err)) {
        *size = scope.gdal->VSIStatL(archive.name, &status) == 0 ? (uint64_t)status.st_size : 0;
        lv_gdal_leave(&scope);
    }
    return archive.name;
}

lv_file *lv_archive_unpack(lv_archive *archive, lv_error *err) {
    return archive->is_in_memory || lv_sources_load(archive->name, LV_RASTER_MAX_FILE, &archive->bytes, err)
               ? lv_file_in_memory(lv_path_name(archive->name), archive->bytes.items, archive->bytes.count, err)
               : NULL;
}

char *lv_archive_find(const char *path, const char *extensions) {
    lv_gdal_scope scope;
    if (!lv_gdal_enter(&scope, &(lv_error){0}))
        return NULL;
    char *absolute = lv_path_absolute(path), *root = absolute ? lv_text_format("/vsizip/{%s}", absolute) : NULL;
    char **members = root ? scope.gdal->VSIReadDirRecursive(root) : NULL, *name = NULL;
    for (char **member = members; member && *member && !name; member++)
        name = is_candidate(*member, extensions) ? lv_text_format("%s/%s", root, *member) : NULL;
    scope.gdal->CSLDestroy(members);
    free(root);
    free(absolute);
    lv_gdal_leave(&scope);
    return name;
}
