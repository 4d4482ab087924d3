// The constraint solver for rigid spheres, a wrapper around ODE (Open Dynamics Engine). ODE is given every contact and
// does no collision detection. No other file calls it.
//
// ODE has process-wide state, so only one thread at a time may use any solver. It also has per-thread state, so a
// solver must be used on the thread that opened it.
#pragma once

#include "physics/contacts.h"

#define LV_BODY_TICK (1.0 / 60) // seconds

typedef struct lv_solver lv_solver;
typedef struct dxBody lv_body;

typedef struct lv_body_state {
    lv_transform transform;
    lv_vec3 velocity;         // metres a second
    lv_vec3 angular_velocity; // angular velocity, in radians a second
} lv_body_state;

// Opening returns NULL when memory ran out. Closing a solver removes its bodies.
lv_solver *lv_solver_open(void);
void lv_solver_close(lv_solver *solver);

lv_body *lv_solver_add(lv_solver *solver, double radius);
void lv_solver_remove(lv_body *body);

lv_body_state lv_body_motion(lv_body *body);
void lv_body_set_motion(lv_body *body, lv_body_state motion);

// A frozen body does not move, and must be given no contacts.
void lv_body_set_frozen(lv_body *body, bool is_frozen);

// Adds a contact for the next tick. The body may close the contact's gap and no more. If `rebound` is not zero, the
// body must leave at that many metres a second. `other` is NULL for static geometry.
void lv_solver_add_contact(lv_solver *solver, lv_body *body, double radius, lv_body *other, lv_contact contact,
                           double rebound);

// False when memory ran out.
bool lv_solver_tick(lv_solver *solver);
