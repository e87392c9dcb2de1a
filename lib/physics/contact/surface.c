#include "physics/contact/surface.h"

void od_manifold_set_surface(od_contact_manifold *manifold, const od_world *world,
                             const od_pair *pair) {
    const od_geom *geoms[2] = {&world->geoms.items[pair->geoms[0]],
                               &world->geoms.items[pair->geoms[1]]};
    manifold->surface =
        od_materials_combine(&world->materials, geoms[0]->material, geoms[1]->material);
    manifold->spinning = (float)manifold->surface.rolling;
    od_vec3 sliding = {0};
    for (int side = 0; side < 2; side++) {
        od_vec3 velocity = world->materials.entries.items[geoms[side]->material].velocity;
        if (od_length_squared(velocity) > 0) {
            od_quat rotation = od_quat_mul(
                world->rigids.items[pair->rigids[side]].pose.rotation,
                od_part_mount(world, &world->parts.items[geoms[side]->part]).pose.rotation);
            sliding = od_add_scaled(sliding, od_rotate(rotation, velocity), side == 0 ? 1 : -1);
        }
    }
    manifold->surface_velocity = od_pack(sliding);
}
