#include "sim/level/server.h"

#include "sim/data/game/tick_changes.h"
#include "sim/level/foreign.h"
#include "sim/level/players.h"
#include "sim/spawning/spawn_ground.h"

sc_server *sc_server_create(int64_t seed, sc_packs *packs) {
    sc_server *server = g_new0(sc_server, 1);
    server->seed = server->loot.seed = seed;
    server->difficulty = SC_NORMAL_DIFFICULTY;
    for (int rule = 0; rule < SC_RULE_COUNT; rule++)
        server->game_rules[rule] = sc_game_rules[rule].default_value;
    server->activity = (sc_activity){SC_DEFAULT_DISTANCE, SC_DEFAULT_DISTANCE, false};
    server->spawn.y = SC_SPAWN_HEIGHT;
    server->spawn_dimension = "minecraft:overworld";
    server->day_clock = (sc_world_clock){"minecraft:overworld", .rate = 1};
    server->next_entity_id = 1;
    server->seed_counter = sc_mix_stafford13((uint64_t)seed) | 1;
    server->packs = server->recipes.packs = packs;
    server->components.game = sc_packs_game(packs);
    server->recipes.components = &server->components;
    SC_OWN(&server->arena, server->levels);
    SC_OWN(&server->arena, server->entity_handles.slots);
    SC_OWN(&server->arena, server->unsupported);
    SC_OWN(&server->arena, server->other_clocks);
    if (sc_game_has(server->components.game, SC_WORLD_CLOCKS))
        sc_server_clock(server, "minecraft:the_end");
    return server;
}

sc_pos sc_world_spawn(sc_server *server) {
    if (server->awaits_spawn)
        server->spawn = server->find_spawn(server->context);
    server->awaits_spawn = false;
    return server->spawn;
}

void sc_server_free(sc_server *server) {
    if (!server)
        return;
    SC_EACH_LEVEL (level, server) {
        sc_level_free(level);
    }
    for (size_t i = 0; i < server->unsupported.count; i++) {
        sc_unsupported *entry = &server->unsupported.items[i];
        g_free(entry->what);
    }
    sc_component_pool_clear(&server->components);
    sc_loot_clear(&server->loot);
    sc_recipes_clear(&server->recipes);
    sc_arena_free(&server->arena);
    g_free(server);
}

sc_world_clock *sc_server_clock(sc_server *server, const char *id) {
    if (strcmp(id, server->day_clock.id) == 0)
        return &server->day_clock;
    for (size_t i = 0; i < server->other_clocks.count; i++)
        if (strcmp(id, server->other_clocks.items[i].id) == 0)
            return &server->other_clocks.items[i];
    SC_PUSH(server->other_clocks, (sc_world_clock){sc_arena_text(&server->arena, id), .rate = 1});
    return &server->other_clocks.items[server->other_clocks.count - 1];
}

// Unverified: no capture has a clock that is paused, or whose rate is not 1.
static void advance_clock(sc_world_clock *clock) {
    if (clock->is_paused)
        return;
    clock->partial_tick += clock->rate;
    int32_t whole = sc_floor(clock->partial_tick);
    clock->partial_tick -= (float)whole;
    clock->ticks += whole;
}

void sc_advance_clocks(sc_server *server) {
    if (!server->game_rules[SC_RULE_ADVANCE_TIME])
        return;
    advance_clock(&server->day_clock);
    for (size_t i = 0; i < server->other_clocks.count; i++)
        advance_clock(&server->other_clocks.items[i]);
}

int64_t sc_require_seed(sc_level *level, const char *rule) {
    if (level->server->lacks_seed)
        sc_fail(&level->error, "%s: " SC_NEEDS_SEED, rule);
    return level->server->seed;
}

const sc_error *sc_server_failure(const sc_server *server) {
    SC_EACH_LEVEL (level, server) {
        if (sc_failed(&level->error))
            return &level->error;
    }
    return NULL;
}

void sc_server_forget_changes(const sc_server *server) {
    SC_EACH_LEVEL (level, server) {
        sc_level_forget_changes(level);
    }
}

void sc_server_finish_changes(sc_server *server) {
    SC_EACH_LEVEL (level, server) {
        sc_update_player_tickets(level);
        sc_watch_foreign_light(level);
        sc_level_free_removed(level);
    }
}

void sc_server_set_trace_listener(sc_server *server, sc_trace_listener *listener) {
    SC_EACH_LEVEL (level, server) {
        level->trace_listener = listener;
    }
}
