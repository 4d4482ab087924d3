#include "viewer/audit_panel.h"

#include <stdlib.h>

#include "os/process_stats.h"
#include "viewer/navigation.h"

#define SLICE_OF_TIME 0.02 // seconds, between looks at the keys

void lv_review_outdate(lv_review *review) {
    lv_survey_close(review->survey);
    review->survey = NULL;
    review->is_outdated = review->has_ended;
    review->shown = 0;
}

void lv_review_free(lv_review *review) {
    lv_survey_close(review->survey);
    free(review->findings.items);
    *review = (lv_review){0};
}

void lv_review_begin(lv_session *s) {
    lv_error err;
    lv_review_free(&s->review);
    s->review.survey = lv_survey_open(s->live.world, &(lv_survey_options){.inputs = &s->live.inputs}, &err);
    lv_session_check(s, s->review.survey != NULL, &err);
    s->is_stale = true;
}

static bool take_findings(lv_review *review, lv_error *err) {
    const lv_findings *found = lv_survey_findings(review->survey);
    for (size_t i = 0; i < found->count; i++)
        if (!LV_PUSH(&review->findings, found->items[i]))
            return lv_out_of_memory(err);
    lv_findings_sort(&review->findings);
    lv_review_outdate(review);
    return review->has_ended = true;
}

void lv_review_continue(lv_session *s) {
    lv_review *review = &s->review;
    lv_error err;
    bool ok = true;
    for (const double end = lv_seconds_now() + SLICE_OF_TIME; ok && review->survey && lv_seconds_now() < end;) {
        ok =
            lv_survey_progress(review->survey) < 1 ? lv_survey_step(review->survey, &err) : take_findings(review, &err);
        if (review->has_ended && review->pending_step)
            lv_review_step(s, review->pending_step);
    }
    if (!lv_session_check(s, ok, &err))
        lv_review_free(review);
}

void lv_review_show(lv_session *s, size_t number) {
    const lv_finding *finding = &s->review.findings.items[number - 1];
    char sentence[LV_FINDING_SENTENCE_SIZE];
    lv_finding_describe(finding, sentence, sizeof sentence);
    lv_travel_to(s, (lv_viewpoint){lv_finding_camera(s->live.world, finding, s->flight.camera.fov), finding->room});
    lv_session_tell(s, "%zu of %zu: %s", number, s->review.findings.count, sentence);
    s->review.shown = number;
}

void lv_review_step(lv_session *s, int step) {
    const lv_review *review = &s->review;
    const size_t count = review->findings.count;
    if (!review->has_ended || review->is_outdated) {
        if (!review->survey)
            lv_review_begin(s);
        s->review.pending_step = step;
    } else if (!count) {
        lv_session_tell(s, "The audit has found nothing wrong");
    } else {
        lv_review_show(s, step > 0 ? review->shown % count + 1 : review->shown > 1 ? review->shown - 1 : count);
    }
}
