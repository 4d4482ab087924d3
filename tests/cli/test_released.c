// Commands that follow the manual of 0.1.0 give what they gave then, from the files that it stored.
#include <jansson.h>
#include <unistd.h>
#include <wordexp.h>

#include "cli/cli.h"
#include "support/check.h"

typedef struct command {
    const char *name;
    double tolerance;
} command;

static void assert_same_field(const command *c, const char *was, const char *is) {
    char *old_end, *new_end;
    const double gap = fabs(strtod(was, &old_end) - strtod(is, &new_end));
    const bool are_numbers = *was && *is && !*old_end && !*new_end;
    CHECK(strcmp(was, is) == 0 || (are_numbers && gap <= c->tolerance), "%s: %s is now %s", c->name, was, is);
}

// There may be new columns after the old.
static void assert_same_table(const command *c, const char *old_text, const char *new_text) {
    lv_csv was = {old_text, ',', 1}, is = {new_text, ',', 1};
    lv_error err;
    while (*was.next && *is.next) {
        assert_ok(lv_csv_read_row(&was, &err) && lv_csv_read_row(&is, &err));
        for (size_t i = 0; i < was.starts.count; i++)
            assert_same_field(c, lv_csv_field(&was, i), lv_csv_field(&is, i));
    }
    CHECK(!*was.next && !*is.next, "%s: the number of rows has changed", c->name);
    lv_csv_free(&was);
    lv_csv_free(&is);
}

// There may be new keys. Wording may change, and so may how many places an audit measures.
static void assert_same_json(const command *c, const char *key, json_t *was, const json_t *is) {
    static const char *const free_to_change[] = {"assumed", "description", "points", "count"};
    CHECK(is, "%s: %s is gone", c->name, key);
    for (size_t i = 0; i < LV_COUNT(free_to_change); i++)
        if (strcmp(key, free_to_change[i]) == 0)
            return;
    CHECK(json_array_size(was) == json_array_size(is), "%s: %s is of another length", c->name, key);
    for (size_t i = 0; i < json_array_size(was); i++)
        assert_same_json(c, key, json_array_get(was, i), json_array_get(is, i));
    for (void *at = json_object_iter(was); at; at = json_object_iter_next(was, at))
        assert_same_json(c, json_object_iter_key(at), json_object_iter_value(at),
                         json_object_get(is, json_object_iter_key(at)));
    const bool is_near = json_is_number(was) && json_is_number(is) &&
                         fabs(json_number_value(was) - json_number_value(is)) <= c->tolerance;
    CHECK(json_is_object(was) || json_is_array(was) || is_near || json_equal(was, is), "%s: %s has changed", c->name,
          key);
}

static void assert_same_output(const command *c, bool is_json, const char *output) {
    char path[128];
    snprintf(path, sizeof path, "expected/%s.%s", c->name, is_json ? "json" : "csv");
    const lv_bytes recorded = read_file(path);
    if (is_json) {
        json_t *was = json_loads(recorded.items, 0, NULL), *is = json_loads(output, 0, NULL);
        assert_that(was);
        assert_same_json(c, "its JSON", was, is);
        json_decref(was);
        json_decref(is);
    } else {
        assert_same_table(c, recorded.items, output);
    }
    free(recorded.items);
}

static void replay(void *count, const lv_csv *row) {
    const command c = {lv_csv_field(row, 0), strtod(lv_csv_field(row, 2), NULL)};
    const bool needs_upgrade = strstr(c.name, "windows-1252"); // whose step is in the changelog
    char line[512], *output = NULL, *messages = NULL;
    snprintf(line, sizeof line, "%s%s", lv_csv_field(row, 3), needs_upgrade ? " --text-encoding windows-1252" : "");
    size_t sizes[2];
    wordexp_t words;
    FILE *out = open_memstream(&output, &sizes[0]), *said = open_memstream(&messages, &sizes[1]);
    assert_that(out && said && wordexp(line, &words, WRDE_NOCMD) == 0);
    const int status = lv_cli_run((int)words.we_wordc, (const char **)words.we_wordv, out, said);
    assert_that(fclose(out) == 0 && fclose(said) == 0);
    CHECK(status == strtol(lv_csv_field(row, 1), NULL, 10) && !strstr(messages, "known key"), "%s: exit %d: %s", line,
          status, messages);
    assert_same_output(&c, strstr(line, "--json"), output);
    wordfree(&words);
    free(output);
    free(messages);
    ++*(int *)count;
}

static void every_recorded_command_gives_what_it_gave(void **state) {
    int count = 0;
    assert_that(chdir(LV_TEST_DATA "/released") == 0); // none of them writes
    for_each_csv_row("commands.csv", replay, &count);
    assert_int_equal(count, 34);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_recorded_command_gives_what_it_gave)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
