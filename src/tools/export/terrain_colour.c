#include "tools/export/terrain_colour.h"

#include "visibility/terrain_textures.h"

// Metres.
#define PATTERN_PERIOD 4096.0
#define CLEAR_DEPTH 6.0           // of the sea, below which nothing shows of the bed
#define LOWEST_ALPINE_RANGE 300.0 // above the foot of the land. Lower hills stay green to the top

static const lv_vec3 LUSH_GRASS = {0.29, 0.44, 0.19}, DRY_GRASS = {0.53, 0.57, 0.30}, HEATH = {0.50, 0.48, 0.30},
                     WOODLAND = {0.19, 0.29, 0.13}, DARK_ROCK = {0.30, 0.30, 0.29}, PALE_ROCK = {0.63, 0.62, 0.57},
                     SNOW = {0.90, 0.91, 0.95}, SAND = {0.83, 0.76, 0.58}, ROAD = {0.62, 0.53, 0.39},
                     SHALLOWS = {0.16, 0.60, 0.62}, DEEP_SEA = {0.05, 0.25, 0.42};

typedef struct texel {
    float r, g, b, a;
} texel;

// The two pixels that a place is between, and its share of the second.
typedef struct straddle {
    int first, second;
    float fraction;
} straddle;

static inline straddle straddle_at(double place, int side, bool repeats) {
    const double part = place - (double)(int64_t)place;
    const double at = (repeats ? part + (part < 0) : lv_clamp(place, 0, 1)) * side + 0.5;
    const int second = (int)at;
    return (straddle){second > 0 ? second - 1 : repeats * (side - 1), second < side ? second : !repeats * (side - 1),
                      (float)(at - second)};
}

static inline float mix_four(int a, int b, int c, int d, float east, float south) {
    const float upper = (float)a + (float)(b - a) * east, lower = (float)c + (float)(d - c) * east;
    return (upper + (lower - upper) * south) * (1.0F / UINT8_MAX);
}

// As GL reads a texture. `width` is the share of it that one colour stands for.
static inline texel read_texture(const lv_mipmaps *mipmaps, lv_vec2 uv, double width, bool repeats) {
    const lv_image *image = mipmaps->levels;
    while (image + 1 < mipmaps->levels + mipmaps->count && width * image->width > 1.5)
        image++;
    const straddle x = straddle_at(uv.x, image->width, repeats), y = straddle_at(uv.y, image->height, repeats);
    const lv_rgba *top = lv_image_at(image, 0, y.first), *bottom = lv_image_at(image, 0, y.second);
    const lv_rgba a = top[x.first], b = top[x.second], c = bottom[x.first], d = bottom[x.second];
    return (texel){
        mix_four(a.r, b.r, c.r, d.r, x.fraction, y.fraction), mix_four(a.g, b.g, c.g, d.g, x.fraction, y.fraction),
        mix_four(a.b, b.b, c.b, d.b, x.fraction, y.fraction), mix_four(a.a, b.a, c.a, d.a, x.fraction, y.fraction)};
}

static lv_vec3 colour_of(texel t) {
    return (lv_vec3){t.r, t.g, t.b};
}

// Round zero. Red is grass, green rock, blue gravel, and alpha soft clouds.
static inline texel pattern_at(const lv_terrain_palette *p, double x, double y, double period) {
    const texel t = read_texture(&p->textures.patterns, (lv_vec2){x / period, y / period}, p->pixel / period, true);
    return (texel){t.r - 0.5F, t.g - 0.5F, t.b - 0.5F, t.a - 0.5F};
}

static lv_vec3 with_road(lv_vec3 colour, const lv_terrain_point *s, texel fine, double grit) {
    const double verge = s->off_road - LV_ROAD_HALF_WIDTH + 1.3 * fine.a + 1.1 * fine.r;
    const double ruts = lv_smoothstep(0.55, 0, fabs(s->off_road - 0.85));
    return lv_vec3_lerp(colour, lv_vec3_scale(ROAD, grit + 0.07 * ruts), lv_smoothstep(0.4, -0.5, verge));
}

