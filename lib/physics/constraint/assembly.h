/* Makes a tree's other joints follow those that a teleport has set, so that its loops stay closed.
 */
#ifndef OD_PHYSICS_CONSTRAINT_ASSEMBLY_H
#define OD_PHYSICS_CONSTRAINT_ASSEMBLY_H

#include "physics/state/world.h"

typedef enum od_given { OD_GIVEN_POSITION = 1U << 0U, OD_GIVEN_RATE = 1U << 1U } od_given;

/* What a teleport asks of one joint. */
typedef struct od_joint_goal {
    unsigned given[OD_MAX_LINK_DOFS]; /* bits of od_given */
    double positions[2], rates[2];
    bool has_reached;
    double reached[2]; /* an output for a joint that closes a loop, with its whole turns */
    double stride[OD_MAX_LINK_DOFS]; /* scratch, from zero: its move in the latest step */
} od_joint_goal;

/* There is a goal for each of the world's joints. The links have theirs already, while the joints
 * still hold the old positions. What cannot be closed is left open. False without memory. */
bool od_assemble(const od_world *world, od_articulation *articulation, od_link *links,
                 od_joint_goal *goals);

#endif
