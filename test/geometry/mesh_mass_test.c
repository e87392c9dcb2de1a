/* The mass of what a mesh encloses, against sums of boxes and the formulas for a prism. */
#include "support/crockery.h"

#include <odeon/object.h>

static od_mass block_mass(od_vec3 low, od_vec3 high, double density) {
    od_mass block = od_shape_mass(od_box_create(od_sub(high, low)), density);
    block.center = od_lerp(low, high, 0.5);
    return block;
}

static void check_mass(const od_shape *mesh, od_mass expected, double tolerance) {
    od_mass found = od_shape_mass(mesh, 1000);
    double moment = expected.inertia.z.z;
    assert_near(found.mass, expected.mass, tolerance * expected.mass);
    assert_vec3_near(found.center, expected.center, tolerance * od_length(od_shape_size(mesh)));
    assert_vec3_near(found.inertia.x, expected.inertia.x, tolerance * moment);
    assert_vec3_near(found.inertia.y, expected.inertia.y, tolerance * moment);
    assert_vec3_near(found.inertia.z, expected.inertia.z, tolerance * moment);
}

/* Turned in four sides, a tube is one square prism less another. */
TEST(a_tube_weighs_what_its_wall_does_however_it_is_spoiled) {
    OD_POOL_SCOPE;
    const double outer = 0.5 * sqrt(2), inner = 0.4 * sqrt(2);
    const outline_point outline[] = {{inner, 0}, {outer, 0}, {outer, 2}, {inner, 2}, {inner, 0}};
    od_pose pose = od_pose_make(od_v3(30, -20, 10), od_quat_from_rpy(od_v3(0.3, 0.5, 1)));
    od_mass tube = od_mass_combine(block_mass(od_v3(-0.5, -0.5, 0), od_v3(0.5, 0.5, 2), 1000),
                                   block_mass(od_v3(-0.4, -0.4, 0), od_v3(0.4, 0.4, 2), -1000));
    for (flaw kind = FLAWLESS; kind < FLAW_COUNT; kind++) {
        soup s = {0};
        add_turned(&s, outline, 5, 4, pose);
        check_mass(mesh_of_soup(&s, kind), od_mass_transform(tube, pose),
                   kind == UNWELDED ? 1e-4 : 1e-9);
    }
}

TEST(a_cavity_weighs_nothing) {
    OD_POOL_SCOPE;
    od_vec3 low = {0, 0, 0}, high = {1, 2, 3}, cavity_low = {0.1, 0.2, 0.1},
            cavity_high = {0.9, 1, 2};
    od_mass hollow =
        od_mass_combine(block_mass(low, high, 1000), block_mass(cavity_low, cavity_high, -1000));
    for (flaw kind = FLAWLESS; kind <= UNWELDED; kind++) {
        soup s = {0};
        add_block(&s, low, high);
        add_block(&s, cavity_high, cavity_low); /* which winds it inwards */
        check_mass(mesh_of_soup(&s, kind), hollow, 1e-4);
    }
}

TEST(parts_count_once_whether_they_are_apart_mirrored_touching_or_overlapping) {
    OD_POOL_SCOPE;
    od_mass first = block_mass(od_v3(0, 0, 0), od_v3(1, 1, 1), 1000);
    const struct {
        double from, to, tolerance;
    } seconds[] = {{2, 2.5, 1e-9}, {2.5, 2, 1e-9}, {1, 1.5, 1e-9}, {0.5, 1.5, 0.005}};
    for (int i = 0; i < OD_COUNT_OF(seconds); i++) {
        double from = seconds[i].from, to = seconds[i].to;
        soup s = {0};
        add_block(&s, od_v3(0, 0, 0), od_v3(1, 1, 1));
        add_block(&s, od_v3(from, 0, 0), od_v3(to, 1, 1));
        od_mass rest =
            block_mass(od_v3(fmax(fmin(from, to), 1), 0, 0), od_v3(fmax(from, to), 1, 1), 1000);
        check_mass(mesh_of_soup(&s, FLAWLESS), od_mass_combine(first, rest), seconds[i].tolerance);
    }
}

