#include "formats/heightmap/tiles/source.h"

#include <stdlib.h>
#include <string.h>

#include "formats/heightmap/tiles/tile_file.h"
#include "os/thread.h"

enum { PIECES = 9 }; // a tile's middle, its four edges and its four corners

// The part of a lattice that lies in one area of the mosaic.
typedef struct piece {
    lv_area area;
    int col, row; // where its samples go in the block
    lv_samples samples;
    double offset, scale; // from its samples to the block's
} piece;

typedef struct tile_read {
    lv_mosaic_tile *tile;
    piece pieces[PIECES]; // in most cases only the first, which is the whole tile
    bool ok;
    lv_error err;
} tile_read;

typedef struct read_job {
    const lv_tile_source *source;
    const lv_lattice *lattice;
    tile_read reads[LV_MAX_THREADS];
} read_job;

// The index of the first number that is not less than `value`.
static int search(const int *numbers, int count, int value) {
    int low = 0;
    while (low < count) {
        const int middle = (low + count) / 2;
        if (numbers[middle] < value)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

// The columns and rows of the lattice that lie in an area, by their indices.
static lv_area indices_in(const lv_lattice *lattice, lv_area area) {
    const int col = search(lattice->cols, lattice->col_count, area.col),
              row = search(lattice->rows, lattice->row_count, area.row);
    return (lv_area){col, row, search(lattice->cols, lattice->col_count, area.col + area.cols) - col,
                     search(lattice->rows, lattice->row_count, area.row + area.rows) - row};
}

// `origin` is where the file's first pixel lies in the mosaic.
static bool read_piece(const read_job *job, const lv_load_context *file, lv_area origin, piece *p, lv_error *err) {
    const lv_load_context *first = &job->source->first;
    const lv_area part = indices_in(job->lattice, p->area);
    *p = (piece){p->area, part.col, part.row, .offset = (file->offset - first->offset) / first->scale,
                 .scale = file->scale / first->scale};
    if (lv_area_is_empty(part))
        return true;
    int *numbers = malloc((size_t)(part.cols + part.rows) * sizeof *numbers);
    for (int i = 0; numbers && i < part.cols + part.rows; i++)
        numbers[i] = i < part.cols ? job->lattice->cols[part.col + i] - origin.col
                                   : job->lattice->rows[part.row + i - part.cols] - origin.row;
    const lv_area bounds = {p->area.col - origin.col, p->area.row - origin.row, p->area.cols, p->area.rows};
    const bool ok = numbers ? lv_tile_file_read(file, &(lv_lattice){numbers, numbers + part.cols, part.cols, part.rows},
                                                bounds, job->source->encoding, &p->samples, err)
                            : lv_out_of_memory(err);
    if (!ok)
        lv_samples_free(&p->samples);
    free(numbers);
    return ok;
}

// Sets the columns and the rows that divide a tile into the middle, which no other tile covers, and its surround.
static void find_middle(const lv_mosaic *mosaic, const lv_mosaic_tile *tile, int cols[4], int rows[4]) {
    const lv_area own = tile->area;
    cols[0] = cols[1] = own.col;
    cols[2] = cols[3] = own.col + own.cols;
    rows[0] = rows[1] = own.row;
    rows[2] = rows[3] = own.row + own.rows;
    for (const lv_mosaic_tile *other = NULL; (other = lv_mosaic_next(mosaic, own, other)) != NULL;) {
        const lv_area shared = lv_area_intersection(own, other->area);
        int *cuts = shared.cols < shared.rows ? cols : rows;
        const int start = cuts == cols ? shared.col : shared.row, end = start + (int)lv_min(shared.cols, shared.rows);
        if (start == cuts[0] && end < cuts[2])
            cuts[1] = lv_clamp_int(end, cuts[1], cuts[2]);
        else if (end == cuts[3] && start > cuts[1])
            cuts[2] = lv_clamp_int(start, cuts[1], cuts[2]);
    }
}

// Reading a part of a VRT also fails if a part that overlaps it is damaged. Then only the overlap is lost.
static bool read_vrt_part(const read_job *job, tile_read *read) {
    const lv_tile_source *source = job->source;
    if (read_piece(job, &source->first, (lv_area){0}, read->pieces, &read->err))
        return true;
    int cols[4], rows[4];
    bool is_middle_read = false;
    find_middle(&source->mosaic, read->tile, cols, rows);
    for (int i = 0; read->err.code != LV_ERROR_MEMORY && i < PIECES; i++) {
        lv_error why;
        piece *p = &read->pieces[i];
        p->area = (lv_area){cols[i % 3], rows[i / 3], cols[i % 3 + 1] - cols[i % 3], rows[i / 3 + 1] - rows[i / 3]};
        is_middle_read |= read_piece(job, &source->first, (lv_area){0}, p, &why) && i == PIECES / 2;
    }
    return is_middle_read;
}

static bool check_unchanged(const lv_tile_source *source, size_t index, lv_error *err) {
    return lv_file_stamp_of(source->paths.items[index]) == source->stamps[index] ||
           LV_FAIL(err, LV_ERROR_IO, "has been changed or removed since the world was opened");
}

static bool read_own_file(const read_job *job, tile_read *read) {
    const lv_tile_source *source = job->source;
    lv_open_tile *file;
    const bool ok =
        lv_tile_source_acquire(source, read->tile->index, &file, &read->err) &&
        lv_mosaic_check_size(&source->mosaic, read->tile, file->load.raster.cols, file->load.raster.rows, &read->err) &&
        read_piece(job, &file->load, read->tile->area, read->pieces, &read->err);
    lv_shared_cache_release(source->files, file);
    return ok;
}

static void read_tile(void *context, int index) {
    read_job *job = context;
    const lv_tile_source *source = job->source;
    tile_read *read = &job->reads[index];
    memset(read->pieces, 0, sizeof read->pieces);
    read->pieces->area = read->tile->area;
    read->ok =
        check_unchanged(source, source->is_one_file ? 0 : read->tile->index, &read->err) &&
        (!source->is_one_file             ? read_own_file(job, read)
         : source->mosaic.tiles.count > 1 ? read_vrt_part(job, read)
                                          : read_piece(job, &source->first, (lv_area){0}, read->pieces, &read->err));
}

// Where tiles overlap, the later one wins, unless it has no data there.
static void paste(const piece *p, lv_samples *block) {
    const lv_raster *from = &p->samples.raster;
    const bool is_alike = from->type == block->raster.type && p->offset == 0 && p->scale == 1;
    for (int row = 0; row < from->rows; row++) {
        const size_t in = lv_raster_index(from, 0, row), out = lv_raster_index(&block->raster, p->col, p->row + row);
        const size_t cols = (size_t)from->cols;
        const uint8_t *voids = p->samples.voids ? &p->samples.voids[in] : NULL;
        if (is_alike && !(voids && memchr(voids, LV_VOID_FILLED, cols))) {
            memcpy(lv_raster_pixel(&block->raster, p->col, p->row + row), lv_raster_pixel(from, 0, row),
                   cols * lv_raster_pixel_bytes(from));
            memset(&block->voids[out], LV_HAS_DATA, cols);
            continue;
        }
        for (size_t i = 0; i < cols; i++) {
            if (!voids || !voids[i])
                lv_raster_set(&block->raster, out + i, p->offset + p->scale * lv_raster_get(from, in + i));
            block->voids[out + i] = voids && voids[i] && block->voids[out + i] ? LV_VOID_FILLED : LV_HAS_DATA;
        }
    }
}

// A file that is the whole world has no tile to lose, so any damage to it is a failure.
static void finish_tile(const lv_tile_source *source, tile_read *read, lv_samples *block, lv_read_report *report) {
    for (piece *p = read->pieces; p < read->pieces + PIECES; p++) {
        paste(p, block);
        lv_samples_free(&p->samples);
    }
    if (read->ok)
        return;
    const bool is_whole_world = source->is_one_file && source->mosaic.tiles.count == 1;
    if (is_whole_world)
        lv_error_prefix(&read->err, "%s", read->tile->path);
    if (!is_whole_world && lv_mosaic_excuse(&source->mosaic, read->tile, &read->err))
        report->has_damage = true;
    else if (!report->err.code)
        report->err = read->err;
}

void lv_tile_source_read(const lv_tile_source *source, const lv_lattice *lattice, lv_samples *block,
                         lv_read_report *report) {
    const lv_area span = {lattice->cols[0], lattice->rows[0],
                          lattice->cols[lattice->col_count - 1] - lattice->cols[0] + 1,
                          lattice->rows[lattice->row_count - 1] - lattice->rows[0] + 1};
    const bool is_parallel =
        !source->is_one_file && (source->access != LV_ACCESS_RAW || lv_raster_area(&block->raster) > 1 << 20);
    const int batch = is_parallel ? lv_thread_count() : 1;
    read_job job;
    job.source = source;
    job.lattice = lattice;
    for (lv_mosaic_tile *tile = lv_mosaic_next(&source->mosaic, span, NULL); tile;) {
        int count = 0;
        for (; tile && count < batch; tile = lv_mosaic_next(&source->mosaic, span, tile))
            if (!lv_area_is_empty(indices_in(lattice, tile->area)))
                job.reads[count++].tile = tile;
        lv_parallel_for(count, read_tile, &job);
        for (int i = 0; i < count; i++)
            finish_tile(source, &job.reads[i], block, report);
    }
}

bool lv_tile_source_read_area(const lv_tile_source *source, lv_area area, int step, lv_samples *samples,
                              lv_read_report *report) {
    lv_lattice lattice;
    const bool ok = (lv_lattice_of_area(&lattice, area, step) || lv_out_of_memory(&report->err)) &&
                    lv_samples_new(samples, lattice.col_count, lattice.row_count, &source->layout, &report->err);
    if (ok)
        lv_tile_source_read(source, &lattice, samples, report);
    free(lattice.cols);
    return ok;
}
