#include "render/model_pass.h"

#include <stdlib.h>

#include "render/target.h"

#define BLENDED_SHADOW_CUTOFF 0.5F // the minimum alpha at which a blended surface casts a shadow

// A wireframe is drawn only if the instance's radius in pixels is at least the first of these, and at least the second
// times the square root of its triangle count. A smaller one would be a blot.
#define MIN_WIREFRAME_PIXELS 20.0
#define WIREFRAME_SPACING 1.5

#define MIN_SORTED_PIXELS 12.0 // pixels of radius. Smaller blended instances are batched and not sorted

bool lv_model_pass_open(lv_model_pass *pass, const lv_gl_setup *setup, lv_assets *assets, lv_budget budget,
                        lv_error *err) {
    *pass = (lv_model_pass){.queue = {.setup = *setup, .pool = &pass->store.pool}};
    return lv_model_store_open(&pass->store, setup, assets, budget) || lv_out_of_memory(err);
}

void lv_model_pass_close(lv_model_pass *pass) {
    lv_model_store_close(&pass->store);
    lv_batch_queue_free(&pass->queue);
    lv_gl_buffer_texture_free(&pass->lights);
    free(pass->items.items);
    free(pass->instances.items);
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

// The eye is subtracted in double precision, before the conversion to float.
static lv_gpu_instance instance_at(lv_transform transform, double scale, lv_vec3 eye) {
    const lv_quat back = lv_quat_inverse(transform.rotation);
    const lv_vec3 origin = lv_vec3_sub(transform.origin, eye);
    lv_gpu_instance instance = {.shading = LV_PLAIN_SHADING};
    lv_gl_vec4(instance.rows[0], lv_quat_rotate(back, (lv_vec3){scale, 0, 0}), origin.x);
    lv_gl_vec4(instance.rows[1], lv_quat_rotate(back, (lv_vec3){0, scale, 0}), origin.y);
    lv_gl_vec4(instance.rows[2], lv_quat_rotate(back, (lv_vec3){0, 0, scale}), origin.z);
    return instance;
}

static lv_gpu_instance instance_of(const lv_draw_instance *placed, lv_vec3 eye) {
    lv_gpu_instance instance = instance_at(placed->transform, placed->scale, eye);
    instance.kind = (float)placed->instance->kind;
    instance.tint = (float)placed->instance->tint;
    instance.first_light = (float)placed->lights.first;
    instance.light_count = (float)placed->lights.count;
    instance.shading = placed->shading;
    return instance;
}

static lv_vec3 centre_of(const lv_draw_instance *placed) {
    return lv_transform_apply(placed->transform, lv_vec3_scale(lv_aabb_centre(placed->model->bounds), placed->scale));
}

// All of such an instance is blended, whatever its materials.
static bool is_faded(const lv_draw_instance *placed) {
    return placed->shading.opacity < 1;
}

typedef enum selection { WITH_OPAQUE, WITH_BLENDED, EVERY_INSTANCE } selection;

static bool is_selected(selection wanted, const lv_gpu_mesh *mesh, const lv_draw_instance *placed) {
    return wanted == WITH_OPAQUE ? !is_faded(placed)
                                 : wanted == EVERY_INSTANCE || mesh->has_blended || is_faded(placed);
}

// Collects some of the range's instances, and reserves space for their attributes.
static bool gather(lv_model_pass *pass, const lv_item_range *range, selection wanted, lv_error *err) {
    pass->items.count = pass->instances.count = 0;
    for (size_t i = 0; i < range->count; i++) {
        const lv_draw_instance *placed = &range->items[i].placed;
        lv_gpu_mesh *mesh = lv_draw_item_is_instance(&range->items[i])
                                ? lv_model_store_find(&pass->store, placed->id, placed->model)
                                : NULL;
        if (mesh && is_selected(wanted, mesh, placed) && !LV_PUSH(&pass->items, (lv_model_instance){0, mesh, placed}))
            return lv_out_of_memory(err);
    }
    return LV_RESERVE(&pass->instances, pass->items.count) || lv_out_of_memory(err);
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
    const float cutoff = m->blend == LV_BLEND_OPAQUE ? m->cutoff : BLENDED_SHADOW_CUTOFF;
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

static void queue_submeshes(lv_model_pass *pass, const lv_gpu_mesh *mesh, lv_span instance_range,
                            submesh_queuer *queuer) {
    for (const lv_gpu_submesh *submesh = mesh->submeshes; submesh < mesh->submeshes + mesh->submesh_count; submesh++)
        queuer(&pass->queue, mesh, submesh, instance_range);
}

// Groups the first `count` instances by mesh, in order of each mesh's first use, and queues a batch for each group.
static void queue_by_mesh(lv_model_pass *pass, size_t count, lv_vec3 eye, submesh_queuer *queuer) {
    const lv_model_instance *items = pass->items.items;
    lv_gpu_mesh *first = NULL, **end = &first;
    for (size_t i = 0; i < count; i++)
        items[i].mesh->instances = (lv_span){0};
    for (size_t i = 0; i < count; i++) {
        if (!items[i].mesh->instances.count++) {
            *end = items[i].mesh;
            end = &items[i].mesh->next_in_batch;
        }
    }
    *end = NULL;
    for (lv_gpu_mesh *mesh = first; mesh; mesh = mesh->next_in_batch) {
        const lv_span span = {pass->instances.count, mesh->instances.count};
        queue_submeshes(pass, mesh, span, queuer);
        mesh->instances = (lv_span){span.first, 0};
        pass->instances.count += span.count;
    }
    for (size_t i = 0; i < count; i++) {
        lv_span *span = &items[i].mesh->instances;
        pass->instances.items[span->first + span->count++] = instance_of(items[i].placed, eye);
    }
}

static bool draw_gathered(lv_model_pass *pass, lv_vec3 eye, lv_lighting lighting, submesh_queuer *queuer,
                          lv_error *err) {
    pass->instances.count = 0;
    queue_by_mesh(pass, pass->items.count, eye, queuer);
    return lv_batch_queue_draw(&pass->queue, lighting, pass->instances.items, pass->instances.count, err);
}

static void drop_small_instances(lv_model_pass *pass) {
    size_t kept = 0;
    for (size_t i = 0; i < pass->items.count; i++) {
        const lv_draw_instance *placed = pass->items.items[i].placed;
        if (placed->pixels >=
            lv_max(MIN_WIREFRAME_PIXELS, WIREFRAME_SPACING * sqrt((double)lv_model_triangle_count(placed->model))))
            pass->items.items[kept++] = pass->items.items[i];
    }
    pass->items.count = kept;
}

bool lv_model_pass_draw_opaque(lv_model_pass *pass, const lv_item_range *range, lv_error *err) {
    if (!gather(pass, range, WITH_OPAQUE, err) ||
        !draw_gathered(pass, range->view->eye, range->lighting, queue_opaque, err))
        return false;
    if (!pass->draws_wireframe)
        return true;
    drop_small_instances(pass);
    lv_target_write_mask(true, false);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    const bool ok = draw_gathered(pass, range->view->eye, LV_LIGHTING_WIREFRAME, queue_wireframe, err);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    lv_target_write_mask(true, true);
    return ok;
}

static bool gather_casters(lv_model_pass *pass, const lv_draw_list *list, int cascade, const lv_draw_items *items) {
    for (size_t i = 0; i < items->count; i++) {
        const lv_draw_instance *placed = &items->items[i].placed;
        if (!lv_draw_item_is_instance(&items->items[i]) || placed->instance->is_shadowless ||
            placed->shading.opacity < BLENDED_SHADOW_CUTOFF)
            continue;
        const lv_sphere sphere = {lv_vec3_sub(centre_of(placed), list->view.eye),
                                  fabs(placed->scale) * lv_aabb_radius(placed->model->bounds)};
        lv_gpu_mesh *mesh = lv_shadows_overlap(&list->shadows, cascade, sphere)
                                ? lv_model_store_find(&pass->store, placed->id, placed->model)
                                : NULL;
        if (mesh && !LV_PUSH(&pass->items, (lv_model_instance){0, mesh, placed}))
            return false;
    }
    return true;
}

bool lv_model_pass_draw_casters(lv_model_pass *pass, const lv_draw_list *list, int cascade, lv_error *err) {
    pass->items.count = pass->instances.count = 0;
    if (!gather_casters(pass, list, cascade, &list->items) || !gather_casters(pass, list, cascade, &list->casters) ||
        !LV_RESERVE(&pass->instances, pass->items.count))
        return lv_out_of_memory(err);
    const bool is_last = cascade + 1 == list->shadows.count;
    return draw_gathered(pass, list->view.eye, LV_LIGHTING_SHADOW_CASTER, is_last ? queue_coarse_caster : queue_caster,
                         err);
}

static int compare_back_to_front(const void *a, const void *b) {
    return LV_ORDER(((const lv_model_instance *)b)->depth, ((const lv_model_instance *)a)->depth);
}

static void sort_back_to_front(lv_model_pass *pass, const lv_view *view) {
    lv_model_instance *items = pass->items.items;
    for (size_t i = 0; i < pass->items.count; i++)
        items[i].depth = lv_vec3_dot(lv_vec3_sub(centre_of(items[i].placed), view->eye), view->forward);
    lv_sort(items, pass->items.count, sizeof *items, compare_back_to_front);
}

static bool can_share_batch(const lv_model_instance *a, const lv_model_instance *b) {
    return a->mesh == b->mesh && is_faded(a->placed) == is_faded(b->placed);
}

bool lv_model_pass_draw_blended(lv_model_pass *pass, const lv_item_range *range, lv_error *err) {
    if (!gather(pass, range, WITH_BLENDED, err))
        return false;
    sort_back_to_front(pass, range->view);
    const lv_model_instance *items = pass->items.items;
    const size_t count = pass->items.count;
    size_t unsorted = 0; // the tiny instances that are behind all larger ones
    while (unsorted < count && items[unsorted].placed->pixels < MIN_SORTED_PIXELS && !range->view->is_top &&
           !is_faded(items[unsorted].placed))
        unsorted++;
    queue_by_mesh(pass, unsorted, range->view->eye, queue_unsorted);
    for (lv_span run = {unsorted, 0}; run.first < count; run = (lv_span){run.first + run.count, 0}) {
        for (; run.first + run.count < count && can_share_batch(&items[run.first + run.count], &items[run.first]);
             run.count++)
            pass->instances.items[run.first + run.count] =
                instance_of(items[run.first + run.count].placed, range->view->eye);
        queue_submeshes(pass, items[run.first].mesh, run,
                        is_faded(items[run.first].placed) ? queue_faded : queue_sorted);
    }
    return lv_batch_queue_draw(&pass->queue, range->lighting, pass->instances.items, count, err);
}

bool lv_model_pass_draw_particles(lv_model_pass *pass, const lv_item_range *range, lv_error *err) {
    if (!range->count)
        return true;
    if (!gather(pass, range, EVERY_INSTANCE, err))
        return false;
    sort_back_to_front(pass, range->view);
    lv_target_write_mask(true, false);
    const bool ok = draw_gathered(pass, range->view->eye, range->lighting, queue_particles, err);
    lv_target_write_mask(true, true);
    return ok;
}

bool lv_model_pass_draw_sky(lv_model_pass *pass, const lv_view *view, const lv_draw_sky *sky, lv_error *err) {
    const lv_gpu_mesh *mesh = lv_model_store_find(&pass->store, sky->object->model, sky->model);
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
        lv_batch_queue_add(&pass->queue, mesh, &submesh, (lv_span){0, 1}, LV_BATCH_BLENDED_SORTED);
    }
    lv_gpu_instance instance = instance_at(sky->transform, 1, view->eye);
    instance.shading.opacity = (float)sky->object->opacity;
    return lv_batch_queue_draw(&pass->queue, LV_LIGHTING_SKY, &instance, 1, err);
}
