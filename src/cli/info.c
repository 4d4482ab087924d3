// `landview info`: a summary of a world, as text or JSON.
#include "cli/command.h"
#include "core/text.h"
#include "layers/spawns/spawn_layer.h"
#include "world/degrees.h"
#include "world/placement.h"

typedef struct world_summary {
    const lv_world *world;
    const lv_terrain *terrain;
    int cols, rows;
    lv_rect bounds;
    double lowest, highest;
    size_t landblocks, buildings, spawns, weenies;
} world_summary;

static size_t count_landblocks(const lv_terrain *terrain) {
    const lv_block_range all = lv_grid_blocks(&terrain->heightfield.grid);
    size_t count = (size_t)(all.last_bx - all.first_bx + 1) * (size_t)(all.last_by - all.first_by + 1);
    if (terrain->heightfield.pager) // an estimate
        return count - (size_t)lv_min((double)count, (double)terrain->not_land_count / LV_BLOCK_CELLS);
    lv_patch patch;
    for (int bx = all.first_bx; terrain->has_gaps && bx <= all.last_bx; bx++)
        for (int by = all.first_by; by <= all.last_by; by++)
            count -= !lv_heightfield_patch(&terrain->heightfield,
                                           lv_grid_block_tile(&terrain->heightfield.grid, bx, by), &patch);
    return count;
}

static void count_instance(void *count, const lv_landblock *block, const lv_instance *instance) {
    (void)block;
    (void)instance;
    ++*(size_t *)count;
}

static bool summarise(const lv_world *world, world_summary *summary, lv_error *err) {
    const lv_terrain *terrain = lv_world_terrain(world);
    const lv_grid *grid = &terrain->heightfield.grid;
    *summary = (world_summary){.world = world,
                               .terrain = terrain,
                               .cols = grid->last_gx - grid->first_gx + 1,
                               .rows = grid->last_gy - grid->first_gy + 1,
                               .bounds = lv_aabb_rect(lv_world_bounds(world)),
                               .landblocks = count_landblocks(terrain)};
    const lv_spawn_layer *layer = lv_spawn_layer_of(world);
    summary->spawns = layer ? layer->content.spawn_count : 0;
    summary->weenies = layer ? layer->content.weenies.count : 0;
    lv_world_sample_range(world, &summary->lowest, &summary->highest);
    return lv_world_visit(world, lv_grid_blocks(grid), LV_KINDS_OF(LV_KIND_BUILDING), count_instance,
                          &summary->buildings, err);
}

static lv_place place_in_world_space(const lv_world *world, size_t index) {
    lv_place place = *lv_world_place(world, index);
    place.position = lv_world_from_terrain(world, place.position);
    return place;
}

static json_t *places_as_json(const lv_world *world) {
    json_t *places = json_array();
    for (size_t i = 0; places && i < lv_world_place_count(world); i++) {
        const lv_place place = place_in_world_space(world, i);
        if (json_array_append_new(places, json_pack("{s:s, s:[fff]}", "name", place.name, "position", place.position.x,
                                                    place.position.y, place.position.z)) != 0) {
            json_decref(places);
            places = NULL;
        }
    }
    return places;
}

static const char *kind_of(const world_summary *summary) {
    return lv_scene_of(summary->world)->path ? "scene" : summary->terrain->kind;
}

static const char *crs_of(const lv_terrain *terrain) {
    return lv_georeference_is_on_globe(terrain->georeference) ? terrain->georeference->crs.name : NULL;
}

static json_t *geo_bounds_as_json(const lv_terrain *terrain) {
    if (!crs_of(terrain))
        return json_null();
    const lv_rect bounds = lv_georeference_bounds(terrain->georeference);
    return json_pack("[ffff]", bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y);
}

static void print_place_on_globe(FILE *out, const lv_georeference *georeference) {
    const lv_rect bounds = lv_georeference_bounds(georeference);
    fprintf(out, "crs         %s\n", georeference->crs.name);
    fprintf(out, "geo bounds  %s to %s\n", lv_degrees_format(bounds.min).text, lv_degrees_format(bounds.max).text);
    if (fabs(georeference->north) >= 0.05)
        fprintf(out, "true north  %.1f degrees %s of the grid's\n", fabs(georeference->north),
                georeference->north < 0 ? "west" : "east");
}

