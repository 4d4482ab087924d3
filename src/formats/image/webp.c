#include "formats/image/readers.h"

#include <string.h>
#include <webp/decode.h>

#include "formats/image/bytes.h"

bool lv_webp_has_signature(const lv_file *file) {
    char start[12];
    return lv_file_read_at(file, 0, start, sizeof start) == sizeof start && memcmp(start, "RIFF", 4) == 0 &&
           memcmp(start + 8, "WEBP", 4) == 0;
}

static bool decode(lv_byte_cursor *in, lv_raster *raster, lv_error *err) {
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(in->bytes, in->size, &features) != VP8_STATUS_OK)
        return LV_FAIL(err, LV_ERROR_CORRUPT, "its WebP header is cut short or damaged");
    if (features.has_animation)
        return LV_FAIL(err, LV_ERROR_UNSUPPORTED, "is an animation, not a single image");
    if (!lv_raster_new(raster, features.width, features.height, features.has_alpha ? 4 : 3, LV_SAMPLE_U8, err) ||
        !lv_raster_check_claim(raster, in->size, err))
        return false;
    const int stride = raster->cols * raster->channels;
    return (features.has_alpha ? WebPDecodeRGBAInto : WebPDecodeRGBInto)(
               in->bytes, in->size, raster->samples, (size_t)stride * (size_t)raster->rows, stride) ||
           LV_FAIL(err, LV_ERROR_CORRUPT, "its WebP data is cut short or damaged");
}

bool lv_webp_read(const lv_file *file, lv_raster *raster, lv_error *err) {
    return lv_decode_whole_file(file, decode, raster, err);
}
