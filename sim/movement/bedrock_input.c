// Turns a Bedrock client's input packet into the mover's states. Without a packet, it works out
// from the keys what a client would have sent.
//
// Unverified: Bedrock's captures cover walking, sprinting, jumping and still water. Sneaking, using
// an item, swimming and gliding rest on this project's tests alone.
#include "sim/movement/editions.h"

// These limit the input impulse while sneaking, and while eating or drinking.
#define SNEAK_IMPULSE 0.3
#define CONSUME_IMPULSE 0.1225

static uint32_t flags_from_keys(const sc_move_tick *tick, uint32_t keys) {
    const sc_mover *mover = tick->mover;
    bool sprints = sc_key_axis(keys, SC_KEY_FORWARD, SC_KEY_BACK) > 0 && !mover->is_hungry &&
                   !(keys & SC_KEY_CONSUME) && (mover->is_swimming || !(keys & SC_KEY_SNEAK)) &&
                   (mover->is_sprinting || ((keys & SC_KEY_SPRINT) && mover->blindness <= 0));
    bool swims = sprints && mover->is_in_water && (mover->is_swimming || mover->has_eyes_in_water);
    uint32_t flags = (sprints ? SC_START_SPRINTING : SC_STOP_SPRINTING) |
                     (swims ? SC_START_SWIMMING : SC_STOP_SWIMMING);
    if (keys & SC_KEY_JUMP)
        flags |= SC_START_JUMPING;
    if (keys & SC_KEY_SNEAK)
        flags |= SC_WANT_DOWN;
    if ((keys & ~mover->keys & SC_KEY_JUMP) && mover->has_elytra && !mover->is_on_ground)
        flags |= mover->is_gliding ? SC_STOP_GLIDING : SC_START_GLIDING;
    return flags;
}

// If a packet both starts and stops a state, stopping wins.
static bool apply_start_and_stop(bool state, uint32_t flags, sc_client_flag start,
                                 sc_client_flag stop) {
    return !(flags & stop) && (state || (flags & start));
}

static double clamp_impulse(double impulse, double limit) {
    return isnan(impulse) ? 0 : CLAMP(impulse, -limit, limit) * 0.98;
}

static void set_impulse(const sc_move_tick *tick, const sc_move_input *input) {
    sc_mover *mover = tick->mover;
    double limit = sc_holds_key(mover, SC_KEY_CONSUME) ? CONSUME_IMPULSE : 1;
    if (mover->is_sneaking)
        limit *= sc_clamp(SNEAK_IMPULSE + 0.15 * mover->swift_sneak, 0, 1);
    if (input->has_packet) {
        limit = tick->options->unclamped_impulse ? 1 : limit;
        mover->left = clamp_impulse(input->left, limit);
        mover->forward = clamp_impulse(input->forward, limit);
        return;
    }
    int left = sc_key_axis(mover->keys, SC_KEY_LEFT, SC_KEY_RIGHT),
        forward = sc_key_axis(mover->keys, SC_KEY_FORWARD, SC_KEY_BACK);
    double part = (left && forward ? M_SQRT1_2 : 1) * limit * 0.98;
    mover->left = left * part;
    mover->forward = forward * part;
}

void sc_bedrock_read_input(sc_move_tick *tick, const sc_move_input *input) {
    sc_mover *mover = tick->mover;
    uint32_t flags = input->has_packet ? input->flags : flags_from_keys(tick, input->keys);
    mover->flags = flags;
    mover->keys = input->keys;
    mover->swim_amount = CLAMP(mover->swim_amount + (mover->is_swimming ? 0.1 : -0.1), 0, 1);
    mover->is_sprinting =
        apply_start_and_stop(mover->is_sprinting, flags, SC_START_SPRINTING, SC_STOP_SPRINTING);
    mover->is_swimming =
        apply_start_and_stop(mover->is_swimming, flags, SC_START_SWIMMING, SC_STOP_SWIMMING);
    mover->is_gliding =
        apply_start_and_stop(mover->is_gliding, flags, SC_START_GLIDING, SC_STOP_GLIDING);
    mover->is_sneaking = (flags & SC_START_SNEAKING) ||
                         (sc_holds_key(mover, SC_KEY_SNEAK) && !(flags & SC_STOP_SNEAKING)) ||
                         (mover->pose == SC_CROUCHING && !sc_pose_fits(tick, SC_STANDING));
    if (flags & SC_STOP_GLIDING)
        mover->rocket_ticks = 0;
    if (!sc_holds_key(mover, SC_KEY_JUMP))
        mover->jump_delay = 0;
    set_impulse(tick, input);
}
