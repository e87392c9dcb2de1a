/* The options of every command that draws. */
#ifndef OD_TOOLS_LOOK_H
#define OD_TOOLS_LOOK_H

#include "base/options.h"

#include <odeon/view.h>

/* All zero gives the defaults. */
typedef struct od_look_options {
    const char *size;
    const char *show;
    bool plain;
} od_look_options;

/* Three rows for a table of od_option. */
/* clang-format off */
#define OD_LOOK_OPTIONS(look)                                                                 \
    {"size", "WxH", "the picture's width and height", .text = &(look)->size},                 \
    {"show", "LIST", "any of colliders,contacts,joints,centers,sleep,models,transparent,names", \
     .text = &(look)->show},                                                                  \
    {"plain", NULL, "no shadows or anti-aliasing, which is quicker without a GPU",            \
     .flag = &(look)->plain}
/* clang-format on */

/* Both return an autoreleased view, or NULL. */
od_view *od_open_window(const od_look_options *look, const char *title);
od_view *od_open_offscreen(const od_look_options *look, int usual_width, int usual_height);

#endif
