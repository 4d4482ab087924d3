// GL helpers that the passes share: textures, vertex attributes and draw-call accounting.
#pragma once

#include <glad/gl.h>

#include "image/image.h"
#include "math/vec.h"
#include "model/model.h"
#include "render/frame_stats.h"
#include "visibility/quality.h"

// Each sampler uniform has a fixed texture unit. programs.c binds them by name.
typedef enum lv_texture_unit {
    LV_UNIT_PATTERNS,
    LV_UNIT_NORMAL_MAP,
    LV_UNIT_FAR_COLOURS,
    LV_UNIT_TERRAIN_TYPES,
    LV_UNIT_MASKS,
    LV_UNIT_CELLS,
    LV_UNIT_LAYERS,
    LV_UNIT_TEXTURE,
    LV_UNIT_DETAIL,
    LV_UNIT_EMISSIVE,
    LV_UNIT_LIGHTS,
    LV_UNIT_DRAPE,
    LV_UNIT_DRAPE_PAGES,
    LV_UNIT_DRAPE_TABLE,
    LV_UNIT_MARKINGS,
    LV_UNIT_MARKING_PAGES,
    LV_UNIT_MARKING_TABLE,
    LV_UNIT_SURFACE,
    LV_UNIT_CUTOUTS,
    LV_UNIT_ROADS,
    LV_UNIT_SHADOWS,
    LV_UNIT_TERRAIN_SHADOW,
    LV_UNITS
} lv_texture_unit;

enum { LV_FRAME_BINDING = 0 }; // of the Frame uniform block

// Limits how much work is queued in a software renderer; see lv_gl_count_draw. Zero-initialise it.
typedef struct lv_gl_pacer {
    size_t queued; // triangles
    GLsync last;
} lv_gl_pacer;

// The driver's capabilities, and the state that all passes share. It is fixed when the renderer opens.
typedef struct lv_gl_setup {
    const lv_quality *quality;
    bool has_clip_control; // without it, shaders write reversed depth themselves
    bool has_indirect;     // one call can draw many meshes, each with its own instances
    bool is_software;
    bool has_game_light;   // use the lighting model of Asheron's Call
    lv_frame_stats *stats; // of the frame being drawn
    lv_gl_pacer *pacer;
    struct lv_programs *programs;
} lv_gl_setup;

static inline void lv_gl_vec4(float out[4], lv_vec3 xyz, double w) {
    out[0] = (float)xyz.x;
    out[1] = (float)xyz.y;
    out[2] = (float)xyz.z;
    out[3] = (float)w;
}

void lv_gl_bind(lv_texture_unit unit, GLenum target, GLuint texture);

#define LV_REPEATING ((lv_texture_sampler){LV_WRAP_REPEAT, LV_WRAP_REPEAT})
#define LV_CLAMPED ((lv_texture_sampler){LV_WRAP_CLAMP, LV_WRAP_CLAMP})

// Uploads the mipmaps, frees them, and leaves the texture bound to the unit. The second form keeps them.
GLuint lv_gl_texture(const lv_gl_setup *setup, lv_texture_unit unit, lv_mipmaps *mipmaps, lv_texture_sampler sampler);
GLuint lv_gl_texture_copy(const lv_gl_setup *setup, lv_texture_unit unit, const lv_mipmaps *mipmaps,
                          lv_texture_sampler sampler);

// Creates a texture array whose layers have the size of `like`, and leaves it bound to the unit.
GLuint lv_gl_texture_array(const lv_gl_setup *setup, lv_texture_unit unit, const lv_mipmaps *like, int layers,
                           GLint internal_format, lv_texture_sampler sampler);

// These upload to the texture array that is bound.
void lv_gl_upload_layer(int layer, const lv_mipmaps *mipmaps);
void lv_gl_upload_rows(int layer, int level, const lv_image *image, int first, int count);

typedef struct lv_gl_format {
    GLint internal_format;
    GLenum channels, type;
} lv_gl_format;

// Uploads a lookup table, which a shader reads with texelFetch.
GLuint lv_gl_lookup_table(lv_texture_unit unit, lv_gl_format format, int width, int height, const void *values);

// Replaces an area of the bound 2D texture. `first` is the area's first texel, in an image that is `width` wide.
void lv_gl_upload_area(int level, lv_area area, int width, lv_gl_format format, const void *first);

// A buffer texture of vec4 values that change every frame. Zero-initialise it.
typedef struct lv_gl_buffer_texture {
    GLuint buffer, texture;
} lv_gl_buffer_texture;

// Replaces the contents, and leaves the texture bound to the unit.
void lv_gl_buffer_texture_set(lv_gl_buffer_texture *list, lv_texture_unit unit, const void *texels, size_t count);
void lv_gl_buffer_texture_free(lv_gl_buffer_texture *list);

// A vertex attribute, which the shader reads as floats. Its offset and stride must be multiples of 4 bytes, or some
// drivers repack it on the CPU for each draw.
typedef struct lv_gl_attribute {
    GLint count;
    GLenum type;
    bool normalised;
    size_t offset;
} lv_gl_attribute;

// Points locations first, first + 1, ... at the bound array buffer, starting `base` bytes in.
void lv_gl_attributes(GLuint first, const lv_gl_attribute *attributes, size_t count, size_t stride, size_t base);

// The same, for per-instance attributes.
void lv_gl_instance_attributes(GLuint first, const lv_gl_attribute *attributes, size_t count, size_t stride,
                               size_t base);

// Triangles per batch in a software renderer, which keeps hundreds of bytes for each queued triangle.
enum { LV_SOFTWARE_BATCH = 25000 };

// Counts a draw call. In a software renderer it also flushes each batch and waits for the previous one. That bounds the
// memory, and lets pixels be shaded in parallel with the next batch's vertices.
void lv_gl_count_draw(const lv_gl_setup *setup, size_t ranges, size_t triangles);

// Fails if any GL call has failed since the last check.
bool lv_gl_check(lv_error *err);
