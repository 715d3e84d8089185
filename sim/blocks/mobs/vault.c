// A vault. It wakes when a player whom it has not rewarded is near, takes a key, and then ejects a
// roll of its loot table, one stack a second. Apart from its timers, its state is in its NBT.
//
// Unverified: no capture of the game checks vaults. The evidence is this project's tests alone.
#include "sim/blocks/families.h"
#include "sim/blocks/mobs/trial.h"
#include "sim/level/living/attributes.h"
#include "sim/loot/rolls.h"

typedef enum { INACTIVE, ACTIVE, UNLOCKING, EJECTING } vault_state;

enum {
    UPDATE_TICKS = 20,
    UNLOCKING_TICKS = 14,
    REFUSAL_TICKS = 15, // the least time between two sounds of a refused key
    MAX_REWARDED = 128, // it forgets the earliest of any more players
    EVENT_ACTIVATED = 3015,
    EVENT_DEACTIVATED = 3016,
    EVENT_EJECTED = 3017,
};

// Game times.
typedef struct {
    int64_t resumes_at, refused_at;
} vault_timers;

SC_OWN_STATE(vault_timers, timers_of)

static vault_state state_of(const sc_block_entity *vault) {
    return (vault_state)sc_state_get(vault->state, SC_PROPERTY_VAULT_STATE);
}

static const sc_nbt *config_of(const sc_block_entity *vault) {
    return sc_nbt_get(vault->rest, "config", SC_NBT_COMPOUND);
}

static sc_kept_data server_data(sc_block_entity *vault) {
    return sc_kept_child(sc_block_data(vault), "server_data");
}

static sc_kept_data shared_data(sc_block_entity *vault) {
    return sc_kept_child(sc_block_data(vault), "shared_data");
}

static sc_stack read_stack(sc_level *level, const sc_block_entity *vault, const sc_nbt *tag) {
    sc_error error = {0};
    sc_stack stack =
        tag ? sc_stack_from_nbt(&level->server->components, tag, &error) : (sc_stack){0};
    if (sc_failed(&error))
        sc_level_record_error(level, vault->pos, &error);
    return stack;
}

static sc_stack key_of(sc_level *level, const sc_block_entity *vault) {
    return config_of(vault) ? read_stack(level, vault, sc_nbt_child(config_of(vault), "key_item"))
                            : sc_stack_of(SC_ITEM_TRIAL_KEY, 1);
}

static const char *loot_table_of(const sc_block_entity *vault) {
    return sc_nbt_text(config_of(vault), "loot_table", "chests/trial_chambers/reward");
}

static void changed(sc_level *level, sc_block_entity *vault) {
    sc_block_data_changed(level, vault);
    sc_block_entity_changed(level, vault);
}

// The item on show comes from the level's generator, and not from the table's own sequence.
static void cycle_display_item(sc_level *level, sc_block_entity *vault) {
    sc_loot_situation situation = {
        .level = level, .origin = sc_centre_of(vault->pos), .uses_level_random = true};
    SC_AUTO sc_stacks loot = {0};
    if (key_of(level, vault).count)
        sc_roll_loot(
            &situation,
            sc_nbt_text(config_of(vault), "override_loot_table_to_display", loot_table_of(vault)),
            &loot);
    sc_kept_data shared = shared_data(vault);
    sc_keep_copy(shared, "display_item", NULL);
    if (loot.count) {
        sc_stack shown = loot.items[sc_random_below(&level->random, (int32_t)loot.count)];
        sc_nbt_set(shared.tag, "display_item",
                   sc_stack_to_nbt(&level->server->components, shown, shared.arena));
    }
}

// The stacks come out from the end of the list.
static const sc_nbt *next_to_eject(sc_block_entity *vault) {
    const sc_nbt *last = NULL;
    SC_NBT_EACH (item, sc_nbt_get(server_data(vault).tag, "items_to_eject", SC_NBT_LIST)) {
        last = item;
    }
    return last;
}

