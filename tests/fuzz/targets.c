// One libFuzzer program for every target: `fuzz --target=NAME`. `--list` names them, and `--sow` writes dat seeds.
#include "fuzz/fuzz.h"

static const struct {
    const char *name;
    void (*run)(fuzz_input in);
} OTHERS[] = {
    {"container", fuzz_container},   {"dat-world", fuzz_dat_world}, {"note", fuzz_note},     {"scene", fuzz_scene},
    {"scene-save", fuzz_scene_save}, {"table", fuzz_table},         {"places", fuzz_places}, {"stored", fuzz_stored},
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
    if (strcmp(first, "--sow") == 0) {
        sow_dat_seeds();
        exit(0);
    }
    const bool is_asked = strcmp(first, "--list") == 0;
    for (int target = 0; is_asked && target < TARGETS; target++)
        puts(name_of(target));
    if (!is_asked)
        fputs("usage: fuzz --target=NAME [LIBFUZZER OPTIONS] | --list | --sow\n", stderr);
    exit(is_asked ? 0 : 2);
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
