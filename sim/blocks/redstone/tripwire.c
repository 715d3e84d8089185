// String, and the hooks that a whole line of it joins and powers.
#include "sim/blocks/families.h"

enum { REACH = 42, RECHECK_TICKS = 10 };

typedef enum { SURVEY_QUIETLY, SURVEY, SURVEY_WITHOUT_HOOK } survey_kind;

// The string that caused a survey, as the hook should take it to be.
typedef struct {
    int distance; // 0 for none
    sc_state state;
} tug;

static void announce_hook(sc_level *level, sc_pos pos, sc_direction facing) {
    sc_update_neighbours(level, pos, SC_BLOCK_TRIPWIRE_HOOK);
    sc_update_neighbours(level, sc_step(pos, sc_opposite(facing)), SC_BLOCK_TRIPWIRE_HOOK);
}

static void survey(sc_level *level, sc_pos pos, sc_state hook, survey_kind kind, tug cause) {
    sc_direction facing = sc_facing(hook);
    sc_state line[REACH] = {0};
    bool is_taut = kind != SURVEY_WITHOUT_HOOK, is_tripped = false;
    int far_end = 0;
    for (int i = 1; i < REACH; i++) {
        sc_state state = sc_get_block(level, sc_step_by(pos, facing, i));
        if (sc_same_block(state, hook)) {
            far_end = sc_facing(state) == sc_opposite(facing) ? i : 0;
            break;
        }
        line[i] = i == cause.distance                     ? cause.state
                  : sc_state_is(state, SC_BLOCK_TRIPWIRE) ? state
                                                          : SC_AIR;
        bool is_armed = !sc_state_test(line[i], SC_PROPERTY_DISARMED);
        is_tripped |= is_armed && sc_is_on(line[i]);
        is_taut &= line[i] != SC_AIR && (is_armed || i != cause.distance);
        if (i == cause.distance)
            sc_schedule_block(level, pos, hook, RECHECK_TICKS);
    }
    is_taut &= far_end > 1;
    sc_state changed =
        sc_switched(sc_state_with_flag(hook, SC_PROPERTY_ATTACHED, is_taut), is_taut && is_tripped);
    if (far_end > 0) {
        sc_set_block(level, sc_step_by(pos, facing, far_end),
                     sc_state_facing(changed, sc_opposite(facing)), SC_TELL_NEIGHBOURS);
        announce_hook(level, sc_step_by(pos, facing, far_end), sc_opposite(facing));
    }
    if (kind != SURVEY_WITHOUT_HOOK)
        sc_set_block(level, pos, changed, SC_TELL_NEIGHBOURS);
    if (kind == SURVEY)
        announce_hook(level, pos, facing);
    for (int i = 1; i < far_end && is_taut != sc_state_test(hook, SC_PROPERTY_ATTACHED); i++) {
        sc_pos at = sc_step_by(pos, facing, i);
        if (line[i] != SC_AIR && sc_has_property(sc_get_block(level, at), SC_PROPERTY_ATTACHED))
            sc_set_block(level, at, sc_state_with_flag(line[i], SC_PROPERTY_ATTACHED, is_taut),
                         SC_TELL_NEIGHBOURS);
    }
}

static bool hook_survives(sc_view *view, sc_pos pos, sc_state state) {
    return sc_rests_on(view, pos, sc_opposite(sc_facing(state)));
}

static sc_state update_hook_shape(sc_view *view, sc_shape_change change) {
    return sc_opposite(change.toward) != sc_facing(change.state) ||
                   hook_survives(view, change.pos, change.state)
               ? change.state
               : SC_AIR;
}

static void tick_hook(sc_level *level, sc_pos pos, sc_state state) {
    survey(level, pos, state, SURVEY, (tug){0});
}

static void hook_placed(sc_level *level, sc_pos pos, sc_state state) {
    survey(level, pos, state, SURVEY_QUIETLY, (tug){0});
}

