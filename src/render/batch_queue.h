// Collects batches, each a submesh and a range of instances, and draws all that share a draw state with one indirect
// call. Where GL has no indirect drawing, as on macOS, each batch takes a call, with no state change in between.
#pragma once

#include "core/hashmap.h"
#include "render/model_store.h"
#include "render/programs.h"

// The vertex attributes of one instance.
typedef struct lv_gpu_instance {
    float rows[3][4]; // from model space to camera-relative terrain space
    float kind, tint, first_light, light_count;
    lv_shading shading;
} lv_gpu_instance;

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
    LV_ARRAY(struct lv_batch_command) commands;
    lv_hashmap groups;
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

// `instance_range` indexes the array that will be passed to lv_batch_queue_draw.
void lv_batch_queue_add(lv_batch_queue *queue, const lv_gpu_mesh *mesh, const lv_gpu_submesh *submesh,
                        lv_span instance_range, lv_batch_order order);

// Draws the queue and empties it.
bool lv_batch_queue_draw(lv_batch_queue *queue, lv_lighting lighting, const lv_gpu_instance *instances, size_t count,
                         lv_error *err);
