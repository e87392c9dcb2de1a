/* What the parts of the MJCF reader share. mjcf.c lists the stages.
 *
 * The first failure stands: it sets `failed`, with a message that starts with the file and line.
 * Reading a value never stops the caller, which gets the fallback, and checks once. */
#ifndef OD_IO_MJCF_READER_H
#define OD_IO_MJCF_READER_H

#include "base/name_map.h"
#include "io/xml/messages.h"
#include "models/robot/blueprint.h"

#include <odeon/mjcf.h>

enum {
    OD_MJCF_MAX_DEPTH = 512,  /* of elements, through includes and attached models */
    OD_MJCF_MAX_FILES = 1000, /* of XML */
    OD_MJCF_MAX_LAYERS = 256,
    OD_MJCF_MAX_NAME = 255,
    OD_MJCF_MAX_OBJECTS = 20 * 1000,  /* of each kind */
    OD_MJCF_MAX_VISITS = 2000 * 1000, /* to elements, with every copy */
};

/* An element over those that it takes its defaults from, or that it overrides. */
typedef struct od_mjcf_layer {
    const od_xml *element;
    const struct od_mjcf_layer *below;
    int depth;
} od_mjcf_layer;

typedef enum od_mjcf_kind {
    /* These have a name space in each file, */
    OD_MJCF_MESH,
    OD_MJCF_HFIELD,
    OD_MJCF_TEXTURE,
    OD_MJCF_MATERIAL,
    OD_MJCF_MODEL,
    OD_MJCF_ASSET_KINDS,

    /* and these one in all. */
    OD_MJCF_BODY = OD_MJCF_ASSET_KINDS,
    OD_MJCF_JOINT,
    OD_MJCF_GEOM,
    OD_MJCF_SITE,
    OD_MJCF_CAMERA,
    OD_MJCF_LIGHT,
    OD_MJCF_PAIR,
    OD_MJCF_TENDON,
    OD_MJCF_EQUALITY,
    OD_MJCF_ACTUATOR,
    OD_MJCF_SENSOR,
    OD_MJCF_KEY,
    OD_MJCF_KINDS,
} od_mjcf_kind;

/* As MJCF spells them. */
extern const char *const od_mjcf_kind_names[OD_MJCF_KINDS];

typedef struct od_mjcf_class {
    const od_mjcf_layer *defaults[OD_MJCF_KINDS];
} od_mjcf_class;

typedef enum od_mjcf_auto { OD_MJCF_FALSE, OD_MJCF_TRUE, OD_MJCF_AUTO } od_mjcf_auto;

/* A file with its includes: the main one, or one that is attached. */
typedef struct od_mjcf_model {
    const char *path, *real_path;
    const od_xml *root;
    od_mjcf_layer compiler;
    double angle_unit; /* in radians */
    od_mjcf_class *main_class;
    od_name_map classes;
    od_name_map assets[OD_MJCF_ASSET_KINDS];
    od_name_map written_names; /* of all its elements */
    bool makes_names;          /* by <attach> or <replicate> */
    struct od_mjcf_model *next;
} od_mjcf_model;

/* The main file, or one copy that <attach> or <replicate> makes, with its own names. */
typedef struct od_mjcf_scope {
    od_mjcf_model *model;
    const char *prefix, *suffix;
    const struct od_mjcf_scope *outer;
    const od_xml *attached; /* the body, frame or whole model, unless this is a replica */
    int first_body;
    struct od_mjcf_scope *next;
} od_mjcf_scope;

typedef struct od_mjcf_reader od_mjcf_reader;

/* An element as it is read: in a scope, and over its defaults. */
typedef struct od_mjcf_item {
    od_mjcf_reader *reader;
    const od_mjcf_scope *scope;
    od_mjcf_layer top;
} od_mjcf_item;

typedef struct od_mjcf_body od_mjcf_body;

