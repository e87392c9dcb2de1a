#include "base/array.h"
#include "generated.h"
#include "io/asset/assets.h"
#include "io/asset/raster.h"

#include <odeon/asset.h>

#include <jpeglib.h>
#include <png.h>

static const char *put_png(const char *path, unsigned format, int width, int height,
                           const void *pixels) {
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = format};
    assert_true(png_image_write_to_file(&image, path, 0, pixels, 0, NULL));
    return path;
}

TEST(a_saved_png_reads_back_the_same) {
    for (int alpha = 7; alpha < 256; alpha += 248) {
        const uint8_t pixels[] = {255, 0, 0, 255, 0, 128, 9, (uint8_t)alpha,
                                  1,   2, 3, 255, 4, 5,   6, 255};
        assert_ok(od_image_save_png(od_image_create(2, 2, pixels), "picture.png"));
        const od_image *image = od_image_load(NULL, "picture.png");
        assert_made(image);
        assert_memory_equal(od_image_pixels(image), pixels, sizeof pixels);
        assert_int_equal(od_image_save_png(image, "absent/picture.png"), OD_IO_ERROR);
    }
}

TEST(a_grey_png_becomes_rgba) {
    const od_image *image =
        od_image_load(NULL, put_png("grey.png", PNG_FORMAT_GRAY, 2, 1, (uint8_t[]){10, 200}));
    assert_made(image);
    assert_memory_equal(od_image_pixels(image), "\12\12\12\377\310\310\310\377", 8);
}

TEST(a_jpeg_is_told_by_its_content) {
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    unsigned char *bytes = NULL;
    unsigned long size = 0;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = jpeg.image_height = 1;
    jpeg.input_components = 3;
    jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    jpeg_write_scanlines(&jpeg, &(JSAMPROW){(JSAMPLE[]){200, 100, 50}}, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);

    const od_image *image = od_image_load(NULL, put_bytes("misnamed.png", bytes, size));
    assert_made(image);
    const uint8_t *pixel = od_image_pixels(image);
    assert_vec3_near(od_v3(pixel[0], pixel[1], pixel[2]), od_v3(200, 100, 50), 4);
    assert_int_equal(pixel[3], 255);
    assert_null(od_image_decode(bytes, 30));
    assert_error_contains("JPEG");
    free(bytes);
}

TEST(damaged_and_huge_images_are_refused) {
    size_t size = 0;
    uint8_t *bytes = od_image_encode_png(od_image_create(1, 1, (uint8_t[4]){0}), &size);
    assert_null(od_image_decode(bytes, size - 20));
    assert_error_contains("cut short");
    free(bytes);
    assert_null(od_image_decode("GIF89a", 6));
    assert_error_contains("not a PNG or JPEG");

    static const char huge[] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\x27\x10\0\0\x27\x10\x08\0\0\0\0"
                               "\x9F\x25\x3D\xFB\0\0\0\0IDAT";
    assert_null(od_image_decode(huge, sizeof huge - 1));
    assert_error_contains("10000 by 10000, more than the limit");
}

/* Two rows of three heights, from -Y, on a terrain of 2 by 1. */
static void assert_heights(const char *path, double scale, const double expected[6]) {
    const od_shape *terrain = od_heightfield_load(NULL, path, 2, 1, scale);
    assert_made(terrain);
    assert_int_equal(od_shape_vertex_count(terrain), 6);
    for (int i = 0; i < 6; i++) {
        assert_near(od_heightfield_height(terrain, i % 3 - 1, i < 3 ? -0.5 : 0.5), expected[i],
                    1e-6 * fmax(1, fabs(expected[i])));
    }
}

TEST(a_png_is_a_map_seen_from_above) {
    put_png("8.png", PNG_FORMAT_GRAY, 3, 2, (uint8_t[]){0, 51, 102, 153, 204, 255});
    assert_heights("8.png", 5, (double[]){3, 4, 5, 0, 1, 2});
    put_png("16.png", PNG_FORMAT_LINEAR_Y, 3, 2, (uint16_t[]){1, 2, 256, 257, 40000, 65535});
    assert_heights("16.png", 655.35, (double[]){2.57, 400, 655.35, 0.01, 0.02, 2.56});

    uint8_t greys[18] = {[3] = 51, 51, 51};
    assert_heights(put_png("rgb.png", PNG_FORMAT_RGB, 3, 2, greys), 5, (double[6]){[4] = 1});
    greys[4] = 90;
    assert_null(
        od_heightfield_load(NULL, put_png("map.png", PNG_FORMAT_RGB, 3, 2, greys), 1, 1, 1));
    assert_error_contains("map.png: the image has colours");
}

