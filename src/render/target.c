#include "render/target.h"

static const struct {
    GLenum internal_format, format, type;
    size_t bytes;
} FORMATS[LV_OUTPUTS] = {
    [LV_OUTPUT_COLOUR] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
    [LV_OUTPUT_Z] = {GL_R32F, GL_RED, GL_FLOAT, 4},
    [LV_OUTPUT_KIND] = {GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, 1},
};

static GLuint attach(lv_target_spec spec, GLenum attachment, GLenum format) {
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, spec.samples > 1 ? spec.samples : 0, format, spec.width,
                                     spec.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

static int count_outputs(lv_target_spec spec) {
    return spec.has_probes ? LV_OUTPUTS : 1;
}

static void draw_to(int outputs) {
    glDrawBuffers(outputs,
                  (const GLenum[LV_OUTPUTS]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_COLOR_ATTACHMENT2});
}

static bool create(lv_target *target, lv_target_spec spec, lv_error *err) {
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    for (int i = 0; i < count_outputs(spec); i++)
        target->outputs[i] = attach(spec, GL_COLOR_ATTACHMENT0 + (GLenum)i, FORMATS[i].internal_format);
    // Reversed floating-point depth resolves one centimetre at a distance of a kilometre.
    target->depth = spec.has_stencil ? attach(spec, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH32F_STENCIL8)
                                     : attach(spec, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F);
    if (!lv_gl_check(err) || glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return LV_FAIL(err, LV_ERROR_GRAPHICS, "this GL driver cannot make an image of %d x %d pixels", spec.width,
                       spec.height);
    target->spec = spec;
    return true;
}

bool lv_target_bind(lv_target *target, lv_target_spec spec, lv_error *err) {
    const lv_target_spec old = target->spec;
    if (old.width != spec.width || old.height != spec.height || old.samples != spec.samples ||
        old.has_probes != spec.has_probes || old.has_stencil != spec.has_stencil) {
        lv_target_free(target);
        if (!lv_gl_check(err) || !create(target, spec, err))
            return false;
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    draw_to(count_outputs(spec));
    glViewport(0, 0, spec.width, spec.height);
    return true;
}

void lv_target_clear(const lv_target *target, const float colour[4]) {
    glClearBufferfv(GL_COLOR, LV_OUTPUT_COLOUR, colour);
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 0, 0);
    if (target->spec.has_probes) {
        glClearBufferfv(GL_COLOR, LV_OUTPUT_Z, (const GLfloat[4]){NAN});
        glClearBufferuiv(GL_COLOR, LV_OUTPUT_KIND, (const GLuint[4]){0});
    }
}

void lv_target_scissor(const lv_view *view, lv_rect rect) {
    const lv_rect window = lv_rect_is_empty(rect) ? (lv_rect){0} : rect;
    const int left = lv_floor((window.min.x + 1) / 2 * view->width),
              bottom = lv_floor((window.min.y + 1) / 2 * view->height);
    const int right = -lv_floor(-(window.max.x + 1) / 2 * view->width),
              top = -lv_floor(-(window.max.y + 1) / 2 * view->height);
    glEnable(GL_SCISSOR_TEST);
    glScissor(left - 1, bottom - 1, right - left + 2, top - bottom + 2);
}

void lv_target_write_mask(bool colour, bool probes) {
    for (GLuint output = 0; output < LV_OUTPUTS; output++) {
        const GLboolean allowed = output == LV_OUTPUT_COLOUR ? colour : probes;
        glColorMaski(output, allowed, allowed, allowed, allowed);
    }
}

static void read_from(const lv_target *target, lv_output output) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glReadBuffer(GL_COLOR_ATTACHMENT0 + (GLenum)output);
}

static void blit(lv_target_spec from, int width, int height) {
    glBlitFramebuffer(0, 0, from.width, from.height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                      from.width == width && from.height == height ? GL_NEAREST : GL_LINEAR);
}

void lv_target_resolve(const lv_target *target, const lv_target *to) {
    read_from(target, LV_OUTPUT_COLOUR);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
    draw_to(1); // a blit writes to every draw buffer
    blit(target->spec, to->spec.width, to->spec.height);
}

void lv_target_present(const lv_target *target, int width, int height) {
    read_from(target, LV_OUTPUT_COLOUR);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    blit(target->spec, width, height);
}

void lv_target_read(const lv_target *target, lv_output output, void *pixels) {
    const size_t row_bytes = (size_t)target->spec.width * FORMATS[output].bytes, rows = (size_t)target->spec.height;
    read_from(target, output);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, target->spec.width, target->spec.height, FORMATS[output].format, FORMATS[output].type, pixels);
    for (size_t row = 0; row < rows / 2; row++) {
        uint8_t *top = (uint8_t *)pixels + row * row_bytes, *bottom = (uint8_t *)pixels + (rows - 1 - row) * row_bytes;
        for (size_t i = 0; i < row_bytes; i++) {
            const uint8_t kept = top[i];
            top[i] = bottom[i];
            bottom[i] = kept;
        }
    }
}

void lv_target_free(lv_target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteRenderbuffers(LV_OUTPUTS, target->outputs);
    glDeleteRenderbuffers(1, &target->depth);
    *target = (lv_target){0};
}
