/* Calls that any thread may post, without a lock, and that one thread runs. */
#ifndef OD_EVENT_MAILBOX_H
#define OD_EVENT_MAILBOX_H

#include <odeon/error.h>

typedef struct od_mailbox {
    struct od_posted_call *_Atomic newest;
} od_mailbox;

void od_mailbox_init(od_mailbox *mailbox);
od_status od_mailbox_post(od_mailbox *mailbox, void (*function)(void *user), void *user);

/* In order of posting. What these calls post waits for the next run. */
void od_mailbox_run(od_mailbox *mailbox);

/* Drops the calls that have not run. */
void od_mailbox_free(od_mailbox *mailbox);

#endif
