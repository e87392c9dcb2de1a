/* Odeon inside a program that keeps its own window, loop, camera and OpenGL drawing.
 *
 *     cc embedding.c $(pkg-config --cflags --libs odeon-view sdl2 epoxy)
 *
 * Space throws the ball again. An argument gives the number of frames to run. */
#include <odeon/odeon.h>
#include <odeon/view.h>

#include <SDL.h>
#include <epoxy/gl.h>

#include <stdio.h>
#include <stdlib.h>

static od_body *add_body(od_scene *scene, const od_shape *shape, od_motion motion, od_pose pose) {
    od_body_def def = od_body_defaults();
    def.shape = shape;
    def.motion = motion;
    def.pose = pose;
    return od_body_create(scene, &def);
}

/* Returns the ball, or NULL. */
static od_body *build(od_scene *scene) {
    const od_shape *brick = od_box_create(od_v3(0.4, 0.4, 0.4));
    bool built = add_body(scene, od_plane_create(), OD_STATIC, od_pose_identity());
    for (int i = 0; built && i < 5; i++) {
        built = add_body(scene, brick, OD_DYNAMIC, od_pose_at(0, 0, 0.2 + 0.4 * i));
    }
    od_body *ball =
        built ? add_body(scene, od_sphere_create(0.25), OD_DYNAMIC, od_pose_at(-3, 0, 1)) : NULL;
    return ball && od_body_set_velocity(ball, od_v3(5, 0, 3)) == OD_OK ? ball : NULL;
}

/* Any view and projection matrices will do; od_render_set_viewpoint is one way to make them. */
static od_status draw(SDL_Window *window, od_renderer *renderer, const od_draw_list *list,
                      double time) {
    od_render_def def = od_render_defaults();
    SDL_GL_GetDrawableSize(window, &def.width, &def.height);
    def.background = false;
    od_viewpoint circling =
        od_viewpoint_look_at(od_v3(6 * sin(time / 4), -6 * cos(time / 4), 2.2), od_v3(0, 0, 0.8));

    glClearColor(0.98F, 0.93F, 0.84F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    od_status status = od_render_set_viewpoint(&def, &circling);
    return status == OD_OK ? od_renderer_draw(renderer, list, &def) : status;
}

/* False when the user quits. */
static bool handle_events(od_scene *scene) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT) {
            return false;
        }
        if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_SPACE) {
            od_scene_reset(scene);
        }
    }
    return true;
}

static od_status run(SDL_Window *window, long frames) {
    /* The pool ends the renderer while its context is still current. */
    OD_POOL_SCOPE;
    od_scene *scene = od_scene_create(NULL);
    od_body *ball = scene ? build(scene) : NULL;
    od_renderer *renderer = ball ? od_renderer_create() : NULL;
    od_draw_list *list = renderer ? od_draw_list_create() : NULL;
    if (!list) {
        return od_last_status();
    }
    double before = (double)SDL_GetTicks64() / 1000;
    for (long frame = 0; frame != frames && handle_events(scene); frame++) {
        double now = (double)SDL_GetTicks64() / 1000;
        od_draw_list_clear(list);
        if (od_scene_advance(scene, now - before) != OD_OK ||
            od_draw_list_add_scene(list, scene, od_scene_interpolation(scene), 0) != OD_OK ||
            draw(window, renderer, list, now) != OD_OK) {
            return od_last_status();
        }
        before = now;

        /* A program with a renderer of its own needs only each body's matrix. */
        float model[16];
        od_pose_to_matrix(od_body_interpolated_pose(ball, od_scene_interpolation(scene)), model);
        char title[64];
        snprintf(title, sizeof title, "The ball is %.2f m up", model[14]);
        SDL_SetWindowTitle(window, title);
        SDL_GL_SwapWindow(window);
    }
    return OD_OK;
}

int main(int argc, char **argv) {
    SDL_Window *window = NULL;
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
        window = SDL_CreateWindow("Embedding", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 800,
                                  500, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    }
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;
    if (!context) {
        fprintf(stderr, "%s\n", SDL_GetError());
        return 2;
    }
    od_status status = run(window, argc > 1 ? strtol(argv[1], NULL, 10) : -1);
    if (status != OD_OK) {
        fprintf(stderr, "%s\n", od_last_error());
    }
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return status == OD_OK ? 0 : 2;
}
