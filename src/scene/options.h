// The options for opening a world. The command line and scene files have the same settings, and both give them as text.
//
//     lv_open_options options = {.log = log};
//     if (!lv_setting_parse(LV_SET_CELL_SIZE, "2,3", &options))
//         printf("expected %s\n", lv_setting_rule(LV_SET_CELL_SIZE));
#pragma once

#include "formats/features/features.h"
#include "formats/heightmap/options.h"
#include "formats/server/content.h"

enum { LV_MAX_VILLAGES = 64, LV_DEFAULT_POPULATE_SEED = 1 };

#define LV_MAX_POPULATE_SEED 0x1p53 // the limit of the integers that a JSON number holds exactly

typedef enum lv_setting {
    LV_SET_CELL_SIZE,
    LV_SET_HEIGHT_RANGE,
    LV_SET_HEIGHT_SCALE,
    LV_SET_HEIGHT_OFFSET,
    LV_SET_DIAGONALS,
    LV_SET_CRS,
    LV_SET_NODATA,
    LV_SET_ENCODING,
    LV_SET_RAW_SIZE,
    LV_SET_RAW_TYPE,
    LV_SET_FLIP_Y,
    LV_SET_POPULATE,
    LV_SET_VILLAGES,
    LV_SET_NO_HOUSES,
    LV_SET_WATER_LEVEL, // the settings before this one are only for heightmaps
    LV_SET_NO_HIGHRES,
    LV_SET_SHOW_HIDDEN,
    LV_SET_TEXT_ENCODING, // as an option, it also applies to the scene file; as a key, only to a text grid
    LV_SETTINGS
} lv_setting;

enum { LV_SETTING_SIZE = LV_CRS_SIZE };

// The bits of a change that is not to a setting.
enum { LV_TEXTURE_CHANGE = 1 << LV_SETTINGS, LV_FEATURES_CHANGE = 2 << LV_SETTINGS };

// Unsaved changes that were made in the viewer. A zeroed struct has none. It does not own what it points to.
typedef struct lv_setting_changes {
    unsigned which;                           // a bit for each setting, and the two above
    char texts[LV_SETTINGS][LV_SETTING_SIZE]; // empty means the default, overriding the file and the options
    const char *texture;                      // NULL for none
    const lv_feature_source *features;        // all the map files
    size_t feature_count;
    lv_vec2 old_cell_size; // the cell size before the change, so that places and holes can stay on their samples
} lv_setting_changes;

// The settings that can change the size of a cell.
enum { LV_CELL_SETTINGS = 1 << LV_SET_CELL_SIZE | 1 << LV_SET_CRS };

// Zero is the default for every member. Options that are set override the scene file's settings.
typedef struct lv_open_options {
    // These are an error with dat files, except `text_encoding`, which also applies to a scene file.
    lv_heightmap_options heightmap;
    bool has_height_offset;
    double height_offset; // metres, added to every height once it has been scaled
    const char *texture;  // an image to drape over the terrain
    bool populate;        // generate villages, roads and woods
    uint64_t populate_seed;
    int villages;   // the maximum number; the default depends on the map's area
    bool cellars;   // dig cellars under the inns. Only the demo does, because a user's terrain must stay whole
    bool no_houses; // omit the villages' instances and names, because the scene lists them itself

    bool has_water_level; // by default, only the demo and real land with a sea of zeros have water
    double water_level;   // NaN for no sea

    const char *features; // a path list (os/path.h) of map files. They follow the scene's own

    bool has_island_seed; // an error with anything but the demo
    uint64_t island_seed;

    // These are an error with anything but dat files.
    bool no_highres;
    const char *content;            // a path list (os/path.h) of a server's SQL and JSON. It follows the scene's own
    bool show_hidden;               // also show the spawns that players never see
    lv_server_cache *content_cache; // may be NULL

    bool accepts_model; // the path may be a model file, because the caller can show one alone

    lv_setting_changes changes; // these override all the above

    const char *importer; // the program that reads model files (see os/subprocess.h); by default, this program
    lv_log log;
    lv_inputs *inputs; // if set, receives every file that is read or looked for, also when opening fails
} lv_open_options;

// The setting's key in a scene file, such as "cell_size".
const char *lv_setting_name(lv_setting setting);

// Describes the valid values, for an error message.
const char *lv_setting_rule(lv_setting setting);

// Parses a value. Numbers are separated by commas. A flag is "true" or "false", and "" means true. False if the text is
// invalid.
bool lv_setting_parse(lv_setting setting, const char *text, lv_open_options *options);

// Formats a value so that it parses back exactly. False if the setting has its default.
bool lv_setting_format(lv_setting setting, const lv_open_options *options, char text[LV_SETTING_SIZE]);

// Copies into `options` each setting that is set in `others`, and the texture.
void lv_settings_override(lv_open_options *options, const lv_open_options *others);

// Returns the changes that turn `from` into `to`, among the settings that the viewer can change.
lv_setting_changes lv_settings_changes(const lv_open_options *from, const lv_open_options *to);

// Returns those bits of `which` whose values differ.
unsigned lv_setting_changes_differences(const lv_setting_changes *a, const lv_setting_changes *b, unsigned which);

// Copies the values that have a bit in `which`, and sets those bits.
void lv_setting_changes_copy(lv_setting_changes *to, const lv_setting_changes *from, unsigned which);

bool lv_setting_changes_are_same(const lv_setting_changes *a, const lv_setting_changes *b);

// The first applies the changes, but only clears a texture or map files that have changed: the caller gives the new
// texture as an option, and map_files.h adds the files. The second resets the settings in a mask to their defaults.
void lv_settings_apply(lv_open_options *options, const lv_setting_changes *changes);
void lv_settings_reset(lv_open_options *options, unsigned which);
