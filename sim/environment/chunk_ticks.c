#include "sim/environment/chunk_ticks.h"

#include "sim/blocks/growth/growth.h"
#include "sim/environment/weather.h"
#include "sim/level/chunks.h"
#include "sim/level/tickets.h"

// One try in PRECIPITATION_ODDS brings precipitation. MAX_TICK_SPEED is simctl's limit on the
// random tick speed.
enum { PRECIPITATION_ODDS = 48, MAX_TICK_SPEED = 4096, PREFETCH_STEP = 4 };

// The generator is a linear congruential one, with the game's constants.
sc_pos sc_random_tick_pos(sc_level *level, sc_chunk_pos chunk, int32_t bottom) {
    level->position_random = sc_wrap_add32(sc_wrap_mul32(level->position_random, 3), 1013904223);
    int32_t bits = level->position_random >> 2;
    return (sc_pos){chunk.x * 16 + (bits & 15), bottom + (bits >> 16 & 15),
                    chunk.z * 16 + (bits >> 8 & 15)};
}

// As in the game, a section with no block that takes random ticks draws nothing.
void sc_tick_chunk(sc_level *level, const sc_live_chunk *live, int32_t speed) {
    for (int32_t i = 0; i < speed; i++)
        if (sc_random_below(&level->random, PRECIPITATION_ODDS) == 0)
            sc_precipitate(level, sc_random_tick_pos(level, live->pos, 0));
    int32_t min_y = level->view.dimension.min_y, sections = level->view.dimension.height / 16;
    for (int32_t section = 0; live->random_ticking_total > 0 && section < sections; section++) {
        for (int32_t left = live->random_ticking[section].count ? speed : 0; left > 0; left--) {
            sc_pos pos = sc_random_tick_pos(level, live->pos, min_y + section * 16);
            if (!(live->random_ticking[section].layers >> (pos.y & 15) & 1))
                continue;
            sc_state state = sc_section_get(&live->chunk->sections[section],
                                            sc_block_index(pos.x, pos.y, pos.z));
            if (!sc_state_has(state, SC_TICKS_RANDOMLY))
                continue;
            sc_emit_trace_event(level, SC_DID_RANDOM_TICK, pos, 0, 0);
            sc_random_tick(level, pos, state);
        }
    }
}

// Thousands of chunks do not fit in the processor's cache, so this fetches the data of those to
// come. It works in three stages, PREFETCH_STEP chunks apart, and each follows a pointer that the
// stage before has fetched.
static void prefetch_after(sc_live_chunk *const *chunks, size_t count) {
    if (count <= 3 * PREFETCH_STEP)
        return;
    __builtin_prefetch(chunks[3 * PREFETCH_STEP]);
    const sc_live_chunk *live = chunks[2 * PREFETCH_STEP];
    __builtin_prefetch(live->random_ticking);
    __builtin_prefetch(live->random_ticking + 16);
    __builtin_prefetch(&live->chunk->sections);
    __builtin_prefetch(chunks[PREFETCH_STEP]->chunk->sections);
}

static void list_if_active(sc_level *level, sc_live_chunk *live) {
    if (live && live->levels.simulation <= SC_ENTITY_TICKING_LEVEL &&
        live->levels.loading <= SC_BLOCK_TICKING_LEVEL)
        SC_PUSH(level->chunks.active, live);
}

// The chunks that only Bedrock's tickets reach come last, by position.
static void list_active_chunks(sc_level *level) {
    g_auto(sc_chunk_order) order = {0};
    sc_order_ticking_chunks(level, &order);
    level->chunks.active.count = 0;
    SC_EACH_ORDERED_CHUNK (slot, order) {
        list_if_active(level, sc_loaded_chunk(level, slot->pos));
    }
    SC_AUTO sc_live_chunks all = sc_level_list_chunks(level);
    for (size_t i = 0; i < all.count; i++)
        if (!sc_chunk_order_has(&order, all.items[i]->pos))
            list_if_active(level, all.items[i]);
    level->chunks.are_active_stale = false;
}

void sc_tick_chunks(sc_level *level) {
    int32_t speed = MIN(level->server->game_rules[SC_RULE_RANDOM_TICK_SPEED], MAX_TICK_SPEED);
    if (speed <= 0)
        return;
    if (level->chunks.are_active_stale)
        list_active_chunks(level);
    for (size_t i = 0; i < level->chunks.active.count; i++) {
        prefetch_after(level->chunks.active.items + i, level->chunks.active.count - i);
        sc_tick_chunk(level, level->chunks.active.items[i], speed);
    }
}
