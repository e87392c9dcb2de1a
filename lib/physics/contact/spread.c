#include "physics/contact/spread.h"

#include "geometry/shape.h"
#include "physics/collide/patch.h"
#include "physics/space/pair.h"

static const float SPREAD_OF_A_LINE = 0.5F;

/* A patch is measured anew once its points' mean radius has changed by this share, or its normal by
 * this cosine. */
static const double SAME_RADIUS = 0.005;
static const double SAME_NORMAL = 0.99;

static double unevenness(const od_manifold *collision) {
    double low = collision->points[0].separation, high = low;
    for (int i = 1; i < collision->count; i++) {
        low = od_min(low, collision->points[i].separation);
        high = od_max(high, collision->points[i].separation);
    }
    return high - low;
}

static bool inherit_spread(od_contact_manifold *manifold, double radius, const od_world *world,
                           const od_pair *pair) {
    OD_EACH_MANIFOLD (old, world, pair) {
        if (old->count == manifold->count &&
            fabs(old->spread_radius - radius) < SAME_RADIUS * radius &&
            od_dot(old->normal, manifold->normal) > SAME_NORMAL) {
            manifold->spread = old->spread;
            manifold->spread_radius = old->spread_radius;
            return true;
        }
    }
    return false;
}

void od_manifold_set_spread(od_contact_manifold *manifold, const od_manifold *collision,
                            const od_pose *poses, const od_world *world, const od_pair *pair) {
    const od_geom *a = &world->geoms.items[pair->geoms[0]];
    const od_geom *b = &world->geoms.items[pair->geoms[1]];
    bool is_convex = !od_shape_is_shell(a->shape) && !od_shape_is_shell(b->shape);
    if (is_convex && collision->count == 2) {
        manifold->spread = SPREAD_OF_A_LINE;
        return;
    }
    /* A tilted face rests on an edge at most. On a shell, the lower points may be feet. */
    double radius = od_manifold_radius(collision, od_manifold_middle(collision));
    if (!(unevenness(collision) < OD_PATCH_LEVEL * radius)) {
        manifold->spread = is_convex ? SPREAD_OF_A_LINE : 1;
        return;
    }
    if (!inherit_spread(manifold, radius, world, pair)) {
        const od_pose present[2] = {a->world_pose, b->world_pose};
        od_patch patch = od_measure_patch(collision, (const od_shape *[]){a->shape, b->shape},
                                          poses ? poses : present);
        /* Four of a hexagon's corners are not centred on it, but an even load is. */
        double spread = patch.radius / od_manifold_radius(collision, patch.centroid);
        manifold->spread = spread > 0 && spread < 1 ? (float)spread : 1;
        manifold->spread_radius = (float)radius;
    }
}
