#include "tools/export/writers.h"

#include <stdlib.h>

#include "formats/heightmap/georeference.h"
#include "formats/heightmap/heightmap.h"
#include "formats/heightmap/sidecar.h"
#include "formats/image/png.h"

#define EXACT 1e-6 // steps by which a height may miss one, and still be on it

// A height is low + step * its sample.
typedef struct scale {
    double low, step;
} scale;

typedef struct scanner {
    lv_export_job *job;
    const lv_heightfield *heightfield;
    int cols, rows;
    double lift; // by which a scene raises the land
    int *gx;
    double *z;
    void *out; // one row, as its format has it

    bool has_gaps; // where a dat world has no landblock. They take the sample of zero
    scale scale;
} scanner;

// A landblock's edge is there even if the neighbour that shares it is not.
static double height_from_any_cell(const lv_heightfield *heightfield, int gx, int gy) {
    const lv_grid *grid = &heightfield->grid;
    for (lv_corner corner = LV_SW; corner < LV_CORNERS && !(gx % LV_BLOCK_SIDE && gy % LV_BLOCK_SIDE); corner++) {
        const int x = gx - lv_corner_east(corner), y = gy - lv_corner_north(corner);
        double z[LV_CORNERS];
        if (x >= grid->first_gx && x < grid->last_gx && y >= grid->first_gy && y < grid->last_gy &&
            lv_heightfield_cell(heightfield, x, y, z))
            return z[corner];
    }
    return NAN;
}

static const double *read_row(const scanner *s, int row) {
    const int gy = s->job->region.north - row;
    s->heightfield->read(s->heightfield->source, s->gx, s->cols, &gy, 1, s->z);
    for (int i = 0; i < s->cols; i++)
        s->z[i] = s->lift + (isnan(s->z[i]) ? height_from_any_cell(s->heightfield, s->gx[i], gy) : s->z[i]);
    return s->z;
}

static bool is_exact(const scanner *s, scale candidate) {
    for (int row = 0; row < s->rows; row++) {
        const double *z = read_row(s, row);
        for (int i = 0; i < s->cols; i++) {
            const double steps = (z[i] - candidate.low) / candidate.step;
            if (fabs(steps - floor(steps + 0.5)) > EXACT)
                return false;
        }
    }
    return true;
}

// A 16-bit source keeps its own samples. Whole metres and the like get a step that divides them. Only heights that
// neither suits are rounded, and they get the finest step.
static scale choose_scale(const scanner *s, double lowest, double highest) {
    const lv_heightfield_samples *own = &s->heightfield->samples;
    if (own->first && own->type == LV_HEIGHTFIELD_U16 && own->scale > 0)
        return (scale){s->lift + own->offset, own->scale};
    const double finest = (highest > lowest ? highest - lowest : 1) / (UINT16_MAX - s->has_gaps);
    const lv_heightmap *map = lv_heightmap_of_heightfield(s->heightfield);
    const double units[] = {map && map->scale != 0 ? fabs(map->scale) : 1, 0.01};
    for (size_t i = 0; i < LV_COUNT(units); i++) {
        const double step = units[i] * exp2(ceil(log2(finest / units[i])));
        if (is_exact(s, (scale){lowest, step}))
            return (scale){lowest - s->has_gaps * step, step};
    }
    return (scale){lowest - s->has_gaps * finest, finest};
}

static bool survey(scanner *s, lv_error *err) {
    double lowest = INFINITY, highest = -INFINITY;
    for (int row = 0; row < s->rows; row++) {
        const double *z = read_row(s, row);
        for (int i = 0; i < s->cols; i++) {
            lowest = lv_min(lowest, z[i]);
            highest = lv_max(highest, z[i]);
            s->has_gaps |= isnan(z[i]);
        }
    }
    if (lowest > highest)
        return LV_FAIL(err, LV_ERROR_MISSING, "%s: there is no land to export there", s->job->path);
    s->scale = choose_scale(s, lowest, highest);
    return true;
}

static void tell_losses(const lv_export_job *job) {
    const lv_quat turn = lv_world_placement(job->world).rotation;
    if (lv_world_contents(job->world)->cutouts.count)
        lv_warn(job->options.log, "%s: a heightmap has no holes or cellars, so its ground is whole", job->path);
    if (lv_world_terrain(job->world)->void_count)
        lv_warn(job->options.log, "%s: where the map had no data, it has the heights that were filled in", job->path);
    if (!lv_quat_is_level(turn) || turn.z != 0)
        lv_warn(job->options.log, "%s: a heightmap cannot be turned, so it has the land's own axes", job->path);
    if (job->region.west || job->region.south)
        lv_warn(job->options.log,
                "%s: starts at 0,0 when it is opened, so some cells are split along their other diagonal; .glb and "
                ".obj keep the true ones",
                job->path);
}

