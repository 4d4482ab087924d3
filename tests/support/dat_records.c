#include "support/dat_records.h"

#include "support/check.h"

// Writes a list with one item of junk bytes.
static void put_junk_list(record *r, size_t item_bytes) {
    put_u32(r, 1);
    put_junk(r, item_bytes);
}

static void put_floats(record *r, const double *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        put_f32(r, values[i]);
}

#define PUT_FLOATS(r, ...) put_floats(r, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

void put_transform(record *r, lv_transform transform) {
    const lv_quat q = lv_quat_normalise(transform.rotation);
    PUT_FLOATS(r, transform.origin.x, transform.origin.y, transform.origin.z, q.w, q.x, q.y, q.z);
}

static void put_sphere(record *r, lv_sphere sphere) {
    put_vec3(r, sphere.centre);
    put_f32(r, sphere.radius);
}

static void put_colour(record *r, lv_rgba c) {
    put_u32(r, (uint32_t)c.a << 24 | (uint32_t)c.r << 16 | (uint32_t)c.g << 8 | c.b);
}

static void put_numbers(record *r, lv_dat_numbers numbers) {
    put_u32(r, numbers.count);
    for (uint32_t i = 0; i < numbers.count; i++)
        put_u32(r, numbers.items[i]);
}

record landblock_of(int bx, int by, const lv_dat_landblock *block) {
    record r = new_record(lv_dat_cell_file_id(bx, by, 0xFFFF));
    put_u32(&r, 0);
    for (int i = 0; i < 81; i++)
        put_u16(&r, block->terrain[i]);
    for (int i = 0; i < 81; i++)
        put_u8(&r, block->height[i]);
    put_padding(&r);
    return r;
}

record landblock_record(int bx, int by, unsigned base, unsigned type) {
    lv_dat_landblock block;
    for (unsigned i = 0; i < 81; i++) {
        block.terrain[i] = (uint16_t)(type << 2);
        block.height[i] = (uint8_t)(base + i / 9 + 2 * (i % 9));
    }
    return landblock_of(bx, by, &block);
}

record info_record(int bx, int by, uint32_t building, uint32_t object, lv_vec3 at) {
    record r = new_record(lv_dat_cell_file_id(bx, by, 0xFFFE));
    put_u32(&r, 0);
    put_u32(&r, 1);
    put_u32(&r, object);
    put_frame(&r, (lv_vec3){at.x + 1, at.y, at.z}, 0);
    put_u16(&r, 1);
    put_u16(&r, 1);
    put_u32(&r, building);
    put_frame(&r, at, 90);
    put_u32(&r, 7);
    put_u32(&r, 1);
    const unsigned doorway[] = {3, 0x100, 0, 3, 0x100, 0x101, 0x102};
    for (size_t i = 0; i < LV_COUNT(doorway); i++)
        put_u16(&r, doorway[i]);
    put_padding(&r);
    put_u16(&r, 1); // a restriction
    put_junk(&r, 10);
    return r;
}

record room_record(uint32_t id, const lv_dat_env_cell *room) {
    record r = is_writing_old_format() ? (record){.id = id} : new_record(id);
    put_u32(&r, 0x8 | (room->object_count ? 0x2 : 0) | room->is_seen_outside);
    put_u32(&r, id);
    put_u8(&r, room->surface_count);
    put_u8(&r, room->portal_count);
    put_u16(&r, room->visible_count);
    for (uint32_t i = 0; i < room->surface_count; i++)
        put_u16(&r, room->surfaces[i]);
    put_old_padding(&r);
    put_u16(&r, room->environment);
    put_u16(&r, room->shape);
    put_transform(&r, room->transform);
    for (uint32_t i = 0; i < room->portal_count; i++) {
        put_u16(&r, (room->portals[i].room_is_in_front ? 3 : 1) | (room->portals[i].beyond == 0xFFFF ? 4 : 0));
        put_u16(&r, room->portals[i].polygon);
        put_u16(&r, room->portals[i].beyond);
        put_junk(&r, 2); // the link back is out of range, as many are in the game's files
    }
    for (uint32_t i = 0; i < room->visible_count; i++)
        put_u16(&r, room->visible[i]);
    put_old_padding(&r);
    if (room->object_count)
        put_u32(&r, room->object_count);
    for (uint32_t i = 0; i < room->object_count; i++) {
        put_u32(&r, room->objects[i].model);
        put_transform(&r, room->objects[i].transform);
    }
    put_junk(&r, 4); // its restriction
    return r;
}

