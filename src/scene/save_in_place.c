#include "scene/save_in_place.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/json/json_patch.h"
#include "os/output.h"
#include "scene/json_writer.h"
#include "scene/map_files.h"
#include "scene/migrate.h"
#include "scene/scale.h"

#define NUMBER_CHARACTERS "0123456789+-.eE"

static const lv_kind KINDS[] = {LV_KIND_BUILDING, LV_KIND_OBJECT, LV_KIND_OF_ROAD};

typedef struct saver {
    const lv_save_request *request;
    lv_file_stamp stamp;
    lv_json_patch patch;
    lv_scene scene; // the current text, parsed
    lv_object_list theirs, merged;
    lv_hashmap in_theirs, in_merged;
    lv_json_writer writer;
    lv_vec2 stretch; // for stretch_numbers
} saver;

// Returns the writer's text, which is valid until the next write, and resets the writer.
static const char *take_text(saver *s) {
    s->writer.text.count = 0;
    return s->writer.has_failed ? "null" : s->writer.text.items;
}

static bool apply_and_reparse(saver *s, lv_error *err) {
    if (s->writer.has_failed)
        return false;
    lv_scene_free(&s->scene);
    lv_file *file = lv_json_patch_apply(&s->patch, err)
                        ? lv_file_in_memory(s->request->path, s->patch.raw.items, s->patch.raw.count, err)
                        : NULL;
    const bool ok = file && lv_scene_read(file, NULL, (lv_log){0}, &s->scene, err);
    lv_file_close(file);
    return ok;
}

static bool has_kind(const lv_object_list *list, lv_kind kind) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].kind == kind)
            return true;
    return false;
}

// NULL unless the key exists and its value is a list.
static const lv_json_part *find_list(saver *s, const lv_json_group *root, lv_kind kind) {
    const lv_json_part *list = lv_json_patch_find(&s->patch, root, lv_scene_list_name(kind));
    return list && s->patch.text.items[list->value] == '[' ? list : NULL;
}

static void set_setting(saver *s, lv_json_group *object, lv_setting setting) {
    lv_open_options wanted = s->scene.options;
    lv_settings_apply(&wanted, s->request->changes);
    const lv_setting_changes needed = lv_settings_changes(&s->scene.options, &wanted);
    if (!(needed.which >> setting & 1))
        return;
    const bool is_set = *needed.texts[setting];
    if (is_set)
        lv_json_writer_setting(&s->writer, setting, &wanted);
    lv_json_patch_set(&s->patch, object, lv_setting_name(setting), is_set ? take_text(s) : NULL);
}

// Scales the first `count` numbers of a list, which alternate between x and y. Quoted numbers count too.
static void stretch_numbers(saver *s, const lv_json_part *part, size_t count) {
    if (s->patch.text.items[part->value] != '[')
        return;
    lv_json_group list = lv_json_patch_enter(&s->patch, part->value);
    for (size_t i = 0; i < count && i < list.parts.count; i++) {
        const char *text = s->patch.text.items + list.parts.items[i].value;
        char digits[LV_SETTING_SIZE];
        text += strcspn(text, NUMBER_CHARACTERS);
        snprintf(digits, sizeof digits, "%.*s", (int)strspn(text, NUMBER_CHARACTERS), text);
        double old;
        if (!lv_text_number(digits, &old))
            continue;
        const lv_vec2 both = lv_stretched((lv_vec2){old, old}, s->stretch);
        if ((i % 2 ? both.y : both.x) != old)
            lv_json_patch_replace(&s->patch, &list.parts.items[i], lv_text_exact(i % 2 ? both.y : both.x).text);
    }
    lv_json_patch_leave(&s->patch, &list);
}

static void stretch_hole(saver *s, const lv_json_part *hole) {
    stretch_numbers(s, hole, 4);
}

