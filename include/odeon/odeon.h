/* All of Odeon but the view (odeon/view.h) and the opt-in headers. */
#ifndef ODEON_ODEON_H
#define ODEON_ODEON_H

#include <odeon/asset.h>
#include <odeon/batch.h>
#include <odeon/blueprint.h>
#include <odeon/body.h>
#include <odeon/bus.h>
#include <odeon/camera.h>
#include <odeon/contact.h>
#include <odeon/director.h>
#include <odeon/display.h>
#include <odeon/document.h>
#include <odeon/draw.h>
#include <odeon/drive.h>
#include <odeon/driver.h>
#include <odeon/error.h>
#include <odeon/expect.h>
#include <odeon/image.h>
#include <odeon/input.h>
#include <odeon/joint.h>
#include <odeon/kinematics.h>
#include <odeon/light.h>
#include <odeon/mass.h>
#include <odeon/material.h>
#include <odeon/math.h>
#include <odeon/mesh.h>
#include <odeon/model.h>
#include <odeon/node.h>
#include <odeon/object.h>
#include <odeon/query.h>
#include <odeon/robot.h>
#include <odeon/scene.h>
#include <odeon/scheduler.h>
#include <odeon/sensor.h>
#include <odeon/shape.h>
#include <odeon/signal.h>
#include <odeon/sketch.h>
#include <odeon/snapshot.h>
#include <odeon/suite.h>
#include <odeon/timeline.h>
#include <odeon/trace.h>
#include <odeon/tyre.h>
#include <odeon/urdf.h>
#include <odeon/vehicle.h>

#endif
