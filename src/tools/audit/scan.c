#include "tools/audit/scan.h"

#include <stdlib.h>
#include <string.h>

#include "core/hash.h"
#include "os/thread.h"
#include "tools/audit/asset_check.h"
#include "tools/audit/checks.h"
#include "tools/audit/spawn_check.h"
#include "world/placement.h"

#define STEP_SECONDS 0.004

// A parallel scan loads landblocks in batches of at most this many, and fewer if the landblocks are large.
enum { MAX_BATCH = 256 };
#define BATCH_AREA 1e7 // square metres

typedef struct loaded_block {
    lv_landblock block;
    lv_interior interior;
    bool ok;
} loaded_block;

// The tasks of a scan are the terrain as a whole, then each listed instance and each spawn, then each landblock.
struct lv_scan {
    lv_scan_options options;
    lv_finding_list list;
    lv_collision_world collision;
    lv_asset_check assets;
    lv_block_range blocks;
    bool is_sparse;               // only those of `blocks` that have something on them need to be loaded
    lv_blocks occupied;           // if so, those
    const lv_spawn_layer *spawns; // or NULL
    size_t listed, done, tasks;   // `listed` includes the spawns
    loaded_block *batch;
    int batch_size;
};

static size_t count_blocks(lv_block_range range) {
    return (size_t)(range.last_bx - range.first_bx + 1) * (size_t)(range.last_by - range.first_by + 1);
}

lv_scan *lv_scan_open(lv_world *world, const lv_scan_options *options, lv_error *err) {
    const lv_vec2 cell = lv_world_grid(world)->cell;
    const double fitting = BATCH_AREA / (LV_BLOCK_CELLS * cell.x * cell.y);
    const int batch_size = options->is_blocking ? (int)lv_clamp(fitting, lv_thread_count(), MAX_BATCH) : 1;
    lv_scan *scan = malloc(sizeof *scan);
    loaded_block *batch = calloc((size_t)batch_size, sizeof *batch);
    if (!scan || !batch) {
        free(scan);
        free(batch);
        lv_out_of_memory(err);
        return NULL;
    }
    *scan = (lv_scan){.options = *options,
                      .list = {.world = world},
                      .collision = lv_collision_world_make(world, (lv_budget){0}),
                      .assets = lv_asset_check_make(&scan->list, options->inputs),
                      .batch = batch,
                      .batch_size = batch_size};
    if (!options->has_region)
        scan->options.region = LV_WHOLE_WORLD;
    const lv_terrain *terrain = lv_world_terrain(world);
    scan->blocks =
        lv_block_range_union(lv_world_blocks_near(world, scan->options.region, lv_world_max_overhang(world).x + cell.x),
                             lv_world_blocks_with_rooms_in(world, scan->options.region));
    scan->is_sparse = !lv_world_generates_everywhere(world, LV_ALL_KINDS) && !terrain->may_have_seams &&
                      (!terrain->has_gaps || terrain->heightfield.pager);
    scan->list.out_of_memory = scan->is_sparse && lv_world_clusters(world) &&
                               !lv_world_occupied_blocks(world, scan->blocks, LV_ALL_KINDS, &scan->occupied);
    scan->list.landblocks = scan->is_sparse ? count_blocks(lv_world_blocks_near(world, scan->options.region, 0)) : 0;
    scan->spawns = lv_spawn_layer_of(world);
    scan->listed = lv_world_contents(world)->instances.count + (scan->spawns ? scan->spawns->content.spawn_count : 0);
    scan->tasks = 1 + scan->listed + (scan->is_sparse ? scan->occupied.count : count_blocks(scan->blocks));
    return scan;
}

void lv_scan_close(lv_scan *scan) {
    if (!scan)
        return;
    lv_asset_check_free(&scan->assets);
    lv_collision_world_free(&scan->collision);
    free(scan->batch);
    free(scan->occupied.items);
    free(scan->list.findings.items);
    free(scan);
}

// Returns true if the instance is in the region, and then counts it as checked.
static bool count_if_in_region(lv_scan *scan, const lv_instance *instance) {
    const bool is_in =
        !scan->options.has_region ||
        lv_rect_contains(scan->options.region,
                         lv_vec3_xy(lv_world_from_terrain(scan->list.world, instance->transform.origin)));
    scan->list.instances += is_in;
    return is_in;
}

static void scan_whole(lv_scan *scan) {
    lv_asset_check_terrain(&scan->assets);
    if (scan->spawns)
        lv_check_orphan_links(&scan->list, scan->options.region);
}

static void scan_spawn(lv_scan *scan, size_t index) {
    const lv_spawn *spawn = &scan->spawns->content.spawns[index];
    if (!index || spawn[-1].cell >> 16 != spawn->cell >> 16)
        lv_collision_world_trim(&scan->collision);
    if (count_if_in_region(scan, &(lv_instance){.transform = lv_spawn_transform(scan->spawns, spawn)}))
        lv_check_spawn(&scan->list, &scan->collision, &scan->assets, spawn);
}

