/* A program that knows Odeon only as it is installed. It fails unless a ready car, started at
 * 10 m/s with its brakes on, stops in a distance that tyres and gravity allow. */
#include <odeon/odeon.h>

#ifdef WITH_VIEW
#include <odeon/view.h>
#endif

#include <stdio.h>
#include <string.h>

static const char ROAD[] = "odeon: 1\n"
                           "bodies: [{name: road, motion: static, shape: {type: plane}}]\n";

int main(void) {
    OD_POOL_SCOPE;
    od_document *document = od_document_parse(ROAD, "road.yaml", NULL);
    od_scene *scene = od_document_scene(document);
    od_vehicle_def *def = od_ready_vehicle("saloon");
    if (!scene || !def) {
        fprintf(stderr, "%s\n", od_last_error());
        return 1;
    }
    def->chassis->velocity = od_v3(10, 0, 0);
    od_vehicle *car = od_vehicle_create(scene, def);
    bool ran = car && od_vehicle_set(car, OD_BRAKE, 1) == OD_OK && od_scene_run(scene, 3) == OD_OK;
#ifdef WITH_VIEW
    ran = ran && od_offscreen_create(NULL);
#endif
    if (!ran) {
        fprintf(stderr, "%s\n", od_last_error());
        return 1;
    }

    /* v^2 / (2 mu g), for a friction between 1.3 and 0.4. */
    double distance = od_body_position(od_vehicle_chassis(car)).x;
    printf("Odeon %s: stopped in %.2f m\n", od_version(), distance);
    return distance > 3.9 && distance < 12.8 && strcmp(od_version(), OD_VERSION) == 0 ? 0 : 1;
}