static json_t *as_json(const world_summary *summary) {
    const lv_terrain *terrain = summary->terrain;
    const lv_vec2 cell = terrain->heightfield.grid.cell;
    // clang-format off
    return json_pack(
        "{s:s, s:[ii], s:[ff], s:[ffff], s:f, s:f, s:o, s:I, s:I, s:I, s:o, s:s?, s:s?, s:o, s:i, s:I, s:I, s:s}",
        "kind", kind_of(summary),
        "samples", summary->cols, summary->rows,
        "cell_size", cell.x, cell.y,
        "bounds", summary->bounds.min.x, summary->bounds.min.y, summary->bounds.max.x, summary->bounds.max.y,
        "height_min", summary->lowest,
        "height_max", summary->highest,
        "water_level", terrain->has_water ? json_real(lv_world_water_level(summary->world)) : json_null(),
        "landblocks", (json_int_t)summary->landblocks,
        "nodata", (json_int_t)terrain->void_count,
        "buildings", (json_int_t)summary->buildings,
        "places", places_as_json(summary->world),
        "assumed", terrain->assumed,
        "crs", crs_of(terrain),
        "geo_bounds", geo_bounds_as_json(terrain),
        "tiles", terrain->tile_count ? (int)terrain->tile_count : 1,
        "spawns", (json_int_t)summary->spawns,
        "weenies", (json_int_t)summary->weenies,
        "diagonals", lv_diagonal_rule_name(terrain->heightfield.grid.diagonals));
    // clang-format on
}

static void print_text(FILE *out, const world_summary *summary) {
    const lv_terrain *terrain = summary->terrain;
    fprintf(out, "kind        %s\n", kind_of(summary));
    fprintf(out, "samples     %d x %d\n", summary->cols, summary->rows);
    if (terrain->tile_count > 1)
        fprintf(out, "tiles       %zu\n", terrain->tile_count);
    fprintf(out, "cell size   %.10g x %.10g m\n", terrain->heightfield.grid.cell.x, terrain->heightfield.grid.cell.y);
    if (terrain->heightfield.grid.diagonals != LV_DIAGONALS_GAME)
        fprintf(out, "diagonals   %s\n", lv_diagonal_rule_name(terrain->heightfield.grid.diagonals));
    fprintf(out, "bounds      %.10g,%.10g to %.10g,%.10g\n", summary->bounds.min.x, summary->bounds.min.y,
            summary->bounds.max.x, summary->bounds.max.y);
    if (crs_of(terrain))
        print_place_on_globe(out, terrain->georeference);
    fprintf(out, "heights     %.4f to %.4f m\n", summary->lowest, summary->highest);
    if (terrain->has_water)
        fprintf(out, "water level %.10g m\n", lv_world_water_level(summary->world));
    if (terrain->not_land_count)
        fprintf(out, "nodata      %zu samples: %zu not land, and %zu filled from their neighbours\n",
                terrain->void_count, terrain->not_land_count, terrain->void_count - terrain->not_land_count);
    else if (terrain->void_count)
        fprintf(out, "nodata      %zu samples, filled from their neighbours\n", terrain->void_count);
    fprintf(out, "landblocks  %zu\n", summary->landblocks);
    fprintf(out, "buildings   %zu\n", summary->buildings);
    if (lv_spawn_layer_of(summary->world))
        fprintf(out, "content     %zu spawns, %zu weenies\n", summary->spawns, summary->weenies);
    for (size_t i = 0; i < lv_world_place_count(summary->world); i++) {
        lv_place place = place_in_world_space(summary->world, i);
        lv_text_make_printable(place.name);
        int width = 16; // printf counts bytes
        for (const char *c = place.name; *c; c++)
            width += (*c & 0xC0) == 0x80;
        fprintf(out, "%-11s %-*s %.1f,%.1f,%.1f\n", i ? "" : "places", width, place.name, place.position.x,
                place.position.y, place.position.z);
    }
    if (terrain->assumed)
        fprintf(out, "assumed     %s\n", terrain->assumed);
}

static bool run(lv_cli_context *cli, lv_error *err) {
    world_summary summary;
    if (!lv_cli_open_world(cli, 0, err) || !summarise(cli->world, &summary, err))
        return false;
    if (cli->args.values[LV_OPT_JSON])
        return lv_cli_print_json(cli->out, as_json(&summary), err);
    print_text(cli->out, &summary);
    return true;
}

const lv_command lv_command_info = {
    .name = "info",
    .operands = "[WORLD]",
    .summary = "print a world's size, heights and places",
    .details = "Prints the world's size in samples, cell size, bounding box, CRS, height range, NoData and building "
               "counts, and named places. It also reports anything that had to be assumed about the file, and the "
               "option that overrides it.",
    .examples = {{"Check how a GeoTIFF DEM is read", "survey.tif"},
                 {"Describe the demo island as JSON", "demo --json"}},
    .max_operands = 1,
    .options = {LV_WORLD_OPTIONS, LV_OPTION(JSON)},
    .run = run,
};
