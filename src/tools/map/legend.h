// The legend of the elevation surface, for screenshots.
#pragma once

#include "image/image.h"
#include "world/world.h"

// Draws it in the top left corner. An image that is too small to spare the room is left alone.
bool lv_legend_draw(const lv_world *world, lv_image *image, lv_error *err);

// Writes the world's credit, if it has one, at the bottom right of a picture that has room for it.
bool lv_credit_draw(const lv_world *world, lv_image *image, lv_error *err);
