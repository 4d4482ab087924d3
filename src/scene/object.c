#include "scene/object.h"

#include <string.h>

#include "core/hash.h"
#include "core/text.h"
#include "scene/scale.h"

// -0 hashes as 0, and all NaNs hash alike.
static uint64_t hash_number(uint64_t seed, double number) {
    return lv_hash_words(seed, &(double){isnan(number) ? INFINITY : number + 0.0}, sizeof number);
}

static uint64_t hash_boxes(const lv_scene_object *object) {
    return lv_hash_words(object->below_ground_count, object->below_ground,
                         object->below_ground_count * sizeof(lv_aabb));
}

static uint64_t hash_points(const lv_scene_object *object) {
    uint64_t hash = object->point_count;
    for (size_t i = 0; i < object->point_count; i++)
        hash = hash_number(hash_number(hash, object->points[i].x), object->points[i].y);
    return hash;
}

static uint64_t hash_field(const lv_scene_object *object, unsigned field) {
    switch (field) {
    case LV_OBJECT_NAME:
        return object->name ? lv_text_hash(object->name) : 0;
    case LV_OBJECT_POSITION:
        if (object->point_count)
            return hash_points(object);
        if (object->place)
            return lv_text_hash(object->place);
        return hash_number(hash_number(hash_number(0, object->position.x), object->position.y), object->position.z);
    case LV_OBJECT_HEADING:
        return hash_number(0, object->heading);
    case LV_OBJECT_SCALE:
        return hash_number(0, object->scale);
    case LV_OBJECT_MODEL:
        return lv_hash(lv_text_hash(object->model)) + object->is_z_up;
    case LV_OBJECT_PAD:
        return hash_number(object->has_pad, object->has_pad ? object->pad_blend : 0);
    case LV_OBJECT_WIDTH:
        return hash_number(0, object->width);
    case LV_OBJECT_GRADE:
        return object->is_graded;
    default:
        return lv_hash_words(hash_boxes(object), &object->footprint,
                             object->has_footprint ? sizeof object->footprint : 0);
    }
}

uint64_t lv_scene_object_hash(const lv_scene_object *object, unsigned fields) {
    uint64_t hash = object->kind;
    for (unsigned field = 1; field < LV_ALL_OBJECT_FIELDS; field *= 2)
        if (fields & field)
            hash = lv_hash(hash) ^ hash_field(object, field);
    return hash;
}

static bool is_same_text(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

static bool is_same_position(const lv_scene_object *a, const lv_scene_object *b) {
    const lv_vec3 p = a->position, q = b->position;
    return p.x == q.x && p.y == q.y && (p.z == q.z || (isnan(p.z) && isnan(q.z))) && is_same_text(a->place, b->place) &&
           a->point_count == b->point_count && (a->points == b->points || hash_points(a) == hash_points(b));
}

static bool has_footprint_or_cellar(const lv_scene_object *object) {
    return object->has_footprint || object->below_ground_count;
}

unsigned lv_scene_object_differences(const lv_scene_object *a, const lv_scene_object *b) {
    const bool is_same_cellar = !(has_footprint_or_cellar(a) || has_footprint_or_cellar(b)) ||
                                hash_field(a, LV_OBJECT_CELLAR) == hash_field(b, LV_OBJECT_CELLAR);
    return (is_same_text(a->name, b->name) ? 0U : LV_OBJECT_NAME) | (is_same_position(a, b) ? 0U : LV_OBJECT_POSITION) |
           (a->heading == b->heading ? 0U : LV_OBJECT_HEADING) | (a->scale == b->scale ? 0U : LV_OBJECT_SCALE) |
           (is_same_text(a->model, b->model) && a->is_z_up == b->is_z_up ? 0U : LV_OBJECT_MODEL) |
           (is_same_cellar ? 0U : LV_OBJECT_CELLAR) |
           (a->has_pad == b->has_pad && (!a->has_pad || a->pad_blend == b->pad_blend) ? 0U : LV_OBJECT_PAD) |
           (a->width == b->width ? 0U : LV_OBJECT_WIDTH) | (a->is_graded == b->is_graded ? 0U : LV_OBJECT_GRADE);
}

void lv_scene_object_copy_fields(lv_scene_object *object, const lv_scene_object *from, unsigned fields) {
    object->name = (fields & LV_OBJECT_NAME ? from : object)->name;
    object->position = (fields & LV_OBJECT_POSITION ? from : object)->position;
    object->place = (fields & LV_OBJECT_POSITION ? from : object)->place;
    object->heading = (fields & LV_OBJECT_HEADING ? from : object)->heading;
    object->scale = (fields & LV_OBJECT_SCALE ? from : object)->scale;
    object->points = (fields & LV_OBJECT_POSITION ? from : object)->points;
    object->point_count = (fields & LV_OBJECT_POSITION ? from : object)->point_count;
    object->has_pad = (fields & LV_OBJECT_PAD ? from : object)->has_pad;
    object->pad_blend = (fields & LV_OBJECT_PAD ? from : object)->pad_blend;
    object->width = (fields & LV_OBJECT_WIDTH ? from : object)->width;
    object->is_graded = (fields & LV_OBJECT_GRADE ? from : object)->is_graded;
}

bool lv_scene_road_stretch(lv_scene_object *road, lv_vec2 stretch, lv_arena *arena) {
    lv_vec2 *points = lv_arena_alloc(arena, road->point_count, sizeof *points);
    for (size_t i = 0; points && i < road->point_count; i++)
        points[i] = lv_stretched(road->points[i], stretch);
    road->points = points ? points : road->points;
    return points != NULL;
}

static const void *intern_bytes(lv_object_store *store, uint64_t key, const void *bytes, size_t size) {
    void *copy = lv_hashmap_get(&store->copies, key);
    if (copy)
        return copy;
    copy = lv_arena_copy(&store->arena, bytes, size, 1);
    return copy && lv_hashmap_put(&store->copies, key, copy) ? copy : NULL;
}

static bool intern_text(lv_object_store *store, const char **text) {
    if (!*text)
        return true;
    *text = intern_bytes(store, lv_text_hash(*text), *text, strlen(*text) + 1);
    return *text != NULL;
}

bool lv_object_store_intern(lv_object_store *store, lv_scene_object *object) {
    const size_t size = object->below_ground_count * sizeof(lv_aabb);
    object->below_ground = size ? intern_bytes(store, hash_boxes(object), object->below_ground, size) : NULL;
    if (object->point_count)
        object->points =
            intern_bytes(store, hash_points(object), object->points, object->point_count * sizeof(lv_vec2));
    return (object->below_ground || !size) && (object->points || !object->point_count) &&
           intern_text(store, &object->name) && intern_text(store, &object->model) &&
           intern_text(store, &object->place);
}

void lv_object_store_free(lv_object_store *store) {
    lv_hashmap_free(&store->copies, NULL);
    lv_arena_free(&store->arena);
}