TEST(untidy_tables_give_the_same_terrain) {
    static const char *const tables[] = {
        "0,0.5,-1\n2,3.25,4\n",
        "\uFEFF0, .5, -1e0\r\n2, 3.25, +4",
        "sep=;\nwest;middle;east\n\n0;0,5;-1;\n;;;\n2;3,25;4;\n",
        "Survey of the yard, north end\nYear,2024\n0,0.5,-1\n# a note\n2,3.25,4\n,,\n",
        "\"0\",\"0,5\",\"\u22121\"\n\"2\",\"3,25\",\"4\"\n",
        "0\t0,5\t-1\n2\t3,25\t4\n",
        "  0  0.5   -1 \n  2  3.25   4\t\n",
        "```csv\n0,0.5,-1\n2,3.25,4\n```\n",
    };
    static const double heights[] = {0, 0.5, -1, 2, 3.25, 4};
    for (int i = 0; i < OD_COUNT_OF(tables); i++) {
        assert_heights(put_text("yard.CSV", tables[i]), 1, heights);
    }

    assert_heights(put_utf16("wide.csv", tables[0]), 1, heights);
}

TEST(unclear_tables_are_refused_with_their_cause) {
    static const char *const cases[][2] = {
        {"1,2,3\n4,5\n", "t.csv:2: this row has 2 heights, but line 1 has 3"},
        {"1,2,3\n4,,6\n", "t.csv:2: column 2: the cell is empty"},
        {"1,2\n3,4 m\n", "t.csv:2: column 2: a height must be a number, not \"4 m\""},
        {"one,2\n3,4\n5,6\n", "t.csv:1: column 1"},
        {"nan,nan\n1,2\n3,4\n", "t.csv:1: column 1"},
        {"1,2\n#DIV/0!,4\n5,6\n", "t.csv:2: column 1"},
        {"1,234;2\n3;4\n", "t.csv:1: the comma in a number may be a decimal mark"},
        {"1,5;2\n3.5;4\n", "use one decimal mark"},
        {"x,y,z\n0,0,1\n0,1,2\n", "t.csv:1: this is a list of points"},
        {"0,1,2\n0.5,0.5,0.5\n0.5,0.5,0.5\n", "t.csv:1: this row counts the columns"},
        {",0,1\n0,5,5\n1,5,5\n", "leave out row labels"},
        {",a,b\n1,5,5\n2,5,5\n", "t.csv:2: the first column counts the rows"},
        {"1,2,3\n", "at least 2 rows of 2 heights, not 1 of 3"},
        {"", "not 0 of 0"},
    };
    for (int i = 0; i < OD_COUNT_OF(cases); i++) {
        assert_null(od_heightfield_load(NULL, put_text("t.csv", cases[i][0]), 1, 1, 1));
        assert_error_contains(cases[i][1]);
    }
}

TEST(a_loads_images_and_terrain_have_limits_together) {
    od_assets *load = od_assets_for_load(NULL);
    assert_ok(od_assets_spend(load, OD_IMAGE_PIXELS, 160 * 1000 * 1000 - 3));
    assert_ok(od_assets_spend(load, OD_TERRAIN_HEIGHTS, 2 * OD_ASSET_MAX_HEIGHTS - 7));
    assert_made(od_image_load(load, put_png("a.png", PNG_FORMAT_GRAY, 2, 1, (uint8_t[2]){0})));
    assert_null(od_image_load(load, put_png("b.png", PNG_FORMAT_GRAY, 2, 1, (uint8_t[2]){0})));
    assert_error_contains("b.png: with this, there are more pixels in all images than the limit");
    assert_made(od_heightfield_load(load, put_text("a.csv", "0,0\n0,0\n"), 1, 1, 1));
    assert_null(od_heightfield_load(load, "a.csv", 2, 2, 1));
    assert_error_contains("a.csv: with this, there are more heights in all terrain than the limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_in_sandbox(a_saved_png_reads_back_the_same),
        cmocka_unit_test_in_sandbox(a_grey_png_becomes_rgba),
        cmocka_unit_test_in_sandbox(a_jpeg_is_told_by_its_content),
        cmocka_unit_test_in_sandbox(damaged_and_huge_images_are_refused),
        cmocka_unit_test_in_sandbox(a_png_is_a_map_seen_from_above),
        cmocka_unit_test_in_sandbox(untidy_tables_give_the_same_terrain),
        cmocka_unit_test_in_sandbox(unclear_tables_are_refused_with_their_cause),
        cmocka_unit_test(a_loads_images_and_terrain_have_limits_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
