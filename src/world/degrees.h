// Longitude and latitude as text. In an lv_vec2, x is the longitude and y the latitude.
//
// These forms are read, with either letter case, typographic primes, and decimal points or commas:
//
//     42.5063N 1.5218E        N42.5063, E1.5218       1.5218E 42.5063N
//     42°30'23"N 1°31'18"E    42°30.38'N 1°31.3'E     42 30 23 N 1 31 18 E
//     42.5063°, -1.5218°      geo:42.5063,-1.5218     (both have the latitude first)
#pragma once

#include "core/error.h"
#include "math/vec.h"
#include "world/notation.h"

// Sets `degrees` to NaN if the text is in none of the forms. Fails if it is in one, but out of range.
bool lv_degrees_parse(const char *text, lv_vec2 *degrees, lv_error *err);

// Writes "42.506300N 1.521800E", which is good to about 10 cm. Empty for NaN.
lv_location_text lv_degrees_format(lv_vec2 degrees);
