#include "terrain/quadtree.h"

#include <stdlib.h>
#include <string.h>

#include "os/thread.h"

enum {
    MAX_LEVELS = 18, // the top one spans 8 * 2^17 cells, which is LV_GRID_MAX_SIDE
    JOB_DEPTH = 4,   // each tile that is this many levels above the leaves is built by one thread
};

typedef struct node {
    float low, high, error; // low > high where there is no terrain
} node;

#define NO_TERRAIN ((node){INFINITY, -INFINITY, INFINITY})

typedef struct level {
    int x, y, cols, rows; // in tiles
    node *nodes;
} level;

struct lv_quadtree {
    lv_grid grid;
    lv_tile root;
    int bottom;            // the level of the leaves
    lv_block_range blocks; // that it covers, counted as tiles are
    level levels[MAX_LEVELS];
};

// A tile's samples and an error bound for each of its cells. Kept only while the tile's parent is being built.
typedef struct tile_errors {
    lv_patch patch;
    double error[LV_BLOCK_SIDE][LV_BLOCK_SIDE];
} tile_errors;

typedef struct builder {
    lv_quadtree *tree;
    const lv_heightfield *heightfield;
    int job_level;
    tile_errors *job_errors; // one for each tile of job_level
} builder;

static node *node_of(const lv_quadtree *tree, lv_tile tile) {
    const level *l = &tree->levels[tile.level];
    const int x = tile.x - l->x, y = tile.y - l->y;
    return x >= 0 && y >= 0 && x < l->cols && y < l->rows ? &l->nodes[(size_t)y * (size_t)l->cols + (size_t)x] : NULL;
}

static bool is_covered(const lv_quadtree *tree, lv_tile tile) {
    const lv_block_range all = tree->blocks;
    const int up = tile.level;
    return lv_block_range_contains(
        (lv_block_range){all.first_bx >> up, all.first_by >> up, all.last_bx >> up, all.last_by >> up},
        (lv_block){tile.x, tile.y});
}

static node build_leaf(const lv_heightfield *heightfield, lv_tile tile, tile_errors *out) {
    if (!lv_heightfield_patch(heightfield, tile, &out->patch))
        return NO_TERRAIN;
    const lv_height_span span = lv_patch_span(&out->patch, 0, 0, LV_BLOCK_SIDE);
    return (node){span.low, span.high, heightfield->samples.first || lv_patch_is_whole(&out->patch) ? 0 : INFINITY};
}

// The maximum vertical distance between one coarse cell and the 2 x 2 cells at (cx, cy) of `fine` that it replaces. Two
// piecewise-planar surfaces differ most at a vertex, or where an edge of one crosses an edge of the other. The coarse
// diagonal runs through the centres of two fine cells, whose own diagonals are assumed to cross it there.
static inline double deviation_in_whole_cell(const lv_patch *fine, int cx, int cy, lv_diagonal diagonal) {
    const double *south = &fine->z[cy][cx], *middle = &fine->z[cy + 1][cx], *north = &fine->z[cy + 2][cx];
    const int end = 2 * (diagonal == LV_SW_TO_NE), start = 2 - end; // the columns of the diagonal's corners
    const double along_rows =
        lv_max(fabs(south[0] + south[2] - 2 * south[1]), fabs(north[0] + north[2] - 2 * north[1]));
    const double along_cols =
        lv_max(fabs(south[0] + north[0] - 2 * middle[0]), fabs(south[2] + north[2] - 2 * middle[2]));
    const double from = south[start], to = north[end], mean = (from + to) / 2;
    const double crossings =
        lv_max(fabs(from + mean - south[1] - middle[start]), fabs(to + mean - north[1] - middle[end]));
    return lv_max(lv_max(along_rows, along_cols), lv_max(crossings, fabs(from + to - 2 * middle[1]))) / 2;
}

// The same for a cell that the edge of the map truncates, where the edges may cross anywhere. Between the vertices, the
// deviation can grow by at most the height of the crease along the coarse diagonal.
static double deviation_in_partial_cell(const lv_patch *fine, int cx, int cy, lv_diagonal diagonal) {
    const double z[LV_CORNERS] = {fine->z[cy][cx], fine->z[cy][cx + 2], fine->z[cy + 2][cx + 2], fine->z[cy + 2][cx]};
    const double width = fine->gx[cx + 2] - fine->gx[cx], depth = fine->gy[cy + 2] - fine->gy[cy];
    if (width == 0 || depth == 0)
        return 0;
    double deviation = 0;
    for (int j = cy; j <= cy + 2; j++) {
        for (int i = cx; i <= cx + 2; i++) {
            const double s = (fine->gx[i] - fine->gx[cx]) / width, t = (fine->gy[j] - fine->gy[cy]) / depth;
            deviation = lv_max(deviation, fabs(fine->z[j][i] - lv_pick_facet(diagonal, z, s, t).z));
        }
    }
    return deviation + fabs(z[LV_SW] + z[LV_NE] - z[LV_SE] - z[LV_NW]) / 2;
}

