#include "sim/level/server.h"

#include "sim/level/foreign.h"
#include "sim/level/players.h"

enum { DEFAULT_SPAWN_Y = 64 };

sc_server *sc_server_create(int64_t seed, sc_packs *packs) {
    sc_server *server = g_new0(sc_server, 1);
    server->seed = server->loot.seed = seed;
    server->difficulty = SC_NORMAL_DIFFICULTY;
    for (int rule = 0; rule < SC_RULE_COUNT; rule++)
        server->game_rules[rule] = sc_game_rules[rule].default_value;
    server->activity = (sc_activity){SC_DEFAULT_DISTANCE, SC_DEFAULT_DISTANCE, false};
    server->spawn.y = DEFAULT_SPAWN_Y;
    server->next_entity_id = 1;
    server->seed_counter = sc_mix_stafford13((uint64_t)seed) | 1;
    server->packs = server->recipes.packs = packs;
    server->components.game = sc_packs_game(packs);
    server->recipes.components = &server->components;
    SC_OWN(&server->arena, server->levels);
    SC_OWN(&server->arena, server->entity_handles.slots);
    SC_OWN(&server->arena, server->unsupported);
    return server;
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
