// Fuzz targets for text that users type or store: tables, place names, option values, settings and bookmarks.
#include "core/text.h"
#include "fuzz/fuzz.h"
#include "scene/open.h"
#include "tools/compare/compare.h"
#include "viewer/settings/bookmarks.h"
#include "viewer/settings/settings.h"
#include "world/places.h"

void fuzz_table(fuzz_input in) {
    static const char *const COLUMNS[] = {"x", "y", "z?"};
    const size_t count = 2 + in.size % 2;
    lv_table table = {0};
    lv_error err;
    save_input("fuzzed.csv", in);
    if (check_result(lv_table_read("fuzzed.csv", NULL, COLUMNS, count, NULL, &table, &err), &err, "fuzzed.csv")) {
        REQUIRE(table.count % count == 0);
        for (size_t i = 0; i < table.count; i++)
            REQUIRE(isfinite(table.items[i]) || (i % count == 2 && isnan(table.items[i])));
    }
    free(table.items);
}

static lv_world *vale_world(void) {
    static lv_world *vale;
    REQUIRE(vale || (vale = lv_world_open(VALE, &(lv_open_options){0}, &(lv_error){0})));
    return vale;
}

void fuzz_heights(fuzz_input in) {
    const lv_position_options options = {.axes = (lv_axes)(in.size % LV_AXES_COUNT), .log = fuzz_log()};
    lv_height_check check;
    lv_error err;
    save_input("fuzzed.csv", in);
    if (check_result(lv_height_check_run(vale_world(), "fuzzed.csv", options, LV_DEFAULT_TOLERANCE, &check, &err), &err,
                     "fuzzed.csv"))
        REQUIRE(check.beyond + check.not_compared <= check.count && *lv_height_check_verdict(&check).text);
    lv_height_check_free(&check);
}

// The same text is tried as the value of each option too.
void fuzz_places(fuzz_input in) {
    lv_error err;
    char *text = calloc(in.size + 1, 1);
    REQUIRE(text);
    memcpy(text, in.bytes, in.size);
    lv_focus focus;
    if (check_result(lv_places_find(vale_world(), text, &focus, &err), &err, ""))
        REQUIRE(isfinite(lv_vec3_length(focus.centre)) && isfinite(focus.rotation.w));
    for (lv_setting setting = 0; setting < LV_SETTINGS; setting++) {
        lv_open_options options = {0}, again = {0};
        char written[LV_SETTING_SIZE];
        if (lv_setting_parse(setting, text, &options) && lv_setting_format(setting, &options, written))
            REQUIRE(lv_setting_parse(setting, written, &again));
    }
    free(text);
}

void fuzz_user_settings(fuzz_input in) {
    lv_user_settings settings = {0};
    lv_bookmarks bookmarks = {0};
    lv_error err;
    save_input("stored.json", in);
    lv_user_settings_load(&settings, lv_text_copy("stored.json"), fuzz_log());
    lv_bookmarks_load(&bookmarks, NULL, lv_text_copy("stored.json"), lv_text_copy("demo"), fuzz_log());
    REQUIRE(settings.zoom >= LV_MIN_ZOOM && settings.zoom <= LV_MAX_ZOOM);
    const size_t count = bookmarks.list.count;
    if (in.size % 4 == 0 && lv_bookmarks_add(&bookmarks, NULL, &(lv_bookmark){"Home"}, &err))
        REQUIRE(bookmarks.list.count == count + 1);
    if (in.size % 4 == 1)
        check_result(lv_user_settings_save(&settings, LV_USER_KEYS, &err), &err, "stored.json");
    if (in.size % 4 == 2)
        check_result(lv_user_settings_remember(&settings, "demo", &err), &err, "stored.json");
    lv_bookmarks_free(&bookmarks);
    lv_user_settings_free(&settings);
}
