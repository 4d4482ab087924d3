// What one frame has cost.
#pragma once

#include <stddef.h>

typedef struct lv_frame_stats {
    size_t calls;     // of GL's draw functions
    size_t ranges;    // that those draw. One call may draw many
    size_t triangles; // before GL has culled any
    size_t uploaded;  // bytes of models and their textures
    size_t pending;   // how many of those are still to come
    size_t resident;  // bytes of them in GL
} lv_frame_stats;
