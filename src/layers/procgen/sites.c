// Chooses where the villages go, and names them.
#include <stdio.h>
#include <stdlib.h>

#include "layers/procgen/settlement.h"
#include "math/random.h"

enum { MAX_TRIED = 200 }; // spots along a side of the map

// Unless told how many villages to make, there is one for so many square metres, within these bounds.
#define AREA_FOR_EACH 2.4e6
enum { FEWEST_VILLAGES = 2, MAX_VILLAGES = 12 };

// Metres.
#define MIN_STEP 16.0
#define HOUSE_DEPTH 10.0 // by which the last houses reach beyond the village's radius
#define WIDEST_SPACING 2500.0

// What a site must have, in metres.
typedef struct standard {
    double radius, max_relief;
    double spacing; // from the others
} standard;

// The second is for a map that is too small or too steep to have two villages by the first.
static const standard STANDARDS[] = {{LV_VILLAGE_RADIUS + HOUSE_DEPTH, 16, 450}, {45, 17, 2.4 * LV_VILLAGE_RADIUS}};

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

static bool rate(const lv_settlement *s, standard wanted, lv_vec2 p, lv_random random, spot *out) {
    out->at = (lv_vec3){p.x, p.y, lv_settlement_dry_height(s, p)};
    if (isnan(out->at.z))
        return false;
    const double outer = relief_round(s, out->at, wanted.radius);
    if (!(outer <= wanted.max_relief))
        return false;
    // Chance scales the rating rather than adding to it, so that truly level ground always wins.
    out->rating = (outer + relief_round(s, out->at, LV_VILLAGE_RADIUS / 2) + 1e-3) * lv_random_between(&random, 1, 2);
    out->rating += wanted.max_relief * lv_smoothstep(0.7, 1.1, lv_woods_altitude(s, out->at.z)); // valleys first
    return !isnan(out->rating);
}

static int compare_spots(const void *a, const void *b) {
    return LV_ORDER(((const spot *)a)->rating, ((const spot *)b)->rating);
}

static bool has_room(const lv_settlement *s, lv_vec3 at, double spacing) {
    for (size_t i = 0; i < s->villages.count; i++)
        if (lv_vec2_distance(lv_vec3_xy(s->villages.items[i].position), lv_vec3_xy(at)) < spacing)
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

// Adds the best sites that meet a standard, until there are `max` villages.
static bool add_sites(lv_settlement *s, standard wanted, size_t max) {
    const lv_rect map = lv_grid_rect(&s->heightfield.grid);
    const lv_vec2 size = lv_vec2_sub(map.max, map.min);
    const double step = lv_max(MIN_STEP, lv_max(size.x, size.y) / MAX_TRIED);
    LV_ARRAY(spot) spots = {0};
    bool ok = true;
    for (int j = 0; ok && j * step < size.y; j++) {
        for (int i = 0; ok && i * step < size.x; i++) {
            spot found;
            if (rate(s, wanted, (lv_vec2){map.min.x + i * step, map.min.y + j * step},
                     lv_random_at(s->options.seed, i, j), &found))
                ok = LV_PUSH(&spots, found);
        }
    }
    lv_sort(spots.items, spots.count, sizeof(spot), compare_spots);
    for (size_t i = 0; ok && i < spots.count && s->villages.count < max; i++) {
        if (has_room(s, spots.items[i].at, wanted.spacing)) {
            lv_place village = {.position = spots.items[i].at};
            name_village(s->options.seed, s->villages.count, village.name);
            ok = LV_PUSH(&s->villages, village);
        }
    }
    free(spots.items);
    return ok;
}

bool lv_sites_choose(lv_settlement *s) {
    const lv_rect map = lv_grid_rect(&s->heightfield.grid);
    const double area = (map.max.x - map.min.x) * (map.max.y - map.min.y);
    const size_t max = s->options.villages
                           ? (size_t)s->options.villages
                           : (size_t)lv_clamp(round(area / AREA_FOR_EACH), FEWEST_VILLAGES, MAX_VILLAGES);
    // On a large map they keep further apart, or all would crowd on to its one best plain.
    standard first = STANDARDS[0];
    first.spacing = lv_clamp(sqrt(area / (double)max) / 4, first.spacing, WIDEST_SPACING);
    return add_sites(s, first, max) &&
           (s->villages.count >= FEWEST_VILLAGES || s->villages.count == max || add_sites(s, STANDARDS[1], max));
}
