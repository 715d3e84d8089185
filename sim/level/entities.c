#include "sim/level/entities.h"

#include "sim/data/tags.h"
#include "sim/level/chunks.h"
#include "sim/level/entity_handles.h"
#include "sim/level/entity_states.h"
#include "sim/level/game_events.h"
#include "sim/level/player_state.h"
#include "sim/level/projectiles.h"

// The game's limits on an entity's position.
#define MAX_HORIZONTAL 3.0000512e7
#define MAX_VERTICAL 2e7

enum { BOARDING_COOLDOWN_TICKS = 60 };

bool sc_is_solid_entity(const sc_entity *entity) {
    return entity->kind == SC_KIND_BOAT || entity->type == SC_ENTITY_SHULKER;
}

// The UUID is of version 4 and of the usual variant, which fixes six of its bits.
static void draw_uuid(sc_entity *entity) {
    uint64_t high = ((uint64_t)sc_random_long(&entity->random) & ~0xF000ULL) | 0x4000;
    uint64_t low = ((uint64_t)sc_random_long(&entity->random) & UINT64_MAX >> 2) | 1ULL << 63;
    const int32_t uuid[] = {(int32_t)(high >> 32), (int32_t)high, (int32_t)(low >> 32),
                            (int32_t)low};
    memcpy(entity->uuid, uuid, sizeof uuid);
}

sc_entity *sc_entity_spawn(sc_level *level, sc_entity_type type, sc_vec pos) {
    const sc_entity_info *info = &sc_entity_types[type];
    size_t state_bytes = level->rules.kinds[info->kind]->state_bytes;
    sc_entity *entity = g_malloc0(sizeof *entity + state_bytes);
    *entity = (sc_entity){.level = level,
                          .handle = sc_add_entity_handle(&level->server->entity_handles, entity),
                          .state = entity + 1,
                          .id = level->server->next_entity_id,
                          .type = type,
                          .kind = info->kind,
                          .width = info->width,
                          .height = info->height,
                          .air_ticks = SC_FULL_AIR_TICKS,
                          .random = sc_new_random(level, sc_pos_at(pos)),
                          .is_new = true};
    level->server->next_entity_id = sc_wrap_add32(level->server->next_entity_id, 1);
    if (level->entities->all.count >= SC_MAX_ENTITIES)
        sc_fail(&level->error, "more than the limit of %d entities", SC_MAX_ENTITIES);
    SC_PUSH(level->entities->all, entity);
    if (sc_is_solid_entity(entity))
        level->entities->solid_count++;
    sc_entity_set_pos(level, entity, pos);
    entity->old_pos = entity->pos;
    draw_uuid(entity);
    if (entity->kind == SC_KIND_PLAYER)
        SC_PUSH(level->entities->players, entity);
    if (sc_entity_rules_of(level, entity)->start)
        sc_entity_rules_of(level, entity)->start(entity);
    return entity;
}

void sc_renew_entity(sc_entity *entity) {
    sc_server *server = entity->level->server;
    entity->velocity = (sc_vec){0};
    entity->ticks = entity->fire_ticks = entity->frozen_ticks = entity->boarding_cooldown = 0;
    entity->fall_distance = entity->fluid_depth[SC_WATER] = entity->fluid_depth[SC_LAVA] = 0;
    entity->is_on_ground = entity->has_eyes_in_water = entity->is_in_powder_snow = false;
    entity->is_new = true;
    entity->air_ticks = SC_FULL_AIR_TICKS;
    entity->steps = (sc_entity_steps){0};
    entity->collision = (sc_entity_collision){0};
    entity->portal = (sc_entity_portal){0};
    entity->random = sc_new_random(entity->level, sc_pos_at(entity->pos));
    sc_entity twin = {.random = entity->random};
    draw_uuid(&twin);
    entity->random = twin.random;
    server->next_entity_id = sc_wrap_add32(server->next_entity_id, 1);
}