static void stretch_place(saver *s, const lv_json_part *place) {
    lv_json_group object = lv_json_patch_enter(&s->patch, place->value);
    const lv_json_part *position = lv_json_patch_find(&s->patch, &object, "position");
    if (position)
        stretch_numbers(s, position, 2);
    lv_json_patch_leave(&s->patch, &object);
}

static void stretch_each(saver *s, const lv_json_group *object, const char *key,
                         void (*stretch)(saver *, const lv_json_part *)) {
    const lv_json_part *member = lv_json_patch_find(&s->patch, object, key);
    if (!member || s->patch.text.items[member->value] != '[')
        return;
    lv_json_group list = lv_json_patch_enter(&s->patch, member->value);
    for (size_t i = 0; i < list.parts.count; i++)
        stretch(s, &list.parts.items[i]);
    lv_json_patch_leave(&s->patch, &list);
}

// Writes a path, or the items of a path list, as the scene file must name them.
static void write_paths(saver *s, const char *before, const char *list) {
    lv_paths paths = {0};
    char *folder = lv_path_real_folder(s->request->path);
    s->patch.out_of_memory |= !folder || !lv_path_list_split(list, &paths);
    lv_json_writer_put(&s->writer, "%s%s", before, paths.count > 1 ? "[" : "");
    for (size_t i = 0; i < paths.count; i++) {
        char *reference = lv_path_refer(folder, paths.items[i]);
        s->patch.out_of_memory |= !reference;
        lv_json_writer_text(&s->writer, i ? ", " : "", reference ? reference : "");
        free(reference);
    }
    lv_json_writer_put(&s->writer, "%s", paths.count > 1 ? "]" : "");
    lv_paths_free(&paths);
    free(folder);
}

static void set_texture(saver *s, lv_json_group *terrain) {
    const lv_setting_changes *changes = s->request->changes;
    if (!lv_setting_changes_differences(changes, &(lv_setting_changes){.texture = s->scene.options.texture},
                                        changes->which & LV_TEXTURE_CHANGE))
        return;
    if (changes->texture)
        write_paths(s, "", changes->texture);
    lv_json_patch_set(&s->patch, terrain, "texture", changes->texture ? take_text(s) : NULL);
}

static void write_feature_source(saver *s, const char *before, lv_feature_source source) {
    bool has_settings = false;
    for (size_t i = 0; i < LV_FEATURE_SETTINGS; i++)
        has_settings |= *lv_feature_setting(&source, i) != NULL;
    lv_json_writer_put(&s->writer, "%s", before);
    write_paths(s, has_settings ? "{ \"file\": " : "", source.path);
    for (size_t i = 0; i < LV_FEATURE_SETTINGS; i++) {
        if (*lv_feature_setting(&source, i)) {
            lv_json_writer_put(&s->writer, ", \"%s\": ", LV_FEATURE_KEYS[i]);
            lv_json_writer_text(&s->writer, "", *lv_feature_setting(&source, i));
        }
    }
    lv_json_writer_put(&s->writer, "%s", has_settings ? " }" : "");
}

// The items that stay keep their text.
static void patch_features(saver *s, const lv_json_part *member) {
    const lv_setting_changes *changes = s->request->changes;
    lv_json_group list = lv_json_patch_enter(&s->patch, member->value);
    size_t next = 0; // the first item of the file that has not been matched or removed
    for (size_t i = 0; i < changes->feature_count; i++) {
        size_t found = next;
        while (found < list.parts.count &&
               !lv_path_same_file(s->scene.features.items[found].path, changes->features[i].path))
            found++;
        if (found == list.parts.count) {
            write_feature_source(s, "", changes->features[i]);
            lv_json_patch_add(&s->patch, &list, next, take_text(s));
            continue;
        }
        for (; next <= found; next++)
            list.parts.items[next].is_removed = next < found;
    }
    for (; next < list.parts.count; next++)
        list.parts.items[next].is_removed = true;
    lv_json_patch_leave(&s->patch, &list);
}

