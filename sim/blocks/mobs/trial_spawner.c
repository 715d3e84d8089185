// A trial spawner. Once it has seen a player it spawns a number of mobs, a few at a time. When all
// have died it ejects a reward for each player, and then rests.
//
// Unverified: a recording checks one plain trial. None checks omens, rewards or several players.
#include "sim/blocks/families.h"
#include "sim/blocks/mobs/spawn_data.h"
#include "sim/blocks/mobs/spawner.h"
#include "sim/blocks/mobs/trial.h"
#include "sim/level/entity_nbt.h"
#include "sim/level/foreign.h"
#include "sim/loot/rolls.h"

enum {
    TRACKING_DISTANCE = 47, // a mob that is further away counts as dead
    SHUTTER_TICKS = 40,     // from the last mob's death until the shutter opens
    EJECTION_TICKS = 30,
    EVENT_SPAWNED = 3011,
    EVENT_MOB_FLAMES = 3012,
    EVENT_EJECTED = 3014,
};

// It is settled if its next tick would do nothing, unless that is one in which it looks for
// players, or its block has changed.
typedef struct {
    bool is_settled;
    sc_state settled_as;
} trial_cache;

SC_OWN_STATE(trial_cache, cache_of)

static int64_t integer(const sc_trial *self, const char *name) {
    return sc_nbt_integer(self->data.tag, name, 0);
}

static void forget(sc_trial *self, const char *name) {
    sc_keep_copy(self->data, name, NULL);
}

static void reset_statistics(sc_trial *self) {
    forget(self, "registered_players");
    forget(self, "total_mobs_spawned");
    forget(self, "next_mob_spawns_at");
    forget(self, "cooldown_ends_at");
}

static void reset(sc_trial *self) {
    forget(self, "current_mobs");
    forget(self, "spawn_data");
    reset_statistics(self);
}

static void choose_next_spawn_data(sc_trial *self) {
    const sc_nbt *next = sc_pick_weighted(sc_nbt_get(self->config, "spawn_potentials", SC_NBT_LIST),
                                          &self->level->random);
    if (next)
        sc_keep_copy(self->data, "spawn_data", next);
}

static const sc_nbt *next_spawn_data(sc_trial *self) {
    if (!sc_nbt_child(self->data.tag, "spawn_data"))
        choose_next_spawn_data(self);
    sc_kept_data next = sc_kept_child(self->data, "spawn_data");
    sc_kept_child(next, "entity");
    return next.tag;
}

static sc_entity *load_entity(sc_trial *self, const sc_nbt *data, sc_vec at) {
    return sc_entity_load(self->level, sc_nbt_child(data, "entity"),
                          &(sc_entity_load_options){.pos = &at});
}

// The game wakes a trial spawner by making the entity that spins inside it, which takes an id.
static sc_trial_state tick_inactive(sc_trial *self) {
    const sc_nbt *data = next_spawn_data(self);
    sc_touch_entity_tag(self->level, sc_nbt_child(data, "entity"), self->pos);
    sc_entity *shown =
        sc_spawn_data_type(data) < 0 ? NULL : load_entity(self, data, sc_centre_of(self->pos));
    if (!shown)
        return SC_TRIAL_INACTIVE;
    sc_entity_discard_with_passengers(shown);
    return SC_TRIAL_WAITING_FOR_PLAYERS;
}

static void turn_at_random(sc_entity *entity) {
    entity->yaw = entity->old_yaw = sc_random_float(&entity->level->random) * 360;
    entity->pitch = 0;
    for (size_t i = 0; i < entity->passengers.count; i++)
        turn_at_random(sc_passenger_of(entity, i));
}

