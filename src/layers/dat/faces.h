// Converts dat polygons and their Surfaces to the triangles and materials of a model.
#pragma once

#include "layers/dat/appearance.h"
#include "model/model.h"

// What a mesh is used as. A shell is the outside of a building. In shells and rooms, untextured faces span doors and
// windows, and are not drawn.
typedef enum lv_dat_use { LV_DAT_AS_OBJECT, LV_DAT_AS_SHELL, LV_DAT_AS_ROOM } lv_dat_use;

typedef struct lv_dat_mesh_source {
    lv_dat_use use;
    lv_dat_polygons polygons;
    uint32_t surface_count;
    const uint32_t *surfaces;
    lv_transform transform; // a vertex v becomes transform * (scale * v)
    lv_vec3 scale;
    bool keeps_normals; // leave the normals unscaled and unnormalised, for a part whose scale is applied later
    lv_vec2 scroll;     // its texture velocity
    const lv_dat_appearance *appearance;
    uint32_t part; // its index in the Setup that the appearance is for
} lv_dat_mesh_source;

// Adds the polygons to the model's own mesh. A Surface that cannot be read is drawn grey.
void lv_dat_add_mesh(lv_dat_database *database, const lv_dat_mesh_source *source, lv_model *model);

// Copies a polygon, scaled and transformed, with its corners in the arena. False when memory ran out.
bool lv_dat_copy_polygon(const lv_dat_polygon *polygon, lv_transform transform, lv_vec3 scale, lv_arena *arena,
                         lv_polygon *copy);
