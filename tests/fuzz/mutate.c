// A custom mutator. Random bytes seldom make a number that parses and then causes trouble, so every third mutation
// replaces a number with an extreme one.
#include "fuzz/fuzz.h"

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t max_size);

static const double EXTREMES[] = {0,   1e-300, 1e-38, 1e-6, 0.001, 0.5, 1,    3,    64,   192,  999,
                                  1e4, 1e5,    1e6,   1e7,  1e9,   3e9, 1e10, 1e19, 3e38, 1e308};

static bool is_number_char(uint8_t c) {
    return c && strchr("0123456789.-", c);
}

static size_t replace_text_number(uint8_t *bytes, size_t size, size_t max_size, size_t at, double extreme) {
    while (at < size && !is_number_char(bytes[at]))
        at++;
    size_t end = at;
    while (end < size && is_number_char(bytes[end]))
        end++;
    char text[32];
    const size_t length = (size_t)snprintf(text, sizeof text, "%.11g", extreme);
    if (at == end || size - (end - at) + length > max_size)
        return size;
    memmove(bytes + at + length, bytes + end, size - end);
    memcpy(bytes + at, text, length); // NOLINT(bugprone-not-null-terminated-result)
    return size - (end - at) + length;
}

// Replaces the next four bytes that look like a length or a coordinate.
static void replace_binary_float(uint8_t *bytes, size_t size, size_t at, double extreme) {
    for (float value; at + sizeof value <= size; at++) {
        memcpy(&value, bytes + at, sizeof value);
        if (fabsf(value) > 0.01F && fabsf(value) < 1e4F) {
            value = (float)lv_clamp(extreme, -3e38, 3e38);
            memcpy(bytes + at, &value, sizeof value);
            return;
        }
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t max_size, unsigned seed) {
    if (!size || seed % 3)
        return LLVMFuzzerMutate(bytes, size, max_size);
    lv_random random = {seed};
    const size_t at = lv_random_bits(&random) % size;
    const double extreme = EXTREMES[seed / 6 % LV_COUNT(EXTREMES)] * (seed & 1 ? 1 : -1);
    if (!memchr(bytes, 0, size))
        return replace_text_number(bytes, size, max_size, at, extreme);
    replace_binary_float(bytes, size, at, extreme);
    return size;
}
