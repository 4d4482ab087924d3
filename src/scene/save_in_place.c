#include "scene/save_in_place.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/json/json_patch.h"
#include "os/output.h"
#include "scene/json_writer.h"
#include "scene/scale.h"

#define NUMBER_LETTERS "0123456789+-.eE"

static const lv_kind KINDS[] = {LV_KIND_BUILDING, LV_KIND_OBJECT};

typedef struct saver {
    const lv_save_request *asked;
    lv_stamp stamp;
    lv_json_patch splice;
    lv_scene scene; // what the text says at present
    lv_object_list theirs, merged;
    lv_hashmap in_theirs, in_merged;
    lv_json_writer phrase;
} saver;

// Gives what has been put into the phrase, and begins another.
static const char *take_phrase(saver *a) {
    a->phrase.text.count = 0;
    return a->phrase.has_failed ? "null" : a->phrase.text.items;
}

static bool apply(saver *a, lv_error *err) {
    if (a->phrase.has_failed)
        return false;
    lv_scene_free(&a->scene);
    lv_file *file = lv_json_patch_apply(&a->splice, err)
                        ? lv_file_in_memory(a->asked->path, a->splice.raw.items, a->splice.raw.count, err)
                        : NULL;
    const bool ok = file && lv_scene_read(file, NULL, (lv_log){0}, &a->scene, err);
    lv_file_close(file);
    return ok;
}

static bool has_kind(const lv_object_list *list, lv_kind kind) {
    return list->count && (list->items[0].kind == kind || list->items[list->count - 1].kind == kind);
}

// NULL unless it is there, and is a list.
static const lv_json_part *find_list(saver *a, const lv_json_group *root, lv_kind kind) {
    const lv_json_part *list = lv_json_patch_find(&a->splice, root, lv_scene_list_name(kind));
    return list && a->splice.text.items[list->value] == '[' ? list : NULL;
}

static void set_setting(saver *a, lv_json_group *object, lv_setting setting) {
    lv_open_options wanted = a->scene.options;
    lv_settings_change(&wanted, a->asked->changes);
    const lv_setting_changes needed = lv_settings_changes(&a->scene.options, &wanted);
    if (!(needed.which >> setting & 1))
        return;
    const bool is_set = *needed.texts[setting];
    if (is_set)
        lv_json_writer_setting(&a->phrase, setting, &wanted);
    lv_json_patch_set(&a->splice, object, lv_setting_name(setting), is_set ? take_phrase(a) : NULL);
}

// The first `count` numbers of a list, which are x and y by turns. One in quotes is a number too.
static void stretch_numbers(saver *a, const lv_json_part *part, size_t count) {
    if (a->splice.text.items[part->value] != '[')
        return;
    lv_json_group list = lv_json_patch_enter(&a->splice, part->value);
    for (size_t i = 0; i < count && i < list.parts.count; i++) {
        const char *text = a->splice.text.items + list.parts.items[i].value;
        char digits[LV_SETTING_SIZE];
        text += strcspn(text, NUMBER_LETTERS);
        snprintf(digits, sizeof digits, "%.*s", (int)strspn(text, NUMBER_LETTERS), text);
        double was;
        if (!lv_text_number(digits, &was))
            continue;
        const lv_vec2 both = lv_stretched((lv_vec2){was, was}, a->asked->stretch);
        if ((i % 2 ? both.y : both.x) != was)
            lv_json_patch_replace(&a->splice, &list.parts.items[i], lv_text_exact(i % 2 ? both.y : both.x).text);
    }
    lv_json_patch_leave(&a->splice, &list);
}

static void stretch_hole(saver *a, const lv_json_part *hole) {
    stretch_numbers(a, hole, 4);
}

static void stretch_place(saver *a, const lv_json_part *place) {
    lv_json_group object = lv_json_patch_enter(&a->splice, place->value);
    const lv_json_part *position = lv_json_patch_find(&a->splice, &object, "position");
    if (position)
        stretch_numbers(a, position, 2);
    lv_json_patch_leave(&a->splice, &object);
}

static void stretch_each(saver *a, const lv_json_group *object, const char *key,
                         void (*stretch)(saver *, const lv_json_part *)) {
    const lv_json_part *member = lv_json_patch_find(&a->splice, object, key);
    if (!member || a->splice.text.items[member->value] != '[')
        return;
    lv_json_group list = lv_json_patch_enter(&a->splice, member->value);
    for (size_t i = 0; i < list.parts.count; i++)
        stretch(a, &list.parts.items[i]);
    lv_json_patch_leave(&a->splice, &list);
}