record box_room_record(uint32_t id, uint32_t environment, uint32_t surface, lv_transform transform,
                       lv_dat_placed object) {
    return room_record(id, &(lv_dat_env_cell){.is_seen_outside = true,
                                              .environment = environment,
                                              .shape = BOX_SHAPE,
                                              .transform = transform,
                                              .surface_count = 1,
                                              .surfaces = &surface,
                                              .portal_count = 1,
                                              .portals = &(lv_dat_cell_portal){BOX_SOUTH, true, LV_DAT_OUTDOORS},
                                              .visible_count = 1,
                                              .visible = (uint16_t[]){0x100},
                                              .object_count = 1,
                                              .objects = &object});
}

static void put_polygon_start(record *r, unsigned number, unsigned bits, uint32_t sides, unsigned surface) {
    put_u16(r, number);
    put_u8(r, 4);
    put_u8(r, bits);
    put_u32(r, sides);
    put_u16(r, surface);
    put_u16(r, 1);
}

static void put_physics_tree(record *r, double radius) {
    put_tag(r, "BPnn");
    put_junk(r, 16);
    put_tag(r, "LEAF");
    put_junk(r, 24);
    put_junk_list(r, 2);
    put_old_padding(r);
    put_sphere(r, (lv_sphere){{0, 0, 0}, radius});
}

static void put_childless_node(record *r, const char *tag) {
    put_tag(r, tag);
    put_junk(r, 32);
    put_junk_list(r, 2);
    put_old_padding(r);
}

static record box_environment(uint32_t id, bool is_drawn, bool has_polygons) {
    static const unsigned faces[6][4] = {{0, 1, 3, 2}, {4, 6, 7, 5}, {0, 4, 5, 1},
                                         {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 5, 7, 3}};
    static const lv_plane planes[6] = {{{0, 0, 1}, 0},  {{0, 0, -1}, 3}, {{0, 1, 0}, 2},
                                       {{0, -1, 0}, 2}, {{1, 0, 0}, 2},  {{-1, 0, 0}, 2}};
    record r = new_record(id);
    const uint32_t head[] = {1, BOX_SHAPE, has_polygons ? 6 : 0, 0, 1, 1, 8};
    for (size_t i = 0; i < LV_COUNT(head); i++)
        put_u32(&r, head[i]);
    for (int corner = 0; corner < 8; corner++) {
        put_u16(&r, (unsigned)corner);
        put_u16(&r, 0); // no UVs
        put_vec3(&r, lv_aabb_corner((lv_aabb){{-2, -2, 0}, {2, 2, 3}}, corner));
        put_vec3(&r, (lv_vec3){0, 0, corner & 4 ? -1 : 1});
    }
    for (unsigned face = 0; has_polygons && face < 6; face++) {
        put_polygon_start(&r, 10 + face, 4, 0, face == 2 || face == 3);
        for (int k = 0; k < 4; k++)
            put_u16(&r, faces[face][k]);
        put_old_padding(&r);
    }
    put_u16(&r, BOX_SOUTH);
    put_padding(&r);
    for (int i = 0; i < 6; i++) {
        put_tag(&r, i < 5 ? "BPnn" : "BPFL");
        put_sphere(&r, (lv_sphere){planes[i].normal, planes[i].offset});
    }
    put_physics_tree(&r, 3);
    put_u32(&r, is_drawn);
    if (is_drawn)
        put_childless_node(&r, "BpIn");
    put_padding(&r);
    return r;
}

record box_environment_record(uint32_t id, bool is_drawn) {
    return box_environment(id, is_drawn, true);
}

record unseen_box_environment_record(uint32_t id) {
    return box_environment(id, false, false);
}

