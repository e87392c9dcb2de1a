/* Each kind of quirk that published URDF files have, on the small files in urdf/. */
#include "io/file_format.h"
#include "support/robots.h"
#include "support/sandbox.h"

#include "base/array.h"
#include "generated.h"
#include "io/xml/xml.h"
#include "mesh_checks.h"

#define FIXTURE(name) "test/io/urdf/" name
#define HAND FIXTURE("workspace/hand_description/robots/urdf/hand.urdf")

static int warnings_about(const char *part) {
    int count = 0;
    for (const char *line = sandbox_warnings(); *line; line = strchr(line, '\n') + 1) {
        const char *found = strstr(line, part);
        count += found && found < strchr(line, '\n');
    }
    return count;
}

static const od_visual_def *visual_of(const od_robot *robot, const char *link, int index) {
    const od_visual_def *visual = od_node_visual(od_body_node(link_of(robot, link)), index);
    assert_made(visual);
    return visual;
}

static od_vec3 rgb(const od_visual_def *visual) {
    return od_v3(visual->color.red, visual->color.green, visual->color.blue);
}

static od_bounds collider_bounds(const od_robot *robot, const char *link, int index) {
    const od_collider *collider = od_body_collider(link_of(robot, link), index);
    assert_made(collider);
    return od_shape_bounds(collider->shape, collider->pose);
}

TEST(fixed_links_merge_with_their_inertia_as_written) {
    od_robot *robot = spawn_file(FIXTURE("merging.urdf"), OD_BASE_AUTO);
    od_mass mass = od_body_mass(od_robot_link(robot, 0));
    assert_near(od_robot_mass(robot), 8, 1e-8);
    assert_vec3_near(mass.center, od_v3(1, 0, 1), 1e-8);

    /* The battery's xx and yy change places, and each 4 kg lies 1 m along X from the centre. */
    assert_vec3_near(mass.inertia.x, od_v3(2 + 2, 0.1, -0.2), 1e-7);
    assert_vec3_near(mass.inertia.y, od_v3(0.1, 3 + 1 + 8, 0.3), 1e-7);
    assert_vec3_near(mass.inertia.z, od_v3(-0.2, 0.3, 4 + 2.5 + 8), 1e-7);

    assert_int_equal(od_robot_joint_count(robot), 0);
    assert_int_equal(od_body_collider_count(link_of(robot, "footprint")), 2);
    assert_int_equal(od_body_collider_count(link_of(robot, "marker")), 0);
    assert_ptr_equal(od_body_host(link_of(robot, "camera")), od_robot_link(robot, 0));
    assert_vec3_near(od_body_position(link_of(robot, "camera")), od_v3(0, 1, 1), 1e-12);
    assert_near(od_scene_read(od_robot_scene(robot), "bot/marker.rpy.z"), 1.5708, 1e-12);
    assert_int_equal(warnings_about("bot/camera"), 1);
    assert_int_equal(warnings_about("bot/hatch"), 1);
    assert_int_equal(warnings_about("link"), 2);
}

TEST(each_repair_of_a_mass_gives_one_warning) {
    od_robot *robot = spawn_file(FIXTURE("repairs.urdf"), OD_BASE_FIXED);
    assert_near(od_body_mass(link_of(robot, "gimbal")).mass, 0, 1e-12);
    assert_near(od_body_mass(link_of(robot, "point")).inertia.x.x, 2 * 0.01 * 0.01, 1e-12);
    assert_near(od_body_mass(link_of(robot, "ball")).inertia.x.x, 0.4 * 0.5 * 0.5, 1e-12);
    assert_near(od_body_mass(link_of(robot, "rod")).inertia.x.x, 0.5, 1e-12);
    assert_near(od_body_mass(link_of(robot, "rod")).inertia.z.z, 0.5e-3, 1e-12);
    assert_near(od_body_mass(link_of(robot, "impossible")).inertia.z.z, 10, 1e-12);
    assert_near(od_body_mass(link_of(robot, "cube")).mass, 1, 1e-12);

    const char *const repaired[] = {"/point", "/ball", "/rod", "/impossible", "/cube"};
    for (int i = 0; i < OD_COUNT_OF(repaired); i++) {
        assert_int_equal(warnings_about(repaired[i]), 1);
    }
    assert_int_equal(warnings_about("a <box> of no size"), 1);
    assert_int_equal(warnings_about("stand"), 0);
    assert_int_equal(warnings_about("/gimbal"), 0);
}