static sc_entity *spawn_mob(sc_trial *self) {
    sc_level *level = self->level;
    const sc_nbt *data = next_spawn_data(self);
    sc_touch_entity_tag(level, sc_nbt_child(data, "entity"), self->pos);
    int type = sc_spawn_data_type(data);
    int32_t range = sc_to_int(sc_trial_setting(self, "spawn_range"));
    sc_spawn_placement placement = sc_level_spawn_placement(level, SC_SPAWN_REASON_TRIAL_SPAWNER);
    sc_vec at;
    if (type < 0 || !sc_choose_spawn_pos(level, data, self->pos, CLAMP(range, 1, 128), &at) ||
        !sc_trial_sees(self, at) ||
        !sc_passes_spawn_rule(&placement, (sc_entity_type)type, sc_pos_at(at)) ||
        !sc_meets_custom_rules(level, data, sc_pos_at(at)))
        return NULL;
    sc_entity *made = load_entity(self, data, at);
    if (!made)
        return NULL;
    turn_at_random(made);
    if (sc_is_mob(made)) {
        if (!sc_is_unobstructed(level, made)) {
            sc_entity_discard_with_passengers(made);
            return NULL;
        }
        made->living->is_persistent = true;
        sc_prepare_spawned_mob(level, data, made, SC_SPAWN_REASON_TRIAL_SPAWNER);
    }
    sc_level_event(level, self->pos, NULL, EVENT_SPAWNED, self->is_ominous);
    sc_level_event(level, sc_pos_at(at), NULL, EVENT_MOB_FLAMES, self->is_ominous);
    sc_block_game_event(level, SC_GAME_EVENT_ENTITY_PLACE, sc_pos_at(at), made, SC_AIR);
    return made;
}

// Returns a number of the settings, with what each player after the first adds to it.
static int32_t scaled(const sc_trial *self, const char *name, const char *added_name) {
    int32_t players = sc_kept_count(self->data.tag, "registered_players");
    float added = (float)sc_clamp(sc_trial_setting(self, added_name), 0, 1e9);
    return sc_floor((float)sc_clamp(sc_trial_setting(self, name), 0, 1e9) +
                    added * (float)MAX(players - 1, 0));
}

static int32_t cooldown_ticks(const sc_trial *self) {
    return sc_to_int(sc_trial_setting(self, "target_cooldown_length"));
}

// If it turns ominous in this tick, the limits are still those of the normal settings.
static sc_trial_state tick_fight(sc_trial *self) {
    sc_level *level = self->level;
    int32_t total = scaled(self, "total_mobs", "total_mobs_added_per_player"),
            at_once = scaled(self, "simultaneous_mobs", "simultaneous_mobs_added_per_player");
    sc_detect_trial_players(self, SC_TRIAL_ACTIVE);
    if (self->is_ominous)
        sc_spawn_ominous_item(self);
    int64_t spawned = integer(self, "total_mobs_spawned");
    int32_t alive = sc_kept_count(self->data.tag, "current_mobs");
    if (spawned >= total && !alive) {
        sc_keep_unless_zero(self->data, "cooldown_ends_at", SC_NBT_LONG,
                            level->game_time + cooldown_ticks(self));
        forget(self, "total_mobs_spawned");
        forget(self, "next_mob_spawns_at");
        return SC_TRIAL_WAITING_TO_EJECT;
    }
    bool is_due = spawned < total && alive < at_once &&
                  level->game_time >= integer(self, "next_mob_spawns_at");
    const sc_entity *mob = is_due ? spawn_mob(self) : NULL;
    if (mob) {
        sc_trial_remember(self, "current_mobs", mob);
        sc_keep_integer(self->data, "total_mobs_spawned", SC_NBT_INT, MAX(spawned, 0) + 1);
        sc_keep_integer(self->data, "next_mob_spawns_at", SC_NBT_LONG,
                        sc_trial_next_spawn_time(self));
        choose_next_spawn_data(self);
    }
    return SC_TRIAL_ACTIVE;
}

