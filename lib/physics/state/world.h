/* The state of the physics. Everything that affects the next tick lives here, as plain data linked
 * by index, so a snapshot or a clone is a copy. What a tick works out on the way is in tick.h. */
#ifndef OD_PHYSICS_STATE_WORLD_H
#define OD_PHYSICS_STATE_WORLD_H

#include "base/inline.h"
#include "physics/collide/collide.h"
#include "physics/state/link.h"
#include "physics/state/manifold_store.h"
#include "physics/state/materials.h"
#include "physics/state/slots.h"
#include "physics/state/tree.h"
#include "physics/state/twist.h"

#include <odeon/fluid.h>
#include <odeon/joint.h>
#include <odeon/scene.h>

/* That of a body's least or greatest moment of inertia, in its own axes. Spin about it takes the
 * rest of the spin round an ellipse, on which the energy stays. See motion/spin.h. */
typedef struct od_principal_axis {
    od_vec3 direction;
    double
        precession; /* radians round the ellipse for each about the axis; 0 if it is not unique */
    double inverse_moment_across; /* of the geometric mean of the other two */
} od_principal_axis;

/* `turn` is a rotation vector in the body's axes. */
static inline double od_precession_angle(const od_principal_axis *axis, od_vec3 turn) {
    return axis->precession * od_dot(axis->direction, turn);
}

/* What moves as one. */
typedef struct od_rigid {
    od_pose pose;        /* of the centre of mass, with the body's axes */
    od_twist velocity;   /* likewise */
    double travel;       /* no point has moved farther than this in all */
    double turn_travel;  /* the part of that which turning makes */
    double pace;         /* nor will in the next tick, at the present velocity, */
    double stride, turn; /* which takes its centre this far, and turns it by this much, up to 2 */
    od_motion motion;
    bool awake;             /* dynamic and not asleep, or kinematic and moving */
    bool holds_loads;       /* some part has a held force or torque */
    bool is_gyroscopic;     /* its moments of inertia differ, unlike a ball's or a cube's */
    int body;               /* in this tick; 0 for what stands still */
    uint32_t id;            /* its first part's; 0 in a vacant slot */
    od_float3 carried_spin; /* what turning along with it changed its solved spin by */

    double inverse_mass;
    double reach;    /* from the centre to the farthest point */
    double inradius; /* the smallest among its colliders */
    double rest_time;
    od_float3 rest_shift, rest_turn; /* within that time */
    float falling;       /* the share of gravity that it gave way to in the latest tick */
    od_float3 spin_kick; /* what constraints added to its spin in the latest tick, if little */
    int link;            /* OD_NONE unless it is dynamic, and in an articulation */
    od_twist load;       /* forces for the next tick, about the centre */
    od_pose previous_pose;
    double linear_retention, angular_retention; /* the share of speed that damping leaves a tick */
    od_principal_axis long_axis, short_axis;
    od_mat3 inverse_inertia;
    od_mass mass; /* in the body's frame; zero unless dynamic */

    uint32_t revision; /* counts changes of its mass and joints */
    int first_part;
    int part_count;
    int reshapings; /* parts that have come or gone since it was measured */
    int first_pair_edge;
    int pair_count;
    int first_joint_edge;
    int newton_ticks;  /* until the kernel is tried on it again */
    int jolt;          /* 0, but while impacts are anticipated: its place among the jolts, from 1 */
    int ticks_to_stop; /* of a kinematic one that moves to a pose; otherwise 0 */
    int next_sleeper;  /* a ring of those that fell asleep together */
} od_rigid;

/* What a part needs only when it shares its rigid, or holds an input. */
typedef struct od_mount {
    od_pose pose;  /* in the rigid's frame */
    od_mass mass;  /* the part's own share, in the rigid's frame */
    od_twist held; /* force and torque */

    /* In the part's axes. Once it is set, it replaces that of the materials. */
    od_vec3 surface_velocity;
    bool has_surface_velocity;
} od_mount;

/* What users know as a body: a named frame on a rigid. */
typedef struct od_part {
    uint32_t id; /* 0 in a vacant slot */
    int rigid;
    int next, previous; /* on the same rigid; the first one's previous is the last */
    int first_geom;
    int first_pair_edge; /* its edges are together in its rigid's list */
    int pair_count;
    int mount; /* OD_NONE: it is the whole rigid, and holds no input */
    int group;
    bool trigger;
    bool has_exclusions;
    bool swept; /* its model finds its contacts, so it pairs only with triggers */
    od_mask category, collides_with;
} od_part;

