// Writing a world as a scene file that opens to the same world.
#pragma once

#include "world/world.h"

// Its heightmap, texture and models are copied beside it, unless they are in its folder already; dat files stay where
// they are. What was grown in villages is listed, so that it can be edited. The scene is written last, and whole or
// not at all. Nothing among `inputs` is replaced, but `path` itself is for the caller to check.
bool lv_scene_write(const lv_world *world, const char *path, const lv_inputs *inputs, lv_error *err);
