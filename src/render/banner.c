#include "render/banner.h"

#include <stb_easy_font.h>
#include <string.h>

#include "render/gl.h"

// In the font's own pixels, each of which is drawn as several.
enum { LINE_HEIGHT = 12, MARGIN = 5, SPACING = 1, USUAL_HEIGHT = 360, MOST_LINES = 6 };
enum { MOST_STROKES = 32 }; // of one letter

static const lv_rgba PAPER = {150, 24, 24, 255}, INK = {255, 255, 255, 255};

static int width_of(char letter) {
    return stb_easy_font_width((char[]){letter, '\0'}) + SPACING;
}

// The font gives a letter as rectangles, with four corners each.
static void put_letter(lv_image *image, char letter, int left, int top) {
    struct {
        float x, y, z;
        lv_rgba colour;
    } strokes[MOST_STROKES][4];
    const int count =
        stb_easy_font_print((float)left, (float)top, (char[]){letter, '\0'}, NULL, strokes, sizeof strokes);
    for (int i = 0; i < count; i++)
        for (int y = (int)strokes[i][0].y; y < (int)strokes[i][2].y && y < image->height; y++)
            for (int x = (int)strokes[i][0].x; x < (int)strokes[i][2].x && x < image->width; x++)
                *lv_image_at(image, x, y) = INK;
}

static char shown(char byte) {
    return byte >= ' ' && byte <= '~' ? byte : '?';
}

// Returns how many rows of the image it has used. Lines break before a word that would not fit, or else within it.
static int put_text(lv_image *image, const char *text) {
    const int right = image->width - MARGIN;
    int x = MARGIN, line = 0;
    for (const char *c = text; *c; c++) {
        if ((*c & 0xC0) == 0x80) // the rest of a letter
            continue;
        int needed = width_of(shown(*c));
        for (const char *rest = c + 1; c > text && c[-1] == ' ' && *rest && *rest != ' '; rest++)
            needed += width_of(shown(*rest));
        if (x + (needed <= right - MARGIN ? needed : width_of(shown(*c))) > right) {
            if (line + 1 == MOST_LINES)
                break;
            x = MARGIN;
            line++;
        }
        put_letter(image, shown(*c), x, MARGIN + line * LINE_HEIGHT);
        x += width_of(shown(*c));
    }
    return 2 * MARGIN + (line + 1) * LINE_HEIGHT - 3;
}

bool lv_banner_draw(const char *message, int width, int height, lv_error *err) {
    const int zoom = lv_clamp_int(height / USUAL_HEIGHT, 1, 8);
    lv_image image;
    if (!lv_image_new(&image, lv_clamp_int((width + zoom - 1) / zoom, 1, LV_IMAGE_MAX_SIDE),
                      2 * MARGIN + MOST_LINES * LINE_HEIGHT, err))
        return false;
    for (size_t i = 0; i < lv_image_area(&image); i++)
        image.pixels[i] = PAPER;
    const int rows = put_text(&image, message);
    const GLuint texture = lv_gl_table(LV_UNIT_TEXTURE, (lv_gl_format){GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
                                       image.width, rows, image.pixels);
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, image.width, rows, 0, height, image.width * zoom, height - rows * zoom, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteTextures(1, &texture);
    lv_image_free(&image);
    return lv_gl_check(err);
}
