// A player who has left is kept in command storage, under simctl:absent/NAME, so that snapshots
// hold it with no more work.
//
// Unverified: no capture of the real game checks joining and leaving, or the chunk tickets that
// they add. The evidence is simctl's own tests.
#include "replay/simulation/player_inputs.h"

#include "sim/blocks/building/sleeping.h"
#include "sim/data/nbt_edit.h"
#include "sim/entity/player/player.h"
#include "sim/entity/riding.h"
#include "sim/level/entity_nbt.h"
#include "sim/level/projectiles.h"
#include "sim/level/sky.h"
#include "sim/level/tickets.h"

// What a player takes with it is kept in command storage, and so in snapshots.
static const char *storage_name(sc_arena *arena, const char *player) {
    g_autofree char *lower = g_ascii_strdown(player, -1);
    g_autofree char *name = g_strconcat("simctl:absent/", lower, NULL);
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
    sc_stop_riding(player);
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
    save_and_remove(player, &command_data->arena,
                    sc_nbt_set(record, "self", sc_nbt_new(&command_data->arena, SC_NBT_LIST)));
    // Copying the data leaves the record with no pointer into the entities that were removed.
    sc_command_data_replace(command_data, command_data->scores, command_data->storage);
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

// Returns the top of the world spawn's own column. The game would try columns near it at random.
static sc_vec find_spawn(sc_level *level) {
    sc_pos spawn = level->server->spawn;
    sc_add_ticket(level, sc_ticket_at(SC_TICKET_SPAWN_SEARCH, sc_chunk_of(spawn)));
    int32_t ground = sc_height_at(level, SC_MOTION_BLOCKING, spawn);
    spawn.y = ground > level->view.dimension.min_y ? ground : spawn.y;
    return sc_bottom_centre_of(spawn);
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

// It has back all that it had, but it stands still, and holds no key.
static void restore_player(sc_entity *entity, sc_nbt *saved) {
    static const char *const dropped[] = {"Pos",  "Motion",   "Dimension",
                                          "keys", "movement", "OnGround"};
    for (size_t i = 0; i < G_N_ELEMENTS(dropped); i++)
        sc_nbt_remove(saved, sc_nbt_child(saved, dropped[i]));
    sc_entity_reload(entity->level, entity, saved, false);
}

void sc_join_player(sc_level *level, sc_command_data *command_data, const sc_player_input *input,
                    sc_error *error) {
    sc_server *server = level->server;
    check_may_join(server, input->name, error);
    sc_nbt *record = sc_nbt_child_to_edit(command_data->storage,
                                          storage_name(&command_data->arena, input->name));
    sc_nbt *saved_players = sc_nbt_get_to_edit(record, "self", SC_NBT_LIST);
    sc_nbt *self = saved_players ? saved_players->first : NULL;
    sc_vec pos = sc_vec_of(input->point.x, input->point.y, input->point.z);
    bool returns = !input->has_point && sc_nbt_numbers(sc_nbt_child(self, "Pos"), pos.at, 3);
    if (returns)
        level = level_of(server, self, error);
    if (sc_failed(error))
        return;
    sc_entity *entity =
        sc_player_spawn(level, input->name, returns || input->has_point ? pos : find_spawn(level));
    if (self)
        restore_player(entity, self);
    sc_set_edition(entity, input->options.edition);
    entity->player->options = input->options;
    entity->player->mover.is_flying = sc_is_player_in(entity, SC_SPECTATOR);
    sc_apply_player_controls(entity, input);
    if (!server->activity.is_bedrock)
        sc_add_ticket(level,
                      sc_ticket_at(SC_TICKET_PLAYER_SPAWN, sc_chunk_of(sc_pos_at(entity->pos))));
    restore_pearls(server, record, error);
    sc_nbt_remove(command_data->storage, record);
}
