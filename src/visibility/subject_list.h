// Lists a subject (world/subject.h) alone, in place of the stages of frame_builder.h. It has a plain background, and a
// light that follows the camera. Rooms face inwards, so from above their ceilings are culled as back faces.
#pragma once

#include "visibility/model_lod.h"
#include "visibility/stream.h"
#include "world/subject.h"

// False when memory ran out.
bool lv_subject_list_add(lv_stream *stream, const lv_lod_context *lod_context, const lv_subject *subject,
                         lv_draw_list *list);
