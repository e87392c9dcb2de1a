/* Measures the time between frames, and sleeps to keep to a frame rate. */
#ifndef OD_DIRECTOR_PACER_H
#define OD_DIRECTOR_PACER_H

#include <odeon/director.h>

typedef struct od_pacer {
    od_clock clock;
    double frame_rate; /* 0 for no limit */
    bool has_started;
    double last_frame; /* the clock's readings */
    double last_due;
} od_pacer;

od_clock od_system_clock(void);

/* Waits until a frame is due, and returns the seconds since the last one: 0 for the first. */
double od_pacer_next_frame(od_pacer *pacer);

#endif
