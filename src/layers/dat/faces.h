// From polygons and their Surfaces to the triangles and materials of a model.
#pragma once

#include "formats/dat/database.h"
#include "model/model.h"

// What a mesh is part of. In shells and rooms the faces with no texture span doors and windows, and are not drawn.
typedef enum lv_dat_use { LV_DAT_AS_OBJECT, LV_DAT_AS_SHELL, LV_DAT_AS_ROOM } lv_dat_use;

typedef struct lv_dat_faces {
    lv_dat_use use;
    lv_dat_polygons polygons;
    uint32_t surface_count;
    const uint32_t *surfaces;
    lv_transform transform; // a vertex v goes to frame * (scale * v)
    lv_vec3 scale;
    bool keeps_normals; // as they are stored, for a part whose scale is applied later
} lv_dat_faces;

// A Surface that cannot be read is drawn grey.
void lv_dat_add_faces(lv_dat_database *database, const lv_dat_faces *faces, lv_model *model);

// A polygon's outline, scaled and placed, with its corners in the arena. False when memory ran out.
bool lv_dat_outline(const lv_dat_polygon *polygon, lv_transform transform, lv_vec3 scale, lv_arena *arena,
                    lv_polygon *outline);
