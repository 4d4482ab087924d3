#include <embree3/rtcore.h>
#include <stdatomic.h>

#include "bench/peers.h"
#include "support/check.h"

struct embree_scene {
    RTCDevice device;
    RTCScene scene;
    _Atomic long long bytes;
};

static bool count_bytes(void *scene, ssize_t bytes, bool is_after) {
    ((embree_scene *)scene)->bytes += bytes;
    return true;
}

embree_scene *embree_scene_new(const peer_mesh *mesh, size_t *bytes) {
    embree_scene *e = calloc(1, sizeof *e);
    assert_that(e && (e->device = rtcNewDevice(NULL)));
    rtcSetDeviceMemoryMonitorFunction(e->device, count_bytes, e);
    e->scene = rtcNewScene(e->device);
    RTCGeometry terrain = rtcNewGeometry(e->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetSharedGeometryBuffer(terrain, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, mesh->vertices, 0,
                               sizeof(float[3]), mesh->vertex_count);
    rtcSetSharedGeometryBuffer(terrain, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, mesh->indices, 0, sizeof(int[3]),
                               mesh->triangle_count);
    rtcCommitGeometry(terrain);
    rtcAttachGeometry(e->scene, terrain);
    rtcReleaseGeometry(terrain);
    rtcCommitScene(e->scene);
    *bytes = (size_t)e->bytes;
    return e;
}

float embree_scene_raycast(const embree_scene *e, const peer_ray *ray) {
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    struct RTCRayHit cast = {.ray = {ray->origin[0], ray->origin[1], ray->origin[2], 0, ray->direction[0],
                                     ray->direction[1], ray->direction[2], 0, ray->length, ~0U},
                             .hit.geomID = RTC_INVALID_GEOMETRY_ID};
    rtcIntersect1(e->scene, &context, &cast);
    return cast.hit.geomID == RTC_INVALID_GEOMETRY_ID ? INFINITY : cast.ray.tfar;
}

void embree_scene_free(embree_scene *e) {
    rtcReleaseScene(e->scene);
    rtcReleaseDevice(e->device);
    free(e);
}
