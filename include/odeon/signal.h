/* Signals: every number that can be read or set while a scene runs has one path, such as
 * "ball.position.z" or "arm/elbow.target". */
#ifndef ODEON_SIGNAL_H
#define ODEON_SIGNAL_H

#include <odeon/error.h>

typedef struct od_signal od_signal;
typedef struct od_signal_list od_signal_list;

/* An autoreleased handle, quick to read. NULL if there is no such signal. */
OD_API od_signal *od_scene_signal(od_scene *scene, const char *path);
OD_API const char *od_signal_path(const od_signal *signal);
OD_API bool od_signal_is_input(const od_signal *signal);

/* Such as "m/s", or "N m" for a hinge's effort. It is "" for a pure number, for a length or force
 * that a gear has scaled, and while the owner is out of the scene. The text is a constant. */
OD_API const char *od_signal_unit(const od_signal *signal);

/* Leaves no message if there is none, and so spares the search for a like path. */
OD_API bool od_scene_has_signal(od_scene *scene, const char *path);

/* NAN while its owner is out of the scene. */
OD_API double od_signal_read(const od_signal *signal);

/* An input keeps its value until it is changed. Any other signal gives OD_INVALID. */
OD_API od_status od_signal_write(od_signal *signal, double value);

/* The same by path. Reading one that does not exist gives NAN, with a message. */
OD_API double od_scene_read(od_scene *scene, const char *path);
OD_API od_status od_scene_write(od_scene *scene, const char *path, double value);

/* The signals whose paths match a glob, in a fixed order, as an autoreleased list that owns them.
 * `*` matches any characters, but settings such as kp and mass, and the other fields that
 * docs/scene-file.md lists with them, match only a glob that spells them out. NULL if none matches.
 */
OD_API od_signal_list *od_scene_match_signals(od_scene *scene, const char *glob);

/* The same for several globs in turn, with each signal once. NULL if any of them matches none. */
OD_API od_signal_list *od_scene_match_all_signals(od_scene *scene, const char *const *globs,
                                                  int count);

/* Those that "OWNER.*" matches, and then the owner's settings. NULL if it has no signal. */
OD_API od_signal_list *od_scene_signals_of(od_scene *scene, const char *owner);
OD_API int od_signal_list_count(const od_signal_list *list);
OD_API od_signal *od_signal_list_at(const od_signal_list *list, int index);

/* Reads one value for each signal of the list. */
OD_API od_status od_signal_list_read(const od_signal_list *list, double *values);

/* Teleports to a state, with one value for each signal of the list. These are bodies' position,
 * quaternion or rpy, velocity and angular_velocity, and joints' q and qd; what is not listed stays.
 * A body takes along all that joints tie to it, a mimic joint follows its leader, and the joints of
 * a loop follow those that are listed, as far as the linkage allows. A q may be past its limit by
 * 0.01 rad or 1 mm. A position motor that this moves holds its new position. */
OD_API od_status od_scene_set_state(od_scene *scene, const od_signal_list *states,
                                    const double *values);

typedef enum od_signal_layout {
    OD_SIGNAL_SCALAR,
    OD_SIGNAL_VECTOR,     /* .x .y .z */
    OD_SIGNAL_QUATERNION, /* .w .x .y .z */
    OD_SIGNAL_ARRAY,      /* .0 .1 ... */
} od_signal_layout;

/* One field of a model; see od_model_add_signals. */
typedef struct od_signal_field {
    const char *name;
    od_signal_layout layout;
    double (*read)(const od_model *model, int index, int component);
    od_status (*write)(od_model *model, int index, int component, double value); /* or NULL */
    int (*length)(const od_model *model, int index);                             /* of an array */
} od_signal_field;

#endif
