#include "visibility/framing.h"

#include <stdlib.h>

#include "visibility/terrain_sides.h"
#include "world/placement.h"

// Degrees.
#define VILLAGE_PITCH (-15.0)
#define FLAT_PITCH (-45.0)
#define STANDING_PITCH (-5.0)
#define PITCH_STEP 12.0
#define MAP_HEADING (-30.0)
#define MAP_PITCH (-40.0)
#define MODEL_HEADING 210.0 // from the way that the model faces, so this is a three-quarter view of its front
#define MODEL_PITCH (-20.0)
#define DUNGEON_PITCH (-72.0)

#define MAP_FILL 0.94 // the fraction of the image that the whole map spans
#define MODEL_FILL 0.85

// Metres.
#define CLEARANCE 6.0           // that the line of sight keeps from the ground and from trees, at the eye's end
#define MIN_SUBJECT_RADIUS 0.5  // a smaller subject gets a longer lens, which keeps it beyond the near plane
#define TREE_SEARCH_RANGE 300.0 // from the focus. An eye that is further away is above the trees

// The bounds of the scenery around a focus. A scene's objects are included, because they may be trees, and so are a
// map's buildings, which may be towers.
typedef struct obstacles {
    lv_world *world;
    LV_ARRAY(lv_aabb) bounds; // in world space
} obstacles;

// If memory runs out the instance is skipped, and at worst it blocks the view.
static void add_obstacle(void *context, const lv_landblock *block, const lv_instance *instance) {
    (void)block;
    obstacles *trees = context;
    lv_aabb bounds;
    if ((instance->kind != LV_KIND_BUILDING || instance->cluster) &&
        lv_assets_model_bounds(lv_world_assets(trees->world), instance->model, &bounds))
        (void)LV_PUSH(
            &trees->bounds,
            lv_aabb_transform(bounds, lv_transform_to_world(trees->world, instance->transform), instance->scale));
}

static obstacles obstacles_around(lv_world *world, lv_vec3 centre, double radius) {
    obstacles trees = {.world = world};
    const lv_vec2 on_terrain = lv_vec3_xy(lv_world_to_terrain(world, centre));
    const lv_rect near =
        lv_rect_grow((lv_rect){on_terrain, on_terrain}, lv_min(radius + 2 * CLEARANCE, TREE_SEARCH_RANGE));
    // Generated objects, such as a dat world's bridges and walls, are too large to be avoided by their bounds.
    const lv_kinds objects = LV_KINDS_OF(LV_KIND_OBJECT) & ~lv_world_generated_kinds(world);
    const lv_kinds towers = lv_world_clusters(world) ? LV_KINDS_OF(LV_KIND_BUILDING) : 0;
    lv_error ignored;
    lv_world_visit(world, lv_grid_blocks_under(lv_world_grid(world), near),
                   LV_KINDS_OF(LV_KIND_SCENERY) | objects | towers, add_obstacle, &trees, &ignored);
    return trees;
}

// Trees are tested only along the half of the line nearer the eye, where one would fill the image.
static bool has_clear_view(const obstacles *trees, lv_vec3 eye, lv_vec3 target) {
    enum { STEPS = 16 };
    for (int step = 1; step <= STEPS; step++) {
        const lv_vec3 p = lv_vec3_lerp(target, eye, step / (double)STEPS);
        const double clearance = CLEARANCE * step / STEPS;
        if (p.z < lv_world_height_or(trees->world, lv_vec3_xy(p), -INFINITY) + clearance)
            return false;
        for (size_t i = 0; 2 * step > STEPS && i < trees->bounds.count; i++)
            if (lv_aabb_distance(trees->bounds.items[i], p) < clearance)
                return false;
    }
    return true;
}

// Higher is better. A good view has hills in it, some sea if the world has any, and the sun to one side.
static double score_heading(const lv_world *world, const lv_focus *focus, double heading, double sun_heading) {
    const lv_terrain *terrain = lv_world_terrain(world);
    double steepest = 0;
    int sea_samples = 0;
    for (int offset = -36; offset <= 36; offset += 12) {
        for (int radii = 3; radii <= 12; radii += 3) {
            const double distance = radii * focus->radius;
            const double z =
                lv_world_height_or(world, lv_vec2_towards(lv_vec3_xy(focus->centre), heading + offset, distance), NAN);
            steepest = lv_max(steepest, (z - focus->centre.z) / distance);
            sea_samples += terrain->has_water && z < lv_world_water_level(world);
        }
    }
    const double sun_behind = -cos(lv_radians(heading - sun_heading));
    // Side lighting shows the shadows best. The game's lighting has no bounce and leaves a grazed wall dull, so it
    // needs the sun further behind the camera.
    const double lighting_penalty =
        terrain->has_retail_mode ? 0.6 * fabs(sun_behind - 0.6) : 1.6 * fabs(sun_behind - 0.15);
    return lv_min(steepest / 0.2, 1) + lv_min(sea_samples / 8.0, 1) - lighting_penalty;
}

