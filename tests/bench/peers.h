// C wrappers for the peers, Bullet and Embree, each using its fastest code path. Both work in single precision.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct peer_ray {
    float origin[3], direction[3], length;
} peer_ray;

typedef struct peer_mesh {
    float *vertices; // x, y and z for each, then one float of padding that Embree requires
    int *indices;
    size_t vertex_count, triangle_count;
} peer_mesh;

// Bullet's heightfield shape, with its accelerator. Bullet splits every cell from south-east to north-west. `heights`
// has the south row first, and must outlive the shape. A ray cast returns the distance, or infinity for a miss.
typedef struct bullet_heightfield bullet_heightfield;
bullet_heightfield *bullet_heightfield_new(const float *heights, int side, float cell, float lowest, float highest);
float bullet_heightfield_raycast(const bullet_heightfield *field, const peer_ray *ray);
void bullet_heightfield_free(bullet_heightfield *field);

// Balls of radius 0.5 m, with continuous collision detection. `mesh` must outlive them. `centres` has x, y and z for
// each.
typedef struct bullet_balls bullet_balls;
bullet_balls *bullet_balls_new(const peer_mesh *mesh, const float *centres, size_t count);
void bullet_balls_step(bullet_balls *balls, float seconds);
size_t bullet_balls_read(const bullet_balls *balls, float *centres); // returns the number awake
void bullet_balls_free(bullet_balls *balls);

// A BVH, built at the default quality on all cores. `mesh` must outlive it, and is not counted in `bytes`.
typedef struct embree_scene embree_scene;
embree_scene *embree_scene_new(const peer_mesh *mesh, size_t *bytes);
float embree_scene_raycast(const embree_scene *scene, const peer_ray *ray);
void embree_scene_free(embree_scene *scene);

#ifdef __cplusplus
}
#endif
