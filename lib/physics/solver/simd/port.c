#include "physics/solver/simd/port.h"

/* The cost grows with the square of the ports. A linkage that touches in more places than this,
 * such as a long chain on the ground, carries little through its joints, so each link responds as
 * a lone body. */
enum { MOST_PORTS = 32 };

/* Leaves a port that motors hold against a wall just enough give to divide by: this share of the
 * linkage's own, as a free body, and enough of the link's to stay clear of rounding. */
static const double LEAST_INVERSE_MASS_SHARE = 1e-6;
static const double ROUNDING_SHARE = 1e-10;

/* The mass that sizes a contact's spring, in multiples of the linkage's. A free linkage's is about
 * what a rigid body shows at a corner: a stiffer contact would keep it rocking on its facets. One
 * that is joined to the world can press far harder than it weighs. */
static const double FREE_BULK = 0.1;
static const double ANCHORED_BULK = 100;

static const od_twist UNIT_IMPULSES[6] = {
    {.linear.x = 1},  {.linear.y = 1},  {.linear.z = 1},
    {.angular.x = 1}, {.angular.y = 1}, {.angular.z = 1},
};

static bool number_ports(od_linkages *linkages, od_linkage *linkage) {
    bool too_many = linkage->port_count > MOST_PORTS;
    linkage->first_port = linkages->ports.count;
    OD_EACH_MEMBER (body, linkages, linkage) {
        od_member *member = &linkages->members.items[body];
        if (member->port == OD_NONE) {
            continue;
        }
        member->port = too_many ? OD_NONE : linkages->ports.count - linkage->first_port;
        if (!too_many && !od_array_push(&linkages->ports, (od_port){.body = body})) {
            return false;
        }
    }
    int count = linkage->port_count = linkages->ports.count - linkage->first_port;
    linkage->first_inverse_mass = linkages->mobilities.count;
    linkage->first_reach = linkages->reach.count;
    return od_array_resize(&linkages->mobilities, linkage->first_inverse_mass + count * count) &&
           od_array_resize(&linkages->reach,
                           linkage->first_reach + count * (linkage->end - linkage->begin));
}

bool od_find_ports(od_linkages *linkages, const od_island *island, int first_linkage) {
    const od_tick *tick = linkages->tick;
    OD_EACH_CONTACT (contact, tick, island) {
        for (int side = 0; side < 2; side++) {
            od_member *member = &linkages->members.items[contact->bodies[side]];
            if (tick->bodies.items[contact->bodies[side]].jointed && member->port == OD_NONE) {
                member->port = linkages->list.items[member->linkage].port_count++;
            }
        }
    }
    for (int i = first_linkage; i < linkages->list.count; i++) {
        if (!number_ports(linkages, &linkages->list.items[i])) {
            return false;
        }
    }
    return true;
}

static od_inverse_mass *inverse_mass_of(const od_linkages *linkages, const od_linkage *linkage,
                                        int port, int source) {
    return &linkages->mobilities
                .items[linkage->first_inverse_mass + port * linkage->port_count + source];
}

static od_reach *reach_of(const od_linkages *linkages, const od_linkage *linkage, int port) {
    return &linkages->reach.items[linkage->first_reach + port * (linkage->end - linkage->begin)];
}

