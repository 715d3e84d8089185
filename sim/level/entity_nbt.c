// One description of an entity's fields serves both to read and to write them; see
// sim/item/codec.h. The names that start with "simctl:" belong to the snapshot format, and must not
// change.
#include "sim/level/entity_nbt.h"

#include "sim/data/foreign_names.h"
#include "sim/data/identifier.h"
#include "sim/level/attached_entities.h"
#include "sim/level/player_state.h"
#include "sim/level/tickets.h"

// The game reads any faster part of a saved velocity as 0.
#define MAX_SAVED_SPEED 10.0

static void block_field(const sc_codec *codec, const char *name, sc_block *block) {
    sc_state state = sc_default_state(*block);
    if (!codec->is_reading || sc_nbt_child(codec->tag, name))
        sc_field_state(codec, name, &state);
    *block = sc_state_block[state];
}

static void surroundings_fields(const sc_codec *codec, sc_entity *entity) {
    sc_field_flag(codec, "simctl:hit_floor_or_ceiling", &entity->collision.has_vertical_collision);
    sc_field_flag(codec, "simctl:eyes_in_water", &entity->has_eyes_in_water);
    sc_field_flag(codec, "simctl:in_powder_snow", &entity->is_in_powder_snow);
    sc_field_int(codec, "simctl:boarding_cooldown", SC_NBT_INT, &entity->boarding_cooldown);
    sc_field_float(codec, "simctl:walked", &entity->steps.walked);
    sc_field_float(codec, "simctl:flown", &entity->steps.flown);
    sc_field_float(codec, "simctl:next_step", &entity->steps.next_step);
    sc_field_float(codec, "simctl:chime", &entity->steps.chime);
    sc_field_int(codec, "simctl:chime_tick", SC_NBT_INT, &entity->steps.chime_tick);
}

// The state that the game loses when it saves, which a snapshot needs in order to go on exactly.
static void snapshot_fields(const sc_codec *codec, sc_entity *entity) {
    sc_field_int(codec, "simctl:id", SC_NBT_INT, &entity->id);
    sc_field_int(codec, "simctl:ticks", SC_NBT_INT, &entity->ticks);
    sc_field_long(codec, "simctl:arrival", &entity->arrival);
    sc_field_numbers(codec, "simctl:old_pos", SC_NBT_DOUBLE, entity->old_pos.at, 3);
    sc_field_long(codec, "simctl:generator", (int64_t *)&entity->random.low);
    sc_field_flag(codec, "simctl:has_gaussian", &entity->random.has_spare_gaussian);
    sc_field_double(codec, "simctl:gaussian", &entity->random.spare_gaussian);
    sc_field_flag(codec, "simctl:new", &entity->is_new);
    sc_field_flag(codec, "simctl:ghost", &entity->passes_through_blocks);
    sc_field_flag(codec, "simctl:hit_a_wall", &entity->collision.has_horizontal_collision);
    sc_field_flag(codec, "simctl:supported", &entity->collision.has_support);
    sc_field_flag(codec, "simctl:on_no_block", &entity->collision.stands_on_no_block);
    sc_field_flag(codec, "simctl:random", &entity->is_random);
    sc_field_pos(codec, "simctl:support", &entity->collision.support);
    sc_field_numbers(codec, "simctl:fluids", SC_NBT_DOUBLE, entity->fluid_depth,
                     G_N_ELEMENTS(entity->fluid_depth));
    sc_field_numbers(codec, "simctl:stickiness", SC_NBT_DOUBLE, entity->collision.stickiness.at, 3);
    sc_field_numbers(codec, "simctl:shoved", SC_NBT_DOUBLE, entity->piston.moved_by.at, 3);
    sc_field_long(codec, "simctl:shoved_at", &entity->piston.game_time);
    // Version 1 of the snapshot format has this field for every entity, not only for vehicles.
    float no_damage = 0;
    sc_vehicle_state *vehicle = sc_as_vehicle(entity);
    sc_field_float(codec, "simctl:damage", vehicle ? &vehicle->damage : &no_damage);
    block_field(codec, "simctl:portal", &entity->portal.entered);
    block_field(codec, "simctl:portal_kind", &entity->portal.kind);
    sc_field_int(codec, "simctl:portal_ticks", SC_NBT_INT, &entity->portal.ticks);
    sc_field_pos(codec, "simctl:portal_pos", &entity->portal.pos);
    surroundings_fields(codec, entity);
}