static lv_camera camera_for(const lv_focus *focus, double heading, double pitch, double distance, double fov) {
    const lv_vec3 eye = lv_vec3_add_scaled(focus->centre, lv_vec3_direction(heading, pitch), -distance);
    return (lv_camera){.eye = eye, .heading = heading, .pitch = pitch, .fov = fov};
}

static lv_camera best_view(const obstacles *trees, const lv_focus *focus, double distance, double fov) {
    const lv_world *world = trees->world;
    lv_daylight light;
    lv_world_daylight(world, LV_DEFAULT_TIME_OF_DAY, &light);
    // In a valley or a pit no low view is clear, so each attempt looks down more steeply.
    const double first_pitch = focus->is_flat ? FLAT_PITCH : VILLAGE_PITCH;
    for (int attempt = 0; first_pitch - attempt * PITCH_STEP > -90; attempt++) {
        lv_camera best = {0};
        double best_score = -INFINITY;
        for (int heading = 0; heading < 360; heading += 10) {
            const lv_camera camera = camera_for(focus, heading, first_pitch - attempt * PITCH_STEP, distance, fov);
            const double score = score_heading(world, focus, heading, lv_heading_of(lv_vec3_xy(light.sun)));
            if (score > best_score && has_clear_view(trees, camera.eye, focus->centre)) {
                best = camera;
                best_score = score;
            }
        }
        if (isfinite(best_score))
            return best;
    }
    const double buried = lv_max(0, lv_world_height_or(world, lv_vec3_xy(focus->centre), -INFINITY) - focus->centre.z);
    return camera_for(focus, 0, -90, distance + buried, fov);
}

enum { OUTLINE_STEPS = 40, MAX_OUTLINE = 2 * (OUTLINE_STEPS + 1) * (OUTLINE_STEPS + 1) };

// Points of the land, along the right, up and forward axes of a view.
typedef struct outline {
    lv_vec3 points[MAX_OUTLINE];
    int count;
} outline;

static lv_vec3 along_axes(const lv_view *view, lv_vec3 p) {
    return (lv_vec3){lv_vec3_dot(p, view->right), lv_vec3_dot(p, view->up), lv_vec3_dot(p, view->forward)};
}

// A lattice of heights, each with the base under it. If it misses all the land, the whole base is used. A paged terrain
// is taken as a box, so that nothing has to be read.
static void trace_outline(const lv_world *world, const lv_view *view, outline *o) {
    const lv_terrain *terrain = lv_world_terrain(world);
    const lv_rect map = lv_grid_rect(lv_world_grid(world));
    const bool is_in_sea = terrain->has_water && !terrain->is_sea_bounded;
    const double base = lv_max(is_in_sea ? terrain->water_level : -INFINITY, lv_terrain_base(world));
    double lowest, highest;
    lv_world_height_range(world, &lowest, &highest);
    o->count = 0;
    for (int pass = 0; pass < 2 && !o->count; pass++) {
        for (int i = 0; i < MAX_OUTLINE; i++) {
            const int col = i / 2 % (OUTLINE_STEPS + 1), row = i / 2 / (OUTLINE_STEPS + 1);
            const lv_vec2 at = {lv_lerp(map.min.x, map.max.x, (double)col / OUTLINE_STEPS),
                                lv_lerp(map.min.y, map.max.y, (double)row / OUTLINE_STEPS)};
            const double z =
                terrain->heightfield.pager ? highest : lv_world_terrain_height_or(world, at, pass ? base : NAN);
            const lv_vec3 p = lv_world_from_terrain(world, (lv_vec3){at.x, at.y, i % 2 ? base : z});
            if (!isnan(z))
                o->points[o->count++] = along_axes(view, p);
        }
    }
}

