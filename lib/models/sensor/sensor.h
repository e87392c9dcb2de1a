/* A sensor is a model: an od_sensor is that od_model, and an od_sensor_unit is its data. */
#ifndef OD_MODELS_SENSOR_SENSOR_H
#define OD_MODELS_SENSOR_SENSOR_H

#include "base/array.h"
#include "base/unused.h"

#include <odeon/model.h>
#include <odeon/query.h>
#include <odeon/sensor.h>
#include <odeon/vehicle.h>

#define OD_NEAREST_CLIP 0.01    /* m: of a camera */
#define OD_SENSOR_MARK_SIZE 0.1 /* m: of what is drawn for a sensor */

typedef struct od_mount_motion {
    od_pose pose;
    od_vec3 carried; /* the velocity of its body's centre of mass */
    od_vec3 swung;   /* its own velocity about that centre */
} od_mount_motion;

/* A wheel-speed sensor's toothed ring. */
typedef struct od_tone_ring {
    double past_edge;  /* teeth turned since the latest edge, with their sign */
    double since_edge; /* s */
    double spin;       /* as the edges tell it */
} od_tone_ring;

/* What changes. The samples follow it: a double for each ray, four bytes for each pixel, or a
 * radar's objects. After those come the readings that a latency holds back. */
typedef struct od_sensor_state {
    od_sensor_reading reading; /* without its pointers */
    uint64_t ticks;            /* since creation */
    uint64_t reading_tick;     /* of those, the latest reading's on the clock */
    uint64_t edits_seen;       /* the scene's count, when the reading was last taken */
    uint64_t seed;             /* the scene's, likewise */
    uint64_t ticked_seed;      /* and in the latest tick */
    bool awaits_forces;        /* it was taken after a jump, before a solve had found any */
    od_vec3 drift[OD_SENSOR_MAX_QUANTITIES];
    bool has_picture;
    uint64_t delivered; /* with a latency, the number of the reading that can be read */
    od_tone_ring ring;

    /* An IMU's. */
    od_mount_motion motion;   /* after the latest tick */
    od_vec3 acceleration;     /* of the latest reading, without error */
    od_vec3 acceleration_sum; /* over the ticks since that reading, or since a jump */
    uint64_t summed_ticks;
} od_sensor_state;

typedef struct od_sensor_unit od_sensor_unit;

/* What sets one type of sensor apart. */
typedef struct od_sensor_kind {
    const char *name;
    const char *quantities[OD_SENSOR_MAX_QUANTITIES];
    const od_signal_field *signals;

    /* Fills in the state's reading, whose number, time and pose are already set. After a jump it
     * runs again for the same number, and so must change nothing else. */
    void (*measure)(od_sensor_unit *unit);
    void (*draw)(const od_sensor_unit *unit, od_sketch *sketch);
} od_sensor_kind;

/* Whether a ray sensor is inside one collider of what it is fixed to. */
typedef struct od_housing {
    uint32_t body_id;
    const od_collider *collider;
    od_pose pose; /* the collider's when this was found: a wheel's moves */
    bool encloses;
} od_housing;

struct od_sensor_unit {
    od_model *model;
    od_sensor_state *state;
    const od_sensor_kind *kind;
    od_sensor_def def;         /* retains its body, joint and view; a joint's child is the body */
    od_sensor_reading reading; /* the state's, with pointers */
    bool has_warned;

    int ray_count;
    od_vec3 *directions;
    od_shape *point; /* a speck, to measure distances from */
    OD_ARRAY(od_housing) housings;
    OD_ARRAY(const od_body *) carriers; /* that a height scanner's latest reading left out */

    uint32_t *target_ids; /* a radar's, for each of the definition's targets */

    od_vehicle *vehicle; /* a wheel-speed sensor's, retained */
    int wheel;

    uint64_t latency_ticks;
    int held_count; /* the readings that there is room for; 0 without a latency */
};

extern const od_sensor_kind od_imu_kind, od_gps_kind, od_encoder_kind, od_force_torque_kind,
    od_touch_kind, od_range_finder_kind, od_lidar_kind, od_camera_kind, od_depth_camera_kind,
    od_radar_kind, od_wheel_speed_kind, od_height_scanner_kind;

static inline od_color od_sensor_color(void) {
    return (od_color){1, 0.25, 0.45, 1};
}

static inline void *od_sensor_samples(const od_sensor_unit *unit) {
    return unit->state + 1;
}