// The water may be given in either object, or in both.
static void set_scale(saver *a, lv_json_group *root) {
    const char *water = lv_setting_name(LV_SET_WATER_LEVEL);
    const lv_json_part *member = lv_json_patch_find(&a->splice, root, "terrain");
    if (!member)
        return;
    lv_json_group terrain = lv_json_patch_enter(&a->splice, member->value);
    for (lv_setting setting = LV_SET_CELL_SIZE; setting <= LV_SET_HEIGHT_OFFSET; setting++)
        set_setting(a, &terrain, setting);
    const bool is_inside = lv_json_patch_find(&a->splice, &terrain, water);
    if (is_inside)
        set_setting(a, &terrain, LV_SET_WATER_LEVEL);
    if (!is_inside || lv_json_patch_find(&a->splice, root, water))
        set_setting(a, root, LV_SET_WATER_LEVEL);
    stretch_each(a, &terrain, "holes", stretch_hole);
    stretch_each(a, root, "places", stretch_place);
    lv_json_patch_leave(&a->splice, &terrain);
}

static bool amend_root(saver *a, lv_error *err) {
    lv_json_group root = lv_json_patch_enter(&a->splice, 0);
    if (a->asked->changes->which)
        set_scale(a, &root);
    for (size_t i = 0; i < LV_COUNT(KINDS); i++)
        if (has_kind(&a->merged, KINDS[i]) && !find_list(a, &root, KINDS[i]))
            lv_json_patch_set(&a->splice, &root, lv_scene_list_name(KINDS[i]), "[]");
    lv_json_patch_leave(&a->splice, &root);
    return apply(a, err);
}

static void alpha_test(saver *a, lv_json_part *item, size_t id) {
    lv_deleted_object_text *deleted_text = a->asked->deleted_text;
    char *text = lv_arena_alloc(&deleted_text->arena, item->end - item->start + 1, 1);
    a->splice.out_of_memory |=
        !text || !lv_hashmap_put(&deleted_text->by_id, id,
                                 memcpy(text, a->splice.text.items + item->start, item->end - item->start));
    item->is_removed = true;
}

// The list is of these things, from this one on.
static void add_and_remove(saver *a, lv_json_group *list, lv_kind kind, size_t first) {
    for (size_t i = 0; i < list->parts.count; i++)
        if (!lv_hashmap_get(&a->in_merged, a->theirs.items[first + i].id))
            alpha_test(a, &list->parts.items[i], a->theirs.items[first + i].id);
    size_t before = 0;
    for (size_t i = 0; i < a->merged.count; i++) {
        const lv_scene_object *object = &a->merged.items[i], *there = lv_hashmap_get(&a->in_theirs, object->id);
        const char *deleted_text = lv_hashmap_get(&a->asked->deleted_text->by_id, object->id);
        if (object->kind != kind)
            continue;
        if (there) {
            before = (size_t)(there - a->theirs.items) - first + 1;
            continue;
        }
        if (!deleted_text)
            lv_json_writer_object(&a->phrase, object);
        lv_json_patch_add(&a->splice, list, before, deleted_text ? deleted_text : take_phrase(a));
    }
}

// Number by number, so that the list keeps its layout.
static void set_position(saver *a, const lv_json_part *member, lv_vec3 from, lv_vec3 to) {
    const double was[] = {from.x, from.y, from.z}, wanted[] = {to.x, to.y, to.z};
    lv_json_group list = lv_json_patch_enter(&a->splice, member->value);
    for (size_t i = 0; i < LV_COUNT(wanted); i++) {
        if (was[i] == wanted[i] || (isnan(was[i]) && isnan(wanted[i])))
            continue;
        if (i >= list.parts.count)
            lv_json_patch_add(&a->splice, &list, i, lv_text_exact(wanted[i]).text);
        else if (isnan(wanted[i]))
            list.parts.items[i].is_removed = true;
        else
            lv_json_patch_replace(&a->splice, &list.parts.items[i], lv_text_exact(wanted[i]).text);
    }
    lv_json_patch_leave(&a->splice, &list);
}

