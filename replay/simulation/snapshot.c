// A snapshot is the magic bytes, a four-byte version, and an NBT tree compressed with zstd.
//
// One set of functions both writes and reads the tree, so that the two cannot drift apart. Each
// takes an sc_codec, and each sc_field_ call copies a value into the tree or out of it, according
// to the codec's direction. A snapshot is untrusted input, so values are checked or clamped as they
// are read. The field names are a stored format, and must not change.
#include "replay/simulation/snapshot.h"

#include "corpus/anvil/chunk_nbt.h"
#include "corpus/compression.h"
#include "replay/simulation/saved_world.h"
#include "replay/simulation/structure_blocks.h"
#include "sim/base/uuid.h"
#include "sim/data/identifier.h"
#include "sim/data/upgrades/edits.h"
#include "sim/level/block_entities.h"
#include "sim/level/entity_nbt.h"
#include "sim/level/foreign.h"
#include "sim/level/tickets.h"
#include "sim/level/unsupported.h"

#define MAGIC "SIMCTL\0S"
enum { MAGIC_BYTES = 8 };

// Iterates over a list of compounds. After each call of next_element, `codec` is that of the
// element whose index is `done - 1`.
typedef struct {
    sc_codec codec;
    sc_nbt *list;
    size_t done, count;
} list_cursor;

// When writing, this makes a list of `count` empty compounds. When reading, `count` is ignored.
static list_cursor elements_of(const sc_codec *outer, const char *name, size_t count) {
    sc_nbt *list = outer->is_reading
                       ? sc_nbt_get_to_edit(outer->tag, name, SC_NBT_LIST)
                       : sc_nbt_set(outer->tag, name, sc_nbt_new(outer->arena, SC_NBT_LIST));
    if (outer->is_reading && (!list || (list->first && list->first->type != SC_NBT_COMPOUND)))
        sc_fail(outer->error, "its list \"%s\" is damaged", name);
    for (size_t i = 0; i < count && !outer->is_reading; i++)
        sc_nbt_prepend(list, sc_nbt_new(outer->arena, SC_NBT_COMPOUND));
    return (list_cursor){*outer, list, 0, list ? list->count : 0};
}

// Does the same for a list that is left out while it is empty.
static list_cursor any_elements_of(const sc_codec *outer, const char *name, size_t count) {
    bool is_there = outer->is_reading ? sc_nbt_child(outer->tag, name) != NULL : count > 0;
    return is_there ? elements_of(outer, name, count) : (list_cursor){.codec = *outer};
}

static bool next_element(list_cursor *each) {
    if (each->done == each->count || sc_failed(each->codec.error))
        return false;
    each->codec.tag = each->done == 0 ? each->list->first : each->codec.tag->next;
    each->done++;
    return true;
}

static void bounded_field(const sc_codec *codec, const char *name, int32_t *value, int32_t low,
                          int32_t high) {
    sc_field_int(codec, name, SC_NBT_INT, value);
    if (*value < low || *value > high) {
        sc_fail(codec->error, "its \"%s\" is out of range", name);
        *value = low;
    }
}

static void time_field(const sc_codec *codec, const char *name, int64_t *value) {
    sc_field_long(codec, name, value);
    *value = CLAMP(*value, -SC_MAX_TIME, SC_MAX_TIME);
}

static void block_field(const sc_codec *codec, sc_block *block) {
    sc_state state = sc_default_state(*block);
    sc_field_state(codec, "block", &state);
    *block = sc_state_block[state];
}

static void random_field(const sc_codec *codec, const char *low, const char *high,
                         sc_random *random) {
    sc_field_long(codec, low, (int64_t *)&random->low);
    sc_field_long(codec, high, (int64_t *)&random->high);
}

static void weather_fields(const sc_codec *codec, sc_weather *now) {
    sc_field_int(codec, "clear_ticks", SC_NBT_INT, &now->clear_ticks);
    sc_field_int(codec, "rain_ticks", SC_NBT_INT, &now->rain_ticks);
    sc_field_int(codec, "thunder_ticks", SC_NBT_INT, &now->thunder_ticks);
    sc_field_flag(codec, "raining", &now->is_raining);
    sc_field_flag(codec, "thundering", &now->is_thundering);
    sc_field_float(codec, "rain", &now->rain);
    sc_field_float(codec, "thunder", &now->thunder);
    now->rain = CLAMP(now->rain, 0, 1);
    now->thunder = CLAMP(now->thunder, 0, 1);
}

