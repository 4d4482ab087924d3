#include "world/game_position.h"

#include "world/placement.h"

lv_game_position lv_game_position_of(const lv_world *world, lv_transform transform, uint32_t room) {
    lv_game_position position = {"", ""};
    if (!lv_world_terrain(world)->has_game_ids)
        return position;
    const lv_quat back = lv_quat_inverse(lv_world_placement(world).rotation);
    const lv_transform on_terrain = {lv_world_to_terrain(world, transform.origin),
                                     lv_quat_multiply(back, transform.rotation)};
    if (!room) // the game shows none indoors
        lv_location_map_text(lv_vec3_xy(on_terrain.origin), position.map);
    lv_location_loc_text(on_terrain, room, position.loc);
    return position;
}
