// Command-line options: the list of all of them, the parser, and functions that validate their values.
//
//     lv_args args;
//     long frames = 200; // the default
//     ok = lv_args_parse(&args, argc, argv, "bench", (lv_option_set){LV_OPTION(FRAMES), LV_OPTION(JSON)}, err) &&
//          lv_args_integer(&args, LV_OPT_FRAMES, 1, 1000, &frames, err);
//     const bool wants_json = args.values[LV_OPT_JSON] != NULL;
#pragma once

#include <stdint.h>

#include "core/error.h"
#include "math/vec.h"

// Help lists options in this order.
typedef enum lv_option {
    LV_OPT_CELL_SIZE,
    LV_OPT_HEIGHT_RANGE,
    LV_OPT_HEIGHT_SCALE,
    LV_OPT_DIAGONALS,
    LV_OPT_CRS,
    LV_OPT_NODATA,
    LV_OPT_ENCODING,
    LV_OPT_RAW_SIZE,
    LV_OPT_RAW_TYPE,
    LV_OPT_FLIP_Y,
    LV_OPT_TEXTURE,
    LV_OPT_FEATURES,
    LV_OPT_WATER_LEVEL,
    LV_OPT_POPULATE,
    LV_OPT_VILLAGES,
    LV_OPT_ISLAND_SEED,
    LV_OPT_TEXT_ENCODING,
    LV_OPT_MEMORY,
    LV_OPT_CONTENT,
    LV_OPT_SHOW_HIDDEN,
    LV_OPT_NO_HIGHRES,
    LV_OPT_OUTPUT,
    LV_OPT_MODEL,
    LV_OPT_BUILDING,
    LV_OPT_DUNGEON,
    LV_OPT_AT_ORIGIN,
    LV_OPT_AT,
    LV_OPT_EYE,
    LV_OPT_LOOK,
    LV_OPT_FOV,
    LV_OPT_TOP,
    LV_OPT_SIZE,
    LV_OPT_QUALITY,
    LV_OPT_TIME,
    LV_OPT_DATE,
    LV_OPT_CLOCK,
    LV_OPT_SURFACE,
    LV_OPT_DAY,
    LV_OPT_RETAIL,
    LV_OPT_ONLY,
    LV_OPT_SLICE,
    LV_OPT_NO_NUDGE,
    LV_OPT_PLAIN,
    LV_OPT_Z_OUT,
    LV_OPT_KIND_OUT,
    LV_OPT_FRAMES,
    LV_OPT_WALK,
    LV_OPT_STILL,
    LV_OPT_COMPARE,
    LV_OPT_DIFF,
    LV_OPT_PRELOADED,
    LV_OPT_FIXED_SIZE,
    LV_OPT_POINTS,
    LV_OPT_RAYS,
    LV_OPT_ROUTE,
    LV_OPT_FROM,
    LV_OPT_TO,
    LV_OPT_LINE,
    LV_OPT_POINTS_CRS,
    LV_OPT_AXES,
    LV_OPT_TOLERANCE,
    LV_OPT_KEEP,
    LV_OPT_REGION,
    LV_OPT_ALL,
    LV_OPT_MAX_ERROR,
    LV_OPT_SAMPLES,
    LV_OPT_FOR,
    LV_OPT_INCLUDE_FROM,
    LV_OPT_BALLS,
    LV_OPT_SECONDS,
    LV_OPT_SEED,
    LV_OPT_RADIUS,
    LV_OPT_HEIGHT,
    LV_OPT_BOUNCE,
    LV_OPT_CELL_FILE,
    LV_OPT_JSON,
    LV_OPT_HELP,
    LV_OPT_VERSION,
    LV_OPTION_COUNT
} lv_option;

// A set is written as an initialiser: {LV_WORLD_OPTIONS, LV_OPTION(JSON)}.
typedef struct lv_option_set {
    bool has[LV_OPTION_COUNT];
} lv_option_set;

