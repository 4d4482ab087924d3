// Builds one village: a square with a well, and houses along every road and lane that leaves it.
#include "layers/procgen/settlement.h"
#include "math/random.h"
#include "model/builtin/builtin.h"
#include "world/exclusion_zones.h"

// Metres.
#define FIRST_HOUSE 14.0 // from the middle of the square
#define HOUSE_STEP 2.0   // between attempts to place a house along a street
#define PROBE_STEP 1.0   // between the samples of a plot's ground
#define GARDEN_DEPTH (2 * LV_FENCE_LENGTH)

typedef struct builder {
    lv_settlement *settlement;
    const lv_place *village;
    lv_random random;
    int houses;
    bool out_of_memory;
} builder;

static lv_transform transform_at(lv_vec2 point, double heading) {
    return (lv_transform){{point.x, point.y, 0}, lv_quat_heading(heading)};
}

static lv_vec2 point_of(lv_transform transform, double x, double y) {
    return lv_vec3_xy(lv_transform_apply(transform, (lv_vec3){x, y, 0}));
}

// The height of a plot's highest ground. NaN if any of the plot is wet, or its heights differ by more than
// `max_relief`. Unless `gap` is negative, the plot must also be off the roads and that far from all occupied ground.
static double plot_height(const lv_settlement *settlement, const lv_oriented_rect *plot, double max_relief,
                          double gap) {
    const lv_rect rect = plot->rect;
    const int cols = (int)ceil((rect.max.x - rect.min.x) / PROBE_STEP),
              rows = (int)ceil((rect.max.y - rect.min.y) / PROBE_STEP);
    double low = INFINITY, high = -INFINITY;
    for (int j = 0; j <= rows; j++) {
        for (int i = 0; i <= cols; i++) {
            const lv_vec2 p = point_of(plot->transform, lv_lerp(rect.min.x, rect.max.x, i / (double)cols),
                                       lv_lerp(rect.min.y, rect.max.y, j / (double)rows));
            const double z = lv_settlement_dry_height(settlement, p);
            lv_vec2 to_road;
            if (isnan(z) || (gap >= 0 && (lv_settlement_is_occupied(settlement, p, gap) ||
                                          lv_roads_nearest(settlement, p, LV_ROAD_HALF_WIDTH - 0.5, &to_road))))
                return NAN;
            low = lv_min(low, z);
            high = lv_max(high, z);
        }
    }
    // The samples only reject a plot quickly. The ground between them may be higher or lower, so the exact range is
    // checked too.
    return high - low <= max_relief && lv_oriented_rect_heights(&settlement->heightfield, plot, &low, &high) &&
                   high - low <= max_relief
               ? high
               : NAN;
}

// The radius in metres around its origin that an instance needs to itself.
static double clearance_of(lv_builtin model) {
    if (!lv_builtin_is_building(lv_builtin_id(model)))
        return LV_EXCLUSION_MARGIN;
    const lv_rect rect = lv_builtin_footprint(model);
    return lv_max(lv_vec2_length(rect.min), lv_vec2_length(rect.max));
}

static void add_instance(builder *b, lv_kind kind, lv_builtin model, lv_transform transform, double z) {
    transform.origin.z = z;
    const lv_instance instance = {
        .kind = kind, .model = lv_builtin_id(model), .transform = transform, .scale = 1, .name = b->village->name};
    const lv_listed_instance listed = {.instance = instance,
                                       .key = b->settlement->listed.count,
                                       .footprint = {.transform = transform,
                                                     .rect = lv_builtin_is_building(instance.model)
                                                                 ? lv_builtin_footprint(model)
                                                                 : (lv_rect){{0, 0}, {0, 0}}},
                                       .clearance = clearance_of(model),
                                       .follows_ground = true};
    b->out_of_memory |= !isnan(z) && !LV_PUSH(&b->settlement->listed, listed);
}

static void occupy(builder *b, lv_oriented_rect rect) {
    b->out_of_memory |= !LV_PUSH(&b->settlement->occupied, rect);
}

static void place_on_ground(builder *b, lv_builtin model, lv_vec2 at, double heading) {
    add_instance(b, LV_KIND_OBJECT, model, transform_at(at, heading), lv_settlement_dry_height(b->settlement, at));
}

static void add_square(builder *b) {
    const double r = LV_PAVING_RADIUS, core = 0.75 * r;
    const lv_transform transform = transform_at(lv_vec3_xy(b->village->position), 0);
    const double z =
        plot_height(b->settlement, &(lv_oriented_rect){transform, {{-r, -r}, {r, r}}}, LV_FOUNDATION_DEPTH / 3, -1);
    add_instance(b, LV_KIND_OBJECT, LV_PAVING, transform, z);
    add_instance(b, LV_KIND_OBJECT, LV_WELL, transform, isnan(z) ? b->village->position.z : z);
    // Two squares at 45 degrees to each other approximate the circle.
    for (int turn = 0; turn <= 45; turn += 45)
        occupy(b, (lv_oriented_rect){transform_at(lv_vec3_xy(transform.origin), turn), {{-core, -core}, {core, core}}});
}

