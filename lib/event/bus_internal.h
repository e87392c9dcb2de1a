/* What nodes need from a bus. */
#ifndef OD_EVENT_BUS_INTERNAL_H
#define OD_EVENT_BUS_INTERNAL_H

#include "event/tether.h"

#include <odeon/bus.h>

od_subscription od_bus_subscribe_gated(od_bus *bus, const od_subscription_def *def, od_gate *gate);

#endif
