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
    {".r32", HEIGHTMAP, lv_export_r32},
    {".exr", HEIGHTMAP, lv_export_exr},
    {".tif .tiff", HEIGHTMAP, lv_export_geotiff},
    {".json", SCENE, write_scene},
};

static const format *format_of(const char *path) {
    for (size_t i = 0; i < LV_COUNT(FORMATS); i++)
        if (lv_path_has_extension(path, FORMATS[i].extensions))
            return &FORMATS[i];
    return NULL;
}

static bool check_engine_format(const char *path, lv_engine engine, lv_error *err) {
    const lv_engine_info *info = lv_engine_get_info(engine);
    const char *other = info->other_extension;
    return lv_path_has_extension(path, info->extension) || (other && lv_path_has_extension(path, other)) ||
           LV_FAIL(err, LV_ERROR_USAGE, "%s: --for %s writes a file whose name ends in %s%s%s", path, info->name,
                   info->extension, other ? " or " : "", other ? other : "");
}

static bool check_samples(const char *path, const lv_export_options *options, lv_error *err) {
    if (format_of(path)->family != HEIGHTMAP)
        return LV_FAIL(err, LV_ERROR_USAGE,
                       "%s: --samples is only for heightmaps, which are .png, .r16, .r32, .exr and .tif", path);
    return (options->cols >= 2 && options->rows >= 2 && lv_raster_can_hold(options->cols, options->rows)) ||
           LV_FAIL(err, LV_ERROR_LIMIT, "--samples %dx%d: the limits are 2 to %d along a side, and %d in all",
                   options->cols, options->rows, LV_RASTER_MAX_SIDE, LV_RASTER_MAX_AREA);
}

bool lv_export_check(const char *path, const lv_export_options *options, lv_error *err) {
    const format *chosen = format_of(path);
    if (options->engine && !check_engine_format(path, options->engine, err))
        return false;
    if (!chosen)
        return LV_FAIL(err, LV_ERROR_USAGE, "%s: export writes a file whose name ends in " LV_EXPORT_EXTENSIONS, path);
    if (options->subject && chosen->family != MESH)
        return LV_FAIL(err, LV_ERROR_USAGE,
                       "%s: a model, a building or a dungeon is exported as a mesh, which is .glb or .obj", path);
    if (options->subject && (options->has_region || options->max_error > 0))
        return LV_FAIL(err, LV_ERROR_USAGE, "%s: %s is only for terrain", path,
                       options->has_region ? "--region" : "--max-error");
    if ((options->cols || options->rows) && !check_samples(path, options, err))
        return false;
    if (chosen->family != MESH && (options->max_error > 0 || (options->hidden && !options->engine)))
        return LV_FAIL(err, LV_ERROR_USAGE, "%s: %s is only for meshes, which are .glb and .obj", path,
                       options->max_error > 0 ? "--max-error" : "--only");
    return chosen->family != SCENE || !options->has_region ||
           LV_FAIL(err, LV_ERROR_USAGE, "%s: a scene file holds the whole world, so it takes no --region", path);
}

// Resampling reads only what it needs, but for an engine every cell is compared with the result.
static bool check_region_size(const lv_export_job *job, lv_error *err) {
    return format_of(job->path)->family == SCENE || (job->options.cols && !job->options.engine) ||
           lv_export_check_size(job, job->region.east - job->region.west + 1, job->region.north - job->region.south + 1,
                                err);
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
