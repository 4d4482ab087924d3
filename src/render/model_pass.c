#include "render/model_pass.h"

#include <stdlib.h>

// A software renderer keeps every queued triangle in memory, at hundreds of bytes each.
enum { MOST_QUEUED_INDICES = 3 * 200000 };

void lv_model_pass_open(lv_model_pass *pass, const lv_gl_setup *setup, const lv_world *world) {
    *pass = (lv_model_pass){.store = {.setup = *setup, .world = world}};
    glGenBuffers(1, &pass->instance_buffer);
}

void lv_model_pass_close(lv_model_pass *pass) {
    lv_model_store_free(&pass->store);
    for (int i = 0; i < LV_LIGHTINGS * LV_STAGES; i++)
        glDeleteProgram(pass->programs[i / LV_STAGES][i % LV_STAGES]);
    glDeleteBuffers(1, &pass->instance_buffer);
    lv_gl_list_free(&pass->lights);
    free(pass->copies.items);
    free(pass->instances.items);
}

bool lv_model_pass_set_lights(lv_model_pass *pass, const lv_draw_list *list, lv_error *err) {
    float(*texels)[2][4] = calloc(list->lights.count + 1, sizeof *texels);
    if (!texels)
        return lv_out_of_memory(err);
    for (size_t i = 0; i < list->lights.count; i++) {
        const lv_light *light = &list->lights.items[i];
        lv_gl_floats(texels[i][0], lv_vec3_sub(light->position, list->view.eye), light->falloff);
        lv_gl_floats(texels[i][1], light->colour, light->intensity);
    }
    lv_gl_list_set(&pass->lights, LV_UNIT_LIGHTS, texels, 2 * (list->lights.count + 1));
    free(texels);
    return true;
}

static lv_model_stage stage_of(const lv_gpu_part *part) {
    if (part->material->blend != LV_BLEND_OPAQUE)
        return LV_STAGE_BLENDED;
    return part->material->cutoff > 0 ? LV_STAGE_CUT_OUT : part->detail ? LV_STAGE_DETAILED : LV_STAGE_SOLID;
}

static size_t count_indices(const lv_gpu_model *model, lv_model_stage stage) {
    size_t count = 0;
    for (size_t i = 0; i < model->part_count; i++)
        count += stage_of(&model->parts[i]) == stage ? (size_t)model->parts[i].index_count : 0;
    return count;
}

// The eye is subtracted in double precision, before anything becomes a float.
static lv_instance instance_at(lv_frame frame, double scale, lv_vec3 eye) {
    const lv_quat back = lv_quat_inverse(frame.rotation);
    const lv_vec3 origin = lv_vec3_sub(frame.origin, eye);
    lv_instance instance = {0};
    lv_gl_floats(instance.rows[0], lv_quat_rotate(back, (lv_vec3){scale, 0, 0}), origin.x);
    lv_gl_floats(instance.rows[1], lv_quat_rotate(back, (lv_vec3){0, scale, 0}), origin.y);
    lv_gl_floats(instance.rows[2], lv_quat_rotate(back, (lv_vec3){0, 0, scale}), origin.z);
    return instance;
}

static lv_instance instance_of(const lv_draw_thing *placed, lv_vec3 eye) {
    lv_instance instance = instance_at(placed->frame, placed->thing->scale, eye);
    instance.kind = (float)placed->thing->kind;
    instance.tinge = (float)placed->thing->tinge;
    instance.first_light = (float)placed->lights.first;
    instance.light_count = (float)placed->lights.count;
    return instance;
}

static void upload_instances(const lv_model_pass *pass, const lv_instance *instances, size_t count) {
    glBindBuffer(GL_ARRAY_BUFFER, pass->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *instances), instances, GL_STREAM_DRAW);
}

// GL 3.3 cannot start a draw at a given instance, so the attributes are pointed at it instead.
static void bind_instances(const lv_model_pass *pass, const lv_gpu_model *model, size_t first) {
    static const lv_gl_attribute attributes[] = {
        {4, GL_FLOAT, false, offsetof(lv_instance, rows[0])},
        {4, GL_FLOAT, false, offsetof(lv_instance, rows[1])},
        {4, GL_FLOAT, false, offsetof(lv_instance, rows[2])},
        {4, GL_FLOAT, false, offsetof(lv_instance, kind)}, // and the rest
    };
    glBindVertexArray(model->layout);
    glBindBuffer(GL_ARRAY_BUFFER, pass->instance_buffer);
    lv_gl_attributes(LV_INSTANCE_LOCATION, attributes, LV_COUNT(attributes), sizeof(lv_instance),
                     first * sizeof(lv_instance));
    for (GLuint i = 0; i < LV_COUNT(attributes); i++)
        glVertexAttribDivisor(LV_INSTANCE_LOCATION + i, 1);
}

