/* Subscribers are hashed by topic and subject into chains, each in the order of delivery. A message
 * walks at most three: its topic's, and one for each subject. A subscriber that leaves is only
 * marked, and is freed once no message is under way. */
#include "base/array.h"
#include "base/def.h"
#include "base/validate.h"
#include "event/bus_internal.h"

enum { FEWEST_CHAINS = 16, DEEPEST_NESTING = 64, CHAINS_PER_MESSAGE = 3 };

typedef struct subscriber {
    struct subscriber *next;
    od_subscription id;
    od_topic topic;
    int priority;
    const void *subject;
    od_handler handler;
    void *user;
    od_tether tether;
    bool once;
    bool ended;
} subscriber;

typedef struct chain {
    subscriber *first, *last;
} chain;

struct od_bus {
    od_bus *next;
    int heard[OD_USER_TOPIC + 1];       /* subscribers to each topic; users' topics share one */
    OD_ARRAY(subscriber *) subscribers; /* in order of id */
    OD_ARRAY(chain) chains;             /* a power of two of them */
    od_subscription last_id;
    int ended_count;
    int messages_under_way;
};

typedef struct delivery {
    const od_message *message;
    struct delivery *outer;
    bool stopped;
} delivery;

static _Thread_local delivery *innermost_delivery;
static _Thread_local int delivery_depth;

OD_DEFINE_DEFAULTS(od_subscription, .priority = 0);

static int heard_index(od_topic topic) {
    return topic < OD_USER_TOPIC ? topic : OD_USER_TOPIC;
}

static chain *chain_for(const od_bus *bus, od_topic topic, const void *subject) {
    const uint64_t golden_ratio = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t hash = ((uintptr_t)subject + (uint64_t)topic) * golden_ratio >> 32;
    return &bus->chains.items[hash & (uint64_t)(bus->chains.count - 1)];
}

static bool hears_before(const subscriber *a, const subscriber *b) {
    return a->priority != b->priority ? a->priority < b->priority : a->id < b->id;
}

static void link_subscriber(od_bus *bus, subscriber *added) {
    chain *into = chain_for(bus, added->topic, added->subject);
    subscriber **link =
        into->last && hears_before(into->last, added) ? &into->last->next : &into->first;
    while (*link && hears_before(*link, added)) {
        link = &(*link)->next;
    }
    added->next = *link;
    *link = added;
    if (!added->next) {
        into->last = added;
    }
}

static void end_subscriber(od_bus *bus, subscriber *leaving) {
    if (!leaving->ended) {
        leaving->ended = true;
        bus->heard[heard_index(leaving->topic)]--;
        bus->ended_count++;
    }
}

static void free_subscriber(subscriber *gone) {
    od_tether_release(gone->tether);
    free(gone);
}

static void free_ended_subscribers(od_bus *bus) {
    int kept = 0;
    for (int i = 0; i < bus->subscribers.count; i++) {
        subscriber *each = bus->subscribers.items[i];
        if (each->ended || od_tether_is_cut(&each->tether)) {
            end_subscriber(bus, each);
            free_subscriber(each);
        } else {
            bus->subscribers.items[kept++] = each;
        }
    }
    bus->subscribers.count = kept;
    bus->ended_count = 0;
}

/* Without memory for more chains, the old ones serve. */
static void rebuild_chains(od_bus *bus) {
    int wanted = FEWEST_CHAINS;
    while (wanted / 2 < bus->subscribers.count) {
        wanted *= 2;
    }
    if (od_array_reserve(&bus->chains, wanted)) {
        bus->chains.count = wanted;
    }
    memset(bus->chains.items, 0, (size_t)bus->chains.count * sizeof *bus->chains.items);
    for (int i = 0; i < bus->subscribers.count; i++) {
        link_subscriber(bus, bus->subscribers.items[i]);
    }
}

/* Waits until enough has changed to pay for a pass over all subscribers. */
static void tidy(od_bus *bus) {
    bool is_due =
        bus->ended_count > bus->subscribers.count / 2 || bus->subscribers.count > bus->chains.count;
    if (is_due && bus->messages_under_way == 0) {
        free_ended_subscribers(bus);
        rebuild_chains(bus);
    }
}

