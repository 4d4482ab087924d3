// Helpers that run an audit scan to completion, and check its findings.
#pragma once

#include "scene/open.h"
#include "support/check.h"
#include "tools/audit/scan.h"

// Returns the sorted findings, for the caller to free.
static inline lv_findings scan_world(lv_world *world, lv_scan_options options) {
    lv_error err;
    lv_scan *scan = lv_scan_open(world, &options, &err);
    assert_ok(scan);
    for (double before = 0; before < 1;) {
        assert_ok(lv_scan_step(scan, &err));
        assert_that(lv_scan_progress(scan) > before);
        before = lv_scan_progress(scan);
    }
    lv_findings found = {0};
    for (size_t i = 0; i < lv_scan_findings(scan)->count; i++)
        assert_that(LV_PUSH(&found, lv_scan_findings(scan)->items[i]));
    lv_scan_close(scan);
    lv_findings_sort(&found);
    return found;
}

static inline lv_findings scan_path(const char *path, lv_scan_options options) {
    lv_error err;
    lv_inputs inputs = {0};
    lv_world *world = lv_world_open(path, &(lv_open_options){.inputs = &inputs}, &err);
    assert_ok(world);
    options.inputs = &inputs;
    const lv_findings found = scan_world(world, options);
    lv_world_close(world);
    lv_inputs_free(&inputs);
    return found;
}

// `wanted` lists each finding's type, name and amount: "floating hut 1.50; buried well 3.00". Frees the findings.
static inline void assert_found(lv_findings found, const char *wanted) {
    char text[2048] = "";
    for (size_t i = 0; i < found.count; i++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s%s %s %.2f", i ? "; " : "",
                 lv_finding_type_name(found.items[i].type), found.items[i].name, found.items[i].amount);
    free(found.items);
    assert_string_equal(text, wanted);
}