static void hook_removed(sc_level *level, sc_pos pos, sc_state old, bool moved) {
    if (!moved && (sc_is_on(old) || sc_state_test(old, SC_PROPERTY_ATTACHED)))
        survey(level, pos, old, SURVEY_WITHOUT_HOOK, (tug){0});
    if (!moved && sc_is_on(old))
        announce_hook(level, pos, sc_facing(old));
}

static bool hook_faces(sc_state state, sc_direction facing) {
    return sc_state_is(state, SC_BLOCK_TRIPWIRE_HOOK) && sc_facing(state) == facing;
}

// One end of each line is enough, since a survey sets both.
static void tug_hooks(sc_level *level, sc_pos pos, sc_state state) {
    for (sc_direction side = SC_SOUTH; side <= SC_WEST; side++) {
        int distance = 1;
        while (distance < REACH - 1 &&
               sc_same_block(sc_get_block(level, sc_step_by(pos, side, distance)), state))
            distance++;
        sc_pos end = sc_step_by(pos, side, distance);
        if (hook_faces(sc_get_block(level, end), sc_opposite(side)))
            survey(level, end, sc_get_block(level, end), SURVEY, (tug){distance, state});
    }
}

static sc_state update_string_shape(sc_view *view, sc_shape_change change) {
    return sc_state_with_flag(change.state, sc_side_property(change.toward),
                              sc_same_block(change.neighbour, change.state) ||
                                  hook_faces(change.neighbour, sc_opposite(change.toward)));
}

static void string_placed(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    if (!sc_same_block(state, old))
        tug_hooks(level, pos, state);
}

static void string_removed(sc_level *level, sc_pos pos, sc_state old, bool moved) {
    if (!moved)
        tug_hooks(level, pos, sc_switched(old, true));
}

static sc_box string_box(sc_pos pos, sc_state state) {
    return sc_state_test(state, SC_PROPERTY_ATTACHED) ? sc_column_box(pos, 16, 1, 2.5)
                                                      : sc_column_box(pos, 16, 0, 8);
}

static void set_tripped(sc_level *level, sc_pos pos, sc_state state, bool is_tripped) {
    if (is_tripped != sc_is_on(state)) {
        sc_set_block(level, pos, sc_switched(state, is_tripped), SC_TELL_NEIGHBOURS);
        tug_hooks(level, pos, sc_switched(state, is_tripped));
    }
    sc_schedule_block(level, pos, state, is_tripped ? RECHECK_TICKS : 0);
}

static bool trips(const sc_entity *entity) {
    return !sc_entity_is_ghostly(entity) && entity->type != SC_ENTITY_BAT;
}

static void string_touched(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                           bool is_there) {
    sc_box swept = entity->collision.path.is_set
                       ? sc_box_sweep(entity->box, sc_vec_subtract(entity->collision.path.from,
                                                                   entity->collision.path.to))
                       : entity->box;
    if (!sc_is_on(state) && trips(entity) && sc_boxes_meet(swept, string_box(pos, state)) &&
        !sc_has_tick(level, pos, state))
        set_tripped(level, pos, state, true);
}

static void tick_string(sc_level *level, sc_pos pos, sc_state state) {
    bool is_tripped = false;
    SC_EACH_ENTITY (entity, level, string_box(pos, state)) {
        is_tripped |= trips(entity);
    }
    if (sc_is_on(state))
        set_tripped(level, pos, state, is_tripped);
}

const sc_block_rules sc_tripwire_hook_rules = {.removed = hook_removed,
                                               .update_shape = update_hook_shape,
                                               .can_survive = hook_survives,
                                               .tick = tick_hook,
                                               .set_placed_by = hook_placed};
const sc_block_rules sc_tripwire_rules = {.placed = string_placed,
                                          .removed = string_removed,
                                          .update_shape = update_string_shape,
                                          .tick = tick_string,
                                          .touched = string_touched};
