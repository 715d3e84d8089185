// How test blocks give and record power.
//
// Unverified: no capture of the game checks test blocks. The evidence is tests that others wrote.
#include "sim/blocks/redstone/test_block.h"

static bool is_start(sc_state state) {
    return sc_state_get(state, SC_PROPERTY_MODE) == SC_TEST_START;
}

void sc_start_test(sc_level *level, sc_pos pos) {
    sc_block_entity *block = sc_block_entity_at(level, pos);
    block->test.is_powered = true;
    sc_mark_chunk_dirty(level, block->live_chunk);
    sc_update_neighbours(level, pos, SC_BLOCK_TEST_BLOCK);
}

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    sc_block_entity *block = sc_block_entity_at(level, pos);
    if (is_start(state) || sc_is_powered(level, pos) == block->test.is_powered)
        return;
    block->test.is_powered = !block->test.is_powered;
    if (block->test.is_powered)
        block->test.is_triggered = true;
    sc_mark_chunk_dirty(level, block->live_chunk);
}

static int output_signal(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    const sc_block_entity *block = sc_find_block_entity(level, pos);
    return block && is_start(state) && block->test.is_powered ? SC_FULL_POWER : 0;
}

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *block) {
    sc_field_flag(codec, "powered", &block->test.is_powered);
    // The game does not save this, but a snapshot must.
    if (codec->is_snapshot)
        sc_field_flag(codec, "simctl:triggered", &block->test.is_triggered);
}

const sc_block_rules sc_test_block_rules = {.neighbour_changed = neighbour_changed,
                                            .signal = output_signal,
                                            .use = sc_open_screen,
                                            .block_entity_fields = fields};