// For an int that may have any value. sc_field_int keeps clear of the ends of the range.
static void full_range_field(const sc_codec *codec, const char *name, int32_t *value) {
    int64_t wide = *value;
    sc_field_long(codec, name, &wide);
    *value = (int32_t)wide;
}

static void map_fields(const sc_codec *codec, sc_loot *loot) {
    // A snapshot from before there were maps has neither field.
    if (codec->is_reading && !sc_nbt_child(codec->tag, "mapped"))
        return;
    sc_field_int(codec, "map_count", SC_NBT_INT, &loot->map_count);
    for (list_cursor each = elements_of(codec, "mapped", loot->mapped.count);
         next_element(&each);) {
        if (codec->is_reading)
            SC_PUSH_IN(&loot->arena, loot->mapped, (sc_pos){0});
        sc_field_pos(&each.codec, "pos", &loot->mapped.items[each.done - 1]);
    }
}

static void world_clock_fields(const sc_codec *codec, const char *name, sc_world_clock *clock) {
    time_field(codec, name, &clock->ticks);
    sc_field_float(codec, "partial_tick", &clock->partial_tick);
    clock->partial_tick = clock->partial_tick > 0 ? MIN(clock->partial_tick, 1) : 0;
}

// Nothing in a run pauses a clock or changes its rate, so the save still has those.
static void all_world_clock_fields(const sc_codec *codec, sc_server *server) {
    world_clock_fields(codec, "day_time", &server->day_clock);
    sc_codec others = sc_field_compound(codec, "clocks");
    for (size_t i = 0; i < server->other_clocks.count; i++) {
        sc_codec one = sc_field_compound(&others, server->other_clocks.items[i].id);
        world_clock_fields(&one, "ticks", &server->other_clocks.items[i]);
    }
}

static void spawn_fields(const sc_codec *codec, sc_server *server) {
    const char *dimension = server->spawn_dimension;
    sc_field_pos(codec, "spawn", &server->spawn);
    if (codec->is_reading || server->awaits_spawn)
        sc_field_flag(codec, "awaits_spawn", &server->awaits_spawn);
    sc_field_text(codec, "spawn_dimension", &dimension);
    if (codec->is_reading && *dimension)
        server->spawn_dimension = sc_arena_text(&server->arena, dimension);
    sc_field_float(codec, "spawn_yaw", &server->spawn_yaw);
    sc_field_float(codec, "spawn_pitch", &server->spawn_pitch);
}

