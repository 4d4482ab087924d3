#include "world/scene/write.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/output.h"
#include "base/text.h"
#include "model/builtin.h"
#include "world/island.h"
#include "world/scene/bundle.h"

// It is written by hand, with a line for each thing, because people will edit it.
typedef struct draft {
    const lv_scene *scene;
    const lv_furnishings *furnishings;
    const char *terrain, *texture; // paths as the file will have them
    const char **models;           // likewise, for each on the shelf
} draft;

static bool bundle_terrain(draft *d, lv_bundle *bundle, lv_error *err) {
    const lv_scene *scene = d->scene;
    lv_raster island;
    if (scene->terrain_kind == LV_TERRAIN_DAT) {
        d->terrain = lv_bundle_refer(bundle, scene->terrain, err);
    } else if (scene->terrain_kind == LV_TERRAIN_HEIGHTMAP) {
        d->terrain = lv_bundle_add(bundle, &scene->terrain, 1, err);
    } else if (lv_island_raster(scene->options.island_seed, &island, err)) {
        d->terrain = lv_bundle_add_raster(bundle, "island.png", &island, err);
        lv_raster_free(&island);
    }
    if (d->terrain && scene->options.texture)
        d->texture = lv_bundle_add(bundle, &scene->options.texture, 1, err);
    return d->terrain && (d->texture || !scene->options.texture);
}

static bool bundle_models(draft *d, lv_bundle *bundle, lv_error *err) {
    const lv_shelf *shelf = &d->furnishings->shelf;
    d->models = lv_arena_alloc(&bundle->arena, shelf->models.count, sizeof *d->models);
    if (!d->models)
        return lv_out_of_memory(err);
    for (size_t i = 0; i < shelf->models.count; i++) {
        const lv_shelf_model *model = shelf->models.items[i];
        const lv_paths *files = &model->files;
        d->models[i] =
            files->count ? lv_bundle_add(bundle, (const char *const *)files->items, files->count, err) : model->name;
        if (!d->models[i])
            return false;
    }
    return true;
}

static bool put_text(FILE *out, const char *before, const char *text, lv_error *err) {
    json_t *string = json_string(text);
    fputs(before, out);
    json_dumpf(string, out, JSON_ENCODE_ANY);
    json_decref(string);
    return string || LV_FAIL(err, LV_ERROR_UNSUPPORTED, "the name %s is not UTF-8, as JSON needs it to be", text);
}

// A last number that is NaN is left out.
static void put_numbers(FILE *out, const char *before, const double *numbers, size_t count) {
    fprintf(out, "%s[", before);
    for (size_t i = 0; i < count && !isnan(numbers[i]); i++)
        fprintf(out, "%s%s", i ? ", " : "", lv_text_exact(numbers[i]).text);
    fputc(']', out);
}

static void put_vec3(FILE *out, const char *before, lv_vec3 v) {
    put_numbers(out, before, (double[]){v.x, v.y, v.z}, 3);
}

static void put_rect(FILE *out, const char *before, lv_rect r) {
    put_numbers(out, before, (double[]){r.min.x, r.min.y, r.max.x, r.max.y}, 4);
}

static void put_setting(FILE *out, const char *indent, lv_setting setting, const lv_open_options *options) {
    char text[LV_SETTING_SIZE];
    double numbers[2];
    if (!lv_setting_write(setting, options, text))
        return;
    const int count = lv_text_numbers(text, numbers, 2);
    const char *quote = count || strcmp(text, "true") == 0 ? "" : "\"";
    fprintf(out, ",\n%s\"%s\": %s%s%s", indent, lv_setting_name(setting), count == 2 ? "[" : quote, text,
            count == 2 ? "]" : quote);
}

static bool put_terrain(FILE *out, const draft *d, lv_error *err) {
    const lv_scene *scene = d->scene;
    lv_open_options options = scene->options;
    options.no_houses = options.populate; // they are listed instead
    fputs("  \"terrain\": {\n", out);
    if (!put_text(out, scene->terrain_kind == LV_TERRAIN_DAT ? "    \"dat\": " : "    \"heightmap\": ", d->terrain,
                  err) ||
        (d->texture && !put_text(out, ",\n    \"texture\": ", d->texture, err)))
        return false;
    for (lv_setting setting = 0; setting < LV_SETTINGS; setting++)
        if (setting != LV_SET_WATER_LEVEL)
            put_setting(out, "    ", setting, &options);
    for (size_t i = 0; i < scene->holes.count; i++)
        put_rect(out, i ? ",\n      " : ",\n    \"holes\": [\n      ", scene->holes.items[i]);
    fputs(scene->holes.count ? "\n    ]\n  }" : "\n  }", out);
    put_setting(out, "  ", LV_SET_WATER_LEVEL, &options);
    const lv_quat q = scene->placement.rotation;
    put_vec3(out, ",\n  \"placement\": { \"position\": ", scene->placement.origin);
    put_numbers(out, ", \"rotation\": ", (double[]){q.w, q.x, q.y, q.z}, 4);
    fputs(" }", out);
    return true;
}