static sc_trial_state tick_awake(sc_trial *self, sc_trial_state state) {
    const sc_server *server = self->level->server;
    if (!server->game_rules[SC_RULE_SPAWNER_BLOCKS_WORK] ||
        !server->game_rules[SC_RULE_SPAWN_MOBS] || server->difficulty == SC_PEACEFUL) {
        reset_statistics(self);
        return SC_TRIAL_WAITING_FOR_PLAYERS;
    }
    if (sc_spawn_data_type(next_spawn_data(self)) < 0 &&
        !sc_kept_count(self->config, "spawn_potentials"))
        return SC_TRIAL_INACTIVE;
    if (state == SC_TRIAL_ACTIVE)
        return tick_fight(self);
    sc_detect_trial_players(self, state);
    return sc_kept_count(self->data.tag, "registered_players") ? SC_TRIAL_ACTIVE : state;
}

// Every player gets a roll of the same table, which is drawn for the first.
static const char *reward_table(sc_trial *self) {
    static const char *const usual[] = {"spawners/trial_chamber/consumables",
                                        "spawners/trial_chamber/key"};
    sc_random *random = &self->level->random;
    const sc_nbt *tables = sc_nbt_get(self->config, "loot_tables_to_eject", SC_NBT_LIST);
    if (!sc_nbt_child(self->data.tag, "ejecting_loot_table")) {
        if (tables)
            sc_keep_copy(self->data, "ejecting_loot_table", sc_pick_weighted(tables, random));
        else
            sc_keep_id(self->data, "ejecting_loot_table", usual[sc_random_below(random, 2)]);
    }
    return sc_nbt_text(self->data.tag, "ejecting_loot_table", NULL);
}

static sc_trial_state eject_reward(sc_trial *self) {
    sc_level *level = self->level;
    const sc_nbt *player =
        sc_nbt_children(sc_nbt_get(self->data.tag, "registered_players", SC_NBT_LIST));
    if (!player) {
        sc_block_sound(level, self->pos, NULL, "block.trial_spawner.close_shutter", 1, 1);
        forget(self, "ejecting_loot_table");
        return SC_TRIAL_COOLDOWN;
    }
    const char *table = reward_table(self);
    SC_AUTO sc_stacks loot = {0};
    if (table)
        sc_roll_loot(&(sc_loot_situation){.level = level}, table, &loot);
    for (size_t i = 0; i < loot.count; i++)
        sc_eject_reward(level, self->pos, loot.items[i]);
    if (loot.count)
        sc_level_event(level, self->pos, NULL, EVENT_EJECTED, 0);
    sc_drop_kept_element(self->data, "registered_players", player);
    return SC_TRIAL_EJECTING;
}

static sc_trial_state tick_cooldown(sc_trial *self) {
    sc_level *level = self->level;
    sc_detect_trial_players(self, SC_TRIAL_COOLDOWN);
    if (sc_kept_count(self->data.tag, "registered_players")) {
        forget(self, "total_mobs_spawned");
        forget(self, "next_mob_spawns_at");
        return SC_TRIAL_ACTIVE;
    }
    if (level->game_time < integer(self, "cooldown_ends_at"))
        return SC_TRIAL_COOLDOWN;
    sc_set_block(level, self->pos,
                 sc_state_with_flag(sc_get_block(level, self->pos), SC_PROPERTY_OMINOUS, false),
                 SC_UPDATE_NEIGHBOURS);
    reset(self);
    return SC_TRIAL_WAITING_FOR_PLAYERS;
}

// The game compares these times as floats.
static sc_trial_state next_state(sc_trial *self, sc_trial_state state) {
    int64_t now = self->level->game_time, won_at = sc_wrap_add64(integer(self, "cooldown_ends_at"),
                                                                 -(int64_t)cooldown_ticks(self));
    switch (state) {
    case SC_TRIAL_INACTIVE: return tick_inactive(self);
    case SC_TRIAL_WAITING_TO_EJECT:
        if ((float)now < (float)won_at + SHUTTER_TICKS)
            return state;
        sc_block_sound(self->level, self->pos, NULL, "block.trial_spawner.open_shutter", 1, 1);
        return SC_TRIAL_EJECTING;
    case SC_TRIAL_EJECTING:
        return fmod((float)sc_wrap_add64(now, sc_wrap_mul64(won_at, -1)), EJECTION_TICKS) == 0
                   ? eject_reward(self)
                   : state;
    case SC_TRIAL_COOLDOWN: return tick_cooldown(self);
    default: return tick_awake(self, state);
    }
}