static void set_features(saver *s, lv_json_group *root) {
    const lv_setting_changes *changes = s->request->changes;
    const lv_json_part *member = lv_json_patch_find(&s->patch, root, "features");
    if (!changes->feature_count) {
        lv_json_patch_set(&s->patch, root, "features", NULL);
    } else if (member && s->patch.text.items[member->value] == '[') {
        patch_features(s, member);
    } else {
        for (size_t i = 0; i < changes->feature_count; i++)
            write_feature_source(s, i ? ", " : "[", changes->features[i]);
        lv_json_writer_put(&s->writer, "]");
        lv_json_patch_set(&s->patch, root, "features", take_text(s));
    }
}

// The water level may be given in the root object, in "terrain", or in both.
static void set_scale(saver *s, lv_json_group *root) {
    const char *water = lv_setting_name(LV_SET_WATER_LEVEL);
    const lv_json_part *member = lv_json_patch_find(&s->patch, root, "terrain");
    if (!member)
        return;
    lv_json_group terrain = lv_json_patch_enter(&s->patch, member->value);
    for (lv_setting setting = LV_SET_CELL_SIZE; setting < LV_SET_WATER_LEVEL; setting++)
        set_setting(s, &terrain, setting);
    set_texture(s, &terrain);
    const bool is_inside = lv_json_patch_find(&s->patch, &terrain, water);
    if (is_inside)
        set_setting(s, &terrain, LV_SET_WATER_LEVEL);
    if (!is_inside || lv_json_patch_find(&s->patch, root, water))
        set_setting(s, root, LV_SET_WATER_LEVEL);
    s->stretch = s->request->stretch;
    stretch_each(s, &terrain, "holes", stretch_hole);
    stretch_each(s, root, "places", stretch_place);
    lv_json_patch_leave(&s->patch, &terrain);
}

static bool patch_root(saver *s, lv_error *err) {
    lv_json_group root = lv_json_patch_enter(&s->patch, 0);
    if (s->request->changes->which)
        set_scale(s, &root);
    if (s->request->changes->which & LV_FEATURES_CHANGE)
        set_features(s, &root);
    for (size_t i = 0; i < LV_COUNT(KINDS); i++)
        if (has_kind(&s->merged, KINDS[i]) && !find_list(s, &root, KINDS[i]))
            lv_json_patch_set(&s->patch, &root, lv_scene_list_name(KINDS[i]), "[]");
    lv_json_patch_leave(&s->patch, &root);
    return apply_and_reparse(s, err);
}

// Removes an object from the file, and keeps its text in case the deletion is undone.
static void remove_item(saver *s, lv_json_part *item, size_t id) {
    lv_deleted_object_text *deleted_text = s->request->deleted_text;
    char *text = lv_arena_alloc(&deleted_text->arena, item->end - item->start + 1, 1);
    s->patch.out_of_memory |=
        !text || !lv_hashmap_put(&deleted_text->by_id, id,
                                 memcpy(text, s->patch.text.items + item->start, item->end - item->start));
    item->is_removed = true;
}

// `list` holds the objects of this kind, which start at index `first` in `theirs`.
static void add_and_remove(saver *s, lv_json_group *list, lv_kind kind, size_t first) {
    for (size_t i = 0; i < list->parts.count; i++)
        if (!lv_hashmap_get(&s->in_merged, s->theirs.items[first + i].id))
            remove_item(s, &list->parts.items[i], s->theirs.items[first + i].id);
    size_t before = 0;
    for (size_t i = 0; i < s->merged.count; i++) {
        const lv_scene_object *object = &s->merged.items[i], *in_file = lv_hashmap_get(&s->in_theirs, object->id);
        const char *deleted_text = lv_hashmap_get(&s->request->deleted_text->by_id, object->id);
        if (object->kind != kind)
            continue;
        if (in_file) {
            before = (size_t)(in_file - s->theirs.items) - first + 1;
            continue;
        }
        if (!deleted_text)
            lv_json_writer_object(&s->writer, object);
        lv_json_patch_add(&s->patch, list, before, deleted_text ? deleted_text : take_text(s));
    }
}

