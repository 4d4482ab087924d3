// The Go to and Bookmark dialogs.
#include <stdio.h>
#include <stdlib.h>

#include "core/text.h"
#include "viewer/navigation.h"
#include "viewer/panels/dungeon_rows.h"
#include "viewer/spawns.h"
#include "world/degrees.h"
#include "world/geography.h"
#include "world/placement.h"

enum { MAX_MATCHES = LV_MAX_GO_TO_ROWS, MAX_READINGS = 4, MAX_PLACE_TEXT = 512 };

// Metres.
#define MAX_PLACE_DISTANCE 400.0
#define OBJECT_VIEW_RADIUS 20.0

typedef struct matches {
    int count;
    struct match {
        const char *name;
        const lv_bookmark *bookmark; // all three NULL for a place
        const lv_scene_object *object;
        const lv_spawn_match *content;
        const char *reading; // if the name is a position: what the typed numbers were taken as
    } items[MAX_MATCHES];
    bool is_ambiguous; // the typed numbers are on the map as something other than metres
    int reading_count;
    lv_location_text readings[MAX_READINGS];
} matches;

static void add_if_matching(matches *found, struct match match, const char *typed, bool at_start) {
    const char *where = found->count < MAX_MATCHES ? lv_text_find_loosely(match.name, typed) : NULL;
    if (where && (where == match.name) == at_start)
        found->items[found->count++] = match;
}

static void add_reading(matches *found, const char *reading, lv_location_text place) {
    found->readings[found->reading_count] = place;
    found->items[found->count++] = (struct match){found->readings[found->reading_count++].text, .reading = reading};
}

static lv_location_text format_metres(lv_vec2 point) {
    lv_location_text out;
    snprintf(out.text, sizeof out.text, "%.10g, %.10g", point.x, point.y);
    return out;
}

static bool is_on_map(const lv_world *world, lv_vec2 point) {
    return lv_rect_contains(lv_aabb_rect(lv_world_bounds(world)), point);
}

// On real land, two bare numbers could be degrees, metres or the file's own coordinates. Latitude and longitude, which
// is how web maps write them, are offered even if they are off the map.
static void add_readings(const lv_world *world, const char *typed, matches *found) {
    const lv_georeference *georeference = lv_world_terrain(world)->georeference;
    double n[2];
    if (!georeference || lv_text_numbers(typed, n, 2) != 2)
        return;
    const lv_vec2 as_typed = {n[0], n[1]}, swapped = {n[1], n[0]};
    lv_vec2 degrees[] = {swapped, as_typed}, own = as_typed;
    const bool is_on_globe = lv_georeference_is_on_globe(georeference);
    if (is_on_globe)
        lv_world_from_degrees(world, degrees, 2);
    lv_world_from_own(world, &own, 1);
    const bool may_be_degrees = is_on_globe && fabs(n[0]) <= 90 && fabs(n[1]) <= 180;
    if (may_be_degrees && is_on_map(world, degrees[0]))
        add_reading(found, "latitude, longitude", lv_degrees_format(swapped));
    if (is_on_globe && fabs(n[0]) <= 180 && fabs(n[1]) <= 90 && is_on_map(world, degrees[1]))
        add_reading(found, "longitude, latitude", lv_degrees_format(as_typed));
    if (georeference->crs.kind != LV_CRS_GEOGRAPHIC && is_on_map(world, own) && !is_on_map(world, as_typed))
        add_reading(found, "from easting, northing", format_metres(own));
    found->is_ambiguous = found->count > 0;
    add_reading(found, "metres east, north", format_metres(as_typed));
    if (may_be_degrees && !is_on_map(world, degrees[0]))
        add_reading(found, "latitude, longitude: off the map", lv_degrees_format(swapped));
}

// Names that start with the typed text come first.
static void search(const lv_session *s, const char *typed, matches *found) {
    const lv_world *world = s->hot_reload.world;
    const lv_scene *scene = lv_scene_of(s->hot_reload.world);
    const lv_bookmark *bookmarks = s->bookmarks.list.items;
    add_readings(world, typed, found);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < s->bookmarks.list.count; i++)
            add_if_matching(found, (struct match){bookmarks[i].name, &bookmarks[i]}, typed, pass == 0);
        for (size_t i = 0; i < lv_world_place_count(world); i++)
            add_if_matching(found, (struct match){lv_world_place(world, i)->name}, typed, pass == 0);
        for (size_t i = 0; *typed && i < lv_scene_instance_count(&scene->objects); i++)
            if (scene->objects.items[i].name)
                add_if_matching(found, (struct match){scene->objects.items[i].name, .object = &scene->objects.items[i]},
                                typed, pass == 0);
    }
}

// Searching a server's content takes a while, so it is done only when the text or the world has changed.
static void search_content(lv_panels *p, matches *found) {
    const lv_session *s = p->s;
    const lv_spawn_layer *layer = lv_spawn_layer_of(s->hot_reload.world);
    lv_content_search *last = &p->content_search;
    if (p->is_dialog_new || last->revision != s->revision || last->text_hash != lv_text_hash(p->typed)) {
        const lv_vec3 eye = lv_world_to_terrain(s->hot_reload.world, s->flight.camera.eye);
        last->revision = s->revision;
        last->text_hash = lv_text_hash(p->typed);
        last->count = layer ? lv_spawn_search(layer, p->typed, eye, last->matches, MAX_MATCHES) : 0;
    }
    for (size_t i = 0; i < last->count && found->count < MAX_MATCHES; i++)
        found->items[found->count++] = (struct match){last->matches[i].name, .content = &last->matches[i]};
}

