#include "layers/features/feature_layer.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "layers/features/building_mesh.h"
#include "layers/features/meaning.h"
#include "layers/features/plants.h"
#include "layers/features/projection.h"
#include "layers/features/town.h"
#include "terrain/shaped_ground.h"

#define MAX_PLANT_HEIGHT 24.0 // metres
#define MIN_VIEW_RADIUS 60.0

typedef struct feature_layer {
    lv_content_layer base;
    lv_asset_provider provider;
    lv_site site;
    lv_feature_files files;
    lv_town town;
    lv_markings markings;
    LV_ARRAY(lv_place) places;
    char credit[512];
} feature_layer;

void lv_feature_files_free(lv_feature_files *files) {
    for (size_t i = 0; i < files->count; i++)
        lv_feature_file_free(&files->items[i]);
    free(files->items);
    *files = (lv_feature_files){0};
}

// ---- The layer's operations

static void close_layer(lv_content_layer *base) {
    feature_layer *layer = (feature_layer *)base;
    lv_town_free(&layer->town);
    lv_markings_free(&layer->markings);
    lv_feature_files_free(&layer->files);
    free(layer->places.items);
    free(layer);
}

static bool generate(lv_content_layer *base, lv_kinds kinds, lv_landblock *block) {
    const lv_site *site = &((feature_layer *)base)->site;
    (void)kinds; // it is asked only for scenery
    return lv_plants_generate(base, site->terrain, site->upland, block);
}

static bool may_generate(const lv_content_layer *base, lv_rect rect) {
    return lv_markings_overlap(base->markings, lv_rect_grow(rect, LV_CROWN_RADIUS), LV_PLANTED_MARKINGS);
}

static bool block_of_key(const lv_content_layer *base, uint64_t key, lv_block *block) {
    const feature_layer *layer = (const feature_layer *)base;
    if (key - 1 >= layer->town.buildings.count)
        return false;
    const lv_vec2 origin = lv_vec3_xy(layer->town.buildings.items[key - 1].origin);
    const lv_block_range under =
        lv_grid_blocks_under(&layer->site.terrain->heightfield.grid, (lv_rect){origin, origin});
    *block = (lv_block){under.first_bx, under.first_by};
    return true;
}

static const lv_content_layer_ops OPS = {
    .close = close_layer, .generate = generate, .may_generate = may_generate, .block_of_key = block_of_key};

static const feature_layer *layer_of_world(const lv_world *world) {
    for (size_t i = 0; lv_world_layer(world, i); i++)
        if (lv_world_layer(world, i)->ops == &OPS)
            return (const feature_layer *)lv_world_layer(world, i);
    return NULL;
}

const lv_feature_files *lv_feature_files_of(const lv_world *world) {
    return layer_of_world(world) ? &layer_of_world(world)->files : NULL;
}

lv_tags lv_feature_tags_of(const lv_world *world, lv_instance_id id) {
    const feature_layer *layer = layer_of_world(world);
    const uint64_t index = lv_world_key_of_id(id) - 1;
    const bool is_building =
        layer && index < layer->town.buildings.count && id == lv_world_id_of_key(world, &layer->base, index + 1);
    return is_building ? layer->town.buildings.items[index].body.feature->tags : NULL;
}

// ---- Its models

static const feature_layer *layer_of_provider(const lv_asset_provider *provider) {
    return (const feature_layer *)(const void *)((const char *)provider - offsetof(feature_layer, provider));
}

// NULL if the model is a building.
static const lv_cluster *cluster_of(const feature_layer *layer, lv_model_id id) {
    return lv_asset_key(id) < LV_FIRST_PROXY_KEY
               ? NULL
               : &layer->town.clusters.nodes.items[lv_asset_key(id) - LV_FIRST_PROXY_KEY];
}

static void load_model(lv_asset_provider *provider, lv_model_id id, lv_model *model) {
    const feature_layer *layer = layer_of_provider(provider);
    const lv_building *buildings = layer->town.buildings.items;
    if (cluster_of(layer, id))
        lv_proxy_model(buildings, cluster_of(layer, id), model);
    else
        lv_building_model(&buildings[lv_asset_key(id)], lv_heightfield_unshaped(&layer->site.terrain->heightfield),
                          &layer->markings, model);
}

static lv_aabb known_bounds(const lv_asset_provider *provider, lv_model_id id) {
    const feature_layer *layer = layer_of_provider(provider);
    const lv_cluster *cluster = cluster_of(layer, id);
    return cluster ? lv_aabb_to_local(cluster->bounds, cluster->proxy.transform, 1)
                   : lv_building_bounds(&layer->town.buildings.items[lv_asset_key(id)]);
}

