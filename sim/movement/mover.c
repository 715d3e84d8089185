// The public calls that make a mover, describe it, and change it between ticks.
#include "sim/movement/mover.h"

#include "sim/data/blocks.h"

const char *const sc_key_names[SC_KEY_COUNT] = {"forward", "back",  "left",   "right",
                                                "jump",    "sneak", "sprint", "consume"};
const char *const sc_move_outcome_names[SC_OUTCOME_COUNT] = {"normal", "teleport", "unreliable",
                                                             "unloaded", "immobile"};

// clang-format off
#define FIELD(name)                                                                                \
    {#name,                                                                                        \
     _Generic(((sc_mover *)0)->name, bool: SC_MOVER_BOOL, int32_t: SC_MOVER_INT32,                 \
              uint32_t: SC_MOVER_INT32, float: SC_MOVER_FLOAT, double: SC_MOVER_DOUBLE,            \
              sc_xyz: SC_MOVER_XYZ),                                                               \
     offsetof(sc_mover, name)}

const sc_mover_field sc_mover_fields[] = {
    FIELD(position), FIELD(velocity), FIELD(yaw), FIELD(pitch), FIELD(is_on_ground),
    FIELD(movement_speed), FIELD(underwater_speed), FIELD(lava_speed), FIELD(swim_multiplier),
    FIELD(speed), FIELD(slowness), FIELD(jump_boost), FIELD(levitation), FIELD(slow_falling),
    FIELD(blindness), FIELD(weaving), FIELD(depth_strider), FIELD(swift_sneak),
    FIELD(dolphin_ticks), FIELD(rocket_ticks), FIELD(has_elytra), FIELD(has_leather_boots),
    FIELD(is_hungry), FIELD(is_immobile), FIELD(is_flying),
    FIELD(pose), FIELD(keys), FIELD(flags), FIELD(left), FIELD(forward),
    FIELD(hit_x), FIELD(hit_y), FIELD(hit_z), FIELD(grazed_wall),
    FIELD(is_sprinting), FIELD(is_sneaking), FIELD(is_swimming), FIELD(is_gliding),
    FIELD(is_in_water), FIELD(is_in_lava), FIELD(has_eyes_in_water), FIELD(is_in_powder_snow),
    FIELD(jump_delay), FIELD(double_tap_ticks), FIELD(frozen_ticks), FIELD(swim_grace_ticks),
    FIELD(fall_distance), FIELD(swim_amount), FIELD(stickiness),
    FIELD(has_support), FIELD(stands_on_no_block),
    FIELD(support_x), FIELD(support_y), FIELD(support_z), FIELD(was_in_a_block), FIELD(is_stuck),
    FIELD(has_knockback), FIELD(knockback), FIELD(teleport_ticks), FIELD(teleport_target),
    {0}};
// clang-format on

bool sc_block_state_named(const char *text, uint16_t *state, sc_error *error) {
    sc_state_pattern pattern;
    if (!sc_pattern_parse(&pattern, text, error))
        return false;
    *state = pattern.state;
    return true;
}

sc_move_options sc_move_defaults(sc_edition edition) {
    return (sc_move_options){.edition = edition,
                             .mode = SC_AUTHORITATIVE,
                             .position_threshold = 0.5,
                             .velocity_threshold = 0.5,
                             .swim_grace_ticks = 10,
                             .report_settles_steps = true};
}

sc_mover sc_mover_at(sc_edition edition, sc_xyz position) {
    return (sc_mover){.position = position, .movement_speed = edition == SC_JAVA ? 0.1F : 0.1};
}

sc_aabb sc_mover_box(const sc_mover *mover, sc_edition edition) {
    return sc_aabb_from(sc_pose_box(edition, mover->pose, sc_vec_from(mover->position)));
}

double sc_mover_eye_height(const sc_mover *mover, sc_edition edition) {
    double height = 0.4;
    if (mover->pose == SC_STANDING)
        height = 1.62;
    else if (mover->pose == SC_CROUCHING)
        height = 1.27;
    return edition == SC_JAVA ? (float)height : height;
}

void sc_mover_push(sc_mover *mover, sc_xyz impulse) {
    mover->velocity = sc_xyz_from(sc_vec_add(sc_vec_from(mover->velocity), sc_vec_from(impulse)));
}

void sc_mover_knock_back(sc_mover *mover, sc_xyz velocity) {
    mover->has_knockback = true;
    mover->knockback = velocity;
}

// Unverified: no movement capture has knockback. This rests on this project's tests alone.
void sc_mover_hit(sc_mover *mover, double strength, double x, double z) {
    if (!(strength > 0))
        return;
    sc_xyz old = mover->velocity;
    sc_vec knockback = sc_vec_scale(sc_vec_normalise(sc_vec_of(x, 0, z)), strength);
    mover->velocity = (sc_xyz){old.x / 2 - knockback.x,
                               mover->is_on_ground ? sc_min(0.4, old.y / 2 + strength) : old.y,
                               old.z / 2 - knockback.z};
}

void sc_mover_teleport(sc_mover *mover, sc_xyz target, int32_t ticks) {
    mover->teleport_ticks = MAX(ticks, 0);
    mover->teleport_target = target;
    if (ticks <= 0)
        mover->position = target;
    mover->velocity = mover->stickiness = (sc_xyz){0};
    mover->fall_distance = 0;
    mover->jump_delay = mover->swim_grace_ticks = 0;
    mover->has_support = mover->has_knockback = false;
}
