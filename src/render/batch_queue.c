#include "render/batch_queue.h"

#include <stdlib.h>
#include <string.h>

#include "core/hash.h"

// The state that must be constant within a draw call. It has no padding, so that its bytes can be compared.
typedef struct draw_state {
    uint32_t variant, texture, detail, emissive_texture;
    lv_rgba emissive;
    uint32_t is_back, is_two_sided, blend, inverse_alpha, writes_depth, unused;
    float glow, cutoff, detail_repeats;
    float scroll[2]; // the offset of the texture coordinates
} draw_state;

// The layout that glMultiDrawElementsIndirect reads.
typedef struct lv_batch_command {
    GLuint index_count, instance_count, first_index, first_vertex, first_instance;
} command;

typedef struct lv_batch {
    command command;
    size_t group;
} batch;

typedef struct lv_state_group {
    draw_state draw_state;
    int rank;         // groups are drawn by rank, and then in the order of their first batches: roughly front to back
    lv_span commands; // the range is known once the queue is sorted
} state_group;

enum { SORTED_RANK = 2 * LV_MODEL_VARIANTS + 2 }; // the last

void lv_batch_queue_free(lv_batch_queue *queue) {
    glDeleteBuffers(2, (GLuint[]){queue->instance_buffer, queue->command_buffer});
    free(queue->batches.items);
    free(queue->commands.items);
    free(queue->groups.items);
    lv_hashmap_free(&queue->group_numbers, NULL);
}

static const lv_program *use_program(const lv_batch_queue *queue, lv_lighting lighting, lv_model_variant variant,
                                     bool is_emissive, lv_error *err) {
    static const char *const lightings[LV_LIGHTINGS] = {"OUTDOORS", "INDOORS", "SKY", "WIRE", "CASTER"};
    static const char *const variants[LV_MODEL_VARIANTS] = {"SOLID", "DETAILED", "ALPHA_TEST", "BLENDED"};
    return lv_programs_use(&queue->setup, lighting == LV_LIGHTING_SHADOW_CASTER ? "shadow_caster" : "model",
                           LV_VARIANTS(lightings[lighting], variants[variant], is_emissive ? "EMISSIVE" : NULL), err);
}

const lv_program *lv_batch_queue_program(const lv_batch_queue *queue, lv_lighting lighting, lv_model_variant variant,
                                         lv_error *err) {
    return use_program(queue, lighting, variant, false, err);
}

static bool group_has(const lv_batch_queue *queue, size_t index, const draw_state *state, int rank) {
    return index < queue->groups.count && queue->groups.items[index].rank == rank &&
           // NOLINTNEXTLINE(*-suspicious-memory-comparison,cert-*): no NaN or -0 counts
           !memcmp(&queue->groups.items[index].draw_state, state, sizeof *state);
}

// A sorted batch can join only the last group. Returns false when memory ran out.
static bool choose_group(lv_batch_queue *queue, const draw_state *state, int rank) {
    if (rank == SORTED_RANK)
        queue->last_group = queue->groups.count - 1;
    if (group_has(queue, queue->last_group, state, rank))
        return true;
    const uint64_t key = lv_hash_words((uint64_t)rank, state, sizeof *state);
    if (rank != SORTED_RANK)
        queue->last_group = (uintptr_t)lv_hashmap_get(&queue->group_numbers, key) - 1;
    if (group_has(queue, queue->last_group, state, rank))
        return true;
    queue->last_group = queue->groups.count;
    return LV_PUSH(&queue->groups, (state_group){*state, rank}) &&
           lv_hashmap_put(&queue->group_numbers, key, (void *)(uintptr_t)queue->groups.count);
}

static bool add_side(lv_batch_queue *queue, const draw_state *state, command remaining, lv_batch_order order) {
    // Blended back faces are drawn before front faces. Opaque ones are drawn after, so that the front wins a depth tie.
    const int rank = order == LV_BATCH_OPAQUE             ? (int)(2 * state->variant + state->is_back)
                     : order == LV_BATCH_BLENDED_UNSORTED ? 2 * LV_MODEL_VARIANTS + !state->is_back
                                                          : SORTED_RANK;
    if (!choose_group(queue, state, rank))
        return false;
    const GLuint max_instances =
        queue->setup.is_software ? 1 + 3 * LV_SOFTWARE_BATCH / remaining.index_count : remaining.instance_count;
    for (command slice = remaining; remaining.instance_count;
         remaining.instance_count -= slice.instance_count, slice.first_instance += max_instances) {
        slice.instance_count = remaining.instance_count < max_instances ? remaining.instance_count : max_instances;
        if (!LV_PUSH(&queue->batches, (batch){slice, queue->last_group}))
            return false;
        queue->groups.items[queue->last_group].commands.count++;
    }
    return true;
}

