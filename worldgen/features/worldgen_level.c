#include "worldgen/features/worldgen_level.h"

#include "sim/tick/tick.h"
#include "worldgen/biome/zoom.h"

sc_chunk *sc_worldgen_load(const sc_worldgen_level *level, int32_t x, int32_t z) {
    sc_worldgen_loader loader = level->loader;
    return loader.load ? loader.load(loader.context, (sc_chunk_pos){x >> 4, z >> 4}) : NULL;
}

sc_state sc_worldgen_report_read(const sc_worldgen_level *level, sc_pos pos, sc_state state) {
    if (level->reader->block)
        level->reader->block(level->reader->context, pos, state);
    return state;
}

static int32_t height_of(const sc_worldgen_level *level, sc_heightmap_kind kind, int32_t x,
                         int32_t z) {
    const sc_chunk *chunk = sc_worldgen_chunk(level, x, z);
    if (level->is_live && kind == SC_OCEAN_FLOOR_WG)
        kind = SC_OCEAN_FLOOR;
    if (level->is_live && kind == SC_WORLD_SURFACE_WG)
        kind = SC_WORLD_SURFACE;
    return chunk && chunk->heightmaps[kind] ? chunk->heightmaps[kind][sc_column_index(x, z)]
                                            : level->min_y;
}

int32_t sc_worldgen_height(const sc_worldgen_level *level, sc_heightmap_kind kind, int32_t x,
                           int32_t z) {
    int32_t y = height_of(level, kind, x, z);
    if (G_UNLIKELY(level->reader) && level->reader->height)
        level->reader->height(level->reader->context, kind, (sc_pos){x, y, z});
    return y;
}

bool sc_worldgen_ground_reaches(const sc_worldgen_level *level, sc_pos pos) {
    if (G_UNLIKELY(level->reader) && level->reader->ground)
        level->reader->ground(level->reader->context, pos);
    return pos.y <= height_of(level, SC_OCEAN_FLOOR_WG, pos.x, pos.z);
}

// Converts a biome id of the chunk to one of the world, by name. A chunk from a save numbers its
// biomes in its own way.
static sc_biome_id renumbered(const sc_worldgen_level *level, const sc_chunk *chunk,
                              sc_biome_id biome) {
    int32_t found = sc_biome_find(level->world->biomes, chunk->biome_names[biome]);
    return (sc_biome_id)MAX(found, 0);
}

// Reads the biomes of the eight 4 by 4 by 4 cells that the zoom chooses among for a block, in the
// order of sc_zoom_candidate. Candidates `low` and `low + 2` are one above the other, so they share
// a chunk. The zoom's hashing is costly, and callers skip it where its choice cannot matter.
static inline void read_candidates(const sc_worldgen_level *level, sc_pos pos,
                                   sc_biome_id *biomes) {
    sc_pos corner = sc_zoom_corner(pos);
#pragma GCC unroll 4
    for (int column = 0; column < 4; column++) {
        int low = column / 2 * 4 + column % 2;
        sc_pos quart = sc_zoom_candidate(corner, low);
        const sc_chunk *chunk = sc_worldgen_chunk(level, quart.x * 4, quart.z * 4);
        if (!chunk)
            chunk = level->chunks[SC_WORLDGEN_RADIUS][SC_WORLDGEN_RADIUS];
        biomes[low] = sc_chunk_biome(chunk, quart);
        biomes[low + 2] = sc_chunk_biome(chunk, sc_above(quart));
        for (int i = low; G_UNLIKELY(level->is_live) && i <= low + 2; i += 2)
            biomes[i] = renumbered(level, chunk, biomes[i]);
    }
}

sc_biome_id sc_worldgen_biome(const sc_worldgen_level *level, sc_pos pos) {
    sc_biome_id biomes[8];
    read_candidates(level, pos, biomes);
    bool is_mixed = false;
    for (int i = 1; i < 8; i++)
        is_mixed |= biomes[i] != biomes[0];
    return biomes[is_mixed ? sc_zoom_choice(level->world->zoom_seed, pos) : 0];
}

bool sc_worldgen_biome_is_in(const sc_worldgen_level *level, sc_pos pos,
                             const sc_biome_set *biomes) {
    sc_biome_id candidates[8];
    read_candidates(level, pos, candidates);
    unsigned held = 0;
    for (int i = 0; i < 8; i++)
        held |= (unsigned)sc_biome_set_holds(biomes, candidates[i]) << i;
    if (held == 0 || held == 0xFF)
        return held != 0;
    return (held >> sc_zoom_choice(level->world->zoom_seed, pos) & 1) != 0;
}

bool sc_worldgen_is_cold(const sc_worldgen_level *level, sc_biome_id biome, sc_pos pos) {
    return sc_temperature_at(&level->world->temperature_noise,
                             &level->world->biomes->biomes.items[biome], pos) < SC_FREEZING_POINT;
}

bool sc_worldgen_can_survive(sc_worldgen_level *level, sc_pos pos, sc_state state) {
    const sc_block_rules *rules = sc_vanilla_rules.families[sc_family_of(state)];
    return !rules->can_survive || rules->can_survive(&level->view, pos, state);
}

sc_state sc_worldgen_update_shape(sc_worldgen_level *level, sc_shape_change change) {
    return sc_vanilla_rules.update_shape(&level->view, change);
}