#define LV_OPTION(name) .has[LV_OPT_##name] = true
#define LV_WORLD_OPTIONS                                                                                               \
    LV_OPTION(CELL_SIZE), LV_OPTION(HEIGHT_RANGE), LV_OPTION(HEIGHT_SCALE), LV_OPTION(DIAGONALS), LV_OPTION(CRS),      \
        LV_OPTION(NODATA), LV_OPTION(ENCODING), LV_OPTION(RAW_SIZE), LV_OPTION(RAW_TYPE), LV_OPTION(FLIP_Y),           \
        LV_OPTION(TEXTURE), LV_OPTION(FEATURES), LV_OPTION(WATER_LEVEL), LV_OPTION(POPULATE), LV_OPTION(VILLAGES),     \
        LV_OPTION(ISLAND_SEED), LV_OPTION(TEXT_ENCODING), LV_OPTION(MEMORY), LV_OPTION(CONTENT),                       \
        LV_OPTION(SHOW_HIDDEN), LV_OPTION(NO_HIGHRES)
#define LV_CAMERA_OPTIONS LV_OPTION(AT), LV_OPTION(EYE), LV_OPTION(LOOK), LV_OPTION(FOV), LV_OPTION(TOP)
#define LV_RENDER_OPTIONS                                                                                              \
    LV_OPTION(SIZE), LV_OPTION(QUALITY), LV_OPTION(TIME), LV_OPTION(DAY), LV_OPTION(RETAIL), LV_OPTION(ONLY),          \
        LV_OPTION(NO_NUDGE), LV_OPTION(PLAIN), LV_OPTION(DATE), LV_OPTION(CLOCK), LV_OPTION(SURFACE), LV_OPTION(SLICE)
#define LV_SUBJECT_OPTIONS LV_OPTION(MODEL), LV_OPTION(BUILDING), LV_OPTION(DUNGEON)

bool lv_option_set_is_empty(const lv_option_set *set);

// Options that several commands share. Help lists each group under its own heading.
typedef struct lv_option_group {
    const char *name;
    lv_option_set options;
} lv_option_group;

enum { LV_OPTION_GROUP_COUNT = 3 };

extern const lv_option_group LV_OPTION_GROUPS[LV_OPTION_GROUP_COUNT];

typedef struct lv_option_info {
    const char *name;
    const char *alias; // or NULL
    const char *value; // placeholder such as "WxH", or NULL for a flag. Brackets mark an optional integer
    const char *help;
} lv_option_info;

const lv_option_info *lv_option_get_info(lv_option option);

enum { LV_MAX_OPERANDS = 16, LV_MAX_REPEATS = 256 };

typedef struct lv_repeated_option {
    const char *values[LV_MAX_REPEATS];
    int count;
} lv_repeated_option;

// A parsed command line. Its strings point into the caller's argv.
typedef struct lv_args {
    const char *values[LV_OPTION_COUNT]; // NULL where an option was not given; "" for a flag that was
    const char *operands[LV_MAX_OPERANDS];
    int operand_count;
    lv_repeated_option include_from, content, features;
} lv_args;

// Options may appear anywhere, as "--name value" or "--name=value". If one is repeated, the last value wins. A negative
// number is an operand, as is everything after "--". An option that is not in `allowed` is an error, which suggests the
// nearest name. `command` is the name used in messages.
bool lv_args_parse(lv_args *args, int argc, const char *const *argv, const char *command, lv_option_set allowed,
                   lv_error *err);

// Returns false, with an error that shows the value given and the expected form. `rule` is appended unless it is "".
bool lv_args_reject(const lv_args *args, lv_option option, const char *rule, lv_error *err);

// Reads exactly `count` comma-separated numbers, each within 1e10 of zero. The option must have been given.
bool lv_args_numbers(const lv_args *args, lv_option option, double *values, int count, lv_error *err);

// Reads an integer from `min` to `max`. If the option was not given, `value` keeps its default.
bool lv_args_integer(const lv_args *args, lv_option option, long min, long max, long *value, lv_error *err);

// As lv_args_integer, for a real number.
bool lv_args_real(const lv_args *args, lv_option option, double min, double max, double *value, lv_error *err);

// Reads X0,Y0,X1,Y1, which may be any two opposite corners, or a landblock such as A9B4. The option must have been
// given.
bool lv_args_rect(const lv_args *args, lv_option option, lv_rect *rect, lv_error *err);