/* What starts the struct of everything that can have a name. */
typedef struct od_mjcf_object {
    od_mjcf_item item;
    const char
        *name; /* the blueprint owns it. NULL until od_mjcf_name_the_rest, if none is written */
    int index; /* among its kind, as MuJoCo counts them */
    od_mjcf_body *body;          /* that it is in */
    od_pose pose;                /* in that body; until it is read, that of the frames around it */
    struct od_mjcf_object *next; /* of its kind in that body */
} od_mjcf_object;

/* A mass with its principal axes, which sensors and fluid drag go by. */
typedef struct od_mjcf_inertia {
    double mass;
    od_pose frame;
    od_vec3 moments;
} od_mjcf_inertia;

struct od_mjcf_body {
    od_mjcf_object object;
    od_mjcf_object *first[OD_MJCF_KINDS], *last[OD_MJCF_KINDS];
    const od_xml *inertial;
    od_pose world_pose;
    od_pose relaxed_pose; /* in the world, with each joint where its spring is slack */
    od_mjcf_body
        *weld; /* the nearest at or above it that has a joint or is a mocap body, or the world */
    int tree;  /* the index of its top-level body */
    bool is_mocap;
    od_mjcf_inertia inertia;
    od_mass subtree_mass; /* in the world */
    od_blueprint_link *link;
    bool lacks_mesh;
};

typedef enum od_mjcf_joint_type {
    OD_MJCF_FREE,
    OD_MJCF_BALL,
    OD_MJCF_SLIDE,
    OD_MJCF_HINGE
} od_mjcf_joint_type;

typedef struct od_mjcf_joint {
    od_mjcf_object object;
    od_mjcf_joint_type type;
    od_vec3 axis;
    double reference, armature;
    od_coordinate coordinate;
    od_blueprint_link *link;      /* its child */
    od_blueprint_link *slides[3]; /* of a free joint that resists motion; `link` then has a ball */
} od_mjcf_joint;

typedef enum od_mjcf_shape_type {
    OD_MJCF_SPHERE,
    OD_MJCF_CAPSULE,
    OD_MJCF_ELLIPSOID,
    OD_MJCF_CYLINDER,
    OD_MJCF_BOX,
    OD_MJCF_PLANE,
    OD_MJCF_TERRAIN,
    OD_MJCF_HULL,
} od_mjcf_shape_type;

/* An element of <asset>, which is loaded when something first needs it. */
typedef struct od_mjcf_asset {
    od_mjcf_item item;
    const char *name;
    bool is_tried;
    const char *failure; /* of that try */
    void *loaded;
} od_mjcf_asset;

typedef struct od_mjcf_mesh {
    od_mjcf_asset *asset;
    const char *path; /* if the file's own normals can be drawn, at this scale: */
    od_vec3 scale;
    od_vec3 *vertices;
    uint32_t *indices;
    float *uvs;
    int vertex_count, triangle_count;
    const od_shape *hull, *surface; /* made on first use, as are: */
    const od_mesh *drawn;
    od_mjcf_inertia inertia; /* at unit density */
} od_mjcf_mesh;

/* A geom or a site. */
typedef struct od_mjcf_geom {
    od_mjcf_object object;
    od_mjcf_shape_type type;
    od_vec3 size;
    od_mjcf_asset *asset; /* its mesh or height field */
    const od_shape *shape;
    int collider; /* of its link, or OD_NO_PLAN */
} od_mjcf_geom;

typedef enum od_mjcf_fault {
    OD_MJCF_MISSING_MESH,
    OD_MJCF_LOST_TEXTURE,
    OD_MJCF_LOST_SENSOR,
    OD_MJCF_NOT_DRAWN,
    OD_MJCF_INACTIVE_LOOP,
    OD_MJCF_FAULTS,
} od_mjcf_fault;

struct od_mjcf_reader {
    od_mjcf_def def;
    od_arena arena;
    od_blueprint *blueprint;
    od_equipment *equipment;
    bool failed;
    od_xml_gathered faults[OD_MJCF_FAULTS];

    OD_ARRAY(const char *) files;
    size_t bytes;
    int visits;
    od_mjcf_model *models;
    od_mjcf_scope *main_scope, *last_scope;
    od_mjcf_item option, flags;

