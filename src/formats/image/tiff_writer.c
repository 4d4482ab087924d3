#include "formats/image/tiff.h"

#include <stdlib.h>
#include <string.h>
#include <tiffio.h>

// The largest raster takes 1 GiB, so a `long` holds every offset and BigTIFF is not needed.

static tmsize_t on_read(thandle_t stream, void *buffer, tmsize_t size) {
    return (tmsize_t)fread(buffer, 1, (size_t)size, stream);
}

static tmsize_t on_write(thandle_t stream, void *buffer, tmsize_t size) {
    return (tmsize_t)fwrite(buffer, 1, (size_t)size, stream);
}

static toff_t on_seek(thandle_t stream, toff_t offset, int whence) {
    return (toff_t)(fseek(stream, (long)offset, whence) == 0 ? ftell(stream) : -1);
}

static toff_t on_size(thandle_t stream) {
    return on_seek(stream, 0, SEEK_END);
}

// The caller owns the stream, so it stays open.
static int on_close(thandle_t stream) {
    return fflush(stream);
}

// Keeps the first error message.
__attribute__((format(printf, 4, 0))) static int on_error(TIFF *tiff, void *user, const char *module,
                                                          const char *format, va_list args) {
    (void)tiff, (void)module;
    lv_error *first_error = user;
    if (!*first_error->message)
        vsnprintf(first_error->message, sizeof first_error->message, format, args);
    return 1;
}

// Some releases of libtiff already know the tag, and may then expect its values without a count.
static bool set_tag(TIFF *tiff, const lv_tiff_tag *tag) {
    static char name[] = "private"; // never modified, but libtiff's type is not const
    const TIFFDataType types[] = {
        [LV_TIFF_SHORTS] = TIFF_SHORT, [LV_TIFF_DOUBLES] = TIFF_DOUBLE, [LV_TIFF_TEXT] = TIFF_ASCII};
    const TIFFFieldInfo info = {
        tag->tag, TIFF_VARIABLE, TIFF_VARIABLE, types[tag->type], FIELD_CUSTOM, true, tag->type != LV_TIFF_TEXT, name};
    if (!TIFFFindField(tiff, tag->tag, TIFF_ANY) && TIFFMergeFieldInfo(tiff, &info, 1) != 0)
        return false;
    if (!TIFFFieldPassCount(TIFFFindField(tiff, tag->tag, TIFF_ANY)))
        return TIFFSetField(tiff, tag->tag, tag->values);
    const size_t count = tag->type == LV_TIFF_TEXT ? strlen(tag->values) + 1 : tag->count;
    return TIFFSetField(tiff, tag->tag, (uint32_t)count, tag->values);
}

static bool set_layout(TIFF *tiff, const lv_rows *rows) {
    return TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, (uint32_t)rows->cols) &&
           TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, (uint32_t)rows->rows) &&
           TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, 1) && TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 32) &&
           TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP) &&
           TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK) &&
           TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) &&
           TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, TIFFDefaultStripSize(tiff, 0));
}

bool lv_tiff_write_floats(FILE *stream, const lv_rows *rows, const lv_tiff_tag *tags, size_t tag_count, lv_error *err) {
    const size_t row_size = (size_t)rows->cols * sizeof(float);
    lv_error first_error = {0};
    void *copy = malloc(row_size); // libtiff may change the row that it is given
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    TIFF *tiff = NULL;
    if (copy && options) {
        TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, &first_error);
        tiff = TIFFClientOpenExt("", "w", stream, on_read, on_write, on_seek, on_close, on_size, NULL, NULL, options);
    }
    bool ok = tiff && set_layout(tiff, rows);
    for (size_t i = 0; ok && i < tag_count; i++)
        ok = !tags[i].count || set_tag(tiff, &tags[i]);
    for (int row = 0; ok && row < rows->rows; row++)
        ok = TIFFWriteScanline(tiff, memcpy(copy, rows->get(rows->context, row), row_size), (uint32_t)row, 0) == 1;
    ok = ok && TIFFFlush(tiff);
    if (tiff)
        TIFFClose(tiff);
    TIFFOpenOptionsFree(options);
    free(copy);
    return ok || (*first_error.message ? LV_FAIL(err, LV_ERROR_IO, "%s", first_error.message) : lv_out_of_memory(err));
}
