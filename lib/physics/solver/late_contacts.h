/* Contacts are looked for along the velocities with which a tick begins, but within it a motor or
 * an impact can whip a light link much farther. If the first solve shows that this would take it
 * into something static, the island gets those contacts too and starts again: constraint
 * generation. */
#ifndef OD_PHYSICS_SOLVER_LATE_CONTACTS_H
#define OD_PHYSICS_SOLVER_LATE_CONTACTS_H

#include "physics/constraint/substep.h"

/* The tick's first sub-step is solved. Marks the links that lack a contact, and returns whether
 * there are any. Threads may do so for different islands at once. */
bool od_mark_whipped_links(const od_substep *substep, od_int_array *scratch);

/* Finds their contacts, and adds them to the tick and the island. */
void od_add_late_contacts(od_tick *tick, od_island *island);

#endif
