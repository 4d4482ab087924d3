#include "viewer/thumbnail.h"

#include <stdlib.h>

#include "visibility/camera.h"

enum { HALVINGS = 2, SIDE = LV_THUMBNAIL_SIDE << HALVINGS }; // it is drawn larger, and reduced to smooth its edges

// Degrees. The first two are from the way that the model faces.
#define HEADING 215.0
#define SUN_BEARING 12.0
#define PITCH (-22.0)

#define FILL 0.92 // of the image's side
#define AMBIENT 0.62
#define SUNLIGHT 0.55
#define MIN_BLENDED_ALPHA 0.25 // blended surfaces are drawn as opaque from here

// An orthographic z-buffer rasteriser. In its space x and y are pixels, and z is the distance from the eye.
typedef struct canvas {
    lv_assets *assets;
    lv_view view;
    lv_vec3 sun;
    lv_rect extent; // of the model across the view, in metres
    lv_image image;
    float *depths;
    lv_texture_id texture_id;
    lv_image texture;
    lv_error *err;
} canvas;

typedef struct corner {
    lv_vec3 at, colour;
    lv_vec2 uv;
    double alpha;
} corner;

static lv_vec3 along_view(const canvas *c, lv_vec3 point) {
    return (lv_vec3){lv_vec3_dot(point, c->view.right), -lv_vec3_dot(point, c->view.up),
                     lv_vec3_dot(point, c->view.forward)};
}

static bool measure_mesh(canvas *c, const lv_model *mesh, const lv_model_part *part) {
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        const lv_vec2 at = lv_vec3_xy(along_view(c, lv_part_position(part, &mesh->vertices.items[i])));
        c->extent = lv_rect_union(c->extent, (lv_rect){at, at});
    }
    return true;
}

static corner project(const canvas *c, const lv_model_part *part, const lv_vertex *vertex, double glow) {
    const lv_vec2 size = lv_vec2_sub(c->extent.max, c->extent.min),
                  middle = lv_vec2_lerp(c->extent.min, c->extent.max, 0.5);
    const double scale = FILL * SIDE / lv_max(size.x, size.y);
    const lv_vec3 at = along_view(c, lv_part_position(part, vertex));
    const lv_vec3 own_normal = {vertex->normal[0], vertex->normal[1], vertex->normal[2]},
                  normal = lv_quat_rotate(part->transform.rotation, lv_scaled_normal(own_normal, part->scale));
    const double facing = lv_vec3_dot(normal, c->view.forward) > 0 ? -1 : 1; // a back face is lit as a front
    const double light = lv_max(AMBIENT + SUNLIGHT * lv_max(facing * lv_vec3_dot(normal, c->sun), 0), glow);
    return (corner){{(at.x - middle.x) * scale + SIDE / 2.0, (at.y - middle.y) * scale + SIDE / 2.0, at.z},
                    lv_vec3_scale(lv_rgba_fractions(vertex->colour), light),
                    {vertex->uv[0], vertex->uv[1]},
                    vertex->colour.a / 255.0};
}

static int texel_index(double coordinate, lv_wrap wrap, int count) {
    const double wrapped = wrap == LV_WRAP_REPEAT   ? coordinate - floor(coordinate)
                           : wrap == LV_WRAP_MIRROR ? fabs(coordinate - 2 * round(coordinate / 2))
                                                    : coordinate;
    return wrapped > 0 ? lv_floor(lv_min(wrapped * count, count - 1)) : 0;
}

static void shade(canvas *c, const lv_material *material, const corner corners[3], const double weights[3], int x,
                  int y) {
    corner mix = {0};
    for (int i = 0; i < 3; i++)
        mix.at.z += weights[i] * corners[i].at.z;
    float *depth = &c->depths[y * SIDE + x];
    if (!(mix.at.z < *depth))
        return;
    for (int i = 0; i < 3; i++) {
        mix.colour = lv_vec3_add_scaled(mix.colour, corners[i].colour, weights[i]);
        mix.uv = lv_vec2_add(mix.uv, lv_vec2_scale(corners[i].uv, weights[i]));
        mix.alpha += weights[i] * corners[i].alpha;
    }
    const lv_rgba texel = *lv_image_at(&c->texture, texel_index(mix.uv.x, material->sampler.u, c->texture.width),
                                       texel_index(mix.uv.y, material->sampler.v, c->texture.height));
    if (mix.alpha * texel.a / 255 < (material->blend == LV_BLEND_OPAQUE ? material->cutoff : MIN_BLENDED_ALPHA))
        return;
    const lv_vec3 colour = lv_vec3_multiply(mix.colour, lv_rgba_fractions(texel));
    *depth = (float)mix.at.z;
    *lv_image_at(&c->image, x, y) =
        (lv_rgba){lv_image_byte(colour.x), lv_image_byte(colour.y), lv_image_byte(colour.z), UINT8_MAX};
}