static void uuid_field(const sc_codec *codec, int32_t *uuid) {
    if (codec->is_reading)
        sc_read_uuid(sc_field_take(codec, "UUID"), uuid);
    else
        sc_nbt_set(codec->tag, "UUID", sc_uuid_tag(codec->arena, uuid));
}

static void take_rotation(const sc_codec *codec, sc_entity *entity, const double rotation[2]) {
    // Only whole turns are taken off. The higher limit is so high that the yaw stays as it was.
    double yaw_limit = entity->player || codec->is_stored ? 360e4 : 720;
    entity->yaw = isfinite(rotation[0]) ? (float)fmod(rotation[0], yaw_limit) : 0;
    entity->old_yaw = entity->yaw;
    if (entity->living && !codec->is_snapshot)
        entity->living->head_yaw = entity->living->body_yaw = entity->yaw;
    entity->pitch = isfinite(rotation[1]) ? (float)CLAMP(rotation[1], -90, 90) : 0;
}

// The fields that every entity has, and then those of its kind.
static void fields(sc_level *level, const sc_codec *codec, sc_entity *entity) {
    // A frame or a painting has been fitted to a block before its facing and its size are known.
    sc_vec pos =
        codec->is_reading && sc_is_attached(entity) ? sc_as_attached(entity)->asked : entity->pos;
    double rotation[2] = {entity->yaw, entity->pitch};
    // With no Rotation it faces south, whatever yaw was drawn when it was made.
    if (codec->is_reading)
        rotation[0] = rotation[1] = 0;
    sc_field_numbers(codec, "Pos", SC_NBT_DOUBLE, pos.at, 3);
    sc_field_numbers(codec, "Motion", SC_NBT_DOUBLE, entity->velocity.at, 3);
    sc_field_numbers(codec, "Rotation", SC_NBT_FLOAT, rotation, 2);
    sc_field_double(codec, "fall_distance", &entity->fall_distance);
    sc_field_int(codec, "Fire", SC_NBT_SHORT, &entity->fire_ticks);
    sc_field_int(codec, "Air", SC_NBT_SHORT, &entity->air_ticks);
    if (codec->is_reading || entity->frozen_ticks > 0)
        sc_field_int(codec, "TicksFrozen", SC_NBT_INT, &entity->frozen_ticks);
    if (codec->is_reading || entity->is_silent)
        sc_field_flag(codec, "Silent", &entity->is_silent);
    sc_field_int(codec, "PortalCooldown", SC_NBT_INT, &entity->portal.cooldown);
    uuid_field(codec, entity->uuid);
    sc_field_flag(codec, "OnGround", &entity->is_on_ground);
    sc_field_flag(codec, "Invulnerable", &entity->is_invulnerable);
    if (sc_view_has_change(&level->view, SC_INVULNERABLE_TIME) &&
        (codec->is_reading || entity->invulnerable_time > 0))
        sc_field_int(codec, "invulnerable_time", SC_NBT_INT, &entity->invulnerable_time);
    if (codec->is_reading || entity->has_no_gravity)
        sc_field_flag(codec, "NoGravity", &entity->has_no_gravity);
    // A kind's own fields may turn it again, as a frame's facing does.
    if (codec->is_reading)
        take_rotation(codec, entity, rotation);
    if (sc_entity_rules_of(level, entity)->fields)
        sc_entity_rules_of(level, entity)->fields(level, codec, entity);
    if (codec->is_reading) {
        for (int axis = 0; axis < 3 && !codec->is_snapshot; axis++)
            if (!(fabs(entity->velocity.at[axis]) <= MAX_SAVED_SPEED))
                entity->velocity.at[axis] = 0;
        sc_entity_set_pos(level, entity, pos);
        entity->old_pos = entity->pos;
    }
    if (codec->is_snapshot)
        snapshot_fields(codec, entity);
}

