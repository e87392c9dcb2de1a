#include "geometry/nearest.h"

od_vec3 od_nearest_on_triangle(od_vec3 a, od_vec3 b, od_vec3 c, double weights[3]) {
    od_vec3 ab = od_sub(b, a), bc = od_sub(c, b), ca = od_sub(a, c), normal = od_cross(ab, bc);
    double shares[3] = {od_dot(normal, od_cross(b, bc)), od_dot(normal, od_cross(c, ca)),
                        od_dot(normal, od_cross(a, ab))};
    double whole = od_length_squared(normal);
    bool has_area = whole > 1e-24 * od_length_squared(ab) * od_length_squared(bc);
    if (has_area && shares[0] > 0 && shares[1] > 0 && shares[2] > 0) {
        double scale = 1 / (shares[0] + shares[1] + shares[2]);
        for (int k = 0; k < 3; k++) {
            weights[k] = shares[k] * scale;
        }
        return od_scale(normal, od_dot(normal, a) / whole);
    }

    const od_vec3 corners[5] = {a, b, c, a, b};
    od_vec3 nearest = a;
    double least = INFINITY;
    weights[0] = 1;
    weights[1] = weights[2] = 0;
    for (int k = 0; k < 3; k++) {
        if (has_area && shares[k] > 0) {
            continue;
        }
        double first, second;
        od_vec3 point = od_nearest_on_segment(corners[k + 1], corners[k + 2], &first, &second);
        if (od_length_squared(point) < least) {
            least = od_length_squared(point);
            nearest = point;
            weights[k] = 0;
            weights[(k + 1) % 3] = first;
            weights[(k + 2) % 3] = second;
        }
    }
    return nearest;
}
