// Compares the texture splatting of dat terrain, rendered with real GL, with a simple CPU compositor.
#include "layers/dat/terrain_layers.h"
#include "math/random.h"
#include "support/dat_worlds.h"
#include "support/offscreen.h"
#include "support/synthetic_world.h"

enum { SIDE = 32, TYPES = 5, MASKS = 8, TEXTURE = 0x05000100, IMAGE = 0x06000100, BX = 254, BY = 253 };

// The images are noise, so a wrong rotation, flip, repeat or offset shows in nearly every pixel. Images 0 to 4 are the
// terrain types, followed by the road and the masks.
static uint8_t texel(int image, int x, int y, int channel) {
    const int period = image == 2 ? SIDE / 2 : SIDE; // image 2 repeats twice, so its second mip is used
    const lv_random at =
        lv_random_at((uint64_t)image, image == 2 ? x / 2 % period : x, image == 2 ? y / 2 % period : y);
    return (uint8_t)(at.state >> 8 * channel);
}

static record image_record(int image) {
    const bool is_mask = image > TYPES;
    record r = new_record(IMAGE + (uint32_t)image);
    const uint32_t head[] = {0, SIDE, SIDE, is_mask ? 244 : 243, SIDE * SIDE * (is_mask ? 1 : 3)};
    for (size_t i = 0; i < LV_COUNT(head); i++)
        put_u32(&r, head[i]);
    for (int i = 0; i < SIDE * SIDE; i++)
        for (int channel = 0; channel < (is_mask ? 1 : 3); channel++)
            put_u8(&r, texel(image, i % SIDE, i / SIDE, channel));
    return r;
}

typedef struct test_terrain {
    lv_dat_landblock bytes;
    lv_dat_terrain_layers layers;
} test_terrain;

// One flat landblock at the far corner of the map, with random types and roads, under a light that is all ambient.
static lv_world *open_test_terrain(test_terrain *terrain, uint64_t seed, lv_dat_sky_key light) {
    lv_random random = {seed};
    terrain->bytes = (lv_dat_landblock){0};
    for (int i = 0; i < 81; i++) {
        const int type = lv_random_below(&random, seed % 2 ? TYPES : 2);
        terrain->bytes.terrain[i] = (uint16_t)(type << 2 | (lv_random_below(&random, 5) < 2));
    }
    lv_dat_mask masks[MASKS] = {{8}, {8}, {8}, {8}, {9}, {9}, {10}, {8}};
    for (uint32_t i = 0; i < MASKS; i++)
        masks[i].texture = TEXTURE + TYPES + 1 + i;
    lv_dat_region region = {.sky = {1, &(lv_dat_day_group){.key_count = 1, .keys = &light}},
                            .masks = {{4, masks}, {1, masks + 4}, {3, masks + 5}}};
    for (uint32_t type = 0; type <= TYPES; type++)
        region.grounds[type < TYPES ? type : LV_DAT_ROAD] = (lv_dat_terrain_texture){TEXTURE + type, type == 2 ? 2 : 1};
    lv_dat_terrain_layers_of(&region, &terrain->layers);

    record records[2 * (TYPES + 1 + MASKS) + 1] = {region_of(&region, 36)};
    for (uint32_t i = 0; i < TYPES + 1 + MASKS; i++) {
        records[1 + 2 * i] = surface_texture_record(TEXTURE + i, 0, IMAGE + i);
        records[2 + 2 * i] = image_record((int)i);
    }
    write_dat(PORTAL_FILE, LV_DAT_PORTAL, records, LV_COUNT(records));
    WRITE_DAT(CELL_FILE, LV_DAT_CELL, landblock_of(BX, BY, &terrain->bytes));
    static warnings warned;
    return open_world(".", &warned);
}

#define FULL_LIGHT ((lv_dat_sky_key){.ambient_brightness = 1, .ambient_colour = {255, 255, 255}})

// The game's own arithmetic.
static int blend(int below, int layer, int mask) {
    const int weight = mask > 128 ? mask + 1 : mask;
    return (weight * below + (256 - weight) * layer) >> 8;
}

// One channel of the pixel in column x and row y of the landblock, at SIDE pixels to a cell, with north at the top.
static int composite(const test_terrain *terrain, int x, int y, int channel) {
    const lv_layer_stack stack =
        lv_dat_layer_stack(&terrain->layers, lv_dat_pal_code(&terrain->bytes, x / SIDE, 7 - y / SIDE));
    const int u = x % SIDE, v = y % SIDE, last = SIDE - 1;
    const int rotated[4][2] = {{u, v}, {last - v, u}, {last - u, last - v}, {v, last - u}};
    int value = 0;
    for (int i = 0; i < stack.count; i++) {
        const lv_terrain_layer layer = stack.layers[i];
        const int repeats = layer.type == 2 ? 2 : 1;
        const int colour =
            texel(layer.type == LV_DAT_ROAD ? TYPES : layer.type, u * repeats % SIDE, v * repeats % SIDE, channel);
        value = i ? blend(value, colour, texel(TYPES + layer.mask, rotated[layer.turns][0], rotated[layer.turns][1], 0))
                  : colour;
    }
    return value;
}

