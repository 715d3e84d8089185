// The fields of a snapshot that belong to one level.
#include "replay/simulation/snapshots/snapshot_fields.h"

#include "corpus/anvil/chunk_nbt.h"
#include "sim/data/identifier.h"
#include "sim/level/block_entities.h"
#include "sim/level/foreign.h"
#include "sim/level/tickets.h"

static void block_field(const sc_codec *codec, sc_block *block) {
    sc_state state = sc_default_state(*block);
    sc_field_state(codec, "block", &state);
    *block = sc_state_block[state];
}

static void counter_fields(const sc_codec *codec, sc_level *level) {
    sc_field_full_range(codec, "position_random", &level->position_random);
    sc_field_long(codec, "next_tick_order", &level->queues->next_tick_order);
    sc_field_long(codec, "next_arrival", &level->next_arrival);
    sc_field_random(codec, "random_low", "random_high", &level->random);
    sc_field_time(codec, "generated_chunks", &sc_provider_of(level)->generated_chunks);
}

static void chunk_pos_field(const sc_codec *codec, sc_chunk_pos *pos) {
    sc_field_bounded(codec, "x", &pos->x, -SC_MAX_STORED_CHUNK, SC_MAX_STORED_CHUNK);
    sc_field_bounded(codec, "z", &pos->z, -SC_MAX_STORED_CHUNK, SC_MAX_STORED_CHUNK);
}

static void ticket_fields(const sc_codec *codec, sc_ticket *ticket) {
    enum { MAX_WIDTH_CHUNKS = 128 };
    const char *type = sc_ticket_names[ticket->type], *name = ticket->name;
    sc_field_text(codec, "type", &type);
    sc_field_text(codec, "name", &name);
    chunk_pos_field(codec, &ticket->area.min);
    sc_field_bounded(codec, "last_x", &ticket->area.max.x, ticket->area.min.x,
                     ticket->area.min.x + MAX_WIDTH_CHUNKS);
    sc_field_bounded(codec, "last_z", &ticket->area.max.z, ticket->area.min.z,
                     ticket->area.min.z + MAX_WIDTH_CHUNKS);
    sc_field_bounded(codec, "ticks_left", &ticket->ticks_left, 0, INT16_MAX);
    if (!codec->is_reading)
        return;
    int known = sc_find_name(type, sc_ticket_names, SC_TICKET_TYPES);
    if (known < 0)
        sc_fail(codec->error, "it has a ticket of the unknown type \"%s\"", type);
    ticket->type = (sc_ticket_type)MAX(known, 0);
    g_strlcpy(ticket->name, name == ticket->name ? "" : name, sizeof ticket->name);
}

static void all_ticket_fields(const sc_codec *codec, sc_tickets *all) {
    sc_field_bounded(codec, "idle_ticks", &all->idle_ticks, 0, SC_IDLE_TICKS);
    for (sc_list_cursor each = sc_elements_of(codec, "forced", all->forced.count);
         sc_next_element(&each);) {
        if (codec->is_reading)
            SC_PUSH(all->forced, (sc_chunk_pos){0});
        chunk_pos_field(&each.codec, &all->forced.items[each.done - 1]);
    }
    for (sc_list_cursor each = sc_elements_of(codec, "tickets", all->others.count);
         sc_next_element(&each);) {
        if (codec->is_reading)
            SC_PUSH(all->others, (sc_ticket){0});
        ticket_fields(&each.codec, &all->others.items[each.done - 1]);
    }
}

// A saved chunk has only its ticks' delays. A snapshot needs their order across chunks as well.
static void scheduled_tick_fields(const sc_codec *codec, sc_level *level, sc_live_chunk *live,
                                  sc_tick_kind kind) {
    SC_AUTO sc_ticks all = sc_tick_queue_list(&live->ticks[kind]);
    for (sc_list_cursor each = sc_elements_of(
             codec, kind == SC_BLOCK_TICKS ? "block_ticks" : "fluid_ticks", all.count);
         sc_next_element(&each);) {
        sc_tick tick = codec->is_reading ? (sc_tick){0} : all.items[each.done - 1];
        int32_t fluid = tick.type;
        sc_field_pos(&each.codec, "pos", &tick.pos);
        sc_field_time(&each.codec, "trigger", &tick.trigger);
        sc_field_long(&each.codec, "order", &tick.order);
        sc_field_int(&each.codec, "priority", SC_NBT_INT, &tick.priority);
        if (kind == SC_BLOCK_TICKS) {
            block_field(&each.codec, &tick.type);
        } else {
            sc_field_bounded(&each.codec, "fluid", &fluid, 0, SC_FLUID_TYPES - 1);
            tick.type = (uint16_t)fluid;
        }
        if (codec->is_reading)
            sc_schedule_add(&level->queues->schedules[kind], &live->ticks[kind], tick);
    }
}

