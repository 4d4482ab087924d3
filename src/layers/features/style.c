#include "layers/features/style.h"

#include <float.h>

#include "layers/features/meaning.h"
#include "math/random.h"

// The largest building that may get a pitched roof without a tag.
#define MAX_HOUSE_AREA 1100.0 // square metres
#define MAX_HOUSE_HEIGHT 16.0

#define MIN_FLATS_HEIGHT 11.0
#define MIN_TOWER_HEIGHT 40.0
#define MAX_SHED_AREA 16.0

#define PICK(list, random) (list)[lv_random_below(random, (int)LV_COUNT(list))]

static const uint32_t PLASTERS[] = {0xFFF8EA, 0xFFF1D6, 0xFCE2AE, 0xF6D8C0, 0xF2EEE6, 0xEBD9B4, 0xF4CDA0, 0xE4E6DC},
                      STONES[] = {0xF0DEBC, 0xDDD0B8, 0xD2C4AE, 0xE2CFAE}, BRICKS[] = {0xD08868, 0xBC7458, 0xDCA47C},
                      TIMBERS[] = {0xB08858, 0x9A7048, 0xB8705A}, CONCRETES[] = {0xE4E2DC, 0xD2D6DA, 0xEEE8DA},
                      TILES[] = {0xD07850, 0xC85E42, 0xB4583E, 0xC8845C, 0xA8604A},
                      SLATES[] = {0x7C8896, 0x6E7480, 0x848488, 0x74706E}, FELTS[] = {0xB0ACA4, 0x9C9C9C, 0xB8AC9C};

double lv_tag_levels(lv_tags tags) {
    // A Shapefile cuts names to ten letters, and Overture has its own.
    static const char *const keys[] = {"building:levels", "building_levels", "building_l", "building:l", "num_floors"};
    const char *text = NULL;
    for (size_t i = 0; !text && i < LV_COUNT(keys); i++)
        text = lv_tag_or(tags, keys[i], NULL);
    return lv_tag_length(text);
}

// A tag's colour is paint straight from the tin. On a wall it is weathered.
static void read_colour(lv_tags tags, const char *british, const char *american, uint32_t *tint) {
    uint32_t colour;
    if (!lv_tag_colour(lv_tag_or(tags, british, lv_tag_or(tags, american, NULL)), &colour))
        return;
    *tint = 0;
    for (int shift = 0; shift < 24; shift += 8)
        *tint |= (uint32_t)lv_lerp(colour >> shift & 255, 255, 0.2) << shift;
}

static void read_materials(lv_tags tags, lv_random *random, lv_building_style *style) {
    const char *walls = lv_tag_or(tags, "building:material", NULL), *roof = lv_tag_or(tags, "roof:material", NULL);
    if (style->walls.surface == LV_FACADE_LANCET)
        walls = NULL;
    if (lv_tag_is_any(walls, "brick"))
        style->walls = (lv_builder_material){LV_FACADE_BRICK, PICK(BRICKS, random)};
    else if (lv_tag_is_any(walls, "stone sandstone limestone granite"))
        style->walls = (lv_builder_material){LV_FACADE_STONE, PICK(STONES, random)};
    else if (lv_tag_is_any(walls, "wood timber_framing"))
        style->walls = (lv_builder_material){LV_FACADE_TIMBER, PICK(TIMBERS, random)};
    else if (lv_tag_is_any(walls, "glass mirror metal steel"))
        style->walls = (lv_builder_material){LV_FACADE_GLASS, PICK(CONCRETES, random)};
    else if (lv_tag_is_any(walls, "plaster"))
        style->walls = (lv_builder_material){LV_FACADE_PLASTER, PICK(PLASTERS, random)};
    if (lv_tag_is_any(roof, "slate stone"))
        style->roof = (lv_builder_material){LV_ROOF_TILES, PICK(SLATES, random)};
    else if (lv_tag_is_any(roof, "roof_tiles tile tiles"))
        style->roof = (lv_builder_material){LV_ROOF_TILES, PICK(TILES, random)};
    else if (lv_tag_is_any(roof, "thatch"))
        style->roof = (lv_builder_material){LV_THATCH, 0xD2AE6C};
    else if (lv_tag_is_any(roof, "metal tin metal_sheet copper"))
        style->roof = (lv_builder_material){LV_PLANKS, lv_tag_is_any(roof, "copper") ? 0x80C0A8 : 0xB4BCC4};
    read_colour(tags, "building:colour", "building:color", &style->walls.tint);
    read_colour(tags, "roof:colour", "roof:color", &style->roof.tint);
}

static double read_direction(const char *text) {
    static const char *const points[] = {"n", "nne", "ne", "ene", "e", "ese", "se", "sse",
                                         "s", "ssw", "sw", "wsw", "w", "wnw", "nw", "nnw"};
    for (size_t i = 0; text && i < LV_COUNT(points); i++)
        if (lv_tag_is_any(text, points[i]))
            return 22.5 * (double)i;
    return fmod(lv_tag_length(text), 360);
}

