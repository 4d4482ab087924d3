// An accessor's numbers, whatever their type, stride or sparseness.
#pragma once

#include "formats/importer/gltf/document.h"

// Zero is none. The caller frees the items even on failure.
typedef struct lv_gltf_values {
    double *items; // element after element
    size_t count, width;
} lv_gltf_values;

bool lv_gltf_accessor(lv_gltf_document *document, const json_t *index, lv_gltf_values *values, lv_error *err);

// For numbers that come from elsewhere: makes room for `count` of the accessor's elements, all zero.
bool lv_gltf_values_make(const json_t *accessor, size_t count, lv_gltf_values *values, lv_error *err);

// Turns whole numbers into the shares that they stand for, if the accessor says so.
void lv_gltf_normalise(const json_t *accessor, lv_gltf_values *values);

// `otherwise` beyond its width or its count.
static inline double lv_gltf_value(const lv_gltf_values *values, size_t element, size_t component, double otherwise) {
    return values->items && element < values->count && component < values->width
               ? values->items[element * values->width + component]
               : otherwise;
}

static inline lv_vec3 lv_gltf_vec3(const lv_gltf_values *values, size_t element, double otherwise) {
    return (lv_vec3){lv_gltf_value(values, element, 0, otherwise), lv_gltf_value(values, element, 1, otherwise),
                     lv_gltf_value(values, element, 2, otherwise)};
}
