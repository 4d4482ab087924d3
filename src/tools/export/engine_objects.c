// The table of placed objects that comes with a heightmap for an engine, in that engine's axes and units.
#include "tools/export/heights.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/text/csv.h"
#include "scene/scene_layer.h"
#include "tools/export/mesh.h"
#include "world/placement.h"

#define HEADER "x,y,z,qx,qy,qz,qw,rx,ry,rz,scale,kind,model,name\n"

static lv_engine_axes axes_of(const lv_exported_heights *heights) {
    return lv_engine_get_info(heights->job->options.engine)->axes;
}

static lv_vec3 in_axes(lv_engine_axes axes, lv_vec3 v) {
    return axes == LV_Y_UP_Z_SOUTH   ? lv_y_up(v)
           : axes == LV_Y_UP_Z_NORTH ? (lv_vec3){v.x, v.z, v.y}
                                     : (lv_vec3){v.x, 0 - v.y, v.z};
}

// A Terrain3D node cannot be moved, and imports only at the corners of its regions, so the map's corner is the origin.
lv_vec3 lv_engine_position(const lv_exported_heights *heights, lv_vec3 point) {
    const lv_height_grid *grid = &heights->grid;
    if (heights->job->options.engine == LV_ENGINE_TERRAIN3D)
        point = lv_vec3_sub(point, (lv_vec3){grid->origin.x, grid->origin.y + (grid->rows - 1) * grid->cell.y, 0});
    return lv_vec3_scale(in_axes(axes_of(heights), point), axes_of(heights) == LV_Z_UP_Y_SOUTH ? 100 : 1);
}

// Left-handed axes reverse every turn. Unity's importers make a model left-handed by negating its X, where the
// terrain has its Z negated, so the model needs half a turn more.
static lv_quat engine_rotation(lv_engine_axes axes, lv_quat q) {
    if (axes == LV_Y_UP_Z_NORTH)
        q = lv_quat_multiply(q, (lv_quat){.z = 1});
    const lv_vec3 v = lv_vec3_scale(in_axes(axes, (lv_vec3){q.x, q.y, q.z}), axes == LV_Y_UP_Z_SOUTH ? 1 : -1);
    return lv_quat_normalise((lv_quat){q.w, v.x, v.y, v.z});
}

// The turns about X, then Y, then Z that make up a rotation, in degrees.
static lv_vec3 euler_xyz(lv_quat q) {
    const lv_vec3 x = lv_quat_rotate(q, (lv_vec3){1, 0, 0}), y = lv_quat_rotate(q, (lv_vec3){0, 1, 0}),
                  z = lv_quat_rotate(q, (lv_vec3){0, 0, 1});
    const double level = hypot(x.x, x.y);
    const bool is_gimbal_locked = level < 1e-7;
    return (lv_vec3){is_gimbal_locked ? 0 : lv_degrees(atan2(y.z, z.z)), lv_degrees(atan2(-x.z, level)),
                     lv_degrees(is_gimbal_locked ? atan2(-y.x, y.y) : atan2(x.y, x.x))};
}

// Godot and Unity turn about Z, then X, then Y. Unreal's roll and pitch run against its quaternions.
static lv_vec3 editor_angles(lv_engine_axes axes, lv_quat q) {
    const bool is_z_up = axes == LV_Z_UP_Y_SOUTH;
    const lv_vec3 turns = euler_xyz(is_z_up ? q : (lv_quat){q.w, q.z, q.x, q.y});
    return is_z_up ? (lv_vec3){-turns.x, -turns.y, turns.z} : (lv_vec3){turns.y, turns.z, turns.x};
}

// Rooms have no model that an engine could load, and trees would outnumber the rest unless they are asked for.
static lv_kinds kinds_of(const lv_export_job *job) {
    return job->options.hidden ? LV_ALL_KINDS & ~job->options.hidden
                               : LV_KINDS_OF(LV_KIND_BUILDING) | LV_KINDS_OF(LV_KIND_OBJECT);
}

typedef struct table_writer {
    const lv_exported_heights *heights;
    lv_object_table *table;
    FILE *stream;
} table_writer;

static void write_row(void *context, const lv_landblock *block, const lv_instance *instance) {
    (void)block;
    const table_writer *writer = context;
    const lv_export_job *job = writer->heights->job;
    const lv_world *world = job->world;
    if (!lv_rect_contains(job->options.region, lv_vec3_xy(lv_world_from_terrain(world, instance->transform.origin))))
        return;
    lv_transform transform = lv_world_written_transform(world, instance);
    const lv_scene_object *object = lv_scene_object_of(world, instance->id);
    // An engine takes a model file's Y as up.
    if (object && object->is_z_up && lv_assets_imported(lv_world_assets(world), instance->model))
        transform.rotation = lv_quat_multiply(transform.rotation, lv_quat_from_axis_angle((lv_vec3){1, 0, 0}, -90));
    const lv_engine_axes axes = axes_of(writer->heights);
    const lv_vec3 p =
        lv_engine_position(writer->heights, lv_vec3_add(transform.origin, lv_world_placement(world).origin));
    const lv_quat q = engine_rotation(axes, transform.rotation);
    const lv_vec3 r = editor_angles(axes, q);
    const double numbers[] = {p.x, p.y, p.z, q.x, q.y, q.z, q.w, r.x, r.y, r.z, instance->scale};
    lv_asset_name buffer;
    lv_csv_write_numbers(writer->stream, numbers, LV_COUNT(numbers), ',');
    fprintf(writer->stream, "%s,", lv_kind_name(instance->kind));
    lv_csv_write_text(writer->stream,
                      instance->model ? lv_assets_model_name(lv_world_assets(world), instance->model, &buffer) : "");
    fputc(',', writer->stream);
    lv_csv_write_text(writer->stream, instance->name ? instance->name : "");
    fputc('\n', writer->stream);
    writer->table->count++;
}

static bool write_table(FILE *stream, const void *content, lv_error *err) {
    table_writer writer = *(const table_writer *)content;
    const lv_export_job *job = writer.heights->job;
    writer.stream = stream;
    fputs(HEADER, stream);
    return lv_world_visit(job->world,
                          lv_world_blocks_near(job->world, job->options.region, lv_world_max_overhang(job->world).x),
                          kinds_of(job), write_row, &writer, err);
}

static bool is_from_earlier_export(const lv_export_job *job, const char *path) {
    char start[sizeof HEADER] = "";
    lv_file *file = lv_path_exists(job->path) ? lv_file_open(path, &(lv_error){0}) : NULL;
    if (file)
        lv_file_read_at(file, 0, start, strlen(HEADER));
    lv_file_close(file);
    return strcmp(start, HEADER) == 0;
}

// The table only names model files, but it does give away what is in map files and in a server's content.
bool lv_engine_add_objects(const lv_exported_heights *heights, lv_object_table *table, lv_error *err) {
    lv_export_job *job = heights->job;
    *table = (lv_object_table){lv_text_format("%s.objects.csv", job->path)};
    for (int n = 2; table->path && !lv_export_may_write(job, table->path, is_from_earlier_export(job, table->path));
         n++) {
        free(table->path);
        table->path = lv_text_format("%s.objects-%d.csv", job->path, n);
    }
    lv_export_request_content_files(job, true, kinds_of(job) & LV_KINDS_OF(LV_KIND_SPAWN));
    return (table->path || lv_out_of_memory(err)) && lv_export_check_allowed(job, err) &&
           lv_export_add_file(job, table->path, write_table, &(table_writer){heights, table}, err);
}
