#include "layers/dat/models.h"

#include <stdlib.h>

#include "layers/dat/marker.h"
#include "layers/dat/motion.h"
#include "terrain/sampler.h"

// Marks where a held item attaches, and is not meant to be seen.
#define ATTACHMENT_MARKER 0x010001ECU

enum { MAX_LODS = 16, MAX_PORTALS = 1024 };

typedef struct loader {
    lv_dat_database *database;
    lv_dat_catalogue *catalogue;
    lv_dat_use use;
    lv_dat_appearance appearance;
    lv_model *model;
    size_t vertices; // loaded so far, in all of the model's meshes

    // Of the part that is being loaded.
    uint32_t index;
    lv_vec2 scroll;
} loader;

lv_instance lv_dat_instance(lv_kind kind, lv_dat_placed placed, int bx, int by) {
    const lv_dat_use use = kind == LV_KIND_BUILDING ? LV_DAT_AS_SHELL
                           : kind == LV_KIND_ROOM   ? LV_DAT_AS_ROOM
                                                    : LV_DAT_AS_OBJECT;
    const lv_vec3 corner = lv_vec3_scale((lv_vec3){bx, by, 0}, LV_STANDARD_BLOCK);
    return (lv_instance){
        .kind = kind,
        .model = lv_dat_model_id(placed.model, use),
        .transform = {lv_vec3_add(placed.transform.origin, corner), placed.transform.rotation},
        .scale = 1,
        .cell = lv_cell_at(lv_vec3_xy(placed.transform.origin), (lv_vec2){LV_STANDARD_CELL, LV_STANDARD_CELL})};
}

// A BSP tree can refer to one polygon from several nodes.
static bool is_duplicate_portal(const lv_dat_tree *tree, uint32_t index) {
    for (uint32_t i = 0; i < index; i++)
        if (tree->portals[i].polygon == tree->portals[index].polygon)
            return true;
    return false;
}

static void add_portals(const lv_dat_gfx_obj *mesh, const lv_dat_mesh_source *source, lv_model *model) {
    const lv_dat_tree *tree = &mesh->drawing_tree;
    for (uint32_t i = 0; i < tree->portal_count && i < MAX_PORTALS; i++) {
        const lv_dat_polygon *polygon = lv_dat_polygon_numbered(mesh->polygons, tree->portals[i].polygon);
        lv_shell_portal portal = {.doorway = tree->portals[i].doorway};
        if (polygon && !is_duplicate_portal(tree, i))
            model->out_of_memory |=
                !lv_dat_copy_polygon(polygon, source->transform, source->scale, &model->arena, &portal.polygon) ||
                !LV_PUSH(&model->portals, portal);
    }
}

static lv_dat_mesh_source source_of(const loader *l, const lv_dat_gfx_obj *mesh, lv_transform transform,
                                    lv_vec3 scale) {
    return (lv_dat_mesh_source){.use = l->use,
                                .polygons = mesh->polygons,
                                .surface_count = mesh->surface_count,
                                .surfaces = mesh->surfaces,
                                .transform = transform,
                                .scale = scale,
                                .scroll = l->scroll,
                                .appearance = &l->appearance,
                                .part = l->index};
}

static void add_mesh(loader *l, const lv_dat_gfx_obj *mesh, lv_transform transform, lv_vec3 scale, lv_model *model) {
    const lv_dat_mesh_source source = source_of(l, mesh, transform, scale);
    l->vertices -= model->vertices.count;
    lv_dat_add_mesh(l->database, &source, model);
    l->vertices += model->vertices.count;
    if (l->use == LV_DAT_AS_SHELL)
        add_portals(mesh, &source, model);
}

static lv_facing facing_of(uint32_t mode) {
    static const lv_facing facings[] = {
        [2] = LV_FACING_EYE, [3] = LV_FACING_ABOUT_X, [4] = LV_FACING_ABOUT_Y, [5] = LV_FACING_ABOUT_Z};
    return mode < LV_COUNT(facings) ? facings[mode] : LV_FACING_FIXED;
}

static void add_lod(loader *l, const lv_dat_degrade_level *from, double until, lv_vec3 scale, lv_model_part *part) {
    lv_lod lod = {.max_distance = until, .facing = facing_of(from->mode)};
    lv_arena arena = {0};
    lv_dat_record record;
    if (from->gfx_obj && lv_dat_database_load(l->database, LV_DAT_GFX_OBJ, from->gfx_obj, &arena, &record))
        add_mesh(l, &record.gfx_obj, LV_IDENTITY, scale, &lod.mesh);
    lv_arena_free(&arena);
    l->model->out_of_memory |= lod.mesh.out_of_memory;
    if (!LV_PUSH(&part->lods, lod)) {
        lv_model_free(&lod.mesh);
        l->model->out_of_memory = true;
    }
}

