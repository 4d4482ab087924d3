// Where a moving sphere touches its surroundings, or is about to.
#pragma once

#include "physics/nearby_triangles.h"

#define LV_TOUCHING 0.002 // metres: a narrower gap is a contact whichever way the sphere is going

typedef struct lv_contact {
    lv_vec3 point;   // on the surface
    lv_vec3 normal;  // from there towards the sphere
    double gap;      // metres that the sphere has to go along the normal; negative if it is in too far
    double fraction; // of its motion, after which it touches. Zero if it does already
} lv_contact;

typedef LV_ARRAY(lv_contact) lv_contacts;

// Replaces the contacts with what the sphere touches now, and what it would really hit in the course of `motion`.
// Whatever lies on or behind the plane of an earlier one is left out, so the inner edges of flat ground give none.
// False when memory ran out.
bool lv_contacts_find(const lv_nearby_triangles *nearby, lv_sphere sphere, lv_vec3 motion, lv_contacts *contacts);

// The same against one other sphere, with `motion` relative to that. False if they stay apart.
bool lv_contact_between(lv_sphere sphere, lv_sphere other, lv_vec3 motion, lv_contact *contact);

// Where the sphere's centre ends if it slides along whatever is in the way of `motion`.
lv_vec3 lv_contacts_slide(const lv_nearby_triangles *nearby, lv_sphere sphere, lv_vec3 motion);

// The first thing in its way, if its share is at most 1.
lv_contact lv_contacts_first(const lv_nearby_triangles *nearby, lv_sphere sphere, lv_vec3 motion);
