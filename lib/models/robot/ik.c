/* Inverse kinematics by damped least squares. A joint that a step would push past a limit stops
 * there, and the others make up for it. */
#include <odeon/kinematics.h>

#include "base/def.h"
#include "base/scalar.h"
#include "base/validate.h"
#include "geometry/vector.h"
#include "models/robot/rig.h"

OD_DEFINE_DEFAULTS(od_ik, .tool = {.rotation = {.w = 1}}, .target = {.rotation = {.w = 1}},
                   .position_tolerance = 1e-6, .angle_tolerance = 1e-6, .iterations = 100,
                   .restarts = 30);

enum { ROWS = 6 };

/* A miss of one radian counts as this many metres. */
#define ANGLE_WEIGHT 0.3

/* Longer steps, in radians or metres, leave the region where the Jacobian holds. */
#define LONGEST_STEP 0.5

/* The damping is the squared miss times a caution, which a failed step raises and a good one
 * lowers. */
#define FIRST_CAUTION 0.1
#define LEAST_CAUTION 1e-3
#define MOST_CAUTION 1e12
#define LEAST_DAMPING 1e-12
#define LEAST_PROGRESS 1e-6 /* a step that cuts the cost by a smaller share ends the descent */

/* One array entry that moves the tool. */
typedef struct {
    int slot;
    double low, high;
    bool turns;          /* a whole turn of it changes nothing */
    double column[ROWS]; /* of the weighted Jacobian */
    double guess, before, step, best;
    bool stopped;
} unknown;

typedef struct {
    const od_robot_rig *rig;
    od_ik_def def;
    od_int_array chain; /* the links from the tool's up to the one that is held */
    OD_ARRAY(unknown) unknowns;
    double *positions;
} problem;

typedef struct {
    od_vec3 position, rotation; /* from the tool to the target */
    double cost;
} miss;

static unknown *find_unknown(const problem *ik, int slot) {
    for (int i = 0; i < ik->unknowns.count; i++) {
        if (ik->unknowns.items[i].slot == slot) {
            return &ik->unknowns.items[i];
        }
    }
    return NULL;
}

static bool turns_freely(const od_robot_rig *rig, int slot) {
    for (int i = 0; i < rig->link_count; i++) {
        const od_blueprint_link *plan = rig->links[i].plan;
        if (plan->slot == slot && (od_link_mimics(plan) || plan->joint.type != OD_LINK_REVOLUTE)) {
            return false;
        }
    }
    return true;
}

static bool add_unknown(problem *ik, int slot) {
    const od_joint *joint = od_rig_slot(ik->rig, slot)->joint;
    od_range limits = od_rig_limits(ik->rig, slot);
    double given = ik->positions[slot];
    unknown added = {
        .slot = slot,
        .low = limits.low,
        .high = limits.high,
        .turns = turns_freely(ik->rig, slot),
        .guess = od_clamp(given == OD_UNCHANGED ? od_joint_position(joint, 0) : given, limits.low,
                          limits.high),
    };
    return od_array_push(&ik->unknowns, added);
}

static bool trace_chain(problem *ik, int link) {
    for (;; link = ik->rig->links[link].plan->parent) {
        int slot = ik->rig->links[link].plan->slot;
        if (!od_array_push(&ik->chain, link) ||
            (slot >= 0 && !find_unknown(ik, slot) && !add_unknown(ik, slot))) {
            return false;
        }
        if (od_rig_moves_freely(ik->rig, link)) {
            return true;
        }
    }
}

static od_pose tool_pose(const problem *ik) {
    return od_pose_mul(ik->rig->motion[ik->chain.items[0]].pose, ik->def.tool);
}

/* Places the chain at the present positions. */
static miss measure(const problem *ik) {
    for (int i = ik->chain.count - 1; i >= 0; i--) {
        od_rig_place_link(ik->rig, ik->chain.items[i], ik->positions);
    }
    od_pose tool = tool_pose(ik), target = ik->def.target;
    od_quat turn = od_quat_identity();
    if (ik->def.goal == OD_IK_POSE) {
        turn = od_quat_mul(target.rotation, od_quat_inverse(tool.rotation));
    } else if (ik->def.goal == OD_IK_POINTING) {
        od_vec3 z = {0, 0, 1};
        turn = od_quat_between(od_rotate(tool.rotation, z), od_rotate(target.rotation, z));
    }
    miss result = {od_sub(target.position, tool.position), od_quat_to_rotation_vector(turn), 0};
    result.cost = od_length_squared(result.position) +
                  ANGLE_WEIGHT * ANGLE_WEIGHT * od_length_squared(result.rotation);
    return result;
}

