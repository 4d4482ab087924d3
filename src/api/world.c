// Opening and closing a world, for both libraries.
#include <stdlib.h>

#include "api/public.h"
#include "core/text.h"
#include "os/c_locale.h"

const char *landview_version(void) {
    return LV_VERSION;
}

// Messages can quote file contents, so they are sanitised before a host prints them or decodes them as UTF-8.
static void forward_warning(void *context, const char *message) {
    const landview_world *world = context;
    char line[LV_MESSAGE_SIZE] = "";
    lv_text_append(line, sizeof line, message);
    lv_text_make_printable(line);
    world->warn(world->user, line);
}

static landview_world *open_world(const char *path, const landview_options *options, lv_error *err) {
    if (!lv_public_check_reserved(options->reserved, sizeof options->reserved, "options", err))
        return NULL;
    landview_world *world = malloc(sizeof *world);
    if (!world) {
        lv_out_of_memory(err);
        return NULL;
    }
    *world = (landview_world){.warn = options->warn, .user = options->user};
    world->backend = lv_backend_open(path, options, (lv_log){options->warn ? forward_warning : NULL, world}, err);
    if (world->backend)
        return world;
    free(world);
    return NULL;
}

landview_world *landview_open(const char *path, const landview_options *options, landview_error *error) {
    static const landview_options defaults = {0};
    if (!path || !*path) {
        lv_public_invalid_argument(error, "the path is NULL or empty");
        return NULL;
    }
    lv_error err;
    lv_c_locale *locale = lv_c_locale_enter(); // only opening parses text or formats decimals
    landview_world *world = open_world(path, options ? options : &defaults, &err);
    lv_c_locale_leave(locale);
    if (!world)
        lv_public_fail(error, &err);
    return world;
}

void landview_close(landview_world *world) {
    if (world)
        lv_backend_close(world->backend);
    free(world);
}

landview_status landview_get_grid(const landview_world *world, landview_grid *grid, landview_error *error) {
    if (!world || !grid)
        return lv_public_invalid_argument(error, "the world or the grid is NULL");
    const lv_grid *internal = &lv_backend_heightfield(world->backend)->grid;
    const lv_rect rect = lv_grid_rect(internal);
    const lv_block_range blocks = lv_grid_blocks(internal);
    *grid = (landview_grid){.cell_size = {internal->cell.x, internal->cell.y},
                            .min = {rect.min.x, rect.min.y},
                            .max = {rect.max.x, rect.max.y},
                            .first_block = {blocks.first_bx, blocks.first_by},
                            .last_block = {blocks.last_bx, blocks.last_by}};
    return LANDVIEW_OK;
}