TEST(a_point_mass_on_a_massless_gimbal_swings_as_a_pendulum) {
    od_robot *robot = spawn_file(FIXTURE("repairs.urdf"), OD_BASE_FIXED);
    assert_ok(od_robot_set_state(robot, (double[6]){0.05, 0.05}, NULL));
    run_robot(robot, OD_PI / sqrt(9.81));
    assert_near(od_joint_position(joint_of(robot, "roll"), 0), -0.05, 5e-4);
    assert_near(od_joint_position(joint_of(robot, "pitch"), 0), -0.05, 5e-4);
}

TEST(a_massless_base_that_is_free_gets_a_warning_and_falls) {
    od_robot *robot = spawn_file(FIXTURE("repairs.urdf"), OD_BASE_FREE);
    assert_int_equal(warnings_about("\"bot/stand\" moves but has no mass"), 1);
    run_robot(robot, 0.5);
    assert_near(od_body_velocity(od_robot_link(robot, 0)).z, -9.81 * 0.5, 1e-4);
}

TEST(a_name_that_is_nearly_known_gives_a_warning) {
    static const char *const cases[][2] = {
        {"<orgin xyz='0 0 1'/>", "\"orgin\" in <joint> is ignored; did you mean \"origin\"?"},
        {"<origin XYZ='0 0 1'/>", "\"XYZ\" in <origin> is ignored; did you mean \"xyz\"?"}};
    for (int i = 0; i < OD_COUNT_OF(cases); i++) {
        assert_made(parse_urdf(formatted(
            "<robot name='r'><link name='a'/><link name='b'/><joint name='j' type='fixed'>"
            "<parent link='a'/><child link='b'/><calibration/>%s</joint></robot>",
            cases[i][0])));
        assert_contains(sandbox_warnings(), cases[i][1]);
    }
    assert_int_equal(warnings_about("is ignored"), 2);
}

TEST(limits_that_were_never_filled_in_do_not_lock_a_joint) {
    static const struct {
        const char *name;
        double low, high, effort, speed, start;
        int warnings;
    } joints[] = {
        {"wide", -10, 7, 5, 30, 0, 0},
        {"offset", -2.5, -0.5, 5, 1, -0.5, 0},
        {"exported", -INFINITY, INFINITY, INFINITY, INFINITY, 0, 1},
        {"locked", 0.5, 0.5, 1, 1, 0.5, 0},
        {"steering", -INFINITY, INFINITY, 10, 100, 0, 0},
        {"wheel", -INFINITY, INFINITY, INFINITY, INFINITY, 0, 0},
        {"bare_slider", -INFINITY, INFINITY, INFINITY, INFINITY, 0, 1},
        {"rangeless", -INFINITY, INFINITY, 2, 3, 0, 1},
        {"reversed", -INFINITY, INFINITY, 2, 3, 0, 1},
        {"one_sided", 0, 0.25, INFINITY, INFINITY, 0, 0},
    };
    od_robot *robot = spawn_file(FIXTURE("limits.urdf"), OD_BASE_FIXED);
    for (int i = 0; i < OD_COUNT_OF(joints); i++) {
        const od_joint *joint = od_robot_joint(robot, i);
        od_coordinate coordinate = od_joint_coordinate(joint, 0);
        assert_string_equal(od_robot_joint_name(robot, i), joints[i].name);
        assert_true(coordinate.low == joints[i].low && coordinate.high == joints[i].high);
        assert_true(motor_of(joint).max_effort == joints[i].effort);
        assert_true(motor_of(joint).max_speed == joints[i].speed);
        assert_near(od_joint_position(joint, 0), joints[i].start, 1e-12);
        assert_int_equal(warnings_about(joints[i].name), joints[i].warnings);
    }
}

TEST(axes_keep_their_sign_and_limits_count_whole_turns) {
    od_robot *robot = spawn_file(FIXTURE("limits.urdf"), OD_BASE_FIXED);
    od_joint *wide = joint_of(robot, "wide");
    assert_vec3_near(od_joint_axis(wide, 0), od_v3(0, 0, -1), 1e-12);
    assert_vec3_near(od_joint_axis(joint_of(robot, "offset"), 0), od_v3(0, 0.6, 0.8), 1e-12);
    assert_vec3_near(od_joint_axis(joint_of(robot, "wheel"), 0), od_v3(1, 0, 0), 1e-12);
    assert_near(od_joint_coordinate(wide, 0).damping, 0.25, 0);
    assert_near(od_joint_coordinate(wide, 0).friction, 0.125, 0);

    assert_ok(od_robot_command_velocities(robot, (double[10]){10}, NULL));
    run_robot(robot, 1.5);
    assert_near(od_joint_position(wide, 0), 7, 1e-4);
    assert_near(od_quat_to_rpy(od_body_pose(link_of(robot, "wide")).rotation).z, 2 * OD_PI - 7,
                1e-4);
}

