// The options that take one model, building or dungeon alone, which `view`, `shot`, `map` and `export` share.
#include "cli/command.h"

#include "core/text.h"
#include "layers/dat/dat_world.h"
#include "layers/dat/models.h"
#include "scene/model_file.h"
#include "world/placement.h"
#include "world/places.h"

#define BUILDING_RANGE 50.0 // metres from the place

static bool find_model(const lv_world *world, const char *name, lv_model_id *model, lv_error *err) {
    const lv_dat_database *database = lv_dat_database_of(world);
    uint32_t id;
    if (!lv_dat_id_parse(name, &id))
        return !lv_path_has_extension(name, LV_MODEL_EXTENSIONS)
                   ? lv_builtin_find(name, model, err)
                   : LV_FAIL(err, LV_ERROR_USAGE, "%s is a file; give it in place of WORLD", name);
    if (!database)
        return LV_FAIL(err, LV_ERROR_USAGE, "%s is the id of a dat model, and this is no dat world", name);
    *model = lv_dat_model_of_record(database, (lv_dat_key){id, !lv_dat_has_model(database, id)});
    return *model || LV_FAIL(err, LV_ERROR_MISSING, "the dat files have no Setup, GfxObj or room 0x%08X", id);
}

typedef struct nearest_building {
    lv_vec2 point;
    double distance;
    lv_instance_id id;
} nearest_building;

static void track_nearest(void *context, const lv_landblock *block, const lv_instance *building) {
    (void)block;
    nearest_building *best = context;
    const double distance = lv_vec2_distance(best->point, lv_vec3_xy(building->transform.origin));
    if (distance < best->distance)
        *best = (nearest_building){best->point, distance, building->id};
}

static bool take_building(lv_cli_context *cli, const char *place, lv_error *err) {
    lv_focus focus;
    if (!lv_places_locate(cli->world, place, cli->log, &focus, err))
        return false;
    if (focus.room)
        return lv_subject_of_room(cli->world, focus.room, &cli->subject, err) &&
               (cli->subject.kind == LV_SUBJECT_BUILDING ||
                LV_FAIL(err, LV_ERROR_USAGE, "room 0x%08X is in no building; give it with --dungeon", focus.room));
    nearest_building best = {lv_vec3_xy(lv_world_to_terrain(cli->world, focus.centre)), BUILDING_RANGE};
    const lv_block_range near = lv_grid_blocks_under(lv_world_grid(cli->world),
                                                     lv_rect_grow((lv_rect){best.point, best.point}, BUILDING_RANGE));
    return lv_world_visit(cli->world, near, LV_KINDS_OF(LV_KIND_BUILDING), track_nearest, &best, err) &&
           (best.id ||
            LV_FAIL(err, LV_ERROR_MISSING, "there is no building within %g m of %s", BUILDING_RANGE, place)) &&
           lv_subject_of_building(cli->world, best.id, &cli->subject, err);
}

static bool find_dungeon_room(const lv_cli_context *cli, const char *text, uint32_t *room, lv_error *err) {
    lv_location location;
    if (!lv_world_has_rooms(cli->world))
        return LV_FAIL(err, LV_ERROR_USAGE, "only a dat world has dungeons");
    if (!lv_world_terrain(cli->world)->notation->parse(text, &location, err))
        return false;
    if (location.form != LV_LANDBLOCK_ID) {
        lv_focus focus = {0};
        const bool ok = lv_places_locate(cli->world, text, cli->log, &focus, err);
        *room = focus.room;
        return ok && (*room || LV_FAIL(err, LV_ERROR_USAGE,
                                       "%s is outdoors; give a room, a landblock or a dungeon's name", text));
    }
    const lv_block block = {lv_floor(location.position.x / LV_STANDARD_BLOCK),
                            lv_floor(location.position.y / LV_STANDARD_BLOCK)};
    lv_room_group group;
    const bool ok = lv_room_group_of_dungeon(cli->world, block, &group, err);
    *room = ok ? group.rooms.items[0]->id : 0;
    lv_room_group_free(&group);
    return ok;
}

static bool take_dungeon(lv_cli_context *cli, const char *text, lv_error *err) {
    uint32_t room;
    return find_dungeon_room(cli, text, &room, err) && lv_subject_of_room(cli->world, room, &cli->subject, err) &&
           (cli->subject.kind == LV_SUBJECT_DUNGEON ||
            LV_FAIL(err, LV_ERROR_USAGE, "room 0x%08X is in a building; give it with --building", room));
}

static bool take_model(lv_cli_context *cli, const char *name, lv_error *err) {
    lv_instance instance = {.scale = 1};
    return find_model(cli->world, name, &instance.model, err) &&
           lv_subject_of_model(cli->world, &instance, &cli->subject, err);
}

bool lv_cli_read_subject(lv_cli_context *cli, const lv_subject **subject, lv_error *err) {
    static const struct {
        lv_option option;
        bool (*take)(lv_cli_context *cli, const char *text, lv_error *err);
    } forms[] = {{LV_OPT_MODEL, take_model}, {LV_OPT_BUILDING, take_building}, {LV_OPT_DUNGEON, take_dungeon}};
    *subject = lv_world_is_model_file(cli->world) ? &cli->subject : NULL;
    if (*subject && !lv_subject_of_model_file(cli->world, &cli->subject, err))
        return false;
    for (size_t i = 0; i < LV_COUNT(forms); i++) {
        const char *text = cli->args.values[forms[i].option];
        if (text && *subject)
            return LV_FAIL(err, LV_ERROR_USAGE, "give only one of --model, --building, --dungeon and a model file");
        if (text && !forms[i].take(cli, text, err)) {
            lv_error_prefix(err, "%s: %s", lv_cli_world_path(cli, 0), lv_option_get_info(forms[i].option)->name);
            return false;
        }
        *subject = text ? &cli->subject : *subject;
    }
    return true;
}
