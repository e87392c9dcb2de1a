/* What a view needs of a draw list beyond its public interface. */
#ifndef OD_DIRECTOR_DRAW_LIST_H
#define OD_DIRECTOR_DRAW_LIST_H

#include <odeon/draw.h>

void od_draw_list_drop_body(od_draw_list *list, const od_body *body);

#endif
