/* A tether ties a timer or a subscription to an owner, whose end ends it, and to a gate. A node has
 * one gate, through which it pauses or ends all of its timers and subscriptions without a search.
 */
#ifndef OD_EVENT_TETHER_H
#define OD_EVENT_TETHER_H

#include <odeon/object.h>

/* A counted object. Raising the generation ends all that was tied to the gate before. */
typedef struct od_gate {
    uint32_t generation;
    bool paused;
    bool abandoned; /* its holder is gone, so nothing tied to it comes back */
} od_gate;

typedef struct od_tether {
    od_weak *owner;
    od_gate *gate;
    uint32_t generation;
} od_tether;

/* Retained for the caller, or NULL. */
static inline od_gate *od_gate_create_retained(void) {
    static const od_class gate_class = {.name = "gate"};
    return od_object_create_retained(&gate_class, sizeof(od_gate));
}

static inline od_tether od_tether_retain(od_tether tether) {
    od_retain(tether.owner);
    od_retain(tether.gate);
    return tether;
}

static inline void od_tether_release(od_tether tether) {
    od_release(tether.owner);
    od_release(tether.gate);
}

/* The owner and the gate may each be NULL. False when memory runs out. */
static inline bool od_tether_tie(od_tether *tether, const void *owner, od_gate *gate) {
    OD_POOL_SCOPE;
    od_weak *weak = owner ? od_weak_create(owner) : NULL;
    if (owner && !weak) {
        return false;
    }
    *tether = od_tether_retain((od_tether){weak, gate, gate ? gate->generation : 0});
    return true;
}

static inline bool od_tether_is_cut(const od_tether *tether) {
    return (tether->gate &&
            (tether->gate->abandoned || tether->gate->generation != tether->generation)) ||
           (tether->owner && !od_weak_get(tether->owner));
}

static inline bool od_tether_is_paused(const od_tether *tether) {
    return tether->gate && tether->gate->paused;
}

#endif
