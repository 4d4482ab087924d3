#include "picture/jpeg.h"

#include <limits.h>
#include <stb_image.h>
#include <string.h>

static bool fail_as_stb_says(lv_error *err) {
    const char *reason = stbi_failure_reason();
    return LV_FAIL(err, LV_ERROR_CORRUPT, "the JPEG is damaged: %s", reason ? reason : "no reason given");
}

bool lv_jpeg_decode(const uint8_t *bytes, size_t size, lv_image *image, lv_error *err) {
    // stb_image would take any of its formats, so the signature is checked here.
    if (size < 2 || size > INT_MAX || bytes[0] != 0xFF || bytes[1] != 0xD8)
        return LV_FAIL(err, LV_ERROR_CORRUPT, "the data is not a JPEG");
    int width, height, channels;
    if (!stbi_info_from_memory(bytes, (int)size, &width, &height, &channels))
        return fail_as_stb_says(err);
    if (!lv_image_new(image, width, height, err))
        return false;
    stbi_uc *pixels = stbi_load_from_memory(bytes, (int)size, &width, &height, &channels, 4);
    if (!pixels) {
        lv_image_free(image);
        return fail_as_stb_says(err);
    }
    memcpy(image->pixels, pixels, lv_image_area(image) * sizeof(lv_rgba));
    stbi_image_free(pixels);
    return true;
}