static void foreign_tick_fields(const sc_codec *codec, sc_level *level, sc_live_chunk *live) {
    for (sc_list_cursor each =
             sc_any_elements_of(codec, "foreign_ticks", live->foreign_ticks.count);
         sc_next_element(&each);) {
        if (codec->is_reading)
            SC_PUSH_IN(&live->arena, live->foreign_ticks, (sc_foreign_tick){0});
        sc_foreign_tick *tick = &live->foreign_ticks.items[each.done - 1];
        bool is_fluid = tick->kind == SC_FLUID_TICKS;
        sc_field_flag(&each.codec, "fluid", &is_fluid);
        sc_field_text(&each.codec, "type", &tick->type);
        sc_field_pos(&each.codec, "pos", &tick->pos);
        sc_field_int(&each.codec, "priority", SC_NBT_INT, &tick->priority);
        sc_field_time(&each.codec, "trigger", &tick->trigger);
        sc_field_long(&each.codec, "order", &tick->order);
        sc_field_flag(&each.codec, "named", &tick->is_named);
        if (codec->is_reading) {
            tick->kind = is_fluid ? SC_FLUID_TICKS : SC_BLOCK_TICKS;
            tick->type = sc_arena_text(&live->arena, tick->type);
            level->foreign.has_waiting_ticks = true;
        }
    }
}

static void queue_fields(const sc_codec *codec, sc_level *level) {
    for (sc_list_cursor each = sc_elements_of(codec, "block_events", level->queues->events.count);
         sc_next_element(&each);) {
        sc_block_event event =
            codec->is_reading ? (sc_block_event){0} : level->queues->events.items[each.done - 1];
        int32_t action = event.action, detail = event.detail;
        sc_field_pos(&each.codec, "pos", &event.pos);
        block_field(&each.codec, &event.block);
        sc_field_bounded(&each.codec, "action", &action, 0, UINT8_MAX);
        sc_field_bounded(&each.codec, "detail", &detail, 0, UINT8_MAX);
        if (codec->is_reading)
            sc_queue_block_event(
                level, (sc_block_event){event.pos, event.block, (uint8_t)action, (uint8_t)detail});
    }
    for (sc_list_cursor each =
             sc_elements_of(codec, "torch_toggles", level->queues->torch_toggles.count);
         sc_next_element(&each);) {
        if (codec->is_reading)
            SC_PUSH(level->queues->torch_toggles, (sc_torch_toggle){0});
        sc_field_pos(&each.codec, "pos", &level->queues->torch_toggles.items[each.done - 1].pos);
        sc_field_time(&each.codec, "game_time",
                      &level->queues->torch_toggles.items[each.done - 1].game_time);
    }
}

static void put_bytes(const sc_codec *codec, const GString *data) {
    sc_nbt *bytes = sc_nbt_set(codec->tag, "saved", sc_nbt_new(codec->arena, SC_NBT_BYTE_ARRAY));
    bytes->bytes = sc_arena_copy(codec->arena, data->str, data->len);
    bytes->count = (uint32_t)data->len;
}

static GString *get_bytes(const sc_codec *codec) {
    const sc_nbt *bytes = sc_nbt_get(codec->tag, "saved", SC_NBT_BYTE_ARRAY);
    return g_string_new_len(bytes ? (const char *)bytes->bytes : "", bytes ? bytes->count : 0);
}

