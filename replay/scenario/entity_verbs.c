// A scenario's commands on entities of any kind. subjects.h says how to add one.
#include "replay/scenario/subjects.h"

#include "sim/entity/riding.h"
#include "sim/level/damage.h"
#include "sim/level/drops.h"
#include "sim/level/entity_nbt.h"

// Unlike the data command, this lets the changes give it another UUID.
static void merge_into(sc_scenario *self, sc_entity *entity, const sc_nbt *changes) {
    sc_nbt *data = sc_entity_save(entity->level, entity, &self->scratch, false);
    sc_nbt_merge(&self->scratch, data, changes);
    sc_entity_reload(entity->level, entity, data, false);
    sc_read_uuid(sc_nbt_child(changes, "UUID"), entity->uuid);
}

// Takes a yaw and a pitch, if any arguments are left.
static void take_rotation(sc_scenario *self, sc_entity *entity) {
    if (self->words.count > 0)
        entity->old_yaw = entity->yaw = (float)sc_take_double(self);
    if (self->words.count > 0)
        entity->pitch = (float)sc_clamp(fmod(sc_take_double(self), 360), -90, 90);
}

sc_entity *sc_spawn_from_words(sc_scenario *self) {
    const sc_nbt *changes = sc_take_snbt(self);
    const char *name = sc_take_word(self);
    sc_entity_type type = sc_take_entity_type(self);
    sc_vec pos = sc_take_vec(self);
    if (type == SC_ENTITY_PLAYER)
        sc_fail(self->error, "only spawn_player makes a player");
    if (!sc_scenario_is_ok(self))
        return NULL;
    sc_seed_entities_from(self, name);
    sc_entity *entity = sc_entity_spawn(self->level, type, pos);
    entity->old_yaw = entity->yaw = entity->pitch = 0;
    if (self->words.count > 1)
        take_rotation(self, entity);
    if (changes)
        merge_into(self, entity, changes);
    sc_name_entity(self, name, entity);
    return sc_scenario_is_ok(self) ? entity : NULL;
}

static void spawn(sc_scenario *self) {
    sc_spawn_from_words(self);
}

static void spawn_item(sc_scenario *self) {
    const char *yaw = sc_take_option(self, "rot"), *name = sc_take_word(self);
    sc_stack stack = sc_take_stack(self);
    sc_vec pos = sc_take_vec(self);
    bool has_velocity = self->words.count >= 3;
    sc_vec velocity = has_velocity ? sc_take_vec(self) : (sc_vec){0};
    int32_t count = has_velocity && self->words.count > 0 ? sc_take_int(self) : 1;
    if (count > SC_MAX_STACK)
        sc_fail_unsupported(self->error, "a stack of more than %d is not supported", SC_MAX_STACK);
    if (!sc_scenario_is_ok(self))
        return;
    sc_seed_entities_from(self, name);
    stack = sc_stack_with_count(stack, count);
    sc_entity *item = has_velocity ? sc_spawn_moving_item(self->level, pos, stack, velocity)
                                   : sc_spawn_item(self->level, pos, stack);
    sc_name_entity(self, name, item);
    if (yaw) {
        sc_unpack_words(self, yaw);
        item->yaw = (float)sc_take_double(self);
    }
}

static void entity_seed(sc_scenario *self) {
    sc_entity *entity = sc_take_entity(self);
    if (entity)
        entity->random = sc_random_seeded(SC_RANDOM_LEGACY, sc_take_long(self));
}

static void entity_counter(sc_scenario *self) {
    self->server->next_entity_id = sc_wrap_add32(sc_take_int(self), 1);
}

static void reseed(sc_scenario *self) {
    self->server->seed_counter = (uint64_t)sc_take_long(self);
}

static void nbt(sc_scenario *self) {
    const sc_nbt *changes = sc_take_snbt(self);
    sc_entity *entity = sc_take_entity(self);
    if (!changes)
        sc_fail(self->error, "it needs SNBT to merge");
    else if (entity)
        merge_into(self, entity, changes);
}

static sc_entity *move_entity(sc_scenario *self, bool dismounts) {
    sc_entity *entity = sc_take_entity(self);
    sc_vec pos = sc_take_vec(self);
    if (!sc_scenario_is_ok(self))
        return NULL;
    if (dismounts)
        sc_entity_dismount(entity);
    take_rotation(self, entity);
    sc_entity_set_pos(entity->level, entity, pos);
    entity->old_pos = entity->pos;
    return entity;
}

static void snap(sc_scenario *self) {
    move_entity(self, false);
}