// A fenced yard behind the house, where there is room and the ground is nearly level.
static void add_garden(builder *b, const lv_oriented_rect *house, double heading, lv_builtin model) {
    const int across = (int)((house->rect.max.x - house->rect.min.x) / LV_FENCE_LENGTH + 0.5);
    const double half = across * LV_FENCE_LENGTH / 2, near = house->rect.min.y - 0.4, far = near - GARDEN_DEPTH;
    const lv_oriented_rect garden = {house->transform, {{-half, far}, {half, near}}};
    if (isnan(plot_height(b->settlement, &garden, 0.8, 0.1)))
        return;
    occupy(b, garden);
    for (int i = 0; i < across; i++)
        place_on_ground(b, LV_FENCE, point_of(house->transform, (i + 0.5) * LV_FENCE_LENGTH - half, far), heading);
    for (int i = 0; i < 4; i++) {
        const double y = i < 2 ? near - LV_FENCE_LENGTH / 2 : far + LV_FENCE_LENGTH / 2;
        place_on_ground(b, LV_FENCE, point_of(house->transform, i % 2 ? half : -half, y), heading + 90);
    }
    if (model == LV_BARN || model == LV_FARMHOUSE)
        place_on_ground(b, LV_HAYSTACK, point_of(house->transform, half - 2.2, far + 2.4), heading);
}

static void add_clutter(builder *b, const lv_oriented_rect *house, double heading) {
    const double x = lv_random_below(&b->random, 2) ? house->rect.max.x + 0.7 : house->rect.min.x - 0.7;
    const int count = lv_random_below(&b->random, 4);
    for (int i = 0; i < count; i++) {
        const lv_builtin model = lv_random_below(&b->random, 3) ? LV_BARREL : LV_CRATE;
        place_on_ground(b, model, point_of(house->transform, x, 1.8 - 1.1 * i),
                        heading + lv_random_between(&b->random, -15, 15));
    }
}

// The inn and the chapel come first, and so stand on the square. Town gives way to farms further out.
static lv_builtin choose_house(builder *b, double from_square) {
    static const lv_builtin inner[] = {LV_TOWNHOUSE, LV_TOWNHOUSE, LV_STONE_HOUSE, LV_COTTAGE, LV_FARMHOUSE};
    static const lv_builtin outer[] = {LV_COTTAGE, LV_COTTAGE, LV_FARMHOUSE, LV_BARN, LV_STONE_HOUSE};
    if (b->houses < 2)
        return b->houses ? LV_CHAPEL : LV_INN;
    return (from_square < 0.55 * LV_VILLAGE_RADIUS ? inner : outer)[lv_random_below(&b->random, LV_COUNT(inner))];
}

static bool can_have_cellar(const lv_settlement *settlement, double floor) {
    lv_aabb boxes[LV_BUILTIN_MAX_BOXES];
    bool is_dry = true;
    for (size_t i = lv_builtin_cellar(lv_builtin_id(LV_CELLAR_INN), boxes); i--;)
        is_dry &= !settlement->options.has_water || floor + boxes[i].min.z >= settlement->options.water_level;
    return settlement->options.cellars && is_dry;
}

// The house faces `heading`, with its porch at the verge of the street.
static void try_house(builder *b, lv_vec2 on_street, double heading, double from_square) {
    const lv_builtin model = choose_house(b, from_square);
    const lv_rect footprint = lv_builtin_footprint(model);
    const lv_vec2 origin = lv_vec2_towards(on_street, heading, -(LV_ROAD_HALF_WIDTH + footprint.max.y));
    const lv_oriented_rect rect = {transform_at(origin, heading), footprint};
    const double gap = lv_lerp(1.6, 6, from_square / LV_VILLAGE_RADIUS) * lv_random_between(&b->random, 1, 1.6);
    const double z = plot_height(b->settlement, &rect, LV_FOUNDATION_DEPTH - 0.5, b->houses < 2 ? 1 : gap);
    if (isnan(z))
        return;
    add_instance(b, LV_KIND_BUILDING, model == LV_INN && can_have_cellar(b->settlement, z) ? LV_CELLAR_INN : model,
                 rect.transform, z);
    occupy(b, rect);
    b->houses++;
    if (model != LV_CHAPEL)
        add_clutter(b, &rect, heading);
    if (from_square > 0.3 * LV_VILLAGE_RADIUS && lv_random_below(&b->random, 4))
        add_garden(b, &rect, heading, model);
}

// Tries both sides of a road at `distance` along it from one end.
static void try_street(builder *b, const lv_road *road, bool from_end, double distance) {
    const size_t last = road->points.count - 1;
    double remaining = distance;
    for (size_t i = 0; i < last; i++) {
        const lv_vec2 from = road->points.items[from_end ? last - i : i];
        const lv_vec2 to = road->points.items[from_end ? last - i - 1 : i + 1];
        const double length = lv_vec2_distance(from, to);
        if (remaining < length) {
            for (int side = -90; side <= 90; side += 180)
                try_house(b, lv_vec2_lerp(from, to, remaining / length), lv_heading_of(lv_vec2_sub(to, from)) + side,
                          distance);
            return;
        }
        remaining -= length;
    }
}

bool lv_village_build(lv_settlement *settlement, size_t village) {
    builder b = {.settlement = settlement,
                 .village = &settlement->villages.items[village],
                 .random = lv_random_at(settlement->options.seed + 2, (int)village, 0)};
    add_square(&b);
    // All streets grow outwards together, so that none takes the space of another.
    for (int step = 0; FIRST_HOUSE + step * HOUSE_STEP < LV_VILLAGE_RADIUS; step++) {
        for (size_t i = 0; i < 2 * settlement->roads.count; i++) {
            const lv_road *road = &settlement->roads.items[i / 2];
            const lv_vec2 end = road->points.items[i % 2 ? road->points.count - 1 : 0];
            if (lv_vec2_distance(end, lv_vec3_xy(b.village->position)) < 1)
                try_street(&b, road, i % 2, FIRST_HOUSE + step * HOUSE_STEP);
        }
    }
    return !b.out_of_memory;
}
