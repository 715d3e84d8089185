// A trial spawner's settings, and how it finds its players and turns ominous.
//
// Unverified: a recording checks one plain trial. None checks omens, rewards or several players.
#include "sim/blocks/mobs/trial.h"

#include <float.h>

#include "sim/blocks/families.h"
#include "sim/data/json_nbt.h"
#include "sim/level/clip.h"
#include "sim/level/living/effects.h"
#include "sim/level/living/equipment.h"
#include "sim/level/mob_drops.h"

enum {
    SCAN_TICKS = 20,
    MAX_SIGHT = 256,
    FIRST_SPAWN_TICKS = 40,   // after a player is found
    TRIAL_OMEN_TICKS = 18000, // for each level of the bad omen that it replaces
    EVENT_MOB_FLAMES = 3012,
    EVENT_PLAYER_FOUND = 3013,
    EVENT_PLAYER_FOUND_OMINOUS = 3019,
    EVENT_BECAME_OMINOUS = 3020,
};

// A number that the game leaves out while it has its usual value.
typedef struct {
    const char *name;
    sc_nbt_type type;
    float usual;
} setting;

static const setting config_settings[] = {
    {"spawn_range", SC_NBT_INT, 4},
    {"total_mobs", SC_NBT_FLOAT, 6},
    {"simultaneous_mobs", SC_NBT_FLOAT, 2},
    {"total_mobs_added_per_player", SC_NBT_FLOAT, 2},
    {"simultaneous_mobs_added_per_player", SC_NBT_FLOAT, 1},
    {"ticks_between_spawn", SC_NBT_INT, 40},
    {0},
};

static const setting block_settings[] = {
    {"required_player_range", SC_NBT_INT, 14},
    {"target_cooldown_length", SC_NBT_INT, 36000},
    {0},
};

static void tidy(sc_nbt *compound, const setting *settings) {
    for (const setting *each = settings; each->name; each++) {
        sc_nbt *tag = sc_nbt_child_to_edit(compound, each->name);
        if (!sc_nbt_is_number(tag))
            continue;
        double value = sc_nbt_number(tag);
        float rounded = (float)CLAMP(value, -FLT_MAX, FLT_MAX);
        uint32_t bits;
        memcpy(&bits, &rounded, sizeof bits);
        tag->type = each->type;
        tag->integer = each->type == SC_NBT_INT ? sc_to_int(value) : (int32_t)bits;
        if (sc_nbt_number(tag) == each->usual)
            sc_nbt_remove(compound, tag);
    }
}

void sc_tidy_trial_settings(sc_nbt *data) {
    tidy(data, block_settings);
    for (sc_nbt *child = data->first; child; child = child->next)
        if (child->type == SC_NBT_COMPOUND && (strcmp(child->name, "normal_config") == 0 ||
                                               strcmp(child->name, "ominous_config") == 0))
            tidy(child, config_settings);
}

static double usual_value(const setting *settings, const char *name) {
    while (settings->name && strcmp(settings->name, name) != 0)
        settings++;
    return settings->usual;
}

double sc_trial_setting(const sc_trial *self, const char *name) {
    double usual = usual_value(config_settings, name);
    return usual != 0 ? sc_kept_number(self->config, name, usual)
                      : sc_kept_number(self->data.tag, name, usual_value(block_settings, name));
}

void sc_read_trial_config(sc_trial *self) {
    sc_level *level = self->level;
    const sc_nbt *config =
        sc_nbt_child(self->data.tag, self->is_ominous ? "ominous_config" : "normal_config");
    self->config = config;
    if (!config || config->type != SC_NBT_STRING)
        return;
    sc_doc doc;
    self->config = NULL;
    if (!sc_packs_has(level->server->packs, "trial_spawner", config->text))
        sc_note_unsupported(level, self->pos, "a trial spawner whose settings no pack has");
    else if (sc_packs_read(level->server->packs, "trial_spawner", config->text, &doc,
                           &level->error))
        self->config = sc_nbt_of_json(&self->scratch, doc.root);
}

int32_t sc_trial_player_range(const sc_trial *self) {
    int32_t range = sc_to_int(sc_trial_setting(self, "required_player_range"));
    return CLAMP(range, 1, 128);
}

int64_t sc_trial_next_spawn_time(const sc_trial *self) {
    return self->level->game_time + sc_to_int(sc_trial_setting(self, "ticks_between_spawn"));
}

// A mob's own `Pos` may be anywhere, and a ray would load every chunk on its way.
bool sc_trial_sees(const sc_trial *self, sc_vec point) {
    if (sc_vec_length_squared(sc_vec_subtract(point, sc_centre_of(self->pos))) >
        MAX_SIGHT * MAX_SIGHT)
        return false;
    sc_block_hit hit =
        sc_clip(self->level, (sc_ray){point, sc_centre_of(self->pos), .is_sight = true});
    return !hit.is_hit || sc_pos_equal(hit.pos, self->pos);
}

sc_entity *sc_trial_entity(const sc_trial *self, const sc_nbt *uuid) {
    sc_entity_ref reference = {0};
    reference.is_set = sc_read_uuid(uuid, reference.uuid);
    return sc_referred_entity(self->level, &reference);
}

// The set has 16 buckets while it holds up to 12.
static uint32_t bucket_of(const sc_nbt *tag) {
    int32_t uuid[SC_UUID_PARTS] = {0};
    sc_read_uuid(tag, uuid);
    uint32_t hash = (uint32_t)(uuid[0] ^ uuid[1] ^ uuid[2] ^ uuid[3]);
    return (hash ^ hash >> 16) & 15;
}

