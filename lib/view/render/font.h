/* Glyphs, drawn into one texture as they are first needed. The font is the file that ODEON_FONT
 * names, or else DejaVu Sans Mono; without one, a warning and a coarse font of ASCII only. */
#ifndef OD_VIEW_RENDER_FONT_H
#define OD_VIEW_RENDER_FONT_H

#include <epoxy/gl.h>

/* Glyphs come shifted by these fractions of a pixel, so that their spacing stays even. */
enum { OD_GLYPH_SHIFTS = 4 };

/* In pixels. */
typedef struct od_glyph {
    int x, y, width, height; /* in the texture */
    int left, top;           /* from the pen, which is on the baseline */
} od_glyph;

typedef struct od_font od_font;

/* NULL on failure. */
od_font *od_font_open(void);
void od_font_free(od_font *font);

/* Binds the texture, and makes room in it if it has run full. */
void od_font_begin(od_font *font);

/* The size is in pixels. The glyph is empty if there is no room for it. */
od_glyph od_font_glyph(od_font *font, uint32_t character, int size, int shift);

#endif
