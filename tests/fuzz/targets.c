// One libFuzzer program for all targets: `fuzz --target=NAME`. `--list` names them, and `--write-seeds` writes the dat
// seeds to the current folder.
#include "fuzz/fuzz.h"

static const struct {
    const char *name;
    void (*run)(fuzz_input in);
} OTHERS[] = {
    {"container", fuzz_container},
    {"dat-world", fuzz_dat_world},
    {"note", fuzz_sidecar},
    {"scene", fuzz_scene},
    {"scene-save", fuzz_scene_save},
    {"table", fuzz_table},
    {"heights", fuzz_heights},
    {"places", fuzz_places},
    {"stored", fuzz_user_settings},
    {"sql", fuzz_server_sql},
    {"server-json", fuzz_server_json},
    {"geojson", fuzz_geojson},
    {"cityjson", fuzz_cityjson},
    {"osm", fuzz_osm},
    {"pbf", fuzz_pbf},
};

static const char *const FORMATS[] = {"png", "jpg", "webp", "tif", "exr", "bmp", "tga", "pgm", "asc", "raw"};

// Targets are numbered through the record types, then the formats, then the others.
enum {
    FIRST_FORMAT = LV_DAT_UNREAD,
    FIRST_OTHER = FIRST_FORMAT + LV_COUNT(FORMATS),
    TARGETS = FIRST_OTHER + LV_COUNT(OTHERS)
};

static int chosen;

static const char *name_of(int target) {
    return target < FIRST_FORMAT  ? lv_dat_type_name((lv_dat_type)target)
           : target < FIRST_OTHER ? FORMATS[target - FIRST_FORMAT]
                                  : OTHERS[target - FIRST_OTHER].name;
}

int LLVMFuzzerInitialize(const int *argc, char ***argv) {
    const char *first = *argc > 1 ? (*argv)[1] : "", *option = "--target=";
    for (chosen = 0; strncmp(first, option, strlen(option)) == 0 && chosen < TARGETS; chosen++)
        if (strcmp(first + strlen(option), name_of(chosen)) == 0)
            return 0;
    if (strcmp(first, "--write-seeds") == 0) {
        write_dat_seeds();
        exit(0);
    }
    const bool is_list = strcmp(first, "--list") == 0;
    for (int target = 0; is_list && target < TARGETS; target++)
        puts(name_of(target));
    if (!is_list)
        fputs("usage: fuzz --target=NAME [LIBFUZZER OPTIONS] | --list | --write-seeds\n", stderr);
    exit(is_list ? 0 : 2);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const fuzz_input in = {bytes, size};
    if (chosen < FIRST_FORMAT)
        fuzz_record((lv_dat_type)chosen, in);
    else if (chosen < FIRST_OTHER)
        fuzz_heightmap(FORMATS[chosen - FIRST_FORMAT], in);
    else
        OTHERS[chosen - FIRST_OTHER].run(in);
    return 0;
}