static inline bool od_sensor_takes_joint(od_sensor_type type) {
    return type == OD_SENSOR_ENCODER || type == OD_SENSOR_FORCE_TORQUE;
}

static inline bool od_sensor_casts_rays(od_sensor_type type) {
    return type == OD_SENSOR_RANGE_FINDER || type == OD_SENSOR_LIDAR;
}

static inline bool od_sensor_takes_pictures(od_sensor_type type) {
    return type == OD_SENSOR_CAMERA || type == OD_SENSOR_DEPTH_CAMERA;
}

static inline bool od_sensor_looks_around(od_sensor_type type) {
    return od_sensor_casts_rays(type) || od_sensor_takes_pictures(type) ||
           type == OD_SENSOR_RADAR || type == OD_SENSOR_HEIGHT_SCANNER;
}

/* In bytes, rounded up to whole doubles. */
size_t od_sensor_samples_size(const od_sensor_def *def);

/* The latest reading of a model that is a sensor, for its signals. */
const od_sensor_reading *od_model_reading(const od_model *model);

/* These define read_MEMBER, which reads a member of the reading as a signal. */
#define OD_SCALAR_READER(member)                                            \
    static double read_##member(const od_model *model, OD_UNUSED int index, \
                                OD_UNUSED int component) {                  \
        return od_model_reading(model)->member;                             \
    }
#define OD_VECTOR_READER(member)                                                             \
    static double read_##member(const od_model *model, OD_UNUSED int index, int component) { \
        return od_component(od_model_reading(model)->member, component);                     \
    }

/* NULL for an unknown type. */
const od_sensor_kind *od_sensor_kind_of(od_sensor_type type);

/* Fails with a message that names the field. */
bool od_sensor_check_def(od_scene *scene, const od_sensor_def *def);

/* Where the sensor is now, and how fast that point moves. */
od_pose od_sensor_world_pose(const od_sensor_unit *unit);
od_vec3 od_sensor_world_velocity(const od_sensor_unit *unit, od_vec3 position);

/* An IMU follows its motion through every tick, whatever its rate. */
void od_imu_begin_tick(od_sensor_unit *unit);
void od_imu_end_tick(od_sensor_unit *unit, bool was_carried);

/* Makes the mean of the ticks so far the acceleration to report, and starts on the next mean. */
void od_imu_end_period(od_sensor_unit *unit);

/* Forgets the motion so far, and reports the acceleration of a body at rest. */
void od_imu_restart(od_sensor_unit *unit);

/* jumps.c. Each is about the time since the latest solve. */
bool od_sensor_is_outdated(const od_sensor_unit *unit);

/* Whether the pose of the sensor's body was set, or of either side of its joint. */
bool od_sensor_mount_jumped(const od_sensor_unit *unit);

/* After a solve: whether it may have carried the sensor, or what it sees, along with a jump. */
bool od_sensor_was_carried(const od_sensor_unit *unit);

/* Whether the pose of either body was set, so that the contact is of the old place. */
bool od_contact_was_left(const od_contact *contact);

/* Sets the unit's ray_count and directions. */
bool od_sensor_aim_rays(od_sensor_unit *unit);

/* housing.c: a query's accept_collider, with the unit as its user. */
bool od_sensor_sees_collider(const od_body *body, int collider, void *user);

/* radar.c: the first gives a definition its fan of rays, and the second adds the targets' signals.
 */
void od_radar_settle(od_sensor_def *def);
od_status od_radar_add_targets(od_sensor_unit *unit, od_body *const *targets);

/* wheel_speed.c. The first gives NULL if the body is no vehicle's wheel. */
od_vehicle *od_find_wheel(const od_body *body, int *wheel);
void od_tone_ring_restart(od_sensor_unit *unit);
void od_tone_ring_turn(od_sensor_unit *unit, double step);

/* latency.c. A held reading is followed by its samples. */
typedef struct od_held_reading {
    od_sensor_reading reading;
    uint64_t tick;
    bool has_picture;
} od_held_reading;

/* How many whole ticks a definition's latency is, and how many readings that holds at once. */
double od_latency_ticks(const od_sensor_def *def, double step);
double od_latency_readings(const od_sensor_def *def, double step);

/* Puts the state's reading in the queue. */
void od_latency_hold(od_sensor_unit *unit);

/* Delivers the next reading if its time has come, and says whether it did. */
bool od_latency_deliver(od_sensor_unit *unit);
const od_held_reading *od_latency_delivered(const od_sensor_unit *unit);

#endif