static void alter_item(saver *a, const lv_json_part *item, const lv_scene_object *was, const lv_scene_object *wanted) {
    const unsigned fields = lv_scene_object_differences(was, wanted);
    if (!fields)
        return;
    lv_json_group object = lv_json_patch_enter(&a->splice, item->value);
    const lv_json_part *position = lv_json_patch_find(&a->splice, &object, "position");
    if (fields & LV_OBJECT_NAME && wanted->name)
        lv_json_writer_text(&a->phrase, "", wanted->name);
    if (fields & LV_OBJECT_NAME)
        lv_json_patch_set(&a->splice, &object, "name", wanted->name ? take_phrase(a) : NULL);
    if (fields & LV_OBJECT_POSITION && (was->place || wanted->place)) {
        lv_json_writer_position(&a->phrase, "", wanted->position, wanted->place);
        lv_json_patch_set(&a->splice, &object, "position", take_phrase(a));
    } else if (fields & LV_OBJECT_POSITION && position) {
        set_position(a, position, was->position, wanted->position);
    }
    if (fields & LV_OBJECT_HEADING)
        lv_json_patch_set(&a->splice, &object, "heading", lv_text_exact(wanted->heading).text);
    if (fields & LV_OBJECT_SCALE)
        lv_json_patch_set(&a->splice, &object, "scale", lv_text_exact(wanted->scale).text);
    lv_json_patch_leave(&a->splice, &object);
}

static void alter_items(saver *a, lv_json_group *list, lv_kind kind, size_t first) {
    for (size_t i = first; i < first + list->parts.count && i < a->merged.count && a->merged.items[i].kind == kind; i++)
        alter_item(a, &list->parts.items[i - first], &a->scene.objects.items[i], &a->merged.items[i]);
}

static bool amend_lists(saver *a, void (*amend)(saver *, lv_json_group *, lv_kind, size_t), lv_error *err) {
    lv_json_group root = lv_json_patch_enter(&a->splice, 0);
    size_t first = 0;
    for (size_t i = 0; i < LV_COUNT(KINDS); i++) {
        const lv_json_part *member = find_list(a, &root, KINDS[i]);
        if (!member)
            continue;
        lv_json_group list = lv_json_patch_enter(&a->splice, member->value);
        amend(a, &list, KINDS[i], first);
        first += list.parts.count;
        lv_json_patch_leave(&a->splice, &list);
    }
    lv_json_patch_leave(&a->splice, &root);
    return apply(a, err);
}

static bool put_text(FILE *stream, const void *content, lv_error *err) {
    const saver *a = content;
    fwrite(a->splice.raw.items, 1, a->splice.raw.count, stream);
    return lv_stamp_of(a->asked->path) == a->stamp ||
           LV_FAIL(err, LV_ERROR_IO, "another program is changing it; save again");
}

static bool read_and_merge(saver *a, lv_error *err) {
    const lv_save_request *asked = a->asked;
    return lv_json_patch_load(&a->splice, asked->path, LV_SCENE_MAX_BYTES, asked->encoding, err) && apply(a, err) &&
           ((lv_object_list_read(asked->registry, &a->scene, asked->base, asked->ours, &a->theirs) &&
             lv_object_list_merge(asked->base, asked->ours, &a->theirs, &a->merged) &&
             lv_object_list_index(&a->theirs, &a->in_theirs) && lv_object_list_index(&a->merged, &a->in_merged)) ||
            lv_out_of_memory(err));
}

bool lv_scene_save_in_place(const lv_save_request *request, lv_error *err) {
    saver a = {.asked = request, .stamp = lv_stamp_of(request->path), .phrase.err = err};
    bool ok =
        read_and_merge(&a, err) && amend_root(&a, err) && amend_lists(&a, add_and_remove, err) &&
        amend_lists(&a, alter_items, err) &&
        (lv_object_list_is_same(&a.scene.objects, &a.merged) ||
         LV_FAIL(err, LV_ERROR_UNSUPPORTED,
                 "%s: the changes cannot be written into its existing text; save as another file", request->path));
    if (!ok)
        lv_error_prefix(err, "not saved");
    ok = ok && lv_output_save(request->path, put_text, &a, err);
    lv_json_patch_free(&a.splice);
    lv_scene_free(&a.scene);
    lv_hashmap_free(&a.in_theirs, NULL);
    lv_hashmap_free(&a.in_merged, NULL);
    free(a.theirs.items);
    free(a.merged.items);
    free(a.phrase.text.items);
    return ok;
}

void lv_deleted_object_text_free(lv_deleted_object_text *deleted_text) {
    lv_hashmap_free(&deleted_text->by_id, NULL);
    lv_arena_free(&deleted_text->arena);
}
