// The state of a heightmap while it is being loaded, and the steps that all formats share. A format's reader fills in
// the context, and load.c then runs the steps. Their errors do not name the file, because load.c adds it.
#pragma once

#include "formats/geo/archive.h"
#include "formats/geo/dataset.h"
#include "formats/heightmap/heightmap.h"
#include "formats/heightmap/options.h"
#include "image/raster.h"
#include "os/file.h"
#include "os/inputs.h"

enum { LV_ASSUMED_SIZE = 1024 };

#define LV_MAX_DEGREE_CELL 0.01 // a cell with no unit is taken as degrees if it is smaller than this

// How much of its file a reader reads. One that leaves the samples unread still sets the raster's size and type.
typedef enum lv_read_mode {
    LV_READ_WHOLE,     // all, unless there are too many, or the file is a VRT of several tiles
    LV_READ_ON_DEMAND, // none, if they can be read in parts later
    LV_READ_HEADER,    // none, if the format allows
} lv_read_mode;

// Which axes of the files must be reversed to put north at the top and west on the left.
typedef struct lv_flips {
    bool cols, rows;
} lv_flips;

typedef struct lv_load_context {
    const char *path; // as the user gave it
    char *name;       // for GDAL; see formats/geo/sources.h. NULL if the samples are not from one file
    lv_archive archive;
    lv_read_mode mode;
    bool is_joined;               // its samples come from a tile source
    bool is_tile;                 // it is only a part of the world, and so may well be empty
    lv_heightmap_options options; // the caller's, with defaults from any sidecar
    lv_log log;
    lv_inputs *inputs; // may be NULL
    lv_paths files;

    lv_raster raster;
    lv_dataset *dataset;           // still open if its samples were left unread
    bool is_big_endian;            // of raw samples that were left unread
    struct lv_tile_source *source; // the samples are in this, and not yet in the raster
    lv_flips flips;
    lv_area whole; // the size of the map, if the raster is only a survey of it; otherwise empty

    lv_vec2 cell;         // metres. Zero if the file does not say
    bool holds_metres;    // the samples are heights, not shades from black to white. Signed and float types always are
    bool is_web_tile;     // its heights were decoded from colours
    bool has_unit;        // the file states its vertical unit
    double offset, scale; // from a sample to metres
    double nodata;        // the stored value that marks a void; NaN if there is none
    bool is_headerless;   // the options for raw files have been used
    bool has_sidecar;     // sidecar metadata has confirmed the byte order and the unit

    lv_geotransform geotransform;  // may be none
    char *crs;                     // the definition that the file gives, or NULL. Owned
    double unit;                   // metres per unit of the values, if the band names one; else 0
    double vertical_unit;          // as in lv_crs
    lv_georeference *georeference; // owned

    double keyed_linear_unit, keyed_vertical_unit; // see geokeys.h

    lv_vec2 version1_cell; // see version1.c. Zero if that release could not open the file
    bool version1_was_image;

    uint8_t *voids; // nonzero for each sample with no data. NULL until one is found
    size_t void_count;

    char assumed[LV_ASSUMED_SIZE];
} lv_load_context;

// The path must outlive the context.
lv_load_context lv_load_context_make(const char *path, const lv_heightmap_options *options, lv_log log);
void lv_load_context_free(lv_load_context *load);

// Detects the file's format, and runs its reader.
bool lv_load_context_read(lv_load_context *load, const lv_file *file, lv_error *err);

// Closes any archive. Sidecars can then no longer be found.
void lv_load_context_forget_name(lv_load_context *load);

// Copies what a reader has found out about the values of the samples, and the guesses that it made.
void lv_load_context_take_description(lv_load_context *load, const lv_load_context *from);

// For a reader that could leave samples of this size unread: returns true if it should.
bool lv_load_context_defers(const lv_load_context *load, int64_t cols, int64_t rows);

// Flips the raster if it has its samples, and notes the flip.
void lv_load_context_flip(lv_load_context *load, bool left_to_right, bool top_to_bottom);

// Appends a guess to `assumed`. The text should name the option that overrides the guess.
void lv_load_context_assume(lv_load_context *load, const char *format, ...) LV_PRINTF(2);

// Marks the sample at index row * cols + col as a void. Returns false when memory ran out.
bool lv_load_context_add_void(lv_load_context *load, size_t sample);

// Adds `files` to the inputs. False, with an error, only when memory ran out.
bool lv_load_context_record_files(lv_load_context *load, lv_error *err);

// ---- The shared steps, in order

// Chooses the CRS, flips the raster so that north is up, measures the cells, and applies the vertical unit.
bool lv_georeference_resolve(lv_load_context *load, lv_error *err);

// Reduces the raster to one channel, by taking its grey or decoding an RGB height encoding. Samples with an alpha of
// zero, or with the encoding's nodata value, become voids.
bool lv_colour_decode(lv_load_context *load, lv_error *err);

// The parts of that step, for tiles, which must all be decoded alike. The first is for a raster of three or four
// channels, and leaves the encoding unchanged if only the red one holds heights.
bool lv_colour_detect(lv_load_context *load, lv_colour_code *encoding, lv_error *err);
bool lv_colour_check_packed(const lv_raster *raster, lv_colour_code encoding, lv_error *err);
void lv_colour_apply_scale(lv_load_context *load, lv_colour_code encoding);

// Marks the voids of a one-channel raster: the file's nodata value, the user's, NaN, infinity, and the two that are
// often undeclared, -32768 and the largest float of either sign.
bool lv_voids_find(lv_load_context *load, lv_error *err);

// Fills each void by interpolating smoothly from its rim, so that no fill is higher or lower than the valid samples.
// The time depends only on the raster's area. `voids` may be NULL, and must leave at least one sample valid.
bool lv_voids_fill(lv_raster *raster, const uint8_t *voids, lv_error *err);

// Sets the map's cell size, offset, scale and height range from the file and the options, and warns if the result looks
// like a misreading. The map must have its samples and a scale of 1.
bool lv_scale_resolve(lv_load_context *load, lv_heightmap *map, lv_error *err);

// For a map whose scale has been resolved.
lv_version1_scale lv_version1_scale_of(const lv_load_context *load, const lv_heightmap *map);
