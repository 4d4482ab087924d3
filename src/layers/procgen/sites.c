// Chooses where the villages go, and names them.
#include <stdio.h>
#include <stdlib.h>

#include "layers/procgen/settlement.h"
#include "math/random.h"

enum { MAX_GRID_SIDE = 200 }; // candidate sites along a side of the map

// By default there is one village for this many square metres, within these limits.
#define AREA_PER_VILLAGE 2.4e6
enum { MIN_VILLAGES = 2, MAX_VILLAGES = 12 };

// Metres.
#define MIN_STEP 16.0
#define HOUSE_DEPTH 10.0 // by which the last houses reach beyond the village's radius
#define MAX_SPACING 2500.0

// What a site must have, in metres.
typedef struct site_criteria {
    double radius, max_relief;
    double spacing; // the minimum distance from other villages
} site_criteria;

// The second set is a fallback for a map that is too small or too steep for two villages under the first.
static const site_criteria CRITERIA[] = {{LV_VILLAGE_RADIUS + HOUSE_DEPTH, 16, 450}, {45, 17, 2.4 * LV_VILLAGE_RADIUS}};

typedef struct candidate {
    lv_vec3 at;
    double cost; // lower is better
} candidate;

// The difference between the highest and lowest ground on a circle and at its centre. NaN if any is not dry.
static double relief_around(const lv_settlement *settlement, lv_vec3 centre, double radius) {
    double low = centre.z, high = centre.z;
    for (int heading = 0; heading < 360; heading += 30) {
        const double z = lv_settlement_dry_height(settlement, lv_vec2_towards(lv_vec3_xy(centre), heading, radius));
        if (isnan(z))
            return NAN;
        low = lv_min(low, z);
        high = lv_max(high, z);
    }
    return high - low;
}

static bool evaluate_site(const lv_settlement *settlement, site_criteria criteria, lv_vec2 p, lv_random random,
                          candidate *out) {
    out->at = (lv_vec3){p.x, p.y, lv_settlement_dry_height(settlement, p)};
    if (isnan(out->at.z))
        return false;
    const double outer = relief_around(settlement, out->at, criteria.radius);
    if (!(outer <= criteria.max_relief))
        return false;
    // The random factor multiplies the cost instead of adding to it, so that perfectly level ground always wins.
    out->cost =
        (outer + relief_around(settlement, out->at, LV_VILLAGE_RADIUS / 2) + 1e-3) * lv_random_between(&random, 1, 2);
    out->cost +=
        criteria.max_relief * lv_smoothstep(0.7, 1.1, lv_woods_altitude(settlement, out->at.z)); // valleys first
    return !isnan(out->cost);
}

static int compare_candidates(const void *a, const void *b) {
    return LV_ORDER(((const candidate *)a)->cost, ((const candidate *)b)->cost);
}

static bool is_far_from_villages(const lv_settlement *settlement, lv_vec3 at, double spacing) {
    for (size_t i = 0; i < settlement->villages.count; i++)
        if (lv_vec2_distance(lv_vec3_xy(settlement->villages.items[i].position), lv_vec3_xy(at)) < spacing)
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

// Adds the best sites that meet the criteria, until there are `max` villages.
static bool add_sites(lv_settlement *settlement, site_criteria criteria, size_t max) {
    const lv_rect map = lv_grid_rect(&settlement->heightfield.grid);
    const lv_vec2 size = lv_vec2_sub(map.max, map.min);
    const double step = lv_max(MIN_STEP, lv_max(size.x, size.y) / MAX_GRID_SIDE);
    LV_ARRAY(candidate) candidates = {0};
    bool ok = true;
    for (int j = 0; ok && j * step < size.y; j++) {
        for (int i = 0; ok && i * step < size.x; i++) {
            candidate found;
            if (evaluate_site(settlement, criteria, (lv_vec2){map.min.x + i * step, map.min.y + j * step},
                              lv_random_at(settlement->options.seed, i, j), &found))
                ok = LV_PUSH(&candidates, found);
        }
    }
    lv_sort(candidates.items, candidates.count, sizeof(candidate), compare_candidates);
    for (size_t i = 0; ok && i < candidates.count && settlement->villages.count < max; i++) {
        if (is_far_from_villages(settlement, candidates.items[i].at, criteria.spacing)) {
            lv_place village = {.position = candidates.items[i].at};
            name_village(settlement->options.seed, settlement->villages.count, village.name);
            ok = LV_PUSH(&settlement->villages, village);
        }
    }
    free(candidates.items);
    return ok;
}

bool lv_sites_choose(lv_settlement *settlement) {
    const lv_rect map = lv_grid_rect(&settlement->heightfield.grid);
    const double area = (map.max.x - map.min.x) * (map.max.y - map.min.y);
    const size_t max = settlement->options.villages
                           ? (size_t)settlement->options.villages
                           : (size_t)lv_clamp(round(area / AREA_PER_VILLAGE), MIN_VILLAGES, MAX_VILLAGES);
    // On a large map the villages are spaced further apart, or all would crowd on to its best plain.
    site_criteria first = CRITERIA[0];
    first.spacing = lv_clamp(sqrt(area / (double)max) / 4, first.spacing, MAX_SPACING);
    return add_sites(settlement, first, max) &&
           (settlement->villages.count >= MIN_VILLAGES || settlement->villages.count == max ||
            add_sites(settlement, CRITERIA[1], max));
}