static void take_chunks(const sc_codec *codec, sc_level *level) {
    SC_AUTO sc_live_chunks loaded = sc_level_list_chunks(level);
    for (sc_list_cursor each = sc_elements_of(codec, "chunks", loaded.count);
         sc_next_element(&each);) {
        sc_live_chunk *live = loaded.items[each.done - 1];
        sc_level_pack(level, live, level->game_time, true);
        g_autoptr(GString) saved = sc_chunk_to_nbt(live->chunk, true);
        put_bytes(&each.codec, saved);
        chunk_pos_field(&each.codec, &live->pos);
        for (sc_tick_kind kind = 0; kind < SC_TICK_KINDS; kind++)
            scheduled_tick_fields(&each.codec, level, live, kind);
        foreign_tick_fields(&each.codec, level, live);
    }
    SC_AUTO sc_chunk_positions unloaded =
        sc_unloaded_list(sc_provider_of(level)->unloaded, level->chunks.by_position);
    for (sc_list_cursor each = sc_elements_of(codec, "unloaded", unloaded.count);
         sc_next_element(&each);) {
        sc_chunk_pos *pos = &unloaded.items[each.done - 1];
        g_autoptr(GString) packed =
            sc_unloaded_get_packed(sc_provider_of(level)->unloaded, *pos, &level->error);
        put_bytes(&each.codec, packed);
        chunk_pos_field(&each.codec, pos);
    }
}

// Adds one chunk to the level. Its entities are not loaded, but are handed back in `entities`.
static sc_live_chunk *restore_chunk(const sc_codec *codec, sc_level *level,
                                    const sc_nbt **entities) {
    sc_chunk_pos pos = {0};
    chunk_pos_field(codec, &pos);
    g_autoptr(GString) saved = get_bytes(codec);
    g_autoptr(sc_chunk) chunk = sc_chunk_from_nbt(saved, pos, codec->error);
    if (g_hash_table_contains(level->chunks.by_position, &pos))
        sc_fail(codec->error, "it has chunk (%d, %d) twice", pos.x, pos.z);
    if (sc_failed(codec->error) ||
        !sc_provider_check_chunk(sc_provider_of(level), chunk, codec->error))
        return NULL;
    *entities = g_steal_pointer(&chunk->entities);
    return sc_level_add_chunk(level, g_steal_pointer(&chunk), true);
}

// Entities come last, since a passenger may be in another chunk than its vehicle.
static void restore_chunks(const sc_codec *codec, sc_level *level) {
    SC_AUTO SC_LIST(const sc_nbt *) entity_lists = {0};
    for (sc_list_cursor each = sc_elements_of(codec, "chunks", 0); sc_next_element(&each);) {
        const sc_nbt *entities = NULL;
        sc_live_chunk *live = restore_chunk(&each.codec, level, &entities);
        SC_PUSH(entity_lists, entities);
        for (sc_tick_kind kind = 0; live && kind < SC_TICK_KINDS; kind++)
            scheduled_tick_fields(&each.codec, level, live, kind);
        if (live)
            foreign_tick_fields(&each.codec, level, live);
    }
    for (sc_list_cursor each = sc_elements_of(codec, "unloaded", 0); sc_next_element(&each);) {
        sc_chunk_pos pos = {0};
        chunk_pos_field(&each.codec, &pos);
        sc_unloaded_put_packed(sc_provider_of(level)->unloaded, pos, get_bytes(&each.codec),
                               codec->error);
    }
    for (size_t i = 0; i < entity_lists.count; i++) {
        SC_NBT_EACH (tag, entity_lists.items[i]) {
            sc_entity_load(level, tag, &(sc_entity_load_options){.from_snapshot = true});
        }
    }
    // These were loaded chunk by chunk, and must get back the order in which they tick.
    SC_SORT(level->entities->all, sc_entity_compare);
    SC_SORT(level->entities->players, sc_entity_compare);
    SC_SORT(level->block_entities->tickers, sc_block_entity_compare);
}

void sc_level_fields(const sc_codec *codec, sc_simulation *simulation) {
    for (sc_list_cursor each = sc_elements_of(codec, "levels", simulation->server->levels.count);
         sc_next_element(&each);) {
        const char *dimension =
            codec->is_reading ? "" : simulation->server->levels.items[each.done - 1]->dimension;
        sc_field_text(&each.codec, "dimension", &dimension);
        sc_level *level = sc_simulation_level(simulation, dimension, codec->error);
        if (!level)
            return;
        all_ticket_fields(&each.codec, level->tickets);
        if (codec->is_reading)
            restore_chunks(&each.codec, level);
        else
            take_chunks(&each.codec, level);
        if (codec->is_reading && !sc_failed(codec->error))
            sc_apply_all_tickets(level);
        counter_fields(&each.codec, level);
        queue_fields(&each.codec, level);
    }
}
