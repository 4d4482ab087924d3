#include "physics/solver.h"

#include <ode/ode.h>
#include <stdlib.h>

_Static_assert(sizeof(dReal) == sizeof(double), "a float resolves only 4 mm at the far corner of a dat world");

#define SURFACE_LAYER 0.0005  // metres that a resting body may sink, which keeps its contact from flickering
#define ERROR_REDUCTION 0.2   // ODE's ERP: the fraction of an overlap that is corrected in a tick
#define FRICTION 0.8          // Coulomb friction coefficient
#define ROLLING_FRICTION 0.08 // also the steepest gradient on which a ball stays at rest

// Metres. A deeper overlap is corrected no faster. ODE's own limit on the correcting speed would cap bounces too.
#define MAX_CORRECTED_DEPTH 0.15

enum { ITERATIONS = 20 };

struct lv_solver {
    dWorldID world;
    dJointGroupID contacts;
    unsigned long ticks;
};

lv_solver *lv_solver_open(void) {
    lv_solver *solver = malloc(sizeof *solver);
    if (!solver || !dInitODE2(0)) {
        free(solver);
        return NULL;
    }
    if (!dAllocateODEDataForThread((unsigned)dAllocateMaskAll)) { // required on each thread that calls ODE
        dCloseODE();
        free(solver);
        return NULL;
    }
    *solver = (lv_solver){dWorldCreate(), dJointGroupCreate(0)};
    dWorldSetGravity(solver->world, 0, 0, -LV_GRAVITY);
    dWorldSetQuickStepNumIterations(solver->world, ITERATIONS);
    dWorldSetContactSurfaceLayer(solver->world, SURFACE_LAYER);
    dWorldSetERP(solver->world, ERROR_REDUCTION);
    return solver;
}

void lv_solver_close(lv_solver *solver) {
    if (!solver)
        return;
    dJointGroupDestroy(solver->contacts);
    dWorldDestroy(solver->world);
    dCloseODE();
    free(solver);
}

lv_body *lv_solver_add(lv_solver *solver, double radius) {
    dMass mass;
    dMassSetSphereTotal(&mass, 1, radius);
    lv_body *body = dBodyCreate(solver->world);
    dBodySetMass(body, &mass);
    dBodySetGyroscopicMode(body, 0);     // a sphere has no such torque
    dBodySetFiniteRotationMode(body, 1); // a fast ball rotates by radians in one tick
    return body;
}

void lv_solver_remove(lv_body *body) {
    dBodyDestroy(body);
}

static lv_vec3 vec3_of(const dReal *v) {
    return (lv_vec3){v[0], v[1], v[2]};
}

lv_body_state lv_body_motion(lv_body *body) {
    const dReal *q = dBodyGetQuaternion(body);
    return (lv_body_state){{vec3_of(dBodyGetPosition(body)), {q[0], q[1], q[2], q[3]}},
                           vec3_of(dBodyGetLinearVel(body)),
                           vec3_of(dBodyGetAngularVel(body))};
}

void lv_body_set_motion(lv_body *body, lv_body_state motion) {
    const lv_quat q = motion.transform.rotation;
    dBodySetPosition(body, motion.transform.origin.x, motion.transform.origin.y, motion.transform.origin.z);
    dBodySetQuaternion(body, (dQuaternion){q.w, q.x, q.y, q.z});
    dBodySetLinearVel(body, motion.velocity.x, motion.velocity.y, motion.velocity.z);
    dBodySetAngularVel(body, motion.angular_velocity.x, motion.angular_velocity.y, motion.angular_velocity.z);
}

void lv_body_set_frozen(lv_body *body, bool is_frozen) {
    if (is_frozen)
        dBodyDisable(body);
    else
        dBodyEnable(body);
}

// ODE limits friction along two axes independently. Unless one axis is the direction of travel, the body's path bends.
static lv_vec3 friction_axis(lv_body *body, lv_vec3 normal) {
    const lv_vec3 velocity = lv_vec3_add(vec3_of(dBodyGetLinearVel(body)), (lv_vec3){0, 0, -LV_GRAVITY * LV_BODY_TICK});
    const lv_vec3 across = lv_vec3_cross(normal, velocity),
                  any = fabs(normal.x) < 0.5 ? (lv_vec3){1, 0, 0} : (lv_vec3){0, 1, 0};
    return lv_vec3_normalise(lv_vec3_length(across) > 1e-6 ? across : lv_vec3_cross(normal, any));
}

void lv_solver_add_contact(lv_solver *solver, lv_body *body, double radius, lv_body *other, lv_contact contact,
                           double rebound) {
    const lv_vec3 n = contact.normal, at = lv_vec3_add_scaled(vec3_of(dBodyGetPosition(body)), n, -radius);
    const lv_vec3 axis = friction_axis(body, n);
    const double rolling = ROLLING_FRICTION * radius;
    const dContact joint = {
        .surface = {.mode = dContactApprox1 | dContactFDir1 | dContactRolling | dContactMotionN,
                    .mu = FRICTION,
                    .rho = rolling,
                    .rho2 = rolling,
                    .rhoN = rolling,
                    .motionN = rebound > 0 ? rebound : -lv_max(contact.gap, 0) / LV_BODY_TICK},
        .geom = {{at.x, at.y, at.z}, {n.x, n.y, n.z}, lv_clamp(-contact.gap, 0, MAX_CORRECTED_DEPTH)},
        .fdir1 = {axis.x, axis.y, axis.z}};
    dJointAttach(dJointCreateContact(solver->world, solver->contacts, &joint), body, other);
}

bool lv_solver_tick(lv_solver *solver) {
    dRandSetSeed(solver->ticks++); // ODE shuffles the contacts, and a run must not depend on earlier runs
    const bool ok = dWorldQuickStep(solver->world, LV_BODY_TICK);
    dJointGroupEmpty(solver->contacts);
    return ok;
}
