// A monster spawner, the game's BaseSpawner. While a player is in range it counts down a delay, and
// then makes several attempts to spawn its mob at random positions around it.
//
// Unverified: no capture of the game checks spawners. The evidence is this project's tests alone.
#include "sim/blocks/mobs/spawner.h"

#include "sim/blocks/families.h"
#include "sim/blocks/mobs/spawn_data.h"
#include "sim/level/entity_nbt.h"
#include "sim/level/foreign.h"
#include "sim/level/kept_data.h"

enum { EVENT_MOB_SPAWNED = 2004 };

// A spawner in a block or in a minecart.
typedef struct {
    sc_level *level;
    sc_pos pos;
    sc_spawner *numbers;
    sc_kept_data data; // has its SpawnData and SpawnPotentials
    bool has_new_data;
} spawner;

static const sc_spawner usual_numbers = {.delay = 20,
                                         .least_delay = 200,
                                         .most_delay = 800,
                                         .tries = 4,
                                         .most_near = 6,
                                         .player_range = 16,
                                         .range = 4};

static void number_fields(const sc_codec *codec, sc_spawner *self) {
    const struct {
        const char *name;
        int32_t *value;
    } numbers[] = {{"Delay", &self->delay},
                   {"MinSpawnDelay", &self->least_delay},
                   {"MaxSpawnDelay", &self->most_delay},
                   {"SpawnCount", &self->tries},
                   {"MaxNearbyEntities", &self->most_near},
                   {"RequiredPlayerRange", &self->player_range},
                   {"SpawnRange", &self->range}};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        sc_field_int(codec, numbers[i].name, SC_NBT_SHORT, numbers[i].value);
        *numbers[i].value = CLAMP(*numbers[i].value, -1, INT16_MAX);
    }
}

// A spawner that is read with no potentials has its SpawnData as the only one.
static void default_potentials(sc_kept_data data) {
    if (sc_nbt_child(data.tag, "SpawnPotentials"))
        return;
    const sc_nbt *next = sc_nbt_get(data.tag, "SpawnData", SC_NBT_COMPOUND);
    sc_nbt_set(data.tag, "SpawnPotentials",
               sc_single_weighted(data.arena, next ? next : sc_new_spawn_data(data.arena, NULL)));
}

static void choose_next_spawn_data(spawner *self) {
    const sc_nbt *next = sc_pick_weighted(
        sc_nbt_get(self->data.tag, "SpawnPotentials", SC_NBT_LIST), &self->level->random);
    if (next && next->type == SC_NBT_COMPOUND) {
        sc_keep_copy(self->data, "SpawnData", next);
        self->has_new_data = true;
    }
}

static sc_kept_data next_spawn_data(spawner *self) {
    if (!sc_nbt_get(self->data.tag, "SpawnData", SC_NBT_COMPOUND)) {
        choose_next_spawn_data(self);
        self->has_new_data = true;
    }
    sc_kept_data next = sc_kept_child(self->data, "SpawnData");
    sc_kept_child(next, "entity");
    return next;
}

static void reset_delay(spawner *self) {
    sc_spawner *numbers = self->numbers;
    numbers->delay = numbers->least_delay;
    if (numbers->most_delay > numbers->least_delay)
        numbers->delay +=
            sc_random_below(&self->level->random, numbers->most_delay - numbers->least_delay);
    choose_next_spawn_data(self);
}

// The entity that has just been made does not count.
static bool is_crowded(const spawner *self, const sc_entity *made) {
    int32_t count = 0;
    SC_EACH_ENTITY (other, self->level,
                    sc_box_inflate(sc_box_of_block(self->pos), self->numbers->range)) {
        count += other->type == made->type && other != made;
    }
    return count >= self->numbers->most_near;
}

typedef enum { NO_PLACE, SPAWNED, GAVE_UP } outcome;

// The spawner's custom_spawn_rules decide where the mob may be, or without those its own rules.
static outcome try_spawn(const spawner *self, const sc_nbt *data, sc_entity_type type) {
    sc_level *level = self->level;
    sc_spawn_placement placement = sc_level_spawn_placement(level, SC_SPAWN_REASON_SPAWNER);
    bool has_own_rules = sc_nbt_get(data, "custom_spawn_rules", SC_NBT_COMPOUND);
    sc_vec at;
    if (!sc_choose_spawn_pos(level, data, self->pos, self->numbers->range, &at))
        return NO_PLACE;
    sc_pos pos = sc_pos_at(at);
    bool is_banned = placement.is_peaceful && sc_mob_spawn_info_of(type).category == SC_MONSTERS;
    if (has_own_rules ? is_banned || !sc_meets_custom_rules(level, data, pos)
                      : !sc_passes_spawn_rule(&placement, type, pos))
        return NO_PLACE;
    sc_entity *made =
        sc_entity_load(level, sc_nbt_child(data, "entity"), &(sc_entity_load_options){.pos = &at});
    if (!made)
        return GAVE_UP;
    if (is_crowded(self, made)) {
        sc_entity_discard_with_passengers(made);
        return GAVE_UP;
    }
    made->yaw = made->old_yaw = sc_random_float(&level->random) * 360;
    made->pitch = 0;
    if (sc_is_mob(made)) {
        if (!(has_own_rules || sc_accepts_light(&placement, type, pos)) ||
            !sc_is_unobstructed(level, made)) {
            sc_entity_discard_with_passengers(made);
            return NO_PLACE;
        }
        sc_prepare_spawned_mob(level, data, made, SC_SPAWN_REASON_SPAWNER);
    }
    sc_level_event(level, self->pos, NULL, EVENT_MOB_SPAWNED, 0);
    sc_block_game_event(level, SC_GAME_EVENT_ENTITY_PLACE, pos, made, SC_AIR);
    return SPAWNED;
}

