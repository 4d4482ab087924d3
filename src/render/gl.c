#include "render/gl.h"

#include <assert.h>

void lv_gl_bind(lv_texture_unit unit, GLenum target, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(target, texture);
}

static GLuint new_texture(const lv_gl_setup *setup, lv_texture_unit unit, GLenum target, lv_texture_sampler sampler) {
    static const GLint wraps[] = {
        [LV_WRAP_REPEAT] = GL_REPEAT, [LV_WRAP_CLAMP] = GL_CLAMP_TO_EDGE, [LV_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    GLuint texture;
    glGenTextures(1, &texture);
    lv_gl_bind(unit, target, texture);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER,
                    setup->quality->trilinear ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, wraps[sampler.u]);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, wraps[sampler.v]);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, sampler.nearest ? GL_NEAREST : GL_LINEAR);
    // With anisotropic filtering on, a driver may ignore GL_NEAREST.
    if (setup->quality->anisotropic && !sampler.nearest && !setup->is_software &&
        GLAD_GL_EXT_texture_filter_anisotropic) {
        GLfloat max;
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &max);
        glTexParameterf(target, GL_TEXTURE_MAX_ANISOTROPY_EXT, max);
    }
    return texture;
}

GLuint lv_gl_texture_copy(const lv_gl_setup *setup, lv_texture_unit unit, const lv_mipmaps *mipmaps,
                          lv_texture_sampler sampler) {
    const GLuint texture = new_texture(setup, unit, GL_TEXTURE_2D, sampler);
    for (int level = 0; level < mipmaps->count; level++) {
        const lv_image *image = &mipmaps->levels[level];
        glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, image->width, image->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     image->pixels);
    }
    return texture;
}

GLuint lv_gl_texture(const lv_gl_setup *setup, lv_texture_unit unit, lv_mipmaps *mipmaps, lv_texture_sampler sampler) {
    const GLuint texture = lv_gl_texture_copy(setup, unit, mipmaps, sampler);
    lv_mipmaps_free(mipmaps);
    return texture;
}

GLuint lv_gl_texture_array(const lv_gl_setup *setup, lv_texture_unit unit, const lv_mipmaps *like, int layers,
                           GLint internal_format, lv_texture_sampler sampler) {
    const GLuint texture = new_texture(setup, unit, GL_TEXTURE_2D_ARRAY, sampler);
    for (int level = 0; level < like->count; level++)
        glTexImage3D(GL_TEXTURE_2D_ARRAY, level, internal_format, like->levels[level].width, like->levels[level].height,
                     layers, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    return texture;
}

void lv_gl_upload_rows(int layer, int level, const lv_image *image, int first, int count) {
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, level, 0, first, layer, image->width, count, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                    lv_image_at(image, 0, first));
}

void lv_gl_upload_layer(int layer, const lv_mipmaps *mipmaps) {
    for (int level = 0; level < mipmaps->count; level++)
        lv_gl_upload_rows(layer, level, &mipmaps->levels[level], 0, mipmaps->levels[level].height);
}

GLuint lv_gl_lookup_table(lv_texture_unit unit, lv_gl_format format, int width, int height, const void *values) {
    GLuint texture;
    glGenTextures(1, &texture);
    lv_gl_bind(unit, GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, format.internal_format, width, height, 0, format.channels, format.type, values);
    return texture;
}

void lv_gl_upload_area(int level, lv_area area, int width, lv_gl_format format, const void *first) {
    glPixelStorei(GL_UNPACK_ROW_LENGTH, width);
    glTexSubImage2D(GL_TEXTURE_2D, level, area.col, area.row, area.cols, area.rows, format.channels, format.type,
                    first);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

void lv_gl_buffer_texture_set(lv_gl_buffer_texture *list, lv_texture_unit unit, const void *texels, size_t count) {
    if (!list->buffer) {
        glGenBuffers(1, &list->buffer);
        glGenTextures(1, &list->texture);
    }
    glBindBuffer(GL_TEXTURE_BUFFER, list->buffer);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(count * sizeof(float[4])), texels, GL_STREAM_DRAW);
    lv_gl_bind(unit, GL_TEXTURE_BUFFER, list->texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, list->buffer);
}

void lv_gl_buffer_texture_free(lv_gl_buffer_texture *list) {
    glDeleteBuffers(1, &list->buffer);
    glDeleteTextures(1, &list->texture);
    *list = (lv_gl_buffer_texture){0};
}

void lv_gl_attributes(GLuint first, const lv_gl_attribute *attributes, size_t count, size_t stride, size_t base) {
    for (GLuint i = 0; i < count; i++) {
        const lv_gl_attribute *a = &attributes[i];
        assert((base + a->offset) % 4 == 0 && stride % 4 == 0);
        glEnableVertexAttribArray(first + i);
        glVertexAttribPointer(first + i, a->count, a->type, a->normalised, (GLsizei)stride,
                              (const void *)(base + a->offset));
    }
}

void lv_gl_instance_attributes(GLuint first, const lv_gl_attribute *attributes, size_t count, size_t stride,
                               size_t base) {
    lv_gl_attributes(first, attributes, count, stride, base);
    for (GLuint i = 0; i < count; i++)
        glVertexAttribDivisor(first + i, 1);
}

void lv_gl_count_draw(const lv_gl_setup *setup, size_t ranges, size_t triangles) {
    lv_gl_pacer *pacer = setup->pacer;
    setup->stats->calls++;
    setup->stats->ranges += ranges;
    setup->stats->triangles += triangles;
    pacer->queued += triangles;
    if (!setup->is_software || pacer->queued < LV_SOFTWARE_BATCH)
        return;
    GLsync before = pacer->last;
    *pacer = (lv_gl_pacer){0, glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)};
    glFlush();
    if (before)
        glClientWaitSync(before, 0, UINT64_MAX);
    glDeleteSync(before);
}

// A driver keeps a flag for each kind of error. All are cleared, or the next check would report a stale one.
bool lv_gl_check(lv_error *err) {
    enum { KINDS_OF_ERROR = 8 };
    const GLenum code = glGetError();
    for (int kind = 0; code != GL_NO_ERROR && kind < KINDS_OF_ERROR && glGetError() != GL_NO_ERROR; kind++)
        continue;
    if (code == GL_OUT_OF_MEMORY)
        return LV_FAIL(err, LV_ERROR_MEMORY, "out of graphics memory");
    return code == GL_NO_ERROR || LV_FAIL(err, LV_ERROR_GRAPHICS, "GL error 0x%04X", code);
}
