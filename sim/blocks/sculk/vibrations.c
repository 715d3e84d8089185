#include "sim/blocks/sculk/vibrations.h"

#include "sim/data/game_event_types.h"
#include "sim/data/identifier.h"
#include "sim/level/entity_states.h"
#include "sim/level/players.h"
#include "sim/level/projectiles.h"

// The game's VibrationSystem.Data, with its VibrationSelector.
typedef struct sc_vibration_data {
    sc_vibration travelling, candidate;
    int32_t ticks_left; // until the one that is travelling arrives
    int64_t heard_at;   // the game time of the candidate
} sc_vibration_data;

// Unverified: recordings check the frequencies 2, 9, 10, 12, 13 and 15, each for some events only.
int sc_vibration_frequency(sc_game_event_type type) {
#define E(name) [SC_GAME_EVENT_##name]
    static const uint8_t frequencies[SC_GAME_EVENT_COUNT] = {E(STEP) = 1,
                                                             E(SWIM) = 1,
                                                             E(FLAP) = 1,
                                                             E(PROJECTILE_LAND) = 2,
                                                             E(HIT_GROUND) = 2,
                                                             E(SPLASH) = 2,
                                                             E(BOUNCE) = 2,
                                                             E(ITEM_INTERACT_FINISH) = 3,
                                                             E(PROJECTILE_SHOOT) = 3,
                                                             E(INSTRUMENT_PLAY) = 3,
                                                             E(ENTITY_ACTION) = 4,
                                                             E(ELYTRA_GLIDE) = 4,
                                                             E(UNEQUIP) = 4,
                                                             E(ENTITY_DISMOUNT) = 5,
                                                             E(EQUIP) = 5,
                                                             E(ENTITY_INTERACT) = 6,
                                                             E(SHEAR) = 6,
                                                             E(ENTITY_MOUNT) = 6,
                                                             E(ENTITY_DAMAGE) = 7,
                                                             E(DRINK) = 8,
                                                             E(EAT) = 8,
                                                             E(CONTAINER_CLOSE) = 9,
                                                             E(BLOCK_CLOSE) = 9,
                                                             E(BLOCK_DEACTIVATE) = 9,
                                                             E(BLOCK_DETACH) = 9,
                                                             E(CONTAINER_OPEN) = 10,
                                                             E(BLOCK_OPEN) = 10,
                                                             E(BLOCK_ACTIVATE) = 10,
                                                             E(BLOCK_ATTACH) = 10,
                                                             E(PRIME_FUSE) = 10,
                                                             E(NOTE_BLOCK_PLAY) = 10,
                                                             E(BLOCK_CHANGE) = 11,
                                                             E(BLOCK_DESTROY) = 12,
                                                             E(FLUID_PICKUP) = 12,
                                                             E(BLOCK_PLACE) = 13,
                                                             E(FLUID_PLACE) = 13,
                                                             E(ENTITY_PLACE) = 14,
                                                             E(LIGHTNING_STRIKE) = 14,
                                                             E(TELEPORT) = 14,
                                                             E(ENTITY_DIE) = 15,
                                                             E(EXPLODE) = 15};
#undef E
    bool is_resonance = type >= SC_GAME_EVENT_RESONATE_1 && type <= SC_GAME_EVENT_RESONATE_15;
    return is_resonance ? (int)type - SC_GAME_EVENT_RESONATE_1 + 1 : frequencies[type];
}

// Of the vehicles, only a boat and a saddled mob are steered by their first passenger.
static sc_entity *driver_of(const sc_entity *entity) {
    bool is_steered = entity->kind == SC_KIND_BOAT ||
                      (entity->living && entity->living->equipment[SC_SADDLE].count);
    return is_steered && entity->passengers.count ? sc_passenger_of(entity, 0) : NULL;
}

sc_entity *sc_player_behind(const sc_entity *entity) {
    if (!entity)
        return NULL;
    const sc_server *server = entity->level->server;
    if (entity->player)
        return sc_entity_of_handle(&server->entity_handles, entity->handle);
    if (entity->kind == SC_KIND_ITEM)
        return sc_player_with_uuid(server, sc_nbt_child(entity->rest, "Thrower"));
    sc_entity *other = sc_is_projectile(entity) ? sc_projectile_owner(entity) : driver_of(entity);
    return other && other->player ? other : NULL;
}

