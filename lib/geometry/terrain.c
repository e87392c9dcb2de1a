/* Heightfields. Their triangles are never stored: the grid gives them. */
#include "base/validate.h"
#include "geometry/indexing.h"
#include "geometry/shell.h"

enum { TILE = OD_BVH_WIDTH, MOST_HEIGHTS = 1 << 28 };

typedef struct grid_point {
    int column, row;
} grid_point;

/* For the two triangles of a cell, from its first corner: their corners, and the far corner of
 * the triangle across each of their edges. */
static const grid_point corner_steps[2][3] = {{{0, 0}, {1, 0}, {1, 1}}, {{0, 0}, {1, 1}, {0, 1}}};
static const grid_point wing_steps[2][3] = {{{0, -1}, {2, 1}, {0, 1}}, {{1, 0}, {1, 2}, {-1, 0}}};
static const grid_point ring_steps[6] = {{1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}, {0, -1}};

static grid_point step_from(grid_point point, grid_point step) {
    return (grid_point){point.column + step.column, point.row + step.row};
}

static bool is_on_grid(const od_terrain *terrain, grid_point point) {
    return point.column >= 0 && point.column < terrain->columns && point.row >= 0 &&
           point.row < terrain->rows;
}

static od_vec3 vertex_at(const od_shape *shape, grid_point point) {
    return od_terrain_vertex(shape, point.column, point.row);
}

static grid_point cell_of_triangle(const od_terrain *terrain, int triangle) {
    return (grid_point){triangle / 2 % (terrain->columns - 1),
                        triangle / 2 / (terrain->columns - 1)};
}

/* The cell under a point, or the nearest one. */
static grid_point cell_under(const od_shape *shape, od_vec3 point) {
    const od_terrain *terrain = &shape->terrain;
    double column = (point.x + shape->half.x) / terrain->cell_x;
    double row = (point.y + shape->half.y) / terrain->cell_y;
    return (grid_point){(int)od_clamp(column, 0, terrain->columns - 2),
                        (int)od_clamp(row, 0, terrain->rows - 2)};
}

static inline od_triangle triangle_in(const od_shape *shape, grid_point cell, int half) {
    const grid_point *steps = corner_steps[half];
    return (od_triangle){{vertex_at(shape, cell), vertex_at(shape, step_from(cell, steps[1])),
                          vertex_at(shape, step_from(cell, steps[2]))},
                         2 * (cell.row * (shape->terrain.columns - 1) + cell.column) + half};
}

/* Around a square of cells, or the part of it that is on the grid. */
static od_box box_of_cells(const od_shape *shape, grid_point first, int side) {
    const od_terrain *terrain = &shape->terrain;
    grid_point last = {od_min_int(first.column + side, terrain->columns - 1),
                       od_min_int(first.row + side, terrain->rows - 1)};
    od_bounds bounds = {vertex_at(shape, first), vertex_at(shape, last)};
    for (int row = first.row; row <= last.row; row++) {
        for (int column = first.column; column <= last.column; column++) {
            double height = terrain->heights[row * terrain->columns + column];
            bounds.min.z = od_min(bounds.min.z, height);
            bounds.max.z = od_max(bounds.max.z, height);
        }
    }
    return od_box_around(bounds, 0);
}

/* A tile's leaf is the index of its first height. */
static bool index_tiles(od_shape *shape) {
    od_terrain *terrain = &shape->terrain;
    size_t most = (size_t)(terrain->columns / TILE + 1) * (size_t)(terrain->rows / TILE + 1);
    od_bvh_item *items = od_allocate_zeroed(most, sizeof *items);
    int count = 0;
    for (int row = 0; items && row < terrain->rows - 1; row += TILE) {
        for (int column = 0; column < terrain->columns - 1; column += TILE) {
            od_box box = box_of_cells(shape, (grid_point){column, row}, TILE);
            items[count++] = od_bvh_item_of(&box, row * terrain->columns + column);
        }
    }
    bool built = items && od_bvh_build(&terrain->bvh, items, count);
    free(items);
    return built;
}