static bool go_to_content(lv_panels *p, const lv_spawn_match *match) {
    if (!match->spawn)
        return lv_navigation_to_place(p->s, lv_spawn_loc_line(match->destination).text, &p->error);
    lv_spawns_go_to(p->s, match->spawn);
    return true;
}

static lv_location_text note_of(struct match match) {
    const lv_spawn_match *content = match.content;
    lv_location_text note;
    if (content && content->spawn)
        snprintf(note.text, sizeof note.text, content->copies > 1 ? "wcid %u, nearest of %zu" : "wcid %u",
                 content->spawn->wcid, content->copies);
    else
        snprintf(note.text, sizeof note.text, "%s",
                 content          ? content->kind == LV_MATCH_POINT ? "point of interest" : "its destination"
                 : match.bookmark ? "bookmark"
                 : match.object   ? lv_kind_name(match.object->kind)
                 : match.reading  ? match.reading
                                  : "");
    return note;
}

static bool go_to_match(lv_panels *p, struct match match) {
    if (match.content)
        return go_to_content(p, match.content);
    if (match.bookmark)
        lv_navigation_to_bookmark(p->s, match.bookmark);
    if (match.object)
        lv_navigation_over(p->s, lv_vec3_xy(lv_world_from_terrain(p->s->hot_reload.world, match.object->position)),
                           OBJECT_VIEW_RADIUS);
    return match.bookmark || match.object || lv_navigation_to_place(p->s, match.name, &p->error);
}

// An exact name or a position takes precedence over a partial match.
static bool go_as_typed(lv_panels *p, const matches *found, const lv_dungeon_rows *dungeons) {
    const lv_bookmark *bookmark = lv_bookmarks_find(&p->s->bookmarks, p->typed);
    if (p->chosen >= found->count)
        return lv_dungeon_rows_go(p, dungeons->found.items[p->chosen - found->count]);
    if (p->chosen >= 0)
        return go_to_match(p, found->items[p->chosen]);
    if (bookmark)
        return go_to_match(p, (struct match){bookmark->name, bookmark});
    if (found->is_ambiguous) { // so the likeliest reading is chosen, for a second Enter to confirm
        p->chosen = 0;
        return false;
    }
    return *p->typed && (lv_navigation_to_place(p->s, p->typed, &p->error) ||
                         (found->count && !found->reading_count && go_to_match(p, found->items[0])) ||
                         (!found->count && dungeons->found.count && lv_dungeon_rows_go(p, dungeons->found.items[0])));
}

void lv_dialog_go_to(lv_panels *p) {
    const lv_terrain *terrain = lv_world_terrain(p->s->hot_reload.world);
    const bool is_on_globe = lv_georeference_is_on_globe(terrain->georeference);
    const bool is_entered = lv_panel_prompt(
        p, is_on_globe ? "A name, X,Y, or 42.5063N 1.5218E" : terrain->notation->examples, MAX_PLACE_TEXT);
    matches found = {0};
    search(p->s, p->typed, &found);
    search_content(p, &found);
    lv_dungeon_rows dungeons = {p, .first_row = found.count};
    lv_dungeon_rows_search(&dungeons);
    const int step = lv_gui_is_pressed(SDLK_DOWN) - lv_gui_is_pressed(SDLK_UP);
    p->chosen = lv_clamp_int(p->chosen + step, -1, found.count + (int)dungeons.found.count - 1);
    bool has_gone = is_entered && go_as_typed(p, &found, &dungeons);
    for (int i = 0; i < found.count; i++) {
        const struct match match = found.items[i];
        if (lv_gui_row((size_t)i, match.name, note_of(match).text, i == p->chosen))
            has_gone = go_to_match(p, match);
    }
    lv_dungeon_rows_show(&dungeons, step != 0);
    free(dungeons.found.items);
    if (has_gone || (dungeons.clicked && lv_dungeon_rows_go(p, dungeons.clicked)))
        lv_session_show_dialog(p->s, LV_NO_DIALOG);
}

static void suggest_name(const lv_session *s, char *name) {
    const lv_world *world = s->hot_reload.world;
    const lv_vec3 eye = s->flight.camera.eye, on_terrain = lv_world_to_terrain(s->hot_reload.world, eye);
    snprintf(name, LV_PLACE_NAME_SIZE, "View from %.0f, %.0f", eye.x, eye.y);
    double nearest = MAX_PLACE_DISTANCE;
    for (size_t i = 0; i < lv_world_place_count(world); i++) {
        const lv_place *place = lv_world_place(world, i);
        const double distance = lv_vec2_distance(lv_vec3_xy(place->position), lv_vec3_xy(on_terrain));
        if (distance < nearest) {
            nearest = distance;
            snprintf(name, LV_PLACE_NAME_SIZE, "Near ");
            lv_text_append(name, LV_PLACE_NAME_SIZE, place->name);
        }
    }
}

void lv_dialog_bookmark(lv_panels *p) {
    lv_session *s = p->s;
    if (p->is_dialog_new)
        suggest_name(s, p->typed);
    const bool is_entered = lv_panel_prompt(p, "Name", LV_PLACE_NAME_SIZE);
    if (!(lv_gui_button("Add", *p->typed) || is_entered) || !*p->typed)
        return;
    const lv_camera *camera = &s->flight.camera;
    lv_bookmark bookmark = {
        .eye = camera->eye, .heading = camera->heading, .pitch = camera->pitch, .room = s->frame.eye.room};
    lv_text_append(bookmark.name, sizeof bookmark.name, p->typed);
    if (lv_bookmarks_add(&s->bookmarks, s->hot_reload.world, &bookmark, &p->error))
        lv_session_show_dialog(s, LV_NO_DIALOG);
}
