#include "layers/spawns/generators.h"

#include "math/random.h"

// The bits of a profile's `where`.
enum { SCATTERED = 0x2, AT_POSITION = 0x4, NOT_IN_THE_WORLD = 0x8 | 0x10 | 0x20 | 0x40 };

enum { MAX_PROFILES = 256, MAX_DEPTH = 4, SCATTER_TRIES = 16 };

// Metres.
#define MAX_DROP 2.0 // a generator that is no higher than this over the ground scatters its objects on the ground
#define MAX_RADIUS 192.0

typedef struct maker {
    const lv_spawn_layer *layer;
    const lv_spawn *spawn;
    const lv_interior *interior;
    lv_spawn_objects *objects;
} maker;

// The state of one generator while it fills.
typedef struct generator {
    const lv_spawn_object *object;
    const lv_weenie *weenie;
    int depth;
    int wanted, max, total;
    int made[MAX_PROFILES];
} generator;

bool lv_profile_is_placed(const lv_profile *profile) {
    return !(profile->where & NOT_IN_THE_WORLD) && profile->wcid && profile->wcid != LV_PLACEHOLDER_WCID;
}

static double ground_at(const maker *m, lv_vec3 point) {
    lv_ground ground;
    return lv_sample_heightfield(&m->layer->terrain->heightfield, lv_vec3_xy(point), &ground) ? ground.z : NAN;
}

// Leaves the object where it is if no try finds room for it.
static void scatter(const maker *m, double radius, lv_random random, lv_spawn_object *object) {
    const lv_vec3 centre = object->transform.origin;
    const lv_room *room = object->room && m->interior ? lv_interior_room(m->interior, object->room) : NULL;
    const bool is_on_ground = !object->room && centre.z - ground_at(m, centre) <= MAX_DROP;
    for (int attempt = 0; attempt < SCATTER_TRIES; attempt++) {
        const double heading = lv_random_between(&random, 0, 360);
        const double distance = lv_clamp(radius, 0, MAX_RADIUS) * sqrt(lv_random_between(&random, 0, 1));
        lv_vec3 at = lv_vec3_add_scaled(centre, lv_vec3_direction(heading, 0), distance);
        at.z = is_on_ground ? ground_at(m, at) : at.z;
        if (room ? lv_room_can_stand_at(room, at) : !isnan(at.z)) {
            object->transform.origin = at;
            return;
        }
    }
}

// False for a position in another landblock, where a server fails to make it.
static bool place(const maker *m, const generator *g, const lv_profile *profile, lv_spawn_object *object) {
    const lv_transform given = lv_server_transform(&profile->position), own = g->object->transform;
    *object = (lv_spawn_object){profile->wcid, own, g->object->room, {profile->dye, profile->shade}};
    if (profile->where & AT_POSITION && profile->position.cell) {
        object->transform = given;
        object->room = lv_dat_room_of(profile->position.cell);
        return profile->position.cell >> 16 == m->spawn->cell >> 16;
    }
    if (profile->where & AT_POSITION) {
        object->transform =
            (lv_transform){lv_transform_apply(own, given.origin), lv_quat_multiply(own.rotation, given.rotation)};
        if (!object->room) // the server lifts what would be under a slope
            object->transform.origin.z = fmax(object->transform.origin.z, ground_at(m, object->transform.origin));
    } else if (profile->where & SCATTERED) {
        object->transform.origin = lv_vec3_add(own.origin, profile->position.cell ? (lv_vec3){0} : given.origin);
        scatter(m, g->weenie->radius, lv_random_at(lv_spawn_key(m->spawn), (int)m->objects->count, 1), object);
    }
    return true;
}

static void run_generator(const maker *m, const lv_spawn_object *object, int depth);

static void make_batch(const maker *m, generator *g, const lv_profile *profile, int *made) {
    const int batch = profile->init_create < 1 || profile->max_create < 0 ? 1 : profile->init_create;
    for (int i = 0; i < batch && g->total < g->max && (profile->max_create < 0 || *made < profile->max_create); i++) {
        lv_spawn_objects *objects = m->objects;
        ++*made;
        g->total++;
        if (lv_profile_is_placed(profile) && objects->count <= LV_MAX_GENERATED &&
            place(m, g, profile, &objects->items[objects->count]))
            run_generator(m, &objects->items[objects->count++], g->depth + 1);
    }
}

// A profile's own probability. Thresholds rise, and start again where one falls.
static double probability_of(const lv_profile *profile, double *threshold) {
    const double probability = profile->probability - (profile->probability < *threshold ? 0 : *threshold);
    *threshold = profile->probability < 0 ? *threshold : profile->probability;
    return lv_max(probability, 0);
}

static bool is_available(const lv_profile *profile, int made) {
    return profile->wcid != LV_PLACEHOLDER_WCID && (profile->max_create < 0 || made < profile->max_create);
}

// Runs the profiles that always run, up to and including the one that `draw`, from 0 to 1, picks.
static void select_profiles(const maker *m, generator *g, double draw) {
    double threshold = 0, total = 0;
    int i = 0;
    for (const lv_profile *profile = g->weenie->profiles; profile && i < MAX_PROFILES; profile = profile->next, i++)
        total += probability_of(profile, &threshold) * is_available(profile, g->made[i]);
    draw *= total;
    threshold = i = 0;
    for (const lv_profile *profile = g->weenie->profiles; profile && i < MAX_PROFILES && draw >= 0;
         profile = profile->next, i++) {
        const bool is_free = is_available(profile, g->made[i]);
        draw -= probability_of(profile, &threshold) * is_free;
        if (is_free && (profile->probability < 0 || draw < 0) &&
            (g->total < g->wanted || g->weenie->init_generated < 0))
            make_batch(m, g, profile, &g->made[i]);
    }
}

// A generator that does not say how many it first makes has one round.
static void run_generator(const maker *m, const lv_spawn_object *object, int depth) {
    const lv_weenie *weenie = lv_server_weenie(&m->layer->content, object->wcid);
    if (!weenie || !weenie->profiles || weenie->waits_for_event || depth == MAX_DEPTH)
        return;
    const int max =
        weenie->max_generated < 0 ? LV_MAX_GENERATED : (int)lv_max(weenie->max_generated, weenie->init_generated);
    generator g = {object, weenie, depth, weenie->init_generated < 0 ? 1 : weenie->init_generated,
                   (int)lv_min(max, LV_MAX_GENERATED)};
    lv_random random = lv_random_at(lv_spawn_key(m->spawn), (int)m->objects->count, 0);
    for (int before = -1; g.total > before && g.total < g.wanted && m->objects->count <= LV_MAX_GENERATED;) {
        before = g.total;
        select_profiles(m, &g, lv_random_between(&random, 0, 1));
    }
}

void lv_spawn_objects_of(const lv_spawn_layer *layer, const lv_spawn *spawn, const lv_interior *interior,
                         lv_spawn_objects *objects) {
    objects->count = 1;
    objects->items[0] = (lv_spawn_object){spawn->wcid, lv_spawn_transform(layer, spawn), lv_dat_room_of(spawn->cell)};
    run_generator(&(maker){layer, spawn, interior, objects}, &objects->items[0], 0);
}
