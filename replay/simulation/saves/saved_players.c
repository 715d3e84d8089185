// Unverified: no capture has a player's file. Its form is that of the public mcdoc schema.
#include "replay/simulation/saves/saved_players.h"

#include "corpus/anvil/settings/player_lookup.h"
#include "replay/simulation/player_inputs.h"
#include "sim/base/uuid.h"
#include "sim/data/nbt_tables.h"
#include "sim/data/upgrades/edits.h"
#include "sim/entity/riding.h"
#include "sim/level/entity_nbt.h"
#include "sim/level/players.h"

// The keys that a player has in simctl and not in the game's file. If a mod has put one of them in
// a file, it stays there and is not read.
static const char *const own_keys[] = {
    "id",   "name",     "edition",      "correction",         "position_threshold",
    "keys", "movement", "SelectedItem", "velocity_threshold", "portal_ticks"};

static sc_nbt *player_of_record(sc_nbt *record) {
    return sc_first_to_edit(sc_nbt_get_to_edit(record, "self", SC_NBT_LIST));
}

static bool has_joined(const sc_simulation *simulation, const int32_t *uuid) {
    sc_arena arena = {0};
    const sc_nbt *tag = sc_uuid_tag(&arena, uuid);
    bool is_found = sc_player_with_uuid(simulation->server, tag) != NULL;
    SC_NBT_EACH (record, simulation->command_data.storage) {
        is_found |=
            g_str_has_prefix(record->name, SC_ABSENT_PLAYERS) &&
            sc_nbt_equal(sc_nbt_child(sc_nbt_children(sc_nbt_child(record, "self")), "UUID"), tag);
    }
    sc_arena_free(&arena);
    return is_found;
}

// The game gives a singleplayer world's player to whoever opens the world, whatever the name. Here
// that is the first stranger to join without a position of its own.
static void identify(sc_simulation *simulation, const sc_player_input *input, int32_t *uuid,
                     sc_error *error) {
    sc_world_data *data = simulation->saved;
    if (input->has_uuid) {
        memcpy(uuid, input->uuid, sizeof input->uuid);
        return;
    }
    if (data &&
        sc_find_saved_player(simulation->provider->save->files, data, input->name, uuid, error))
        return;
    const sc_nbt *owner = data ? sc_nbt_child(sc_world_level(data), "singleplayer_uuid") : NULL;
    if (input->has_point || !sc_read_uuid(owner, uuid) || has_joined(simulation, uuid))
        sc_offline_uuid(input->name, uuid);
}

sc_nbt *sc_find_player_record(sc_simulation *simulation, const sc_player_input *input,
                              sc_arena *arena, int32_t *uuid, sc_error *error) {
    identify(simulation, input, uuid, error);
    sc_uuid_text spelt = sc_spell_uuid(uuid);
    if (has_joined(simulation, uuid))
        sc_fail(error, "the player %s has joined under another name", spelt.text);
    const sc_nbt *file =
        simulation->saved ? sc_world_player(simulation->saved, spelt.text, error) : NULL;
    if (!sc_nbt_children(file))
        return NULL;
    sc_nbt *record = sc_nbt_new(arena, SC_NBT_COMPOUND),
           *self = sc_nbt_add(sc_nbt_ensure(arena, record, "self", SC_NBT_LIST), "",
                              sc_nbt_copy(arena, file)),
           *pearls = sc_put_key(record, "pearls", sc_take_key(self, "ender_pearls"));
    SC_NBT_EACH_TO_EDIT (pearl, pearls) {
        sc_rename_key(pearl, "ender_pearl_dimension", "Dimension");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(own_keys); i++)
        sc_take_key(self, own_keys[i]);
    sc_nbt_set(self, "name", sc_nbt_new_text(arena, input->name));
    return record;
}

sc_nbt *sc_save_player(sc_entity *player, sc_arena *arena) {
    sc_nbt *saved = sc_entity_save(player->level, player, arena, false);
    sc_nbt_set(saved, "Dimension", sc_nbt_new_text(arena, player->level->dimension));
    sc_entity *vehicle = sc_vehicle_of(player);
    if (!vehicle)
        return saved;
    sc_nbt *root = sc_entity_save(player->level, sc_root_vehicle(player), arena, false);
    if (sc_remove_saved_players(root) == 1) {
        sc_nbt *riding = sc_nbt_ensure(arena, saved, "RootVehicle", SC_NBT_COMPOUND);
        sc_nbt_set(riding, "Attach", sc_uuid_tag(arena, vehicle->uuid));
        sc_nbt_set(riding, "Entity", root);
    }
    return saved;
}

// simctl works the abilities out from the game mode, but a server may have granted others.
static void keep_abilities(sc_arena *arena, const sc_nbt *file, sc_nbt *player) {
    static const char *const of_mode[] = {"instabuild", "invulnerable", "mayfly", "mayBuild"};
    sc_nbt *kept = sc_nbt_copy(arena, sc_nbt_get(file, "abilities", SC_NBT_COMPOUND));
    bool has_new_mode =
        !sc_nbt_equal(sc_nbt_child(file, "playerGameType"), sc_nbt_child(player, "playerGameType"));
    for (size_t i = 0; i < G_N_ELEMENTS(of_mode) && has_new_mode; i++)
        sc_take_key(kept, of_mode[i]);
    sc_take_key(kept, "flying");
    sc_nbt_merge(arena, sc_nbt_ensure(arena, player, "abilities", SC_NBT_COMPOUND), kept);
}

// `player` is in the arena of the data, and becomes the file's root.
static void write_player(const sc_game *game, sc_world_data *data, sc_nbt *player,
                         sc_error *error) {
    sc_arena *arena = sc_world_data_arena(data);
    int32_t uuid[SC_UUID_PARTS];
    sc_nbt *file = sc_read_uuid(sc_nbt_child(player, "UUID"), uuid)
                       ? sc_world_player(data, sc_spell_uuid(uuid).text, error)
                       : NULL;
    if (!file)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(own_keys); i++) {
        sc_take_key(player, own_keys[i]);
        sc_put_key(player, own_keys[i], sc_take_key(file, own_keys[i]));
    }
    keep_abilities(arena, file, player);
    if (!sc_nbt_child(player, "DataVersion"))
        sc_nbt_set(player, "DataVersion",
                   sc_nbt_new_integer(arena, SC_NBT_INT, game->data_version));
    sc_replace_value(file, player);
}

static sc_nbt *file_of_record(sc_nbt *record) {
    sc_nbt *player = player_of_record(record), *pearls = sc_take_key(record, "pearls");
    SC_NBT_EACH_TO_EDIT (pearl, pearls) {
        sc_rename_key(pearl, "Dimension", "ender_pearl_dimension");
    }
    if (sc_nbt_children(pearls))
        sc_put_key(player, "ender_pearls", pearls);
    return player;
}

// The pearls of a player who is still there are saved with their chunks.
void sc_save_players(const sc_simulation *simulation, sc_world_data *data, sc_error *error) {
    sc_arena *arena = sc_world_data_arena(data);
    const sc_game *game = simulation->provider->generator->game;
    SC_EACH_LEVEL (level, simulation->server) {
        for (size_t i = 0; i < level->entities->players.count; i++)
            write_player(game, data, sc_save_player(level->entities->players.items[i], arena),
                         error);
    }
    SC_NBT_EACH (record, simulation->command_data.storage) {
        if (g_str_has_prefix(record->name, SC_ABSENT_PLAYERS))
            write_player(game, data, file_of_record(sc_nbt_copy(arena, record)), error);
    }
}