TEST(mimic_joints_follow_their_rule_and_pass_force_back) {
    od_robot *robot = spawn_file(FIXTURE("mimic.urdf"), OD_BASE_FIXED);
    assert_int_equal(od_robot_joint_count(robot), 2);
    assert_int_equal(warnings_about("own limits [0, 1] are ignored"), 1);
    assert_int_equal(warnings_about("mimics \"nobody\""), 1);
    assert_int_equal(warnings_about("rack"), 0);
    assert_near(od_joint_position(joint_of(robot, "second"), 0), -0.75, 1e-12);

    assert_ok(od_robot_command_positions(robot, (double[]){0.6, 0}, NULL));
    run_robot(robot, 2);
    assert_near(od_joint_position(joint_of(robot, "first"), 0), 1.1, 1e-5);
    assert_near(od_joint_position(joint_of(robot, "second"), 0), -1.95, 1e-5);
    assert_near(od_joint_position(joint_of(robot, "rack"), 0), 0.06, 1e-5);

    /* The leader carries the rack's 1 kg through a ratio of 0.1. */
    double efforts[2];
    assert_near(od_joint_effort(joint_of(robot, "leader"), 0), 0.981, 1e-4);
    assert_ok(od_robot_gravity_efforts(robot, NULL, efforts));
    assert_near(efforts[0], 0.981, 1e-9);
}

TEST(a_massless_linkage_closes_without_jamming) {
    od_robot_def def = robot_def_of(FIXTURE("linkage.urdf"), OD_BASE_FIXED);
    def.self_collision = true;
    od_robot *robot = spawn(&def);
    assert_near(od_body_mass(link_of(robot, "crank")).mass, 0.01, 1e-12);
    assert_int_equal(warnings_about("overlap in most configurations"), 1);
    assert_ok(od_robot_command_positions(robot, (double[]){0.7}, NULL));
    run_robot(robot, 0.6);
    assert_near(od_joint_position(joint_of(robot, "coupler"), 0), -0.7, 1e-5);
    assert_vec3_near(od_pose_apply(od_body_pose(link_of(robot, "coupler")), od_v3(0, 0.04, 0)),
                     od_pose_apply(od_body_pose(link_of(robot, "crank")), od_v3(0.1, 0, 0)), 1e-5);
}

TEST(planar_floating_and_spherical_joints_free_what_they_should) {
    od_robot *robot = spawn_file(FIXTURE("joint_types.urdf"), OD_BASE_AUTO);
    assert_true(od_robot_has_fixed_base(robot));
    assert_string_equal(sandbox_warnings(), "");
    assert_string_equal(od_robot_joint_name(robot, 2), "puck_angle");
    assert_near(od_robot_mass(robot), 3, 1e-12);
    assert_int_equal(od_shape_get_type(od_body_collider(link_of(robot, "drone"), 0)->shape),
                     OD_SHAPE_CAPSULE);

    od_body *puck = link_of(robot, "puck"), *bob = link_of(robot, "bob");
    assert_ok(od_body_hold_force(puck, od_v3(1, 2, 3)));
    assert_ok(od_body_hold_torque(puck, od_v3(0.3, 0.2, 0.1)));
    run_robot(robot, 0.3);
    assert_vec3_near(od_body_velocity(puck), od_v3(0.3, 0.6, 0), 1e-3);
    assert_vec3_near(od_body_angular_velocity(puck), od_v3(0, 0, 0.3), 1e-3);
    assert_near(od_scene_read(od_robot_scene(robot), "bot/puck_y.qd"), 0.6, 1e-3);
    assert_near(od_body_velocity(link_of(robot, "drone")).z, -9.81 * 0.3, 1e-4);

    od_vec3 hanging = od_sub(od_body_center_of_mass(bob), od_v3(0, 4, 1));
    assert_near(od_length(hanging), 0.5, 1e-3);
    assert_near(hanging.x / hanging.y, 0.75, 1e-3);
    assert_true(hanging.z < -0.3);
}

