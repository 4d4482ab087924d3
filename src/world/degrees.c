#include "world/degrees.h"

#include <stdio.h>
#include <string.h>

#include "core/array.h"
#include "core/text.h"

#define DIGITS "0123456789"

// What may follow the degrees, the minutes and the seconds.
static const char *const MARKS[3][5] = {
    {"\u00B0", "\u00BA", "\u02DA", ":"}, {"'", "\u2032", "\u2019", ":"}, {"\"", "''", "\u2033", "\u201D"}};

typedef struct angle {
    double degrees;
    char hemisphere; // in lower case, or 0
    bool has_degree_sign, is_valid;
} angle;

static bool skip(const char **text, const char *word) {
    const bool is_there = strncmp(*text, word, strlen(word)) == 0;
    *text += is_there ? strlen(word) : 0;
    return is_there;
}

static void skip_spaces(const char **text) {
    while (skip(text, " ") || skip(text, "\t") || skip(text, "\u00A0"))
        continue;
}

static char read_hemisphere(const char **text) {
    skip_spaces(text);
    const char letter = lv_ascii_lower(**text);
    if (!letter || !strchr("nsew", letter))
        return 0;
    ++*text;
    return letter;
}

// It takes no exponent, because an E is east.
static bool read_number(const char **text, double *value) {
    skip_spaces(text);
    const size_t whole = strspn(*text, DIGITS);
    const size_t decimals =
        whole && (*text)[whole] && strchr(".,", (*text)[whole]) ? strspn(*text + whole + 1, DIGITS) : 0;
    const size_t length = whole + (decimals ? 1 + decimals : 0);
    char number[48] = "";
    if (!length || length >= sizeof number)
        return false;
    memcpy(number, *text, length);
    number[whole] = decimals ? '.' : '\0';
    *text += length;
    return lv_text_number(number, value);
}

static bool skip_mark(const char **text, int part) {
    skip_spaces(text);
    for (const char *const *mark = MARKS[part]; *mark; mark++)
        if (skip(text, *mark))
            return true;
    return false;
}

// Only the last of the degrees, minutes and seconds may have a fraction.
static bool read_angle(const char **text, angle *a) {
    *a = (angle){.hemisphere = read_hemisphere(text), .is_valid = true};
    skip_spaces(text);
    const bool is_negative = skip(text, "-") || skip(text, "\u2212");
    double number = 0;
    int part = 0;
    for (; part < 3 && number == floor(number) && read_number(text, &number); part++) {
        const bool has_mark = skip_mark(text, part);
        a->has_degree_sign |= has_mark && !part;
        a->is_valid &= !part || number < 60;
        a->degrees += number / pow(60, part);
    }
    if (!a->hemisphere)
        a->hemisphere = read_hemisphere(text);
    a->is_valid &= !(is_negative && a->hemisphere);
    a->degrees *= is_negative || a->hemisphere == 's' || a->hemisphere == 'w' ? -1 : 1;
    return part > 0;
}

static bool is_longitude(angle a) {
    return a.hemisphere == 'e' || a.hemisphere == 'w';
}

static bool read_pair(const char *text, lv_vec2 *degrees, bool *is_valid) {
    angle first, second;
    if (!read_angle(&text, &first))
        return false;
    text += strspn(text, " ,;/");
    if (!read_angle(&text, &second) || text[strspn(text, " \t\r\n")])
        return false;
    const bool has_letters = first.hemisphere && second.hemisphere;
    *degrees =
        is_longitude(first) ? (lv_vec2){first.degrees, second.degrees} : (lv_vec2){second.degrees, first.degrees};
    *is_valid = first.is_valid && second.is_valid && (!has_letters || is_longitude(first) != is_longitude(second));
    return has_letters || (!first.hemisphere && !second.hemisphere && first.has_degree_sign && second.has_degree_sign);
}

// RFC 5870. An altitude and any parameters are ignored.
static bool read_geo_uri(const char *text, lv_vec2 *degrees, bool *is_valid) {
    char start[128];
    double numbers[3] = {0};
    text += strspn(text, " ");
    snprintf(start, sizeof "geo:", "%s", text);
    if (!lv_text_equal_nocase(start, "geo:"))
        return false;
    text += strlen("geo:");
    snprintf(start, sizeof start, "%.*s", (int)strcspn(text, ";?"), text);
    *is_valid = lv_text_numbers(start, numbers, LV_COUNT(numbers)) >= 2;
    *degrees = (lv_vec2){numbers[1], numbers[0]};
    return true;
}

bool lv_degrees_parse(const char *text, lv_vec2 *degrees, lv_error *err) {
    bool is_valid = true;
    if (!read_geo_uri(text, degrees, &is_valid) && !read_pair(text, degrees, &is_valid)) {
        *degrees = (lv_vec2){NAN, NAN};
        return true;
    }
    return (is_valid && fabs(degrees->y) <= 90 && fabs(degrees->x) <= 360) ||
           LV_FAIL(err, LV_ERROR_USAGE,
                   "'%s' is not a latitude of up to 90 degrees and a longitude, such as 42.5063N 1.5218E or "
                   "geo:42.5063,1.5218",
                   text);
}

lv_location_text lv_degrees_format(lv_vec2 degrees) {
    lv_location_text out = {""};
    if (!isnan(degrees.x + degrees.y))
        snprintf(out.text, sizeof out.text, "%.6f%c %.6f%c", fabs(degrees.y), degrees.y < 0 ? 'S' : 'N',
                 fabs(degrees.x), degrees.x < 0 ? 'W' : 'E');
    return out;
}
