// Tests which files a scene from someone else can make an export read or overwrite.
#include <sys/stat.h>
#include <unistd.h>

#include "cli/cli.h"
#include "os/output.h"
#include "support/check.h"

#define SECRET "a private diary"
#define GRID(z) "ncols 2\nnrows 2\ncellsize 50\n" #z " " #z "\n" #z " " #z "\n"
#define TRIANGLE "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n"

static char output[8192];

static void put_file(const char *path, const char *text) {
    lv_error err;
    assert_ok(lv_output_make_folders(path, &err));
    write_text(path, text);
}

static int run_words(const char *const *words, size_t count) {
    FILE *stream = fopen("said.txt", "w+");
    const int status = lv_cli_run((int)count, words, stream, stream);
    rewind(stream);
    output[fread(output, 1, sizeof output - 1, stream)] = '\0';
    fclose(stream);
    return status;
}

#define RUN(...) run_words((const char *[]){__VA_ARGS__}, sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))
#define MUST_RUN(...) CHECK(RUN(__VA_ARGS__) == 0, "%s", output)

static bool file_contains(const char *path, const char *text) {
    lv_bytes bytes = read_file(path);
    const bool has_it = strstr(bytes.items, text) != NULL;
    free(bytes.items);
    return has_it;
}

static void write_untrusted_scene(const char *terrain, const char *model) {
    char text[256];
    snprintf(text, sizeof text, "{\"terrain\": {%s}, \"objects\": [{\"model\": \"%s\", \"position\": [9, 9]}]}",
             terrain, model);
    put_file("sent/scene.json", text);
    put_file("sent/land.asc", GRID(5));
}

static void a_scene_export_names_outside_files_and_copies_none(void **state) {
    put_file("private/diary.txt", SECRET);
    put_file("sent/hut.obj", "mtllib ../private/diary.txt\n" TRIANGLE);
    assert_that(symlink("../private/diary.txt", "sent/link.obj") == 0);
    make_folder("away");
    const char *const models[] = {"../private/diary.txt", "hut.obj", "link.obj"};
    for (size_t i = 0; i < LV_COUNT(models); i++) {
        write_untrusted_scene("\"heightmap\": \"land.asc\"", models[i]);
        MUST_RUN("export", "sent/scene.json", "-o", "away/copy.json");
        assert_contains(output, "--include-from");
        assert_contains(output, "/private/diary.txt");
        assert_int_equal(count_files("away/copy_files"), 1);
        assert_that(file_contains("away/copy.json", lv_path_name(models[i])) &&
                    file_contains("away/copy.json", "\"copy_files/land.asc\""));
    }
    MUST_RUN("export", "sent/scene.json", "-o", "away/copy.json", "--include-from", "away", "--include-from=private");
    assert_that(file_contains("away/copy_files/link.obj", SECRET));
}

static void other_exports_refuse_outside_files_and_list_them(void **state) {
    put_file("private/shed.obj", TRIANGLE);
    put_file("private/land.asc", GRID(7));
    make_folder("none");
    write_untrusted_scene("\"heightmap\": \"../private/land.asc\"", "../private/shed.obj");
    const char *const outputs[] = {"none/a.png", "none/a.r16", "none/a.tif", "none/a.glb", "none/a.obj"};
    for (size_t i = 0; i < LV_COUNT(outputs); i++) {
        assert_int_equal(RUN("export", "sent/scene.json", "-o", outputs[i]), 2);
        assert_contains(output, "/private/land.asc");
        assert_int_equal(strstr(output, "/private/shed.obj") != NULL, i >= 3);
    }
    assert_int_equal(count_files("none"), 0);
    assert_int_equal(RUN("export", "sent/scene.json", "-o", "a.glb", "--include-from", "privat"), 2);
    assert_contains(output, "no such folder");
    MUST_RUN("export", "sent/scene.json", "-o", "a.glb", "--include-from", "private");

    write_untrusted_scene("\"heightmap\": \"land.asc\"", "../private/shed.obj");
    MUST_RUN("export", "sent/scene.json", "-o", "a.glb", "--only", "terrain");
    make_folder("sent-too"); // its name has the scene's folder as a prefix
    put_file("sent-too/shed.obj", TRIANGLE);
    write_untrusted_scene("\"heightmap\": \"land.asc\"", "../sent-too/shed.obj");
    assert_int_equal(RUN("export", "sent/scene.json", "-o", "a.glb"), 2);
}

static void unrelated_files_beside_an_export_are_not_overwritten(void **state) {
    put_file("maps/land.asc", GRID(1));
    put_file("home/mine.txt", SECRET);
    put_file("out/house.mtl", SECRET);
    put_file("out/land.r16.txt", SECRET);
    make_folder("out/copy_files");
    assert_that(symlink("../../home/mine.txt", "out/copy_files/land.asc") == 0 &&
                symlink("../home/mine.txt", "out/linked.mtl") == 0 && symlink("../home", "out/far_files") == 0);
    const char *const outputs[] = {"out/house.obj", "out/linked.obj", "out/far.obj", "out/copy.json", "out/far.json"};
    for (int again = 0; again < 2; again++)
        for (size_t i = 0; i < LV_COUNT(outputs); i++)
            MUST_RUN("export", "maps/land.asc", "-o", outputs[i]);
    assert_int_equal(RUN("export", "maps/land.asc", "-o", "out/land.r16"), 2);
    assert_that(file_contains("home/mine.txt", SECRET) && file_contains("out/house.mtl", SECRET) &&
                file_contains("out/land.r16.txt", SECRET));
    assert_int_equal(count_files("home"), 1);
    assert_that(file_contains("out/house.obj", "mtllib house-2.mtl") &&
                file_contains("out/house-2.mtl", "house-2_files/ground.jpg"));
    assert_that(file_contains("out/copy.json", "copy_files/2/land.asc") &&
                file_contains("out/far.json", "far-2_files/land.asc"));
}