static void check_messy(od_blueprint *blueprint) {
    assert_made(blueprint);
    od_robot_def def = od_robot_defaults();
    def.blueprint = blueprint;
    def.base = OD_BASE_FIXED;
    od_robot *robot = spawn(&def);
    od_body *shoulder = link_of(robot, "épaule");
    assert_string_equal(od_robot_name(robot), "Müller-机器人");
    assert_int_equal(od_robot_link_count(robot), 3);
    assert_near(od_robot_mass(robot), 2, 0);
    assert_vec3_near(od_body_position(shoulder), od_v3(0.5, 0, 0.33), 1e-12);
    assert_near(od_quat_to_rpy(od_body_pose(shoulder).rotation).z, 3.1415, 1e-12);
    assert_vec3_near(od_rotate(od_body_pose(link_of(robot, "tip")).rotation, od_v3(0, 0, 1)),
                     od_v3(0, 0, -1), 1e-12);
    assert_vec3_near(collider_bounds(robot, "épaule", 0).max, od_v3(0.25, 0.25, 1), 1e-12);
    assert_int_equal(od_body_collider_count(od_robot_link(robot, 0)), 0);

    assert_vec3_near(rgb(visual_of(robot, "base", 0)), od_v3(1, 0, 0), 0);
    assert_vec3_near(rgb(visual_of(robot, "base", 1)), od_v3(0, 1, 0), 0);
    assert_vec3_near(rgb(visual_of(robot, "base", 2)), od_v3(0, 0, 1), 0);
    assert_vec3_near(rgb(visual_of(robot, "base", 3)), od_v3(1, 1, 0), 0);
    assert_near(visual_of(robot, "base", 2)->color.alpha, 0.5, 0);
}

TEST(messy_xml_is_read_as_the_robot_tools_read_it) {
    setenv("SHOULDER_RPY", "1 1 1", 1);
    check_messy(od_urdf_load(source_path(FIXTURE("MESSY.URDF")), NULL));
    assert_int_equal(warnings_about("MESSY.URDF:10: joint \"épaule\": rpy="), 1);
    assert_int_equal(warnings_about(":"), 1);
    assert_true(od_file_format_of("MESSY.URDF") == OD_FILE_URDF &&
                od_file_format_of("scene.yaml") == OD_FILE_SCENE);

    od_text *windows = pooled_text();
    od_text_append(windows, "\xEF\xBB\xBF");
    for (const char *c = text_of(source_path(FIXTURE("MESSY.URDF"))); *c; c++) {
        od_text_append_bytes(windows, *c == '\n' ? "\r\n" : c, *c == '\n' ? 2 : 1);
    }
    check_messy(parse_urdf(od_text_string(windows)));
}

TEST(meshes_of_every_format_have_their_size_and_colour) {
    od_robot *robot = spawn_file(HAND, OD_BASE_FREE);
    assert_vec3_near(collider_bounds(robot, "palm", 0).max, od_v3(0.1, 0.2, 0.3), 1e-6);
    assert_vec3_near(od_mesh_bounds(visual_of(robot, "palm", 0)->mesh).max, od_v3(1, 1, 1), 1e-6);
    assert_vec3_near(rgb(visual_of(robot, "palm", 0)), od_v3(0, 0.5, 0.5), 0);

    assert_vec3_near(collider_bounds(robot, "mirrored", 0).min, od_v3(0, -1, 0), 1e-6);
    assert_near(signed_volume(visual_of(robot, "mirrored", 0)->mesh), 1.0 / 6, 1e-6);

    assert_int_equal(od_body_collider_count(link_of(robot, "pincer")), 2);
    assert_vec3_near(collider_bounds(robot, "pincer", 1).min, od_v3(1.5, 0, 0), 1e-6);

    assert_vec3_near(collider_bounds(robot, "centimetres", 0).max, od_v3(0.2, 0.4, 0.6), 1e-6);
    assert_vec3_near(rgb(visual_of(robot, "centimetres", 0)), od_v3(1, 0, 0), 1e-6);
    assert_vec3_near(rgb(visual_of(robot, "gltf", 0)), od_v3(0, 1, 0), 1e-6);

    assert_near(od_shape_radius(visual_of(robot, "unseen", 0)->shape), 0.1, 0);
    assert_int_equal(warnings_about("link \"unseen\""), 1);
    assert_int_equal(warnings_about("/home/author/"), 1);
    assert_int_equal(warnings_about(":"), 2);
}

TEST(a_texture_is_applied_and_a_missing_one_is_a_warning) {
    const uint8_t pixels[] = {255, 0, 0, 255, 0, 0, 255, 255};
    assert_ok(od_image_save_png(od_image_create(2, 1, pixels), "flag.png"));
    od_robot_def def = od_robot_defaults();
    def.blueprint =
        parse_urdf("<robot name='r'><material name='m'><texture "
                   "filename='flag.png'/></material><link name='a'>"
                   "<visual><geometry><box size='1 1 1'/></geometry><material name='m'/></visual>"
                   "<visual><geometry><box size='1 1 1'/></geometry>"
                   "<material><texture filename='absent.png'/></material></visual></link></robot>");
    od_robot *robot = spawn(&def);
    assert_int_equal(od_image_width(visual_of(robot, "a", 0)->texture), 2);
    assert_null(visual_of(robot, "a", 1)->texture);
    assert_int_equal(warnings_about("absent.png"), 1);
}

