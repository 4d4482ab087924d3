// The narrow phase for spheres: current and speculative contacts with triangles and with other spheres.
#pragma once

#include "physics/nearby_triangles.h"

#define LV_CONTACT_TOLERANCE 0.002 // metres: a narrower gap is a contact whichever way the sphere is moving

typedef struct lv_contact {
    lv_vec3 point;   // on the surface
    lv_vec3 normal;  // from the point towards the sphere
    double gap;      // metres from the sphere to the surface along the normal; negative if it penetrates
    double fraction; // the fraction of the motion at which the sphere touches; zero if it touches already
} lv_contact;

typedef LV_ARRAY(lv_contact) lv_contacts;

// Replaces `contacts` with those that the sphere has now, and those that it would make during `motion`. A contact on or
// behind the plane of an earlier one is dropped, so the internal edges of flat ground give none. False when memory ran
// out.
bool lv_contacts_find(const lv_nearby_triangles *nearby, lv_sphere sphere, lv_vec3 motion, lv_contacts *contacts);

// Finds the contact with another sphere. `motion` is relative to that sphere. False if they stay apart.
bool lv_contact_between(lv_sphere sphere, lv_sphere other, lv_vec3 motion, lv_contact *contact);

// Collide and slide: returns where the sphere's centre ends up if it slides along whatever blocks `motion`.
lv_vec3 lv_contacts_slide(const lv_nearby_triangles *nearby, lv_sphere sphere, lv_vec3 motion);

// The first contact along `motion`. Its fraction is over 1 if there is none.
lv_contact lv_contacts_first(const lv_nearby_triangles *nearby, lv_sphere sphere, lv_vec3 motion);
