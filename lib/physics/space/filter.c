#include "physics/space/filter.h"

#include "physics/space/space.h"
#include "physics/state/joint.h"

static bool are_excluded(const od_world *world, const od_part *a, const od_part *b) {
    uint64_t key = od_id_pair(a->id, b->id);
    return a->has_exclusions && b->has_exclusions &&
           bsearch(&key, world->exclusions.items, (size_t)world->exclusions.count, sizeof key,
                   od_compare_keys);
}

static bool are_joined(const od_world *world, int a, int b) {
    OD_EACH_JOINT_EDGE (edge, world, &world->rigids.items[a]) {
        const od_joint_data *joint = od_edge_joint(world, edge);
        if (joint->rigids[1 - edge % 2] == b && !joint->collide && !joint->broken) {
            return true;
        }
    }
    return false;
}

bool od_space_allows(const od_world *world, int part_a, int part_b) {
    const od_part *a = &world->parts.items[part_a];
    const od_part *b = &world->parts.items[part_b];
    bool a_is_static = world->rigids.items[a->rigid].motion == OD_STATIC;
    bool b_is_static = world->rigids.items[b->rigid].motion == OD_STATIC;
    if (a->rigid == b->rigid || (a_is_static && b_is_static)) {
        return false;
    }
    if (!(a->category & b->collides_with) || !(b->category & a->collides_with)) {
        return false;
    }
    if ((a->group != 0 && a->group == b->group) || are_excluded(world, a, b)) {
        return false;
    }
    /* A static body may hold thousands of joints, so search from the other side. */
    return a_is_static ? !are_joined(world, b->rigid, a->rigid)
                       : !are_joined(world, a->rigid, b->rigid);
}

bool od_space_exclude(od_world *world, int part_a, int part_b) {
    od_part *a = &world->parts.items[part_a];
    od_part *b = &world->parts.items[part_b];
    if (are_excluded(world, a, b)) {
        return true;
    }
    uint64_t key = od_id_pair(a->id, b->id);
    if (!od_array_push(&world->exclusions, key)) {
        return false;
    }
    uint64_t *place = &od_array_last(&world->exclusions);
    for (; place > world->exclusions.items && place[-1] > key; place--) {
        place[0] = place[-1];
    }
    *place = key;
    a->has_exclusions = b->has_exclusions = true;
    od_space_disturb(world, a->rigid);
    return true;
}
