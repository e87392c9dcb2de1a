#include "support/journal.h"
#include "support/pooled.h"

enum { PING = OD_USER_TOPIC, PONG = OD_USER_TOPIC + 100000 };

static const od_class owner_class = {.name = "owner"};
static od_bus *bus;
static od_subscription victim;

static od_subscription listen_with(int priority, const void *subject, od_handler handler,
                                   const char *word) {
    od_subscription_def def = od_subscription_defaults();
    def.topic = PING;
    def.priority = priority;
    def.subject = subject;
    def.handler = handler;
    def.user = WORD(word);
    od_subscription made = od_bus_subscribe_with(bus, &def);
    assert_true(made != 0);
    return made;
}

static od_subscription listen(od_handler handler, const char *word) {
    return listen_with(0, NULL, handler, word);
}

static void ping_about(const void *first, const void *second) {
    od_bus_publish(bus, &(od_message){.topic = PING, .subjects = {first, second}});
}

static void record_payload(const od_message *message, OD_UNUSED void *user) {
    journal_add(message->payload);
}

static void stop(const od_message *message, void *word) {
    journal_add(word);
    od_message_stop(message);
}

TEST(a_topic_carries_its_payload_to_its_own_subscribers) {
    bus = od_bus_create();
    assert_false(od_bus_is_heard(bus, PING));
    od_subscription subscription = listen(record_payload, NULL);
    assert_true(od_bus_is_heard(bus, PING));
    assert_false(od_bus_is_heard(bus, PONG));
    assert_false(od_bus_is_heard(bus, OD_CONTACT_BEGIN));

    od_bus_send(bus, PING, "hello");
    od_bus_send(bus, PONG, "unheard");
    od_bus_unsubscribe(bus, subscription);
    od_bus_unsubscribe(bus, subscription);
    od_bus_send(bus, PING, "too late");
    assert_journal("hello");
    assert_false(od_bus_is_heard(bus, PING));
}

TEST(priority_and_then_age_decide_the_order_across_subjects) {
    bus = od_bus_create();
    int crate = 0, ball = 0, wall = 0;
    listen_with(5, NULL, journal_message, "late");
    listen_with(0, &crate, journal_message, "crate");
    listen_with(0, NULL, journal_message, "all");
    listen_with(-1, &ball, journal_message, "ball");
    listen_with(0, &wall, journal_message, "wall");
    ping_about(&crate, &ball);
    assert_journal("ball crate all late");
    ping_about(&wall, &wall);
    assert_journal("all wall late");
    ping_about(NULL, NULL);
    assert_journal("all late");
}

static void count_message(OD_UNUSED const od_message *message, void *count) {
    ++*(int *)count;
}

TEST(each_of_many_subjects_hears_only_its_own) {
    enum { COUNT = 5000 };
    static int heard[COUNT];
    bus = od_bus_create();
    for (int i = 0; i < COUNT; i++) {
        listen_with(0, &heard[i], count_message, (const char *)&heard[i]);
    }
    for (int i = 0; i < COUNT; i++) {
        if (i % 4 != 0) {
            od_bus_unsubscribe(bus, (od_subscription)i + 1);
        }
    }
    for (int i = 0; i < COUNT; i++) {
        ping_about(&heard[i], &heard[(i + 1) % COUNT]);
    }
    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(heard[i], i % 4 == 0 ? 2 : 0);
    }
}

TEST(a_fed_bus_hears_last_and_a_stop_reaches_it) {
    od_bus *upper = od_bus_create();
    bus = od_bus_create();
    od_bus_subscribe(upper, PING, journal_message, WORD("upper"));
    assert_ok(od_bus_feed(bus, upper));
    assert_true(od_bus_is_heard(bus, PING));
    listen_with(9, NULL, journal_message, "lower");
    assert_false(od_bus_send(bus, PING, NULL));
    assert_journal("lower upper");

    listen(stop, "stop");
    assert_true(od_bus_send(bus, PING, NULL));
    assert_journal("stop");
    assert_int_equal(od_bus_feed(upper, bus), OD_INVALID);
}

static void send_pong(OD_UNUSED const od_message *message, void *word) {
    journal_add(word);
    od_bus_send(bus, PONG, NULL);
}

