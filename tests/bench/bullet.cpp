#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <btBulletDynamicsCommon.h>

#include <cmath>
#include <memory>
#include <vector>

#include "bench/peers.h"

struct bullet_heightfield {
    btHeightfieldTerrainShape shape;
    btVector3 centre; // the shape's origin, in world space
};

bullet_heightfield *bullet_heightfield_new(const float *heights, int side, float cell, float lowest, float highest) {
    const float half = cell * static_cast<float>(side - 1) / 2;
    auto *field =
        new bullet_heightfield{{side, side, heights, lowest, highest, 2, false}, {half, half, (lowest + highest) / 2}};
    field->shape.setLocalScaling({cell, cell, 1});
    field->shape.buildAccelerator();
    return field;
}

namespace {

struct nearest_hit : btTriangleRaycastCallback {
    using btTriangleRaycastCallback::btTriangleRaycastCallback;

    btScalar reportHit(const btVector3 &, btScalar fraction, int, int) override {
        return fraction;
    }
};

btVector3 vector_of(const float *xyz) {
    return {xyz[0], xyz[1], xyz[2]};
}

} // namespace

// Queries the shape directly, which saves Bullet the cost of a broad phase.
float bullet_heightfield_raycast(const bullet_heightfield *field, const peer_ray *ray) {
    const btVector3 from = vector_of(ray->origin) - field->centre, to = from + ray->length * vector_of(ray->direction);
    nearest_hit hit(from, to);
    field->shape.performRaycast(&hit, from, to);
    return hit.m_hitFraction < 1 ? hit.m_hitFraction * ray->length : INFINITY;
}

void bullet_heightfield_free(bullet_heightfield *field) {
    delete field;
}

// The world is the last member, so that it is destroyed first.
struct bullet_balls {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btSphereShape sphere{0.5F};
    std::unique_ptr<btTriangleIndexVertexArray> triangles;
    std::unique_ptr<btBvhTriangleMeshShape> terrain;
    std::vector<std::unique_ptr<btRigidBody>> bodies; // the terrain, then the balls
    btDiscreteDynamicsWorld world{&dispatcher, &broad_phase, &solver, &configuration};
};

// Friction, rolling friction, restitution and the sleep threshold match landview's as closely as Bullet allows. Bullet
// multiplies the coefficients of the two surfaces, so the terrain's are 1.
bullet_balls *bullet_balls_new(const peer_mesh *mesh, const float *centres, size_t count) {
    auto *b = new bullet_balls;
    b->world.setGravity({0, 0, -9.8F});
    b->triangles = std::make_unique<btTriangleIndexVertexArray>(mesh->triangle_count, mesh->indices, sizeof(int[3]),
                                                                mesh->vertex_count, mesh->vertices, sizeof(float[3]));
    b->terrain = std::make_unique<btBvhTriangleMeshShape>(b->triangles.get(), true);
    b->bodies.push_back(std::make_unique<btRigidBody>(0.0F, nullptr, b->terrain.get()));
    b->bodies.back()->setFriction(1);
    b->bodies.back()->setRestitution(1);
    btVector3 inertia;
    b->sphere.calculateLocalInertia(1, inertia);
    for (size_t i = 0; i < count; i++) {
        btRigidBody &ball = *b->bodies.emplace_back(std::make_unique<btRigidBody>(1.0F, nullptr, &b->sphere, inertia));
        ball.setWorldTransform(btTransform(btQuaternion::getIdentity(), vector_of(&centres[3 * i])));
        ball.setFriction(0.8F);
        ball.setRollingFriction(0.04F);
        ball.setRestitution(0.1F);
        ball.setSleepingThresholds(0.02F, 0.04F);
        ball.setCcdMotionThreshold(0.25F);
        ball.setCcdSweptSphereRadius(0.4F);
    }
    for (const auto &body : b->bodies)
        b->world.addRigidBody(body.get());
    return b;
}

void bullet_balls_step(bullet_balls *balls, float seconds) {
    balls->world.stepSimulation(seconds, 0);
}

size_t bullet_balls_read(const bullet_balls *balls, float *centres) {
    size_t awake = 0;
    for (size_t i = 1; i < balls->bodies.size(); i++) {
        for (int axis = 0; axis < 3; axis++)
            *centres++ = balls->bodies[i]->getWorldTransform().getOrigin()[axis];
        awake += balls->bodies[i]->isActive();
    }
    return awake;
}

void bullet_balls_free(bullet_balls *balls) {
    delete balls;
}
