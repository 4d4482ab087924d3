// The fuzz targets. Each feeds bytes to one parser, then uses the result as the program would. They run in a scratch
// folder, where they may write files.
//
// To add a target, declare it here, add a row to OTHERS in targets.c, and put a few small inputs in seeds/NAME. A new
// heightmap or image format needs only its extension in FORMATS there, and its seeds.
#pragma once

#include "formats/dat/ids.h"
#include "support/check.h"
#include "world/world.h"

// Aborts if the condition is false, so that the fuzzer reports it as a crash.
#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_abort(__FILE__, __LINE__, #condition))

_Noreturn void fuzz_abort(const char *file, int line, const char *condition);

typedef struct fuzz_input {
    const uint8_t *bytes;
    size_t size;
} fuzz_input;

// Removes and returns the input's last byte, or 0 if it is empty. Targets take their options from the end, so that a
// seed is still a file of its format.
unsigned pop_byte(fuzz_input *in);

void save_input(const char *path, fuzz_input in);

// Returns `ok`. Aborts if a failure has no error code, or if its message does not contain `path`.
bool check_result(bool ok, const lv_error *err, const char *path);

// Returns a log that only checks that each warning is a non-empty string.
lv_log fuzz_log(void);

// Exercises a world as the commands do, without OpenGL: ray casts, character steps and frame building.
void probe_world(lv_world *world);

void fuzz_container(fuzz_input in);
void fuzz_record(lv_dat_type type, fuzz_input in);
void fuzz_dat_world(fuzz_input in);
void fuzz_heightmap(const char *format, fuzz_input in);
void fuzz_sidecar(fuzz_input in);
void fuzz_scene(fuzz_input in);
void fuzz_scene_save(fuzz_input in);
void fuzz_table(fuzz_input in);
void fuzz_heights(fuzz_input in);
void fuzz_places(fuzz_input in);
void fuzz_user_settings(fuzz_input in);
void fuzz_server_sql(fuzz_input in);
void fuzz_server_json(fuzz_input in);
void fuzz_geojson(fuzz_input in);
void fuzz_cityjson(fuzz_input in);
void fuzz_osm(fuzz_input in);
void fuzz_pbf(fuzz_input in);

// The input of fuzz_dat_world is a series of records, each after this separator and its id. A length prefix would not
// survive the fuzzer's insertions.
#define RECORD_SEPARATOR "NEXT"

// Writes the seeds of the dat targets, into a folder for each target.
void write_dat_seeds(void);
