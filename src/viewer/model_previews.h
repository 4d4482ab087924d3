// What the model picker shows of each model: a thumbnail, its size, or why it cannot be read. Files are read and drawn
// on worker threads, only while they are asked for, and the results are cached. In each round:
//
//     const lv_model_preview *preview = lv_model_previews_get(&previews, world, "models/mill.glb", false, 0);
//     if (preview)
//         ...
//     lv_model_previews_end_round(&previews);
#pragma once

#include "core/cache.h"
#include "os/job_queue.h"
#include "world/world.h"

typedef struct lv_model_preview {
    lv_cache_entry entry;
    char *fault; // why the model cannot be read, or NULL
    lv_vec3 size;
    size_t triangles;
    bool is_house_sized; // it has room for a person, and is as wide at its base, which a tree is not
    lv_image image;
    unsigned texture; // for the caller to make from the image. It is deleted with the preview
} lv_model_preview;

// Zero is empty. Use it from the thread that has the GL context.
typedef struct lv_model_previews {
    lv_job_queue *queue;
    lv_cache cache;
    bool has_drawn; // in this round, on this thread
} lv_model_previews;

// `model` is builtin:NAME, the id of one of the world's dat models, or a file's path. Returns NULL until the preview is
// ready; those of a lower `order` come first. The result is valid until the round ends.
lv_model_preview *lv_model_previews_get(lv_model_previews *previews, const lv_world *world, const char *model,
                                        bool is_z_up, size_t order);

// Starts the work that this round has asked for, and cancels the rest.
void lv_model_previews_end_round(lv_model_previews *previews);

void lv_model_previews_free(lv_model_previews *previews);
