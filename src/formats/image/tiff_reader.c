#include "formats/image/tiff.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tiffio.h>

#include "os/thread.h"

// A header is treated as damaged if it claims more than PLAUSIBLE_BYTES plus this ratio times the file's size.
enum { PLAUSIBLE_BYTES = 64 << 20, MAX_COMPRESSION_RATIO = 40000 };

enum { MIN_PARALLEL_SAMPLES = 1 << 18 }; // smaller images are decoded on one thread

enum { MAX_IMAGES = 64 }; // searched for a mask. A file's other images are overviews

struct lv_tiff {
    const lv_file *file;
    uint64_t offset;
    TIFF *handle;
    char cause[256]; // libtiff's first error message
};

typedef struct layout {
    uint32_t cols, rows;
    uint32_t chunk_cols, chunk_rows; // a chunk is a strip or a tile
    uint16_t bits, format, bands, planar, photometric, orientation;
    int channel_bands[4]; // the band that each channel of the raster comes from
} layout;

bool lv_tiff_has_signature(const lv_file *file) {
    return lv_file_starts_with(file, "II*\0", 4) || lv_file_starts_with(file, "MM\0*", 4) ||
           lv_file_starts_with(file, "II+\0\x08\0", 6) || lv_file_starts_with(file, "MM\0+\0\x08", 6);
}

static tmsize_t on_read(thandle_t user, void *buffer, tmsize_t size) {
    lv_tiff *tiff = user;
    const size_t got = lv_file_read_at(tiff->file, tiff->offset, buffer, (size_t)size);
    tiff->offset += got;
    return (tmsize_t)got;
}

static toff_t on_size(thandle_t user) {
    return lv_file_size(((const lv_tiff *)user)->file);
}

static toff_t on_seek(thandle_t user, toff_t offset, int whence) {
    lv_tiff *tiff = user;
    tiff->offset = offset + (whence == SEEK_CUR ? tiff->offset : whence == SEEK_END ? on_size(user) : 0);
    return tiff->offset;
}

static int on_close(thandle_t user) {
    (void)user;
    return 0;
}

// Keeps the first error. Warnings arrive with a NULL `user` and are ignored: they are about tags that libtiff does not
// know, such as GeoTIFF's.
__attribute__((format(printf, 4, 0))) static int on_message(TIFF *handle, void *user, const char *module,
                                                            const char *format, va_list args) {
    (void)handle;
    (void)module;
    lv_tiff *tiff = user;
    if (tiff && !*tiff->cause)
        vsnprintf(tiff->cause, sizeof tiff->cause, format, args);
    return 1;
}

static bool fail(const lv_tiff *tiff, const char *where, lv_error *err) {
    return LV_FAIL(err, LV_ERROR_CORRUPT, "%s of the TIFF cannot be read: %s", where,
                   *tiff->cause ? tiff->cause : "it is damaged or cut short");
}

lv_tiff *lv_tiff_open(const lv_file *file, lv_error *err) {
    lv_tiff *tiff = calloc(1, sizeof *tiff);
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (tiff && options) {
        tiff->file = file;
        TIFFOpenOptionsSetErrorHandlerExtR(options, on_message, tiff);
        TIFFOpenOptionsSetWarningHandlerExtR(options, on_message, NULL);
        // The file is opened for reading, so the write callback is never called.
        tiff->handle =
            TIFFClientOpenExt("", "rm", tiff, on_read, on_read, on_seek, on_close, on_size, NULL, NULL, options);
    }
    TIFFOpenOptionsFree(options);
    if (tiff && tiff->handle)
        return tiff;
    if (tiff)
        fail(tiff, "the directory", err);
    else
        lv_out_of_memory(err);
    free(tiff);
    return NULL;
}

void lv_tiff_close(lv_tiff *tiff) {
    if (tiff)
        TIFFClose(tiff->handle);
    free(tiff);
}

