#include "physics/motion/ccd.h"

#include "base/scalar.h"
#include "physics/articulation/integration.h"
#include "physics/collide/colliders.h"
#include "physics/contact/narrow_phase.h"
#include "physics/motion/spin.h"
#include "physics/space/pair.h"
#include "physics/space/space.h"
#include "physics/state/joint.h"

/* To bring one link back is to hold up its whole articulation. So a link that has gone no farther
 * than this into a solid wall is left for the contact to push out. */
static const double LINK_OVERSHOOT = 0.01;

enum { MOST_SETBACKS_EACH = 16 }; /* on average */
enum { HALVINGS = 6 };            /* of the search for how far a swing may go */

static bool is_solid(const od_tick *tick, const od_pair *pair) {
    bool vetoed = pair->first_manifold != OD_NONE &&
                  od_manifold_at(tick->world, pair->first_manifold)->count == 0;
    return !pair->sensing && !vetoed && od_pair_is_live(tick, pair);
}

static bool is_moving(const od_rigid *rigid) {
    return rigid->motion == OD_DYNAMIC && rigid->awake;
}

static bool pushes_out(const od_rigid *rigid, const od_geom *wall, double overshoot) {
    return rigid->link != OD_NONE && od_shape_get_type(wall->shape) != OD_SHAPE_MESH &&
           overshoot < od_min(LINK_OVERSHOOT, wall->inradius);
}

/* Where one side's inscribed sphere has run into the other side, and how far it has gone on. */
typedef struct entry {
    double fraction;
    od_vec3 overshoot;
} entry;

static entry find_entry(const od_world *world, const od_pair *pair, int side) {
    const od_geom *geom = &world->geoms.items[pair->geoms[side]];
    const od_geom *wall = &world->geoms.items[pair->geoms[1 - side]];
    const od_rigid *rigid = &world->rigids.items[geom->rigid];
    od_ball sphere = od_inscribed_sphere(geom->shape);
    od_vec3 center = od_pose_apply(geom->pose, sphere.center);
    od_vec3 from = od_pose_apply(od_rigid_frame_at(rigid, rigid->previous_pose), center);
    od_vec3 to = od_pose_apply(geom->world_pose, sphere.center);

    /* The path is seen from the wall, which may itself be moving. */
    const od_rigid *carrier = &world->rigids.items[wall->rigid];
    if (carrier->awake) {
        from = od_pose_apply(carrier->pose, od_pose_unapply(carrier->previous_pose, from));
    }
    double fraction = 1;
    bool enters = od_cast_inscribed_sphere(OD_SWEPT_SHARE * sphere.radius, from, to, wall->shape,
                                           &wall->world_pose, &fraction);
    od_vec3 overshoot = od_scale(od_sub(to, from), 1 - fraction);
    bool is_left_to_contact = pushes_out(rigid, wall, od_length(overshoot));
    return enters && !is_left_to_contact ? (entry){fraction, overshoot} : (entry){1};
}

/* How a move is cut short. */
typedef struct setback {
    double fraction;
    od_vec3 lift; /* out of the wall, so that the next tick can get further */
} setback;

/* The deepest overlap, part of the way along a sweep; zeros if there is none. */
static od_gap overlap_at(const od_sweep *sweep, double fraction, const od_geom *wall) {
    od_pose pose = od_sweep_pose(sweep, fraction);
    od_manifold collisions[OD_MAX_MANIFOLDS];
    int count = od_collide(wall->shape, &wall->world_pose, sweep->shape, &pose, 0, collisions);
    return count > 0 ? od_deepest_gap(collisions, count, 0) : (od_gap){0};
}

/* Keeps a slender shape shallow enough to be pushed back the way it came: once skewered on a mesh,
 * it would stay. It may go half of the way that is left to the middle of its inscribed sphere. */
static void limit_swing(const od_world *world, const od_pair *pair, int side, od_pose from,
                        const od_twist *move, setback *back) {
    const od_geom *geom = &world->geoms.items[pair->geoms[side]];
    const od_geom *wall = &world->geoms.items[pair->geoms[1 - side]];
    const od_rigid *rigid = &world->rigids.items[geom->rigid];
    od_surface surface = od_materials_combine(&world->materials, geom->material, wall->material);
    if (wall->shape->type == OD_SHAPE_PLANE || od_surface_is_soft(&surface)) {
        return;
    }
    od_sweep sweep = od_geom_sweep(geom, rigid, from, move);
    double depth = -overlap_at(&sweep, back->fraction, wall).distance;
    if (depth <= geom->inradius / 2) {
        return;
    }
    od_gap start = overlap_at(&sweep, 0, wall);
    double allowed = (geom->inradius - start.distance) / 2;
    if (depth <= allowed || allowed >= geom->inradius) {
        return;
    }
    double shallow = 0, deep = back->fraction;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (shallow + deep) / 2;
        if (-overlap_at(&sweep, middle, wall).distance > allowed) {
            deep = middle;
        } else {
            shallow = middle;
        }
    }
    od_vec3 lift = od_scale(start.normal, -start.distance);
    sweep.start.position = od_add(sweep.start.position, lift);
    sweep.pivot = od_add(sweep.pivot, lift);
    bool helps = -overlap_at(&sweep, shallow, wall).distance <= allowed;
    *back = (setback){shallow, od_scale(lift, helps)};
}

