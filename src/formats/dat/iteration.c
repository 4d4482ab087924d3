#include "formats/dat/iteration.h"

bool lv_dat_parse_iteration(lv_reader *in, lv_dat_iteration *iteration, lv_error *err) {
    iteration->total = lv_read_u32(in);
    // Skip the run-length list of patch numbers. Editing tools do not keep it consistent with the total.
    lv_read_span(in, (in->size - in->at) / 4, 4);
    return lv_reader_finish(in, err);
}