// What is left of the tag after its fields are read becomes `rest`. The tag may be in the entity's
// old arena, so that is freed last.
static void read_into(sc_level *level, sc_entity *entity, const sc_nbt *tag,
                      const sc_entity_load_options *options, bool keeps_pos) {
    sc_arena old = entity->arena;
    entity->arena = (sc_arena){0};
    sc_error error = {0};
    sc_codec codec = sc_reading_codec(tag, &entity->arena, &level->server->components,
                                      options->from_snapshot, &error);
    codec.is_stored = options->is_stored || options->from_snapshot;
    sc_field_take(&codec, "Passengers");
    if (keeps_pos)
        sc_field_take(&codec, "Pos");
    fields(level, &codec, entity);
    entity->rest = codec.tag;
    sc_arena_free(&old);
    if (sc_failed(&error) && !sc_failed(&level->error)) {
        sc_pos at = sc_pos_at(entity->pos);
        sc_fail_within(&error, "the %s at (%d, %d, %d)", sc_entity_types[entity->type].name, at.x,
                       at.y, at.z);
        level->error = error;
    }
}

void sc_entity_reload(sc_level *level, sc_entity *entity, const sc_nbt *tag, bool from_snapshot) {
    int32_t uuid[SC_UUID_PARTS];
    memcpy(uuid, entity->uuid, sizeof uuid);
    read_into(level, entity, tag, &(sc_entity_load_options){.from_snapshot = from_snapshot}, false);
    memcpy(entity->uuid, uuid, sizeof uuid);
}

static bool is_kept(const sc_level *level, const char *unknown_id) {
    return unknown_id && *unknown_id &&
           (sc_is_of_a_mod(unknown_id) || level->server->components.keeps_unknown_ids);
}

// Returns the type that a tag is loaded as, or -1. A known entity that holds a foreign block, as a
// falling one may, is foreign too, since its rules could not keep that block.
static int type_to_load(const sc_level *level, const sc_nbt *tag) {
    const char *id = sc_nbt_text(tag, "id", "");
    int type = sc_entity_type_find(id);
    if (type < 0)
        return is_kept(level, id) ? SC_ENTITY_FOREIGN : -1;
    sc_entity_kind kind = sc_entity_types[type].kind;
    bool has_block = kind == SC_KIND_FALLING_BLOCK || kind == SC_KIND_TNT || kind == SC_KIND_ARROW;
    if (has_block && is_kept(level, sc_held_foreign_block(tag, level->view.tags->game)))
        return SC_ENTITY_FOREIGN;
    return type;
}

sc_entity *sc_entity_load(sc_level *level, const sc_nbt *tag,
                          const sc_entity_load_options *options) {
    sc_vec pos = options->pos ? *options->pos : (sc_vec){0};
    if (!options->pos)
        sc_nbt_numbers(sc_nbt_child(tag, "Pos"), pos.at, 3);
    int type = type_to_load(level, tag);
    if (type < 0 || tag->type != SC_NBT_COMPOUND ||
        (type == SC_ENTITY_PLAYER && !options->from_snapshot && !options->may_be_player)) {
        // Skipping it would silently lose it from the world, so the level fails.
        sc_fail_unsupported(&level->error, "unknown entity \"%s\"", sc_nbt_text(tag, "id", ""));
        return NULL;
    }
    if (!sc_require_entity_type(level->view.tags->game, (sc_entity_type)type, &level->error))
        return NULL;
    // Older versions often saved an entity with the chunk that it had just left.
    sc_chunk_pos own = sc_chunk_of(sc_pos_at(pos));
    if (options->chunk &&
        (ABS(own.x - options->chunk->pos.x) > 1 || ABS(own.z - options->chunk->pos.z) > 1)) {
        sc_fail(&level->error, "chunk (%d, %d) holds a %s that is not in it", options->chunk->pos.x,
                options->chunk->pos.z, sc_short_name(sc_nbt_text(tag, "id", "")));
        return NULL;
    }
    uint64_t seed_counter = level->server->seed_counter;
    sc_entity *entity = sc_entity_spawn(level, (sc_entity_type)type, pos);
    // An entity in a snapshot has had its seed already.
    if (options->from_snapshot)
        level->server->seed_counter = seed_counter;
    read_into(level, entity, tag, options, true);
    SC_NBT_EACH (passenger_tag, sc_nbt_get(tag, "Passengers", SC_NBT_LIST)) {
        bool has_own_pos = !options->pos && sc_nbt_child(passenger_tag, "Pos");
        sc_entity_load_options passenger_options = {.pos = has_own_pos ? NULL : &pos,
                                                    .from_snapshot = options->from_snapshot,
                                                    .is_stored = options->is_stored};
        sc_entity *passenger = sc_entity_load(level, passenger_tag, &passenger_options);
        if (passenger && !passenger->is_removed && !entity->is_removed)
            sc_entity_mount(passenger, entity);
    }
    return entity;
}

