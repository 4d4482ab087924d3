#include "formats/importer/sender.h"

#include <stdlib.h>

#if defined(_WIN32)
#include "os/windows/win32.h"
#endif
#if defined(__APPLE__)
#include <OpenGL/glu.h>
#else
#include <GL/glu.h>
#endif

// The context of GLU's callbacks. The pointer that GLU keeps for each vertex holds the vertex's index plus one.
typedef struct tessellation {
    lv_vertices *vertices;
    lv_indices *triangles;
    bool ok;
} tessellation;

static void on_vertex(void *vertex, void *context) {
    tessellation *t = context;
    t->ok &= LV_PUSH(t->triangles, (uint32_t)((uintptr_t)vertex - 1));
}

// Registering this callback makes GLU produce separate triangles instead of fans and strips.
static void on_edge_flag(GLboolean is_boundary) {
    (void)is_boundary;
}

// Makes the vertex at which two edges cross.
static void on_combine(const GLdouble position[3], void *parents[4], const GLfloat weights[4], void **vertex,
                       void *context) {
    tessellation *t = context;
    lv_vertex blended = t->vertices->items[(uintptr_t)parents[0] - 1];
    for (int axis = 0; axis < 3; axis++)
        blended.position[axis] = (float)position[axis];
    blended.uv[0] = blended.uv[1] = 0;
    for (int i = 0; i < 4 && parents[i]; i++)
        for (int axis = 0; axis < 2; axis++)
            blended.uv[axis] += weights[i] * t->vertices->items[(uintptr_t)parents[i] - 1].uv[axis];
    t->ok &= LV_PUSH(t->vertices, blended);
    *vertex = t->ok ? (void *)(uintptr_t)t->vertices->count : parents[0];
}

static bool tessellate_with_glu(tessellation t, const uint32_t *corners, size_t count, lv_vec3 normal) {
    typedef void (*callback)(void);
    GLUtesselator *glu = gluNewTess();
    GLdouble(*points)[3] = malloc(count * sizeof *points); // GLU refers to these until gluTessEndPolygon
    t.ok = glu && points;
    if (t.ok) {
        gluTessCallback(glu, GLU_TESS_VERTEX_DATA, (callback)on_vertex);
        gluTessCallback(glu, GLU_TESS_EDGE_FLAG, (callback)on_edge_flag);
        gluTessCallback(glu, GLU_TESS_COMBINE_DATA, (callback)on_combine);
        gluTessNormal(glu, normal.x, normal.y, normal.z);
        gluTessBeginPolygon(glu, &t);
        gluTessBeginContour(glu);
        for (size_t i = 0; i < count; i++) {
            for (int axis = 0; axis < 3; axis++)
                points[i][axis] = t.vertices->items[corners[i]].position[axis];
            gluTessVertex(glu, points[i], (void *)((uintptr_t)corners[i] + 1));
        }
        gluTessEndContour(glu);
        gluTessEndPolygon(glu);
    }
    if (glu)
        gluDeleteTess(glu);
    free(points);
    return t.ok;
}

static lv_vec3 normal_at(const lv_vertex *vertices, uint32_t a, uint32_t b, uint32_t c) {
    return lv_face_normal(vertices, (uint32_t[]){a, b, c});
}

// A triangle fan covers a face exactly if none of its triangles faces backwards. That holds for nearly all faces, so
// GLU is rarely needed.
bool lv_tessellate(lv_vertices *vertices, const uint32_t *corners, size_t count, lv_indices *triangles) {
    lv_vec3 normal = {0};
    for (size_t i = 2; i < count; i++)
        normal = lv_vec3_add(normal, normal_at(vertices->items, corners[0], corners[i - 1], corners[i]));
    for (size_t i = 2; i < count; i++)
        if (!(lv_vec3_dot(normal, normal_at(vertices->items, corners[0], corners[i - 1], corners[i])) > 0))
            return tessellate_with_glu((tessellation){.vertices = vertices, .triangles = triangles}, corners, count,
                                       lv_vec3_normalise(normal));
    bool ok = true;
    for (size_t i = 2; ok && i < count; i++)
        ok = LV_PUSH(triangles, corners[0]) && LV_PUSH(triangles, corners[i - 1]) && LV_PUSH(triangles, corners[i]);
    return ok;
}
