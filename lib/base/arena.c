#include "base/arena.h"

#include "base/array.h"
#include "base/text.h"

enum { ALIGNMENT = 8, SMALLEST_BLOCK = 2048, LARGEST_BLOCK = 1 << 20 };

struct od_arena_block {
    struct od_arena_block *earlier;
    _Alignas(ALIGNMENT) char bytes[];
};

static char *add_block(od_arena *arena, size_t size) {
    struct od_arena_block *block = size < SIZE_MAX / 2 ? calloc(1, sizeof *block + size) : NULL;
    if (!block) {
        od_out_of_memory();
        return NULL;
    }
    block->earlier = arena->blocks;
    arena->blocks = block;
    arena->total += size;
    return block->bytes;
}

void *od_arena_allocate(od_arena *arena, size_t size) {
    size_t block_size = arena->total < SMALLEST_BLOCK  ? SMALLEST_BLOCK
                        : arena->total > LARGEST_BLOCK ? LARGEST_BLOCK
                                                       : arena->total;
    if (size > block_size / 4) {
        return add_block(arena, size);
    }
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!arena->next || size > arena->room) {
        arena->next = add_block(arena, block_size);
        arena->room = block_size;
    }
    char *memory = arena->next;
    if (memory) {
        arena->next += size;
        arena->room -= size;
    }
    return memory;
}

char *od_arena_copy(od_arena *arena, const char *string) {
    size_t size = strlen(string) + 1;
    char *copy = od_arena_allocate(arena, size);
    return copy ? memcpy(copy, string, size) : NULL;
}

char *od_arena_printf(od_arena *arena, const char *format, ...) {
    od_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    od_text_vprintf(&text, format, arguments);
    va_end(arguments);
    char *copy = od_text_status(&text) == OD_OK ? od_arena_copy(arena, text.data) : NULL;
    od_text_free(&text);
    return copy;
}

void od_arena_free(od_arena *arena) {
    while (arena->blocks) {
        struct od_arena_block *block = arena->blocks;
        arena->blocks = block->earlier;
        free(block);
    }
    *arena = (od_arena){0};
}
