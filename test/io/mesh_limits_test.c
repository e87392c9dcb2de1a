/* Mesh files that ask for too much. */
#include "base/array.h"
#include "generated.h"
#include "io/asset/mesh/mesh_file.h"
#include "mesh_checks.h"

#define CORNERS "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
#define PLACED "<node><instance_geometry url='#g'/></node>"
#define INPUT "<input semantic='VERTEX' source='#v' offset='0'/>"
#define TRIANGLE "<triangles count='1'>" INPUT "<p>0 1 2</p></triangles>"
#define ACCESSOR(count) "{'bufferView':0,'componentType':5126,'type':'VEC3','count':" #count "}"
#define PRIMITIVE "{'attributes':{'POSITION':0}}"

static int placed_copies(const char *path) {
    const od_visuals *visuals = od_visuals_load(NULL, path, unscaled);
    assert_made(visuals);
    return od_visuals_count(visuals);
}

static const char *put_collada(const char *primitives, const char *libraries, const char *nodes) {
    return put_text(
        "a.dae",
        formatted("<COLLADA version='1.4.1'><library_geometries><geometry id='g'><mesh>"
                  "<source id='p'><float_array id='a' count='9'>0 0 0 1 0 0 0 1 0</float_array>"
                  "<technique_common><accessor source='#a' count='3' stride='3'>"
                  "<param name='X' type='float'/><param name='Y' type='float'/>"
                  "<param name='Z' type='float'/></accessor></technique_common></source>"
                  "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices>%s</mesh>"
                  "</geometry></library_geometries>%s<library_visual_scenes><visual_scene id='s'>"
                  "%s</visual_scene></library_visual_scenes>"
                  "<scene><instance_visual_scene url='#s'/></scene></COLLADA>",
                  primitives, libraries, nodes));
}

static const char *put_gltf(const char *accessor, const char *primitives, const char *nodes,
                            const char *more) {
    put_bytes("a.bin", (float[9]){0, 0, 0, 1, 0, 0, 0, 1, 0}, 36);
    return put_text("a.gltf",
                    with_double_quotes(formatted(
                        "{\n\t'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],%s"
                        "'accessors':[%s],'meshes':[{'primitives':[%s]}],'nodes':[%s],"
                        "'buffers':[{'uri':'a.bin','byteLength':36}],'bufferViews':[{'buffer':0,'"
                        "byteLength':36},{'buffer':0,'byteLength':140000000}]}",
                        more, accessor, primitives, nodes)));
}

#define TOO_MANY_TRIANGLES "more triangles than the limit of 2000000"

TEST(obj_polygons_count_as_their_triangles) {
    const char *polygon = formatted("f%s\n", repeated(" 1", 1002));
    assert_mesh_refused(put_text("a.obj", formatted(CORNERS "%s", repeated(polygon, 2001))),
                        TOO_MANY_TRIANGLES);
    assert_mesh_refused(put_text("a.obj", formatted(CORNERS "f%s", repeated(" 1", 10001))),
                        "more corners in one polygon than the limit of 10000");
}

TEST(obj_groups_and_materials_are_counted) {
    assert_mesh_refused(
        put_text("a.obj", formatted(CORNERS "%s", repeated("o a\nf 1 2 3\n", 50001))),
        "more nodes and meshes");
    od_text *uses = pooled_text(), *definitions = pooled_text();
    for (int i = 0; i <= 10000; i++) {
        od_text_printf(uses, "usemtl m%d\n", i);
        od_text_printf(definitions, "newmtl m%d\n", i);
    }
    assert_mesh_refused(put_text("a.obj", uses->data), "more materials than the limit of 10000");

    put_text("a.mtl", definitions->data);
    assert_mesh_refused(put_text("a.obj", "mtllib a.mtl\n" CORNERS "f 1 2 3\n"), "more materials");
    assert_int_equal(truncate("a.mtl", OD_ASSET_MAX_BYTES + 1), 0);
    assert_mesh_refused("a.obj", "a.mtl, the files that it names pass the limit of 256 MB");
}

TEST(stl_triangles_and_solids_are_counted) {
    uint32_t count = OD_ASSET_MAX_TRIANGLES + 1;
    od_text *header = pooled_text();
    od_text_printf(header, "%80s", "");
    od_text_append_bytes(header, &count, sizeof count);
    put_bytes("a.stl", header->data, header->length);
    assert_int_equal(truncate("a.stl", 84 + 50 * (off_t)count), 0);
    assert_mesh_refused("a.stl", TOO_MANY_TRIANGLES);
    assert_mesh_refused(
        put_text(
            "a.stl",
            repeated("solid a\nfacet vertex 0 0 0 vertex 1 0 0 vertex 0 1 0\nendsolid\n", 50001)),
        "more nodes and meshes");
}

