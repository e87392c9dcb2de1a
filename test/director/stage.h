/* What the director's tests share: small scenes, and a view that records what it is asked. */
#ifndef OD_TEST_DIRECTOR_STAGE_H
#define OD_TEST_DIRECTOR_STAGE_H

#include "support/journal.h"
#include "support/pooled.h"

#include <odeon/odeon.h>

#define STEP 0.002

static inline od_body *add_body(od_scene *scene, const char *name, const od_shape *shape,
                                od_vec3 position) {
    od_body_def def = od_body_defaults();
    def.name = name;
    def.shape = shape;
    def.motion = od_shape_get_type(shape) == OD_SHAPE_PLANE ? OD_STATIC : OD_DYNAMIC;
    def.pose.position = position;
    od_body *body = od_body_create(scene, &def);
    assert_made(body);
    return body;
}

/* A ball that rests on the ground, so that the first tick begins a contact. */
static inline od_scene *create_resting_ball(void) {
    od_scene *scene = od_scene_create(NULL);
    add_body(scene, "ground", od_plane_create(), od_v3(0, 0, 0));
    add_body(scene, "ball", od_sphere_create(0.1), od_v3(0, 0, 0.0999));
    return scene;
}

/* An empty scene whose root records its events under this name. */
static inline od_scene *create_hooked_scene(const char *name) {
    od_scene *scene = od_scene_create(NULL);
    assert_ok(od_node_set_name(od_scene_root(scene), name));
    assert_ok(od_node_set_hook(od_scene_root(scene), journal_hook, NULL));
    return scene;
}

static inline void record_topic(const od_message *message, OD_UNUSED void *user) {
    journal_add(od_topic_name(message->topic));
}

static inline void record_all_topics(od_director *director) {
    for (od_topic topic = 0; topic < OD_USER_TOPIC; topic++) {
        od_bus_subscribe(od_director_bus(director), topic, record_topic, NULL);
    }
}

typedef struct fake_window {
    bool is_recorded;
    bool is_closed;
    od_key key; /* pressed in every frame, unless 0 */
    int layer_count;
    double top_opacity;
} fake_window;

static inline bool poll_fake_window(od_view *view) {
    const fake_window *window = od_view_data(view);
    if (window->key) {
        od_view_deliver(view, OD_KEY, &(od_key_event){.key = window->key, .pressed = true});
    }
    return !window->is_closed;
}

static inline od_status draw_fake_window(od_view *view, const od_view_layer *layers, int count) {
    fake_window *window = od_view_data(view);
    window->layer_count = count;
    window->top_opacity = count > 0 ? layers[count - 1].opacity : 0;
    if (window->is_recorded) {
        journal_add("[draw]");
    }
    return OD_OK;
}

static inline od_status present_fake_window(od_view *view) {
    if (((const fake_window *)od_view_data(view))->is_recorded) {
        journal_add("[swap]");
    }
    return OD_OK;
}

static inline od_view *create_fake_window(fake_window *window) {
    static const od_view_class window_class = {.struct_size = sizeof window_class,
                                               .poll = poll_fake_window,
                                               .draw = draw_fake_window,
                                               .present = present_fake_window};
    return od_view_create(&window_class, window, (od_resize_event){640, 480, 1});
}

/* A director that has run one empty frame of the scene, with an empty journal. */
static inline od_director *start_director(od_scene *scene, fake_window *window) {
    od_director *director = od_director_create(window ? create_fake_window(window) : NULL);
    assert_ok(od_director_push(director, scene, NULL));
    assert_ok(od_director_advance(director, 0));
    journal_clear();
    return director;
}

#endif
