// The numbers that each engine's importer asks for, under its own names for them.
#include "tools/export/heights.h"

#include <stdarg.h>
#include <stdio.h>

#include "core/text.h"

enum { TERRAIN3D_MIN_REGION = 256, TERRAIN3D_REGIONS = 16 }; // the default size, and the count each way from the origin

typedef struct report_writer {
    const lv_exported_heights *heights;
    const lv_height_grid *grid;
    const char *file;
    lv_vec2 size; // metres, with the padding
    lv_engine_report *report;
} report_writer;

// A field's line is indented, and has at least two spaces between its name and its value. Other lines have no name.
LV_PRINTF(3) static void put(const report_writer *writer, const char *name, const char *format, ...) {
    char line[1024];
    const size_t indent = name ? (size_t)snprintf(line, sizeof line, "  %-22s  ", name) : 0;
    va_list args;
    va_start(args, format);
    vsnprintf(line + indent, sizeof line - indent, format, args);
    va_end(args);
    lv_text_make_printable(line);
    lv_text_append(writer->report->text, sizeof writer->report->text, line);
    lv_text_append(writer->report->text, sizeof writer->report->text, "\n");
}

static void put_vector(const report_writer *writer, const char *name, lv_vec3 v) {
    put(writer, name, "%.10g, %.10g, %.10g", v.x, v.y, v.z);
}

// `east` and `north` are fractions of the way across the file's grid.
static void put_position(const report_writer *writer, const char *name, double east, double north, double z) {
    const lv_vec3 point = {writer->grid->origin.x + east * writer->size.x,
                           writer->grid->origin.y + north * writer->size.y, z};
    put_vector(writer, name, lv_engine_position(writer->heights, point));
}

// Godot 3 misplaces a scaled shape unless its heights are centred on zero, and centred heights suit Godot 4 as well.
static void describe_godot(const report_writer *writer) {
    const double cell = writer->grid->cell.x, middle = (writer->heights->lowest + writer->heights->highest) / 2;
    put(writer, NULL, "HeightMapShape3D");
    put(writer, "map_width", "%d", writer->grid->cols);
    put(writer, "map_depth", "%d", writer->grid->rows);
    put(writer, "map_data", "(h %c %.10g) / %.10g for each float h of %s", middle < 0 ? '+' : '-', fabs(middle), cell,
        writer->file);
    put(writer, NULL, "CollisionShape3D");
    put_position(writer, "position", 0.5, 0.5, middle);
    put_vector(writer, "scale", (lv_vec3){cell, cell, cell});
}

static void describe_terrain3d(const report_writer *writer) {
    const lv_height_grid *grid = writer->grid;
    int region_size = TERRAIN3D_MIN_REGION;
    while (region_size * TERRAIN3D_REGIONS < lv_max(grid->cols, grid->rows))
        region_size *= 2;
    put(writer, NULL, "Importer, in addons/terrain_3d/tools/importer.tscn");
    put(writer, "region_size", "%d", region_size);
    put(writer, "vertex_spacing", "%.10g", grid->cell.x);
    put(writer, "height_file_name", "%s", writer->file);
    put(writer, "import_position", "0, 0");
    put(writer, "import_scale", "1");
    put(writer, "height_offset", "0");
    put(writer, NULL, "Give your own Terrain3D node the same vertex_spacing. Its origin is the world's %.10g,%.10g.",
        grid->origin.x, grid->origin.y + writer->size.y);
}

static void describe_unity(const report_writer *writer) {
    const lv_quantisation scale = writer->heights->scale;
    put(writer, NULL, "Terrain Settings > Import Raw");
    put(writer, "Depth", "Bit 16");
    put(writer, "Resolution", "%d", writer->grid->cols);
    put(writer, "Byte Order", "Windows");
    put(writer, "Flip Vertically", "off");
    put_vector(writer, "Terrain Size", (lv_vec3){writer->size.x, scale.step * LV_UNITY_SAMPLE_RANGE, writer->size.y});
    put(writer, NULL, "Transform of the terrain");
    put_position(writer, "Position", 0, 0, scale.low);
}

