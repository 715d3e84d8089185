// The fields of a snapshot from which the reach of what is not simulated is worked out.
#include "replay/simulation/snapshots/snapshot_fields.h"

#include "sim/level/unsupported.h"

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
        sc_field_full_range(codec, uuid_parts[i], &mob->uuid[i]);
    sc_field_bounded(codec, "ticks", &mob->ticks, 0, INT32_MAX);
    sc_field_time(codec, "last_seen", &mob->last_seen);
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
    for (sc_list_cursor each = sc_elements_of(codec, "unsupported_places", all->places.count);
         sc_next_element(&each);) {
        if (codec->is_reading)
            SC_PUSH(all->places, (sc_unsupported_place){0});
        sc_unsupported_place *place = &all->places.items[each.done - 1];
        sc_field_bounded(&each.codec, "what", &place->what, 0,
                         (int32_t)level->server->unsupported.count - 1);
        sc_field_pos(&each.codec, "pos", &place->pos);
        sc_field_time(&each.codec, "game_time", &place->game_time);
    }
    for (sc_list_cursor each = sc_any_elements_of(codec, "unsupported_areas", all->areas.count);
         sc_next_element(&each);) {
        if (codec->is_reading)
            SC_PUSH(all->areas, (sc_unsupported_area){0});
        sc_unsupported_area *area = &all->areas.items[each.done - 1];
        sc_field_bounded(&each.codec, "what", &area->what, 0,
                         (int32_t)level->server->unsupported.count - 1);
        sc_field_pos(&each.codec, "low", &area->box.low);
        sc_field_pos(&each.codec, "high", &area->box.high);
    }
    for (sc_list_cursor each = sc_elements_of(codec, "roaming_mobs", all->mobs.count);
         sc_next_element(&each);) {
        sc_roaming_mob mob =
            codec->is_reading ? (sc_roaming_mob){0} : *all->mobs.items[each.done - 1];
        roaming_mob_fields(&each.codec, &mob);
        if (codec->is_reading)
            sc_add_roaming_mob(level, &mob);
    }
    for (sc_list_cursor each = sc_any_elements_of(codec, "ticked_areas", all->ticked_areas.count);
         sc_next_element(&each);) {
        sc_box area = codec->is_reading ? (sc_box){0} : all->ticked_areas.items[each.done - 1];
        box_field(&each.codec, "from", "to", &area);
        if (codec->is_reading)
            sc_add_ticked_area(level, area);
    }
}

// A snapshot may lack this list. Then whatever it names as unsupported reaches everywhere.
void sc_reach_fields(const sc_codec *codec, sc_server *server) {
    if (codec->is_reading && !sc_nbt_child(codec->tag, "reach"))
        return;
    for (sc_list_cursor each = sc_elements_of(codec, "reach", server->levels.count);
         sc_next_element(&each) && each.done <= server->levels.count;)
        level_reach_fields(&each.codec, server->levels.items[each.done - 1]);
}