static void destroy_bus(void *object) {
    od_bus *bus = object;
    for (int i = 0; i < bus->subscribers.count; i++) {
        free_subscriber(bus->subscribers.items[i]);
    }
    od_array_free(&bus->subscribers);
    od_array_free(&bus->chains);
    od_release(bus->next);
}

static const od_class bus_class = {.name = "bus", .destroy = destroy_bus};

od_bus *od_bus_create(void) {
    od_bus *bus = od_object_create(&bus_class, sizeof *bus);
    if (!bus || !od_array_resize(&bus->chains, FEWEST_CHAINS)) {
        return NULL;
    }
    rebuild_chains(bus);
    return bus;
}

static bool is_valid(const od_subscription_def *def) {
    if (!def->handler) {
        return od_require_given("handler", NULL);
    }
    return od_require_within("topic", def->topic, 0, INFINITY);
}

od_subscription od_bus_subscribe_gated(od_bus *bus, const od_subscription_def *given,
                                       od_gate *gate) {
    od_subscription_def def;
    if (!od_require_object("bus", bus) || od_def_read(od_subscription, &def, given) != OD_OK ||
        !is_valid(&def)) {
        od_fail_within("subscription");
        return 0;
    }
    subscriber *added = malloc(sizeof *added);
    if (!added) {
        od_out_of_memory();
        return 0;
    }
    *added = (subscriber){.id = ++bus->last_id,
                          .topic = def.topic,
                          .priority = def.priority,
                          .subject = def.subject,
                          .handler = def.handler,
                          .user = def.user,
                          .once = def.once};
    if (!od_tether_tie(&added->tether, def.owner, gate) ||
        !od_array_push(&bus->subscribers, added)) {
        free_subscriber(added);
        return 0;
    }
    link_subscriber(bus, added);
    bus->heard[heard_index(def.topic)]++;
    tidy(bus);
    return bus->last_id;
}

od_subscription od_bus_subscribe_with(od_bus *bus, const od_subscription_def *def) {
    return od_bus_subscribe_gated(bus, def, NULL);
}

od_subscription od_bus_subscribe(od_bus *bus, od_topic topic, od_handler handler, void *user) {
    od_subscription_def def = od_subscription_defaults();
    def.topic = topic;
    def.handler = handler;
    def.user = user;
    return od_bus_subscribe_with(bus, &def);
}

static int compare_with_id(const void *id, const void *item) {
    od_subscription wanted = *(const od_subscription *)id;
    od_subscription found = (*(subscriber *const *)item)->id;
    return (wanted > found) - (wanted < found);
}

void od_bus_unsubscribe(od_bus *bus, od_subscription subscription) {
    if (!bus || bus->subscribers.count == 0) {
        return;
    }
    subscriber **found = bsearch(&subscription, bus->subscribers.items,
                                 (size_t)bus->subscribers.count, sizeof *found, compare_with_id);
    if (found) {
        end_subscriber(bus, *found);
        tidy(bus);
    }
}

void od_bus_unsubscribe_user(od_bus *bus, const void *user) {
    if (!bus) {
        return;
    }
    for (int i = 0; i < bus->subscribers.count; i++) {
        if (bus->subscribers.items[i]->user == user) {
            end_subscriber(bus, bus->subscribers.items[i]);
        }
    }
    tidy(bus);
}

od_status od_bus_feed(od_bus *bus, od_bus *next) {
    if (!od_require_object("bus", bus)) {
        return OD_INVALID;
    }
    for (const od_bus *later = next; later; later = later->next) {
        if (later == bus) {
            return od_fail_field("next", "a bus cannot feed itself, directly or through others");
        }
    }
    od_bus *replaced = bus->next;
    bus->next = od_retain(next);
    od_release(replaced);
    return OD_OK;
}

static bool has_subscribers(const od_bus *bus, od_topic topic) {
    return topic >= 0 && bus->heard[heard_index(topic)] > 0;
}

/* The first subscriber from here on in a chain that is there for this topic and subject. */
static subscriber *find_in_chain(subscriber *from, od_topic topic, const void *subject) {
    while (from && (from->ended || from->topic != topic || from->subject != subject)) {
        from = from->next;
    }
    return from;
}

static subscriber *first_subscriber(const od_bus *bus, od_topic topic, const void *subject) {
    return find_in_chain(chain_for(bus, topic, subject)->first, topic, subject);
}

