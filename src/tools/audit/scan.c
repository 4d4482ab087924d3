#include "tools/audit/scan.h"

#include <stdlib.h>
#include <string.h>

#include "math/random.h"
#include "os/process_stats.h"
#include "os/thread.h"
#include "tools/audit/asset_check.h"
#include "tools/audit/checks.h"
#include "world/placement.h"

#define STEP_SECONDS 0.004

// In a hurry, landblocks are made in batches: so many at most, and fewer where each is large and holds more.
enum { LARGEST_BATCH = 256 };
#define BATCH_AREA 1e7 // square metres

typedef struct loaded_block {
    lv_landblock block;
    lv_interior interior;
    bool ok;
} loaded_block;

// Its tasks are the land as a whole, then each listed thing, then each landblock.
struct lv_survey {
    lv_survey_options options;
    lv_ledger ledger;
    lv_solids solids;
    lv_assets assets;
    lv_map seen; // the listed things, which their landblocks have again
    lv_block_range blocks;
    size_t listed, done, tasks;
    loaded_block *batch;
    int batch_size;
};

static size_t count_blocks(lv_block_range r) {
    return (size_t)(r.last_bx - r.first_bx + 1) * (size_t)(r.last_by - r.first_by + 1);
}

lv_survey *lv_survey_open(lv_world *world, const lv_survey_options *options, lv_error *err) {
    const lv_vec2 cell = lv_world_source(world)->land.grid.cell;
    const double fitting = BATCH_AREA / (LV_BLOCK_CELLS * cell.x * cell.y);
    const int batch_size = options->is_hurried ? (int)lv_clamp(fitting, lv_thread_count(), LARGEST_BATCH) : 1;
    lv_survey *s = malloc(sizeof *s);
    loaded_block *batch = calloc((size_t)batch_size, sizeof *batch);
    if (!s || !batch) {
        free(s);
        free(batch);
        lv_out_of_memory(err);
        return NULL;
    }
    *s = (lv_survey){*options,
                     {world},
                     lv_solids_of(world),
                     {&s->ledger, options->inputs},
                     .batch = batch,
                     .batch_size = batch_size};
    if (!options->has_region)
        s->options.region = LV_WHOLE_WORLD;
    const lv_source *source = lv_world_source(world);
    s->blocks = lv_block_range_union(lv_world_blocks_near(world, s->options.region, source->reach.x + cell.x),
                                     lv_world_blocks_with_rooms_in(world, s->options.region));
    const bool is_bare = !lv_world_scattered_kinds(world) && source->land.samples.first; // and cannot have a seam
    s->ledger.landblocks = is_bare ? count_blocks(lv_world_blocks_near(world, s->options.region, 0)) : 0;
    s->listed = lv_world_furnishings(world)->things.count;
    s->tasks = 1 + s->listed + (is_bare ? 0 : count_blocks(s->blocks));
    return s;
}

void lv_survey_close(lv_survey *s) {
    if (!s)
        return;
    lv_assets_free(&s->assets);
    lv_solids_free(&s->solids);
    lv_map_free(&s->seen, NULL);
    free(s->batch);
    free(s->ledger.findings.items);
    free(s);
}

// Counts it too.
static bool is_wanted(lv_survey *s, const lv_thing *thing) {
    const bool is_in =
        !s->options.has_region ||
        lv_rect_holds(s->options.region, lv_vec3_xy(lv_world_from_land(s->ledger.world, thing->frame.origin)));
    s->ledger.things += is_in;
    return is_in;
}

static uint64_t key_of(const lv_thing *thing) {
    uint64_t bits[3];
    memcpy(bits, &thing->frame.origin, sizeof bits);
    return lv_hash(lv_hash(lv_hash(lv_hash(thing->model) + bits[0]) + bits[1]) + bits[2]);
}

static void survey_listed(lv_survey *s, size_t index) {
    const lv_thing *thing = &lv_world_furnishings(s->ledger.world)->things.items[index];
    const lv_scene *scene = lv_world_scene(s->ledger.world);
    const lv_scene_thing *given = index < scene->things.count ? &scene->things.items[index] : NULL;
    s->ledger.out_of_memory |= !lv_map_add_key(&s->seen, key_of(thing));
    if (thing->kind == LV_KIND_LINING || !is_wanted(s, thing))
        return;
    lv_assets_check_thing(&s->assets, thing, given, NULL);
    lv_judge_standing(&s->ledger, &s->solids, thing, given);
}

