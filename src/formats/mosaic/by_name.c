// Joins tiles by the numbers in their paths. A set may be very large, so only a few of its tiles are opened.
#include "formats/mosaic/layouts.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/hashmap.h"
#include "core/text.h"
#include "formats/mosaic/names.h"

#define WEB_MERCATOR "EPSG:3857"
#define WEB_MERCATOR_WIDTH (2 * LV_PI * 6378137.0) // metres

enum { MAX_WEB_BUFFER = 4 };               // pixels by which a web tile may exceed a power of two
enum { MAX_PAIRS = 48, ENOUGH_PAIRS = 4 }; // of neighbours: how many are compared, and how many with relief suffice

// Two edges are one row if they differ by less than this fraction of the difference between neighbouring rows. Lossy
// formats and rounding keep them from being equal.
#define SAME_ROW 0.25

typedef struct axis {
    int first, last;     // tile numbers
    int size, last_size; // samples. Only the last tile may have another size
    int overlap;
    bool is_reversed;
} axis;

typedef struct name_job {
    const lv_layout_job *layout;
    int (*numbers)[2]; // x and y of each tile
    axis axes[2];
    lv_hashmap by_numbers; // to an element of `numbers`
} name_job;

static uint64_t key_of(int x, int y) {
    return (uint64_t)(uint32_t)x << 32 | (uint32_t)y;
}

static int size_at(const axis *a, int number) {
    return number == a->last ? a->last_size : a->size;
}

static double length_of(const axis *a) {
    return ((double)a->last - a->first) * (a->size - a->overlap) + a->last_size;
}

static int start_at(const axis *a, int number) {
    const int start = (number - a->first) * (a->size - a->overlap);
    return a->is_reversed ? (int)length_of(a) - start - size_at(a, number) : start;
}

// All tiles must have the first one's zoom, which is 0 unless they are web tiles.
static bool parse_names(name_job *job, bool (*parse)(const char *, lv_tile_name *), int *zoom, lv_error *err) {
    const lv_paths *paths = job->layout->paths;
    job->numbers = calloc(paths->count, sizeof *job->numbers);
    if (!job->numbers)
        return lv_out_of_memory(err);
    for (size_t i = 0; i < paths->count; i++) {
        lv_tile_name name;
        if (!parse(paths->items[i], &name))
            return LV_FAIL(err, LV_ERROR_UNSUPPORTED,
                           "%s cannot be joined to %s: tiles need coordinates, names such as Land_x0_y0.png, or paths "
                           "such as 12/2200/1343.png",
                           paths->items[i], paths->items[i == 0]);
        if (i && name.zoom != *zoom)
            return LV_FAIL(err, LV_ERROR_UNSUPPORTED, "%s and %s: differ in spacing, with zoom levels %d and %d",
                           paths->items[0], paths->items[i], *zoom, name.zoom);
        *zoom = name.zoom;
        job->numbers[i][0] = name.x;
        job->numbers[i][1] = name.y;
        if (!lv_hashmap_put(&job->by_numbers, key_of(name.x, name.y), job->numbers[i]))
            return lv_out_of_memory(err);
    }
    return true;
}

static void find_extent(name_job *job) {
    for (int k = 0; k < 2; k++) {
        const int size = k ? job->layout->header.rows : job->layout->header.cols;
        axis *a = &job->axes[k];
        *a = (axis){INT_MAX, INT_MIN, size, size};
        for (size_t i = 0; i < job->layout->paths->count; i++) {
            a->first = job->numbers[i][k] < a->first ? job->numbers[i][k] : a->first;
            a->last = job->numbers[i][k] > a->last ? job->numbers[i][k] : a->last;
        }
    }
}

static bool add_tiles(name_job *job, lv_error *err) {
    const lv_layout_job *layout = job->layout;
    const axis *x = &job->axes[0], *y = &job->axes[1];
    bool ok = lv_layout_set_size(layout, length_of(x), length_of(y), err);
    for (size_t i = 0; ok && i < layout->paths->count; i++) {
        const int *n = job->numbers[i];
        ok = lv_mosaic_add(layout->mosaic, layout->paths, i,
                           (lv_area){start_at(x, n[0]), start_at(y, n[1]), size_at(x, n[0]), size_at(y, n[1])}, err);
    }
    return ok;
}