// A shape that is not built takes the nearest that is.
static void read_roof(lv_tags tags, lv_building_style *style) {
    const char *shape = lv_tag_or(tags, "roof:shape", lv_tag_or(tags, "roof_shape", NULL));
    const double levels = lv_tag_levels(tags);
    style->levels = (uint8_t)(levels >= 1 ? lv_min(levels, UINT8_MAX) : 0);
    style->roof_height = style->roof_direction = NAN;
    if (!shape)
        return;
    style->shape = lv_tag_is_any(shape, "gabled pitched gambrel round saltbox")                 ? LV_ROOF_GABLED
                   : lv_tag_is_any(shape, "hipped half-hipped half_hipped side_hipped mansard") ? LV_ROOF_HIPPED
                   : lv_tag_is_any(shape, "pyramidal cone dome onion")                          ? LV_ROOF_PYRAMIDAL
                   : lv_tag_is_any(shape, "skillion lean_to shed")                              ? LV_ROOF_SKILLION
                                                                                                : LV_ROOF_FLAT;
    style->roof_height = (float)lv_min(lv_tag_length(lv_tag_or(tags, "roof:height", NULL)), FLT_MAX);
    style->roof_direction = (float)read_direction(lv_tag_or(tags, "roof:direction", NULL));
    style->is_ridge_across = lv_tag_is_any(lv_tag_or(tags, "roof:orientation", NULL), "across");
}

static lv_builder_material walls_for(const char *use, lv_building_traits traits, lv_random *random) {
    const double roll = lv_random_between(random, 0, 1);
    if (lv_tag_is_any(use, "church chapel cathedral castle ruins"))
        return (lv_builder_material){LV_FACADE_LANCET, PICK(STONES, random)};
    if (lv_tag_is_any(use, "barn stable cowshed shed farm_auxiliary"))
        return (lv_builder_material){LV_PLANKS, PICK(TIMBERS, random)};
    if (traits.area < MAX_SHED_AREA || lv_tag_is_any(use, "garage garages silo storage_tank roof hangar service"))
        return (lv_builder_material){LV_PLASTER, PICK(CONCRETES, random)};
    if (traits.height >= MIN_TOWER_HEIGHT || lv_tag_is_any(use, "office commercial industrial warehouse hospital") ||
        (traits.area > MAX_HOUSE_AREA && roll < 0.5))
        return (lv_builder_material){LV_FACADE_GLASS, PICK(CONCRETES, random)};
    if ((traits.height >= MIN_FLATS_HEIGHT || lv_tag_is_any(use, "apartments hotel")) && roll < 0.7)
        return (lv_builder_material){LV_FACADE_FLATS, PICK(PLASTERS, random)};
    if (roll < (traits.is_upland ? 0.5 : 0.12))
        return (lv_builder_material){LV_FACADE_STONE, PICK(STONES, random)};
    if (roll > 0.85 && !traits.is_upland)
        return (lv_builder_material){LV_FACADE_BRICK, PICK(BRICKS, random)};
    return (lv_builder_material){roll > 0.85 ? LV_FACADE_FLATS : LV_FACADE_PLASTER, PICK(PLASTERS, random)};
}

lv_building_style lv_building_style_of(const lv_feature *feature, lv_building_traits traits) {
    const lv_tags tags = feature->tags;
    const char *use = lv_tag_is_any(lv_tag_or(tags, "amenity", NULL), "place_of_worship")
                          ? "church"
                          : lv_tag_or(tags, "building", "yes");
    lv_random random = {lv_hash((uint64_t)feature->number)};
    const bool is_house = traits.area <= MAX_HOUSE_AREA && traits.height <= MAX_HOUSE_HEIGHT &&
                          lv_tag_is_any(use, "yes house detached semidetached_house terrace residential bungalow cabin "
                                             "hut farm farm_auxiliary barn stable cowshed shed chapel church");
    lv_building_style style = {.walls = walls_for(use, traits, &random)};
    if (is_house && traits.may_guess_roof)
        style.shape = lv_random_below(&random, 3) ? LV_ROOF_GABLED : LV_ROOF_HIPPED;
    read_roof(tags, &style);
    const bool is_slate = lv_random_between(&random, 0, 1) < (traits.is_upland ? 0.8 : 0.2);
    style.roof = !style.shape && feature->type != LV_FEATURE_SOLID
                     ? (lv_builder_material){LV_GRAVEL, PICK(FELTS, &random)}
                     : (lv_builder_material){LV_ROOF_TILES, is_slate ? PICK(SLATES, &random) : PICK(TILES, &random)};
    style.has_chimney = is_house && style.walls.surface >= LV_FACADE_PLASTER && style.walls.surface != LV_FACADE_LANCET;
    style.has_shops = lv_tag_or(tags, "shop", NULL) || lv_tag_is_any(use, "retail supermarket kiosk") ||
                      lv_tag_is_any(lv_tag_or(tags, "amenity", NULL), "restaurant cafe bar pub pharmacy bank");
    read_materials(tags, &random, &style);
    return style;
}

lv_building_style lv_part_style_of(lv_tags tags, const lv_building_style *whole) {
    lv_building_style style = {.walls = whole->walls, .roof = whole->roof};
    read_roof(tags, &style);
    if (!style.shape != !whole->shape)
        style.roof =
            style.shape ? (lv_builder_material){LV_ROOF_TILES, *SLATES} : (lv_builder_material){LV_GRAVEL, *FELTS};
    read_materials(tags, &(lv_random){whole->walls.tint}, &style);
    return style;
}