static void the_compositor_has_its_known_values(void **state) {
    assert_int_equal(blend(200, 40, 64), 80);
    assert_int_equal(blend(200, 40, 192), 160);
}

static void shoot_block(offscreen_fixture *s, int pixels) {
    shoot(s, top(192 * BX, 192 * BY, 192 * (BX + 1), 192 * (BY + 1)), pixels, pixels);
}

static int channel_of(lv_rgba pixel, int channel) {
    return channel == 0 ? pixel.r : channel == 1 ? pixel.g : pixel.b;
}

static void every_pixel_matches_the_cpu_compositor(void **state) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        test_terrain terrain;
        offscreen_fixture s = open_offscreen(state, open_test_terrain(&terrain, seed, FULL_LIGHT));
        shoot_block(&s, 8 * SIDE);
        for (int i = 0; i < 3 * 64 * SIDE * SIDE; i++) {
            const int x = i / 3 % (8 * SIDE), y = i / 3 / (8 * SIDE);
            const int drawn = channel_of(*lv_image_at(&s.shot.image, x, y), i % 3),
                      wanted = composite(&terrain, x, y, i % 3);
            CHECK(abs(drawn - wanted) <= 6, "seed %d, pixel %d, %d: %d, not %d", (int)seed, x, y, drawn, wanted);
        }
        close_offscreen(&s);
    }
}

// Without filtering, the noise would be wrong by tens of levels.
static void from_afar_a_pixel_is_the_mean_of_what_it_covers(void **state) {
    test_terrain terrain;
    offscreen_fixture s = open_offscreen(state, open_test_terrain(&terrain, 1, FULL_LIGHT));
    for (int pixels = 8; pixels <= 32; pixels *= 2) {
        shoot_block(&s, pixels);
        const int span = 8 * SIDE / pixels;
        for (int i = 0; i < pixels * pixels; i++) {
            int sum = 0;
            for (int k = 0; k < span * span; k++)
                sum += composite(&terrain, i % pixels * span + k % span, i / pixels * span + k / span, 1);
            assert_near(s.shot.image.pixels[i].g, (double)sum / (span * span), 16);
        }
    }
    close_offscreen(&s);
}

static void terrain_takes_the_sun_and_its_own_ambient(void **state) {
    test_terrain terrain;
    const lv_dat_sky_key light = {0, 0.8F, 90, 30, {255, 128, 0}, 0.5F, {255, 255, 128}};
    offscreen_fixture s = open_offscreen(state, open_test_terrain(&terrain, 2, light));
    shoot_block(&s, 8 * SIDE);
    for (int i = 0; i < 3 * 8 * SIDE; i++)
        assert_near(channel_of(s.shot.image.pixels[i / 3], i % 3),
                    composite(&terrain, i / 3, 0, i % 3) * ((double[]){0.9, 0.7, 0.25})[i % 3], 6);
    close_offscreen(&s);
}

// A ridge runs along the edge between two landblocks. Normals computed within each landblock would make a sharp line.
static void light_is_smooth_across_the_edge_of_a_landblock(void **state) {
    lv_dat_landblock west = {0}, east = {0};
    for (int i = 0; i < 81; i++) {
        west.height[i] = (uint8_t)(4 * (i / 9));
        east.height[i] = (uint8_t)(32 - 4 * (i / 9));
    }
    lv_dat_region region = plain_region(TEXTURE);
    region.sky =
        (lv_dat_sky){1, &(lv_dat_day_group){.key_count = 1, .keys = &(lv_dat_sky_key){0, 1, 90, 45, {255, 255, 255}}}};
    WRITE_DAT(CELL_FILE, LV_DAT_CELL, landblock_of(1, 1, &west), landblock_of(2, 1, &east));
    WRITE_DAT(PORTAL_FILE, LV_DAT_PORTAL, surface_texture_record(TEXTURE, 0, IMAGE),
              surface_texture_record(TEXTURE + 1, 0, IMAGE), plain_image_record(IMAGE, 0xFFFFFFFF),
              region_of(&region, 36));
    warnings warned;
    offscreen_fixture s = open_offscreen(state, open_world(".", &warned));
    shoot(&s, top(352, 300, 416, 301), 64, 1);
    const lv_rgba *row = s.shot.image.pixels;
    assert_in_range(row[63].r - row[0].r, 150, 255);
    for (int x = 1; x < 64; x++)
        assert_near(row[x].r, row[x - 1].r, 6);
    close_offscreen(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_compositor_has_its_known_values),
        cmocka_unit_test(every_pixel_matches_the_cpu_compositor),
        cmocka_unit_test(from_afar_a_pixel_is_the_mean_of_what_it_covers),
        cmocka_unit_test(terrain_takes_the_sun_and_its_own_ambient),
        cmocka_unit_test(light_is_smooth_across_the_edge_of_a_landblock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
