#include "tools/records/detail.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"

enum { MAX_CLAUSES = 8, MAX_LISTED_VERTICES = 3, PATH_SIZE = 128 };
enum { MAX_MATCHED = 1024 }; // items of a list. Matching them is quadratic, so longer lists are compared by index

void lv_detail_add(lv_detail *detail, const char *format, ...) {
    char clause[LV_DETAIL_SIZE / 2];
    if (detail->count++ > detail->listed || detail->listed == MAX_CLAUSES)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(clause, sizeof clause, format, arguments);
    va_end(arguments);
    if (strlen(detail->text) + strlen(clause) + sizeof "; ; and 4294967295 more" > sizeof detail->text)
        return;
    lv_text_append(detail->text, sizeof detail->text, detail->listed++ ? "; " : "");
    lv_text_append(detail->text, sizeof detail->text, clause);
}

void lv_detail_finish(lv_detail *detail) {
    const size_t length = strlen(detail->text);
    if (detail->count > detail->listed)
        snprintf(detail->text + length, sizeof detail->text - length, "; and %zu more", detail->count - detail->listed);
}

// ---- Landblocks

typedef enum vertex_field { HEIGHT, TERRAIN_TYPE, ROAD, SCENERY, VERTEX_FIELDS } vertex_field;

static unsigned vertex_value(const lv_dat_landblock *block, vertex_field field, int vertex) {
    const unsigned word = block->terrain[vertex];
    return (unsigned[]){block->height[vertex], lv_dat_word_type(word), lv_dat_word_road(word),
                        lv_dat_word_scenery_slot(word)}[field];
}

static const char *field_name(vertex_field field) {
    static const char *const names[VERTEX_FIELDS] = {"height", "terrain type", "road bits", "scenery slot"};
    return names[field];
}

static void describe_vertex(const lv_dat_landblock *const blocks[2], const float *const heights[2], vertex_field field,
                            int vertex, lv_detail *detail) {
    const unsigned from = vertex_value(blocks[0], field, vertex), to = vertex_value(blocks[1], field, vertex);
    const int east = vertex / LV_PATCH_SIDE, north = vertex % LV_PATCH_SIDE;
    if (field == HEIGHT)
        lv_detail_add(detail, "height at vertex (%d east, %d north) %s from %g m to %g m (byte %u to %u)", east, north,
                      heights[1][to] > heights[0][from]   ? "rose"
                      : heights[1][to] < heights[0][from] ? "fell"
                                                          : "went",
                      heights[0][from], heights[1][to], from, to);
    else
        lv_detail_add(detail, "%s at vertex (%d east, %d north) changed from %u to %u", field_name(field), east, north,
                      from, to);
}

// A few vertices are listed, and more are summed up.
static void describe_field(const lv_dat_landblock *const blocks[2], const float *const heights[2], vertex_field field,
                           lv_detail *detail) {
    int vertices[LV_PATCH_SAMPLES], count = 0;
    lv_rect area = LV_EMPTY_RECT;
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < LV_PATCH_SAMPLES; i++) {
        if (vertex_value(blocks[0], field, i) == vertex_value(blocks[1], field, i))
            continue;
        const int east = i / LV_PATCH_SIDE, north = i % LV_PATCH_SIDE;
        const double rise = (double)heights[1][blocks[1]->height[i]] - heights[0][blocks[0]->height[i]];
        vertices[count++] = i;
        area = lv_rect_union(area, (lv_rect){{east, north}, {east, north}});
        low = lv_min(low, rise);
        high = lv_max(high, rise);
    }
    for (int i = 0; count <= MAX_LISTED_VERTICES && i < count; i++)
        describe_vertex(blocks, heights, field, vertices[i], detail);
    char amount[64] = "";
    if (field == HEIGHT)
        snprintf(amount, sizeof amount, low == high ? ", by %+g m" : ", by %+g to %+g m", low, high);
    if (count > MAX_LISTED_VERTICES)
        lv_detail_add(detail, "%s changed at %d vertices (%g to %g east, %g to %g north)%s", field_name(field), count,
                      area.min.x, area.max.x, area.min.y, area.max.y, amount);
}

void lv_detail_of_landblocks(const lv_dat_landblock *const blocks[2], const float *const heights[2],
                             lv_detail *detail) {
    for (vertex_field field = 0; field < VERTEX_FIELDS; field++)
        describe_field(blocks, heights, field, detail);
}

