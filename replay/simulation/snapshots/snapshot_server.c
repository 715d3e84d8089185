// The fields of a snapshot that belong to the server as a whole.
#include "replay/simulation/snapshots/snapshot_fields.h"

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

static void map_fields(const sc_codec *codec, sc_loot *loot) {
    // A snapshot from before there were maps has neither field.
    if (codec->is_reading && !sc_nbt_child(codec->tag, "mapped"))
        return;
    sc_field_int(codec, "map_count", SC_NBT_INT, &loot->map_count);
    for (sc_list_cursor each = sc_elements_of(codec, "mapped", loot->mapped.count);
         sc_next_element(&each);) {
        if (codec->is_reading)
            SC_PUSH_IN(&loot->arena, loot->mapped, (sc_pos){0});
        sc_field_pos(&each.codec, "pos", &loot->mapped.items[each.done - 1]);
    }
}

static void world_clock_fields(const sc_codec *codec, const char *name, sc_world_clock *clock) {
    sc_field_time(codec, name, &clock->ticks);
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

void sc_server_fields(const sc_codec *codec, sc_server *server) {
    all_world_clock_fields(codec, server);
    sc_field_bounded(codec, "difficulty", &server->difficulty, SC_PEACEFUL, SC_HARD);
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
    sc_field_bounded(codec, "selected", &server->inventory.selected, 0, SC_HOTBAR_SLOTS - 1);
    sc_game_mode_field(codec, "game_mode", &server->inventory.game_mode);
    for (sc_list_cursor each = sc_elements_of(codec, "game_rules", 1); sc_next_element(&each);)
        for (int rule = 0; rule < SC_RULE_COUNT; rule++)
            sc_field_full_range(&each.codec, sc_game_rules[rule].name, &server->game_rules[rule]);
    for (sc_list_cursor each =
             sc_elements_of(codec, "random_sequences", server->loot.sequences.count);
         sc_next_element(&each);) {
        const char *name =
            codec->is_reading ? NULL : server->loot.sequences.items[each.done - 1].name;
        sc_field_text(&each.codec, "name", &name);
        sc_field_random(&each.codec, "low", "high", sc_loot_sequence(&server->loot, name));
    }
    map_fields(codec, &server->loot);
    // What a save has noted from its start is among those in the snapshot.
    while (codec->is_reading && server->unsupported.count > 0)
        g_free(server->unsupported.items[--server->unsupported.count].what);
    for (sc_list_cursor each = sc_elements_of(codec, "gaps", server->unsupported.count);
         sc_next_element(&each);) {
        sc_unsupported unsupported =
            codec->is_reading ? (sc_unsupported){0} : server->unsupported.items[each.done - 1];
        const char *what = unsupported.what;
        sc_field_text(&each.codec, "what", &what);
        sc_field_pos(&each.codec, "pos", &unsupported.pos);
        sc_field_time(&each.codec, "game_time", &unsupported.tick);
        sc_field_flag(&each.codec, "is_local", &unsupported.is_local);
        if (codec->is_reading) {
            unsupported.what = g_strdup(what);
            SC_PUSH(server->unsupported, unsupported);
        }
    }
}