static void set_state(sc_level *level, sc_block_entity *vault, vault_state next) {
    vault_state old = state_of(vault);
    bool is_ominous = sc_state_test(vault->state, SC_PROPERTY_OMINOUS);
    sc_pos pos = vault->pos;
    sc_set_block(level, pos, sc_state_with(vault->state, SC_PROPERTY_VAULT_STATE, (int)next),
                 SC_UPDATE_NEIGHBOURS);
    if (old == EJECTING)
        sc_block_sound(level, pos, NULL, "block.vault.close_shutter", 1, 1);
    if (next == INACTIVE)
        sc_keep_copy(shared_data(vault), "display_item", NULL);
    if (next == ACTIVE && !sc_nbt_child(shared_data(vault).tag, "display_item"))
        cycle_display_item(level, vault);
    if (next <= ACTIVE)
        sc_level_event(level, pos, NULL, next == ACTIVE ? EVENT_ACTIVATED : EVENT_DEACTIVATED,
                       is_ominous);
    else
        sc_block_sound(level, pos, NULL,
                       next == UNLOCKING ? "block.vault.insert_item" : "block.vault.open_shutter",
                       1, 1);
}

// Lists the players in range whom it has not rewarded, and returns whether there are any. The range
// is longer once it is awake.
static bool connect_players(sc_level *level, sc_block_entity *vault) {
    double range = state_of(vault) == INACTIVE
                       ? sc_kept_number(config_of(vault), "activation_range", 4)
                       : sc_kept_number(config_of(vault), "deactivation_range", 4.5);
    const sc_nbt *rewarded = sc_nbt_child(server_data(vault).tag, "rewarded_players");
    const sc_entities *players = &level->entities->players;
    sc_kept_data shared = shared_data(vault);
    sc_keep_copy(shared, "connected_players", NULL);
    for (size_t i = 0; i < players->count; i++) {
        const sc_entity *player = players->items[i];
        sc_vec away = sc_corner_of(sc_pos_subtract(sc_pos_at(player->pos), vault->pos));
        if (sc_vec_length_squared(away) < range * range && !sc_is_player_in(player, SC_SPECTATOR) &&
            !sc_lists_entity(rewarded, player))
            sc_keep_entity(shared, "connected_players", player);
    }
    return sc_kept_count(shared.tag, "connected_players") > 0;
}

// The pitch rises from the first stack to the last.
static void eject(sc_level *level, sc_block_entity *vault, const sc_nbt *item) {
    sc_kept_data server = server_data(vault);
    float total = (float)sc_nbt_integer(server.tag, "total_ejections_needed", 0),
          left = (float)sc_kept_count(server.tag, "items_to_eject"),
          progress = total == 1 ? 1 : 1 - (left - 1) / (total - 1);
    sc_stack stack = read_stack(level, vault, item);
    sc_drop_kept_element(server, "items_to_eject", item);
    sc_eject_reward(level, vault->pos, stack);
    sc_level_event(level, vault->pos, NULL, EVENT_EJECTED, 0);
    sc_block_sound(level, vault->pos, NULL, "block.vault.eject_item", 1, 0.8F + 0.4F * progress);
    sc_keep_copy(shared_data(vault), "display_item", next_to_eject(vault));
}

static vault_state next_state(sc_level *level, sc_block_entity *vault) {
    if (state_of(vault) == UNLOCKING)
        return EJECTING;
    if (state_of(vault) == EJECTING) {
        const sc_nbt *item = next_to_eject(vault);
        if (item) {
            eject(level, vault, item);
            return EJECTING;
        }
        sc_keep_copy(server_data(vault), "total_ejections_needed", NULL);
    }
    return connect_players(level, vault) ? ACTIVE : INACTIVE;
}

static void block_entity_tick(sc_level *level, sc_block_entity *vault) {
    bool cycles = state_of(vault) == ACTIVE && level->game_time % UPDATE_TICKS == 0,
         updates = level->game_time >= timers_of(vault)->resumes_at;
    if (cycles)
        cycle_display_item(level, vault);
    if (updates) {
        timers_of(vault)->resumes_at = level->game_time + UPDATE_TICKS;
        vault_state next = next_state(level, vault);
        if (next != state_of(vault))
            set_state(level, vault, next);
    }
    if (cycles || updates)
        changed(level, vault);
}

