#include "formats/dat/setup.h"

#include "formats/dat/hook.h"

enum { HAS_PARENTS = 0x1, HAS_SCALES = 0x2 };
enum { DEFAULT_POSE = 0, RESTING_POSE = 101 };

// Uses the resting pose, or else the default pose. The other poses are for objects that are held or thrown.
static void read_poses(lv_reader *in, lv_dat_setup *setup) {
    bool is_resting = false;
    for (uint32_t poses = lv_read_count(in, 8 + (size_t)setup->part_count * LV_TRANSFORM_BYTES); poses; poses--) {
        const uint32_t key = lv_read_u32(in);
        if (!is_resting && (key == RESTING_POSE || key == DEFAULT_POSE)) {
            for (uint32_t i = 0; i < setup->part_count; i++)
                setup->parts[i].transform = lv_read_transform(in);
            is_resting = key == RESTING_POSE;
        } else {
            lv_read_span(in, setup->part_count, LV_TRANSFORM_BYTES);
        }
        lv_dat_read_hooks(in); // the game's own poses have none
    }
}

static void read_cylinders(lv_reader *in, lv_dat_setup *setup) {
    setup->cylinder_count = lv_read_u32(in);
    setup->cylinders = lv_read_list(in, &setup->cylinder_count, 20, sizeof *setup->cylinders);
    for (uint32_t i = 0; i < setup->cylinder_count; i++) {
        setup->cylinders[i].base = lv_read_sphere(in);
        setup->cylinders[i].height = lv_read_lenient(in);
    }
}

static void read_lights(lv_reader *in, lv_dat_setup *setup) {
    setup->light_count = lv_read_u32(in);
    setup->lights = lv_read_list(in, &setup->light_count, 48, sizeof *setup->lights);
    for (uint32_t i = 0; i < setup->light_count; i++) {
        lv_dat_light *light = &setup->lights[i];
        lv_skip(in, 4); // key
        light->position = lv_read_lenient_vec3(in);
        lv_skip(in, 16); // rotation
        light->colour = lv_read_colour(in);
        light->intensity = lv_read_lenient(in);
        light->falloff = lv_read_lenient(in);
        lv_skip(in, 4); // cone angle
    }
}

bool lv_dat_parse_setup(lv_reader *in, lv_dat_setup *setup, lv_error *err) {
    lv_read_own_id(in);
    const uint32_t flags = lv_read_u32(in);
    setup->part_count = lv_read_u32(in);
    setup->parts = lv_read_list(in, &setup->part_count, 4, sizeof *setup->parts);
    for (uint32_t i = 0; i < setup->part_count; i++)
        setup->parts[i] = lv_dat_default_part(lv_read_u32(in));
    if (flags & HAS_PARENTS)
        // Parent indices, unused because every transform is relative to the object.
        lv_read_span(in, setup->part_count, 4);
    for (uint32_t i = 0; flags & HAS_SCALES && i < setup->part_count; i++)
        setup->parts[i].scale = lv_read_vec3(in);
    lv_skip_list(in, 36); // holding points
    lv_skip_list(in, 36); // connection points
    read_poses(in, setup);
    read_cylinders(in, setup);
    setup->sphere_count = lv_read_u32(in);
    setup->spheres = lv_read_list(in, &setup->sphere_count, LV_SPHERE_BYTES, sizeof *setup->spheres);
    for (uint32_t i = 0; i < setup->sphere_count; i++)
        setup->spheres[i] = lv_read_sphere(in);
    lv_skip(in, 16); // height, radius, steps up and down
    setup->sorting_sphere = lv_read_sphere(in);
    lv_skip(in, LV_SPHERE_BYTES); // for picking
    read_lights(in, setup);
    setup->animation = lv_read_u32(in);
    setup->script = lv_read_u32(in);
    setup->motion_table = lv_read_u32(in);
    setup->sound_table = lv_read_u32(in);
    setup->script_table = lv_read_u32(in);
    return lv_reader_finish(in, err);
}
