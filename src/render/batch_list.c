#include "render/batch_list.h"

#include <stdlib.h>

// A wireframe is drawn only if the instance's radius in pixels is at least the first of these, and at least the second
// times the square root of its triangle count. A smaller one would be a blot.
#define MIN_WIREFRAME_PIXELS 20.0
#define WIREFRAME_SPACING 1.5

#define MIN_SORTED_PIXELS 12.0 // pixels of radius. Smaller blended instances are batched and not sorted

#define MIN_DEPTH 1e-9 // metres: where a mesh that reaches the eye is taken to be

// An item on its way into a batch.
typedef struct lv_batch_member {
    const lv_draw_item *item;
    size_t mesh;
    double depth; // the sort key, if it is blended
} member;

// What a range of items is collected for.
typedef enum purpose {
    IN_IMAGE = 1,
    IN_SHADOWS = 2,
    AS_PARTICLES = 4,
} purpose;

// ---- Attributes

// The eye is subtracted in double precision, before the conversion to float.
static inline void set_transform(lv_gpu_instance *instance, const lv_transform *transform, double scale, lv_vec3 eye) {
    const lv_quat q = transform->rotation;
    const lv_vec3 origin = lv_vec3_sub(transform->origin, eye);
    const double twice = 2 * scale;
    const double rows[3][4] = {{scale - twice * (q.y * q.y + q.z * q.z), twice * (q.x * q.y - q.w * q.z),
                                twice * (q.x * q.z + q.w * q.y), origin.x},
                               {twice * (q.x * q.y + q.w * q.z), scale - twice * (q.x * q.x + q.z * q.z),
                                twice * (q.y * q.z - q.w * q.x), origin.y},
                               {twice * (q.x * q.z - q.w * q.y), twice * (q.y * q.z + q.w * q.x),
                                scale - twice * (q.x * q.x + q.y * q.y), origin.z}};
    for (int row = 0; row < 3; row++)
        for (int col = 0; col < 4; col++)
            instance->rows[row][col] = (float)rows[row][col];
}

static void set_attributes(lv_gpu_instance *instance, const lv_draw_item *item, lv_vec3 eye) {
    const lv_draw_instance *placed = &item->placed;
    set_transform(instance, &placed->transform, placed->scale, eye);
    instance->kind = (float)item->kind;
    instance->tint = placed->tint;
    instance->first_light = (float)placed->lights.first;
    instance->light_count = (float)placed->lights.count;
    instance->shading = placed->shading;
}

// ---- Collecting items

static lv_used_mesh *add_mesh(lv_batch_list *batches, lv_model_id id, const lv_model *whole, const lv_model *mesh) {
    const lv_aabb box = mesh->bounds;
    const lv_vec3 furthest = {lv_max(fabs(box.min.x), fabs(box.max.x)), lv_max(fabs(box.min.y), fabs(box.max.y)),
                              lv_max(fabs(box.min.z), fabs(box.max.z))};
    lv_used_mesh used = {id,
                         whole,
                         mesh,
                         INFINITY,
                         .bounds = {lv_aabb_centre(box), lv_aabb_radius(box)},
                         .reach = lv_vec3_length(furthest)};
    for (size_t i = 0; i < mesh->submeshes.count; i++)
        used.has_blended |= mesh->submeshes.items[i].material.blend != LV_BLEND_OPAQUE;
    return LV_PUSH(&batches->meshes, used) &&
                   lv_hashmap_put(&batches->mesh_indices, (uintptr_t)mesh, (void *)(uintptr_t)batches->meshes.count)
               ? &batches->meshes.items[batches->meshes.count - 1]
               : NULL;
}

// NULL when memory ran out.
static lv_used_mesh *use_mesh(lv_batch_list *batches, lv_model_id id, const lv_model *whole, const lv_model *mesh) {
    const uintptr_t number = (uintptr_t)lv_hashmap_get(&batches->mesh_indices, (uintptr_t)mesh);
    return number ? &batches->meshes.items[number - 1] : add_mesh(batches, id, whole, mesh);
}

// Relative to the eye.
static lv_vec3 centre_of(const lv_draw_instance *placed, const lv_used_mesh *used, lv_vec3 eye) {
    return lv_vec3_sub(lv_transform_apply(placed->transform, lv_vec3_scale(used->bounds.centre, placed->scale)), eye);
}

