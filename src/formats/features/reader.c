// Collecting features, for any reader.
#include <string.h>

#include "core/text.h"
#include "formats/features/readers.h"

static bool append_text(lv_feature_reader *r, const char *text) {
    const size_t start = r->tags.count, length = strlen(text);
    if (!lv_bytes_append(&r->tags, text, length + 1))
        return lv_out_of_memory(r->err);
    if (lv_text_valid_length(text) < length) {
        lv_text_make_printable(r->tags.items + start);
        r->tags.count = start + strlen(r->tags.items + start) + 1;
        r->has_invalid_text = true;
    }
    return true;
}

bool lv_feature_reader_add_tag(lv_feature_reader *r, const char *key, const char *value) {
    const char *const fields[][2] = {{r->source->height_field, "height"},
                                     {r->source->levels_field, "building:levels"},
                                     {r->source->name_field, "name"}};
    bool ok = true, is_replaced = false;
    for (size_t i = 0; ok && *value && i < LV_COUNT(fields); i++) {
        is_replaced |= fields[i][0] && lv_text_equal_nocase(key, fields[i][1]);
        if (fields[i][0] && lv_text_equal_nocase(key, fields[i][0])) {
            r->fields_found |= 1U << i;
            ok = append_text(r, fields[i][1]) && append_text(r, value);
        }
    }
    return ok && (!*key || !*value || is_replaced || (append_text(r, key) && append_text(r, value)));
}

bool lv_feature_reader_take_tags(lv_feature_reader *r, lv_tags *tags) {
    *tags = r->tags.count && lv_bytes_append(&r->tags, "", 1)
                ? lv_arena_copy(&r->file->arena, r->tags.items, r->tags.count, 1)
            : r->tags.count ? NULL
                            : "";
    r->tags.count = 0;
    return *tags || lv_out_of_memory(r->err);
}

bool lv_feature_reader_add_ring(lv_feature_reader *r, size_t count, bool is_hole) {
    lv_feature_file *file = r->file;
    if (file->points.count + count > LV_MAX_FEATURE_POINTS)
        return LV_FAIL(r->err, LV_ERROR_LIMIT, "has more than the limit of %d points; cut out a part of it",
                       LV_MAX_FEATURE_POINTS);
    if (!LV_RESERVE(&file->points, count) ||
        !LV_PUSH(&file->rings, (lv_ring){(uint32_t)file->points.count, (uint32_t)count, is_hole}))
        return lv_out_of_memory(r->err);
    file->points.count += count;
    return true;
}

bool lv_feature_reader_add(lv_feature_reader *r, lv_feature feature) {
    feature.ring_count = (uint32_t)r->file->rings.count - feature.first_ring;
    return (!feature.ring_count && feature.type != LV_FEATURE_UNREADABLE) || LV_PUSH(&r->file->features, feature) ||
           lv_out_of_memory(r->err);
}