    OD_ARRAY(od_mjcf_object *) objects[OD_MJCF_KINDS];
    od_name_map names[OD_MJCF_KINDS];
    od_text scratch;
};

/* messages.c. Those that return false always do. */

bool od_mjcf_fail(od_mjcf_reader *reader, const od_xml *element, const char *format, ...)
    OD_PRINTF(3, 4);
void od_mjcf_warn(od_mjcf_reader *reader, od_mjcf_fault fault, const od_xml *element,
                  const char *format, ...) OD_PRINTF(4, 5);

/* For what changes the physics, and Odeon lacks. The format names it. */
bool od_mjcf_refuse(od_mjcf_reader *reader, const od_xml *element, const char *format, ...)
    OD_PRINTF(3, 4);

/* After a call to the library: unless it is `done`, puts the item's place before its message. */
bool od_mjcf_check(const od_mjcf_item *item, bool done);

/* Counts toward the limit on all the work that copies make. */
bool od_mjcf_visit(od_mjcf_reader *reader, const od_xml *element, int count);

/* Zeroed, in the reader's arena. */
void *od_mjcf_allocate(const od_mjcf_item *item, size_t count, size_t size);

/* schema.c: refuses whatever the other stages would not read, unless it makes no difference. */
bool od_mjcf_check_schema(od_mjcf_reader *reader, const od_xml *root);

/* model.c */

/* `text` is the main file's, or else NULL, and `namer` the item that names the file. */
od_mjcf_model *od_mjcf_load_model(od_mjcf_reader *reader, const char *path, od_text *text,
                                  const od_mjcf_item *namer);
void od_mjcf_free_models(od_mjcf_reader *reader);

/* All the sections of one name, or their children of another, as one element. */
od_mjcf_layer od_mjcf_merge_sections(od_mjcf_reader *reader, const od_mjcf_model *model,
                                     const char *section, const char *child);

/* An element over the class that it names, or else over `inherited`, or the main one if that is
 * NULL. */
od_mjcf_item od_mjcf_item_of(od_mjcf_reader *reader, const od_mjcf_scope *scope,
                             const od_xml *element, od_mjcf_kind kind,
                             const od_mjcf_class *inherited);
const od_mjcf_class *od_mjcf_class_of(const od_mjcf_item *item, const char *attribute,
                                      const od_mjcf_class *inherited);

static inline od_mjcf_item od_mjcf_plain_item(const od_mjcf_item *near, const od_xml *element) {
    return (od_mjcf_item){near->reader, near->scope, {element}};
}

static inline od_mjcf_item od_mjcf_compiler(const od_mjcf_item *near) {
    return (od_mjcf_item){near->reader, near->scope, near->scope->model->compiler};
}

/* The asset that an attribute names. NULL if it names none, which is a failure unless it is absent.
 */
od_mjcf_asset *od_mjcf_find_asset(const od_mjcf_item *item, const char *attribute,
                                  od_mjcf_kind kind);

/* What `load` makes of an asset, once. NULL, with a message that has no place yet, on failure. */
void *od_mjcf_load_asset(od_mjcf_asset *asset, void *(*load)(od_mjcf_asset *asset));

/* Of the item's `file`. `folder` is the compiler's attribute for its kind, or NULL for XML. */
const char *od_mjcf_file_path(const od_mjcf_item *item, const char *folder);

/* values.c: these read an attribute of the item, or else of its defaults. */

/* The element that has the attribute, or else the item's own. */
const od_xml *od_mjcf_source(const od_mjcf_item *item, const char *name);

/* NULL if it is absent or blank. */
const char *od_mjcf_text(const od_mjcf_item *item, const char *name);
const char *od_mjcf_required_text(const od_mjcf_item *item, const char *name);

/* From `least` to `most` numbers. What a shorter list leaves out comes from the defaults, and then
 * stays as it is. Returns how many were found. */
int od_mjcf_numbers(const od_mjcf_item *item, const char *name, double *values, int least,
                    int most);

/* Any count of numbers, in the reader's arena. */
double *od_mjcf_list(const od_mjcf_item *item, const char *name, int *count);

