// Takes the camera through the portals of a server's content.
#pragma once

#include "viewer/session.h"

// Returns true if a portal is selected, or is within a few steps of the camera.
bool lv_portals_can_enter(const lv_session *s);

// Goes to the destination of that portal.
void lv_portals_enter(lv_session *s);

// Takes a walker who has just stepped into a portal to its destination.
void lv_portals_follow_walker(lv_session *s);
