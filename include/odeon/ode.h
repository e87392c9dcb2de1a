/* Raw ODE handles, for what Odeon does not wrap. Include <ode/ode.h> and link ODE to use them.
 *
 * The scene's state is not kept in ODE. Each island that ODE solves has a world of its own, which
 * is posed from the scene before every call of the solver, and may be rebuilt at any time. So the
 * handles of worlds, bodies and joints are valid only inside the hook.
 *
 * Safe:    reading anything; adding forces and torques to the bodies; and creating joints among
 *          them, or to the static world, in the island's joint group.
 * Unsafe:  keeping a handle; stepping, moving, creating or destroying bodies; changing masses or
 *          Odeon's joints. ODE aborts the process on a bad argument, as it does elsewhere. */
#ifndef ODEON_ODE_H
#define ODEON_ODE_H

#include <odeon/error.h>

typedef struct od_ode_island od_ode_island;

/* Runs inside the tick like a contact filter, just before ODE solves an island. A tick may solve
 * an island several times over, from the same state, and the hook must do the same each time. */
typedef void (*od_ode_hook)(const od_ode_island *island, void *user);

/* NULL takes the hook away. To be sure that an island comes to ODE, choose OD_SOLVER_ODE. A body
 * that nothing touches or holds is in no such island, and two bodies share one only while something
 * ties them: a row with no force (odeon/model.h) sees to both. */
OD_API od_status od_scene_set_ode_hook(od_scene *scene, od_ode_hook hook, void *user);

/* A dWorldID, and a dJointGroupID that is emptied after the solve. */
OD_API struct dxWorld *od_ode_world(const od_ode_island *island);
OD_API struct dxJointGroup *od_ode_joint_group(const od_ode_island *island);

/* A dBodyID and a dJointID, or NULL for what is not in this island. ODE's body sits at the centre
 * of mass, and its velocity already includes the tick's gravity and forces. */
OD_API struct dxBody *od_ode_body(const od_ode_island *island, const od_body *body);
OD_API struct dxJoint *od_ode_joint(const od_ode_island *island, const od_joint *joint);

/* With OD_SPACE_ODE: the dSpaceID that has a geom for each collider, or else NULL with a message.
 * It lasts as long as the scene. Its geoms follow the bodies' poses and masks on each tick and on
 * each call of this, and have no dBodyID.
 *
 * Safe:    reading anything; dCollide, dSpaceCollide and dSpaceCollide2; and adding geoms of your
 *          own, which stay yours and which the scene ignores.
 * Unsafe:  changing or destroying the scene's geoms or their data pointers; stepping from inside
 *          dSpaceCollide; and colliding a mesh while another thread does, in any scene. */
OD_API struct dxSpace *od_scene_ode_space(od_scene *scene);

/* The dGeomID of a body's collider, brought up to date, or NULL with a message. It lasts until the
 * body leaves the scene. A hull's or mesh's geom has its origin near the middle of the shape, and a
 * heightfield's has Y up. */
OD_API struct dxGeom *od_ode_geom(const od_body *body, int collider);

/* The body that a geom belongs to, or NULL for any other geom. */
OD_API od_body *od_ode_geom_body(const od_scene *scene, struct dxGeom *geom);

#endif
