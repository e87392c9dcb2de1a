#include "io/asset/mesh/tally.h"

#include "io/asset/limits.h"

#include <math.h>

enum { UNVISITED = 0, BEING_VISITED = -1 }; /* heights */

static od_status fail_past(const char *what, int limit) {
    return od_fail(OD_INVALID, "the file has more %s than the limit of %d", what, limit);
}

static od_status fail_too_many_objects(void) {
    return fail_past("nodes and meshes", OD_MESH_MAX_OBJECTS);
}

od_status od_check_tally(const od_tally *tally) {
    if (tally->size.triangles > OD_ASSET_MAX_TRIANGLES) {
        return od_fail(OD_INVALID,
                       "the file has %.10g triangles, more than the limit of %d; simplify the mesh",
                       tally->size.triangles, OD_ASSET_MAX_TRIANGLES);
    }
    if (tally->size.vertices > OD_ASSET_MAX_VERTICES) {
        return fail_past("vertices", OD_ASSET_MAX_VERTICES);
    }
    if (tally->size.objects > OD_MESH_MAX_OBJECTS) {
        return fail_too_many_objects();
    }
    if (tally->materials > OD_MESH_MAX_MATERIALS) {
        return fail_past("materials", OD_MESH_MAX_MATERIALS);
    }
    if (tally->corners > OD_MESH_MAX_CORNERS) {
        return fail_past("corners in one polygon", OD_MESH_MAX_CORNERS);
    }
    if (tally->numbers > OD_MESH_MAX_NUMBERS) {
        return fail_past("numbers in its arrays", OD_MESH_MAX_NUMBERS);
    }
    return OD_OK;
}

od_status od_graph_add(od_node_graph *graph, od_mesh_size size) {
    if (graph->entries.count > 2 * OD_MESH_MAX_OBJECTS) {
        return fail_too_many_objects();
    }
    return od_array_push(&graph->entries, (od_graph_entry){.size = size}) ? OD_OK : OD_NO_MEMORY;
}

od_status od_graph_place(od_node_graph *graph, int parent, int child) {
    if (graph->edges.count > 4 * OD_MESH_MAX_OBJECTS) {
        return fail_too_many_objects();
    }
    od_graph_entry *entry = &graph->entries.items[parent];
    if (!od_array_push(&graph->edges, (od_graph_edge){child, entry->first_edge})) {
        return OD_NO_MEMORY;
    }
    entry->first_edge = graph->edges.count;
    return OD_OK;
}

static od_mesh_size sum(od_mesh_size a, od_mesh_size b) {
    return (od_mesh_size){a.triangles + b.triangles, a.vertices + b.vertices,
                          a.objects + b.objects};
}

static od_mesh_size larger(od_mesh_size a, od_mesh_size b) {
    return (od_mesh_size){fmax(a.triangles, b.triangles), fmax(a.vertices, b.vertices),
                          fmax(a.objects, b.objects)};
}

/* Adds to an entry's size that of all it places. */
static od_status expand(od_node_graph *graph, int index, int depth) {
    od_graph_entry *entry = &graph->entries.items[index];
    if (entry->height == BEING_VISITED) {
        return od_fail(OD_INVALID, "the nodes form a cycle: one of them contains itself");
    }
    if (depth + entry->height > OD_MESH_MAX_DEPTH) {
        return od_fail(OD_INVALID, "the nodes nest deeper than the limit of %d", OD_MESH_MAX_DEPTH);
    }
    if (entry->height != UNVISITED) {
        return OD_OK;
    }
    int tallest = 0;
    entry->height = BEING_VISITED;
    for (int edge = entry->first_edge; edge; edge = graph->edges.items[edge - 1].next) {
        int target = graph->edges.items[edge - 1].target;
        if (expand(graph, target, depth + 1) != OD_OK) {
            return OD_INVALID;
        }
        const od_graph_entry *child = &graph->entries.items[target];
        entry->size = sum(entry->size, child->size);
        tallest = child->height > tallest ? child->height : tallest;
    }
    entry->height = tallest + 1;
    return OD_OK;
}

od_status od_graph_tally(od_node_graph *graph, od_tally *tally) {
    od_mesh_size size = {0};
    for (int i = 0; i < graph->entries.count; i++) {
        size = sum(size, graph->entries.items[i].size);
    }
    for (int i = 0; i < graph->entries.count; i++) {
        if (expand(graph, i, 0) != OD_OK) {
            return OD_INVALID;
        }
        size = larger(size, graph->entries.items[i].size);
    }
    tally->size = size;
    return OD_OK;
}

void od_graph_free(od_node_graph *graph) {
    od_array_free(&graph->entries);
    od_array_free(&graph->edges);
}
