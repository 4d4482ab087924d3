// Every option, and reading their values.
#pragma once

#include <stdint.h>

#include "core/error.h"
#include "math/vec.h"

typedef enum lv_option {
    LV_OPT_CELL_SIZE,
    LV_OPT_HEIGHT_RANGE,
    LV_OPT_HEIGHT_SCALE,
    LV_OPT_NODATA,
    LV_OPT_ENCODING,
    LV_OPT_RAW_SIZE,
    LV_OPT_RAW_TYPE,
    LV_OPT_FLIP_Y,
    LV_OPT_TEXTURE,
    LV_OPT_WATER_LEVEL,
    LV_OPT_POPULATE,
    LV_OPT_VILLAGES,
    LV_OPT_ISLAND_SEED,
    LV_OPT_TEXT_ENCODING,
    LV_OPT_NO_HIGHRES,
    LV_OPT_AT,
    LV_OPT_EYE,
    LV_OPT_LOOK,
    LV_OPT_FOV,
    LV_OPT_TOP,
    LV_OPT_SIZE,
    LV_OPT_QUALITY,
    LV_OPT_TIME,
    LV_OPT_DAY,
    LV_OPT_RETAIL,
    LV_OPT_ONLY,
    LV_OPT_NO_NUDGE,
    LV_OPT_PLAIN,
    LV_OPT_OUTPUT,
    LV_OPT_Z_OUT,
    LV_OPT_KIND_OUT,
    LV_OPT_FRAMES,
    LV_OPT_WALK,
    LV_OPT_MEMORY,
    LV_OPT_PRELOADED,
    LV_OPT_POINTS,
    LV_OPT_RAYS,
    LV_OPT_ROUTE,
    LV_OPT_REGION,
    LV_OPT_ALL,
    LV_OPT_MAX_ERROR,
    LV_OPT_INCLUDE_FROM,
    LV_OPT_BALLS,
    LV_OPT_SECONDS,
    LV_OPT_SEED,
    LV_OPT_RADIUS,
    LV_OPT_HEIGHT,
    LV_OPT_BOUNCE,
    LV_OPT_JSON,
    LV_OPT_HELP,
    LV_OPT_VERSION,
    LV_OPTION_COUNT
} lv_option;

// A set of options.
typedef uint64_t lv_options;

#define LV_OPTION(name) ((lv_options)1 << LV_OPT_##name)
#define LV_WORLD_OPTIONS (2 * LV_OPTION(NO_HIGHRES) - 1) // it and all before it
#define LV_RENDER_OPTIONS                                                                                              \
    (LV_OPTION(AT) | LV_OPTION(EYE) | LV_OPTION(LOOK) | LV_OPTION(FOV) | LV_OPTION(TOP) | LV_OPTION(SIZE) |            \
     LV_OPTION(QUALITY) | LV_OPTION(TIME) | LV_OPTION(DAY) | LV_OPTION(RETAIL) | LV_OPTION(ONLY) |                     \
     LV_OPTION(NO_NUDGE) | LV_OPTION(PLAIN))

typedef struct lv_option_info {
    const char *name;
    const char *other_name; // or NULL
    const char *value;      // its form, or NULL for a switch. One in brackets is a whole number that may be left out
    const char *help;
} lv_option_info;

const lv_option_info *lv_option_get_info(lv_option option);

enum { LV_MAX_OPERANDS = 16, LV_MAX_REPEATS = 256 };

// A command line, taken apart. It points into the caller's words.
typedef struct lv_args {
    const char *values[LV_OPTION_COUNT]; // NULL where an option was not given; "" for a switch that was
    const char *operands[LV_MAX_OPERANDS];
    int operand_count;
    const char *include_from[LV_MAX_REPEATS]; // every value of the one option that may be repeated
    int include_from_count;
} lv_args;

// Options may stand anywhere, as "--name value" or "--name=value", and the last of a kind wins. A word such as "-5"
// is an operand, as is everything after "--". One that is not in `allowed` is an error that names the nearest.
bool lv_args_parse(lv_args *args, int count, const char *const *words, const char *command, lv_options allowed,
                   lv_error *err);

// Fails with a message that shows what was typed and the form that it should have. `rule` may add to that.
bool lv_args_reject(const lv_args *args, lv_option option, const char *rule, lv_error *err);

// Reads an option that was given as exactly `count` numbers with commas between.
bool lv_args_numbers(const lv_args *args, lv_option option, double *values, int count, lv_error *err);

// Reads a whole number from `min` to `max`. If the option was not given, `value` is left alone.
bool lv_args_integer(const lv_args *args, lv_option option, long min, long max, long *value, lv_error *err);

// The same for any number.
bool lv_args_between(const lv_args *args, lv_option option, double min, double max, double *value, lv_error *err);

// Reads X0,Y0,X1,Y1. Any two opposite corners will do.
bool lv_args_rect(const lv_args *args, lv_option option, lv_rect *rect, lv_error *err);
