#include "scene/json_writer.h"

#include <jansson.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "terrain/earthwork.h"

void lv_json_writer_put(lv_json_writer *out, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, args);
    va_end(args);
    out->has_failed = out->has_failed || !(LV_RESERVE(&out->text, length + 1) || lv_out_of_memory(out->err));
    if (out->has_failed)
        return;
    va_start(args, format);
    vsnprintf(out->text.items + out->text.count, length + 1, format, args);
    va_end(args);
    out->text.count += length;
}

void lv_json_writer_text(lv_json_writer *out, const char *before, const char *text) {
    json_t *string = json_string(text);
    char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    if (quoted)
        lv_json_writer_put(out, "%s%s", before, quoted);
    else if (!out->has_failed)
        lv_error_set(out->err, LV_ERROR_UNSUPPORTED, "the name %s is not UTF-8, as JSON needs it to be", text);
    out->has_failed |= !quoted;
    free(quoted);
    json_decref(string);
}

void lv_json_writer_numbers(lv_json_writer *out, const char *before, const double *numbers, size_t count) {
    lv_json_writer_put(out, "%s[", before);
    for (size_t i = 0; i < count && !isnan(numbers[i]); i++)
        lv_json_writer_put(out, "%s%s", i ? ", " : "", lv_text_exact(numbers[i]).text);
    lv_json_writer_put(out, "]");
}

void lv_json_writer_vec3(lv_json_writer *out, const char *before, lv_vec3 v) {
    lv_json_writer_numbers(out, before, (double[]){v.x, v.y, v.z}, 3);
}

void lv_json_writer_rect(lv_json_writer *out, const char *before, lv_rect rect) {
    lv_json_writer_numbers(out, before, (double[]){rect.min.x, rect.min.y, rect.max.x, rect.max.y}, 4);
}

void lv_json_writer_position(lv_json_writer *out, const char *before, lv_vec3 numbers, const char *text) {
    if (text)
        lv_json_writer_text(out, before, text);
    else
        lv_json_writer_vec3(out, before, numbers);
}

void lv_json_writer_setting(lv_json_writer *out, lv_setting setting, const lv_open_options *options) {
    char text[LV_SETTING_SIZE];
    double numbers[2];
    lv_setting_format(setting, options, text);
    const int count = setting == LV_SET_TEXT_ENCODING || setting == LV_SET_CRS ? 0 : lv_text_numbers(text, numbers, 2);
    if (count || strcmp(text, "true") == 0)
        lv_json_writer_put(out, count == 2 ? "[%s]" : "%s", text);
    else
        lv_json_writer_text(out, "", text);
}

void lv_json_writer_pad(lv_json_writer *out, const char *before, const lv_scene_object *building) {
    if (building->pad_blend == LV_DEFAULT_PAD_BLEND)
        lv_json_writer_put(out, "%strue", before);
    else
        lv_json_writer_put(out, "%s{ \"blend\": %s }", before, lv_text_exact(building->pad_blend).text);
}

static void write_road(lv_json_writer *out, const lv_scene_object *road) {
    lv_json_writer_put(out, "\"points\": [");
    for (size_t i = 0; i < road->point_count; i++)
        lv_json_writer_numbers(out, i ? ", " : "", (double[]){road->points[i].x, road->points[i].y}, 2);
    lv_json_writer_put(out, "], \"width\": %s%s }", lv_text_exact(road->width).text,
                       road->is_graded ? ", \"grade\": true" : "");
}

void lv_json_writer_object(lv_json_writer *out, const lv_scene_object *object) {
    if (object->name)
        lv_json_writer_text(out, "{ \"name\": ", object->name);
    lv_json_writer_put(out, "%s", object->name ? ", " : "{ ");
    if (lv_scene_object_is_road(object)) {
        write_road(out, object);
        return;
    }
    lv_json_writer_text(out, "\"model\": ", object->model);
    lv_json_writer_position(out, ", \"position\": ", object->position, object->place);
    if (object->heading != 0)
        lv_json_writer_put(out, ", \"heading\": %s", lv_text_exact(object->heading).text);
    if (object->scale != 1)
        lv_json_writer_put(out, ", \"scale\": %s", lv_text_exact(object->scale).text);
    if (object->is_z_up)
        lv_json_writer_put(out, ", \"up\": \"z\"");
    if (object->has_pad)
        lv_json_writer_pad(out, ", \"pad\": ", object);
    if (object->has_footprint)
        lv_json_writer_rect(out, ", \"footprint\": ", object->footprint);
    for (size_t i = 0; i < object->below_ground_count; i++) {
        lv_json_writer_vec3(
            out, i ? " }, { \"min\": " : ",\n      \"below_ground\": [ { \"min\": ", object->below_ground[i].min);
        lv_json_writer_vec3(out, ", \"max\": ", object->below_ground[i].max);
    }
    lv_json_writer_put(out, "%s }", object->below_ground_count ? " } ]" : "");
}
