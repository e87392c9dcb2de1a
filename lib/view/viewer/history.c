#include "view/viewer/history.h"

#include "base/scalar.h"

#include <odeon/object.h>
#include <odeon/scene.h>

static const double interval = 0.1; /* simulated seconds */

/* A large scene keeps fewer snapshots, to hold the memory down. */
enum { MOST_SNAPSHOTS = 600, FEWEST_SNAPSHOTS = 4, BODIES_IN_ALL = 100000 };

static void forget_from(od_history *history, uint64_t tick) {
    while (history->snapshots.count > 0 &&
           od_snapshot_tick(od_array_last(&history->snapshots)) >= tick) {
        od_release(history->snapshots.items[--history->snapshots.count]);
    }
}

void od_history_record(od_history *history, od_scene *scene) {
    uint64_t tick = od_scene_tick(scene);
    forget_from(history, tick + 1);
    if (history->snapshots.count > 0) {
        uint64_t since = tick - od_snapshot_tick(od_array_last(&history->snapshots));
        if ((double)since * od_scene_time_step(scene) < interval - 1e-9) {
            return;
        }
    }
    int room = (int)od_clamp(BODIES_IN_ALL / (od_scene_body_count(scene) + 1.0), FEWEST_SNAPSHOTS,
                             MOST_SNAPSHOTS);
    while (history->snapshots.count >= room) {
        od_release(history->snapshots.items[0]);
        od_array_remove(&history->snapshots, 0);
    }
    od_snapshot *snapshot = od_snapshot_create(scene);
    if (snapshot && od_array_push(&history->snapshots, snapshot)) {
        od_retain(snapshot);
    }
}

od_status od_history_rewind(od_history *history, od_scene *scene) {
    uint64_t tick = od_scene_tick(scene);
    if (history->snapshots.count == 0 || od_snapshot_tick(history->snapshots.items[0]) >= tick) {
        return od_fail(OD_NOT_FOUND, "there is nothing earlier to rewind to");
    }
    forget_from(history, tick);
    return od_scene_restore(scene, od_array_last(&history->snapshots));
}

void od_history_free(od_history *history) {
    forget_from(history, 0);
    od_array_free(&history->snapshots);
}
