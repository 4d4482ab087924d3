// The fields of the records that say what things look like: meshes, Setups, materials, images and clothing.
#include "tools/records/describe.h"

static json_t *vertex(const lv_describer *d, const void *item) {
    (void)d;
    const lv_dat_vertex *v = item;
    json_t *uvs = json_array();
    for (size_t i = 0; i < 2 * (size_t)v->uv_count; i++)
        uvs = lv_describe_append(uvs, lv_describe_number(v->uvs[i / 2][i % 2]));
    return json_pack("{sI so so so}", "number", (json_int_t)v->number, "position", lv_describe_vec3(v->position),
                     "normal", lv_describe_vec3(v->normal), "uvs", uvs);
}

// An index into the list of Surfaces.
static json_t *face_surface(const lv_dat_face *face) {
    return face->surface < 0 ? json_null() : json_integer(face->surface);
}

static json_t *polygon(const lv_describer *d, const void *item) {
    (void)d;
    const lv_dat_polygon *p = item;
    json_t *corners = json_array();
    for (uint32_t i = 0; i < p->corner_count; i++)
        corners = lv_describe_append(corners, json_integer(p->corners[i]->number));
    return json_pack("{sI so so so}", "number", (json_int_t)p->number, "front_surface", face_surface(&p->front),
                     "back_surface", face_surface(&p->back), "vertices", corners);
}

static json_t *polygons(const lv_describer *d, lv_dat_polygons list) {
    return LV_DESCRIBE_LIST(d, list.items, list.count, polygon);
}

static json_t *gfx_obj(const lv_describer *d, const lv_dat_gfx_obj *mesh) {
    return json_pack("{so so so so so so}", "surfaces", lv_describe_ids(d, mesh->surfaces, mesh->surface_count),
                     "levels_of_detail", lv_describe_id(d, mesh->degrade), "sort_centre",
                     lv_describe_vec3(mesh->sort_centre), "vertices",
                     LV_DESCRIBE_LIST(d, mesh->vertices.items, mesh->vertices.count, vertex), "polygons",
                     polygons(d, mesh->polygons), "physics_polygons", polygons(d, mesh->physics_polygons));
}

static json_t *shape(const lv_describer *d, const void *item) {
    const lv_dat_shape *s = item;
    return json_pack("{sI sb so so so}", "number", (json_int_t)s->number, "is_drawn", s->is_drawn, "vertices",
                     LV_DESCRIBE_LIST(d, s->vertices.items, s->vertices.count, vertex), "polygons",
                     polygons(d, s->polygons), "physics_polygons", polygons(d, s->physics_polygons));
}

static json_t *level(const lv_describer *d, const void *item) {
    const lv_dat_degrade_level *l = item;
    return json_pack("{so sI so}", "gfx_obj", lv_describe_id(d, l->gfx_obj), "mode", (json_int_t)l->mode, "distances",
                     lv_describe_numbers((double[]){l->nearest, l->ideal, l->furthest}, 3));
}

static json_t *part(const lv_describer *d, const void *item) {
    const lv_dat_part *p = item;
    return json_pack("{so so so so}", "gfx_obj", lv_describe_id(d, p->gfx_obj), "position",
                     lv_describe_vec3(p->transform.origin), "rotation", lv_describe_quat(p->transform.rotation),
                     "scale", lv_describe_vec3(p->scale));
}

static json_t *cylinder(const lv_describer *d, const void *item) {
    (void)d;
    const lv_dat_cylinder *c = item;
    return json_pack("{so so so}", "base", lv_describe_vec3(c->base.centre), "radius",
                     lv_describe_number(c->base.radius), "height", lv_describe_number(c->height));
}

static json_t *sphere(const lv_describer *d, const void *item) {
    (void)d;
    return lv_describe_sphere(*(const lv_sphere *)item);
}

static json_t *light(const lv_describer *d, const void *item) {
    (void)d;
    const lv_dat_light *l = item;
    return json_pack("{so so so so}", "position", lv_describe_vec3(l->position), "colour",
                     lv_describe_colour(l->colour), "intensity", lv_describe_number(l->intensity), "falloff",
                     lv_describe_number(l->falloff));
}

static json_t *setup(const lv_describer *d, const lv_dat_setup *s) {
    return json_pack(
        "{so so so so so so so so so so}", "parts", LV_DESCRIBE_LIST(d, s->parts, s->part_count, part), "animation",
        lv_describe_id(d, s->animation), "motion_table", lv_describe_id(d, s->motion_table), "script",
        lv_describe_id(d, s->script), "script_table", lv_describe_id(d, s->script_table), "sound_table",
        lv_describe_id(d, s->sound_table), "cylinders", LV_DESCRIBE_LIST(d, s->cylinders, s->cylinder_count, cylinder),
        "spheres", LV_DESCRIBE_LIST(d, s->spheres, s->sphere_count, sphere), "sorting_sphere",
        lv_describe_sphere(s->sorting_sphere), "lights", LV_DESCRIBE_LIST(d, s->lights, s->light_count, light));
}

static json_t *surface(const lv_describer *d, const lv_dat_surface *s) {
    return json_pack("{so so so so so so}", "flags", lv_describe_hex(s->type), "texture", lv_describe_id(d, s->texture),
                     "palette", lv_describe_id(d, s->palette), "colour", lv_describe_colour(s->colour), "translucency",
                     lv_describe_number(s->translucency), "luminosity", lv_describe_number(s->luminosity));
}

