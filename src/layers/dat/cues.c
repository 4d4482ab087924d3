#include "layers/dat/cues.h"

#include <stdlib.h>

#include "math/random.h"

#define MIN_PAUSE 0.0002                             // seconds; a shorter one is none
#define MIN_RANDOM_PERIOD (60 * LV_STEPS_PER_SECOND) // so that the eye does not notice random pauses repeating
#define MAX_SCRIPT_SECONDS 1e6

enum { MAX_RUNS = 256 }; // of scripts, since they may call each other without end

typedef struct script_run {
    uint32_t script;
    double step;
    size_t first_cue;
} script_run;

// An object runs one script at a time. Others wait their turn.
typedef struct script_queue {
    lv_dat_database *database;
    lv_dat_cues *cues;
    lv_random random;
    script_run waiting[MAX_RUNS];
    size_t count;
    double busy_until;
} script_queue;

static bool is_visible(const lv_dat_hook *hook) {
    return (hook->type >= LV_HOOK_TRANSPARENT_PART && hook->type <= LV_HOOK_NO_DRAW) ||
           hook->type == LV_HOOK_TRANSPARENT || hook->type == LV_HOOK_SET_OMEGA || hook->type >= LV_HOOK_SET_LIGHT;
}

static double steps_of(double seconds) {
    return ceil(lv_clamp(seconds, 0, MAX_SCRIPT_SECONDS) * LV_STEPS_PER_SECOND - 1e-6) + 0.0;
}

static bool fire(script_queue *queue, const lv_dat_hook *hook, double step) {
    lv_dat_cues *cues = queue->cues;
    if (hook->type != LV_HOOK_CALL_SCRIPT)
        return !is_visible(hook) || cues->list.count == LV_DAT_MAX_CUES ||
               LV_PUSH(&cues->list, (lv_dat_cue){step, *hook});
    if (hook->seconds >= MIN_PAUSE) {
        cues->random_from = cues->is_random ? cues->random_from : step;
        cues->is_random = true;
        step += steps_of(lv_random_between(&queue->random, 0, hook->seconds));
    }
    if (queue->count < MAX_RUNS)
        queue->waiting[queue->count++] = (script_run){hook->id, step};
    return true;
}

// Removes the script that is due first, and returns it with the step at which it starts.
static script_run take_next(script_queue *queue) {
    size_t next = 0;
    for (size_t i = 1; i < queue->count; i++)
        next = queue->waiting[i].step < queue->waiting[next].step ? i : next;
    const script_run run = queue->waiting[next];
    queue->count--;
    memmove(&queue->waiting[next], &queue->waiting[next + 1], (queue->count - next) * sizeof run);
    return (script_run){run.script, lv_max(run.step, queue->busy_until), queue->cues->list.count};
}

static bool run_script(script_queue *queue, script_run run) {
    const lv_dat_record *record = lv_dat_database_cached(queue->database, LV_DAT_SCRIPT, run.script);
    bool ok = true;
    queue->busy_until = run.step + 1; // so that a script with no length cannot loop within one step
    for (uint32_t i = 0; ok && record && i < record->script.count; i++) {
        const double step = run.step + steps_of(record->script.entries[i].time);
        queue->busy_until = lv_max(queue->busy_until, step);
        ok = fire(queue, &record->script.entries[i].hook, step);
    }
    return ok;
}

static void close_loop(lv_dat_cues *cues, script_run first, double end) {
    cues->loop_first = first.first_cue;
    cues->loop_start = first.step;
    cues->period = end - first.step;
}

// When a script starts with none waiting, and has done so before, all that lies between will happen again.
bool lv_dat_cues_of_script(lv_dat_database *database, uint32_t script, lv_dat_cues *cues) {
    script_queue queue = {database, cues, {script}, .waiting = {{script}}, .count = script != 0};
    script_run lone[MAX_RUNS];
    size_t lone_count = 0;
    for (int runs = 0; queue.count; runs++) {
        const script_run run = take_next(&queue);
        const bool is_full = runs == MAX_RUNS || cues->list.count > LV_DAT_MAX_CUES / 2;
        size_t earlier = queue.count ? lone_count : 0;
        while (earlier < lone_count && lone[earlier].script != run.script)
            earlier++;
        const bool repeats =
            earlier < lone_count && (!cues->is_random || run.step - lone[earlier].step >= MIN_RANDOM_PERIOD);
        if (repeats || is_full) {
            close_loop(cues, earlier < lone_count ? lone[earlier] : (script_run){0}, run.step);
            return true;
        }
        if (!queue.count)
            lone[lone_count++] = run;
        if (!run_script(&queue, run))
            return false;
    }
    return true;
}

// A frame's hooks fire as playback leaves it, except those of the clip's final frame.
static bool play_clip(script_queue *queue, const lv_clip *clip, const lv_dat_animation *animation, double start) {
    bool ok = true;
    for (uint32_t passed = 0; ok && passed < clip->last - clip->first; passed++) {
        const lv_dat_hooks hooks = animation->hooks[clip->rate < 0 ? clip->last - passed : clip->first + passed];
        for (uint32_t i = 0; ok && i < hooks.count; i++)
            if (hooks.items[i].direction * clip->rate >= 0)
                ok = fire(queue, &hooks.items[i], start + (passed + 1) * LV_STEPS_PER_SECOND / fabs(clip->rate));
    }
    return ok;
}

// A stable insertion sort of the cues from `first` on. Those of scripts that run past the clip's end wrap round.
static void order_cues(lv_dat_cues *cues, size_t first, double start, double length) {
    lv_dat_cue *items = cues->list.items;
    for (size_t i = first; i < cues->list.count; i++) {
        lv_dat_cue cue = items[i];
        cue.step = start + fmod(cue.step - start, length);
        size_t at = i;
        for (; at > first && items[at - 1].step > cue.step; at--)
            items[at] = items[at - 1];
        items[at] = cue;
    }
}

bool lv_dat_cues_of_clips(lv_dat_database *database, const lv_clip *clips, const lv_dat_animation *const *animations,
                          size_t count, lv_dat_cues *cues) {
    bool ok = true;
    double start = 0;
    for (size_t i = 0; ok && i < count && clips[i].rate != 0; i++) {
        const script_run first = {.step = start, .first_cue = cues->list.count};
        const double length = lv_clip_length(&clips[i]);
        script_queue queue = {database, cues};
        ok = play_clip(&queue, &clips[i], animations[i], start);
        for (int runs = 0; ok && queue.count && runs < MAX_RUNS && queue.busy_until < start + length; runs++)
            ok = run_script(&queue, take_next(&queue));
        order_cues(cues, first.first_cue, start, length);
        start += length;
        if (i + 1 == count)
            close_loop(cues, first, start);
    }
    cues->is_random = false; // they must stay in step with the frames
    return ok;
}