// Replaces the numbers one by one, so that the list keeps its layout.
static void set_position(saver *s, const lv_json_part *member, lv_vec3 from, lv_vec3 to) {
    const double old[] = {from.x, from.y, from.z}, wanted[] = {to.x, to.y, to.z};
    lv_json_group list = lv_json_patch_enter(&s->patch, member->value);
    for (size_t i = 0; i < LV_COUNT(wanted); i++) {
        if (old[i] == wanted[i] || (isnan(old[i]) && isnan(wanted[i])))
            continue;
        if (i >= list.parts.count)
            lv_json_patch_add(&s->patch, &list, i, lv_text_exact(wanted[i]).text);
        else if (isnan(wanted[i]))
            list.parts.items[i].is_removed = true;
        else
            lv_json_patch_replace(&s->patch, &list.parts.items[i], lv_text_exact(wanted[i]).text);
    }
    lv_json_patch_leave(&s->patch, &list);
}

// Replaces the points one by one, so that the list keeps its layout.
static void set_points(saver *s, const lv_json_part *member, const lv_scene_object *old,
                       const lv_scene_object *wanted) {
    lv_json_group list = lv_json_patch_enter(&s->patch, member->value);
    for (size_t i = 0; i < wanted->point_count; i++) {
        const lv_vec2 point = wanted->points[i];
        if (i < list.parts.count && old && lv_vec2_distance(old->points[i], point) == 0)
            continue;
        lv_json_writer_numbers(&s->writer, "", (double[]){point.x, point.y}, 2);
        if (i < list.parts.count)
            lv_json_patch_replace(&s->patch, &list.parts.items[i], take_text(s));
        else
            lv_json_patch_add(&s->patch, &list, list.parts.count, take_text(s));
    }
    for (size_t i = wanted->point_count; i < list.parts.count; i++)
        list.parts.items[i].is_removed = true;
    lv_json_patch_leave(&s->patch, &list);
}

static void update_shaping(saver *s, lv_json_group *object, const lv_scene_object *old, const lv_scene_object *wanted) {
    const unsigned fields = lv_scene_object_differences(old, wanted);
    const lv_json_part *points = lv_json_patch_find(&s->patch, object, "points");
    if (fields & LV_OBJECT_POSITION && lv_scene_object_is_road(wanted) && points)
        set_points(s, points, old, wanted);
    if (fields & LV_OBJECT_PAD && wanted->has_pad)
        lv_json_writer_pad(&s->writer, "", wanted);
    if (fields & LV_OBJECT_PAD)
        lv_json_patch_set(&s->patch, object, "pad", wanted->has_pad ? take_text(s) : NULL);
    if (fields & LV_OBJECT_WIDTH)
        lv_json_patch_set(&s->patch, object, "width", lv_text_exact(wanted->width).text);
    if (fields & LV_OBJECT_GRADE)
        lv_json_patch_set(&s->patch, object, "grade", wanted->is_graded ? "true" : "false");
}