static void remove_from_chunk(sc_level *level, sc_entity *entity) {
    if (!entity->live_chunk)
        return;
    sc_entities *all = &entity->live_chunk->entities;
    all->items[entity->index] = all->items[--all->count];
    all->items[entity->index]->index = entity->index;
    sc_mark_chunk_dirty(level, entity->live_chunk);
    entity->live_chunk = NULL;
}

void sc_entity_set_pos(sc_level *level, sc_entity *entity, sc_vec pos) {
    if (sc_vec_is_finite(pos))
        entity->pos = sc_vec_of(CLAMP(pos.x, -MAX_HORIZONTAL, MAX_HORIZONTAL),
                                CLAMP(pos.y, -MAX_VERTICAL, MAX_VERTICAL),
                                CLAMP(pos.z, -MAX_HORIZONTAL, MAX_HORIZONTAL));
    pos = entity->pos;
    if (entity->kind == SC_KIND_PLAYER)
        level->entities->have_players_moved = true;
    float half = entity->width / 2;
    entity->box = (sc_box){{pos.x - half, pos.y, pos.z - half},
                           {pos.x + half, pos.y + entity->height, pos.z + half}};
    if (G_UNLIKELY(sc_entity_rules_of(level, entity)->fit_box))
        sc_entity_rules_of(level, entity)->fit_box(entity);
    sc_pos block = sc_pos_at(entity->pos), section = {block.x >> 4, block.y >> 4, block.z >> 4};
    if (!entity->is_removed && (!entity->live_chunk || !sc_pos_equal(section, entity->section))) {
        remove_from_chunk(level, entity);
        entity->section = section;
        entity->live_chunk = sc_level_chunk(level, sc_chunk_of(block));
        entity->arrival = level->next_arrival++;
        if (entity->live_chunk) {
            entity->index = entity->live_chunk->entities.count;
            SC_PUSH(entity->live_chunk->entities, entity);
        }
    }
    if (entity->live_chunk)
        sc_mark_chunk_dirty(level, entity->live_chunk);
}

void sc_entity_mount(sc_entity *passenger, sc_entity *vehicle) {
    sc_entity_dismount(passenger);
    passenger->vehicle = vehicle->handle;
    SC_PUSH(vehicle->passengers, passenger->handle);
}

void sc_entity_dismount(sc_entity *passenger) {
    sc_entity *vehicle = sc_vehicle_of(passenger);
    passenger->vehicle = (sc_entity_handle){0};
    if (vehicle)
        passenger->boarding_cooldown = BOARDING_COOLDOWN_TICKS;
    for (size_t i = 0; vehicle && i < vehicle->passengers.count; i++)
        if (sc_passenger_of(vehicle, i) == passenger)
            SC_REMOVE(vehicle->passengers, i);
}

void sc_entity_discard(sc_level *level, sc_entity *entity) {
    if (entity->is_removed)
        return;
    entity->is_removed = true;
    sc_entity_dismount(entity);
    while (entity->passengers.count > 0) {
        sc_entity *passenger = sc_passenger_of(entity, 0);
        sc_entity_dismount(passenger);
        sc_entity_game_event(entity, SC_GAME_EVENT_ENTITY_DISMOUNT, passenger);
        if (passenger->living && passenger->pos.y < entity->pos.y)
            sc_entity_set_pos(level, passenger,
                              sc_vec_of(passenger->pos.x, entity->pos.y, passenger->pos.z));
    }
    sc_remove_entity_handle(&level->server->entity_handles, entity->handle);
    remove_from_chunk(level, entity);
    sc_entity_store *store = level->entities;
    if (sc_is_solid_entity(entity))
        store->solid_count--;
    SC_PUSH(store->removed, entity);
    if (entity->kind != SC_KIND_PLAYER)
        return;
    store->have_players_moved = true;
    for (size_t i = 0; i < store->players.count; i++)
        if (store->players.items[i] == entity)
            SC_REMOVE(store->players, i);
}