static void free_job(name_job *job) {
    free(job->numbers);
    lv_hashmap_free(&job->by_numbers, NULL);
}

// ---- Numbered tiles

// The first tile that opens gives the size of the last column or row, or of the others.
static void measure_tiles(name_job *job, int k, bool is_last) {
    const lv_layout_job *layout = job->layout;
    axis *a = &job->axes[k];
    if ((job->numbers[layout->first][k] == a->last) == is_last)
        return;
    for (size_t i = layout->first; i < layout->paths->count; i++) {
        lv_tile_header header;
        if ((job->numbers[i][k] == a->last) == is_last &&
            layout->reader->describe(layout->reader->context, i, &header, &(lv_error){0})) {
            *(is_last ? &a->last_size : &a->size) = k ? header.rows : header.cols;
            free(header.crs);
            return;
        }
    }
}

// Sums of differences: between the two edges at a seam, and between each edge and the row behind it.
typedef struct seam_evidence {
    double across, within;
    int pairs; // that have relief
} seam_evidence;

// Reads the first or the last two columns of a tile, or with `k` = 1 rows.
static bool read_edge(const name_job *job, const int *numbers, int k, bool is_last, double *values) {
    const lv_tile_reader *reader = job->layout->reader;
    const int cols = size_at(&job->axes[0], numbers[0]), rows = size_at(&job->axes[1], numbers[1]);
    const lv_area area =
        k ? (lv_area){0, is_last ? rows - 2 : 0, cols, 2} : (lv_area){is_last ? cols - 2 : 0, 0, 2, rows};
    return (k ? rows : cols) >= 2 &&
           reader->read(reader->context, (size_t)(numbers - job->numbers[0]) / 2, area, values, &(lv_error){0});
}

static void compare_edges(const name_job *job, const int *before, const int *after, int k, seam_evidence *evidence) {
    const size_t length = (size_t)size_at(&job->axes[!k], before[!k]), step = k ? 1 : 2, next = k ? length : 1;
    double *a = calloc(4 * length, sizeof *a), *b = a ? a + 2 * length : NULL;
    const double earlier = evidence->across + evidence->within;
    const bool is_read = a && read_edge(job, before, k, true, a) && read_edge(job, after, k, false, b);
    for (size_t i = 0; is_read && i < length * step; i += step) {
        const double across = fabs(a[i + next] - b[i]), within = fabs(a[i] - a[i + next]) + fabs(b[i] - b[i + next]);
        evidence->across += isnan(within) ? 0 : across;
        evidence->within += isnan(within) ? 0 : within / 2;
    }
    evidence->pairs += evidence->across + evidence->within > earlier;
    free(a);
}

// Compares neighbours along one axis, from all over the set. With `is_reversed`, higher numbers come first.
static seam_evidence weigh_seams(const name_job *job, int k, bool is_reversed) {
    const size_t count = job->layout->paths->count, step = 1 + count / MAX_PAIRS;
    seam_evidence evidence = {0};
    int tried = 0;
    for (size_t start = 0; start < step; start++) {
        for (size_t i = start; i < count && tried < MAX_PAIRS && evidence.pairs < ENOUGH_PAIRS; i += step) {
            const int *own = job->numbers[i], *next = lv_hashmap_get(&job->by_numbers, key_of(own[0] + !k, own[1] + k));
            if (next)
                compare_edges(job, is_reversed ? next : own, is_reversed ? own : next, k, &evidence);
            tried += next != NULL;
        }
    }
    return evidence;
}

static bool is_shared(seam_evidence evidence) {
    return evidence.across < SAME_ROW * evidence.within;
}

