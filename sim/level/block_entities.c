#include "sim/level/block_entities.h"

#include "sim/level/game_events.h"
#include "sim/level/neighbour_updates.h"
#include "sim/level/reads.h"

// Returns the place in the chunk's table for the block entity at `pos`, making the table if need
// be.
static sc_block_entity **slot_for(sc_live_chunk *live, sc_pos pos) {
    if (!live->block_entity_at)
        live->block_entity_at = g_new0(sc_block_entity **, live->chunk->section_count);
    sc_block_entity ***section = &live->block_entity_at[(pos.y - live->chunk->min_y) >> 4];
    if (!*section)
        *section = g_new0(sc_block_entity *, SC_SECTION_BLOCKS);
    return &(*section)[sc_block_index(pos.x, pos.y, pos.z)];
}

sc_block_entity *sc_block_entity_create(sc_level *level, sc_pos pos, sc_state state) {
    sc_live_chunk *live = sc_section_at(level, pos)->live;
    if (!live)
        return NULL;
    const sc_block_rules *rules = sc_rules_of(level, state);
    sc_block_entity **slot = slot_for(live, pos), *entity = *slot;
    if (entity) {
        if (G_UNLIKELY(live->listeners.count))
            sc_remove_listener(level, entity);
        sc_arena_free(&entity->arena);
        *entity = (sc_block_entity){.arrival = entity->arrival, .index = entity->index};
    } else {
        sc_block_entities *spare = &level->block_entities->spare;
        entity = *slot = spare->count ? spare->items[--spare->count] : g_new(sc_block_entity, 1);
        *entity = (sc_block_entity){.arrival = level->next_arrival++,
                                    .index = live->block_entities.count};
        SC_PUSH(live->block_entities, entity);
        if (rules->block_entity_tick)
            SC_PUSH(level->block_entities->tickers, entity);
    }
    entity->pos = pos;
    entity->state = state;
    entity->live_chunk = live;
    if (rules->listener_radius)
        sc_add_listener(level, entity);
    if (rules->block_entity_init)
        rules->block_entity_init(entity);
    sc_mark_chunk_dirty(level, live);
    return entity;
}

sc_block_entity *sc_block_entity_at(sc_level *level, sc_pos pos) {
    sc_block_entity *entity = sc_find_block_entity(level, pos);
    if (entity)
        return entity;
    sc_state state = sc_get_block(level, pos);
    if (!sc_has_block_entity(&level->view, state) ||
        sc_family_of(state) == SC_FAMILY_MOVING_PISTON || state == SC_STAND_IN)
        return NULL;
    return sc_block_entity_create(level, pos, state);
}

void sc_block_entity_remove(sc_level *level, sc_pos pos) {
    sc_block_entity *entity = sc_find_block_entity(level, pos);
    if (!entity)
        return;
    if (G_UNLIKELY(entity->live_chunk->listeners.count))
        sc_remove_listener(level, entity);
    sc_block_entities *all = &entity->live_chunk->block_entities;
    all->items[entity->index] = all->items[--all->count];
    all->items[entity->index]->index = entity->index;
    *slot_for(entity->live_chunk, pos) = NULL;
    entity->is_removed = true;
    SC_PUSH(level->block_entities->removed, entity);
    sc_mark_chunk_dirty(level, entity->live_chunk);
}

void sc_block_entity_changed(sc_level *level, sc_block_entity *entity) {
    sc_mark_chunk_dirty(level, entity->live_chunk);
    sc_update_comparators(level, entity->pos, sc_state_block[entity->state]);
}

// Reads or writes the fields that simctl models.
static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    if (codec->is_snapshot)
        sc_field_long(codec, "simctl:arrival", &entity->arrival);
    const sc_block_rules *rules = sc_rules_of(level, entity->state);
    if (rules->block_entity_fields)
        rules->block_entity_fields(level, codec, entity);
}

