/* A weld or connect to a mocap body, which pulls a link after that body with a bounded force. */
#ifndef OD_MODELS_ROBOT_MOCAP_TIE_H
#define OD_MODELS_ROBOT_MOCAP_TIE_H

#include <odeon/body.h>

typedef struct od_mocap_tie_def {
    const char *name;
    od_body *mocap, *link;
    od_pose frames[2]; /* on each of the two, which are to meet */
    bool welds;
    double time_constant; /* s */
    double impedance;     /* between 0 and 1, as MuJoCo has it */
} od_mocap_tie_def;

/* It goes with either body. */
od_status od_tie_to_mocap(od_scene *scene, const od_mocap_tie_def *def);

#endif
