/* STL and OBJ files, and what holds for all formats. */
#include "base/array.h"
#include "generated.h"
#include "io/asset/mesh/mesh_file.h"
#include "mesh_checks.h"

#include <odeon/asset.h>

/* The tetrahedron of mesh_checks.h. */
static const float corners[4][3] = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}};
static const int faces[4][3] = {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}};
#define OBJ_CORNERS "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\n"
#define OBJ_FACES "f -4 -2 -3\nf -4 -3 -1\nf -4 -1 -2\nf -3 -2 -1\n"
#define OBJ_CUBE_CORNERS "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\n"

static od_text *binary_stl(void) {
    od_text *bytes = pooled_text();
    od_text_printf(bytes, "%-80s", "solid, says the header");
    od_text_append_bytes(bytes, "\4\0\0\0", 4);
    for (int f = 0; f < 4; f++) {
        od_text_append_bytes(bytes, (float[3]){0}, 12);
        for (int i = 0; i < 3; i++) {
            od_text_append_bytes(bytes, corners[faces[f][i]], 12);
        }
        od_text_append_bytes(bytes, "\0", 2);
    }
    return bytes;
}

static const char *put_binary_stl(const char *path) {
    od_text *bytes = binary_stl();
    return put_bytes(path, bytes->data, bytes->length);
}

TEST(binary_stl_is_told_by_its_size) {
    assert_is_the_tetrahedron(put_binary_stl("part.STL"));
    assert_true(only_visual("part.STL", unscaled)->color.red < 0);

    od_text *bytes = binary_stl();
    od_text_append(bytes, "\r\n");
    assert_is_the_tetrahedron(put_bytes("padded.stl", bytes->data, bytes->length));
    assert_null(od_mesh_shape_load(NULL, put_bytes("cut.stl", bytes->data, 200), unscaled));
    assert_error_contains("cut.stl: this STL file is damaged or cut short");
}

TEST(text_stl_may_have_a_mark_and_capitals) {
    od_text *text = pooled_text();
    od_text_append(text, "\xEF\xBB\xBFSOLID part\r\n");
    for (int f = 0; f < 4; f++) {
        od_text_append(text, "FACET NORMAL 0 0 0\r\nOUTER LOOP\r\n");
        for (int i = 0; i < 3; i++) {
            const float *p = corners[faces[f][i]];
            od_text_printf(text, "VERTEX %E %E %E\r\n", p[0], p[1], p[2]);
        }
        od_text_append(text, "ENDLOOP\r\nENDFACET\r\n");
    }
    assert_null(od_mesh_shape_load(NULL, put_text("cut.stl", text->data), unscaled));
    assert_error_contains("cut short");
    od_text_append(text, "ENDSOLID part");
    assert_is_the_tetrahedron(put_text("part.stl", text->data));
}

static const char *put_text_stl(const char *start, const char *normal, const char *separator) {
    od_text *text = pooled_text();
    od_text_append(text, start);
    for (int f = 0; f < 4; f++) {
        od_text_printf(text, "facet normal %s%souter loop", normal, separator);
        for (int i = 0; i < 3; i++) {
            const float *p = corners[faces[f][i]];
            od_text_printf(text, "%svertex %g %g %g", separator, p[0], p[1], p[2]);
        }
        od_text_printf(text, "%sendloop endfacet%s", separator, separator);
    }
    return put_text("a.stl", formatted("%sendsolid", text->data));
}

TEST(text_stl_may_have_any_layout_name_and_normals) {
    assert_is_the_tetrahedron(put_text_stl("\r\n \n\tsolid\n", "0 0 1", "\r\n"));
    assert_is_the_tetrahedron(put_text_stl("solid vertex 1 2 3 \x81\x42 ", "", " "));
    assert_is_the_tetrahedron(put_text_stl("solid a\n", "-nan(ind) 1.#QNAN0e+000 -1.#IND00", "\n"));
    assert_is_the_tetrahedron(put_utf16("wide.stl", text_of("a.stl")));
    put_text("two.stl", repeated(formatted("%s\n", text_of("a.stl")), 2));
    assert_int_equal(od_visuals_count(od_visuals_load(NULL, "two.stl", unscaled)), 2);
}

