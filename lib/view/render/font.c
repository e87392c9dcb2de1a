#include "view/render/font.h"

#include "base/array.h"

#include <odeon/sketch.h>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <stb_easy_font.h>
#include <stb_truetype.h>

enum { ATLAS_SIDE = 1024, LARGEST_GLYPH = 256, SLOTS = 8192, SMALLEST_FILE = 256 };

static const char *const usual_paths[] = {
    "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf",
    "/usr/share/fonts/dejavu-sans-mono-fonts/DejaVuSansMono.ttf",
    "/usr/share/fonts/dejavu/DejaVuSansMono.ttf",
    "/usr/share/fonts/TTF/DejaVuSansMono.ttf",
    "/usr/share/fonts/truetype/DejaVuSansMono.ttf",
};

struct od_font {
    void *file; /* NULL without a font */
    size_t file_size;
    stbtt_fontinfo outlines;
    GLuint atlas;
    int shelf_x, shelf_y, shelf_height;
    bool full;
    int glyph_count;
    struct {
        uint64_t key; /* 0 for none */
        od_glyph glyph;
    } slots[SLOTS];
    uint8_t bitmap[LARGEST_GLYPH * LARGEST_GLYPH];
};

static bool map_font(od_font *font, const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    struct stat facts;
    void *file = fstat(descriptor, &facts) == 0 && facts.st_size > SMALLEST_FILE
                     ? mmap(NULL, facts.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0)
                     : MAP_FAILED;
    close(descriptor);
    if (file == MAP_FAILED) {
        return false;
    }
    int start = stbtt_GetFontOffsetForIndex(file, 0);
    if (start < 0 || !stbtt_InitFont(&font->outlines, file, start)) {
        munmap(file, facts.st_size);
        return false;
    }
    font->file = file;
    font->file_size = facts.st_size;
    return true;
}

static void find_font(od_font *font) {
    const char *named = getenv("ODEON_FONT");
    if (named && *named) {
        if (!map_font(font, named)) {
            od_warn("ODEON_FONT: %s is not a TrueType font; text will be coarse", named);
        }
        return;
    }
    for (int i = 0; i < OD_COUNT_OF(usual_paths); i++) {
        if (map_font(font, usual_paths[i])) {
            return;
        }
    }
    od_warn("DejaVu Sans Mono was not found, so text will be coarse; install fonts-dejavu-core, or "
            "set ODEON_FONT to a TrueType font of fixed pitch");
}

od_font *od_font_open(void) {
    od_font *font = calloc(1, sizeof *font);
    if (!font) {
        od_out_of_memory();
        return NULL;
    }
    find_font(font);
    glGenTextures(1, &font->atlas);
    glBindTexture(GL_TEXTURE_2D, font->atlas);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, ATLAS_SIDE, ATLAS_SIDE, 0, GL_RED, GL_UNSIGNED_BYTE,
                 NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    return font;
}

void od_font_free(od_font *font) {
    if (!font) {
        return;
    }
    if (font->file) {
        munmap(font->file, font->file_size);
    }
    glDeleteTextures(1, &font->atlas);
    free(font);
}

void od_font_begin(od_font *font) {
    glBindTexture(GL_TEXTURE_2D, font->atlas);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    if (font->full) {
        memset(font->slots, 0, sizeof font->slots);
        font->shelf_x = font->shelf_y = font->shelf_height = font->glyph_count = 0;
        font->full = false;
    }
}

static od_glyph paint_outline(od_font *font, int character, int size, int shift) {
    float scale = stbtt_ScaleForMappingEmToPixels(&font->outlines, (float)size);
    float offset = (float)shift / OD_GLYPH_SHIFTS;
    od_glyph glyph = {0};
    int right = 0, bottom = 0;
    stbtt_GetCodepointBitmapBoxSubpixel(&font->outlines, character, scale, scale, offset, 0,
                                        &glyph.left, &glyph.top, &right, &bottom);
    if (right - glyph.left <= LARGEST_GLYPH && bottom - glyph.top <= LARGEST_GLYPH) {
        glyph.width = right - glyph.left;
        glyph.height = bottom - glyph.top;
        stbtt_MakeCodepointBitmapSubpixel(&font->outlines, font->bitmap, glyph.width, glyph.height,
                                          glyph.width, scale, scale, offset, 0, character);
    }
    return glyph;
}

/* stb_easy_font gives a character as rectangles, in a cell whose baseline is 7 units down. */
static od_glyph paint_strokes(od_font *font, uint32_t character, int size) {
    struct {
        float x, y, z;
        uint8_t color[4];
    } corners[64][4];
    char text[] = {character >= ' ' && character <= '~' ? (char)character : '?', '\0'};
    int unit = (int)fmin(fmax(floor(size * OD_TEXT_ADVANCE / 6), 1), 16);
    od_glyph glyph = {.width = 10 * unit, .height = 12 * unit, .top = -7 * unit};
    glyph.left = ((int)(size * OD_TEXT_ADVANCE) - stb_easy_font_width(text) * unit) / 2;
    int count = stb_easy_font_print(0, 0, text, NULL, corners, sizeof corners);
    for (int pixel = 0; pixel < glyph.width * glyph.height; pixel++) {
        int column = pixel % glyph.width / unit, row = pixel / glyph.width / unit;
        bool inked = false;
        for (int i = 0; i < count; i++) {
            inked |= column >= (int)corners[i][0].x && column < (int)corners[i][2].x &&
                     row >= (int)corners[i][0].y && row < (int)corners[i][2].y;
        }
        font->bitmap[pixel] = inked ? UINT8_MAX : 0;
    }
    return glyph;
}

/* Glyphs stand side by side in the atlas, on shelves as high as the tallest of them. */
static bool shelve(od_font *font, od_glyph *glyph) {
    if (font->shelf_x + glyph->width > ATLAS_SIDE) {
        font->shelf_y += font->shelf_height;
        font->shelf_x = font->shelf_height = 0;
    }
    if (font->shelf_y + glyph->height > ATLAS_SIDE || font->glyph_count >= SLOTS / 2) {
        font->full = true;
        return false;
    }
    glyph->x = font->shelf_x;
    glyph->y = font->shelf_y;
    font->shelf_x += glyph->width;
    font->shelf_height = glyph->height > font->shelf_height ? glyph->height : font->shelf_height;
    font->glyph_count++;
    glTexSubImage2D(GL_TEXTURE_2D, 0, glyph->x, glyph->y, glyph->width, glyph->height, GL_RED,
                    GL_UNSIGNED_BYTE, font->bitmap);
    return true;
}

od_glyph od_font_glyph(od_font *font, uint32_t character, int size, int shift) {
    uint64_t key = (uint64_t)character << 32 | (uint32_t)(size * OD_GLYPH_SHIFTS + shift);
    const uint64_t golden_ratio = UINT64_C(0x9E3779B97F4A7C15);
    size_t slot = (key * golden_ratio >> 32) % SLOTS;
    while (font->slots[slot].key && font->slots[slot].key != key) {
        slot = (slot + 1) % SLOTS;
    }
    if (!font->slots[slot].key) {
        od_glyph glyph = font->file ? paint_outline(font, (int)character, size, shift)
                                    : paint_strokes(font, character, size);
        if (!shelve(font, &glyph)) {
            return (od_glyph){0};
        }
        font->slots[slot].key = key;
        font->slots[slot].glyph = glyph;
    }
    return font->slots[slot].glyph;
}
