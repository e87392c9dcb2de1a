/* Finding a robot's links and joints, by name and by index. */
#include "models/robot/rig.h"

#include "base/glob.h"
#include "base/suggest.h"
#include "base/validate.h"

int od_robot_link_count(const od_robot *robot) {
    const od_robot_rig *rig = od_rig_of(robot);
    return rig ? rig->link_count : 0;
}

int od_robot_joint_count(const od_robot *robot) {
    const od_robot_rig *rig = od_rig_of(robot);
    return rig ? rig->joint_count : 0;
}

od_body *od_robot_link(const od_robot *robot, int index) {
    const od_robot_rig *rig = od_rig_of(robot);
    if (!rig || !od_require_within("index", index, 0, rig->link_count - 1)) {
        return NULL;
    }
    return rig->links[index].body;
}

static const od_rig_link *link_of_slot(const od_robot *robot, int index) {
    const od_robot_rig *rig = od_rig_of(robot);
    if (!rig || !od_require_within("index", index, 0, rig->joint_count - 1)) {
        return NULL;
    }
    return od_rig_slot(rig, index);
}

od_joint *od_robot_joint(const od_robot *robot, int index) {
    const od_rig_link *link = link_of_slot(robot, index);
    return link ? link->joint : NULL;
}

const char *od_robot_joint_name(const od_robot *robot, int index) {
    const od_rig_link *link = link_of_slot(robot, index);
    return link ? link->plan->joint.name : NULL;
}

static od_status fail_to_find_link(const od_robot_rig *rig, const char *robot, const char *name) {
    od_suggestion nearest = {.given = name};
    for (int i = 0; i < rig->link_count; i++) {
        od_suggest(&nearest, rig->links[i].plan->name);
    }
    return od_fail(OD_NOT_FOUND, "robot \"%s\" has no link \"%s\"%s", robot, name, nearest.hint);
}

od_status od_rig_require_links(const od_robot_rig *rig, const char *robot, const char *glob) {
    if (!od_require_given("links", glob)) {
        return OD_INVALID;
    }
    for (int i = 0; i < rig->link_count; i++) {
        if (od_glob_matches(glob, rig->links[i].plan->name)) {
            return OD_OK;
        }
    }
    return od_is_glob(glob)
               ? od_fail(OD_NOT_FOUND, "no link of robot \"%s\" matches \"%s\"", robot, glob)
               : fail_to_find_link(rig, robot, glob);
}

od_body *od_robot_find_link(const od_robot *robot, const char *name) {
    const od_robot_rig *rig = od_rig_of(robot);
    if (!rig || !od_require_given("name", name)) {
        return NULL;
    }
    const od_blueprint_link *link = od_name_map_get(&rig->blueprint->links_by_name, name);
    if (link) {
        return rig->links[link->index].body;
    }
    fail_to_find_link(rig, od_robot_name(robot), name);
    return NULL;
}

int od_robot_joint_index(const od_robot *robot, const char *name) {
    const od_robot_rig *rig = od_rig_of(robot);
    if (!rig || !od_require_given("name", name)) {
        return -1;
    }
    const od_link_joint_def *joint = od_name_map_get(&rig->blueprint->joints_by_name, name);
    if (!joint) {
        od_suggestion nearest = {.given = name};
        for (int i = 0; i < rig->joint_count; i++) {
            od_suggest(&nearest, od_rig_slot(rig, i)->plan->joint.name);
        }
        od_fail(OD_NOT_FOUND, "robot \"%s\" has no joint \"%s\"%s", od_robot_name(robot), name,
                nearest.hint);
        return -1;
    }
    if (joint->leader) {
        od_fail(OD_INVALID, "joint \"%s/%s\" mimics \"%s\", so it takes no position or command",
                od_robot_name(robot), name, joint->leader);
        return -1;
    }
    if (!od_has_coordinate(joint->type)) {
        od_fail(OD_INVALID, "joint \"%s/%s\" is %s, so it takes no position or command",
                od_robot_name(robot), name, od_link_joint_type_name(joint->type));
        return -1;
    }
    const od_blueprint_link *child = od_name_map_get(&rig->blueprint->links_by_name, joint->child);
    return child->slot;
}

int od_rig_link_index(const od_robot_rig *rig, const od_body *body) {
    if (!od_require_object("link", body)) {
        return -1;
    }
    for (int i = 0; i < rig->link_count; i++) {
        if (rig->links[i].body == body) {
            return i;
        }
    }
    od_fail_field("link", "\"%s\" is not a link of this robot", od_body_name(body));
    return -1;
}