TEST(numbers_are_read_as_exporters_print_them) {
    assert_is_the_tetrahedron(put_text("a.obj",
                                       "v 0e+000-0.0 0,000\nv 1.0f, 0, 0\nv 0 0.2D+01 0#up\n"
                                       "v 0 0 2.99999999999999999999\n" OBJ_FACES));
    assert_is_the_tetrahedron(put_text(
        "b.obj", OBJ_CORNERS "vn -nan(ind) 1.#QNAN -1.#IND00\nvt nan inf\n"
                             "f 1/1/1 3/1/1 2/1/1\nf 1 2 4\nf 1 4 3\nf 2/9/9 3/0/0 4//\n"));
}

TEST(text_in_map_coordinates_keeps_its_precision_to_collide_and_to_draw) {
    const char *const paths[] = {
        put_text("a.obj", "v 691000.01 5334000.03 500\nv 691001.01 5334000.03 500\n"
                          "v 691000.01 5334002.03 500.1\nf 1 2 3"),
        put_text("a.stl",
                 "solid\nfacet\nvertex 691000.01 5334000.03 500\nvertex 691001.01 5334000.03 500\n"
                 "vertex 6.9100001e5 5.33400203e6 500.1\nendfacet\nendsolid")};
    od_vec3 corner = {691000.01, 5334000.03, 500}, origin = {0};
    for (int i = 0; i < OD_COUNT_OF(paths); i++) {
        const od_shape *shape = od_mesh_shape_load(NULL, paths[i], unscaled);
        assert_made(shape);
        assert_vec3_near(od_shape_bounds(shape, od_pose_identity()).min, corner, 1e-8);
        const od_mesh *drawn = od_shape_mesh_to_draw(shape, &origin);
        assert_vec3_near(od_add(origin, od_mesh_bounds(drawn).min), corner, 1e-6);
        const od_visual_def *visual = only_visual(paths[i], unscaled);
        assert_vec3_near(od_pose_apply(visual->pose, od_mesh_bounds(visual->mesh).min), corner,
                         1e-6);
    }
}

TEST(obj_takes_every_form_of_face) {
    assert_is_the_tetrahedron(put_text("negative.obj", "\xEF\xBB\xBF" OBJ_CORNERS OBJ_FACES));
    assert_is_the_tetrahedron(put_text("forms.obj", OBJ_CORNERS
                                       "v 9 9 9\nvt 0 0\nvn 0 0 1\nl 1 5\nf 1 3 2\n"
                                       "f 1//1 2//1 4//1\nf 1/1/1 4/1/1 3/1/1\nf 2/1 3/1 4/1"));
    assert_is_the_tetrahedron(
        put_text("points.obj", "v .0 0 0\nv 1. -.0 0\n v 0\t.2e1 0\nv 0 0 +3\n" OBJ_FACES));
    assert_is_the_tetrahedron(
        put_text("notes.obj", "# C:\\\nv 0 0 0 # the origin\nv 1 0 0 1 0 0 1\nv 0 \\\n2 0\n"
                              "v 0 0 3 1\n\tf 1 3 2 # below\nf 1 2 4\nf 1 4 3\nf 2 3 4"));
    assert_true(only_visual("negative.obj", unscaled)->color.red < 0);
}

TEST(each_object_is_a_part) {
    put_text("two.obj",
             "o a\n" OBJ_CORNERS OBJ_FACES "o b\nv 5 0 0\nv 7 0 0\nv 5 2 0\nv 5 0 3\n" OBJ_FACES);
    const od_shape *shape = od_mesh_shape_load(NULL, "two.obj", unscaled);
    assert_made(shape);
    assert_int_equal(od_shape_solid_count(shape), 2);
    assert_near(od_shape_mass(od_shape_solid(shape, 0), 1).mass, 1, 1e-9);
    assert_near(od_shape_mass(od_shape_solid(shape, 1), 1).mass, 2, 1e-9);
}

