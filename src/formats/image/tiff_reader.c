#include "formats/image/tiff.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tiffio.h>

#include "os/thread.h"

// A header that promises more than so many bytes, and so many for each byte of the file, is damaged.
enum { MODEST_SIZE = 64 << 20, BEST_COMPRESSION = 40000 };

enum { MIN_SHARED = 1 << 18 }; // samples, for which more threads are started

enum { MAX_IMAGES = 64 }; // that are looked through for a mask. The others are overviews

struct lv_tiff {
    const lv_file *file;
    uint64_t offset;
    TIFF *handle;
    char cause[256]; // libtiff's first complaint
};

typedef struct layout {
    uint32_t cols, rows;
    uint32_t piece_cols, piece_rows; // of a strip or tile
    uint16_t bits, format, bands, planar, photometric, orientation;
    int bands_of[4]; // each channel of the raster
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

// With no `user` it is a warning, which is about tags that libtiff does not know, such as GeoTIFF's.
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
        // It is opened for reading, so the function for writing is never called.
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

// How a tag's values are handed over depends on whether this release of libtiff knows the tag.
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
    TIFF *h = tiff->handle;
    *l = (layout){.photometric = PHOTOMETRIC_MINISBLACK};
    TIFFGetField(h, TIFFTAG_IMAGEWIDTH, &l->cols);
    TIFFGetField(h, TIFFTAG_IMAGELENGTH, &l->rows);
    TIFFGetField(h, TIFFTAG_PHOTOMETRIC, &l->photometric);
    TIFFGetFieldDefaulted(h, TIFFTAG_BITSPERSAMPLE, &l->bits);
    TIFFGetFieldDefaulted(h, TIFFTAG_SAMPLEFORMAT, &l->format);
    TIFFGetFieldDefaulted(h, TIFFTAG_SAMPLESPERPIXEL, &l->bands);
    TIFFGetFieldDefaulted(h, TIFFTAG_PLANARCONFIG, &l->planar);
    TIFFGetFieldDefaulted(h, TIFFTAG_ORIENTATION, &l->orientation);
    l->piece_cols = l->cols;
    TIFFGetField(h, TIFFTAG_TILEWIDTH, &l->piece_cols);
    TIFFGetFieldDefaulted(h, TIFFIsTiled(h) ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, &l->piece_rows);
    if (!TIFFIsTiled(h) && l->piece_rows > l->rows)
        l->piece_rows = l->rows;
    const double bytes = lv_max(l->cols, l->piece_cols) * lv_max(l->rows, l->piece_rows) * l->bands * l->bits / 8;
    if (!l->piece_cols || !l->piece_rows || bytes > MODEST_SIZE + (double)lv_file_size(tiff->file) * BEST_COMPRESSION)
        return LV_FAIL(err, LV_ERROR_CORRUPT,
                       "the TIFF is damaged: it is too small for %u x %u samples in pieces of %u x %u", l->cols,
                       l->rows, l->piece_cols, l->piece_rows);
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

// The first band, or the first three if they are colours, and then the one that is alpha.
static int choose_bands(const lv_tiff *tiff, layout *l) {
    uint16_t extra_count = 0, *extras = NULL;
    TIFFGetField(tiff->handle, TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
    int count = l->bands >= 3 && (l->photometric == PHOTOMETRIC_RGB || l->bits == 8) ? 3 : 1;
    for (int i = 0; i < count; i++)
        l->bands_of[i] = i;
    for (int i = 0; i < extra_count && count % 2; i++)
        if (extras[i] != EXTRASAMPLE_UNSPECIFIED && l->bands - extra_count + i >= count)
            l->bands_of[count++] = l->bands - extra_count + i;
    return count;
}

typedef struct piece {
    uint32_t left, top;
    uint16_t plane;
    const uint8_t *bytes; // NULL where the file leaves it out
} piece;

static size_t bands_in_piece(const layout *l) {
    return l->planar == PLANARCONFIG_SEPARATE ? 1 : l->bands;
}

static size_t line_bytes(const layout *l) {
    return ((size_t)l->piece_cols * bands_in_piece(l) * l->bits + 7) / 8;
}

// One that is not stored as the raster holds it: a 16-bit float, or a few bits that are packed from the high end.
static double narrow_sample(const layout *l, const uint8_t *line, size_t index) {
    uint16_t value = 0;
    if (l->bits == 16)
        memcpy(&value, line + 2 * index, 2);
    for (size_t bit = index * l->bits; l->bits < 16 && bit < (index + 1) * l->bits; bit++)
        value = (uint16_t)(value << 1 | (line[bit / 8] >> (7 - bit % 8) & 1));
    return l->bits == 16 ? lv_half_float(value) : value;
}

static void place_row(const layout *l, piece p, uint32_t line, double absent, lv_raster *raster) {
    const bool is_planar = l->planar == PLANARCONFIG_SEPARATE;
    const size_t size = lv_sample_bytes_of(raster->type), channels = (size_t)raster->channels, step = bands_in_piece(l);
    const size_t count = l->cols - p.left < l->piece_cols ? l->cols - p.left : l->piece_cols;
    const size_t first = lv_raster_index(raster, (int)p.left, (int)(p.top + line));
    const uint8_t *from = p.bytes ? p.bytes + line * line_bytes(l) : NULL;
    if (from && 8 * size == l->bits && step == channels) {
        memcpy((uint8_t *)raster->samples + first * size, from, count * channels * size);
        return;
    }
    for (size_t channel = 0; channel < channels; channel++) {
        const size_t band = (size_t)l->bands_of[channel], skip = is_planar ? 0 : band;
        for (size_t i = 0, to = first + channel; i < count && (!is_planar || band == p.plane); i++, to += channels) {
            if (from && 8 * size == l->bits)
                memcpy((uint8_t *)raster->samples + to * size, from + (i * step + skip) * size, size);
            else
                lv_raster_set(raster, to, from ? narrow_sample(l, from, i * step + skip) : absent);
        }
    }
}

static bool read_piece(lv_tiff *tiff, const layout *l, piece p, uint8_t *buffer, double absent, lv_raster *raster,
                       lv_error *err) {
    TIFF *h = tiff->handle;
    const bool is_tiled = TIFFIsTiled(h);
    const uint32_t index =
        is_tiled ? TIFFComputeTile(h, p.left, p.top, 0, p.plane) : TIFFComputeStrip(h, p.top, p.plane);
    const uint32_t lines = l->rows - p.top < l->piece_rows ? l->rows - p.top : l->piece_rows;
    const tmsize_t size = (tmsize_t)((is_tiled ? l->piece_rows : lines) * line_bytes(l));
    if (TIFFGetStrileByteCount(h, index) || TIFFGetStrileOffset(h, index)) {
        p.bytes = buffer;
        if ((is_tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(h, index, buffer, size) != size) {
            char where[32];
            snprintf(where, sizeof where, "%s %u", is_tiled ? "tile" : "strip", index);
            return fail(tiff, where, err);
        }
    }
    for (uint32_t line = 0; line < lines; line++)
        place_row(l, p, line, absent, raster);
    return true;
}

// A libtiff handle is for one thread, so each opens the file again, and they take pieces in turn.
typedef struct decoding {
    lv_tiff *tiff;
    const layout *layout;
    double absent;
    lv_raster *raster;
    uint64_t across, down, count; // of pieces
    tdir_t directory;
    _Atomic uint64_t next;
    struct setback {
        uint64_t piece;
        lv_error err;
    } setbacks[LV_MAX_THREADS];
} decoding;

static void decode_parts(void *context, int thread) {
    decoding *d = context;
    const layout *l = d->layout;
    struct setback *setback = &d->setbacks[thread];
    lv_tiff *tiff = thread ? lv_tiff_open(d->tiff->file, &(lv_error){0}) : d->tiff;
    const bool is_open = tiff && (!thread || !d->directory || TIFFSetDirectory(tiff->handle, d->directory));
    uint8_t *buffer = is_open ? calloc(l->piece_rows, line_bytes(l)) : NULL;
    if (!buffer && !thread) // without a helper, the first thread merely has more to do
        lv_out_of_memory(&setback->err);
    while (buffer && !setback->err.code && (setback->piece = d->next++) < d->count) {
        const uint64_t at = setback->piece;
        const piece p = {(uint32_t)(at % d->across * l->piece_cols),
                         (uint32_t)(at / d->across % d->down * l->piece_rows),
                         (uint16_t)l->bands_of[at / d->across / d->down], NULL};
        if (!read_piece(tiff, l, p, buffer, d->absent, d->raster, &setback->err))
            d->next = d->count;
    }
    free(buffer);
    if (thread)
        lv_tiff_close(tiff);
}

// Of several faults, the first in the file is told.
static bool decode(decoding *d, int planes, lv_error *err) {
    const layout *l = d->layout;
    d->across = ((uint64_t)l->cols + l->piece_cols - 1) / l->piece_cols;
    d->down = ((uint64_t)l->rows + l->piece_rows - 1) / l->piece_rows;
    d->count = d->across * d->down * (uint64_t)planes;
    d->directory = TIFFCurrentDirectory(d->tiff->handle);
    const bool is_worth_sharing =
        lv_raster_area(d->raster) >= MIN_SHARED && l->piece_rows * line_bytes(l) <= MODEST_SIZE;
    lv_parallel_for(is_worth_sharing ? (int)lv_min(lv_thread_count(), (double)d->count) : 1, decode_parts, d);
    const struct setback *first = NULL;
    for (const struct setback *s = d->setbacks; s < d->setbacks + LV_MAX_THREADS; s++)
        first = s->err.code && (!first || s->piece < first->piece) ? s : first;
    if (first)
        *err = first->err;
    return !first;
}

static bool read_as_stored(lv_tiff *tiff, layout *l, double absent, lv_raster *raster, lv_error *err) {
    lv_sample_type type;
    if (!find_type(l, &type, err) || !lv_raster_new(raster, l->cols, l->rows, choose_bands(tiff, l), type, err) ||
        !lv_raster_check_claim(raster, lv_file_size(tiff->file), err))
        return false;
    raster->white = l->bits % 8 ? (1 << l->bits) - 1 : raster->white;
    const double min = lv_sample_is_unsigned(type) ? 0 : -raster->white - 1;
    absent = lv_sample_is_float(type) ? (fabs(absent) < 1e38 ? absent : NAN) : lv_clamp(absent, min, raster->white);
    const int planes = l->planar == PLANARCONFIG_SEPARATE ? raster->channels : 1;
    return decode(&(decoding){tiff, l, absent, raster}, planes, err);
}

// libtiff gives each pixel as one number, with red in the low byte.
static bool read_as_colours(lv_tiff *tiff, const layout *l, lv_raster *raster, lv_error *err) {
    if (!lv_raster_new(raster, l->cols, l->rows, 4, LV_SAMPLE_U8, err) ||
        !lv_raster_check_claim(raster, lv_file_size(tiff->file), err))
        return false;
    if (!TIFFReadRGBAImageOriented(tiff->handle, l->cols, l->rows, raster->samples, l->orientation, 1))
        return fail(tiff, "the picture", err);
    lv_raster_from_order(&(lv_raster){raster->cols, raster->rows, 1, LV_SAMPLE_U32, 0, raster->samples}, false);
    return true;
}

static void invert(lv_raster *raster) {
    for (size_t at = 0, end = lv_raster_index(raster, 0, raster->rows); at < end; at += (size_t)raster->channels)
        lv_raster_set(raster, at, raster->white - lv_raster_get(raster, at));
}

bool lv_tiff_samples(lv_tiff *tiff, lv_tiff_options options, lv_raster *raster, lv_error *err) {
    layout l;
    *tiff->cause = '\0';
    if (!read_layout(tiff, &l, err))
        return false;
    const bool is_as_stored = l.photometric <= PHOTOMETRIC_RGB || l.photometric == PHOTOMETRIC_MASK ||
                              (l.photometric == PHOTOMETRIC_PALETTE && options.are_measurements);
    if (!(is_as_stored ? read_as_stored(tiff, &l, options.absent, raster, err)
                       : read_as_colours(tiff, &l, raster, err)))
        return false;
    if (is_as_stored && l.photometric == PHOTOMETRIC_MINISWHITE && !options.are_measurements &&
        lv_sample_is_unsigned(raster->type))
        invert(raster);
    lv_raster_flip(raster, l.orientation == ORIENTATION_TOPRIGHT || l.orientation == ORIENTATION_BOTRIGHT,
                   l.orientation == ORIENTATION_BOTRIGHT || l.orientation == ORIENTATION_BOTLEFT);
    return true;
}

bool lv_tiff_find_mask(lv_tiff *tiff) {
    uint32_t type = 0;
    for (int i = 0; type != FILETYPE_MASK && i < MAX_IMAGES && TIFFReadDirectory(tiff->handle); i++)
        TIFFGetFieldDefaulted(tiff->handle, TIFFTAG_SUBFILETYPE, &type);
    return type == FILETYPE_MASK;
}

bool lv_tiff_read(const lv_file *file, lv_raster *raster, lv_error *err) {
    lv_tiff *tiff = lv_tiff_open(file, err);
    const bool ok = tiff && lv_tiff_samples(tiff, (lv_tiff_options){0}, raster, err);
    lv_tiff_close(tiff);
    return ok;
}
