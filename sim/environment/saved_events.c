#include "sim/environment/saved_events.h"

#include "sim/level/chunks.h"
#include "sim/level/tickets.h"

// A fight goes on only while a player is near, which is when the arena has its ticket.
static bool is_arena_loaded(const sc_level *level) {
    for (size_t i = 0; i < level->tickets->others.count; i++)
        if (level->tickets->others.items[i].type == SC_TICKET_DRAGON)
            return true;
    return false;
}

void sc_watch_saved_events(sc_level *level) {
    const sc_saved_events *events = level->saved_events;
    if (events->function && level->game_time >= events->function_time) {
        g_autofree char *what = g_strconcat("the scheduled function ", events->function, NULL);
        sc_note_unsupported_everywhere(level, level->server->spawn, what);
    }
    // The game ends a raid at once where there can be none.
    bool has_raids =
        level->server->game_rules[SC_RULE_RAIDS] && level->server->difficulty != SC_PEACEFUL;
    for (size_t i = 0; i < events->raids.count && has_raids; i++)
        if (sc_loaded_chunk(level, sc_chunk_of(events->raids.items[i])))
            sc_note_unsupported_everywhere(level, events->raids.items[i], "a raid");
    if (events->has_dragon && is_arena_loaded(level))
        sc_note_unsupported_everywhere(level, (sc_pos){0}, "the fight with the ender dragon");
}