// Bounds the error of the 4 x 4 cells of `coarse` that replace one child, and returns the maximum. A cell's error is at
// most its deviation from the child plus the child's own error there.
static double bound_quarter_error(const tile_errors *fine, int fine_level, bool is_leaf, int quarter,
                                  tile_errors *coarse) {
    enum { HALF = LV_BLOCK_SIDE / 2 };
    const lv_patch *patch = &fine->patch;
    const int stride = 2 << fine_level;
    double worst = 0;
    for (int cy = 0; cy < LV_BLOCK_SIDE; cy += 2) {
        for (int cx = 0; cx < LV_BLOCK_SIDE; cx += 2) {
            const int x = (quarter & 1) * HALF + cx / 2, y = (quarter >> 1) * HALF + cy / 2;
            const lv_diagonal diagonal = lv_patch_diagonal(patch, cx, cy); // the coarse cell has the same first sample
            const bool whole =
                patch->gx[cx + 2] - patch->gx[cx] == stride && patch->gy[cy + 2] - patch->gy[cy] == stride;
            double error = whole ? deviation_in_whole_cell(patch, cx, cy, diagonal)
                                 : deviation_in_partial_cell(patch, cx, cy, diagonal);
            if (!is_leaf)
                error += lv_max(lv_max(fine->error[cy][cx], fine->error[cy][cx + 1]),
                                lv_max(fine->error[cy + 1][cx], fine->error[cy + 1][cx + 1]));
            coarse->error[y][x] = error;
            worst = lv_max(worst, error);
        }
    }
    return worst;
}

// Fills in the nodes of a tile and its descendants, depth first, so that only one tile_errors per level is alive.
static void build_subtree(const builder *b, lv_tile tile, tile_errors *out) {
    node *n = node_of(b->tree, tile);
    if (tile.level == 0 || tile.level == b->tree->bottom) {
        *n = build_leaf(b->heightfield, tile, out);
        return;
    }
    memset(out->error, 0, sizeof out->error);
    lv_heightfield_patch(b->heightfield, tile, &out->patch);
    *n = (node){INFINITY, -INFINITY, 0};
    for (int quarter = 0; quarter < 4; quarter++) {
        const lv_tile child = lv_tile_child(tile, quarter);
        const node *child_node = node_of(b->tree, child);
        if (!child_node)
            continue;
        if (!is_covered(b->tree, child)) {
            n->error = INFINITY;
            continue;
        }
        tile_errors scratch;
        const tile_errors *fine = &scratch;
        if (b->job_errors && child.level == b->job_level)
            fine = &b->job_errors[child_node - b->tree->levels[child.level].nodes];
        else
            build_subtree(b, child, &scratch);
        const double error = isinf(child_node->error)
                                 ? INFINITY
                                 : bound_quarter_error(fine, child.level, child.level == b->tree->bottom, quarter, out);
        *n = (node){(float)lv_min(n->low, child_node->low), (float)lv_max(n->high, child_node->high),
                    (float)lv_max(n->error, error)};
    }
}

static void build_job(void *context, int index) {
    const builder *b = context;
    const level *l = &b->tree->levels[b->job_level];
    const lv_tile tile = {b->job_level, l->x + index % l->cols, l->y + index / l->cols};
    if (is_covered(b->tree, tile))
        build_subtree(b, tile, &b->job_errors[index]);
}

static bool allocate_levels(lv_quadtree *tree) {
    const lv_block_range blocks = lv_grid_blocks(&tree->grid);
    for (int i = tree->bottom; i <= tree->root.level; i++) {
        const int side = 1 << (tree->root.level - i), x = tree->root.x * side, y = tree->root.y * side;
        const int cols = lv_clamp_int(((blocks.last_bx - blocks.first_bx) >> i) + 1 - x, 1, side),
                  rows = lv_clamp_int(((blocks.last_by - blocks.first_by) >> i) + 1 - y, 1, side);
        tree->levels[i] = (level){x, y, cols, rows, malloc((size_t)cols * (size_t)rows * sizeof(node))};
        if (!tree->levels[i].nodes)
            return false;
        for (size_t k = 0; k < (size_t)cols * (size_t)rows; k++)
            tree->levels[i].nodes[k] = NO_TERRAIN;
    }
    return true;
}

