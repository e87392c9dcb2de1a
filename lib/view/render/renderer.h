/* What the window and the offscreen view need of the renderer beyond its public interface. */
#ifndef OD_VIEW_RENDER_RENDERER_H
#define OD_VIEW_RENDER_RENDERER_H

#include <odeon/view.h>

#include <epoxy/gl.h>

/* Fills a framebuffer of one float channel with metres along the view, or INFINITY. */
od_status od_renderer_draw_distances(od_renderer *renderer, const od_draw_list *list,
                                     const od_render_def *def);

/* Lays a texture over the framebuffer of `def`, pixel for pixel. */
od_status od_renderer_lay_over(od_renderer *renderer, GLuint texture, double opacity,
                               const od_render_def *def);

/* The nearest point at z = 0 where every grid that the shaders draw repeats. */
static inline od_vec3 od_near_grid_corner(od_vec3 point) {
    const double period = 100; /* metres */
    return od_v3(period * round(point.x / period), period * round(point.y / period), 0);
}

#endif
