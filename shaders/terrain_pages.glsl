// Part of terrain.frag: virtual textures; see src/visibility/drape_pages.h and src/render/drape_store.h.

const float PAGE_SIDE = 256.0, PAGE_BORDER = 4.0, PAGE_CORE = PAGE_SIDE - 2.0 * PAGE_BORDER;
const int TABLE_WINDOW = 64;

struct Layout {
    vec2 scale, origin; // from a position to the image's texture coordinates
    vec2 size;          // in pixels
    vec2 centre;        // the page of level 0 that the page table is centred on
    vec2 eye;           // in such pages, from that one
    vec2 levels;        // x is the number that are finer than the overview
};

// The factor by which derivatives are scaled down at a grazing angle, as in project_onto.
float sharpening(vec2 ddx, vec2 ddy) {
    return mix(0.45, 1.0, min(length(ddx), length(ddy)) / max(length(ddx), length(ddy)));
}

TexCoord coord_in(Layout image, vec2 position) {
    vec2 ddx = dFdx(position), ddy = dFdy(position);
    vec2 scale = sharpening(ddx, ddy) * image.scale;
    return TexCoord(position * image.scale + image.origin, ddx * scale, ddy * scale);
}

float is_inside(TexCoord coord) {
    return step(max(abs(coord.at.x - 0.5), abs(coord.at.y - 0.5)), 0.5);
}

// The colour of the finest page at a position, or `otherwise` if there is none.
vec4 page_colour(sampler2DArray pages, usampler2D table, Layout image, vec2 position, TexCoord coord, vec4 otherwise) {
    vec2 in_pages = image.size / PAGE_CORE;
    vec2 at = clamp(position * image.scale * in_pages + image.eye, -image.centre, in_pages - image.centre - 1e-3);
    float reach = max(max(abs(at.x), abs(at.y)), 1.0) / float(TABLE_WINDOW / 2 - 2);
    int window = int(clamp(ceil(log2(reach)), 0.0, image.levels.x));
    ivec2 finest = ivec2(image.centre) + ivec2(floor(at));
    ivec2 slot = ((finest >> window) & (TABLE_WINDOW - 1)) + ivec2(0, window * TABLE_WINDOW);
    ivec2 entry = ivec2(texelFetch(table, slot, 0).rg);
    int level = max(entry.y - 1, 0);
    float per_page = PAGE_CORE / (float(1 << level) * PAGE_SIDE);
    vec2 in_page = (at + vec2(ivec2(image.centre) - (finest >> level << level))) * per_page + PAGE_BORDER / PAGE_SIDE;
    vec2 per_uv = in_pages * per_page;
    vec4 sharp = textureGrad(pages, vec3(in_page, float(entry.x)), coord.ddx * per_uv, coord.ddy * per_uv);
    return entry.y > 0 ? sharp : otherwise;
}

// Green ground gets the grain of grass, and the rest that of gravel.
float grain_of(vec3 colour, vec4 fine, vec4 finest) {
    float green = smoothstep(0.0, 0.06, colour.g - 0.5 * (colour.r + colour.b));
    return mix(1.2 * fine.b + 1.8 * finest.b + fine.g, 1.6 * fine.r + 2.4 * finest.r, green) + 0.5 * fine.a;
}
