#include "heightmap/options.h"

#include <stddef.h>

const char *const LV_COLOUR_CODE_NAMES[LV_COLOUR_CODES] = {NULL, "grey", "terrain-rgb", "terrarium", "gsi"};
const char *const LV_RAW_TYPE_NAMES[LV_RAW_TYPES] = {NULL, "u8", "u16le", "u16be", "i16le", "i16be", "f32le", "f32be"};