// Returns true if the delay must start again. A spawner that found no place tries again in the next
// tick.
static bool spawn(spawner *self) {
    const sc_nbt *data = next_spawn_data(self).tag;
    sc_touch_entity_tag(self->level, sc_nbt_child(data, "entity"), self->pos);
    int type = sc_spawn_data_type(data);
    bool has_spawned = false;
    for (int32_t i = 0; i < self->numbers->tries; i++) {
        outcome last = type < 0 ? GAVE_UP : try_spawn(self, data, (sc_entity_type)type);
        if (last == GAVE_UP)
            return true;
        has_spawned |= last == SPAWNED;
    }
    return has_spawned;
}

static bool is_working(const sc_level *level, sc_pos pos, int32_t range) {
    const sc_entities *players = &level->entities->players;
    for (size_t i = 0; i < players->count; i++) {
        const sc_entity *player = players->items[i];
        double distance = sc_vec_length_squared(sc_vec_subtract(player->pos, sc_centre_of(pos)));
        if (sc_is_alive(player) && !sc_is_player_in(player, SC_SPECTATOR) &&
            (range < 0 || distance < (double)range * range))
            return level->server->game_rules[SC_RULE_SPAWNER_BLOCKS_WORK];
    }
    return false;
}

static void count_down(spawner *self) {
    if (self->numbers->delay == -1)
        reset_delay(self);
    if (self->numbers->delay > 0)
        self->numbers->delay--;
    else if (spawn(self))
        reset_delay(self);
}

void sc_tick_spawner_minecart(sc_level *level, sc_entity *minecart) {
    if (!is_working(level, sc_pos_at(minecart->pos), -1))
        return;
    sc_spawner numbers = usual_numbers;
    spawner self = {level, sc_pos_at(minecart->pos), &numbers, sc_entity_data(minecart), false};
    sc_arena scratch = {0};
    sc_codec codec = sc_reading_codec(self.data.tag, &scratch, NULL, false, &level->error);
    number_fields(&codec, &numbers);
    sc_arena_free(&scratch);
    if (!is_working(level, self.pos, numbers.player_range))
        return;
    default_potentials(self.data);
    count_down(&self);
    sc_keep_integer(self.data, "Delay", SC_NBT_SHORT, numbers.delay);
}

static spawner spawner_of(sc_level *level, sc_block_entity *entity) {
    return (spawner){level, entity->pos, &entity->spawner, sc_block_data(entity), false};
}

void sc_set_spawner_entity(sc_level *level, sc_block_entity *block_entity, const sc_nbt *entity) {
    spawner self = spawner_of(level, block_entity);
    sc_kept_data described = sc_kept_child(next_spawn_data(&self), "entity");
    sc_nbt_merge(described.arena, described.tag, entity);
    sc_block_data_changed(level, block_entity);
    sc_block_entity_changed(level, block_entity);
}

static void block_entity_tick(sc_level *level, sc_block_entity *entity) {
    if (!is_working(level, entity->pos, entity->spawner.player_range))
        return;
    sc_mark_chunk_dirty(level, entity->live_chunk);
    spawner self = spawner_of(level, entity);
    count_down(&self);
    if (self.has_new_data)
        sc_block_data_changed(level, entity);
}

static void start(sc_block_entity *entity) {
    entity->spawner = usual_numbers;
}

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    number_fields(codec, &entity->spawner);
    if (codec->is_reading)
        default_potentials((sc_kept_data){codec->arena, codec->tag});
    else if (!sc_nbt_child(codec->tag, "SpawnPotentials"))
        sc_nbt_set(codec->tag, "SpawnPotentials", sc_nbt_new(codec->arena, SC_NBT_LIST));
}

const sc_block_rules sc_spawner_rules = {.block_entity_init = start,
                                         .block_entity_fields = fields,
                                         .block_entity_tick = block_entity_tick};
