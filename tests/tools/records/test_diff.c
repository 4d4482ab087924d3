// `dat diff` on copies of the vale that differ in known ways.
#include "cli/run.h"
#include "support/dat_worlds.h"

#define HEADER "id,type,change,detail,file\n"

static result r;

static const char *differences(void) {
    run(&r, "dat diff VALE .");
    CHECK(r.status == 1, "exit %d: %s", r.status, r.messages);
    return r.out;
}

static void the_layout_of_a_file_is_no_change(void **state) {
    write_altered_vale(NULL, 0);
    assert_string_equal(output_of(&r, "dat diff VALE ."), HEADER);
}

// The heights follow an id, a flag and 81 terrain words, and run north first.
static void a_height_is_told_in_metres(void **state) {
    record block = vale_record(0xA9B4FFFF);
    block.bytes.items[8 + 2 * 81 + 9 * 5 + 3]++;
    WRITE_ALTERED_VALE(block);
    assert_contains(differences(),
                    HEADER "0xA9B4FFFF,LandBlock,changed,\"height at vertex (5 east, 3 north) rose from 59 m to");
}

// The objects follow an id and two counts, and are 32 bytes each.
static void an_object_that_moved_is_told_apart_from_one_that_went(void **state) {
    record info = vale_record(0xA9B4FFFE);
    uint8_t *objects = info.bytes.items + 12;
    memcpy(objects + 32 + 12, &(float){61}, 4);
    memmove(objects, objects + 32, info.bytes.count - 12 - 32);
    info.bytes.count -= 32;
    info.bytes.items[8]--;
    WRITE_ALTERED_VALE(info);
    assert_contains(differences(), "object 0x0200010D was removed");
    assert_contains(r.out, "object 0x01000127 moved");
    assert_that(!strstr(r.out, "more"));
}

static void added_and_removed_depend_on_the_order(void **state) {
    WRITE_ALTERED_VALE({0x02000108});
    assert_contains(differences(), "0x02000108,Setup,removed,");
    run(&r, "dat diff . VALE");
    assert_contains(r.out, "0x02000108,Setup,added,");
    assert_string_equal(output_of(&r, "dat diff " CELL_FILE " " VALE "/" CELL_FILE), HEADER);
}

static void a_damaged_record_is_a_change(void **state) {
    WRITE_ALTERED_VALE(truncated(vale_record(0x02000108)));
    assert_contains(differences(), "0x02000108,Setup,changed,");
    assert_rejected("dat diff VALE absent", "absent");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_layout_of_a_file_is_no_change),
        cmocka_unit_test(a_height_is_told_in_metres),
        cmocka_unit_test(an_object_that_moved_is_told_apart_from_one_that_went),
        cmocka_unit_test(added_and_removed_depend_on_the_order),
        cmocka_unit_test(a_damaged_record_is_a_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
