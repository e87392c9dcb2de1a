/* Keeps the thread's latest failure through look-ups that are allowed to fail. */
#ifndef OD_BASE_FAILURE_H
#define OD_BASE_FAILURE_H

#include <odeon/error.h>

enum { OD_MESSAGE_SIZE = 4096, OD_FIELD_SIZE = 64 };

typedef struct od_failure {
    od_status status;
    char text[OD_MESSAGE_SIZE];
    char field[OD_FIELD_SIZE];
} od_failure;

od_failure od_save_failure(void);
void od_restore_failure(const od_failure *saved);

#endif
