/* The inside of a scene. */
#ifndef OD_SCENE_STATE_SCENE_H
#define OD_SCENE_STATE_SCENE_H

#include "base/name_map.h"
#include "base/roster.h"
#include "physics/contact/touch.h"
#include "physics/controller.h"

#include "scene/state/names.h"

#include <odeon/model.h>
#include <odeon/object.h>
#include <odeon/snapshot.h>

/* The scene's own share of a snapshot, as plain data. */
typedef struct od_scene_counters {
    uint64_t tick;
    uint64_t seed, random;
    uint64_t edits, rearranged, carrying; /* see jump.h */
    uint64_t ode_fallbacks, unconverged_solves;
    uint32_t latest_body_id, latest_joint_id;
    int latest_group;
    od_status failure; /* that stopped the scene, or OD_OK */
    char failure_text[512];
} od_scene_counters;

/* Two parts that may touch; `a` has the lower id. */
typedef struct od_part_pair {
    uint64_t key;
    int a, b;
} od_part_pair;

typedef OD_ARRAY(od_part_pair) od_part_pairs;

static inline od_part_pair od_part_pair_of(const od_world *world, int a, int b) {
    uint32_t id_a = world->parts.items[a].id;
    uint32_t id_b = world->parts.items[b].id;
    return (od_part_pair){od_id_pair(id_a, id_b), id_a < id_b ? a : b, id_a < id_b ? b : a};
}

static inline int od_compare_part_pairs(const void *left, const void *right) {
    return od_compare_keys(&((const od_part_pair *)left)->key, &((const od_part_pair *)right)->key);
}

/* A contact point that a model has reported. */
typedef struct od_report {
    od_part_pair parts;
    int order;
    int next[2];    /* in the lists of its two parts */
    bool forgotten; /* one of them has been removed */
    bool rests;     /* it is to stand in later ticks without being reported again */
    od_contact_point point;
} od_report;

typedef OD_ARRAY(od_report) od_reports;

typedef struct od_report_set {
    od_reports list;    /* in order of their pairs */
    od_int_array first; /* of each part's reports */
} od_report_set;

/* Those of the latest tick, and those that rest since an earlier one. */
enum { OD_LATEST_REPORTS, OD_RESTING_REPORTS, OD_REPORT_SETS };

/* Which models are skipped. It changes no result, so no snapshot has it; see model/dormancy.h. */
typedef struct od_dormancy {
    int count;
    uint64_t stirrings;   /* the world's, as of when all were last roused */
    bool is_stirred;      /* by something else */
    od_int_array running; /* for each place in the roster, the next whose model is not dormant */
    bool is_stale;        /* that list is */
} od_dormancy;

typedef struct od_user_state {
    void *address;
    size_t size;
} od_user_state;

typedef enum od_scene_phase {
    OD_SCENE_AT_REST,
    OD_SCENE_BEFORE_SOLVE,
    OD_SCENE_SOLVING, /* users' callbacks may only read */
    OD_SCENE_REPORTING,
    OD_SCENE_AFTER_SOLVE,
    OD_SCENE_RESTORING,
} od_scene_phase;

struct od_scene {
    od_world world;
    od_scene_counters counters;
    od_report_set reports[OD_REPORT_SETS];
    bool reports_are_mixed; /* some are in the other set than `rests` says */

    /* Retained, in order of creation. */
    od_roster bodies, joints, models;
    uint32_t latest_model_id;

    /* The same bodies and joints, by slot and by name. */
    OD_ARRAY(od_body *) part_bodies;
    OD_ARRAY(od_joint *) joint_handles;
    od_name_map body_names, joint_names;
    od_name_map model_names; /* see model_names.h */
    od_directory directory;

    /* These only grow, so that a number means the same after any restore. */
    od_names material_names, category_names;

    od_controller controller;
    od_scene_def def;
    od_bus *bus;
    od_node *root;
    od_scheduler *scheduler;
    od_snapshot *start;
    OD_ARRAY(od_user_state) user_states;
    double carried_time, dropped_time;
    bool warned_of_fallback, warned_of_unconverged; /* a reset does not repeat these */

    od_pair_filter pair_filter;
    od_near_callback near_callback;
    void *pair_filter_user, *near_callback_user;
    const od_pair *near_pair; /* that the near callback is being asked about */

    od_scene_phase phase;
    int holds; /* while there are any, removals wait */
    OD_ARRAY(void *) removals;

    /* Room for publishing a tick's contacts. */
    od_reports earlier_reports;
    od_dormancy dormancy;
    od_part_pairs candidates;
    od_contact_points points;

    /* And for visiting them. */
    od_part_pairs visited_pairs;
    od_contact_points visited_points;
};

/* Like the checks in base/validate.h: the scene is there, and may be changed now. */
bool od_require_changeable(const od_scene *scene);
bool od_require_material_in(const od_scene *scene, const char *field, od_material material);

/* The scene is there, and no tick or callback is under way. `action` is the message's verb. */
bool od_require_at_rest(const od_scene *scene, const char *action);

/* Between these the scene stays alive and nothing leaves it, whatever users' callbacks do. */
void od_scene_hold(od_scene *scene);
void od_scene_let_go(od_scene *scene);

/* od_scene_reset without its message. */
od_status od_scene_return_to_start(od_scene *scene);

/* Gives the narrow phase to the near callback, or else to ODE if the scene has its space. */
void od_choose_narrow_phase(od_scene *scene);

void od_scene_publish(od_scene *scene, od_topic topic, const void *first, const void *second,
                      const void *payload);

#endif