static void scan_listed(lv_scan *scan, size_t index) {
    const lv_instances *listed = &lv_world_contents(scan->list.world)->instances;
    if (index >= listed->count) {
        scan_spawn(scan, index - listed->count);
        return;
    }
    const lv_instance *instance = &listed->items[index];
    if (instance->kind == LV_KIND_LINING || !count_if_in_region(scan, instance))
        return;
    lv_asset_check_instance(&scan->assets, instance, NULL);
    lv_check_placement(&scan->list, &scan->collision, instance);
}

// A landblock also contains the listed instances, which are skipped because they have been checked already.
static void scan_generated(lv_scan *scan, const lv_instance *instance) {
    const lv_world *world = scan->list.world;
    if (instance->kind == LV_KIND_LINING || lv_world_listed(world, instance->id) || !count_if_in_region(scan, instance))
        return;
    lv_asset_check_instance(&scan->assets, instance, NULL);
    if (instance->kind == LV_KIND_SCENERY)
        lv_check_scenery(&scan->list, instance);
    else if (instance->kind == LV_KIND_BUILDING || scan->options.all ||
             !lv_world_layer_of(world, instance->id)->is_finished)
        lv_check_placement(&scan->list, &scan->collision, instance);
}

static void scan_rooms(lv_scan *scan, const lv_interior *interior) {
    for (size_t i = 0; i < interior->room_count; i++) {
        const lv_room *room = &interior->rooms[i];
        if (count_if_in_region(scan, &room->instance))
            lv_asset_check_instance(&scan->assets, &room->instance, room);
        for (size_t k = 0; k < room->furniture_count; k++)
            if (room->furniture[k].kind != LV_KIND_SPAWN && count_if_in_region(scan, &room->furniture[k]))
                lv_asset_check_instance(&scan->assets, &room->furniture[k], room);
    }
}

static bool is_block_in_region(const lv_scan *scan, const lv_landblock *block) {
    const lv_height_span span =
        block->has_terrain ? lv_patch_span(&block->patch, 0, 0, LV_BLOCK_SIDE) : (lv_height_span){0, 0};
    const lv_aabb box = lv_aabb_from_rect(lv_patch_rect(&block->patch), span.low, span.high);
    const lv_rect placed = lv_aabb_rect(lv_aabb_transform(box, lv_world_placement(scan->list.world), 1));
    return lv_rects_overlap(placed, scan->options.region);
}

static void load_block(void *context, int offset) {
    const lv_scan *scan = context;
    const lv_world *world = scan->list.world;
    const size_t index = scan->done - 1 - scan->listed + (size_t)offset;
    const size_t across = (size_t)scan->blocks.last_bx + 1 - (size_t)scan->blocks.first_bx;
    const lv_block at = scan->is_sparse ? scan->occupied.items[index]
                                        : (lv_block){scan->blocks.first_bx + (int)(index % across),
                                                     scan->blocks.first_by + (int)(index / across)};
    loaded_block *loaded = &scan->batch[offset];
    lv_error err; // the only possible failure is running out of memory
    loaded->interior = (lv_interior){0};
    loaded->ok = lv_world_landblock(world, at.bx, at.by, LV_ALL_BUT_SPAWNS, &loaded->block, &err) &&
                 lv_world_interior(world, at.bx, at.by, &loaded->interior, &err);
}

// Checks a landblock, and then frees it.
static void scan_block(lv_scan *scan, loaded_block *loaded) {
    const lv_landblock *block = &loaded->block;
    scan->list.out_of_memory |= !loaded->ok;
    if (loaded->ok && !scan->is_sparse && is_block_in_region(scan, block)) {
        scan->list.landblocks += block->has_terrain;
        lv_asset_check_block(&scan->assets, block->bx, block->by);
        lv_check_seams(&scan->list, block, scan->options.region);
    }
    for (size_t i = 0; i < block->instances.count; i++)
        scan_generated(scan, &block->instances.items[i]);
    scan_rooms(scan, &loaded->interior);
    lv_interior_free(&loaded->interior);
    lv_landblock_free(&loaded->block);
}

// Returns the number of landblocks that it checked.
static size_t scan_batch(lv_scan *scan) {
    const int count = (int)lv_min(scan->batch_size, (double)(scan->tasks - scan->done));
    if (count > 1)
        lv_parallel_for(count, load_block, scan);
    else
        load_block(scan, 0);
    for (int i = 0; i < count; i++)
        scan_block(scan, &scan->batch[i]);
    return (size_t)count;
}

bool lv_scan_step(lv_scan *scan, lv_error *err) {
    for (const double end = lv_seconds_now() + STEP_SECONDS; scan->done < scan->tasks;) {
        if (scan->done == 0)
            scan_whole(scan);
        else if (scan->done <= scan->listed)
            scan_listed(scan, scan->done - 1);
        scan->done += scan->done <= scan->listed ? 1 : scan_batch(scan);
        if (lv_seconds_now() > end)
            break;
    }
    return lv_collision_world_check(&scan->collision, err) && (!scan->list.out_of_memory || lv_out_of_memory(err));
}

double lv_scan_progress(const lv_scan *scan) {
    return (double)scan->done / (double)scan->tasks;
}

const lv_findings *lv_scan_findings(const lv_scan *scan) {
    return &scan->list.findings;
}

lv_finding_list *lv_scan_list(lv_scan *scan) {
    return &scan->list;
}
