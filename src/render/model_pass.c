#include "render/model_pass.h"

#include <stdlib.h>

void lv_model_pass_open(lv_model_pass *pass, const lv_gl_setup *setup, const lv_world *world) {
    *pass = (lv_model_pass){.store = {.setup = *setup, .world = world}};
    glGenBuffers(1, &pass->instance_buffer);
}

void lv_model_pass_close(lv_model_pass *pass) {
    lv_model_store_free(&pass->store);
    for (int stage = 0; stage < LV_STAGES; stage++)
        glDeleteProgram(pass->programs[stage]);
    glDeleteBuffers(1, &pass->instance_buffer);
    free(pass->blended.items);
}

static lv_model_stage stage_of(const lv_material *material) {
    if (material->blend != LV_BLEND_OPAQUE)
        return LV_STAGE_BLENDED;
    return material->cutoff > 0 ? LV_STAGE_CUT_OUT : LV_STAGE_SOLID;
}

static bool has_stage(const lv_gpu_model *model, lv_model_stage stage) {
    for (size_t i = 0; i < model->part_count; i++)
        if (stage_of(model->parts[i].material) == stage)
            return true;
    return false;
}

// The eye is subtracted in double precision, before anything becomes a float.
static lv_instance instance_of(const lv_thing *thing, lv_vec3 eye) {
    const lv_quat q = thing->frame.rotation;
    const lv_vec3 columns[4] = {
        lv_quat_rotate(q, (lv_vec3){thing->scale, 0, 0}), lv_quat_rotate(q, (lv_vec3){0, thing->scale, 0}),
        lv_quat_rotate(q, (lv_vec3){0, 0, thing->scale}), lv_vec3_sub(thing->frame.origin, eye)};
    lv_instance instance = {.kind = (float)thing->kind, .tinge = (float)thing->tinge};
    for (int i = 0; i < 4; i++) {
        instance.rows[0][i] = (float)columns[i].x;
        instance.rows[1][i] = (float)columns[i].y;
        instance.rows[2][i] = (float)columns[i].z;
    }
    return instance;
}

static bool add_copy(lv_model_pass *pass, lv_gpu_model *model, const lv_thing *thing, const lv_view *view) {
    const double depth = lv_vec3_dot(lv_vec3_sub(thing->frame.origin, view->eye), view->forward);
    const lv_blended_copy copy = {depth, model, model->instances.count};
    return (!has_stage(model, LV_STAGE_BLENDED) || LV_PUSH(&pass->blended, copy)) &&
           LV_PUSH(&model->instances, instance_of(thing, view->eye));
}

// Sorts the list's things into batches.
static bool gather(lv_model_pass *pass, const lv_draw_list *list, lv_error *err) {
    for (; pass->batches; pass->batches = pass->batches->next_batch)
        pass->batches->instances.count = 0;
    pass->blended.count = 0;
    lv_gpu_model **end = &pass->batches;
    for (size_t i = 0; i < list->items.count; i++) {
        const lv_draw_item *item = &list->items.items[i];
        if (!lv_draw_item_is_thing(item))
            continue;
        lv_gpu_model *model = lv_model_store_get(&pass->store, item->placed.model, err);
        if (!model)
            return false;
        if (!add_copy(pass, model, item->placed.thing, &list->view))
            return lv_out_of_memory(err);
        if (model->instances.count == 1) {
            model->next_batch = NULL;
            *end = model;
            end = &model->next_batch;
        }
    }
    return true;
}

static void upload_instances(const lv_model_pass *pass) {
    size_t total = 0;
    for (lv_gpu_model *model = pass->batches; model; model = model->next_batch) {
        model->first_instance = total;
        total += model->instances.count;
    }
    glBindBuffer(GL_ARRAY_BUFFER, pass->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(total * sizeof(lv_instance)), NULL, GL_STREAM_DRAW);
    for (const lv_gpu_model *model = pass->batches; model; model = model->next_batch)
        glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(model->first_instance * sizeof(lv_instance)),
                        (GLsizeiptr)(model->instances.count * sizeof(lv_instance)), model->instances.items);
}

