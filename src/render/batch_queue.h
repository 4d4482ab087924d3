// Gathers runs, each some copies of one part of a mesh, and draws all that look alike with one call. Where GL lacks
// indirect drawing, as on macOS, each run takes a call, though still no change of state.
#pragma once

#include "core/hashmap.h"
#include "render/model_store.h"
#include "render/programs.h"

// Where one copy of a model stands.
typedef struct lv_gpu_instance {
    float rows[3][4]; // from the model to the world, about the eye
    float kind, tinge, first_light, light_count;
} lv_gpu_instance;

// A shader that can discard, or reads a second texture, is slower even when it need not, so each has its own.
typedef enum lv_model_variant {
    LV_VARIANT_OPAQUE,
    LV_VARIANT_DETAILED,
    LV_VARIANT_ALPHA_TEST,
    LV_VARIANT_BLENDED,
    LV_MODEL_VARIANTS
} lv_model_variant;

typedef enum lv_lighting {
    LV_LIT_OUTDOORS,
    LV_LIT_INDOORS,
    LV_LIT_AS_SKY,
    LV_LIT_AS_WIRE,
    LV_LIT_AS_CASTER, // of a shadow: depth alone, as the sun sees it
    LV_LIGHTINGS
} lv_lighting;

// Set the first two members and leave the rest zero.
typedef struct lv_batch_queue {
    lv_gl_setup setup;
    const lv_mesh_pool *pool;

    GLuint instance_buffer, command_buffer;
    LV_ARRAY(struct lv_batch) runs;
    LV_ARRAY(struct lv_batch_command) commands;
    lv_hashmap groups;
    bool out_of_memory;
} lv_batch_queue;

void lv_batch_queue_free(lv_batch_queue *queue);

// Leaves it in use. NULL on failure.
const lv_program *lv_batch_queue_program(const lv_batch_queue *queue, lv_lighting lighting, lv_model_variant variant,
                                         lv_error *err);

typedef enum lv_batch_order {
    LV_BATCH_OPAQUE,   // in any order
    LV_BATCH_SPECK,    // blended, but too small for the order to show
    LV_BATCH_IN_ORDER, // blended, and after all that was added before it
} lv_batch_order;

// `copies` is of the instances that will be given.
void lv_batch_queue_add(lv_batch_queue *queue, const lv_gpu_mesh *mesh, const lv_gpu_submesh *submesh, lv_span copies,
                        lv_batch_order order);

// Draws the queue and empties it.
bool lv_batch_queue_draw(lv_batch_queue *queue, lv_lighting lighting, const lv_gpu_instance *instances, size_t count,
                         lv_error *err);
