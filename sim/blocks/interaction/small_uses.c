// Unverified: no capture of the game checks these uses. The evidence is this project's tests alone.
#include "sim/blocks/interaction/small_uses.h"

#include "sim/blocks/fire/fire.h"
#include "sim/blocks/growth/growth.h"
#include "sim/data/identifier.h"
#include "sim/item/components.h"
#include "sim/level/living/potions.h"

// Returns where the sounds of the clicker come from.
static sc_vec clicker_pos(const sc_click *click) {
    return click->player ? click->player->pos : sc_clicked_point(click);
}

sc_item_result sc_fill_bottle(sc_level *level, const sc_click *click) {
    if (sc_state_fluid[sc_get_block(level, click->pos)].kind != SC_WATER)
        return SC_ITEM_PASSES;
    sc_plain_sound(level, clicker_pos(click), click->player, "item.bottle.fill", "neutral");
    sc_block_game_event(level, SC_GAME_EVENT_FLUID_PICKUP, click->pos, click->player, SC_AIR);
    sc_exchange_held(level, click,
                     sc_potion_stack(&level->server->components, SC_ITEM_POTION, "water"));
    return SC_ITEM_ACTS;
}

bool sc_bottle_dragons_breath(sc_level *level, const sc_click *click) {
    if (!click->player)
        return false;
    SC_EACH_ENTITY (cloud, level, sc_box_inflate(click->player->box, 2)) {
        if (cloud->type != SC_ENTITY_AREA_EFFECT_CLOUD ||
            !level->rules.offer_item(level, cloud, *sc_held_stack(click)))
            continue;
        sc_plain_sound(level, click->player->pos, NULL, "item.bottle.fill_dragonbreath", "neutral");
        sc_entity_game_event(click->player, SC_GAME_EVENT_FLUID_PICKUP, click->player);
        sc_exchange_held(level, click, sc_stack_of(SC_ITEM_DRAGON_BREATH, 1));
        return true;
    }
    return false;
}

bool sc_makes_mud(sc_level *level, sc_stack potion, sc_pos pos) {
    const sc_nbt *contents = sc_component(&level->server->components, potion, "potion_contents");
    sc_rule_tag tag = sc_view_has_change(&level->view, SC_MUD_TAG_RESPELT)
                          ? SC_TAG_CONVERTIBLE_TO_MUD
                          : SC_TAG_CONVERTABLE_TO_MUD;
    return g_strcmp0(sc_potion_name(contents), "water") == 0 &&
           !sc_nbt_children(sc_nbt_child(contents, "custom_effects")) &&
           sc_tagged(&level->view, tag, sc_get_block(level, pos));
}

// Each of five particles has a random x and z.
void sc_splash_bottle(sc_level *level, sc_pos pos) {
    for (int i = 0; i < 2 * 5; i++)
        sc_random_double(&level->random);
    sc_block_sound(level, pos, NULL, "item.bottle.empty", 1, 1);
    sc_block_game_event(level, SC_GAME_EVENT_FLUID_PLACE, pos, NULL, SC_AIR);
}

sc_item_result sc_pour_potion(sc_level *level, const sc_click *click) {
    if (click->face == SC_DOWN || !sc_makes_mud(level, *sc_held_stack(click), click->pos))
        return SC_ITEM_PASSES;
    sc_block_sound(level, click->pos, NULL, "entity.generic.splash", 1, 1);
    sc_exchange_held(level, click, sc_stack_of(SC_ITEM_GLASS_BOTTLE, 1));
    sc_splash_bottle(level, click->pos);
    sc_set_block(level, click->pos, sc_default_state(SC_BLOCK_MUD), SC_UPDATE_NEIGHBOURS);
    return SC_ITEM_ACTS;
}

sc_item_result sc_spread_bone_meal(sc_level *level, const sc_click *click) {
    sc_pos pos = click->pos;
    if (!sc_use_bone_meal(level, pos)) {
        pos = sc_step(pos, click->face);
        if (!sc_face_sturdy(sc_get_block(level, click->pos), click->face) ||
            !sc_use_bone_meal_on_water(level, pos, click->face))
            return SC_ITEM_PASSES;
    }
    bool vibrates = sc_component_number(&level->server->components, *sc_held_stack(click),
                                        "use_effects", "interact_vibrations", 1) != 0;
    sc_use_up_held(click);
    if (click->player && vibrates)
        sc_entity_game_event(click->player, SC_GAME_EVENT_ITEM_INTERACT_FINISH, click->player);
    sc_level_event(level, pos, NULL, SC_EVENT_BONE_MEAL, SC_BONE_MEAL_PARTICLES);
    return SC_ITEM_ACTS;
}

sc_item_result sc_use_ender_eye(sc_level *level, const sc_click *click) {
    sc_state frame = sc_get_block(level, click->pos);
    if (!sc_state_is(frame, SC_BLOCK_END_PORTAL_FRAME) ||
        !sc_insert_ender_eye(level, click->pos, frame))
        return SC_ITEM_PASSES;
    sc_use_up_held(click);
    return SC_ITEM_ACTS;
}