TEST(obj_names_are_whole_lines) {
    static const char *const names[][2] = {{"o Part 1", "o Part 2"},
                                           {"g Part 1", "g Part 2"},
                                           {"o Part", "o Part"},
                                           {"o a\ng all", "o b\ng all"},
                                           {"o \x95\x5C", "o \x83\x5C"}}; /* Shift-JIS */
    put_text("my paints.mtl",
             "newmtl Material #1\nKd 1 0 0\nnewmtl Material #2\nKd 0.6\nTr 0.25\n");
    for (int i = 0; i < OD_COUNT_OF(names); i++) {
        put_text("a.obj",
                 formatted("mtllib my paints.mtl\n%s\n" OBJ_CORNERS "usemtl Material #1\n" OBJ_FACES
                           "%s\n" OBJ_CORNERS OBJ_FACES "usemtl Material #2\n" OBJ_FACES,
                           names[i][0], names[i][1]));
        const od_mesh_file *file = od_mesh_file_fetch(NULL, "a.obj");
        assert_made(file);
        assert_int_equal(file->object_count, 2);
        const od_visuals *visuals = od_visuals_load(NULL, "a.obj", unscaled);
        assert_int_equal(od_visuals_count(visuals), 3);
        assert_near(od_visuals_at(visuals, 1)->color.red, 1, 0);
        od_color grey = od_visuals_at(visuals, 2)->color;
        assert_vec3_near(od_v3(grey.red, grey.blue, grey.alpha), od_v3(0.6, 0.6, 0.75), 0);
    }
}

TEST(obj_material_files_may_be_several_or_renamed) {
    static const char text[] = "usemtl b\nmtllib %s\nf 1 2 3\n" OBJ_CORNERS;
    put_text("a.mtl", "newmtl a\nKd 0.25 0 0");
    put_text("b.mtl", "newmtl b\nKd 0.5 0 0");
    put_text("renamed.mtl", "newmtl b\nKd 0.75 0 0");
    assert_near(only_visual(put_text("c.obj", formatted(text, "a.mtl b.mtl")), unscaled)->color.red,
                0.5, 0);
    assert_near(
        only_visual(put_text("renamed.obj", formatted(text, "old.mtl")), unscaled)->color.red, 0.75,
        0);
    assert_true(only_visual(put_text("c.obj", formatted(text, "old.mtl")), unscaled)->color.red <
                0);
}

TEST(groups_of_flat_faces_make_one_part) {
    put_text("cube.obj", OBJ_CUBE_CORNERS "g a\nf 1 4 3 2\ng b\nf 5 6 7 8\ng c\nf 1 2 6 5\n"
                                          "g d\nf 2 3 7 6\ng e\nf 3 4 8 7\ng f\nf 4 1 5 8\n");
    const od_shape *shape = od_mesh_shape_load(NULL, "cube.obj", unscaled);
    assert_made(shape);
    assert_int_equal(od_shape_triangle_count(shape), 12);
    assert_int_equal(od_shape_solid_count(shape), 1);
    assert_near(od_shape_mass(od_shape_solid(shape, 0), 1).mass, 1, 1e-9);
}

TEST(a_mirrored_mesh_keeps_its_outside) {
    put_binary_stl("part.stl");
    const od_mesh *mesh = only_visual("part.stl", od_v3(2, -3, 0.5))->mesh;
    assert_near(signed_volume(mesh), 3, 1e-6);
    assert_vec3_near(od_mesh_bounds(mesh).min, od_v3(0, -6, 0), 1e-6);
    assert_near(signed_volume(only_visual("part.stl", od_v3(-1, -1, 1))->mesh), 1, 1e-6);

    /* The plane x + y = 1 becomes x / 2 - y = 1. */
    put_text("slope.obj", "v 1 0 0\nv 0 1 0\nv 0 1 1\nvn 0.7071 0.7071 0\nf 1//1 2//1 3//1\n");
    const float *n = od_mesh_normals(only_visual("slope.obj", od_v3(2, -1, 1))->mesh);
    assert_vec3_near(od_v3(n[0], n[1], n[2]), od_normalize(od_v3(0.5, -1, 0)), 1e-6);

    assert_null(od_mesh_shape_load(NULL, "part.stl", od_v3(1, 0, 1)));
    assert_string_equal(od_last_error_field(), "scale");
}