static bool is_close(const problem *ik, miss result) {
    return od_length(result.position) <= ik->def.position_tolerance &&
           od_length(result.rotation) <= ik->def.angle_tolerance;
}

static void add_weighted(double rows[ROWS], od_vec3 linear, od_vec3 angular) {
    for (int axis = 0; axis < 3; axis++) {
        rows[axis] += od_component(linear, axis);
        rows[3 + axis] += ANGLE_WEIGHT * od_component(angular, axis);
    }
}

static void find_columns(problem *ik) {
    od_pose tool = tool_pose(ik);
    od_vec3 pointer = od_rotate(tool.rotation, od_v3(0, 0, 1));
    for (int i = 0; i < ik->unknowns.count; i++) {
        memset(ik->unknowns.items[i].column, 0, sizeof ik->unknowns.items[i].column);
    }
    for (int i = 0; i < ik->chain.count; i++) {
        int link = ik->chain.items[i];
        unknown *moved = find_unknown(ik, ik->rig->links[link].plan->slot);
        if (!moved) {
            continue;
        }
        od_twist twist = od_rig_joint_twist(ik->rig, link, tool.position);
        if (ik->def.goal == OD_IK_POSITION) {
            twist.angular = od_v3(0, 0, 0);
        } else if (ik->def.goal == OD_IK_POINTING) {
            twist.angular = od_reject(twist.angular, pointer);
        }
        add_weighted(moved->column, twist.linear, twist.angular);
    }
}

/* Gaussian elimination, which needs no pivoting for a positive definite matrix. */
static void solve_in_place(double matrix[ROWS][ROWS], double values[ROWS]) {
    for (int pivot = 0; pivot < ROWS; pivot++) {
        for (int row = pivot + 1; row < ROWS; row++) {
            double factor = matrix[row][pivot] / matrix[pivot][pivot];
            for (int column = pivot; column < ROWS; column++) {
                matrix[row][column] -= factor * matrix[pivot][column];
            }
            values[row] -= factor * values[pivot];
        }
    }
    for (int row = ROWS - 1; row >= 0; row--) {
        for (int column = row + 1; column < ROWS; column++) {
            values[row] -= matrix[row][column] * values[column];
        }
        values[row] /= matrix[row][row];
    }
}

/* step = J' (J J' + damping)^-1 wanted, over the joints that have not stopped. */
static void step_free_joints(problem *ik, miss wanted, double damping) {
    double matrix[ROWS][ROWS] = {{0}}, values[ROWS] = {0};
    add_weighted(values, wanted.position, wanted.rotation);
    for (int i = 0; i < ik->unknowns.count; i++) {
        const unknown *joint = &ik->unknowns.items[i];
        for (int row = 0; row < ROWS; row++) {
            values[row] -= joint->stopped ? joint->column[row] * joint->step : 0;
            for (int column = 0; column < ROWS && !joint->stopped; column++) {
                matrix[row][column] += joint->column[row] * joint->column[column];
            }
        }
    }
    for (int row = 0; row < ROWS; row++) {
        matrix[row][row] += damping;
    }
    solve_in_place(matrix, values);

    double longest = LONGEST_STEP;
    for (int i = 0; i < ik->unknowns.count; i++) {
        unknown *joint = &ik->unknowns.items[i];
        if (!joint->stopped) {
            joint->step = 0;
            for (int row = 0; row < ROWS; row++) {
                joint->step += joint->column[row] * values[row];
            }
            longest = od_max(longest, fabs(joint->step));
        }
    }
    for (int i = 0; i < ik->unknowns.count; i++) {
        ik->unknowns.items[i].step *= ik->unknowns.items[i].stopped ? 1 : LONGEST_STEP / longest;
    }
}

static bool stop_at_limits(problem *ik) {
    bool any = false;
    for (int i = 0; i < ik->unknowns.count; i++) {
        unknown *joint = &ik->unknowns.items[i];
        double wanted = joint->before + joint->step;
        if (!joint->stopped && (wanted < joint->low || wanted > joint->high)) {
            joint->step = od_clamp(wanted, joint->low, joint->high) - joint->before;
            joint->stopped = any = true;
        }
    }
    return any;
}

static void take_step(problem *ik, miss wanted, double damping) {
    for (int i = 0; i < ik->unknowns.count; i++) {
        ik->unknowns.items[i].stopped = false;
    }
    do {
        step_free_joints(ik, wanted, damping);
    } while (stop_at_limits(ik));
    for (int i = 0; i < ik->unknowns.count; i++) {
        const unknown *joint = &ik->unknowns.items[i];
        ik->positions[joint->slot] = od_clamp(joint->before + joint->step, joint->low, joint->high);
    }
}

