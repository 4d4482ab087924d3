// `landview list`: prints a world's instances as CSV.
#include "cli/command.h"

#include <stdlib.h>

#include "cli/instance_row.h"
#include "core/text.h"
#include "layers/spawns/search.h"
#include "world/placement.h"

#define SPAWN_COLUMNS "guid,wcid,type,parent,hidden,destination"

typedef struct list_context {
    const lv_cli_context *cli;
    lv_rect region;
    lv_bytes row;
    bool out_of_memory;
} list_context;

// What a list takes from the interior of each landblock.
typedef enum room_selection { NO_ROOMS, ROOMS, DUNGEONS, FURNITURE } room_selection;

static const struct {
    const char *name;
    lv_kind kind;
    room_selection rooms;
} LISTS[] = {
    {"buildings", LV_KIND_BUILDING}, {"objects", LV_KIND_OBJECT},          {"scenery", LV_KIND_SCENERY},
    {"rooms", LV_KIND_ROOM, ROOMS},  {"dungeons", LV_KIND_ROOM, DUNGEONS}, {"furniture", LV_KIND_OBJECT, FURNITURE},
    {"spawns", LV_KIND_SPAWN},
};

static bool find_list(const char *word, size_t *index, lv_error *err) {
    lv_suggestion suggestion = {.typed = word};
    for (size_t i = 0; i < LV_COUNT(LISTS); i++) {
        *index = i;
        if (lv_text_equal_nocase(word, LISTS[i].name))
            return true;
        lv_suggestion_consider(&suggestion, LISTS[i].name);
    }
    if (lv_suggestion_is_close(&suggestion))
        return LV_FAIL(err, LV_ERROR_USAGE, "there is no list of '%s'; did you mean %s?", word, suggestion.best);
    return LV_FAIL(err, LV_ERROR_USAGE,
                   "there is no list of '%s'; the lists are buildings, objects, scenery, rooms, dungeons, furniture "
                   "and spawns",
                   word);
}

// Prints the columns that every list has. False, with nothing printed, if the instance is outside the region.
static bool print_columns(list_context *listing, int bx, int by, const lv_instance *instance) {
    const lv_world *world = listing->cli->world;
    if (!lv_rect_contains(listing->region, lv_vec3_xy(lv_world_from_terrain(world, instance->transform.origin))))
        return false;
    listing->row.count = 0;
    listing->out_of_memory |= !lv_instance_row_append(world, (lv_block){bx, by}, instance, &listing->row);
    return listing->row.count && fwrite(listing->row.items, listing->row.count, 1, listing->cli->out);
}

static void print_row(list_context *listing, int bx, int by, const lv_instance *instance) {
    if (print_columns(listing, bx, by, instance))
        fputc('\n', listing->cli->out);
}

// Prints a comma, and then the number unless `has_value` is false.
static void print_optional(FILE *out, bool has_value, bool is_hex, uint32_t number) {
    fputc(',', out);
    if (has_value)
        fprintf(out, is_hex ? "0x%08X" : "%u", number);
}

static void print_spawn(list_context *listing, const lv_spawn_layer *layer, const lv_spawn *spawn) {
    const lv_weenie *weenie = lv_server_weenie(&layer->content, spawn->wcid);
    const bool is_indoors = lv_dat_id_is_room(spawn->cell);
    const lv_vec2 local = {spawn->position.origin[0], spawn->position.origin[1]};
    const lv_instance instance = {.kind = LV_KIND_SPAWN,
                                  .model = weenie ? weenie->setup : 0,
                                  .transform = lv_spawn_transform(layer, spawn),
                                  .scale = weenie ? weenie->scale : 1,
                                  .name = lv_server_name_of(&layer->content, spawn->wcid),
                                  .room = lv_dat_room_of(spawn->cell),
                                  .cell = is_indoors ? lv_cell_at(local, lv_world_grid(listing->cli->world)->cell)
                                                     : lv_dat_outdoor_cell_index(spawn->cell)};
    FILE *out = listing->cli->out;
    if (!print_columns(listing, lv_dat_id_bx(spawn->cell), lv_dat_id_by(spawn->cell), &instance))
        return;
    print_optional(out, !spawn->is_encounter, true, spawn->guid);
    print_optional(out, true, false, spawn->wcid);
    print_optional(out, weenie, false, weenie ? weenie->type : 0);
    print_optional(out, spawn->parent, true, spawn->parent);
    fputs(weenie && weenie->is_hidden ? ",1," : ",0,", out);
    if (weenie && weenie->destination.cell)
        fputs(lv_spawn_loc_line(&weenie->destination).text, out);
    fputc('\n', out);
}

