#include "layers/features/building.h"

#include "layers/features/meaning.h"
#include "layers/features/polygon.h"
#include "terrain/crossings.h"
#include "world/climate.h"

// Metres.
#define MIN_AREA 0.25           // squared
#define UPLAND_BELT 1400.0      // below the tree line
#define MAX_SOLID_DEPTH 1.0     // a solid's base agrees with the land from this far below its lowest ground
#define MAX_SOLID_CLEARANCE 0.3 // to this far above its highest
#define MAX_TRIM 0.1            // by which a door or a cornice stands out

lv_site lv_site_of(const lv_terrain *terrain) {
    const lv_climate climate = lv_climate_of(terrain);
    const bool has_relief = climate.snow_line > climate.tree_line;
    return (lv_site){terrain, has_relief ? lv_max(climate.tree_line - UPLAND_BELT * terrain->exaggeration,
                                                  terrain->datum + 500 * terrain->exaggeration)
                                         : INFINITY};
}

// Zero is how a table says that it does not know. NaN if the tags give none, and infinite if they give nonsense.
static double tagged_height(lv_tags tags) {
    const char *text = lv_tag_or(tags, "height", NULL);
    if (!text)
        text = lv_tag_or(tags, "building:height", lv_tag_or(tags, "measuredheight", NULL));
    double height = lv_tag_length(text);
    if (isnan(height) || height == 0)
        height = LV_LEVEL_HEIGHT * lv_tag_levels(tags);
    return height == 0 ? NAN : height < 0 ? INFINITY : height;
}

static lv_rect plan_of(const lv_building *building, const lv_outline *outline) {
    const lv_vec2 north = lv_vec2_towards((lv_vec2){0}, building->heading, 1);
    lv_rect plan = LV_EMPTY_RECT;
    for (lv_edge e = {0}; lv_outline_next_edge(outline, &e);) {
        const lv_vec2 offset = lv_vec2_sub(e.from, lv_vec3_xy(building->origin));
        const lv_vec2 local = {lv_vec2_cross(offset, north), lv_vec2_dot(offset, north)};
        plan = lv_rect_union(plan, (lv_rect){local, local});
    }
    return plan;
}

static lv_feature_fault check_shape(lv_building *building, const lv_outline *all) {
    for (lv_edge e = {0}; lv_outline_next_edge(all, &e);)
        if (!(lv_vec2_length(e.from) < LV_MAX_COORDINATE))
            return LV_FEATURE_OFF_LAND;
    const lv_rect bounds = lv_outline_bounds(all);
    lv_vec2 inner;
    if (!(lv_max(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y) <= LV_MAX_BUILDING_WIDTH))
        return LV_FEATURE_ABSURD_SIZE;
    if (building->body.feature->type == LV_FEATURE_AREA && lv_outline_has_crossing(all))
        return LV_FEATURE_CROSSING;
    if (lv_outline_area(&building->footprint) < MIN_AREA || !lv_outline_inner_point(&building->footprint, &inner))
        return LV_FEATURE_NO_AREA;
    building->origin = (lv_vec3){inner.x, inner.y, 0};
    building->heading = lv_outline_heading(all);
    building->plan = plan_of(building, all);
    return LV_FEATURE_SOUND;
}

static bool find_ground(lv_building *building, const lv_heightfield *heightfield, double *highest) {
    building->origin.z = INFINITY;
    *highest = -INFINITY;
    for (lv_edge e = {0}; lv_outline_next_edge(&building->footprint, &e);)
        if (!lv_crossings_height_range(heightfield, e.from, e.to, &building->origin.z, highest))
            return false;
    return true;
}

// Sets the lift, and returns the height from the lowest ground to the top.
static double stand_solid(lv_building *building, const lv_terrain *terrain, double rise) {
    const lv_outline faces = lv_feature_outline(building->file, building->body.feature);
    double base = INFINITY, top = -INFINITY;
    for (const lv_ring *ring = faces.rings; ring < faces.rings + faces.ring_count; ring++) {
        for (size_t i = ring->first; i < ring->first + ring->count; i++) {
            base = lv_min(base, building->file->heights.items[i]);
            top = lv_max(top, building->file->heights.items[i]);
        }
    }
    const double own = terrain->datum + terrain->exaggeration * base - building->origin.z;
    const bool agrees = terrain->exaggeration > 0 && own >= -MAX_SOLID_DEPTH && own <= rise + MAX_SOLID_CLEARANCE;
    const double height = top - base, start = lv_max(agrees ? own : 0, rise + lv_min(height, LV_MIN_HEADROOM) - height);
    building->lift = start - base;
    building->body.lowest = (float)start;
    return start + height;
}

