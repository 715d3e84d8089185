// Command blocks. An impulse block runs its command one tick after it is powered, and a repeating
// block in every tick while it is powered or automatic ("always active"). Either then runs the line
// of chain blocks that it faces, in the same tick.
//
// Unverified: no capture of the game checks command blocks. The evidence is tests that others
// wrote.
#include "sim/blocks/families.h"

static bool is_chain(sc_state state) {
    return sc_state_is(state, SC_BLOCK_CHAIN_COMMAND_BLOCK);
}

// A conditional block runs only if the command block behind it last succeeded. Stores the answer in
// the block entity, and returns it.
static bool check_condition(sc_level *level, sc_block_entity *block) {
    const sc_block_entity *behind =
        sc_find_block_entity(level, sc_step(block->pos, sc_opposite(sc_facing(block->state))));
    sc_mark_chunk_dirty(level, block->live_chunk);
    bool behind_succeeded = behind && sc_family_of(behind->state) == SC_FAMILY_COMMAND_BLOCK &&
                            behind->command.successes > 0;
    block->command.is_condition_met =
        !sc_state_test(block->state, SC_PROPERTY_CONDITIONAL) || behind_succeeded;
    return block->command.is_condition_met;
}

static void schedule_command(sc_level *level, sc_block_entity *block) {
    if (is_chain(block->state))
        return;
    check_condition(level, block);
    sc_schedule_block(level, block->pos, block->state, 1);
}

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    sc_block_entity *block = sc_block_entity_at(level, pos);
    if (sc_is_powered(level, pos) == block->command.is_powered)
        return;
    block->command.is_powered = !block->command.is_powered;
    sc_mark_chunk_dirty(level, block->live_chunk);
    if (block->command.is_powered && !block->command.is_automatic)
        schedule_command(level, block);
}

// Returns false, and runs nothing, if the block has already run in this tick. That is what ends a
// chain that loops.
static bool perform_command(sc_level *level, sc_block_entity *block) {
    if (block->command.ran_at == level->game_time)
        return false;
    // The command may rewrite its own block.
    g_autofree char *text = g_strdup(block->command.text);
    block->command.successes = 0;
    if (*text && level->server->game_rules[SC_RULE_COMMAND_BLOCKS_WORK])
        block->command.successes =
            level->server->run_command(level->server->context, level, text, block->pos, NULL);
    block->command.ran_at = block->command.runs_once_a_tick ? level->game_time : -1;
    return true;
}

// Follows the chain blocks from `pos`, each in the direction that the one before faces. One that is
// neither powered nor automatic is skipped, but passes the chain on.
static void run_chain(sc_level *level, sc_pos pos, sc_direction direction) {
    for (int32_t left = level->server->game_rules[SC_RULE_MAX_COMMAND_SEQUENCE_LENGTH]; left > 0;
         left--) {
        pos = sc_step(pos, direction);
        sc_state state = sc_get_block(level, pos);
        if (!is_chain(state))
            return;
        sc_block_entity *block = sc_block_entity_at(level, pos);
        direction = sc_facing(state);
        if (!block->command.is_powered && !block->command.is_automatic)
            continue;
        if (!check_condition(level, block))
            block->command.successes = 0;
        else if (perform_command(level, block))
            sc_update_comparators(level, pos, SC_BLOCK_CHAIN_COMMAND_BLOCK);
        else
            return;
    }
}

// The condition that counts is the one that was checked when this tick was scheduled.
static void tick(sc_level *level, sc_pos pos, sc_state state) {
    sc_block_entity *block = sc_block_entity_at(level, pos);
    bool repeats = sc_state_is(state, SC_BLOCK_REPEATING_COMMAND_BLOCK),
         was_met = block->command.is_condition_met;
    if (repeats)
        check_condition(level, block);
    if (was_met && !is_chain(state)) {
        perform_command(level, block);
        run_chain(level, pos, sc_facing(state));
    } else if (sc_state_test(state, SC_PROPERTY_CONDITIONAL) && !is_chain(state)) {
        block->command.successes = 0;
    }
    if (repeats && (block->command.is_powered || block->command.is_automatic))
        sc_schedule_block(level, pos, state, 1);
    sc_mark_chunk_dirty(level, block->live_chunk);
    sc_update_comparators(level, pos, sc_state_block[state]);
}

static int analog_output(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    return sc_block_entity_at(level, pos)->command.successes;
}

static void start(sc_block_entity *block) {
    block->command = (sc_command_state){
        .text = "", .ran_at = -1, .is_automatic = is_chain(block->state), .runs_once_a_tick = true};
}

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *block) {
    sc_command_state *command = &block->command;
    bool was_automatic = command->is_automatic;
    if (codec->is_reading)
        command->is_automatic = false;
    sc_field_text(codec, "Command", &command->text);
    sc_field_int(codec, "SuccessCount", SC_NBT_INT, &command->successes);
    sc_field_flag(codec, "powered", &command->is_powered);
    sc_field_flag(codec, "auto", &command->is_automatic);
    sc_field_flag(codec, "conditionMet", &command->is_condition_met);
    sc_field_flag(codec, "UpdateLastExecution", &command->runs_once_a_tick);
    if (codec->is_reading || command->ran_at != -1)
        sc_field_long(codec, "LastExecution", &command->ran_at);
    // A time from another world's clock means nothing on this one.
    if (codec->is_reading && command->ran_at > level->game_time)
        command->ran_at = -1;
    // Making a block automatic starts it, unless its chunk is still loading: that chunk brings its
    // own scheduled ticks.
    if (command->is_automatic && !was_automatic && !command->is_powered &&
        block->live_chunk->ticks[SC_BLOCK_TICKS].is_running)
        schedule_command(level, block);
}

static void set_placed_by(sc_level *level, sc_pos pos, sc_state state) {
    neighbour_changed(level, pos, state, SC_BLOCK_AIR);
}

const sc_block_rules sc_command_block_rules = {.neighbour_changed = neighbour_changed,
                                               .tick = tick,
                                               .analog_output = analog_output,
                                               .use = sc_open_screen,
                                               .set_placed_by = set_placed_by,
                                               .block_entity_init = start,
                                               .block_entity_fields = fields};
