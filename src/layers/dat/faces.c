#include "layers/dat/faces.h"

#include <stdlib.h>

#include "layers/dat/textures.h"

#define ALPHA_TEST_ALPHA (200.0F / 255)

// One entry of a mesh's Surface list.
typedef struct paint {
    bool is_used, repeats, is_drawn;
    lv_material material;
    lv_rgba colour;
} paint;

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
    material->cutoff = alpha_test ? ALPHA_TEST_ALPHA : 0;
}

static void choose_detail(const lv_dat_region *region, lv_dat_use use, lv_material *material) {
    const lv_dat_terrain_texture detail = use == LV_DAT_AS_ROOM ? region->room_detail : region->shell_detail;
    if (use != LV_DAT_AS_OBJECT && material->blend == LV_BLEND_OPAQUE && material->cutoff == 0) {
        material->detail = lv_dat_texture_id(detail.texture, 0, false);
        material->detail_repeats = (float)detail.repeats;
    }
}

static void mix_paint(lv_dat_database *database, lv_dat_use use, uint32_t id, paint *with) {
    lv_arena arena = {0};
    lv_dat_record record;
    const bool is_read = lv_dat_database_load(database, LV_DAT_SURFACE, id, &arena, &record);
    lv_arena_free(&arena);
    with->is_drawn = true;
    with->colour = LV_PLACEHOLDER_GREY;
    if (!is_read)
        return;
    const lv_dat_surface *surface = &record.surface;
    with->is_drawn = surface->translucency < 1 && (lv_dat_surface_is_textured(surface) || use == LV_DAT_AS_OBJECT);
    with->colour = surface->colour;
    with->colour.a = lv_image_byte(1 - surface->translucency);
    with->material = (lv_material){
        .texture = lv_dat_texture_id(surface->texture, surface->palette, surface->type & LV_DAT_SURFACE_ALPHA_TEST),
        .glow = use == LV_DAT_AS_ROOM ? 0 : surface->luminosity, // the game lights a room by its lamps alone
        .sampler = {with->repeats ? LV_WRAP_REPEAT : LV_WRAP_CLAMP, with->repeats ? LV_WRAP_REPEAT : LV_WRAP_CLAMP}};
    choose_blending(surface->type, &with->material);
    choose_detail(&database->region, use, &with->material);
}

static paint *paint_of(const lv_dat_faces *faces, paint *paints, const lv_dat_face *face) {
    return face->surface >= 0 && (uint32_t)face->surface < faces->surface_count ? &paints[face->surface] : NULL;
}

// A texture repeats all over the mesh if any one face asks for it.
static void note_use(paint *with, const lv_dat_face *face) {
    if (with) {
        with->is_used = true;
        with->repeats |= face->repeats;
    }
}

static void add_face(const lv_dat_faces *faces, const lv_dat_polygon *polygon, const lv_dat_face *face,
                     const paint *with, lv_model *model) {
    if (!with || !with->is_drawn)
        return;
    const lv_vec3 s = faces->scale;
    const bool is_back = face == &polygon->back;
    lv_vertex corners[LV_DAT_MAX_CORNERS];
    for (uint32_t i = 0; i < polygon->corner_count; i++) {
        const uint32_t corner = is_back && i ? polygon->corner_count - i : i;
        const lv_dat_vertex *vertex = polygon->corners[corner];
        const lv_vec3 stored = lv_vec3_scale(vertex->normal, is_back ? -1 : 1);
        const lv_vec3 normal = faces->keeps_normals ? stored : lv_scaled_normal(stored, s);
        corners[i] = lv_vertex_make(lv_transform_apply(faces->transform, lv_vec3_multiply(vertex->position, s)),
                                    lv_quat_rotate(faces->transform.rotation, normal),
                                    lv_dat_corner_uv(polygon, face, corner), with->colour);
    }
    lv_model_add(model, &with->material, corners, polygon->corner_count);
}

void lv_dat_add_faces(lv_dat_database *database, const lv_dat_faces *faces, lv_model *model) {
    paint *paints = calloc((size_t)faces->surface_count + 1, sizeof *paints);
    if (!paints) {
        model->out_of_memory = true;
        return;
    }
    const lv_dat_polygon *polygons = faces->polygons.items;
    for (uint32_t i = 0; i < faces->polygons.count; i++) {
        note_use(paint_of(faces, paints, &polygons[i].front), &polygons[i].front);
        note_use(paint_of(faces, paints, &polygons[i].back), &polygons[i].back);
    }
    for (uint32_t i = 0; i < faces->surface_count; i++)
        if (paints[i].is_used)
            mix_paint(database, faces->use, faces->surfaces[i], &paints[i]);
    for (uint32_t i = 0; i < faces->polygons.count; i++) {
        add_face(faces, &polygons[i], &polygons[i].front, paint_of(faces, paints, &polygons[i].front), model);
        add_face(faces, &polygons[i], &polygons[i].back, paint_of(faces, paints, &polygons[i].back), model);
    }
    free(paints);
}

bool lv_dat_outline(const lv_dat_polygon *polygon, lv_transform transform, lv_vec3 scale, lv_arena *arena,
                    lv_polygon *outline) {
    lv_vec3 *corners = lv_arena_alloc(arena, polygon->corner_count, sizeof *corners);
    if (!corners)
        return false;
    for (uint32_t i = 0; i < polygon->corner_count; i++)
        corners[i] = lv_transform_apply(transform, lv_vec3_multiply(polygon->corners[i]->position, scale));
    *outline = lv_polygon_of(corners, polygon->corner_count);
    return true;
}
