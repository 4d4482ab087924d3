#include "tools/export/soup.h"

static uint32_t read_le(const char *bytes, size_t size) {
    uint32_t value = 0;
    for (size_t i = size; i--;)
        value = value << 8 | (uint8_t)bytes[i];
    return value;
}

glb_file open_glb(const char *path) {
    glb_file glb = {read_file(path)};
    const char *bytes = glb.bytes.items;
    const size_t json_size = read_le(bytes + 12, 4);
    assert_memory_equal(bytes, "glTF\2\0\0\0", 8);
    assert_int_equal(read_le(bytes + 8, 4), glb.bytes.count);
    glb.json = json_loadb(bytes + 20, json_size, JSON_REJECT_DUPLICATES, NULL);
    glb.binary = bytes + 28 + json_size;
    assert_that(glb.json && json_size % 4 == 0);
    assert_int_equal(28 + json_size + read_le(glb.binary - 8, 4), glb.bytes.count);
    return glb;
}

void close_glb(glb_file *glb) {
    json_decref(glb->json);
    free(glb->bytes.items);
}

static size_t integer_of(const json_t *owner, const char *key) {
    return (size_t)json_integer_value(json_object_get(owner, key));
}

json_t *linked(const glb_file *glb, const char *array, const json_t *owner, const char *key) {
    return json_object_get(owner, key) ? json_array_get(json_object_get(glb->json, array), integer_of(owner, key))
                                       : NULL;
}

static const char *element(const glb_file *glb, const json_t *accessor, size_t index, size_t size) {
    const json_t *view = linked(glb, "bufferViews", accessor, "bufferView");
    const size_t stride = integer_of(view, "byteStride") ? integer_of(view, "byteStride") : size;
    assert_that(index < integer_of(accessor, "count"));
    return glb->binary + integer_of(view, "byteOffset") + integer_of(accessor, "byteOffset") + index * stride;
}

static lv_vec3 from_y_up(lv_vec3 v) {
    return (lv_vec3){v.x, -v.z, v.y};
}

static lv_vec3 transformed_position(const json_t *node, const char *bytes) {
    float xyz[3];
    for (size_t i = 0; i < 3; i++)
        memcpy(&xyz[i], &(uint32_t){read_le(bytes + 4 * i, 4)}, sizeof *xyz);
    lv_transform transform = LV_IDENTITY;
    lv_quat *q = &transform.rotation;
    lv_vec3 scale = {1, 1, 1};
    json_unpack(json_object_get(node, "translation"), "[FFF]", &transform.origin.x, &transform.origin.y,
                &transform.origin.z);
    json_unpack(json_object_get(node, "rotation"), "[FFFF]", &q->x, &q->y, &q->z, &q->w);
    json_unpack(json_object_get(node, "scale"), "[FFF]", &scale.x, &scale.y, &scale.z);
    return from_y_up(lv_transform_apply(transform, lv_vec3_multiply((lv_vec3){xyz[0], xyz[1], xyz[2]}, scale)));
}

static void read_primitive(const glb_file *glb, const json_t *node, const json_t *primitive, soup *out) {
    const json_t *indices = linked(glb, "accessors", primitive, "indices");
    const json_t *positions = linked(glb, "accessors", json_object_get(primitive, "attributes"), "POSITION");
    const size_t size = integer_of(indices, "componentType") == 5123 ? 2 : 4;
    for (size_t i = 0; i < integer_of(indices, "count"); i += 3) {
        lv_triangle t;
        for (size_t k = 0; k < 3; k++)
            t.corners[k] = transformed_position(
                node, element(glb, positions, read_le(element(glb, indices, i + k, size), size), 12));
        assert_that(LV_PUSH(out, t));
    }
}

static void read_nodes(const glb_file *glb, const json_t *numbers, soup *out) {
    for (size_t i = 0; i < json_array_size(numbers); i++) {
        const json_t *node =
            json_array_get(json_object_get(glb->json, "nodes"), (size_t)json_integer_value(json_array_get(numbers, i)));
        const json_t *primitives = json_object_get(linked(glb, "meshes", node, "mesh"), "primitives");
        for (size_t k = 0; k < json_array_size(primitives); k++)
            read_primitive(glb, node, json_array_get(primitives, k), out);
        read_nodes(glb, json_object_get(node, "children"), out);
    }
}

static void read_obj(const char *path, soup *out) {
    lv_bytes text = read_file(path);
    LV_ARRAY(lv_vec3) points = {0};
    for (char *line = strtok(text.items, "\n"); line; line = strtok(NULL, "\n")) {
        char *at = line + 1;
        double xyz[3];
        lv_triangle t;
        if (strncmp(line, "v ", 2) == 0) {
            for (int k = 0; k < 3; k++)
                xyz[k] = strtod(at, &at);
            assert_that(LV_PUSH(&points, from_y_up((lv_vec3){xyz[0], xyz[1], xyz[2]})));
        } else if (strncmp(line, "f ", 2) == 0) {
            for (int k = 0; k < 3; k++, at += strcspn(at, " ")) {
                const size_t number = strtoul(at, &at, 10);
                assert_that(number >= 1 && number <= points.count);
                t.corners[k] = points.items[number - 1];
            }
            assert_that(LV_PUSH(out, t));
        }
    }
    free(points.items);
    free(text.items);
}

soup export_and_read(lv_world *world, const char *path, lv_export_options options) {
    lv_error err;
    soup out = {0};
    assert_ok(lv_export(world, path, &options, &err));
    if (lv_path_has_extension(path, ".obj")) {
        read_obj(path, &out);
    } else {
        glb_file glb = open_glb(path);
        read_nodes(&glb, json_object_get(linked(&glb, "scenes", glb.json, "scene"), "nodes"), &out);
        close_glb(&glb);
    }
    assert_that(out.count);
    return out;
}

double area_of(soup triangles) {
    double area = 0;
    for (size_t i = 0; i < triangles.count; i++) {
        assert_that(lv_triangle_normal(&triangles.items[i]).z > 0);
        area += lv_triangle_normal(&triangles.items[i]).z / 2;
    }
    return area;
}

static uint64_t edge_key(lv_vec3 from, lv_vec3 to) {
    const double numbers[] = {from.x, from.y, from.z, to.x, to.y, to.z};
    uint64_t key = 1;
    for (size_t i = 0; i < LV_COUNT(numbers); i++)
        key = lv_hash(key + (uint64_t)llround(numbers[i] * 1e5));
    return key;
}

double boundary_length(soup triangles) {
    lv_hashmap edges = {0};
    double length = 0;
    for (size_t i = 0; i < 3 * triangles.count; i++) {
        const lv_vec3 from = triangles.items[i / 3].corners[i % 3], to = triangles.items[i / 3].corners[(i + 1) % 3];
        assert_that(!lv_hashmap_get(&edges, edge_key(from, to)) && lv_hashmap_add_key(&edges, edge_key(from, to)));
        length +=
            (lv_hashmap_get(&edges, edge_key(to, from)) ? -1 : 1) * lv_vec2_distance(lv_vec3_xy(from), lv_vec3_xy(to));
    }
    lv_hashmap_free(&edges, NULL);
    return length;
}
