#include "replay/simulation/player_inputs.h"

#include "sim/data/nbt_edit.h"
#include "sim/level/entity_nbt.h"
#include "sim/level/sky.h"
#include "sim/level/tickets.h"

// What a player takes with it is kept in command storage, and so in snapshots.
static const char *storage_name(sc_arena *arena, const char *player) {
    g_autofree char *lower = g_ascii_strdown(player, -1);
    g_autofree char *name = g_strconcat("simctl:absent/", lower, NULL);
    return sc_arena_text(arena, name);
}

static void take_away(sc_entity *entity, sc_arena *arena, sc_nbt *list) {
    sc_nbt *saved = sc_nbt_append(list, sc_entity_save(entity->level, entity, arena, false));
    sc_nbt_set(saved, "Dimension", sc_nbt_new_text(arena, entity->level->dimension));
    sc_entity_discard_with_riders(entity);
}

sc_entity *sc_require_player(const sc_server *server, const char *name, sc_error *error) {
    sc_entity *player = sc_find_player(server, name);
    if (!player)
        sc_fail(error, "no player is called %s", name);
    return player;
}

void sc_steer(sc_entity *entity, const sc_player_input *input) {
    static const size_t sizes[] = {[SC_MOVER_BOOL] = sizeof(bool),
                                   [SC_MOVER_INT32] = sizeof(int32_t),
                                   [SC_MOVER_DOUBLE] = sizeof(double)};
    sc_player *player = entity->player;
    player->keys = input->has_keys ? input->keys : player->keys;
    entity->yaw = input->has_look ? input->yaw : entity->yaw;
    entity->pitch = input->has_look ? input->pitch : entity->pitch;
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

void sc_leave(sc_server *server, sc_command_data *command_data, const char *name, sc_error *error) {
    sc_entity *player = sc_require_player(server, name, error);
    if (!player)
        return;
    sc_nbt *record = sc_nbt_set(command_data->storage, storage_name(&command_data->arena, name),
                                sc_nbt_new(&command_data->arena, SC_NBT_COMPOUND)),
           *pearls = sc_nbt_set(record, "pearls", sc_nbt_new(&command_data->arena, SC_NBT_LIST));
    SC_EACH_LEVEL (level, server) {
        for (size_t i = 0; i < level->entities->all.count; i++) {
            sc_entity *entity = level->entities->all.items[i];
            if (entity->type == SC_ENTITY_ENDER_PEARL && !entity->is_removed &&
                sc_player_with_uuid(server, sc_nbt_child(entity->rest, "Owner")) == player)
                take_away(entity, &command_data->arena, pearls);
        }
    }
    take_away(player, &command_data->arena,
              sc_nbt_set(record, "self", sc_nbt_new(&command_data->arena, SC_NBT_LIST)));
    sc_command_data_start(command_data, command_data->scores, command_data->storage);
}

static sc_level *level_of(sc_server *server, const sc_nbt *saved, sc_error *error) {
    return server->open_level(server->context,
                              sc_nbt_text(saved, "Dimension", "minecraft:overworld"), error);
}

static void bring_pearls_back(sc_server *server, const sc_nbt *record, sc_error *error) {
    SC_NBT_EACH (saved, sc_nbt_get(record, "pearls", SC_NBT_LIST)) {
        sc_level *level = level_of(server, saved, error);
        sc_entity *pearl = level ? sc_entity_load(level, saved, &(sc_arrival){0}) : NULL;
        if (!pearl)
            return;
        sc_nbt_remove(pearl->rest, sc_nbt_child(pearl->rest, "Dimension"));
        sc_add_ticket(level,
                      sc_ticket_at(SC_TICKET_ENDER_PEARL, sc_chunk_of(sc_pos_at(pearl->pos))));
    }
}

// The top of the spawn's own column, where the game would try columns near it at random.
static sc_vec find_spawn(sc_level *level) {
    sc_pos spawn = level->server->spawn;
    sc_add_ticket(level, sc_ticket_at(SC_TICKET_SPAWN_SEARCH, sc_chunk_of(spawn)));
    int32_t ground = sc_height_at(level, SC_MOTION_BLOCKING, spawn);
    spawn.y = ground > level->view.dimension.min_y ? ground : spawn.y;
    return sc_floor_of(spawn);
}

static void check_room(const sc_server *server, const char *name, sc_error *error) {
    size_t count = 0;
    SC_EACH_LEVEL (each, server) {
        count += each->entities->players.count;
    }
    if (sc_find_player(server, name))
        sc_fail(error, "%s has joined already", name);
    if (count >= SC_MAX_PLAYERS)
        sc_fail(error, "more than the limit of %d players", SC_MAX_PLAYERS);
}

void sc_join(sc_level *level, sc_command_data *command_data, const sc_player_input *input,
             sc_error *error) {
    sc_server *server = level->server;
    check_room(server, input->name, error);
    const sc_nbt *record = sc_nbt_child(command_data->storage,
                                        storage_name(&command_data->arena, input->name)),
                 *self = sc_nbt_children(sc_nbt_get(record, "self", SC_NBT_LIST));
    sc_vec pos = sc_vec_of(input->point.x, input->point.y, input->point.z);
    bool returns = !input->has_point && sc_nbt_numbers(sc_nbt_child(self, "Pos"), pos.at, 3);
    level = returns ? level_of(server, self, error) : level;
    if (sc_failed(error))
        return;
    sc_entity *entity =
        sc_player_spawn(level, input->name, returns || input->has_point ? pos : find_spawn(level));
    if (self)
        sc_field_slots(&(sc_codec){(sc_nbt *)self, &command_data->arena, &server->components, error,
                                   true, false},
                       "Inventory", entity->player->hand.hotbar, SC_HOTBAR_SLOTS);
    sc_set_edition(entity, input->options.edition);
    entity->player->options = input->options;
    sc_steer(entity, input);
    if (!server->activity.is_bedrock)
        sc_add_ticket(level,
                      sc_ticket_at(SC_TICKET_PLAYER_SPAWN, sc_chunk_of(sc_pos_at(entity->pos))));
    bring_pearls_back(server, record, error);
    sc_nbt_remove(command_data->storage, record);
}