void sc_entity_discard_with_passengers(sc_entity *entity) {
    while (entity->passengers.count > 0)
        sc_entity_discard_with_passengers(sc_passenger_of(entity, 0));
    sc_entity_discard(entity->level, entity);
}

bool sc_read_uuid(const sc_nbt *tag, int32_t *parts) {
    if (!tag || tag->type != SC_NBT_INT_ARRAY || tag->count != SC_UUID_PARTS)
        return false;
    for (size_t i = 0; i < SC_UUID_PARTS; i++)
        parts[i] = (int32_t)sc_nbt_element(tag, i);
    return true;
}

sc_nbt *sc_uuid_tag(sc_arena *arena, const int32_t *parts) {
    const int64_t wide[] = {parts[0], parts[1], parts[2], parts[3]};
    return sc_nbt_new_array(arena, SC_NBT_INT_ARRAY, wide, SC_UUID_PARTS);
}

void sc_keep_uuid(sc_entity *entity, const char *name, const sc_entity *other) {
    if (!entity->rest)
        entity->rest = sc_nbt_new(&entity->arena, SC_NBT_COMPOUND);
    sc_nbt_set(entity->rest, name, sc_uuid_tag(&entity->arena, other->uuid));
}

// Unverified: no capture of the game has travel through a portal, so these rest on this project's
// tests.
int32_t sc_portal_cooldown_of(const sc_entity *entity) {
    enum { PROJECTILE_TICKS = 2, VEHICLE_OR_PLAYER_TICKS = 10, DEFAULT_TICKS = 300 };
    if (sc_is_projectile(entity))
        return PROJECTILE_TICKS;
    bool carries_a_player = entity->passengers.count && sc_passenger_of(entity, 0)->player;
    if (entity->kind == SC_KIND_MINECART || entity->kind == SC_KIND_BOAT || entity->player ||
        carries_a_player)
        return VEHICLE_OR_PLAYER_TICKS;
    return DEFAULT_TICKS;
}

bool sc_blocks_building(const sc_entity *entity) {
    switch (entity->kind) {
    case SC_KIND_FALLING_BLOCK:
    case SC_KIND_TNT:
    case SC_KIND_MINECART:
    case SC_KIND_BOAT:
    case SC_KIND_END_CRYSTAL: return true;
    case SC_KIND_LIVING:
    case SC_KIND_PLAYER: return !sc_entity_is_intangible(entity);
    default: return false;
    }
}

bool sc_entity_is_intangible(const sc_entity *entity) {
    return (entity->kind == SC_KIND_LIVING && entity->living->is_marker) || entity->width == 0 ||
           (entity->player && entity->player->mover.is_flying) ||
           entity->kind == SC_KIND_EFFECT_CLOUD || entity->kind == SC_KIND_INTERACTION ||
           entity->kind == SC_KIND_ITEM_SPAWNER;
}

double sc_eye_height(const sc_entity *entity) {
    if (entity->player && !entity->player->is_sleeping)
        return sc_mover_eye_height(&entity->player->mover, entity->player->options.edition);
    return entity->living ? entity->living->size.eye_height
                          : sc_entity_types[entity->type].eye_height;
}

bool sc_entity_type_is_in(const sc_entity *entity, const char *tag) {
    return sc_is_in_tag(entity->level->server->packs, "entity_type",
                        sc_entity_types[entity->type].name, tag, &entity->level->error);
}

