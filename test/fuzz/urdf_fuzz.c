/* Reads a URDF, and runs a small robot for a few ticks. */
#include "confine.h"

#include <odeon/odeon.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { MAX_LINKS = 32 };

static void exercise(od_robot *robot) {
    double positions[MAX_LINKS], efforts[MAX_LINKS];
    od_ik_def ik = od_ik_defaults();
    ik.link = od_robot_link(robot, od_robot_link_count(robot) - 1);
    ik.restarts = 1;
    od_robot_describe(robot);
    od_robot_get_state(robot, positions, NULL, NULL);
    od_robot_solve_ik(robot, &ik, positions);
    od_robot_gravity_efforts(robot, positions, efforts);
    od_robot_command_positions(robot, positions, efforts);
    od_scene_step(od_robot_scene(robot), 3);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    OD_POOL_SCOPE;
    od_robot_def def = od_robot_defaults();
    char *text = confined_copy(data, size);
    def.blueprint = od_urdf_parse(text, size, MISSING_FOLDER "robot.urdf", NULL);
    free(text);
    def.base = size % 2 ? OD_BASE_FIXED : OD_BASE_FREE;
    def.self_collision = size % 3 == 0;
    od_robot *robot = def.blueprint ? od_robot_create(od_scene_create(NULL), &def) : NULL;
    if (robot && od_robot_link_count(robot) <= MAX_LINKS) {
        exercise(robot);
    }
    return 0;
}