// A teleport also stops the entity.
static void teleport(sc_scenario *self) {
    sc_entity *entity = move_entity(self, true);
    if (entity)
        entity->velocity = (sc_vec){0};
}

static void velocity(sc_scenario *self) {
    sc_entity *entity = sc_take_entity(self);
    if (entity)
        sc_set_velocity(entity, sc_take_vec(self));
}

static void discard(sc_scenario *self) {
    sc_entity *entity = sc_take_entity(self);
    if (entity)
        sc_entity_discard(entity->level, entity);
}

static void ride(sc_scenario *self) {
    sc_entity *passenger = sc_take_entity(self), *vehicle = sc_take_entity(self);
    if (sc_scenario_is_ok(self) && !passenger->is_removed)
        sc_start_riding(passenger, vehicle, true);
}

// A setter finds the entity's name and then the value as its arguments.
static void set(sc_scenario *self) {
    const char *name = sc_take_word(self), *field = sc_take_word(self);
    const sc_scenario_verb *setter = NULL;
    for (size_t i = 0; sc_scenario_subjects[i] && !setter; i++)
        setter = sc_find_verb(sc_scenario_subjects[i]->setters, field);
    sc_unpack_words(self, name);
    if (!setter)
        sc_fail_unsupported(self->error, "setting the field %s is not supported", field);
    else if (sc_entity_named(self, name))
        setter->run(self);
}

// Keeps a count of ticks far enough from the ends of its range to be counted up or down.
static int32_t take_ticks(sc_scenario *self) {
    int32_t ticks = sc_take_int(self);
    return CLAMP(ticks, INT32_MIN / 2, INT32_MAX / 2);
}

static void set_air(sc_scenario *self) {
    sc_entity *entity = sc_take_entity(self);
    if (entity)
        entity->air_ticks = take_ticks(self);
}

static void set_fire(sc_scenario *self) {
    sc_entity *entity = sc_take_entity(self);
    if (entity)
        sc_set_fire_ticks(entity, take_ticks(self));
}

static void set_ticks_frozen(sc_scenario *self) {
    sc_entity *entity = sc_take_entity(self);
    if (entity)
        entity->frozen_ticks = take_ticks(self);
}

static void set_fall_distance(sc_scenario *self) {
    sc_entity *entity = sc_take_entity(self);
    if (entity)
        entity->fall_distance = sc_take_double(self);
}

static void set_invulnerable(sc_scenario *self) {
    sc_entity *entity = sc_take_entity(self);
    if (entity)
        entity->is_invulnerable = sc_take_bool(self);
}

static void set_no_gravity(sc_scenario *self) {
    sc_entity *entity = sc_take_entity(self);
    if (entity)
        entity->has_no_gravity = sc_take_bool(self);
}

static void set_on_ground(sc_scenario *self) {
    sc_entity *entity = sc_take_entity(self);
    if (entity)
        entity->is_on_ground = sc_take_bool(self);
}

static void add_tag(sc_scenario *self) {
    sc_entity *entity = sc_take_entity(self);
    if (!entity)
        return;
    sc_arena *arena = &entity->arena;
    if (!entity->rest)
        entity->rest = sc_nbt_new(arena, SC_NBT_COMPOUND);
    sc_nbt *tags = sc_nbt_get_to_edit(entity->rest, "Tags", SC_NBT_LIST);
    if (!tags)
        tags = sc_nbt_set(entity->rest, "Tags", sc_nbt_new(arena, SC_NBT_LIST));
    sc_nbt_append(tags, sc_nbt_new_text(arena, sc_arena_text(arena, sc_take_word(self))));
}

static const sc_scenario_verb verbs[] = {
    {"entity_counter", entity_counter},
    {"entity_seed", entity_seed},
    {"kill", discard},
    {"nbt", nbt},
    {"reseed", reseed},
    {"ride", ride},
    {"set", set},
    {"snap", snap},
    {"spawn", spawn},
    {"spawn_item", spawn_item},
    {"tp", teleport},
    {"velocity", velocity},
    {0},
};

static const sc_scenario_verb setters[] = {
    {"air", set_air},
    {"fall_distance", set_fall_distance},
    {"fire", set_fire},
    {"invulnerable", set_invulnerable},
    {"no_gravity", set_no_gravity},
    {"on_ground", set_on_ground},
    {"tag", add_tag},
    {"ticks_frozen", set_ticks_frozen},
    {0},
};

const sc_scenario_subject sc_entity_verbs = {.verbs = verbs, .setters = setters};
