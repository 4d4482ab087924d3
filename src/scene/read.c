// Reading a scene file: its keys, their types and their limits.
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/geo/sources.h"
#include "formats/json/fields.h"
#include "formats/json/lenient_json.h"
#include "formats/text/encoding.h"
#include "scene/map_files.h"
#include "scene/materials.h"
#include "scene/read.h"
#include "scene/read_shaping.h"
#include "scene/scene.h"
#include "scene/terrain_files.h"
#include "world/cellar.h"

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

#define MAX_CELLAR_DISTANCE 1000.0 // metres
#define UNIT_TOLERANCE 0.02        // how far from 1 the length of a quaternion typed to two digits may be

bool lv_scene_has_signature(const lv_file *file) {
    char start[LV_PEEK_SIZE];
    lv_encoding_peek(file, start);
    const char *next = start + strspn(start, "{"), *word = next + strspn(next, " \t\r\n");
    return next == start + 1 && (*word == '"' || *word == '/' || *word == '}');
}

void lv_scene_free(lv_scene *scene) {
    free(scene->holes.items);
    free(scene->features.items);
    free(scene->objects.items);
    free(scene->places.items);
    lv_arena_free(&scene->arena);
    *scene = (lv_scene){0};
}

const char *lv_scene_find_file(lv_scene *scene, const char *folder, const char *written) {
    char *found = lv_path_find(folder, written);
    const char *kept = found ? lv_arena_strdup(&scene->arena, found) : NULL;
    free(found);
    return kept;
}

bool lv_scene_read_path(const lv_field *field, lv_scene *scene, const char **path) {
    if (!field->value)
        return true;
    if (!lv_field_path(field, path))
        return false;
    if (lv_is_network_address(*path))
        return lv_field_fail(field, "%.200s is not a file on this machine, and " LV_NO_NETWORK, *path);
    *path = lv_scene_find_file(scene, scene->folder, *path);
    return *path || lv_out_of_memory(field->all->err);
}

// Reads a path, or a list of them.
static bool read_sources(const lv_field *field, lv_scene *scene, lv_paths *sources) {
    const bool is_list = json_is_array(field->value);
    for (size_t i = 0; i < (is_list ? json_array_size(field->value) : 1); i++) {
        const lv_field item = is_list ? lv_field_item(field, i) : *field;
        const char *path = NULL;
        if (!lv_field_exists(&item) || !lv_scene_read_path(&item, scene, &path) ||
            !(lv_paths_add(sources, lv_text_copy(path)) || lv_out_of_memory(field->all->err)))
            return false;
    }
    return sources->count || lv_field_expected(field, "a path, or a list of at least one");
}

static bool read_heightmap(const lv_field *field, lv_scene *scene) {
    lv_paths sources = {0};
    const bool ok = read_sources(field, scene, &sources) &&
                    (lv_scene_take_sources(scene, &sources) || lv_out_of_memory(field->all->err));
    lv_paths_free(&sources);
    return ok;
}

// Reads a path or a list of them as a path list, which stays NULL if there are none.
static bool read_path_list(const lv_field *field, lv_scene *scene, const char **paths) {
    lv_paths sources = {0};
    const bool ok = !field->value || read_sources(field, scene, &sources);
    char *list = ok ? lv_path_list_join(&sources) : NULL;
    *paths = list ? lv_arena_strdup(&scene->arena, list) : NULL;
    free(list);
    lv_paths_free(&sources);
    return ok && (!field->value || *paths || lv_out_of_memory(field->all->err));
}

static bool read_content(const lv_field *root, lv_scene *scene) {
    const lv_field content = lv_field_member(root, "content");
    return (json_is_array(content.value) && !json_array_size(content.value)) ||
           read_path_list(&content, scene, &scene->options.content);
}

static bool read_feature_source(const lv_field *field, lv_scene *scene) {
    lv_feature_source source = {0};
    const bool is_object = json_is_object(field->value);
    const lv_field file = is_object ? lv_field_member(field, "file") : *field;
    bool ok = (!is_object || lv_field_object(field, LV_FEATURE_KEYS)) && lv_field_exists(&file) &&
              lv_scene_read_path(&file, scene, &source.path);
    for (size_t i = 0; ok && is_object && i < LV_FEATURE_SETTINGS; i++) {
        const lv_field setting = lv_field_member(field, LV_FEATURE_KEYS[i]);
        ok = lv_field_text(&setting, lv_feature_setting(&source, i));
    }
    return ok && (LV_PUSH(&scene->features, source) || lv_out_of_memory(field->all->err));
}