// ---- Trees

static void compare_values(const char *path, json_t *before, json_t *after, lv_detail *detail);

static lv_vec3 vec3_of(const json_t *array) {
    return (lv_vec3){json_number_value(json_array_get(array, 0)), json_number_value(json_array_get(array, 1)),
                     json_number_value(json_array_get(array, 2))};
}

static lv_quat quat_of(const json_t *array) {
    const lv_vec3 wxy = vec3_of(array);
    return lv_quat_normalise((lv_quat){wxy.x, wxy.y, wxy.z, json_number_value(json_array_get(array, 3))});
}

// `path` names the object, and is empty for the record itself.
static void compare_objects(const char *path, json_t *before, json_t *after, lv_detail *detail) {
    const char *key, *space = *path ? " " : "";
    json_t *from;
    json_object_foreach(before, key, from) {
        json_t *to = json_object_get(after, key);
        if (json_equal(from, to))
            continue;
        char inner[PATH_SIZE];
        snprintf(inner, sizeof inner, "%s%s%s", path, space, key);
        if (strcmp(key, "position") == 0) {
            lv_detail_add(detail, "%s%smoved %.4g m, from (%s) to (%s)", path, space,
                          lv_vec3_distance(vec3_of(from), vec3_of(to)), lv_field_format(from).text,
                          lv_field_format(to).text);
        } else if (strcmp(key, "rotation") == 0) {
            const lv_quat turn = lv_quat_multiply(quat_of(to), lv_quat_inverse(quat_of(from)));
            lv_detail_add(detail, "%s%sturned by %.4g degrees", path, space,
                          2 * lv_degrees(atan2(lv_vec3_length((lv_vec3){turn.x, turn.y, turn.z}), fabs(turn.w))));
        } else {
            compare_values(inner, from, to, detail);
        }
    }
}

// The items of two versions of a list, each set to NULL once it has been accounted for.
typedef struct matching {
    const char *path;
    size_t counts[2];
    json_t *items[2][MAX_MATCHED];
    lv_detail *detail;
} matching;

static bool is_placed(const json_t *item) {
    return json_object_get(item, "model") && json_object_get(item, "position");
}

// "building 0x01000134" for an item of "buildings", and otherwise the list's path and the item's index.
static lv_field_text name_item(const matching *m, int side, size_t index) {
    const json_t *item = m->items[side][index];
    lv_field_text name;
    if (is_placed(item))
        snprintf(name.text, sizeof name.text, "%.*s %.16s", (int)strlen(m->path) - 1, m->path,
                 lv_field_format(json_object_get(item, "model")).text);
    else
        snprintf(name.text, sizeof name.text, "%s[%zu]", m->path, index);
    return name;
}

// The cost of pairing two items, for a pass of the matching. INFINITY if they may not be paired in it.
typedef double match_cost(json_t *a, json_t *b);

static double if_equal(json_t *a, json_t *b) {
    return json_equal(a, b) ? 0 : INFINITY;
}

static double distance_apart(json_t *a, json_t *b) {
    return lv_vec3_distance(vec3_of(json_object_get(a, "position")), vec3_of(json_object_get(b, "position")));
}

static double if_in_same_place(json_t *a, json_t *b) {
    return is_placed(a) && distance_apart(a, b) == 0 ? 0 : INFINITY;
}

static double if_same_model(json_t *a, json_t *b) {
    return is_placed(a) && json_equal(json_object_get(a, "model"), json_object_get(b, "model")) ? distance_apart(a, b)
                                                                                                : INFINITY;
}

static double if_not_placed(json_t *a, json_t *b) {
    (void)b;
    return is_placed(a) ? INFINITY : 0;
}

// Pairs each new item with the most similar old one that is left.
static void pair_items(matching *m, match_cost *measure) {
    for (size_t k = 0; k < m->counts[1]; k++) {
        size_t best = 0;
        double min = INFINITY;
        for (size_t i = 0; m->items[1][k] && min > 0 && i < m->counts[0]; i++) {
            const double value = m->items[0][i] ? measure(m->items[0][i], m->items[1][k]) : INFINITY;
            best = value < min ? i : best;
            min = lv_min(min, value);
        }
        if (isinf(min))
            continue;
        compare_values(name_item(m, 0, best).text, m->items[0][best], m->items[1][k], m->detail);
        m->items[0][best] = m->items[1][k] = NULL;
    }
}