// Twice the signed area of a triangle.
static double area_of(lv_vec3 a, lv_vec3 b, lv_vec2 point) {
    return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

static void draw_triangle(canvas *c, const lv_material *material, const corner corners[3]) {
    const lv_vec3 a = corners[0].at, b = corners[1].at, d = corners[2].at;
    const double area = area_of(a, b, lv_vec3_xy(d)); // negative from the front, because y runs down
    if (!isfinite(area) || area == 0 || (area > 0 && !material->two_sided && !material->has_back))
        return;
    const int left = lv_floor(lv_max(lv_min(a.x, lv_min(b.x, d.x)), 0)),
              right = lv_floor(lv_min(lv_max(a.x, lv_max(b.x, d.x)), SIDE - 1)),
              top = lv_floor(lv_max(lv_min(a.y, lv_min(b.y, d.y)), 0)),
              bottom = lv_floor(lv_min(lv_max(a.y, lv_max(b.y, d.y)), SIDE - 1));
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            const lv_vec2 pixel = {x + 0.5, y + 0.5};
            const double weights[3] = {area_of(b, d, pixel) / area, area_of(d, a, pixel) / area,
                                       area_of(a, b, pixel) / area};
            if (weights[0] >= 0 && weights[1] >= 0 && weights[2] >= 0)
                shade(c, material, corners, weights, x, y);
        }
    }
}

static bool use_texture(canvas *c, lv_texture_id id) {
    if (c->texture.pixels && id == c->texture_id)
        return true;
    lv_image_free(&c->texture);
    c->texture_id = id;
    return lv_assets_texture(c->assets, id, &c->texture, c->err);
}

static bool draw_mesh(canvas *c, const lv_model *mesh, const lv_model_part *part) {
    for (size_t m = 0; m < mesh->submeshes.count; m++) {
        const lv_submesh *submesh = &mesh->submeshes.items[m];
        if (!use_texture(c, submesh->material.texture))
            return false;
        for (size_t i = 0; i + 2 < submesh->indices.count; i += 3) {
            corner corners[3];
            for (size_t k = 0; k < 3; k++)
                corners[k] =
                    project(c, part, &mesh->vertices.items[submesh->indices.items[i + k]], submesh->material.glow);
            draw_triangle(c, &submesh->material, corners);
        }
    }
    return true;
}

static bool visit_meshes(canvas *c, const lv_model *model,
                         bool (*visit)(canvas *c, const lv_model *mesh, const lv_model_part *part)) {
    bool ok = visit(c, model, &LV_IDENTITY_PART);
    for (size_t i = 0; ok && i < model->parts.count; i++)
        ok = visit(c, &model->parts.items[i].lods.items[0].mesh, &model->parts.items[i]);
    return ok;
}

bool lv_thumbnail_draw(lv_assets *assets, const lv_model *model, double facing, lv_image *image, lv_error *err) {
    canvas c = {.assets = assets,
                .view =
                    lv_view_of(&(lv_camera){.heading = facing + HEADING, .pitch = PITCH, .fov = LV_DEFAULT_FOV}, 1, 1),
                .sun = lv_vec3_normalise(
                    (lv_vec3){sin(lv_radians(facing + SUN_BEARING)), cos(lv_radians(facing + SUN_BEARING)), 1}),
                .extent = LV_EMPTY_RECT,
                .depths = malloc(sizeof(float) * SIDE * SIDE),
                .err = err};
    for (int i = 0; c.depths && i < SIDE * SIDE; i++)
        c.depths[i] = INFINITY;
    bool ok = (c.depths || lv_out_of_memory(err)) && lv_image_new(&c.image, SIDE, SIDE, err) &&
              visit_meshes(&c, model, measure_mesh) && visit_meshes(&c, model, draw_mesh);
    if (ok)
        lv_image_fill_transparent(&c.image);
    for (int i = 0; ok && i < HALVINGS; i++) {
        lv_image half = {0};
        ok = lv_image_halve(&c.image, &half, err);
        lv_image_free(&c.image);
        c.image = half;
    }
    *image = c.image;
    lv_image_free(&c.texture);
    free(c.depths);
    return ok;
}
