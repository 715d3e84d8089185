// Animals stand on the chunk's blocks, trees included, so they are spawned on the blocks that the
// game had then: the generated ones, and the saved ones wherever the game generated something else.
// They are then certain even where the order of decoration was not found.
#include "goldens/saves/layers/animals.h"

#include "goldens/saves/layers/chunk_history.h"
#include "sim/light/light_engine.h"
#include "sim/world/heightmap.h"
#include "worldgen/ladder/spawn_step.h"

// What the animals spawn in: the likeliest case, or one of the two that show a doubt.
typedef enum { AS_LIKELIEST, WITH_OWN_LIGHT, ON_SAVED_BLOCKS } spawn_variant;

// Returns a copy of the generated chunk with those blocks, or NULL if they are the generated ones.
static sc_chunk *copy_as_the_game_had_it(const sc_tile_chunk *chunk, spawn_variant variant) {
    sc_chunk *copy = NULL;
    for (size_t i = 0; i < chunk->differences.count; i++) {
        const sc_block_difference *difference = &chunk->differences.items[i];
        bool takes_saved = variant == ON_SAVED_BLOCKS || sc_was_generated_so(difference);
        if (!takes_saved || difference->saved >= SC_STATE_COUNT)
            continue;
        copy = copy ? copy : sc_chunk_copy(chunk->generated);
        sc_pos pos = sc_pos_at_index(copy, difference->at);
        sc_chunk_set(copy, pos.x, pos.y, pos.z, difference->saved);
    }
    if (copy)
        sc_heightmaps_compute_live(copy);
    return copy;
}

static sc_chunk *find_only(void *context, sc_chunk_pos pos) {
    sc_chunk *chunk = context;
    return sc_chunk_pos_equal(chunk->pos, pos) ? chunk : NULL;
}

static void light_alone(const sc_generator *generator, sc_chunk *chunk) {
    sc_light_engine light_engine = {find_only, chunk, .has_sky = generator->type.has_sky_light};
    sc_light_chunk(&light_engine, chunk);
    sc_light_engine_clear(&light_engine);
}

static void spawn_in(const sc_tile *tile, sc_chunk *chunk) {
    sc_worldgen_region *region = sc_worldgen_region_create(&tile->generator->world);
    region->level.centre = chunk->pos;
    SC_EACH_CHUNK_AROUND (pos, chunk->pos, 1)
        *sc_worldgen_slot(&region->level, pos) = sc_tile_chunk_at(tile, pos)->generated;
    *sc_worldgen_slot(&region->level, chunk->pos) = chunk;
    sc_spawn_original_mobs(tile->generator, region);
    sc_worldgen_region_free(region);
}

static sc_nbt *spawn(const sc_tile *tile, const sc_tile_chunk *chunk, spawn_variant variant,
                     sc_arena *arena) {
    if (!tile->generator->spawn_settings || chunk->saved->status < SC_STATUS_SPAWN)
        return NULL;
    g_autoptr(sc_chunk) copy = copy_as_the_game_had_it(chunk, variant);
    // This borrows the blocks and the light, and owns only what is added to it here.
    sc_chunk borrowed = copy ? *copy : *chunk->generated;
    borrowed.arena = (sc_arena){0};
    borrowed.entities = NULL;
    if (variant != WITH_OWN_LIGHT && sc_is_lit(chunk->saved))
        memcpy((void *)borrowed.light, (const void *)chunk->saved->light, sizeof borrowed.light);
    else
        light_alone(tile->generator, &borrowed);
    spawn_in(tile, &borrowed);
    sc_nbt *animals = sc_nbt_copy(arena, borrowed.entities);
    sc_arena_free(&borrowed.arena);
    return animals;
}

sc_nbt *sc_spawn_animals(const sc_tile *tile, const sc_tile_chunk *chunk, sc_arena *arena) {
    return spawn(tile, chunk, AS_LIKELIEST, arena);
}

bool sc_are_animals_in_doubt(const sc_tile *tile, const sc_tile_chunk *chunk,
                             const sc_nbt *animals) {
    sc_arena scratch = {0};
    bool is_same = sc_nbt_equal(animals, spawn(tile, chunk, WITH_OWN_LIGHT, &scratch)) &&
                   sc_nbt_equal(animals, spawn(tile, chunk, ON_SAVED_BLOCKS, &scratch));
    sc_arena_free(&scratch);
    return !is_same;
}
