/* Rigid bodies. Units are SI, and vectors are in world axes unless said.
 * A body that has been removed keeps its name, id and last pose; changing it is OD_INVALID. */
#ifndef ODEON_BODY_H
#define ODEON_BODY_H

#include <odeon/mass.h>
#include <odeon/material.h>
#include <odeon/node.h>

typedef enum od_motion {
    OD_DYNAMIC,   /* moved by forces */
    OD_STATIC,    /* never moves by itself */
    OD_KINEMATIC, /* moves at the velocity that it is given, whatever it meets */
} od_motion;

typedef enum od_axes { OD_WORLD_AXES, OD_BODY_AXES } od_axes;

/* A collision mask: one bit for each category, or collision layer; see od_scene_category. */
typedef uint64_t od_mask;
#define OD_ALL_CATEGORIES UINT64_MAX

/* A shape placed in a body. */
typedef struct od_collider {
    const od_shape *shape;
    od_pose pose;
    od_material material; /* OD_NO_MATERIAL takes the body's */
} od_collider;

/* One that takes the body's material. */
static inline od_collider od_collider_make(const od_shape *shape, od_pose pose) {
    od_collider collider = {shape, pose, OD_NO_MATERIAL};
    return collider;
}

typedef struct od_body_def {
    size_t struct_size;
    const char *name; /* unique in the scene; NULL gives "body" and the id */
    od_motion motion; /* dynamic */
    bool trigger;     /* a trigger volume, or sensor: reports overlap, without force */

    const od_shape *shape;        /* one shape at the origin, */
    const od_collider *colliders; /* or several, */
    int collider_count;
    bool shapeless; /* or none. It must be asked for, since a NULL shape is mostly a failed load */
    od_material material;

    double density;         /* 1000 kg/m^3; used when mass is NAN */
    double mass;            /* NAN: from the shapes */
    od_vec3 center_of_mass; /* in the body's frame; NAN: the shapes' */
    od_mat3 inertia; /* about that centre, in the body's axes; NAN: the shapes' about their own */

    od_pose pose;     /* in the world */
    od_vec3 velocity; /* of the frame's origin */
    od_vec3 angular_velocity;
    double linear_damping; /* 1/s: speed decays as exp(-damping t) */
    double angular_damping;
    bool asleep;

    /* Two bodies collide when each one's category is in the other's collides_with. */
    od_mask category;      /* the category "default" */
    od_mask collides_with; /* all */
    int group;             /* bodies in the same group, other than 0, never collide */

    /* Makes this a named part of another body, such as a robot's fixed link. It has its own frame,
     * shapes, signals and contacts, adds its mass (which may be 0), and moves with its host. */
    od_body *host;

    od_color color;    /* automatic */
    bool draws_shapes; /* true; false leaves the node's visuals to the caller */
} od_body_def;
OD_DECLARE_DEFAULTS(od_body);

/* Adds a body. The scene retains it until it is removed. NULL on failure. */
OD_API od_body *od_body_create(od_scene *scene, const od_body_def *def);

/* Removes the body with its parts and joints, and ends its contacts. Inside a tick, this takes
 * effect when the tick ends. Removing twice does nothing. */
OD_API void od_body_remove(od_body *body);

/* NULL once the body is removed or the scene is gone. */
OD_API od_scene *od_body_scene(const od_body *body);
OD_API const char *od_body_name(const od_body *body);

/* Counts up from 1 in order of creation. */
OD_API uint32_t od_body_id(const od_body *body);

/* The node that follows the body, and that holds its visuals and user data. */
OD_API od_node *od_body_node(const od_body *body);

/* The body that a node follows, or NULL. */
OD_API od_body *od_node_body(const od_node *node);

/* The body that a part moves with. Any other body is its own host. */
OD_API od_body *od_body_host(const od_body *body);
OD_API od_motion od_body_motion(const od_body *body);
OD_API bool od_body_is_trigger(const od_body *body);

/* The shapes that collide: on a dynamic body, a mesh whose parts are convex has become their hulls,
 * and any other a solid copy. The body owns them. */
OD_API int od_body_collider_count(const od_body *body);
OD_API const od_collider *od_body_collider(const od_body *body, int index);

/* Of the host with all its parts, in this body's frame. Zero unless dynamic. When it is set, the
 * host's own share takes the difference. If the parts leave it no real mass, the host takes the
 * whole and they weigh nothing. Setting what was read changes nothing. */
OD_API od_mass od_body_mass(const od_body *body);
OD_API od_status od_body_set_mass(od_body *body, od_mass mass);

/* This body's own share of that, which leaves with it. A part's may be zero. */
OD_API od_mass od_body_own_mass(const od_body *body);
OD_API od_status od_body_set_own_mass(od_body *body, od_mass mass);
OD_API od_vec3 od_body_center_of_mass(const od_body *body);