static void a_renamed_export_keeps_its_files(void **state) {
    put_file("first/land.asc", GRID(11));
    put_file("second/land.asc", GRID(22));
    make_folder("kept");
    MUST_RUN("export", "first/land.asc", "-o", "kept/town.json");
    assert_that(rename("kept/town.json", "kept/backup.json") == 0);
    for (int again = 0; again < 2; again++)
        MUST_RUN("export", "second/land.asc", "-o", "kept/town.json");
    MUST_RUN("height", "kept/backup.json", "9", "9");
    assert_contains(output, "11.0");
    MUST_RUN("height", "kept/town.json", "9", "9");
    assert_contains(output, "22.0");
    assert_int_equal(count_files("kept/town_files"), 2);
}

static void links_are_followed_as_the_system_does(void **state) {
    put_file("project/maps/land.asc", GRID(33));
    put_file("desk/maps/land.asc", GRID(44));
    put_file("project/scenes/scene.json", "{\"terrain\": {\"heightmap\": \"../maps/land.asc\"}}");
    assert_that(symlink("../project/scenes", "desk/scenes") == 0 &&
                symlink("../../project/scenes/scene.json", "desk/maps/link.json") == 0);
    make_folder("sure");
    const char *const names[] = {"desk/scenes/scene.json", "desk/maps/link.json"};
    for (size_t i = 0; i < LV_COUNT(names); i++) {
        MUST_RUN("export", names[i], "-o", "sure/copy.json", "--include-from", "project/maps");
        assert_that(file_contains("sure/copy_files/land.asc", "33"));
    }
}

static void control_characters_are_removed_from_names_in_an_obj(void **state) {
    put_file("odd/land.asc", GRID(1));
    put_file("odd/scene.json",
             "{\"terrain\": {\"heightmap\": \"land.asc\"}, \"objects\": [{\"model\": \"builtin:crate\","
             " \"name\": \"a\\u009b\\u202eb \\n#\\u00e9\", \"position\": [9, 9]}]}");
    MUST_RUN("export", "odd/scene.json", "-o", "odd/a.obj", "--only", "object");
    assert_that(file_contains("odd/a.obj", "\no a__b___\u00E9\n"));
}

static void a_scenes_content_from_another_folder_is_exported_only_when_named(void **state) {
    put_file("sent/fair.json", "{\"terrain\": {\"dat\": \"" FAIR "\"}, \"content\": [\"" FAIR "/content\"]}");
    assert_int_equal(RUN("export", "sent/fair.json", "-o", "fair.obj", "--only", "spawn"), 2);
    assert_contains(output, "--include-from");
    const char *fair = FAIR, *content = FAIR "/content";
    MUST_RUN("export", fair, "--content", content, "-o", "fair.obj", "--only", "spawn");
    assert_that(file_contains("fair.obj", "Orrin") && !file_contains("fair.obj", "Troupe"));
    MUST_RUN("export", fair, "--content", content, "--show-hidden", "-o", "copy.json");
    MUST_RUN("list", "copy.json", "spawns");
    assert_contains(output, ",Orrin the Juggler,0x7A9B4056,61051,10,0x7A9B4055,0,\n");
    assert_that(file_contains("copy.json", "\"show_hidden\": true"));
}

static void a_mesh_export_bakes_no_material_from_outside(void **state) {
    put_file("private/photo.pgm", "P2 2 2 255 1 2 3 4\n");
    const char *const materials[] = {"{\"texture\": \"../private/photo.pgm\"}",
                                     "{\"colour\": [9, 9, 9], \"mask\": \"../private/photo.pgm\"}"};
    for (size_t i = 0; i < LV_COUNT(materials); i++) {
        char terrain[128];
        snprintf(terrain, sizeof terrain, "\"heightmap\": \"land.asc\", \"materials\": [%s]", materials[i]);
        write_untrusted_scene(terrain, "builtin:well");
        assert_int_equal(RUN("export", "sent/scene.json", "-o", "baked.glb"), 2);
        assert_contains(output, "/private/photo.pgm");
        MUST_RUN("export", "sent/scene.json", "-o", "baked.glb", "--include-from", "private");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_export_names_outside_files_and_copies_none),
        cmocka_unit_test(other_exports_refuse_outside_files_and_list_them),
        cmocka_unit_test(unrelated_files_beside_an_export_are_not_overwritten),
        cmocka_unit_test(a_renamed_export_keeps_its_files),
        cmocka_unit_test(links_are_followed_as_the_system_does),
        cmocka_unit_test(control_characters_are_removed_from_names_in_an_obj),
        cmocka_unit_test(a_scenes_content_from_another_folder_is_exported_only_when_named),
        cmocka_unit_test(a_mesh_export_bakes_no_material_from_outside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
