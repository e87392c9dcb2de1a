/* Random calls on what runs scenes: schedulers, buses, directors and batches. */
#include "base/unused.h"
#include "round.h"

static void on_timer(OD_UNUSED double elapsed, OD_UNUSED void *user) {
    interfere();
}

static od_timer_def any_timer(void) {
    od_timer_def def = od_timer_defaults();
    def.function = one_in(20) ? NULL : on_timer;
    def.timebase = (od_timebase)any_index(2);
    def.count = (uint64_t)below(4);
    SOMETIMES(def.delay = any_number(0, 0.02));
    SOMETIMES(def.interval = any_number(0, 0.02));
    SOMETIMES(def.priority = any_index(3));
    SOMETIMES(def.target = any(BODY));
    SOMETIMES(def.key = any_name());
    SOMETIMES(def.owner = any(NODE));
    return def;
}

static void schedule(void) {
    od_scheduler *scheduler = od_scene_scheduler(any_scene());
    od_timer_def timer = any_timer();
    TRY_GET(od_scheduler_add(scheduler, &timer));
    TRY_GET(od_node_schedule(any(NODE), scheduler, &timer));
    TRY_ANY(od_scheduler_update(scheduler, any_number(0, 0.05)));
    TRY_ANY(od_scheduler_cancel(scheduler, (od_timer)any_index(9)));
    TRY_ANY(od_scheduler_cancel_target(scheduler, any(BODY)));
    TRY_ANY(od_scheduler_pause_target(scheduler, any(BODY)));
    TRY_ANY(od_scheduler_resume_target(scheduler, any(BODY)));

    od_bus *bus = od_scene_bus(any_scene());
    od_subscription_def subscription = od_subscription_defaults();
    subscription.topic = any_index(OD_RESET + 1);
    subscription.handler = one_in(20) ? NULL : interfere_on_message;
    subscription.once = true;
    SOMETIMES(subscription.subject = any(BODY));
    SOMETIMES(subscription.owner = any(BODY));
    TRY_GET(od_bus_subscribe_with(bus, &subscription));
    TRY_GET(od_node_subscribe_with(any(NODE), bus, &subscription));
    TRY(od_bus_feed(bus, one_in(2) ? bus : od_bus_create()));
    TRY_ANY(od_bus_send(bus, any_index(2) | OD_USER_TOPIC, NULL));
    TRY_ANY(od_topic_name(any_index(OD_USER_TOPIC)));
}

/* A ball on the ground, in a world of its own. Catching up is kept to a few ticks. */
static od_scene *create_other_scene(void) {
    od_scene_def def = od_scene_defaults();
    SOMETIMES(def.step = any_number(0.001, 0.02));
    SOMETIMES(def.gravity = any_vector(10));
    SOMETIMES(def.solver = (od_solver)any_index(3));
    SOMETIMES(def.threads = any_index(3));
    SOMETIMES(def.space = (od_space)any_index(2));
    SOMETIMES(def.vector_width = any_index(9));
    def.max_catch_up = fmin(any_number(0, 0.02), 3 * def.step);
    od_scene *scene = od_scene_create(&def);
    od_body_def body = od_body_defaults();
    body.shape = od_sphere_create(0.1);
    body.pose = od_pose_at(0, 0, 0.099);
    od_body_create(scene, &body);
    body.shape = od_plane_create();
    body.pose = od_pose_identity();
    body.motion = OD_STATIC;
    od_body_create(scene, &body);
    return scene;
}

static void command_director(const od_message *message, void *director) {
    if (message && !one_in(8)) {
        return;
    }
    od_transition transition = {(od_transition_type)any_index(3), any_number(0, 0.05)};
    TRY_ANY(od_director_push(director, create_other_scene(), &transition));
    TRY_ANY(od_director_replace(director, create_other_scene(), one_in(2) ? &transition : NULL));
    TRY_ANY(od_director_push(director, od_director_scene(director), NULL));
    TRY(od_director_pop(director, &transition));
    TRY(od_director_set_time_scale(director, any_number(0, 2)));
    TRY(od_director_set_frame_rate(director, any_number(0, 100)));
    TRY(od_director_switch_stage(director, (od_frame_stage)any_index(OD_FRAME_STAGE_COUNT),
                                 !one_in(4)));
    TRY_ANY(one_in(2) ? od_director_pause(director) : od_director_resume(director));
    TRY_ANY(od_director_step(director, (uint64_t)below(3)));
    if (one_in(4)) {
        TRY(od_director_pop_to_root(director, &transition));
        TRY_ANY(od_director_restart(director));
        TRY_ANY(od_director_end(director));
    }
}

static void direct(void) {
    od_director *director = od_director_create(NULL);
    od_bus *bus = od_director_bus(director);
    od_bus_subscribe(bus, OD_EVENT_TRAVERSAL + below(12), command_director, director);
    od_bus_subscribe(bus, OD_POST_STEP, command_director, director);
    od_director_push(director, create_other_scene(), NULL);
    for (int frame = 0; frame < 4; frame++) {
        command_director(NULL, director);
        od_director_advance(director, any_number(0, 0.03));
    }
    od_bus_unsubscribe_user(bus, director);
}

static void run_batch(void) {
    od_batch_def def = od_batch_defaults();
    def.count = one_in(4) ? any_count(2) : 2;
    def.threads = any_index(3);
    def.inputs = (const char *[]){one_in(4) ? "body1.speed" : "body1.force.x"};
    def.input_count = any_count(1);
    def.observations = (const char *[]){one_in(4) ? "" : "body1.position.z"};
    def.observation_count = any_count(1);
    od_batch *batch = od_batch_create(create_other_scene(), &def);
    double inputs[2] = {any_number(-9, 9), any_number(-9, 9)}, observations[2];
    for (int i = 0; i < 3; i++) {
        TRY(od_batch_step(batch, (uint64_t)below(3), inputs, observations));
        TRY(od_batch_reset(batch, any_index(2), observations));
        TRY_GET(od_batch_scene(batch, any_index(2)));
        TRY_ANY((od_batch_status(batch, any_index(2)), od_batch_input_path(batch, any_index(1))));
    }
}

const call_group frame_calls[] = {schedule, schedule, direct, run_batch, NULL};
