#include "sim/environment/dragon_fight.h"

#include "sim/level/players.h"
#include "sim/level/tickets.h"

// A player counts within PLAYER_RANGE blocks of (0, ARENA_Y, 0).
enum { SCAN_TICKS = 20, PLAYER_RANGE = 192, ARENA_Y = 128 };

void sc_update_dragon_ticket(sc_level *level) {
    if (!level->view.dimension.is_the_end || level->game_time % SCAN_TICKS != 0)
        return;
    sc_ticket ticket = sc_ticket_at(SC_TICKET_DRAGON, (sc_chunk_pos){0, 0});
    bool has_player =
        sc_player_distance_squared(level, sc_vec_of(0, ARENA_Y, 0)) <= PLAYER_RANGE * PLAYER_RANGE;
    sc_replace_tickets(level, SC_TICKET_DRAGON, &ticket, has_player ? 1 : 0);
}