static void follow_new_pose(od_world *world, int rigid) {
    od_space_follow(world, rigid);
    od_space_note_escapes(world, rigid);
}

static void set_free_pose(od_world *world, const od_solver_body *body, od_pose pose) {
    od_rigid *rigid = &world->rigids.items[body->rigid];
    rigid->pose = pose;
    if (rigid->is_gyroscopic) {
        od_carry_spin(rigid, body);
    }
    follow_new_pose(world, body->rigid);
}

static void shorten_move(od_world *world, od_solver_body *body, setback back) {
    od_rigid *rigid = &world->rigids.items[body->rigid];
    body->displacement = od_twist_scale(body->displacement, back.fraction);
    body->displacement.linear = od_add(body->displacement.linear, back.lift);
    set_free_pose(world, body, od_move_freely(rigid, rigid->previous_pose, &body->displacement));
}

static void shorten_articulation(od_tick *tick, od_articulation *articulation, double fraction) {
    od_world *world = tick->world;
    od_link *links = od_links_of(world, articulation);
    od_pose root = links->pose;
    if (articulation->floats) {
        root = od_pose_lerp(world->rigids.items[links->rigid].previous_pose, root, fraction);
    }
    od_shorten_tree_move(articulation, links, root, fraction);
    for (int i = od_first_moving_link(articulation); i < articulation->link_count; i++) {
        od_rigid *rigid = &world->rigids.items[links[i].rigid];
        od_twist *displacement = &tick->bodies.items[rigid->body].displacement;
        *displacement = od_twist_scale(*displacement, fraction);
        rigid->pose = links[i].pose;
        rigid->velocity = od_link_twist(&links[i]);
        follow_new_pose(world, links[i].rigid);
    }
}

static void shorten_mechanism(od_tick *tick, const od_rigid *rigid, double fraction) {
    od_articulation *end = NULL;
    for (od_articulation *each = od_mechanism_of(tick->world, rigid, &end); each < end; each++) {
        shorten_articulation(tick, each, fraction);
    }
}

static void stop_at_walls(od_tick *tick, od_solver_body *body) {
    od_world *world = tick->world;
    const od_rigid *rigid = &world->rigids.items[body->rigid];
    bool swings = !body->jointed && od_swings(rigid, &body->displacement);
    double distance =
        od_length(body->displacement.linear) + od_length(body->displacement.angular) * rigid->reach;
    setback back = {.fraction = 1};
    OD_EACH_PAIR_EDGE (edge, world, rigid) {
        const od_pair *pair = od_edge_pair(world, edge);
        const od_rigid *other = &world->rigids.items[pair->rigids[1 - edge % 2]];
        bool is_shallow =
            !other->awake &&
            pushes_out(rigid, &world->geoms.items[pair->geoms[1 - edge % 2]], distance);
        bool is_wall = !other->awake || (body->jointed && other->motion == OD_KINEMATIC);
        if (is_wall && !is_shallow && is_solid(tick, pair)) {
            back.fraction = od_min(back.fraction, find_entry(world, pair, edge % 2).fraction);
            if (swings) {
                limit_swing(world, pair, edge % 2, rigid->previous_pose, &body->displacement,
                            &back);
            }
        }
    }
    body->set_back = back.fraction < 1;
    if (back.fraction < 1 && rigid->link != OD_NONE) {
        shorten_mechanism(tick, rigid, back.fraction);
    } else if (back.fraction < 1) {
        shorten_move(world, body, back);
    }
}

/* The same for a wall that moves, such as a shaken cup's. The move is seen from that body, so one
 * that is set back has still gone along with it. Between dynamic bodies keep_apart has dealt with
 * all but swings, and what its own setbacks have done. */
static void stop_at_carriers(od_tick *tick, od_solver_body *body) {
    od_world *world = tick->world;
    od_rigid *rigid = &world->rigids.items[body->rigid];
    bool swings = od_swings(rigid, &body->displacement);
    OD_EACH_PAIR_EDGE (edge, world, rigid) {
        const od_pair *pair = od_edge_pair(world, edge);
        const od_rigid *carrier = &world->rigids.items[pair->rigids[1 - edge % 2]];
        bool is_kinematic = carrier->motion == OD_KINEMATIC;
        bool may_enter = is_kinematic || body->set_back;
        if (!(may_enter || swings) || !carrier->awake ||
            !(is_kinematic || carrier->reach > rigid->reach) || !is_solid(tick, pair)) {
            continue;
        }
        od_pose from =
            od_pose_mul(carrier->pose,
                        od_pose_mul(od_pose_inverse(carrier->previous_pose), rigid->previous_pose));
        od_twist move = od_displacement_between(from, rigid->pose);
        setback back = {may_enter ? find_entry(world, pair, edge % 2).fraction : 1};
        if (swings) {
            limit_swing(world, pair, edge % 2, from, &move, &back);
        }
        if (back.fraction < 1) {
            move = od_twist_scale(move, back.fraction);
            move.linear = od_add(move.linear, back.lift);
            od_pose pose = od_move_freely(rigid, from, &move);
            body->displacement = (od_twist){od_sub(pose.position, rigid->previous_pose.position),
                                            od_scale(body->displacement.angular, back.fraction)};
            set_free_pose(world, body, pose);
        }
    }
}

