#include "event/mailbox.h"

#include "base/array.h"

#include <stdatomic.h>

typedef struct od_posted_call {
    struct od_posted_call *next;
    void (*function)(void *user);
    void *user;
} od_posted_call;

void od_mailbox_init(od_mailbox *mailbox) {
    atomic_init(&mailbox->newest, NULL);
}

od_status od_mailbox_post(od_mailbox *mailbox, void (*function)(void *user), void *user) {
    od_posted_call *call = malloc(sizeof *call);
    if (!call) {
        return od_out_of_memory();
    }
    *call = (od_posted_call){atomic_load(&mailbox->newest), function, user};
    while (!atomic_compare_exchange_weak(&mailbox->newest, &call->next, call)) {
    }
    return OD_OK;
}

/* Empties the mailbox, and returns its calls with the oldest first. */
static od_posted_call *take_all(od_mailbox *mailbox) {
    if (!atomic_load_explicit(&mailbox->newest, memory_order_relaxed)) {
        return NULL;
    }
    od_posted_call *newest = atomic_exchange(&mailbox->newest, NULL);
    od_posted_call *oldest = NULL;
    while (newest) {
        od_posted_call *moved = newest;
        newest = moved->next;
        moved->next = oldest;
        oldest = moved;
    }
    return oldest;
}

void od_mailbox_run(od_mailbox *mailbox) {
    for (od_posted_call *oldest = take_all(mailbox); oldest;) {
        od_posted_call call = *oldest;
        free(oldest);
        oldest = call.next;
        call.function(call.user);
    }
}

void od_mailbox_free(od_mailbox *mailbox) {
    for (od_posted_call *call = take_all(mailbox), *next = NULL; call; call = next) {
        next = call->next;
        free(call);
    }
}