// The way that libtiff returns a tag's values depends on whether this release of it knows the tag.
static size_t get_values(const lv_tiff *tiff, uint32_t tag, TIFFDataType type, const void **values) {
    const TIFFField *field = TIFFFindField(tiff->handle, tag, TIFF_ANY);
    uint32_t count = 0;
    uint16_t short_count = 0;
    *values = NULL;
    if (!field || TIFFFieldDataType(field) != type)
        return 0;
    if (!TIFFFieldPassCount(field))
        return type == TIFF_ASCII && TIFFGetField(tiff->handle, tag, values) && *values ? strlen(*values) : 0;
    if (TIFFFieldReadCount(field) == TIFF_VARIABLE2)
        return TIFFGetField(tiff->handle, tag, &count, values) && *values ? count : 0;
    return TIFFGetField(tiff->handle, tag, &short_count, values) && *values ? short_count : 0;
}

size_t lv_tiff_doubles(const lv_tiff *tiff, uint32_t tag, const double **values) {
    const void *found;
    const size_t count = get_values(tiff, tag, TIFF_DOUBLE, &found);
    *values = found;
    return count;
}

size_t lv_tiff_shorts(const lv_tiff *tiff, uint32_t tag, const uint16_t **values) {
    const void *found;
    const size_t count = get_values(tiff, tag, TIFF_SHORT, &found);
    *values = found;
    return count;
}

void lv_tiff_text(const lv_tiff *tiff, uint32_t tag, char *text, size_t size) {
    const void *found;
    const size_t count = get_values(tiff, tag, TIFF_ASCII, &found);
    snprintf(text, size, "%.*s", (int)(count < size ? count : size), count ? (const char *)found : "");
}

static bool read_layout(const lv_tiff *tiff, layout *l, lv_error *err) {
    TIFF *handle = tiff->handle;
    *l = (layout){.photometric = PHOTOMETRIC_MINISBLACK};
    TIFFGetField(handle, TIFFTAG_IMAGEWIDTH, &l->cols);
    TIFFGetField(handle, TIFFTAG_IMAGELENGTH, &l->rows);
    TIFFGetField(handle, TIFFTAG_PHOTOMETRIC, &l->photometric);
    TIFFGetFieldDefaulted(handle, TIFFTAG_BITSPERSAMPLE, &l->bits);
    TIFFGetFieldDefaulted(handle, TIFFTAG_SAMPLEFORMAT, &l->format);
    TIFFGetFieldDefaulted(handle, TIFFTAG_SAMPLESPERPIXEL, &l->bands);
    TIFFGetFieldDefaulted(handle, TIFFTAG_PLANARCONFIG, &l->planar);
    TIFFGetFieldDefaulted(handle, TIFFTAG_ORIENTATION, &l->orientation);
    l->chunk_cols = l->cols;
    TIFFGetField(handle, TIFFTAG_TILEWIDTH, &l->chunk_cols);
    TIFFGetFieldDefaulted(handle, TIFFIsTiled(handle) ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, &l->chunk_rows);
    if (!TIFFIsTiled(handle) && l->chunk_rows > l->rows)
        l->chunk_rows = l->rows;
    const double bytes = lv_max(l->cols, l->chunk_cols) * lv_max(l->rows, l->chunk_rows) * l->bands * l->bits / 8;
    if (!l->chunk_cols || !l->chunk_rows ||
        bytes > PLAUSIBLE_BYTES + (double)lv_file_size(tiff->file) * MAX_COMPRESSION_RATIO)
        return LV_FAIL(err, LV_ERROR_CORRUPT,
                       "the TIFF is damaged: it is too small for %u x %u samples in strips or tiles of %u x %u",
                       l->cols, l->rows, l->chunk_cols, l->chunk_rows);
    return l->orientation <= ORIENTATION_BOTLEFT ||
           LV_FAIL(err, LV_ERROR_UNSUPPORTED, "the TIFF is stored on its side (orientation %u); save it upright",
                   l->orientation);
}