static void server_fields(const sc_codec *codec, sc_server *server) {
    all_world_clock_fields(codec, server);
    bounded_field(codec, "difficulty", &server->difficulty, SC_PEACEFUL, SC_HARD);
    // An older snapshot says only whether the default game mode is adventure.
    if (sc_nbt_integer(codec->tag, "defaults_to_adventure", 0))
        server->default_game_mode = SC_ADVENTURE;
    sc_game_mode_field(codec, "default_game_mode", &server->default_game_mode);
    weather_fields(codec, &server->weather);
    spawn_fields(codec, server);
    sc_field_int(codec, "next_entity_id", SC_NBT_INT, &server->next_entity_id);
    sc_field_long(codec, "seed_counter", (int64_t *)&server->seed_counter);
    sc_field_flag(codec, "has_brush_failed", &server->has_brush_failed);
    sc_field_flag(codec, "has_mobs", &server->has_mobs);
    sc_field_slots(codec, "hotbar", server->inventory.slots, SC_INVENTORY_SLOTS);
    sc_field_slots(codec, "ender_chest", server->inventory.ender_chest, SC_ENDER_CHEST_SLOTS);
    if (codec->is_reading || server->inventory.enchantment_seed)
        sc_field_int(codec, "enchantment_seed", SC_NBT_INT, &server->inventory.enchantment_seed);
    sc_menu_fields(codec, &server->inventory.menu);
    bounded_field(codec, "selected", &server->inventory.selected, 0, SC_HOTBAR_SLOTS - 1);
    sc_game_mode_field(codec, "game_mode", &server->inventory.game_mode);
    for (list_cursor each = elements_of(codec, "game_rules", 1); next_element(&each);)
        for (int rule = 0; rule < SC_RULE_COUNT; rule++)
            full_range_field(&each.codec, sc_game_rules[rule].name, &server->game_rules[rule]);
    for (list_cursor each = elements_of(codec, "random_sequences", server->loot.sequences.count);
         next_element(&each);) {
        const char *name =
            codec->is_reading ? NULL : server->loot.sequences.items[each.done - 1].name;
        sc_field_text(&each.codec, "name", &name);
        random_field(&each.codec, "low", "high", sc_loot_sequence(&server->loot, name));
    }
    map_fields(codec, &server->loot);
    // What a save has noted from its start is among those in the snapshot.
    while (codec->is_reading && server->unsupported.count > 0)
        g_free(server->unsupported.items[--server->unsupported.count].what);
    for (list_cursor each = elements_of(codec, "gaps", server->unsupported.count);
         next_element(&each);) {
        sc_unsupported unsupported =
            codec->is_reading ? (sc_unsupported){0} : server->unsupported.items[each.done - 1];
        const char *what = unsupported.what;
        sc_field_text(&each.codec, "what", &what);
        sc_field_pos(&each.codec, "pos", &unsupported.pos);
        time_field(&each.codec, "game_time", &unsupported.tick);
        sc_field_flag(&each.codec, "is_local", &unsupported.is_local);
        if (codec->is_reading) {
            unsupported.what = g_strdup(what);
            SC_PUSH(server->unsupported, unsupported);
        }
    }
}

static void box_field(const sc_codec *codec, const char *low, const char *high, sc_box *box) {
    sc_field_numbers(codec, low, SC_NBT_DOUBLE, box->min, 3);
    sc_field_numbers(codec, high, SC_NBT_DOUBLE, box->max, 3);
}

static void roaming_mob_fields(const sc_codec *codec, sc_roaming_mob *mob) {
    const char *type = sc_entity_types[mob->type].name;
    sc_field_text(codec, "type", &type);
    mob->type = (sc_entity_type)MAX(sc_entity_type_find(type), 0);
    static const char *const uuid_parts[] = {"uuid0", "uuid1", "uuid2", "uuid3"};
    for (int i = 0; i < SC_UUID_PARTS; i++)
        full_range_field(codec, uuid_parts[i], &mob->uuid[i]);
    bounded_field(codec, "ticks", &mob->ticks, 0, INT32_MAX);
    time_field(codec, "last_seen", &mob->last_seen);
    sc_field_double(codec, "speed", &mob->speed);
    box_field(codec, "trail_from", "trail_to", &mob->trail);
    box_field(codec, "cage_from", "cage_to", &mob->cage);
    // A snapshot may not say whom a mob could have attacked, and then that is anything.
    if (codec->is_reading)
        mob->victims = sc_box_inflate(mob->trail, 2.0 * SC_MAX_BLOCK_COORDINATE);
    box_field(codec, "victims_from", "victims_to", &mob->victims);
    sc_field_flag(codec, "free", &mob->is_free);
    sc_field_flag(codec, "has_tags", &mob->has_tags);
    sc_field_flag(codec, "never_griefs", &mob->never_griefs);
    sc_field_flag(codec, "light", &mob->is_light);
    sc_field_flag(codec, "may_fight", &mob->may_fight);
    sc_field_flag(codec, "life_in_doubt", &mob->is_life_in_doubt);
}

