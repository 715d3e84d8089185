// A comparator sets its rear input against the stronger of its two side inputs. In compare mode it
// passes the rear signal on unless a side is stronger, and in subtract mode it gives the
// difference. The rear input may be the analog output of a block, such as a container's fullness.
// The output's strength is kept in a block entity, since the state only says whether it is on.
#include "sim/blocks/redstone/diode.h"
#include "sim/level/attached_entities.h"

// The values of `mode`.
enum { COMPARE, SUBTRACT };
enum { DELAY_TICKS = 2, NO_READING = -1 };

typedef struct {
    int output;
    bool is_on;
} comparison;

static int analog_output_at(sc_level *level, sc_pos pos, sc_direction side) {
    sc_state state = sc_get_block(level, pos);
    return sc_state_has(state, SC_HAS_ANALOG_OUTPUT)
               ? sc_rules_of(level, state)->analog_output(level, pos, state, side)
               : NO_READING;
}

// An item frame gives 1 to 8 by its item's rotation. It counts only if it hangs on the conductor
// behind the comparator, and is the only one that does.
static int item_frame_output(sc_level *level, sc_pos pos, sc_direction facing) {
    int reading = NO_READING, frames = 0;
    SC_EACH_ENTITY (entity, level, sc_box_of_block(pos)) {
        const sc_attached_state *frame =
            entity->kind == SC_KIND_ITEM_FRAME ? sc_as_attached(entity) : NULL;
        if (!frame || frame->facing != facing)
            continue;
        frames++;
        reading = frame->item.count ? MAX(frame->rotation + 1, 0) : 0;
    }
    return frames == 1 ? reading : NO_READING;
}

// An analog output directly behind replaces any power from there. One that lies beyond a conductor
// does so too, unless that conductor already gives full power.
static int rear_input(sc_level *level, sc_pos pos, sc_state state) {
    sc_direction facing = sc_facing(state);
    sc_pos behind = sc_step(pos, facing), beyond = sc_step(behind, facing);
    int reading = analog_output_at(level, behind, sc_opposite(facing));
    if (reading != NO_READING)
        return reading;
    int power = sc_diode_input(level, pos, state);
    if (power >= SC_FULL_POWER || !sc_state_has(sc_get_block(level, behind), SC_IS_CONDUCTOR))
        return power;
    int frame = item_frame_output(level, beyond, facing),
        block = analog_output_at(level, beyond, sc_opposite(facing));
    return MAX(frame, block) == NO_READING ? power : MAX(frame, block);
}

// A side takes only a redstone block, redstone wire, or strong power straight from a component. A
// powered conductor gives it nothing.
static int side_input(sc_level *level, sc_pos pos, sc_direction side) {
    sc_state neighbour = sc_get_beside(level, pos, side);
    if (sc_state_is(neighbour, SC_BLOCK_REDSTONE_BLOCK) ||
        sc_family_of(neighbour) == SC_FAMILY_REDSTONE_WIRE)
        return sc_state_traits[neighbour].signal;
    return sc_strong_signal(level, sc_step(pos, side), neighbour, side);
}

static comparison compare(sc_level *level, sc_pos pos, sc_state state) {
    int rear = rear_input(level, pos, state),
        right = side_input(level, pos, sc_clockwise(sc_facing(state))),
        left = side_input(level, pos, sc_anticlockwise(sc_facing(state))), side = MAX(left, right);
    if (side > rear)
        return (comparison){0, false};
    int output = sc_state_get(state, SC_PROPERTY_MODE) == SUBTRACT ? rear - side : rear;
    return (comparison){output, output > 0};
}

int sc_comparator_output(sc_level *level, sc_pos pos, sc_state state) {
    return compare(level, pos, state).output;
}

static int output_signal(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    const sc_block_entity *entity = sc_find_block_entity(level, pos);
    return entity ? entity->output : 0;
}

// A comparator's tick has normal priority, and so comes after those of repeaters, unless it faces
// into another diode.
static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    if (!sc_diode_check_support(level, pos, state) || sc_will_tick_this_tick(level, pos, state))
        return;
    comparison result = compare(level, pos, state);
    if (result.output != output_signal(level, pos, state, SC_UP) ||
        result.is_on != sc_state_is_powered(state))
        sc_schedule_tick(level, SC_BLOCK_TICKS, pos, SC_BLOCK_COMPARATOR, DELAY_TICKS,
                         sc_diode_should_prioritise(level, pos, state) ? SC_TICK_PRIORITY_HIGH
                                                                       : SC_TICK_PRIORITY_NORMAL);
}

// In compare mode the block in front is updated even if the output has not changed.
static void refresh_output(sc_level *level, sc_pos pos, sc_state state) {
    comparison result = compare(level, pos, state);
    sc_block_entity *entity = sc_block_entity_at(level, pos);
    if (entity->output == result.output && sc_state_get(state, SC_PROPERTY_MODE) == SUBTRACT)
        return;
    entity->output = result.output;
    sc_mark_chunk_dirty(level, entity->live_chunk);
    if (result.is_on != sc_state_is_powered(state))
        sc_set_block(level, pos, sc_state_with_powered(state, result.is_on), 0);
    sc_update_neighbours_in_front(level, pos, state);
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    return change.toward != SC_DOWN ||
                   sc_has_support_type(sc_changed_support(view, change), SC_SUPPORT_RIGID_UP)
               ? change.state
               : SC_AIR;
}

static bool use(sc_level *level, const sc_click *click, sc_state state) {
    if (!sc_may_build(click))
        return false;
    state = sc_state_with(state, SC_PROPERTY_MODE, !sc_state_get(state, SC_PROPERTY_MODE));
    sc_block_sound(level, click->pos, click->player, "block.comparator.click", 0.3F,
                   sc_state_get(state, SC_PROPERTY_MODE) == SUBTRACT ? 0.55F : 0.5F);
    sc_set_block(level, click->pos, state, 0);
    if (sc_same_block(sc_get_block(level, click->pos), state))
        refresh_output(level, click->pos, state);
    return true;
}

static void set_placed_by(sc_level *level, sc_pos pos, sc_state state) {
    if (compare(level, pos, state).is_on)
        sc_schedule_block(level, pos, state, 1);
}

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    sc_field_int(codec, "OutputSignal", SC_NBT_INT, &entity->output);
}

const sc_block_rules sc_comparator_rules = {.on_place = sc_diode_placed,
                                            .affect_neighbours_after_removal = sc_diode_removed,
                                            .neighbour_changed = neighbour_changed,
                                            .ignores_repeated_update = true,
                                            .update_shape = update_shape,
                                            .can_survive = sc_diode_survives,
                                            .tick = refresh_output,
                                            .signal = output_signal,
                                            .use = use,
                                            .set_placed_by = set_placed_by,
                                            .block_entity_fields = fields};
