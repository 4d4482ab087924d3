#include "formats/importer/gltf/accessor.h"

#include <stdlib.h>
#include <string.h>

typedef struct component_type {
    size_t gl_enum;
    size_t size; // bytes
    double max;  // zero for a float
    bool is_signed;
} component_type;

static const component_type COMPONENT_TYPES[] = {{5120, 1, INT8_MAX, true},  {5121, 1, UINT8_MAX},
                                                 {5122, 2, INT16_MAX, true}, {5123, 2, UINT16_MAX},
                                                 {5125, 4, UINT32_MAX},      {5126, 4, 0}};

static const component_type *component_type_of(const json_t *object) {
    for (size_t i = 0; i < LV_COUNT(COMPONENT_TYPES); i++)
        if (COMPONENT_TYPES[i].gl_enum == lv_gltf_size(object, "componentType"))
            return &COMPONENT_TYPES[i];
    return NULL;
}

static double read_number(const unsigned char *bytes, const component_type *type) {
    uint32_t bits = 0;
    for (size_t i = 0; i < type->size; i++)
        bits |= (uint32_t)bytes[i] << 8 * i;
    float number;
    memcpy(&number, &bits, sizeof number);
    return type->max == 0 ? number : type->is_signed && bits > type->max ? bits - 2 * (type->max + 1) : bits;
}

// `source` is a JSON object with a bufferView and a byteOffset.
static bool read_elements(lv_gltf_document *document, const json_t *source, const component_type *type,
                          lv_gltf_values *to, lv_error *err) {
    const json_t *index = json_object_get(source, "bufferView");
    lv_gltf_bytes view;
    if (!type)
        return LV_FAIL(err, LV_ERROR_CORRUPT, "has an invalid componentType");
    if (!lv_gltf_buffer_view(document, index, &view, err))
        return false;
    const size_t size = to->width * type->size,
                 byte_stride = lv_gltf_size(lv_gltf_item(document, "bufferViews", index, err), "byteStride");
    const size_t stride = byte_stride ? byte_stride : size, offset = lv_gltf_size(source, "byteOffset");
    if (to->count && (double)offset + (double)stride * (double)(to->count - 1) + (double)size > (double)view.size)
        return LV_FAIL(err, LV_ERROR_CORRUPT, "its %zu elements run past the end of their view", to->count);
    for (size_t i = 0; i < to->count; i++)
        for (size_t k = 0; k < to->width; k++)
            to->items[i * to->width + k] = read_number(view.start + offset + i * stride + k * type->size, type);
    return true;
}

static bool allocate(size_t count, size_t width, lv_gltf_values *values, lv_error *err) {
    if (count > LV_IMPORT_MAX_INDICES)
        return LV_FAIL(err, LV_ERROR_LIMIT, "its count is not a number from 0 to the limit of %d",
                       LV_IMPORT_MAX_INDICES);
    *values = (lv_gltf_values){calloc(count * width + 1, sizeof(double)), count, width};
    return values->items || lv_out_of_memory(err);
}

bool lv_gltf_values_alloc(const json_t *accessor, size_t count, lv_gltf_values *values, lv_error *err) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4"};
    for (size_t i = 0; i < LV_COUNT(types); i++)
        if (strcmp(lv_gltf_string(accessor, "type"), types[i]) == 0)
            return allocate(count, i == 4 ? 16 : i + 1, values, err);
    return LV_FAIL(err, LV_ERROR_CORRUPT, "has the type '%.20s', which is not supported in a mesh",
                   lv_gltf_string(accessor, "type"));
}

static bool apply_sparse(lv_gltf_document *document, const json_t *sparse, const component_type *type,
                         lv_gltf_values *values, lv_error *err) {
    const json_t *sparse_indices = json_object_get(sparse, "indices");
    const size_t count = lv_gltf_size(sparse, "count"), width = values->width;
    lv_gltf_values indices = {0}, replacements = {0};
    bool ok = allocate(count, 1, &indices, err) && allocate(count, width, &replacements, err) &&
              read_elements(document, sparse_indices, component_type_of(sparse_indices), &indices, err) &&
              read_elements(document, json_object_get(sparse, "values"), type, &replacements, err);
    for (size_t i = 0; ok && i < count; i++) {
        ok = (indices.items[i] >= 0 && indices.items[i] < (double)values->count) ||
             LV_FAIL(err, LV_ERROR_CORRUPT, "has a sparse index beyond its count");
        if (ok)
            memcpy(&values->items[(size_t)indices.items[i] * width], &replacements.items[i * width],
                   width * sizeof(double));
    }
    free(indices.items);
    free(replacements.items);
    return ok;
}

void lv_gltf_normalise(const json_t *accessor, lv_gltf_values *values) {
    const component_type *type = component_type_of(accessor);
    if (type && type->max != 0 && json_is_true(json_object_get(accessor, "normalized")))
        for (size_t i = 0; i < values->count * values->width; i++)
            values->items[i] = lv_max(values->items[i] / type->max, -1);
}

bool lv_gltf_read_accessor(lv_gltf_document *document, const json_t *index, lv_gltf_values *values, lv_error *err) {
    const json_t *accessor = lv_gltf_item(document, "accessors", index, err),
                 *sparse = json_object_get(accessor, "sparse");
    if (!accessor)
        return false;
    const component_type *type = component_type_of(accessor);
    const bool ok =
        lv_gltf_values_alloc(accessor, lv_gltf_size(accessor, "count"), values, err) &&
        (!json_object_get(accessor, "bufferView") || read_elements(document, accessor, type, values, err)) &&
        (!sparse || apply_sparse(document, sparse, type, values, err));
    if (ok)
        lv_gltf_normalise(accessor, values);
    else
        lv_error_prefix(err, "accessors[%g]", json_number_value(index));
    return ok;
}
