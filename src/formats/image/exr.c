#include "formats/image/exr.h"

#include <openexr.h>
#include <stdio.h>
#include <string.h>

#include "core/text.h"
#include "formats/image/bytes.h"

enum { PART = 0, MAX_CHANNELS = 64, MAX_CHUNK_BYTES = 1 << 29 /* bytes */ };

typedef struct decoder {
    const lv_file *file;
    exr_context_t exr;
    exr_attr_box2i_t window;
    int slots[MAX_CHANNELS]; // where each of the file's channels goes in a pixel, or -1
    int left, top;           // of the chunk being decoded
    lv_raster *raster;
    char cause[256]; // the library's first error message
} decoder;

bool lv_exr_has_signature(const lv_file *file) {
    return lv_file_starts_with(file, "\x76\x2F\x31\x01", 4);
}

static void on_error(exr_const_context_t exr, exr_result_t code, const char *message) {
    (void)code;
    void *user = NULL;
    decoder *d = exr && exr_get_user_data(exr, &user) == EXR_ERR_SUCCESS ? user : NULL;
    if (d && !*d->cause)
        snprintf(d->cause, sizeof d->cause, "%s", message);
}

static int64_t on_read(exr_const_context_t exr, void *user, void *buffer, uint64_t size, uint64_t offset,
                       exr_stream_error_func_ptr_t report) {
    (void)exr;
    (void)report;
    return (int64_t)lv_file_read_at(((const decoder *)user)->file, offset, buffer, (size_t)size);
}

static int64_t on_size(exr_const_context_t exr, void *user) {
    (void)exr;
    return (int64_t)lv_file_size(((const decoder *)user)->file);
}

static bool check(const decoder *d, exr_result_t result, lv_error *err) {
    return result == EXR_ERR_SUCCESS || LV_FAIL(err, LV_ERROR_CORRUPT, "the EXR is damaged or cut short: %s",
                                                *d->cause ? d->cause : exr_get_default_error_message(result));
}

// Returns the index of the channel with this name, or else of one named "LAYER.name". Returns -1 if there is neither.
static int find_channel(const exr_attr_chlist_t *list, const char *name) {
    int found = -1;
    for (int i = list->num_channels; i--;) {
        const char *full_name = list->entries[i].name.str, *dot = strrchr(full_name, '.');
        if (lv_text_equal_nocase(full_name, name))
            return i;
        found = dot && lv_text_equal_nocase(dot + 1, name) ? i : found;
    }
    return found;
}

// Fills in `slots` and returns the raster's channel count. readers.h gives the order of preference.
static int choose_channels(decoder *d, const exr_attr_chlist_t *list) {
    int chosen[4] = {find_channel(list, "R"), find_channel(list, "G"), find_channel(list, "B")};
    const int alpha = find_channel(list, "A");
    int count = chosen[0] >= 0 && chosen[1] >= 0 && chosen[2] >= 0 ? 3 : 1;
    if (count == 1) {
        const int greys[] = {find_channel(list, "Y"), chosen[0], find_channel(list, "Z"),
                             alpha == 0 && list->num_channels > 1};
        for (size_t i = LV_COUNT(greys); i--;)
            chosen[0] = greys[i] >= 0 ? greys[i] : chosen[0];
    }
    if (alpha >= 0 && alpha != chosen[0])
        chosen[count++] = alpha;
    for (int i = 0; i < MAX_CHANNELS; i++)
        d->slots[i] = -1;
    for (int slot = 0; slot < count; slot++)
        d->slots[chosen[slot]] = slot;
    return count;
}

static bool read_header(decoder *d, lv_error *err) {
    const exr_attr_chlist_t *list = NULL;
    exr_compression_t compression = EXR_COMPRESSION_NONE;
    if (!check(d, exr_get_channels(d->exr, PART, &list), err) ||
        !check(d, exr_get_data_window(d->exr, PART, &d->window), err) ||
        !check(d, exr_get_compression(d->exr, PART, &compression), err))
        return false;
    // The C library of OpenEXR 3.1 has no DWA, and mixes up the channels of B44 unless they are all 16-bit.
    if (compression >= EXR_COMPRESSION_B44)
        return LV_FAIL(err, LV_ERROR_UNSUPPORTED,
                       "the lossy compressions B44 and DWA are not read; save the EXR with ZIP or PIZ");
    if (list->num_channels < 1 || list->num_channels > MAX_CHANNELS)
        return LV_FAIL(err, LV_ERROR_LIMIT, "the EXR has %d channels, and must have 1 to %d", list->num_channels,
                       MAX_CHANNELS);
    for (int i = 0; i < list->num_channels; i++)
        if (list->entries[i].x_sampling != 1 || list->entries[i].y_sampling != 1)
            return LV_FAIL(err, LV_ERROR_UNSUPPORTED, "channel %.40s of the EXR is subsampled; save it as RGB or Y",
                           list->entries[i].name.str);
    return lv_raster_new(d->raster, (int64_t)d->window.max.x - d->window.min.x + 1,
                         (int64_t)d->window.max.y - d->window.min.y + 1, choose_channels(d, list), LV_SAMPLE_F32, err);
}

