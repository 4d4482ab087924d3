#include "support/every_triangle.h"

#include "support/check.h"
#include "terrain/mesher.h"

static void add_block(const lv_world *world, lv_tile tile, triangle_list *triangles) {
    lv_patch patch;
    lv_patch_mesh mesh;
    if (!lv_heightfield_patch(&lv_world_terrain(world)->heightfield, tile, &patch))
        return;
    lv_mesh_patch(&patch, &mesh);
    const lv_vec2 corner = lv_patch_rect(&patch).min;
    for (int k = 0; k < LV_MESH_VERTICES; k += 3) {
        lv_triangle t;
        for (int i = 0; i < 3; i++)
            t.corners[i] = lv_vec3_add(mesh.vertices[k + i].position, (lv_vec3){corner.x, corner.y, 0});
        if (lv_triangle_has_area(&t))
            assert_that(LV_PUSH(triangles, lv_triangle_transform(t, lv_world_placement(world), 1)));
    }
}

triangle_list mesh_triangles(const lv_world *world) {
    const lv_block_range all = lv_grid_blocks(lv_world_grid(world));
    triangle_list triangles = {0};
    for (int y = 0; y <= all.last_by - all.first_by; y++)
        for (int x = 0; x <= all.last_bx - all.first_bx; x++)
            add_block(world, (lv_tile){0, x, y}, &triangles);
    return triangles;
}

double ray_by_every_triangle(triangle_list triangles, lv_vec3 origin, lv_vec3 direction, double margin) {
    double first = INFINITY;
    for (size_t i = 0; i < triangles.count; i++) {
        const lv_vec3 *c = triangles.items[i].corners;
        const lv_vec3 u = lv_vec3_sub(c[1], c[0]), v = lv_vec3_sub(c[2], c[0]), n = lv_vec3_cross(u, v);
        const double t = lv_vec3_dot(lv_vec3_sub(c[0], origin), n) / lv_vec3_dot(direction, n);
        if (!(t >= 0 && t < first))
            continue;
        const lv_vec3 p = lv_vec3_sub(lv_vec3_add_scaled(origin, direction, t), c[0]);
        const double a = lv_vec3_dot(lv_vec3_cross(p, v), n) / lv_vec3_dot(n, n);
        const double b = lv_vec3_dot(lv_vec3_cross(u, p), n) / lv_vec3_dot(n, n);
        first = a >= -margin && b >= -margin && a + b <= 1 + margin ? t : first;
    }
    return first;
}
