#include "render/batch_queue.h"

#include <stdlib.h>
#include <string.h>

#include "core/hash.h"

// The state that must be constant within a draw call. It has no padding, so that its bytes can be compared.
typedef struct look {
    uint32_t stage, texture, detail, emissive_texture;
    lv_rgba emissive;
    uint32_t is_back, is_two_sided, blend, inverse_alpha;
    float glow, cutoff, detail_repeats;
} look;

// The layout that glMultiDrawElementsIndirect reads.
typedef struct lv_batch_command {
    GLuint index_count, copy_count, first_index, first_vertex, first_copy;
} command;

typedef struct lv_batch {
    look look;
    command command;
    size_t rank, group, number; // the sort key
} run;

void lv_batch_queue_free(lv_batch_queue *queue) {
    glDeleteBuffers(2, (GLuint[]){queue->instance_buffer, queue->command_buffer});
    free(queue->runs.items);
    free(queue->commands.items);
    lv_hashmap_free(&queue->groups, NULL);
}

static const lv_program *use_program(const lv_batch_queue *queue, lv_lighting lighting, lv_model_variant variant,
                                     bool is_emissive, lv_error *err) {
    static const char *const lightings[LV_LIGHTINGS] = {"OUTDOORS", "INDOORS", "SKY", "WIRE", "CASTER"};
    static const char *const stages[LV_MODEL_VARIANTS] = {"SOLID", "DETAILED", "CUT_OUT", "BLENDED"};
    return lv_programs_use(&queue->setup, lighting == LV_LIT_AS_CASTER ? "shadow_caster" : "model",
                           LV_VARIANTS(lightings[lighting], stages[variant], is_emissive ? "EMISSIVE" : NULL), err);
}

const lv_program *lv_batch_queue_program(const lv_batch_queue *queue, lv_lighting lighting, lv_model_variant variant,
                                         lv_error *err) {
    return use_program(queue, lighting, variant, false, err);
}

// Returns the index of the first batch with this state. Sorting by it keeps the batches roughly front to back.
static size_t group_of(lv_batch_queue *queue, const look *l) {
    uint32_t words[sizeof *l / sizeof(uint32_t)];
    memcpy(words, l, sizeof words);
    uint64_t key = 0;
    for (size_t i = 0; i < LV_COUNT(words); i += 2)
        key = lv_hash(key + ((uint64_t)words[i] << 32 | words[i + 1]));
    const uintptr_t known = (uintptr_t)lv_hashmap_get(&queue->groups, key);
    queue->out_of_memory |= !known && !lv_hashmap_put(&queue->groups, key, (void *)(uintptr_t)(queue->runs.count + 1));
    return known ? known - 1 : queue->runs.count;
}

static void add_side(lv_batch_queue *queue, look l, command whole, lv_batch_order order) {
    // Blended back faces are drawn before front faces. Opaque ones are drawn after, so that the front wins a depth tie.
    const size_t rank = order == LV_BATCH_OPAQUE  ? 2 * l.stage + l.is_back
                        : order == LV_BATCH_SPECK ? 2 * LV_MODEL_VARIANTS + !l.is_back
                                                  : 2 * LV_MODEL_VARIANTS + 2;
    const size_t group = order == LV_BATCH_IN_ORDER ? 0 : group_of(queue, &l);
    const GLuint at_once = queue->setup.is_software ? 1 + 3 * LV_SOFTWARE_BATCH / whole.index_count : whole.copy_count;
    for (command some = whole; whole.copy_count; whole.copy_count -= some.copy_count, some.first_copy += at_once) {
        some.copy_count = whole.copy_count < at_once ? whole.copy_count : at_once;
        const run added = {l, some, rank, group, queue->runs.count};
        queue->out_of_memory |= !LV_PUSH(&queue->runs, added);
    }
}

