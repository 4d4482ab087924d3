// Queries on a server's content.
#include "formats/server/content.h"

#include <stdlib.h>

#include "formats/dat/ids.h"
#include "terrain/sampler.h"

lv_transform lv_server_transform(const lv_server_position *position) {
    const float *p = position->origin, *q = position->angles;
    return (lv_transform){{lv_dat_id_bx(position->cell) * LV_STANDARD_BLOCK + p[0],
                           lv_dat_id_by(position->cell) * LV_STANDARD_BLOCK + p[1], p[2]},
                          lv_quat_normalise((lv_quat){q[0], q[1], q[2], q[3]})};
}

void lv_server_content_free(lv_server_content *content) {
    lv_paths_free(&content->files);
    free(content->spawns);
    free(content->first_spawn);
    free(content->links.items);
    free(content->weenies.items);
    free(content->points.items);
    lv_sparse_array_free(&content->by_key);
    lv_hashmap_free(&content->by_wcid, NULL);
    lv_hashmap_free(&content->labels, NULL);
    lv_arena_free(&content->arena);
    *content = (lv_server_content){0};
}

const lv_spawn *lv_server_spawn(const lv_server_content *content, uint64_t key) {
    const uint32_t number = lv_sparse_array_get(&content->by_key, key);
    return number ? &content->spawns[number - 1] : NULL;
}

const lv_weenie *lv_server_weenie(const lv_server_content *content, uint32_t wcid) {
    return lv_hashmap_get(&content->by_wcid, wcid);
}

const lv_server_position *lv_server_destination(const lv_server_content *content, uint32_t wcid) {
    const lv_weenie *weenie = lv_server_weenie(content, wcid);
    return weenie && weenie->destination.cell ? &weenie->destination : NULL;
}

const char *lv_server_name_of(const lv_server_content *content, uint32_t wcid) {
    const lv_weenie *weenie = lv_server_weenie(content, wcid);
    const char *name = weenie ? weenie->name : lv_hashmap_get(&content->labels, wcid);
    return name ? name : "";
}

const lv_spawn *lv_server_spawns_in(const lv_server_content *content, uint32_t landblock, size_t *count) {
    *count = content->first_spawn[landblock + 1] - content->first_spawn[landblock];
    return content->spawns + content->first_spawn[landblock];
}

const lv_spawn_link *lv_server_links_from(const lv_server_content *content, const lv_spawn *parent, size_t *count) {
    const uint64_t key = lv_spawn_key(parent); // an encounter's is no guid, so it has no links
    size_t first = 0;
    for (size_t end = content->links.count; first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (content->links.items[middle].parent < key)
            first = middle + 1;
        else
            end = middle;
    }
    *count = 0;
    while (first + *count < content->links.count && content->links.items[first + *count].parent == key)
        ++*count;
    return *count ? content->links.items + first : NULL;
}
