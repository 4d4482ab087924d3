#include "formats/server/tables.h"

#include <float.h>
#include <math.h>

#include "core/array.h"
#include "core/hash.h"
#include "core/text.h"

// clang-format off
#define POSITION(first, is_optional)                        \
    {"obj_Cell_Id", LV_COLUMN_UNSIGNED, first, is_optional}, \
    {"origin_X", LV_COLUMN_REAL, (first) + 1, is_optional}, \
    {"origin_Y", LV_COLUMN_REAL, (first) + 2, is_optional}, \
    {"origin_Z", LV_COLUMN_REAL, (first) + 3, is_optional}, \
    {"angles_W", LV_COLUMN_REAL, (first) + 4, is_optional}, \
    {"angles_X", LV_COLUMN_REAL, (first) + 5, is_optional}, \
    {"angles_Y", LV_COLUMN_REAL, (first) + 6, is_optional}, \
    {"angles_Z", LV_COLUMN_REAL, (first) + 7, is_optional}

#define PROPERTY(value_type) {                              \
    {"id"},                                                 \
    {"object_Id", LV_COLUMN_UNSIGNED, LV_PROPERTY_WCID},    \
    {"type", LV_COLUMN_UNSIGNED, LV_PROPERTY_TYPE},         \
    {"value", value_type, LV_PROPERTY_VALUE}}
// clang-format on

static const lv_column INSTANCE[] = {
    {"guid", LV_COLUMN_UNSIGNED, LV_INSTANCE_GUID, true},
    {"landblock", LV_COLUMN_UNSIGNED, LV_INSTANCE_LANDBLOCK, true},
    {"weenie_Class_Id", LV_COLUMN_UNSIGNED, LV_INSTANCE_WCID},
    POSITION(LV_INSTANCE_POSITION, false),
    {"is_Link_Child", LV_COLUMN_BIT, LV_INSTANCE_IS_CHILD, true},
    {"last_Modified"},
};

static const lv_column LINK[] = {
    {"id"},
    {"parent_GUID", LV_COLUMN_UNSIGNED, LV_LINK_PARENT},
    {"child_GUID", LV_COLUMN_UNSIGNED, LV_LINK_CHILD},
    {"last_Modified"},
};

static const lv_column ENCOUNTER[] = {
    {"id"},
    {"landblock", LV_COLUMN_UNSIGNED, LV_ENCOUNTER_LANDBLOCK},
    {"weenie_Class_Id", LV_COLUMN_UNSIGNED, LV_ENCOUNTER_WCID},
    {"cell_X", LV_COLUMN_SIGNED, LV_ENCOUNTER_X},
    {"cell_Y", LV_COLUMN_SIGNED, LV_ENCOUNTER_Y},
    {"last_Modified"},
};

static const lv_column NAMED[] = {
    {"id"},
    {"name", LV_COLUMN_TEXT, LV_NAMED_TEXT},
    {"weenie_Class_Id", LV_COLUMN_UNSIGNED, LV_NAMED_WCID},
    {"last_Modified"},
};

static const lv_column WEENIE[] = {
    {"class_Id", LV_COLUMN_UNSIGNED, LV_WEENIE_WCID},
    {"class_Name", LV_COLUMN_TEXT, LV_WEENIE_CLASS_NAME, true},
    {"type", LV_COLUMN_UNSIGNED, LV_WEENIE_TYPE, true},
    {"last_Modified"},
};

static const lv_column DATA_IDS[] = PROPERTY(LV_COLUMN_UNSIGNED);
static const lv_column STRINGS[] = PROPERTY(LV_COLUMN_TEXT);
static const lv_column FLOATS[] = PROPERTY(LV_COLUMN_REAL);
static const lv_column INTS[] = PROPERTY(LV_COLUMN_SIGNED);
static const lv_column BOOLS[] = PROPERTY(LV_COLUMN_BIT);

static const lv_column POSITIONS[] = {
    {"id"},
    {"object_Id", LV_COLUMN_UNSIGNED, LV_PROPERTY_WCID},
    {"position_Type", LV_COLUMN_UNSIGNED, LV_PROPERTY_TYPE},
    POSITION(LV_PROPERTY_VALUE, false),
};