/* Along or about one axis of a box. The first two are for a unit viscosity and density. */
typedef struct od_drag_axis {
    double viscous, quadratic;
    double inverse_mass; /* of the rigid, as if it were free */
} od_drag_axis;

/* The box that a fluid drags on. Unless it is given, it follows from the part's mass. */
typedef struct od_part_drag {
    uint32_t part_id;
    uint32_t revision; /* of the rigid, when it was worked out */
    bool is_given;
    od_drag_box box;      /* in the rigid's frame */
    od_drag_axis axes[6]; /* along X, Y and Z, and then about them */
} od_part_drag;

typedef enum od_layer { OD_LAYER_MOVING, OD_LAYER_SLEEPING, OD_LAYER_STATIC, OD_LAYERS } od_layer;

/* A shape in the space. Its body keeps the shape alive. */
typedef struct od_geom {
    const od_shape *shape; /* NULL in a vacant slot */
    od_pose world_pose;    /* always up to date */
    int rigid, part;
    int index; /* among its body's colliders */
    od_material material;
    od_box box;            /* holds the shape now and through the next tick; its leaf's box */
    bool in_tree;          /* as a leaf, under its own index */
    bool moved;            /* it is in the world's list of moved geoms */
    bool escaped;          /* the box has changed, and the tree does not know yet */
    bool has_own_velocity; /* its mount has a surface velocity */
    bool is_rocker;        /* it is round, but not about the centre of mass */
    bool is_paired;        /* it is in some explicit pair */
    double safe_travel;    /* its box holds it until its rigid's travel comes near this */
    double lever;          /* turning the rigid by a radian moves the surface at most this far */
    double inradius;
    od_pose pose; /* in the rigid's frame */
    int next;     /* on the same part */
    od_layer layer;
    od_collider_bits bits;
    bool swept; /* as its part is */
} od_geom;

/* Two colliders that meet whatever their bits, exclusions and joints. */
typedef struct od_explicit_pair {
    uint64_t colliders[2]; /* each a part's id and then an index, the lower first */
    od_material material;
    uint32_t axes_part; /* the id of the part in whose axes the material's friction axis is */
} od_explicit_pair;

/* Two geoms whose boxes overlap. The first one's part has the lower id. An edge is a pair's index
 * times two, plus the side: each rigid has a list of its edges. */
typedef struct od_pair {
    int geoms[2];
    int rigids[2];
    int next_edge[2], previous_edge[2];
    int first_manifold;
    bool active;   /* it is in the world's list of active pairs */
    bool dead;     /* it is off its rigids' lists, and waits to leave the active list */
    bool allowed;  /* by masks, groups, joints and exclusions */
    bool sensing;  /* it reports overlap, and takes no force */
    bool touching; /* at the end of the latest tick */
    bool was_touching;

    /* The manifolds hold while the rigids' turn_travel, and how far the second centre has strayed
     * from this offset to the first, add up to less than valid_travel. That may also be: */
    od_vec3 offset;
    double valid_travel;
} od_pair;

enum {
    OD_PAIR_EXPIRED = 0,    /* they are found anew when the pair is next active */
    OD_PAIR_DISTURBED = -1, /* and it stays active until then, even with nothing awake */
};

typedef enum od_drive_kind {
    OD_DRIVE_MOTOR,
    OD_DRIVE_GOVERNOR, /* what a motor with gains takes off its effort to keep to its top speed */
    OD_DRIVE_SPRING,   /* with all else that is linear in the speed */
    OD_DRIVE_FRICTION,
    OD_DRIVE_LOW_LIMIT,
    OD_DRIVE_HIGH_LIMIT,
    OD_DRIVE_KINDS,
} od_drive_kind;

/* One coordinate of a joint. */
typedef struct od_dof {
    double position;
    double previous_target; /* a position motor's, in the latest tick */
    double effort;          /* its motor's, as a mean over the latest tick */
    double armature;        /* a ball has one, in its first dof, for all three axes */
    od_motor_def motor;
    od_coordinate settings;
} od_dof;

