/* The tree against brute force, through every kind of change. */
#include "physics/state/tree.h"

#include "support/dice.h"
#include "support/testing.h"

enum { ITEMS = 2000 };

typedef struct grove {
    od_tree tree;
    od_box boxes[ITEMS];
    od_vec3 centers[ITEMS];
    bool is_in[ITEMS];
    dice dice;
} grove;

static od_box box_about(od_vec3 center, double half) {
    return od_box_around((od_bounds){center, center}, half);
}

static void put(grove *g, int item, od_vec3 center, double half) {
    g->centers[item] = center;
    g->boxes[item] = box_about(center, half);
    if (!g->is_in[item]) {
        assert_true(od_tree_insert(&g->tree, item, g->boxes[item]));
        g->is_in[item] = true;
    } else {
        od_tree_move(&g->tree, item, g->boxes[item]);
    }
}

static grove *plant(void) {
    return test_calloc(1, sizeof(grove));
}

static void fell(grove *g) {
    od_tree_free(&g->tree);
    test_free(g);
}

static void check_find(const grove *g, const od_tree *tree, od_box box) {
    od_int_array found = {0};
    int times[ITEMS] = {0};
    assert_true(od_tree_find(tree, &box, &found));
    for (int i = 0; i < found.count; i++) {
        times[found.items[i]]++;
    }
    od_array_free(&found);
    int wrong = 0;
    for (int i = 0; i < ITEMS; i++) {
        wrong += times[i] != (g->is_in[i] && od_box_overlaps(&g->boxes[i], &box));
    }
    assert_int_equal(wrong, 0);
}

typedef struct nearest_center {
    const grove *grove;
    od_vec3 from;
    int visits;
} nearest_center;

static double try_center(int item, double limit, void *context) {
    nearest_center *search = context;
    search->visits++;
    return fmin(limit, od_distance(search->grove->centers[item], search->from));
}

/* Returns how many leaves the search looked at. */
static int check_nearest(const grove *g, od_vec3 from) {
    double least = INFINITY;
    for (int i = 0; i < ITEMS; i++) {
        least = g->is_in[i] ? fmin(least, od_distance(g->centers[i], from)) : least;
    }
    nearest_center search = {g, from, 0};
    od_probe probe = od_probe_around((od_bounds){from, from});
    assert_true(od_tree_probe(&g->tree, &probe, INFINITY, try_center, &search) == least);
    return search.visits;
}

static void change_at_random(grove *g) {
    int item = (int)roll(&g->dice, 0, ITEMS);
    double kind = roll(&g->dice, 0, 1);
    if (!g->is_in[item] || kind < 0.05) {
        od_vec3 center = roll_vector(&g->dice, -20, 20);
        put(g, item, center, kind < 0.001 ? INFINITY : roll(&g->dice, 0.1, 1));
    } else if (kind < 0.15) {
        od_tree_remove(&g->tree, item);
        g->is_in[item] = false;
    } else {
        put(g, item, od_add(g->centers[item], roll_vector(&g->dice, -1, 1)), 0.5);
    }
}

TEST(searches_are_right_whether_or_not_the_tree_is_tidy) {
    grove *g = plant();
    od_tree copy = {0};
    check_find(g, &g->tree, box_about(od_v3(0, 0, 0), 100));
    for (int round = 0; round < 400; round++) {
        for (int i = (int)roll(&g->dice, 0, 600); i > 0; i--) {
            change_at_random(g);
        }
        if (round % 3 != 0) {
            assert_true(od_tree_tidy(&g->tree));
        }
        check_find(g, &g->tree, box_about(roll_vector(&g->dice, -20, 20), 4));
        check_nearest(g, roll_vector(&g->dice, -30, 30));
        if (round % 10 == 0) {
            assert_true(od_tree_copy(&copy, &g->tree));
            assert_true(od_tree_tidy(&copy));
            check_find(g, &copy, box_about(od_v3(0, 0, 0), INFINITY));
        }
    }
    for (int i = 0; i < ITEMS; i++) {
        if (g->is_in[i]) {
            od_tree_remove(&g->tree, i);
            g->is_in[i] = false;
        }
    }
    assert_true(od_tree_tidy(&g->tree));
    check_find(g, &g->tree, box_about(od_v3(0, 0, 0), INFINITY));
    od_tree_free(&copy);
    fell(g);
}

static int depth_below(const od_tree *tree, int node) {
    int deepest = 0;
    for (int lane = 0; lane < OD_BVH_WIDTH; lane++) {
        int child = tree->bvh.nodes.items[node].children[lane];
        int depth = child >= 0 ? depth_below(tree, child) : 0;
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest + 1;
}

TEST(no_order_or_spacing_makes_the_tree_too_deep) {
    for (int layout = 0; layout < 3; layout++) {
        grove *g = plant();
        for (int i = 0; i < ITEMS; i++) {
            double places[] = {i, 0, pow(1.015, i)};
            put(g, i, od_v3(places[layout], 0, 0), 0.4);
            assert_true(od_tree_tidy(&g->tree));
        }
        assert_in_range(depth_below(&g->tree, 0), 6, OD_BVH_MAX_DEPTH);
        check_find(g, &g->tree, box_about(od_v3(0, 0, 0), 50));
        fell(g);
    }
}

/* How many nodes a search at a point opens, on average over the leaves' centres. */
static double nodes_opened(const grove *g, int node) {
    double sum = 0;
    const od_bvh_node *n = &g->tree.bvh.nodes.items[node];
    for (int lane = 0; lane < OD_BVH_WIDTH; lane++) {
        if (n->children[lane] >= 0) {
            od_box box = od_bvh_lane_box(n, lane);
            for (int i = 0; i < ITEMS; i += 10) {
                sum += od_box_overlaps(&box, &g->boxes[i]) * 10.0 / ITEMS;
            }
            sum += nodes_opened(g, n->children[lane]);
        }
    }
    return sum;
}

TEST(a_tree_whose_leaves_mingle_stays_nearly_as_good_as_a_new_one) {
    grove *old = plant(), *fresh = plant();
    for (int round = 0; round < 100; round++) {
        dice courses = {1};
        for (int i = 0; i < ITEMS; i++) {
            od_vec3 start = roll_vector(&courses, -20, 20);
            put(old, i, od_lerp(start, roll_vector(&courses, -20, 20), round / 100.0), 0.3);
        }
        assert_true(od_tree_tidy(&old->tree));
    }
    for (int i = 0; i < ITEMS; i++) {
        put(fresh, i, old->centers[i], 0.3);
    }
    assert_true(od_tree_tidy(&fresh->tree));
    assert_true(nodes_opened(old, 0) < 4 * nodes_opened(fresh, 0));
    assert_in_range(check_nearest(old, od_v3(1, 2, 3)), 1, 20);
    fell(old);
    fell(fresh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(searches_are_right_whether_or_not_the_tree_is_tidy),
        cmocka_unit_test(no_order_or_spacing_makes_the_tree_too_deep),
        cmocka_unit_test(a_tree_whose_leaves_mingle_stays_nearly_as_good_as_a_new_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
