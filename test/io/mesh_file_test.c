#include "base/array.h"
#include "mesh_volume.h"
#include "support/sandbox.h"

#include <odeon/asset.h>

static const od_vec3 unscaled = {1, 1, 1};

/* A tetrahedron at the origin with edges of 1, 2 and 3 along the axes: its volume is 1. */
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

static const od_visual_def *only_visual(const char *path, od_vec3 scale) {
    const od_visuals *visuals = od_visuals_load(NULL, path, scale);
    assert_made(visuals);
    assert_int_equal(od_visuals_count(visuals), 1);
    return od_visuals_at(visuals, 0);
}

static void assert_is_the_tetrahedron(const char *path) {
    const od_shape *shape = od_mesh_shape_load(NULL, path, unscaled);
    assert_made(shape);
    assert_int_equal(od_shape_triangle_count(shape), 4);
    assert_vec3_near(od_shape_bounds(shape, od_pose_identity()).max, od_v3(1, 2, 3), 1e-6);

    const od_shape *hull = od_convex_load(NULL, path, unscaled, OD_CONVEX_DEFAULT_VERTICES);
    assert_made(hull);
    assert_near(od_shape_mass(hull, 1).mass, 1, 1e-6);
    assert_near(signed_volume(only_visual(path, unscaled)->mesh), 1, 1e-6);
}

TEST(binary_stl_is_told_by_its_size) {
    assert_is_the_tetrahedron(put_binary_stl("part.STL"));
    assert_true(only_visual("part.STL", unscaled)->color.red < 0);

    od_text *bytes = binary_stl();
    od_text_append(bytes, "\r\n");
    assert_is_the_tetrahedron(put_bytes("padded.stl", bytes->data, bytes->length));
    assert_null(od_mesh_shape_load(NULL, put_bytes("cut.stl", bytes->data, 200), unscaled));
    assert_error_contains("cut.stl: this STL file is empty, damaged or cut short");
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

static const char *put_collada(const char *asset, const char *transform) {
    od_text *text = pooled_text();
    od_text_printf(
        text,
        "<?xml version='1.0'?><COLLADA version='1.4.1'><asset>%s</asset>"
        "<library_effects><effect id='e'><profile_COMMON><technique sid='t'><phong><diffuse>"
        "<color>1 0.5 0 1</color></diffuse></phong></technique></profile_COMMON></effect>"
        "</library_effects><library_materials><material id='m'><instance_effect url='#e'/>"
        "</material></library_materials><library_geometries><geometry id='g'><mesh>"
        "<source id='p'><float_array id='a' count='15'>0 0 0 100 0 0 0 200 0 0 0 300 900 900 900"
        "</float_array><technique_common><accessor source='#a' count='5' stride='3'>"
        "<param name='X' type='float'/><param name='Y' type='float'/><param name='Z' type='float'/>"
        "</accessor></technique_common></source>"
        "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices>"
        "<lines count='1'><input semantic='VERTEX' source='#v' offset='0'/><p>0 4</p></lines>"
        "<polylist count='4' material='s'><input semantic='VERTEX' source='#v' offset='0'/>"
        "<vcount>3 3 3 3</vcount><p>0 2 1 0 1 3 0 3 2 1 2 3</p></polylist></mesh></geometry>"
        "</library_geometries><library_visual_scenes><visual_scene id='s'><node>%s<node>"
        "<instance_geometry url='#g'><bind_material><technique_common>"
        "<instance_material symbol='s' target='#m'/></technique_common></bind_material>"
        "</instance_geometry></node></node></visual_scene></library_visual_scenes>"
        "<scene><instance_visual_scene url='#s'/></scene></COLLADA>",
        asset, transform);
    return put_text("part.dae", text->data);
}

TEST(collada_applies_units_and_nodes_but_not_its_up_axis) {
    assert_is_the_tetrahedron(put_collada("<unit meter='0.01'/><up_axis>Y_UP</up_axis>", ""));
    assert_is_the_tetrahedron(
        put_collada("<up_axis>Z_UP</up_axis>", "<scale>0.01 0.01 0.01</scale>"));

    put_collada("<unit meter='0.0254'/>", "<matrix>0 -1 0 50 1 0 0 0 0 0 1 0 0 0 0 1</matrix>");
    const od_visual_def *visual = only_visual("part.dae", unscaled);
    assert_vec3_near(od_mesh_bounds(visual->mesh).min, od_v3(-3.81, 0, 0), 1e-5);
    assert_vec3_near(od_mesh_bounds(visual->mesh).max, od_v3(1.27, 2.54, 7.62), 1e-5);
    assert_near(visual->color.green, 0.5, 1e-6);
}

TEST(gltf_is_turned_to_z_up_and_its_colour_to_srgb) {
    float y_up[12][3];
    for (int i = 0; i < 12; i++) {
        const float *p = corners[faces[i / 3][i % 3]];
        memcpy(y_up[i], (float[]){p[0], p[2], -p[1]}, sizeof y_up[i]);
    }
    put_bytes("meshes/the part.bin", y_up, sizeof y_up);
    put_text("meshes/part.gltf",
             "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"
             "\"nodes\":[{\"mesh\":0}],\"materials\":[{\"pbrMetallicRoughness\":"
             "{\"baseColorFactor\":[0.21404,0,1,0.5]},\"alphaMode\":\"BLEND\"}],"
             "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"material\":0}]}],"
             "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":12,"
             "\"type\":\"VEC3\"}],\"bufferViews\":[{\"buffer\":0,\"byteLength\":144}],"
             "\"buffers\":[{\"uri\":\"the%20part.bin\",\"byteLength\":144}]}");
    assert_is_the_tetrahedron("meshes/part.gltf");
    od_color color = only_visual("meshes/part.gltf", unscaled)->color;
    assert_vec3_near(od_v3(color.red, color.green, color.blue), od_v3(0.5, 0, 1), 1e-4);
    assert_near(color.alpha, 0.5, 1e-6);
}

TEST(textures_are_found_or_warned_of) {
    put_text("m/a.obj", "mtllib a.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"
                        "vt 0 0.25\nvt 1 0.25\nvt 0 1\nf 1/1 2/2 3/3\n");
    put_text("m/a.mtl", "newmtl paint\nKd 0.2 0.4 1\nmap_Kd C:\\art\\paint.png\n");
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
        {"d.obj", OBJ_CORNERS "f 1 2 9\n", "d.obj: cannot read the mesh"},
        {"e.dae", "<COLLADA", "e.dae: line 1: this COLLADA file is damaged or cut short"},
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
        cmocka_unit_test_in_sandbox(obj_takes_every_form_of_face),
        cmocka_unit_test_in_sandbox(each_object_is_a_part),
        cmocka_unit_test_in_sandbox(groups_of_flat_faces_make_one_part),
        cmocka_unit_test_in_sandbox(a_mirrored_mesh_keeps_its_outside),
        cmocka_unit_test_in_sandbox(collada_applies_units_and_nodes_but_not_its_up_axis),
        cmocka_unit_test_in_sandbox(gltf_is_turned_to_z_up_and_its_colour_to_srgb),
        cmocka_unit_test_in_sandbox(textures_are_found_or_warned_of),
        cmocka_unit_test_in_sandbox(a_file_is_read_once_for_each_real_path),
        cmocka_unit_test_in_sandbox(bad_files_are_refused_with_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
