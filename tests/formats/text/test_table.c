// Reading tables of numbers, and writing CSV cells.
#include "formats/text/csv.h"
#include "support/check.h"

static bool read_points(const char *text, lv_table *table, lv_error *err) {
    if (text)
        write_text("points.csv", text);
    table->count = 0;
    return lv_table_read("points.csv", NULL, (const char *[]){"x", "y"}, 2, NULL, table, err);
}

static void every_way_of_saving_a_table_reads_the_same(void **state) {
    const char *const forms[] = {
        "x,y\n1200.5,-20.25\n",
        "\uFEFFName,Y,X\r\n\"Mill, \"\"old\"\"\r\nside\",-20.25,1200.5\r\n\r\n",
        "x;y\r1200,5;-20,25\r;\r",
        "sep=;\nx;y;\n1.200,5;\u221220,25;\n",
        "x\ty\n1200.5\t-20.25",
        "x\ty\n1\u00A0200,5\t-20,25",
        "Survey \"points, May\n\n X (m) , y [m] \n 1.2005e3 , -20.25\n",
        "\"x\",\"y\"\n\"1,200.50\",\" -20.25 \"\n",
        "x,y,note\n\"1200,5\",\"-20,25\"\n",
        "\xD1\xFA\xB8\xEC\xEA\xE0\nx,y,note\n1200.5,-20.25,\xEC\xE5\xEB\xFC\xED\xE8\xF6\xE0\n",
        "x|y\n1'200.5|-20.250\n",
    };
    lv_table table = {0};
    lv_error err;
    for (size_t i = 0; i < LV_COUNT(forms); i++) {
        assert_ok(read_points(forms[i], &table, &err));
        CHECK(table.count == 2 && table.items[0] == 1200.5 && table.items[1] == -20.25, "misread: %s", forms[i]);
    }
    write_file("points.csv",
               "\xFF\xFEx\0\t\0y\0\r\0\n\0007\0\t\0\x12\x22"
               "8\0",
               20);
    assert_ok(read_points(NULL, &table, &err));
    assert_that(table.count == 2 && table.items[0] == 7 && table.items[1] == -8);
    free(table.items);
}

static void errors_give_the_file_the_line_and_the_cause(void **state) {
    const char *const faults[][2] = {
        {"x,y\n1,2\n7,oak\n", "points.csv: line 3: y is 'oak'"},
        {"n,x,y\n\"a\nb\",1,2\r\n\r\nc,,2\n", "line 5: x is empty"},
        {"x;y\n1;2\n1\xA0"
         "200;3\n",
         "line 3: the text is not valid UTF-8; give the file's encoding with --text-encoding"},
        {"x,y\n1\n", "line 2: y is empty"},
        {"x,y\nnan,1\n", "x is 'nan'"},
        {"x,y\n10,5,20,25\n", "line 2: 4 fields under a header of 2"},
        {"x,y\n\"1,234\",5\n", "line 2: '1,234' could have decimals or grouped thousands"},
        {"x;y\n1.234;5\n6,5;7\n", "line 2: '1.234' could have"},
        {"x,y\n1,2\n\"3,4\n", "line 3: a quote is opened and never closed"},
        {"x,y,X\n1,2,3\n", "two columns are named x"},
        {"x (ft),y (ft)\n1,2\n", "names the columns x,y"},
        {"1,2\n", "no header"},
        {"", "no header"},
    };
    lv_table table = {0};
    lv_error err;
    for (size_t i = 0; i < LV_COUNT(faults); i++)
        assert_fails(read_points(faults[i][0], &table, &err), LV_ERROR_CORRUPT, faults[i][1]);
    write_file("points.csv", "PK\3\4\0\0x,y", 9);
    assert_fails(read_points(NULL, &table, &err), LV_ERROR_WRONG_KIND, "not a text file");
    free(table.items);
}

static void written_text_is_never_a_spreadsheet_formula(void **state) {
    FILE *file = fopen("written.csv", "wb");
    assert_that(file);
    lv_csv_write_numbers(file, (double[]){-1e-9, NAN, -2.5}, 3, ',');
    lv_csv_write_text(file, "=1+1");
    fputc(',', file);
    lv_csv_write_text(file, "@a,\"b\"");
    fclose(file);
    lv_bytes text = read_file("written.csv");
    assert_string_equal(text.items, "0.000000,,-2.500000,'=1+1,\"'@a,\"\"b\"\"\"");
    free(text.items);
}

static void numbers_are_written_as_printf_writes_them(void **state) {
    lv_random random = {3};
    FILE *ours = fopen("ours.csv", "w"), *theirs = fopen("theirs.csv", "w");
    assert_that(ours && theirs);
    for (int i = 0; i < 20000; i++) {
        const double size = i % 2 ? lv_random_below(&random, 1 << 30) / 1e7 + 1e-6
                                  : pow(10, i % 17 - 5) * lv_random_between(&random, 1, 2);
        const double value = i % 3 ? size : -size;
        lv_csv_write_numbers(ours, &value, 1, '\n');
        fprintf(theirs, "%.6f\n", value);
    }
    assert_that(fclose(ours) == 0 && fclose(theirs) == 0);
    const lv_bytes got = read_file("ours.csv"), wanted = read_file("theirs.csv");
    assert_that(strcmp(got.items, wanted.items) == 0);
    free(got.items);
    free(wanted.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_saving_a_table_reads_the_same),
        cmocka_unit_test(errors_give_the_file_the_line_and_the_cause),
        cmocka_unit_test(written_text_is_never_a_spreadsheet_formula),
        cmocka_unit_test(numbers_are_written_as_printf_writes_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
