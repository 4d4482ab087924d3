// Moving a few listed instances without merging the layers again, so that a drag costs the same in a world of any size.
// The result is what lv_contents_build would give.
//
// Everything that can fail comes first, and only makes room. The one change before that is the ground's, which is
// needed to dig cellars, and can be taken back.
#include <stdlib.h>

#include "world/cellar.h"
#include "world/instance_id.h"
#include "world/world_private.h"

typedef struct moved_pad {
    size_t index;
    lv_earthwork spare; // the new pad, or the old one while the two are exchanged
} moved_pad;

// An instance that has moved, or whose ground has.
typedef struct move {
    lv_merged_instance *merged;
    lv_instance instance;
    lv_dug_cellar *cellar;
} move;

typedef struct patch {
    lv_world *world;
    lv_contents *contents;
    LV_ARRAY(moved_pad) pads;
    LV_ARRAY(move) moves;
    lv_hashmap has_move; // a set of ids
    lv_world_change change;
} patch;

static lv_merged_instance *merged_of(const patch *p, lv_instance_id id) {
    return lv_hashmap_get(&p->contents->listed_by_id, id);
}

// A lining is not listed, and moves with its building.
static bool add_move(patch *p, lv_instance_id id) {
    lv_merged_instance *merged = merged_of(p, id);
    return !merged || lv_hashmap_get(&p->has_move, id) ||
           (lv_hashmap_add_key(&p->has_move, id) && LV_PUSH(&p->moves, (move){merged}));
}

static bool add_listed(patch *p, const lv_content_layer *layer, const lv_listed_instance *listed) {
    const lv_instance_id id = lv_world_id_of_key(p->world, layer, listed->key);
    const lv_merged_instance *merged = merged_of(p, id);
    if (!merged || listed->has_pad != (merged->pad != SIZE_MAX) || !add_move(p, id))
        return false;
    return !listed->has_pad || (LV_PUSH(&p->pads, (moved_pad){merged->pad, lv_contents_pad_of(listed)}) &&
                                lv_shaping_reserve(&p->world->ground.shaping, merged->pad,
                                                   &p->pads.items[p->pads.count - 1].spare, &(lv_error){0}));
}

static void exchange_pads(patch *p) {
    for (size_t i = 0; i < p->pads.count; i++)
        lv_shaping_exchange(&p->world->ground.shaping, p->pads.items[i].index, &p->pads.items[i].spare,
                            &p->change.ground);
}

static bool add_if_on_ground(void *context, const lv_instance *instance) {
    const lv_merged_instance *merged = merged_of(context, instance->id);
    return !merged || !merged->listed->follows_ground || add_move(context, instance->id);
}

static bool add_on_changed_ground(patch *p, lv_rect changed) {
    const lv_grid *grid = lv_world_grid(p->world);
    bool ok =
        lv_instance_index_visit(&p->contents->index, grid, lv_grid_blocks_under(grid, changed), add_if_on_ground, p);
    const lv_rect under_aprons = lv_rect_grow(changed, 2 * LV_LINING_THICKNESS);
    for (size_t i = 0; ok && i < p->contents->cutouts.count; i++) {
        const lv_cutout *cutout = &p->contents->cutouts.items[i];
        ok = !lv_rects_overlap(cutout->bounds, under_aprons) || add_move(p, cutout->building);
    }
    return ok;
}

// Returns true if the two zones displace the same instances of the layers before `layer`.
static bool displace_alike(const lv_world *world, size_t layer, const lv_oriented_rect *a, const lv_oriented_rect *b) {
    const lv_rect near =
        lv_rect_grow(lv_rect_union(lv_oriented_rect_bounds(a), lv_oriented_rect_bounds(b)), LV_MAX_EXCLUSION_MARGIN);
    while (layer--) {
        for (size_t i = 0; i < world->layers[layer]->listed_count; i++) {
            const lv_listed_instance *listed = &world->layers[layer]->listed[i];
            const lv_vec2 at = lv_vec3_xy(listed->instance.transform.origin);
            if (lv_rect_contains(near, at) && (lv_oriented_rect_distance(a, at) <= listed->clearance) !=
                                                  (lv_oriented_rect_distance(b, at) <= listed->clearance))
                return false;
        }
    }
    return true;
}

static bool reserve_zone(patch *p, const move *m, size_t index, lv_oriented_rect shape) {
    return displace_alike(p->world, lv_id_layer(m->instance.id), &p->contents->zones.all.items[index], &shape) &&
           lv_exclusion_zones_reserve(&p->contents->zones, index, shape);
}

static lv_oriented_rect cutout_of(const move *m, size_t index) {
    return (lv_oriented_rect){lv_listed_footprint(m->merged->listed, &m->instance).transform,
                              m->cellar->cutouts[index]};
}

