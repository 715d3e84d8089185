#include "sim/movement/elytra.h"

// Adds speed along the horizontal direction of the view, and upward.
static sc_vec accelerate(sc_vec velocity, sc_elytra_flight flight, double ahead, double up) {
    return sc_vec_add(velocity, sc_vec_of(flight.look.x * ahead / flight.horizontal_look, up,
                                          flight.look.z * ahead / flight.horizontal_look));
}

// Lift cancels up to three quarters of gravity. Then part of a fall becomes forward speed, looking
// up turns forward speed into height, and the horizontal velocity turns a tenth of the way toward
// the view.
sc_vec sc_elytra_glide(sc_vec velocity, sc_elytra_flight flight) {
    double speed = sqrt(sc_vec_horizontal_squared(velocity));
    velocity.y += flight.gravity * (-1 + flight.lift * 0.75);
    if (flight.horizontal_look <= 0)
        return velocity;
    double dive = velocity.y * -0.1 * flight.lift, climb = speed * flight.climb * 0.04;
    if (velocity.y < 0)
        velocity = accelerate(velocity, flight, dive, dive);
    velocity = accelerate(velocity, flight, -climb, climb * 3.2);
    for (int axis = SC_X; axis <= SC_Z; axis += 2)
        velocity.at[axis] +=
            (flight.look.at[axis] / flight.horizontal_look * speed - velocity.at[axis]) * 0.1;
    return velocity;
}

sc_vec sc_rocket_boost(sc_vec velocity, sc_vec look) {
    for (int axis = 0; axis < 3; axis++)
        velocity.at[axis] += look.at[axis] * 0.1 + (look.at[axis] * 1.5 - velocity.at[axis]) * 0.5;
    return velocity;
}