// Two files of one name are told apart by their whole paths.
static const char *short_name(const lv_feature_files *files, const lv_feature_file *file) {
    for (const lv_feature_file *other = files->items; other < files->items + files->count; other++)
        if (other != file && strcmp(lv_path_name(other->path), lv_path_name(file->path)) == 0)
            return file->path;
    return lv_path_name(file->path);
}

static lv_asset_name model_name(const lv_asset_provider *provider, lv_model_id id) {
    const feature_layer *layer = layer_of_provider(provider);
    lv_asset_name name = {"distant buildings"};
    const lv_building *building = cluster_of(layer, id) ? NULL : &layer->town.buildings.items[lv_asset_key(id)];
    if (building)
        lv_feature_id(short_name(&layer->files, building->file), building->body.feature, name.text, sizeof name.text);
    return name;
}

static const lv_asset_provider_ops PROVIDER_OPS = {
    .load_model = load_model, .known_bounds = known_bounds, .model_name = model_name};

// ---- Sorting the features

typedef struct sorter {
    feature_layer *layer;
    lv_candidates candidates;
    lv_hashmap seen;        // OpenStreetMap's objects, so that extracts may overlap
    lv_hashmap place_names; // a settlement may be both a point and an area
    lv_fault_tally *tally;  // of the current file
    lv_feature_file *file;
} sorter;

static bool add_place(sorter *s, const lv_feature *feature, double range) {
    const lv_outline shape = lv_feature_outline(s->file, feature);
    const lv_rect bounds = lv_outline_bounds(&shape);
    const lv_vec2 at = lv_vec2_lerp(bounds.min, bounds.max, 0.5);
    lv_place place = {.position = {at.x, at.y, lv_sample_height_or(&s->layer->site.terrain->heightfield, at, NAN)},
                      .range = range};
    lv_text_append(place.name, sizeof place.name, lv_tag_or(feature->tags, "name", ""));
    if (feature->type != LV_FEATURE_POINTS && lv_hashmap_get(&s->place_names, lv_text_hash(place.name)))
        return true;
    lv_fault_tally_add(s->tally, isnan(place.position.z) ? LV_FEATURE_OFF_LAND : LV_FEATURE_SOUND, feature);
    return isnan(place.position.z) ||
           (lv_hashmap_add_key(&s->place_names, lv_text_hash(place.name)) && LV_PUSH(&s->layer->places, place));
}

static bool add_marking(sorter *s, const lv_feature *feature, lv_marking marking) {
    const size_t before = s->layer->markings.all.count;
    lv_feature_fault fault = feature->type == LV_FEATURE_AREA ? lv_area_normalise(s->file, feature) : LV_FEATURE_SOUND;
    marking.shape = lv_feature_outline(s->file, feature);
    for (lv_edge e = {0}; !fault && lv_outline_next_edge(&marking.shape, &e);)
        fault = lv_vec2_length(e.from) < LV_MAX_COORDINATE ? fault : LV_FEATURE_OFF_LAND;
    const bool ok =
        fault || lv_markings_add(&s->layer->markings, marking, lv_grid_rect(&s->layer->site.terrain->heightfield.grid));
    lv_fault_tally_add(s->tally, fault || s->layer->markings.all.count > before ? fault : LV_FEATURE_OFF_LAND, feature);
    return ok;
}

static bool sort_feature(sorter *s, const lv_feature *feature, bool tags_buildings) {
    const uint64_t key = (uint64_t)feature->number << 2 | feature->origin;
    const bool may_repeat = s->layer->files.count > 1 && feature->origin && feature->number > 0;
    if (may_repeat && lv_hashmap_get(&s->seen, key)) {
        lv_fault_tally_add(s->tally, LV_FEATURE_SOUND, feature);
        return true;
    }
    lv_marking marking;
    const lv_feature_role role = lv_feature_role_of(s->file, feature, tags_buildings, &marking);
    const double range = lv_place_range_of(s->file, feature);
    return (!may_repeat || feature->is_incomplete || lv_hashmap_add_key(&s->seen, key)) &&
           (range == 0 || add_place(s, feature, range)) &&
           (role == LV_ROLE_MARKING
                ? add_marking(s, feature, marking)
                : !role || LV_PUSH(&s->candidates, (lv_candidate){s->file, feature, s->tally, role == LV_ROLE_PART}));
}

