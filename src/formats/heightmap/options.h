// The options for reading a heightmap. Most correspond to the command-line option of the same name.
#pragma once

#include "core/budget.h"
#include "math/vec.h"
#include "terrain/picker.h"

// Metres.
#define LV_MIN_CELL_SIZE 0.001
#define LV_MAX_CELL_SIZE 1e5
#define LV_MAX_HEIGHT 1e7 // above or below zero

// Floats within this of zero may be normalised to 0..1, and so take a height range. Resampling overshoots a little.
#define LV_MAX_NORMALISED 1.25

// How a colour image encodes height.
typedef enum lv_colour_code {
    LV_CODE_FROM_FILE,
    LV_CODE_GREY,
    LV_CODE_TERRAIN_RGB,
    LV_CODE_TERRARIUM,
    LV_CODE_GSI,
    LV_COLOUR_CODES
} lv_colour_code;

// The sample type of a raw file, which has no header.
typedef enum lv_raw_type {
    LV_RAW_FROM_FILE,
    LV_RAW_U8,
    LV_RAW_U16LE,
    LV_RAW_U16BE,
    LV_RAW_I16LE,
    LV_RAW_I16BE,
    LV_RAW_F32LE,
    LV_RAW_F32BE,
    LV_RAW_TYPES
} lv_raw_type;

// The names that users write. The first entry of each is NULL.
extern const char *const LV_COLOUR_CODE_NAMES[LV_COLOUR_CODES];
extern const char *const LV_RAW_TYPE_NAMES[LV_RAW_TYPES];

// Finds a rule by the name that users write. False if there is none.
bool lv_diagonal_rule_parse(const char *name, lv_diagonal_rule *rule);

enum { LV_ENCODING_NAME_SIZE = 48, LV_CRS_SIZE = 1024 };

// Zero is the default for each member.
typedef struct lv_heightmap_options {
    lv_vec2 cell_size; // default: the file's own, else 24 m
    bool has_height_range;
    double height_range[2]; // the heights of black and white. Default: 0 to a tenth of the longer side
    bool has_height_scale;
    double height_scale; // multiplies every height, last of all
    bool has_diagonals;
    lv_diagonal_rule diagonals;
    bool has_nodata;
    double nodata; // an extra stored value that marks a void; for an RGB encoding, its height in metres
    lv_colour_code encoding;
    int raw_cols, raw_rows; // default: a square
    lv_raw_type raw_type;
    bool flip_y;                               // the first row is south
    char text_encoding[LV_ENCODING_NAME_SIZE]; // of an ASCII grid; see formats/text/encoding.h
    char crs[LV_CRS_SIZE];                     // in place of the file's own; see formats/geo/crs.h
    lv_budget budget;                          // for a map that is read on demand
} lv_heightmap_options;

static inline bool lv_heightmap_allows_cell(lv_vec2 size) {
    return size.x >= LV_MIN_CELL_SIZE && size.x <= LV_MAX_CELL_SIZE && size.y >= LV_MIN_CELL_SIZE &&
           size.y <= LV_MAX_CELL_SIZE;
}
