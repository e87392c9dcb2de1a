/* For a parameter that a callback's type has, and this callback does not need. */
#ifndef OD_BASE_UNUSED_H
#define OD_BASE_UNUSED_H

#define OD_UNUSED __attribute__((unused))

#endif
