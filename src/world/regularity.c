// A pattern is regular if its edges lie on straight lines that cross the whole texture: in some direction, much of the
// variance of edge strength comes from lines that stand out from those beside them. Edges are compared and not colours,
// so that bricks of many shades are regular, and soft blotches are not.
#include "world/regularity.h"

#include <stdlib.h>

enum { SIDE = LV_REGULARITY_SIDE };

#define MIN_FRACTION 0.1 // of the variance. Photographs of masonry give about 0.2, and those of soil 0.03

static int difference(const lv_rgba *a, const lv_rgba *b) {
    return abs(a->r - b->r) + abs(a->g - b->g) + abs(a->b - b->b);
}

// The lines are those of equal x * across_x + y * across_y. The texture's own border does not count as an edge, because
// many photographs do not tile perfectly.
static bool has_lines(const lv_image *image, int across_x, int across_y) {
    double lines[SIDE] = {0}, sum = 0, squares = 0, line_squares = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const int from_x = lv_clamp_int(x, across_x < 0, SIDE - 1 - (across_x > 0)),
                      from_y = lv_clamp_int(y, 0, SIDE - 1 - across_y);
            const double edge = difference(lv_image_at(image, from_x, from_y),
                                           lv_image_at(image, from_x + across_x, from_y + across_y));
            lines[(SIDE + x * across_x + y * across_y) % SIDE] += edge;
            sum += edge;
            squares += edge * edge;
        }
    }
    for (int i = 0; i < SIDE; i++) {
        const double excess = lines[i] - (lines[(i + 1) % SIDE] + lines[(i + SIDE - 1) % SIDE]) / 2;
        line_squares += excess * excess / SIDE;
    }
    return line_squares > MIN_FRACTION * (squares - sum * sum / (SIDE * SIDE));
}

bool lv_is_regular_pattern(const lv_mipmaps *texture) {
    const lv_image *image = texture->levels;
    while (image->width > SIDE)
        image++;
    return has_lines(image, 1, 0) || has_lines(image, 0, 1) || has_lines(image, 1, 1) || has_lines(image, -1, 1);
}