TEST(collada_counts_are_not_believed_and_copies_count) {
    assert_mesh_refused(put_collada("<polylist count='2'>" INPUT
                                    "<vcount>3 3000002</vcount><p>0 1 2</p></polylist>",
                                    "", PLACED),
                        "index count");
    assert_mesh_refused(
        put_collada("<source id='p'><float_array count='2000000000'/></source>" TRIANGLE, "",
                    PLACED),
        "more numbers");
    const char *thousand = formatted("<triangles count='1000'>" INPUT "<p>%s</p></triangles>",
                                     repeated("0 1 2\n", 1000));
    assert_made(od_mesh_file_fetch(NULL, put_collada(thousand, "", repeated(PLACED, 2000))));
    assert_mesh_refused(put_collada(thousand, "", repeated(PLACED, 2001)), TOO_MANY_TRIANGLES);
    const char *strip =
        formatted("<tristrips count='1'>" INPUT "<p>%s</p></tristrips>", repeated("0 1 2\n", 334));
    assert_mesh_refused(put_collada(strip, "", repeated(PLACED, 2001)), TOO_MANY_TRIANGLES);
}

static const char *put_doubling_collada(int levels) {
    od_text *nodes = pooled_text();
    od_text_append(nodes, "<library_nodes><node id='n0'>" PLACED "</node>");
    for (int i = 0; i < levels; i++) {
        od_text_printf(nodes, "<node id='n%d'>%s</node>", i + 1,
                       repeated(formatted("<instance_node url='#n%d'/>", i), 2));
    }
    od_text_append(nodes, "</library_nodes>");
    return put_collada(TRIANGLE, nodes->data,
                       formatted("<node><instance_node url='#n%d'/></node>", levels));
}

TEST(collada_nodes_cannot_multiply_loop_or_nest_without_end) {
    assert_int_equal(placed_copies(put_doubling_collada(3)), 8);
    assert_mesh_refused(put_doubling_collada(30), "more nodes and meshes than the limit of 100000");
    assert_mesh_refused(
        put_collada(TRIANGLE, "", "<node name='a'><node><instance_node url='#a'/></node></node>"),
        "the nodes form a cycle");
    const char *deep =
        formatted("%s" PLACED "%s", repeated("<node>", 300), repeated("</node>", 300));
    assert_mesh_refused(put_collada(TRIANGLE, "", deep), "nodes nest deeper than the limit of 256");
    assert_mesh_refused(put_collada(TRIANGLE, repeated("<extra>", 600), ""),
                        "nested more than 512 deep");
}

TEST(gltf_accessors_count_for_every_use) {
    static const char node[] = "{'mesh':0}";
    assert_mesh_refused(put_gltf(ACCESSOR(900000000), PRIMITIVE, node, ""), TOO_MANY_TRIANGLES);
    assert_mesh_refused(put_gltf(ACCESSOR(6000001), PRIMITIVE, node, ""), "more vertices");
    assert_mesh_refused(
        put_gltf("{'type':'VEC3','count':3,'sparse':{'count':900000000}}", PRIMITIVE, node, ""),
        "sparse accessor lies outside");
    assert_mesh_refused(put_gltf(ACCESSOR(3000),
                                 formatted("%s" PRIMITIVE, repeated(PRIMITIVE ",", 2000)), node,
                                 ""),
                        TOO_MANY_TRIANGLES);
    const char *morphing = formatted("{'attributes':{'POSITION':0},'targets':[%s{}]}",
                                     repeated("{'POSITION':0},", 100));
    const char *weighted = formatted("{'mesh':0,'weights':[%s1]}", repeated("1,", 100));
    assert_mesh_refused(put_gltf(ACCESSOR(300000), morphing, weighted, ""), "more numbers");
}

static const char *put_doubling_gltf(int levels, int copies) {
    od_text *nodes = pooled_text();
    for (int i = 1; i <= levels; i++) {
        od_text_printf(nodes, "{'children':[%s%d]},", repeated(formatted("%d,", i), copies - 1), i);
    }
    od_text_append(nodes, "{'mesh':0}");
    return put_gltf(ACCESSOR(3), PRIMITIVE, nodes->data, "");
}

TEST(gltf_nodes_cannot_multiply_loop_or_nest_without_end) {
    assert_int_equal(placed_copies(put_doubling_gltf(200, 1)), 1);
    assert_mesh_refused(put_doubling_gltf(300, 1), "nodes nest deeper than the limit of 256");
    assert_mesh_refused(put_doubling_gltf(30, 2), "more nodes and meshes than the limit of 100000");
    assert_mesh_refused(put_gltf(ACCESSOR(3), PRIMITIVE, "{'children':[1]},{'children':[0]}", ""),
                        "the nodes form a cycle");
    assert_mesh_refused(put_text("a.gltf", repeated("{\"a\":", 100000)), "depth");
}

TEST(gltf_may_have_any_names_and_unsound_animations) {
    const char *node = formatted("{'mesh':0,'name':'\\\"\\ud83d\\ude97\x7F車','extras':'%s'}",
                                 repeated("x", 5000));
    put_gltf(ACCESSOR(3), PRIMITIVE, node,
             "'animations':[{'channels':[{'sampler':0,'target':{'node':0,'path':'scale'}}],"
             "'samplers':[{'input':7,'output':7}]}],");
    assert_int_equal(placed_copies("a.gltf"), 1);
}

