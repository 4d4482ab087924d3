// What terrain_ours.c and terrain_osg.cpp both draw: a RAW of centimetres, lit at each vertex, with no textures and no
// anti-aliasing, and read back. Each prints JSON: the time to its first frame, GL's start included; the median frame of
// each view; and the pixels that the land covers.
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
