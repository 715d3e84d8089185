// A player who has left is kept in command storage, under simctl:absent/NAME, so that snapshots
// hold it with no more work.
//
// Unverified: no capture of the real game checks joining and leaving, or the chunk tickets that
// they add. The evidence is simctl's own tests.
#include "replay/simulation/player_inputs.h"

#include "replay/simulation/saves/saved_players.h"
#include "replay/simulation/simulation.h"
#include "sim/blocks/building/sleeping.h"
#include "sim/data/nbt_edit.h"
#include "sim/data/nbt_tables.h"
#include "sim/entity/player/player.h"
#include "sim/entity/player/spawn_point.h"
#include "sim/entity/riding.h"
#include "sim/level/entity_nbt.h"
#include "sim/level/projectiles.h"
#include "sim/level/sky.h"
#include "sim/level/tickets.h"

// What a player takes with it is kept in command storage, and so in snapshots.
static const char *storage_name(sc_arena *arena, const char *player) {
    g_autofree char *lower = g_ascii_strdown(player, -1);
    g_autofree char *name = g_strconcat(SC_ABSENT_PLAYERS, lower, NULL);
    return sc_arena_text(arena, name);
}

// Saves an entity, with its dimension, at the end of `list`, and removes it from its level.
static void save_and_remove(sc_entity *entity, sc_arena *arena, sc_nbt *list) {
    sc_nbt *saved = sc_nbt_append(list, sc_entity_save(entity->level, entity, arena, false));
    sc_nbt_set(saved, "Dimension", sc_nbt_new_text(arena, entity->level->dimension));
    sc_entity_discard_with_passengers(entity);
}

sc_entity *sc_require_player(const sc_server *server, const char *name, sc_error *error) {
    sc_entity *player = sc_find_player(server, name);
    if (!player)
        sc_fail(error, "no player is called %s", name);
    return player;
}

void sc_apply_player_controls(sc_entity *entity, const sc_player_input *input) {
    static const size_t sizes[] = {[SC_MOVER_BOOL] = sizeof(bool),
                                   [SC_MOVER_INT32] = sizeof(int32_t),
                                   [SC_MOVER_DOUBLE] = sizeof(double)};
    sc_player *player = entity->player;
    if (input->has_keys)
        player->keys = input->keys;
    if (input->has_look) {
        entity->yaw = input->yaw;
        entity->pitch = input->pitch;
    }
    if (input->report.has_position || input->report.has_velocity)
        player->report = input->report;
    if (input->has_knockback)
        sc_mover_knock_back(&player->mover, input->knockback);
    SC_EACH_BIT (index, input->state_fields) {
        sc_mover_field field = sc_mover_fields[index];
        memcpy((char *)&player->mover + field.offset, (const char *)input->state + field.offset,
               sizes[field.type]);
    }
    sc_entity_set_pos(entity->level, entity, entity->pos);
}

void sc_remove_player(sc_server *server, sc_command_data *command_data, const char *name,
                      sc_error *error) {
    sc_entity *player = sc_require_player(server, name, error);
    if (!player)
        return;
    sc_click user = sc_click_of(player, false);
    sc_close_menu(player->level, &user);
    sc_wake_up(player);
    sc_nbt *record = sc_nbt_set(command_data->storage, storage_name(&command_data->arena, name),
                                sc_nbt_new(&command_data->arena, SC_NBT_COMPOUND)),
           *pearls = sc_nbt_set(record, "pearls", sc_nbt_new(&command_data->arena, SC_NBT_LIST));
    SC_EACH_LEVEL (level, server) {
        for (size_t i = 0; i < level->entities->all.count; i++) {
            sc_entity *entity = level->entities->all.items[i];
            if (entity->type == SC_ENTITY_ENDER_PEARL && !entity->is_removed &&
                sc_projectile_owner(entity) == player)
                save_and_remove(entity, &command_data->arena, pearls);
        }
    }
    const sc_nbt *self =
        sc_nbt_append(sc_nbt_ensure(&command_data->arena, record, "self", SC_NBT_LIST),
                      sc_save_player(player, &command_data->arena));
    if (!sc_nbt_child(self, "RootVehicle"))
        sc_stop_riding(player);
    sc_entity_discard_with_passengers(sc_root_vehicle(player));
    // Copying the data leaves the record with no pointer into the entities that were removed.
    sc_command_data_replace(command_data, command_data);
}