static void level_reach_fields(const sc_codec *codec, sc_level *level) {
    sc_level_unsupported *all = level->unsupported;
    for (list_cursor each = elements_of(codec, "unsupported_places", all->places.count);
         next_element(&each);) {
        if (codec->is_reading)
            SC_PUSH(all->places, (sc_unsupported_place){0});
        sc_unsupported_place *place = &all->places.items[each.done - 1];
        bounded_field(&each.codec, "what", &place->what, 0,
                      (int32_t)level->server->unsupported.count - 1);
        sc_field_pos(&each.codec, "pos", &place->pos);
        time_field(&each.codec, "game_time", &place->game_time);
    }
    for (list_cursor each = any_elements_of(codec, "unsupported_areas", all->areas.count);
         next_element(&each);) {
        if (codec->is_reading)
            SC_PUSH(all->areas, (sc_unsupported_area){0});
        sc_unsupported_area *area = &all->areas.items[each.done - 1];
        bounded_field(&each.codec, "what", &area->what, 0,
                      (int32_t)level->server->unsupported.count - 1);
        sc_field_pos(&each.codec, "low", &area->box.low);
        sc_field_pos(&each.codec, "high", &area->box.high);
    }
    for (list_cursor each = elements_of(codec, "roaming_mobs", all->mobs.count);
         next_element(&each);) {
        sc_roaming_mob mob =
            codec->is_reading ? (sc_roaming_mob){0} : *all->mobs.items[each.done - 1];
        roaming_mob_fields(&each.codec, &mob);
        if (codec->is_reading)
            sc_add_roaming_mob(level, &mob);
    }
    for (list_cursor each = any_elements_of(codec, "ticked_areas", all->ticked_areas.count);
         next_element(&each);) {
        sc_box area = codec->is_reading ? (sc_box){0} : all->ticked_areas.items[each.done - 1];
        box_field(&each.codec, "from", "to", &area);
        if (codec->is_reading)
            sc_add_ticked_area(level, area);
    }
}

// A snapshot may lack this list. Then whatever it names as unsupported reaches everywhere.
static void reach_fields(const sc_codec *codec, sc_server *server) {
    if (codec->is_reading && !sc_nbt_child(codec->tag, "reach"))
        return;
    for (list_cursor each = elements_of(codec, "reach", server->levels.count);
         next_element(&each) && each.done <= server->levels.count;)
        level_reach_fields(&each.codec, server->levels.items[each.done - 1]);
}

static void counter_fields(const sc_codec *codec, sc_level *level) {
    full_range_field(codec, "position_random", &level->position_random);
    sc_field_long(codec, "next_tick_order", &level->queues->next_tick_order);
    sc_field_long(codec, "next_arrival", &level->next_arrival);
    random_field(codec, "random_low", "random_high", &level->random);
    time_field(codec, "generated_chunks", &sc_provider_of(level)->generated_chunks);
}

static void chunk_pos_field(const sc_codec *codec, sc_chunk_pos *pos) {
    bounded_field(codec, "x", &pos->x, -SC_MAX_STORED_CHUNK, SC_MAX_STORED_CHUNK);
    bounded_field(codec, "z", &pos->z, -SC_MAX_STORED_CHUNK, SC_MAX_STORED_CHUNK);
}

static void ticket_fields(const sc_codec *codec, sc_ticket *ticket) {
    enum { MAX_WIDTH_CHUNKS = 128 };
    const char *type = sc_ticket_names[ticket->type], *name = ticket->name;
    sc_field_text(codec, "type", &type);
    sc_field_text(codec, "name", &name);
    chunk_pos_field(codec, &ticket->area.min);
    bounded_field(codec, "last_x", &ticket->area.max.x, ticket->area.min.x,
                  ticket->area.min.x + MAX_WIDTH_CHUNKS);
    bounded_field(codec, "last_z", &ticket->area.max.z, ticket->area.min.z,
                  ticket->area.min.z + MAX_WIDTH_CHUNKS);
    bounded_field(codec, "ticks_left", &ticket->ticks_left, 0, INT16_MAX);
    if (!codec->is_reading)
        return;
    int known = sc_find_name(type, sc_ticket_names, SC_TICKET_TYPES);
    if (known < 0)
        sc_fail(codec->error, "it has a ticket of the unknown type \"%s\"", type);
    ticket->type = (sc_ticket_type)MAX(known, 0);
    g_strlcpy(ticket->name, name == ticket->name ? "" : name, sizeof ticket->name);
}