static void print_spawns(list_context *listing) {
    const lv_spawn_layer *layer = lv_spawn_layer_of(listing->cli->world);
    if (!layer)
        lv_warn(listing->cli->log, "spawns come from a server's SQL or JSON, and none was given with --content");
    for (size_t i = 0; layer && i < layer->content.spawn_count && !ferror(listing->cli->out); i++)
        print_spawn(listing, layer, &layer->content.spawns[i]);
}

static void print_instance(void *context, const lv_landblock *block, const lv_instance *instance) {
    print_row(context, block->bx, block->by, instance);
}

static void print_dungeon(list_context *listing, int bx, int by, const lv_interior *interior) {
    const lv_dungeon_name name = lv_dungeon_name_of(listing->cli->world, interior);
    lv_instance first = lv_interior_dungeon(interior)->instance;
    first.name = name.text;
    print_row(listing, bx, by, &first);
}

static bool print_rooms(list_context *listing, lv_block_range blocks, room_selection selection, lv_error *err) {
    const lv_world *world = listing->cli->world;
    for (int bx = blocks.first_bx; bx <= blocks.last_bx && lv_world_has_rooms(world) && !ferror(listing->cli->out);
         bx++) {
        for (int by = blocks.first_by; by <= blocks.last_by; by++) {
            lv_interior interior;
            if (!lv_world_interior(world, bx, by, &interior, err))
                return false;
            if (selection == DUNGEONS && lv_interior_dungeon(&interior))
                print_dungeon(listing, bx, by, &interior);
            for (size_t i = 0; i < interior.room_count; i++) {
                const lv_room *room = &interior.rooms[i];
                if (selection == ROOMS)
                    print_row(listing, bx, by, &room->instance);
                for (size_t k = 0; selection == FURNITURE && k < room->furniture_count; k++)
                    if (room->furniture[k].kind == LV_KIND_OBJECT)
                        print_row(listing, bx, by, &room->furniture[k]);
            }
            lv_interior_free(&interior);
        }
    }
    return true;
}

static bool print_list(list_context *listing, size_t list, lv_error *err) {
    const lv_world *world = listing->cli->world;
    const bool is_spawns = LISTS[list].kind == LV_KIND_SPAWN;
    fprintf(listing->cli->out, LV_INSTANCE_COLUMNS "%s\n", is_spawns ? "," SPAWN_COLUMNS : "");
    if (is_spawns) {
        print_spawns(listing);
        return true;
    }
    if (LISTS[list].rooms)
        return print_rooms(listing, lv_world_blocks_with_rooms_in(world, listing->region), LISTS[list].rooms, err);
    const lv_block_range blocks = lv_world_blocks_near(world, listing->region, lv_world_max_overhang(world).x);
    return lv_world_visit(world, blocks, LV_KINDS_OF(LISTS[list].kind), print_instance, listing, err);
}

static bool run(lv_cli_context *cli, lv_error *err) {
    const lv_args *args = &cli->args;
    list_context listing = {cli, {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}}};
    size_t list;
    const bool ok = find_list(args->operands[args->operand_count - 1], &list, err) &&
                    (!args->values[LV_OPT_REGION] || lv_args_rect(args, LV_OPT_REGION, &listing.region, err)) &&
                    lv_cli_open_world(cli, 1, err) && print_list(&listing, list, err) &&
                    (!listing.out_of_memory || lv_out_of_memory(err));
    free(listing.row.items);
    return ok;
}

const lv_command lv_command_list = {
    .name = "list",
    .operands = "[WORLD] LIST",
    .summary = "list buildings, objects, scenery, rooms or spawns as CSV",
    .details = "LIST is one of:\n"
               "  buildings    every building\n"
               "  objects      a dat world's outdoor objects, and all of a scene's objects\n"
               "  scenery      trees and other generated scenery\n"
               "  rooms        the rooms (EnvCells) of a dat world\n"
               "  dungeons     the first room of each dungeon, with its name if --content gives one\n"
               "  furniture    the objects that dat rooms contain\n"
               "  spawns       every instance and encounter of --content, hidden or not\n\n"
               "Prints CSV with these columns:\n"
               "  " LV_INSTANCE_COLUMNS "\n\n"
               "For spawns, these follow:\n"
               "  " SPAWN_COLUMNS "\n\n"
               "bx,by is the landblock. cell is the index cy * 8 + cx within it, which is also the drawing order.",
    .examples = {{"List the buildings of the demo island", "demo buildings"},
                 {"List the scenery in one area", "demo scenery --region 800,800,1000,1000"}},
    .operand_choices = "buildings objects scenery rooms dungeons furniture spawns",
    .min_operands = 1,
    .max_operands = 2,
    .options = {LV_WORLD_OPTIONS, LV_OPTION(REGION)},
    .overrides = {{LV_OPT_REGION, NULL, "list only the entries whose origin is in this rectangle"}},
    .run = run,
};