// y grows southward, unless the edges match only the other way round. Where all seams are level, an odd size suggests
// shared edges, as in the 1025 x 1025 tiles of game engines.
static void find_shared_edges(name_job *job) {
    const seam_evidence x = weigh_seams(job, 0, false), south = weigh_seams(job, 1, false);
    const bool may_be_reversed = south.pairs && !is_shared(south) && (!x.pairs || is_shared(x));
    const seam_evidence north = may_be_reversed ? weigh_seams(job, 1, true) : (seam_evidence){0};
    const seam_evidence decisive = x.pairs ? x : is_shared(north) ? north : south;
    const int overlap = decisive.pairs ? is_shared(decisive) : job->axes[0].size > 1 && job->axes[0].size % 2;
    job->axes[0].overlap = overlap && job->axes[0].size > 1;
    job->axes[1].overlap = overlap && job->axes[1].size > 1;
    job->axes[1].is_reversed = is_shared(north);
    snprintf(job->layout->mosaic->assumed, sizeof job->layout->mosaic->assumed,
             "the tiles are joined by their names, with y growing %s, and by their %s they %s",
             is_shared(north) ? "northward" : "southward", decisive.pairs ? "samples" : "size",
             overlap ? "share their edge rows" : "share no edge row");
}

bool lv_layout_by_number(const lv_layout_job *job, lv_error *err) {
    name_job names = {job};
    bool ok = parse_names(&names, lv_tile_name_numbered, &(int){0}, err);
    if (ok) {
        find_extent(&names);
        for (int i = 0; i < 4; i++)
            measure_tiles(&names, i / 2, i % 2);
        find_shared_edges(&names);
    }
    ok = ok && add_tiles(&names, err);
    free_job(&names);
    return ok;
}

// ---- Web tiles

static void close_antimeridian(name_job *job, int zoom) {
    const int turn = 1 << zoom, width = job->axes[0].last - job->axes[0].first;
    int west = turn, east = -1; // the last tile of the western hemisphere, and the first of the eastern
    for (size_t i = 0; i < job->layout->paths->count; i++) {
        const int x = job->numbers[i][0];
        west = x < turn / 2 && (west == turn || x > west) ? x : west;
        east = x >= turn / 2 && (east < 0 || x < east) ? x : east;
    }
    for (size_t i = 0; west < turn && east >= 0 && west + turn - east < width && i < job->layout->paths->count; i++)
        job->numbers[i][0] += job->numbers[i][0] < turn / 2 ? turn : 0;
    find_extent(job);
}

// Some services add a buffer around each tile, or repeat an edge: their tiles have 257, 260 or 514 pixels.
bool lv_layout_web_tiles(const lv_layout_job *job, lv_error *err) {
    lv_mosaic *mosaic = job->mosaic;
    name_job names = {job};
    int zoom = 0;
    const int size = job->header.cols, excess = size - (1 << ilogb(size));
    const int overlap = size > 64 && excess <= MAX_WEB_BUFFER ? excess : 0;
    bool ok =
        (size == job->header.rows || LV_FAIL(err, LV_ERROR_UNSUPPORTED, "%s: is named as a web tile, but is not square",
                                             job->paths->items[job->first])) &&
        parse_names(&names, lv_tile_name_web, &zoom, err);
    if (ok) {
        find_extent(&names);
        close_antimeridian(&names, zoom);
        names.axes[0].overlap = names.axes[1].overlap = overlap;
        const double tile = ldexp(WEB_MERCATOR_WIDTH, -zoom), pixel = tile / (size - overlap),
                     edge = (WEB_MERCATOR_WIDTH + overlap * pixel) / 2;
        mosaic->geotransform = (lv_geotransform){
            {names.axes[0].first * tile - edge, edge - names.axes[1].first * tile}, {pixel, 0}, {0, -pixel}};
        mosaic->crs = lv_text_copy(WEB_MERCATOR);
        snprintf(mosaic->assumed, sizeof mosaic->assumed,
                 "the tiles are web tiles of zoom %d, with y growing southward, and %s", zoom,
                 overlap ? "share their edge rows" : "share no edge row");
    }
    ok = ok && (mosaic->crs || lv_out_of_memory(err)) && add_tiles(&names, err);
    free_job(&names);
    return ok;
}
