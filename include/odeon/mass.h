/* Mass properties. */
#ifndef ODEON_MASS_H
#define ODEON_MASS_H

#include <odeon/math.h>

typedef struct od_mass {
    double mass;     /* kg */
    od_vec3 center;  /* m */
    od_mat3 inertia; /* kg m^2, about the centre */
} od_mass;

/* Both as one rigid body. Either may have no mass. */
OD_API od_mass od_mass_combine(od_mass a, od_mass b);

/* The same mass, given in the frame `pose`, seen from outside it. */
OD_API od_mass od_mass_transform(od_mass mass, od_pose pose);

/* Ascending. `axes`, unless NULL, gets the matching right-handed axes as columns. */
OD_API od_vec3 od_principal_moments(const od_mat3 *inertia, od_mat3 *axes);

#endif
