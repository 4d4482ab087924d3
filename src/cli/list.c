#include "cli/command.h"
#include "core/text.h"
#include "formats/dat/ids.h"
#include "formats/text/csv.h"
#include "world/placement.h"

#define LIST_NAMES "buildings, objects, scenery, rooms, dungeons and furniture"

typedef struct listing {
    const lv_call *call;
    lv_rect region;
} listing;

typedef enum indoors { NOT_INDOORS, ROOMS, DUNGEONS, FURNITURE } indoors;

static const struct {
    const char *name;
    lv_kind kind;
    indoors indoors;
} LISTS[] = {
    {"buildings", LV_KIND_BUILDING}, {"objects", LV_KIND_OBJECT},          {"scenery", LV_KIND_SCENERY},
    {"rooms", LV_KIND_ROOM, ROOMS},  {"dungeons", LV_KIND_ROOM, DUNGEONS}, {"furniture", LV_KIND_OBJECT, FURNITURE},
};

static bool find_list(const char *word, size_t *index, lv_error *err) {
    lv_guess guess = {.typed = word};
    for (size_t i = 0; i < LV_COUNT(LISTS); i++) {
        *index = i;
        if (lv_text_same(word, LISTS[i].name))
            return true;
        lv_guess_offer(&guess, LISTS[i].name);
    }
    if (lv_guess_is_close(&guess))
        return LV_FAIL(err, LV_ERROR_USAGE, "there is no list of '%s'; did you mean %s?", word, guess.best);
    return LV_FAIL(err, LV_ERROR_USAGE, "there is no list of '%s'; the lists are " LIST_NAMES, word);
}

static void print_row(const listing *l, int bx, int by, uint32_t cell_id, const lv_thing *thing) {
    const lv_world *world = l->call->world;
    FILE *out = l->call->out;
    const lv_frame frame = lv_world_frame_of(world, lv_furnishings_written_frame(lv_world_furnishings(world), thing));
    const lv_vec3 p = frame.origin;
    const lv_quat q = frame.rotation;
    if (!lv_rect_holds(l->region, lv_vec3_xy(lv_world_from_land(world, thing->frame.origin))))
        return;
    char model[LV_MODEL_NAME_SIZE];
    lv_csv_write_text(out, lv_world_model_name(world, thing->model, model));
    fputc(',', out);
    lv_csv_write_numbers(out, (double[]){p.x, p.y, p.z, q.w, q.x, q.y, q.z, thing->scale}, 8, ',');
    fprintf(out, "%d,%d,%d,", bx, by, thing->cell);
    if (lv_world_source(world)->has_game_ids)
        fprintf(out, "0x%08X", cell_id);
    fputc(',', out);
    lv_csv_write_numbers(out, &(double){lv_world_uncut_height_or(world, lv_vec3_xy(p), NAN)}, 1, ',');
    lv_csv_write_text(out, thing->name ? thing->name : "");
    fputc('\n', out);
}

static void print_thing(void *context, const lv_landblock *block, const lv_thing *thing) {
    const int cx = thing->cell % LV_BLOCK_SIDE, cy = thing->cell / LV_BLOCK_SIDE;
    print_row(context, block->bx, block->by,
              thing->room ? thing->room : lv_dat_outdoor_cell_id(block->bx, block->by, cx, cy), thing);
}

static bool print_rooms(const listing *l, lv_block_range blocks, indoors which, lv_error *err) {
    const lv_world *world = l->call->world;
    for (int bx = blocks.first_bx; bx <= blocks.last_bx && lv_world_has_rooms(world) && !ferror(l->call->out); bx++) {
        for (int by = blocks.first_by; by <= blocks.last_by; by++) {
            lv_interior interior;
            if (!lv_world_interior(world, bx, by, &interior, err))
                return false;
            const lv_room *dungeon = lv_interior_dungeon(&interior);
            for (size_t i = 0; i < interior.room_count; i++) {
                const lv_room *room = &interior.rooms[i];
                if (which == ROOMS || (which == DUNGEONS && room == dungeon))
                    print_row(l, bx, by, room->id, &room->thing);
                for (size_t k = 0; which == FURNITURE && k < room->furniture_count; k++)
                    print_row(l, bx, by, room->id, &room->furniture[k]);
            }
            lv_interior_free(&interior);
        }
    }
    return true;
}

static bool run(lv_call *call, lv_error *err) {
    const lv_args *args = &call->args;
    listing l = {call, {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}}};
    size_t list;
    if (!find_list(args->operands[args->operand_count - 1], &list, err) ||
        (args->values[LV_OPT_REGION] && !lv_args_rect(args, LV_OPT_REGION, &l.region, err)) ||
        !lv_call_open_world(call, 1, err))
        return false;
    fputs("model,x,y,z,qw,qx,qy,qz,scale,bx,by,cell,cell_id,ground_z,name\n", call->out);
    if (LISTS[list].indoors)
        return print_rooms(&l, lv_world_blocks_with_rooms_in(call->world, l.region), LISTS[list].indoors, err);
    const lv_block_range blocks = lv_world_blocks_near(call->world, l.region, lv_world_source(call->world)->reach.x);
    return lv_world_visit(call->world, blocks, LV_KINDS_OF(LISTS[list].kind), print_thing, &l, err);
}

const lv_command lv_command_list = {
    .name = "list",
    .operands = "[WORLD] LIST",
    .summary = "buildings, objects, scenery, rooms, dungeons or furniture",
    .details = "The lists are " LIST_NAMES ". The objects are the outdoor ones\n"
               "and a scene's own; furniture is what dat files put in rooms. A dungeon is listed by its first room.\n"
               "Prints model,x,y,z,qw,qx,qy,qz,scale,bx,by,cell,cell_id,ground_z,name for each.\n"
               "bx,by is the landblock, and cell is cy * 8 + cx within it, which is the drawing order.",
    .least_operands = 1,
    .most_operands = 2,
    .options = LV_WORLD_OPTIONS | LV_OPTION(REGION),
    .run = run,
};
