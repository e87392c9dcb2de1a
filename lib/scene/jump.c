#include "scene/jump.h"

#include "scene/body.h"

/* A mark is the number of the solve that a jump comes before, so it lapses by itself. */
static uint64_t next_solve(const od_scene *scene) {
    return scene->counters.tick + 1;
}

void od_note_edit(od_scene *scene) {
    scene->counters.edits++;
}

void od_note_pose_jump(od_body *body) {
    od_scene *scene = body->scene;
    od_body_host(body)->jumps.pose = next_solve(scene);
    if (scene->phase == OD_SCENE_AT_REST) {
        scene->counters.rearranged = next_solve(scene);
    }
    od_note_edit(scene);
}

void od_note_velocity_jump(od_body *body) {
    if (body->motion == OD_DYNAMIC) {
        od_body_host(body)->jumps.velocity = next_solve(body->scene);
    }
    od_note_edit(body->scene);
}

uint64_t od_scene_edit_count(const od_scene *scene) {
    return scene->counters.edits;
}

bool od_body_pose_jumped(const od_body *body) {
    return od_body_is_present(body) && od_body_host(body)->jumps.pose == next_solve(body->scene);
}

bool od_body_velocity_jumped(const od_body *body) {
    return od_body_is_present(body) &&
           od_body_host(body)->jumps.velocity == next_solve(body->scene);
}

bool od_scene_was_rearranged(const od_scene *scene) {
    return scene->counters.rearranged == next_solve(scene);
}