/* A joint. Side 0 is the parent and side 1 the child; its edges work like a pair's. */
typedef struct od_joint_data {
    uint32_t id; /* 0 in a vacant slot */
    od_joint_type type;
    int rigids[2]; /* OD_NONE is the world */
    int next_edge[2], previous_edge[2];
    int entry;     /* among the tick's joints, while it has an awake body */
    int link;      /* that it carries, or OD_NONE if it closes a loop */
    int next_loop; /* of the same articulation */
    bool is_open;  /* an edit has pulled its loop apart */
    int rank;      /* of its loop: the most rows that its joints have been able to move */
    bool collide;
    bool broken;
    bool limits_actuators;
    bool whole_turn;    /* as in od_joint_def */
    bool leads;         /* some coupling may follow it */
    od_vec3 anchors[2]; /* each in its rigid's frame */
    od_vec3 axes[2];    /* likewise; the child's is the second axis, where there is one */
    od_quat rest;       /* the child's rotation in the parent, at creation */
    double start;       /* the first coordinate, at creation */
    double suspension_stiffness, suspension_damping;
    double break_force, break_torque;
    double actuator_range[2]; /* of the sum of their efforts, if it limits them */
    int leader;               /* of a coupling, or OD_NONE */
    double multiplier, offset;
    od_twist reaction;     /* on the child, about the anchor, as a mean over the latest tick */
    od_twist edit_impulse; /* likewise: what it has passed on to follow an edit */
    od_vec3 swing_arms[2]; /* in each side's axes; see weigh_swing in projection.c */

    /* Of the latest sub-step, for the next to start from. */
    double efforts[OD_MAX_LINK_DOFS][OD_DRIVE_KINDS];
    double coupling_force;

    od_dof dofs[2];
} od_joint_data;

typedef struct od_awake_entry {
    uint32_t id; /* an entry is stale once its rigid has another id */
    int rigid;
} od_awake_entry;

typedef struct od_active_entry {
    int later_geom, earlier_geom; /* what the list is sorted by */
    int pair;
} od_active_entry;

typedef OD_ARRAY(od_active_entry) od_active_list;

typedef struct od_world_settings {
    double step;
    od_vec3 gravity;
    double gravity_strength; /* its length */
    od_solver solver;
    bool sleep;
    od_fluid fluid;
} od_world_settings;

typedef struct od_world {
    od_world_settings settings;
    od_materials materials;
    OD_SLOTS(od_rigid) rigids;
    OD_SLOTS(od_part) parts;
    OD_SLOTS(od_mount) mounts;
    OD_ARRAY(od_part_drag) drags; /* by part, as far as any has needed one */
    OD_SLOTS(od_geom) geoms;
    OD_SLOTS(od_pair) pairs;
    OD_SLOTS(od_joint_data) joints;
    OD_ARRAY(od_articulation) articulations;
    OD_ARRAY(od_link) links; /* each articulation's together */
    unsigned edits;          /* all that the articulations have */
    uint64_t
        edits_of_shapes; /* counts changes of their place, filters or belts, other than by a tick */
    uint64_t approaches; /* counts wakings, and boxes that have come to a sleeping swept geom */
    bool has_breakable_joints; /* or has had */
    od_manifold_store manifolds;
    od_tree trees[OD_LAYERS]; /* their leaves are geoms */

    OD_ARRAY(od_awake_entry) awake; /* in order of id, unless disordered */
    bool awake_disordered;
    od_active_list active_pairs;   /* those with an awake rigid, and those not yet looked at */
    bool has_idle_pairs;           /* some of those may be dead, or have nothing awake */
    int misplaced_count;           /* pairs and manifolds made since they were last put in order */
    od_int_array moved_geoms;      /* those that may have new pairs */
    od_int_array loaded_sleepers;  /* rigids that got a passive load while asleep */
    od_int_array reshaped_rigids;  /* those that may have reshapings */
    OD_ARRAY(uint64_t) exclusions; /* sorted keys of two part ids */
    OD_ARRAY(od_explicit_pair) explicit_pairs; /* sorted */

    bool out_of_memory; /* something could not be noted, so the next tick must fail */
} od_world;

/* A zeroed world may be freed, or copied over. A failed copy may only be freed. */
void od_world_free(od_world *world);
bool od_world_copy(od_world *to, const od_world *from);

/* Sends for a small world that is out of the cache all at once, which is quicker than miss by miss.
 */