/* Solves L Y = J M^-1 for one port. Only the equations on its way to the root get anything. */
static void find_reach(const od_linkages *linkages, const od_linkage *linkage, int port) {
    const od_skyline *skyline = &linkages->skyline;
    const od_member *member =
        &linkages->members.items[linkages->ports.items[linkage->first_port + port].body];
    od_reach *reach = reach_of(linkages, linkage, port);
    int count = linkage->end - linkage->begin;
    memset(reach, 0, (size_t)count * sizeof *reach);
    for (int i = member->last_term; i != OD_NONE; i = linkages->terms.items[i].previous) {
        const od_term *term = &linkages->terms.items[i];
        reach[term->equation - linkage->begin] = (od_reach){term->response, true};
    }
    int latest = OD_NONE;
    for (int i = 0; i < count; i++) {
        const od_skyline_row *row = &skyline->rows.items[linkage->begin + i];
        int first = row->first_column - linkage->begin;
        for (int k = first; k <= latest && !row->left_out; k++) {
            if (reach[k].reached) {
                double entry = skyline->factor.items[row->start + k - first];
                od_twist_accumulate(&reach[i].amount, &reach[k].amount, -entry);
                reach[i].reached = true;
            }
        }
        reach[i].reached &= !row->left_out;
        latest = reach[i].reached ? i : latest;
    }
}

static void subtract_outer_product(od_inverse_mass *inverse_mass, const od_twist *left,
                                   od_twist right) {
    const double factors[6] = {right.linear.x,  right.linear.y,  right.linear.z,
                               right.angular.x, right.angular.y, right.angular.z};
    for (int i = 0; i < 6; i++) {
        od_twist_accumulate(&inverse_mass->columns[i], left, -factors[i]);
    }
}

static od_twist transposed_column(const od_inverse_mass *inverse_mass, int index) {
    double row[6];
    for (int i = 0; i < 6; i++) {
        const od_twist *column = &inverse_mass->columns[i];
        row[i] = od_component(index < 3 ? column->linear : column->angular, index % 3);
    }
    return (od_twist){{row[0], row[1], row[2]}, {row[3], row[4], row[5]}};
}

/* M^-1 - Y' D^-1 Y, for two ports. */
static void find_inverse_mass(const od_linkages *linkages, const od_linkage *linkage, int port,
                              int source) {
    const od_solver_body *body =
        &linkages->tick->bodies.items[linkages->ports.items[linkage->first_port + port].body];
    double spare = LEAST_INVERSE_MASS_SHARE / (body->inverse_mass * linkage->mass) + ROUNDING_SHARE;
    od_inverse_mass inverse_mass = {0};
    for (int i = 0; i < 6 && port == source; i++) {
        inverse_mass.columns[i] =
            od_twist_scale(od_body_response(body, &UNIT_IMPULSES[i]), 1 + spare);
    }
    const od_reach *left = reach_of(linkages, linkage, port);
    const od_reach *right = reach_of(linkages, linkage, source);
    const od_skyline_row *rows = &linkages->skyline.rows.items[linkage->begin];
    for (int i = 0; i < linkage->end - linkage->begin; i++) {
        if (left[i].reached && right[i].reached) {
            subtract_outer_product(&inverse_mass, &left[i].amount,
                                   od_twist_scale(right[i].amount, rows[i].inverse_pivot));
        }
    }
    *inverse_mass_of(linkages, linkage, port, source) = inverse_mass;
    for (int i = 0; i < 6 && port != source; i++) {
        inverse_mass_of(linkages, linkage, source, port)->columns[i] =
            transposed_column(&inverse_mass, i);
    }
}

void od_update_mobilities(od_linkages *linkages, od_linkage *linkage) {
    for (int port = 0; port < linkage->port_count && linkage->inverse_mass_is_stale; port++) {
        find_reach(linkages, linkage, port);
        for (int source = 0; source <= port; source++) {
            find_inverse_mass(linkages, linkage, port, source);
        }
    }
    linkage->inverse_mass_is_stale = false;
}

static const od_member *port_member(const od_linkages *linkages, int body) {
    const od_member *member = &linkages->members.items[body];
    return linkages->tick->bodies.items[body].jointed && member->port != OD_NONE ? member : NULL;
}