sc_item_result sc_use_compass(sc_level *level, const sc_click *click) {
    if (!sc_state_is(sc_get_block(level, click->pos), SC_BLOCK_LODESTONE))
        return SC_ITEM_PASSES;
    sc_plain_sound(level, sc_centre_of(click->pos), NULL, "item.lodestone_compass.lock", "player");
    sc_arena arena = {0};
    sc_nbt *tracker = sc_nbt_new(&arena, SC_NBT_COMPOUND),
           *target = sc_nbt_set(tracker, "target", sc_nbt_new(&arena, SC_NBT_COMPOUND));
    const int64_t at[] = {click->pos.x, click->pos.y, click->pos.z};
    sc_nbt_set(target, "pos", sc_nbt_new_array(&arena, SC_NBT_INT_ARRAY, at, 3));
    sc_nbt_set(target, "dimension",
               sc_nbt_new_text(&arena, sc_keep_identifier(&arena, level->dimension)));
    sc_stack *held = sc_held_stack(click),
             locked = sc_with_component(&level->server->components, sc_stack_with_count(*held, 1),
                                        "lodestone_tracker", tracker);
    sc_arena_free(&arena);
    sc_use_up_held(click);
    if (held->count)
        sc_give_to_clicker(level, click, locked);
    else
        *held = locked;
    return SC_ITEM_ACTS;
}

sc_item_result sc_use_brush(sc_level *level, const sc_click *click) {
    if (click->player)
        level->rules.start_brushing(click);
    else
        sc_note_unsupported(level, click->pos, "a brush with no player to hold it");
    return SC_ITEM_ACTS;
}

sc_item_result sc_use_lead(sc_level *level, const sc_click *click) {
    bool ties = sc_tagged(&level->view, SC_TAG_FENCES, sc_get_block(level, click->pos)) &&
                level->rules.tie_leads(level, click);
    return ties ? SC_ITEM_ACTS : SC_ITEM_PASSES;
}

// The mark would be in the saved map, and simctl keeps none.
sc_item_result sc_use_map(sc_level *level, const sc_click *click) {
    if (!sc_tagged(&level->view, SC_TAG_BANNERS, sc_get_block(level, click->pos)))
        return SC_ITEM_PASSES;
    if (sc_component(&level->server->components, *sc_held_stack(click), "map_id"))
        sc_note_unsupported(level, click->pos, "marking a banner on a map");
    return SC_ITEM_ACTS;
}

// Returns the index of the property that the stick has chosen for the block, or -1 for none.
static int chosen_property(sc_level *level, const sc_click *click, const sc_block_info *block) {
    SC_NBT_EACH (choice, sc_component(&level->server->components, *sc_held_stack(click),
                                      "debug_stick_state")) {
        if (choice->type != SC_NBT_STRING || !sc_names_vanilla(choice->name, block->name))
            continue;
        for (int i = 0; i < block->property_count; i++) {
            if (strcmp(choice->text, sc_property_names[block->properties[i].property]) == 0)
                return i;
        }
    }
    return -1;
}

// Sneaking goes backward.
static int next_of(const sc_click *click, int index, int count) {
    return sc_floor_mod(click->is_sneaking ? MAX(index, 0) - 1 : index + 1, count);
}

sc_item_result sc_use_debug_stick(sc_level *level, const sc_click *click) {
    sc_state state = sc_get_block(level, click->pos);
    const sc_block_info *block = sc_state_info(state);
    if (!sc_is_game_master(click) || !block->property_count)
        return SC_ITEM_FAILS;
    int chosen = chosen_property(level, click, block);
    sc_block_property property = block->properties[MAX(chosen, 0)];
    int value = sc_state_get(state, property.property);
    // A version may lack some of the values in the tables.
    do {
        value = next_of(click, value, property.value_count);
        state = sc_state_with(state, property.property, value);
    } while (!sc_game_has_state(level->view.tags->game, state));
    sc_set_block(level, click->pos, state, SC_UPDATE_KNOWN_SHAPE);
    return SC_ITEM_ACTS;
}

sc_item_result sc_choose_debug_property(sc_level *level, const sc_click *click) {
    const sc_block_info *block = sc_state_info(sc_get_block(level, click->pos));
    sc_component_pool *pool = &level->server->components;
    const sc_nbt *old = sc_component(pool, *sc_held_stack(click), "debug_stick_state");
    if (!sc_is_game_master(click) || !block->property_count || !old || old->type != SC_NBT_COMPOUND)
        return SC_ITEM_FAILS;
    int next = next_of(click, chosen_property(level, click, block), block->property_count);
    sc_arena arena = {0};
    sc_nbt *choices = sc_nbt_copy(&arena, old);
    sc_nbt_set(choices, sc_keep_identifier(&arena, block->name),
               sc_nbt_new_text(&arena, sc_property_names[block->properties[next].property]));
    *sc_held_stack(click) =
        sc_with_component(pool, *sc_held_stack(click), "debug_stick_state", choices);
    sc_arena_free(&arena);
    return SC_ITEM_ACTS;
}
