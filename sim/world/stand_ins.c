#include "sim/world/stand_ins.h"

#include "sim/data/foreign_names.h"

// How many foreign states fit in a 16-bit id after the known ones.
enum { MAX_FOREIGN_STATES = UINT16_MAX - SC_STATE_COUNT };

sc_state sc_chunk_true_state(const sc_chunk *chunk, sc_pos pos) {
    if (!sc_chunk_contains_y(chunk, pos.y))
        return SC_AIR;
    return sc_section_true_state(&chunk->sections[(pos.y - chunk->min_y) >> 4],
                                 sc_block_index(pos.x, pos.y, pos.z));
}

sc_state sc_chunk_foreign_state(sc_chunk *chunk, const char *name, sc_error *error) {
    sc_names *names = &chunk->foreign_names;
    size_t index = 0;
    while (index < names->count && strcmp(names->items[index], name) != 0)
        index++;
    if (index == MAX_FOREIGN_STATES) {
        sc_fail(error, "more than %d different names", MAX_FOREIGN_STATES);
        return SC_AIR;
    }
    if (index == names->count)
        SC_PUSH(*names, sc_arena_text(&chunk->arena, name));
    return (sc_state)(SC_STATE_COUNT + index);
}

static sc_state *true_states_of(sc_chunk *chunk, sc_section *section) {
    if (!section->true_states)
        section->true_states = SC_ARENA_NEW(&chunk->arena, sc_state, SC_SECTION_BLOCKS);
    return section->true_states;
}

void sc_chunk_set_true_state(sc_chunk *chunk, sc_pos pos, sc_state state) {
    sc_section *section = &chunk->sections[(pos.y - chunk->min_y) >> 4];
    true_states_of(chunk, section)[sc_block_index(pos.x, pos.y, pos.z)] = state;
}

static void replace_foreign_states(sc_chunk *chunk, sc_section *section) {
    if (!section->blocks && section->uniform < SC_STATE_COUNT)
        return;
    sc_state *blocks = sc_section_expand(section);
    section->uniform = SC_AIR;
    for (int i = 0; i < SC_SECTION_BLOCKS; i++) {
        if (blocks[i] >= SC_STATE_COUNT) {
            true_states_of(chunk, section)[i] = blocks[i];
            blocks[i] = SC_STAND_IN;
        }
    }
}

// The block's own rules would rewrite such a block entity as one of their own type.
static void replace_owner_if_foreign(sc_chunk *chunk, const sc_nbt *entity) {
    if (!sc_is_of_a_mod(sc_nbt_text(entity, "id", "")) &&
        !sc_held_foreign_block(entity, sc_chunk_game(chunk)))
        return;
    sc_pos pos = {(int32_t)sc_nbt_integer(entity, "x", 0), (int32_t)sc_nbt_integer(entity, "y", 0),
                  (int32_t)sc_nbt_integer(entity, "z", 0)};
    if (!sc_chunk_pos_equal(sc_chunk_of(pos), chunk->pos) || !sc_chunk_contains_y(chunk, pos.y))
        return;
    sc_chunk_set_true_state(chunk, pos, sc_chunk_true_state(chunk, pos));
    sc_chunk_set(chunk, pos.x, pos.y, pos.z, SC_STAND_IN);
}

void sc_chunk_add_stand_ins(sc_chunk *chunk) {
    for (int32_t i = 0; i < chunk->section_count && chunk->foreign_names.count; i++)
        replace_foreign_states(chunk, &chunk->sections[i]);
    SC_NBT_EACH (entity, chunk->block_entities) {
        replace_owner_if_foreign(chunk, entity);
    }
}

void sc_chunk_remove_stand_ins(sc_chunk *chunk) {
    for (int32_t i = 0; i < chunk->section_count; i++) {
        sc_section *section = &chunk->sections[i];
        for (int at = 0; section->true_states && section->blocks && at < SC_SECTION_BLOCKS; at++)
            section->blocks[at] = sc_section_true_state(section, at);
        section->true_states = NULL;
    }
}

bool sc_chunk_has_stand_ins(const sc_chunk *chunk) {
    for (int32_t i = 0; i < chunk->section_count; i++)
        if (chunk->sections[i].true_states)
            return true;
    return false;
}