static bool read_features(const lv_field *root, lv_scene *scene) {
    const lv_field features = lv_field_member(root, "features");
    bool ok = !features.value || json_is_array(features.value) || read_feature_source(&features, scene);
    for (size_t i = 0; ok && i < json_array_size(features.value); i++) {
        const lv_field item = lv_field_item(&features, i);
        ok = read_feature_source(&item, scene);
    }
    return ok;
}

static bool read_setting(const lv_field *object, lv_setting setting, lv_scene *scene) {
    const lv_field field = lv_field_member(object, lv_setting_name(setting));
    char text[2 * LV_SETTING_SIZE];
    return !field.value ||
           (lv_field_as_option(&field, text, sizeof text) && lv_setting_parse(setting, text, &scene->options)) ||
           lv_field_expected(&field, lv_setting_rule(setting));
}

// Any two opposite corners are accepted.
static bool read_rect(const lv_field *field, lv_rect *rect) {
    double n[4] = {0};
    if (!lv_field_numbers(field, 4, 4, "[X0, Y0, X1, Y1]", n))
        return false;
    *rect = lv_rect_between((lv_vec2){n[0], n[1]}, (lv_vec2){n[2], n[3]});
    return !field->value || (n[0] != n[2] && n[1] != n[3]) || lv_field_expected(field, "a rectangle with some area");
}

static bool read_holes(const lv_field *holes, lv_scene *scene) {
    if (!lv_field_list(holes))
        return false;
    for (size_t i = 0; i < json_array_size(holes->value); i++) {
        const lv_field hole = lv_field_item(holes, i);
        lv_rect rect;
        if (!read_rect(&hole, &rect) || !(LV_PUSH(&scene->holes, rect) || lv_out_of_memory(holes->all->err)))
            return false;
    }
    return true;
}

static bool read_terrain(const lv_field *terrain, lv_scene *scene) {
    enum { FIXED_KEYS = 5 };
    const char *keys[FIXED_KEYS + LV_SETTINGS + 1] = {"heightmap", "dat", "texture", "holes", "materials"};
    for (lv_setting setting = 0; setting < LV_SETTINGS; setting++)
        keys[FIXED_KEYS + setting] = lv_setting_name(setting);
    if (!lv_field_exists(terrain) || !lv_field_object(terrain, keys))
        return false;
    const lv_field heightmap = lv_field_member(terrain, "heightmap"), dat = lv_field_member(terrain, "dat");
    const lv_field texture = lv_field_member(terrain, "texture"), holes = lv_field_member(terrain, "holes");
    const lv_field materials = lv_field_member(terrain, "materials");
    if (!heightmap.value == !dat.value)
        return lv_field_fail(terrain, "needs either a \"heightmap\" or a \"dat\"%s", dat.value ? ", not both" : "");
    scene->terrain_kind = dat.value ? LV_TERRAIN_DAT : LV_TERRAIN_HEIGHTMAP;
    for (lv_setting setting = 0; setting < LV_SETTINGS; setting++)
        if (!read_setting(terrain, setting, scene))
            return false;
    return (dat.value ? lv_scene_read_path(&dat, scene, &scene->terrain) : read_heightmap(&heightmap, scene)) &&
           read_path_list(&texture, scene, &scene->options.texture) && read_holes(&holes, scene) &&
           lv_scene_read_materials(&materials, scene);
}

static bool read_placement(const lv_field *placement, lv_scene *scene) {
    const lv_field position = lv_field_member(placement, "position"), rotation = lv_field_member(placement, "rotation");
    double p[3] = {0}, q[4] = {1};
    if (!lv_field_object(placement, KEYS("rotation", "position")) ||
        !lv_field_numbers(&position, 2, 3, "[X, Y, Z]", p) || !lv_field_numbers(&rotation, 4, 4, "[W, X, Y, Z]", q))
        return false;
    scene->placement = (lv_transform){{p[0], p[1], p[2]}, {q[0], q[1], q[2], q[3]}};
    const double length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    if (length > 0 && fabs(length - 1) > UNIT_TOLERANCE)
        lv_warn(placement->all->log, "%s: %s: is a quaternion [W, X, Y, Z] of length %g, and is scaled to 1",
                scene->path, rotation.path, length);
    return length > 0 || lv_field_expected(&rotation, "a quaternion [W, X, Y, Z] of length 1");
}