static void describe_unpaired(const matching *m, int side) {
    for (size_t i = 0; i < m->counts[side]; i++) {
        json_t *item = m->items[side][i];
        if (is_placed(item))
            lv_detail_add(m->detail, "%s was %s (%s)", name_item(m, side, i).text, side ? "added at" : "removed from",
                          lv_field_format(json_object_get(item, "position")).text);
        else if (item)
            lv_detail_add(m->detail, "%s was %s: %s", name_item(m, side, i).text, side ? "added" : "removed",
                          lv_field_format(item).text);
    }
}

static void match_lists(const char *path, json_t *before, json_t *after, lv_detail *detail) {
    static match_cost *const passes[] = {if_equal, if_in_same_place, if_same_model, if_not_placed};
    matching m = {path, {json_array_size(before), json_array_size(after)}, .detail = detail};
    const size_t clauses = detail->count;
    for (int side = 0; side < 2; side++)
        for (size_t i = 0; i < m.counts[side]; i++)
            m.items[side][i] = json_array_get(side ? after : before, i);
    for (size_t i = 0; i < LV_COUNT(passes); i++)
        pair_items(&m, passes[i]);
    describe_unpaired(&m, 0);
    describe_unpaired(&m, 1);
    if (detail->count == clauses)
        lv_detail_add(detail, "%s are in another order", path);
}

static void compare_lists(const char *path, json_t *before, json_t *after, lv_detail *detail) {
    const size_t old_count = json_array_size(before), new_count = json_array_size(after);
    if ((old_count != new_count || is_placed(json_array_get(before, 0))) && old_count <= MAX_MATCHED &&
        new_count <= MAX_MATCHED) {
        match_lists(path, before, after, detail);
        return;
    }
    if (old_count != new_count)
        lv_detail_add(detail, "%s went from %zu to %zu items", path, old_count, new_count);
    for (size_t i = 0; i < old_count && i < new_count; i++) {
        char inner[PATH_SIZE];
        snprintf(inner, sizeof inner, "%s[%zu]", path, i);
        compare_values(inner, json_array_get(before, i), json_array_get(after, i), detail);
    }
}

static void compare_values(const char *path, json_t *before, json_t *after, lv_detail *detail) {
    if (json_equal(before, after))
        return;
    if (json_is_object(before) && json_is_object(after))
        compare_objects(path, before, after, detail);
    else if (json_is_array(before) && json_is_array(after) &&
             !(lv_field_is_simple(before) && lv_field_is_simple(after)))
        compare_lists(path, before, after, detail);
    else
        lv_detail_add(detail, "%s changed from %s to %s", path, lv_field_format(before).text,
                      lv_field_format(after).text);
}

void lv_detail_of_trees(json_t *before, json_t *after, lv_detail *detail) {
    compare_values("", before, after, detail);
}

void lv_detail_of_record(lv_dat_type type, const lv_dat_record *record, lv_detail *detail) {
    if (type == LV_DAT_LANDBLOCK_INFO)
        lv_detail_add(detail, "%u building%s and %u object%s", record->info.building_count,
                      lv_plural(record->info.building_count), record->info.object_count,
                      lv_plural(record->info.object_count));
    if (type == LV_DAT_ENV_CELL)
        lv_detail_add(detail, "a room of Environment 0x%08X at (%g %g %g), with %u object%s",
                      record->env_cell.environment, record->env_cell.transform.origin.x,
                      record->env_cell.transform.origin.y, record->env_cell.transform.origin.z,
                      record->env_cell.object_count, lv_plural(record->env_cell.object_count));
    if (type == LV_DAT_SETUP)
        lv_detail_add(detail, "%u part%s", record->setup.part_count, lv_plural(record->setup.part_count));
    if (type == LV_DAT_GFX_OBJ)
        lv_detail_add(detail, "%u polygon%s", record->gfx_obj.polygons.count,
                      lv_plural(record->gfx_obj.polygons.count));
    if (type == LV_DAT_IMAGE && record->image.width)
        lv_detail_add(detail, "%u x %u pixels", record->image.width, record->image.height);
}
