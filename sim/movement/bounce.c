#include "sim/movement/bounce.h"

#include "sim/base/java.h"

bool sc_is_soft(sc_state ground) {
    return (sc_family_of(ground) == SC_FAMILY_BED && !sc_state_is(ground, SC_BLOCK_STRAW_BED)) ||
           sc_state_is(ground, SC_BLOCK_SHELF_MUSHROOM);
}

// Returns the part of a fall that the block gives back.
static double restitution_of(const sc_view *view, sc_state ground) {
    if (sc_state_is(ground, SC_BLOCK_SLIME_BLOCK))
        return 1;
    if (!sc_is_soft(ground))
        return 0;
    return sc_view_has_change(view, SC_BOUNCE_BY_RESTITUTION) ? 0.75 : 0.66F;
}

// Unverified: no capture has a fall at exactly the speed of one tick's gravity.
static bool is_too_slow(const sc_view *view, sc_impact impact) {
    return sc_view_has_change(view, SC_NO_BOUNCE_FROM_REST) ? -impact.velocity <= impact.gravity
                                                            : -impact.velocity < impact.gravity;
}

bool sc_bounce(const sc_view *view, sc_impact impact, double *velocity) {
    double fall = impact.velocity, restitution = restitution_of(view, impact.ground);
    if (restitution == 0 && impact.bounciness == 0)
        return false;
    if (!sc_view_has_change(view, SC_BOUNCE_BY_RESTITUTION)) {
        double share = impact.is_living ? 1 : 0.8;
        // The block leaves a rise alone, even one that a ceiling has stopped.
        *velocity = fall < 0 ? -fall * restitution * share : fall;
        return true;
    }
    if (!impact.is_living)
        restitution = (float)restitution * 0.8F;
    if (!impact.is_on_ground)
        restitution = impact.bounciness;
    else if (is_too_slow(view, impact) ||
             (view->tags && sc_tagged(view, SC_TAG_SUPPRESSES_BOUNCE, impact.ground)))
        restitution = 0;
    else
        restitution = fmax(restitution, impact.bounciness);
    if (restitution == 0 || fall == 0)
        return false;
    // The speed of the impact includes gravity and drag for the part of the tick that the fall
    // took.
    double part = impact.moved / fall;
    *velocity = (part * impact.gravity - fall) * sc_lerp(part, 1, impact.drag) * restitution;
    return true;
}