// Lighting is per vertex, so the back faces, which need flipped normals, are a separate batch.
void lv_batch_queue_add(lv_batch_queue *queue, const lv_gpu_mesh *mesh, const lv_gpu_submesh *submesh, lv_span copies,
                        lv_batch_order order) {
    const lv_material *m = &submesh->material;
    const lv_model_variant variant = order != LV_BATCH_OPAQUE ? LV_VARIANT_BLENDED
                                     : m->cutoff > 0          ? LV_VARIANT_ALPHA_TEST
                                     : submesh->detail        ? LV_VARIANT_DETAILED
                                                              : LV_VARIANT_OPAQUE;
    look l = {variant,          submesh->base.name,
              submesh->detail,  submesh->emissive.name,
              m->emissive,      true,
              m->two_sided,     m->blend,
              m->inverse_alpha, m->glow,
              m->cutoff,        submesh->detail ? m->detail_repeats : 0};
    const command whole = {(GLuint)submesh->indices.count, (GLuint)copies.count,
                           (GLuint)(mesh->place.indices.first + submesh->indices.first),
                           (GLuint)mesh->place.vertices.first, (GLuint)copies.first};
    if (m->has_back && whole.index_count)
        add_side(queue, l, whole, order);
    l.is_back = false;
    if (whole.index_count)
        add_side(queue, l, whole, order);
}

static int in_drawing_order(const void *first, const void *second) {
    const run *a = first, *b = second;
    return a->rank != b->rank     ? LV_ORDER(a->rank, b->rank)
           : a->group != b->group ? LV_ORDER(a->group, b->group)
                                  : LV_ORDER(a->number, b->number);
}

static void point_at_instances(size_t first) {
    static const lv_gl_attribute attributes[] = {
        {4, GL_FLOAT, false, offsetof(lv_gpu_instance, rows[0])},
        {4, GL_FLOAT, false, offsetof(lv_gpu_instance, rows[1])},
        {4, GL_FLOAT, false, offsetof(lv_gpu_instance, rows[2])},
        {4, GL_FLOAT, false, offsetof(lv_gpu_instance, kind)}, // and the three members after it
    };
    lv_gl_instance_attributes(LV_INSTANCE_LOCATION, attributes, LV_COUNT(attributes), sizeof(lv_gpu_instance),
                              first * sizeof(lv_gpu_instance));
}

static void upload(lv_batch_queue *queue, const lv_gpu_instance *instances, size_t count) {
    if (!queue->instance_buffer) {
        glGenBuffers(1, &queue->instance_buffer);
        glGenBuffers(1, &queue->command_buffer);
    }
    glBindVertexArray(queue->pool->layout);
    glBindBuffer(GL_ARRAY_BUFFER, queue->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *instances), instances, GL_STREAM_DRAW);
    point_at_instances(0);
    for (size_t i = 0; i < queue->runs.count; i++)
        queue->commands.items[i] = queue->runs.items[i].command;
    if (queue->setup.has_indirect) {
        glBindBuffer(GL_DRAW_INDIRECT_BUFFER, queue->command_buffer);
        glBufferData(GL_DRAW_INDIRECT_BUFFER, (GLsizeiptr)(queue->runs.count * sizeof(command)), queue->commands.items,
                     GL_STREAM_DRAW);
    }
}

static void set_look(const lv_program *program, const look *l, lv_lighting lighting) {
    const bool by_alpha = l->blend == LV_BLEND_ALPHA || l->blend == LV_BLEND_ADD_BY_ALPHA;
    lv_gl_bind(LV_UNIT_TEXTURE, GL_TEXTURE_2D_ARRAY, l->texture);
    if (l->detail) {
        lv_gl_bind(LV_UNIT_DETAIL, GL_TEXTURE_2D_ARRAY, l->detail);
        lv_program_set_float(program, "u_detail_repeats", l->detail_repeats);
    }
    if (l->emissive_texture) {
        lv_gl_bind(LV_UNIT_EMISSIVE, GL_TEXTURE_2D_ARRAY, l->emissive_texture);
        lv_program_set_vec3(program, "u_emissive", lv_rgba_fractions(l->emissive));
    }
    lv_program_set_float(program, "u_glow", l->glow);
    lv_program_set_float(program, "u_cutoff", l->cutoff);
    lv_program_set_float(program, "u_is_back", l->is_back);
    lv_program_set_vec3(program, "u_blend",
                        (lv_vec3){by_alpha * (l->inverse_alpha ? -1 : 1), !by_alpha || l->inverse_alpha,
                                  l->blend == LV_BLEND_OPAQUE || l->blend == LV_BLEND_ALPHA});
    glDepthMask(lighting != LV_LIT_AS_SKY && lighting != LV_LIT_AS_WIRE &&
                (l->stage != LV_VARIANT_BLENDED || l->cutoff > 0));
    glCullFace(l->is_back ? GL_FRONT : GL_BACK);
    (l->is_two_sided ? glDisable : glEnable)(GL_CULL_FACE);
}

