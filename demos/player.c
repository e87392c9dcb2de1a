#include "player.h"

static od_status show(demo_player *player, int index, const od_transition *transition) {
    od_scene *scene = demo_build(demo_at(index));
    if (!scene || od_director_replace(player->director, scene, transition) != OD_OK) {
        return od_fail_within("demo \"%s\"", demo_at(index)->name);
    }
    player->index = index;
    od_director_resume(player->director);
    if (player->announce) {
        player->announce(demo_at(index), scene, player->user);
    }
    return OD_OK;
}

static void on_key(const od_message *message, void *user) {
    demo_player *player = user;
    const od_key_event *event = od_message_key(message);
    player->hides_caption ^= event->key == OD_KEY_TAB && event->pressed && !event->repeat;
    int step = (event->key == OD_KEY_PAGE_DOWN) - (event->key == OD_KEY_PAGE_UP);
    if (step == 0 || !event->pressed) {
        return;
    }
    int next = (player->index + step + demo_count()) % demo_count();
    if (show(player, next, &(od_transition){OD_CROSS_FADE, 0.3}) != OD_OK) {
        od_warn("%s", od_last_error());
    }
}

static void sketch_demo(const od_message *message, void *user) {
    const demo_player *player = user;
    const demo *shown = demo_at(player->index);
    od_view *view = od_director_view(player->director);
    od_sketch_note(player->hides_caption ? NULL : od_view_sketch(view), OD_TOP_LEFT,
                   "%s: %s\nPage Down, Page Up: other demos (%d of %d)", shown->name,
                   shown->summary, player->index + 1, demo_count());
    if (shown->frame && view && message->scene) {
        shown->frame(message->scene, view);
    }
}

od_status demo_player_start(demo_player *player) {
    od_bus *bus = od_director_bus(player->director);
    if (!od_bus_subscribe(bus, OD_KEY, on_key, player) ||
        !od_bus_subscribe(bus, OD_FRAME_SYNC, sketch_demo, player)) {
        return od_last_status();
    }
    return show(player, player->index, NULL);
}