// At a scale of 1, a cell is 1 cm wide and a sample's step is 1/128 cm. Sample 32768 is at the actor's own height.
static void describe_unreal(const report_writer *writer) {
    const lv_height_grid *grid = writer->grid;
    const lv_quantisation scale = writer->heights->scale;
    const lv_landscape_layout layout = lv_landscape_layout_for(grid->cols, grid->rows);
    put(writer, NULL, "Landscape mode > Import from File");
    put(writer, "Heightmap File", "%s", writer->file);
    put_vector(writer, "Scale", lv_vec3_scale((lv_vec3){grid->cell.x, grid->cell.y, 128 * scale.step}, 100));
    put(writer, "Section Size", "%dx%d Quads", layout.quads, layout.quads);
    put(writer, "Sections Per Component", "%dx%d", layout.sections, layout.sections);
    put(writer, "Number of Components", "%d x %d", layout.components_x, layout.components_y);
    put(writer, "Overall Resolution", "%d x %d", grid->cols, grid->rows);
    put(writer, NULL, "Transform of the Landscape actor, after the import");
    put_position(writer, "Location", 0, 1, scale.low + 32768 * scale.step);
}

// Bullet centres the shape between minHeight and maxHeight, so they are whole numbers, which a float holds exactly.
static void describe_bullet(const report_writer *writer) {
    const lv_exported_heights *heights = writer->heights;
    const double low = floor(heights->lowest), high = ceil(heights->highest);
    const lv_diagonal_rule rule = lv_engine_diagonals(LV_ENGINE_BULLET, lv_world_grid(heights->job->world)->diagonals);
    put(writer, NULL, "btHeightfieldTerrainShape");
    put(writer, "heightStickWidth", "%d", writer->grid->cols);
    put(writer, "heightStickLength", "%d", writer->grid->rows);
    put(writer, "heightfieldData", "the floats of %s", writer->file);
    put(writer, "minHeight", "%.0f", low);
    put(writer, "maxHeight", "%.0f", high);
    put(writer, "upAxis", "1");
    put(writer, "flipQuadEdges", "%s", rule == LV_DIAGONALS_SE_NW ? "true" : "false");
    put_vector(writer, "setLocalScaling", (lv_vec3){writer->grid->cell.x, 1, writer->grid->cell.y});
    put(writer, NULL, "btTransform of its body");
    put_position(writer, "setOrigin", 0.5, 0.5, (low + high) / 2);
}

static void describe_jolt(const report_writer *writer) {
    put(writer, NULL, "HeightFieldShapeSettings, for a body at the origin");
    put(writer, "mHeightSamples", "the floats of %s", writer->file);
    put_position(writer, "mOffset", 0, 1, 0);
    put_vector(writer, "mScale", (lv_vec3){writer->grid->cell.x, 1, writer->grid->cell.y});
    put(writer, "mSampleCount", "%d", writer->grid->cols);
    put(writer, "mBlockSize", "2");
    put(writer, "mBitsPerSample", "8, or 16 in a version after 5.5.0");
}

void lv_engine_describe(const lv_exported_heights *heights, const lv_object_table *objects, lv_engine_report *report) {
    static void (*const describe[LV_ENGINES])(const report_writer *) = {
        [LV_ENGINE_GODOT] = describe_godot,   [LV_ENGINE_TERRAIN3D] = describe_terrain3d,
        [LV_ENGINE_UNITY] = describe_unity,   [LV_ENGINE_UNREAL] = describe_unreal,
        [LV_ENGINE_BULLET] = describe_bullet, [LV_ENGINE_JOLT] = describe_jolt};
    static const char *const axes[] = {[LV_Y_UP_Z_SOUTH] = "metres, with X east, Y up and Z south",
                                       [LV_Y_UP_Z_NORTH] = "metres, with X east, Y up and Z north",
                                       [LV_Z_UP_Y_SOUTH] = "centimetres, with X east, Y south and Z up"};
    const lv_engine engine = heights->job->options.engine;
    const lv_engine_info *info = lv_engine_get_info(engine);
    const lv_height_grid *grid = &heights->grid;
    const report_writer writer = {heights,
                                  grid,
                                  lv_path_name(heights->job->path),
                                  {(grid->cols - 1) * grid->cell.x, (grid->rows - 1) * grid->cell.y},
                                  report};
    *report->text = '\0';
    put(&writer, NULL, "%s is for %s: %d x %d samples, %s row first.", writer.file, info->title, grid->cols, grid->rows,
        info->axes == LV_Y_UP_Z_NORTH ? "south" : "north");
    if (grid->cols != grid->land_cols || grid->rows != grid->land_rows)
        put(&writer, NULL, "The map is the %d x %d in the south-west. The rest is padding, which %s.", grid->land_cols,
            grid->land_rows, info->has_gaps ? "has no collision" : "repeats its edge");
    put(&writer, NULL, "%s has %zu placed object%s.", lv_path_name(objects->path), objects->count,
        lv_plural(objects->count));
    put(&writer, NULL, "Positions are in %s.", axes[info->axes]);
    lv_text_append(report->text, sizeof report->text, "\n");
    describe[engine](&writer);
}
