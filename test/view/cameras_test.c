/* Camera sensors with the real renderer, as `odeon run` gives it to them. */
#include "program.h"

#include <stdlib.h>

/* From inside a cart that moves at 1 m/s, a red wall fills the view 5 m ahead, and a post
 * stands 2 m ahead. The post is only a mesh to look at, and is not in the middle of the picture. */
static const char corridor[] =
    "odeon: 1\nduration: 0.5\n"
    "bodies:\n"
    "  - {name: cart, motion: kinematic, shape: {type: box, size: [1, 1, 1]}, velocity: [1, 0, "
    "0]}\n"
    "  - {name: wall, motion: static, shape: {type: box, size: [1, 40, 40]}, position: [5.5, 0, "
    "0],\n"
    "     color: [1, 0, 0]}\n"
    "  - {name: post, motion: static, position: [2, 0, 0], visuals: [{type: mesh, file: "
    "post.obj}]}\n"
    "sensors:\n"
    "  - {name: eye, type: camera, body: cart, rate: 2, width: 32, height: 24}\n"
    "  - {name: depth, type: depth_camera, body: cart, rate: 2, width: 32, height: 24}\n";

static double logged(const char *signal) {
    const char *entry = strstr(text_of("out"), signal);
    assert_non_null(entry);
    return strtod(strchr(entry, ':') + 1, NULL);
}

TEST(cameras_see_colour_depth_and_visuals_but_not_their_body) {
    put_text("post.obj", "v 0 0.3 -5\nv 0 0.3 5\nv 0 0.5 0\nf 1 2 3\n");
    put_text("a.yaml", corridor);
    assert_int_equal(run_odeon("run", "a.yaml", "--log", "eye.*", "--log", "depth.*", "--json"), 0);
    assert_near(logged("depth.center"), 4.5, 1e-3);
    assert_near(logged("depth.nearest"), 1.5, 1e-3);
    assert_true(logged("eye.red") > 2 * logged("eye.blue"));
}

/* A wall 4.87 m ahead, where floats are 0.5 m apart, as a shape and as a visual. */
TEST(cameras_see_a_mesh_in_map_coordinates_where_it_is) {
    static const char *const walls[] = {"shape: {type: mesh, file: wall.obj}",
                                        "visuals: [{type: mesh, file: wall.obj}]"};
    put_text("wall.obj",
             "v 5334004.87 690990 -9\nv 5334004.87 691010 -9\nv 5334004.87 691000 9\nf 1 2 3");
    for (int i = 0; i < 2; i++) {
        od_text *scene = pooled_text();
        od_text_printf(
            scene,
            "odeon: 1\nduration: 0.01\nbodies:\n- {motion: static, %s}\n"
            "- {name: mast, motion: static, position: [5334000, 691000, 0]}\n"
            "sensors: [{name: depth, type: depth_camera, body: mast, width: 32, height: 24}]",
            walls[i]);
        put_text("a.yaml", scene->data);
        assert_int_equal(run_odeon("run", "a.yaml", "--log", "depth.*", "--json"), 0);
        assert_near(logged("depth.center"), 4.87, 1e-3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_in_sandbox(cameras_see_colour_depth_and_visuals_but_not_their_body),
        cmocka_unit_test_in_sandbox(cameras_see_a_mesh_in_map_coordinates_where_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
