// This uses libjpeg rather than stb_image, which aborts the program on some damaged files.
#include "picture/jpeg.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h> // after stdio.h, which it needs

#include <jerror.h>

enum { MOST_SCANS = 500 }; // of a progressive file. Real ones have about ten, and each costs a pass over the picture

// All that changes during a read is in here, outside the frame that calls setjmp, and so is still good after a longjmp.
typedef struct decoder {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    lv_error *err;
} decoder;

static void on_error(j_common_ptr jpeg) {
    decoder *d = jpeg->client_data;
    char cause[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, cause);
    lv_error_set(d->err, LV_ERROR_CORRUPT, "the JPEG is damaged: %s", cause);
    longjmp(d->escape, 1);
}

// After most warnings libjpeg goes on by making pixels up. These three leave the picture as it was saved.
static void on_message(j_common_ptr jpeg, int level) {
    const int code = jpeg->err->msg_code;
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR && code != JWRN_ADOBE_XFORM)
        on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg) {
    decoder *d = jpeg->client_data;
    if (d->jpeg.input_scan_number > MOST_SCANS) {
        lv_error_set(d->err, LV_ERROR_LIMIT, "the JPEG has over %d scans", MOST_SCANS);
        longjmp(d->escape, 1);
    }
}

static bool decode(decoder *d, const uint8_t *bytes, size_t size, lv_image *image) {
    if (setjmp(d->escape))
        return false;
    jpeg_create_decompress(&d->jpeg);
    d->jpeg.progress = &d->progress;
    jpeg_mem_src(&d->jpeg, bytes, (unsigned long)size);
    jpeg_read_header(&d->jpeg, TRUE);
    if (!lv_image_new(image, d->jpeg.image_width, d->jpeg.image_height, d->err))
        return false;
    d->jpeg.out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(&d->jpeg);
    while (d->jpeg.output_scanline < d->jpeg.output_height)
        jpeg_read_scanlines(&d->jpeg, &(JSAMPROW){(JSAMPROW)lv_image_at(image, 0, (int)d->jpeg.output_scanline)}, 1);
    return true;
}

bool lv_jpeg_decode(const uint8_t *bytes, size_t size, lv_image *image, lv_error *err) {
    decoder d = {.progress.progress_monitor = on_progress, .err = err};
    d.jpeg.err = jpeg_std_error(&d.errors);
    d.jpeg.client_data = &d;
    d.errors.error_exit = on_error;
    d.errors.emit_message = on_message;
    *image = (lv_image){0};
    const bool ok = decode(&d, bytes, size, image);
    jpeg_destroy_decompress(&d.jpeg);
    if (!ok)
        lv_image_free(image);
    return ok;
}