static void update_item(saver *s, const lv_json_part *item, const lv_scene_object *old, const lv_scene_object *wanted) {
    const unsigned fields = lv_scene_object_differences(old, wanted);
    if (!fields)
        return;
    lv_json_group object = lv_json_patch_enter(&s->patch, item->value);
    const lv_json_part *position = lv_json_patch_find(&s->patch, &object, "position");
    if (fields & LV_OBJECT_NAME && wanted->name)
        lv_json_writer_text(&s->writer, "", wanted->name);
    if (fields & LV_OBJECT_NAME)
        lv_json_patch_set(&s->patch, &object, "name", wanted->name ? take_text(s) : NULL);
    if (fields & LV_OBJECT_POSITION && (old->place || wanted->place)) {
        lv_json_writer_position(&s->writer, "", wanted->position, wanted->place);
        lv_json_patch_set(&s->patch, &object, "position", take_text(s));
    } else if (fields & LV_OBJECT_POSITION && position) {
        set_position(s, position, old->position, wanted->position);
    }
    if (fields & LV_OBJECT_HEADING)
        lv_json_patch_set(&s->patch, &object, "heading", lv_text_exact(wanted->heading).text);
    if (fields & LV_OBJECT_SCALE)
        lv_json_patch_set(&s->patch, &object, "scale", lv_text_exact(wanted->scale).text);
    update_shaping(s, &object, old, wanted);
    lv_json_patch_leave(&s->patch, &object);
}

static void update_items(saver *s, lv_json_group *list, lv_kind kind, size_t first) {
    for (size_t i = first; i < first + list->parts.count && i < s->merged.count && s->merged.items[i].kind == kind; i++)
        update_item(s, &list->parts.items[i - first], &s->scene.objects.items[i], &s->merged.items[i]);
}

static bool patch_lists(saver *s, void (*edit)(saver *, lv_json_group *, lv_kind, size_t), lv_error *err) {
    lv_json_group root = lv_json_patch_enter(&s->patch, 0);
    size_t first = 0;
    for (size_t i = 0; i < LV_COUNT(KINDS); i++) {
        const lv_json_part *member = find_list(s, &root, KINDS[i]);
        if (!member)
            continue;
        lv_json_group list = lv_json_patch_enter(&s->patch, member->value);
        edit(s, &list, KINDS[i], first);
        first += list.parts.count;
        lv_json_patch_leave(&s->patch, &list);
    }
    lv_json_patch_leave(&s->patch, &root);
    return apply_and_reparse(s, err);
}

// Writes the position of an object or a place, whatever it was before.
static void rewrite_position(saver *s, const lv_json_part *item, const lv_scene_object *wanted) {
    const lv_vec3 position = wanted->position;
    const char *text = wanted->place;
    lv_json_group object = lv_json_patch_enter(&s->patch, item->value);
    const lv_json_part *points = lv_json_patch_find(&s->patch, &object, "points");
    if (points && wanted->point_count)
        set_points(s, points, NULL, wanted);
    const lv_json_part *member = lv_json_patch_find(&s->patch, &object, "position");
    if (text)
        lv_json_writer_text(&s->writer, "", text);
    if (member && text)
        lv_json_patch_replace(&s->patch, member, take_text(s));
    else if (member)
        set_position(s, member, (lv_vec3){INFINITY, INFINITY, isnan(position.z) ? NAN : INFINITY}, position);
    lv_json_patch_leave(&s->patch, &object);
}

// `objects` are those of the list, or NULL for the list of places.
static size_t rewrite_positions(saver *s, const lv_json_group *root, const char *key, const lv_scene_object *objects) {
    const lv_json_part *member = lv_json_patch_find(&s->patch, root, key);
    if (!member || s->patch.text.items[member->value] != '[')
        return 0;
    lv_json_group list = lv_json_patch_enter(&s->patch, member->value);
    const size_t count = list.parts.count;
    for (size_t i = 0; i < count; i++)
        rewrite_position(s, &list.parts.items[i],
                         objects ? &objects[i]
                                 : &(lv_scene_object){.position = s->scene.places.items[i].position,
                                                      .place = s->scene.place_texts[i]});
    lv_json_patch_leave(&s->patch, &list);
    return count;
}

static void rewrite_water_level(saver *s, const lv_json_group *object) {
    const lv_json_part *member = lv_json_patch_find(&s->patch, object, lv_setting_name(LV_SET_WATER_LEVEL));
    if (member && s->request->migration->height_factor != 1 && s->scene.options.has_water_level &&
        !isnan(s->scene.options.water_level))
        lv_json_patch_replace(&s->patch, member, lv_text_exact(s->scene.options.water_level).text);
}

