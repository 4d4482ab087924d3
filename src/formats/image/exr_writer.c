#include "formats/image/exr.h"

#include <limits.h>
#include <openexr.h>

typedef struct encoder {
    FILE *stream;
    uint64_t position;
    bool cannot_seek;
} encoder;

static void ignore_error(exr_const_context_t exr, exr_result_t code, const char *message) {
    (void)exr;
    (void)code;
    (void)message;
}

// The library skips the table of row offsets, which follows the header, and returns to it last.
static int64_t on_write(exr_const_context_t exr, void *user, const void *buffer, uint64_t size, uint64_t offset,
                        exr_stream_error_func_ptr_t report) {
    (void)exr;
    (void)report;
    encoder *e = user;
    e->cannot_seek |= offset != e->position && (offset > LONG_MAX || fseek(e->stream, (long)offset, SEEK_SET) != 0);
    e->position = offset + size;
    return e->cannot_seek ? -1 : (int64_t)fwrite(buffer, 1, (size_t)size, e->stream);
}

static exr_result_t write_header(exr_context_t exr, const lv_rows *rows, const lv_png_text *text, bool as_rgb) {
    static const char *const grey[] = {"Y", NULL}, *const rgb[] = {"B", "G", "R", NULL};
    int part = 0;
    exr_result_t result = exr_add_part(exr, NULL, EXR_STORAGE_SCANLINE, &part);
    if (result == EXR_ERR_SUCCESS)
        result = exr_initialize_required_attr_simple(exr, part, rows->cols, rows->rows, EXR_COMPRESSION_NONE);
    for (const char *const *name = as_rgb ? rgb : grey; result == EXR_ERR_SUCCESS && *name; name++)
        result = exr_add_channel(exr, part, *name, EXR_PIXEL_FLOAT, EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1);
    if (result == EXR_ERR_SUCCESS)
        result = exr_attr_set_string(exr, part, text->keyword, text->text);
    return result == EXR_ERR_SUCCESS ? exr_write_header(exr) : result;
}

static exr_result_t write_row(exr_context_t exr, const lv_rows *rows, int row) {
    exr_chunk_info_t chunk = {0};
    exr_encode_pipeline_t pipeline = {0};
    exr_result_t result = exr_write_scanline_chunk_info(exr, 0, row, &chunk);
    if (result == EXR_ERR_SUCCESS)
        result = exr_encoding_initialize(exr, 0, &chunk, &pipeline);
    if (result != EXR_ERR_SUCCESS)
        return result;
    const void *floats = rows->get(rows->context, row);
    for (int i = 0; i < pipeline.channel_count; i++) {
        exr_coding_channel_info_t *channel = &pipeline.channels[i];
        channel->encode_from_ptr = floats;
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = sizeof(float);
        channel->user_line_stride = rows->cols * (int32_t)sizeof(float);
    }
    result = exr_encoding_choose_default_routines(exr, 0, &pipeline);
    if (result == EXR_ERR_SUCCESS)
        result = exr_encoding_run(exr, 0, &pipeline);
    exr_encoding_destroy(exr, &pipeline);
    return result;
}

bool lv_exr_write_grey(FILE *stream, const lv_rows *rows, const lv_png_text *text, bool as_rgb, lv_error *err) {
    encoder e = {stream};
    exr_context_t exr = NULL;
    exr_context_initializer_t initializer = EXR_DEFAULT_CONTEXT_INITIALIZER;
    initializer.user_data = &e;
    initializer.error_handler_fn = ignore_error;
    initializer.write_fn = on_write;
    exr_result_t result = exr_start_write(&exr, "stream", EXR_WRITE_FILE_DIRECTLY, &initializer);
    if (result == EXR_ERR_SUCCESS)
        result = write_header(exr, rows, text, as_rgb);
    for (int row = 0; result == EXR_ERR_SUCCESS && row < rows->rows; row++)
        result = write_row(exr, rows, row);
    exr_finish(&exr);
    return result == EXR_ERR_SUCCESS || ferror(stream) ||
           LV_FAIL(err, LV_ERROR_IO, "%s",
                   e.cannot_seek ? "an EXR needs a regular file, and not a pipe"
                                 : exr_get_default_error_message(result));
}