// Closes two opposite planes of the frustum on the outline. Their slopes are `middle` plus and minus `half`. Returns
// where they meet: x is along the right or the up axis, and y along the forward axis.
static lv_vec2 fit_planes(const outline *o, bool is_up, double middle, double half) {
    double high = -INFINITY, low = INFINITY;
    for (int i = 0; i < o->count; i++) {
        const double across = is_up ? o->points[i].y : o->points[i].x;
        high = lv_max(high, across - (middle + half) * o->points[i].z);
        low = lv_min(low, across - (middle - half) * o->points[i].z);
    }
    const double forward = (low - high) / (2 * half);
    return (lv_vec2){high + (middle + half) * forward, forward};
}

// Narrows the planes until they meet at `forward`, which centres the land between them. Returns the other coordinate.
static double centre_between_planes(const outline *o, bool is_up, double middle, double half, double forward) {
    double narrow = 0;
    for (int step = 0; step < 12; step++) {
        const double tried = (narrow + half) / 2;
        *(fit_planes(o, is_up, middle, tried).y < forward ? &narrow : &half) = tried;
    }
    return fit_planes(o, is_up, middle, half).x;
}

// Moves the eye until the outline spans the fraction `fill` of the image.
static lv_camera fit_outline(lv_camera camera, const outline *o, double fill, double aspect, double covered) {
    const lv_view view = lv_view_of(&camera, 1, 1);
    const double half_height = fill * view.half_size.y, half_width = (1 - covered) * aspect * half_height,
                 middle = -covered * aspect * view.half_size.y;
    const double forward = lv_min(fit_planes(o, false, middle, half_width).y, fit_planes(o, true, 0, half_height).y);
    camera.eye = lv_vec3_scale(view.forward, forward);
    camera.eye =
        lv_vec3_add_scaled(camera.eye, view.right, centre_between_planes(o, false, middle, half_width, forward));
    camera.eye = lv_vec3_add_scaled(camera.eye, view.up, centre_between_planes(o, true, 0, half_height, forward));
    return camera;
}

lv_camera lv_frame_whole_map(const lv_world *world, double fov, double aspect, double covered) {
    const lv_camera camera = {.heading = MAP_HEADING, .pitch = MAP_PITCH, .fov = fov};
    const lv_view view = lv_view_of(&camera, 1, 1);
    outline o;
    trace_outline(world, &view, &o);
    return fit_outline(camera, &o, MAP_FILL, aspect, covered);
}

lv_camera lv_frame_subject(const lv_subject *subject, double fov, double aspect) {
    const bool is_dungeon = subject->kind == LV_SUBJECT_DUNGEON;
    const double facing = lv_heading_of(lv_vec3_xy(lv_quat_rotate(subject->origin.rotation, (lv_vec3){0, 1, 0})));
    const lv_aabb all = lv_aabb_union(subject->bounds, subject->swept_bounds);
    const lv_aabb box =
        lv_aabb_radius(all) > 0 && !lv_aabb_is_empty(all)
            ? all
            : lv_aabb_around((lv_sphere){
                  subject->instances.count ? subject->instances.items->transform.origin : subject->origin.origin, 1});
    const lv_camera camera = {.heading = is_dungeon ? 0 : fmod(facing + MODEL_HEADING + 360, 360),
                              .pitch = is_dungeon ? DUNGEON_PITCH : MODEL_PITCH,
                              .fov = fov * lv_min(1, lv_aabb_radius(box) / MIN_SUBJECT_RADIUS)};
    const lv_view view = lv_view_of(&camera, 1, 1);
    outline o;
    for (o.count = 0; o.count < 8; o.count++)
        o.points[o.count] = along_axes(&view, lv_aabb_corner(box, o.count));
    return fit_outline(camera, &o, is_dungeon ? MAP_FILL : MODEL_FILL, aspect, 0);
}

lv_camera lv_frame_focus(lv_world *world, const lv_focus *focus, double fov) {
    if (focus->is_standpoint) {
        const double heading = lv_heading_of(lv_vec3_xy(lv_quat_rotate(focus->rotation, (lv_vec3){0, 1, 0})));
        return (lv_camera){.eye = focus->centre, .heading = heading, .pitch = STANDING_PITCH, .fov = fov};
    }
    if (focus->is_whole_map)
        return lv_frame_whole_map(world, fov, LV_DEFAULT_ASPECT, 0);
    const double distance = (focus->is_flat ? 2.2 : 1.3) * focus->radius;
    const obstacles trees = obstacles_around(world, focus->centre, distance);
    const lv_camera camera = best_view(&trees, focus, distance, fov);
    free(trees.bounds.items);
    return camera;
}
