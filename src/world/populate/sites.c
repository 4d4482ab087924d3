// Chooses where the villages go, and names them.
#include <stdio.h>
#include <stdlib.h>

#include "base/random.h"
#include "world/populate/settlement.h"

enum { MOST_TRIED = 200 }; // spots along a side of the map

// Metres.
#define LEAST_STEP 16.0
#define MOST_RELIEF 16.0 // across a village
#define HOUSE_DEPTH 10.0 // by which the last houses reach beyond the village's radius
#define SPACING 450.0

typedef struct spot {
    lv_vec3 at;
    double rating; // lower is better
} spot;

// The difference between the highest and lowest ground on a circle and at its centre. NaN if any is not dry.
static double relief_round(const lv_settlement *s, lv_vec3 centre, double radius) {
    double low = centre.z, high = centre.z;
    for (int heading = 0; heading < 360; heading += 30) {
        const double z = lv_settlement_dry_height(s, lv_vec2_towards(lv_vec3_xy(centre), heading, radius));
        if (isnan(z))
            return NAN;
        low = lv_min(low, z);
        high = lv_max(high, z);
    }
    return high - low;
}

static bool rate(const lv_settlement *s, lv_vec2 p, lv_random random, spot *out) {
    out->at = (lv_vec3){p.x, p.y, lv_settlement_dry_height(s, p)};
    if (isnan(out->at.z))
        return false;
    const double outer = relief_round(s, out->at, LV_VILLAGE_RADIUS + HOUSE_DEPTH);
    if (!(outer <= MOST_RELIEF))
        return false;
    // Chance scales the rating rather than adding to it, so that truly level ground always wins.
    out->rating = (outer + relief_round(s, out->at, LV_VILLAGE_RADIUS / 2) + 1e-3) * lv_random_between(&random, 1, 2);
    return !isnan(out->rating);
}

static int compare_spots(const void *a, const void *b) {
    return LV_ORDER(((const spot *)a)->rating, ((const spot *)b)->rating);
}

static bool has_room(const lv_settlement *s, lv_vec3 at) {
    for (size_t i = 0; i < s->villages.count; i++)
        if (lv_vec2_distance(lv_vec3_xy(s->villages.items[i].position), lv_vec3_xy(at)) < SPACING)
            return false;
    return true;
}

// The two lists have lengths with no common factor, so names repeat only after every pairing has been used.
static void name_village(uint64_t seed, size_t index, char name[LV_PLACE_NAME_SIZE]) {
    static const char *const starts[] = {"Alder", "Bram", "Cold",   "Dun",   "Elder", "Fern", "Gull",  "Hazel", "Kings",
                                         "Lark",  "Marl", "Nether", "Otter", "Raven", "Salt", "Thorn", "Wren"};
    static const char *const ends[] = {"wick", "ford",  "haven", "stead", "combe", "bury",
                                       "holm", "field", "gate",  "worth", "by"};
    const uint64_t number = lv_hash(seed) % 1000 + 5 * index;
    snprintf(name, LV_PLACE_NAME_SIZE, "%s%s", starts[number % LV_COUNT(starts)], ends[number % LV_COUNT(ends)]);
}

bool lv_sites_choose(lv_settlement *s) {
    const lv_rect map = lv_grid_rect(&s->land->grid);
    const lv_vec2 size = lv_vec2_sub(map.max, map.min);
    const double step = lv_max(LEAST_STEP, lv_max(size.x, size.y) / MOST_TRIED);
    LV_ARRAY(spot) spots = {0};
    bool ok = true;
    for (int j = 0; ok && j * step < size.y; j++) {
        for (int i = 0; ok && i * step < size.x; i++) {
            spot found;
            if (rate(s, (lv_vec2){map.min.x + i * step, map.min.y + j * step}, lv_random_at(s->options.seed, i, j),
                     &found))
                ok = LV_PUSH(&spots, found);
        }
    }
    lv_sort(spots.items, spots.count, sizeof(spot), compare_spots);
    for (size_t i = 0; ok && i < spots.count && s->villages.count < (size_t)s->options.villages; i++) {
        if (has_room(s, spots.items[i].at)) {
            lv_place village = {.position = spots.items[i].at};
            name_village(s->options.seed, s->villages.count, village.name);
            ok = LV_PUSH(&s->villages, village);
        }
    }
    free(spots.items);
    return ok;
}