TEST(textures_are_found_or_warned_of) {
    put_text("m/a.obj", "mtllib a.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"
                        "vt 0 0.25\nvt 1 0.25\nvt 0 1\nf 1/1 2/2 3/3\n");
    put_text("m/a.mtl",
             "newmtl paint\nKd 0.2 0.4 1\nmap_Kd -s 1 1 1 -clamp on C:\\art\\paint.png\n");
    const od_visual_def *visual = only_visual("m/a.obj", unscaled);
    assert_null(visual->texture);
    assert_near(visual->color.green, 0.4, 1e-6);
    assert_contains(sandbox_warnings(), "m/a.obj: a texture is left out");

    assert_ok(od_image_save_png(od_image_create(1, 1, (uint8_t[]){1, 2, 3, 255}), "m/paint.png"));
    visual = only_visual("m/a.obj", unscaled);
    assert_int_equal(od_image_pixels(visual->texture)[2], 3);
    assert_near(visual->color.red, 1, 0);
    assert_near(od_mesh_uvs(visual->mesh)[1], 0.75, 1e-6);
}

TEST(a_file_is_read_once_for_each_real_path) {
    od_assets *assets = od_assets_create();
    put_binary_stl("collision/part.stl");
    put_binary_stl("visual/part.stl");
    const od_shape *first = od_mesh_shape_load(assets, "collision/part.stl", unscaled);
    assert_made(first);
    put_text("collision/part.stl", "no longer a mesh");
    assert_ptr_equal(od_mesh_shape_load(assets, "visual/../collision/part.stl", unscaled), first);
    assert_ptr_not_equal(od_mesh_shape_load(assets, "visual/part.stl", unscaled), first);

    const od_shape *doubled = od_mesh_shape_load(assets, "collision/part.stl", od_v3(2, 2, 2));
    assert_made(doubled);
    assert_vec3_near(od_shape_size(doubled), od_v3(2, 4, 6), 1e-9);
}

TEST(bad_files_are_refused_with_their_cause) {
    static const char *const cases[][3] = {
        {"a.fbx", "x", "must end in .stl"},
        {"b.stl", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
        {"c.obj", OBJ_CORNERS "l 1 2\n", "c.obj: the file has no triangles"},
        {"d.obj", OBJ_CORNERS "f 1 2 9\n",
         "d.obj:5: a face names the vertex \"9\", but there are 4"},
        {"h.stl", "solid\nfacet\nvertex 0 0\nendsolid", "h.stl:3: a vertex needs three numbers"},
        {"i.stl", "solid a\nendsolid a\n", "i.stl: the file has no triangles"},
        {"g.obj", "v 0 0 0\nv 1 x 0\n", "g.obj:2: a vertex or a normal needs three numbers"},
        {"f.obj", "v 0 0 0\nv 1 0 0\nv 0 inf 0\nf 1 2 3\n", "not at a finite place"},
    };
    for (int i = 0; i < OD_COUNT_OF(cases); i++) {
        assert_null(od_visuals_load(NULL, put_text(cases[i][0], cases[i][1]), unscaled));
        assert_error_contains(cases[i][2]);
    }
    assert_null(od_convex_load(NULL, "absent.stl", unscaled, 64));
    assert_int_equal(od_last_status(), OD_NOT_FOUND);
    assert_null(od_mesh_shape_load(NULL, ".", unscaled));
    assert_error_contains("a folder");
    assert_null(od_mesh_shape_load(NULL, NULL, unscaled));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_in_sandbox(binary_stl_is_told_by_its_size),
        cmocka_unit_test_in_sandbox(text_stl_may_have_a_mark_and_capitals),
        cmocka_unit_test_in_sandbox(text_stl_may_have_any_layout_name_and_normals),
        cmocka_unit_test_in_sandbox(numbers_are_read_as_exporters_print_them),
        cmocka_unit_test_in_sandbox(
            text_in_map_coordinates_keeps_its_precision_to_collide_and_to_draw),
        cmocka_unit_test_in_sandbox(obj_takes_every_form_of_face),
        cmocka_unit_test_in_sandbox(each_object_is_a_part),
        cmocka_unit_test_in_sandbox(obj_names_are_whole_lines),
        cmocka_unit_test_in_sandbox(obj_material_files_may_be_several_or_renamed),
        cmocka_unit_test_in_sandbox(groups_of_flat_faces_make_one_part),
        cmocka_unit_test_in_sandbox(a_mirrored_mesh_keeps_its_outside),
        cmocka_unit_test_in_sandbox(textures_are_found_or_warned_of),
        cmocka_unit_test_in_sandbox(a_file_is_read_once_for_each_real_path),
        cmocka_unit_test_in_sandbox(bad_files_are_refused_with_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
