// Usage: difference A.png B.png. Prints the percentage of pixels that differ visibly.
#include <stdio.h>
#include <stdlib.h>

#include "formats/image/load.h"

enum { NOTICEABLE = 16 }; // levels of one channel

static bool load(const char *path, lv_image *image, lv_error *err) {
    lv_file *file = lv_file_open(path, err);
    const bool ok = file && lv_image_file_load(file, image, err);
    lv_file_close(file);
    return ok;
}

int main(int argc, char **argv) {
    lv_image a = {0}, b = {0};
    lv_error err = {LV_ERROR_USAGE, "it takes two pictures of one size"};
    const bool ok =
        argc == 3 && load(argv[1], &a, &err) && load(argv[2], &b, &err) && a.width == b.width && a.height == b.height;
    size_t count = 0;
    for (size_t i = 0; ok && i < lv_image_area(&a); i++) {
        const lv_rgba p = a.pixels[i], q = b.pixels[i];
        count += abs(p.r - q.r) > NOTICEABLE || abs(p.g - q.g) > NOTICEABLE || abs(p.b - q.b) > NOTICEABLE;
    }
    if (ok)
        printf("%.2f\n", 100.0 * (double)count / (double)lv_image_area(&a));
    else
        fprintf(stderr, "difference: %s\n", err.message);
    lv_image_free(&a);
    lv_image_free(&b);
    return !ok;
}