sc_nbt *sc_entity_save(sc_level *level, sc_entity *entity, sc_arena *arena, bool for_snapshot) {
    sc_codec codec =
        sc_writing_codec(entity->rest, arena, &level->server->components, for_snapshot);
    if (entity->type != SC_ENTITY_FOREIGN)
        sc_nbt_set(codec.tag, "id", sc_nbt_new_id(arena, sc_entity_types[entity->type].name));
    fields(level, &codec, entity);
    sc_nbt *passengers = entity->passengers.count
                             ? sc_nbt_set(codec.tag, "Passengers", sc_nbt_new(arena, SC_NBT_LIST))
                             : NULL;
    for (size_t i = entity->passengers.count; i-- > 0;)
        sc_nbt_prepend(passengers,
                       sc_entity_save(level, sc_passenger_of(entity, i), arena, for_snapshot));
    return codec.tag;
}

int32_t sc_remove_saved_players(sc_nbt *entity) {
    sc_nbt *passengers = sc_nbt_get_to_edit(entity, "Passengers", SC_NBT_LIST);
    int32_t count = 0;
    for (sc_nbt *each = passengers ? passengers->first : NULL; each; each = each->next) {
        bool is_player = strcmp(sc_nbt_text(each, "id", ""), "minecraft:player") == 0;
        count += is_player ? 1 : sc_remove_saved_players(each);
        if (is_player)
            sc_nbt_remove(passengers, each);
    }
    if (count > 0 && passengers->count == 0)
        sc_nbt_remove(entity, passengers);
    return count;
}

sc_entity *sc_entity_transfer(sc_entity *entity, sc_level *to, sc_vec pos) {
    sc_arena arena = {0};
    const sc_nbt *saved = sc_entity_save(entity->level, entity, &arena, false);
    sc_entity_discard_with_passengers(entity);
    sc_entity *copy = sc_entity_load(
        to, saved,
        &(sc_entity_load_options){.pos = &pos, .is_stored = true, .may_be_player = true});
    if (copy && copy->player) {
        *copy->player = *entity->player;
        copy->player->path.is_set = false;
        copy->living->is_moved_by_client = entity->living->is_moved_by_client;
    }
    if (copy && copy->kind == SC_KIND_TNT)
        sc_as_primed_tnt(copy)->has_used_portal = true;
    // An entity that arrives wakes a level that was idle.
    to->tickets->idle_ticks = 0;
    sc_arena_free(&arena);
    return copy;
}

const char *sc_entity_type_name(const sc_entity *entity) {
    const char *name = sc_entity_types[entity->type].name;
    return entity->type == SC_ENTITY_FOREIGN ? sc_short_name(sc_nbt_text(entity->rest, "id", name))
                                             : name;
}

bool sc_has_tag(const sc_entity *entity, const char *tag) {
    SC_NBT_EACH (each, sc_nbt_child(entity->rest, "Tags")) {
        if (each->type == SC_NBT_STRING && strcmp(each->text, tag) == 0)
            return true;
    }
    return false;
}