// A LOD that no distance would select is dropped. That removes the markers of the game's editor, whose distances are
// all zero.
static void add_lod_part(loader *l, const lv_dat_part *part, lv_vec3 centre, const lv_dat_degrade *degrade) {
    lv_model_part lod_part = {.transform = part->transform,
                              .scale = {1, 1, 1},
                              .index = l->index,
                              .gfx_obj = part->gfx_obj,
                              .centre = lv_vec3_multiply(centre, part->scale),
                              .size = fabs(part->scale.z)};
    double covered = 0;
    for (uint32_t i = 0; i < degrade->level_count && lod_part.lods.count < MAX_LODS; i++) {
        const double until = i + 1 < degrade->level_count ? degrade->levels[i].furthest : INFINITY;
        if (until > covered) {
            add_lod(l, &degrade->levels[i], until, part->scale, &lod_part);
            covered = until;
        }
    }
    lv_model_add_part(l->model, lod_part);
}

static void add_static_part(loader *l, const lv_dat_part *from, const lv_dat_gfx_obj *mesh) {
    lv_model_part part = {.transform = from->transform,
                          .scale = from->scale,
                          .is_static = true,
                          .index = l->index,
                          .gfx_obj = from->gfx_obj,
                          .size = 1};
    lv_lod lod = {.max_distance = INFINITY};
    lv_dat_mesh_source source = source_of(l, mesh, LV_IDENTITY, (lv_vec3){1, 1, 1});
    source.keeps_normals = true;
    lv_dat_add_mesh(l->database, &source, &lod.mesh);
    l->vertices += lod.mesh.vertices.count;
    // LV_PUSH would reserve several LODs, which can take more memory than a small part's triangles.
    part.lods.items = lod.mesh.out_of_memory ? NULL : malloc(sizeof lod);
    if (part.lods.items) {
        part.lods.items[0] = lod;
        part.lods.count = part.lods.capacity = 1;
        lv_model_add_part(l->model, part);
        return;
    }
    lv_model_free(&lod.mesh);
    l->model->out_of_memory = true;
}

// With `is_only_mesh`, the GfxObj is the whole model, and becomes a part only if it has LODs.
static void add_part(loader *l, const lv_dat_part *part, bool is_only_mesh) {
    lv_arena arena = {0};
    lv_dat_record record;
    if (lv_dat_database_load(l->database, LV_DAT_GFX_OBJ, part->gfx_obj, &arena, &record)) {
        const lv_dat_degrade *degrade = lv_dat_database_levels(l->database, &record.gfx_obj);
        const lv_dat_degrade one_level = {1, &(lv_dat_degrade_level){part->gfx_obj}};
        l->scroll = lv_dat_catalogue_scroll(l->catalogue, part->gfx_obj);
        if (degrade || lv_dat_moves_part(l->model->motion, l->index))
            add_lod_part(l, part, record.gfx_obj.sort_centre, degrade ? degrade : &one_level);
        else if (is_only_mesh)
            add_mesh(l, &record.gfx_obj, part->transform, part->scale, l->model);
        else
            add_static_part(l, part, &record.gfx_obj);
    }
    lv_arena_free(&arena);
}

// A door that a server holds open or shut does not move. Its frame becomes the stored pose, so that rays meet it where
// it is drawn.
static void store_held_frame(lv_motion *motion, lv_dat_setup *setup) {
    const lv_clip *clip = motion->clips;
    if (motion->clip_count != 1 || (clip->rate != 0 && clip->first != clip->last) || motion->emission_count)
        return;
    for (uint32_t i = 0; i < setup->part_count && i < clip->part_count; i++)
        setup->parts[i].transform = clip->poses[(size_t)clip->first * clip->part_count + i];
    motion->clip_count = 0;
}

