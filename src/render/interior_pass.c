#include "render/interior_pass.h"

#include <stdlib.h>

#include "render/target.h"

// A portal's depth is written at this multiple of its distance, so that a window pane in the same plane stays in front.
#define PORTAL_DEPTH_BIAS 1.001

void lv_interior_pass_close(lv_interior_pass *pass) {
    glDeleteVertexArrays(1, &pass->vao);
    glDeleteBuffers(1, &pass->buffer);
}

static bool begin_frame(lv_interior_pass *pass, lv_error *err) {
    if (!pass->vao) {
        glGenVertexArrays(1, &pass->vao);
        glBindVertexArray(pass->vao);
        glGenBuffers(1, &pass->buffer);
        glBindBuffer(GL_ARRAY_BUFFER, pass->buffer);
        lv_gl_attributes(0, &(lv_gl_attribute){3, GL_FLOAT, false, 0}, 1, 4 * sizeof(float), 0);
    }
    pass->programs[LV_AT_OWN_DEPTH] = lv_programs_use(&pass->setup, "portal", LV_VARIANTS(NULL), err);
    pass->programs[LV_AT_FAR_DEPTH] = lv_programs_use(&pass->setup, "portal", LV_VARIANTS("FAR_DEPTH"), err);
    return pass->programs[LV_AT_OWN_DEPTH] && pass->programs[LV_AT_FAR_DEPTH];
}

// Uploads the vertices of the open portals, followed by those of the closed doorways.
static bool upload_portals(lv_interior_pass *pass, const lv_draw_list *list, lv_error *err) {
    const size_t open = list->portal_triangles.count, count = open + list->closed_doorways.count;
    float(*corners)[4] = calloc(count + 1, sizeof *corners);
    if (!corners)
        return lv_out_of_memory(err);
    for (size_t i = 0; i < count; i++) {
        const lv_vec3 corner = i < open ? list->portal_triangles.items[i] : list->closed_doorways.items[i - open];
        lv_gl_vec4(corners[i], lv_vec3_sub(corner, list->view.eye), 1);
    }
    glBindBuffer(GL_ARRAY_BUFFER, pass->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *corners), corners, GL_STREAM_DRAW);
    free(corners);
    return true;
}

// Portals are two-sided, and are not clipped by the near plane.
static void draw_portals(const lv_interior_pass *pass, lv_span corners, lv_portal_depth depth, double distance_scale) {
    lv_program_use(pass->programs[depth]);
    lv_program_set_float(pass->programs[depth], "u_distance_scale", distance_scale);
    glBindVertexArray(pass->vao);
    glDisable(GL_CULL_FACE);
    glEnable(GL_DEPTH_CLAMP);
    glDrawArrays(GL_TRIANGLES, (GLint)corners.first, (GLsizei)corners.count);
    lv_gl_count_draw(&pass->setup, 1, corners.count / 3);
    glDisable(GL_DEPTH_CLAMP);
    glEnable(GL_CULL_FACE);
}

static bool draw_rooms(lv_interior_pass *pass, const lv_draw_list *list, const lv_draw_interior *interior,
                       lv_error *err) {
    if (!interior->items.count)
        return true;
    const lv_interior_batches *own = &pass->models->batches->interiors.items[interior - list->interiors.items];
    if (!lv_model_pass_draw_opaque(pass->models, &own->rooms, LV_LIGHTING_INDOORS, err) ||
        !lv_model_pass_draw_opaque(pass->models, &own->shell, LV_LIGHTING_OUTDOORS, err))
        return false;
    glEnablei(GL_BLEND, LV_OUTPUT_COLOUR);
    const bool ok = lv_model_pass_draw_blended(pass->models, &own->rooms, LV_LIGHTING_INDOORS, err);
    glDisablei(GL_BLEND, LV_OUTPUT_COLOUR);
    return ok;
}

// Marks a doorway's visible pixels in the stencil buffer, and resets their depth to the far plane.
static void open_doorways(const lv_interior_pass *pass, lv_span portals) {
    lv_target_write_mask(false, false);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_ALWAYS, 1, 1);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    glDepthMask(GL_FALSE);
    draw_portals(pass, portals, LV_AT_OWN_DEPTH, 1);

    glStencilFunc(GL_EQUAL, 1, 1);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_ALWAYS);
    draw_portals(pass, portals, LV_AT_FAR_DEPTH, 1);
    glDepthFunc(GL_GREATER);
    lv_target_write_mask(true, true);
}

// Writes the doorway's own depth to those pixels, so that nothing else is drawn into the rooms, and clears the stencil.
static void close_doorways(const lv_interior_pass *pass, lv_span portals) {
    lv_target_write_mask(false, false);
    glStencilOp(GL_KEEP, GL_ZERO, GL_ZERO);
    draw_portals(pass, portals, LV_AT_OWN_DEPTH, PORTAL_DEPTH_BIAS);
    glDisable(GL_STENCIL_TEST);
    lv_target_write_mask(true, true);
}

bool lv_interior_pass_draw_from_outside(lv_interior_pass *pass, const lv_draw_list *list, lv_error *err) {
    if (!list->interiors.count && !list->closed_doorways.count)
        return true;
    bool ok =
        begin_frame(pass, err) && upload_portals(pass, list, err) && lv_model_pass_set_lights(pass->models, list, err);
    if (ok && list->closed_doorways.count)
        draw_portals(pass, (lv_span){list->portal_triangles.count, list->closed_doorways.count}, LV_AT_OWN_DEPTH,
                     PORTAL_DEPTH_BIAS);
    for (size_t i = 0; ok && i < list->interiors.count; i++) {
        const lv_draw_interior *interior = &list->interiors.items[i];
        if (interior->mode == LV_THROUGH_DOORWAYS)
            open_doorways(pass, interior->portals);
        ok = interior->mode == LV_FROM_INSIDE || draw_rooms(pass, list, interior, err);
        if (interior->mode == LV_THROUGH_DOORWAYS)
            close_doorways(pass, interior->portals);
    }
    return ok;
}

bool lv_interior_pass_draw_from_inside(lv_interior_pass *pass, const lv_draw_list *list, lv_error *err) {
    const lv_draw_interior *interior = list->interiors.count ? &list->interiors.items[list->interiors.count - 1] : NULL;
    if (!interior || interior->mode != LV_FROM_INSIDE)
        return true;
    // Rooms are drawn over the whole outdoors, except that rooms beyond an exit must not cover the view through it.
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 0, 0);
    lv_target_write_mask(false, false);
    draw_portals(pass, interior->portals, LV_AT_OWN_DEPTH, PORTAL_DEPTH_BIAS);
    lv_target_write_mask(true, true);
    return draw_rooms(pass, list, interior, err);
}
