#include "support/journal.h"
#include "support/pooled.h"

typedef struct thing {
    const char *name;
    bool leaves_an_heir;
} thing;

static thing *create_thing(const char *name);

static void destroy_thing(void *object) {
    thing *dying = object;
    journal_add(dying->name);
    od_release(od_retain(dying));
    if (dying->leaves_an_heir) {
        create_thing("heir");
    }
}

static const od_class thing_class = {.name = "thing", .destroy = destroy_thing};

static thing *create_thing(const char *name) {
    thing *made = od_object_create(&thing_class, sizeof *made);
    assert_made(made);
    made->name = name;
    return made;
}

static void count_warning(const char *text, void *count) {
    assert_contains(text, "over-release: thing");
    ++*(int *)count;
}

TEST(an_object_lives_until_its_last_reference_goes) {
    od_pool *pool = od_pool_push("work");
    thing *kept = od_retain(create_thing("kept"));
    create_thing("first");
    create_thing("second");
    assert_int_equal(od_reference_count(kept), 2);
    assert_ptr_equal(od_object_class(kept), &thing_class);
    assert_int_equal((uintptr_t)kept % _Alignof(max_align_t), 0);
    od_pool_pop(pool);
    assert_journal("second first");
    od_release(kept);
    assert_journal("kept");
}

TEST(popping_a_pool_pops_those_above_it) {
    od_pool *before = od_pool_current();
    od_pool *outer = od_pool_push("outer");
    create_thing("a");
    od_pool *inner = od_pool_push("inner");
    create_thing("b");
    od_pool_pop(outer);
    assert_journal("b a");
    assert_ptr_equal(od_pool_current(), before);

    od_pool_pop(inner);
    od_pool_pop(NULL);
    assert_ptr_equal(od_pool_current(), before);
}

TEST(draining_keeps_the_pool_and_takes_what_destructors_make) {
    od_pool *pool = od_pool_push("work");
    create_thing("parent")->leaves_an_heir = true;
    od_pool_drain(pool);
    assert_journal("parent heir");
    assert_ptr_equal(od_pool_current(), pool);
}

TEST(scopes_release_when_their_block_ends) {
    {
        OD_POOL_SCOPE;
        OD_POOL_SCOPE;
        OD_STRONG(thing, strong, create_thing("strong"));
        create_thing("pooled");
        od_pool_drain(od_pool_current());
        assert_string_equal(strong->name, "strong");
        assert_journal("pooled");
    }
    assert_journal("strong");
}

TEST(a_weak_reference_goes_null_with_its_object) {
    od_pool *pool = od_pool_push("work");
    thing *target = od_retain(create_thing("target"));
    OD_STRONG(od_weak, weak, od_weak_create(target));
    od_pool_pop(pool);
    assert_ptr_equal(od_weak_get(weak), target);
    assert_ptr_equal(od_weak_retain(weak), target);
    od_release(target);
    assert_journal("");
    od_release(target);
    assert_journal("target");
    assert_null(od_weak_get(weak));
    assert_null(od_weak_retain(weak));
    assert_null(od_weak_get(NULL));
    assert_null(od_weak_create(NULL));
}

TEST(giving_up_the_reference_of_a_pool_is_refused) {
    int warnings = 0;
    od_warning_handler before =
        od_set_warning_handler((od_warning_handler){count_warning, &warnings});
    od_pool *pool = od_pool_push("work");
    thing *made = create_thing("made");
    od_release(made);
    od_autorelease(made);
    od_set_warning_handler(before);
    assert_int_equal(warnings, 2);
    assert_error_contains("while only a pool held it");
    assert_journal("");
    od_pool_pop(pool);
    assert_journal("made");
}

TEST(a_debug_build_catches_the_release_of_a_destroyed_object) {
#ifdef OD_KEEP_DEAD_OBJECTS
    od_pool *pool = od_pool_push("work");
    thing *made = create_thing("made");
    od_pool_pop(pool);
    od_release(made);
    assert_error_contains("was released after it was destroyed");
    od_retain(made);
    assert_error_contains("was retained after it was destroyed");
    assert_journal("made");
#else
    skip();
#endif
}

TEST(the_report_lists_classes_and_pools) {
    od_pool *pool = od_pool_push("loading");
    create_thing("a");
    create_thing("b");
    assert_int_equal(od_live_object_count("thing"), 2);

    char text[256];
    size_t length = od_memory_report(text, sizeof text);
    assert_int_equal(length, strlen(text));
    assert_contains(text, " 2  thing\n");
    assert_contains(text, " 0  test\n        2  loading\n");
    assert_int_equal(od_memory_report(text, 5), length);
    assert_string_equal(text, "Live");

    od_pool_pop(pool);
    assert_journal("b a");
    assert_int_equal(od_live_object_count("thing"), 0);
}

TEST(bad_arguments_are_refused) {
    assert_null(od_object_create(NULL, 8));
    assert_error_contains("class");
    assert_null(od_object_create(&thing_class, SIZE_MAX));
    assert_int_equal(od_last_status(), OD_NO_MEMORY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOLED_TEST(an_object_lives_until_its_last_reference_goes),
        POOLED_TEST(popping_a_pool_pops_those_above_it),
        POOLED_TEST(draining_keeps_the_pool_and_takes_what_destructors_make),
        POOLED_TEST(scopes_release_when_their_block_ends),
        POOLED_TEST(a_weak_reference_goes_null_with_its_object),
        POOLED_TEST(giving_up_the_reference_of_a_pool_is_refused),
        POOLED_TEST(a_debug_build_catches_the_release_of_a_destroyed_object),
        POOLED_TEST(the_report_lists_classes_and_pools),
        POOLED_TEST(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
