#ifndef OD_BASE_INLINE_H
#define OD_BASE_INLINE_H

/* For arithmetic in a hot loop that is too long for the compiler to inline of its own accord. */
#define OD_HOT static inline __attribute__((always_inline))

#endif
