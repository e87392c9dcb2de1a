/* A described shape as an ODE geom, for plain ODE and for judging overlaps. */
#ifndef BENCH_ENGINES_ODE_GEOM_H
#define BENCH_ENGINES_ODE_GEOM_H

#include "description.h"

#include <ode/ode.h>

static inline dGeomID bench_ode_geom(dSpaceID space, const bench_shape *shape, od_pose pose) {
    dGeomID geom = NULL;
    switch (shape->type) {
    case OD_SHAPE_PLANE:
        return dCreatePlane(space, 0, 0, 1, pose.position.z);
    case OD_SHAPE_SPHERE:
        geom = dCreateSphere(space, shape->radius);
        break;
    case OD_SHAPE_CAPSULE:
        geom = dCreateCapsule(space, shape->radius, shape->length);
        break;
    case OD_SHAPE_BOX:
        geom = dCreateBox(space, shape->size.x, shape->size.y, shape->size.z);
        break;
    default:
        bench_give_up("plain ODE is not set up for a %s", od_shape_type_name(shape->type));
    }
    od_quat turn = pose.rotation;
    dGeomSetPosition(geom, pose.position.x, pose.position.y, pose.position.z);
    dGeomSetQuaternion(geom, (dQuaternion){turn.w, turn.x, turn.y, turn.z});
    return geom;
}

#endif
