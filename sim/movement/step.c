// The part of a movement tick that both editions share: deciding whether the tick can be simulated,
// running the edition's rules, and comparing the result with what the client reported.
#include "sim/movement/editions.h"

// This is past the world border, and well within an int.
#define MAX_COORDINATE 3.2e7

static bool is_in_the_world(sc_vec pos) {
    return fabs(pos.x) <= MAX_COORDINATE && fabs(pos.y) <= MAX_COORDINATE &&
           fabs(pos.z) <= MAX_COORDINATE;
}

static bool can_simulate(const sc_move_tick *tick) {
    const sc_mover *mover = tick->mover;
    return !mover->is_flying && is_in_the_world(tick->pos) && isfinite(mover->yaw) &&
           isfinite(mover->pitch) &&
           (tick->options->edition == SC_JAVA || tick->world->liquid ||
            !tick->options->require_liquid_layer);
}

static bool is_loaded(const sc_move_tick *tick) {
    sc_chunk_pos chunk = sc_chunk_of(sc_pos_at(tick->pos));
    return !tick->world->is_loaded ||
           tick->world->is_loaded(tick->world->context, chunk.x, chunk.z);
}

static sc_move_outcome choose_outcome(const sc_move_tick *tick) {
    if (tick->mover->teleport_ticks > 0)
        return SC_TELEPORTED;
    if (!can_simulate(tick))
        return SC_UNRELIABLE;
    if (!is_loaded(tick))
        return SC_UNLOADED;
    if (tick->mover->is_immobile)
        return SC_IMMOBILE;
    return SC_MOVED;
}

// A teleport that takes several ticks covers an equal part of the way in each.
static void continue_teleport(sc_move_tick *tick) {
    sc_vec target = sc_vec_from(tick->mover->teleport_target);
    int32_t left = tick->mover->teleport_ticks--;
    sc_vec part = sc_vec_scale(sc_vec_subtract(target, tick->pos), 1.0 / left);
    tick->pos = left == 1 ? target : sc_vec_add(tick->pos, part);
}

// In a tick that these rules cannot simulate, the mover takes what the client reported.
static void accept_report(sc_move_tick *tick) {
    const sc_move_report *report = tick->report;
    if (report->has_position && is_in_the_world(sc_vec_from(report->position))) {
        tick->pos = sc_vec_from(report->position);
        tick->mover->has_support = false;
    }
    if (report->has_velocity && sc_vec_is_finite(sc_vec_from(report->velocity)))
        tick->velocity = sc_vec_from(report->velocity);
    tick->mover->is_on_ground &= !tick->mover->is_flying;
}

static void simulate(sc_move_tick *tick, const sc_move_input *input) {
    sc_mover *mover = tick->mover;
    if (mover->has_knockback)
        tick->velocity = sc_vec_from(mover->knockback);
    if (tick->options->edition != SC_JAVA) {
        if (input)
            sc_bedrock_read_input(tick, input);
        sc_bedrock_travel(tick);
        return;
    }
    sc_vec from = tick->pos;
    sc_java_base_tick(tick);
    if (input)
        sc_java_read_keys(tick, input->keys);
    sc_java_travel(tick);
    sc_java_apply_block_effects(tick, from);
    sc_java_update_pose(tick);
}

static void count_down(int32_t *ticks) {
    if (*ticks > 0)
        (*ticks)--;
}

static void count_timers_down(sc_mover *mover) {
    if (mover->dolphin_ticks == 1)
        mover->swim_multiplier = 0;
    count_down(&mover->dolphin_ticks);
    count_down(&mover->rocket_ticks);
    count_down(&mover->jump_delay);
    count_down(&mover->double_tap_ticks);
}

// Sets `delta` to the difference. A threshold of 0 turns the test off, and a report that is not a
// number is past any other.
static bool exceeds_threshold(sc_vec own, sc_xyz reported, double threshold, sc_xyz *delta) {
    sc_vec difference = sc_vec_subtract(own, sc_vec_from(reported));
    *delta = sc_xyz_from(difference);
    return threshold > 0 && !(sqrt(sc_vec_length_squared(difference)) <= threshold);
}