TEST(a_nested_message_is_delivered_at_once_and_stops_by_itself) {
    bus = od_bus_create();
    listen(send_pong, "first");
    listen(journal_message, "second");
    od_bus_subscribe(bus, PONG, stop, WORD("pong"));
    od_bus_subscribe(bus, PONG, journal_message, WORD("never"));
    od_bus_send(bus, PING, NULL);
    assert_journal("first pong second");
}

static void ping_again(OD_UNUSED const od_message *message, void *count) {
    ++*(int *)count;
    od_bus_send(bus, PING, NULL);
}

TEST(endless_nesting_is_cut_short) {
    bus = od_bus_create();
    int calls = 0;
    od_bus_subscribe(bus, PING, ping_again, &calls);
    od_bus_send(bus, PING, NULL);
    assert_int_equal(calls, 64);
}

static void rearrange(OD_UNUSED const od_message *message, void *word) {
    journal_add(word);
    od_bus_unsubscribe_user(bus, word);
    od_bus_unsubscribe(bus, victim);
    listen_with(-1, NULL, journal_message, "early");
    listen_with(1, NULL, journal_message, "late");
    for (int i = 0; i < 100; i++) {
        od_bus_subscribe(bus, PONG, journal_message, WORD("pong"));
    }
}

TEST(changes_during_delivery_spare_the_message_under_way) {
    bus = od_bus_create();
    listen(rearrange, "rearrange");
    victim = listen(journal_message, "victim");
    listen(journal_message, "stays");
    od_bus_send(bus, PING, NULL);
    assert_journal("rearrange stays");
    od_bus_send(bus, PING, NULL);
    assert_journal("early stays late");
}

static void release_bus(OD_UNUSED const od_message *message, void *word) {
    journal_add(word);
    od_release(bus);
}

TEST(a_handler_may_release_the_bus) {
    od_pool *pool = od_pool_push("bus");
    bus = od_retain(od_bus_create());
    od_pool_pop(pool);
    listen(release_bus, "release");
    listen(journal_message, "after");
    od_bus_send(bus, PING, NULL);
    assert_journal("release after");
    assert_int_equal(od_live_object_count("bus"), 0);
}

TEST(a_subscription_ends_with_its_owner_or_its_one_message) {
    bus = od_bus_create();
    od_subscription_def def = od_subscription_defaults();
    def.topic = PING;
    def.handler = journal_message;
    def.user = WORD("once");
    def.once = true;
    od_bus_subscribe_with(bus, &def);
    def.user = WORD("owned");
    def.once = false;
    def.owner = od_object_create_retained(&owner_class, 1);
    od_bus_subscribe_with(bus, &def);

    od_bus_send(bus, PING, NULL);
    od_bus_send(bus, PING, NULL);
    od_release(def.owner);
    od_bus_send(bus, PING, NULL);
    assert_journal("once owned owned");
    assert_false(od_bus_is_heard(bus, PING));
}

TEST(bad_subscriptions_are_refused) {
    bus = od_bus_create();
    assert_int_equal(od_bus_subscribe(NULL, PING, journal_message, NULL), 0);
    assert_error_contains("bus is missing");
    assert_int_equal(od_bus_subscribe(bus, PING, NULL, NULL), 0);
    assert_error_contains("handler is missing");
    assert_int_equal(od_bus_subscribe(bus, -1, journal_message, NULL), 0);
    assert_error_contains("topic");
    assert_false(od_bus_send(bus, -1, NULL));
    assert_false(od_bus_send(NULL, PING, NULL));
    assert_string_equal(od_topic_name(PONG), "user");
    assert_string_equal(od_topic_name(-1), "unknown");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOLED_TEST(a_topic_carries_its_payload_to_its_own_subscribers),
        POOLED_TEST(priority_and_then_age_decide_the_order_across_subjects),
        POOLED_TEST(each_of_many_subjects_hears_only_its_own),
        POOLED_TEST(a_fed_bus_hears_last_and_a_stop_reaches_it),
        POOLED_TEST(a_nested_message_is_delivered_at_once_and_stops_by_itself),
        POOLED_TEST(endless_nesting_is_cut_short),
        POOLED_TEST(changes_during_delivery_spare_the_message_under_way),
        POOLED_TEST(a_handler_may_release_the_bus),
        POOLED_TEST(a_subscription_ends_with_its_owner_or_its_one_message),
        POOLED_TEST(bad_subscriptions_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
