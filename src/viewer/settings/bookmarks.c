#include "viewer/settings/bookmarks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "scene/migrate.h"
#include "scene/scene_layer.h"
#include "viewer/settings/config_file.h"

enum { VERSION = 2 };

static bool has_text(const json_t *entry, const char *key, const char *text) {
    const char *value = json_string_value(json_object_get(entry, key));
    return value && text && strcmp(value, text) == 0;
}

static bool read_entry(json_t *entry, lv_bookmark *bookmark) {
    const char *name, *room = "0";
    char *end;
    *bookmark = (lv_bookmark){0};
    if (json_unpack(entry, "{s:s s:[FFF!] s?F s?F s?s}", "name", &name, "eye", &bookmark->eye.x, &bookmark->eye.y,
                    &bookmark->eye.z, "heading", &bookmark->heading, "pitch", &bookmark->pitch, "room", &room) != 0)
        return false;
    lv_text_append(bookmark->name, sizeof bookmark->name, name);
    bookmark->room = (uint32_t)strtoul(room, &end, 16);
    return !*end && lv_vec3_length(bookmark->eye) <= LV_MAX_COORDINATE && fabs(bookmark->pitch) <= 90;
}

// Migrates this world's entries of version 1, and marks those of other worlds. Returns true if any has moved.
static bool upgrade(const lv_bookmarks *bookmarks, const lv_world *world, const json_t *root) {
    const json_t *list = json_object_get(root, "bookmarks");
    const lv_migration *migration = world ? &lv_scene_of(world)->migration : &(lv_migration){0};
    const bool is_old_file = json_number_value(json_object_get(root, "version")) < VERSION;
    bool has_moved = false;
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *entry = json_array_get(list, i);
        lv_bookmark old;
        if (is_old_file)
            json_object_set_new(entry, "version", json_integer(1));
        if (json_number_value(json_object_get(entry, "version")) != 1 || !has_text(entry, "world", bookmarks->key) ||
            !read_entry(entry, &old))
            continue;
        json_object_del(entry, "version");
        if (!lv_migration_is_needed(migration))
            continue;
        const lv_vec3 eye = lv_migrate_point(migration, lv_world_terrain(world), lv_world_placement(world), old.eye);
        has_moved |= json_object_set_new(entry, "eye", json_pack("[fff]", eye.x, eye.y, eye.z)) == 0;
    }
    return has_moved;
}

static void read_list(lv_bookmarks *bookmarks, const json_t *list, lv_log log) {
    bookmarks->list.count = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *entry = json_array_get(list, i);
        lv_bookmark bookmark;
        if (has_text(entry, "world", bookmarks->key) &&
            !(read_entry(entry, &bookmark) && LV_PUSH(&bookmarks->list, bookmark)))
            lv_warn(
                log,
                "%s: bookmarks[%zu]: is ignored; it needs a name, an eye of three numbers and a pitch from -90 to 90",
                bookmarks->path, i);
    }
}

void lv_bookmarks_load(lv_bookmarks *bookmarks, const lv_world *world, char *path, char *key, lv_log log) {
    lv_bookmarks_free(bookmarks);
    bookmarks->path = path;
    bookmarks->key = key;
    lv_error err;
    json_t *root = lv_config_load(path, VERSION, &err);
    const json_t *list = root ? lv_config_list(root, "bookmarks", &err) : NULL;
    if (root && !list)
        lv_error_prefix(&err, "%s", path);
    if (!list)
        lv_warn(log, "%s; there are no bookmarks, and the file is left alone", err.message);
    if (list && upgrade(bookmarks, world, root))
        lv_migration_warn(&lv_scene_of(world)->migration, path, log);
    read_list(bookmarks, list, log);
    json_decref(root);
}

void lv_bookmarks_free(lv_bookmarks *bookmarks) {
    free(bookmarks->list.items);
    free(bookmarks->path);
    free(bookmarks->key);
    *bookmarks = (lv_bookmarks){0};
}

const lv_bookmark *lv_bookmarks_find(const lv_bookmarks *bookmarks, const char *name) {
    for (size_t i = 0; i < bookmarks->list.count; i++)
        if (lv_text_equal_nocase(bookmarks->list.items[i].name, name))
            return &bookmarks->list.items[i];
    return NULL;
}

typedef struct change {
    lv_bookmarks *bookmarks;
    const lv_world *world;
    lv_bookmark bookmark;
} change;

static json_t *write_entry(const lv_bookmarks *bookmarks, const lv_bookmark *bookmark) {
    char name[LV_PLACE_NAME_SIZE] = "", room[16];
    lv_text_append(name, sizeof name, bookmark->name);
    for (int number = 2; lv_bookmarks_find(bookmarks, name); number++) {
        char suffix[16];
        *name = '\0';
        lv_text_append(name, sizeof name - (size_t)snprintf(suffix, sizeof suffix, " %d", number), bookmark->name);
        lv_text_append(name, sizeof name, suffix);
    }
    snprintf(room, sizeof room, "0x%08X", bookmark->room);
    return json_pack("{s:s s:s s:[fff] s:f s:f s:s*}", "world", bookmarks->key, "name", name, "eye", bookmark->eye.x,
                     bookmark->eye.y, bookmark->eye.z, "heading", bookmark->heading, "pitch", bookmark->pitch, "room",
                     bookmark->room ? room : NULL);
}

static bool append_entry(json_t *root, const void *context, lv_error *err) {
    const change *c = context;
    upgrade(c->bookmarks, c->world, root);
    json_t *list = lv_config_list(root, "bookmarks", err);
    read_list(c->bookmarks, list, (lv_log){0});
    return list && (json_array_append_new(list, write_entry(c->bookmarks, &c->bookmark)) == 0 ||
                    LV_FAIL(err, LV_ERROR_UNSUPPORTED, "the world's path is not UTF-8, as JSON needs it to be"));
}

static bool remove_entry(json_t *root, const void *context, lv_error *err) {
    const change *c = context;
    upgrade(c->bookmarks, c->world, root);
    json_t *list = lv_config_list(root, "bookmarks", err);
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *entry = json_array_get(list, i);
        lv_bookmark stored;
        if (has_text(entry, "world", c->bookmarks->key) && read_entry(entry, &stored) &&
            strcmp(stored.name, c->bookmark.name) == 0)
            return json_array_remove(list, i) == 0;
    }
    return list != NULL;
}

static bool update(lv_config_change *apply, const change *c, lv_error *err) {
    json_t *root = lv_config_update(c->bookmarks->path, VERSION, apply, c, err)
                       ? lv_config_load(c->bookmarks->path, VERSION, err)
                       : NULL;
    const bool ok = root != NULL;
    if (ok)
        read_list(c->bookmarks, json_object_get(root, "bookmarks"), (lv_log){0});
    json_decref(root);
    return ok;
}

bool lv_bookmarks_add(lv_bookmarks *bookmarks, const lv_world *world, const lv_bookmark *bookmark, lv_error *err) {
    return update(append_entry, &(change){bookmarks, world, *bookmark}, err);
}

bool lv_bookmarks_remove(lv_bookmarks *bookmarks, const lv_world *world, const char *name, lv_error *err) {
    change c = {bookmarks, world};
    lv_text_append(c.bookmark.name, sizeof c.bookmark.name, name);
    return update(remove_entry, &c, err);
}
