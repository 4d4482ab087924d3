#include "layers/spawns/search.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "layers/dat/location.h"

#define RANK_STEP 1e7 // metres, which is further than anything on the map

typedef struct search {
    const lv_server_content *content;
    const char *text;
    lv_vec2 eye;
    lv_spawn_match *matches;
    size_t count, max;
} search;

static lv_dungeon_name name_after(const char *name, const lv_server_position *entrance) {
    static const char prefix[] = "Portal to ", suffix[] = " Portal";
    lv_dungeon_name named = {"", entrance};
    lv_text_append(named.text, sizeof named.text,
                   name + (strncmp(name, prefix, strlen(prefix)) == 0 ? strlen(prefix) : 0));
    const size_t length = strlen(named.text);
    if (length > strlen(suffix) && strcmp(named.text + length - strlen(suffix), suffix) == 0)
        named.text[length - strlen(suffix)] = '\0';
    lv_text_make_printable(named.text);
    return named;
}

const lv_server_position *lv_spawn_point_named(const lv_server_content *content, const char *name) {
    for (size_t i = 0; i < content->points.count; i++)
        if (lv_text_equal_loosely(name, content->points.items[i].name))
            return lv_server_destination(content, content->points.items[i].wcid);
    const lv_weenie *best = NULL;
    for (size_t i = 0; i < content->weenies.count; i++) {
        const lv_weenie *portal = content->weenies.items[i];
        if (lv_dat_id_is_room(portal->destination.cell) && (!best || portal->wcid < best->wcid) &&
            lv_text_equal_loosely(name, name_after(portal->name, NULL).text))
            best = portal;
    }
    return best ? &best->destination : NULL;
}

static bool is_in_dungeon(const lv_interior *interior, uint32_t cell) {
    const lv_room *room = cell ? lv_interior_room(interior, cell) : NULL;
    return room && room->use == LV_ROOM_OF_DUNGEON;
}

lv_dungeon_name lv_dungeon_name_of(const lv_world *world, const lv_interior *interior) {
    for (size_t i = 0; i < lv_world_place_count(world); i++)
        if (is_in_dungeon(interior, lv_world_place(world, i)->room))
            return name_after(lv_world_place(world, i)->name, NULL);
    const lv_spawn_layer *layer = lv_spawn_layer_of(world);
    for (size_t i = 0; layer && i < layer->content.points.count; i++) {
        const lv_point_of_interest *point = &layer->content.points.items[i];
        const lv_server_position *destination = lv_server_destination(&layer->content, point->wcid);
        if (destination && is_in_dungeon(interior, destination->cell))
            return name_after(point->name, destination);
    }
    const lv_weenie *best = NULL;
    for (size_t i = 0; layer && i < layer->content.weenies.count; i++) {
        const lv_weenie *portal = layer->content.weenies.items[i];
        if (is_in_dungeon(interior, portal->destination.cell) && *portal->name && (!best || portal->wcid < best->wcid))
            best = portal;
    }
    return best ? name_after(best->name, &best->destination) : name_after("", NULL);
}

lv_location_text lv_spawn_loc_line(const lv_server_position *position) {
    return LV_DAT_NOTATION.loc_line(lv_server_transform(position), lv_dat_room_of(position->cell));
}

// 0 for the whole name, 1 for its start, 2 for any other part, and negative for no match.
static int closeness(const search *s, const char *name) {
    const char *where = lv_text_find_loosely(name, s->text);
    return !where ? -1 : lv_text_equal_loosely(name, s->text) ? 0 : where == name ? 1 : 2;
}

static double distance_to(const search *s, const lv_server_position *position) {
    return lv_min(lv_vec2_distance(s->eye, lv_vec3_xy(lv_server_transform(position).origin)), RANK_STEP - 1);
}

static void offer(search *s, lv_spawn_match match, int closeness_of_name) {
    match.rank = (closeness_of_name * 3 + (int)match.kind) * RANK_STEP +
                 distance_to(s, match.spawn ? &match.spawn->position : match.destination);
    size_t at = s->count < s->max ? s->count++ : s->max;
    for (; at && s->matches[at - 1].rank > match.rank; at--)
        if (at < s->max)
            s->matches[at] = s->matches[at - 1];
    if (at < s->max)
        s->matches[at] = match;
}

// The spawns of one class id.
typedef struct candidate {
    int closeness;
    size_t copies;
    double distance;
    const lv_spawn *nearest;
} candidate;

// If memory runs out, some are left out.
static void offer_spawns(search *s) {
    lv_hashmap by_wcid = {0};
    lv_arena arena = {0};
    double typed_wcid;
    const bool is_number = lv_text_number(s->text, &typed_wcid);
    for (const lv_spawn *spawn = s->content->spawns; spawn < s->content->spawns + s->content->spawn_count; spawn++) {
        candidate *c = lv_hashmap_get(&by_wcid, spawn->wcid);
        if (!c) {
            c = lv_arena_alloc(&arena, 1, sizeof *c);
            if (!c || !lv_hashmap_put(&by_wcid, spawn->wcid, c))
                break;
            c->closeness =
                is_number && typed_wcid == spawn->wcid ? 0 : closeness(s, lv_server_name_of(s->content, spawn->wcid));
        }
        const double distance = c->closeness < 0 ? INFINITY : distance_to(s, &spawn->position);
        if (c->closeness >= 0 && (!c->copies++ || distance < c->distance)) {
            c->distance = distance;
            c->nearest = spawn;
        }
    }
    for (size_t i = 0; i < by_wcid.capacity; i++) {
        const candidate *c = by_wcid.slots[i].value;
        if (c && c->nearest)
            offer(s,
                  (lv_spawn_match){LV_MATCH_SPAWN, lv_server_name_of(s->content, c->nearest->wcid), c->nearest,
                                   .copies = c->copies},
                  c->closeness);
    }
    lv_hashmap_free(&by_wcid, NULL);
    lv_arena_free(&arena);
}

size_t lv_spawn_search(const lv_spawn_layer *layer, const char *text, lv_vec3 eye, lv_spawn_match *matches,
                       size_t max) {
    const lv_server_content *content = &layer->content;
    search s = {content, text, lv_vec3_xy(eye), matches, .max = max};
    uint32_t guid;
    const lv_spawn *spawn = lv_dat_id_parse(text, &guid) && guid > UINT16_MAX ? lv_server_spawn(content, guid) : NULL;
    if (spawn)
        offer(&s, (lv_spawn_match){LV_MATCH_SPAWN, lv_server_name_of(content, spawn->wcid), spawn, .copies = 1}, 0);
    for (size_t i = 0; i < content->points.count; i++) {
        const lv_point_of_interest *point = &content->points.items[i];
        const lv_server_position *destination = lv_server_destination(content, point->wcid);
        if (destination && closeness(&s, point->name) >= 0)
            offer(&s, (lv_spawn_match){LV_MATCH_POINT, point->name, .destination = destination},
                  closeness(&s, point->name));
    }
    for (size_t i = 0; *text && i < content->weenies.count; i++) {
        const lv_weenie *weenie = content->weenies.items[i];
        if (weenie->destination.cell && closeness(&s, weenie->name) >= 0)
            offer(&s, (lv_spawn_match){LV_MATCH_DESTINATION, weenie->name, .destination = &weenie->destination},
                  closeness(&s, weenie->name));
    }
    if (*text)
        offer_spawns(&s);
    return s.count;
}
