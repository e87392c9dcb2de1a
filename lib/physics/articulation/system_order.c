/* A system's structure: its variables, and an order of elimination that fills in few blocks. That
 * is the minimum-degree order, among the variables whose children have gone. */
#include "physics/articulation/system.h"

#include "base/scalar.h"

void od_system_free(od_system *system) {
    od_array_free(&system->variables);
    od_array_free(&system->blocks);
    od_array_free(&system->order);
    od_array_free(&system->connections);
    od_array_free(&system->ordered_graph);
    od_array_free(&system->vertices);
    od_array_free(&system->lists);
    od_array_free(&system->neighbours);
}

bool od_system_reset(od_system *system, int variable_count) {
    system->connections.count = 0;
    return od_array_resize(&system->variables, variable_count) &&
           od_array_reserve(&system->order, variable_count) &&
           od_array_reserve(&system->blocks, variable_count);
}

static inline void set_variable(od_variable *variable, int dof_count, double mass,
                                const od_mat3 *moments) {
    variable->link = NULL;
    variable->parent = variable->first_child = OD_NONE;
    variable->dof_count = dof_count;
    variable->mass = mass;
    variable->moments = moments;
    memset(variable->armature, 0, sizeof variable->armature);
    memset(variable->joint_inertia, 0, sizeof variable->joint_inertia);
    variable->impulse = (od_twist){0};
    memset(variable->joint_impulse, 0, sizeof variable->joint_impulse);
    variable->change = (od_link_velocity){0};
    variable->is_touched = variable->has_block = false;
    variable->is_stale = true;
}

void od_system_set_free_body(od_system *system, int variable, double mass, const od_mat3 *moments) {
    set_variable(&system->variables.items[variable], OD_FREE_DOFS, mass, moments);
}

void od_system_set_tree(od_system *system, int first, const od_link *links, int count,
                        bool floats) {
    od_variable *variables = &system->variables.items[first];
    set_variable(&variables[0], floats ? OD_FREE_DOFS : 0, links->mass, &links->inertia);
    for (int i = 1; i < count; i++) {
        const od_link *link = &links[i];
        set_variable(&variables[i], link->dof_count, link->mass, &link->inertia);
        variables[i].link = link;
        if (floats || link->parent > 0) {
            variables[i].parent = first + link->parent;
            variables[i].next_sibling = variables[link->parent].first_child;
            variables[link->parent].first_child = first + i;
        }
    }
}

bool od_system_connect(od_system *system, int a, int b) {
    const od_int_array *pairs = &system->connections;
    if (pairs->count > 0 && pairs->items[pairs->count - 2] == a &&
        pairs->items[pairs->count - 1] == b) {
        return true; /* a joint's rows come together */
    }
    return od_array_push(&system->connections, a) && od_array_push(&system->connections, b);
}

/* Gives the variable the next rank, and a block for each of `others`. There is room for those. */
static inline void append(od_system *system, int index, const int *others, int count) {
    od_variable *variable = &system->variables.items[index];
    variable->rank = system->order.count;
    variable->first_block = variable->parent_block = system->blocks.count;
    variable->block_count = count;
    system->order.items[system->order.count++] = index;
    for (int i = 0; i < count; i++) {
        system->blocks.items[system->blocks.count++].other = others[i];
    }
}

static bool push_on_list(od_system *system, int *first, int vertex) {
    bool pushed = od_array_push(&system->lists, (od_graph_link){vertex, *first});
    *first = pushed ? system->lists.count - 1 : *first;
    return pushed;
}

/* Marks the vertex and its neighbours with its index, and counts them. Those that have gone, or
 * that it has twice, leave its list. */
static void mark_neighbours(od_system *system, int index, int mark) {
    od_vertex *vertices = system->vertices.items;
    vertices[index].mark = mark;
    vertices[index].degree = 0;
    for (int *at = &vertices[index].first_neighbour; *at != OD_NONE;) {
        od_graph_link *entry = &system->lists.items[*at];
        if (vertices[entry->vertex].mark == mark ||
            system->variables.items[entry->vertex].rank != OD_NONE) {
            *at = entry->next;
        } else {
            vertices[entry->vertex].mark = mark;
            vertices[index].degree++;
            at = &entry->next;
        }
    }
}

static bool join(od_system *system, int a, int b) {
    od_vertex *vertices = system->vertices.items;
    return push_on_list(system, &vertices[a].first_neighbour, b) &&
           push_on_list(system, &vertices[b].first_neighbour, a);
}

/* A vertex is listed again whenever its degree changes, so an entry may be out of date. */
static bool list_candidate(od_system *system, int index) {
    od_vertex *vertices = system->vertices.items;
    return vertices[index].children > 0 ||
           push_on_list(system, &vertices[vertices[index].degree].first_of_degree, index);
}