static sc_level *level_of(sc_server *server, const sc_nbt *saved, sc_error *error) {
    return server->open_level(server->context,
                              sc_nbt_text(saved, "Dimension", "minecraft:overworld"), error);
}

static void restore_pearls(sc_server *server, const sc_nbt *record, sc_error *error) {
    SC_NBT_EACH (saved, sc_nbt_get(record, "pearls", SC_NBT_LIST)) {
        sc_level *level = level_of(server, saved, error);
        sc_entity *pearl =
            level ? sc_entity_load(level, saved, &(sc_entity_load_options){0}) : NULL;
        if (!pearl)
            return;
        sc_nbt_remove(pearl->rest, sc_nbt_child(pearl->rest, "Dimension"));
        sc_add_ticket(level,
                      sc_ticket_at(SC_TICKET_ENDER_PEARL, sc_chunk_of(sc_pos_at(pearl->pos))));
    }
}

// Adds a player at the world spawn. In a session's void there may be nothing to stand on, and the
// game's search would end at the bottom of the world, so the player stays in the spawn's column.
static sc_entity *add_at_spawn(sc_level *level, const char *name) {
    sc_pos spawn = sc_world_spawn(level->server);
    sc_add_ticket(level, sc_ticket_at(SC_TICKET_SPAWN_SEARCH, sc_chunk_of(spawn)));
    int32_t ground = sc_height_at(level, SC_MOTION_BLOCKING, spawn);
    spawn.y = ground > level->view.dimension.min_y ? ground : spawn.y;
    sc_entity *entity = sc_player_spawn(level, name, sc_bottom_centre_of(spawn));
    if (sc_provider_of(level)->session->world != SC_WORLD_VOID)
        sc_entity_set_pos(level, entity, sc_find_joining_place(entity));
    return entity;
}

static void check_may_join(const sc_server *server, const char *name, sc_error *error) {
    size_t count = 0;
    SC_EACH_LEVEL (each, server) {
        count += each->entities->players.count;
    }
    if (sc_find_player(server, name))
        sc_fail(error, "%s has joined already", name);
    if (count >= SC_MAX_PLAYERS)
        sc_fail(error, "more than the limit of %d players", SC_MAX_PLAYERS);
}

static sc_entity *find_among_passengers(sc_entity *entity, const int32_t *uuid) {
    sc_entity *found = memcmp(entity->uuid, uuid, sizeof entity->uuid) == 0 ? entity : NULL;
    for (size_t i = 0; i < entity->passengers.count && !found; i++)
        found = find_among_passengers(sc_passenger_of(entity, i), uuid);
    return found;
}

// The vehicle comes back where it was, even if its player joins somewhere else.
static void restore_vehicle(sc_entity *player, const sc_nbt *saved, bool mounts, sc_error *error) {
    const sc_nbt *riding = sc_nbt_child(saved, "RootVehicle"),
                 *tag = sc_nbt_get(riding, "Entity", SC_NBT_COMPOUND);
    sc_level *level = tag ? level_of(player->level->server, saved, error) : NULL;
    sc_entity *root = level ? sc_entity_load(level, tag, &(sc_entity_load_options){0}) : NULL;
    int32_t uuid[SC_UUID_PARTS];
    if (!root || root->is_removed || !mounts || !sc_read_uuid(sc_nbt_child(riding, "Attach"), uuid))
        return;
    sc_entity *seat = find_among_passengers(root, uuid);
    if (seat)
        sc_start_riding(player, seat, true);
}