static void forget_lost_mobs(sc_trial *self) {
    const sc_nbt *next = sc_nbt_children(sc_nbt_get(self->data.tag, "current_mobs", SC_NBT_LIST));
    for (const sc_nbt *uuid = next; uuid; uuid = next) {
        next = uuid->next;
        const sc_entity *mob = sc_trial_entity(self, uuid);
        if (mob && sc_is_alive(mob) &&
            sc_vec_length_squared(sc_corner_of(sc_pos_subtract(sc_pos_at(mob->pos), self->pos))) <=
                TRACKING_DISTANCE * TRACKING_DISTANCE)
            continue;
        sc_drop_kept_element(self->data, "current_mobs", uuid);
        sc_keep_integer(self->data, "next_mob_spawns_at", SC_NBT_LONG,
                        sc_trial_next_spawn_time(self));
    }
}

static sc_trial trial_of(sc_level *level, sc_block_entity *entity) {
    return (sc_trial){.level = level,
                      .pos = entity->pos,
                      .data = sc_block_data(entity),
                      .is_ominous = sc_state_test(entity->state, SC_PROPERTY_OMINOUS)};
}

static void set_state(sc_level *level, sc_block_entity *entity, sc_trial_state state) {
    sc_block_entity_changed(level, entity);
    sc_set_block(level, entity->pos,
                 sc_state_with(entity->state, SC_PROPERTY_TRIAL_SPAWNER_STATE, (int)state),
                 SC_UPDATE_NEIGHBOURS);
}

static void block_entity_tick(sc_level *level, sc_block_entity *entity) {
    trial_cache *cache = cache_of(entity);
    if (cache->is_settled && cache->settled_as == entity->state &&
        !(level->entities->players.count && sc_is_trial_scan_due(level, entity->pos)))
        return;
    sc_trial self = trial_of(level, entity);
    const sc_nbt *before = sc_nbt_copy(&self.scratch, self.data.tag);
    sc_trial_state state =
        (sc_trial_state)sc_state_get(entity->state, SC_PROPERTY_TRIAL_SPAWNER_STATE);
    sc_read_trial_config(&self);
    forget_lost_mobs(&self);
    sc_trial_state next = next_state(&self, state);
    *cache = (trial_cache){next == state && state <= SC_TRIAL_WAITING_FOR_PLAYERS &&
                               !sc_kept_count(self.data.tag, "current_mobs") &&
                               sc_nbt_child(self.data.tag, "spawn_data"),
                           entity->state};
    if (!sc_nbt_equal(before, self.data.tag))
        sc_block_data_changed(level, entity);
    sc_arena_free(&self.scratch);
    if (next != state && !entity->is_removed)
        set_state(level, entity, next);
}

void sc_set_trial_spawner_entity(sc_level *level, sc_block_entity *spawner, const sc_nbt *entity) {
    sc_trial self = trial_of(level, spawner);
    reset(&self);
    for (int is_ominous = 0; is_ominous < 2; is_ominous++) {
        const char *name = is_ominous ? "ominous_config" : "normal_config";
        self.is_ominous = is_ominous;
        sc_read_trial_config(&self);
        sc_keep_copy(self.data, name, self.config);
        sc_keep_copy(sc_kept_child(self.data, name), "spawn_potentials",
                     sc_single_weighted(&self.scratch, sc_new_spawn_data(&self.scratch, entity)));
    }
    sc_arena_free(&self.scratch);
    cache_of(spawner)->is_settled = false;
    sc_block_data_changed(level, spawner);
    set_state(level, spawner, SC_TRIAL_INACTIVE);
}

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    if (!codec->is_reading)
        return;
    cache_of(entity)->is_settled = false;
    sc_tidy_trial_settings(codec->tag);
}

const sc_block_rules sc_trial_spawner_rules = {.block_entity_fields = fields,
                                               .block_entity_tick = block_entity_tick};
