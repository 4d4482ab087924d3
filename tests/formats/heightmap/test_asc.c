// ESRI ASCII grids, as GIS tools write them and as editors and spreadsheets save them again.
#include "support/maps.h"

// Writes each value as `before`, its whole metres, and `after`.
static lv_bytes grid_text(const char *header, const char *before, const char *after, const char *line_end) {
    lv_bytes out = {0};
    put_text(&out, "%s", header);
    for (int i = 0; i < COLS * ROWS; i++)
        put_text(&out, "%s%d%s%s", before, slope_at(i % COLS, i / COLS), after, i % COLS == COLS - 1 ? line_end : "");
    return out;
}

static void every_way_of_saving_a_grid_gives_the_same_heights(void **state) {
    const char *const forms[][4] = {
        {"ncols 11\nnrows 7\nxllcorner 5\nyllcorner 6\ncellsize 10\nNODATA_value -1\n", " ", ".25", "\n"},
        {"\xEF\xBB\xBFNCOLS\t11 \r\nNROWS\t7\r\n\r\nCELLSIZE\t10\r\n", "", ".250\t", "\r\n\r\n"},
        {"Survey of H\xF6he\r\rnrows 7\rncols 11\rxllcenter 0\ryllcenter 0\rdx 10\rdy 10\r", "", ".25 ", "\r"},
        {"ncols;11;;\nnrows;7;;\ncellsize;10,0;;\n;;;\n", "", ",25;", "\n"},
        {"ncols,11,,\nnrows,7,,\ncellsize,10,,\n", "", ".25,", "\n"},
        {"\"ncols\",\"11\"\n\"nrows\",\"7\"\n\"cellsize\",\"10\"\n", "\"", ",25\",", "\n"},
        {"ncols 11\nnrows 7\ncellsize 10\n", "", ".25,", "\n"},
        {"ncols 11\nnrows 7\ncellsize 10\n", "", ",25 ", "\n"},
        {"# made by hand\nncols = 11\nnrows = 7\ncellsize = 10\n", "+", "25e-2\n", ""},
    };
    for (size_t i = 0; i < LV_COUNT(forms); i++) {
        lv_bytes text = grid_text(forms[i][0], forms[i][1], forms[i][2], forms[i][3]), wide = {0};
        for (size_t at = i == 1 ? 3 : 0; at < text.count; at++)
            put_number(&wide, (uint8_t)text.items[at], i % 2 ? 2 : -2);
        save_bytes("grid.asc", &text);
        save_bytes("utf16.asc", &wide);
        assert_is_slope("grid.asc", "", 0.25, 1);
        assert_is_slope("utf16.asc", i % 2 ? "text_encoding=utf-16le" : "text_encoding=utf-16be", 0.25, 1);
    }
}

static void no_digit_is_lost(void **state) {
    write_text("fine.txt", "ncols 2 nrows 2 cellsize 9 8848.123456789 \u22120.1 0.30000000000000004 1e-3");
    opened o;
    must_open(&o, "fine.txt", "");
    assert_near(sample_of(&o, 0, 0), 8848.123456789, 1e-11);
    assert_near(sample_of(&o, 1, 0), -0.1, 1e-11);
    lv_world_close(o.world);
}

static void small_cells_are_degrees_if_the_corners_are_valid_coordinates(void **state) {
    const double cases[][4] = {{10, 60, 0.001, 55.8}, {500000, 60, 0.005, 0.005}, {10, 60, 0.5, 0.5}};
    for (size_t i = 0; i < LV_COUNT(cases); i++) {
        write_printf("grid.asc", "ncols 2\nnrows 2\nxllcorner %g\nyllcorner %g\ncellsize %g\n1 1\n1 -9999\n",
                     cases[i][0], cases[i][1], cases[i][2]);
        opened o;
        must_open(&o, "grid.asc", "");
        assert_near(lv_world_grid(o.world)->cell.x, cases[i][3], cases[i][3] / 1000);
        assert_contains(lv_world_terrain(o.world)->assumed, "--cell-size)");
        assert_int_equal(lv_world_terrain(o.world)->void_count, 1);
        lv_world_close(o.world);
    }
}

static void errors_give_the_line(void **state) {
    const char *const cases[][2] = {
        {"ncols 3\nnrows 2\ncellsize 1\n1 2 3\n4 oak 6\n", "line 5: 'oak' is not a number"},
        {"ncols 3\nnrows 3\ncellsize 1\n1 2 3\n4 5\n7 8 9\n", "line 5: has 2 values, but ncols is 3"},
        {"ncols 3\nnrows 2\ncellsize 1\n1;;3\n4;5;6\n", "line 4: has 2 values"},
        {"ncols 3\nnrows 3\ncellsize 1\n1 2 3\n4 5 6\n", "line 5: the file ends after 6 values"},
        {"ncols 2\nnrows 2\ncellsize 1\n1 2\n3 4\n5 6\n", "after 6 values, but 2 x 2 are 4"},
        {"ncols 2\nnrows 3\ncellsize 1\n1 2 3\n4 5 6\n", "seem to be swapped"},
        {"ncols 2\nnrows 2\ncellsize 0\n1 2\n3 4\n", "line 3: cellsize is '0'"},
        {"ncols 2.5\nnrows 2\n", "line 1: ncols is '2.5'"},
        {"ncols\nnrows 2\n", "line 1: ncols has no value"},
        {"ncols 2\nncols 2\n", "line 2: ncols is given twice"},
        {"ncols 2\ncellsize 1\n1 2\n", "without nrows"},
        {"ncols 2\nnrows 2\ncelsize 1\n1 2\n3 4\n", "line 3: 'celsize' is not a number, nor a key"},
        {"ncols 2000000000\nnrows 2\n1 2\n", "over the limit"},
        {"ncols 2\nnrows 2\n1,234 2.5\n3 4\n", "line 3: '1,234' could have decimals or grouped thousands"},
        {"ncols 2\nnrows 2\nnan nan\n-9999 NaN\n", "all 4 of its samples"},
        {"hills\nand dales\n", "not an ESRI ASCII grid"},
    };
    for (size_t i = 0; i < LV_COUNT(cases); i++) {
        write_text("bad.asc", cases[i][0]);
        assert_not_opened("bad.asc", "", cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_saving_a_grid_gives_the_same_heights),
        cmocka_unit_test(no_digit_is_lost),
        cmocka_unit_test(small_cells_are_degrees_if_the_corners_are_valid_coordinates),
        cmocka_unit_test(errors_give_the_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