static void all_ticket_fields(const sc_codec *codec, sc_tickets *all) {
    bounded_field(codec, "idle_ticks", &all->idle_ticks, 0, SC_IDLE_TICKS);
    for (list_cursor each = elements_of(codec, "forced", all->forced.count); next_element(&each);) {
        if (codec->is_reading)
            SC_PUSH(all->forced, (sc_chunk_pos){0});
        chunk_pos_field(&each.codec, &all->forced.items[each.done - 1]);
    }
    for (list_cursor each = elements_of(codec, "tickets", all->others.count);
         next_element(&each);) {
        if (codec->is_reading)
            SC_PUSH(all->others, (sc_ticket){0});
        ticket_fields(&each.codec, &all->others.items[each.done - 1]);
    }
}

// A saved chunk has only its ticks' delays. A snapshot needs their order across chunks as well.
static void scheduled_tick_fields(const sc_codec *codec, sc_level *level, sc_live_chunk *live,
                                  sc_tick_kind kind) {
    SC_AUTO sc_ticks all = sc_tick_queue_list(&live->ticks[kind]);
    for (list_cursor each =
             elements_of(codec, kind == SC_BLOCK_TICKS ? "block_ticks" : "fluid_ticks", all.count);
         next_element(&each);) {
        sc_tick tick = codec->is_reading ? (sc_tick){0} : all.items[each.done - 1];
        int32_t fluid = tick.type;
        sc_field_pos(&each.codec, "pos", &tick.pos);
        time_field(&each.codec, "trigger", &tick.trigger);
        sc_field_long(&each.codec, "order", &tick.order);
        sc_field_int(&each.codec, "priority", SC_NBT_INT, &tick.priority);
        if (kind == SC_BLOCK_TICKS) {
            block_field(&each.codec, &tick.type);
        } else {
            bounded_field(&each.codec, "fluid", &fluid, 0, SC_FLUID_TYPES - 1);
            tick.type = (uint16_t)fluid;
        }
        if (codec->is_reading)
            sc_schedule_add(&level->queues->schedules[kind], &live->ticks[kind], tick);
    }
}

