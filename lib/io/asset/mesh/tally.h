/* Counts what a mesh file asks for before Assimp reads it. Assimp has no limits of its own: it
 * believes the counts that a file declares, and takes hundreds of bytes for each triangle.
 *
 * Counts are doubles, so that none overflows. Messages here do not name the file. */
#ifndef OD_IO_ASSET_MESH_TALLY_H
#define OD_IO_ASSET_MESH_TALLY_H

#include "base/array.h"
#include "base/text.h"

enum {
    OD_MESH_MAX_OBJECTS = 100 * 1000,
    OD_MESH_MAX_MATERIALS = 10 * 1000,
    OD_MESH_MAX_CORNERS = 10 * 1000,
    OD_MESH_MAX_NUMBERS = 64 * 1000 * 1000,
    OD_MESH_MAX_DEPTH = 256,
};

typedef struct od_mesh_size {
    double triangles; /* with lines and points */
    double vertices;
    double objects; /* nodes and meshes */
} od_mesh_size;

typedef struct od_tally {
    od_mesh_size size;
    double materials;
    double corners; /* of the largest polygon */
    double numbers; /* in positions, normals, colours, weights and the like */
} od_tally;

/* Refuses the first count that passes its limit. */
od_status od_check_tally(const od_tally *tally);

/* These add to a tally, given what od_read_mesh_bytes read. */
void od_tally_stl(const od_text *contents, od_tally *tally);
od_status od_tally_obj(const char *text, od_tally *tally);
void od_tally_mtl(const char *text, od_tally *tally);

/* These two also change the contents, to hide animations and metadata from Assimp. */
od_status od_tally_gltf(od_text *contents, od_tally *tally);
od_status od_tally_collada(od_text *contents, od_tally *tally);

/* A file's nodes and meshes, and which places a copy of which. Zeroed, it is empty. */
typedef struct od_graph_entry {
    od_mesh_size size;
    int first_edge; /* plus one, or 0 */
    int height;
} od_graph_entry;

typedef struct od_graph_edge {
    int target;
    int next; /* plus one, or 0 */
} od_graph_edge;

typedef struct od_node_graph {
    OD_ARRAY(od_graph_entry) entries;
    OD_ARRAY(od_graph_edge) edges;
} od_node_graph;

/* Both refuse to grow far past the limit on objects. */
od_status od_graph_add(od_node_graph *graph, od_mesh_size size);
od_status od_graph_place(od_node_graph *graph, int parent, int child);

/* Sets the tally's size to that of the entries as stored, or of any one with all its copies,
 * whichever is more. Refuses cycles and deep nesting. */
od_status od_graph_tally(od_node_graph *graph, od_tally *tally);
void od_graph_free(od_node_graph *graph);

#endif
