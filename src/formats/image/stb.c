#include "formats/image/stb.h"

#include <string.h>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#define STBI_ASSERT(condition) ((void)0)           // a damaged file must never abort the program
#pragma GCC diagnostic ignored "-Wunused-function" // its header declares the formats that are left out
#include <stb_image.h>

// stb_image reads ahead, but asks for more only when it needs a byte. So a request at the very end is an overrun.
static int read_bytes(void *user, char *to, int size) {
    lv_byte_cursor *in = user;
    const size_t left = in->at < in->size ? in->size - in->at : 0, count = left < (size_t)size ? left : (size_t)size;
    if (count)
        memcpy(to, in->bytes + in->at, count);
    in->at += count ? count : 1;
    return (int)count;
}

static void skip_bytes(void *user, int count) {
    ((lv_byte_cursor *)user)->at += (size_t)count;
}

static int is_at_end(void *user) {
    const lv_byte_cursor *in = user;
    return in->at >= in->size;
}

bool lv_stb_decode(const uint8_t *file, size_t size, lv_raster *raster, lv_error *err) {
    lv_byte_cursor in = {file, size};
    int cols, rows, channels;
    uint8_t *samples = stbi_load_from_callbacks(&(stbi_io_callbacks){read_bytes, skip_bytes, is_at_end}, &in, &cols,
                                                &rows, &channels, (int)lv_raster_pixel_bytes(raster));
    if (!samples)
        return LV_FAIL(err, LV_ERROR_CORRUPT, "its pixels cannot be decoded: %s", stbi_failure_reason());
    free(raster->samples);
    raster->samples = samples;
    return in.at <= size || LV_FAIL(err, LV_ERROR_CORRUPT, "truncated: the file ends before the image does");
}
