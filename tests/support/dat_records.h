// Builders for synthetic dat records, written from the format's tables. They write either version of the format; see
// write_old_format.
#pragma once

#include "formats/dat/files.h"
#include "formats/dat/record.h"
#include "support/dat_writer.h"

#define CELL_FILE "client_cell_1.dat"
#define PORTAL_FILE "client_portal.dat"

void put_transform(record *r, lv_transform transform);

record landblock_of(int bx, int by, const lv_dat_landblock *block);

// Every height byte is `base` + east + 2 * north, and every vertex has terrain type `type`.
record landblock_record(int bx, int by, unsigned base, unsigned type);

// A LandBlockInfo with one building at `at`, one object a metre east of it, and a restriction table. The building has
// heading 90. Its portal has the outdoors in front, leads to room 0x100, and sees that room and the next two.
record info_record(int bx, int by, uint32_t building, uint32_t object, lv_vec3 at);

// An EnvCell. Its rooms, surfaces and objects are full ids or low words, in the form that the parser returns.
record room_record(uint32_t id, const lv_dat_env_cell *room);

// An Environment with one shape, numbered 7: a box from (-2, -2, 0) to (2, 2, 3). Its polygons are numbered from 10:
// floor, ceiling, and the south, north, west and east walls. The south and north walls have Surface 1, and the others
// Surface 0.
enum { BOX_SHAPE = 7, BOX_SOUTH = 12, BOX_NORTH = 13 };
record box_environment_record(uint32_t id, bool is_drawn);
record unseen_box_environment_record(uint32_t id); // with its planes, and no polygons

// An EnvCell with that shape and one object. It is seen from outside, through a portal in its south wall.
record box_room_record(uint32_t id, uint32_t environment, uint32_t surface, lv_transform transform,
                       lv_dat_placed object);

// `sky_object_bytes` is 36, or 32 as before August 2012. Only the terrain types that have a texture are listed.
record region_of(const lv_dat_region *region, size_t sky_object_bytes);

// A Region in which height byte b is 3 * b metres. Terrain type 1 has `texture`, and type 32 has texture + 1. It has no
// day group.
lv_dat_region plain_region(uint32_t texture);
record region_record(size_t sky_object_bytes, uint32_t texture);

// A GfxObj with one square of side 2 in the XY plane, facing up, with Surface 0 in front and Surface 1 behind. As a
// building's shell, the square is the polygon of portal 0.
typedef struct square_options {
    uint32_t first_surface, sides;
    unsigned bits;
    double solid_radius; // 0 for a mesh with no physics polygons
    uint32_t degrade;
} square_options;

record square_of(uint32_t id, square_options square);
record square_record(uint32_t id, uint32_t first_surface, uint32_t sides, unsigned bits);

record setup_of(uint32_t id, const lv_dat_setup *setup);
record degrade_of(uint32_t id, const lv_dat_degrade_level *levels, uint32_t count);
record scene_of(uint32_t id, const lv_dat_scene_item *items, uint32_t count);

// `texture_or_colour` is whichever the type calls for.
record surface_record(uint32_t id, uint32_t type, uint32_t texture_or_colour, double translucency);
record surface_texture_record(uint32_t id, uint32_t sharp, uint32_t plain);
record plain_image_record(uint32_t id, uint32_t argb);

// A texture in the old format. `palette` is written unless it is 0.
record old_image_record(uint32_t id, uint32_t kind, uint32_t width, const char *bytes, size_t size, uint32_t palette);

// Removes the last two bytes.
record truncated(record r);