sc_state sc_worldgen_update_from_neighbour_shapes(sc_worldgen_level *level, sc_pos pos,
                                                  sc_state state) {
    static const sc_direction order[] = {SC_WEST, SC_EAST, SC_NORTH, SC_SOUTH, SC_DOWN, SC_UP};
    for (int i = 0; i < SC_DIRECTIONS; i++)
        state = sc_worldgen_update_shape(
            level,
            (sc_shape_change){pos, state, order[i], sc_worldgen_beside(level, pos, order[i])});
    return state;
}

void sc_worldgen_tick_block(sc_worldgen_level *level, sc_pos pos, sc_block block,
                            int32_t delay_ticks) {
    level->view.schedule(&level->view, SC_BLOCK_TICKS, pos, block, delay_ticks);
}

void sc_worldgen_tick_fluid(sc_worldgen_level *level, sc_pos pos, sc_state state,
                            int32_t delay_ticks) {
    if (sc_state_has(state, SC_HAS_FLUID))
        level->view.schedule(&level->view, SC_FLUID_TICKS, pos,
                             sc_fluid_type_of(sc_state_fluid[state]), delay_ticks);
}

void sc_worldgen_mark_for_post_processing(sc_worldgen_level *level, sc_pos pos) {
    if (sc_worldgen_can_write(level, pos) && sc_worldgen_holds_y(level, pos.y))
        level->writer->mark(level, pos);
}

void sc_worldgen_mark_above_for_post_processing(sc_worldgen_level *level, sc_pos pos) {
    for (int32_t rise = 1; rise <= 2 && !sc_worldgen_is_air(level, sc_offset(pos, 0, rise, 0));
         rise++)
        sc_worldgen_mark_for_post_processing(level, sc_offset(pos, 0, rise, 0));
}

sc_nbt *sc_worldgen_new_block_entity(sc_worldgen_level *level, sc_pos pos, sc_state state) {
    sc_arena *arena = &level->arena;
    sc_nbt *made = sc_nbt_new(arena, SC_NBT_COMPOUND);
    sc_nbt_set(made, "id", sc_nbt_new_id(arena, sc_block_entity_type(state)));
    sc_nbt_set(made, "x", sc_nbt_new_integer(arena, SC_NBT_INT, pos.x));
    sc_nbt_set(made, "y", sc_nbt_new_integer(arena, SC_NBT_INT, pos.y));
    sc_nbt_set(made, "z", sc_nbt_new_integer(arena, SC_NBT_INT, pos.z));
    SC_PUSH_IN(arena, level->block_entities, (sc_worldgen_tag){pos, made});
    return made;
}

sc_nbt *sc_worldgen_block_entity(sc_worldgen_level *level, sc_pos pos) {
    sc_state state = sc_worldgen_get_block(level, pos);
    if (!sc_has_block_entity(&level->view, state) || !sc_worldgen_can_write(level, pos))
        return NULL;
    // A position may have several entries, of which the newest counts.
    for (size_t i = level->block_entities.count; i > 0; i--)
        if (sc_pos_equal(level->block_entities.items[i - 1].pos, pos))
            return level->block_entities.items[i - 1].tag;
    return sc_worldgen_new_block_entity(level, pos, state);
}

void sc_worldgen_set_spawner(sc_worldgen_level *level, sc_pos pos, const char *id) {
    sc_arena *arena = &level->arena;
    sc_nbt *spawner = sc_worldgen_block_entity(level, pos);
    if (!spawner)
        return;
    sc_nbt *data = sc_nbt_set(spawner, "SpawnData", sc_nbt_new(arena, SC_NBT_COMPOUND));
    sc_nbt_set(sc_nbt_set(data, "entity", sc_nbt_new(arena, SC_NBT_COMPOUND)), "id",
               sc_nbt_new_text(arena, id));
    sc_nbt_set(spawner, "SpawnPotentials", sc_nbt_new(arena, SC_NBT_LIST));
}

void sc_worldgen_set_loot(sc_worldgen_level *level, sc_pos pos, const char *table,
                          sc_random *random) {
    sc_nbt *container = sc_worldgen_block_entity(level, pos);
    if (!container)
        return;
    int64_t seed = sc_random_long(random);
    sc_nbt_remove(container, sc_nbt_child(container, "Items"));
    sc_nbt_set(container, "LootTable", sc_nbt_new_text(&level->arena, table));
    // The game does not save a seed of 0, which means "random".
    if (seed != 0)
        sc_nbt_set(container, "LootTableSeed",
                   sc_nbt_new_integer(&level->arena, SC_NBT_LONG, seed));
}

sc_nbt *sc_worldgen_add_entity(sc_worldgen_level *level, const char *short_name, sc_vec pos) {
    sc_arena *arena = &level->arena;
    sc_nbt *made = sc_nbt_new(arena, SC_NBT_COMPOUND);
    sc_nbt_set(made, "id", sc_nbt_new_id(arena, short_name));
    sc_nbt *place = sc_nbt_set(made, "Pos", sc_nbt_new(arena, SC_NBT_LIST));
    const double values[] = {pos.x, pos.y, pos.z};
    for (int axis = 0; axis < 3; axis++)
        sc_nbt_append(place, sc_nbt_new_number(arena, SC_NBT_DOUBLE, values[axis]));
    SC_PUSH_IN(arena, level->entities,
               (sc_worldgen_tag){{sc_floor(pos.x), sc_floor(pos.y), sc_floor(pos.z)}, made});
    return made;
}
