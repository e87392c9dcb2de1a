#include "physics/articulation/kinematics.h"

#include "base/inline.h"

static od_quat turn_about(od_vec3 axis, double angle) {
    double sine = sin(angle / 2);
    return (od_quat){
        .w = cos(angle / 2), .x = axis.x * sine, .y = axis.y * sine, .z = axis.z * sine};
}

/* A joint's motions, taken one after the other. Points are measured from the parent's centre. */
typedef struct joint_walk {
    od_vec3 directions[OD_MAX_LINK_DOFS];
    od_vec3 pivots[OD_MAX_LINK_DOFS];
    od_quat rotation;
    od_vec3 anchor;
} joint_walk;

OD_HOT void walk_joint(joint_walk *walk, const od_link *link, const od_link_position *position,
                       od_quat parent, const od_mat3 *basis, int dof_count) {
    od_quat rotation = parent;
    od_vec3 anchor = od_mat3_apply(basis, link->anchors[0]);
    for (int i = 0; i < dof_count; i++) {
        int k = dof_count == 1 ? 0 : link->order[i];
        const od_link_axis *axis = &link->axes[k];
        walk->directions[k] =
            i == 0 ? od_mat3_apply(basis, axis->direction) : od_rotate(rotation, axis->direction);
        walk->pivots[k] = anchor;
        if (axis->slides) {
            anchor = od_add_scaled(anchor, walk->directions[k], position->q[k] - axis->zero);
        } else if (!link->is_ball) {
            rotation =
                od_quat_mul(rotation, turn_about(axis->direction, position->q[k] - axis->zero));
        }
    }
    if (link->is_ball) {
        rotation = od_quat_mul(rotation, position->turn);
    }
    walk->rotation = od_quat_then(rotation, link->rest);
    walk->anchor = anchor;
}

od_pose od_link_pose_at(const od_link *link, const od_link_position *position, od_pose parent) {
    joint_walk walk;
    od_mat3 basis = od_mat3_from_quat(parent.rotation);
    walk_joint(&walk, link, position, parent.rotation, &basis, link->dof_count);
    od_vec3 offset = od_sub(walk.anchor, od_rotate(walk.rotation, link->anchors[1]));
    return od_pose_make(od_add(parent.position, offset), walk.rotation);
}

/* R I R', of which half is enough. */
OD_HOT od_mat3 rotate_inertia(const od_mat3 *axes, const od_mat3 *inertia) {
    od_mat3 rows = od_mat3_transpose(axes);
    od_vec3 x = od_mat3_apply(inertia, rows.x), y = od_mat3_apply(inertia, rows.y);
    double xy = od_dot(x, rows.y), xz = od_dot(x, rows.z), yz = od_dot(y, rows.z);
    return (od_mat3){{od_dot(x, rows.x), xy, xz},
                     {xy, od_dot(y, rows.y), yz},
                     {xz, yz, od_dot(od_mat3_apply(inertia, rows.z), rows.z)}};
}

OD_HOT void follow_joint(od_link *link, const od_link *parent, int dof_count) {
    joint_walk walk;
    walk_joint(&walk, link, &link->position, parent->pose.rotation, &parent->basis, dof_count);
    link->basis = od_mat3_from_quat(walk.rotation);
    link->arm = od_mat3_apply(&link->basis, link->anchors[1]);
    link->offset = od_sub(walk.anchor, link->arm);
    link->pose = od_pose_make(od_add(parent->pose.position, link->offset), walk.rotation);
    link->from_root = od_add(parent->from_root, link->offset);
    for (int k = 0; k < dof_count; k++) {
        od_vec3 direction = walk.directions[k];
        link->subspace[k] =
            link->axes[k].slides
                ? (od_twist){.linear = direction}
                : (od_twist){od_cross(direction, od_sub(link->offset, walk.pivots[k])), direction};
    }
}

/* As a ball's is, or that of a link without mass between two joints. */
static bool is_isotropic(const od_mat3 *m) {
    return m->x.x == m->y.y && m->x.x == m->z.z && m->x.y == 0 && m->x.z == 0 && m->y.z == 0;
}

void od_place_link(od_link *link, const od_link *parent) {
    if (parent && link->dof_count == 1) {
        follow_joint(link, parent, 1);
    } else if (parent) {
        follow_joint(link, parent, link->dof_count);
    } else {
        link->basis = od_mat3_from_quat(link->pose.rotation);
    }
    link->inertia = is_isotropic(&link->body_inertia)
                        ? link->body_inertia
                        : rotate_inertia(&link->basis, &link->body_inertia);
}

void od_place_links(od_link *links, int count) {
    for (int i = 0; i < count; i++) {
        od_place_link(&links[i], i > 0 ? &links[links[i].parent] : NULL);
    }
}

void od_propagate_velocities(od_link *links, int count) {
    for (od_link *link = links + 1; link < links + count; link++) {
        link->velocity.twist =
            od_link_motion(link, &links[link->parent].velocity.twist, link->velocity.v);
    }
}
