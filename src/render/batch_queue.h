// Gathers runs, each some copies of one part of a mesh, and draws all that look alike with one call. Where GL lacks
// indirect drawing, as on macOS, each run takes a call, though still no change of state.
#pragma once

#include "core/hashmap.h"
#include "render/model_store.h"
#include "render/programs.h"

// Where one copy of a model stands.
typedef struct lv_instance {
    float rows[3][4]; // from the model to the world, about the eye
    float kind, tinge, first_light, light_count;
} lv_instance;

// A shader that can discard, or reads a second texture, is slower even when it need not, so each has its own.
typedef enum lv_model_stage {
    LV_STAGE_SOLID,
    LV_STAGE_DETAILED,
    LV_STAGE_CUT_OUT,
    LV_STAGE_BLENDED,
    LV_STAGES
} lv_model_stage;

typedef enum lv_lighting {
    LV_LIT_OUTDOORS,
    LV_LIT_INDOORS,
    LV_LIT_AS_SKY,
    LV_LIT_AS_WIRE,
    LV_LIT_AS_CASTER, // of a shadow: depth alone, as the sun sees it
    LV_LIGHTINGS
} lv_lighting;

// Set the first two members and leave the rest zero.
typedef struct lv_run_queue {
    lv_gl_setup setup;
    const lv_mesh_pool *pool;

    GLuint instance_buffer, command_buffer;
    LV_ARRAY(struct lv_run) runs;
    LV_ARRAY(struct lv_run_command) commands;
    lv_map groups;
    bool out_of_memory;
} lv_run_queue;

void lv_run_queue_free(lv_run_queue *queue);

// Leaves it in use. NULL on failure.
const lv_program *lv_run_queue_program(const lv_run_queue *queue, lv_lighting lighting, lv_model_stage stage,
                                       lv_error *err);

typedef enum lv_run_order {
    LV_RUN_OPAQUE,   // in any order
    LV_RUN_SPECK,    // blended, but too small for the order to show
    LV_RUN_IN_ORDER, // blended, and after all that was added before it
} lv_run_order;

// `copies` is of the instances that will be given.
void lv_run_queue_add(lv_run_queue *queue, const lv_gpu_mesh *mesh, const lv_gpu_part *part, lv_span copies,
                      lv_run_order order);

// Draws the queue and empties it.
bool lv_run_queue_draw(lv_run_queue *queue, lv_lighting lighting, const lv_instance *instances, size_t count,
                       lv_error *err);
