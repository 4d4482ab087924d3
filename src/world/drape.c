#include "world/drape.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "core/text.h"
#include "formats/imagery/imagery.h"
#include "os/thread.h"

enum { CONTROL_STEP = 32 }; // pixels between the points that are reprojected. The rest are interpolated

typedef struct lv_drape_source {
    lv_imagery *imagery;
    const lv_georeference *georeference; // NULL if the image is stretched
    lv_reprojection *to_image;           // NULL if the two share their coordinates
    lv_log log;
    atomic_bool has_warned;
} source;

// ---- From terrain space to the image's pixels

static void to_pixels(const lv_drape *drape, lv_vec2 *points, size_t count) {
    const source *s = drape->source;
    const lv_imagery_info *info = lv_imagery_describe(s->imagery);
    const lv_vec2 size = lv_vec2_sub(drape->rect.max, drape->rect.min);
    if (s->georeference)
        lv_georeference_to_own(s->georeference, points, count);
    if (s->to_image)
        lv_reproject(s->to_image, LV_FORWARD, points, count);
    const double middle = lv_geotransform_apply(&info->geotransform, (lv_vec2){info->cols / 2.0, info->rows / 2.0}).x;
    for (size_t i = 0; i < count; i++) {
        if (s->georeference && info->crs.kind == LV_CRS_GEOGRAPHIC)
            points[i].x = lv_longitude_near(points[i].x, middle);
        points[i] = s->georeference ? lv_geotransform_invert(&info->geotransform, points[i])
                                    : (lv_vec2){(points[i].x - drape->rect.min.x) / size.x * info->cols,
                                                (drape->rect.max.y - points[i].y) / size.y * info->rows};
    }
}

// ---- Reading

typedef struct warp {
    const lv_drape *drape;
    lv_image *image;
    int cols, rows;    // of control points, which span the image from edge to edge
    lv_vec2 *controls; // their positions in the source
    lv_imagery_window window;
} warp;

static lv_rgba sample(const lv_imagery_window *window, lv_vec2 at) {
    const lv_raster *pixels = &window->pixels;
    const double x = lv_clamp((at.x - window->corner.x) / window->step.x - 0.5, 0, pixels->cols - 1),
                 y = lv_clamp((at.y - window->corner.y) / window->step.y - 0.5, 0, pixels->rows - 1);
    const int col = (int)x, row = (int)y, right = (int)((x - col) * 256 + 0.5), down = (int)((y - row) * 256 + 0.5);
    const uint8_t *top = (const uint8_t *)pixels->samples + lv_raster_index(pixels, col, row);
    const uint8_t *bottom = top + (down ? lv_raster_index(pixels, 0, 1) : 0);
    const int next = right ? 4 : 0;
    uint8_t c[4];
    for (int i = 0; i < 4; i++)
        c[i] = (uint8_t)(((top[i] * (256 - right) + top[i + next] * right) * (256 - down) +
                          (bottom[i] * (256 - right) + bottom[i + next] * right) * down + (1 << 15)) >>
                         16);
    return (lv_rgba){c[0], c[1], c[2], c[3]};
}

static void warp_row(const warp *w, int y) {
    const source *s = w->drape->source;
    const lv_imagery_info *info = lv_imagery_describe(s->imagery);
    const lv_rect all = {{0, 0}, {info->cols, info->rows}};
    const double down = (y + 0.5) / w->image->height * (w->rows - 1), per_pixel = (w->cols - 1.0) / w->image->width;
    const lv_vec2 *above = &w->controls[(size_t)down * (size_t)w->cols], *below = above + w->cols;
    for (int x = 0; x < w->image->width; x++) {
        const double across = (x + 0.5) * per_pixel;
        const int i = (int)across;
        const lv_vec2 at = lv_vec2_lerp(lv_vec2_lerp(above[i], above[i + 1], across - i),
                                        lv_vec2_lerp(below[i], below[i + 1], across - i), down - (int)down);
        const bool is_inside = w->window.pixels.samples && (!s->georeference || lv_rect_contains(all, at));
        *lv_image_at(w->image, x, y) = is_inside ? sample(&w->window, at) : (lv_rgba){0};
    }
}

enum { BAND_ROWS = 256 };

static void warp_band(void *context, int band) {
    const warp *w = context;
    for (int y = band * BAND_ROWS; y < (band + 1) * BAND_ROWS && y < w->image->height; y++)
        warp_row(w, y);
}

