#include "layers/dat/towns.h"

#include <stdio.h>

#include "terrain/sampler.h"

// Where a traveller arrives, from the list of locations of ACViewer (github.com/ACEmulator/ACViewer).
// Holtburg, the best known, is first, so that the camera starts there.
static const struct {
    const char *name;
    uint16_t landblock;
    lv_vec2 local;
    double heading;
} TOWNS[LV_TOWN_COUNT] = {
    {"Holtburg", 0xA9B4, {84, 7.1}, 9},
    {"Al-Arqas", 0x8F58, {183.851, 60.183}, 90},
    {"Al-Jalima", 0x8588, {120.359, 95.47}, 0},
    {"Arwic", 0xC6A9, {46.805, 4.219}, 0},
    {"Ayan Baqur", 0x1133, {88.1, 166.2}, 0},
    {"Baishi", 0xCE41, {12.6, 152.8}, 246},
    {"Cragstone", 0xBB9F, {169.358, 168.251}, 109},
    {"Eastham", 0xCE94, {151.053, 112.61}, 319},
    {"Fort Tethana", 0x2681, {77.7, 108.1}, 243},
    {"Glenden Wood", 0xA0A4, {96.302, 119.847}, 90},
    {"Hebian-to", 0xE64E, {138.304, 161.905}, 45},
    {"Lytelthorpe", 0xC080, {11.723, 155.56}, 227},
    {"Mayoi", 0xE632, {107.417, 10.763}, 260},
    {"Nanto", 0xE63E, {96.96, 37.722}, 180},
    {"Plateau Village", 0x49B7, {100.1, 20.8}, 252},
    {"Qalaba'r", 0x9722, {168.354, 24.618}, 315},
    {"Rithwic", 0xC98C, {113.666, 190.259}, 270},
    {"Samsur", 0x977B, {25.811, 73.853}, 43},
    {"Sanamar", 0x33D9, {59.1, 100.3}, 180},
    {"Shoushi", 0xDA55, {84.8, 99}, 0},
    {"Stonehold", 0x64D5, {30, 50}, 65},
    {"Uziz", 0xA260, {182.919, 87.934}, 223},
    {"Yanshi", 0xB46F, {75.2, 124.1}, 0},
    {"Yaraq", 0x7D64, {31.9, 104.6}, 110},
    {"Zaikhal", 0x8090, {64.863, 55.687}, 317},
};

size_t lv_dat_find_towns(const lv_heightfield *heightfield, lv_place places[LV_TOWN_COUNT]) {
    size_t count = 0;
    for (size_t i = 0; i < LV_TOWN_COUNT; i++) {
        const lv_vec2 block = {TOWNS[i].landblock >> 8, TOWNS[i].landblock & 0xFF};
        const lv_vec2 p = lv_vec2_add(lv_vec2_scale(block, LV_STANDARD_BLOCK), TOWNS[i].local);
        lv_ground ground;
        if (lv_sample_heightfield(heightfield, p, &ground)) {
            places[count].position = (lv_vec3){p.x, p.y, ground.z};
            places[count].heading = TOWNS[i].heading;
            snprintf(places[count++].name, LV_PLACE_NAME_SIZE, "%s", TOWNS[i].name);
        }
    }
    return count;
}