static void put_sky_key(record *r, const lv_dat_sky_key *key) {
    PUT_FLOATS(r, key->begin, key->sun_brightness, key->sun_heading, key->sun_pitch);
    put_colour(r, key->sun_colour);
    put_f32(r, key->ambient_brightness);
    put_colour(r, key->ambient_colour);
    PUT_FLOATS(r, key->fog_start, key->fog_end);
    put_colour(r, key->fog_colour);
    put_u32(r, key->has_fog);
    put_u32(r, key->change_count);
    for (uint32_t i = 0; i < key->change_count; i++) {
        const lv_dat_sky_change *change = &key->changes[i];
        put_u32(r, change->object);
        put_u32(r, change->model);
        PUT_FLOATS(r, change->heading, change->transparency, change->luminosity, change->brightness);
    }
}

static void put_sky(record *r, lv_dat_sky sky, size_t object_bytes) {
    put_junk(r, 16);
    put_u32(r, sky.group_count);
    for (uint32_t g = 0; g < sky.group_count; g++) {
        const lv_dat_day_group *group = &sky.groups[g];
        put_junk(r, 4);
        put_string(r, "Sunny");
        put_u32(r, group->object_count);
        for (uint32_t i = 0; i < group->object_count; i++) {
            const lv_dat_sky_object *o = &group->objects[i];
            PUT_FLOATS(r, o->begin, o->end, o->begin_angle, o->end_angle, o->scroll_u, o->scroll_v);
            put_u32(r, o->model);
            put_junk(r, object_bytes - 32);
            put_u32(r, o->flags);
        }
        put_u32(r, group->key_count);
        for (uint32_t i = 0; i < group->key_count; i++)
            put_sky_key(r, &group->keys[i]);
    }
}

static void put_terrain_texture(record *r, uint32_t type, lv_dat_terrain_texture ground,
                                lv_dat_terrain_texture detail) {
    put_u32(r, type);
    put_u32(r, ground.texture);
    put_u32(r, ground.repeats);
    put_junk(r, 24);
    put_u32(r, detail.repeats);
    put_u32(r, detail.texture);
}

static void put_terrain_textures(record *r, const lv_dat_region *region) {
    uint32_t types[LV_DAT_TERRAIN_TEXTURES], count = 0;
    for (uint32_t type = 0; type < LV_DAT_TERRAIN_TEXTURES; type++)
        if (region->grounds[type].texture)
            types[count++] = type;
    put_u32(r, count ? count + 1 : 0);
    for (uint32_t i = 0; i < count; i++)
        put_terrain_texture(r, types[i], region->grounds[types[i]],
                            i == 1 ? region->shell_detail : region->room_detail);
    if (count) // a duplicate entry for a type, which the parser must ignore
        put_terrain_texture(r, types[0], (lv_dat_terrain_texture){0x0500DEAD, 9}, region->room_detail);
}

record region_of(const lv_dat_region *region, size_t sky_object_bytes) {
    record r = new_record(is_writing_old_format() ? 0x130F0000 : 0x13000000);
    put_junk(&r, 8);
    put_string(&r, "Somewhere");
    put_junk(&r, 32);
    for (int byte = 0; byte < 256; byte++)
        put_f32(&r, region->height_table[byte]);
    put_junk(&r, 20);
    put_string(&r, "Year");
    for (int list = 0; list < 3; list++) {
        put_junk_list(&r, (size_t[]){8, 0, 4}[list]); // a time of day, a weekday, a month
        put_string(&r, "Named");
    }
    put_u32(&r, 0x21F);
    put_sky(&r, region->sky, sky_object_bytes);
    put_junk_list(&r, 4); // sounds
    put_junk_list(&r, 20);
    put_u32(&r, region->scene_set_count);
    for (uint32_t i = 0; i < region->scene_set_count; i++) {
        put_junk(&r, 4);
        put_numbers(&r, region->scene_sets[i]);
    }
    put_u32(&r, region->terrain_type_count);
    for (uint32_t i = 0; i < region->terrain_type_count; i++) {
        put_string(&r, "Grass");
        put_colour(&r, region->terrain_types[i].colour);
        put_numbers(&r, region->terrain_types[i].scene_sets);
    }
    put_u32(&r, 0);
    put_u32(&r, 1024);
    for (int use = 0; use < LV_DAT_MASK_USES; use++) {
        put_u32(&r, region->masks[use].count);
        for (uint32_t i = 0; i < region->masks[use].count; i++) {
            put_u32(&r, region->masks[use].items[i].corners);
            put_u32(&r, region->masks[use].items[i].texture);
        }
    }
    put_terrain_textures(&r, region);
    put_junk(&r, 24);
    return r;
}

