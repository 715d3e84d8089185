// A sculk sensor gives power for a vibration: the more, the nearer its source was. A comparator
// reads the vibration's frequency. A calibrated sensor hears twice as far, is active for less time,
// and hears only the frequency that equals the signal at its amethyst side, if there is one.
#include "sim/blocks/redstone/note_block.h"
#include "sim/blocks/sculk/vibrations.h"

// The values of `sculk_sensor_phase`.
enum { INACTIVE, ACTIVE, COOLDOWN };

enum { ACTIVE_TICKS = 30, CALIBRATED_ACTIVE_TICKS = 10, COOLDOWN_TICKS = 10 };
enum { RADIUS = 8, CALIBRATED_RADIUS = 16 };

static bool is_calibrated(sc_state state) {
    return sc_state_is(state, SC_BLOCK_CALIBRATED_SCULK_SENSOR);
}

static int phase_of(sc_state state) {
    return sc_state_get(state, SC_PROPERTY_SCULK_SENSOR_PHASE);
}

static int listener_radius(sc_state state) {
    return is_calibrated(state) ? CALIBRATED_RADIUS : RADIUS;
}

static bool can_receive(sc_level *level, const sc_block_entity *entity, sc_game_event_type type) {
    int frequency = sc_vibration_frequency(type), wanted = 0;
    if (frequency == 0 || phase_of(entity->state) != INACTIVE)
        return false;
    if (is_calibrated(entity->state)) {
        sc_direction back = sc_opposite(sc_facing(entity->state));
        wanted = sc_signal_from(level, sc_step(entity->pos, back), back);
    }
    return wanted == 0 || wanted == frequency;
}

// A sensor does not hear itself being placed or broken.
static void on_game_event(sc_level *level, sc_block_entity *entity, const sc_game_event *event) {
    bool is_its_own =
        (event->type == SC_GAME_EVENT_BLOCK_PLACE || event->type == SC_GAME_EVENT_BLOCK_DESTROY) &&
        sc_pos_equal(sc_pos_at(event->pos), entity->pos);
    if (!is_its_own && can_receive(level, entity, event->type))
        sc_hear_game_event(level, entity, event, "vibrations");
}

// It feels a step on itself even from a player who sneaks.
static void step_on(sc_level *level, sc_pos pos, sc_state state, sc_entity *stepper) {
    sc_block_entity *entity = sc_block_entity_at(level, pos);
    if (entity && stepper->type != SC_ENTITY_WARDEN &&
        can_receive(level, entity, SC_GAME_EVENT_STEP))
        sc_force_vibration(
            level, entity,
            &(sc_game_event){.type = SC_GAME_EVENT_STEP, .pos = stepper->pos, .source = stepper});
}

// The block below is strongly powered, so its neighbours are updated too.
static void update_neighbours(sc_level *level, sc_pos pos, sc_state state) {
    sc_update_neighbours(level, pos, sc_state_block[state]);
    sc_update_neighbours(level, sc_below(pos), sc_state_block[state]);
}

static void start_phase(sc_level *level, sc_pos pos, sc_state state, int phase, int power,
                        int32_t ticks) {
    sc_state changed = sc_state_with(state, SC_PROPERTY_SCULK_SENSOR_PHASE, phase);
    sc_set_block(level, pos, sc_state_with(changed, SC_PROPERTY_POWER, power),
                 SC_UPDATE_NEIGHBOURS);
    sc_schedule_block(level, pos, state, ticks);
    update_neighbours(level, pos, state);
}

static void click(sc_level *level, sc_pos pos, sc_state state, const char *sound) {
    if (sc_state_test(state, SC_PROPERTY_WATERLOGGED))
        return;
    float pitch = sc_random_float(&level->random) * 0.2F + 0.8F;
    sc_block_sound(level, pos, NULL, sound, 1, pitch);
}