static const char *const ros_variables[] = {"ROS_PACKAGE_PATH", "AMENT_PREFIX_PATH",
                                            "COLCON_PREFIX_PATH", "CMAKE_PREFIX_PATH"};

static const char *put_package_user(void) {
    for (int i = 0; i < OD_COUNT_OF(ros_variables); i++) {
        unsetenv(ros_variables[i]);
    }
    return put_text("robots/user/robot.urdf",
                    "<robot name='r'>\n<link name='a'><collision><geometry>\n"
                    "<mesh filename='package://parts/meshes/corner.stl'/>"
                    "</geometry></collision></link></robot>");
}

static void put_corner(const char *path) {
    put_text(path,
             text_of(source_path(FIXTURE("workspace/hand_description/meshes/visual/corner.STL"))));
}

TEST(a_missing_collision_mesh_lists_where_it_was_sought) {
    const char *path = put_package_user();
    setenv("AMENT_PREFIX_PATH", "install", 1);
    assert_null(od_urdf_load(path, NULL));
    assert_int_equal(od_last_status(), OD_NOT_FOUND);
    assert_error_contains("robot.urdf:3: link \"a\": collision mesh: \"package://parts/");
    assert_error_contains("/robots/user/parts/meshes/corner.stl\n");
    assert_error_contains("/robots/parts/meshes/corner.stl\n");
    assert_error_contains("install/share/parts/meshes/corner.stl");
}

TEST(packages_are_found_by_map_and_by_the_ros_variables) {
    const char *path = put_package_user();
    put_corner("install/share/parts/meshes/corner.stl");
    put_corner("source/vendor/repository/parts/meshes/corner.stl");
    put_text("source/vendor/repository/parts/package.xml", "<package/>");

    od_urdf_def def = od_urdf_defaults();
    def.packages = &(od_package){"parts", "install/share/parts"};
    def.package_count = 1;
    assert_made(od_urdf_load(path, &def));
    for (int i = 0; i < OD_COUNT_OF(ros_variables); i++) {
        assert_null(od_urdf_load(path, NULL));
        setenv(ros_variables[i], i == 0 ? "absent:source" : "absent::install", 1);
        assert_made(od_urdf_load(path, NULL));
        unsetenv(ros_variables[i]);
    }
    assert_string_equal(sandbox_warnings(), "");

    put_corner("robots/meshes/corner.stl");
    assert_made(od_urdf_load(path, NULL));
    assert_int_equal(warnings_about("/robots/meshes/corner.stl\" is used"), 1);
}

static void put_package(const char *folder, const char *name) {
    put_text(formatted("%s/package.xml", folder),
             formatted("<?xml version='1.0'?>\n<package format='3'><!-- <name>old</name> -->\n"
                       "<name> %s\n</name><author>Andr\xE9</author></package>",
                       name));
}

static double loaded_mesh_size(const char *path) {
    od_robot_def def = od_robot_defaults();
    def.blueprint = od_urdf_load(path, NULL);
    assert_made(def.blueprint);
    return collider_bounds(spawn(&def), "a", 0).max.x;
}

TEST(a_package_has_the_name_that_its_manifest_gives) {
    const char *user = put_package_user();
    static const char corner[] =
        "solid\nfacet normal 0 0 0\nouter loop\nvertex %d 0 0\nvertex 0 1 0\n"
        "vertex 0 0 1\nendloop\nendfacet\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\n"
        "vertex 0 0 1\nvertex 0 1 0\nendloop\nendfacet\nendsolid\n";

    /* Beside the URDF's package. */
    put_package("robots/user", "user");
    put_package("robots/parts-1.2", "parts");
    put_text("robots/parts-1.2/meshes/corner.stl", formatted(corner, 2));
    assert_near(loaded_mesh_size(user), 2, 1e-9);

    /* In a workspace, where another package's folder has the name. */
    put_package("source/a/parts", "other_parts");
    put_text("source/a/parts/meshes/corner.stl", formatted(corner, 3));
    put_package("source/b/repository-main", "parts");
    put_text("source/b/repository-main/meshes/corner.stl", formatted(corner, 4));
    setenv("ROS_PACKAGE_PATH", "source", 1);
    assert_near(loaded_mesh_size(user), 4, 1e-9);

    /* The URDF's own, however far above it. */
    assert_near(loaded_mesh_size(put_text("robots/parts-1.2/a/b/c/d/e/r.urdf", text_of(user))), 2,
                1e-9);
    unsetenv("ROS_PACKAGE_PATH");
    assert_int_equal(warnings_about("not found") + warnings_about("package.xml"), 0);
}

