/* FNV-1a, for checksums and names that are stored: it must never change. */
#ifndef OD_BASE_HASH_H
#define OD_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

#define OD_HASH_START UINT64_C(0xCBF29CE484222325)

static inline uint64_t od_hash_bytes(uint64_t hash, const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001B3);
    }
    return hash;
}

#endif