static bool put_thing(FILE *out, const lv_scene_thing *thing, lv_error *err) {
    if ((thing->name && !put_text(out, "{ \"name\": ", thing->name, err)) ||
        !put_text(out, thing->name ? ", \"model\": " : "{ \"model\": ", thing->model, err))
        return false;
    put_vec3(out, ", \"position\": ", thing->position);
    if (thing->heading != 0)
        fprintf(out, ", \"heading\": %s", lv_text_exact(thing->heading).text);
    if (thing->scale != 1)
        fprintf(out, ", \"scale\": %s", lv_text_exact(thing->scale).text);
    fputs(thing->is_z_up ? ", \"up\": \"z\"" : "", out);
    if (thing->has_footprint)
        put_rect(out, ", \"footprint\": ", thing->footprint);
    for (size_t i = 0; i < thing->below_ground_count; i++) {
        put_vec3(out, i ? " }, { \"min\": " : ",\n      \"below_ground\": [ { \"min\": ", thing->below_ground[i].min);
        put_vec3(out, ", \"max\": ", thing->below_ground[i].max);
    }
    fputs(thing->below_ground_count ? " } ] }" : " }", out);
    return true;
}

// The scene's own things stay as they were written, so one that was put on the ground still follows it.
static lv_scene_thing describe(const draft *d, size_t index) {
    const lv_thing *thing = &d->furnishings->things.items[index];
    const lv_quat q = thing->frame.rotation;
    lv_scene_thing described = index < d->scene->things.count
                                   ? d->scene->things.items[index]
                                   : (lv_scene_thing){.name = thing->name,
                                                      .model = lv_builtin_name(thing->model),
                                                      .position = thing->frame.origin,
                                                      .heading = lv_degrees(-2 * atan2(q.z, q.w)),
                                                      .scale = thing->scale};
    if (thing->model & LV_IMPORTED_BIT)
        described.model = d->models[thing->model ^ LV_IMPORTED_BIT];
    return described;
}

static bool put_things(FILE *out, const draft *d, lv_kind kind, lv_error *err) {
    size_t written = 0;
    fprintf(out, ",\n  \"%s\": [", lv_scene_list_name(kind));
    for (size_t i = 0; i < d->furnishings->things.count; i++) {
        if (d->furnishings->things.items[i].kind != kind)
            continue;
        const lv_scene_thing thing = describe(d, i);
        fputs(written++ ? ",\n    " : "\n    ", out);
        if (!put_thing(out, &thing, err))
            return false;
    }
    fputs(written ? "\n  ]" : "]", out);
    return true;
}

// A dat world has its towns again when it is opened.
static bool put_places(FILE *out, const draft *d, lv_error *err) {
    const size_t own = d->scene->places.count;
    const size_t count = d->scene->terrain_kind == LV_TERRAIN_DAT ? own : d->furnishings->places.count;
    fputs(",\n  \"places\": [", out);
    for (size_t i = 0; i < count; i++) {
        const lv_place *place = i < own ? &d->scene->places.items[i] : &d->furnishings->places.items[i];
        if (!put_text(out, i ? ",\n    { \"name\": " : "\n    { \"name\": ", place->name, err))
            return false;
        put_vec3(out, ", \"position\": ", place->position);
        fputs(" }", out);
    }
    fputs(count ? "\n  ]" : "]", out);
    return true;
}

static bool put_scene(FILE *out, const void *content, lv_error *err) {
    fprintf(out, "{\n  \"version\": %d,\n", LV_SCENE_VERSION);
    const bool ok = put_terrain(out, content, err) && put_things(out, content, LV_KIND_BUILDING, err) &&
                    put_things(out, content, LV_KIND_OBJECT, err) && put_places(out, content, err);
    fputs("\n}\n", out);
    return ok && (ftell(out) <= LV_SCENE_MAX_BYTES ||
                  LV_FAIL(err, LV_ERROR_LIMIT, "it would be over the limit of %d MiB", LV_SCENE_MAX_BYTES >> 20));
}

bool lv_scene_write(const lv_world *world, const char *path, const lv_inputs *inputs, lv_error *err) {
    draft d = {.scene = lv_world_scene(world), .furnishings = lv_world_furnishings(world)};
    lv_bundle bundle;
    const bool ok = lv_bundle_open(&bundle, path, inputs, err) && bundle_terrain(&d, &bundle, err) &&
                    bundle_models(&d, &bundle, err) && lv_output_save(path, put_scene, &d, err);
    lv_bundle_free(&bundle);
    return ok;
}