void od_world_prefetch(const od_world *world);

/* What users have put on it for the coming tick, about its centre. */
od_twist od_rigid_load(const od_world *world, const od_rigid *rigid);

double od_world_energy(const od_world *world);
uint64_t od_world_hash(const od_world *world, uint64_t seed);

/* It changes whenever something may have come to concern a sleeper. */
static inline uint64_t od_world_stirrings(const od_world *world) {
    return world->edits_of_shapes + world->approaches;
}

/* Notes a failed allocation, where there is no way to turn back. Returns its argument. */
static inline bool od_world_check_memory(od_world *world, bool allocated) {
    if (!allocated) {
        world->out_of_memory = true;
    }
    return allocated;
}

/* Orders two parts' ids, the lower first, as one number. */
static inline uint64_t od_id_pair(uint32_t a, uint32_t b) {
    return a < b ? (uint64_t)a << 32U | b : (uint64_t)b << 32U | a;
}

/* For sorting and searching an array of uint64_t. */
static inline int od_compare_keys(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* The body's own frame, for a pose of its centre of mass. */
static inline od_pose od_rigid_frame_at(const od_rigid *rigid, od_pose pose) {
    pose.position = od_sub(pose.position, od_rotate(pose.rotation, rigid->mass.center));
    return pose;
}

static inline od_pose od_rigid_frame(const od_rigid *rigid) {
    return od_rigid_frame_at(rigid, rigid->pose);
}

/* The geom's pose in the world, for a pose of its rigid's centre. */
OD_HOT od_pose od_geom_pose_at(const od_geom *geom, const od_rigid *rigid, od_pose pose) {
    od_vec3 arm = od_sub(geom->pose.position, rigid->mass.center);
    if (arm.x != 0 || arm.y != 0 || arm.z != 0) {
        pose.position = od_pose_apply(pose, arm);
    }
    return od_pose_make(pose.position, od_quat_then(pose.rotation, geom->pose.rotation));
}

/* The part of a turn, from this rotation, that a free body makes about its long axis first. */
static inline od_vec3 od_roll_of(const od_rigid *rigid, od_quat rotation, od_vec3 turn) {
    if (!rigid->is_gyroscopic || rigid->link != OD_NONE) {
        return (od_vec3){0};
    }
    od_vec3 axis = od_rotate(rotation, rigid->long_axis.direction);
    return od_scale(axis, rigid->long_axis.precession * od_dot(axis, turn));
}

/* The geom's way through a move of its rigid, from a pose of that one's centre. */
static inline od_sweep od_geom_sweep(const od_geom *geom, const od_rigid *rigid, od_pose from,
                                     const od_twist *move) {
    return (od_sweep){geom->shape,   od_geom_pose_at(geom, rigid, from),
                      from.position, move->linear,
                      move->angular, od_roll_of(rigid, from.rotation, move->angular)};
}

static inline od_contact_manifold *od_manifold_at(const od_world *world, int index) {
    return index == OD_NONE ? NULL : od_stored_manifold(&world->manifolds, index);
}

static inline od_mount od_part_mount(const od_world *world, const od_part *part) {
    return part->mount != OD_NONE
               ? world->mounts.items[part->mount]
               : (od_mount){od_pose_identity(), world->rigids.items[part->rigid].mass};
}

/* In its part's axes. */
static inline od_vec3 od_geom_surface_velocity(const od_world *world, const od_geom *geom) {
    return geom->has_own_velocity
               ? world->mounts.items[world->parts.items[geom->part].mount].surface_velocity
               : world->materials.entries.items[geom->material].velocity;
}

static inline od_link *od_links_of(const od_world *world, const od_articulation *articulation) {
    return &world->links.items[articulation->first_link];
}

/* The rigid has a link. */
static inline od_articulation *od_articulation_of(const od_world *world, const od_rigid *rigid) {
    return &world->articulations.items[world->links.items[rigid->link].articulation];
}

/* Its solver body in this tick. OD_NONE is the world. */
static inline int od_body_of(const od_world *world, int rigid) {
    return rigid == OD_NONE ? 0 : world->rigids.items[rigid].body;
}

static inline bool od_rigid_is_asleep(const od_rigid *rigid) {
    return rigid->motion == OD_DYNAMIC && !rigid->awake;
}

#endif