static lv_vec3 natural_colour(const lv_terrain_palette *p, const lv_terrain_point *s) {
    const lv_terrain *terrain = p->terrain;
    const lv_grid *grid = &terrain->heightfield.grid;
    const lv_vec3 at = s->position;
    const lv_vec2 sheared = {at.x + 0.6 * at.z, at.y - 0.45 * at.z};
    const texel broad = pattern_at(p, at.x, at.y * grid->cell.x / grid->cell.y,
                                   (lv_max(grid->last_gx, grid->last_gy) + 1) * grid->cell.x / 5);
    const texel middle = pattern_at(p, sheared.y, sheared.x, PATTERN_PERIOD / 53);
    const texel fine = pattern_at(p, sheared.x, sheared.y, PATTERN_PERIOD / 823);

    const double foot = terrain->has_water ? lv_max(p->textures.lowest, terrain->water_level) : p->textures.lowest;
    const double altitude =
        (at.z - foot) / lv_max(p->textures.highest - foot, LOWEST_ALPINE_RANGE) + 0.2 * broad.a + 0.06 * middle.a;
    const double steep = 1 - s->upright + 0.07 * middle.a + 0.16 * middle.g + 0.07 * fine.g + 0.12 * s->bulge;
    const double grit = 1 + 0.4 * fine.b + 0.2 * middle.b;

    lv_vec3 c = lv_vec3_lerp(LUSH_GRASS, DRY_GRASS, lv_clamp(0.42 + 0.9 * broad.a + 0.7 * middle.a + s->bulge, 0, 1));
    c = lv_vec3_lerp(lv_vec3_lerp(c, HEATH, lv_smoothstep(0.3, 0.62, altitude)), WOODLAND, 0.85 * s->wood);
    c = lv_vec3_scale(c, 1 + 0.55 * fine.r + 0.3 * middle.r);
    const lv_vec3 rock =
        lv_vec3_lerp(DARK_ROCK, PALE_ROCK, 0.5 + 1.5 * middle.g + fine.g + 0.6 * broad.g + 0.5 * s->bulge);
    c = lv_vec3_lerp(c, rock, lv_smoothstep(0.2, 0.245, steep + 0.2 * lv_smoothstep(0.5, 0.8, altitude)));
    c = lv_vec3_lerp(c, SNOW, lv_smoothstep(0.8, 0.86, altitude - 0.4 * steep - 0.2 * s->bulge + 0.08));
    if (terrain->has_water) {
        const double above = at.z - terrain->water_level;
        const double beach = lv_smoothstep(2, 1.2, above + 2.4 * middle.a + 1.2 * fine.r + 5 * lv_max(steep - 0.1, 0));
        c = lv_vec3_lerp(c, lv_vec3_scale(SAND, grit * lv_lerp(0.82, 1, lv_smoothstep(0.05, 0.4, above))), beach);
    }
    return lv_vec3_scale(with_road(c, s, fine, grit), 1 + 0.35 * lv_min(s->bulge, 0));
}

static lv_vec3 draped_colour(const lv_terrain_palette *p, const lv_terrain_point *s) {
    const lv_grid *grid = &p->terrain->heightfield.grid;
    const lv_vec2 uv = lv_drape_uv(grid, p->textures.drape.levels,
                                   (lv_vec2){s->position.x / grid->cell.x, s->position.y / grid->cell.y});
    const texel drape = read_texture(&p->textures.drape, uv, p->pixel / (grid->last_gx * grid->cell.x), false);
    return with_road(colour_of(drape), s, (texel){0}, 1);
}

static lv_vec3 layered_colour(const lv_terrain_palette *p, const lv_terrain_point *s) {
    const lv_grid *grid = &p->terrain->heightfield.grid;
    const lv_layer_map *map = &p->textures.map;
    const lv_image *cells = map->colours.levels;
    const lv_vec2 at = {s->position.x / grid->cell.x - grid->first_gx, s->position.y / grid->cell.y - grid->first_gy};
    const int x = (int)lv_clamp(at.x, 0, cells->width - 1), y = (int)lv_clamp(at.y, 0, cells->height - 1);
    const lv_vec2 uv = {at.x - x, 1 - (at.y - y)};
    const double width = p->pixel / grid->cell.x;
    lv_vec3 colour = {0};
    double fraction = 1;
    for (const lv_layer_texel *layer = &map->table.items[map->cells[y * cells->width + x]]; fraction > 0; layer++) {
        lv_vec2 turned = uv;
        for (int i = 0; i < layer->turns; i++)
            turned = (lv_vec2){1 - turned.y, turned.x};
        const double kept =
            layer->mask ? read_texture(&p->textures.masks.layers[layer->mask - 1], turned, width, false).r : 0;
        const texel own = read_texture(&p->textures.types.layers[layer->type], lv_vec2_scale(uv, layer->repeats),
                                       width * layer->repeats, true);
        colour = lv_vec3_add_scaled(colour, colour_of(own), fraction * (1 - kept));
        fraction *= kept;
    }
    return colour;
}

lv_vec3 lv_terrain_colour(const lv_terrain_palette *p, const lv_terrain_point *s) {
    const double depth = p->with_sea && p->terrain->has_water ? p->terrain->water_level - s->position.z : 0;
    const lv_vec3 bed = depth > CLEAR_DEPTH       ? SHALLOWS
                        : p->textures.types.count ? layered_colour(p, s)
                        : p->textures.drape.count ? draped_colour(p, s)
                                                  : natural_colour(p, s);
    if (depth <= 0)
        return bed;
    const lv_vec3 seen = depth > CLEAR_DEPTH ? bed : lv_vec3_lerp(SHALLOWS, bed, exp(-0.75 * depth));
    return lv_vec3_lerp(DEEP_SEA, seen, expf(-0.2F * (float)depth));
}