static void migrate_text(saver *s, const lv_json_group *root) {
    const lv_migration *migration = s->request->migration;
    s->patch.out_of_memory |= !lv_scene_migrate(&s->scene, migration, s->request->terrain, true);
    s->stretch = lv_migration_stretch(migration);
    for (size_t i = 0, first = 0; i < LV_COUNT(KINDS) && first < s->scene.objects.count; i++)
        first += rewrite_positions(s, root, lv_scene_list_name(KINDS[i]), &s->scene.objects.items[first]);
    rewrite_positions(s, root, "places", NULL);
    lv_json_group terrain = lv_json_patch_enter(&s->patch, lv_json_patch_find(&s->patch, root, "terrain")->value);
    stretch_each(s, &terrain, "holes", stretch_hole);
    rewrite_water_level(s, &terrain);
    rewrite_water_level(s, root);
    lv_json_patch_leave(&s->patch, &terrain);
}

static bool upgrade(saver *s, lv_error *err) {
    lv_json_group root = lv_json_patch_enter(&s->patch, 0);
    if (s->request->migration && lv_migration_is_needed(s->request->migration))
        migrate_text(s, &root);
    lv_json_patch_set(&s->patch, &root, "version", lv_text_exact(LV_SCENE_VERSION).text);
    lv_json_patch_leave(&s->patch, &root);
    return apply_and_reparse(s, err);
}

static bool write_text(FILE *stream, const void *content, lv_error *err) {
    const saver *s = content;
    fwrite(s->patch.raw.items, 1, s->patch.raw.count, stream);
    return lv_file_stamp_of(s->request->path) == s->stamp ||
           LV_FAIL(err, LV_ERROR_IO, "another program is changing it; save again");
}

static bool read_and_merge(saver *s, lv_error *err) {
    const lv_save_request *request = s->request;
    return lv_json_patch_load(&s->patch, request->path, LV_SCENE_MAX_BYTES, request->encoding, err) &&
           apply_and_reparse(s, err) && (!s->scene.is_version1 || upgrade(s, err)) &&
           ((lv_object_list_read(request->registry, &s->scene, request->base, request->ours, &s->theirs) &&
             lv_object_list_merge(request->base, request->ours, &s->theirs, &s->merged) &&
             lv_object_list_index(&s->theirs, &s->in_theirs) && lv_object_list_index(&s->merged, &s->in_merged)) ||
            lv_out_of_memory(err));
}

// Patches the text in four passes and parses it again after each: the version, the settings, added and removed objects,
// and changed fields.
bool lv_scene_save_in_place(const lv_save_request *request, lv_error *err) {
    saver s = {.request = request, .stamp = lv_file_stamp_of(request->path), .writer.err = err};
    bool ok =
        read_and_merge(&s, err) && patch_root(&s, err) && patch_lists(&s, add_and_remove, err) &&
        patch_lists(&s, update_items, err) &&
        (lv_object_list_is_same(&s.scene.objects, &s.merged) ||
         LV_FAIL(err, LV_ERROR_UNSUPPORTED,
                 "%s: the changes cannot be written into its existing text; save as another file", request->path));
    if (!ok)
        lv_error_prefix(err, "not saved");
    ok = ok && lv_output_save(request->path, write_text, &s, err);
    lv_json_patch_free(&s.patch);
    lv_scene_free(&s.scene);
    lv_hashmap_free(&s.in_theirs, NULL);
    lv_hashmap_free(&s.in_merged, NULL);
    free(s.theirs.items);
    free(s.merged.items);
    free(s.writer.text.items);
    return ok;
}

void lv_deleted_object_text_free(lv_deleted_object_text *deleted_text) {
    lv_hashmap_free(&deleted_text->by_id, NULL);
    lv_arena_free(&deleted_text->arena);
}