// Zero on failure.
static GLuint use_program(lv_model_pass *pass, lv_lighting lighting, lv_model_stage stage, lv_error *err) {
    static const char *const lightings[LV_LIGHTINGS] = {"OUTDOORS", "INDOORS", "SKY"};
    static const char *const stages[LV_STAGES] = {"SOLID", "DETAILED", "CUT_OUT", "BLENDED"};
    GLuint *program = &pass->programs[lighting][stage];
    if (!*program &&
        !lv_gl_program(&pass->store.setup, "model", LV_VARIANTS(lightings[lighting], stages[stage]), program, err))
        return 0;
    glUseProgram(*program);
    return *program;
}

static void set_material(GLuint program, const lv_gpu_part *part) {
    const lv_material *m = part->material;
    const bool by_alpha = m->blend == LV_BLEND_ALPHA || m->blend == LV_BLEND_ADD_BY_ALPHA;
    lv_gl_bind(LV_UNIT_TEXTURE, GL_TEXTURE_2D, part->texture);
    if (part->detail) {
        lv_gl_bind(LV_UNIT_DETAIL, GL_TEXTURE_2D, part->detail);
        lv_gl_set_float(program, "u_detail_repeats", m->detail_repeats);
    }
    lv_gl_set_float(program, "u_glow", m->glow);
    lv_gl_set_float(program, "u_cutoff", m->cutoff);
    lv_gl_set_vec3(program, "u_blend",
                   (lv_vec3){!by_alpha          ? 0
                             : m->inverse_alpha ? -1
                                                : 1,
                             !by_alpha || m->inverse_alpha, m->blend == LV_BLEND_OPAQUE || m->blend == LV_BLEND_ALPHA});
}

static void draw_part(const lv_gpu_part *part, size_t copies) {
    if (part->material->two_sided)
        glDisable(GL_CULL_FACE);
    glDrawElementsInstanced(GL_TRIANGLES, part->index_count, GL_UNSIGNED_INT, (const void *)part->index_offset,
                            (GLsizei)copies);
    glEnable(GL_CULL_FACE);
}

// Light is worked out for each vertex, so a side that faces the other way takes a call of its own.
static void draw_back(GLuint program, const lv_gpu_part *part, size_t copies) {
    glCullFace(GL_FRONT);
    lv_gl_set_float(program, "u_is_back", 1);
    draw_part(part, copies);
    lv_gl_set_float(program, "u_is_back", 0);
    glCullFace(GL_BACK);
}

static void draw_stage(lv_model_pass *pass, GLuint program, const lv_gpu_model *model, lv_model_stage stage,
                       lv_span copies) {
    bind_instances(pass, model, copies.first);
    for (const lv_gpu_part *part = model->parts; part < model->parts + model->part_count; part++) {
        if (stage_of(part) == stage) {
            set_material(program, part);
            glDepthMask(stage != LV_STAGE_BLENDED || part->material->cutoff > 0);
            // A back is behind its front, which counts where they blend. Where they do not, the front wins a tie.
            if (part->material->has_back && stage == LV_STAGE_BLENDED)
                draw_back(program, part, copies.count);
            draw_part(part, copies.count);
            if (part->material->has_back && stage != LV_STAGE_BLENDED)
                draw_back(program, part, copies.count);
            pass->queued_indices += copies.count * (size_t)part->index_count;
        }
    }
    glDepthMask(GL_TRUE);
    if (pass->store.setup.is_software && pass->queued_indices > MOST_QUEUED_INDICES) {
        glFinish();
        pass->queued_indices = 0;
    }
}

static bool draw_copies(lv_model_pass *pass, const lv_gpu_model *model, lv_lighting lighting, lv_model_stage stage,
                        lv_span copies, lv_error *err) {
    const size_t indices = count_indices(model, stage);
    if (!indices)
        return true;
    const GLuint program = use_program(pass, lighting, stage, err);
    const size_t at_once = pass->store.setup.is_software ? 1 + MOST_QUEUED_INDICES / indices : copies.count;
    for (size_t done = 0; program && done < copies.count; done += at_once) {
        const size_t left = copies.count - done;
        draw_stage(pass, program, model, stage, (lv_span){copies.first + done, left < at_once ? left : at_once});
    }
    return program != 0;
}

// Finds the batch's copies, or only those with something to blend, and makes room for their instances.
static bool gather(lv_model_pass *pass, const lv_model_batch *batch, bool only_blended, lv_error *err) {
    pass->copies.count = pass->instances.count = pass->queued_indices = 0;
    for (size_t i = 0; i < batch->count; i++) {
        const lv_draw_thing *placed = &batch->items[i].placed;
        if (!lv_draw_item_is_thing(&batch->items[i]))
            continue;
        lv_gpu_model *model = lv_model_store_get(&pass->store, placed->model, err);
        if (!model)
            return false;
        if (only_blended && !count_indices(model, LV_STAGE_BLENDED))
            continue;
        if (!LV_PUSH(&pass->copies, (lv_model_copy){0, model, placed}))
            return lv_out_of_memory(err);
    }
    return LV_RESERVE(&pass->instances, pass->copies.count) || lv_out_of_memory(err);
}