lv_dat_region plain_region(uint32_t texture) {
    lv_dat_region region = {.grounds = {[1] = {texture, 2}, [32] = {texture ? texture + 1 : 0, 3}}};
    for (int byte = 0; byte < 256; byte++)
        region.height_table[byte] = (float)(3 * byte);
    return region;
}

record region_record(size_t sky_object_bytes, uint32_t texture) {
    const lv_dat_region region = plain_region(texture);
    return region_of(&region, sky_object_bytes);
}

static void put_small_count(record *r, unsigned count) {
    if (is_writing_old_format())
        put_u32(r, count);
    else
        put_u8(r, count);
}

static void put_square(record *r, uint32_t sides, unsigned bits) {
    put_small_count(r, 1);
    put_polygon_start(r, 5, bits, sides, 0);
    for (unsigned corner = 0; corner < 4; corner++)
        put_u16(r, 40 - 10 * corner);
    for (int corner = 0; corner < 4 && !(bits & 4); corner++)
        put_u8(r, 1);
    for (int corner = 0; corner < 4 && sides == 2 && !(bits & 8); corner++)
        put_u8(r, 9); // which no vertex has
    put_old_padding(r);
}

record square_of(uint32_t id, square_options square) {
    record r = new_record(id);
    put_u32(&r, (is_writing_old_format() ? 0x2 : 0xA) | (square.solid_radius > 0));
    put_small_count(&r, 2);
    put_u32(&r, square.first_surface);
    put_u32(&r, square.first_surface + 1);
    put_u32(&r, 1);
    put_u32(&r, 4);
    for (unsigned corner = 0; corner < 4; corner++) {
        put_u16(&r, 40 - 10 * corner); // numbers are keys, not positions
        put_u16(&r, 2);
        put_vec3(&r, (lv_vec3){corner == 1 || corner == 2 ? 1 : -1, corner >= 2 ? 1 : -1, 0});
        PUT_FLOATS(&r, 0, 0, 1, 1, 2, 3, 4); // its normal, and the pairs (1, 2) and (3, 4)
    }
    if (square.solid_radius > 0) {
        put_small_count(&r, 1);
        const unsigned triangle[] = {0, 0x0403, 0, 0, 0xFFFF, 0xFFFF, 40, 30, 20}; // whose length needs padding
        for (size_t i = 0; i < LV_COUNT(triangle); i++)
            put_u16(&r, triangle[i]);
        put_old_padding(&r);
        put_physics_tree(&r, square.solid_radius);
    }
    put_vec3(&r, (lv_vec3){0, 0, 0}); // sort centre
    put_square(&r, square.sides, square.bits);
    put_tag(&r, "PORT");
    put_junk(&r, 16);
    put_tag(&r, "LEAF");
    put_junk(&r, 4);
    put_childless_node(&r, "BPOL");
    put_junk(&r, 16);
    put_u32(&r, 1);
    put_u32(&r, 2);
    const unsigned polygon_and_portals[] = {5, 5, 0, 99, 0}; // there is no polygon 99
    for (size_t i = 0; i < LV_COUNT(polygon_and_portals); i++)
        put_u16(&r, polygon_and_portals[i]);
    put_old_padding(&r);
    if (!is_writing_old_format())
        put_u32(&r, square.degrade);
    return r;
}

record square_record(uint32_t id, uint32_t first_surface, uint32_t sides, unsigned bits) {
    return square_of(id, (square_options){first_surface, sides, bits, 1.5});
}