/* How far the solve has taken a body from where its contacts were looked for. */
static double surprise_of(const od_tick *tick, const od_solver_body *body) {
    od_twist foreseen = od_twist_scale(body->velocity, tick->world->settings.step);
    od_twist surprise = od_twist_sub(body->displacement, foreseen);
    return od_length(surprise.linear) +
           od_length(surprise.angular) * tick->world->rigids.items[body->rigid].reach;
}

/* Of two moving bodies, one that the solve has sent into the other gives way. If neither was, one
 * has been set back into the other's way, and that one stays. Returns the one that had to. */
static od_solver_body *keep_apart(od_tick *tick, const od_pair *pair) {
    od_world *world = tick->world;
    od_solver_body *bodies[2] = {&tick->bodies.items[world->rigids.items[pair->rigids[0]].body],
                                 &tick->bodies.items[world->rigids.items[pair->rigids[1]].body]};
    const od_geom *geoms = world->geoms.items;
    double thinnest = od_min(geoms[pair->geoms[0]].inradius, geoms[pair->geoms[1]].inradius);
    if (surprise_of(tick, bodies[0]) + surprise_of(tick, bodies[1]) < OD_SWEPT_SHARE * thinnest ||
        !is_solid(tick, pair)) {
        return NULL;
    }
    /* Seen from a small body that spins, a large one's path is no straight line. */
    int smaller = od_length_squared(geoms[pair->geoms[1]].shape->half) <
                  od_length_squared(geoms[pair->geoms[0]].shape->half);
    entry found = find_entry(world, pair, smaller);
    if (od_length(found.overshoot) <= OD_SWEPT_SHARE * geoms[pair->geoms[smaller]].inradius) {
        return NULL;
    }

    od_vec3 overshoot = od_scale(found.overshoot, smaller == 1 ? 1 : -1); /* of side 1 */
    double blames[2] = {-od_dot(overshoot, bodies[0]->change.linear),
                        od_dot(overshoot, bodies[1]->change.linear)};
    int side = od_max(blames[0], blames[1]) > 0 ? blames[1] > blames[0]
                                                : bodies[1]->set_back < bodies[0]->set_back;
    const od_rigid *rigid = &world->rigids.items[pair->rigids[side]];
    if (rigid->link != OD_NONE) {
        shorten_mechanism(tick, rigid, found.fraction);
    } else {
        shorten_move(world, bodies[side], (setback){1, od_scale(overshoot, side == 1 ? -1 : 1)});
    }
    return bodies[side];
}

/* A body that is set back is in the way of what followed it, so it joins the queue again. Returns
 * how long that has become. */
static int stop_at_bodies(od_tick *tick, int *queue, int count, int capacity) {
    od_world *world = tick->world;
    for (int i = 0; i < count; i++) {
        const od_rigid *rigid = &world->rigids.items[tick->bodies.items[queue[i]].rigid];
        OD_EACH_PAIR_EDGE (edge, world, rigid) {
            const od_pair *pair = od_edge_pair(world, edge);
            bool goes_on =
                count < capacity && is_moving(&world->rigids.items[pair->rigids[1 - edge % 2]]);
            od_solver_body *body = goes_on ? keep_apart(tick, pair) : NULL;
            if (body) {
                queue[count++] = (int)(body - tick->bodies.items);
                body->set_back = count;
            }
        }
    }
    return count;
}

void od_undo_tunnelling(od_tick *tick) {
    int capacity = MOST_SETBACKS_EACH * tick->bodies.count;
    int *queue = od_tick_scratch(tick, (size_t)capacity * sizeof *queue);
    if (!queue || tick->hooks.collide) {
        return; /* the user decides what a wall is */
    }
    int count = 0;
    for (int i = 1; i < tick->bodies.count; i++) {
        od_solver_body *body = &tick->bodies.items[i];
        if (body->inverse_mass > 0 && body->went_far) {
            stop_at_walls(tick, body);
            queue[count++] = i;
        }
    }
    count = stop_at_bodies(tick, queue, count, capacity);
    for (int i = 0; i < count; i++) {
        od_solver_body *body = &tick->bodies.items[queue[i]];
        if (!body->jointed) {
            stop_at_carriers(tick, body);
        }
    }
}