static void foreign_tick_fields(const sc_codec *codec, sc_level *level, sc_live_chunk *live) {
    for (list_cursor each = any_elements_of(codec, "foreign_ticks", live->foreign_ticks.count);
         next_element(&each);) {
        if (codec->is_reading)
            SC_PUSH_IN(&live->arena, live->foreign_ticks, (sc_foreign_tick){0});
        sc_foreign_tick *tick = &live->foreign_ticks.items[each.done - 1];
        bool is_fluid = tick->kind == SC_FLUID_TICKS;
        sc_field_flag(&each.codec, "fluid", &is_fluid);
        sc_field_text(&each.codec, "type", &tick->type);
        sc_field_pos(&each.codec, "pos", &tick->pos);
        sc_field_int(&each.codec, "priority", SC_NBT_INT, &tick->priority);
        time_field(&each.codec, "trigger", &tick->trigger);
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
    for (list_cursor each = elements_of(codec, "block_events", level->queues->events.count);
         next_element(&each);) {
        sc_block_event event =
            codec->is_reading ? (sc_block_event){0} : level->queues->events.items[each.done - 1];
        int32_t action = event.action, detail = event.detail;
        sc_field_pos(&each.codec, "pos", &event.pos);
        block_field(&each.codec, &event.block);
        bounded_field(&each.codec, "action", &action, 0, UINT8_MAX);
        bounded_field(&each.codec, "detail", &detail, 0, UINT8_MAX);
        if (codec->is_reading)
            sc_queue_block_event(
                level, (sc_block_event){event.pos, event.block, (uint8_t)action, (uint8_t)detail});
    }
    for (list_cursor each = elements_of(codec, "torch_toggles", level->queues->torch_toggles.count);
         next_element(&each);) {
        if (codec->is_reading)
            SC_PUSH(level->queues->torch_toggles, (sc_torch_toggle){0});
        sc_field_pos(&each.codec, "pos", &level->queues->torch_toggles.items[each.done - 1].pos);
        time_field(&each.codec, "game_time",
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
    for (list_cursor each = elements_of(codec, "chunks", loaded.count); next_element(&each);) {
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
    for (list_cursor each = elements_of(codec, "unloaded", unloaded.count); next_element(&each);) {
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
    for (list_cursor each = elements_of(codec, "chunks", 0); next_element(&each);) {
        const sc_nbt *entities = NULL;
        sc_live_chunk *live = restore_chunk(&each.codec, level, &entities);
        SC_PUSH(entity_lists, entities);
        for (sc_tick_kind kind = 0; live && kind < SC_TICK_KINDS; kind++)
            scheduled_tick_fields(&each.codec, level, live, kind);
        if (live)
            foreign_tick_fields(&each.codec, level, live);
    }
    for (list_cursor each = elements_of(codec, "unloaded", 0); next_element(&each);) {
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

static void level_fields(const sc_codec *codec, sc_simulation *simulation) {
    for (list_cursor each = elements_of(codec, "levels", simulation->server->levels.count);
         next_element(&each);) {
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

// A run must keep the feature order that it began with. A snapshot that names none has the patch
// order.
static void feature_order_field(const sc_codec *codec, sc_simulation *simulation) {
    const sc_session *session = simulation->provider->session;
    const char *name = sc_order_names[simulation->provider->order];
    if (session->world <= SC_WORLD_FLAT)
        return;
    sc_field_text(codec, "order", &name);
    int kind = *name ? sc_find_name(name, sc_order_names, SC_ORDER_PATCH + 1) : SC_ORDER_PATCH;
    if (kind < 0 || (session->has_order && kind != (int)session->order))
        sc_fail(codec->error, "it is of the %s order, and the session is not",
                *name ? name : "patch");
    else
        sc_simulation_set_order(simulation, (sc_order_kind)kind);
}

// A snapshot that names no version is of the default one.
static void game_field(const sc_codec *codec, const sc_game *game) {
    const char *name = game->name;
    sc_field_text(codec, "game", &name);
    if (!*name)
        name = sc_default_game()->name;
    if (strcmp(name, game->name) != 0)
        sc_fail(codec->error, "it is of Minecraft %s, and the session is of %s", name, game->name);
}

// A snapshot that has no start time is of a run that began at 0.
static void game_time_fields(const sc_codec *codec, sc_level *level) {
    int64_t start = codec->is_reading ? 0 : level->server->start_time;
    time_field(codec, "start_time", &start);
    time_field(codec, "game_time", &level->game_time);
    level->server->start_time = MAX(start, 0);
    level->game_time = MAX(level->game_time, level->server->start_time);
}

static void simulation_fields(const sc_codec *codec, sc_simulation *simulation) {
    int64_t seed = simulation->server->seed;
    const char *dimension = simulation->level->dimension;
    game_field(codec, simulation->provider->generator->game);
    sc_field_long(codec, "seed", &seed);
    sc_field_text(codec, "dimension", &dimension);
    if (seed != simulation->server->seed || strcmp(dimension, simulation->level->dimension) != 0)
        sc_fail(codec->error, "it is of seed %" G_GINT64_FORMAT " in %s, and the session is not",
                seed, dimension);
    feature_order_field(codec, simulation);
    game_time_fields(codec, simulation->level);
    level_fields(codec, simulation);
    server_fields(codec, simulation->server);
    reach_fields(codec, simulation->server);
    sc_saved_template_fields(codec, simulation);
}

GString *sc_snapshot_take(sc_simulation *simulation) {
    sc_arena arena = {0};
    sc_codec codec = sc_writing_codec(NULL, &arena, &simulation->server->components, true);
    codec.error = &(sc_error){0};
    simulation_fields(&codec, simulation);
    sc_nbt_set(codec.tag, "scores", sc_nbt_copy(&arena, simulation->command_data.scores));
    sc_nbt_set(codec.tag, "objectives", sc_nbt_copy(&arena, simulation->command_data.objectives));
    sc_nbt_set(codec.tag, "storage", sc_nbt_copy(&arena, simulation->command_data.storage));
    g_autoptr(GString) plain = g_string_new("");
    sc_nbt_put_tree(plain, "", codec.tag, NULL);
    g_autoptr(GString) packed = sc_compress(SC_ZSTD, plain);
    GString *file = g_string_new_len(MAGIC, MAGIC_BYTES);
    sc_put_big_endian(file, SC_SNAPSHOT_VERSION, 4);
    sc_put_bytes(file, packed->str, packed->len);
    sc_arena_free(&arena);
    return file;
}

static GString *decompress_snapshot(const GString *snapshot, sc_error *error) {
    if (snapshot->len < MAGIC_BYTES + 4 || memcmp(snapshot->str, MAGIC, MAGIC_BYTES) != 0)
        sc_fail(error, "not a snapshot");
    else if (sc_load_big_endian((const uint8_t *)snapshot->str + MAGIC_BYTES, 4) >
             SC_SNAPSHOT_VERSION)
        sc_fail(error, "it has a later format than this simctl's, which is version %d",
                SC_SNAPSHOT_VERSION);
    return sc_failed(error)
               ? NULL
               : sc_decompress(SC_ZSTD, snapshot->str + MAGIC_BYTES + 4,
                               snapshot->len - MAGIC_BYTES - 4, SC_MAX_TEXT_BYTES, error);
}

bool sc_snapshot_is_readable(const GString *snapshot, sc_error *error) {
    g_autoptr(GString) plain = decompress_snapshot(snapshot, error);
    sc_arena arena = {0};
    bool is_readable = plain && sc_nbt_read(&arena, plain, error);
    sc_arena_free(&arena);
    return is_readable || sc_fail_within(error, "the world is too large for a snapshot");
}

// An older snapshot spells an entity's UUID as "@" and its four parts.
static void respell_holders(sc_arena *arena, sc_nbt *objective) {
    SC_NBT_EACH_TO_EDIT (score, objective) {
        g_auto(GStrv) parts = g_strsplit(score->name, "-", SC_UUID_PARTS + 1);
        if (score->name[0] != '@' || g_strv_length(parts) != SC_UUID_PARTS)
            continue;
        int32_t uuid[SC_UUID_PARTS];
        for (int i = 0; i < SC_UUID_PARTS; i++)
            uuid[i] = (int32_t)g_ascii_strtoull(parts[i] + (i == 0), NULL, 16);
        score->name = sc_arena_text(arena, sc_spell_uuid(uuid).text);
    }
}

// A snapshot that lists no objectives is of a run that did not read its save's scores, storage or
// tickets. It gets them now, or a world that is written from it would lose them.
static void restore_command_data(sc_simulation *simulation, sc_nbt *root, sc_error *error) {
    sc_command_data *own = &simulation->command_data,
                    saved = {.scores = sc_nbt_get_to_edit(root, "scores", SC_NBT_COMPOUND),
                             .objectives = sc_nbt_get_to_edit(root, "objectives", SC_NBT_COMPOUND),
                             .storage = sc_nbt_get_to_edit(root, "storage", SC_NBT_COMPOUND)};
    if (saved.objectives) {
        sc_command_data_replace(own, &saved);
        return;
    }
    SC_NBT_EACH_TO_EDIT (objective, saved.scores) {
        respell_holders(&own->arena, objective);
        if (!sc_nbt_child(own->objectives, objective->name))
            sc_add_objective(own, objective->name);
    }
    sc_nbt_merge(&own->arena, own->scores, saved.scores);
    sc_nbt_merge(&own->arena, own->storage, saved.storage);
    sc_load_tickets(simulation, error);
}

bool sc_snapshot_restore(sc_simulation *simulation, const GString *snapshot, sc_error *error) {
    g_autoptr(GString) plain = decompress_snapshot(snapshot, error);
    sc_arena arena = {0};
    sc_nbt *root = plain ? sc_nbt_read(&arena, plain, error) : NULL;
    if (root) {
        sc_simulation_reset(simulation);
        // The trace listener is detached meanwhile, so that restoring does not show in a trace.
        sc_trace_listener *listener = g_steal_pointer(&simulation->level->trace_listener);
        simulation_fields(&(sc_codec){root, &arena, &simulation->server->components, error,
                                      .is_reading = true, .is_snapshot = true},
                          simulation);
        restore_command_data(simulation, root, error);
        sc_server_set_trace_listener(simulation->server, listener);
        if (!sc_failed(error) && sc_server_failure(simulation->server))
            *error = *sc_server_failure(simulation->server);
    }
    sc_arena_free(&arena);
    return !sc_failed(error);
}
