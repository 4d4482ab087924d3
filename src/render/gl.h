// What the passes share: textures and vertex layouts.
#pragma once

#include <glad/gl.h>

#include "image/image.h"
#include "math/vec.h"
#include "model/model.h"
#include "render/frame_stats.h"
#include "visibility/quality.h"

// Each sampler uniform has its own texture unit for good. programs.c binds them by name.
typedef enum lv_unit {
    LV_UNIT_PATTERNS,
    LV_UNIT_RELIEF,
    LV_UNIT_FAR_COLOURS,
    LV_UNIT_GROUNDS,
    LV_UNIT_MASKS,
    LV_UNIT_CELLS,
    LV_UNIT_LAYERS,
    LV_UNIT_TEXTURE,
    LV_UNIT_DETAIL,
    LV_UNIT_EMISSIVE,
    LV_UNIT_LIGHTS,
    LV_UNIT_DRAPE,
    LV_UNIT_CUTOUTS,
    LV_UNIT_ROADS,
    LV_UNIT_SHADOWS,
    LV_UNIT_TERRAIN_SHADE,
    LV_UNITS
} lv_unit;

enum { LV_FRAME_BINDING = 0 }; // of the Frame uniform block

// Zero is ready.
typedef struct lv_gl_pacer {
    size_t queued; // triangles
    GLsync last;
} lv_gl_pacer;

// Settled when the renderer opens.
typedef struct lv_gl_setup {
    const lv_quality *quality;
    bool has_clip_control; // without it, shaders write reversed depth themselves
    bool has_indirect;     // one call can draw many meshes, each with instances of its own
    bool is_software;
    bool has_game_light;   // lit as Asheron's Call lights its world
    lv_frame_stats *stats; // of the frame being drawn
    lv_gl_pacer *pacer;
    struct lv_programs *programs;
} lv_gl_setup;

static inline void lv_gl_floats(float out[4], lv_vec3 xyz, double w) {
    out[0] = (float)xyz.x;
    out[1] = (float)xyz.y;
    out[2] = (float)xyz.z;
    out[3] = (float)w;
}

void lv_gl_bind(lv_unit unit, GLenum target, GLuint texture);

#define LV_REPEATING ((lv_texture_sampler){LV_WRAP_REPEAT, LV_WRAP_REPEAT})
#define LV_CLAMPED ((lv_texture_sampler){LV_WRAP_CLAMP, LV_WRAP_CLAMP})

// Uploads the mipmaps, frees them, and leaves the texture bound to the unit.
GLuint lv_gl_texture(const lv_gl_setup *setup, lv_unit unit, lv_mipmaps *mipmaps, lv_texture_sampler sampler);

// An array of so many layers, each of the size of these mipmaps. It is left bound to the unit.
GLuint lv_gl_empty_array(const lv_gl_setup *setup, lv_unit unit, const lv_mipmaps *like, int layers, GLint stored_as,
                         lv_texture_sampler sampler);

// These fill in the array that was last bound.
void lv_gl_fill_layer(int layer, const lv_mipmaps *mipmaps);
void lv_gl_fill_rows(int layer, int level, const lv_image *image, int first, int count);

typedef struct lv_gl_format {
    GLint stored_as;
    GLenum channels, type;
} lv_gl_format;

// Uploads numbers that a shader fetches one by one, unfiltered.
GLuint lv_gl_table(lv_unit unit, lv_gl_format format, int width, int height, const void *values);

// A list of vec4 that a shader fetches one by one, and that changes from frame to frame. Zero is none.
typedef struct lv_gl_list {
    GLuint buffer, texture;
} lv_gl_list;

// Leaves it bound to the unit.
void lv_gl_list_set(lv_gl_list *list, lv_unit unit, const void *texels, size_t count);
void lv_gl_list_free(lv_gl_list *list);

// A vertex attribute, which the shader sees as floats. Its offset and its stride are multiples of 4 bytes, since some
// drivers repack any other on the CPU for each draw.
typedef struct lv_gl_attribute {
    GLint count;
    GLenum type;
    bool normalised;
    size_t offset;
} lv_gl_attribute;

// Points locations first, first + 1, ... at the bound array buffer, starting `base` bytes in.
void lv_gl_attributes(GLuint first, const lv_gl_attribute *attributes, size_t count, size_t stride, size_t base);

// The same, where each belongs to a copy and not to a vertex.
void lv_gl_instance_attributes(GLuint first, const lv_gl_attribute *attributes, size_t count, size_t stride,
                               size_t base);

// Triangles. A software renderer keeps every one that is queued in memory, at hundreds of bytes each.
enum { LV_SOFTWARE_BATCH = 25000 };

// Counts a draw call. In software it sends off each batch and waits for the one before, which bounds that memory, and
// has pixels shaded while the next vertices are.
void lv_gl_count_draw(const lv_gl_setup *setup, size_t ranges, size_t triangles);

// Fails if any GL call has since the last check.
bool lv_gl_check(lv_error *err);
