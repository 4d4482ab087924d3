#include "cli/command.h"
#include "cli/json.h"

typedef struct facts {
    const lv_source *source;
    int cols, rows;
    lv_rect rect;
    double lowest, highest;
    size_t landblocks, buildings;
} facts;

static bool gather(const lv_world *world, facts *f, lv_error *err) {
    const lv_source *source = lv_world_source(world);
    const lv_grid *grid = &source->land.grid;
    *f = (facts){.source = source,
                 .cols = grid->last_gx - grid->first_gx + 1,
                 .rows = grid->last_gy - grid->first_gy + 1,
                 .rect = lv_grid_rect(grid)};
    lv_world_height_extremes(world, &f->lowest, &f->highest);
    const lv_block_range all = lv_grid_blocks(grid);
    if (!lv_world_has_things(world)) { // a bare heightmap, which has no holes either
        f->landblocks = (size_t)(all.last_bx - all.first_bx + 1) * (size_t)(all.last_by - all.first_by + 1);
        return true;
    }
    bool ok = true;
    for (int bx = all.first_bx; ok && bx <= all.last_bx; bx++) {
        for (int by = all.first_by; ok && by <= all.last_by; by++) {
            lv_landblock block;
            ok = lv_world_landblock(world, bx, by, LV_KINDS_OF(LV_KIND_BUILDING), &block, err);
            f->landblocks += block.has_land;
            f->buildings += block.things.count;
            lv_landblock_free(&block);
        }
    }
    return ok;
}

static json_t *places_as_json(const lv_source *source) {
    json_t *places = json_array();
    for (size_t i = 0; places && i < source->place_count; i++) {
        const lv_place *place = &source->places[i];
        if (json_array_append_new(places, json_pack("{s:s, s:[fff]}", "name", place->name, "position",
                                                    place->position.x, place->position.y, place->position.z)) != 0) {
            json_decref(places);
            places = NULL;
        }
    }
    return places;
}

static json_t *as_json(const facts *f) {
    const lv_source *source = f->source;
    const lv_vec2 cell = source->land.grid.cell;
    // clang-format off
    return json_pack("{s:s, s:[ii], s:[ff], s:[ffff], s:f, s:f, s:o, s:I, s:i, s:I, s:o, s:s?}",
        "kind", source->kind,
        "samples", f->cols, f->rows,
        "cell_size", cell.x, cell.y,
        "bounds", f->rect.min.x, f->rect.min.y, f->rect.max.x, f->rect.max.y,
        "height_min", f->lowest,
        "height_max", f->highest,
        "water_level", source->has_water ? json_real(source->water_level) : json_null(),
        "landblocks", (json_int_t)f->landblocks,
        "nodata", 0, // no format that we read marks a sample as missing
        "buildings", (json_int_t)f->buildings,
        "places", places_as_json(source),
        "assumed", source->assumed);
    // clang-format on
}

static void print_text(FILE *out, const facts *f) {
    const lv_source *source = f->source;
    fprintf(out, "kind        %s\n", source->kind);
    fprintf(out, "samples     %d x %d\n", f->cols, f->rows);
    fprintf(out, "cell size   %.10g x %.10g m\n", source->land.grid.cell.x, source->land.grid.cell.y);
    fprintf(out, "bounds      %.10g,%.10g to %.10g,%.10g\n", f->rect.min.x, f->rect.min.y, f->rect.max.x,
            f->rect.max.y);
    fprintf(out, "heights     %.4f to %.4f m\n", f->lowest, f->highest);
    if (source->has_water)
        fprintf(out, "water level %.10g m\n", source->water_level);
    fprintf(out, "landblocks  %zu\n", f->landblocks);
    fprintf(out, "buildings   %zu\n", f->buildings);
    for (size_t i = 0; i < source->place_count; i++) {
        const lv_place *place = &source->places[i];
        fprintf(out, "%-11s %-16s %.1f,%.1f,%.1f\n", i ? "" : "places", place->name, place->position.x,
                place->position.y, place->position.z);
    }
    if (source->assumed)
        fprintf(out, "assumed     %s\n", source->assumed);
}

static bool run(lv_call *call, lv_error *err) {
    facts f;
    if (!lv_call_open_world(call, 0, err) || !gather(call->world, &f, err))
        return false;
    if (call->args.values[LV_OPT_JSON])
        return lv_json_print(call->out, as_json(&f), err);
    print_text(call->out, &f);
    return true;
}

const lv_command lv_command_info = {
    .name = "info",
    .operands = "[WORLD]",
    .summary = "size, heights, counts and places",
    .details = "Describes the world, and says what had to be assumed about it.",
    .most_operands = 1,
    .options = LV_WORLD_OPTIONS | LV_OPTION(JSON),
    .run = run,
};
