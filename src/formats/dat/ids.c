#include "formats/dat/ids.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    // The range of the id's top byte in the portal file; 0 for types that are identified otherwise.
    uint32_t first, last;
} TYPES[LV_DAT_TYPES] = {
    [LV_DAT_LANDBLOCK] = {"LandBlock"},
    [LV_DAT_LANDBLOCK_INFO] = {"LandBlockInfo"},
    [LV_DAT_ENV_CELL] = {"EnvCell"},
    [LV_DAT_GFX_OBJ] = {"GfxObj", 0x01, 0x01},
    [LV_DAT_SETUP] = {"Setup", 0x02, 0x02},
    [LV_DAT_ANIMATION] = {"Animation", 0x03, 0x03},
    [LV_DAT_PALETTE] = {"Palette", 0x04, 0x04},
    [LV_DAT_SURFACE_TEXTURE] = {"SurfaceTexture", 0x05, 0x05},
    [LV_DAT_IMAGE] = {"RenderSurface", 0x06, 0x07},
    [LV_DAT_SURFACE] = {"Surface", 0x08, 0x08},
    [LV_DAT_MOTION_TABLE] = {"MotionTable", 0x09, 0x09},
    [LV_DAT_ENVIRONMENT] = {"Environment", 0x0D, 0x0D},
    [LV_DAT_PALETTE_SET] = {"PaletteSet", 0x0F, 0x0F},
    [LV_DAT_CLOTHING] = {"ClothingTable", 0x10, 0x10},
    [LV_DAT_DEGRADE] = {"GfxObjDegradeInfo", 0x11, 0x11},
    [LV_DAT_SCENE] = {"Scene", 0x12, 0x12},
    [LV_DAT_REGION] = {"Region", 0x13, 0x13},
    [LV_DAT_EMITTER] = {"ParticleEmitterInfo", 0x32, 0x32},
    [LV_DAT_SCRIPT] = {"PhysicsScript", 0x33, 0x33},
    [LV_DAT_SCRIPT_TABLE] = {"PhysicsScriptTable", 0x34, 0x34},
    [LV_DAT_ITERATION] = {"Iteration"},
    [LV_DAT_UNREAD] = {"other"},
};

lv_dat_type lv_dat_type_of(uint32_t id) {
    for (lv_dat_type type = LV_DAT_GFX_OBJ; type < LV_DAT_ITERATION; type++)
        if (id >> 24 >= TYPES[type].first && id >> 24 <= TYPES[type].last)
            return type;
    return id == LV_DAT_ITERATION_ID ? LV_DAT_ITERATION : LV_DAT_UNREAD;
}

lv_dat_type lv_dat_cell_file_type_of(uint32_t id) {
    if (id == LV_DAT_ITERATION_ID)
        return LV_DAT_ITERATION;
    if ((id & 0xFFFF) == LV_DAT_LANDBLOCK_WORD)
        return LV_DAT_LANDBLOCK;
    if ((id & 0xFFFF) == LV_DAT_INFO_WORD)
        return LV_DAT_LANDBLOCK_INFO;
    return lv_dat_id_is_room(id) ? LV_DAT_ENV_CELL : LV_DAT_UNREAD;
}

const char *lv_dat_type_name(lv_dat_type type) {
    return TYPES[type].name;
}

bool lv_dat_id_parse(const char *text, uint32_t *id) {
    const char *digits = text[0] == '0' && (text[1] == 'x' || text[1] == 'X') ? text + 2 : text;
    const size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (!count || count > 8 || digits[count])
        return false;
    *id = (uint32_t)strtoul(digits, NULL, 16);
    return true;
}
