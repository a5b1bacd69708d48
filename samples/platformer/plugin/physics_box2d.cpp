// The only file that knows Box2D.
#include "physics.hpp"

#include <box2d/box2d.h>

#include <algorithm>

namespace sconce::platformer {
namespace {

/// Cut corners keep a box from catching on the seam between two others.
b2PolygonShape shape_of(Point size) {
    const float x = size.x / 2;
    const float y = size.y / 2;
    const float cut = std::min(0.08F, std::min(x, y) / 2);
    const b2Vec2 corners[] = {{x - cut, -y}, {x, cut - y},  {x, y - cut},  {x - cut, y},
                              {cut - x, y},  {-x, y - cut}, {-x, cut - y}, {cut - x, -y}};

    b2PolygonShape shape;
    shape.Set(corners, std::size(corners));
    return shape;
}

b2BodyType type_of(Motion motion) {
    if (motion == Motion::fixed) {
        return b2_staticBody;
    }
    return motion == Motion::driven ? b2_kinematicBody : b2_dynamicBody;
}

Point from(b2Vec2 vector) {
    return {vector.x, vector.y};
}

} // namespace

std::vector<Point> outline_of(Point size) {
    const b2PolygonShape shape = shape_of(size);
    std::vector<Point> corners(shape.m_count);
    std::transform(shape.m_vertices, shape.m_vertices + shape.m_count, corners.begin(), from);
    return corners;
}

struct Physics::Engine {
    b2World world{{0, 0}};
    std::vector<b2Body*> bodies;
};

Physics::Physics(float gravity) : _engine(std::make_unique<Engine>()) {
    _engine->world.SetGravity({0, -gravity});
}

Physics::~Physics() = default;

size_t Physics::add(Motion motion, Point size, Placement placement) {
    const bool upright = motion == Motion::upright;
    b2BodyDef definition;
    definition.type = type_of(motion);
    definition.position = {placement.position.x, placement.position.y};
    definition.angle = placement.angle;
    definition.fixedRotation = upright;

    const b2PolygonShape shape = shape_of(size);
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = upright ? 1.5F : 1;
    fixture.friction = upright ? 0 : 0.5F;

    _engine->bodies.push_back(_engine->world.CreateBody(&definition));
    _engine->bodies.back()->CreateFixture(&fixture);
    return _engine->bodies.size() - 1;
}

void Physics::step(float seconds) {
    constexpr int velocity_iterations = 8;
    constexpr int position_iterations = 3;
    _engine->world.Step(seconds, velocity_iterations, position_iterations);
}

Placement Physics::placement(size_t body) const {
    return {from(_engine->bodies[body]->GetPosition()), _engine->bodies[body]->GetAngle()};
}

void Physics::place(size_t body, Placement placement) {
    b2Body& moved = *_engine->bodies[body];
    moved.SetTransform({placement.position.x, placement.position.y}, placement.angle);
    moved.SetLinearVelocity({0, 0});
    moved.SetAngularVelocity(0);
    moved.SetAwake(true);
}

Point Physics::velocity(size_t body) const {
    return from(_engine->bodies[body]->GetLinearVelocity());
}

void Physics::set_velocity(size_t body, Point velocity) {
    _engine->bodies[body]->SetLinearVelocity({velocity.x, velocity.y});
}

std::optional<Point> Physics::ground_under(size_t body) const {
    constexpr float steepest = 0.6F; // The least that a floor's normal points up.
    b2Body* own = _engine->bodies[body];

    for (const b2ContactEdge* edge = own->GetContactList(); edge != nullptr; edge = edge->next) {
        if (edge->contact->IsTouching()) {
            // The normal points from the first fixture to the second.
            b2WorldManifold manifold;
            edge->contact->GetWorldManifold(&manifold);
            const bool first = edge->contact->GetFixtureA()->GetBody() == own;
            if ((first ? -manifold.normal.y : manifold.normal.y) > steepest) {
                return from(edge->other->GetLinearVelocity());
            }
        }
    }
    return std::nullopt;
}

} // namespace sconce::platformer
