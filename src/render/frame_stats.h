// The cost of one frame.
#pragma once

#include <stddef.h>

typedef struct lv_frame_stats {
    size_t calls;      // GL draw calls
    size_t ranges;     // draws within those calls; one multi-draw call has many
    size_t triangles;  // before GL's culling
    size_t uploaded;   // bytes of models and textures uploaded
    size_t late_tiles; // terrain tiles that came without a mesh
    size_t pending;    // models and textures that are still loading
    size_t resident;   // bytes of models and textures in GPU memory
} lv_frame_stats;