// It has back all that it had, but it is awake, stands still, and holds no key.
static void restore_player(sc_entity *entity, const sc_nbt *saved, sc_arena *arena) {
    static const char *const dropped[] = {"Pos",      "Motion",   "Dimension",  "keys",
                                          "movement", "OnGround", "RootVehicle"};
    sc_nbt *kept = sc_nbt_copy(arena, saved);
    for (size_t i = 0; i < G_N_ELEMENTS(dropped); i++)
        sc_nbt_remove(kept, sc_nbt_child(kept, dropped[i]));
    sc_entity_reload(entity->level, entity, kept, false);
    sc_wake_up(entity);
}

// Adds a player who has no position to return to.
static sc_entity *add_stranger(sc_level *level, const sc_player_input *input, sc_error *error) {
    sc_server *server = level->server;
    if (input->has_point)
        return sc_player_spawn(level, input->name,
                               sc_vec_of(input->point.x, input->point.y, input->point.z));
    if (strcmp(server->spawn_dimension, "minecraft:overworld") != 0)
        level = server->open_level(server->context, server->spawn_dimension, error);
    sc_entity *entity = level ? add_at_spawn(level, input->name) : NULL;
    if (entity && (server->spawn_yaw != 0 || server->spawn_pitch != 0)) {
        entity->yaw = server->spawn_yaw;
        entity->pitch = server->spawn_pitch;
    }
    return entity;
}

static void join(sc_level *level, const sc_player_input *input, const sc_nbt *record,
                 const int32_t *uuid, sc_arena *arena, sc_error *error) {
    sc_server *server = level->server;
    const sc_nbt *self = sc_nbt_children(sc_nbt_get(record, "self", SC_NBT_LIST));
    sc_vec pos;
    bool returns = !input->has_point && sc_nbt_numbers(sc_nbt_child(self, "Pos"), pos.at, 3);
    if (returns)
        level = level_of(server, self, error);
    if (sc_failed(error))
        return;
    sc_entity *entity =
        returns ? sc_player_spawn(level, input->name, pos) : add_stranger(level, input, error);
    if (!entity)
        return;
    memcpy(entity->uuid, uuid, sizeof entity->uuid);
    entity->player->inventory.game_mode = server->default_game_mode;
    if (self)
        restore_player(entity, self, arena);
    bool was_flying = entity->player->mover.is_flying;
    sc_set_edition(entity, input->options.edition);
    entity->player->options = input->options;
    entity->player->mover.is_flying = was_flying || sc_is_player_in(entity, SC_SPECTATOR);
    sc_apply_player_controls(entity, input);
    if (!server->activity.is_bedrock)
        sc_add_ticket(entity->level,
                      sc_ticket_at(SC_TICKET_PLAYER_SPAWN, sc_chunk_of(sc_pos_at(entity->pos))));
    restore_pearls(server, record, error);
    restore_vehicle(entity, self, returns, error);
}

void sc_join_player(sc_simulation *simulation, sc_level *level, const sc_player_input *input,
                    sc_error *error) {
    check_may_join(level->server, input->name, error);
    sc_arena arena = {0};
    sc_nbt *storage = simulation->command_data.storage;
    const sc_nbt *absent = sc_nbt_child(storage, storage_name(&arena, input->name)),
                 *record = sc_nbt_copy(&arena, absent);
    int32_t uuid[SC_UUID_PARTS];
    if (!sc_read_uuid(sc_nbt_child(sc_nbt_children(sc_nbt_child(record, "self")), "UUID"), uuid))
        record = sc_find_player_record(simulation, input, &arena, uuid, error);
    else if (input->has_uuid && memcmp(uuid, input->uuid, sizeof uuid) != 0)
        sc_fail(error, "%s has joined before, with another UUID", input->name);
    if (!sc_failed(error)) {
        sc_nbt_remove(storage, absent);
        join(level, input, record, uuid, &arena, error);
    }
    sc_arena_free(&arena);
}