sc_entity *sc_player_behind_event(const sc_level *level, const sc_game_event *event) {
    if (event->source || !event->cause)
        return sc_player_behind(event->source);
    sc_entity_ref player = event->cause->player;
    return sc_player_behind(sc_entity_of_ref(level->server, &player));
}

static bool is_in(sc_level *level, sc_game_event_type type, const char *tag) {
    return sc_is_in_tag(level->server->packs, "game_event", sc_game_event_names[type], tag,
                        &level->error);
}

static bool is_silenced_by(sc_level *level, const sc_entity *source, sc_game_event_type type) {
    if (source->kind == SC_KIND_ITEM)
        return sc_item_has_tag(level->server->packs, sc_as_item(source)->stack.item,
                               "dampens_vibrations", &level->error);
    return source->type == SC_ENTITY_WARDEN || sc_is_player_in(source, SC_SPECTATOR) ||
           (sc_is_sneaking(source) && is_in(level, type, "ignore_vibrations_sneaking"));
}

// Six rays run between the centres of the two blocks, each starting a little to one side. So wool
// that a vibration only passes at an edge does not stop it.
static bool is_occluded(sc_level *level, sc_pos from, sc_pos to) {
    SC_EACH_SIDE (side) {
        sc_ray ray = {.from = sc_vec_add(sc_centre_of(from), sc_vec_toward(side, 1e-5F)),
                      .to = sc_centre_of(to),
                      .blocks = &level->view.tags->sets[SC_TAG_OCCLUDES_VIBRATION_SIGNALS]};
        if (!sc_clip(level, ray).is_hit)
            return false;
    }
    return true;
}

void sc_hear_game_event(sc_level *level, sc_block_entity *entity, const sc_game_event *event,
                        const char *tag) {
    const sc_vibration_data *data = sc_listener_of(entity)->data;
    if ((data && data->travelling.is_set) || !is_in(level, event->type, tag) ||
        (event->source && is_silenced_by(level, event->source, event->type)) ||
        sc_tagged(&level->view, SC_TAG_DAMPENS_VIBRATIONS, event->state) ||
        is_occluded(level, sc_pos_at(event->pos), entity->pos))
        return;
    sc_force_vibration(level, entity, event);
}

static sc_vibration vibration_of(const sc_game_event *event, float distance) {
    sc_vibration made = {0};
    if (event->source) {
        made.source = sc_ref_to(event->source);
        made.projectile_owner = sc_ref_to(sc_projectile_owner(event->source));
        made.player = sc_ref_to(sc_player_behind(event->source));
    } else if (event->cause) {
        made = *event->cause;
    }
    made.is_set = true;
    made.type = event->type;
    made.distance = distance;
    made.pos = event->pos;
    return made;
}

static void note_change(sc_level *level, sc_block_entity *entity) {
    sc_block_entity_revise(level, entity);
    sc_mark_chunk_dirty(level, entity->live_chunk);
}

// Of two events that are equally near, the one of the higher frequency wins.
void sc_force_vibration(sc_level *level, sc_block_entity *entity, const sc_game_event *event) {
    sc_vibration_listener *listener = sc_listener_of(entity);
    if (!listener->data)
        listener->data = SC_ARENA_NEW(&entity->arena, sc_vibration_data, 1);
    sc_vibration *candidate = &listener->data->candidate;
    float distance =
        (float)sqrt(sc_vec_length_squared(sc_vec_subtract(sc_centre_of(entity->pos), event->pos)));
    bool is_better =
        distance < candidate->distance ||
        (distance == candidate->distance &&
         sc_vibration_frequency(event->type) > sc_vibration_frequency(candidate->type));
    if (candidate->is_set && (listener->data->heard_at != level->game_time || !is_better))
        return;
    *candidate = vibration_of(event, distance);
    listener->data->heard_at = level->game_time;
    note_change(level, entity);
}

void sc_pass_on_vibration(sc_level *level, sc_vibration *vibration, sc_game_event_type type,
                          sc_pos pos, sc_state state) {
    sc_post_game_event(
        level, (sc_game_event){.type = type,
                               .pos = sc_centre_of(pos),
                               .source = sc_entity_of_ref(level->server, &vibration->source),
                               .state = state,
                               .cause = vibration});
}

