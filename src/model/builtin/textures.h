// The procedural textures of the built-in models, and the materials that use them.
#pragma once

#include "model/model.h"

typedef enum lv_builtin_surface {
    LV_PLASTER,
    LV_PLANKS,
    LV_MASONRY,
    LV_COBBLES,
    LV_ROOF_TILES,
    LV_THATCH,
    LV_WINDOW,
    LV_BARK,
    LV_ROCK,
    LV_FOLIAGE,   // a solid mass of leaves
    LV_LEAF_CARD, // an alpha-tested clump of leaves
    LV_BOUGHS,    // a conifer's branches: opaque at the top, with a ragged, alpha-tested bottom edge
    LV_BRICKS,
    LV_GRAVEL,
    LV_DOOR,
    // Facades. Each repeat is one bay of one storey, LV_BAY_SIZE each way, with a window in the middle.
    LV_FACADE_PLASTER,
    LV_FACADE_STONE,
    LV_FACADE_BRICK,
    LV_FACADE_TIMBER,
    LV_FACADE_FLATS,
    LV_FACADE_GLASS,
    LV_FACADE_SHOP,
    LV_FACADE_LANCET, // for a church, whose storeys are twice as tall
    LV_BUILTIN_SURFACE_COUNT
} lv_builtin_surface;

// Metres.
#define LV_BAY_SIZE 3.0
#define LV_DOOR_SIZE ((lv_vec2){1.3, 2.3}) // with its frame

// The textures are nearly grey, and get their hue from vertex colours.
lv_material lv_builtin_surface_material(lv_builtin_surface surface);

// The size in metres of one repeat of the texture.
double lv_builtin_surface_size(lv_builtin_surface surface);

// The surface of a facade's wall, without its window.
lv_builtin_surface lv_facade_wall(lv_builtin_surface facade);

// Paints the window or door of a facade, or of LV_DOOR, over the colour of its wall. u and v are 0..1, with v
// downwards.
lv_rgba lv_facade_paint(lv_builtin_surface facade, lv_rgba wall, double u, double v);
