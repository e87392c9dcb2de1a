/* Many small allocations that are freed together. A zeroed arena is empty. */
#ifndef OD_BASE_ARENA_H
#define OD_BASE_ARENA_H

#include <odeon/error.h>

typedef struct od_arena {
    struct od_arena_block *blocks;
    char *next;
    size_t room;  /* left at `next` */
    size_t total; /* of all blocks */
} od_arena;

/* Zeroed, and aligned for pointers and doubles. All three give NULL, with a message, on failure. */
void *od_arena_allocate(od_arena *arena, size_t size);
char *od_arena_copy(od_arena *arena, const char *string);
char *od_arena_printf(od_arena *arena, const char *format, ...) OD_PRINTF(2, 3);

#define od_arena_array(arena, type, count) \
    ((type *)od_arena_allocate(arena, sizeof(type) * (size_t)(count)))

void od_arena_free(od_arena *arena);

#endif
