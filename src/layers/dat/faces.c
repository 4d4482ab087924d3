#include "layers/dat/faces.h"

#include <stdlib.h>

#include "layers/dat/textures.h"

#define ALPHA_TEST_CUTOFF (200.0F / 255)

// One entry of a mesh's Surface list.
typedef struct surface_slot {
    bool is_used, repeats, is_drawn;
    lv_material material;
    lv_rgba colour;
    uint32_t palette; // of its image, if that is paletted and the model is dyed
} surface_slot;

static void choose_blending(uint32_t type, lv_material *material) {
    const bool alpha_test = type & LV_DAT_SURFACE_ALPHA_TEST, additive = type & LV_DAT_SURFACE_ADDITIVE;
    const bool by_alpha = type & (LV_DAT_SURFACE_ALPHA | LV_DAT_SURFACE_INVERSE_ALPHA);
    if (type & LV_DAT_SURFACE_TRANSLUCENT && (alpha_test || !(by_alpha || additive))) {
        material->blend = LV_BLEND_ALPHA;
        return;
    }
    if (additive)
        material->blend = by_alpha ? LV_BLEND_ADD_BY_ALPHA : LV_BLEND_ADD;
    else
        material->blend = by_alpha ? LV_BLEND_ALPHA : LV_BLEND_OPAQUE;
    material->inverse_alpha = by_alpha && !(type & LV_DAT_SURFACE_ALPHA);
    material->cutoff = alpha_test ? ALPHA_TEST_CUTOFF : 0;
}

static void choose_detail(const lv_dat_region *region, lv_dat_use use, lv_material *material) {
    const lv_dat_terrain_texture detail = use == LV_DAT_AS_ROOM ? region->room_detail : region->shell_detail;
    if (use != LV_DAT_AS_OBJECT && material->blend == LV_BLEND_OPAQUE && material->cutoff == 0) {
        material->detail = lv_dat_texture_id(detail.texture, 0, false);
        material->detail_repeats = (float)detail.repeats;
    }
}

static void load_surface(lv_dat_database *database, const lv_dat_mesh_source *source, uint32_t id, surface_slot *slot) {
    const lv_dat_use use = source->use;
    lv_arena arena = {0};
    lv_dat_record record;
    const bool is_read = lv_dat_database_load(database, LV_DAT_SURFACE, id, &arena, &record);
    lv_arena_free(&arena);
    slot->is_drawn = true;
    slot->colour = LV_PLACEHOLDER_GREY;
    slot->material.surface = id;
    if (!is_read)
        return;
    const lv_dat_surface *surface = &record.surface;
    const uint32_t texture = lv_dat_appearance_texture(source->appearance, source->part, surface->texture);
    const uint32_t own_palette = texture && source->appearance->dye ? lv_dat_own_palette(&database->files, texture) : 0;
    slot->palette = own_palette && surface->palette ? surface->palette : own_palette;
    slot->is_drawn = surface->translucency < 1 && (lv_dat_surface_is_textured(surface) || use == LV_DAT_AS_OBJECT);
    slot->colour = surface->colour;
    slot->colour.a = lv_image_byte(1 - surface->translucency);
    slot->material = (lv_material){
        .texture = lv_dat_texture_id(texture, surface->palette, surface->type & LV_DAT_SURFACE_ALPHA_TEST),
        .surface = id,
        .scroll = {(float)source->scroll.x, (float)source->scroll.y},
        .glow = use == LV_DAT_AS_ROOM ? 0 : surface->luminosity, // the game lights a room by its lamps alone
        .sampler = {slot->repeats ? LV_WRAP_REPEAT : LV_WRAP_CLAMP, slot->repeats ? LV_WRAP_REPEAT : LV_WRAP_CLAMP}};
    choose_blending(surface->type, &slot->material);
    choose_detail(&database->region, use, &slot->material);
}

// A dye applies only to a part whose first paletted Surface has the base palette.
static void apply_dye(const lv_dat_mesh_source *source, surface_slot *slots) {
    uint32_t first = 0;
    for (uint32_t i = 0; i < source->surface_count; i++) {
        first = first ? first : slots[i].palette;
        if (slots[i].palette && first == source->appearance->base_palette)
            slots[i].material.texture = lv_dat_dyed_texture_id(slots[i].material.texture, source->appearance->dye);
    }
}

static surface_slot *slot_of(const lv_dat_mesh_source *source, surface_slot *slots, const lv_dat_face *face) {
    return face->surface >= 0 && (uint32_t)face->surface < source->surface_count ? &slots[face->surface] : NULL;
}

// A texture repeats on the whole mesh if any one face asks for that.
static void mark_used(surface_slot *slot, const lv_dat_face *face) {
    if (slot) {
        slot->is_used = true;
        slot->repeats |= face->repeats;
    }
}

static void add_face(const lv_dat_mesh_source *source, const lv_dat_polygon *polygon, const lv_dat_face *face,
                     const surface_slot *slot, lv_model *model) {
    if (!slot || !slot->is_drawn)
        return;
    const lv_vec3 scale = source->scale;
    const bool is_back = face == &polygon->back;
    lv_vertex corners[LV_DAT_MAX_CORNERS];
    for (uint32_t i = 0; i < polygon->corner_count; i++) {
        const uint32_t corner = is_back && i ? polygon->corner_count - i : i;
        const lv_dat_vertex *vertex = polygon->corners[corner];
        const lv_vec3 stored = lv_vec3_scale(vertex->normal, is_back ? -1 : 1);
        const lv_vec3 normal = source->keeps_normals ? stored : lv_scaled_normal(stored, scale);
        corners[i] = lv_vertex_make(lv_transform_apply(source->transform, lv_vec3_multiply(vertex->position, scale)),
                                    lv_quat_rotate(source->transform.rotation, normal),
                                    lv_dat_corner_uv(polygon, face, corner), slot->colour);
    }
    lv_model_add_polygon(model, &slot->material, corners, polygon->corner_count);
}

void lv_dat_add_mesh(lv_dat_database *database, const lv_dat_mesh_source *source, lv_model *model) {
    surface_slot *slots = calloc((size_t)source->surface_count + 1, sizeof *slots);
    if (!slots) {
        model->out_of_memory = true;
        return;
    }
    const lv_dat_polygon *polygons = source->polygons.items;
    for (uint32_t i = 0; i < source->polygons.count; i++) {
        mark_used(slot_of(source, slots, &polygons[i].front), &polygons[i].front);
        mark_used(slot_of(source, slots, &polygons[i].back), &polygons[i].back);
    }
    for (uint32_t i = 0; i < source->surface_count; i++)
        if (slots[i].is_used)
            load_surface(database, source, source->surfaces[i], &slots[i]);
    apply_dye(source, slots);
    for (uint32_t i = 0; i < source->polygons.count; i++) {
        add_face(source, &polygons[i], &polygons[i].front, slot_of(source, slots, &polygons[i].front), model);
        add_face(source, &polygons[i], &polygons[i].back, slot_of(source, slots, &polygons[i].back), model);
    }
    free(slots);
}

bool lv_dat_copy_polygon(const lv_dat_polygon *polygon, lv_transform transform, lv_vec3 scale, lv_arena *arena,
                         lv_polygon *copy) {
    lv_vec3 *corners = lv_arena_alloc(arena, polygon->corner_count, sizeof *corners);
    if (!corners)
        return false;
    for (uint32_t i = 0; i < polygon->corner_count; i++)
        corners[i] = lv_transform_apply(transform, lv_vec3_multiply(polygon->corners[i]->position, scale));
    *copy = lv_polygon_of(corners, polygon->corner_count);
    return true;
}
