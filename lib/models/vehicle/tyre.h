/* A tyre's steady force. */
#ifndef OD_MODELS_VEHICLE_TYRE_H
#define OD_MODELS_VEHICLE_TYRE_H

#include <odeon/tyre.h>

bool od_require_tyre(const od_tyre_def *tyre);

/* Forward and sideways, at the standing load. */
void od_tyre_stiffness(const od_tyre_def *tyre, double standing_load, double stiffness[2]);

/* The most force over load that the Magic Formula gives at this load. */
double od_tyre_grip(const od_tyre_def *tyre, const od_tyre_slip *slip);

/* How much of the curve's fall beyond its peak applies. */
typedef struct od_tyre_fade {
    double peak; /* see od_tyre_peak */
    double share;
} od_tyre_fade;

od_tyre_force od_tyre_magic_formula(const od_tyre_def *tyre, const double stiffness[2],
                                    const od_tyre_slip *slip, od_tyre_fade fade);

/* The slip at which the force peaks, times stiffness over peak force. It may be INFINITY. */
double od_tyre_peak(const od_tyre_def *tyre);

#endif
