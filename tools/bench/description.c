#include "description.h"

double bench_hinge_target(const bench_hinge *hinge, double time) {
    return hinge->swing * (1 - cos(2 * OD_PI * hinge->frequency * time)) / 2;
}

od_vec3 bench_terrain_vertex(const bench_terrain *terrain, int index) {
    int column = index % terrain->columns, row = index / terrain->columns;
    return od_v3((column - (terrain->columns - 1) / 2.0) * terrain->cell,
                 (row - (terrain->rows - 1) / 2.0) * terrain->cell, terrain->heights[index]);
}

int bench_terrain_triangle_count(const bench_terrain *terrain) {
    return 2 * (terrain->columns - 1) * (terrain->rows - 1);
}

int bench_terrain_corner(const bench_terrain *terrain, int corner) {
    int cell = corner / 6, up = terrain->columns;
    int first = cell + cell / (terrain->columns - 1);
    const int offsets[6] = {0, 1, up + 1, 0, up + 1, up};
    return first + offsets[corner % 6];
}

double bench_terrain_height(const bench_terrain *terrain, double x, double y) {
    double across = x / terrain->cell + (terrain->columns - 1) / 2.0;
    double along = y / terrain->cell + (terrain->rows - 1) / 2.0;
    if (!(across >= 0 && across < terrain->columns - 1 && along >= 0 &&
          along < terrain->rows - 1)) {
        return NAN;
    }
    int column = (int)across, row = (int)along;
    const double *near = &terrain->heights[row * terrain->columns + column];
    const double *far = near + terrain->columns;
    double u = across - column, v = along - row;
    return u >= v ? near[0] + u * (near[1] - near[0]) + v * (far[1] - near[1])
                  : near[0] + v * (far[0] - near[0]) + u * (far[1] - far[0]);
}
