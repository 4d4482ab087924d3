// The fuzz targets. Each feeds bytes to one parser, then uses what came out as the program would.
// They run in a scratch folder, where they may write files.
#pragma once

#include "formats/dat/ids.h"
#include "support/check.h"
#include "world/world.h"

// A broken promise counts as a crash.
#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_abort(__FILE__, __LINE__, #condition))

_Noreturn void fuzz_abort(const char *file, int line, const char *condition);

typedef struct fuzz_input {
    const uint8_t *bytes;
    size_t size;
} fuzz_input;

// Takes a byte off the end, so that a seed is still a file of its format. Zero if there is none.
unsigned take_last(fuzz_input *in);

void save_input(const char *path, fuzz_input in);

// Gives `ok` back. A refusal must have a code, and name the file.
bool require_explained(bool ok, const lv_error *err, const char *path);

// One that only checks that warnings are text.
lv_log fuzz_log(void);

// Asks a world all that the commands ask, short of GL.
void probe_world(lv_world *world);

void fuzz_container(fuzz_input in);
void fuzz_record(lv_dat_type type, fuzz_input in);
void fuzz_dat_world(fuzz_input in);
void fuzz_heightmap(const char *format, fuzz_input in);
void fuzz_note(fuzz_input in);
void fuzz_scene(fuzz_input in);
void fuzz_scene_save(fuzz_input in);
void fuzz_table(fuzz_input in);
void fuzz_places(fuzz_input in);
void fuzz_stored(fuzz_input in);

// The input of fuzz_dat_world is records, each after this mark and its id. A length would not survive an insertion.
#define RECORD_MARK "NEXT"

// Writes the seeds that are made from the vale, into a folder for each target.
void sow_dat_seeds(void);