static void refuse(sc_level *level, sc_block_entity *vault, const char *sound) {
    if (level->game_time - REFUSAL_TICKS < timers_of(vault)->refused_at)
        return;
    sc_block_sound(level, vault->pos, NULL, sound, 1, 1);
    timers_of(vault)->refused_at = level->game_time;
}

static void unlock(sc_level *level, sc_block_entity *vault, const sc_entity *player,
                   const sc_stacks *loot) {
    sc_kept_data server = server_data(vault);
    sc_nbt *items = sc_nbt_set(server.tag, "items_to_eject", sc_nbt_new(server.arena, SC_NBT_LIST));
    for (size_t i = loot->count; i-- > 0;)
        sc_nbt_prepend(items,
                       sc_stack_to_nbt(&level->server->components, loot->items[i], server.arena));
    sc_keep_integer(server, "total_ejections_needed", SC_NBT_INT, (int64_t)loot->count);
    sc_keep_copy(shared_data(vault), "display_item", next_to_eject(vault));
    timers_of(vault)->resumes_at = level->game_time + UNLOCKING_TICKS;
    set_state(level, vault, UNLOCKING);
    if (player)
        sc_keep_entity(server, "rewarded_players", player);
    if (sc_kept_count(server.tag, "rewarded_players") > MAX_REWARDED)
        sc_drop_kept_element(server, "rewarded_players",
                             sc_nbt_children(sc_nbt_child(server.tag, "rewarded_players")));
    connect_players(level, vault);
    changed(level, vault);
}

static void insert_key(sc_level *level, sc_block_entity *vault, const sc_click *click) {
    sc_stack key = key_of(level, vault), *held = sc_held_stack(click);
    sc_entity *player = click->player;
    if (!key.count)
        return;
    if (!sc_same_item_and_components(*held, key) || held->count < key.count) {
        refuse(level, vault, "block.vault.insert_item_fail");
        return;
    }
    if (player &&
        sc_lists_entity(sc_nbt_child(server_data(vault).tag, "rewarded_players"), player)) {
        refuse(level, vault, "block.vault.reject_rewarded_player");
        return;
    }
    sc_loot_situation situation = {
        .level = level,
        .origin = sc_centre_of(vault->pos),
        .entity = player,
        .tool = held,
        .luck = player ? (float)sc_attribute_value(player, SC_ATTRIBUTE_LUCK) : 0};
    SC_AUTO sc_stacks loot = {0};
    sc_roll_loot(&situation, loot_table_of(vault), &loot);
    if (!loot.count)
        return;
    sc_stack_split(held, sc_is_creative(click) ? 0 : key.count);
    unlock(level, vault, player, &loot);
}

static sc_use_result use_item_on(sc_level *level, const sc_click *click, sc_state state) {
    if (!sc_held_stack(click)->count || sc_state_get(state, SC_PROPERTY_VAULT_STATE) != ACTIVE)
        return SC_USE_TRY_EMPTY_HAND;
    insert_key(level, sc_block_entity_at(level, click->pos), click);
    return SC_USE_DONE;
}

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *vault) {
    sc_kept_data all = {codec->arena, codec->tag};
    sc_codec server = *codec;
    server.tag = sc_kept_child(all, "server_data").tag;
    sc_kept_child(all, "shared_data");
    if (codec->is_reading || timers_of(vault)->resumes_at)
        sc_field_long(&server, "state_updating_resumes_at", &timers_of(vault)->resumes_at);
    if (codec->is_snapshot)
        sc_field_long(codec, "simctl:refused_at", &timers_of(vault)->refused_at);
    if (!codec->is_reading && !config_of(vault))
        sc_nbt_set(sc_kept_child(all, "config").tag, "key_item",
                   sc_stack_to_nbt(codec->components, key_of(level, vault), codec->arena));
}

const sc_block_rules sc_vault_rules = {.use_item_on = use_item_on,
                                       .block_entity_fields = fields,
                                       .block_entity_tick = block_entity_tick};
