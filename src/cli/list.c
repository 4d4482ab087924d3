#include "base/csv.h"
#include "base/text.h"
#include "cli/command.h"
#include "dat/ids.h"

typedef struct listing {
    const lv_call *call;
    lv_rect region;
} listing;

static bool read_kind(const char *word, lv_kinds *kinds, lv_error *err) {
    static const struct {
        const char *name;
        lv_kind kind;
    } lists[] = {{"buildings", LV_KIND_BUILDING}, {"objects", LV_KIND_OBJECT}};
    lv_guess guess = {.typed = word};
    for (size_t i = 0; i < LV_COUNT(lists); i++) {
        *kinds = LV_KINDS_OF(lists[i].kind);
        if (lv_text_same(word, lists[i].name))
            return true;
        lv_guess_offer(&guess, lists[i].name);
    }
    if (lv_guess_is_close(&guess))
        return LV_FAIL(err, LV_ERROR_USAGE, "there is no list of '%s'; did you mean %s?", word, guess.best);
    return LV_FAIL(err, LV_ERROR_USAGE, "there is no list of '%s'; usage: landview list %s", word,
                   lv_command_list.operands);
}

static void print_thing(void *context, const lv_landblock *block, const lv_thing *thing) {
    const listing *l = context;
    const lv_world *world = l->call->world;
    FILE *out = l->call->out;
    const lv_vec3 p = thing->frame.origin;
    const lv_quat q = thing->frame.rotation;
    if (!lv_rect_holds(l->region, lv_vec3_xy(p)))
        return;
    char model[LV_MODEL_NAME_SIZE];
    lv_model_name(thing->model, model);
    lv_csv_write_text(out, model);
    fputc(',', out);
    lv_csv_write_numbers(out, (double[]){p.x, p.y, p.z, q.w, q.x, q.y, q.z, thing->scale}, 8, ',');
    fprintf(out, "%d,%d,%d,", block->bx, block->by, thing->cell);
    if (lv_world_source(world)->has_game_ids)
        fprintf(out, "0x%08X",
                lv_dat_outdoor_cell_id(block->bx, block->by, thing->cell % LV_BLOCK_SIDE, thing->cell / LV_BLOCK_SIDE));
    fputc(',', out);
    lv_csv_write_numbers(out, &(double){lv_world_height_or(world, lv_vec3_xy(p), NAN)}, 1, ',');
    lv_csv_write_text(out, thing->name ? thing->name : "");
    fputc('\n', out);
}

static bool run(lv_call *call, lv_error *err) {
    const lv_args *args = &call->args;
    listing l = {call, {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}}};
    lv_kinds kinds;
    if (!read_kind(args->operands[args->operand_count - 1], &kinds, err) ||
        (args->values[LV_OPT_REGION] && !lv_args_rect(args, LV_OPT_REGION, &l.region, err)) ||
        !lv_call_open_world(call, 1, err))
        return false;
    // An origin may lie outside the landblock that lists it.
    const lv_source *source = lv_world_source(call->world);
    const lv_block_range blocks = lv_grid_blocks_under(&source->land.grid, lv_rect_grow(l.region, source->reach.x));
    fputs("model,x,y,z,qw,qx,qy,qz,scale,bx,by,cell,cell_id,ground_z,name\n", call->out);
    return lv_world_visit(call->world, blocks, kinds, print_thing, &l, err);
}

const lv_command lv_command_list = {
    .name = "list",
    .operands = "[WORLD] buildings|objects",
    .summary = "what stands where",
    .details = "Prints model,x,y,z,qw,qx,qy,qz,scale,bx,by,cell,cell_id,ground_z,name for each.\n"
               "bx,by is the landblock, and cell is cy * 8 + cx within it, which is the drawing order.",
    .least_operands = 1,
    .most_operands = 2,
    .options = LV_WORLD_OPTIONS | LV_OPTION(REGION),
    .run = run,
};