static float read_value(lv_byte_cursor *in, uint16_t type) {
    if (type == EXR_PIXEL_HALF)
        return lv_half_float((uint16_t)lv_cursor_read(in, 2));
    const uint32_t bits = lv_cursor_read(in, 4);
    float value = (float)bits;
    if (type == EXR_PIXEL_FLOAT)
        memcpy(&value, &bits, sizeof value);
    return value;
}

// A chunk is stored line by line, and each line channel by channel.
static exr_result_t unpack_chunk(exr_decode_pipeline_t *pipeline) {
    const decoder *d = pipeline->decoding_user_data;
    const exr_chunk_info_t *chunk = &pipeline->chunk;
    if (chunk->width > d->raster->cols - d->left || chunk->height > d->raster->rows - d->top ||
        !pipeline->unpacked_buffer)
        return EXR_ERR_CORRUPT_CHUNK;
    lv_byte_cursor in = {pipeline->unpacked_buffer, (size_t)chunk->unpacked_size, 0};
    for (int line = 0; line < chunk->height; line++) {
        for (int i = 0; i < pipeline->channel_count; i++) {
            float *to = (float *)d->raster->samples + lv_raster_index(d->raster, d->left, d->top + line);
            for (int x = 0; x < chunk->width; x++, to += d->raster->channels) {
                const float value = read_value(&in, pipeline->channels[i].data_type);
                if (d->slots[i] >= 0)
                    to[d->slots[i]] = value;
            }
        }
    }
    return in.at == in.size ? EXR_ERR_SUCCESS : EXR_ERR_CORRUPT_CHUNK;
}

static exr_result_t decode_chunk(decoder *d, const exr_chunk_info_t *chunk) {
    if (chunk->unpacked_size > MAX_CHUNK_BYTES ||
        (chunk->compression == EXR_COMPRESSION_NONE && chunk->packed_size != chunk->unpacked_size))
        return EXR_ERR_CORRUPT_CHUNK;
    exr_decode_pipeline_t pipeline = {0};
    exr_result_t result = exr_decoding_initialize(d->exr, PART, chunk, &pipeline);
    if (result == EXR_ERR_SUCCESS)
        result = exr_decoding_choose_default_routines(d->exr, PART, &pipeline);
    pipeline.decoding_user_data = d;
    pipeline.unpack_and_convert_fn = unpack_chunk;
    if (result == EXR_ERR_SUCCESS)
        result = exr_decoding_run(d->exr, PART, &pipeline);
    exr_decoding_destroy(d->exr, &pipeline);
    return result;
}

static bool read_chunks(decoder *d, lv_error *err) {
    exr_storage_t storage = EXR_STORAGE_SCANLINE;
    if (!check(d, exr_get_storage(d->exr, PART, &storage), err))
        return false;
    const bool is_tiled = storage == EXR_STORAGE_TILED;
    if (!is_tiled && storage != EXR_STORAGE_SCANLINE)
        return LV_FAIL(err, LV_ERROR_UNSUPPORTED, "a deep EXR is not read; save it flat");
    int32_t width = d->raster->cols, height = 1;
    exr_result_t result = is_tiled ? exr_get_tile_sizes(d->exr, PART, 0, 0, &width, &height)
                                   : exr_get_scanlines_per_chunk(d->exr, PART, &height);
    width = lv_clamp_int(width, 1, d->raster->cols);
    height = lv_clamp_int(height, 1, d->raster->rows);
    for (d->top = 0; result == EXR_ERR_SUCCESS && d->top < d->raster->rows; d->top += height) {
        for (d->left = 0; result == EXR_ERR_SUCCESS && d->left < d->raster->cols; d->left += width) {
            exr_chunk_info_t chunk = {0};
            result = is_tiled ? exr_read_tile_chunk_info(d->exr, PART, d->left / width, d->top / height, 0, 0, &chunk)
                              : exr_read_scanline_chunk_info(d->exr, PART, d->window.min.y + d->top, &chunk);
            if (result == EXR_ERR_SUCCESS)
                result = decode_chunk(d, &chunk);
        }
    }
    return check(d, result, err);
}

bool lv_exr_read_with_text(const lv_file *file, lv_raster *raster, lv_png_text *text, lv_error *err) {
    decoder d = {.file = file, .raster = raster};
    exr_context_initializer_t initializer = EXR_DEFAULT_CONTEXT_INITIALIZER;
    initializer.user_data = &d;
    initializer.error_handler_fn = on_error;
    initializer.read_fn = on_read;
    initializer.size_fn = on_size;
    initializer.flags = EXR_CONTEXT_FLAG_STRICT_HEADER | EXR_CONTEXT_FLAG_DISABLE_CHUNK_RECONSTRUCTION;
    const bool ok = check(&d, exr_start_read(&d.exr, lv_file_path(file), &initializer), err) && read_header(&d, err) &&
                    read_chunks(&d, err);
    const char *value = NULL;
    int32_t length = 0;
    if (ok && text && exr_attr_get_string(d.exr, PART, text->keyword, &length, &value) == EXR_ERR_SUCCESS && value)
        snprintf(text->text, sizeof text->text, "%.*s", (int)length, value);
    exr_finish(&d.exr);
    return ok;
}

bool lv_exr_read(const lv_file *file, lv_raster *raster, lv_error *err) {
    return lv_exr_read_with_text(file, raster, NULL, err);
}
