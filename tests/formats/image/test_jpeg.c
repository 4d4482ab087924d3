// The JPEG decoder on damaged input.
#include "formats/image/jpeg.h"
#include "support/dat_worlds.h"

static void find_jpeg(void *id, const double *row, const char *last) {
    if (row[1] == LV_DAT_JPEG)
        *(uint32_t *)id = (uint32_t)row[0];
}

// Some of these changes, in the Huffman tables, make other decoders abort.
static void a_damaged_jpeg_never_aborts_and_a_truncated_one_is_refused(void **state) {
    uint32_t id = 0;
    for_each_row(EXPECTED "textures.csv", 2, find_jpeg, &id);
    record r = vale_record(id);
    uint8_t *bytes = r.bytes.items + 24;
    const size_t size = r.bytes.count - 24;
    lv_image image;
    lv_error err;
    size_t refused = 0;
    for (size_t at = 0; at < 2 * size; at++) {
        const uint8_t flip = at % 2 ? 0x04 : 0x91;
        bytes[at / 2] ^= flip;
        refused += !lv_jpeg_decode(bytes, size, &image, &err);
        lv_image_free(&image);
        bytes[at / 2] ^= flip;
    }
    assert_in_range(refused, 50, 2 * size - 50);
    assert_fails(lv_jpeg_decode(bytes, size - 20, &image, &err), LV_ERROR_CORRUPT, "the JPEG is damaged");
    assert_fails(lv_jpeg_decode(bytes, 0, &image, &err), LV_ERROR_CORRUPT, "the JPEG is damaged");
    free(r.bytes.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_damaged_jpeg_never_aborts_and_a_truncated_one_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