TEST(many_faults_of_a_kind_give_one_warning) {
    static const char visual[] =
        "<visual><geometry><mesh filename='%s%d.obj'/></geometry></visual>";
    od_text *text = pooled_text();
    od_text_append(text, "<robot name='r'><link name='base'/>");
    put_text("a.mtl", "newmtl paint\nmap_Kd lost.png\n");
    for (int i = 0; i < 100; i++) {
        put_text(formatted("damaged%d.obj", i), "v x");
        put_text(formatted("painted%d.obj", i),
                 "mtllib a.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        od_text_printf(text,
                       "<link name='l%d'>%s%s%s</link><joint name='j%d' type='fixed'>"
                       "<parent link='base'/><child link='l%d'/></joint>",
                       i, formatted(visual, "absent", i), formatted(visual, "damaged", i),
                       formatted(visual, "Painted", i), i, i);
    }
    assert_made(parse_urdf(formatted("%s</robot>", text->data)));
    const char *const firsts[] = {"\"absent0.obj\" was not found", "damaged0.obj:1: a vertex",
                                  "a texture is left out", "painted0.obj\" is used"};
    for (int i = 0; i < OD_COUNT_OF(firsts); i++) {
        assert_int_equal(warnings_about(firsts[i]), 1);
    }
    assert_int_equal(warnings_about("(and 99 more like it, in \"l1\", \"l2\", "), 4);
    assert_int_equal(warnings_about("\"l"), 4);
}

TEST(an_empty_stl_is_left_out_with_one_warning) {
    static const char mesh[] = "<%s><geometry><mesh filename='%s'/></geometry></%s>";
    static const char zeros[84] = "solid tool";
    const char *const files[] = {
        put_bytes("title.stl", zeros, 80), put_bytes("count.stl", zeros, 84),
        put_text("text.stl", "solid tool\nendsolid tool\n"), put_text("nothing.stl", "")};
    for (int i = 0; i < OD_COUNT_OF(files); i++) {
        assert_made(parse_urdf(formatted("<robot><link name='a'>%s%s</link></robot>",
                                         formatted(mesh, "collision", files[i], "collision"),
                                         formatted(mesh, "visual", files[i], "visual"))));
        assert_int_equal(
            warnings_about(formatted("%s has no triangles, and is left out", files[i])), 1);
    }
    assert_int_equal(warnings_about(":"), OD_COUNT_OF(files));

    static const char cut_short[84] = {[80] = 12};
    assert_null(parse_urdf(
        formatted("<robot><link name='a'>%s</link></robot>",
                  formatted(mesh, "collision", put_bytes("cut.stl", cut_short, 84), "collision"))));
    assert_error_contains("damaged or cut short");
}

TEST(slips_that_other_tools_pass_over_are_repaired) {
    od_robot *robot = spawn_file(FIXTURE("slips.urdf"), OD_BASE_FIXED);
    od_coordinate swing = od_joint_coordinate(joint_of(robot, "swing.0"), 0);
    assert_true(swing.low == -1.5 && swing.high == 0.5 && swing.damping == 0);
    assert_vec3_near(od_body_position(link_of(robot, "arm")), od_v3(1, 2, 0.5), 0);
    assert_near(od_scene_read(od_robot_scene(robot), "bot/arm.rpy.z"), 0.25, 1e-12);
    assert_near(od_scene_read(od_robot_scene(robot), "bot/swing.0.q"), 0, 1e-12);
    assert_near(od_shape_radius(visual_of(robot, "arm", 0)->shape), 0.25, 0);

    const char *const repairs[] = {"the rest of \"0 0 0.25 0\"", "damping is negative",
                                   "has 2; the visual is left out", "without a filename",
                                   "what follows </robot>"};
    for (int i = 0; i < OD_COUNT_OF(repairs); i++) {
        assert_int_equal(warnings_about(repairs[i]), 1);
    }
    assert_int_equal(warnings_about(":"), OD_COUNT_OF(repairs));

    const char padded[] = "<robot name='r'><link name='a'/></robot>\n\0";
    assert_made(od_urdf_parse(padded, sizeof padded, "robot.urdf", NULL));
    const char holed[] = "<robot name='r'><link name='a'/>\0</robot>";
    assert_null(od_urdf_parse(holed, sizeof holed, "robot.urdf", NULL));
}

TEST(a_mesh_is_found_however_its_path_is_spelt) {
    static const struct {
        const char *filename;
        int guesses;
    } cases[] = {{"package://parts/Meshes/left%20foot.STL", 0},
                 {" parts\\Meshes\\left foot.STL ", 0},
                 {"file://$(find-pkg-share parts)/Meshes/left foot.STL", 0},
                 {"package://parts/meshes/Left Foot.stl", 1}};
    put_corner("parts/Meshes/left foot.STL");
    for (int i = 0; i < OD_COUNT_OF(cases); i++) {
        od_text *text = pooled_text();
        od_text_printf(text,
                       "<robot><link name='a'><collision><geometry><mesh filename='%s'/>"
                       "</geometry></collision></link></robot>",
                       cases[i].filename);
        assert_made(parse_urdf(od_text_string(text)));
        assert_int_equal(warnings_about("/parts/Meshes/left foot.STL\" is used"), cases[i].guesses);
    }
}

