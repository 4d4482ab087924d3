// The files behind a raster: sidecars, archives and the sources of a VRT. None of them may be on the network.
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "support/maps.h"
#include "support/png_writer.h"

static void write_vrt(const char *path, const char *source) {
    write_printf(path,
                 "<VRTDataset rasterXSize='48' rasterYSize='36'><GeoTransform>0,10,0,0,0,-10</GeoTransform>"
                 "<VRTRasterBand dataType='Float32' band='1'><SimpleSource><SourceFilename relativeToVRT='1'>%s"
                 "</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>",
                 source);
}

static void a_vrt_reads_its_sources_and_counts_them_as_inputs(void **state) {
    copy_file(GEO "field.tif", "field.tif");
    write_vrt("inner.vrt", "field.tif");
    write_vrt("outer.vrt", "inner.vrt");
    opened joined, plain;
    must_open(&joined, "outer.vrt", "");
    must_open(&plain, "field.tif", "");
    assert_near(sample_of(&joined, 7, 5), sample_of(&plain, 7, 5), 1e-4);
    const lv_heightmap *map = lv_heightmap_of_heightfield(&lv_world_terrain(joined.world)->heightfield);
    assert_int_equal(map->files.count, 2);
    assert_contains(map->files.items[0], "field.tif");
    lv_world_close(joined.world);
    lv_world_close(plain.world);
    assert_int_equal(remove("field.tif"), 0);
    assert_not_opened("outer.vrt", "", "field.tif, which is missing");
}

// The addresses are those of this test's own socket, which must see no connection.
static void nothing_reaches_the_network(void **state) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    const int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    assert_that(listener >= 0 && bind(listener, (struct sockaddr *)&address, size) == 0 && listen(listener, 8) == 0 &&
                getsockname(listener, (struct sockaddr *)&address, &size) == 0);
    const char *const prefixes[] = {"http://", "/vsicurl/http://", "/vsizip//vsicurl/", "NETCDF:http://"};
    for (size_t i = 0; i < LV_COUNT(prefixes); i++) {
        char url[128];
        snprintf(url, sizeof url, "%s127.0.0.1:%d/a.tif", prefixes[i], ntohs(address.sin_port));
        write_vrt("remote.vrt", url);
        write_vrt("nested.vrt", "remote.vrt");
        write_printf("scene.json", "{\"terrain\": {\"heightmap\": \"%s\"}}", url);
        assert_not_opened("nested.vrt", "", "never uses the network");
        assert_not_opened("scene.json", "", "never uses the network");
        assert_not_opened(url, "", "never uses the network");
    }
    write_printf("tiles.xml",
                 "<GDAL_WMS><Service name='TMS'><ServerUrl>http://127.0.0.1:%d/${z}/${x}/${y}.png</ServerUrl></Service>"
                 "<DataWindow><TileLevel>1</TileLevel></DataWindow></GDAL_WMS>",
                 ntohs(address.sin_port));
    assert_not_opened("tiles.xml", "", "not a kind of world");
    assert_that(accept(listener, NULL, NULL) < 0);
    close(listener);
}

static unsigned metres(int col, int row, int channel) {
    return (unsigned)slope_at(col, row);
}

static void a_world_file_and_a_prj_place_a_plain_image(void **state) {
    write_png("map.png", (png_layout){COLS, ROWS, 16, PNG_COLOR_TYPE_GRAY}, metres);
    write_text("map.pgw", "30\r\n0\r\n0\r\n-20\r\n500000\r\n4000000\r\n");
    copy_file(GEO "bands.prj", "map.prj");
    const size_t files = count_files(".");
    opened o;
    must_open(&o, "map.png", "");
    assert_that(lv_georeference_is_on_globe(lv_world_terrain(o.world)->georeference));
    assert_that(lv_world_grid(o.world)->cell.x == 30 && lv_world_grid(o.world)->cell.y == 20);
    lv_world_close(o.world);
    assert_is_slope("map.png", "", 0, 1);
    assert_int_equal(count_files("."), files);
    write_text("map.pgw", "30\n0\n");
    assert_not_opened("map.png", "", "map.pgw, cannot be used");
}

static void a_truncated_file_is_an_error(void **state) {
    copy_file(GEO "packed.tif.gz", "packed.tif.gz");
    assert_truncations_are_rejected("packed.tif.gz", "", 1, 0);
    write_text("raw.hdr", "ENVI\nsamples = 4\nlines = 4\nbands = 1\ndata type = 1\ninterleave = bsq\n");
    write_text("raw.dat", "0123456789");
    assert_not_opened("raw.dat", "", "truncated");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_vrt_reads_its_sources_and_counts_them_as_inputs),
        cmocka_unit_test(nothing_reaches_the_network),
        cmocka_unit_test(a_world_file_and_a_prj_place_a_plain_image),
        cmocka_unit_test(a_truncated_file_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