lv_feature_fault lv_building_stand(lv_building *building, lv_feature_file *file, const lv_site *site) {
    const lv_feature *feature = building->body.feature;
    const bool is_solid = feature->type == LV_FEATURE_SOLID;
    if (feature->type != LV_FEATURE_AREA && !is_solid)
        return feature->type == LV_FEATURE_LINES ? LV_FEATURE_OPEN_RING : LV_FEATURE_DAMAGED;
    const lv_outline all = lv_feature_outline(file, feature);
    if (!lv_rects_overlap(lv_outline_bounds(&all), lv_grid_rect(&site->terrain->heightfield.grid)))
        return LV_FEATURE_OFF_LAND;
    building->file = file;
    building->footprint = is_solid ? building->footprint : all;
    lv_feature_fault fault = is_solid ? LV_FEATURE_SOUND : lv_area_normalise(file, feature);
    fault = fault ? fault : check_shape(building, &all);
    double highest;
    if (fault || !find_ground(building, &site->terrain->heightfield, &highest))
        return fault ? fault : LV_FEATURE_OFF_LAND;
    const double rise = highest - building->origin.z, tagged = is_solid ? NAN : tagged_height(feature->tags);
    const double height = is_solid        ? stand_solid(building, site->terrain, rise)
                          : isnan(tagged) ? LV_DEFAULT_BUILDING_HEIGHT
                                          : tagged;
    if (!(height - building->body.lowest <= LV_MAX_BUILDING_HEIGHT))
        return LV_FEATURE_ABSURD_HEIGHT;
    building->body.highest = (float)rise;
    building->body.top = building->top = (float)(is_solid ? height : lv_max(height, rise + LV_MIN_HEADROOM));
    building->body.is_grounded = true;
    building->body.style =
        lv_building_style_of(feature, (lv_building_traits){lv_outline_area(&building->footprint), height, file->is_osm,
                                                           building->origin.z > site->upland});
    return LV_FEATURE_SOUND;
}

bool lv_solid_footprint(const lv_feature_file *file, const lv_feature *solid, lv_arena *arena, lv_outline *footprint) {
    const lv_outline all = lv_feature_outline(file, solid);
    lv_ring *rings = lv_arena_alloc(arena, all.ring_count, sizeof *rings);
    *footprint = (lv_outline){all.points, rings};
    bool looks_up = false;
    for (const lv_ring *ring = all.rings; rings && ring < all.rings + all.ring_count; ring++) {
        const double area = lv_outline_area(&(lv_outline){all.points, ring, 1});
        looks_up = ring->is_hole ? looks_up : area > 0.01;
        if (looks_up && (area < 0) == ring->is_hole)
            rings[footprint->ring_count++] = *ring;
    }
    return rings != NULL;
}

lv_volume lv_building_adopt(lv_building *whole, const lv_building *part) {
    const lv_tags tags = part->body.feature->tags;
    const double lowest = part->origin.z - whole->origin.z, highest = lowest + part->body.highest;
    const double height = isnan(tagged_height(tags)) ? whole->body.top : tagged_height(tags);
    double bottom = lv_tag_length(lv_tag_or(tags, "min_height", NULL));
    if (isnan(bottom))
        bottom = LV_LEVEL_HEIGHT * lv_tag_length(lv_tag_or(tags, "building:min_level", NULL));
    lv_volume volume = {part->body.feature, lv_part_style_of(tags, &whole->body.style)};
    volume.is_grounded = !(bottom > 0 && bottom < height);
    volume.lowest = (float)(volume.is_grounded ? lowest : bottom);
    volume.highest = (float)(volume.is_grounded ? highest : bottom);
    volume.top = (float)(volume.is_grounded ? lv_max(height, highest + lv_min(height, LV_MIN_HEADROOM)) : height);
    whole->top = (float)lv_max(whole->top, volume.top);
    whole->plan = lv_rect_union(whole->plan, plan_of(whole, &part->footprint));
    return volume;
}

lv_aabb lv_building_bounds(const lv_building *building) {
    double bottom = lv_min(building->body.lowest, 0);
    for (size_t i = 0; i < building->part_count; i++)
        bottom = lv_min(bottom, building->parts[i].lowest);
    const bool may_have_eaves = building->part_count || building->body.style.shape;
    return lv_aabb_from_rect(lv_rect_grow(building->plan, may_have_eaves ? LV_MAX_EAVES + 0.01 : MAX_TRIM),
                             bottom - LV_WALL_DEPTH - 0.01, building->top + 0.01);
}
