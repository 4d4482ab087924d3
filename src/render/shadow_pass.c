#include "render/shadow_pass.h"

static GLuint new_texture(lv_texture_unit unit, GLenum target) {
    GLuint texture;
    glGenTextures(1, &texture);
    lv_gl_bind(unit, target, texture);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

static bool open_once(lv_shadow_pass *pass, const lv_shadows *shadows) {
    if (pass->framebuffer)
        return true;
    if (!pass->heightfield->pager && !lv_terrain_shadow_map_make(&pass->shadow_map, pass->heightfield))
        return false;
    pass->terrain_shadow_texture = new_texture(LV_UNIT_TERRAIN_SHADOW, GL_TEXTURE_2D);
    pass->depths = new_texture(LV_UNIT_SHADOWS, GL_TEXTURE_2D_ARRAY);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL); // 1 is nearest the sun
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT32F, shadows->side, shadows->side, shadows->count, 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    glGenFramebuffers(1, &pass->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, pass->framebuffer);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    return true;
}

void lv_shadow_pass_update(lv_shadow_pass *pass, lv_rect changed) {
    lv_terrain_shadow_map *map = &pass->shadow_map;
    if (!map->texels)
        return;
    const lv_area area = lv_terrain_shadow_map_update(map, pass->heightfield, changed);
    if (lv_area_is_empty(area) || lv_vec3_length(map->sun) == 0) // without a sun, all of it is uploaded next
        return;
    lv_gl_bind(LV_UNIT_TERRAIN_SHADOW, GL_TEXTURE_2D, pass->terrain_shadow_texture);
    lv_gl_upload_area(0, area, map->cols, (lv_gl_format){GL_RG32F, GL_RG, GL_FLOAT},
                      &map->texels[area.row * map->cols + area.col]);
}

bool lv_shadow_pass_prepare(lv_shadow_pass *pass, const lv_draw_list *list, lv_error *err) {
    if (!list->shadows.count)
        return true;
    if (!open_once(pass, &list->shadows) ||
        (pass->heightfield->pager && !lv_terrain_shadow_map_sync(&pass->shadow_map, list->terrain_shadow)))
        return lv_out_of_memory(err);
    lv_gl_bind(LV_UNIT_TERRAIN_SHADOW, GL_TEXTURE_2D, pass->terrain_shadow_texture);
    if (lv_terrain_shadow_map_cast(&pass->shadow_map, list->shadows.sun))
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RG32F, pass->shadow_map.cols, pass->shadow_map.rows, 0, GL_RG, GL_FLOAT,
                     pass->shadow_map.texels);
    return true;
}

static bool draw_cascade(lv_shadow_pass *pass, const lv_draw_list *list, int cascade, lv_error *err) {
    static const lv_model_variant variants[] = {LV_VARIANT_OPAQUE, LV_VARIANT_ALPHA_TEST};
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, pass->depths, 0, cascade);
    glClearBufferfv(GL_DEPTH, 0, &(GLfloat){0});
    for (size_t i = 0; i < LV_COUNT(variants); i++) {
        const lv_program *program =
            lv_batch_queue_program(&pass->models->queue, LV_LIGHTING_SHADOW_CASTER, variants[i], err);
        if (!program)
            return false;
        lv_program_set_float(program, "u_cascade", cascade);
    }
    return lv_model_pass_draw_casters(pass->models, list, cascade, err);
}

bool lv_shadow_pass_draw(lv_shadow_pass *pass, const lv_draw_list *list, lv_error *err) {
    if (!list->shadows.count)
        return true;
    lv_gl_bind(LV_UNIT_SHADOWS, GL_TEXTURE_2D_ARRAY, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, pass->framebuffer);
    glViewport(0, 0, list->shadows.side, list->shadows.side);
    glEnable(GL_DEPTH_CLAMP); // a caster in front of the cascade's near plane still casts a shadow
    bool ok = true;
    for (int cascade = 0; ok && cascade < list->shadows.count; cascade++)
        ok = draw_cascade(pass, list, cascade, err);
    glDisable(GL_DEPTH_CLAMP);
    lv_gl_bind(LV_UNIT_SHADOWS, GL_TEXTURE_2D_ARRAY, pass->depths);
    return ok;
}

void lv_shadow_pass_close(lv_shadow_pass *pass) {
    glDeleteFramebuffers(1, &pass->framebuffer);
    glDeleteTextures(2, (GLuint[]){pass->depths, pass->terrain_shadow_texture});
    lv_terrain_shadow_map_free(&pass->shadow_map);
}