static void accept_positions(problem *ik) {
    for (int i = 0; i < ik->unknowns.count; i++) {
        ik->unknowns.items[i].before = ik->positions[ik->unknowns.items[i].slot];
    }
    find_columns(ik);
}

/* Levenberg and Marquardt's descent, whose end is left in `before`. The damping shrinks with the
 * miss, so the last steps are Newton's. */
static miss descend(problem *ik) {
    miss present = measure(ik);
    accept_positions(ik);
    double caution = FIRST_CAUTION;
    for (int i = 0; i < ik->def.iterations && !is_close(ik, present) && caution < MOST_CAUTION;
         i++) {
        take_step(ik, present, caution * present.cost + LEAST_DAMPING);
        miss next = measure(ik);
        if (!(next.cost < present.cost)) {
            caution *= 10;
            continue;
        }
        bool stalled = next.cost > (1 - LEAST_PROGRESS) * present.cost;
        present = next;
        accept_positions(ik);
        caution = od_max(caution / 3, LEAST_CAUTION);
        if (stalled) {
            break;
        }
    }
    return present;
}

static void choose_start(problem *ik, int start) {
    uint64_t random = (uint64_t)start;
    for (int i = 0; i < ik->unknowns.count; i++) {
        const unknown *joint = &ik->unknowns.items[i];
        od_range limits = {joint->low, joint->high};
        ik->positions[joint->slot] =
            start == 0 ? joint->guess : od_random_position(limits, joint->guess, &random);
    }
}

static double nearest_turn(const unknown *joint) {
    const double turn = 2 * OD_PI;
    double turns = od_clamp(round((joint->guess - joint->best) / turn),
                            ceil((joint->low - joint->best) / turn),
                            floor((joint->high - joint->best) / turn));
    return joint->turns ? joint->best + turns * turn : joint->best;
}

static od_status search(problem *ik, double *answer) {
    miss best = {.cost = INFINITY};
    bool found = false;
    for (int start = 0; start <= ik->def.restarts && !found; start++) {
        choose_start(ik, start);
        miss result = descend(ik);
        found = is_close(ik, result);

        /* A far start must do clearly better, or a near miss would jump about. */
        if (found || start == 0 || result.cost < 0.99 * best.cost) {
            best = result;
            for (int i = 0; i < ik->unknowns.count; i++) {
                ik->unknowns.items[i].best = ik->unknowns.items[i].before;
            }
        }
    }
    if (!found && !ik->def.accept_nearest) {
        return od_fail(
            OD_NOT_FOUND,
            "link \"%s\" cannot reach the target: the nearest configuration found misses "
            "by %.3g m and %.3g rad",
            od_body_name(ik->def.link), od_length(best.position), od_length(best.rotation));
    }
    for (int i = 0; i < ik->unknowns.count; i++) {
        answer[ik->unknowns.items[i].slot] = nearest_turn(&ik->unknowns.items[i]);
    }
    return OD_OK;
}

static bool settle_ik(od_ik_def *def) {
    if (def->goal == OD_IK_POSITION) {
        def->target.rotation = od_quat_identity();
    }
    return od_settle_pose(&def->tool) && od_settle_pose(&def->target) &&
           od_require_within("goal", def->goal, OD_IK_POSE, OD_IK_POINTING) &&
           od_require_positive("position_tolerance", def->position_tolerance) &&
           od_require_positive("angle_tolerance", def->angle_tolerance) &&
           od_require_positive("iterations", def->iterations) &&
           od_require_within("restarts", def->restarts, 0, 1e6);
}

od_status od_robot_solve_ik(const od_robot *robot, const od_ik_def *def, double *positions) {
    problem ik = {.rig = od_rig_of(robot)};
    if (!ik.rig || od_def_read(od_ik, &ik.def, def) || !settle_ik(&ik.def) ||
        !od_require_given("positions", positions) ||
        !od_rig_require_array(ik.rig, "positions", positions)) {
        return OD_INVALID;
    }
    int link = od_rig_link_index(ik.rig, ik.def.link);
    if (link < 0) {
        return OD_INVALID;
    }

    size_t size = (size_t)ik.rig->joint_count * sizeof *positions;
    ik.positions = malloc(size + sizeof *positions);
    if (!ik.positions) {
        return od_out_of_memory();
    }
    memcpy(ik.positions, positions, size);
    od_rig_place_links(ik.rig, NULL, positions);
    od_status status = trace_chain(&ik, link) ? search(&ik, positions) : OD_NO_MEMORY;
    od_array_free(&ik.chain);
    od_array_free(&ik.unknowns);
    free(ik.positions);
    return status;
}