static bool reserve_cellar(patch *p, move *m) {
    const lv_merged_instance *merged = m->merged;
    if (!lv_contents_dig(p->contents, p->world, p->contents, merged->listed, &m->instance, &m->cellar))
        return false;
    if (!m->cellar || !merged->cellar)
        return m->cellar == merged->cellar;
    bool ok = m->cellar->cutout_count == merged->cellar->cutout_count &&
              lv_instance_index_reserve(&p->contents->index, lv_world_grid(p->world),
                                        lv_vec3_xy(merged->listed->footprint.transform.origin));
    for (size_t i = 0; ok && i < m->cellar->cutout_count; i++)
        ok = reserve_zone(p, m, merged->first_cutout_zone + i, cutout_of(m, i)) &&
             lv_exclusion_zones_reserve(&p->contents->cutout_zones, merged->first_cutout + i, cutout_of(m, i));
    return ok;
}

static bool reserve_move(patch *p, move *m) {
    const lv_listed_instance *listed = m->merged->listed;
    const lv_instance *old = &p->contents->instances.items[m->merged->instance];
    m->instance = lv_contents_place(p->world, listed);
    m->instance.id = old->id;
    return m->instance.model == old->model &&
           lv_instance_index_reserve(&p->contents->index, lv_world_grid(p->world),
                                     lv_vec3_xy(m->instance.transform.origin)) &&
           (!listed->clears_footprint || reserve_zone(p, m, m->merged->zone, listed->footprint)) &&
           reserve_cellar(p, m);
}

// ---- Making the changes

// The model was loaded when the instance was first indexed.
static lv_aabb bounds_of(const void *world, const lv_instance *instance) {
    return lv_aabb_transform(lv_assets_model(lv_world_assets(world), instance->model)->bounds, instance->transform,
                             instance->scale);
}

static void set_instance(patch *p, size_t index, lv_instance moved) {
    lv_instance *instance = &p->contents->instances.items[index];
    const lv_vec2 from = lv_vec3_xy(instance->transform.origin), to = lv_vec3_xy(moved.transform.origin);
    *instance = moved;
    lv_instance_index_move(&p->contents->index, lv_world_grid(p->world), instance, from, bounds_of, p->world);
    lv_rect_set_add(&p->change.instances, (lv_rect){from, from});
    lv_rect_set_add(&p->change.instances, (lv_rect){to, to});
}

static void set_zone(patch *p, size_t index, lv_oriented_rect shape) {
    lv_oriented_rect *zone = &p->contents->zones.all.items[index];
    lv_rect_set_add(&p->change.instances, lv_zone_reach(zone));
    *zone = shape;
    lv_rect_set_add(&p->change.instances, lv_zone_reach(zone));
}

// Afterwards the move holds the old cellar.
static void set_cellar(patch *p, move *m) {
    lv_merged_instance *merged = m->merged;
    lv_instance lining = p->contents->instances.items[merged->lining];
    lining.model = m->cellar->lining;
    lining.transform = lv_listed_footprint(merged->listed, &m->instance).transform;
    lining.name = m->instance.name;
    set_instance(p, merged->lining, lining);
    for (size_t i = 0; i < m->cellar->cutout_count; i++) {
        const lv_oriented_rect shape = cutout_of(m, i);
        set_zone(p, merged->first_cutout_zone + i, shape);
        p->contents->cutout_zones.all.items[merged->first_cutout + i] = shape;
        p->contents->cutouts.items[merged->first_cutout + i] =
            (lv_cutout){shape, lv_oriented_rect_bounds(&shape), m->instance.id};
    }
    lv_dug_cellar *old = merged->cellar;
    merged->cellar = m->cellar;
    merged->cellar->users++;
    m->cellar = old;
}

static void commit(patch *p) {
    for (move *m = p->moves.items; m != p->moves.items + p->moves.count; m++) {
        if (m->merged->listed->clears_footprint)
            set_zone(p, m->merged->zone, m->merged->listed->footprint);
        set_instance(p, m->merged->instance, m->instance);
        if (m->cellar)
            set_cellar(p, m);
    }
    for (size_t i = 0; i < p->moves.count; i++) {
        lv_dug_cellar *old = p->moves.items[i].cellar;
        if (old && !--old->users) {
            lv_model_cache_discard(lv_assets_imports(p->world->assets), old->lining);
            lv_hashmap_remove(&p->contents->cellars, old->key);
        }
    }
}

static bool reserve_moves(patch *p) {
    bool ok = true;
    for (size_t i = 0; ok && i < p->change.ground.count; i++)
        ok = add_on_changed_ground(p, p->change.ground.rects[i]);
    for (size_t i = 0; ok && i < p->moves.count; i++)
        ok = reserve_move(p, &p->moves.items[i]);
    return ok;
}

bool lv_contents_patch(lv_world *world, const lv_content_layer *layer, const size_t *indices, size_t count,
                       lv_world_change *change) {
    patch p = {world, &world->contents};
    bool ok = count && layer == lv_world_layer(world, 0);
    for (size_t i = 0; ok && i < count; i++)
        ok = add_listed(&p, layer, &layer->listed[indices[i]]);
    if (ok) {
        exchange_pads(&p);
        ok = reserve_moves(&p);
        if (ok)
            commit(&p);
        else
            exchange_pads(&p);
    }
    for (size_t i = 0; i < p.pads.count; i++)
        lv_shaping_release(&world->ground.shaping, p.pads.items[i].index, &p.pads.items[i].spare);
    if (ok)
        *change = p.change;
    free(p.pads.items);
    free(p.moves.items);
    lv_hashmap_free(&p.has_move, NULL);
    return ok;
}