static bool make_graph(od_system *system) {
    int count = system->variables.count;
    system->lists.count = 0;
    if (!od_array_resize(&system->vertices, count) ||
        !od_array_reserve(&system->neighbours, count)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        system->vertices.items[i] = (od_vertex){OD_NONE, 0, 0, OD_NONE, OD_NONE};
    }
    bool made = true;
    for (int i = 0; i < count && made; i++) {
        int parent = system->variables.items[i].parent;
        if (parent != OD_NONE) {
            system->vertices.items[parent].children++;
            made = join(system, i, parent);
        }
    }
    for (int i = 0; i < system->connections.count && made; i += 2) {
        made = join(system, system->connections.items[i], system->connections.items[i + 1]);
    }
    for (int i = 0; i < count && made; i++) {
        mark_neighbours(system, i, i);
        made = list_candidate(system, i);
    }
    return made;
}

static int take_least_degree(od_system *system, int *degree) {
    for (;;) {
        int *first = &system->vertices.items[*degree].first_of_degree;
        if (*first == OD_NONE) {
            ++*degree;
            continue;
        }
        od_graph_link entry = system->lists.items[*first];
        *first = entry.next;
        if (system->variables.items[entry.vertex].rank == OD_NONE &&
            system->vertices.items[entry.vertex].degree == *degree) {
            return entry.vertex;
        }
    }
}

/* Makes a clique of the neighbours that an eliminated vertex leaves behind. */
static bool fill_in(od_system *system, const int *clique, int count, int *mark) {
    od_vertex *vertices = system->vertices.items;
    bool filled = true;
    for (int i = 0; i < count && filled; i++) {
        od_vertex *vertex = &vertices[clique[i]];
        if (count == 1) {
            vertex->degree--; /* a hub's long list is not gone through for each of its leaves */
        } else {
            mark_neighbours(system, clique[i], ++*mark);
        }
        for (int k = 0; k < count && filled; k++) {
            if (k != i && vertices[clique[k]].mark != *mark) {
                vertex->degree++;
                filled = push_on_list(system, &vertex->first_neighbour, clique[k]);
            }
        }
        filled = filled && list_candidate(system, clique[i]);
    }
    return filled;
}

/* Sorts each variable's blocks by rank. A list is short, or else nearly in order. */
static void sort_blocks(od_system *system, od_variable *variable) {
    od_block *blocks = &system->blocks.items[variable->first_block];
    for (int i = 1; i < variable->block_count; i++) {
        int other = blocks[i].other;
        int k = i;
        for (; k > 0 && od_is_earlier(system, other, blocks[k - 1].other); k--) {
            blocks[k].other = blocks[k - 1].other;
        }
        blocks[k].other = other;
    }
    for (int i = 0; i < variable->block_count; i++) {
        if (blocks[i].other == variable->parent) {
            variable->parent_block = variable->first_block + i;
        }
    }
}

static bool order_by_degree(od_system *system) {
    int mark = system->variables.count;
    int degree = 0;
    while (system->order.count < system->variables.count) {
        int index = take_least_degree(system, &degree);
        int *clique = system->neighbours.items;
        int count = 0;
        mark_neighbours(system, index, ++mark);
        for (int at = system->vertices.items[index].first_neighbour; at != OD_NONE;
             at = system->lists.items[at].next) {
            clique[count++] = system->lists.items[at].vertex;
        }
        if (system->variables.items[index].parent != OD_NONE) {
            system->vertices.items[system->variables.items[index].parent].children--;
        }
        if (!od_array_reserve(&system->blocks, system->blocks.count + count)) {
            return false;
        }
        append(system, index, clique, count);
        if (!fill_in(system, clique, count, &mark)) {
            return false;
        }
        for (int i = 0; i < count; i++) {
            degree = od_min_int(degree, system->vertices.items[clique[i]].degree);
        }
    }
    for (int i = 0; i < system->variables.count; i++) {
        sort_blocks(system, &system->variables.items[i]);
    }
    return true;
}

/* With the tree's edges, the connections say all that the order depends on. */
static bool order_graph(od_system *system) {
    od_int_array *graph = &system->connections;
    int edge_count = graph->count;
    for (int i = 0; i < system->variables.count; i++) {
        if (!od_array_push(graph, system->variables.items[i].parent)) {
            return false;
        }
    }
    bool is_same =
        system->order.count == system->variables.count &&
        system->ordered_graph.count == graph->count &&
        memcmp(system->ordered_graph.items, graph->items, (size_t)graph->count * sizeof(int)) == 0;
    if (is_same) {
        return true;
    }
    bool copied = od_array_copy(&system->ordered_graph, graph);
    graph->count = edge_count;
    system->order.count = system->blocks.count = 0;
    for (int i = 0; i < system->variables.count; i++) {
        system->variables.items[i].rank = OD_NONE;
    }
    return copied && make_graph(system) && order_by_degree(system);
}

bool od_system_order(od_system *system) {
    if (system->connections.count > 0) {
        return order_graph(system);
    }
    system->order.count = system->blocks.count = system->ordered_graph.count = 0;
    for (int i = system->variables.count - 1; i >= 0; i--) {
        const od_variable *variable = &system->variables.items[i];
        if (variable->link || variable->dof_count > 0) {
            append(system, i, &variable->parent, variable->parent != OD_NONE);
        }
    }
    return true;
}