// All of such an instance is blended, whatever its materials.
static bool is_faded(const lv_draw_item *item) {
    return item->placed.shading.opacity < 1;
}

static bool collect_caster(lv_batch_list *batches, const lv_draw_list *list, member caster) {
    const lv_draw_instance *placed = &caster.item->placed;
    const lv_used_mesh *used = &batches->meshes.items[caster.mesh];
    const lv_sphere sphere = {centre_of(placed, used, list->view.eye), fabs(placed->scale) * used->bounds.radius};
    const unsigned cascades = lv_shadows_cascades_of(&list->shadows, sphere);
    for (int i = 0; cascades >> i; i++)
        if (cascades >> i & 1 && !LV_PUSH(&batches->casters[i], caster))
            return false;
    return true;
}

static bool collect_instance(lv_batch_list *batches, const lv_draw_list *list, const lv_draw_item *item,
                             unsigned purposes) {
    const lv_view *view = &list->view;
    const lv_draw_instance *placed = &item->placed;
    lv_used_mesh *used = use_mesh(batches, placed->id, placed->whole, placed->model);
    if (!used)
        return false;
    const lv_vec3 offset = lv_vec3_sub(placed->transform.origin, view->eye);
    const double scale = fabs(placed->scale), reach = scale * used->reach;
    const double away = purposes == IN_SHADOWS ? lv_vec3_length(offset) : fabs(lv_vec3_dot(offset, view->forward));
    const double depth = lv_max(away - reach, MIN_DEPTH);
    used->distance = lv_min(used->distance, depth);
    used->pixels_per_metre = lv_max(used->pixels_per_metre, scale / lv_view_pixel_size(view, depth));

    member found = {item, (size_t)(used - batches->meshes.items)};
    if (purposes & IN_SHADOWS && away - reach < list->shadows.range && !placed->is_shadowless &&
        placed->shading.opacity >= LV_BLENDED_SHADOW_CUTOFF && !collect_caster(batches, list, found))
        return false;
    if (purposes & IN_IMAGE && !is_faded(item) && !LV_PUSH(&batches->opaque, found))
        return false;
    if (!(purposes & AS_PARTICLES || (purposes & IN_IMAGE && (used->has_blended || is_faded(item)))))
        return true;
    found.depth = lv_vec3_dot(centre_of(placed, used, view->eye), view->forward);
    return LV_PUSH(&batches->blended, found);
}

static bool collect_terrain(lv_batch_list *batches, const lv_draw_terrain *run) {
    lv_draw_terrain *last = batches->terrain.count ? &batches->terrain.items[batches->terrain.count - 1] : NULL;
    if (!last || last->mesh_key != run->mesh_key || last->first_cell + last->cell_count != run->first_cell)
        return LV_PUSH(&batches->terrain, *run);
    last->cell_count += run->cell_count;
    last->skirts |= run->skirts;
    return true;
}

// Notes the meshes that some items use, and adds the items to the members that their purposes call for.
static bool collect(lv_batch_list *batches, const lv_draw_list *list, const lv_draw_item *items, lv_span range,
                    unsigned purposes) {
    batches->opaque.count = batches->blended.count = 0;
    for (size_t i = range.first; i < range.first + range.count; i++) {
        const lv_draw_item *item = &items[i];
        batches->has_sky |= item->kind == LV_KIND_SKY;
        batches->has_water |= item->kind == LV_KIND_WATER;
        if (lv_draw_item_is_instance(item) ? !collect_instance(batches, list, item, purposes)
                                           : item->kind == LV_KIND_TERRAIN && !collect_terrain(batches, &item->terrain))
            return false;
    }
    return true;
}

// ---- Making batches