double od_mjcf_number(const od_mjcf_item *item, const char *name, double fallback);
double od_mjcf_not_negative(const od_mjcf_item *item, const char *name, double fallback);
int od_mjcf_integer(const od_mjcf_item *item, const char *name, int fallback);
od_vec3 od_mjcf_vector(const od_mjcf_item *item, const char *name, od_vec3 fallback);
od_vec3 od_mjcf_direction(const od_mjcf_item *item, const char *name, od_vec3 fallback);
od_quat od_mjcf_quaternion(const od_mjcf_item *item, const char *name);

/* The linear coefficient of a spring or damper, which must have no other. */
double od_mjcf_linear(const od_mjcf_item *item, const char *name);

/* The place of its value among `words`, which are separated by spaces. */
int od_mjcf_keyword(const od_mjcf_item *item, const char *name, const char *words, int fallback);
bool od_mjcf_bool(const od_mjcf_item *item, const char *name, bool fallback);

/* Of <option><flag>. */
bool od_mjcf_is_enabled(const od_mjcf_reader *reader, const char *flag);

/* From `pos` and any of the ways to write an orientation, or from Euler angles in the file's units.
 */
od_pose od_mjcf_pose(const od_mjcf_item *item);
od_quat od_mjcf_euler(const od_mjcf_item *item, od_vec3 angles);

/* Turns Z to a direction, as MuJoCo does. */
od_quat od_mjcf_turn_z_to(od_vec3 direction);

/* Makes a range infinite unless it applies, by its `flag` and `autolimits`. */
void od_mjcf_settle_range(const od_mjcf_item *item, const char *flag, const char *name,
                          double range[2]);

/* Reads a range, and settles it. */
void od_mjcf_range(const od_mjcf_item *item, const char *flag, const char *name, double range[2]);

/* The place of `length` bytes among words that are separated by spaces, or -1. */
int od_mjcf_find_word(const char *words, const char *word, size_t length);

/* A `; did you mean ...?` from those words, in the reader's scratch. */
const char *od_mjcf_hint(od_mjcf_reader *reader, const char *words, const char *word);

/* names.c */

/* With the scope's prefix and suffix, in the reader's scratch. */
const char *od_mjcf_full_name(od_mjcf_reader *reader, const od_mjcf_scope *scope, const char *name);

/* A zeroed struct of `size` that starts with an object, under its name. NULL on failure. */
void *od_mjcf_add(const od_mjcf_item *item, od_mjcf_kind kind, size_t size);

/* Names an object that has none: `wish` if that is free, and else by its kind and index. */
void od_mjcf_name(od_mjcf_object *object, od_mjcf_kind kind, const char *wish);
void od_mjcf_name_the_rest(od_mjcf_reader *reader, od_mjcf_kind kind);

/* The object that an attribute names. NULL if there is none, which is a failure, unless
 * od_mjcf_find finds the attribute absent. */
void *od_mjcf_find(const od_mjcf_item *item, const char *attribute, od_mjcf_kind kind);
void *od_mjcf_require(const od_mjcf_item *item, const char *attribute, od_mjcf_kind kind);

/* The kind that a sensor's `objtype` or `reftype` names. */
od_mjcf_kind od_mjcf_frame_kind(const od_mjcf_item *item, const char *attribute);

/* Reads each child of the sections of a name, once in each scope that has what it refers to. */
void od_mjcf_read_section(od_mjcf_reader *reader, const char *section, od_mjcf_kind kind,
                          void (*read)(const od_mjcf_item *item));

bool od_mjcf_is_within(const od_mjcf_scope *scope, const od_mjcf_scope *outer);

/* NULL past the last, and after a failure. */
static inline void *od_mjcf_at(const od_mjcf_reader *reader, od_mjcf_kind kind, int index) {
    return index < reader->objects[kind].count && !reader->failed
               ? reader->objects[kind].items[index]
               : NULL;
}

#define OD_MJCF_EACH(type, variable, reader, kind)               \
    for (type *variable = od_mjcf_at(reader, kind, 0); variable; \
         variable = od_mjcf_at(reader, kind, ((od_mjcf_object *)variable)->index + 1))