record setup_of(uint32_t id, const lv_dat_setup *setup) {
    record r = new_record(id);
    put_u32(&r, 2);
    put_u32(&r, setup->part_count);
    for (uint32_t i = 0; i < setup->part_count; i++)
        put_u32(&r, setup->parts[i].gfx_obj);
    for (uint32_t i = 0; i < setup->part_count; i++)
        put_vec3(&r, setup->parts[i].scale);
    const uint32_t fields_before_pose[] = {0, 0, 1, 101};
    for (size_t i = 0; i < LV_COUNT(fields_before_pose); i++)
        put_u32(&r, fields_before_pose[i]);
    for (uint32_t i = 0; i < setup->part_count; i++)
        put_transform(&r, setup->parts[i].transform);
    put_u32(&r, 0); // hooks
    put_u32(&r, setup->cylinder_count);
    for (uint32_t i = 0; i < setup->cylinder_count; i++) {
        put_sphere(&r, setup->cylinders[i].base);
        put_f32(&r, setup->cylinders[i].height);
    }
    put_u32(&r, setup->sphere_count);
    for (uint32_t i = 0; i < setup->sphere_count; i++)
        put_sphere(&r, setup->spheres[i]);
    put_junk(&r, 16);
    put_sphere(&r, setup->sorting_sphere);
    put_junk(&r, 16);
    put_u32(&r, setup->light_count);
    for (uint32_t i = 0; i < setup->light_count; i++) {
        put_u32(&r, i);
        put_frame(&r, setup->lights[i].position, 0);
        put_colour(&r, setup->lights[i].colour);
        PUT_FLOATS(&r, setup->lights[i].intensity, setup->lights[i].falloff);
        put_junk(&r, 4);
    }
    const uint32_t defaults[] = {setup->animation, setup->script, setup->motion_table, 0, setup->script_table};
    for (size_t i = 0; i < LV_COUNT(defaults); i++)
        put_u32(&r, defaults[i]);
    return r;
}

record degrade_of(uint32_t id, const lv_dat_degrade_level *levels, uint32_t count) {
    record r = new_record(id);
    put_u32(&r, count);
    for (uint32_t i = 0; i < count; i++) {
        put_u32(&r, levels[i].gfx_obj);
        put_u32(&r, levels[i].mode);
        PUT_FLOATS(&r, levels[i].nearest, levels[i].ideal, levels[i].furthest);
    }
    return r;
}

record scene_of(uint32_t id, const lv_dat_scene_item *items, uint32_t count) {
    record r = new_record(id);
    put_u32(&r, count);
    for (const lv_dat_scene_item *item = items; item < items + count; item++) {
        put_u32(&r, item->base.model);
        put_transform(&r, item->base.transform);
        PUT_FLOATS(&r, item->chance, item->displace_x, item->displace_y, item->min_scale, item->max_scale,
                   item->max_heading, item->min_up, item->max_up);
        put_u32(&r, item->faces_uphill);
        put_junk(&r, 4);
        put_u32(&r, item->is_spawned);
    }
    return r;
}

record surface_record(uint32_t id, uint32_t type, uint32_t texture_or_colour, double translucency) {
    record r = is_writing_old_format() ? new_record(id) : (record){.id = id};
    put_u32(&r, type);
    put_u32(&r, texture_or_colour);
    if (type & 6)
        put_u32(&r, 0);
    PUT_FLOATS(&r, translucency, 0, 1);
    return r;
}

record surface_texture_record(uint32_t id, uint32_t sharp, uint32_t plain) {
    record r = new_record(id);
    put_u32(&r, 0);
    put_u8(&r, 2);
    put_numbers(&r, (lv_dat_numbers){2, (uint32_t[]){sharp, plain}});
    return r;
}

record plain_image_record(uint32_t id, uint32_t argb) {
    record r = new_record(id);
    const uint32_t fields[] = {0, 1, 1, 21, 4, argb};
    for (size_t i = 0; i < LV_COUNT(fields); i++)
        put_u32(&r, fields[i]);
    return r;
}

record old_image_record(uint32_t id, uint32_t kind, uint32_t width, const char *bytes, size_t size, uint32_t palette) {
    record r = new_record(id);
    if (id >> 24 == 0x05)
        put_u32(&r, kind);
    put_u32(&r, width);
    put_u32(&r, 1);
    for (size_t i = 0; i < size; i++)
        put_u8(&r, (unsigned char)bytes[i]);
    if (palette)
        put_u32(&r, palette);
    if (id >> 24 == 0x05)
        put_padding(&r);
    return r;
}

record truncated(record r) {
    r.bytes.count -= 2;
    return r;
}
