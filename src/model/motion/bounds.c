// Finds how far a moving model can go, and for how long it moves.
#include "model/model.h"
#include "model/motion/particles.h"

static void measure_track(lv_motion *motion, const lv_track *track) {
    for (size_t i = 0; i < track->count; i++) {
        const lv_event *event = &track->events[i];
        const bool spins = lv_vec3_max_component(event->omega) > 0;
        if (spins && motion->spin != LV_SPIN_ANY_WAY)
            motion->spin = event->omega.x == 0 && event->omega.y == 0 ? LV_SPIN_ABOUT_Z : LV_SPIN_ANY_WAY;
        if (event->channel == LV_CHANNEL_SCALE)
            motion->max_scale = lv_max(motion->max_scale, event->to);
        motion->has_part_events |= event->part != LV_WHOLE_MODEL;
        const bool goes_on = spins || (track->period > 0 && i >= track->loop_first);
        motion->last_step = lv_max(motion->last_step, goes_on ? INFINITY : event->step + event->length);
    }
}

// Grows the bounds to hold a box that is attached to a part, in each of its frames.
static void sweep(lv_motion *motion, uint32_t part, lv_aabb box) {
    for (const lv_clip *clip = motion->clips; clip < motion->clips + motion->clip_count; clip++)
        for (size_t frame = clip->first; part < clip->part_count && frame <= clip->last; frame++)
            motion->bounds =
                lv_aabb_union(motion->bounds, lv_aabb_transform(box, clip->poses[frame * clip->part_count + part], 1));
}

void lv_motion_finish(lv_motion *motion, const lv_model *model) {
    motion->bounds = lv_model_is_empty(model) ? LV_EMPTY_AABB : model->bounds;
    for (size_t i = 0; i < model->parts.count; i++)
        if (!model->parts.items[i].is_static)
            sweep(motion, model->parts.items[i].index, lv_part_own_bounds(&model->parts.items[i]));
    for (size_t i = 0; i < motion->clip_count; i++) {
        const lv_clip *clip = &motion->clips[i];
        const bool is_last = i + 1 == motion->clip_count;
        if (clip->rate == 0 || (is_last && clip->first == clip->last))
            break;
        motion->last_step += is_last ? INFINITY : lv_clip_length(clip);
    }
    for (int i = 0; i < LV_TRACKS; i++)
        measure_track(motion, &motion->tracks[i]);
    for (size_t i = 0; i < motion->emission_count; i++) {
        const lv_emission *emission = &motion->emissions[i];
        motion->bounds = lv_aabb_include(motion->bounds, emission->rest.origin);
        sweep(motion, emission->part, (lv_aabb){0});
        motion->reach = lv_max(motion->reach, lv_emission_reach(emission));
    }
    if (motion->max_scale > 0) // it shrinks towards its origin
        motion->bounds = lv_aabb_include(motion->bounds, (lv_vec3){0});
}

lv_aabb lv_mover_bounds(const lv_mover *mover) {
    const lv_motion *motion = mover->motion;
    const double scale = lv_max(mover->scale, motion->max_scale);
    lv_aabb bounds = lv_aabb_transform(motion->bounds, mover->transform, scale);
    if (!motion->spin || lv_aabb_is_empty(bounds))
        return bounds;
    double radius = 0;
    for (int corner = 0; corner < 8; corner++) {
        const lv_vec3 arm = lv_quat_rotate(mover->transform.rotation, lv_aabb_corner(motion->bounds, corner));
        radius = lv_max(radius,
                        scale * lv_vec3_length((lv_vec3){arm.x, arm.y, motion->spin == LV_SPIN_ABOUT_Z ? 0 : arm.z}));
    }
    const lv_aabb around = lv_aabb_around((lv_sphere){mover->transform.origin, radius});
    return motion->spin == LV_SPIN_ABOUT_Z ? lv_aabb_from_rect(lv_aabb_rect(around), bounds.min.z, bounds.max.z)
                                           : around;
}
