#include "scene/materials.h"

#include "core/text.h"
#include "scene/read.h"

static const char *const CHANNEL_NAMES[LV_MASK_CHANNELS] = {NULL, "r", "g", "b", "a"};
static const char *const TILING_NAMES[LV_TILINGS] = {NULL, "regular", "random"};

// `choice` is 0 if the field is absent, and the first name is not used.
static bool read_choice(const lv_field *field, const char *const *names, int count, const char *form, int *choice) {
    const char *text = json_string_value(field->value);
    *choice = 0;
    for (int i = 1; text && i < count; i++)
        *choice = lv_text_equal_nocase(text, names[i]) ? i : *choice;
    return *choice || !field->value || lv_field_expected(field, form);
}

// Fractions are refused, because [0.2, 0.5, 0.1] is surely not meant to be black.
static bool read_colour(const lv_field *field, lv_rgba *colour) {
    static const char FORM[] = "[R, G, B], in whole numbers from 0 to 255";
    double n[3] = {0};
    if (!lv_field_numbers(field, 3, 3, FORM, n))
        return false;
    const double max = lv_max(n[0], lv_max(n[1], n[2])), min = lv_min(n[0], lv_min(n[1], n[2]));
    const bool has_fractions = n[0] != floor(n[0]) || n[1] != floor(n[1]) || n[2] != floor(n[2]);
    if (min < 0 || max > UINT8_MAX || (max <= 1 && has_fractions))
        return lv_field_expected(field, FORM);
    *colour = (lv_rgba){(uint8_t)lround(n[0]), (uint8_t)lround(n[1]), (uint8_t)lround(n[2]), UINT8_MAX};
    return true;
}

static bool read_material(const lv_field *item, bool is_first, lv_scene *scene, lv_splat_source *material) {
    static const char *const keys[] = {"texture", "colour", "size", "tiling", "mask", "channel", NULL};
    if (!lv_field_exists(item) || !lv_field_object(item, keys))
        return false;
    const lv_field texture = lv_field_member(item, "texture"), colour = lv_field_member(item, "colour"),
                   size = lv_field_member(item, "size"), tiling = lv_field_member(item, "tiling"),
                   mask = lv_field_member(item, "mask"), channel = lv_field_member(item, "channel");
    if (!texture.value == !colour.value)
        return lv_field_fail(item, "needs either a \"texture\" or a \"colour\"%s", colour.value ? ", not both" : "");
    if (!mask.value && !is_first)
        lv_warn(item->all->log,
                "%s: %s: has no \"mask\", so it lies nowhere; only the first material fills what is left", scene->path,
                item->path);
    if (!mask.value && channel.value)
        return lv_field_fail(&channel, "needs a \"mask\"");
    int tiling_choice, channel_choice;
    material->size = LV_DEFAULT_SPLAT_SIZE;
    if (!lv_scene_read_path(&texture, scene, &material->texture) || !read_colour(&colour, &material->colour) ||
        !lv_field_number(&size, &material->size) || !lv_scene_read_path(&mask, scene, &material->mask) ||
        !read_choice(&tiling, TILING_NAMES, LV_TILINGS, "\"regular\" or \"random\"", &tiling_choice) ||
        !read_choice(&channel, CHANNEL_NAMES, LV_MASK_CHANNELS, "\"r\", \"g\", \"b\" or \"a\"", &channel_choice))
        return false;
    material->tiling = (lv_tiling)tiling_choice;
    material->channel = (lv_mask_channel)channel_choice;
    return (material->size >= LV_MIN_SPLAT_SIZE && material->size <= LV_MAX_SPLAT_SIZE) ||
           lv_field_expected(&size, "a number from 0.01 to 100000");
}

bool lv_scene_read_materials(const lv_field *list, lv_scene *scene) {
    const size_t count = json_array_size(list->value);
    if (count > LV_MAX_SPLAT_MATERIALS)
        return lv_field_fail(list, "has %zu materials, and the limit is %d", count, LV_MAX_SPLAT_MATERIALS);
    if (count && scene->terrain_kind == LV_TERRAIN_DAT)
        return lv_field_fail(list, "is only for heightmaps");
    scene->materials = lv_arena_alloc(&scene->arena, count, sizeof *scene->materials);
    bool ok = (scene->materials || lv_out_of_memory(list->all->err)) && lv_field_list(list);
    for (size_t i = 0; ok && i < count; i++) {
        const lv_field item = lv_field_item(list, i);
        ok = read_material(&item, i == 0, scene, &scene->materials[scene->material_count++]);
    }
    return ok;
}

bool lv_scene_open_materials(const lv_scene *scene, lv_terrain *terrain, const lv_open_options *options,
                             lv_error *err) {
    if (!scene->material_count)
        return true;
    terrain->splat = lv_splat_open(scene->materials, scene->material_count, &terrain->heightfield.grid,
                                   terrain->georeference, options->inputs, options->log, err);
    if (!terrain->splat)
        lv_error_prefix(err, "%s", scene->path);
    else if (terrain->drape && terrain->drape->is_opaque)
        lv_warn(options->log, "%s: terrain.materials: none shows, because the texture %s covers all of the ground",
                scene->path, lv_path_name(terrain->drape->files.items[0]));
    return terrain->splat != NULL;
}

static bool bundle_texture(lv_bundle *bundle, const char **path, lv_error *err) {
    lv_paths files = {0};
    const bool ok = (lv_paths_add(&files, lv_text_copy(*path)) || lv_out_of_memory(err)) &&
                    (*path = lv_bundle_add(bundle, &files, err)) != NULL;
    lv_paths_free(&files);
    return ok;
}

bool lv_scene_bundle_materials(const lv_scene *scene, const lv_terrain *terrain, lv_bundle *bundle,
                               lv_splat_source bundled[LV_MAX_SPLAT_MATERIALS], lv_error *err) {
    bool ok = true;
    for (int i = 0; ok && i < scene->material_count; i++) {
        lv_splat_source *material = &bundled[i];
        *material = scene->materials[i];
        ok = (!material->texture || bundle_texture(bundle, &material->texture, err)) &&
             (!material->mask || (material->mask = lv_bundle_add(bundle, &terrain->splat->mask_files[i], err)) != NULL);
    }
    return ok;
}

void lv_json_writer_materials(lv_json_writer *out, const lv_splat_source *materials, int count) {
    for (int i = 0; i < count; i++) {
        const lv_splat_source *m = &materials[i];
        lv_json_writer_put(out, "%s", i ? ",\n      " : ",\n    \"materials\": [\n      ");
        if (m->texture)
            lv_json_writer_text(out, "{ \"texture\": ", m->texture);
        else
            lv_json_writer_numbers(out, "{ \"colour\": ", (double[]){m->colour.r, m->colour.g, m->colour.b}, 3);
        if (m->size != LV_DEFAULT_SPLAT_SIZE)
            lv_json_writer_put(out, ", \"size\": %s", lv_text_exact(m->size).text);
        if (m->tiling)
            lv_json_writer_text(out, ", \"tiling\": ", TILING_NAMES[m->tiling]);
        if (m->mask)
            lv_json_writer_text(out, ", \"mask\": ", m->mask);
        if (m->channel)
            lv_json_writer_text(out, ", \"channel\": ", CHANNEL_NAMES[m->channel]);
        lv_json_writer_put(out, " }%s", i + 1 == count ? "\n    ]" : "");
    }
}