// Reads the part of the source that the control points span, reduced to about the size of the image.
static bool read_source(warp *w, lv_error *err) {
    const lv_imagery *imagery = w->drape->source->imagery;
    const lv_vec2 per_pixel = {(w->cols - 1.0) / w->image->width, (w->rows - 1.0) / w->image->height};
    lv_rect area = LV_EMPTY_RECT;
    lv_vec2 sum = {0, 0};
    double count = 0;
    for (int i = 0; i < w->cols * w->rows; i++) {
        const lv_vec2 *p = &w->controls[i];
        area = isnan(p->x) ? area : lv_rect_union(area, (lv_rect){*p, *p});
        if (i % w->cols == w->cols - 1 || i / w->cols == w->rows - 1 || isnan(p->x + p[1].x + p[w->cols].x))
            continue;
        const lv_vec2 right = lv_vec2_scale(lv_vec2_sub(p[1], *p), per_pixel.x),
                      down = lv_vec2_scale(lv_vec2_sub(p[w->cols], *p), per_pixel.y);
        sum = lv_vec2_add(sum, (lv_vec2){hypot(right.x, down.x), hypot(right.y, down.y)});
        count++;
    }
    const lv_rect all = {{0, 0}, {lv_imagery_describe(imagery)->cols, lv_imagery_describe(imagery)->rows}};
    area = w->drape->source->georeference ? lv_rect_intersection(area, all) : area;
    return count == 0 || lv_rect_is_empty(area) ||
           lv_imagery_read(imagery, area, lv_vec2_scale(sum, 1 / count), &w->window, err);
}

static bool read_image(const lv_drape *drape, lv_rect rect, lv_image *image, lv_error *err) {
    warp w = {drape, image, image->width / CONTROL_STEP + 2, image->height / CONTROL_STEP + 2};
    const size_t count = (size_t)w.cols * (size_t)w.rows;
    w.controls = calloc(count, sizeof *w.controls);
    if (!w.controls)
        return lv_out_of_memory(err);
    for (int j = 0; j < w.rows; j++)
        for (int i = 0; i < w.cols; i++)
            w.controls[j * w.cols + i] = (lv_vec2){lv_lerp(rect.min.x, rect.max.x, i / (w.cols - 1.0)),
                                                   lv_lerp(rect.max.y, rect.min.y, j / (w.rows - 1.0))};
    to_pixels(drape, w.controls, count);
    const bool ok = read_source(&w, err);
    if (ok)
        lv_parallel_for((image->height + BAND_ROWS - 1) / BAND_ROWS, warp_band, &w);
    else if (!lv_is_path_list(drape->files.items[0])) // the error of a tile names it
        lv_error_prefix(err, "%s", drape->files.items[0]);
    lv_raster_free(&w.window.pixels);
    free(w.controls);
    return ok;
}

bool lv_drape_read(const lv_drape *drape, lv_rect rect, lv_image *image, lv_error *err) {
    const bool ok = read_image(drape, rect, image, err);
    if (!ok && drape->overview.pixels && !atomic_exchange(&drape->source->has_warned, true))
        lv_warn(drape->source->log, "%s; that part of the texture stays blurred", err->message);
    return ok;
}

bool lv_drape_mipmaps(const lv_drape *drape, lv_mipmaps *mipmaps, lv_error *err) {
    lv_image copy;
    return lv_image_resize(&drape->overview, drape->overview.width, drape->overview.height, &copy, err) &&
           lv_mipmaps_make(mipmaps, copy, 0, err);
}

// ---- Placing

// The image's edges lie on the map's, unless it has one pixel for each sample: then the pixels are centred on them.
static void stretch(lv_drape *drape, const lv_grid *grid) {
    const lv_imagery_info *info = lv_imagery_describe(drape->source->imagery);
    const bool is_centred = info->cols == grid->last_gx + 1 && info->rows == grid->last_gy + 1;
    const lv_vec2 margin = lv_vec2_scale(grid->cell, is_centred ? 0.5 : 0);
    const lv_rect map = lv_grid_rect(grid);
    drape->source->georeference = NULL;
    drape->rect = (lv_rect){lv_vec2_sub(map.min, margin), lv_vec2_add(map.max, margin)};
    drape->width = lv_clamp_int(info->cols, 1, LV_DRAPE_MAX_SIDE);
    drape->height = lv_clamp_int(info->rows, 1, LV_DRAPE_MAX_SIDE);
}

enum { PROBES = 17 }; // along each side

