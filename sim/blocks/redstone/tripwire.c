// Tripwire and tripwire hooks. Two hooks that face each other are attached when an unbroken line of
// tripwire joins them, and give power while an entity touches any of it. All of that is decided by
// scanning the line from one hook, which the game calls calculateState.
//
// Unverified: a recording checks how a line is attached and tripped, but none how it is broken.
#include "sim/blocks/families.h"

// The length counts both hooks, so a line has at most 40 blocks of tripwire.
enum { MAX_LINE_LENGTH = 42, RECHECK_TICKS = 10 };

// What a scan does with the hook that it starts from: sets it, sets it and updates around it, or
// leaves it alone because it has gone.
typedef enum { SCAN_WITHOUT_UPDATES, SCAN_WITH_UPDATES, SCAN_FOR_REMOVED_HOOK } scan_kind;

// The tripwire whose change caused a scan. The scan uses this state instead of the level's, where
// the tripwire may already be gone.
typedef struct {
    int distance; // from the hook, or 0 if no tripwire caused the scan
    sc_state state;
} changed_wire;

static void update_around_hook(sc_level *level, sc_pos pos, sc_direction facing) {
    sc_update_neighbours(level, pos, SC_BLOCK_TRIPWIRE_HOOK);
    sc_update_neighbours(level, sc_step(pos, sc_opposite(facing)), SC_BLOCK_TRIPWIRE_HOOK);
}

// Plays the sound and posts the game event of a hook's change. A change of power comes before one
// of being attached.
static void announce(sc_level *level, sc_pos pos, sc_state old, sc_state changed) {
    bool is_powered = sc_state_is_powered(changed),
         is_attached = sc_state_test(changed, SC_PROPERTY_ATTACHED);
    sc_game_event_type event;
    if (is_powered != sc_state_is_powered(old)) {
        sc_block_sound(level, pos, NULL,
                       is_powered ? "block.tripwire.click_on" : "block.tripwire.click_off", 0.4F,
                       is_powered ? 0.6F : 0.5F);
        event = is_powered ? SC_GAME_EVENT_BLOCK_ACTIVATE : SC_GAME_EVENT_BLOCK_DEACTIVATE;
    } else if (is_attached != sc_state_test(old, SC_PROPERTY_ATTACHED)) {
        float pitch = is_attached ? 0.7F : 1.2F / (sc_random_float(&level->random) * 0.2F + 0.9F);
        sc_block_sound(level, pos, NULL,
                       is_attached ? "block.tripwire.attach" : "block.tripwire.detach", 0.4F,
                       pitch);
        event = is_attached ? SC_GAME_EVENT_BLOCK_ATTACH : SC_GAME_EVENT_BLOCK_DETACH;
    } else {
        return;
    }
    sc_block_game_event(level, event, pos, NULL, SC_AIR);
}

static void hook_removed(sc_level *level, sc_pos pos, sc_state old, bool moved);

// Looks along the line for the opposite hook. Then sets both hooks, the far one first, and last the
// `attached` property of the tripwire between them.
static void scan_line(sc_level *level, sc_pos pos, sc_state hook, scan_kind kind,
                      changed_wire cause) {
    sc_direction facing = sc_facing(hook);
    sc_state line[MAX_LINE_LENGTH] = {0};
    bool is_attached = kind != SCAN_FOR_REMOVED_HOOK, is_tripped = false;
    int far_end = 0;
    for (int i = 1; i < MAX_LINE_LENGTH; i++) {
        sc_state state = sc_get_block(level, sc_step_by(pos, facing, i));
        if (sc_same_block(state, hook)) {
            far_end = sc_facing(state) == sc_opposite(facing) ? i : 0;
            break;
        }
        if (i == cause.distance)
            line[i] = cause.state;
        else
            line[i] = sc_state_is(state, SC_BLOCK_TRIPWIRE) ? state : SC_AIR;
        bool is_armed = !sc_state_test(line[i], SC_PROPERTY_DISARMED);
        is_tripped |= is_armed && sc_state_is_powered(line[i]);
        is_attached &= line[i] != SC_AIR && (is_armed || i != cause.distance);
        if (i == cause.distance)
            sc_schedule_block(level, pos, hook, RECHECK_TICKS);
    }
    is_attached &= far_end > 1;
    sc_state changed = sc_state_with_powered(
        sc_state_with_flag(hook, SC_PROPERTY_ATTACHED, is_attached), is_attached && is_tripped);
    if (far_end > 0) {
        sc_set_block(level, sc_step_by(pos, facing, far_end),
                     sc_state_facing(changed, sc_opposite(facing)), SC_UPDATE_NEIGHBOURS);
        update_around_hook(level, sc_step_by(pos, facing, far_end), sc_opposite(facing));
        // The game gives up here if its own hook has gone, so the tripwire then stays as it is. The
        // state that it goes on with has the default facing.
        if (!sc_same_block(sc_get_block(level, pos), hook)) {
            hook_removed(level, pos, sc_state_facing(changed, SC_NORTH), false);
            return;
        }
        announce(level, sc_step_by(pos, facing, far_end), hook, changed);
    }
    announce(level, pos, hook, changed);
    if (kind != SCAN_FOR_REMOVED_HOOK)
        sc_set_block(level, pos, changed, SC_UPDATE_NEIGHBOURS);
    if (kind == SCAN_WITH_UPDATES)
        update_around_hook(level, pos, facing);
    if (is_attached == sc_state_test(hook, SC_PROPERTY_ATTACHED))
        return;
    for (int i = 1; i < far_end; i++) {
        sc_pos at = sc_step_by(pos, facing, i);
        if (line[i] != SC_AIR && sc_has_property(sc_get_block(level, at), SC_PROPERTY_ATTACHED))
            sc_set_block(level, at, sc_state_with_flag(line[i], SC_PROPERTY_ATTACHED, is_attached),
                         SC_UPDATE_NEIGHBOURS);
    }
}

