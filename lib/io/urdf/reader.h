/* What the parts of the URDF reader share. They fail with false or NULL, and a message that starts
 * with the file, the line, and the link or joint. */
#ifndef OD_IO_URDF_READER_H
#define OD_IO_URDF_READER_H

#include "base/array.h"
#include "base/name_map.h"

#include "io/xml/messages.h"

#include <odeon/urdf.h>

/* Collision and visual elements, in all. */
enum { OD_URDF_MAX_SHAPES = 20 * 1000 };

/* Faults that a robot tends to have on every link. Each kind gives one warning. */
typedef enum od_urdf_fault {
    OD_URDF_MISSING_VISUAL,
    OD_URDF_UNREADABLE_VISUAL,
    OD_URDF_LOST_TEXTURE,
    OD_URDF_GUESSED_PATH,
    OD_URDF_MISSPELT_NAME,
    OD_URDF_FAULT_COUNT,
} od_urdf_fault;

typedef struct od_urdf_reader {
    const char *path;
    od_urdf_def def;
    od_arena arena;
    od_blueprint *blueprint;
    od_name_map materials; /* the elements that give each name a colour or texture */
    od_name_map joints;    /* the elements, by name */
    od_name_map packages;  /* what a search of the ROS workspaces gave for each name */
    od_name_map empty_files;
    od_xml_gathered faults[OD_URDF_FAULT_COUNT];
    int shape_count;
    bool has_xacro;
    bool beyond_repair; /* the latest failure holds for the whole file, even if a visual met it */
} od_urdf_reader;

static inline void od_urdf_reader_free(od_urdf_reader *reader) {
    od_name_map_free(&reader->materials);
    od_name_map_free(&reader->joints);
    od_name_map_free(&reader->packages);
    od_name_map_free(&reader->empty_files);
    od_arena_free(&reader->arena);
}

/* messages.c */

bool od_urdf_fail(const od_xml *element, const char *format, ...) OD_PRINTF(2, 3);
void od_urdf_warn(const od_xml *element, const char *format, ...) OD_PRINTF(2, 3);

/* Holds a warning back, to give one for all of its kind when the file has been read. */
void od_urdf_gather_warning(od_urdf_reader *reader, od_urdf_fault fault, const od_xml *element,
                            const char *format, ...) OD_PRINTF(4, 5);

/* After a failed call to the library: puts the element's place before its message. */
bool od_urdf_blame(const od_xml *element);

/* `what` is the piece of xacro that was found. */
bool od_urdf_fail_xacro(od_urdf_reader *reader, const od_xml *element, const char *what);

/* values.c: these read an attribute, with ROS's substitutions made. They leave the result alone if
 * the element is NULL or the attribute is absent or blank. */
bool od_urdf_text(od_urdf_reader *reader, const od_xml *element, const char *name,
                  const char **text);
bool od_urdf_number(od_urdf_reader *reader, const od_xml *element, const char *name, double *value);
bool od_urdf_vector(od_urdf_reader *reader, const od_xml *element, const char *name,
                    od_vec3 *value);

/* From `least` to `most` numbers, which may be "inf"; a longer vector is cut, with a warning.
 * Returns how many, 0 if absent, or -1. */
int od_urdf_numbers(od_urdf_reader *reader, const od_xml *element, const char *name, double *values,
                    int least, int most);

/* The attribute must be there. */
const char *od_urdf_required_text(od_urdf_reader *reader, const od_xml *element, const char *name);

/* Of the owner's <origin>, or the identity. */
bool od_urdf_origin(od_urdf_reader *reader, const od_xml *owner, od_pose *pose);

/* packages.c: the folder of a ROS package that is `workspace`, or lies up to `levels` below it. In
 * the arena, or NULL. */
const char *od_urdf_find_package(od_urdf_reader *reader, const char *workspace, int levels,
                                 const char *package);

/* paths.c: the file that an element's `filename` means, in the arena. If there is none, the status
 * is OD_NOT_FOUND and the message, which has no place yet, lists where it was sought. */
const char *od_urdf_find_file(od_urdf_reader *reader, const od_xml *element, const char *filename);

/* geometry.c: the shape inside a <collision> or <visual>. */
typedef struct od_urdf_geometry {
    const od_xml *element;
    od_pose pose;
    const od_shape *shape; /* of a primitive */
    const char *filename;  /* of a mesh. Neither is set if there is nothing to use */
    od_vec3 scale;
} od_urdf_geometry;

bool od_urdf_read_geometry(od_urdf_reader *reader, const od_xml *owner, od_urdf_geometry *geometry);

/* SolidWorks gives a link that is only a frame an empty STL. This warns once of each such file. */
bool od_urdf_skip_empty_file(od_urdf_reader *reader, const od_urdf_geometry *geometry,
                             const char *path);

/* Counts shapes or visuals toward the load's limit. Each object of a mesh file is one. */
bool od_urdf_count_pieces(od_urdf_reader *reader, const od_xml *element, int pieces);

/* link.c */
typedef OD_ARRAY(od_urdf_geometry) od_urdf_geometries;
bool od_urdf_read_link(od_urdf_reader *reader, const od_xml *link);

/* visual.c: the link's collision shapes stand in for meshes that cannot be read. */
bool od_urdf_note_material(od_urdf_reader *reader, const od_xml *material);
bool od_urdf_read_visuals(od_urdf_reader *reader, const od_xml *link, const char *name,
                          const od_urdf_geometries *collisions);

/* gazebo.c: gives the links' colliders the surfaces that a robot may ask for. */
bool od_urdf_read_gazebo_friction(od_urdf_reader *reader, const od_xml *robot);

/* spelling.c: warns of names in and below an element that are nearly URDF's. */
void od_urdf_check_spelling(od_urdf_reader *reader, const od_xml *element);

/* xacro.c: what the program makes of a file. */
od_status od_urdf_run_xacro(const char *path, const od_urdf_def *def, od_text *expanded);

/* joint.c */
bool od_urdf_read_joint(od_urdf_reader *reader, const od_xml *joint);

#endif
