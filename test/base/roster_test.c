#include "base/roster.h"
#include "support/dice.h"
#include "support/testing.h"

enum { IDS = 3000 };

/* It grows and shrinks by turns, against a plain array. */
TEST(a_roster_keeps_its_order_through_random_removals) {
    static char objects[IDS];
    od_roster roster = {0};
    od_int_array ids = {0};
    dice d = {1};
    for (int next = 0; next < IDS;) {
        if (ids.count > 0 && roll(&d, 0, 1) < (next / 500 % 2 ? 0.65 : 0.3)) {
            int index = (int)roll(&d, 0, ids.count);
            od_roster_remove(&roster, (uint32_t)ids.items[index]);
            od_array_remove(&ids, index);
        } else {
            assert_true(od_roster_reserve(&roster, roster.count + 1) && od_array_push(&ids, next));
            od_roster_add(&roster, &objects[next], (uint32_t)next);
            next++;
        }
        assert_int_equal(roster.count, ids.count);
        assert_true(roster.slots.count <= 2 * ids.count + 1);
        for (int i = 0; i < ids.count; i++) {
            assert_ptr_equal(od_roster_at(&roster, i), &objects[ids.items[i]]);
        }
    }
    od_roster_free(&roster);
    od_array_free(&ids);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_roster_keeps_its_order_through_random_removals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