// A position that is text is resolved later, because that needs the terrain.
static bool read_position(const lv_field *object, lv_vec3 *position, const char **text) {
    static const char FORM[] = "[X, Y], [X, Y, Z] or a place in quotes";
    const lv_field field = lv_field_member(object, "position");
    if (json_is_string(field.value))
        return json_string_length(field.value) ? lv_field_text(&field, text) : lv_field_expected(&field, FORM);
    double p[3] = {0, 0, NAN};
    if (!lv_field_exists(&field) || !lv_field_numbers(&field, 2, 3, FORM, p))
        return false;
    *position = (lv_vec3){p[0], p[1], p[2]};
    return true;
}

static bool read_box(const lv_field *field, lv_aabb *box) {
    const lv_field min = lv_field_member(field, "min"), max = lv_field_member(field, "max");
    double a[3] = {0}, b[3] = {0};
    if (!lv_field_object(field, KEYS("min", "max")) || !lv_field_exists(&min) || !lv_field_exists(&max) ||
        !lv_field_numbers(&min, 3, 3, "[X, Y, Z]", a) || !lv_field_numbers(&max, 3, 3, "[X, Y, Z]", b))
        return false;
    *box = (lv_aabb){{a[0], a[1], a[2]}, {b[0], b[1], b[2]}};
    if (lv_max(lv_vec3_length(box->min), lv_vec3_length(box->max)) > MAX_CELLAR_DISTANCE)
        return lv_field_fail(field, "must lie within %g m of the building's origin", MAX_CELLAR_DISTANCE);
    return (a[0] < b[0] && a[1] < b[1] && a[2] < b[2]) || lv_field_fail(field, "min must be below max on every axis");
}

static bool read_cellars(const lv_field *building, lv_scene *scene, lv_scene_object *object) {
    const lv_field list = lv_field_member(building, "below_ground"), footprint = lv_field_member(building, "footprint");
    object->has_footprint = footprint.value != NULL;
    object->below_ground_count = json_array_size(list.value);
    if (object->below_ground_count > LV_CELLAR_MAX_BOXES)
        return lv_field_fail(&list, "has more than the limit of %d boxes", LV_CELLAR_MAX_BOXES);
    lv_aabb *boxes = lv_arena_alloc(&scene->arena, object->below_ground_count, sizeof *boxes);
    object->below_ground = boxes;
    bool ok =
        (boxes || lv_out_of_memory(list.all->err)) && lv_field_list(&list) && read_rect(&footprint, &object->footprint);
    for (size_t i = 0; ok && i < object->below_ground_count; i++) {
        const lv_field box = lv_field_item(&list, i);
        ok = read_box(&box, &boxes[i]);
    }
    return ok;
}

static bool read_pose(const lv_field *item, lv_scene_object *object) {
    const lv_field heading = lv_field_member(item, "heading"), scale = lv_field_member(item, "scale"),
                   up = lv_field_member(item, "up");
    const char *axis = "y";
    object->scale = 1;
    if (!read_position(item, &object->position, &object->place) || !lv_field_number(&heading, &object->heading) ||
        !lv_field_number(&scale, &object->scale) || !lv_field_text(&up, &axis))
        return false;
    object->is_z_up = lv_text_equal_nocase(axis, "z");
    return (object->is_z_up || lv_text_equal_nocase(axis, "y") || lv_field_expected(&up, "\"y\" or \"z\"")) &&
           ((object->scale >= LV_MIN_OBJECT_SCALE && object->scale <= LV_MAX_OBJECT_SCALE) ||
            lv_field_expected(&scale, "a number from 0.000001 to 1000000"));
}

static bool read_objects(const lv_field *root, lv_kind kind, lv_scene *scene) {
    const char *const *keys = kind == LV_KIND_BUILDING ? KEYS("below_ground", "footprint", "pad", "name", "model",
                                                              "position", "heading", "scale", "up")
                                                       : KEYS("model", "name", "position", "heading", "scale", "up");
    const lv_field list = lv_field_member(root, lv_scene_list_name(kind));
    bool ok = lv_field_list(&list);
    for (size_t i = 0; ok && i < json_array_size(list.value); i++) {
        const lv_field item = lv_field_item(&list, i);
        const lv_field name = lv_field_member(&item, "name"), model = lv_field_member(&item, "model");
        lv_scene_object object = {.kind = kind, .id = scene->objects.count + 1, .index = i};
        ok = lv_field_object(&item, keys) && lv_field_text(&name, &object.name) && lv_field_exists(&model) &&
             lv_field_path(&model, &object.model) && read_pose(&item, &object) &&
             (kind != LV_KIND_BUILDING ||
              (read_cellars(&item, scene, &object) && lv_scene_read_pad(&item, scene, &object))) &&
             (LV_PUSH(&scene->objects, object) || lv_out_of_memory(root->all->err));
    }
    return ok;
}