// Adds a batch for each mesh of the first `count` members, in order of the meshes' first use.
static bool batch_by_mesh(lv_batch_list *batches, const member *members, size_t count, lv_vec3 eye, lv_batch_use use) {
    lv_used_mesh *meshes = batches->meshes.items;
    const size_t first = batches->batches.count;
    if (!LV_RESERVE(&batches->instances, count))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!meshes[members[i].mesh].instances.count++ &&
            !LV_PUSH(&batches->batches, (lv_mesh_batch){members[i].mesh, use}))
            return false;
    for (size_t i = first; i < batches->batches.count; i++) {
        lv_mesh_batch *batch = &batches->batches.items[i];
        batch->instances = (lv_span){batches->instances.count, meshes[batch->mesh].instances.count};
        meshes[batch->mesh].instances = (lv_span){batch->instances.first, 0};
        batches->instances.count += batch->instances.count;
    }
    for (size_t i = 0; i < count; i++)
        set_attributes(&batches->instances.items[meshes[members[i].mesh].instances.first++], members[i].item, eye);
    return true;
}

// Adds one instance, to the last batch if that is at or after `first` and has the same mesh and use. Returns the
// instance's attributes for the caller to set, or NULL when memory ran out.
static lv_gpu_instance *batch_in_order(lv_batch_list *batches, size_t first, size_t mesh, lv_batch_use use) {
    lv_mesh_batch *last = batches->batches.count > first ? &batches->batches.items[batches->batches.count - 1] : NULL;
    if (last && last->mesh == mesh && last->use == use)
        last->instances.count++;
    else if (!LV_PUSH(&batches->batches, (lv_mesh_batch){mesh, use, {batches->instances.count, 1}}))
        return NULL;
    return LV_PUSH(&batches->instances, (lv_gpu_instance){.shading = LV_PLAIN_SHADING})
               ? &batches->instances.items[batches->instances.count - 1]
               : NULL;
}

static lv_span batches_since(const lv_batch_list *batches, size_t first) {
    return (lv_span){first, batches->batches.count - first};
}

static bool batch_all(lv_batch_list *batches, const lv_batch_members *members, lv_vec3 eye, lv_batch_use use,
                      lv_span *made) {
    const size_t first = batches->batches.count;
    const bool ok = batch_by_mesh(batches, members->items, members->count, eye, use);
    *made = batches_since(batches, first);
    return ok;
}

static int compare_back_to_front(const void *a, const void *b) {
    return LV_ORDER(((const member *)b)->depth, ((const member *)a)->depth);
}

static void sort_back_to_front(lv_batch_members *members) {
    lv_sort(members->items, members->count, sizeof(member), compare_back_to_front);
}

static bool batch_blended(lv_batch_list *batches, const lv_view *view, lv_span *made) {
    sort_back_to_front(&batches->blended);
    const member *members = batches->blended.items;
    const size_t first = batches->batches.count, count = batches->blended.count;
    size_t unsorted = 0; // the tiny instances that are behind all larger ones
    while (unsorted < count && members[unsorted].item->placed.pixels < MIN_SORTED_PIXELS && !view->is_top &&
           !is_faded(members[unsorted].item))
        unsorted++;
    if (!batch_by_mesh(batches, members, unsorted, view->eye, LV_USE_UNSORTED))
        return false;
    for (size_t i = unsorted; i < count; i++) {
        lv_gpu_instance *instance =
            batch_in_order(batches, first, members[i].mesh, is_faded(members[i].item) ? LV_USE_FADED : LV_USE_SORTED);
        if (!instance)
            return false;
        set_attributes(instance, members[i].item, view->eye);
    }
    *made = batches_since(batches, first);
    return true;
}

static void drop_small_members(lv_batch_members *members) {
    size_t kept = 0;
    for (size_t i = 0; i < members->count; i++) {
        const lv_draw_instance *placed = &members->items[i].item->placed;
        if (placed->pixels >=
            lv_max(MIN_WIREFRAME_PIXELS, WIREFRAME_SPACING * sqrt((double)placed->model->triangle_count)))
            members->items[kept++] = members->items[i];
    }
    members->count = kept;
}

static bool batch_items(lv_batch_list *batches, const lv_draw_list *list, const lv_draw_item *items, lv_span range,
                        unsigned purposes, lv_batch_group *group) {
    const lv_vec3 eye = list->view.eye;
    if (!collect(batches, list, items, range, purposes) ||
        !batch_all(batches, &batches->opaque, eye, LV_USE_OPAQUE, &group->opaque) ||
        !batch_blended(batches, &list->view, &group->blended))
        return false;
    if (!(list->debug_draw.overlays & LV_OVERLAY_WIREFRAME))
        return true;
    drop_small_members(&batches->opaque);
    return batch_all(batches, &batches->opaque, eye, LV_USE_WIREFRAME, &group->wireframe);
}

