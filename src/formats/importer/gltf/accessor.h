// Reads glTF accessors as doubles, whatever their component type, stride or sparse storage.
#pragma once

#include "formats/importer/gltf/document.h"

// A zeroed struct is empty. The caller frees `items` even on failure.
typedef struct lv_gltf_values {
    double *items;       // element after element
    size_t count, width; // elements, and components in each
} lv_gltf_values;

bool lv_gltf_read_accessor(lv_gltf_document *document, const json_t *index, lv_gltf_values *values, lv_error *err);

// Allocates `count` zeroed elements of the accessor's type, for data that comes from elsewhere, such as Draco.
bool lv_gltf_values_alloc(const json_t *accessor, size_t count, lv_gltf_values *values, lv_error *err);

// Maps integers to 0..1 or -1..1, if the accessor is marked "normalized".
void lv_gltf_normalise(const json_t *accessor, lv_gltf_values *values);

// Returns one component, or `otherwise` if the element or the component is out of range.
static inline double lv_gltf_value(const lv_gltf_values *values, size_t element, size_t component, double otherwise) {
    return values->items && element < values->count && component < values->width
               ? values->items[element * values->width + component]
               : otherwise;
}

static inline lv_vec3 lv_gltf_vec3(const lv_gltf_values *values, size_t element, double otherwise) {
    return (lv_vec3){lv_gltf_value(values, element, 0, otherwise), lv_gltf_value(values, element, 1, otherwise),
                     lv_gltf_value(values, element, 2, otherwise)};
}
