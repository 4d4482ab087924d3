#include "world/dat/models.h"

#include "dat/gfx_obj.h"
#include "dat/ids.h"
#include "dat/setup.h"
#include "dat/surface.h"
#include "world/dat/textures.h"

// Marks where a held item attaches, and is not meant to be seen.
#define ATTACHMENT_MARKER 0x010001ECU

#define CUT_OUT_ALPHA (200.0F / 255)

enum { MAX_CORNERS = 255, MAX_VERTICES = 1 << 22 }; // a Setup can name one large mesh any number of times

typedef struct loader {
    lv_dat_library *library;
    bool is_shell;
    lv_model *model;
} loader;

// One entry of a mesh's Surface list.
typedef struct paint {
    bool is_drawn;
    lv_material material;
    lv_rgba colour;
} paint;

static void choose_blending(uint32_t type, lv_material *material) {
    const bool cut_out = type & LV_DAT_SURFACE_CUT_OUT, by_alpha = type & LV_DAT_SURFACE_ALPHA;
    const bool additive = type & LV_DAT_SURFACE_ADDITIVE;
    if (type & LV_DAT_SURFACE_TRANSLUCENT && (cut_out || !(by_alpha || additive))) {
        material->blend = LV_BLEND_ALPHA;
        return;
    }
    if (additive)
        material->blend = by_alpha ? LV_BLEND_ADD_BY_ALPHA : LV_BLEND_ADD;
    else
        material->blend = by_alpha ? LV_BLEND_ALPHA : LV_BLEND_OPAQUE;
    material->cutoff = cut_out ? CUT_OUT_ALPHA : 0;
}

static paint load_paint(const loader *l, uint32_t id, lv_arena *arena) {
    lv_reader in;
    lv_dat_surface surface;
    lv_error err;
    if (!lv_dat_read(l->library->files.portal, id, arena, &in, &err) || !lv_dat_parse_surface(&in, &surface, &err)) {
        lv_dat_library_report(l->library, id, &err, "its faces are drawn grey");
        return (paint){.is_drawn = true, .colour = LV_PLACEHOLDER_GREY};
    }
    // In a shell, the faces with no texture are those that span doors and windows.
    paint result = {.is_drawn = surface.translucency < 1 && (lv_dat_surface_is_textured(&surface) || !l->is_shell),
                    .material = {.glow = surface.luminosity, .clamp = true},
                    .colour = surface.colour};
    result.material.texture =
        lv_dat_texture_id(surface.texture, surface.palette, surface.type & LV_DAT_SURFACE_CUT_OUT);
    result.colour.a = lv_image_byte(1 - surface.translucency);
    choose_blending(surface.type, &result.material);
    return result;
}

static paint *paint_of(const lv_dat_gfx_obj *mesh, paint *paints, const lv_dat_face *face) {
    return face->surface >= 0 && (uint32_t)face->surface < mesh->surface_count ? &paints[face->surface] : NULL;
}

static void note_repeat(const lv_dat_gfx_obj *mesh, paint *paints, const lv_dat_face *face) {
    paint *with = paint_of(mesh, paints, face);
    if (with && face->repeats)
        with->material.clamp = false;
}

static void add_face(const loader *l, const lv_dat_part *part, const lv_dat_polygon *polygon, const lv_dat_face *face,
                     const paint *with) {
    if (!with || !with->is_drawn)
        return;
    // Normals take the inverse of the scale. This is that, times the determinant, so that a zero does no harm.
    const lv_vec3 s = part->scale;
    const bool is_back = face == &polygon->back;
    const lv_vec3 normal_scale =
        lv_vec3_scale((lv_vec3){s.y * s.z, s.z * s.x, s.x * s.y}, is_back != (s.x * s.y * s.z < 0) ? -1 : 1);
    lv_vertex corners[MAX_CORNERS];
    for (uint32_t i = 0; i < polygon->corner_count; i++) {
        const uint32_t corner = is_back && i ? polygon->corner_count - i : i;
        const lv_dat_vertex *vertex = polygon->corners[corner];
        const lv_vec3 normal = lv_vec3_unit(lv_vec3_multiply(vertex->normal, normal_scale));
        corners[i] = lv_vertex_make(lv_frame_apply(part->frame, lv_vec3_multiply(vertex->position, s)),
                                    lv_quat_rotate(part->frame.rotation, normal),
                                    lv_dat_corner_uv(polygon, face, corner), with->colour);
    }
    lv_model_add(l->model, &with->material, corners, polygon->corner_count);
}

static bool add_mesh(const loader *l, const lv_dat_part *part, lv_arena *arena, lv_error *err) {
    lv_reader in;
    lv_dat_gfx_obj mesh;
    if (!lv_dat_read(l->library->files.portal, part->gfx_obj, arena, &in, err) ||
        !lv_dat_parse_gfx_obj(&in, &mesh, err))
        return false;
    paint *paints = lv_arena_alloc(arena, mesh.surface_count, sizeof *paints);
    if (!paints)
        return lv_out_of_memory(err);
    for (uint32_t i = 0; i < mesh.surface_count; i++)
        paints[i] = load_paint(l, mesh.surfaces[i], arena);

    // A texture repeats all over the mesh if any one face asks for it, so that must be known before a face is added.
    for (uint32_t i = 0; i < mesh.polygons.count; i++) {
        note_repeat(&mesh, paints, &mesh.polygons.items[i].front);
        note_repeat(&mesh, paints, &mesh.polygons.items[i].back);
    }
    for (uint32_t i = 0; i < mesh.polygons.count; i++) {
        const lv_dat_polygon *polygon = &mesh.polygons.items[i];
        add_face(l, part, polygon, &polygon->front, paint_of(&mesh, paints, &polygon->front));
        add_face(l, part, polygon, &polygon->back, paint_of(&mesh, paints, &polygon->back));
    }
    return true;
}

static void add_part(const loader *l, const lv_dat_part *part) {
    lv_arena arena = {0};
    lv_error err;
    if (!add_mesh(l, part, &arena, &err))
        lv_dat_library_report(l->library, part->gfx_obj, &err, "that mesh is left out");
    lv_arena_free(&arena);
}

static bool add_setup(const loader *l, uint32_t id, lv_arena *arena, lv_error *err) {
    lv_reader in;
    lv_dat_setup setup;
    if (!lv_dat_read(l->library->files.portal, id, arena, &in, err) || !lv_dat_parse_setup(&in, &setup, err))
        return false;
    // Of a Setup that serves as a building, the game draws only the first part.
    for (uint32_t i = 0; i < setup.part_count && !(l->is_shell && i > 0); i++) {
        if (l->model->vertices.count > MAX_VERTICES)
            return LV_FAIL(err, LV_ERROR_LIMIT, "%s: record 0x%08X: its parts have over %d vertices", in.path, id,
                           MAX_VERTICES);
        if (setup.parts[i].gfx_obj && setup.parts[i].gfx_obj != ATTACHMENT_MARKER)
            add_part(l, &setup.parts[i]);
    }
    return true;
}

void lv_dat_load_model(lv_dat_library *library, lv_model_id id, lv_model *model) {
    const uint32_t record = (uint32_t)id;
    const loader l = {library, id >> 32, model};
    if (lv_dat_type_of(record) != LV_DAT_SETUP) {
        const lv_dat_part whole = lv_dat_plain_part(record);
        add_part(&l, &whole);
        return;
    }
    lv_arena arena = {0};
    lv_error err;
    if (!add_setup(&l, record, &arena, &err)) {
        lv_dat_library_report(library, record, &err, "that object is left out");
        lv_model_free(model);
    }
    lv_arena_free(&arena);
}