static inline od_mjcf_body *od_mjcf_world(const od_mjcf_reader *reader) {
    return (od_mjcf_body *)reader->objects[OD_MJCF_BODY].items[0];
}

static inline od_link_frame od_mjcf_frame(const od_mjcf_object *object) {
    return (od_link_frame){object->body->link, object->pose};
}

/* bodies.c: gathers the bodies, with their joints, geoms, sites, cameras and lights. */
void od_mjcf_gather_bodies(od_mjcf_reader *reader);

/* The body, frame or model that an <attach> takes, or NULL. */
const od_xml *od_mjcf_attached(const od_mjcf_item *attach, od_mjcf_model **model);

/* geoms.c */
void od_mjcf_read_geoms(od_mjcf_reader *reader);
void od_mjcf_add_sites(od_mjcf_reader *reader);

/* Of a primitive, from half lengths as MJCF writes them. */
const od_shape *od_mjcf_primitive(od_mjcf_shape_type type, od_vec3 size);

/* What the geom collides as. NULL on failure. */
const od_shape *od_mjcf_solid(od_mjcf_geom *geom);

/* meshes.c and mesh_mass.c. They fail with NULL, and a message that has no place yet. */
od_mjcf_mesh *od_mjcf_mesh_of(od_mjcf_asset *asset);
const od_shape *od_mjcf_mesh_hull(od_mjcf_mesh *mesh);
const od_shape *od_mjcf_mesh_surface(od_mjcf_mesh *mesh);
const od_mesh *od_mjcf_mesh_to_draw(od_mjcf_mesh *mesh);
const od_mjcf_inertia *od_mjcf_mesh_inertia(od_mjcf_mesh *mesh);

/* The triangles of the exact hull of a mesh's vertices, as another mesh. */
bool od_mjcf_wrap_mesh(const od_mjcf_mesh *mesh, od_mjcf_mesh *wrapped);

/* terrain.c and textures.c fail likewise. */
const od_shape *od_mjcf_terrain_of(od_mjcf_asset *asset);
const od_image *od_mjcf_texture_of(od_mjcf_asset *asset);

/* inertia.c */
void od_mjcf_weigh_bodies(od_mjcf_reader *reader);
od_mjcf_inertia od_mjcf_diagonalise(od_mass mass);
od_mass od_mjcf_mass_of(const od_mjcf_inertia *inertia);

/* Half the sides of the solid box that has the same inertia. */
od_vec3 od_mjcf_equivalent_box(const od_mjcf_inertia *inertia);

/* links.c */
void od_mjcf_read_joints(od_mjcf_reader *reader);
void od_mjcf_add_links(od_mjcf_reader *reader);

/* The stiffness, damping and friction of a joint or a tendon, as far as the flags allow them. */
void od_mjcf_read_resistance(const od_mjcf_item *item, od_coordinate *coordinate);

/* The definition of the joint that a link hangs by, until the blueprint is finished. */
od_link_joint_def *od_mjcf_joint_def(const od_mjcf_joint *joint);

/* contacts.c */
void od_mjcf_add_colliders(od_mjcf_reader *reader);
void od_mjcf_exclude_neighbours(od_mjcf_reader *reader);

/* tendons.c */
typedef struct od_mjcf_tendon {
    od_mjcf_object object;
    od_mjcf_object **path; /* the joint or site of each term, or NULL for a pulley */
    bool is_actuated;
} od_mjcf_tendon;

void od_mjcf_add_tendons(od_mjcf_reader *reader);

/* The rest have one stage each. */
void od_mjcf_add_equalities(od_mjcf_reader *reader);
void od_mjcf_add_actuators(od_mjcf_reader *reader);
void od_mjcf_tune_spring_dampers(od_mjcf_reader *reader);
void od_mjcf_add_sensors(od_mjcf_reader *reader);
void od_mjcf_add_keyframes(od_mjcf_reader *reader);
void od_mjcf_add_visuals(od_mjcf_reader *reader);
void od_mjcf_add_viewpoints(od_mjcf_reader *reader);

#endif