od_shape *od_heightfield_create(double size_x, double size_y, const double *heights, int columns,
                                int rows) {
    if (columns < 2 || rows < 2 || (int64_t)columns * rows > MOST_HEIGHTS) {
        od_fail_field("heights",
                      "a heightfield needs at least 2 rows of 2 heights, and at most %d in all, "
                      "not %d rows of %d",
                      MOST_HEIGHTS, rows, columns);
        return NULL;
    }
    if (!od_require_positive("size", size_x) || !od_require_positive("size", size_y) ||
        !od_require_given("heights", heights)) {
        return NULL;
    }
    od_bounds bounds = {{-size_x / 2, -size_y / 2, INFINITY}, {size_x / 2, size_y / 2, -INFINITY}};
    int count = columns * rows;
    for (int i = 0; i < count; i++) {
        if (!od_require_finite("heights", heights[i])) {
            od_fail_within("row %d, column %d", i / columns + 1, i % columns + 1);
            return NULL;
        }
        bounds.min.z = od_min(bounds.min.z, heights[i]);
        bounds.max.z = od_max(bounds.max.z, heights[i]);
    }
    od_shape *shape = od_shape_allocate(OD_SHAPE_HEIGHTFIELD, bounds);
    double *copy = shape ? od_allocate_zeroed(count, sizeof *copy) : NULL;
    if (!copy) {
        return NULL;
    }
    shape->terrain = (od_terrain){.heights = memcpy(copy, heights, (size_t)count * sizeof *copy),
                                  .columns = columns,
                                  .rows = rows,
                                  .cell_x = size_x / (columns - 1),
                                  .cell_y = size_y / (rows - 1),
                                  .base = bounds.min.z - od_max(size_x, size_y) / 4};
    return index_tiles(shape) ? shape : NULL;
}

double od_terrain_inset(const od_shape *shape, od_vec3 within, od_vec3 point) {
    double wide = shape->terrain.cell_x, deep = shape->terrain.cell_y;
    od_vec3 corner = vertex_at(shape, cell_under(shape, within));
    within = od_sub(within, corner);
    point = od_sub(point, corner);
    double over_diagonal = (point.y * wide - point.x * deep) / sqrt(wide * wide + deep * deep);
    return within.y * wide > within.x * deep
               ? od_min(od_min(point.x, deep - point.y), over_diagonal)
               : od_min(od_min(point.y, wide - point.x), -over_diagonal);
}

double od_terrain_unevenness(const od_shape *shape, od_bounds bounds, od_vec3 upward) {
    const od_terrain *terrain = &shape->terrain;
    grid_point first = cell_under(shape, bounds.min), last = cell_under(shape, bounds.max);
    double per_column = -upward.x * terrain->cell_x, per_row = -upward.y * terrain->cell_y;
    double along = 0, across = 0;
    for (int row = first.row; row <= last.row; row++) {
        const double *near = terrain->heights + row * terrain->columns;
        const double *far = near + terrain->columns;
        for (int i = first.column; i <= last.column; i++) {
            along = od_max(along, od_max(fabs(near[i + 1] - near[i] - per_column),
                                         fabs(far[i + 1] - far[i] - per_column)));
            across = od_max(across, od_max(fabs(far[i] - near[i] - per_row),
                                           fabs(far[i + 1] - near[i + 1] - per_row)));
        }
    }
    return along / terrain->cell_x + across / terrain->cell_y;
}

od_vec3 od_terrain_surface(const od_shape *shape, od_vec3 point, od_vec3 *upward) {
    const od_terrain *terrain = &shape->terrain;
    point.x = od_clamp(point.x, -shape->half.x, shape->half.x);
    point.y = od_clamp(point.y, -shape->half.y, shape->half.y);
    grid_point cell = cell_under(shape, point);
    od_vec3 origin = vertex_at(shape, cell), offset = od_sub(point, origin);
    od_triangle triangle =
        triangle_in(shape, cell, offset.y * terrain->cell_x > offset.x * terrain->cell_y);
    od_vec3 cross = od_triangle_cross(triangle.corners);
    *upward = od_v3(cross.x / cross.z, cross.y / cross.z, 1);
    return od_v3(point.x, point.y, origin.z - upward->x * offset.x - upward->y * offset.y);
}

double od_heightfield_height(const od_shape *shape, double x, double y) {
    if (!shape || shape->type != OD_SHAPE_HEIGHTFIELD ||
        !(fabs(x) <= shape->half.x && fabs(y) <= shape->half.y)) {
        return NAN;
    }
    od_vec3 upward;
    return od_terrain_surface(shape, od_v3(x, y, 0), &upward).z;
}

/* The plane is read anew for each cell, since a visit may move it. */
static void find_triangles(const od_shape *shell, const od_region *region,
                           od_triangle_visitor visit, void *context) {
    const od_terrain *terrain = &shell->terrain;
    grid_point first = cell_under(shell, region->bounds.min);
    grid_point last = cell_under(shell, region->bounds.max);
    for (int row = first.row; row <= last.row; row++) {
        const double *near = terrain->heights + row * terrain->columns;
        const double *far = near + terrain->columns;
        for (int column = first.column; column <= last.column; column++) {
            od_vec3 normal = region->normal;
            double per_column = normal.x * terrain->cell_x, per_row = normal.y * terrain->cell_y;
            double room = region->offset + normal.x * shell->half.x + normal.y * shell->half.y -
                          column * per_column - row * per_row;
            double diagonal =
                od_min(normal.z * near[column], normal.z * far[column + 1] + per_column + per_row);
            const double tips[2] = {near[column + 1], far[column]},
                         steps[2] = {per_column, per_row};
            for (int half = 0; half < 2; half++) {
                if (od_min(diagonal, normal.z * tips[half] + steps[half]) <= room &&
                    od_max(od_max(near[column], far[column + 1]), tips[half]) >=
                        region->bounds.min.z) {
                    od_triangle triangle = triangle_in(shell, (grid_point){column, row}, half);
                    visit(&triangle, context);
                }
            }
        }
    }
}

