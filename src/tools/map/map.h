// Draws a 2D map of a world: hill-shaded terrain, water, roads, buildings, place names and a scale bar. It needs no GL,
// and is safe from any number of threads. It also draws the floor plans of floor_plan.h.
//
//     const lv_map_options options = {.region = {{0, 0}, {2000, 2000}}, .width = 1024, .height = 1024};
//     lv_image image;
//     if (lv_map_draw(world, &options, &image, &err)) {
//         lv_save_png("map.png", &image, &err);
//         lv_image_free(&image);
//     }
#pragma once

#include "image/image.h"
#include "world/world.h"

#define LV_MIN_MAP_SIZE 0.001 // metres along each side of its region

enum { LV_ALL_FLOORS = -1 };

// Points that are marked alike, and their line of the legend.
typedef struct lv_map_dots {
    LV_ARRAY(lv_vec2) points; // in world space
    lv_vec3 colour;
    char label[64];
    int rank; // the legend is in this order
} lv_map_dots;

// Zero is the default for all but the region and the size.
typedef struct lv_map_options {
    lv_rect region; // in world space; the image shows exactly this
    int width, height;
    bool no_labels; // no place names and no scale bar
    lv_log log;     // receives warnings about characters that no font has

    // A room, whose dungeon or building is drawn as a floor plan in place of the outdoors. Floors count upwards from 0.
    uint32_t plan_room;
    int plan_floor;

    const lv_map_dots *dots; // drawn in order
    size_t dot_set_count;
} lv_map_options;

// Chooses the size if it is zero, and then pads the region to that shape, so that pixels are square.
void lv_map_fit_region(lv_map_options *options);

// Makes an opaque image with north at the top, which the caller frees. On failure there is nothing to free.
bool lv_map_draw(lv_world *world, const lv_map_options *options, lv_image *image, lv_error *err);

// Returns false if a map of this region, with pixels of this many metres, would first have to build overviews.
bool lv_map_is_ready(const lv_world *world, lv_rect region, double pixel);
