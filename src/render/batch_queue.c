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
    draw_state draw_state;
    command command;
    size_t rank, group, index; // the sort key
} batch;

void lv_batch_queue_free(lv_batch_queue *queue) {
    glDeleteBuffers(2, (GLuint[]){queue->instance_buffer, queue->command_buffer});
    free(queue->batches.items);
    free(queue->commands.items);
    lv_hashmap_free(&queue->groups, NULL);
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

// Returns the index of the first batch with this state. Sorting by it keeps the batches roughly front to back.
static size_t group_of(lv_batch_queue *queue, const draw_state *state) {
    uint32_t words[sizeof *state / sizeof(uint32_t)];
    memcpy(words, state, sizeof words);
    uint64_t key = 0;
    for (size_t i = 0; i < LV_COUNT(words); i += 2)
        key = lv_hash(key + ((uint64_t)words[i] << 32 | words[i + 1]));
    const uintptr_t known = (uintptr_t)lv_hashmap_get(&queue->groups, key);
    queue->out_of_memory |=
        !known && !lv_hashmap_put(&queue->groups, key, (void *)(uintptr_t)(queue->batches.count + 1));
    return known ? known - 1 : queue->batches.count;
}

static void add_side(lv_batch_queue *queue, draw_state state, command remaining, lv_batch_order order) {
    // Blended back faces are drawn before front faces. Opaque ones are drawn after, so that the front wins a depth tie.
    const size_t rank = order == LV_BATCH_OPAQUE             ? 2 * state.variant + state.is_back
                        : order == LV_BATCH_BLENDED_UNSORTED ? 2 * LV_MODEL_VARIANTS + !state.is_back
                                                             : 2 * LV_MODEL_VARIANTS + 2;
    const size_t group = order >= LV_BATCH_BLENDED_SORTED ? 0 : group_of(queue, &state);
    const GLuint max_instances =
        queue->setup.is_software ? 1 + 3 * LV_SOFTWARE_BATCH / remaining.index_count : remaining.instance_count;
    for (command slice = remaining; remaining.instance_count;
         remaining.instance_count -= slice.instance_count, slice.first_instance += max_instances) {
        slice.instance_count = remaining.instance_count < max_instances ? remaining.instance_count : max_instances;
        const batch added = {state, slice, rank, group, queue->batches.count};
        queue->out_of_memory |= !LV_PUSH(&queue->batches, added);
    }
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
    if (m->has_back && remaining.index_count)
        add_side(queue, state, remaining, order);
    state.is_back = false;
    if (remaining.index_count)
        add_side(queue, state, remaining, order);
}

static int compare_batches(const void *first, const void *second) {
    const batch *a = first, *b = second;
    return a->rank != b->rank     ? LV_ORDER(a->rank, b->rank)
           : a->group != b->group ? LV_ORDER(a->group, b->group)
                                  : LV_ORDER(a->index, b->index);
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

static void upload(lv_batch_queue *queue, const lv_gpu_instance *instances, size_t count) {
    if (!queue->instance_buffer) {
        glGenBuffers(1, &queue->instance_buffer);
        glGenBuffers(1, &queue->command_buffer);
    }
    glBindVertexArray(queue->pool->vao);
    glBindBuffer(GL_ARRAY_BUFFER, queue->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *instances), instances, GL_STREAM_DRAW);
    bind_instance_attributes(0);
    for (size_t i = 0; i < queue->batches.count; i++)
        queue->commands.items[i] = queue->batches.items[i].command;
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

static bool have_same_state(const batch *a, const batch *b) {
    // NOLINTNEXTLINE(*-suspicious-memory-comparison,cert-*): no NaN or -0 counts
    return !memcmp(&a->draw_state, &b->draw_state, sizeof(draw_state));
}

static bool draw_batches(lv_batch_queue *queue, lv_lighting lighting, lv_error *err) {
    const batch *batches = queue->batches.items;
    const size_t max = queue->setup.is_software ? (size_t)3 * LV_SOFTWARE_BATCH : SIZE_MAX;
    for (size_t first = 0, end = 0; first < queue->batches.count; first = end) {
        size_t indices = 0;
        for (; end < queue->batches.count && indices < max && have_same_state(&batches[first], &batches[end]); end++)
            indices += (size_t)batches[end].command.index_count * batches[end].command.instance_count;
        const lv_program *program = use_program(queue, lighting, batches[first].draw_state.variant,
                                                batches[first].draw_state.emissive_texture, err);
        if (!program)
            return false;
        apply_state(program, &batches[first].draw_state, lighting);
        // An additive glow may be coplanar with the surface that emits it.
        const bool wins_ties = batches[first].draw_state.blend == LV_BLEND_ADD && lighting <= LV_LIGHTING_INDOORS;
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
    bool ok = (!queue->out_of_memory && LV_RESERVE(&queue->commands, queue->batches.count)) || lv_out_of_memory(err);
    if (ok && queue->batches.count) {
        lv_sort(queue->batches.items, queue->batches.count, sizeof(batch), compare_batches);
        upload(queue, instances, count);
        ok = draw_batches(queue, lighting, err);
        glDepthMask(GL_TRUE);
        glCullFace(GL_BACK);
        glEnable(GL_CULL_FACE);
    }
    queue->batches.count = 0;
    lv_hashmap_clear(&queue->groups);
    return ok;
}
