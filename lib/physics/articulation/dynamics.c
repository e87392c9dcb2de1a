#include "physics/articulation/dynamics.h"

#include "physics/articulation/inertia.h"

/* Adds a part whose own point lies at `offset`, by the parallel-axis theorem. */
static inline void add_composite(od_composite *sum, const od_composite *part, od_vec3 offset) {
    od_vec3 lever = od_add_scaled(part->moment, offset, part->mass / 2);
    od_vec3 *rows[3] = {&sum->inertia.x, &sum->inertia.y, &sum->inertia.z};
    const od_vec3 added[3] = {part->inertia.x, part->inertia.y, part->inertia.z};
    double diagonal = 2 * od_dot(lever, offset);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        od_vec3 outer =
            od_add_scaled(od_scale(lever, od_component(offset, i)), offset, od_component(lever, i));
        *rows[i] = od_add(*rows[i], od_sub(added[i], outer));
    }
    sum->inertia.x.x += diagonal;
    sum->inertia.y.y += diagonal;
    sum->inertia.z.z += diagonal;
    sum->moment = od_add(sum->moment, od_add_scaled(part->moment, offset, part->mass));
    sum->mass += part->mass;
}

static od_composite own_composite(const od_link *link) {
    return (od_composite){.mass = link->mass, .inertia = link->inertia};
}

void od_find_composites(const od_link *links, int count, od_composite *composites) {
    for (int i = 0; i < count; i++) {
        composites[i] = own_composite(&links[i]);
    }
    for (int i = count - 1; i > 0; i--) {
        add_composite(&composites[links[i].parent], &composites[i], links[i].offset);
    }
}

double od_composite_along(const od_composite *composite, const od_twist *motion) {
    return composite->mass * od_length_squared(motion->linear) +
           2 * od_dot(motion->linear, od_cross(motion->angular, composite->moment)) +
           od_dot(motion->angular, od_mat3_apply(&composite->inertia, motion->angular));
}

/* The sums are about the root's centre, and then moved by the parallel-axis theorem. */
od_centroid od_find_centroid(const od_link *links, int count) {
    double mass = 0;
    od_vec3 moment = {0};
    od_symmetric3 spread = {0}, own = {0};
    od_twist momentum = {0};
    for (const od_link *link = links; link < links + count; link++) {
        od_vec3 lever = od_scale(link->from_root, link->mass);
        mass += link->mass;
        moment = od_add(moment, lever);
        od_symmetric_add(&spread, od_symmetric_outer(link->from_root, lever));
        od_symmetric_add(&own, od_symmetric_of(&link->inertia));
        od_add_momentum(&momentum, link, &link->velocity.twist);
    }
    od_vec3 center = od_scale(moment, 1 / mass);
    od_symmetric_add(&spread, od_symmetric_outer(center, od_negate(moment)));
    od_vec3 squares = spread.diagonal;
    od_symmetric_add(
        &own, (od_symmetric3){{squares.y + squares.z, squares.z + squares.x, squares.x + squares.y},
                              od_negate(spread.across)});
    od_mat3 inertia = od_symmetric_rows(&own);
    return (od_centroid){mass, center, od_mat3_inverse(&inertia),
                         od_shift_wrench(&momentum, od_negate(center))};
}
