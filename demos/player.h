/* Plays the catalogue on a director. Page Down and Page Up fade to the next demo and the previous
 * one. */
#ifndef OD_DEMOS_PLAYER_H
#define OD_DEMOS_PLAYER_H

#include "runner.h"

typedef struct demo_player {
    od_director *director;

    /* Called as each demo is put on the director's stack; may be NULL. */
    void (*announce)(const demo *shown, od_scene *scene, void *user);
    void *user;

    int index;          /* of the demo that is shown */
    bool hides_caption; /* Tab switches it, with the viewer's panels */
} demo_player;

/* Puts the player's demo on the director's stack. The player must outlive the director's frames. */
od_status demo_player_start(demo_player *player);

#endif
