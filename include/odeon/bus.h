/* The message bus. Delivery is synchronous, and a topic without a subscriber costs nothing. */
#ifndef ODEON_BUS_H
#define ODEON_BUS_H

#include <odeon/error.h>

typedef int od_topic;

enum {
    OD_PHYSICS_STEP,
    OD_CONTACT_BEGIN,
    OD_CONTACT_PERSIST,
    OD_CONTACT_END,
    OD_TRIGGER_ENTER,
    OD_TRIGGER_EXIT,
    OD_JOINT_BREAK,
    OD_SENSOR_READING,
    OD_POST_STEP,
    OD_RESET,
};

/* Valid only during delivery. */
struct od_message {
    od_topic topic;
    od_scene *scene;         /* where it happened, or NULL */
    uint64_t tick;           /* ticks that the scene has completed */
    double time;             /* simulated seconds since the start */
    double elapsed;          /* simulated seconds that this frame or tick covers */
    double real_elapsed;     /* seconds of real time that this frame covers */
    const void *subjects[2]; /* what it is about, such as two bodies; subscribers can pick one */
    const void *payload;
};

typedef void (*od_handler)(const od_message *message, void *user);

/* Zero is no subscription. */
typedef uint64_t od_subscription;

OD_API od_bus *od_bus_create(void);
OD_API od_subscription od_bus_subscribe(od_bus *bus, od_topic topic, od_handler handler,
                                        void *user);
OD_API void od_bus_unsubscribe(od_bus *bus, od_subscription subscription);

/* Whether a message on this topic would reach anyone, here or on the bus that this one feeds. */
OD_API bool od_bus_is_heard(const od_bus *bus, od_topic topic);
OD_API void od_bus_publish(od_bus *bus, const od_message *message);

#endif
