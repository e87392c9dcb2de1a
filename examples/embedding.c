/* Odeon inside a program that keeps its own window, loop, camera and OpenGL drawing. Odeon's
 * renderer draws the tower, and the program draws the ball itself, as a cage, from its matrix.
 *
 *     cc embedding.c $(pkg-config --cflags --libs odeon-view sdl2 epoxy) -lm
 *
 * Space throws the ball again. An argument gives the number of frames to run. */
#include <odeon/odeon.h>
#include <odeon/view.h>

#include <SDL.h>
#include <epoxy/gl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Three rings of 64 points about the ball's own axes. */
static const char cage_vertices[] =
    "#version 330\n"
    "uniform mat4 projection, view, model;\n"
    "void main() {\n"
    "    float angle = gl_VertexID * 6.2832 / 64;\n"
    "    vec3 ring = 0.25 * vec3(cos(angle), sin(angle), 0);\n"
    "    vec3 rings[3] = vec3[](ring.xyz, ring.yzx, ring.zxy);\n"
    "    gl_Position = projection * view * model * vec4(rings[gl_InstanceID], 1);\n"
    "}\n";
static const char cage_color[] = "#version 330\n"
                                 "out vec4 color;\n"
                                 "void main() { color = vec4(1, 0.9, 0.3, 1); }\n";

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
    od_node_set_visible(od_body_node(ball), false);
    return ball && od_body_set_velocity(ball, od_v3(5, 0, 3)) == OD_OK ? ball : NULL;
}

/* All of the program's OpenGL state is set here, once: the renderer leaves it as it finds it. */
static GLuint set_up_drawing(void) {
    GLuint program = glCreateProgram(), vertex_array = 0;
    const char *sources[] = {cage_vertices, cage_color};
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 1, &sources[i], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.78F, 0.84F, 0.9F, 1);
    return program;
}

/* Any column-major matrices will do. This camera circles the tower, 6 m away and 1.2 m up. */
static void aim_camera(od_render_def *def, float turn) {
    float c = cosf(turn), s = sinf(turn), aspect = (float)def->width / (float)def->height;
    const float view[16] = {c, 0, s, 0, s, 0, -c, 0, 0, 1, 0, 0, 0, -1.2F, -6, 1};
    const float zoom = 2.4F, near = 0.1F, far = 1000;
    const float lens[16] = {[0] = zoom / aspect,
                            [5] = zoom,
                            [10] = (near + far) / (near - far),
                            [11] = -1,
                            [14] = 2 * near * far / (near - far)};
    memcpy(def->view, view, sizeof view);
    memcpy(def->projection, lens, sizeof lens);
}

static void draw_cage(GLuint program, const od_render_def *def, const od_body *ball) {
    float model[16];
    double fraction = od_scene_interpolation(od_body_scene(ball));
    od_pose_to_matrix(od_body_interpolated_pose(ball, fraction), model);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE, def->projection);
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, def->view);
    glUniformMatrix4fv(glGetUniformLocation(program, "model"), 1, GL_FALSE, model);
    glViewport(0, 0, def->width, def->height);
    glDrawArraysInstanced(GL_LINE_LOOP, 0, 64, 3);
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
    GLuint program = set_up_drawing();
    od_render_def def = od_render_defaults();
    def.background = false;
    double before = (double)SDL_GetTicks64() / 1000;
    for (long frame = 0; frame != frames && handle_events(scene); frame++) {
        double now = (double)SDL_GetTicks64() / 1000;
        SDL_GL_GetDrawableSize(window, &def.width, &def.height);
        aim_camera(&def, (float)(now / 4));
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        od_draw_list_clear(list);
        if (od_scene_advance(scene, now - before) != OD_OK ||
            od_draw_list_add_scene(list, scene, od_scene_interpolation(scene), 0) != OD_OK ||
            od_renderer_draw(renderer, list, &def) != OD_OK) {
            return od_last_status();
        }
        draw_cage(program, &def, ball);
        SDL_GL_SwapWindow(window);
        before = now;
    }
    return glGetError() == GL_NO_ERROR ? OD_OK : od_fail(OD_INVALID, "OpenGL reported an error");
}

int main(int argc, char **argv) {
    SDL_Window *window = NULL;
    if (SDL_Init(SDL_INIT_VIDEO) == 0 && strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0) {
        SDL_SetError("there is no display");
    } else if (SDL_WasInit(SDL_INIT_VIDEO)) {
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