static bool hook_survives(sc_view *view, sc_pos pos, sc_state state) {
    return sc_has_sturdy_support(view, pos, sc_opposite(sc_facing(state)));
}

static sc_state update_hook_shape(sc_view *view, sc_shape_change change) {
    return sc_opposite(change.toward) != sc_facing(change.state) ||
                   hook_survives(view, change.pos, change.state)
               ? change.state
               : SC_AIR;
}

static void tick_hook(sc_level *level, sc_pos pos, sc_state state) {
    scan_line(level, pos, state, SCAN_WITH_UPDATES, (changed_wire){0});
}

static void hook_placed(sc_level *level, sc_pos pos, sc_state state) {
    scan_line(level, pos, state, SCAN_WITHOUT_UPDATES, (changed_wire){0});
}

static void hook_removed(sc_level *level, sc_pos pos, sc_state old, bool moved) {
    if (!moved && (sc_state_is_powered(old) || sc_state_test(old, SC_PROPERTY_ATTACHED)))
        scan_line(level, pos, old, SCAN_FOR_REMOVED_HOOK, (changed_wire){0});
    if (!moved && sc_state_is_powered(old))
        update_around_hook(level, pos, sc_facing(old));
}

static bool hook_faces(sc_state state, sc_direction facing) {
    return sc_state_is(state, SC_BLOCK_TRIPWIRE_HOOK) && sc_facing(state) == facing;
}

// Looks south and west for a hook. One end of each line is enough, since a scan sets both.
static void notify_hooks(sc_level *level, sc_pos pos, sc_state state) {
    for (sc_direction side = SC_SOUTH; side <= SC_WEST; side++) {
        int distance = 1;
        while (distance < MAX_LINE_LENGTH - 1 &&
               sc_same_block(sc_get_block(level, sc_step_by(pos, side, distance)), state))
            distance++;
        sc_pos end = sc_step_by(pos, side, distance);
        if (hook_faces(sc_get_block(level, end), sc_opposite(side)))
            scan_line(level, end, sc_get_block(level, end), SCAN_WITH_UPDATES,
                      (changed_wire){distance, state});
    }
}

static sc_state update_wire_shape(sc_view *view, sc_shape_change change) {
    return sc_state_with_flag(change.state, sc_side_property(change.toward),
                              sc_same_block(change.neighbour, change.state) ||
                                  hook_faces(change.neighbour, sc_opposite(change.toward)));
}

static void wire_placed(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    if (!sc_same_block(state, old))
        notify_hooks(level, pos, state);
}

// Breaking tripwire trips it, unless shears have disarmed it.
static void wire_removed(sc_level *level, sc_pos pos, sc_state old, bool moved) {
    if (!moved)
        notify_hooks(level, pos, sc_state_with_powered(old, true));
}

// Attached tripwire is a thin layer just above the ground, and loose tripwire is half a block high.
static sc_box wire_box(sc_pos pos, sc_state state) {
    return sc_state_test(state, SC_PROPERTY_ATTACHED) ? sc_column_box(pos, 16, 1, 2.5)
                                                      : sc_column_box(pos, 16, 0, 8);
}

static void set_tripped(sc_level *level, sc_pos pos, sc_state state, bool is_tripped) {
    if (is_tripped != sc_state_is_powered(state)) {
        sc_set_block(level, pos, sc_state_with_powered(state, is_tripped), SC_UPDATE_NEIGHBOURS);
        notify_hooks(level, pos, sc_state_with_powered(state, is_tripped));
    }
    int32_t rest_ticks = sc_view_has_change(&level->view, SC_TRIPWIRE_RESTS_A_TICK) ? 1 : 0;
    sc_schedule_block(level, pos, state, is_tripped ? RECHECK_TICKS : rest_ticks);
}

static bool trips(const sc_entity *entity) {
    return !sc_entity_is_intangible(entity) && entity->type != SC_ENTITY_BAT;
}

// The test uses the whole box that the entity swept in its move, so a fast one cannot skip the
// wire.
static void wire_touched(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                         bool is_there) {
    sc_box swept = entity->collision.path.is_set
                       ? sc_box_sweep(entity->box, sc_vec_subtract(entity->collision.path.from,
                                                                   entity->collision.path.to))
                       : entity->box;
    if (!sc_state_is_powered(state) && trips(entity) &&
        sc_boxes_intersect(swept, wire_box(pos, state)) && !sc_has_tick(level, pos, state))
        set_tripped(level, pos, state, true);
}

// Tripped wire checks every ten ticks whether an entity is still in it.
static void tick_wire(sc_level *level, sc_pos pos, sc_state state) {
    bool is_tripped = false;
    SC_EACH_ENTITY (entity, level, wire_box(pos, state)) {
        is_tripped |= trips(entity);
    }
    if (sc_state_is_powered(state))
        set_tripped(level, pos, state, is_tripped);
}

const sc_block_rules sc_tripwire_hook_rules = {.affect_neighbours_after_removal = hook_removed,
                                               .update_shape = update_hook_shape,
                                               .can_survive = hook_survives,
                                               .tick = tick_hook,
                                               .set_placed_by = hook_placed};
const sc_block_rules sc_tripwire_rules = {.on_place = wire_placed,
                                          .affect_neighbours_after_removal = wire_removed,
                                          .update_shape = update_wire_shape,
                                          .tick = tick_wire,
                                          .entity_inside = wire_touched};
