// Collects batches, each a submesh and a range of instances, and draws all that share a draw state with one indirect
// call. Where GL has no indirect drawing, as on macOS, each batch takes a call, with no state change in between.
#pragma once

#include "core/hashmap.h"
#include "render/model_store.h"
#include "render/programs.h"

// A shader that can discard, or that reads a second texture, is slower even when it does neither. Each case therefore
// has its own variant.
typedef enum lv_model_variant {
    LV_VARIANT_OPAQUE,
    LV_VARIANT_DETAILED,
    LV_VARIANT_ALPHA_TEST,
    LV_VARIANT_BLENDED,
    LV_MODEL_VARIANTS
} lv_model_variant;

typedef enum lv_lighting {
    LV_LIGHTING_OUTDOORS,
    LV_LIGHTING_INDOORS,
    LV_LIGHTING_SKY,
    LV_LIGHTING_WIREFRAME,
    LV_LIGHTING_SHADOW_CASTER, // only depth, into the shadow map
    LV_LIGHTINGS
} lv_lighting;

typedef struct lv_batch_queue {
    lv_gl_setup setup;
    const lv_mesh_pool *pool;
    double clock; // seconds for which textures have scrolled

    GLuint instance_buffer, command_buffer;
    LV_ARRAY(struct lv_batch) batches;
    LV_ARRAY(struct lv_state_group) groups;     // the batches that share a draw state
    LV_ARRAY(struct lv_batch_command) commands; // of the batches, in drawing order
    lv_hashmap group_numbers;                   // by the hash of the state
    size_t last_group;
    bool out_of_memory;
} lv_batch_queue;

void lv_batch_queue_free(lv_batch_queue *queue);

// Binds the program that draws this variant, so that the caller can set its uniforms. Returns NULL on failure.
const lv_program *lv_batch_queue_program(const lv_batch_queue *queue, lv_lighting lighting, lv_model_variant variant,
                                         lv_error *err);

typedef enum lv_batch_order {
    LV_BATCH_OPAQUE,           // in any order
    LV_BATCH_BLENDED_UNSORTED, // blended, but too small for the order to show
    LV_BATCH_BLENDED_SORTED,   // blended, and drawn after everything that was added before it
    LV_BATCH_PARTICLES,        // the same, and it never writes depth
} lv_batch_order;

// Uploads the attributes of all of a frame's instances.
void lv_batch_queue_set_instances(lv_batch_queue *queue, const lv_gpu_instance *instances, size_t count);

// `instance_range` indexes those attributes.
void lv_batch_queue_add(lv_batch_queue *queue, const lv_gpu_mesh *mesh, const lv_gpu_submesh *submesh,
                        lv_span instance_range, lv_batch_order order);

// Draws the queue and empties it.
bool lv_batch_queue_draw(lv_batch_queue *queue, lv_lighting lighting, lv_error *err);
