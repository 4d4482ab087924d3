// Bullet and Embree, each by its quickest way. Both work in floats.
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
    float *corners; // x, y and z, and one spare float at the end
    int *indices;
    size_t corner_count, triangle_count;
} peer_mesh;

// Its heightfield, with the accelerator. It splits every cell from south-east to north-west.
// The heights are kept, and their south row is first. A ray gives its distance, or infinity.
typedef struct bullet_field bullet_field;
bullet_field *bullet_field_new(const float *heights, int side, float cell, float lowest, float highest);
float bullet_field_ray(const bullet_field *field, const peer_ray *ray);
void bullet_field_free(bullet_field *field);

// Balls of 0.5 m with continuous collision, on a mesh that is kept. `centres` has x, y and z for each.
typedef struct bullet_balls bullet_balls;
bullet_balls *bullet_balls_new(const peer_mesh *mesh, const float *centres, size_t count);
void bullet_balls_step(bullet_balls *balls, float seconds);
size_t bullet_balls_read(const bullet_balls *balls, float *centres); // gives how many are awake
void bullet_balls_free(bullet_balls *balls);

// Triangles, at the default quality and on all cores. The mesh is kept, and is not counted in `bytes`.
typedef struct embree_scene embree_scene;
embree_scene *embree_scene_new(const peer_mesh *mesh, size_t *bytes);
float embree_scene_ray(const embree_scene *scene, const peer_ray *ray);
void embree_scene_free(embree_scene *scene);

#ifdef __cplusplus
}
#endif
