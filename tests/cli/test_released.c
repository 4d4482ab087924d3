// Backward compatibility: documented commands of release 0.1.0 still give the output that was recorded from it.
#include <jansson.h>
#include <unistd.h>
#include <wordexp.h>

#include "cli/cli.h"
#include "support/check.h"

typedef struct recorded_command {
    const char *name;
    double tolerance;
} recorded_command;

static void assert_same_field(const recorded_command *c, const char *before, const char *after) {
    char *old_end, *new_end;
    const double difference = fabs(strtod(before, &old_end) - strtod(after, &new_end));
    const bool are_numbers = *before && *after && !*old_end && !*new_end;
    CHECK(strcmp(before, after) == 0 || (are_numbers && difference <= c->tolerance), "%s: %s is now %s", c->name,
          before, after);
}

// New columns may follow the recorded ones.
static void assert_same_table(const recorded_command *c, const char *old_text, const char *new_text) {
    lv_csv before = {old_text, ',', 1}, after = {new_text, ',', 1};
    lv_error err;
    while (*before.next && *after.next) {
        assert_ok(lv_csv_read_row(&before, &err) && lv_csv_read_row(&after, &err));
        for (size_t i = 0; i < before.starts.count; i++)
            assert_same_field(c, lv_csv_field(&before, i), lv_csv_field(&after, i));
    }
    CHECK(!*before.next && !*after.next, "%s: the number of rows has changed", c->name);
    lv_csv_free(&before);
    lv_csv_free(&after);
}

// New keys are allowed. Wording may change, and so may the number of points that an audit samples.
static void assert_same_json(const recorded_command *c, const char *key, json_t *before, const json_t *after) {
    static const char *const unstable_keys[] = {"assumed", "description", "points", "count"};
    CHECK(after, "%s: %s is gone", c->name, key);
    for (size_t i = 0; i < LV_COUNT(unstable_keys); i++)
        if (strcmp(key, unstable_keys[i]) == 0)
            return;
    CHECK(json_array_size(before) == json_array_size(after), "%s: %s has a different length", c->name, key);
    for (size_t i = 0; i < json_array_size(before); i++)
        assert_same_json(c, key, json_array_get(before, i), json_array_get(after, i));
    for (void *at = json_object_iter(before); at; at = json_object_iter_next(before, at))
        assert_same_json(c, json_object_iter_key(at), json_object_iter_value(at),
                         json_object_get(after, json_object_iter_key(at)));
    const bool is_near = json_is_number(before) && json_is_number(after) &&
                         fabs(json_number_value(before) - json_number_value(after)) <= c->tolerance;
    CHECK(json_is_object(before) || json_is_array(before) || is_near || json_equal(before, after), "%s: %s has changed",
          c->name, key);
}

// That release did not look for them; see CHANGELOG.md.
static void drop_overhangs(json_t *findings) {
    for (size_t i = json_array_size(findings); i--;)
        if (strcmp(json_string_value(json_object_get(json_array_get(findings, i), "type")), "overhang") == 0)
            json_array_remove(findings, i);
}

static void assert_same_output(const recorded_command *c, bool is_json, const char *output) {
    char path[128];
    snprintf(path, sizeof path, "expected/%s.%s", c->name, is_json ? "json" : "csv");
    const lv_bytes recorded = read_file(path);
    if (is_json) {
        json_t *before = json_loads(recorded.items, 0, NULL), *after = json_loads(output, 0, NULL);
        assert_that(before);
        drop_overhangs(json_object_get(after, "findings"));
        assert_same_json(c, "its JSON", before, after);
        json_decref(before);
        json_decref(after);
    } else {
        assert_same_table(c, recorded.items, output);
    }
    free(recorded.items);
}

static void replay(void *count, const lv_csv *row) {
    const recorded_command c = {lv_csv_field(row, 0), strtod(lv_csv_field(row, 2), NULL)};
    if (strstr(c.name, "mercator")) // its scale was wrong; scene/migrate tests that its buildings keep their samples
        return;
    const bool needs_upgrade = strstr(c.name, "windows-1252"); // a documented upgrade step; see CHANGELOG.md
    char line[512], *output = NULL, *messages = NULL;
    snprintf(line, sizeof line, "%s%s", lv_csv_field(row, 3), needs_upgrade ? " --text-encoding windows-1252" : "");
    size_t sizes[2];
    wordexp_t words;
    FILE *out = open_memstream(&output, &sizes[0]), *message_stream = open_memstream(&messages, &sizes[1]);
    assert_that(out && message_stream && wordexp(line, &words, WRDE_NOCMD) == 0);
    const int status = lv_cli_run((int)words.we_wordc, (const char **)words.we_wordv, out, message_stream);
    assert_that(fclose(out) == 0 && fclose(message_stream) == 0);
    CHECK(status == strtol(lv_csv_field(row, 1), NULL, 10) && !strstr(messages, "known key"), "%s: exit %d: %s", line,
          status, messages);
    assert_same_output(&c, strstr(line, "--json"), output);
    wordfree(&words);
    free(output);
    free(messages);
    ++*(int *)count;
}

static void every_recorded_command_gives_its_recorded_output(void **state) {
    int count = 0;
    assert_that(chdir(LV_TEST_DATA "/released") == 0); // no recorded command writes a file
    for_each_csv_row("commands.csv", replay, &count);
    assert_int_equal(count, 32);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_recorded_command_gives_its_recorded_output)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