// A block of amethyst beside the sensor sends the frequency on as a new vibration.
static void resonate(sc_level *level, sc_pos pos, sc_vibration *vibration, int frequency) {
    static const uint8_t notes[] = {0, 2, 4, 6, 7, 9, 10, 12, 14, 15, 18, 19, 21, 22, 24};
    SC_EACH_SIDE (side) {
        sc_state neighbour = sc_get_beside(level, pos, side);
        if (!sc_tagged(&level->view, SC_TAG_VIBRATION_RESONATORS, neighbour))
            continue;
        sc_pass_on_vibration(level, vibration,
                             (sc_game_event_type)(SC_GAME_EVENT_RESONATE_1 + frequency - 1),
                             sc_step(pos, side), neighbour);
        sc_block_sound(level, sc_step(pos, side), NULL, "block.amethyst_block.resonate", 1,
                       sc_pitch_of_note(notes[frequency - 1]));
    }
}

// The power goes by the distance between whole blocks.
static void receive(sc_level *level, sc_block_entity *entity, sc_vibration *vibration) {
    sc_state state = entity->state;
    sc_pos pos = entity->pos;
    if (phase_of(state) != INACTIVE)
        return;
    int frequency = sc_vibration_frequency(vibration->type);
    sc_listener_of(entity)->last_frequency = frequency;
    sc_vec apart = sc_vec_subtract(sc_corner_of(sc_pos_at(vibration->pos)), sc_corner_of(pos));
    float distance = (float)sqrt(sc_vec_length_squared(apart));
    int32_t loss = sc_floor((double)SC_FULL_POWER / listener_radius(state) * distance);
    start_phase(level, pos, state, ACTIVE, MAX(1, SC_FULL_POWER - loss),
                is_calibrated(state) ? CALIBRATED_ACTIVE_TICKS : ACTIVE_TICKS);
    if (frequency > 0)
        resonate(level, pos, vibration, frequency);
    sc_pass_on_vibration(level, vibration, SC_GAME_EVENT_SCULK_SENSOR_TENDRILS_CLICKING, pos,
                         SC_AIR);
    click(level, pos, state, "block.sculk_sensor.clicking");
}

static void block_entity_tick(sc_level *level, sc_block_entity *entity) {
    sc_tick_vibrations(level, entity, receive);
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    if (phase_of(state) == ACTIVE) {
        start_phase(level, pos, state, COOLDOWN, 0, COOLDOWN_TICKS);
    } else if (phase_of(state) == COOLDOWN) {
        sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_SCULK_SENSOR_PHASE, INACTIVE),
                     SC_UPDATE_NEIGHBOURS);
        click(level, pos, state, "block.sculk_sensor.clicking_stop");
    }
}

// One that is placed with power has no scheduled tick to end it, so it loses the power at once.
static void on_place(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    if (!sc_same_block(state, old) && sc_state_get(state, SC_PROPERTY_POWER) > 0 &&
        !sc_has_tick(level, pos, state))
        sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_POWER, 0), SC_UPDATE_KNOWN_SHAPE);
}

static void affect_neighbours_after_removal(sc_level *level, sc_pos pos, sc_state old, bool moved) {
    if (phase_of(old) == ACTIVE)
        update_neighbours(level, pos, old);
}

static int analog_output(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    sc_block_entity *entity = sc_find_block_entity(level, pos);
    if (!entity || phase_of(state) != ACTIVE)
        return 0;
    return CLAMP(sc_listener_of(entity)->last_frequency, 0, SC_FULL_POWER);
}

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    sc_field_int(codec, "last_vibration_frequency", SC_NBT_INT,
                 &sc_listener_of(entity)->last_frequency);
    sc_listener_fields(codec, entity);
}

const sc_block_rules sc_sculk_sensor_rules = {
    .on_place = on_place,
    .affect_neighbours_after_removal = affect_neighbours_after_removal,
    .tick = tick,
    .analog_output = analog_output,
    .step_on = step_on,
    .block_entity_fields = fields,
    .block_entity_tick = block_entity_tick,
    .listener_radius = listener_radius,
    .on_game_event = on_game_event,
};
