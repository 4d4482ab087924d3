// The windows and doors that are painted on facades. Positions are in metres: x from the middle of the bay, and y up
// from the floor. Shadows are painted in, as if the light came from above.
#include "model/builtin/textures.h"

#define TEXEL (LV_BAY_SIZE / 256) // metres, over which an edge is blended

static const lv_vec3 PAINT = {0.97, 0.97, 0.95}, DRESSED_STONE = {0.86, 0.85, 0.82}, IRON = {0.16, 0.16, 0.17},
                     OAK = {0.47, 0.31, 0.19}, GREEN = {0.3, 0.46, 0.38}, SHADOW = {0, 0, 0};

// One texel, as it is being painted.
typedef struct texel {
    lv_vec2 at;
    lv_vec3 colour;
} texel;

// A rectangle that is centred on the bay.
static lv_rect centred(double width, double bottom, double top) {
    return (lv_rect){{-width / 2, bottom}, {width / 2, top}};
}

// Metres inside the rectangle; negative outside.
static double depth_in(const texel *t, lv_rect r) {
    return lv_min(lv_min(t->at.x - r.min.x, r.max.x - t->at.x), lv_min(t->at.y - r.min.y, r.max.y - t->at.y));
}

static void fill(texel *t, lv_rect r, lv_vec3 colour, double opacity) {
    t->colour = lv_vec3_lerp(t->colour, colour, opacity * lv_clamp(depth_in(t, r) / TEXEL + 0.5, 0, 1));
}

// Something that stands out from the wall, with its shadow under it.
static void emboss(texel *t, lv_rect r, lv_vec3 colour, double shadow) {
    const lv_rect under = {{r.min.x, r.min.y - shadow}, {r.max.x + shadow / 3, r.max.y - shadow / 2}};
    t->colour = lv_vec3_lerp(t->colour, SHADOW, 0.45 * lv_smoothstep(-shadow / 2, shadow / 2, depth_in(t, under)));
    fill(t, r, colour, 1);
}

// The shadow of a reveal, inside the top and the sides of an opening.
static void recess(texel *t, lv_rect r) {
    const double side = lv_min(t->at.x - r.min.x, r.max.x - t->at.x);
    fill(t, r, SHADOW, 0.55 * lv_max(lv_smoothstep(0.17, 0.02, r.max.y - t->at.y), 0.7 * lv_smoothstep(0.06, 0, side)));
}

// A framed opening with panes that reflect the sky.
static void glaze(texel *t, lv_rect r, int across, int up, lv_vec3 frame, double bar) {
    const lv_rect glass = lv_rect_grow(r, -bar / 2);
    const lv_vec2 size = {(glass.max.x - glass.min.x) / across, (glass.max.y - glass.min.y) / up};
    const lv_vec2 corner = {glass.min.x + size.x * lv_clamp(floor((t->at.x - glass.min.x) / size.x), 0, across - 1),
                            glass.min.y + size.y * lv_clamp(floor((t->at.y - glass.min.y) / size.y), 0, up - 1)};
    const double sky = lv_smoothstep(-0.1, 1.2, (t->at.y - r.min.y - 0.3 * t->at.x) / (r.max.y - r.min.y));
    fill(t, r, frame, 1);
    fill(t, lv_rect_grow((lv_rect){corner, lv_vec2_add(corner, size)}, -bar / 2),
         lv_vec3_lerp((lv_vec3){0.09, 0.11, 0.14}, (lv_vec3){0.4, 0.52, 0.66}, sky), 1);
    recess(t, r);
}

static void add_sill(texel *t, lv_rect window, lv_vec3 colour) {
    emboss(t, centred(2 * window.max.x + 0.2, window.min.y - 0.08, window.min.y), colour, 0.07);
}

static void add_shutters(texel *t, lv_rect window, lv_vec3 colour) {
    texel half = {{fabs(t->at.x), t->at.y}, t->colour};
    const lv_rect leaf = {{window.max.x + 0.02, window.min.y}, {window.max.x + 0.42, window.max.y}};
    emboss(&half, leaf, colour, 0.04);
    fill(&half, lv_rect_grow(leaf, -0.055), SHADOW, 0.22 + 0.16 * sin(t->at.y * 2 * LV_PI / 0.075));
    t->colour = half.colour;
}

static void paint_house(texel *t, lv_vec3 frame, lv_vec3 lintel, const lv_vec3 *shutters) {
    const lv_rect window = centred(shutters ? 0.96 : 1.2, 0.95, 2.3);
    emboss(t, centred(2 * window.max.x + 0.3, window.max.y, window.max.y + 0.18), lintel, 0.015);
    glaze(t, window, 2, 3, frame, 0.045);
    if (shutters)
        add_shutters(t, window, *shutters);
    add_sill(t, window, DRESSED_STONE);
}

