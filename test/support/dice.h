/* Seeded random numbers, directions and poses for property tests. */
#ifndef OD_TEST_DICE_H
#define OD_TEST_DICE_H

#include <odeon/math.h>

typedef struct dice {
    uint64_t state;
} dice;

static inline uint64_t roll_state(dice *d) {
    d->state = d->state * 6364136223846793005U + 1442695040888963407U;
    return d->state;
}

/* The state's low bits repeat soon, so they are mixed with the high ones. */
static inline uint64_t roll_bits(dice *d) {
    uint64_t state = roll_state(d);
    return state ^ state >> 29U;
}

static inline double roll(dice *d, double low, double high) {
    return low + (high - low) * (double)(roll_state(d) >> 11U) * 0x1p-53;
}

static inline od_vec3 roll_vector(dice *d, double low, double high) {
    double x = roll(d, low, high), y = roll(d, low, high);
    return od_v3(x, y, roll(d, low, high));
}

static inline od_vec3 roll_direction(dice *d) {
    double z = roll(d, -1, 1), angle = roll(d, 0, 2 * OD_PI), ring = sqrt(1 - z * z);
    return od_v3(ring * cos(angle), ring * sin(angle), z);
}

static inline od_pose roll_pose(dice *d, double spread) {
    od_vec3 axis = roll_direction(d);
    od_quat rotation = od_quat_from_axis_angle(axis, roll(d, 0, 2 * OD_PI));
    return od_pose_make(roll_vector(d, -spread, spread), rotation);
}

#endif