static bool batch_particles(lv_batch_list *batches, const lv_draw_list *list, const lv_draw_item *items, lv_span range,
                            lv_batch_group *group) {
    if (!collect(batches, list, items, range, AS_PARTICLES))
        return false;
    sort_back_to_front(&batches->blended);
    return batch_all(batches, &batches->blended, list->view.eye, LV_USE_PARTICLES, &group->particles);
}

static bool batch_sky(lv_batch_list *batches, const lv_draw_list *list) {
    const size_t first = batches->batches.count;
    for (size_t i = 0; i < list->sky.count; i++) {
        const lv_draw_sky *sky = &list->sky.items[i];
        lv_used_mesh *used = use_mesh(batches, sky->object->model, sky->whole, sky->model);
        lv_gpu_instance *instance =
            used ? batch_in_order(batches, SIZE_MAX, (size_t)(used - batches->meshes.items), LV_USE_FADED) : NULL;
        if (!instance)
            return false;
        used->distance = 0;
        used->pixels_per_metre = INFINITY;
        set_transform(instance, &sky->transform, 1, list->view.eye);
        instance->shading.opacity = (float)sky->object->opacity;
    }
    batches->sky = batches_since(batches, first);
    return true;
}

static bool batch_interior(lv_batch_list *batches, const lv_draw_list *list, const lv_draw_interior *interior) {
    lv_interior_batches made = {0};
    return batch_items(batches, list, list->indoor_items.items, interior->items, IN_IMAGE, &made.rooms) &&
           batch_particles(batches, list, list->indoor_particles.items, interior->particles, &made.rooms) &&
           (interior->mode != LV_THROUGH_DOORWAYS ||
            batch_items(batches, list, &interior->shell, (lv_span){0, 1}, IN_IMAGE, &made.shell)) &&
           LV_PUSH(&batches->interiors, made);
}

static lv_span all_of(const lv_draw_items *items) {
    return (lv_span){0, items->count};
}

static void clear(lv_batch_list *batches) {
    batches->meshes.count = batches->instances.count = batches->batches.count = 0;
    batches->terrain.count = batches->interiors.count = 0;
    batches->has_sky = batches->has_water = false;
    batches->outdoors = (lv_batch_group){0};
    for (int i = 0; i < LV_MAX_CASCADES; i++)
        batches->casters[i].count = 0;
    lv_hashmap_clear(&batches->mesh_indices);
}

// Models are uploaded in the order of their meshes, so the sky and the rooms around the eye come first.
bool lv_batch_list_make(lv_batch_list *batches, const lv_draw_list *list) {
    clear(batches);
    bool ok = batch_sky(batches, list);
    for (size_t i = 0; ok && i < list->interiors.count; i++)
        ok = batch_interior(batches, list, &list->interiors.items[i]);
    ok = ok &&
         batch_items(batches, list, list->items.items, all_of(&list->items), IN_IMAGE | IN_SHADOWS,
                     &batches->outdoors) &&
         batch_particles(batches, list, list->particles.items, all_of(&list->particles), &batches->outdoors) &&
         collect(batches, list, list->casters.items, all_of(&list->casters), IN_SHADOWS) &&
         collect(batches, list, list->prefetch.items, all_of(&list->prefetch), 0);
    for (int i = 0; ok && i < list->shadows.count; i++)
        ok = batch_all(batches, &batches->casters[i], list->view.eye,
                       i + 1 == list->shadows.count ? LV_USE_COARSE_CASTER : LV_USE_CASTER, &batches->cascades[i]);
    return ok;
}

void lv_batch_list_free(lv_batch_list *batches) {
    free(batches->meshes.items);
    free(batches->instances.items);
    free(batches->batches.items);
    free(batches->terrain.items);
    free(batches->interiors.items);
    lv_hashmap_free(&batches->mesh_indices, NULL);
    free(batches->opaque.items);
    free(batches->blended.items);
    for (int i = 0; i < LV_MAX_CASCADES; i++)
        free(batches->casters[i].items);
    *batches = (lv_batch_list){0};
}