TEST(blocks_that_share_walls_and_edges_weigh_their_sum) {
    OD_POOL_SCOPE;
    dice d = {1};
    for (int round = 0; round < 20; round++) {
        soup s = {0};
        od_mass sum = {0};
        for (int cell = 0; cell < 27; cell++) {
            int layer = cell / 9;
            od_vec3 low = od_v3(cell % 3, cell / 3 % 3, layer), high = od_add(low, od_v3(1, 1, 1));
            if (cell == 0 || roll(&d, 0, 1) < 0.6) {
                add_block(&s, low, high);
                sum = od_mass_combine(sum, block_mass(low, high, 1000));
            }
        }
        check_mass(mesh_of_soup(&s, FLAWLESS), sum, 1e-9);
    }
}

TEST(a_mirrored_block_that_touches_another_along_an_edge_weighs_as_much) {
    OD_POOL_SCOPE;
    soup s = {0};
    add_block(&s, od_v3(0, 0, 0), od_v3(1, 1, 1));
    add_block(&s, od_v3(2, 1, 0), od_v3(1, 2, 1));
    assert_near(od_shape_mass(mesh_of_soup(&s, FLAWLESS), 1).mass, 2, 1e-9);
}

/* The cracks between them are up to 0.15 mm wide. */
TEST(a_cup_whose_faces_have_different_sides_weighs_what_its_wall_does) {
    OD_POOL_SCOPE;
    const outline_point outline[] = {{0, 0},        {0.03, 0},      {0.03, 0.06},
                                     {0.024, 0.06}, {0.024, 0.006}, {0, 0.006}};
    const int sides[][2] = {{64, 48}, {32, 64}, {128, 40}};
    for (int i = 0; i < OD_COUNT_OF(sides); i++) {
        soup s = {0};
        for (int face = 0; face < 5; face++) {
            add_turned(&s, outline + face, 2, sides[i][face % 2], od_pose_identity());
        }
        double volume = OD_PI * (0.03 * 0.03 * 0.06 - 0.024 * 0.024 * 0.054);
        assert_near(od_shape_mass(mesh_of_soup(&s, FLAWLESS), 1).mass, volume, 0.01 * volume);
    }
}

TEST(openings_are_capped) {
    OD_POOL_SCOPE;
    const double radius = 0.5 * sqrt(2);
    const outline_point outline[] = {{0, 0}, {radius, 0}, {radius, 2}};
    for (int first = 0; first < 2; first++) {
        soup s = {0};
        add_turned(&s, outline + first, 3 - first, 4, od_pose_identity());
        check_mass(mesh_of_soup(&s, MIXED_WINDINGS),
                   block_mass(od_v3(-0.5, -0.5, 0), od_v3(0.5, 0.5, 2), 1000), 1e-9);
    }
}

TEST(loose_sheets_weigh_as_their_hull_and_one_flat_sheet_nothing) {
    OD_POOL_SCOPE;
    for (int sheets = 1; sheets <= 2; sheets++) {
        soup s = {0};
        for (int z = 0; z < sheets; z++) {
            add_quad(&s, od_v3(0, 0, z), od_v3(2, 0, z), od_v3(2, 1, z), od_v3(0, 1, z));
        }
        assert_near(od_shape_mass(mesh_of_soup(&s, FLAWLESS), 1).mass, 2 * (sheets - 1), 1e-9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tube_weighs_what_its_wall_does_however_it_is_spoiled),
        cmocka_unit_test(a_cavity_weighs_nothing),
        cmocka_unit_test(parts_count_once_whether_they_are_apart_mirrored_touching_or_overlapping),
        cmocka_unit_test(blocks_that_share_walls_and_edges_weigh_their_sum),
        cmocka_unit_test(a_mirrored_block_that_touches_another_along_an_edge_weighs_as_much),
        cmocka_unit_test(a_cup_whose_faces_have_different_sides_weighs_what_its_wall_does),
        cmocka_unit_test(openings_are_capped),
        cmocka_unit_test(loose_sheets_weigh_as_their_hull_and_one_flat_sheet_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