// Lighting is per vertex, so the back faces, which need flipped normals, are a separate batch.
void lv_batch_queue_add(lv_batch_queue *queue, const lv_gpu_mesh *mesh, const lv_gpu_submesh *submesh,
                        lv_span instance_range, lv_batch_order order) {
    const lv_material *m = &submesh->material;
    const lv_vec2 scroll = lv_material_scroll_at(m, queue->clock);
    const lv_model_variant variant = order != LV_BATCH_OPAQUE ? LV_VARIANT_BLENDED
                                     : m->cutoff > 0          ? LV_VARIANT_ALPHA_TEST
                                     : submesh->detail        ? LV_VARIANT_DETAILED
                                                              : LV_VARIANT_OPAQUE;
    draw_state state = {.variant = variant,
                        .texture = submesh->base.name,
                        .detail = submesh->detail,
                        .emissive_texture = submesh->emissive.name,
                        .emissive = m->emissive,
                        .is_back = true,
                        .is_two_sided = m->two_sided,
                        .blend = m->blend,
                        .inverse_alpha = m->inverse_alpha,
                        .writes_depth = order == LV_BATCH_OPAQUE || (m->cutoff > 0 && order != LV_BATCH_PARTICLES),
                        .glow = m->glow,
                        .cutoff = m->cutoff,
                        .detail_repeats = submesh->detail ? m->detail_repeats : 0,
                        .scroll = {(float)scroll.x, (float)scroll.y}};
    const command remaining = {(GLuint)submesh->indices.count, (GLuint)instance_range.count,
                               (GLuint)(mesh->range.indices.first + submesh->indices.first),
                               (GLuint)mesh->range.vertices.first, (GLuint)instance_range.first};
    queue->out_of_memory |= m->has_back && remaining.index_count && !add_side(queue, &state, remaining, order);
    state.is_back = false;
    queue->out_of_memory |= remaining.index_count && !add_side(queue, &state, remaining, order);
}

// A counting sort of the batches' commands by their groups.
static void sort_commands(lv_batch_queue *queue) {
    state_group *groups = queue->groups.items;
    size_t next = 0;
    for (size_t i = 0; i < queue->groups.count; i++) {
        next += groups[i].commands.count;
        groups[i].commands.first = next;
    }
    for (size_t i = queue->batches.count; i--;)
        queue->commands.items[--groups[queue->batches.items[i].group].commands.first] = queue->batches.items[i].command;
}

static void bind_instance_attributes(size_t first) {
    static const lv_gl_attribute attributes[] = {
        {4, GL_FLOAT, false, offsetof(lv_gpu_instance, rows[0])},
        {4, GL_FLOAT, false, offsetof(lv_gpu_instance, rows[1])},
        {4, GL_FLOAT, false, offsetof(lv_gpu_instance, rows[2])},
        {4, GL_FLOAT, false, offsetof(lv_gpu_instance, kind)}, // and the three members after it
        {3, GL_FLOAT, false, offsetof(lv_gpu_instance, shading)},
    };
    lv_gl_instance_attributes(LV_INSTANCE_LOCATION, attributes, LV_COUNT(attributes), sizeof(lv_gpu_instance),
                              first * sizeof(lv_gpu_instance));
}

void lv_batch_queue_set_instances(lv_batch_queue *queue, const lv_gpu_instance *instances, size_t count) {
    if (!queue->instance_buffer) {
        glGenBuffers(1, &queue->instance_buffer);
        glGenBuffers(1, &queue->command_buffer);
    }
    glBindBuffer(GL_ARRAY_BUFFER, queue->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *instances), instances, GL_STREAM_DRAW);
}

static void bind_buffers(const lv_batch_queue *queue) {
    glBindVertexArray(queue->pool->vao);
    glBindBuffer(GL_ARRAY_BUFFER, queue->instance_buffer);
    bind_instance_attributes(0);
    if (queue->setup.has_indirect) {
        glBindBuffer(GL_DRAW_INDIRECT_BUFFER, queue->command_buffer);
        glBufferData(GL_DRAW_INDIRECT_BUFFER, (GLsizeiptr)(queue->batches.count * sizeof(command)),
                     queue->commands.items, GL_STREAM_DRAW);
    }
}