static const char *format_name(lv_dat_format format) {
    static const struct {
        lv_dat_format format;
        const char *name;
    } names[] = {{LV_DAT_R8G8B8, "R8G8B8"},
                 {LV_DAT_A8R8G8B8, "A8R8G8B8"},
                 {LV_DAT_R5G6B5, "R5G6B5"},
                 {LV_DAT_A1R5G5B5, "A1R5G5B5"},
                 {LV_DAT_A4R4G4B4, "A4R4G4B4"},
                 {LV_DAT_A8, "A8"},
                 {LV_DAT_P8, "P8"},
                 {LV_DAT_INDEX16, "INDEX16"},
                 {LV_DAT_LANDSCAPE_RGB, "LANDSCAPE_RGB"},
                 {LV_DAT_LANDSCAPE_ALPHA, "LANDSCAPE_ALPHA"},
                 {LV_DAT_JPEG, "JPEG"},
                 {LV_DAT_RGB_PLANES, "RGB_PLANES"},
                 {LV_DAT_DXT1, "DXT1"},
                 {LV_DAT_DXT3, "DXT3"},
                 {LV_DAT_DXT5, "DXT5"}};
    for (size_t i = 0; i < LV_COUNT(names); i++)
        if (names[i].format == format)
            return names[i].name;
    return "unknown";
}

static json_t *image(const lv_describer *d, const lv_dat_image *i) {
    return json_pack("{ss sI sI sI so}", "format", format_name(i->format), "width", (json_int_t)i->width, "height",
                     (json_int_t)i->height, "data_bytes", (json_int_t)i->data_size, "palette",
                     lv_describe_id(d, i->palette));
}

static json_t *colour(const lv_describer *d, const void *item) {
    (void)d;
    return lv_describe_colour(*(const lv_rgba *)item);
}

static json_t *texture_swap(const lv_describer *d, const void *item) {
    const lv_dat_pair *swap = item;
    return json_pack("{so so}", "old", lv_describe_id(d, swap->first), "new", lv_describe_id(d, swap->second));
}

static json_t *piece(const lv_describer *d, const void *item) {
    const lv_dat_piece *p = item;
    return json_pack("{sI so so}", "part", (json_int_t)p->part, "gfx_obj", lv_describe_id(d, p->gfx_obj), "textures",
                     LV_DESCRIBE_LIST(d, p->swaps, p->swap_count, texture_swap));
}

static json_t *outfit(const lv_describer *d, const void *item) {
    const lv_dat_outfit *o = item;
    return json_pack("{so so}", "setup", lv_describe_id(d, o->setup), "pieces",
                     LV_DESCRIBE_LIST(d, o->pieces, o->piece_count, piece));
}

static json_t *palette_range(const lv_describer *d, const void *item) {
    (void)d;
    const lv_dat_pair *range = item;
    return json_pack("{sI sI}", "first", (json_int_t)range->first, "count", (json_int_t)range->second);
}

static json_t *tint(const lv_describer *d, const void *item) {
    const lv_dat_tint *t = item;
    return json_pack("{so so}", "palette_set", lv_describe_id(d, t->palette_set), "ranges",
                     LV_DESCRIBE_LIST(d, t->ranges, t->range_count, palette_range));
}

static json_t *dye(const lv_describer *d, const void *item) {
    const lv_dat_dye *each = item;
    return json_pack("{sI so so}", "palette_template", (json_int_t)each->number, "icon", lv_describe_id(d, each->icon),
                     "tints", LV_DESCRIBE_LIST(d, each->tints, each->tint_count, tint));
}

static json_t *clothing(const lv_describer *d, const lv_dat_clothing *c) {
    return json_pack("{so so}", "outfits", LV_DESCRIBE_LIST(d, c->outfits, c->outfit_count, outfit), "dyes",
                     LV_DESCRIBE_LIST(d, c->dyes, c->dye_count, dye));
}

json_t *lv_describe_model_record(const lv_describer *d, lv_dat_type type, const lv_dat_record *record) {
    switch (type) {
    case LV_DAT_GFX_OBJ:
        return gfx_obj(d, &record->gfx_obj);
    case LV_DAT_SETUP:
        return setup(d, &record->setup);
    case LV_DAT_ENVIRONMENT:
        return json_pack("{so}", "shapes",
                         LV_DESCRIBE_LIST(d, record->environment.shapes, record->environment.shape_count, shape));
    case LV_DAT_DEGRADE:
        return json_pack("{so}", "levels",
                         LV_DESCRIBE_LIST(d, record->degrade.levels, record->degrade.level_count, level));
    case LV_DAT_SURFACE:
        return surface(d, &record->surface);
    case LV_DAT_SURFACE_TEXTURE:
        return json_pack("{so}", "images",
                         lv_describe_ids(d, record->surface_texture.images, record->surface_texture.image_count));
    case LV_DAT_IMAGE:
        return image(d, &record->image);
    case LV_DAT_PALETTE:
        return json_pack("{so}", "colours",
                         LV_DESCRIBE_LIST(d, record->palette.colours, record->palette.count, colour));
    case LV_DAT_PALETTE_SET:
        return json_pack("{so}", "palettes",
                         lv_describe_ids(d, record->palette_set.palettes, record->palette_set.count));
    case LV_DAT_CLOTHING:
        return clothing(d, &record->clothing);
    default:
        return NULL;
    }
}