static inline void add_response(const od_inverse_mass *inverse_mass, const od_twist *impulse,
                                od_twist *change) {
    od_twist sum = *change;
    od_twist_accumulate(&sum, &inverse_mass->columns[0], impulse->linear.x);
    od_twist_accumulate(&sum, &inverse_mass->columns[1], impulse->linear.y);
    od_twist_accumulate(&sum, &inverse_mass->columns[2], impulse->linear.z);
    od_twist_accumulate(&sum, &inverse_mass->columns[3], impulse->angular.x);
    od_twist_accumulate(&sum, &inverse_mass->columns[4], impulse->angular.y);
    od_twist_accumulate(&sum, &inverse_mass->columns[5], impulse->angular.z);
    *change = sum;
}

od_twist od_port_change(const od_linkages *linkages, int body) {
    od_twist change = linkages->tick->bodies.items[body].change;
    const od_member *member = port_member(linkages, body);
    const od_linkage *linkage = member ? &linkages->list.items[member->linkage] : NULL;
    for (int source = 0; linkage && source < linkage->port_count; source++) {
        const od_port *port = &linkages->ports.items[linkage->first_port + source];
        if (port->has_pending) {
            add_response(inverse_mass_of(linkages, linkage, member->port, source), &port->pending,
                         &change);
        }
    }
    return change;
}

double od_port_inverse_bulk(const od_linkages *linkages, int body) {
    const od_member *member = port_member(linkages, body);
    if (!member) {
        return linkages->tick->bodies.items[body].inverse_mass;
    }
    const od_linkage *linkage = &linkages->list.items[member->linkage];
    return 1 / (linkage->mass * (linkage->anchored ? ANCHORED_BULK : FREE_BULK));
}

double od_port_whole_mass(const od_linkages *linkages, int body) {
    const od_solver_body *own = &linkages->tick->bodies.items[body];
    if (own->jointed) {
        return linkages->list.items[linkages->members.items[body].linkage].mass;
    }
    return own->inverse_mass > 0 ? 1 / own->inverse_mass : 0;
}

void od_port_respond(const od_linkages *linkages, int body, int source, const od_twist *impulse,
                     od_twist *change) {
    const od_member *to = port_member(linkages, body);
    const od_member *from = port_member(linkages, source);
    if (to && from && to->linkage == from->linkage) {
        const od_linkage *linkage = &linkages->list.items[to->linkage];
        add_response(inverse_mass_of(linkages, linkage, to->port, from->port), impulse, change);
    } else if (body == source && body != 0) {
        *change =
            od_twist_add(*change, od_body_response(&linkages->tick->bodies.items[body], impulse));
    }
}

static void strike(od_solver_body *body, const od_twist *impulse) {
    body->change = od_twist_add(body->change, od_body_response(body, impulse));
}

void od_port_apply(od_linkages *linkages, int body, const od_twist *impulse) {
    const od_member *member = port_member(linkages, body);
    if (member) {
        od_port *port =
            &linkages->ports.items[linkages->list.items[member->linkage].first_port + member->port];
        port->pending = od_twist_add(port->pending, *impulse);
        port->has_pending = true;
    } else if (linkages->tick->bodies.items[body].inverse_mass > 0) {
        strike(&linkages->tick->bodies.items[body], impulse);
    }
}

double od_pending_work(const od_linkages *linkages, const od_linkage *linkage) {
    double work = linkage->port_count > 0 ? 0 : INFINITY;
    for (int i = 0; i < linkage->port_count; i++) {
        const od_port *port = &linkages->ports.items[linkage->first_port + i];
        if (port->has_pending) {
            od_twist response = od_twist_sub(od_port_change(linkages, port->body),
                                             linkages->tick->bodies.items[port->body].change);
            work += od_twist_dot(&port->pending, &response) / 2;
        }
    }
    return work;
}

void od_flush_ports(od_linkages *linkages, const od_linkage *linkage) {
    for (int i = 0; i < linkage->port_count; i++) {
        od_port *port = &linkages->ports.items[linkage->first_port + i];
        if (port->has_pending) {
            strike(&linkages->tick->bodies.items[port->body], &port->pending);
        }
        *port = (od_port){.body = port->body};
    }
}