static sc_move_result result_of(const sc_move_tick *tick, sc_move_outcome outcome) {
    const sc_mover *mover = tick->mover;
    const sc_move_options *options = tick->options;
    const sc_move_report *report = tick->report;
    sc_move_result result = {.outcome = outcome,
                             .position = sc_xyz_from(tick->pos),
                             .velocity = sc_xyz_from(tick->velocity),
                             .movement = sc_xyz_from(tick->moved),
                             .hit_x = mover->hit_x,
                             .hit_y = mover->hit_y,
                             .hit_z = mover->hit_z,
                             .is_on_ground = mover->is_on_ground,
                             .landed_from = tick->landed_from};
    bool position_is_off = report->has_position &&
                           exceeds_threshold(tick->pos, report->position,
                                             options->position_threshold, &result.position_delta);
    bool velocity_is_off = report->has_velocity &&
                           exceeds_threshold(tick->velocity, report->velocity,
                                             options->velocity_threshold, &result.velocity_delta);
    result.needs_correction =
        options->mode != SC_PASSIVE &&
        (position_is_off || (velocity_is_off && options->mode != SC_PERMISSIVE));
    return result;
}

static sc_move_result step(const sc_rule_tags *tags, sc_mover *mover, const sc_move_input *input,
                           const sc_move_report *report, const sc_move_options *options,
                           const sc_move_world *world) {
    sc_move_tick tick;
    sc_move_tick_begin(&tick, mover, options, world);
    tick.view.tags = tags;
    if (report)
        tick.report = report;
    sc_move_outcome outcome = choose_outcome(&tick);
    if (outcome == SC_MOVED)
        simulate(&tick, input);
    else if (input && options->edition != SC_JAVA && is_in_the_world(tick.pos))
        sc_bedrock_read_input(&tick, input); // a packet says only once that a state began
    if (tick.is_unreliable)
        outcome = SC_UNRELIABLE;
    if (outcome == SC_UNRELIABLE)
        accept_report(&tick);
    else if (outcome == SC_TELEPORTED)
        continue_teleport(&tick);
    else if (outcome != SC_MOVED)
        tick.velocity = (sc_vec){0};
    if (outcome != SC_MOVED)
        mover->swim_grace_ticks = 0;
    mover->has_knockback = false;
    sc_move_tick_end(&tick);
    return result_of(&tick, outcome);
}

sc_move_result sc_mover_step_with_tags(const sc_rule_tags *tags, sc_mover *mover,
                                       const sc_move_input *input, const sc_move_options *options,
                                       const sc_move_world *world) {
    // A yaw or pitch that is not finite is ignored, so that a client gains nothing by sending one.
    if (isfinite(input->yaw) && isfinite(input->pitch)) {
        mover->yaw = input->yaw;
        mover->pitch = CLAMP(input->pitch, -90, 90);
    }
    sc_move_result result = step(tags, mover, input, &input->report, options, world);
    count_timers_down(mover);
    return result;
}

sc_move_result sc_mover_step(sc_mover *mover, const sc_move_input *input,
                             const sc_move_options *options, const sc_move_world *world) {
    return sc_mover_step_with_tags(NULL, mover, input, options, world);
}

sc_move_result sc_mover_step_state(sc_mover *mover, const sc_move_report *report,
                                   const sc_move_options *options, const sc_move_world *world) {
    return step(NULL, mover, NULL, report, options, world);
}

sc_xyz sc_mover_shove(sc_mover *mover, sc_xyz by, const sc_move_options *options,
                      const sc_move_world *world) {
    sc_move_tick tick;
    sc_move_tick_begin(&tick, mover, options, world);
    if (is_in_the_world(tick.pos) && sc_check_move_length(&tick, sc_vec_from(by)))
        sc_java_move_by(&tick, sc_vec_from(by));
    sc_move_tick_end(&tick);
    return sc_xyz_from(tick.moved);
}
