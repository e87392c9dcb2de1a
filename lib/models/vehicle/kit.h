/* What a ready vehicle is built in. */
#ifndef OD_MODELS_VEHICLE_KIT_H
#define OD_MODELS_VEHICLE_KIT_H

#include <odeon/vehicle.h>

enum { OD_KIT_AXLES = 2, OD_KIT_PARTS = 3, OD_KIT_TRIM = 16 };

/* A definition with all that it points to. It starts with the definition, so that a pointer to
 * that can be retained. */
typedef struct od_kit {
    od_vehicle_def def;
    od_body_def chassis;
    od_collider parts[OD_KIT_PARTS];
    od_visual_def trim[OD_KIT_TRIM];
    od_visual_def *trim_list[OD_KIT_TRIM];
    od_axle_def axles[OD_KIT_AXLES];
    od_axle_def *axle_list[OD_KIT_AXLES];
    od_tyre_def tyres[OD_KIT_AXLES];
    od_engine_def engine;
    struct od_kit *trailer;
    bool failed;
} od_kit;

/* bodywork.c: each adds the chassis's shapes and its trim. */
void od_kit_shape_saloon(od_kit *made);
void od_kit_shape_offroader(od_kit *made);
void od_kit_shape_truck(od_kit *made);
void od_kit_shape_semi_trailer(od_kit *made);
void od_kit_shape_rover(od_kit *made);

#endif