// GL 3.3 cannot start a draw at a given instance, so the attributes are pointed at it instead.
static void bind_instances(const lv_model_pass *pass, const lv_gpu_model *model, size_t first) {
    static const lv_gl_attribute attributes[] = {
        {4, GL_FLOAT, false, offsetof(lv_instance, rows[0])},
        {4, GL_FLOAT, false, offsetof(lv_instance, rows[1])},
        {4, GL_FLOAT, false, offsetof(lv_instance, rows[2])},
        {2, GL_FLOAT, false, offsetof(lv_instance, kind)}, // and tinge
    };
    glBindVertexArray(model->layout);
    glBindBuffer(GL_ARRAY_BUFFER, pass->instance_buffer);
    lv_gl_attributes(LV_INSTANCE_LOCATION, attributes, LV_COUNT(attributes), sizeof(lv_instance),
                     (model->first_instance + first) * sizeof(lv_instance));
    for (GLuint i = 0; i < LV_COUNT(attributes); i++)
        glVertexAttribDivisor(LV_INSTANCE_LOCATION + i, 1);
}

static void set_material(GLuint program, const lv_gpu_part *part) {
    const lv_material *m = part->material;
    lv_gl_bind(LV_UNIT_TEXTURE, GL_TEXTURE_2D, part->texture);
    lv_gl_set_float(program, "u_glow", m->glow);
    lv_gl_set_float(program, "u_cutoff", m->cutoff);
    lv_gl_set_vec2(program, "u_blend", (lv_vec2){m->blend != LV_BLEND_ADD, m->blend == LV_BLEND_ALPHA});
    glDepthMask(m->blend == LV_BLEND_OPAQUE || m->cutoff > 0);
    if (m->two_sided)
        glDisable(GL_CULL_FACE);
}

static bool draw_copies(lv_model_pass *pass, const lv_gpu_model *model, lv_model_stage stage, size_t first,
                        size_t count, lv_error *err) {
    static const char *const variants[LV_STAGES] = {"SOLID", "CUT_OUT", "BLENDED"};
    if (!has_stage(model, stage))
        return true;
    if (!pass->programs[stage] &&
        !lv_gl_program(&pass->store.setup, "model", variants[stage], &pass->programs[stage], err))
        return false;
    glUseProgram(pass->programs[stage]);
    bind_instances(pass, model, first);
    for (size_t i = 0; i < model->part_count; i++) {
        const lv_gpu_part *part = &model->parts[i];
        if (stage_of(part->material) != stage)
            continue;
        set_material(pass->programs[stage], part);
        glDrawElementsInstanced(GL_TRIANGLES, part->index_count, GL_UNSIGNED_INT, (const void *)part->index_offset,
                                (GLsizei)count);
        glEnable(GL_CULL_FACE);
    }
    glDepthMask(GL_TRUE);
    return true;
}

bool lv_model_pass_draw_opaque(lv_model_pass *pass, const lv_draw_list *list, lv_error *err) {
    if (!gather(pass, list, err))
        return false;
    upload_instances(pass);
    for (lv_model_stage stage = LV_STAGE_SOLID; stage < LV_STAGE_BLENDED; stage++)
        for (const lv_gpu_model *model = pass->batches; model; model = model->next_batch)
            if (!draw_copies(pass, model, stage, 0, model->instances.count, err))
                return false;
    return true;
}

static int further_first(const void *a, const void *b) {
    return LV_ORDER(((const lv_blended_copy *)b)->depth, ((const lv_blended_copy *)a)->depth);
}

bool lv_model_pass_draw_blended(lv_model_pass *pass, lv_error *err) {
    lv_sort(pass->blended.items, pass->blended.count, sizeof(lv_blended_copy), further_first);
    for (size_t i = 0; i < pass->blended.count; i++)
        if (!draw_copies(pass, pass->blended.items[i].model, LV_STAGE_BLENDED, pass->blended.items[i].instance, 1, err))
            return false;
    return true;
}
