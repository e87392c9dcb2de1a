/* All of `odeon test`, for scenes that need a controller written in C:
 *
 *     lander_suite examples/regression/scenes --report report */
#include <odeon/odeon.h>

/* Comes down at a speed that shrinks with the height, and cuts the engine at the ground. */
static void steer(const od_message *message, void *user) {
    od_body *lander = user;
    double height = od_body_position(lander).z - 0.25;
    double wanted_speed = -(0.2 + 1.5 * height);
    double acceleration = 20 * (wanted_speed - od_body_velocity(lander).z);
    double thrust = od_body_mass(lander).mass * (acceleration - od_scene_gravity(message->scene).z);
    if (height > 0.001) {
        od_body_add_force(lander, od_v3(0, 0, fmax(thrust, 0)), OD_WORLD_AXES);
    }
}

static od_status set_up(od_scene *scene, const char *path, void *user) {
    (void)path;
    (void)user;
    od_body *lander = od_scene_find_body(scene, "lander");
    if (!lander || !od_bus_subscribe(od_scene_bus(scene), OD_PHYSICS_STEP, steer, lander)) {
        return od_last_status();
    }
    return OD_OK;
}

int main(int argc, char **argv) {
    od_suite_def def = od_suite_defaults();
    def.set_up = set_up;
    return od_suite_main(argc, argv, &def);
}
