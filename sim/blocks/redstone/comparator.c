// A comparator weighs what is behind it against its sides, and keeps its output in a block entity.
#include "sim/blocks/redstone/diode.h"

enum { COMPARE, SUBTRACT };
enum { DELAY_TICKS = 2, NO_READING = -1 };

typedef struct {
    int output;
    bool is_on;
} verdict;

static int read_block(sc_level *level, sc_pos pos, sc_direction side) {
    sc_state state = sc_get_block(level, pos);
    return sc_state_has(state, SC_HAS_ANALOG_OUTPUT)
               ? sc_rules_of(level, state)->analog(level, pos, state, side)
               : NO_READING;
}

// Only a frame that hangs on the conductor counts, and only if it is alone.
static int read_frame(sc_level *level, sc_pos pos, sc_direction facing) {
    int reading = NO_READING, frames = 0;
    SC_EACH_ENTITY (entity, level, sc_box_of_block(pos)) {
        bool is_frame =
            entity->type == SC_ENTITY_ITEM_FRAME || entity->type == SC_ENTITY_GLOW_ITEM_FRAME;
        if (!is_frame || sc_nbt_integer(entity->rest, "Facing", SC_DOWN) != facing ||
            !sc_pos_equal(sc_pos_at(entity->pos), pos))
            continue;
        frames++;
        reading = sc_nbt_child(entity->rest, "Item")
                      ? (int)(sc_nbt_integer(entity->rest, "ItemRotation", 0) & 7) + 1
                      : 0;
    }
    return frames == 1 ? reading : NO_READING;
}

static int rear_input(sc_level *level, sc_pos pos, sc_state state) {
    sc_direction facing = sc_facing(state);
    sc_pos behind = sc_step(pos, facing), beyond = sc_step(behind, facing);
    int reading = read_block(level, behind, sc_opposite(facing));
    if (reading != NO_READING)
        return reading;
    int power = sc_diode_input(level, pos, state);
    if (power >= SC_FULL_POWER || !sc_state_has(sc_get_block(level, behind), SC_IS_CONDUCTOR))
        return power;
    int frame = read_frame(level, beyond, facing),
        block = read_block(level, beyond, sc_opposite(facing));
    return MAX(frame, block) == NO_READING ? power : MAX(frame, block);
}

static int side_input(sc_level *level, sc_pos pos, sc_direction side) {
    sc_state neighbour = sc_get_beside(level, pos, side);
    if (sc_state_is(neighbour, SC_BLOCK_REDSTONE_BLOCK) ||
        sc_family_of(neighbour) == SC_FAMILY_REDSTONE_WIRE)
        return sc_state_traits[neighbour].signal;
    return sc_strong_signal(level, sc_step(pos, side), neighbour, side);
}

static verdict weigh(sc_level *level, sc_pos pos, sc_state state) {
    int rear = rear_input(level, pos, state),
        right = side_input(level, pos, sc_clockwise(sc_facing(state))),
        left = side_input(level, pos, sc_anticlockwise(sc_facing(state))), side = MAX(left, right);
    int output = side > rear                                         ? 0
                 : sc_state_get(state, SC_PROPERTY_MODE) == SUBTRACT ? rear - side
                                                                     : rear;
    return (verdict){output, output > 0};
}

static int give_signal(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    const sc_block_entity *entity = sc_find_block_entity(level, pos);
    return entity ? entity->output : 0;
}

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    if (!sc_diode_stays(level, pos, state) || sc_ticks_now(level, pos, state))
        return;
    verdict now = weigh(level, pos, state);
    if (now.output != give_signal(level, pos, state, SC_UP) || now.is_on != sc_is_on(state))
        sc_schedule_tick(level, SC_BLOCK_TICKS, pos, SC_BLOCK_COMPARATOR, DELAY_TICKS,
                         sc_feeds_a_diode(level, pos, state) ? SC_HIGH : SC_NORMAL);
}

static void refresh(sc_level *level, sc_pos pos, sc_state state) {
    verdict now = weigh(level, pos, state);
    sc_block_entity *entity = sc_block_entity_at(level, pos);
    if (entity->output == now.output && sc_state_get(state, SC_PROPERTY_MODE) == SUBTRACT)
        return;
    entity->output = now.output;
    sc_level_touch(level, entity->home);
    if (now.is_on != sc_is_on(state))
        sc_set_block(level, pos, sc_switched(state, now.is_on), 0);
    sc_update_output(level, pos, state);
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    return change.toward != SC_DOWN || sc_holds(sc_changed_support(view, change), SC_HOLDS_ON_RIM)
               ? change.state
               : SC_AIR;
}

static bool use(sc_level *level, const sc_click *click, sc_state state) {
    state = sc_state_with(state, SC_PROPERTY_MODE, !sc_state_get(state, SC_PROPERTY_MODE));
    sc_set_block(level, click->pos, state, 0);
    if (sc_same_block(sc_get_block(level, click->pos), state))
        refresh(level, click->pos, state);
    return true;
}

static void set_placed_by(sc_level *level, sc_pos pos, sc_state state) {
    if (weigh(level, pos, state).is_on)
        sc_schedule_block(level, pos, state, 1);
}

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    sc_field_int(codec, "OutputSignal", SC_NBT_INT, &entity->output);
}

const sc_block_rules sc_comparator_rules = {.placed = sc_diode_placed,
                                            .removed = sc_diode_removed,
                                            .neighbour_changed = neighbour_changed,
                                            .ignores_repeated_update = true,
                                            .update_shape = update_shape,
                                            .can_survive = sc_diode_survives,
                                            .tick = refresh,
                                            .signal = give_signal,
                                            .use = use,
                                            .set_placed_by = set_placed_by,
                                            .fields = fields};