/* It lands on a toe of a milligram, through an ankle of next to nothing. */
TEST(links_of_negligible_mass_carry_heavy_ones) {
    for (od_solver solver = OD_SOLVER_AUTO; solver <= OD_SOLVER_TUNED; solver++) {
        od_scene_def world = od_scene_defaults();
        world.solver = solver;
        od_scene *scene = od_scene_create(&world);
        od_robot_def def = robot_def_of(FIXTURE("feather.urdf"), OD_BASE_FREE);
        def.pose = od_pose_at(0, 0, 1.05);
        add_ground(scene);
        od_robot *robot = od_robot_create(scene, &def);
        assert_ok(od_robot_hold(robot));
        for (int i = 0; i < 200; i++) {
            assert_ok(od_scene_step(scene, 1));
            assert_near(od_joint_gap(joint_of(robot, "roll")), 0, 1e-4);
            assert_true(od_body_position(od_robot_link(robot, 0)).z > 0.55 - 1e-3);
        }
        assert_vec3_near(od_body_velocity(od_robot_link(robot, 0)), od_v3(0, 0, 0), 1e-3);
        assert_near(od_robot_mass(robot), 10, 1e-5);
    }
    assert_int_equal(warnings_about("\"bot/ankle\" is too light"), 3);
    assert_int_equal(warnings_about("toe"), 0);
}

TEST(xacro_is_refused_with_the_way_to_expand_it) {
    assert_null(od_urdf_load(source_path(FIXTURE("xacro.urdf")), NULL));
    assert_error_contains("xacro.urdf:3: ");
    assert_error_contains("<xacro:property> is xacro, which must be expanded first: give the "
                          "option --xacro, or run `xacro ");
}

#define LINKS "<link name='a'/><link name='b'/><link name='c'/>\n"
#define SHAPE(inside) \
    "<link name='a'><collision><geometry>\n" inside "</geometry></collision></link>"

TEST(bad_files_get_their_line_and_cause) {
    static const char *const cases[][2] = {
        {"", ":1: the robot \"r\" has no links"},
        {"<link name='a'>\n", ":2:3: this tag does not close the <link> of line 1"},
        {"<link/>", "<link> needs a name"},
        {"<link name='a'/>\n<link name='a'/>", ":2: there are two links named \"a\""},
        {"<link name='${side}_leg'/>", "name=\"${side}_leg\" is xacro"},
        {"<link name='a'><inertial><mass value='-1'/></inertial></link>",
         "mass must be at least 0"},
        {"<link name='a'><inertial><mass value='1,5'/></inertial></link>", "comma"},
        {"<link name='a'><inertial><mass value='nan'/></inertial></link>", "value of <mass>"},
        {SHAPE("<box size='1 1'/>"), ":2: link \"a\": size of <box> needs 3 numbers"},
        {SHAPE("<sphere radius='$(optenv RADIUS)'/>"), ":2: link \"a\": radius=\"$(optenv RADIUS)"},
        {"<link name='a'><visual><origin xyz='${x} 0 0'/></visual></link>", "is xacro"},
        {SHAPE("<sphere radius='1 2'/>"), "needs 1 number"},
        {SHAPE("<box size='0,5 1,5'/>"), "comma"},
        {SHAPE("<sphere radius='-1'/>"), "radius must be more than 0"},
        {SHAPE("<cone radius='1'/>"), "<cone> is no shape"},
        {LINKS, "\"a\" and \"b\" are both without a parent"},
        {LINKS JOINT("j", "revolut", "a", "b", ""), "did you mean \"revolute\""},
        {LINKS JOINT("j", "fixed", "a", "d", ""), ":2: joint \"j\": there is no link \"d\""},
        {LINKS "<joint name='j' type='fixed'><parent link='a'/></joint>", "<child link="},
        {LINKS JOINT("j", "continuous", "a", "b", "<axis xyz='0 0 0'/>"), "axis has no direction"},
        {LINKS JOINT("j", "fixed", "a", "b", "<origin xyz='0 inf 0'/>"), "xyz must be a number"},
        {LINKS JOINT("j", "fixed", "a", "c", "") JOINT("k", "fixed", "b", "c", ""),
         "\"c\" is the child of both \"j\" and \"k\""},
        {LINKS JOINT("j", "fixed", "b", "c", "") JOINT("k", "fixed", "c", "b", ""), "in a circle"},
        {LINKS JOINT("j", "continuous", "a", "b", "<mimic joint='k'/>")
             JOINT("k", "continuous", "a", "c", "<mimic joint='j'/>"),
         "mimics itself"},
    };
    for (int i = 0; i < OD_COUNT_OF(cases); i++) {
        od_text *text = pooled_text();
        od_text_printf(text, "<robot name='r'>%s</robot>", cases[i][0]);
        assert_null(parse_urdf(od_text_string(text)));
        assert_error_contains("robot.urdf:");
        assert_error_contains(cases[i][1]);
    }
    assert_null(parse_urdf("<sdf version='1.6'/>"));
    assert_error_contains("this is SDF");
    assert_null(parse_urdf("odeon: 1"));
    assert_error_contains("this is not XML");
    assert_null(od_urdf_load("absent.urdf", NULL));
    assert_error_contains("absent.urdf");
    assert_int_equal(od_last_status(), OD_NOT_FOUND);
    assert_null(od_urdf_load(NULL, NULL));
}