static void survey_scattered(lv_survey *s, const lv_thing *thing) {
    if ((thing->kind != LV_KIND_SCENERY && lv_map_get(&s->seen, key_of(thing))) || !is_wanted(s, thing))
        return;
    lv_assets_check_thing(&s->assets, thing, NULL, NULL);
    if (thing->kind == LV_KIND_SCENERY)
        lv_judge_scenery(&s->ledger, thing);
    else if (thing->kind == LV_KIND_BUILDING || s->options.all || !lv_world_source(s->ledger.world)->has_game_ids)
        lv_judge_standing(&s->ledger, &s->solids, thing, NULL);
}

static void survey_rooms(lv_survey *s, const lv_interior *interior) {
    for (size_t i = 0; i < interior->room_count; i++) {
        const lv_room *room = &interior->rooms[i];
        if (is_wanted(s, &room->thing))
            lv_assets_check_thing(&s->assets, &room->thing, NULL, room);
        for (size_t k = 0; k < room->furniture_count; k++)
            if (is_wanted(s, &room->furniture[k]))
                lv_assets_check_thing(&s->assets, &room->furniture[k], NULL, room);
    }
}

static bool is_block_in_region(const lv_survey *s, const lv_landblock *block) {
    const lv_height_span span =
        block->has_land ? lv_patch_span(&block->land, 0, 0, LV_BLOCK_SIDE) : (lv_height_span){0, 0};
    const lv_box box = lv_box_over(lv_patch_rect(&block->land), span.low, span.high);
    const lv_rect placed = lv_box_rect(lv_box_place(box, lv_world_placement(s->ledger.world), 1));
    return !lv_rect_is_empty(lv_rect_overlap(placed, s->options.region));
}

static void load_block(void *survey, int offset) {
    const lv_survey *s = survey;
    const lv_world *world = s->ledger.world;
    const size_t index = s->done - 1 - s->listed + (size_t)offset;
    const size_t across = (size_t)s->blocks.last_bx + 1 - (size_t)s->blocks.first_bx;
    const int bx = s->blocks.first_bx + (int)(index % across), by = s->blocks.first_by + (int)(index / across);
    loaded_block *loaded = &s->batch[offset];
    lv_error err; // which can only be that memory ran out
    loaded->interior = (lv_interior){0};
    loaded->ok = lv_world_landblock(world, bx, by, LV_ALL_KINDS, &loaded->block, &err) &&
                 lv_world_interior(world, bx, by, &loaded->interior, &err);
}

// Frees it too.
static void survey_block(lv_survey *s, loaded_block *loaded) {
    const lv_landblock *block = &loaded->block;
    s->ledger.out_of_memory |= !loaded->ok;
    if (loaded->ok && is_block_in_region(s, block)) {
        s->ledger.landblocks += block->has_land;
        lv_assets_check_block(&s->assets, block->bx, block->by);
        lv_judge_seams(&s->ledger, block, s->options.region);
    }
    for (size_t i = 0; i < block->things.count; i++)
        survey_scattered(s, &block->things.items[i]);
    survey_rooms(s, &loaded->interior);
    lv_interior_free(&loaded->interior);
    lv_landblock_free(&loaded->block);
}

// Gives how many it did.
static size_t survey_batch(lv_survey *s) {
    const int count = (int)lv_min(s->batch_size, (double)(s->tasks - s->done));
    if (count > 1)
        lv_parallel_for(count, load_block, s);
    else
        load_block(s, 0);
    for (int i = 0; i < count; i++)
        survey_block(s, &s->batch[i]);
    return (size_t)count;
}

bool lv_survey_step(lv_survey *s, lv_error *err) {
    for (const double end = lv_seconds_now() + STEP_SECONDS; s->done < s->tasks;) {
        if (s->done == 0)
            lv_assets_check_land(&s->assets);
        else if (s->done <= s->listed)
            survey_listed(s, s->done - 1);
        s->done += s->done <= s->listed ? 1 : survey_batch(s);
        if (lv_seconds_now() > end)
            break;
    }
    return lv_solids_check(&s->solids, err) && (!s->ledger.out_of_memory || lv_out_of_memory(err));
}

double lv_survey_progress(const lv_survey *s) {
    return (double)s->done / (double)s->tasks;
}

const lv_findings *lv_survey_findings(const lv_survey *s) {
    return &s->ledger.findings;
}

lv_ledger *lv_survey_ledger(lv_survey *s) {
    return &s->ledger;
}
