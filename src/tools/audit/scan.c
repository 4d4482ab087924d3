#include "tools/audit/scan.h"

#include <stdlib.h>
#include <string.h>

#include "core/hash.h"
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
struct lv_scan {
    lv_scan_options options;
    lv_finding_list list;
    lv_collision_world collision;
    lv_asset_check assets;
    lv_block_range blocks;
    size_t listed, done, tasks;
    loaded_block *batch;
    int batch_size;
};

static size_t count_blocks(lv_block_range r) {
    return (size_t)(r.last_bx - r.first_bx + 1) * (size_t)(r.last_by - r.first_by + 1);
}

lv_scan *lv_scan_open(lv_world *world, const lv_scan_options *options, lv_error *err) {
    const lv_vec2 cell = lv_world_grid(world)->cell;
    const double fitting = BATCH_AREA / (LV_BLOCK_CELLS * cell.x * cell.y);
    const int batch_size = options->is_hurried ? (int)lv_clamp(fitting, lv_thread_count(), LARGEST_BATCH) : 1;
    lv_scan *s = malloc(sizeof *s);
    loaded_block *batch = calloc((size_t)batch_size, sizeof *batch);
    if (!s || !batch) {
        free(s);
        free(batch);
        lv_out_of_memory(err);
        return NULL;
    }
    *s = (lv_scan){*options,
                   {world},
                   lv_collision_world_make(world, (lv_budget){0}),
                   {&s->list, options->inputs},
                   .batch = batch,
                   .batch_size = batch_size};
    if (!options->has_region)
        s->options.region = LV_WHOLE_WORLD;
    const lv_terrain *terrain = lv_world_terrain(world);
    s->blocks = lv_block_range_union(lv_world_blocks_near(world, s->options.region, lv_world_reach(world).x + cell.x),
                                     lv_world_blocks_with_rooms_in(world, s->options.region));
    const bool is_bare =
        !lv_world_generated_kinds(world) && terrain->heightfield.samples.first; // and cannot have a seam
    s->list.landblocks = is_bare ? count_blocks(lv_world_blocks_near(world, s->options.region, 0)) : 0;
    s->listed = lv_world_contents(world)->instances.count;
    s->tasks = 1 + s->listed + (is_bare ? 0 : count_blocks(s->blocks));
    return s;
}

void lv_scan_close(lv_scan *s) {
    if (!s)
        return;
    lv_asset_check_free(&s->assets);
    lv_collision_world_free(&s->collision);
    free(s->batch);
    free(s->list.findings.items);
    free(s);
}

// Counts it too.
static bool is_wanted(lv_scan *s, const lv_instance *instance) {
    const bool is_in = !s->options.has_region ||
                       lv_rect_contains(s->options.region,
                                        lv_vec3_xy(lv_world_from_terrain(s->list.world, instance->transform.origin)));
    s->list.instances += is_in;
    return is_in;
}

static void survey_listed(lv_scan *s, size_t index) {
    const lv_instance *instance = &lv_world_contents(s->list.world)->instances.items[index];
    if (instance->kind == LV_KIND_LINING || !is_wanted(s, instance))
        return;
    lv_asset_check_instance(&s->assets, instance, NULL);
    lv_check_placement(&s->list, &s->collision, instance);
}

// A landblock also has the listed instances, which have been checked already.
static void survey_generated(lv_scan *s, const lv_instance *instance) {
    const lv_world *world = s->list.world;
    if (instance->kind == LV_KIND_LINING || lv_world_listed(world, instance->id) || !is_wanted(s, instance))
        return;
    lv_asset_check_instance(&s->assets, instance, NULL);
    if (instance->kind == LV_KIND_SCENERY)
        lv_check_scenery(&s->list, instance);
    else if (instance->kind == LV_KIND_BUILDING || s->options.all ||
             !lv_world_layer_of(world, instance->id)->is_finished)
        lv_check_placement(&s->list, &s->collision, instance);
}

static void survey_rooms(lv_scan *s, const lv_interior *interior) {
    for (size_t i = 0; i < interior->room_count; i++) {
        const lv_room *room = &interior->rooms[i];
        if (is_wanted(s, &room->instance))
            lv_asset_check_instance(&s->assets, &room->instance, room);
        for (size_t k = 0; k < room->furniture_count; k++)
            if (is_wanted(s, &room->furniture[k]))
                lv_asset_check_instance(&s->assets, &room->furniture[k], room);
    }
}

static bool is_block_in_region(const lv_scan *s, const lv_landblock *block) {
    const lv_height_span span =
        block->has_terrain ? lv_patch_span(&block->patch, 0, 0, LV_BLOCK_SIDE) : (lv_height_span){0, 0};
    const lv_aabb box = lv_aabb_from_rect(lv_patch_rect(&block->patch), span.low, span.high);
    const lv_rect placed = lv_aabb_rect(lv_aabb_transform(box, lv_world_placement(s->list.world), 1));
    return !lv_rect_is_empty(lv_rect_intersection(placed, s->options.region));
}

static void load_block(void *survey, int offset) {
    const lv_scan *s = survey;
    const lv_world *world = s->list.world;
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
static void survey_block(lv_scan *s, loaded_block *loaded) {
    const lv_landblock *block = &loaded->block;
    s->list.out_of_memory |= !loaded->ok;
    if (loaded->ok && is_block_in_region(s, block)) {
        s->list.landblocks += block->has_terrain;
        lv_asset_check_block(&s->assets, block->bx, block->by);
        lv_check_seams(&s->list, block, s->options.region);
    }
    for (size_t i = 0; i < block->instances.count; i++)
        survey_generated(s, &block->instances.items[i]);
    survey_rooms(s, &loaded->interior);
    lv_interior_free(&loaded->interior);
    lv_landblock_free(&loaded->block);
}

// Gives how many it did.
static size_t survey_batch(lv_scan *s) {
    const int count = (int)lv_min(s->batch_size, (double)(s->tasks - s->done));
    if (count > 1)
        lv_parallel_for(count, load_block, s);
    else
        load_block(s, 0);
    for (int i = 0; i < count; i++)
        survey_block(s, &s->batch[i]);
    return (size_t)count;
}

bool lv_scan_step(lv_scan *s, lv_error *err) {
    for (const double end = lv_seconds_now() + STEP_SECONDS; s->done < s->tasks;) {
        if (s->done == 0)
            lv_asset_check_terrain(&s->assets);
        else if (s->done <= s->listed)
            survey_listed(s, s->done - 1);
        s->done += s->done <= s->listed ? 1 : survey_batch(s);
        if (lv_seconds_now() > end)
            break;
    }
    return lv_collision_world_check(&s->collision, err) && (!s->list.out_of_memory || lv_out_of_memory(err));
}

double lv_scan_progress(const lv_scan *s) {
    return (double)s->done / (double)s->tasks;
}

const lv_findings *lv_scan_findings(const lv_scan *s) {
    return &s->list.findings;
}

lv_finding_list *lv_scan_list(lv_scan *s) {
    return &s->list;
}
