#include "render/model_pass.h"

#include <stdlib.h>

#include "render/target.h"

bool lv_model_pass_open(lv_model_pass *pass, const lv_gl_setup *setup, lv_assets *assets, lv_budget budget,
                        lv_error *err) {
    *pass = (lv_model_pass){.queue = {.setup = *setup, .pool = &pass->store.pool}};
    return lv_model_store_open(&pass->store, setup, assets, budget) || lv_out_of_memory(err);
}

void lv_model_pass_close(lv_model_pass *pass) {
    lv_model_store_close(&pass->store);
    lv_batch_queue_free(&pass->queue);
    lv_gl_buffer_texture_free(&pass->lights);
}

bool lv_model_pass_prepare(lv_model_pass *pass, const lv_draw_list *list, const lv_batch_list *batches,
                           bool is_streamed, lv_error *err) {
    pass->batches = batches;
    pass->queue.clock = list->step / LV_STEPS_PER_SECOND;
    lv_batch_queue_set_instances(&pass->queue, batches->instances.items, batches->instances.count);
    return lv_model_store_prepare(&pass->store, batches, is_streamed) || lv_out_of_memory(err);
}

bool lv_model_pass_set_lights(lv_model_pass *pass, const lv_draw_list *list, lv_error *err) {
    float(*texels)[2][4] = calloc(list->lights.count + 1, sizeof *texels);
    if (!texels)
        return lv_out_of_memory(err);
    for (size_t i = 0; i < list->lights.count; i++) {
        const lv_light *light = &list->lights.items[i];
        lv_gl_vec4(texels[i][0], lv_vec3_sub(light->position, list->view.eye), light->falloff);
        lv_gl_vec4(texels[i][1], light->colour, light->intensity);
    }
    lv_gl_buffer_texture_set(&pass->lights, LV_UNIT_LIGHTS, texels, 2 * (list->lights.count + 1));
    free(texels);
    return true;
}

// Adds a submesh to the queue in the way that one kind of draw needs, or skips it.
typedef void submesh_queuer(lv_batch_queue *queue, const lv_gpu_mesh *mesh, const lv_gpu_submesh *submesh,
                            lv_span instance_range);

static void queue_opaque(lv_batch_queue *queue, const lv_gpu_mesh *mesh, const lv_gpu_submesh *submesh,
                         lv_span instance_range) {
    if (submesh->material.blend == LV_BLEND_OPAQUE)
        lv_batch_queue_add(queue, mesh, submesh, instance_range, LV_BATCH_OPAQUE);
}

static void queue_unsorted(lv_batch_queue *queue, const lv_gpu_mesh *mesh, const lv_gpu_submesh *submesh,
                           lv_span instance_range) {
    if (submesh->material.blend != LV_BLEND_OPAQUE)
        lv_batch_queue_add(queue, mesh, submesh, instance_range, LV_BATCH_BLENDED_UNSORTED);
}

static void queue_sorted(lv_batch_queue *queue, const lv_gpu_mesh *mesh, const lv_gpu_submesh *submesh,
                         lv_span instance_range) {
    if (submesh->material.blend != LV_BLEND_OPAQUE)
        lv_batch_queue_add(queue, mesh, submesh, instance_range, LV_BATCH_BLENDED_SORTED);
}

static void queue_faded(lv_batch_queue *queue, const lv_gpu_mesh *mesh, const lv_gpu_submesh *submesh,
                        lv_span instance_range) {
    lv_batch_queue_add(queue, mesh, submesh, instance_range, LV_BATCH_BLENDED_SORTED);
}

static void queue_particles(lv_batch_queue *queue, const lv_gpu_mesh *mesh, const lv_gpu_submesh *submesh,
                            lv_span instance_range) {
    lv_batch_queue_add(queue, mesh, submesh, instance_range, LV_BATCH_PARTICLES);
}

static void queue_wireframe(lv_batch_queue *queue, const lv_gpu_mesh *mesh, const lv_gpu_submesh *submesh,
                            lv_span instance_range) {
    const lv_gpu_submesh wire = {{.two_sided = submesh->material.two_sided || submesh->material.has_back},
                                 submesh->indices};
    lv_batch_queue_add(queue, mesh, &wire, instance_range, LV_BATCH_OPAQUE);
}