static void draw_commands(const lv_batch_queue *queue, lv_span span, size_t indices) {
    if (queue->setup.has_indirect) {
        glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, (const void *)(span.first * sizeof(command)),
                                    (GLsizei)span.count, 0);
        lv_gl_count_draw(&queue->setup, span.count, indices / 3);
        return;
    }
    for (const command *c = queue->commands.items + span.first; span.count--; c++) {
        point_at_instances(c->first_copy); // GL 3.3 cannot start a draw at a given instance
        glDrawElementsInstancedBaseVertex(GL_TRIANGLES, (GLsizei)c->index_count, GL_UNSIGNED_INT,
                                          (const void *)(c->first_index * sizeof(uint32_t)), (GLsizei)c->copy_count,
                                          (GLint)c->first_vertex);
        lv_gl_count_draw(&queue->setup, 1, (size_t)c->index_count / 3 * c->copy_count);
    }
}

static bool look_alike(const run *a, const run *b) {
    // NOLINTNEXTLINE(*-suspicious-memory-comparison,cert-*): no NaN or -0 counts
    return !memcmp(&a->look, &b->look, sizeof(look));
}

static bool draw_runs(lv_batch_queue *queue, lv_lighting lighting, lv_error *err) {
    const run *runs = queue->runs.items;
    const size_t max = queue->setup.is_software ? (size_t)3 * LV_SOFTWARE_BATCH : SIZE_MAX;
    for (size_t first = 0, end = 0; first < queue->runs.count; first = end) {
        size_t indices = 0;
        for (; end < queue->runs.count && indices < max && look_alike(&runs[first], &runs[end]); end++)
            indices += (size_t)runs[end].command.index_count * runs[end].command.copy_count;
        const lv_program *program =
            use_program(queue, lighting, runs[first].look.stage, runs[first].look.emissive_texture, err);
        if (!program)
            return false;
        set_look(program, &runs[first].look, lighting);
        // An additive glow may be coplanar with the surface that emits it.
        const bool wins_ties = runs[first].look.blend == LV_BLEND_ADD && lighting <= LV_LIT_INDOORS;
        if (wins_ties)
            glDepthFunc(GL_GEQUAL);
        draw_commands(queue, (lv_span){first, end - first}, indices);
        if (wins_ties)
            glDepthFunc(GL_GREATER);
    }
    return true;
}

bool lv_batch_queue_draw(lv_batch_queue *queue, lv_lighting lighting, const lv_gpu_instance *instances, size_t count,
                         lv_error *err) {
    bool ok = (!queue->out_of_memory && LV_RESERVE(&queue->commands, queue->runs.count)) || lv_out_of_memory(err);
    if (ok && queue->runs.count) {
        lv_sort(queue->runs.items, queue->runs.count, sizeof(run), in_drawing_order);
        upload(queue, instances, count);
        ok = draw_runs(queue, lighting, err);
        glDepthMask(GL_TRUE);
        glCullFace(GL_BACK);
        glEnable(GL_CULL_FACE);
    }
    queue->runs.count = 0;
    lv_hashmap_clear(&queue->groups);
    return ok;
}
