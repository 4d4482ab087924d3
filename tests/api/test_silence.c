// Third-party libraries print messages or exit when a file is damaged. Through landview.h they must do neither.
#include <fcntl.h>
#include <signal.h>
#include <tiffio.h>
#include <unistd.h>

#include "formats/image/jpeg.h"
#include "host.h"
#include "support/png_writer.h"

static unsigned shade_at(int col, int row, int channel) {
    return (unsigned)(20 * rolling_height(col, row));
}

static void write_tiff(const char *path, int compression) {
    TIFF *tiff = TIFFOpen(path, "w");
    assert_non_null(tiff);
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, 16);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, 16);
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, 8);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, compression);
    for (int row = 0; row < 16; row++) {
        uint8_t samples[16];
        for (int col = 0; col < 16; col++)
            samples[col] = (uint8_t)shade_at(col, row, 0);
        assert_int_equal(TIFFWriteScanline(tiff, samples, (uint32_t)row, 0), 1);
    }
    TIFFClose(tiff);
}

static void write_jpeg(const char *path) {
    lv_image image;
    lv_bytes bytes = {0};
    lv_error err;
    assert_ok(lv_image_new(&image, 16, 16, &err));
    for (int i = 0; i < 16 * 16; i++) {
        const uint8_t grey = (uint8_t)shade_at(i % 16, i / 16, 0);
        image.pixels[i] = (lv_rgba){grey, grey, grey, 255};
    }
    assert_ok(lv_jpeg_encode(&image, &bytes, &err));
    save_bytes(path, &bytes);
    lv_image_free(&image);
}

static void count_warning(void *count, const char *message) {
    ++*(int *)count;
}

// Opens `world` with `path` damaged at each of `tries` places in turn. Returns the number of warnings and errors.
static int open_damaged(const char *world, const char *path, size_t tries) {
    lv_bytes bytes = read_file(path);
    int reports = 0;
    for (size_t i = 0; i < tries; i++) {
        const size_t at = i * bytes.count / tries;
        bytes.items[at] ^= 0x15;
        write_file(path, bytes.items, i % 8 == 7 ? at : bytes.count);
        bytes.items[at] ^= 0x15;
        landview_error error;
        const landview_status status = open_status(world, &(landview_options){count_warning, &reports}, &error);
        reports += status != LANDVIEW_OK;
    }
    free(bytes.items);
    return reports;
}

static void assert_silent(const char *world, const char *path, size_t tries) {
    fflush(NULL);
    const int out = dup(STDOUT_FILENO), err = dup(STDERR_FILENO);
    const int captured = open("said.txt", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    dup2(captured, STDOUT_FILENO);
    dup2(captured, STDERR_FILENO);
    const int reports = open_damaged(world, path, tries);
    fflush(NULL);
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    const off_t size = lseek(captured, 0, SEEK_END);
    close(captured);
    close(out);
    close(err);
    CHECK(size == 0, "%s: something was printed; see said.txt", path);
    CHECK(reports > 0, "%s: no damage was noticed", path);
}

static void damaged_images_print_nothing(void **state) {
    write_png("land.png", (png_layout){16, 16, 8, PNG_COLOR_TYPE_GRAY}, shade_at);
    write_jpeg("land.jpg");
    write_tiff("lzw.tif", COMPRESSION_LZW);
    write_tiff("jpeg.tif", COMPRESSION_JPEG);
    const char *const paths[] = {"land.png", "land.jpg", "lzw.tif", "jpeg.tif"};
    for (size_t i = 0; i < LV_COUNT(paths); i++)
        assert_silent(paths[i], paths[i], 300);
}

static void damaged_scenes_and_models_print_nothing(void **state) {
    write_scene("scene.json", "");
    assert_silent("scene.json", "box.obj", 16);
    write_scene("scene.json", "");
    assert_silent("scene.json", "scene.json", 16);
}

// Servers often ignore SIGCHLD, and waitpid then cannot report a child's status.
static void a_host_may_ignore_sigchld(void **state) {
    write_scene("scene.json", "");
    signal(SIGCHLD, SIG_IGN);
    landview_world *world = must_open_public("scene.json", NULL);
    assert_that(signal(SIGCHLD, SIG_DFL) == SIG_IGN);
    landview_hit hit;
    landview_error error;
    assert_api_ok(landview_cast(world, &(landview_ray){{20, 42, 50}, {0, 0, -1}}, &hit, &error));
    assert_near(hit.point.z, landview_height(world, 20, 42) + 6.5, 1e-5);
    landview_close(world);
}

static bool has_finished;

// An exit with status 0 would otherwise pass for success.
static void fail_on_early_exit(void) {
    if (!has_finished)
        _exit(1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damaged_images_print_nothing),
        cmocka_unit_test(damaged_scenes_and_models_print_nothing),
        cmocka_unit_test(a_host_may_ignore_sigchld),
    };
    atexit(fail_on_early_exit);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    has_finished = true;
    return failures;
}