static bool scan(lv_export_job *job, bool (*save)(scanner *s, lv_error *err), lv_error *err) {
    const lv_region w = job->region;
    scanner s = {job, &lv_world_terrain(job->world)->heightfield, w.east - w.west + 1, w.north - w.south + 1,
                 lv_world_placement(job->world).origin.z};
    s.gx = malloc((size_t)s.cols * sizeof *s.gx);
    s.z = malloc((size_t)s.cols * sizeof *s.z);
    s.out = malloc((size_t)s.cols * sizeof(float));
    for (int i = 0; s.gx && i < s.cols; i++)
        s.gx[i] = w.west + i;
    lv_export_ask_for_heights(job);
    const bool ok = ((s.gx && s.z && s.out) || lv_out_of_memory(err)) && lv_export_check_allowed(job, err) &&
                    survey(&s, err) && save(&s, err);
    if (ok)
        tell_losses(job);
    free(s.gx);
    free(s.z);
    free(s.out);
    return ok;
}

static const void *row_of_words(void *context, int row) {
    const scanner *s = context;
    const double *z = read_row(s, row);
    uint16_t *words = s->out;
    for (int i = 0; i < s->cols; i++)
        words[i] = (uint16_t)lv_clamp((z[i] - s->scale.low) / s->scale.step + 0.5, 0, UINT16_MAX); // NaN gives 0
    lv_export_progress(s->job, (double)row / s->rows);
    return words;
}

static const void *row_of_floats(void *context, int row) {
    const scanner *s = context;
    const double *z = read_row(s, row);
    float *floats = s->out;
    for (int i = 0; i < s->cols; i++)
        floats[i] = (float)z[i];
    lv_export_progress(s->job, (double)row / s->rows);
    return floats;
}

static lv_png_text note_of(const scanner *s) {
    return lv_sidecar_text(&(lv_sidecar){s->cols,
                                         s->rows,
                                         s->heightfield->grid.cell,
                                         {s->scale.low, s->scale.low + UINT16_MAX * s->scale.step},
                                         s->has_gaps});
}

static bool write_png(FILE *stream, const void *content, lv_error *err) {
    scanner s = *(const scanner *)content;
    const lv_png_text note = note_of(&s);
    return lv_png_write_grey(stream, &(lv_rows){s.cols, s.rows, row_of_words, &s}, &note, s.has_gaps, err);
}

static bool save_png(scanner *s, lv_error *err) {
    return lv_export_add_file(s->job, s->job->path, write_png, s, err);
}

bool lv_export_png(lv_export_job *job, lv_error *err) {
    return scan(job, save_png, err);
}

static bool write_r16(FILE *stream, const void *content, lv_error *err) {
    (void)err;
    scanner s = *(const scanner *)content;
    for (int row = 0; row < s.rows && !ferror(stream); row++) {
        row_of_words(&s, row);
        lv_raster_from_order(&(lv_raster){s.cols, 1, 1, LV_SAMPLE_U16, .samples = s.out}, false); // and so to it
        fwrite(s.out, sizeof(uint16_t), (size_t)s.cols, stream);
    }
    return true;
}

static bool write_note(FILE *stream, const void *content, lv_error *err) {
    (void)err;
    const lv_png_text note = note_of(content);
    fputs(note.text, stream);
    return true;
}

// It is found by its name, so it cannot take another.
static bool check_note(const lv_export_job *job, const char *path, lv_error *err) {
    return lv_export_is_clear(job, path, lv_path_exists(job->path)) ||
           LV_FAIL(err, LV_ERROR_USAGE, "%s: is in the way of the note of the scale; move it, or give -o another name",
                   path);
}

static bool save_r16(scanner *s, lv_error *err) {
    char *beside = lv_sidecar_path(s->job->path);
    const bool ok = (beside || lv_out_of_memory(err)) && check_note(s->job, beside, err) &&
                    lv_export_add_file(s->job, s->job->path, write_r16, s, err) &&
                    lv_export_add_file(s->job, beside, write_note, s, err);
    free(beside);
    return ok;
}

bool lv_export_r16(lv_export_job *job, lv_error *err) {
    return scan(job, save_r16, err);
}

static lv_georeference place_of(const scanner *s) {
    const lv_region w = s->job->region;
    const lv_heightmap *map = lv_heightmap_of_heightfield(s->heightfield);
    if (map && map->georeference) {
        lv_georeference place = *map->georeference;
        lv_georeference_shift(&place, w.west, s->heightfield->grid.last_gy - w.north);
        return place;
    }
    const lv_vec2 cell = s->heightfield->grid.cell, moved = lv_vec3_xy(lv_world_placement(s->job->world).origin);
    return lv_georeference_plain(lv_vec2_add(moved, (lv_vec2){w.west * cell.x, w.north * cell.y}), cell, false);
}

static bool write_geotiff(FILE *stream, const void *content, lv_error *err) {
    scanner s = *(const scanner *)content;
    const lv_georeference place = place_of(&s);
    return lv_geotiff_write(stream, &(lv_rows){s.cols, s.rows, row_of_floats, &s}, &place, err);
}

static bool save_geotiff(scanner *s, lv_error *err) {
    return lv_export_add_file(s->job, s->job->path, write_geotiff, s, err);
}

bool lv_export_geotiff(lv_export_job *job, lv_error *err) {
    return scan(job, save_geotiff, err);
}
