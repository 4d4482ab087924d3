#include "layers/dat/motion.h"

#include <stdlib.h>

#include "layers/dat/emissions.h"

// Frames a second.
#define DEFAULT_RATE 30.0F
#define MIN_RATE 0.0002
#define MAX_RATE 1e4

#define MIN_RAMP 0.0002 // seconds
#define MAX_SCALE 1000.0

enum { MAX_CLIPS = UINT8_MAX };

typedef struct clip_list {
    size_t count;
    lv_clip clips[MAX_CLIPS];
    const lv_dat_animation *animations[MAX_CLIPS];
} clip_list;

static void add_clip(lv_dat_database *database, lv_dat_clip from, clip_list *list) {
    const lv_dat_record *record =
        from.animation ? lv_dat_database_cached(database, LV_DAT_ANIMATION, from.animation) : NULL;
    if (!record || !record->animation.frame_count)
        return;
    const double end = record->animation.frame_count - 1, first = lv_clamp(from.first, 0, end);
    list->animations[list->count] = &record->animation;
    list->clips[list->count++] =
        (lv_clip){.poses = record->animation.poses,
                  .part_count = record->animation.part_count,
                  .first = (uint32_t)first,
                  .last = (uint32_t)lv_clamp(from.last < 0 ? end : from.last, first, end),
                  .rate = fabsf(from.rate) < MIN_RATE ? 0 : lv_clamp(from.rate, -MAX_RATE, MAX_RATE)};
}

// A motion table's cycle takes the place of the default animation.
static void choose_clips(lv_dat_database *database, const lv_dat_setup *setup, const lv_dat_appearance *appearance,
                         clip_list *list) {
    const uint32_t id = appearance->motion_table ? appearance->motion_table : setup->motion_table;
    const lv_dat_record *table = id ? lv_dat_database_cached(database, LV_DAT_MOTION_TABLE, id) : NULL;
    const lv_dat_motion *cycle = table ? lv_dat_find_cycle(&table->motion_table, appearance->command) : NULL;
    list->count = 0;
    for (uint32_t i = 0; cycle && i < cycle->clip_count; i++)
        add_clip(database, cycle->clips[i], list);
    if (!id)
        add_clip(database, (lv_dat_clip){setup->animation, 0, -1, DEFAULT_RATE}, list);
}

// False for a cue that concerns an emitter.
static bool make_event(const lv_dat_cue *cue, lv_event *event) {
    const lv_dat_hook *hook = &cue->hook;
    *event = (lv_event){.step = cue->step,
                        .part = hook->part,
                        .from = lv_clamp(hook->from, 0, 1),
                        .to = lv_clamp(hook->to, 0, 1),
                        .length = hook->seconds < MIN_RAMP ? 0 : hook->seconds * LV_STEPS_PER_SECOND};
    switch (hook->type) {
    case LV_HOOK_TRANSPARENT:
    case LV_HOOK_TRANSPARENT_PART:
        event->channel = LV_CHANNEL_OPACITY;
        event->from = 1 - event->from;
        event->to = 1 - event->to;
        return true;
    case LV_HOOK_LUMINOUS:
    case LV_HOOK_LUMINOUS_PART:
        event->channel = LV_CHANNEL_GLOW;
        return true;
    case LV_HOOK_DIFFUSE:
    case LV_HOOK_DIFFUSE_PART:
        event->channel = LV_CHANNEL_DIFFUSE;
        return true;
    case LV_HOOK_SCALE:
        event->channel = LV_CHANNEL_SCALE;
        event->to = lv_clamp(hook->to, 1 / MAX_SCALE, MAX_SCALE);
        return true;
    case LV_HOOK_NO_DRAW:
    case LV_HOOK_SET_LIGHT:
        event->channel = hook->type == LV_HOOK_NO_DRAW ? LV_CHANNEL_HIDDEN : LV_CHANNEL_LIGHT;
        return true;
    default:
        event->channel = LV_CHANNEL_OMEGA;
        event->omega = hook->vector;
        return hook->type == LV_HOOK_SET_OMEGA;
    }
}

static bool make_track(const lv_dat_cues *cues, lv_arena *arena, lv_track *track) {
    lv_event *events = lv_arena_alloc(arena, cues->list.count, sizeof *events);
    *track = (lv_track){.events = events,
                        .loop_start = cues->loop_start,
                        .period = cues->period,
                        .random_from = cues->is_random && cues->period > 0 ? cues->random_from : INFINITY};
    for (size_t i = 0; events && i < cues->list.count; i++) {
        track->count += make_event(&cues->list.items[i], &events[track->count]);
        track->loop_first = i < cues->loop_first ? track->count : track->loop_first;
    }
    return events != NULL;
}

static bool fill_motion(lv_dat_database *database, const lv_dat_setup *setup, const clip_list *list, lv_arena *arena,
                        lv_motion *motion) {
    lv_dat_cues cues[LV_TRACKS] = {0};
    lv_emissions emissions = {0};
    motion->clips = lv_arena_copy(arena, list->clips, list->count, sizeof *list->clips);
    motion->clip_count = list->count;
    bool ok = motion->clips &&
              lv_dat_cues_of_clips(database, list->clips, list->animations, list->count, &cues[LV_TRACK_OF_CLIPS]) &&
              lv_dat_cues_of_script(database, setup->script, &cues[LV_TRACK_OF_SCRIPTS]);
    for (int i = 0; ok && i < LV_TRACKS; i++)
        ok = make_track(&cues[i], arena, &motion->tracks[i]);
    for (int i = 0; i < LV_TRACKS; i++) {
        ok = ok && lv_dat_add_emissions(database, setup, motion, i, &cues[i], &emissions);
        free(cues[i].list.items);
    }
    motion->emissions = lv_arena_copy(arena, emissions.items, emissions.count, sizeof *emissions.items);
    motion->emission_count = emissions.count;
    free(emissions.items);
    return ok && motion->emissions;
}

lv_motion *lv_dat_load_motion(lv_dat_database *database, const lv_dat_setup *setup, const lv_dat_appearance *appearance,
                              lv_model *model) {
    clip_list list;
    choose_clips(database, setup, appearance, &list);
    if (!list.count && !setup->script)
        return NULL;
    lv_motion *motion = lv_arena_alloc(&model->arena, 1, sizeof *motion);
    if (!motion || !fill_motion(database, setup, &list, &model->arena, motion)) {
        model->out_of_memory = true;
        return NULL;
    }
    const bool has_events = motion->tracks[LV_TRACK_OF_CLIPS].count || motion->tracks[LV_TRACK_OF_SCRIPTS].count;
    return motion->clip_count || has_events || motion->emission_count ? motion : NULL;
}

bool lv_dat_moves_part(const lv_motion *motion, uint32_t part) {
    bool moves = false;
    for (size_t i = 0; motion && i < motion->clip_count; i++)
        moves |= part < motion->clips[i].part_count;
    for (int i = 0; motion && i < LV_TRACKS; i++)
        for (size_t k = 0; k < motion->tracks[i].count; k++)
            moves |= motion->tracks[i].events[k].part == part;
    return moves;
}