void sc_block_entity_load(sc_level *level, sc_block_entity *entity, const sc_nbt *tag,
                          bool from_snapshot) {
    // These say what and where it is, which its block decides, so they are not kept. A foreign
    // block decides nothing.
    static const char *const identity_fields[] = {"id", "Id", "x", "y", "z", "Pos", "keepPacked"};
    // The tag may be in the old arena, so that is freed last.
    sc_arena old = entity->arena;
    entity->arena = (sc_arena){0};
    sc_error error = {0};
    sc_codec codec =
        sc_reading_codec(tag, &entity->arena, &level->server->components, from_snapshot, &error);
    for (size_t i = 0; i < G_N_ELEMENTS(identity_fields) && entity->state != SC_STAND_IN; i++)
        sc_field_take(&codec, identity_fields[i]);
    fields(level, &codec, entity);
    entity->rest = codec.tag;
    sc_block_entity_revise(level, entity);
    entity->has_loot_table =
        entity->state != SC_STAND_IN && sc_nbt_child(codec.tag, "LootTable") != NULL;
    sc_arena_free(&old);
    sc_mark_chunk_dirty(level, entity->live_chunk);
    if (sc_failed(&error) && !sc_failed(&level->error)) {
        sc_fail_within(&error, "the %s at (%d, %d, %d)", sc_state_info(entity->state)->name,
                       entity->pos.x, entity->pos.y, entity->pos.z);
        level->error = error;
    }
}

sc_nbt *sc_block_entity_save(sc_level *level, sc_block_entity *entity, sc_arena *arena,
                             bool for_snapshot) {
    sc_codec codec =
        sc_writing_codec(entity->rest, arena, &level->server->components, for_snapshot);
    if (entity->state != SC_STAND_IN) {
        sc_nbt_set(codec.tag, "id", sc_nbt_new_id(arena, sc_block_entity_type(entity->state)));
        if (!sc_nbt_child(codec.tag, "components"))
            sc_nbt_set(codec.tag, "components", sc_nbt_new(arena, SC_NBT_COMPOUND));
    }
    sc_field_int(&codec, "x", SC_NBT_INT, &entity->pos.x);
    sc_field_int(&codec, "y", SC_NBT_INT, &entity->pos.y);
    sc_field_int(&codec, "z", SC_NBT_INT, &entity->pos.z);
    fields(level, &codec, entity);
    return codec.tag;
}

int sc_block_entity_compare(const void *a, const void *b, void *context) {
    return SC_COMPARE((*(sc_block_entity *const *)a)->arrival,
                      (*(sc_block_entity *const *)b)->arrival);
}

void sc_free_removed_block_entities(sc_level *level) {
    sc_block_entity_store *store = level->block_entities;
    if (store->removed.count == 0)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < store->tickers.count; i++)
        if (!store->tickers.items[i]->is_removed)
            store->tickers.items[kept++] = store->tickers.items[i];
    store->tickers.count = kept;
    while (store->removed.count > 0) {
        sc_block_entity *entity = store->removed.items[--store->removed.count];
        sc_arena_free(&entity->arena);
        SC_PUSH(store->spare, entity);
    }
}

void sc_block_entities_free(sc_block_entities *list) {
    for (size_t i = 0; i < list->count; i++) {
        sc_block_entity *entity = list->items[i];
        sc_arena_free(&entity->arena);
        g_free(entity);
    }
    list->count = 0;
}

void sc_block_entity_store_create(sc_level *level) {
    level->block_entities = SC_ARENA_NEW(&level->arena, sc_block_entity_store, 1);
    SC_OWN(&level->arena, level->block_entities->tickers);
    SC_OWN(&level->arena, level->block_entities->removed);
    SC_OWN(&level->arena, level->block_entities->spare);
}

void sc_block_entity_store_free(sc_level *level) {
    sc_free_removed_block_entities(level);
    sc_block_entities_free(&level->block_entities->spare);
}