static const lv_column GENERATOR[] = {
    {"id"},
    {"object_Id", LV_COLUMN_UNSIGNED, LV_PROPERTY_WCID},
    {"probability", LV_COLUMN_REAL, LV_PROFILE_PROBABILITY, true, 1},
    {"weenie_Class_Id", LV_COLUMN_UNSIGNED, LV_PROFILE_WCID},
    {"delay"},
    {"init_Create", LV_COLUMN_SIGNED, LV_PROFILE_INIT_CREATE, true, 1},
    {"max_Create", LV_COLUMN_SIGNED, LV_PROFILE_MAX_CREATE, true, 1},
    {"when_Create"},
    {"where_Create", LV_COLUMN_UNSIGNED, LV_PROFILE_WHERE, true, 4},
    {"stack_Size"},
    {"palette_Id", LV_COLUMN_SIGNED, LV_PROFILE_DYE, true},
    {"shade", LV_COLUMN_REAL, LV_PROFILE_SHADE, true},
    POSITION(LV_PROFILE_POSITION, true),
};

static const lv_column CREATE_LIST[] = {
    {"id"},
    {"object_Id", LV_COLUMN_UNSIGNED, LV_PROPERTY_WCID},
    {"destination_Type", LV_COLUMN_SIGNED, LV_CREATE_DESTINATION},
    {"weenie_Class_Id", LV_COLUMN_UNSIGNED, LV_CREATE_WCID},
    {"stack_Size"},
    {"palette", LV_COLUMN_SIGNED, LV_CREATE_DYE, true},
    {"shade", LV_COLUMN_REAL, LV_CREATE_SHADE, true},
    {"try_To_Bond"},
};

static const lv_column PALETTE[] = {
    {"id"},
    {"object_Id", LV_COLUMN_UNSIGNED, LV_PROPERTY_WCID},
    {"sub_Palette_Id", LV_COLUMN_UNSIGNED, LV_PALETTE_ID},
    {"offset", LV_COLUMN_UNSIGNED, LV_PALETTE_OFFSET},
    {"length", LV_COLUMN_UNSIGNED, LV_PALETTE_LENGTH},
};

static const lv_column TEXTURE_MAP[] = {
    {"id"},
    {"object_Id", LV_COLUMN_UNSIGNED, LV_PROPERTY_WCID},
    {"index", LV_COLUMN_UNSIGNED, LV_SWAP_PART},
    {"old_Id", LV_COLUMN_UNSIGNED, LV_SWAP_OLD},
    {"new_Id", LV_COLUMN_UNSIGNED, LV_SWAP_NEW},
};

static const lv_column ANIM_PART[] = {
    {"id"},
    {"object_Id", LV_COLUMN_UNSIGNED, LV_PROPERTY_WCID},
    {"index", LV_COLUMN_UNSIGNED, LV_SWAP_PART},
    {"animation_Id", LV_COLUMN_UNSIGNED, LV_SWAP_NEW},
};

#define COLUMNS(array) array, LV_COUNT(array)

