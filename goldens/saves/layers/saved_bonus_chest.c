#include "goldens/saves/layers/saved_bonus_chest.h"

#include "goldens/compare/compare_lists.h"
#include "goldens/saves/layers/chunk_history.h"
#include "sim/data/identifier.h"
#include "sim/data/snbt.h"
#include "worldgen/ladder/bonus_chest.h"

bool sc_should_have_bonus_chest(const sc_saved_dimension *dimension) {
    return sc_names_vanilla(dimension->name, "overworld") && dimension->save->has_bonus_chest;
}

// The chest stands on the generated surface, or else on a block that differs, such as a log of
// another order. That block is judged by itself.
static bool is_on_surface(const sc_tile_chunk *chunk, sc_pos pos) {
    const sc_chunk *generated = chunk->generated;
    if (!sc_chunk_pos_equal(sc_chunk_of(pos), generated->pos) ||
        !sc_chunk_contains_y(generated, pos.y) ||
        sc_state_is(sc_chunk_get(generated, pos.x, pos.y, pos.z), SC_BLOCK_CHEST))
        return false;
    int32_t surface =
        generated->heightmaps[SC_MOTION_BLOCKING_NO_LEAVES][sc_column_index(pos.x, pos.z)];
    int32_t ground = MAX(pos.y, surface) - 1;
    return pos.y == surface || sc_chunk_get(generated, pos.x, ground, pos.z) !=
                                   sc_chunk_get(chunk->saved, pos.x, ground, pos.z);
}

// Returns the first saved chest on the surface with that loot table, which is "" once it is opened.
static const sc_nbt *find_chest(const sc_tile_chunk *chunk, const char *table, sc_pos *pos) {
    SC_NBT_EACH (tag, chunk->saved->block_entities)
        if (sc_names_vanilla(sc_nbt_text(tag, "id", ""), "chest") &&
            strcmp(sc_nbt_text(tag, "LootTable", ""), table) == 0 && sc_item_position(tag, pos) &&
            is_on_surface(chunk, *pos))
            return tag;
    return NULL;
}

static void count_as_missing(sc_outcomes *block_entities, const sc_chunk *saved, sc_pos spawn) {
    sc_arena scratch = {0};
    const char *text = "{id:'minecraft:chest',LootTable:'" SC_BONUS_CHEST_LOOT "'}";
    sc_counterparts pair = {spawn, .generated = sc_snbt_read(&scratch, &text, &(sc_error){0})};
    int64_t changes_left = sc_changes_open_to_players(saved);
    sc_count_outcome(block_entities, sc_charge_to_players(&changes_left), pair, "LootTable");
    sc_arena_free(&scratch);
}

void sc_adopt_bonus_chest(sc_outcomes *block_entities, sc_tile *tile, sc_pos spawn) {
    const sc_tile_chunk *chunk = sc_tile_chunk_at(tile, sc_chunk_of(spawn));
    if (!chunk || !chunk->is_decorated || !chunk->saved || chunk->saved->status < SC_STATUS_FULL)
        return;
    sc_pos pos;
    const sc_nbt *chest = find_chest(chunk, SC_BONUS_CHEST_LOOT, &pos);
    if (!chest && sc_changes_open_to_players(chunk->saved) > 0)
        chest = find_chest(chunk, "", &pos);
    sc_chunk *around[SC_NEAR];
    for (int near = 0; near < SC_NEAR; near++)
        around[near] =
            tile->chunks[sc_cell_near(tile, (int)(chunk - tile->chunks), near)].generated;
    if (chest)
        sc_put_bonus_chest(around, pos, sc_nbt_integer(chest, "LootTableSeed", 0));
    else if (chunk->is_wanted)
        count_as_missing(block_entities, chunk->saved, spawn);
}