OD_API od_pose od_body_pose(const od_body *body);
OD_API od_vec3 od_body_position(const od_body *body);
OD_API od_vec3 od_body_velocity(const od_body *body);
OD_API od_vec3 od_body_angular_velocity(const od_body *body);
OD_API od_vec3 od_body_velocity_at(const od_body *body, od_vec3 world_point);

/* Between the pose before the latest tick (0) and the present one (1). */
OD_API od_pose od_body_interpolated_pose(const od_body *body, double fraction);

/* Setting a pose teleports the body. Continuous collision detection (CCD), which keeps any moving
 * body from tunnelling, does not sweep that. These wake the body. */
OD_API od_status od_body_set_pose(od_body *body, od_pose pose);
OD_API od_status od_body_set_velocity(od_body *body, od_vec3 velocity);
OD_API od_status od_body_set_angular_velocity(od_body *body, od_vec3 angular_velocity);
OD_API od_status od_body_set_damping(od_body *body, double linear, double angular);

/* Gives a kinematic body the velocities that take it to a pose in the nearest count of ticks, at
 * least one, and stops it there. Unlike a teleport, that pushes and carries what it touches or is
 * joined to. Setting a pose or a velocity cancels it. */
OD_API od_status od_body_move_to(od_body *body, od_pose pose, double seconds);

/* Forces and torques act for the next tick, and impulses at once. With OD_BODY_AXES both the
 * vector and the point are in the body's frame. Without a point they act at the centre of mass.
 * They wake a dynamic body, and do nothing to any other. */
OD_API od_status od_body_add_force(od_body *body, od_vec3 force, od_axes axes);
OD_API od_status od_body_add_force_at(od_body *body, od_vec3 force, od_vec3 point, od_axes axes);
OD_API od_status od_body_add_torque(od_body *body, od_vec3 torque, od_axes axes);
OD_API od_status od_body_add_impulse(od_body *body, od_vec3 impulse, od_axes axes);
OD_API od_status od_body_add_impulse_at(od_body *body, od_vec3 impulse, od_vec3 point,
                                        od_axes axes);
OD_API od_status od_body_add_angular_impulse(od_body *body, od_vec3 impulse, od_axes axes);

/* Inputs that act on every tick until changed. A part's force acts at its own centre of mass. */
OD_API od_status od_body_hold_force(od_body *body, od_vec3 force);
OD_API od_status od_body_hold_torque(od_body *body, od_vec3 torque);
OD_API od_vec3 od_body_held_force(const od_body *body);
OD_API od_vec3 od_body_held_torque(const od_body *body);

/* The velocity at which the body's surface moves past it, as a belt's or a track's does, in the
 * body's axes. Until it is set each collider has its material's, and the body reads as the first
 * that is not zero. Once set it holds for all the body's colliders, but not for those of its parts.
 * A change wakes the body and what touches it. */
OD_API od_status od_body_set_surface_velocity(od_body *body, od_vec3 velocity);
OD_API od_vec3 od_body_surface_velocity(const od_body *body);
OD_API od_vec3 od_body_collider_surface_velocity(const od_body *body, int index);

/* The sum of contact forces on the body in the latest tick, asleep or not. */
OD_API od_vec3 od_body_contact_force(const od_body *body);

/* The moment of those forces about its centre of mass. */
OD_API od_vec3 od_body_contact_torque(const od_body *body);

OD_API bool od_body_is_asleep(const od_body *body);

/* Wakes the body's island, and starts its half second of rest anew. */
OD_API void od_body_wake(od_body *body);

OD_API od_mask od_body_category(const od_body *body);
OD_API od_mask od_body_collides_with(const od_body *body);
OD_API od_status od_body_set_masks(od_body *body, od_mask category, od_mask collides_with);

/* Keeps two bodies from colliding with each other. */
OD_API od_status od_body_exclude(od_body *a, od_body *b);

/* Collision filtering of single colliders, as MuJoCo's contype and conaffinity do: two meet only if
 * the type of either shares a bit with the affinity of the other. At first all bits are set. */
typedef struct od_collider_bits {
    uint32_t type, affinity;
} od_collider_bits;

/* `count` is the body's count of colliders. */
OD_API od_status od_body_set_collider_bits(od_body *body, const od_collider_bits *bits, int count);

/* Lets two colliders meet whatever their bits, exclusions and joints, though not their masks and
 * groups, and with this material on both sides. Its friction axis turns with `a`. */
OD_API od_status od_body_pair_colliders(od_body *a, int collider_a, od_body *b, int collider_b,
                                        od_material material);

/* Whether motion, joints and all of the above allow a contact between the two. */
OD_API bool od_body_can_touch(const od_body *a, const od_body *b);

#endif
