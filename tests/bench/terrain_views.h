// The views that terrain_ours.c and terrain_osg.cpp both draw. The input is a RAW heightmap in centimetres. It is lit
// per vertex, with no textures or anti-aliasing, and each frame is read back. Both programs print JSON: the time to the
// first frame including GL start-up, and each view's median frame time and count of terrain pixels.
#pragma once

enum {
    TERRAIN_SIDE = 1025,
    TERRAIN_CELL = 24,
    IMAGE_WIDTH = 1280,
    IMAGE_HEIGHT = 720,
    IMAGE_FOV = 60,
    TIMED_FRAMES = 9
};

static const struct {
    const char *name;
    double eye[3], look[3];
} TERRAIN_VIEWS[2] = {{"whole", {12288, -9000, 17000}, {12288, 9000, 300}},
                      {"near", {12000, 12000, 425}, {13000, 13000, 250}}};