// The game visits entity sections in the order of a packed key: x, then z, then y. Only x keeps its
// sign in that key, so a negative z or y comes after all the others.
static int by_section(const void *first, const void *second, void *context) {
    const sc_entity *a = *(sc_entity *const *)first, *b = *(sc_entity *const *)second;
    if (a->section.x != b->section.x)
        return SC_COMPARE(a->section.x, b->section.x);
    if (a->section.z != b->section.z)
        return SC_COMPARE((uint32_t)a->section.z, (uint32_t)b->section.z);
    if (a->section.y != b->section.y)
        return SC_COMPARE((uint32_t)a->section.y, (uint32_t)b->section.y);
    return SC_COMPARE(a->arrival, b->arrival);
}

// Appends the entities that intersect the box. A result that outgrows `few` moves, once, to an
// array that could hold every entity of the level.
static void gather(const sc_level *level, const sc_entities *from, sc_box box,
                   sc_found_entities *found) {
    for (size_t i = 0; i < from->count; i++) {
        if (!sc_boxes_intersect(from->items[i]->box, box) || from->items[i]->is_removed ||
            (from->items[i]->player && from->items[i]->player->is_gone))
            continue;
        if (found->count == G_N_ELEMENTS(found->few)) {
            found->many = g_new(sc_entity *, level->entities->all.count);
            found->items = memcpy(found->many, found->few, sizeof found->few);
        }
        found->items[found->count++] = from->items[i];
    }
}

void sc_find_entities(sc_level *level, sc_box box, sc_found_entities *found) {
    // A box may stick out of its entity's chunk, so the search looks MARGIN blocks further. Over
    // more than FEW_CHUNKS it goes through the level's whole list.
    enum { MARGIN = 2, FEW_CHUNKS = 16 };
    found->items = found->few;
    found->many = NULL;
    found->count = 0;
    if (level->entities->all.count == 0)
        return;
    sc_block_box around = sc_blocks_in(sc_box_inflate(box, MARGIN));
    sc_area area = {sc_chunk_of(around.low), sc_chunk_of(around.high)};
    if (sc_area_chunks(area) > FEW_CHUNKS) {
        gather(level, &level->entities->all, box, found);
    } else {
        for (int32_t x = area.min.x; x <= area.max.x; x++) {
            for (int32_t z = area.min.z; z <= area.max.z; z++) {
                const sc_live_chunk *live = sc_loaded_chunk(level, (sc_chunk_pos){x, z});
                if (live)
                    gather(level, &live->entities, box, found);
            }
        }
    }
    SC_SORT(*found, by_section);
}

int sc_entity_compare(const void *a, const void *b, void *context) {
    return SC_COMPARE((*(sc_entity *const *)a)->id, (*(sc_entity *const *)b)->id);
}

static void free_entity(sc_entity *entity) {
    // The entity's arena cannot own this list, since reading the entity's NBT replaces the arena.
    SC_LIST_FREE(entity->passengers);
    sc_arena_free(&entity->arena);
    if (entity->living)
        sc_living_free(entity->living);
    g_free(entity);
}

void sc_free_removed_entities(sc_level *level) {
    sc_entity_store *store = level->entities;
    if (store->removed.count == 0)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < store->all.count; i++)
        if (!store->all.items[i]->is_removed)
            store->all.items[kept++] = store->all.items[i];
    store->all.count = kept;
    while (store->removed.count > 0) {
        sc_entity *entity = store->removed.items[--store->removed.count];
        if (level->server->keeps_removed_entities)
            SC_PUSH_IN(&level->arena, store->kept, entity);
        else
            free_entity(entity);
    }
}

void sc_entity_store_create(sc_level *level) {
    level->entities = SC_ARENA_NEW(&level->arena, sc_entity_store, 1);
    SC_OWN(&level->arena, level->entities->all);
    SC_OWN(&level->arena, level->entities->removed);
    SC_OWN(&level->arena, level->entities->players);
}

void sc_entity_store_free(sc_level *level) {
    for (size_t i = 0; i < level->entities->all.count; i++)
        free_entity(level->entities->all.items[i]);
    for (size_t i = 0; i < level->entities->kept.count; i++)
        free_entity(level->entities->kept.items[i]);
}
