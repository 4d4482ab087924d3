#include "tools/export/export.h"

#include "image/raster.h"
#include "scene/write.h"
#include "tools/export/writers.h"

static bool write_scene(lv_export_job *job, lv_error *err) {
    const bool ok =
        lv_scene_write(job->world, job->path, &(lv_scene_write_options){job->options.inputs, &job->allowed}, err);
    if (ok && job->allowed.refused.count)
        lv_warn(
            job->options.log,
            "%s: names files from outside the world's folder by their paths; --include-from DIR would copy them: %s",
            job->path, lv_allow_list_refusals(&job->allowed).text);
    return ok;
}

typedef struct format {
    const char *extensions;
    enum { MESH, HEIGHTMAP, SCENE } family;
    bool (*write)(lv_export_job *job, lv_error *err);
} format;

static const format FORMATS[] = {
    {".glb", MESH, lv_export_glb},
    {".obj", MESH, lv_export_obj},
    {".png", HEIGHTMAP, lv_export_png},
    {".r16 .raw", HEIGHTMAP, lv_export_r16},
    {".tif .tiff", HEIGHTMAP, lv_export_geotiff},
    {".json", SCENE, write_scene},
};

static const format *format_of(const char *path) {
    for (size_t i = 0; i < LV_COUNT(FORMATS); i++)
        if (lv_path_has_extension(path, FORMATS[i].extensions))
            return &FORMATS[i];
    return NULL;
}

bool lv_export_check(const char *path, const lv_export_options *options, lv_error *err) {
    const format *chosen = format_of(path);
    if (!chosen)
        return LV_FAIL(err, LV_ERROR_USAGE, "%s: export writes a file whose name ends in " LV_EXPORT_EXTENSIONS, path);
    if (options->subject && chosen->family != MESH)
        return LV_FAIL(err, LV_ERROR_USAGE,
                       "%s: a model, a building or a dungeon is exported as a mesh, which is .glb or .obj", path);
    if (options->subject && (options->has_region || options->max_error > 0))
        return LV_FAIL(err, LV_ERROR_USAGE, "%s: %s is only for terrain", path,
                       options->has_region ? "--region" : "--max-error");
    if (chosen->family != MESH && (options->max_error > 0 || options->hidden))
        return LV_FAIL(err, LV_ERROR_USAGE, "%s: %s is only for meshes, which are .glb and .obj", path,
                       options->hidden ? "--only" : "--max-error");
    return chosen->family != SCENE || !options->has_region ||
           LV_FAIL(err, LV_ERROR_USAGE, "%s: a scene file holds the whole world, so it takes no --region", path);
}

// Nothing larger could be opened again in memory, and it would take hours.
static bool check_region_size(const lv_export_job *job, lv_error *err) {
    const int cols = job->region.east - job->region.west + 1, rows = job->region.north - job->region.south + 1;
    return format_of(job->path)->family == SCENE || lv_raster_can_hold(cols, rows) ||
           LV_FAIL(
               err, LV_ERROR_LIMIT,
               "%s: %d x %d samples is over the limit of %d in all and %d along a side; choose a part with --region",
               job->path, cols, rows, LV_RASTER_MAX_AREA, LV_RASTER_MAX_SIDE);
}

bool lv_export(lv_world *world, const char *path, const lv_export_options *options, lv_error *err) {
    const lv_inputs none = {0};
    lv_export_job job = {.world = world, .path = path, .options = *options};
    job.options.inputs = options->inputs ? options->inputs : &none;
    if (!options->has_region)
        job.options.region = (lv_rect){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    lv_world_allow_own_folder(world, &job.allowed);
    for (size_t i = 0; i < options->include_from.count; i++)
        lv_allow_list_add(&job.allowed, options->include_from.items[i]);
    if (options->subject)
        job.options.hidden |= LV_KINDS_OF(LV_KIND_TERRAIN) | LV_KINDS_OF(LV_KIND_WATER);
    const bool ok = lv_export_check(path, options, err) &&
                    (options->subject || (lv_region_of_rect(world, job.options.region, &job.region, err) &&
                                          check_region_size(&job, err))) &&
                    format_of(path)->write(&job, err) && lv_world_check_reads(world, err);
    lv_allow_list_free(&job.allowed);
    return lv_output_batch_end(&job.files, ok, err);
}
