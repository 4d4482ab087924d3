// This uses libjpeg rather than stb_image, which aborts the program on some damaged files.
#include "formats/image/jpeg.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h> // after stdio.h, which it needs

#include <jerror.h>

#include "formats/image/bytes.h"

enum { MAX_SCANS = 500 }; // in a progressive file. Real files have about ten, and each costs a pass over the image

enum { QUALITY = 92, ENCODED_BLOCK = 1 << 16 }; // for encoding: out of 100, and in bytes

// All state that changes during a read is here, outside the stack frame that calls setjmp, so it survives a longjmp.
typedef struct decoder {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf on_failure;
    lv_raster *raster; // the output is either this raster
    lv_image *image;   // or this image
    lv_error *err;
} decoder;

static void on_error(j_common_ptr jpeg) {
    decoder *d = jpeg->client_data;
    char cause[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, cause);
    lv_error_set(d->err, LV_ERROR_CORRUPT, "the JPEG is damaged: %s", cause);
    longjmp(d->on_failure, 1);
}

// After most warnings libjpeg continues with invented pixels, so they are errors here. These three are harmless.
static void on_message(j_common_ptr jpeg, int level) {
    const int code = jpeg->err->msg_code;
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR && code != JWRN_ADOBE_XFORM)
        on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg) {
    decoder *d = jpeg->client_data;
    if (d->jpeg.input_scan_number > MAX_SCANS) {
        lv_error_set(d->err, LV_ERROR_LIMIT, "the JPEG has over %d scans", MAX_SCANS);
        longjmp(d->on_failure, 1);
    }
}

static bool allocate_output(decoder *d, size_t file_size) {
    const int64_t width = d->jpeg.image_width, height = d->jpeg.image_height;
    if (d->image) {
        d->jpeg.out_color_space = JCS_EXT_RGBA;
        return lv_image_new(d->image, width, height, d->err);
    }
    const bool is_grey = d->jpeg.num_components == 1;
    d->jpeg.out_color_space = is_grey ? JCS_GRAYSCALE : JCS_RGB;
    return lv_raster_new(d->raster, width, height, is_grey ? 1 : 3, LV_SAMPLE_U8, d->err) &&
           lv_raster_check_claim(d->raster, file_size, d->err);
}

static bool read_rows(decoder *d, const uint8_t *bytes, size_t size) {
    if (setjmp(d->on_failure))
        return false;
    jpeg_create_decompress(&d->jpeg);
    d->jpeg.progress = &d->progress;
    jpeg_mem_src(&d->jpeg, bytes, (unsigned long)size);
    jpeg_read_header(&d->jpeg, TRUE);
    if (!allocate_output(d, size))
        return false;
    jpeg_start_decompress(&d->jpeg);
    while (d->jpeg.output_scanline < d->jpeg.output_height) {
        const int row = (int)d->jpeg.output_scanline;
        JSAMPROW to = d->image ? (JSAMPROW)lv_image_at(d->image, 0, row) : lv_raster_pixel(d->raster, 0, row);
        jpeg_read_scanlines(&d->jpeg, &to, 1);
    }
    return true;
}

static bool decode(decoder *d, const uint8_t *bytes, size_t size) {
    d->progress.progress_monitor = on_progress;
    d->jpeg.err = jpeg_std_error(&d->errors);
    d->jpeg.client_data = d;
    d->errors.error_exit = on_error;
    d->errors.emit_message = on_message;
    const bool ok = read_rows(d, bytes, size);
    jpeg_destroy_decompress(&d->jpeg);
    return ok;
}

bool lv_jpeg_has_signature(const lv_file *file) {
    return lv_file_starts_with(file, "\xFF\xD8\xFF", 3);
}

static bool decode_raster(lv_byte_cursor *in, lv_raster *raster, lv_error *err) {
    return decode(&(decoder){.raster = raster, .err = err}, in->bytes, in->size);
}

bool lv_jpeg_read(const lv_file *file, lv_raster *raster, lv_error *err) {
    return lv_decode_whole_file(file, decode_raster, raster, err);
}

bool lv_jpeg_decode(const uint8_t *bytes, size_t size, lv_image *image, lv_error *err) {
    *image = (lv_image){0};
    const bool ok = decode(&(decoder){.image = image, .err = err}, bytes, size);
    if (!ok)
        lv_image_free(image);
    return ok;
}

// The state of a write, kept outside the setjmp frame like `decoder`. libjpeg writes directly into `bytes`.
typedef struct encoder {
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_destination_mgr destination;
    jmp_buf on_failure;
    lv_bytes *bytes;
} encoder;

// For an image within our size limits, the only possible error is running out of memory.
static void on_encoding_error(j_common_ptr jpeg) {
    longjmp(((encoder *)jpeg->client_data)->on_failure, 1);
}

static void grow_buffer(j_compress_ptr jpeg) {
    lv_bytes *bytes = ((encoder *)jpeg->client_data)->bytes;
    if (!LV_RESERVE(bytes, ENCODED_BLOCK))
        on_encoding_error((j_common_ptr)jpeg);
    jpeg->dest->next_output_byte = (JOCTET *)bytes->items + bytes->count;
    jpeg->dest->free_in_buffer = ENCODED_BLOCK;
    bytes->count += ENCODED_BLOCK;
}

static boolean on_buffer_full(j_compress_ptr jpeg) {
    grow_buffer(jpeg);
    return TRUE;
}

static void trim_buffer(j_compress_ptr jpeg) {
    ((encoder *)jpeg->client_data)->bytes->count -= jpeg->dest->free_in_buffer;
}

static bool write_rows(encoder *e, const lv_image *image) {
    if (setjmp(e->on_failure))
        return false;
    jpeg_create_compress(&e->jpeg);
    e->jpeg.dest = &e->destination;
    e->jpeg.image_width = (JDIMENSION)image->width;
    e->jpeg.image_height = (JDIMENSION)image->height;
    e->jpeg.input_components = sizeof(lv_rgba);
    e->jpeg.in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(&e->jpeg);
    jpeg_set_quality(&e->jpeg, QUALITY, TRUE);
    e->jpeg.comp_info[0].h_samp_factor = e->jpeg.comp_info[0].v_samp_factor = 1; // no chroma subsampling
    jpeg_start_compress(&e->jpeg, TRUE);
    for (int y = 0; y < image->height; y++)
        jpeg_write_scanlines(&e->jpeg, &(JSAMPROW){(JSAMPROW)lv_image_at(image, 0, y)}, 1);
    jpeg_finish_compress(&e->jpeg);
    return true;
}

bool lv_jpeg_encode(const lv_image *image, lv_bytes *bytes, lv_error *err) {
    encoder e = {.destination = {.init_destination = grow_buffer,
                                 .empty_output_buffer = on_buffer_full,
                                 .term_destination = trim_buffer},
                 .bytes = bytes};
    e.jpeg.err = jpeg_std_error(&e.errors);
    e.jpeg.client_data = &e;
    e.errors.error_exit = on_encoding_error;
    const bool ok = write_rows(&e, image);
    jpeg_destroy_compress(&e.jpeg);
    return ok || lv_out_of_memory(err);
}