// The bounds of the image in terrain space. It is probed from both ends, because a small image can fall between the
// map's probes, and the outline of one that covers the globe has no place in the map's projection.
static lv_rect find_footprint(const lv_drape *drape, lv_rect map) {
    const source *s = drape->source;
    const lv_imagery_info *info = lv_imagery_describe(s->imagery);
    lv_vec2 on_image[PROBES * PROBES], on_map[PROBES * PROBES], seen[PROBES * PROBES] = {{0}};
    for (int i = 0; i < PROBES * PROBES; i++) {
        const lv_vec2 t = {i % PROBES / (PROBES - 1.0), floor(i / (double)PROBES) / (PROBES - 1)};
        on_image[i] = lv_geotransform_apply(&info->geotransform, (lv_vec2){t.x * info->cols, t.y * info->rows});
        seen[i] = on_map[i] = (lv_vec2){lv_lerp(map.min.x, map.max.x, t.x), lv_lerp(map.min.y, map.max.y, t.y)};
    }
    if (s->to_image)
        lv_reproject(s->to_image, LV_INVERSE, on_image, LV_COUNT(on_image));
    lv_georeference_from_own(s->georeference, on_image, LV_COUNT(on_image));
    to_pixels(drape, seen, LV_COUNT(seen));
    lv_rect footprint = LV_EMPTY_RECT;
    for (int i = 0; i < PROBES * PROBES; i++) {
        if (!isnan(on_image[i].x))
            footprint = lv_rect_union(footprint, (lv_rect){on_image[i], on_image[i]});
        if (lv_rect_contains((lv_rect){{0, 0}, {info->cols, info->rows}}, seen[i]))
            footprint = lv_rect_union(footprint, (lv_rect){on_map[i], on_map[i]});
    }
    return footprint;
}

// Lays out one axis of the virtual image, on the source's own pixel grid so that an aligned image is not blurred.
static int snap_to_pixels(double *min, double *max, double start, double pixel) {
    pixel = lv_max(pixel, (*max - *min) / (LV_DRAPE_MAX_SIDE - 2));
    *min = start + pixel * floor((*min - start) / pixel + 1e-6);
    const double count = lv_clamp(ceil((*max - *min) / pixel - 1e-6), 1, LV_DRAPE_MAX_SIDE);
    *max = *min + count * pixel;
    return (int)count;
}

// Returns false if the image is nowhere on the map.
static bool place(lv_drape *drape, const lv_grid *grid) {
    const lv_rect map = lv_grid_rect(grid), footprint = find_footprint(drape, map);
    drape->rect = lv_rect_intersection(footprint, map);
    const lv_vec2 size = lv_vec2_sub(drape->rect.max, drape->rect.min),
                  middle = lv_vec2_lerp(drape->rect.min, drape->rect.max, 0.5);
    if (!(size.x > 0 && size.y > 0))
        return false;
    const double step = lv_min(size.x, size.y) / 4;
    lv_vec2 p[] = {middle, {middle.x + step, middle.y}, {middle.x, middle.y + step}};
    to_pixels(drape, p, LV_COUNT(p));
    const lv_vec2 pixel = {step / lv_vec2_distance(p[0], p[1]), step / lv_vec2_distance(p[0], p[2])};
    if (!isnormal(pixel.x * pixel.y))
        return false;
    drape->width = snap_to_pixels(&drape->rect.min.x, &drape->rect.max.x, footprint.min.x, pixel.x);
    drape->height = snap_to_pixels(&drape->rect.min.y, &drape->rect.max.y, footprint.min.y, pixel.y);
    return true;
}

// If only one of the two names a CRS, they are taken to share it, as long as that puts the image on the map.
static bool lay_out(lv_drape *drape, const lv_grid *grid, const lv_georeference *georeference, lv_error *err) {
    source *s = drape->source;
    const lv_imagery_info *info = lv_imagery_describe(s->imagery);
    const char *path = drape->files.items[0];
    stretch(drape, grid);
    if (!georeference || !lv_geotransform_exists(&info->geotransform))
        return true;
    const bool are_on_globe = lv_georeference_is_on_globe(georeference) && lv_crs_is_on_globe(&info->crs);
    s->georeference = georeference;
    s->to_image = are_on_globe ? lv_reprojection_new(georeference->crs.horizontal, info->crs.horizontal, err) : NULL;
    if (are_on_globe && !s->to_image) {
        lv_error_prefix(err, "%s", path);
        return false;
    }
    if (place(drape, grid))
        return true;
    lv_warn(s->log,
            are_on_globe
                ? "%s: lies elsewhere than the map, so none of it is shown"
                : "%s: its coordinates are not on the map, and one of the two names no CRS, so it is stretched to fit",
            path);
    if (are_on_globe)
        *drape = (lv_drape){lv_grid_rect(grid), 1, 1, .files = drape->files, .source = s};
    else
        stretch(drape, grid);
    return true;
}