static void apply_state(const lv_program *program, const draw_state *state, lv_lighting lighting) {
    const bool by_alpha = state->blend == LV_BLEND_ALPHA || state->blend == LV_BLEND_ADD_BY_ALPHA;
    lv_gl_bind(LV_UNIT_TEXTURE, GL_TEXTURE_2D_ARRAY, state->texture);
    if (state->detail) {
        lv_gl_bind(LV_UNIT_DETAIL, GL_TEXTURE_2D_ARRAY, state->detail);
        lv_program_set_float(program, "u_detail_repeats", state->detail_repeats);
    }
    if (state->emissive_texture) {
        lv_gl_bind(LV_UNIT_EMISSIVE, GL_TEXTURE_2D_ARRAY, state->emissive_texture);
        lv_program_set_vec3(program, "u_emissive", lv_rgba_fractions(state->emissive));
    }
    lv_program_set_vec2(program, "u_scroll", (lv_vec2){state->scroll[0], state->scroll[1]});
    lv_program_set_float(program, "u_glow", state->glow);
    lv_program_set_float(program, "u_cutoff", state->cutoff);
    lv_program_set_float(program, "u_is_back", state->is_back);
    lv_program_set_vec3(program, "u_blend",
                        (lv_vec3){by_alpha * (state->inverse_alpha ? -1 : 1), !by_alpha || state->inverse_alpha,
                                  state->blend == LV_BLEND_OPAQUE || state->blend == LV_BLEND_ALPHA});
    glDepthMask(lighting != LV_LIGHTING_SKY && lighting != LV_LIGHTING_WIREFRAME && state->writes_depth);
    glCullFace(state->is_back ? GL_FRONT : GL_BACK);
    (state->is_two_sided ? glDisable : glEnable)(GL_CULL_FACE);
}

static void draw_commands(const lv_batch_queue *queue, lv_span span, size_t indices) {
    if (queue->setup.has_indirect) {
        glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, (const void *)(span.first * sizeof(command)),
                                    (GLsizei)span.count, 0);
        lv_gl_count_draw(&queue->setup, span.count, indices / 3);
        return;
    }
    for (const command *c = queue->commands.items + span.first; span.count--; c++) {
        bind_instance_attributes(c->first_instance); // GL 3.3 cannot start a draw at a given instance
        glDrawElementsInstancedBaseVertex(GL_TRIANGLES, (GLsizei)c->index_count, GL_UNSIGNED_INT,
                                          (const void *)(c->first_index * sizeof(uint32_t)), (GLsizei)c->instance_count,
                                          (GLint)c->first_vertex);
        lv_gl_count_draw(&queue->setup, 1, (size_t)c->index_count / 3 * c->instance_count);
    }
}

static bool draw_group(const lv_batch_queue *queue, const state_group *group, lv_lighting lighting, lv_error *err) {
    const draw_state *state = &group->draw_state;
    const lv_program *program = use_program(queue, lighting, state->variant, state->emissive_texture, err);
    if (!program)
        return false;
    apply_state(program, state, lighting);
    // An additive glow may be coplanar with the surface that emits it.
    const bool wins_ties = state->blend == LV_BLEND_ADD && lighting <= LV_LIGHTING_INDOORS;
    if (wins_ties)
        glDepthFunc(GL_GEQUAL);
    const command *commands = queue->commands.items;
    const size_t max = queue->setup.is_software ? (size_t)3 * LV_SOFTWARE_BATCH : SIZE_MAX;
    for (size_t first = group->commands.first, last = first + group->commands.count, end = first; first < last;
         first = end) {
        size_t indices = 0;
        for (; end < last && indices < max; end++)
            indices += (size_t)commands[end].index_count * commands[end].instance_count;
        draw_commands(queue, (lv_span){first, end - first}, indices);
    }
    if (wins_ties)
        glDepthFunc(GL_GREATER);
    return true;
}

bool lv_batch_queue_draw(lv_batch_queue *queue, lv_lighting lighting, lv_error *err) {
    bool ok = (!queue->out_of_memory && LV_RESERVE(&queue->commands, queue->batches.count)) || lv_out_of_memory(err);
    if (ok && queue->batches.count) {
        sort_commands(queue);
        bind_buffers(queue);
        for (int rank = 0; rank <= SORTED_RANK; rank++)
            for (size_t i = 0; ok && i < queue->groups.count; i++)
                ok = queue->groups.items[i].rank != rank || draw_group(queue, &queue->groups.items[i], lighting, err);
        glDepthMask(GL_TRUE);
        glCullFace(GL_BACK);
        glEnable(GL_CULL_FACE);
    }
    queue->batches.count = queue->groups.count = 0;
    lv_hashmap_clear(&queue->group_numbers);
    return ok;
}
