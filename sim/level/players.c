#include "sim/level/players.h"

#include "sim/base/uuid.h"
#include "sim/data/nbt_edit.h"
#include "sim/level/entities.h"
#include "sim/level/tickets.h"
#include "sim/movement/mover.h"

bool sc_is_player_name(const char *text) {
    size_t length = strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
    return length > 0 && length <= 16 && !text[length];
}

sc_entity *sc_player_spawn(sc_level *level, const char *name, sc_vec pos) {
    sc_entity *player = sc_entity_spawn(level, SC_ENTITY_PLAYER, pos);
    sc_nbt *data = sc_nbt_new(&player->arena, SC_NBT_COMPOUND);
    sc_nbt_set(data, "name", sc_nbt_new_text(&player->arena, sc_arena_text(&player->arena, name)));
    player->rest = data;
    sc_offline_uuid(name, player->uuid);
    return player;
}

bool sc_is_player_in(const sc_entity *entity, sc_game_mode mode) {
    return entity->player && entity->player->inventory.game_mode == mode;
}

void sc_set_edition(sc_entity *player, sc_edition edition) {
    player->player->options = sc_move_defaults(edition);
    player->player->mover = sc_mover_at(edition, sc_xyz_from(player->pos));
}

const char *sc_player_name(const sc_entity *player) {
    return sc_nbt_text(player->rest, "name", "");
}

sc_entity *sc_find_player(const sc_server *server, const char *name) {
    SC_EACH_LEVEL (level, server) {
        for (size_t i = 0; i < level->entities->players.count; i++)
            if (g_ascii_strcasecmp(sc_player_name(level->entities->players.items[i]), name) == 0)
                return level->entities->players.items[i];
    }
    return NULL;
}

sc_entity *sc_player_with_uuid(const sc_server *server, const sc_nbt *uuid) {
    int32_t parts[SC_UUID_PARTS];
    if (!sc_read_uuid(uuid, parts))
        return NULL;
    SC_EACH_LEVEL (level, server) {
        for (size_t i = 0; i < level->entities->players.count; i++)
            if (memcmp(level->entities->players.items[i]->uuid, parts, sizeof parts) == 0)
                return level->entities->players.items[i];
    }
    return NULL;
}

// Leaves one ticket of that type for each player, covering the chunks within `distance` of it.
//
// Unverified: no capture of the game checks tickets. They rest on this project's tests.
static void place_player_tickets(sc_level *level, sc_ticket_type type, int32_t distance) {
    const sc_entities *players = &level->entities->players;
    g_autofree sc_ticket *wanted = g_new(sc_ticket, players->count + 1);
    for (size_t i = 0; i < players->count; i++) {
        sc_chunk_pos chunk = sc_chunk_of(sc_pos_at(players->items[i]->pos));
        wanted[i] = sc_ticket_at(type, chunk);
        wanted[i].area = sc_area_around(chunk, distance);
    }
    sc_replace_tickets(level, type, wanted, players->count);
}

void sc_update_player_tickets(sc_level *level) {
    sc_activity activity = level->server->activity;
    if (!level->entities->have_players_moved)
        return;
    level->entities->have_players_moved = false;
    if (activity.is_bedrock) {
        place_player_tickets(level, SC_TICKET_PLAYER_DIAMOND, activity.simulation_distance);
        return;
    }
    if (activity.view_distance > 0)
        place_player_tickets(level, SC_TICKET_PLAYER_LOADING, activity.view_distance);
    // The game counts this ticket's level down from 31, and no level is below 0.
    place_player_tickets(level, SC_TICKET_PLAYER_SIMULATION,
                         MIN(activity.simulation_distance, SC_ENTITY_TICKING_LEVEL));
}

bool sc_is_present(const sc_entity *player) {
    return !sc_is_player_in(player, SC_SPECTATOR) && !player->player->is_gone;
}

double sc_player_distance_squared(const sc_level *level, sc_vec pos) {
    double nearest = INFINITY;
    for (size_t i = 0; i < level->entities->players.count; i++)
        if (sc_is_present(level->entities->players.items[i]))
            nearest = fmin(nearest, sc_vec_length_squared(sc_vec_subtract(
                                        level->entities->players.items[i]->pos, pos)));
    return nearest;
}

bool sc_player_is_near_chunk(const sc_entity *player, sc_chunk_pos chunk) {
    sc_vec centre = sc_vec_of(chunk.x * 16 + 8, 0, chunk.z * 16 + 8);
    return sc_vec_horizontal_squared(sc_vec_subtract(centre, player->pos)) <
           SC_SPAWNING_REACH * SC_SPAWNING_REACH;
}

bool sc_is_near_a_player(const sc_level *level, sc_chunk_pos chunk) {
    for (size_t i = 0; i < level->entities->players.count; i++)
        if (sc_player_is_near_chunk(level->entities->players.items[i], chunk))
            return true;
    return false;
}
