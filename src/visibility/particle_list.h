// Adds the particles of one instance to a draw list.
#pragma once

#include "visibility/model_lod.h"
#include "visibility/stream.h"

enum { LV_MAX_FRAME_PARTICLES = 50000 }; // outdoors, and again in rooms

// Skips each emitter that is out of view or of range. `lights` are those that shine on the instance indoors. The model
// must have a motion. False when memory ran out.
bool lv_particle_list_add(lv_stream *stream, const lv_lod_context *lod_context, const lv_instance *instance,
                          const lv_model *model, lv_span lights, lv_draw_list *list);
