/* What a demo is, and the few helpers that demos share. To add one, write demos/NAME.c and list it
 * in catalogue.h and meson.build. For a scene file, NAME.c holds only the `demo` struct. */
#ifndef OD_DEMOS_DEMO_H
#define OD_DEMOS_DEMO_H

#include <odeon/odeon.h>

/* Collects the verdicts of a demo's check. */
typedef struct demo_report demo_report;

typedef struct demo {
    const char *name;    /* for `odeon demo NAME` */
    const char *summary; /* one line */
    const char *keys;    /* lines for the key help; may be NULL */
    double picture_time; /* the simulated second at which it looks its best */

    /* One of these two: a file under demos/files, whose duration and expectations are the check, or
     * a function that returns the autoreleased scene, with its camera, or NULL. */
    const char *scene_file;
    od_scene *(*build)(void);

    /* Called on each frame that is drawn, to read keys and to sketch; may be NULL. */
    void (*frame)(od_scene *scene, od_view *view);

    /* Called once the scene has run for `duration` seconds without a view. */
    double duration;
    void (*check)(od_scene *scene, demo_report *report);
} demo;

/* Records whether `value` is from `low` to `high`, either of which may be infinite. NaN fails. */
void demo_expect(demo_report *report, const char *what, double value, double low, double high);

/* A scene with a plane named "ground", or NULL. */
od_scene *demo_scene_with_ground(double step);

/* The definition of a dynamic body of one shape. The colour is 0xRRGGBB. */
od_body_def demo_body(const od_shape *shape, od_vec3 position, uint32_t color);

/* Adds a static box, or returns NULL. */
od_body *demo_add_block(od_scene *scene, od_vec3 size, od_vec3 position, uint32_t color);

/* Draws a rod, which does not collide, on a node. Its ends are in the world as the node stands. */
void demo_draw_rod(od_node *node, od_vec3 from, od_vec3 to, double radius, uint32_t color);

/* A colour along a spectrum that runs from 0 to 1. */
uint32_t demo_spectrum(double fraction);

/* From the scene's generator: a number from `low` to `high`, and a rotation. */
double demo_random(od_scene *scene, double low, double high);
od_quat demo_random_rotation(od_scene *scene);

/* The largest gap of any of the scene's joints, in metres. */
double demo_widest_joint_gap(const od_scene *scene);

/* Gives the scene a camera, and returns it, or NULL. The viewer chases a body whose node is given
 * to od_camera_follow. */
od_node *demo_look(od_scene *scene, od_vec3 eye, od_vec3 target);

/* The scene's one block of demo state, zeroed at first, or NULL. It lives as long as the scene, and
 * reset and rewind restore it. */
void *demo_state(od_scene *scene, size_t size);

/* The path of a file under demos/files, in the checkout or as installed. The text lasts until the
 * current pool drains. NULL on failure. */
const char *demo_file(const char *name);

#endif
