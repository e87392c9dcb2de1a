/* The scene of fairground.yaml, a juggler for it, and a record of all that a run of it shows. */
#ifndef OD_TEST_FAIRGROUND_H
#define OD_TEST_FAIRGROUND_H

#include "base/unused.h"

#include <odeon/odeon.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline od_scene *load_fairground(const char *override) {
    char path[1024];
    snprintf(path, sizeof path, "%s/test/scene/fairground.yaml", getenv("ODEON_SOURCE"));
    od_document_def def = od_document_defaults();
    def.overrides = &override;
    def.override_count = override != NULL;
    def.visuals = false;
    od_document *document = od_document_load(path, &def);
    return document ? od_document_scene(document) : NULL;
}

/* Throws in a body every 23 ticks, and takes out its fourth latest. */
typedef struct juggler {
    od_scene *scene;
    int thrown; /* registered with the scene, since the names of the bodies follow it */
} juggler;

static inline void juggle(OD_UNUSED double elapsed, void *user) {
    juggler *j = user;
    char name[32];
    if (j->thrown >= 4) {
        snprintf(name, sizeof name, "thrown%d", j->thrown - 4);
        od_body_remove(od_scene_find_body(j->scene, name));
    }
    snprintf(name, sizeof name, "thrown%d", j->thrown++);
    od_body_def def = od_body_defaults();
    def.name = name;
    def.shape = j->thrown % 2 ? od_sphere_create(0.12) : od_box_create(od_v3(0.2, 0.15, 0.25));
    def.pose = od_pose_at(od_scene_random(j->scene) - 0.5, 0.3, 1.9);
    def.velocity = od_v3(0, od_scene_random_normal(j->scene), -5);
    od_body *body = od_body_create(j->scene, &def);
    if (j->thrown % 3 == 0) {
        snprintf(name, sizeof name, "thrown%d", j->thrown - 2);
        od_joint_def tether = od_joint_defaults();
        tether.type = OD_JOINT_BALL;
        tether.parent = od_scene_find_body(j->scene, name);
        tether.child = body;
        od_joint_create(j->scene, &tether);
    }
}

static inline bool start_juggling(juggler *j, od_scene *scene) {
    *j = (juggler){scene, 0};
    od_timer_def def = od_timer_defaults();
    def.function = juggle;
    def.user = j;
    def.target = j;
    def.interval = 0.046;
    return od_scheduler_add(od_scene_scheduler(scene), &def) != 0 &&
           od_scene_register_state(scene, &j->thrown, sizeof j->thrown) == OD_OK;
}

/* Every number of every message of a tick goes into the digest. */
typedef struct recorder {
    uint64_t digest;
    int heard[OD_POST_STEP + 1];
} recorder;

static inline void record_number(recorder *r, double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    r->digest = (r->digest ^ bits) * 0x100000001B3U + (r->digest >> 31U);
}

static inline void record_vector(recorder *r, od_vec3 v) {
    record_number(r, v.x);
    record_number(r, v.y);
    record_number(r, v.z);
}

static inline void record_contact(const od_contact *contact, void *user) {
    recorder *r = user;
    record_vector(r, od_v3(od_body_id(contact->a), od_body_id(contact->b), contact->point_count));
    for (int i = 0; i < contact->point_count; i++) {
        const od_contact_point *point = &contact->points[i];
        record_vector(r, point->position);
        record_vector(r, point->normal);
        record_vector(r, point->friction_force);
        record_vector(r, od_v3(point->depth, point->approach_speed, point->normal_force));
    }
}

static inline void record_message(const od_message *message, void *user) {
    recorder *r = user;
    r->heard[message->topic]++;
    record_vector(r, od_v3(message->topic, (double)message->tick, message->time));
    if (od_message_contact(message)) {
        record_contact(od_message_contact(message), r);
    }
}

static inline void start_recording(recorder *r, od_scene *scene) {
    *r = (recorder){0};
    for (od_topic topic = OD_PHYSICS_STEP; topic <= OD_POST_STEP; topic++) {
        od_bus_subscribe(od_scene_bus(scene), topic, record_message, r);
    }
}

/* Of the next tick's messages and the state after it; 0 if the tick fails. */
static inline uint64_t digest_of_tick(recorder *r, od_scene *scene) {
    r->digest = 1;
    return od_scene_step(scene, 1) == OD_OK ? r->digest ^ od_scene_hash(scene) : 0;
}

/* Of every signal and every present contact, without a tick. */
static inline uint64_t digest_of_state(od_scene *scene) {
    OD_POOL_SCOPE;
    recorder r = {od_scene_hash(scene), {0}};
    const od_signal_list *signals = od_scene_match_signals(scene, "*");
    for (int i = 0; i < od_signal_list_count(signals); i++) {
        record_number(&r, od_signal_read(od_signal_list_at(signals, i)));
    }
    od_scene_visit_contacts(scene, record_contact, &r);
    return r.digest;
}

#endif