typedef struct tile_search {
    const od_shape *shell;
    const od_probe *probe;
    od_triangle_prober visit;
    void *context;
} tile_search;

/* Each row of the tile is tested as a node whose lanes are cells. */
static double probe_tile(int leaf, double limit, void *context) {
    const tile_search *search = context;
    const od_shape *shell = search->shell;
    const od_terrain *terrain = &shell->terrain;
    grid_point first = {leaf % terrain->columns, leaf / terrain->columns};
    int width = od_min_int(TILE, terrain->columns - 1 - first.column);
    int end_row = od_min_int(first.row + TILE, terrain->rows - 1);

    od_box tile = box_of_cells(shell, first, 0);
    float slack =
        4e-7f * (float)(shell->half.x + shell->half.y + shell->half.z + fabs(shell->center.z));
    float cell_x = (float)terrain->cell_x, cell_y = (float)terrain->cell_y;
    od_bvh_node cells;
    cells.min[0] = tile.min[0] + (od_float4){0, 1, 2, 3} * cell_x - slack;
    cells.max[0] = tile.max[0] + (od_float4){1, 2, 3, 4} * cell_x + slack;

    od_float4 low = {0}, high = {0};
    for (int row = first.row; row <= end_row; row++) {
        const double *heights = terrain->heights + row * terrain->columns + first.column;
        od_float4 left, right;
        for (int lane = 0; lane < TILE; lane++) {
            left[lane] = (float)heights[od_min_int(lane, width)];
            right[lane] = (float)heights[od_min_int(lane + 1, width)];
        }
        cells.min[2] = od_float4_min(low, od_float4_min(left, right)) - slack;
        cells.max[2] = od_float4_max(high, od_float4_max(left, right)) + slack;
        low = od_float4_min(left, right);
        high = od_float4_max(left, right);
        if (row == first.row) {
            continue;
        }
        float far_side = (float)(row - first.row) * cell_y;
        cells.min[1] = od_float4_all(tile.min[1] + far_side - cell_y - slack);
        cells.max[1] = od_float4_all(tile.max[1] + far_side + slack);
        od_float4 measures;
        int lanes = od_probe_lanes(search->probe, &cells, (float)od_min(limit, 1e38), &measures);
        for (lanes &= (1 << width) - 1; lanes; lanes &= lanes - 1) {
            grid_point cell = {first.column + __builtin_ctz(lanes), row - 1};
            for (int half = 0; half < 2; half++) {
                od_triangle triangle = triangle_in(shell, cell, half);
                limit = search->visit(&triangle, limit, search->context);
            }
        }
    }
    return limit;
}

static double probe_triangles(const od_shape *shell, const od_probe *probe, double limit,
                              od_triangle_prober visit, void *context) {
    tile_search search = {shell, probe, visit, context};
    return od_bvh_probe(&shell->terrain.bvh, probe, limit, probe_tile, &search);
}

static int find_wings(const od_shape *shell, int triangle, int edge, od_vec3 tips[OD_MOST_WINGS]) {
    grid_point tip =
        step_from(cell_of_triangle(&shell->terrain, triangle), wing_steps[triangle % 2][edge]);
    if (!is_on_grid(&shell->terrain, tip)) {
        return 0;
    }
    tips[0] = vertex_at(shell, tip);
    return 1;
}

static bool hides_corner(const od_shape *shell, int triangle, int corner, od_vec3 direction,
                         double slope) {
    grid_point point =
        step_from(cell_of_triangle(&shell->terrain, triangle), corner_steps[triangle % 2][corner]);
    od_vec3 vertex = vertex_at(shell, point);
    for (int i = 0; i < OD_COUNT_OF(ring_steps); i++) {
        grid_point neighbor = step_from(point, ring_steps[i]);
        if (is_on_grid(&shell->terrain, neighbor) &&
            od_step_climbs(od_sub(vertex_at(shell, neighbor), vertex), direction, slope)) {
            return true;
        }
    }
    return false;
}

const od_shell_methods od_terrain_methods = {find_triangles, probe_triangles, find_wings,
                                             hides_corner};
