// Rigid spheres on ODE, which is given every contact and finds none. No other file calls it.
//
// ODE keeps a little state for the whole process, so all solvers belong to one thread at a time. It keeps
// some for each thread too, so a solver is used on the thread that opened it.
#pragma once

#include "physics/contacts.h"

#define LV_BODY_TICK (1.0 / 60) // seconds

typedef struct lv_solver lv_solver;
typedef struct dxBody lv_body;

typedef struct lv_motion {
    lv_transform transform;
    lv_vec3 velocity; // metres a second
    lv_vec3 spin;     // radians a second
} lv_motion;

// NULL when memory ran out. Closing it removes its bodies.
lv_solver *lv_solver_open(void);
void lv_solver_close(lv_solver *solver);

lv_body *lv_solver_add(lv_solver *solver, double radius);
void lv_solver_remove(lv_body *body);

lv_motion lv_body_motion(lv_body *body);
void lv_body_set_motion(lv_body *body, lv_motion motion);

// One that is held stays as it is, and must be given no contacts.
void lv_body_hold(lv_body *body, bool is_held);

// For the next tick: the body may close the contact's gap and no more, or must leave at `rebound` metres a second if
// that is not zero. `other` is NULL for something that does not move.
void lv_solver_touch(lv_solver *solver, lv_body *body, double radius, lv_body *other, lv_contact contact,
                     double rebound);

// False when memory ran out.
bool lv_solver_tick(lv_solver *solver);