static void paint_balcony(texel *t) {
    const lv_rect railing = centred(1.9, 0.22, 1.2);
    emboss(t, centred(2 * LV_BAY_SIZE, 0.1, 0.2), PAINT, 0.04);
    glaze(t, centred(1.5, 0.2, 2.4), 2, 1, PAINT, 0.06);
    fill(t, centred(1.42, 2.08, 2.36), (lv_vec3){0.62, 0.58, 0.5}, 0.9 + 0.1 * sin(t->at.y * 2 * LV_PI / 0.06));
    recess(t, centred(1.5, 0.2, 2.4));
    emboss(t, centred(2, 0.1, 0.23), DRESSED_STONE, 0.08);
    fill(t, railing, IRON, lv_smoothstep(0.02, 0.008, fabs(remainder(t->at.x, 0.117))));
    emboss(t, centred(1.9, 1.17, 1.22), IRON, 0.02);
}

static void paint_shop(texel *t) {
    emboss(t, centred(2.3, 0.05, 2.75), (lv_vec3){0.3, 0.22, 0.17}, 0.03);
    glaze(t, centred(2.1, 0.5, 2.25), 2, 1, OAK, 0.06);
    const bool is_stripe = remainder(t->at.x, 0.33) > 0;
    const double hem = 2.2 - 0.04 * fabs(sin(t->at.x * LV_PI / 0.165));
    emboss(t, centred(2.31, hem, 2.62),
           lv_vec3_scale(is_stripe ? (lv_vec3){0.68, 0.2, 0.18} : PAINT, t->at.y < 2.3 ? 0.78 : 1), 0.14);
}

// The sides close in towards a point. The texture is shown twice as tall as this.
static void paint_lancet(texel *t) {
    const double arch = sqrt(lv_clamp((2.5 - t->at.y) / 0.45, 0, 1));
    if (arch > 0)
        fill(t, centred(1.15 * arch, 0.9, 2.5), DRESSED_STONE, 1);
    if (arch > 0.4)
        glaze(t, centred(1.15 * arch - 0.3, 0.98, 2.42), 1, 8, IRON, 0.02);
}

// The texture is the whole door with its frame.
static void paint_door(texel *t) {
    const lv_rect leaf = centred(1.04, 0.06, 2.14);
    const lv_vec3 wood = lv_vec3_multiply(t->colour, lv_vec3_scale(OAK, 1.25));
    t->colour = DRESSED_STONE;
    fill(t, leaf, wood, 1);
    glaze(t, centred(0.64, 1.4, 1.92), 2, 2, lv_vec3_scale(OAK, 0.8), 0.035);
    fill(t, (lv_rect){{0.36, 1.02}, {0.46, 1.06}}, (lv_vec3){0.85, 0.72, 0.4}, 1);
    recess(t, leaf);
}

lv_builtin_surface lv_facade_wall(lv_builtin_surface facade) {
    return facade == LV_FACADE_STONE || facade == LV_FACADE_LANCET ? LV_MASONRY
           : facade == LV_FACADE_BRICK                             ? LV_BRICKS
           : facade == LV_FACADE_TIMBER                            ? LV_PLANKS
           : facade >= LV_FACADE_PLASTER                           ? LV_PLASTER
                                                                   : facade;
}

lv_rgba lv_facade_paint(lv_builtin_surface facade, lv_rgba wall, double u, double v) {
    const lv_vec2 size = facade == LV_DOOR ? LV_DOOR_SIZE : (lv_vec2){LV_BAY_SIZE, LV_BAY_SIZE};
    texel t = {{(u - 0.5) * size.x, (1 - v) * size.y}, lv_rgba_fractions(wall)};
    if (facade == LV_DOOR)
        paint_door(&t);
    else if (facade == LV_FACADE_PLASTER)
        paint_house(&t, PAINT, DRESSED_STONE, &GREEN);
    else if (facade == LV_FACADE_STONE)
        paint_house(&t, lv_vec3_scale(OAK, 1.3), OAK, &OAK);
    else if (facade == LV_FACADE_FLATS)
        paint_balcony(&t);
    else if (facade == LV_FACADE_GLASS)
        glaze(&t, centred(2 * LV_BAY_SIZE, 0.85, 2.6), 4, 1, (lv_vec3){0.36, 0.37, 0.39}, 0.06);
    else if (facade == LV_FACADE_LANCET)
        paint_lancet(&t);
    else if (facade == LV_FACADE_SHOP)
        paint_shop(&t);
    else
        paint_house(&t, PAINT, DRESSED_STONE, NULL);
    return (lv_rgba){lv_image_byte(t.colour.x), lv_image_byte(t.colour.y), lv_image_byte(t.colour.z), UINT8_MAX};
}
