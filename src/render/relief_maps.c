#include "render/relief_maps.h"

#include "visibility/normal_map.h"
#include "visibility/occlusion_map.h"

enum { OCCLUSION_REACH = 128 }; // pixels

static void upload(lv_relief_map *map, const lv_gl_setup *setup, lv_texture_unit unit, const lv_terrain *terrain) {
    map->texture = lv_gl_texture_copy(setup, unit, &map->mipmaps, LV_CLAMPED);
    if (!terrain->is_shapeable)
        lv_mipmaps_free(&map->mipmaps);
}

static void free_map(lv_relief_map *map) {
    glDeleteTextures(1, &map->texture);
    lv_mipmaps_free(&map->mipmaps);
    *map = (lv_relief_map){0};
}

void lv_relief_maps_open(lv_relief_maps *maps, const lv_gl_setup *setup, const lv_terrain *terrain,
                         lv_mipmaps *normals) {
    *maps = (lv_relief_maps){terrain, .normals.mipmaps = *normals};
    *normals = (lv_mipmaps){0};
    upload(&maps->normals, setup, LV_UNIT_NORMAL_MAP, terrain);
}

void lv_relief_maps_close(lv_relief_maps *maps) {
    free_map(&maps->normals);
    free_map(&maps->occlusion);
}

bool lv_relief_maps_need_occlusion(lv_relief_maps *maps, const lv_gl_setup *setup, lv_error *err) {
    if (!maps->terrain || maps->occlusion.texture)
        return true;
    const lv_heightfield *heightfield = &maps->terrain->heightfield;
    lv_image image;
    const bool ok =
        lv_occlusion_map_make(heightfield, OCCLUSION_REACH, lv_normal_map_area(&heightfield->grid), &image, err) &&
        lv_mipmaps_make(&maps->occlusion.mipmaps, image, 0, err);
    if (ok)
        upload(&maps->occlusion, setup, LV_UNIT_SURFACE, maps->terrain);
    else
        free_map(&maps->occlusion);
    return ok;
}

// Frees `part`, which is the new image of the area.
static void replace_area(lv_relief_map *map, lv_texture_unit unit, lv_area area, lv_image *part) {
    lv_image_paste(map->mipmaps.levels, area.col, area.row, part);
    lv_image_free(part);
    lv_gl_bind(unit, GL_TEXTURE_2D, map->texture);
    for (int level = 0; level < map->mipmaps.count; level++) {
        const lv_image *image = &map->mipmaps.levels[level];
        if (level)
            area = lv_mipmaps_follow(&map->mipmaps, level - 1, area);
        lv_gl_upload_area(level, area, image->width, (lv_gl_format){GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
                          lv_image_at(image, area.col, area.row));
    }
}

bool lv_relief_maps_update(lv_relief_maps *maps, lv_rect changed, bool with_occlusion, lv_error *err) {
    if (!maps->terrain)
        return true;
    const lv_heightfield *heightfield = &maps->terrain->heightfield;
    lv_area area = lv_normal_map_area_near(&heightfield->grid, changed, LV_NORMAL_MAP_REACH);
    lv_image part;
    if (!lv_normal_map_make(heightfield, lv_terrain_sea_level(maps->terrain), area, &part, err))
        return false;
    replace_area(&maps->normals, LV_UNIT_NORMAL_MAP, area, &part);
    if (!with_occlusion || !maps->occlusion.texture) {
        free_map(&maps->occlusion);
        return true;
    }
    area = lv_normal_map_area_near(&heightfield->grid, changed, OCCLUSION_REACH);
    if (!lv_occlusion_map_make(heightfield, OCCLUSION_REACH, area, &part, err))
        return false;
    replace_area(&maps->occlusion, LV_UNIT_SURFACE, area, &part);
    return true;
}
