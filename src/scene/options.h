// How to open a world. The command line and scene files give the same settings, and both give them as text.
#pragma once

#include "formats/heightmap/options.h"
#include "os/inputs.h"

enum { LV_MAX_VILLAGES = 64 };

typedef enum lv_setting {
    LV_SET_CELL_SIZE,
    LV_SET_HEIGHT_RANGE,
    LV_SET_HEIGHT_SCALE,
    LV_SET_HEIGHT_OFFSET,
    LV_SET_NODATA,
    LV_SET_ENCODING,
    LV_SET_RAW_SIZE,
    LV_SET_RAW_TYPE,
    LV_SET_FLIP_Y,
    LV_SET_POPULATE,
    LV_SET_VILLAGES,
    LV_SET_NO_HOUSES,
    LV_SET_WATER_LEVEL, // this and those after it are not just for heightmaps
    LV_SET_NO_HIGHRES,
    LV_SET_TEXT_ENCODING, // as an option it is also the scene file's; as a key, only the grid's
    LV_SETTINGS
} lv_setting;

enum { LV_SETTING_SIZE = 64 };

// Changes to the scale and the sea that have been made in the window, and are not in the file yet. Zero is none.
typedef struct lv_setting_changes {
    unsigned which;                           // a bit for each setting
    char texts[LV_SETTINGS][LV_SETTING_SIZE]; // empty for the default, whatever the file or an option says
    lv_vec2 former_cell;                      // if the cell size is among them. Places and holes stay on their samples
} lv_setting_changes;

// Zero is the default for each. Those that are given replace a scene file's own.
typedef struct lv_open_options {
    // An error with dat files, except `text_encoding`, which is also that of a scene file.
    lv_heightmap_options heightmap;
    bool has_height_offset;
    double height_offset; // metres, added to every height once it has been scaled
    const char *texture;  // an image to drape over the land
    bool populate;        // grow villages, roads and woods
    uint64_t populate_seed;
    int villages;   // at most. Default: by the map's area
    bool cellars;   // under their inns. Only the demo has them, since elsewhere the land must be left whole
    bool no_houses; // leave out what stands in the villages, and their names, because a scene lists them itself

    bool has_water_level;
    double water_level;

    bool has_island_seed; // an error with anything but the demo
    uint64_t island_seed;
    bool no_highres; // likewise only for dat files

    lv_setting_changes changes; // which outrank all the above

    const char *importer; // the program that reads model files, as os/subprocess.h has it. Default: this one
    lv_log log;
    lv_inputs *inputs; // if set, it gets every file that is read or looked for, also when opening fails
} lv_open_options;

// As a scene file has it: "cell_size".
const char *lv_setting_name(lv_setting setting);

// What its value must be, for a message.
const char *lv_setting_rule(lv_setting setting);

// Numbers have commas between them. A switch is "true" or "false", and "" is true. False if that breaks the rule.
bool lv_setting_read(lv_setting setting, const char *text, lv_open_options *options);

// Gives text that reads back to the very same value. False if the setting has its default.
bool lv_setting_write(lv_setting setting, const lv_open_options *options, char text[LV_SETTING_SIZE]);

// Gives `options` each setting, and the texture, that `others` has.
void lv_settings_override(lv_open_options *options, const lv_open_options *others);

// The changes that turn one into the other, in the settings that the window can change.
lv_setting_changes lv_settings_changes(const lv_open_options *from, const lv_open_options *to);

bool lv_setting_changes_are_same(const lv_setting_changes *a, const lv_setting_changes *b);

// Gives the changed settings their new values; or their defaults.
void lv_settings_change(lv_open_options *options, const lv_setting_changes *changes);
void lv_settings_reset(lv_open_options *options, unsigned which);
