#include "visibility/framing.h"

#include <stdlib.h>

#include "world/placement.h"

// Degrees.
#define VILLAGE_PITCH (-15.0)
#define STANDING_PITCH (-5.0)
#define PITCH_STEP 12.0
#define MAP_HEADING (-32.0)
#define MAP_PITCH (-25.0)

// Metres.
#define CLEARANCE 6.0        // that the line of sight keeps from the ground and from trees, at the eye
#define FURTHEST_TREES 300.0 // from the focus. An eye that is further off is above them

// The scenery round a focus, and the objects too where they may be a scene's own trees.
typedef struct thicket {
    lv_world *world;
    LV_ARRAY(lv_aabb) bounds; // in the world
} thicket;

// Short of memory, a tree is overlooked, and at worst is in the way.
static void add_plant(void *context, const lv_landblock *block, const lv_instance *plant) {
    (void)block;
    thicket *t = context;
    const lv_model *model = lv_assets_model(lv_world_assets(t->world), plant->model);
    if (model)
        (void)LV_PUSH(&t->bounds, lv_aabb_transform(model->bounds, lv_transform_to_world(t->world, plant->transform),
                                                    plant->scale));
}

static thicket thicket_round(lv_world *world, lv_vec3 centre, double radius) {
    thicket t = {world};
    const lv_vec2 on_terrain = lv_vec3_xy(lv_world_to_terrain(world, centre));
    const lv_rect near =
        lv_rect_grow((lv_rect){on_terrain, on_terrain}, lv_min(radius + 2 * CLEARANCE, FURTHEST_TREES));
    // Generated objects, such as a dat world's bridges and walls, are too large to be avoided by their bounds.
    const lv_kinds objects = LV_KINDS_OF(LV_KIND_OBJECT) & ~lv_world_generated_kinds(world);
    lv_error ignored;
    lv_world_visit(world, lv_grid_blocks_under(lv_world_grid(world), near), LV_KINDS_OF(LV_KIND_SCENERY) | objects,
                   add_plant, &t, &ignored);
    return t;
}

// Trees count only in the half nearer the eye, where one would fill the picture.
static bool has_clear_view(const thicket *t, lv_vec3 eye, lv_vec3 target) {
    enum { STEPS = 16 };
    for (int step = 1; step <= STEPS; step++) {
        const lv_vec3 p = lv_vec3_lerp(target, eye, step / (double)STEPS);
        const double clearance = CLEARANCE * step / STEPS;
        if (p.z < lv_world_height_or(t->world, lv_vec3_xy(p), -INFINITY) + clearance)
            return false;
        for (size_t i = 0; 2 * step > STEPS && i < t->bounds.count; i++)
            if (lv_aabb_distance(t->bounds.items[i], p) < clearance)
                return false;
    }
    return true;
}

// Higher is better. A good view has hills in it, and sea if there is any, and the sun to one side.
static double rate_heading(const lv_world *world, const lv_focus *focus, double heading, double sun_heading) {
    const lv_terrain *terrain = lv_world_terrain(world);
    double steepest = 0;
    int wet = 0;
    for (int turn = -36; turn <= 36; turn += 12) {
        for (int radii = 3; radii <= 12; radii += 3) {
            const double distance = radii * focus->radius;
            const double z =
                lv_world_height_or(world, lv_vec2_towards(lv_vec3_xy(focus->centre), heading + turn, distance), NAN);
            steepest = lv_max(steepest, (z - focus->centre.z) / distance);
            wet += terrain->has_water && z < lv_world_water_level(world);
        }
    }
    const double sun_behind = -cos(lv_radians(heading - sun_heading));
    // From the side it shows the shadows. The game's light has no bounce, and leaves a wall dull that it only grazes.
    const double badly_lit = terrain->has_retail_mode ? 0.6 * fabs(sun_behind - 0.6) : 1.6 * fabs(sun_behind - 0.15);
    return lv_min(steepest / 0.2, 1) + lv_min(wet / 8.0, 1) - badly_lit;
}

static lv_camera camera_for(const lv_focus *focus, double heading, double pitch, double distance, double fov) {
    const lv_vec3 eye = lv_vec3_add_scaled(focus->centre, lv_vec3_direction(heading, pitch), -distance);
    return (lv_camera){.eye = eye, .heading = heading, .pitch = pitch, .fov = fov};
}

static lv_camera best_view(const thicket *trees, const lv_focus *focus, double distance, double fov) {
    const lv_world *world = trees->world;
    lv_daylight light;
    lv_world_daylight(world, LV_DEFAULT_TIME_OF_DAY, &light);
    // In a valley or a pit no low view is clear, so each round looks down more steeply.
    for (int round = 0; VILLAGE_PITCH - round * PITCH_STEP > -90; round++) {
        lv_camera best = {0};
        double best_rating = -INFINITY;
        for (int heading = 0; heading < 360; heading += 10) {
            const lv_camera camera = camera_for(focus, heading, VILLAGE_PITCH - round * PITCH_STEP, distance, fov);
            const double rating = rate_heading(world, focus, heading, lv_heading_of(lv_vec3_xy(light.sun)));
            if (rating > best_rating && has_clear_view(trees, camera.eye, focus->centre)) {
                best = camera;
                best_rating = rating;
            }
        }
        if (isfinite(best_rating))
            return best;
    }
    const double buried = lv_max(0, lv_world_height_or(world, lv_vec3_xy(focus->centre), -INFINITY) - focus->centre.z);
    return camera_for(focus, 0, -90, distance + buried, fov);
}

lv_camera lv_frame_focus(lv_world *world, const lv_focus *focus, double fov) {
    if (focus->is_standpoint) {
        const double heading = lv_heading_of(lv_vec3_xy(lv_quat_rotate(focus->rotation, (lv_vec3){0, 1, 0})));
        return (lv_camera){.eye = focus->centre, .heading = heading, .pitch = STANDING_PITCH, .fov = fov};
    }
    if (focus->is_whole_map) // from just outside the sphere that holds it
        return camera_for(focus, MAP_HEADING, MAP_PITCH, 1.02 * focus->radius, fov);
    const double distance = 1.3 * focus->radius;
    const thicket trees = thicket_round(world, focus->centre, distance);
    const lv_camera camera = best_view(&trees, focus, distance, fov);
    free(trees.bounds.items);
    return camera;
}