static bool make_overview(lv_drape *drape, const lv_grid *grid, lv_error *err) {
    while (lv_max(drape->width, drape->height) > LV_DRAPE_OVERVIEW_SIDE << drape->finer_levels)
        drape->finer_levels++;
    if (!lv_image_new(&drape->overview, (int64_t)ceil(ldexp(drape->width, -drape->finer_levels)),
                      (int64_t)ceil(ldexp(drape->height, -drape->finer_levels)), err) ||
        !read_image(drape, drape->rect, &drape->overview, err))
        return false;
    const lv_rect map = lv_grid_rect(grid), covered = lv_rect_grow(drape->rect, 1e-6);
    drape->is_opaque = lv_rect_contains(covered, map.min) && lv_rect_contains(covered, map.max) &&
                       lv_image_coverage(&drape->overview, 1) == 1;
    return true;
}

static void close_source(lv_drape *drape) {
    lv_imagery_close(drape->source->imagery);
    lv_reprojection_free(drape->source->to_image);
    lv_image_free(&drape->overview);
    *drape->source = (source){.log = drape->source->log};
    drape->finer_levels = 0;
}

static bool use_chequer(lv_drape *drape, const lv_grid *grid, lv_inputs *inputs, lv_error *err) {
    lv_image chequer;
    if (err->code == LV_ERROR_MEMORY)
        return false;
    lv_warn(drape->source->log, "%s; that texture is drawn as a magenta chequer", err->message);
    close_source(drape);
    drape->fault = lv_text_copy(err->message);
    if (!drape->fault || !lv_inputs_set_fault(inputs, drape->files.items[0], err) || !lv_image_chequer(&chequer, err))
        return lv_out_of_memory(err);
    drape->source->imagery = lv_imagery_of_raster(
        (lv_raster){chequer.width, chequer.height, 4, LV_SAMPLE_U8, UINT8_MAX, chequer.pixels}, err);
    return drape->source->imagery && lay_out(drape, grid, NULL, err) && make_overview(drape, grid, err);
}

static bool open_source(lv_drape *drape, const lv_grid *grid, const lv_georeference *georeference, bool is_data,
                        lv_inputs *inputs, lv_error *err) {
    if (!lv_inputs_add_all(inputs, &drape->files))
        return lv_out_of_memory(err);
    const char *path = drape->files.items[0];
    drape->source->imagery = is_data ? lv_imagery_open_data(path, &drape->files, err)
                                     : lv_imagery_open(path, drape->source->log, &drape->files, err);
    return (lv_inputs_add_all(inputs, &drape->files) || lv_out_of_memory(err)) && drape->source->imagery &&
           lay_out(drape, grid, georeference, err);
}

static lv_drape *new_drape(const char *path, lv_log log, lv_error *err) {
    lv_drape *drape = calloc(1, sizeof *drape);
    if (drape && (drape->source = calloc(1, sizeof *drape->source)) != NULL)
        drape->source->log = log;
    if (drape && drape->source && lv_paths_add(&drape->files, lv_text_copy(path)))
        return drape;
    lv_drape_close(drape);
    lv_out_of_memory(err);
    return NULL;
}

lv_drape *lv_drape_open(const char *path, const lv_grid *grid, const lv_georeference *georeference, lv_inputs *inputs,
                        lv_log log, lv_error *err) {
    lv_drape *drape = new_drape(path, log, err);
    if (drape && ((open_source(drape, grid, georeference, false, inputs, err) && make_overview(drape, grid, err)) ||
                  use_chequer(drape, grid, inputs, err)))
        return drape;
    lv_drape_close(drape);
    return NULL;
}

lv_drape *lv_drape_open_data(const char *path, const lv_grid *grid, const lv_georeference *georeference,
                             lv_inputs *inputs, lv_log log, lv_error *err) {
    lv_drape *drape = new_drape(path, log, err);
    if (drape && open_source(drape, grid, georeference, true, inputs, err)) {
        drape->has_alpha = lv_imagery_describe(drape->source->imagery)->has_alpha;
        return drape;
    }
    lv_drape_close(drape);
    return NULL;
}

void lv_drape_close(lv_drape *drape) {
    if (!drape)
        return;
    if (drape->source)
        close_source(drape);
    lv_paths_free(&drape->files);
    free(drape->source);
    free(drape->fault);
    free(drape);
}
