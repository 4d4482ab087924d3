#include "render/shadow_pass.h"
#include "core/hash.h"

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

static uint64_t hash_placement(const lv_draw_list *list) {
    const lv_shadows *shadows = &list->shadows;
    const double slice = list->debug_draw.is_sliced ? list->debug_draw.slice : INFINITY;
    const lv_vec3 values[] = {list->view.eye,
                              shadows->sun,
                              lv_transform_vertical(list->placement),
                              {shadows->range, slice - list->placement.origin.z}};
    return lv_hash_words(lv_hash_words(0, values, sizeof values), shadows->cascades, sizeof shadows->cascades);
}

// An alpha-tested caster's outline depends on its texture, and on how far that has scrolled.
static uint64_t hash_mesh(uint64_t hash, const lv_gpu_mesh *mesh, double clock) {
    for (size_t i = 0; i < mesh->submesh_count; i++) {
        const lv_gpu_submesh *submesh = &mesh->submeshes[i];
        const lv_vec2 scroll = lv_material_scroll_at(&submesh->material, clock);
        if (submesh->material.cutoff > 0)
            hash = lv_hash_words(hash + submesh->base.name, &scroll, sizeof scroll);
    }
    return hash;
}

static uint64_t hash_casters(const lv_model_pass *models, lv_span casters) {
    const lv_batch_list *batches = models->batches;
    uint64_t hash = 1;
    for (size_t i = casters.first; i < casters.first + casters.count; i++) {
        const lv_mesh_batch *batch = &batches->batches.items[i];
        const lv_used_mesh *used = &batches->meshes.items[batch->mesh];
        const lv_gpu_mesh *mesh = lv_model_pass_mesh_of(models, i);
        if (!mesh)
            continue;
        hash = hash_mesh(lv_hash(lv_hash(hash + used->id) + used->mesh->mesh_index), mesh, models->queue.clock);
        for (size_t k = batch->instances.first; k < batch->instances.first + batch->instances.count; k++)
            hash = lv_hash_words(hash, batches->instances.items[k].rows, sizeof batches->instances.items[k].rows);
    }
    return hash;
}

static bool draw_cascade(lv_shadow_pass *pass, int cascade, lv_error *err) {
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
    return lv_model_pass_draw(pass->models, pass->models->batches->cascades[cascade], LV_LIGHTING_SHADOW_CASTER, err);
}

bool lv_shadow_pass_draw(lv_shadow_pass *pass, const lv_draw_list *list, lv_error *err) {
    if (!list->shadows.count)
        return true;
    lv_gl_bind(LV_UNIT_SHADOWS, GL_TEXTURE_2D_ARRAY, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, pass->framebuffer);
    glViewport(0, 0, list->shadows.side, list->shadows.side);
    glEnable(GL_DEPTH_CLAMP); // a caster in front of the cascade's near plane still casts a shadow
    // While the camera moves every cascade changes, so their casters are not worth hashing.
    const uint64_t placement = hash_placement(list);
    const bool is_at_rest = placement == pass->placement;
    pass->placement = placement;
    bool ok = true;
    for (int cascade = 0; cascade < list->shadows.count; cascade++) {
        const uint64_t contents = is_at_rest ? hash_casters(pass->models, pass->models->batches->cascades[cascade]) : 0;
        ok = ok && ((contents && contents == pass->contents[cascade]) || draw_cascade(pass, cascade, err));
        pass->contents[cascade] = ok ? contents : 0;
    }
    glDisable(GL_DEPTH_CLAMP);
    lv_gl_bind(LV_UNIT_SHADOWS, GL_TEXTURE_2D_ARRAY, pass->depths);
    return ok;
}

void lv_shadow_pass_close(lv_shadow_pass *pass) {
    glDeleteFramebuffers(1, &pass->framebuffer);
    glDeleteTextures(2, (GLuint[]){pass->depths, pass->terrain_shadow_texture});
    lv_terrain_shadow_map_free(&pass->shadow_map);
}