static const lv_table_info TABLES[LV_TABLES] = {
    [LV_TABLE_INSTANCE] = {"landblock_instance", COLUMNS(INSTANCE), LV_INSTANCE_POSITION + LV_POSITION_CELLS},
    [LV_TABLE_LINK] = {"landblock_instance_link", COLUMNS(LINK), 2, 2},
    [LV_TABLE_ENCOUNTER] = {"encounter", COLUMNS(ENCOUNTER), 4, 3},
    [LV_TABLE_POINT_OF_INTEREST] = {"points_of_interest", COLUMNS(NAMED), 2, 1},
    [LV_TABLE_LABEL] = {"", COLUMNS(NAMED), 2},
    [LV_TABLE_WEENIE] = {"weenie", COLUMNS(WEENIE), 3, 1},
    [LV_TABLE_DATA_ID] = {"weenie_properties_d_i_d",
                          COLUMNS(DATA_IDS),
                          3,
                          2,
                          {LV_DID_SETUP, LV_DID_MOTION_TABLE, LV_DID_BASE_PALETTE, LV_DID_CLOTHING}},
    [LV_TABLE_STRING] = {"weenie_properties_string", COLUMNS(STRINGS), 3, 2, {LV_STRING_NAME, LV_STRING_EVENT}},
    [LV_TABLE_FLOAT] = {"weenie_properties_float",
                        COLUMNS(FLOATS),
                        3,
                        2,
                        {LV_FLOAT_SHADE, LV_FLOAT_SCALE, LV_FLOAT_RADIUS, LV_FLOAT_TRANSLUCENCY}},
    [LV_TABLE_INT] = {"weenie_properties_int",
                      COLUMNS(INTS),
                      3,
                      2,
                      {LV_INT_ITEM_TYPE, LV_INT_DYE, LV_INT_MAX_GENERATED, LV_INT_INIT_GENERATED, LV_INT_PHYSICS}},
    [LV_TABLE_BOOL] = {"weenie_properties_bool",
                       COLUMNS(BOOLS),
                       3,
                       2,
                       {LV_BOOL_GRAVITY, LV_BOOL_UNSEEN, LV_BOOL_OPEN, LV_BOOL_NOT_DRAWN}},
    [LV_TABLE_POSITION] = {"weenie_properties_position",
                           COLUMNS(POSITIONS),
                           LV_PROPERTY_VALUE + LV_POSITION_CELLS,
                           2,
                           {LV_POSITION_DESTINATION}},
    [LV_TABLE_GENERATOR] = {"weenie_properties_generator", COLUMNS(GENERATOR), LV_PROFILE_POSITION + LV_POSITION_CELLS},
    [LV_TABLE_CREATE_LIST] = {"weenie_properties_create_list", COLUMNS(CREATE_LIST), 5},
    [LV_TABLE_PALETTE] = {"weenie_properties_palette", COLUMNS(PALETTE), 4, 4},
    [LV_TABLE_TEXTURE_MAP] = {"weenie_properties_texture_map", COLUMNS(TEXTURE_MAP), 4},
    [LV_TABLE_ANIM_PART] = {"weenie_properties_anim_part", COLUMNS(ANIM_PART), 3, 2},
};

const lv_table_info *lv_table_info_of(lv_table_id table) {
    return &TABLES[table];
}

bool lv_is_word(const char *text, size_t length, const char *word) {
    size_t same = 0;
    while (same < length && word[same] &&
           (text[same] == word[same] || lv_ascii_lower(text[same]) == lv_ascii_lower(word[same])))
        same++;
    return same == length && !word[same];
}

lv_table_id lv_table_named(const char *name, size_t length) {
    for (lv_table_id table = 0; length && length < sizeof TABLES->name && table < LV_TABLES; table++) {
        const char *own = TABLES[table].name; // most start alike, so the end is compared first
        if (own[length - 1] == lv_ascii_lower(name[length - 1]) && !own[length] && lv_is_word(name, length, own))
            return table;
    }
    return LV_TABLES;
}

const lv_column *lv_column_named(lv_table_id table, const char *name, size_t length) {
    for (int i = 0; i < TABLES[table].column_count; i++)
        if (lv_is_word(name, length, TABLES[table].columns[i].name))
            return &TABLES[table].columns[i];
    return NULL;
}

bool lv_table_keeps(lv_table_id table, double second) {
    if (table == LV_TABLE_CREATE_LIST)
        return fmod(second, 2 * LV_CREATE_WIELDED) >= LV_CREATE_WIELDED;
    const uint8_t *kept = TABLES[table].kept;
    while (*kept && *kept != second)
        kept++;
    return *kept || !*TABLES[table].kept;
}

// Flags and data ids are written both signed and unsigned, so a signed column takes either.
bool lv_cell_of_number(lv_column_type type, double number, lv_cell *cell) {
    if (type == LV_COLUMN_REAL) {
        cell->real = fabs(number) <= FLT_MAX ? (float)number : 0;
        return fabs(number) <= FLT_MAX;
    }
    const double rounded = fabs(number) <= UINT32_MAX && number == (double)(int64_t)number ? number : round(number);
    const bool fits =
        rounded >= (type == LV_COLUMN_SIGNED ? INT32_MIN : 0) && rounded <= (type == LV_COLUMN_BIT ? 1 : UINT32_MAX);
    cell->u = fits ? (uint32_t)(int64_t)rounded : 0;
    return fits;
}

lv_cell lv_cell_of_text(const char *text) {
    uint64_t hash = 0;
    for (; *text; text++)
        hash = lv_hash(hash + (unsigned char)lv_ascii_lower(*text));
    return (lv_cell){.u = (uint32_t)hash};
}