static bool build_nodes(lv_quadtree *tree, const lv_heightfield *heightfield) {
    builder b = {.tree = tree,
                 .heightfield = heightfield,
                 .job_level = lv_clamp_int(tree->bottom + JOB_DEPTH, 0, tree->root.level)};
    const int jobs = tree->levels[b.job_level].cols * tree->levels[b.job_level].rows;
    b.job_errors = jobs > 0 ? malloc((size_t)jobs * sizeof *b.job_errors) : NULL;
    if (!b.job_errors)
        return false;
    lv_parallel_for(jobs, build_job, &b);
    tile_errors root;
    if (tree->root.level > b.job_level)
        build_subtree(&b, lv_quadtree_root(tree), &root);
    free(b.job_errors);
    return true;
}

static lv_quadtree *build(const lv_heightfield *heightfield, lv_tile root, int bottom, lv_block_range blocks,
                          lv_error *err) {
    const lv_tile first = lv_grid_block_tile(&heightfield->grid, blocks.first_bx, blocks.first_by),
                  last = lv_grid_block_tile(&heightfield->grid, blocks.last_bx, blocks.last_by);
    lv_quadtree *tree = malloc(sizeof *tree);
    if (tree)
        *tree = (lv_quadtree){heightfield->grid, root, bottom, {first.x, first.y, last.x, last.y}};
    if (tree && allocate_levels(tree) && build_nodes(tree, heightfield))
        return tree;
    lv_quadtree_free(tree);
    lv_out_of_memory(err);
    return NULL;
}

lv_quadtree *lv_quadtree_build(const lv_heightfield *heightfield, lv_error *err) {
    return lv_quadtree_build_within(heightfield, lv_grid_blocks(&heightfield->grid), err);
}

lv_quadtree *lv_quadtree_build_within(const lv_heightfield *heightfield, lv_block_range blocks, lv_error *err) {
    return build(heightfield, lv_grid_root(&heightfield->grid), 0, blocks, err);
}

lv_quadtree *lv_quadtree_build_part(const lv_heightfield *heightfield, lv_tile root, int bottom, lv_error *err) {
    return build(heightfield, root, bottom, lv_grid_blocks(&heightfield->grid), err);
}

// A tile's error is at most its deviation from a child plus that child's error. The errors of single cells, which make
// the bound tighter in a new tree, have not been kept.
static node merge_children(const lv_quadtree *tree, const lv_heightfield *heightfield, lv_tile tile) {
    node merged = {INFINITY, -INFINITY, 0};
    for (int quarter = 0; quarter < 4; quarter++) {
        const lv_tile child = lv_tile_child(tile, quarter);
        const node *part = node_of(tree, child);
        if (!part)
            continue;
        tile_errors fine, unused;
        lv_heightfield_patch(heightfield, child, &fine.patch);
        const double deviation =
            isinf(part->error) ? 0 : bound_quarter_error(&fine, child.level, true, quarter, &unused);
        merged = (node){fminf(merged.low, part->low), fmaxf(merged.high, part->high),
                        (float)lv_max(merged.error, deviation + part->error)};
    }
    return merged;
}

void lv_quadtree_update(lv_quadtree *tree, const lv_heightfield *heightfield, lv_rect changed) {
    enum { EXACT_LEVEL = 2 }; // tiles up to this level are built again as at first
    const lv_block_range range = lv_grid_blocks_under(&tree->grid, changed);
    const builder b = {tree, heightfield};
    const int exact = lv_clamp_int(EXACT_LEVEL, 0, tree->root.level);
    for (int up = exact; up <= tree->root.level; up++) {
        for (int y = range.first_by >> up; y <= range.last_by >> up; y++) {
            for (int x = range.first_bx >> up; x <= range.last_bx >> up; x++) {
                const lv_tile tile = {up, x, y};
                tile_errors unused;
                if (up == exact)
                    build_subtree(&b, tile, &unused);
                else
                    *node_of(tree, tile) = merge_children(tree, heightfield, tile);
            }
        }
    }
}

void lv_quadtree_free(lv_quadtree *tree) {
    for (int i = 0; tree && i <= tree->root.level; i++)
        free(tree->levels[i].nodes);
    free(tree);
}

lv_tile lv_quadtree_root(const lv_quadtree *tree) {
    return tree->root;
}

bool lv_quadtree_bounds(const lv_quadtree *tree, lv_tile tile, lv_tile_bounds *bounds) {
    const node *n = node_of(tree, tile);
    if (!n || n->low > n->high)
        return false;
    *bounds = (lv_tile_bounds){lv_aabb_from_rect(lv_grid_tile_rect(&tree->grid, tile), n->low, n->high), n->error};
    return true;
}
