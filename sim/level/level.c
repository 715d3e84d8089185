#include "sim/level/level.h"

#include "sim/data/identifier.h"
#include "sim/level/block_entities.h"
#include "sim/level/chunks.h"
#include "sim/level/entities.h"
#include "sim/level/level_view.h"
#include "sim/level/lighting.h"
#include "sim/level/neighbour_updates.h"
#include "sim/level/pending_index.h"
#include "sim/level/queues.h"
#include "sim/level/scheduled_ticks.h"
#include "sim/level/tickets.h"
#include "sim/level/unsupported.h"

// The most light changes that wait unread.
enum { MAX_LIGHT_CHANGES = 1 << 20 };

static void free_live_chunk(void *item) {
    sc_live_chunk *live = item;
    for (int kind = 0; kind < SC_TICK_KINDS; kind++)
        sc_tick_queue_clear(&live->ticks[kind]);
    for (int32_t i = 0; live->block_entity_at && i < live->chunk->section_count; i++)
        g_free(live->block_entity_at[i]);
    sc_block_entities_free(&live->block_entities);
    sc_pending_index_clear(&live->events);
    sc_chunk_free(live->chunk);
    sc_arena_free(&live->packed);
    g_free(live->block_entity_at);
    sc_arena_free(&live->arena);
    g_free(live->random_ticking);
    g_free(live);
}

static sc_dimension_role role_of(const char *dimension) {
    static const char *const names[] = {"overworld", "the_nether", "the_end"};
    int role = sc_find_name(dimension, names, SC_OTHER_DIMENSION);
    return role < 0 ? SC_OTHER_DIMENSION : (sc_dimension_role)role;
}

static int by_ticking_order(const void *first, const void *second, void *context) {
    const sc_level *a = *(sc_level *const *)first, *b = *(sc_level *const *)second;
    return a->role != b->role ? SC_COMPARE(a->role, b->role) : strcmp(a->dimension, b->dimension);
}

// The game mixes its counter with the clock. In a recording the clock stood still. Otherwise the
// place and the game time stand in for it, so that a run can be repeated and yet two runs on one
// save are unlikely to give two entities one UUID.
sc_random sc_new_random(sc_level *level, sc_pos pos) {
    sc_server *server = level->server;
    server->seed_counter *= 1181783497276652981ULL;
    uint64_t clock = 0xF4914F6CDD1DULL;
    if (!server->has_known_seeds)
        clock = sc_mix_stafford13((uint64_t)sc_position_seed(pos.x, pos.y, pos.z) +
                                  (uint64_t)level->game_time * SC_GOLDEN_RATIO_64);
    return sc_random_seeded(SC_RANDOM_LEGACY, (int64_t)(server->seed_counter ^ clock));
}

sc_level *sc_level_create(sc_server *server, const sc_level_options *options) {
    sc_level *level = g_new0(sc_level, 1);
    sc_level_view_init(level, options);
    level->rules = *options->rules;
    level->host = options->host;
    level->days = options->days;
    level->server = server;
    level->dimension = options->dimension;
    level->role = role_of(options->dimension);
    level->sea_level = options->sea_level;
    // The game seeds its generators from the clock. Here they follow from the session's seed and
    // the dimension's name, so that a run can be repeated.
    int32_t salt = level->role == SC_OVERWORLD ? 0 : sc_string_hash(level->dimension);
    int64_t seed = sc_wrap_add64(server->seed, salt);
    level->random = sc_random_seeded(SC_RANDOM_LEGACY, seed);
    sc_random other = sc_random_seeded(SC_RANDOM_LEGACY, ~seed);
    level->position_random = sc_random_int(&other);
    for (int i = 0; i < SC_SECTION_BLOCKS; i++)
        level->chunks.all_void[i] = sc_default_state(SC_BLOCK_VOID_AIR);
    sc_level_clear_caches(level);
    level->chunks.by_position = sc_chunk_table_create(free_live_chunk);
    SC_OWN(&level->arena, level->chunks.active);
    SC_OWN(&level->arena, level->changes.writes);
    SC_OWN(&level->arena, level->changes.dirty_chunks);
    SC_OWN(&level->arena, level->obstacles);
    sc_tickets_create(level);
    sc_queues_create(level);
    sc_neighbour_updater_create(level);
    sc_entity_store_create(level);
    sc_block_entity_store_create(level);
    sc_level_light_create(level);
    sc_level_unsupported_create(level);
    // A level that is opened later joins the others' clock and trace.
    level->game_time = server->start_time;
    if (server->levels.count > 0) {
        level->game_time = server->levels.items[0]->game_time;
        level->trace_listener = server->levels.items[0]->trace_listener;
    }
    SC_PUSH(server->levels, level);
    SC_SORT(server->levels, by_ticking_order);
    return level;
}

void sc_level_free(sc_level *level) {
    if (!level)
        return;
    sc_block_entity_store_free(level);
    sc_entity_store_free(level);
    sc_queues_free(level);
    g_hash_table_unref(level->chunks.by_position);
    sc_level_light_free(level);
    sc_level_unsupported_free(level);
    sc_arena_free(&level->arena);
    g_free(level);
}

void sc_level_free_removed(sc_level *level) {
    sc_free_removed_block_entities(level);
    sc_free_removed_entities(level);
}

void sc_level_forget_changes(sc_level *level) {
    for (size_t i = 0; i < level->changes.dirty_chunks.count; i++) {
        sc_live_chunk *live = level->changes.dirty_chunks.items[i];
        live->is_dirty = live->is_fresh = false;
    }
    level->changes.dirty_chunks.count = level->changes.writes.count = 0;
    // Light is worked out only when it is read, so a run that never reads it must not pile up work.
    if (level->light->changes.count > MAX_LIGHT_CHANGES)
        sc_update_light(level);
    sc_forget_relighting(level);
}

void sc_send_trace_event(sc_level *level, sc_trace_event event) {
    sc_trace_listener *listener = level->trace_listener;
    listener->level = level;
    event.serial = ++listener->last_serial;
    // The kinds before SC_DID_UPDATE start work of their own, and so have no cause. Those before
    // SC_DID_CHANGE are work, and so are the cause of what follows.
    event.cause = event.kind < SC_DID_UPDATE ? 0 : listener->cause;
    if (event.kind < SC_DID_CHANGE)
        listener->cause = event.serial;
    listener->on_event(listener->context, &event);
}