static bool find_type(const layout *l, lv_sample_type *type, lv_error *err) {
    const int size = l->bits == 32 ? 2 : l->bits > 16 || !l->bits ? -1 : l->bits > 8;
    if (l->format == SAMPLEFORMAT_IEEEFP && (l->bits == 16 || l->bits == 32 || l->bits == 64))
        *type = l->bits == 64 ? LV_SAMPLE_F64 : LV_SAMPLE_F32;
    else if (size >= 0 && l->bits % 8 == 0 && l->format == SAMPLEFORMAT_INT)
        *type = (lv_sample_type)(LV_SAMPLE_I8 + size);
    else if (size >= 0 && (l->format == SAMPLEFORMAT_UINT || l->format == SAMPLEFORMAT_VOID))
        *type = (lv_sample_type)(LV_SAMPLE_U8 + size);
    else
        return LV_FAIL(err, LV_ERROR_UNSUPPORTED,
                       "the TIFF has samples of %u bits in format %u; save it as 16-bit integers or 32-bit floats",
                       l->bits, l->format);
    return true;
}

// Chooses the first band, or the first three if they are colours, and then any alpha band. Returns how many.
static int choose_bands(const lv_tiff *tiff, layout *l) {
    uint16_t extra_count = 0, *extras = NULL;
    TIFFGetField(tiff->handle, TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
    int count = l->bands >= 3 && (l->photometric == PHOTOMETRIC_RGB || l->bits == 8) ? 3 : 1;
    for (int i = 0; i < count; i++)
        l->channel_bands[i] = i;
    for (int i = 0; i < extra_count && count % 2; i++)
        if (extras[i] != EXTRASAMPLE_UNSPECIFIED && l->bands - extra_count + i >= count)
            l->channel_bands[count++] = l->bands - extra_count + i;
    return count;
}

typedef struct chunk {
    uint32_t left, top;
    uint16_t plane;
    const uint8_t *bytes; // NULL if a sparse file omits the chunk
} chunk;

static size_t bands_in_chunk(const layout *l) {
    return l->planar == PLANARCONFIG_SEPARATE ? 1 : l->bands;
}

static size_t line_bytes(const layout *l) {
    return ((size_t)l->chunk_cols * bands_in_chunk(l) * l->bits + 7) / 8;
}

// Reads a sample whose stored form differs from the raster's: a half float, or under 16 bits packed from the high end.
static double unpack_sample(const layout *l, const uint8_t *line, size_t index) {
    uint16_t value = 0;
    if (l->bits == 16)
        memcpy(&value, line + 2 * index, 2);
    for (size_t bit = index * l->bits; l->bits < 16 && bit < (index + 1) * l->bits; bit++)
        value = (uint16_t)(value << 1 | (line[bit / 8] >> (7 - bit % 8) & 1));
    return l->bits == 16 ? lv_half_float(value) : value;
}

static void copy_row(const layout *l, chunk c, uint32_t line, lv_raster *raster) {
    const bool is_planar = l->planar == PLANARCONFIG_SEPARATE;
    const size_t size = lv_sample_bytes_of(raster->type), channels = (size_t)raster->channels, step = bands_in_chunk(l);
    const size_t count = l->cols - c.left < l->chunk_cols ? l->cols - c.left : l->chunk_cols;
    const size_t first = lv_raster_index(raster, (int)c.left, (int)(c.top + line));
    const uint8_t *from = c.bytes ? c.bytes + line * line_bytes(l) : NULL;
    if (from && 8 * size == l->bits && step == channels) {
        memcpy((uint8_t *)raster->samples + first * size, from, count * channels * size);
        return;
    }
    for (size_t channel = 0; channel < channels; channel++) {
        const size_t band = (size_t)l->channel_bands[channel], skip = is_planar ? 0 : band;
        for (size_t i = 0, to = first + channel; i < count && (!is_planar || band == c.plane); i++, to += channels) {
            if (from && 8 * size == l->bits)
                memcpy((uint8_t *)raster->samples + to * size, from + (i * step + skip) * size, size);
            else
                lv_raster_set(raster, to, from ? unpack_sample(l, from, i * step + skip) : 0);
        }
    }
}

static bool read_chunk(lv_tiff *tiff, const layout *l, chunk c, uint8_t *buffer, lv_raster *raster, lv_error *err) {
    TIFF *handle = tiff->handle;
    const bool is_tiled = TIFFIsTiled(handle);
    const uint32_t index =
        is_tiled ? TIFFComputeTile(handle, c.left, c.top, 0, c.plane) : TIFFComputeStrip(handle, c.top, c.plane);
    const uint32_t lines = l->rows - c.top < l->chunk_rows ? l->rows - c.top : l->chunk_rows;
    const tmsize_t size = (tmsize_t)((is_tiled ? l->chunk_rows : lines) * line_bytes(l));
    if (TIFFGetStrileByteCount(handle, index) || TIFFGetStrileOffset(handle, index)) {
        c.bytes = buffer;
        if ((is_tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(handle, index, buffer, size) != size) {
            char where[32];
            snprintf(where, sizeof where, "%s %u", is_tiled ? "tile" : "strip", index);
            return fail(tiff, where, err);
        }
    }
    for (uint32_t line = 0; line < lines; line++)
        copy_row(l, c, line, raster);
    return true;
}

// A libtiff handle is not thread-safe, so each thread opens the file again. The threads take chunks from a shared
// counter.
typedef struct decode_job {
    lv_tiff *tiff;
    const layout *layout;
    lv_raster *raster;
    uint64_t across, down, count; // in chunks
    _Atomic uint64_t next;
    struct failure {
        uint64_t chunk;
        lv_error err;
    } failures[LV_MAX_THREADS];
} decode_job;

static void decode_chunks(void *context, int thread) {
    decode_job *job = context;
    const layout *l = job->layout;
    struct failure *failure = &job->failures[thread];
    lv_tiff *tiff = thread ? lv_tiff_open(job->tiff->file, &(lv_error){0}) : job->tiff;
    uint8_t *buffer = tiff ? calloc(l->chunk_rows, line_bytes(l)) : NULL;
    if (!buffer && !thread) // if any other thread cannot start, the rest do its work
        lv_out_of_memory(&failure->err);
    while (buffer && !failure->err.code && (failure->chunk = job->next++) < job->count) {
        const uint64_t at = failure->chunk;
        const chunk c = {.left = (uint32_t)(at % job->across * l->chunk_cols),
                         .top = (uint32_t)(at / job->across % job->down * l->chunk_rows),
                         .plane = (uint16_t)l->channel_bands[at / job->across / job->down]};
        if (!read_chunk(tiff, l, c, buffer, job->raster, &failure->err))
            job->next = job->count;
    }
    free(buffer);
    if (thread)
        lv_tiff_close(tiff);
}

// If several chunks fail, reports the first in the file, so that the error does not depend on timing.
static bool decode(decode_job *job, int planes, lv_error *err) {
    const layout *l = job->layout;
    job->across = ((uint64_t)l->cols + l->chunk_cols - 1) / l->chunk_cols;
    job->down = ((uint64_t)l->rows + l->chunk_rows - 1) / l->chunk_rows;
    job->count = job->across * job->down * (uint64_t)planes;
    const bool is_parallel =
        lv_raster_area(job->raster) >= MIN_PARALLEL_SAMPLES && l->chunk_rows * line_bytes(l) <= PLAUSIBLE_BYTES;
    lv_parallel_for(is_parallel ? (int)lv_min(lv_thread_count(), (double)job->count) : 1, decode_chunks, job);
    const struct failure *first = NULL;
    for (const struct failure *f = job->failures; f < job->failures + LV_MAX_THREADS; f++)
        first = f->err.code && (!first || f->chunk < first->chunk) ? f : first;
    if (first)
        *err = first->err;
    return !first;
}

static bool read_as_stored(lv_tiff *tiff, layout *l, lv_raster *raster, lv_error *err) {
    lv_sample_type type;
    if (!find_type(l, &type, err) || !lv_raster_new(raster, l->cols, l->rows, choose_bands(tiff, l), type, err) ||
        !lv_raster_check_claim(raster, lv_file_size(tiff->file), err))
        return false;
    raster->white = l->bits % 8 ? (1 << l->bits) - 1 : raster->white;
    const int planes = l->planar == PLANARCONFIG_SEPARATE ? raster->channels : 1;
    return decode(&(decode_job){.tiff = tiff, .layout = l, .raster = raster}, planes, err);
}

// libtiff converts each pixel to a 32-bit integer, with red in the low byte.
static bool read_as_colours(lv_tiff *tiff, const layout *l, lv_raster *raster, lv_error *err) {
    if (!lv_raster_new(raster, l->cols, l->rows, 4, LV_SAMPLE_U8, err) ||
        !lv_raster_check_claim(raster, lv_file_size(tiff->file), err))
        return false;
    if (!TIFFReadRGBAImageOriented(tiff->handle, l->cols, l->rows, raster->samples, l->orientation, 1))
        return fail(tiff, "the image", err);
    lv_raster as_integers = {
        .cols = raster->cols, .rows = raster->rows, .channels = 1, .type = LV_SAMPLE_U32, .samples = raster->samples};
    lv_raster_from_order(&as_integers, false);
    return true;
}

static void invert(lv_raster *raster) {
    for (size_t at = 0, end = lv_raster_index(raster, 0, raster->rows); at < end; at += (size_t)raster->channels)
        lv_raster_set(raster, at, raster->white - lv_raster_get(raster, at));
}

static bool read_samples(lv_tiff *tiff, lv_raster *raster, lv_error *err) {
    layout l;
    *tiff->cause = '\0';
    if (!read_layout(tiff, &l, err))
        return false;
    const bool is_as_stored = l.photometric <= PHOTOMETRIC_RGB || l.photometric == PHOTOMETRIC_MASK;
    if (!(is_as_stored ? read_as_stored(tiff, &l, raster, err) : read_as_colours(tiff, &l, raster, err)))
        return false;
    if (is_as_stored && l.photometric == PHOTOMETRIC_MINISWHITE && lv_sample_is_unsigned(raster->type))
        invert(raster);
    lv_raster_flip(raster, l.orientation == ORIENTATION_TOPRIGHT || l.orientation == ORIENTATION_BOTRIGHT,
                   l.orientation == ORIENTATION_BOTRIGHT || l.orientation == ORIENTATION_BOTLEFT);
    return true;
}

static bool has_mask(lv_tiff *tiff) {
    uint32_t type = 0;
    for (int i = 0; type != FILETYPE_MASK && i < MAX_IMAGES && TIFFReadDirectory(tiff->handle); i++)
        TIFFGetFieldDefaulted(tiff->handle, TIFFTAG_SUBFILETYPE, &type);
    return type == FILETYPE_MASK;
}

bool lv_tiff_needs_gdal(const lv_file *file) {
    static const uint32_t tags[] = {LV_TIFF_PIXEL_SCALE, LV_TIFF_TIE_POINTS,    LV_TIFF_TRANSFORMATION,
                                    LV_TIFF_GEO_KEYS,    LV_TIFF_GDAL_METADATA, LV_TIFF_GDAL_NODATA};
    static const TIFFDataType types[] = {TIFF_DOUBLE, TIFF_DOUBLE, TIFF_DOUBLE, TIFF_SHORT, TIFF_ASCII, TIFF_ASCII};
    lv_tiff *tiff = lv_tiff_has_signature(file) ? lv_tiff_open(file, &(lv_error){0}) : NULL;
    bool needs_gdal = false;
    for (size_t i = 0; tiff && i < LV_COUNT(tags); i++)
        needs_gdal |= get_values(tiff, tags[i], types[i], &(const void *){NULL}) > 0;
    needs_gdal = tiff && (needs_gdal || has_mask(tiff));
    lv_tiff_close(tiff);
    return needs_gdal;
}

bool lv_tiff_read(const lv_file *file, lv_raster *raster, lv_error *err) {
    lv_tiff *tiff = lv_tiff_open(file, err);
    const bool ok = tiff && read_samples(tiff, raster, err);
    lv_tiff_close(tiff);
    return ok;
}