// Lays the instances out model by model, and links the models in the order that the list first names them.
static const lv_gpu_model *group_by_model(lv_model_pass *pass, lv_vec3 eye) {
    const lv_model_copy *copies = pass->copies.items;
    lv_gpu_model *first = NULL, **end = &first;
    for (size_t i = 0; i < pass->copies.count; i++)
        copies[i].model->copies = (lv_span){0};
    for (size_t i = 0; i < pass->copies.count; i++) {
        if (!copies[i].model->copies.count++) {
            *end = copies[i].model;
            end = &copies[i].model->next_in_batch;
        }
    }
    *end = NULL;
    for (lv_gpu_model *model = first; model; model = model->next_in_batch) {
        const size_t count = model->copies.count;
        model->copies = (lv_span){pass->instances.count, 0};
        pass->instances.count += count;
    }
    for (size_t i = 0; i < pass->copies.count; i++) {
        lv_span *span = &copies[i].model->copies;
        pass->instances.items[span->first + span->count++] = instance_of(copies[i].placed, eye);
    }
    return first;
}

bool lv_model_pass_draw_opaque(lv_model_pass *pass, const lv_model_batch *batch, lv_error *err) {
    if (!gather(pass, batch, false, err))
        return false;
    const lv_gpu_model *first = group_by_model(pass, batch->view->eye);
    upload_instances(pass, pass->instances.items, pass->instances.count);
    for (lv_model_stage stage = LV_STAGE_SOLID; stage < LV_STAGE_BLENDED; stage++)
        for (const lv_gpu_model *model = first; model; model = model->next_in_batch)
            if (!draw_copies(pass, model, batch->lighting, stage, model->copies, err))
                return false;
    return true;
}

static int further_first(const void *a, const void *b) {
    return LV_ORDER(((const lv_model_copy *)b)->depth, ((const lv_model_copy *)a)->depth);
}

bool lv_model_pass_draw_blended(lv_model_pass *pass, const lv_model_batch *batch, lv_error *err) {
    if (!gather(pass, batch, true, err))
        return false;
    lv_model_copy *copies = pass->copies.items;
    const size_t count = pass->copies.count;
    for (size_t i = 0; i < count; i++) {
        const lv_draw_thing *placed = copies[i].placed;
        const lv_vec3 middle =
            lv_frame_apply(placed->frame, lv_vec3_scale(lv_box_centre(placed->model->bounds), placed->thing->scale));
        copies[i].depth = lv_vec3_dot(lv_vec3_sub(middle, batch->view->eye), batch->view->forward);
    }
    lv_sort(copies, count, sizeof *copies, further_first);
    for (size_t i = 0; i < count; i++)
        pass->instances.items[i] = instance_of(copies[i].placed, batch->view->eye);
    if (count)
        upload_instances(pass, pass->instances.items, count);
    for (lv_span run = {0}; run.first < count; run = (lv_span){run.first + run.count, 0}) {
        while (run.first + run.count < count && copies[run.first + run.count].model == copies[run.first].model)
            run.count++;
        if (!draw_copies(pass, copies[run.first].model, batch->lighting, LV_STAGE_BLENDED, run, err))
            return false;
    }
    return true;
}

bool lv_model_pass_draw_sky(lv_model_pass *pass, const lv_view *view, const lv_draw_sky *sky, lv_error *err) {
    const lv_gpu_model *model = lv_model_store_get(&pass->store, sky->model, err);
    const GLuint program = model ? use_program(pass, LV_LIT_AS_SKY, LV_STAGE_BLENDED, err) : 0;
    if (!program)
        return false;
    const lv_instance instance = instance_at(sky->frame, 1, view->eye);
    upload_instances(pass, &instance, 1);
    bind_instances(pass, model, 0);
    lv_gl_set_vec2(program, "u_scroll", sky->thing->scroll);
    lv_gl_set_float(program, "u_opacity", sky->thing->opacity);
    lv_gl_set_float(program, "u_sun_share", sky->thing->sun_share);
    glDepthMask(GL_FALSE);
    for (const lv_gpu_part *part = model->parts; part < model->parts + model->part_count; part++) {
        set_material(program, part);
        if (sky->thing->glow >= 0)
            lv_gl_set_float(program, "u_glow", sky->thing->glow);
        draw_part(part, 1);
    }
    glDepthMask(GL_TRUE);
    return true;
}