bool sc_trial_remember(sc_trial *self, const char *name, const sc_entity *entity) {
    if (!sc_keep_entity(self->data, name, entity))
        return false;
    sc_nbt *list = sc_nbt_child_to_edit(self->data.tag, name), **last = &list->first;
    while ((*last)->next)
        last = &(*last)->next;
    sc_nbt *added = *last, **place = &list->first;
    *last = NULL;
    while (*place && bucket_of(*place) <= bucket_of(added))
        place = &(*place)->next;
    added->next = *place;
    *place = added;
    return true;
}

bool sc_is_trial_scan_due(const sc_level *level, sc_pos pos) {
    return sc_wrap_add64(sc_packed_pos(pos), level->game_time) % SCAN_TICKS == 0;
}

static bool notices(const sc_trial *self, const sc_entity *player, bool needs_sight) {
    int32_t range = sc_trial_player_range(self);
    sc_vec away = sc_corner_of(sc_pos_subtract(sc_pos_at(player->pos), self->pos));
    return sc_vec_length_squared(away) < range * range && !sc_is_invulnerable_player(player) &&
           (!needs_sight ||
            sc_trial_sees(self, sc_vec_add(player->pos, sc_vec_of(0, sc_eye_height(player), 0))));
}

// Returns the first player in sight who has a trial omen, or else the last who has a bad omen.
static sc_entity *omen_bearer(const sc_trial *self) {
    const sc_entities *players = &self->level->entities->players;
    sc_entity *found = NULL;
    for (size_t i = 0; i < players->count; i++) {
        sc_entity *player = players->items[i];
        if (sc_effect_of(player, SC_EFFECT_TRIAL_OMEN) && notices(self, player, true))
            return player;
        if (sc_effect_of(player, SC_EFFECT_BAD_OMEN) && notices(self, player, true))
            found = player;
    }
    return found;
}

// The trial starts again, so the mobs that it has made vanish.
static void become_ominous(sc_trial *self) {
    sc_level *level = self->level;
    sc_set_block(level, self->pos,
                 sc_state_with_flag(sc_get_block(level, self->pos), SC_PROPERTY_OMINOUS, true),
                 SC_UPDATE_NEIGHBOURS);
    sc_level_event(level, self->pos, NULL, EVENT_BECAME_OMINOUS, 1);
    self->is_ominous = true;
    sc_read_trial_config(self);
    SC_NBT_EACH (uuid, sc_nbt_child(self->data.tag, "current_mobs")) {
        sc_entity *mob = sc_trial_entity(self, uuid);
        if (!mob || mob->player)
            continue;
        sc_level_event(level, sc_pos_at(mob->pos), NULL, EVENT_MOB_FLAMES, 0);
        if (sc_is_mob(mob))
            sc_drop_preserved_equipment(mob);
        sc_entity_discard(level, mob);
    }
    if (sc_kept_count(self->config, "spawn_potentials"))
        sc_keep_copy(self->data, "spawn_data", NULL);
    sc_keep_copy(self->data, "total_mobs_spawned", NULL);
    sc_keep_copy(self->data, "current_mobs", NULL);
    sc_keep_integer(self->data, "next_mob_spawns_at", SC_NBT_LONG, sc_trial_next_spawn_time(self));
    sc_keep_integer(self->data, "cooldown_ends_at", SC_NBT_LONG,
                    level->game_time + SC_ITEM_SPAWNER_TICKS);
}

static void take_omen(sc_trial *self, sc_entity *player) {
    if (!sc_effect_of(player, SC_EFFECT_TRIAL_OMEN)) {
        int32_t levels = sc_effect_of(player, SC_EFFECT_BAD_OMEN)->amplifier + 1;
        sc_remove_effect(player, SC_EFFECT_BAD_OMEN);
        sc_add_effect(player, (sc_effect){.type = SC_EFFECT_TRIAL_OMEN,
                                          .ticks = sc_wrap_mul32(TRIAL_OMEN_TICKS, levels)});
    }
    sc_vec eyes = sc_vec_add(player->pos, sc_vec_of(0, sc_eye_height(player), 0));
    sc_level_event(self->level, sc_pos_at(eyes), NULL, EVENT_BECAME_OMINOUS, 0);
    become_ominous(self);
}

// The first player must be in sight. Those who come later need only be near.
void sc_detect_trial_players(sc_trial *self, sc_trial_state state) {
    sc_level *level = self->level;
    if (!sc_is_trial_scan_due(level, self->pos))
        return;
    sc_entity *bearer = self->is_ominous ? NULL : omen_bearer(self);
    if (bearer)
        take_omen(self, bearer);
    else if (state == SC_TRIAL_COOLDOWN)
        return;
    bool needs_sight = !sc_kept_count(self->data.tag, "registered_players"), has_more = false;
    const sc_entities *players = &level->entities->players;
    for (size_t i = 0; i < players->count; i++)
        if (notices(self, players->items[i], needs_sight))
            has_more |= sc_trial_remember(self, "registered_players", players->items[i]);
    if (!has_more)
        return;
    int64_t due = sc_nbt_integer(self->data.tag, "next_mob_spawns_at", 0);
    sc_keep_integer(self->data, "next_mob_spawns_at", SC_NBT_LONG,
                    MAX(due, level->game_time + FIRST_SPAWN_TICKS));
    if (!bearer)
        sc_level_event(level, self->pos, NULL,
                       self->is_ominous ? EVENT_PLAYER_FOUND_OMINOUS : EVENT_PLAYER_FOUND,
                       sc_kept_count(self->data.tag, "registered_players"));
}
