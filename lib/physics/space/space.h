/* Keeping the geoms, their boxes and their leaves in step with the rigids. */
#ifndef OD_PHYSICS_SPACE_SPACE_H
#define OD_PHYSICS_SPACE_SPACE_H

#include "physics/state/world.h"

/* Shapes this close go to the solver even at rest, so that contacts do not flicker. It is a
 * millimetre, and what gravity can do in a few ticks. */
static inline double od_contact_margin(const od_world_settings *settings) {
    return 0.001 + 4 * settings->gravity_strength * settings->step * settings->step;
}

/* They hold the shape however it turns about its middle. */
od_bounds od_bounds_at_any_angle(const od_shape *shape, od_pose pose);

/* Brings the rigid's geoms to its pose, and their boxes to its motion. Returns whether a box
 * changed. It touches nothing else, so threads can follow different rigids at once. */
bool od_space_follow(od_world *world, int rigid);

/* Tells the trees of the boxes that od_space_follow changed. */
void od_space_note_escapes(od_world *world, int rigid);

/* After a jump, or a change of shapes or filters: has all the rigid's pairs looked at anew. */
void od_space_disturb(od_world *world, int rigid);

/* Gives a swept geom a new pose on its rigid, which is `world_pose` in the world. */
void od_space_move_geom(od_world *world, int geom, od_pose pose, od_pose world_pose);

/* Makes a sleeping swept geom's box hold these bounds too, so that what comes near them counts as
 * an approach. */
void od_space_watch(od_world *world, int geom, od_bounds bounds);

/* Moves the rigid's geoms to the tree that suits it, after it has woken or fallen asleep. */
void od_space_relayer(od_world *world, int rigid);

/* Lets queries see a new part at once. Its rigid must be disturbed before the next tick. */
void od_space_add_part(od_world *world, int part);
void od_space_remove_part(od_world *world, int part);

/* The rigid's geoms in turn. `break` only goes on to its next part. */
#define OD_EACH_GEOM(index, world, rigid)                                          \
    for (int part_ = (rigid)->first_part; part_ != OD_NONE;                        \
         part_ = (world)->parts.items[part_].next)                                 \
        for (int index = (world)->parts.items[part_].first_geom; index != OD_NONE; \
             index = (world)->geoms.items[index].next)

#endif
