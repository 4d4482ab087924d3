// Conversions between world space and a georeferenced terrain's coordinates, which allow for the placement.
//
//     lv_vec2 point = {1.5218, 42.5063}; // longitude and latitude
//     if (lv_world_check_on_globe(world, err))
//         lv_world_from_degrees(world, &point, 1);
#pragma once

#include "world/world.h"

// Fails, naming --crs, unless the world has longitudes and latitudes.
bool lv_world_check_on_globe(const lv_world *world, lv_error *err);

// The longitude and latitude of a point, or NaN if the world has none.
lv_vec2 lv_world_degrees_at(const lv_world *world, lv_vec3 point);

// These convert points on the ground, in place, to or from degrees, or from the file's own coordinates. The world must
// have them. A point that cannot be converted becomes NaN.
void lv_world_to_degrees(const lv_world *world, lv_vec2 *points, size_t count);
void lv_world_from_degrees(const lv_world *world, lv_vec2 *points, size_t count);
void lv_world_from_own(const lv_world *world, lv_vec2 *points, size_t count);

// The heading of true north in world space, in degrees. Zero if the world is not on a globe.
double lv_world_north(const lv_world *world);