static void add_setup(loader *l, lv_model_id id, lv_dat_setup *setup) {
    lv_motion *motion =
        l->use == LV_DAT_AS_OBJECT ? lv_dat_load_motion(l->database, setup, &l->appearance, l->model) : NULL;
    if (motion && lv_dat_model_obj_desc(id))
        store_held_frame(motion, setup);
    l->model->motion = motion;
    for (uint32_t i = 0; i < lv_dat_parts_in_use(setup, l->use); i++) {
        if (l->vertices > LV_DAT_MAX_VERTICES) {
            lv_error why;
            lv_error_set(&why, LV_ERROR_LIMIT, "%s: record 0x%08X: its parts have over %d vertices",
                         lv_dat_path(l->database->files.portal), (uint32_t)id, LV_DAT_MAX_VERTICES);
            lv_dat_database_report(l->database, &why, "that object is left out");
            lv_model_free(l->model);
            return;
        }
        l->index = i;
        setup->parts[i].gfx_obj = lv_dat_appearance_mesh(&l->appearance, i, setup->parts[i].gfx_obj);
        if (setup->parts[i].gfx_obj && setup->parts[i].gfx_obj != ATTACHMENT_MARKER)
            add_part(l, &setup->parts[i], l->use == LV_DAT_AS_SHELL);
    }
    if (motion)
        lv_motion_finish(motion, l->model);
    for (uint32_t i = 0; i < setup->light_count; i++) {
        const lv_dat_light *light = &setup->lights[i];
        l->model->out_of_memory |= !LV_PUSH(&l->model->lights, (lv_light){.position = light->position,
                                                                          .colour = lv_rgba_fractions(light->colour),
                                                                          .intensity = light->intensity,
                                                                          .falloff = light->falloff});
    }
}

static void add_room(const loader *l, const lv_dat_env_cell *room) {
    const lv_dat_shape *shape = lv_dat_database_shape(l->database, room);
    if (shape && shape->is_drawn)
        lv_dat_add_mesh(l->database,
                        &(lv_dat_mesh_source){.use = l->use,
                                              .polygons = shape->polygons,
                                              .surface_count = room->surface_count,
                                              .surfaces = room->surfaces,
                                              .transform = LV_IDENTITY,
                                              .scale = {1, 1, 1},
                                              .appearance = &l->appearance},
                        l->model);
}

static void add_record(loader *l, lv_model_id id) {
    const uint32_t record_id = (uint32_t)id;
    lv_arena arena = {0};
    lv_dat_record record;
    if (l->use == LV_DAT_AS_ROOM) {
        if (lv_dat_database_load(l->database, LV_DAT_ENV_CELL, record_id, &arena, &record))
            add_room(l, &record.env_cell);
    } else if (lv_dat_type_of(record_id) == LV_DAT_SETUP) {
        if (lv_dat_database_load(l->database, LV_DAT_SETUP, record_id, &arena, &record))
            add_setup(l, id, &record.setup);
    } else {
        const lv_dat_part whole = lv_dat_default_part(record_id);
        add_part(l, &whole, true);
    }
    lv_arena_free(&arena);
}

bool lv_dat_has_model(const lv_dat_database *database, uint32_t id) {
    return database->files.portal && (lv_dat_type_of(id) == LV_DAT_SETUP || lv_dat_type_of(id) == LV_DAT_GFX_OBJ) &&
           lv_dat_has(database->files.portal, id);
}

lv_model_id lv_dat_model_of_record(const lv_dat_database *database, lv_dat_key key) {
    if (!key.is_in_cell_file)
        return lv_dat_has_model(database, key.id) ? lv_dat_model_id(key.id, LV_DAT_AS_OBJECT) : 0;
    return lv_dat_id_is_room(key.id) && lv_dat_has(database->files.cell, key.id)
               ? lv_dat_model_id(key.id, LV_DAT_AS_ROOM)
               : 0;
}

void lv_dat_load_model(lv_dat_database *database, lv_dat_catalogue *catalogue, lv_model_id id, lv_model *model) {
    if (lv_dat_model_obj_desc(id) && !lv_dat_has_model(database, (uint32_t)id)) {
        lv_marker_add(model, LV_MARKER_MISSING);
        return;
    }
    loader l = {.database = database, .catalogue = catalogue, .use = lv_dat_model_use(id), .model = model};
    const lv_dat_obj_desc obj_desc = lv_dat_catalogue_obj_desc(catalogue, lv_dat_model_obj_desc(id));
    if (lv_dat_appearance_of(database, catalogue, (uint32_t)id, obj_desc, &l.appearance))
        add_record(&l, id);
    else
        model->out_of_memory = true;
    if (l.appearance.has_marker && lv_model_is_empty(model)) {
        model->motion = NULL;
        lv_marker_add(model, LV_MARKER_UNSEEN);
    }
    free(l.appearance.swaps.items);
}