TEST(files_past_the_limits_are_refused) {
    assert_null(parse_urdf(formatted("<robot>%s", repeated("<a>", OD_XML_MAX_DEPTH))));
    assert_error_contains("nested more than");
    assert_null(parse_urdf(formatted("<robot>%s", repeated("<a/>", OD_XML_MAX_ELEMENTS))));
    assert_error_contains("more than 500000 elements");
    assert_null(parse_urdf("<!DOCTYPE robot [<!ENTITY a 'aaaa'>]><robot name='&a;'/>"));
    assert_error_contains("entities are not read");

    assert_int_equal(truncate(put_text("large.urdf", "<robot>"), OD_XML_MAX_BYTES + 1), 0);
    assert_null(od_urdf_load("large.urdf", NULL));
    assert_error_contains("large.urdf");

    od_text *links = pooled_text();
    for (int i = 0; i <= OD_MAX_LINKS; i++) {
        od_text_printf(links, "%s<link name='%d'/>", i == 0 ? "<robot>" : "", i);
    }
    od_text_append(links, "</robot>");
    assert_null(parse_urdf(od_text_string(links)));
    assert_error_contains("at most 4096 links");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_in_sandbox(fixed_links_merge_with_their_inertia_as_written),
        cmocka_unit_test_in_sandbox(each_repair_of_a_mass_gives_one_warning),
        cmocka_unit_test_in_sandbox(a_name_that_is_nearly_known_gives_a_warning),
        cmocka_unit_test_in_sandbox(a_point_mass_on_a_massless_gimbal_swings_as_a_pendulum),
        cmocka_unit_test_in_sandbox(a_massless_base_that_is_free_gets_a_warning_and_falls),
        cmocka_unit_test_in_sandbox(limits_that_were_never_filled_in_do_not_lock_a_joint),
        cmocka_unit_test_in_sandbox(axes_keep_their_sign_and_limits_count_whole_turns),
        cmocka_unit_test_in_sandbox(mimic_joints_follow_their_rule_and_pass_force_back),
        cmocka_unit_test_in_sandbox(a_massless_linkage_closes_without_jamming),
        cmocka_unit_test_in_sandbox(planar_floating_and_spherical_joints_free_what_they_should),
        cmocka_unit_test_in_sandbox(messy_xml_is_read_as_the_robot_tools_read_it),
        cmocka_unit_test_in_sandbox(meshes_of_every_format_have_their_size_and_colour),
        cmocka_unit_test_in_sandbox(a_texture_is_applied_and_a_missing_one_is_a_warning),
        cmocka_unit_test_in_sandbox(a_missing_collision_mesh_lists_where_it_was_sought),
        cmocka_unit_test_in_sandbox(packages_are_found_by_map_and_by_the_ros_variables),
        cmocka_unit_test_in_sandbox(a_package_has_the_name_that_its_manifest_gives),
        cmocka_unit_test_in_sandbox(many_faults_of_a_kind_give_one_warning),
        cmocka_unit_test_in_sandbox(an_empty_stl_is_left_out_with_one_warning),
        cmocka_unit_test_in_sandbox(slips_that_other_tools_pass_over_are_repaired),
        cmocka_unit_test_in_sandbox(a_mesh_is_found_however_its_path_is_spelt),
        cmocka_unit_test_in_sandbox(links_of_negligible_mass_carry_heavy_ones),
        cmocka_unit_test_in_sandbox(xacro_is_refused_with_the_way_to_expand_it),
        cmocka_unit_test_in_sandbox(bad_files_get_their_line_and_cause),
        cmocka_unit_test_in_sandbox(files_past_the_limits_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
