#include "physics/state/materials.h"

#include "base/scalar.h"
#include "base/validate.h"

static const double LARGEST_COEFFICIENT = 1e6;

void od_materials_free(od_materials *materials) {
    od_array_free(&materials->entries);
    od_array_free(&materials->pairs);
}

bool od_materials_copy(od_materials *to, const od_materials *from) {
    return od_array_copy(&to->entries, &from->entries) && od_array_copy(&to->pairs, &from->pairs);
}

od_material_entry od_material_entry_make(const od_material_def *def) {
    bool has_axis = od_length_squared(def->friction_axis) > 0;
    od_material_entry entry = {
        .surface = def->surface,
        .velocity = def->surface_velocity,
        .spinning = def->spinning,
        .friction_axis = has_axis ? od_normalize(def->friction_axis) : (od_vec3){0},
        .axial_friction = def->axial_friction,
        .friction_turn = def->friction_turn,
        .priority = def->priority,
        .condim = def->condim,
    };
    entry.is_plain = od_length_squared(entry.velocity) == 0 && isnan(entry.spinning) &&
                     !od_material_is_anisotropic(&entry);
    return entry;
}

static int compare_pairs(const void *left, const void *right) {
    const od_material_pair *a = left;
    const od_material_pair *b = right;
    return a->low != b->low ? a->low - b->low : a->high - b->high;
}

static od_material_pair *find_pair(const od_materials *materials, od_material a, od_material b) {
    if (materials->pairs.count == 0) {
        return NULL;
    }
    od_material_pair key = {.low = od_min_int(a, b), .high = od_max_int(a, b)};
    return bsearch(&key, materials->pairs.items, (size_t)materials->pairs.count, sizeof key,
                   compare_pairs);
}

static double in_series(double a, double b) {
    return a + b > 0 ? a * b / (a + b) : 0;
}

/* The least condim that has each kind of friction. */
enum { SLIDING = 3, SPINNING = 4, ROLLING = 6 };

/* One side's coefficient for a kind of friction, or 0 if the contact's condim has none of it. */
static double within_condim(const od_material_entry *own, const od_material_entry *other, int kind,
                            double coefficient) {
    int condim = od_max_int(own->condim, other->condim == 0 ? SLIDING : other->condim);
    return own->condim == 0 || condim >= kind ? coefficient : 0;
}

static void apply_condim(od_surface *surface, const od_material_entry *a,
                         const od_material_entry *b) {
    if (a->condim != 0 && b->condim != 0) {
        surface->friction =
            within_condim(a, b, SLIDING, od_max(a->surface.friction, b->surface.friction));
    }
    surface->rolling = od_max(within_condim(a, b, ROLLING, a->surface.rolling),
                              within_condim(b, a, ROLLING, b->surface.rolling));
}

static double spinning_against(const od_material_entry *own, const od_material_entry *other) {
    return within_condim(own, other, SPINNING,
                         isnan(own->spinning) ? own->surface.rolling : own->spinning);
}

double od_materials_spinning(const od_materials *materials, od_material a, od_material b,
                             const od_surface *surface) {
    od_materials_rank(materials, &a, &b);
    const od_material_entry *first = &materials->entries.items[a];
    const od_material_entry *second = &materials->entries.items[b];
    return isnan(first->spinning) && isnan(second->spinning)
               ? surface->rolling
               : od_max(spinning_against(first, second), spinning_against(second, first));
}

od_surface od_materials_combine(const od_materials *materials, od_material a, od_material b) {
    const od_material_pair *pair = find_pair(materials, a, b);
    if (pair) {
        return pair->surface;
    }
    const od_material_entry *same = &materials->entries.items[a];
    if (a == b && same->condim == 0 && !od_surface_is_soft(&same->surface)) {
        return same->surface;
    }
    od_materials_rank(materials, &a, &b);
    const od_surface *first = &materials->entries.items[a].surface;
    const od_surface *second = &materials->entries.items[b].surface;
    od_surface surface = od_surface_is_soft(first) ? *first : *second;
    if (od_surface_is_soft(first) && od_surface_is_soft(second)) {
        surface.stiffness = in_series(first->stiffness, second->stiffness);
        surface.damping = in_series(first->damping, second->damping);
    }
    surface.friction = a == b ? first->friction : sqrt(first->friction * second->friction);
    surface.restitution = od_max(first->restitution, second->restitution);
    surface.rolling = od_max(first->rolling, second->rolling);
    if (materials->entries.items[a].condim != 0 || materials->entries.items[b].condim != 0) {
        apply_condim(&surface, &materials->entries.items[a], &materials->entries.items[b]);
    }
    return surface;
}

bool od_materials_set_pair(od_materials *materials, od_material a, od_material b,
                           od_surface surface) {
    od_material_pair *known = find_pair(materials, a, b);
    if (known) {
        known->surface = surface;
        return true;
    }
    od_material_pair pair = {od_min_int(a, b), od_max_int(a, b), surface};
    if (!od_array_push(&materials->pairs, pair)) {
        return false;
    }
    od_array_sort(&materials->pairs, compare_pairs);
    return true;
}

bool od_require_surface(const od_surface *surface) {
    bool rigid = surface->stiffness == INFINITY;
    if (rigid && surface->damping > 0) {
        od_fail_field("damping", "damping needs a stiffness: without one the surface is rigid");
        return false;
    }
    return od_require_within("friction", surface->friction, 0, LARGEST_COEFFICIENT) &&
           od_require_within("restitution", surface->restitution, 0, 1) &&
           od_require_within("rolling", surface->rolling, 0, LARGEST_COEFFICIENT) &&
           (rigid || od_require_positive("stiffness", surface->stiffness)) &&
           od_require_not_negative("damping", surface->damping);
}

static bool require_coefficient_if_given(const char *field, double value) {
    return isnan(value) || od_require_within(field, value, 0, LARGEST_COEFFICIENT);
}

static bool require_friction_axis(const od_material_def *def) {
    if (od_length_squared(def->friction_axis) != 0) {
        return od_require_direction("friction_axis", def->friction_axis);
    }
    const char *dependent = !isnan(def->axial_friction) ? "axial_friction"
                            : def->friction_turn != 0   ? "friction_turn"
                                                        : NULL;
    if (dependent) {
        od_fail_field(dependent, "%s needs a friction_axis that is not zero", dependent);
    }
    return !dependent;
}

static bool require_friction_turn(double turn) {
    bool is_radians = fabs(turn) <= 2 * OD_PI;
    if (!is_radians) {
        od_fail_field("friction_turn",
                      "friction_turn must be in radians, and at most a full turn, not %g", turn);
    }
    return is_radians;
}

static bool require_condim(int condim) {
    bool is_known =
        condim == 0 || condim == 1 || condim == SLIDING || condim == SPINNING || condim == ROLLING;
    if (!is_known) {
        od_fail_field("condim", "condim must be 1, 3, 4 or 6, not %d", condim);
    }
    return is_known;
}

bool od_require_material(const od_material_def *def) {
    return od_require_surface(&def->surface) &&
           od_require_vector("surface_velocity", def->surface_velocity) &&
           require_coefficient_if_given("spinning", def->spinning) &&
           require_coefficient_if_given("axial_friction", def->axial_friction) &&
           require_friction_turn(def->friction_turn) && require_friction_axis(def) &&
           require_condim(def->condim);
}