TEST(gltf_buffers_and_images_have_a_limit) {
    static const char textures[] =
        "'images':[{'bufferView':1},{'bufferView':1}],'textures':[{'source':0},{'source':1}],"
        "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}},"
        "{'pbrMetallicRoughness':{'baseColorTexture':{'index':1}}}],";
    put_gltf(ACCESSOR(3), PRIMITIVE, "{'mesh':0}", textures);
    assert_mesh_refused("a.gltf", "images pass the limit of 256 MB");
    put_gltf(ACCESSOR(3), PRIMITIVE, "{'mesh':0}", "");
    assert_int_equal(truncate("a.bin", OD_ASSET_MAX_BYTES + 1), 0);
    assert_mesh_refused("a.gltf", "the files that it names pass the limit of 256 MB");
}

TEST(a_load_has_allowances_and_shared_assets_have_none) {
    od_assets *shared = od_assets_create(), *load = od_assets_for_load(shared);
    put_text("a.obj", CORNERS "f 1 2 3\n");
    put_text("b.obj", CORNERS "f 1 2 3\n");
    assert_ok(od_assets_spend(load, OD_FILE_TRIANGLES, 2 * OD_ASSET_MAX_TRIANGLES - 1));
    assert_ok(od_assets_spend(load, OD_SHAPE_TRIANGLES, 2 * OD_ASSET_MAX_TRIANGLES - 1));
    assert_ok(od_assets_spend(load, OD_VISUAL_TRIANGLES, 2 * OD_ASSET_MAX_TRIANGLES));
    const od_shape *first = od_mesh_shape_load(load, "a.obj", unscaled);
    assert_made(first);
    assert_ptr_equal(od_mesh_shape_load(load, "a.obj", unscaled), first);
    assert_null(od_mesh_shape_load(load, "a.obj", od_v3(2, 2, 2)));
    assert_error_contains(
        "a.obj: with this, there are more triangles in all shapes than the limit");
    assert_null(od_visuals_load(load, "a.obj", unscaled));
    assert_error_contains("more triangles in all visuals");
    assert_null(od_convex_load(load, "b.obj", unscaled, 64));
    assert_error_contains("more triangles in all mesh files");

    assert_ptr_equal(od_mesh_shape_load(shared, "a.obj", unscaled), first);
    assert_made(od_mesh_shape_load(shared, "b.obj", unscaled));
}

TEST(a_load_has_allowances_for_images_and_terrain) {
    od_assets *load = od_assets_for_load(NULL);
    assert_ok(od_image_save_png(od_image_create(2, 2, (uint8_t[16]){0}), "a.png"));
    assert_ok(od_assets_spend(load, OD_IMAGE_PIXELS, 160 * 1000 * 1000 - 3));
    assert_ok(od_assets_spend(load, OD_TERRAIN_HEIGHTS, 2 * OD_ASSET_MAX_HEIGHTS - 4));
    assert_null(od_image_load(load, "a.png"));
    assert_error_contains("a.png: with this, there are more pixels in all images than the limit");
    assert_made(od_heightfield_load(load, "a.png", 1, 1, 1));
    assert_null(od_heightfield_load(load, "a.png", 1, 1, 2));
    assert_error_contains("more heights in all terrain than the limit");
}

TEST(a_load_reads_a_bad_file_once) {
    od_assets *shared = od_assets_create(), *load = od_assets_for_load(shared);
    assert_null(od_visuals_load(load, put_text("a.obj", CORNERS "l 1 2\n"), unscaled));
    assert_null(od_visuals_load(load, put_text("a.obj", CORNERS "f 1 2 3\n"), od_v3(2, 2, 2)));
    assert_error_contains("a.obj: the file has no triangles");
    assert_made(od_visuals_load(shared, "a.obj", unscaled));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_in_sandbox(obj_polygons_count_as_their_triangles),
        cmocka_unit_test_in_sandbox(obj_groups_and_materials_are_counted),
        cmocka_unit_test_in_sandbox(stl_triangles_and_solids_are_counted),
        cmocka_unit_test_in_sandbox(collada_counts_are_not_believed_and_copies_count),
        cmocka_unit_test_in_sandbox(collada_nodes_cannot_multiply_loop_or_nest_without_end),
        cmocka_unit_test_in_sandbox(gltf_accessors_count_for_every_use),
        cmocka_unit_test_in_sandbox(gltf_nodes_cannot_multiply_loop_or_nest_without_end),
        cmocka_unit_test_in_sandbox(gltf_may_have_any_names_and_unsound_animations),
        cmocka_unit_test_in_sandbox(gltf_buffers_and_images_have_a_limit),
        cmocka_unit_test_in_sandbox(a_load_has_allowances_and_shared_assets_have_none),
        cmocka_unit_test_in_sandbox(a_load_has_allowances_for_images_and_terrain),
        cmocka_unit_test_in_sandbox(a_load_reads_a_bad_file_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