// A file that misses the land gives a warning, and leaves `is_on_land` false.
static bool sort_file(sorter *s, const lv_world *world, lv_log log, bool *is_on_land, lv_error *err) {
    *is_on_land = lv_features_project(s->file, world, err);
    if (!*is_on_land && err->code == LV_ERROR_MISSING)
        lv_warn(log, "%s", err->message);
    if (!*is_on_land)
        return err->code == LV_ERROR_MISSING;
    char *credit = s->layer->credit;
    if (s->file->credit && !strstr(credit, s->file->credit)) {
        lv_text_append(credit, sizeof s->layer->credit, *credit ? "; " : "");
        lv_text_append(credit, sizeof s->layer->credit, s->file->credit);
        lv_text_make_printable(credit);
    }
    const bool tags_buildings = lv_file_tags_buildings(s->file);
    for (size_t i = 0; i < s->file->features.count; i++)
        if (!sort_feature(s, &s->file->features.items[i], tags_buildings))
            return lv_out_of_memory(err);
    return true;
}

static bool sort_files(feature_layer *layer, const lv_world *world, lv_log log, lv_error *err) {
    sorter s = {.layer = layer};
    struct report {
        lv_fault_tally tally;
        bool is_on_land;
    } *reports = calloc(layer->files.count + 1, sizeof *reports);
    bool ok = reports || lv_out_of_memory(err);
    for (size_t i = 0; ok && i < layer->files.count; i++) {
        s.file = &layer->files.items[i];
        s.tally = &reports[i].tally;
        ok = sort_file(&s, world, log, &reports[i].is_on_land, err);
    }
    ok = ok && ((lv_town_build(&layer->town, &s.candidates, &layer->site) && lv_markings_finish(&layer->markings)) ||
                lv_out_of_memory(err));
    for (size_t i = 0; ok && i < layer->files.count; i++)
        if (reports[i].is_on_land)
            lv_fault_tally_report(&reports[i].tally, &layer->files.items[i], log);
    free(reports);
    free(s.candidates.items);
    lv_hashmap_free(&s.seen, NULL);
    lv_hashmap_free(&s.place_names, NULL);
    return ok && lv_world_check_reads(world, err);
}

// ---- Opening

// Of two with one name, the greater comes first, and so is the one that is found.
static int by_importance(const void *first, const void *second) {
    const lv_place *a = first, *b = second;
    return a->range != b->range             ? LV_ORDER(b->range, a->range)
           : a->position.z != b->position.z ? LV_ORDER(b->position.z, a->position.z)
                                            : strcmp(a->name, b->name);
}

// With no buildings, the first view is of the lines and areas.
static lv_sphere find_home(const feature_layer *layer) {
    const lv_heightfield *heightfield = &layer->site.terrain->heightfield;
    const lv_rect marked = lv_rect_intersection(lv_markings_bounds(&layer->markings), lv_grid_rect(&heightfield->grid));
    const lv_vec2 middle = lv_vec2_lerp(marked.min, marked.max, 0.5);
    const double z = lv_rect_is_empty(marked) ? NAN : lv_sample_height_or(heightfield, middle, NAN);
    return layer->town.buildings.count || isnan(z)
               ? lv_town_centre(&layer->town)
               : (lv_sphere){{middle.x, middle.y, z}, lv_max(lv_vec2_distance(middle, marked.max), MIN_VIEW_RADIUS)};
}

lv_content_layer *lv_feature_layer_new(lv_feature_files files, const lv_world *world, lv_log log, lv_error *err) {
    feature_layer *layer = malloc(sizeof *layer);
    if (!layer) {
        lv_feature_files_free(&files);
        lv_out_of_memory(err);
        return NULL;
    }
    *layer =
        (feature_layer){.provider.ops = &PROVIDER_OPS, .site = lv_site_of(lv_world_terrain(world)), .files = files};
    if (!sort_files(layer, world, log, err)) {
        close_layer(&layer->base);
        return NULL;
    }
    lv_sort(layer->places.items, layer->places.count, sizeof(lv_place), by_importance);
    const bool has_plants =
        lv_markings_overlap(&layer->markings, lv_markings_bounds(&layer->markings), LV_PLANTED_MARKINGS);
    layer->base =
        (lv_content_layer){.ops = &OPS,
                           .read_only_reason = "it comes from a map file",
                           .generated_kinds = has_plants ? LV_KINDS_OF(LV_KIND_SCENERY) : 0,
                           .max_overhang = lv_vec3_scale(
                               (lv_vec3){2 * LV_CROWN_RADIUS, 2 * LV_CROWN_RADIUS, MAX_PLANT_HEIGHT}, has_plants),
                           .places = layer->places.items,
                           .place_count = layer->places.count,
                           .clusters = &layer->town.clusters,
                           .markings = &layer->markings,
                           .home = find_home(layer),
                           .credit = *layer->credit ? layer->credit : NULL};
    lv_assets_set_mapped(lv_world_assets(world), &layer->provider);
    return &layer->base;
}
