// A monster spawner, the game's BaseSpawner. While a player is in range it counts down a delay, and
// then makes several attempts to spawn its mob at random positions around it.
//
// Unverified: no capture of the game checks spawners. The evidence is this project's tests alone.
#include "sim/blocks/families.h"
#include "sim/data/nbt_edit.h"
#include "sim/level/entity_nbt.h"
#include "sim/level/mob_spawning.h"
#include "sim/level/players.h"
#include "sim/level/sky.h"

static void start(sc_block_entity *entity) {
    entity->spawner = (sc_spawner){.delay = 20,
                                   .least_delay = 200,
                                   .most_delay = 800,
                                   .tries = 4,
                                   .most_near = 6,
                                   .player_range = 16,
                                   .range = 4};
}

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    sc_spawner *self = &entity->spawner;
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

static int32_t weight_of(const sc_nbt *choice) {
    int64_t weight = sc_nbt_integer(choice, "weight", 0);
    return (int32_t)CLAMP(weight, 0, INT16_MAX);
}

// Draws the next SpawnData from SpawnPotentials, by weight. With no weights there is no draw, and
// SpawnData stays as it is.
static void choose_next_spawn_data(sc_level *level, sc_block_entity *entity) {
    const sc_nbt *choices = sc_nbt_get(entity->rest, "SpawnPotentials", SC_NBT_LIST);
    int32_t total = 0;
    SC_NBT_EACH (choice, choices) {
        total = MIN(total + weight_of(choice), INT32_MAX / 2);
    }
    int32_t left = total ? sc_random_below(&level->random, total) : INT32_MAX;
    SC_NBT_EACH (choice, choices) {
        left -= weight_of(choice);
        if (left >= 0)
            continue;
        const sc_nbt *data = sc_nbt_get(choice, "data", SC_NBT_COMPOUND);
        if (data)
            sc_nbt_set(entity->rest, "SpawnData", sc_nbt_copy(&entity->arena, data));
        break;
    }
    sc_block_entity_revise(level, entity);
}

static void reset_delay(sc_level *level, sc_block_entity *entity) {
    sc_spawner *self = &entity->spawner;
    self->delay = self->most_delay > self->least_delay
                      ? sc_random_inclusive(&level->random, self->least_delay, self->most_delay - 1)
                      : self->least_delay;
    choose_next_spawn_data(level, entity);
}

static double random_coordinate(sc_level *level, int32_t middle, int32_t range) {
    return sc_random_triangle(&level->random, middle, range) + 0.5;
}

// The limit is a number, a pair of numbers, or {min_inclusive, max_inclusive}.
static bool is_within_light_limit(const sc_nbt *limit, int light) {
    double ends[] = {(double)sc_nbt_integer(limit, "min_inclusive", 0),
                     (double)sc_nbt_integer(limit, "max_inclusive", SC_FULL_LIGHT)};
    if (sc_nbt_is_number(limit))
        ends[0] = ends[1] = sc_nbt_number(limit);
    else
        sc_nbt_numbers(limit, ends, 2);
    return light >= ends[0] && light <= ends[1];
}

// The entity needs room. Then the spawner's custom_spawn_rules decide, or without those the mob's
// own spawn rules.
static bool can_spawn_at(sc_level *level, const sc_nbt *data, sc_entity_type type, sc_vec at) {
    sc_spawn_placement placement = sc_level_spawn_placement(level, SC_SPAWN_REASON_SPAWNER);
    const sc_nbt *own_rules = sc_nbt_get(data, "custom_spawn_rules", SC_NBT_COMPOUND);
    bool is_a_mob = sc_mob_spawn_info_of(type).category != SC_MISC_CATEGORY;
    sc_pos pos = sc_pos_at(at);
    if (!(is_a_mob ? sc_has_room_for_a_mob(level, sc_spawn_box(type, at))
                   : sc_is_free_of_blocks(&level->view, sc_spawn_box(type, at))))
        return false;
    if (!own_rules)
        return sc_passes_spawn_rule(&placement, type, pos) &&
               (!is_a_mob || sc_passes_mob_spawn_checks(&placement, type, at));
    return !(placement.is_peaceful && sc_mob_spawn_info_of(type).category == SC_MONSTERS) &&
           is_within_light_limit(sc_nbt_child(own_rules, "block_light_limit"),
                                 sc_light_at(level, SC_LIGHT_LAYER_BLOCK, pos)) &&
           is_within_light_limit(sc_nbt_child(own_rules, "sky_light_limit"),
                                 sc_light_at(level, SC_LIGHT_LAYER_SKY, pos));
}

static bool is_crowded(sc_level *level, const sc_block_entity *entity, sc_entity_type type) {
    int32_t count = 0;
    SC_EACH_ENTITY (other, level,
                    sc_box_inflate(sc_box_of_block(entity->pos), entity->spawner.range)) {
        count += other->type == type;
    }
    return count >= entity->spawner.most_near;
}

// Returns true if the delay must start again. A spawner that found no place tries again in the next
// tick.
static bool spawn(sc_level *level, sc_block_entity *entity) {
    const sc_nbt *data = sc_nbt_child(entity->rest, "SpawnData"),
                 *mob = sc_nbt_child(data, "entity");
    int type = sc_entity_type_find(sc_nbt_text(mob, "id", ""));
    bool has_spawned = false;
    for (int32_t i = 0; i < entity->spawner.tries && type >= 0; i++) {
        sc_vec at;
        if (!sc_nbt_numbers(sc_nbt_child(mob, "Pos"), at.at, 3)) {
            at.x = random_coordinate(level, entity->pos.x, entity->spawner.range);
            at.y = entity->pos.y + sc_random_below(&level->random, 3) - 1;
            at.z = random_coordinate(level, entity->pos.z, entity->spawner.range);
        }
        // This also rejects a given position that is not a number, or far outside any world.
        if (!(sc_vec_length_squared(at) < 1e15) ||
            !can_spawn_at(level, data, (sc_entity_type)type, at))
            continue;
        if (is_crowded(level, entity, (sc_entity_type)type))
            return true;
        sc_entity *made = sc_entity_load(level, mob, &(sc_entity_load_options){.pos = &at});
        if (!made)
            return true;
        made->yaw = made->old_yaw = sc_random_float(&level->random) * 360;
        has_spawned = true;
    }
    return has_spawned || type < 0;
}

static void block_entity_tick(sc_level *level, sc_block_entity *entity) {
    sc_spawner *self = &entity->spawner;
    double distance = sc_player_distance_squared(level, sc_centre_of(entity->pos));
    if (!level->server->game_rules[SC_RULE_SPAWNER_BLOCKS_WORK] || isinf(distance) ||
        (self->player_range >= 0 && distance >= (double)self->player_range * self->player_range))
        return;
    sc_mark_chunk_dirty(level, entity->live_chunk);
    if (self->delay == -1)
        reset_delay(level, entity);
    if (self->delay > 0)
        self->delay--;
    else if (spawn(level, entity))
        reset_delay(level, entity);
}

const sc_block_rules sc_spawner_rules = {.block_entity_init = start,
                                         .block_entity_fields = fields,
                                         .block_entity_tick = block_entity_tick};
