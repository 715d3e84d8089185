// A structure block saves or loads a template when it becomes powered. Templates are read and
// placed by whoever runs the server, so this only passes the pulse on.
//
// Unverified: no capture of the game checks structure blocks.
#include "sim/blocks/families.h"

typedef struct {
    bool is_powered;
} structure_block;

SC_OWN_STATE(structure_block, state_of)

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    sc_block_entity *block = sc_block_entity_at(level, pos);
    if (!block || sc_is_powered(level, pos) == state_of(block)->is_powered)
        return;
    state_of(block)->is_powered = !state_of(block)->is_powered;
    sc_mark_chunk_dirty(level, block->live_chunk);
    if (state_of(block)->is_powered && level->server->run_structure_block)
        level->server->run_structure_block(level->server->context, level, block);
}

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *block) {
    sc_field_flag(codec, "powered", &state_of(block)->is_powered);
}

const sc_block_rules sc_structure_block_rules = {
    .neighbour_changed = neighbour_changed, .use = sc_open_screen, .block_entity_fields = fields};

// A jigsaw block and a test instance block act only through their screens.
const sc_block_rules sc_operator_block_rules = {.use = sc_open_screen};