// A vibration waits at its listener until the chunks all around are loaded and near enough to a
// ticket to tick their blocks.
static bool are_chunks_around_ticking(sc_level *level, sc_chunk_pos middle) {
    for (int i = 0; i < 9; i++) {
        const sc_live_chunk *live =
            sc_loaded_chunk(level, (sc_chunk_pos){middle.x + i / 3 - 1, middle.z + i % 3 - 1});
        if (!live || live->levels.simulation > SC_BLOCK_TICKING_LEVEL)
            return false;
    }
    return true;
}

void sc_tick_vibrations(sc_level *level, sc_block_entity *entity, sc_vibration_receiver *receive) {
    sc_vibration_data *data = sc_listener_of(entity)->data;
    if (!data)
        return;
    if (!data->travelling.is_set) {
        if (!data->candidate.is_set || data->heard_at >= level->game_time)
            return;
        data->travelling = data->candidate;
        data->ticks_left = sc_floor(data->travelling.distance);
        data->candidate.is_set = false;
        note_change(level, entity);
        sc_block_entity_changed(level, entity);
    }
    if (data->ticks_left > 0)
        note_change(level, entity);
    data->ticks_left = MAX(data->ticks_left - 1, 0);
    if (data->ticks_left == 0) {
        if (!are_chunks_around_ticking(level, entity->live_chunk->pos))
            return;
        // What the listener sets off could replace its data, so neither pointer is kept across it.
        sc_vibration arrived = data->travelling;
        receive(level, entity, &arrived);
        if (entity->is_removed || !sc_listener_of(entity)->data)
            return;
        sc_listener_of(entity)->data->travelling.is_set = false;
        note_change(level, entity);
    }
    sc_block_entity_changed(level, entity);
}

// As in the game, a vibration that cannot be read counts as none.
static void vibration_field(const sc_codec *outer, sc_vibration *vibration) {
    if (!outer->is_reading && !vibration->is_set)
        return;
    sc_codec codec = sc_field_compound(outer, "event");
    if (codec.is_reading) {
        int type = sc_find_name(sc_nbt_text(codec.tag, "game_event", ""), sc_game_event_names,
                                SC_GAME_EVENT_COUNT);
        vibration->is_set = type >= 0;
        vibration->type = (sc_game_event_type)MAX(type, 0);
    } else {
        sc_nbt_set(codec.tag, "game_event",
                   sc_nbt_new_id(codec.arena, sc_game_event_names[vibration->type]));
    }
    sc_field_float(&codec, "distance", &vibration->distance);
    sc_field_numbers(&codec, "pos", SC_NBT_DOUBLE, vibration->pos.at, 3);
    sc_field_entity_ref(&codec, "source", &vibration->source);
    sc_field_entity_ref(&codec, "projectile_owner", &vibration->projectile_owner);
    if (codec.is_snapshot)
        sc_field_entity_ref(&codec, "simctl:player", &vibration->player);
    else if (codec.is_reading)
        vibration->player = vibration->projectile_owner;
    vibration->is_set &= vibration->distance >= 0 && isfinite(vibration->distance) &&
                         sc_vec_is_finite(vibration->pos);
}

void sc_listener_fields(const sc_codec *codec, sc_block_entity *entity) {
    sc_vibration_listener *state = sc_listener_of(entity);
    sc_vibration_data data = {0};
    if (!codec->is_reading && state->data)
        data = *state->data;
    if (!data.candidate.is_set)
        data.heard_at = -1;
    sc_codec listener = sc_field_compound(codec, "listener");
    vibration_field(&listener, &data.travelling);
    sc_field_int(&listener, "event_delay", SC_NBT_INT, &data.ticks_left);
    sc_codec selector = sc_field_compound(&listener, "selector");
    vibration_field(&selector, &data.candidate);
    sc_field_long(&selector, "tick", &data.heard_at);
    if (!codec->is_reading)
        return;
    data.ticks_left = MAX(data.ticks_left, 0);
    bool is_idle = !data.travelling.is_set && !data.candidate.is_set && data.ticks_left == 0;
    state->data = is_idle ? NULL : sc_arena_copy(codec->arena, &data, sizeof data);
}
