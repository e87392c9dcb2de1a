/* Motors, springs, armature, friction and limits, as rows that either solver takes. */
#ifndef OD_PHYSICS_CONSTRAINT_DRIVE_H
#define OD_PHYSICS_CONSTRAINT_DRIVE_H

#include "physics/constraint/substep.h"

/* Brings the island's joints to where the sub-step begins, and lists their drives. It keeps what a
 * motor drives awake. */
void od_list_drives(od_substep *substep);

/* Adds the solved efforts and reactions to the tick's means. The next sub-step starts from them if
 * they have converged: in a jam they would grow without end. */
void od_record_drives(const od_substep *substep, bool converged);

#endif