static bool has_user_topic(const od_bus *bus, od_topic topic) {
    for (int i = 0; i < bus->subscribers.count; i++) {
        if (bus->subscribers.items[i]->topic == topic && !bus->subscribers.items[i]->ended) {
            return true;
        }
    }
    return false;
}

bool od_bus_is_heard(const od_bus *bus, od_topic topic) {
    for (; bus; bus = bus->next) {
        if (has_subscribers(bus, topic) && (topic < OD_USER_TOPIC || has_user_topic(bus, topic))) {
            return true;
        }
    }
    return false;
}

static void call_subscriber(od_bus *bus, subscriber *called, const od_message *message) {
    if (od_tether_is_cut(&called->tether)) {
        end_subscriber(bus, called);
    }
    if (called->ended || od_tether_is_paused(&called->tether)) {
        return;
    }
    if (called->once) {
        end_subscriber(bus, called);
    }
    called->handler(message, called->user);
}

/* Takes the earliest subscriber from the fronts of a message's chains. */
static subscriber *take_next(subscriber *fronts[CHAINS_PER_MESSAGE]) {
    subscriber **earliest = &fronts[0];
    for (int i = 1; i < CHAINS_PER_MESSAGE; i++) {
        if (fronts[i] && (!*earliest || hears_before(fronts[i], *earliest))) {
            earliest = &fronts[i];
        }
    }
    subscriber *taken = *earliest;
    if (taken) {
        *earliest = find_in_chain(taken->next, taken->topic, taken->subject);
    }
    return taken;
}

static void call_subscribers(od_bus *bus, const delivery *under_way, od_subscription last_id) {
    const od_message *message = under_way->message;
    const void *first = message->subjects[0], *second = message->subjects[1];
    subscriber *fronts[CHAINS_PER_MESSAGE] = {
        first_subscriber(bus, message->topic, NULL),
        first ? first_subscriber(bus, message->topic, first) : NULL,
        second && second != first ? first_subscriber(bus, message->topic, second) : NULL,
    };
    bus->messages_under_way++;
    for (subscriber *each = take_next(fronts); each && !under_way->stopped;
         each = take_next(fronts)) {
        if (each->id <= last_id) {
            call_subscriber(bus, each, message);
        }
    }
    bus->messages_under_way--;
    tidy(bus);
}

/* Subscribers after `last_id` came while the message was under way, and do not hear it. The next
 * bus's last id is read first, as this one's handlers may subscribe there. */
static void deliver(od_bus *bus, const delivery *under_way, od_subscription last_id) {
    OD_STRONG(od_bus, kept, bus);
    OD_STRONG(od_bus, next, bus->next);
    od_subscription last_id_on_next = next ? next->last_id : 0;
    if (has_subscribers(bus, under_way->message->topic)) {
        call_subscribers(bus, under_way, last_id);
    }
    if (next && !under_way->stopped) {
        deliver(next, under_way, last_id_on_next);
    }
}

static bool may_be_heard(const od_bus *bus, od_topic topic) {
    while (bus && !has_subscribers(bus, topic)) {
        bus = bus->next;
    }
    return bus != NULL;
}

bool od_bus_publish(od_bus *bus, const od_message *message) {
    if (!message || !may_be_heard(bus, message->topic)) {
        return false;
    }
    if (delivery_depth >= DEEPEST_NESTING) {
        od_warn("a message on topic %d (%s) was dropped: it was published %d handlers deep",
                message->topic, od_topic_name(message->topic), DEEPEST_NESTING);
        return false;
    }
    delivery under_way = {.message = message, .outer = innermost_delivery};
    innermost_delivery = &under_way;
    delivery_depth++;
    deliver(bus, &under_way, bus->last_id);
    delivery_depth--;
    innermost_delivery = under_way.outer;
    return under_way.stopped;
}

bool od_bus_send(od_bus *bus, od_topic topic, const void *payload) {
    const od_message message = {.topic = topic, .payload = payload};
    return od_bus_publish(bus, &message);
}

void od_message_stop(const od_message *message) {
    for (delivery *each = innermost_delivery; each; each = each->outer) {
        if (each->message == message) {
            each->stopped = true;
            return;
        }
    }
}
