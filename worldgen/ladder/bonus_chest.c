#include "worldgen/ladder/bonus_chest.h"

#include "sim/data/identifier.h"
#include "sim/world/heightmap.h"
#include "worldgen/features/block_entity_defaults.h"
#include "worldgen/ladder/world_spawn.h"

enum { MIDDLE = 4, INNER_SIDE = 14, INNER_COLUMNS = INNER_SIDE * INNER_SIDE };

bool sc_enable_bonus_chest(sc_generator *generator, int32_t threads, sc_error *error) {
    if (!sc_names_vanilla(generator->dimension, "overworld"))
        return sc_fail(error, "only the overworld has a bonus chest, and this is %s",
                       generator->dimension);
    generator->has_bonus_chest = sc_find_world_spawn(generator, threads, &generator->spawn, error);
    return generator->has_bonus_chest;
}

// A torch replaces whatever was there, so it can remove a block entity.
static void put_block(sc_chunk *chunk, sc_pos pos, sc_block block) {
    sc_chunk_set(chunk, pos.x, pos.y, pos.z, sc_default_state(block));
    sc_heightmaps_update_live(chunk, pos);
    SC_NBT_EACH (tag, chunk->block_entities) {
        if (sc_nbt_integer(tag, "x", 0) == pos.x && sc_nbt_integer(tag, "y", 0) == pos.y &&
            sc_nbt_integer(tag, "z", 0) == pos.z) {
            sc_nbt_remove(chunk->block_entities, tag);
            return;
        }
    }
}

static void add_block_entity(sc_chunk *chunk, sc_pos pos, int64_t loot_seed) {
    sc_arena *arena = &chunk->arena;
    if (!chunk->block_entities)
        chunk->block_entities = sc_nbt_new(arena, SC_NBT_LIST);
    sc_nbt *chest = sc_nbt_append(chunk->block_entities, sc_nbt_new(arena, SC_NBT_COMPOUND));
    sc_nbt_set(chest, "id", sc_nbt_new_id(arena, "chest"));
    sc_nbt_set(chest, "x", sc_nbt_new_integer(arena, SC_NBT_INT, pos.x));
    sc_nbt_set(chest, "y", sc_nbt_new_integer(arena, SC_NBT_INT, pos.y));
    sc_nbt_set(chest, "z", sc_nbt_new_integer(arena, SC_NBT_INT, pos.z));
    sc_nbt_set(chest, "LootTable", sc_nbt_new_text(arena, SC_BONUS_CHEST_LOOT));
    // The game does not save a seed of 0.
    if (loot_seed != 0)
        sc_nbt_set(chest, "LootTableSeed", sc_nbt_new_integer(arena, SC_NBT_LONG, loot_seed));
    sc_complete_block_entity(sc_chunk_game(chunk), arena, chest);
}

void sc_put_bonus_chest(sc_chunk *const *around, sc_pos pos, int64_t loot_seed) {
    sc_chunk *own = around[MIDDLE];
    put_block(own, pos, SC_BLOCK_CHEST);
    add_block_entity(own, pos, loot_seed);
    SC_EACH_HORIZONTAL (side) {
        sc_pos torch = sc_step(pos, side);
        sc_chunk *chunk =
            around[MIDDLE + ((torch.x >> 4) - own->pos.x) * 3 + (torch.z >> 4) - own->pos.z];
        if (sc_has_support_type(sc_chunk_get(chunk, torch.x, torch.y - 1, torch.z),
                                SC_SUPPORT_CENTER_UP))
            put_block(chunk, torch, SC_BLOCK_TORCH);
    }
}

// As in the game, the chest goes under the leaves, in a block that nothing collides with.
void sc_add_bonus_chest(sc_chunk *chunk, int64_t world_seed) {
    sc_random random = sc_random_seeded(SC_RANDOM_LEGACY, world_seed);
    int32_t first = sc_random_below(&random, INNER_COLUMNS);
    for (int32_t i = first; i < first + INNER_COLUMNS; i++) {
        sc_pos pos = {chunk->pos.x * 16 + 1 + i / INNER_SIDE % INNER_SIDE, 0,
                      chunk->pos.z * 16 + 1 + i % INNER_SIDE};
        pos.y = chunk->heightmaps[SC_MOTION_BLOCKING_NO_LEAVES][sc_column_index(pos.x, pos.z)];
        if (sc_chunk_contains_y(chunk, pos.y) &&
            sc_shapes[sc_state_collision[sc_chunk_get(chunk, pos.x, pos.y, pos.z)]].box_count ==
                0) {
            sc_put_bonus_chest((sc_chunk *[9]){[MIDDLE] = chunk}, pos, sc_random_long(&random));
            return;
        }
    }
}