// Only the silhouette matters, so everything that is not alpha-tested shares one state and one draw call. Glass and
// flames cast no shadow.
static void queue_caster(lv_batch_queue *queue, const lv_gpu_mesh *mesh, const lv_gpu_submesh *submesh,
                         lv_span instance_range) {
    const lv_material *m = &submesh->material;
    const float cutoff = m->blend == LV_BLEND_OPAQUE ? m->cutoff : LV_BLENDED_SHADOW_CUTOFF;
    const lv_gpu_submesh silhouette = {
        {.cutoff = cutoff, .two_sided = true, .scroll = {cutoff > 0 ? m->scroll[0] : 0, cutoff > 0 ? m->scroll[1] : 0}},
        submesh->indices,
        .base.name = cutoff > 0 ? submesh->base.name : 0};
    if (m->blend == LV_BLEND_OPAQUE || (m->blend == LV_BLEND_ALPHA && m->cutoff > 0 && !m->inverse_alpha))
        lv_batch_queue_add(queue, mesh, &silhouette, instance_range, LV_BATCH_OPAQUE);
}

static void queue_coarse_caster(lv_batch_queue *queue, const lv_gpu_mesh *mesh, const lv_gpu_submesh *submesh,
                                lv_span instance_range) {
    const lv_gpu_submesh coarse = {submesh->material, submesh->indices, .base.name = submesh->base.thumbnail->array};
    queue_caster(queue, mesh, &coarse, instance_range);
}

bool lv_model_pass_draw(lv_model_pass *pass, lv_span batches, lv_lighting lighting, lv_error *err) {
    static submesh_queuer *const queuers[LV_BATCH_USES] = {
        [LV_USE_OPAQUE] = queue_opaque,     [LV_USE_WIREFRAME] = queue_wireframe,
        [LV_USE_UNSORTED] = queue_unsorted, [LV_USE_SORTED] = queue_sorted,
        [LV_USE_FADED] = queue_faded,       [LV_USE_PARTICLES] = queue_particles,
        [LV_USE_CASTER] = queue_caster,     [LV_USE_COARSE_CASTER] = queue_coarse_caster};
    for (size_t i = batches.first; i < batches.first + batches.count; i++) {
        const lv_mesh_batch *batch = &pass->batches->batches.items[i];
        const lv_gpu_mesh *mesh = lv_model_pass_mesh_of(pass, i);
        for (size_t k = 0; mesh && k < mesh->submesh_count; k++)
            queuers[batch->use](&pass->queue, mesh, &mesh->submeshes[k], batch->instances);
    }
    return lv_batch_queue_draw(&pass->queue, lighting, err);
}

static bool draw_colour_only(lv_model_pass *pass, lv_span batches, lv_lighting lighting, lv_error *err) {
    lv_target_write_mask(true, false);
    const bool ok = lv_model_pass_draw(pass, batches, lighting, err);
    lv_target_write_mask(true, true);
    return ok;
}

bool lv_model_pass_draw_opaque(lv_model_pass *pass, const lv_batch_group *group, lv_lighting lighting, lv_error *err) {
    if (!lv_model_pass_draw(pass, group->opaque, lighting, err))
        return false;
    if (!group->wireframe.count)
        return true;
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    const bool ok = draw_colour_only(pass, group->wireframe, LV_LIGHTING_WIREFRAME, err);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    return ok;
}

bool lv_model_pass_draw_blended(lv_model_pass *pass, const lv_batch_group *group, lv_lighting lighting, lv_error *err) {
    return lv_model_pass_draw(pass, group->blended, lighting, err) &&
           (!group->particles.count || draw_colour_only(pass, group->particles, lighting, err));
}

bool lv_model_pass_draw_sky(lv_model_pass *pass, const lv_draw_list *list, size_t index, lv_error *err) {
    const lv_draw_sky *sky = &list->sky.items[index];
    const size_t batch = pass->batches->sky.first + index;
    const lv_gpu_mesh *mesh = lv_model_pass_mesh_of(pass, batch);
    if (!mesh)
        return true;
    const lv_program *program = lv_batch_queue_program(&pass->queue, LV_LIGHTING_SKY, LV_VARIANT_BLENDED, err);
    if (!program)
        return false;
    lv_program_set_float(program, "u_sun_fraction", sky->object->sun_fraction);
    for (size_t i = 0; i < mesh->submesh_count; i++) {
        lv_gpu_submesh submesh = mesh->submeshes[i];
        if (!(submesh.material.glow > 0)) // its own glow overrides the time of day's, or the dome would be dark
            submesh.material.glow = (float)lv_max(sky->object->glow, 0);
        if (sky->object->scroll.x != 0 || sky->object->scroll.y != 0) {
            submesh.material.scroll[0] = (float)sky->object->scroll.x;
            submesh.material.scroll[1] = (float)sky->object->scroll.y;
        }
        lv_batch_queue_add(&pass->queue, mesh, &submesh, pass->batches->batches.items[batch].instances,
                           LV_BATCH_BLENDED_SORTED);
    }
    return lv_batch_queue_draw(&pass->queue, LV_LIGHTING_SKY, err);
}