static bool read_places(const lv_field *list, lv_scene *scene) {
    scene->place_texts = lv_arena_alloc(&scene->arena, json_array_size(list->value), sizeof *scene->place_texts);
    bool ok = (scene->place_texts || lv_out_of_memory(list->all->err)) && lv_field_list(list);
    for (size_t i = 0; ok && i < json_array_size(list->value); i++) {
        const lv_field item = lv_field_item(list, i), name = lv_field_member(&item, "name");
        lv_place place = {0};
        const char *text = "";
        ok = lv_field_object(&item, KEYS("name", "position")) && lv_field_exists(&name) &&
             lv_field_text(&name, &text) &&
             ((*text && strlen(text) < sizeof place.name) ||
              lv_field_fail(&name, "must be 1 to %zu bytes long", sizeof place.name - 1)) &&
             read_position(&item, &place.position, &scene->place_texts[i]);
        snprintf(place.name, sizeof place.name, "%s", text);
        ok = ok && (LV_PUSH(&scene->places, place) || lv_out_of_memory(list->all->err));
    }
    return ok;
}

static bool read_version(const lv_field *field, lv_scene *scene) {
    double version = 1;
    if (!lv_field_number(field, &version))
        return false;
    if (version > LV_SCENE_VERSION)
        return lv_field_fail(field, "is %g, and this landview reads up to %d; it needs a newer one", version,
                             LV_SCENE_VERSION);
    scene->is_version1 = version == 1;
    return version == 1 || version == LV_SCENE_VERSION || lv_field_expected(field, "1 or 2");
}

// Names the format if the document is clearly another JSON-based one. Otherwise NULL.
static const char *other_format(const json_t *root) {
    static const char *const types[][2] = {{"FeatureCollection", "GeoJSON"},
                                           {"Feature", "GeoJSON"},
                                           {"GeometryCollection", "GeoJSON"},
                                           {"Topology", "TopoJSON"},
                                           {"CityJSON", "CityJSON"}};
    const char *type = json_string_value(json_object_get(root, "type"));
    if (json_object_get(root, "terrain"))
        return NULL;
    for (size_t i = 0; type && i < LV_COUNT(types); i++)
        if (strcmp(type, types[i][0]) == 0)
            return types[i][1];
    return type && json_object_get(root, "coordinates") ? "GeoJSON" : json_object_get(root, "asset") ? "glTF" : NULL;
}

static bool check_is_scene(const char *other, lv_error *err) {
    return !other ||
           LV_FAIL(err, LV_ERROR_WRONG_KIND, "is %s, and not a landview scene: it has no terrain to open", other);
}

static bool read_root(const lv_field *root, lv_scene *scene) {
    const lv_field version = lv_field_member(root, "version"), terrain = lv_field_member(root, "terrain"),
                   placement = lv_field_member(root, "placement"), places = lv_field_member(root, "places");
    return read_version(&version, scene) &&
           lv_field_object(root, KEYS("version", "terrain", "placement", "water_level", "buildings", "objects", "roads",
                                      "places", "features", "content", "show_hidden")) &&
           read_features(root, scene) && read_content(root, scene) && read_setting(root, LV_SET_SHOW_HIDDEN, scene) &&
           read_terrain(&terrain, scene) && read_setting(root, LV_SET_WATER_LEVEL, scene) &&
           read_placement(&placement, scene) && read_objects(root, LV_KIND_BUILDING, scene) &&
           read_objects(root, LV_KIND_OBJECT, scene) && lv_scene_read_roads(root, scene) && read_places(&places, scene);
}

bool lv_scene_read(const lv_file *file, const char *encoding, lv_log log, lv_scene *scene, lv_error *err) {
    const char *path = lv_file_path(file);
    char *folder = lv_path_is_link(path) ? lv_path_real_folder(path) : lv_path_folder(path);
    scene->path = lv_arena_strdup(&scene->arena, path);
    scene->folder = folder ? lv_arena_strdup(&scene->arena, folder) : NULL;
    free(folder);
    scene->encoding = lv_arena_strdup(&scene->arena, encoding ? encoding : "");
    if (!scene->path || !scene->folder || !scene->encoding)
        return lv_out_of_memory(err);
    lv_fields all = lv_field_context_make(scene->path, log, &scene->arena, err);
    const lv_field root = {&all, lv_lenient_json_load(file, LV_SCENE_MAX_BYTES, encoding, err)};
    const bool ok = root.value && check_is_scene(other_format(root.value), err) && read_root(&root, scene);
    json_decref(root.value);
    lv_field_context_free(&all);
    if (!ok)
        lv_error_prefix(err, "%s", scene->path);
    return ok;
}
