// The course of an item's use on nothing: its start, its ticks, its end and its cooldown.
#include "sim/data/item_classes.h"
#include "sim/entity/player/item_uses.h"
#include "sim/level/foreign.h"

static bool start_aimed(sc_entity *entity, const sc_click *click) {
    return sc_use_aimed_item(entity->level, click, true) == SC_ITEM_ACTS;
}

// Reading happens on the client.
static bool open_book(sc_entity *entity, const sc_click *click) {
    return true;
}

// It teaches recipes, and simctl's players know them all.
static bool learn(sc_entity *entity, const sc_click *click) {
    sc_use_up_held(click);
    return true;
}

static const sc_use_rules aimed_use = {.start = start_aimed}, book_use = {.start = open_book},
                          knowledge_use = {.start = learn};

// A class that is left out is unsupported.
static const sc_use_rules *const uses[SC_ITEM_CLASSES] = {
    [SC_CLASS_BOW] = &sc_bow_use,
    [SC_CLASS_CROSSBOW] = &sc_crossbow_use,
    [SC_CLASS_TRIDENT] = &sc_trident_use,
    [SC_CLASS_EGG] = &sc_throwing_use,
    [SC_CLASS_ENDER_PEARL] = &sc_throwing_use,
    [SC_CLASS_EXPERIENCE_BOTTLE] = &sc_throwing_use,
    [SC_CLASS_SNOWBALL] = &sc_throwing_use,
    [SC_CLASS_THROWABLE_POTION] = &sc_throwing_use,
    [SC_CLASS_WIND_CHARGE] = &sc_throwing_use,
    [SC_CLASS_FIREWORK_ROCKET] = &sc_firework_use,
    [SC_CLASS_ENDER_EYE] = &sc_ender_eye_use,
    [SC_CLASS_FISHING_ROD] = &sc_fishing_rod_use,
    [SC_CLASS_INSTRUMENT] = &sc_instrument_use,
    [SC_CLASS_SPYGLASS] = &sc_spyglass_use,
    [SC_CLASS_BUNDLE] = &sc_bundle_use,
    [SC_CLASS_FOOD_ON_A_STICK] = &sc_food_on_a_stick_use,
    [SC_CLASS_KNOWLEDGE_BOOK] = &knowledge_use,
    [SC_CLASS_WRITABLE_BOOK] = &book_use,
    [SC_CLASS_WRITTEN_BOOK] = &book_use,
    [SC_CLASS_BOAT] = &aimed_use,
    [SC_CLASS_BOTTLE] = &aimed_use,
    [SC_CLASS_BUCKET] = &aimed_use,
    [SC_CLASS_MOB_BUCKET] = &aimed_use,
    [SC_CLASS_PLACE_ON_WATER_BLOCK] = &aimed_use,
    [SC_CLASS_SPAWN_EGG] = &aimed_use,
    // These classes keep the use that every item has.
    [SC_CLASS_BLOCK] = &sc_component_use,
    [SC_CLASS_DOUBLE_HIGH_BLOCK] = &sc_component_use,
    [SC_CLASS_STANDING_AND_WALL_BLOCK] = &sc_component_use,
    [SC_CLASS_HANGING_SIGN] = &sc_component_use,
    [SC_CLASS_BED] = &sc_component_use,
    [SC_CLASS_GAME_MASTER_BLOCK] = &sc_component_use,
    [SC_CLASS_SCAFFOLDING_BLOCK] = &sc_component_use,
    [SC_CLASS_SOLID_BUCKET] = &sc_component_use,
    [SC_CLASS_PLAIN] = &sc_component_use,
    [SC_CLASS_ARMOR_STAND] = &sc_component_use,
    [SC_CLASS_ARROW] = &sc_component_use,
    [SC_CLASS_AXE] = &sc_component_use,
    [SC_CLASS_BONE_MEAL] = &sc_component_use,
    [SC_CLASS_BRUSH] = &sc_brush_use,
    [SC_CLASS_COMPASS] = &sc_component_use,
    [SC_CLASS_CUSHION] = &sc_component_use,
    [SC_CLASS_DEBUG_STICK] = &sc_component_use,
    [SC_CLASS_DYE] = &sc_component_use,
    [SC_CLASS_END_CRYSTAL] = &sc_component_use,
    [SC_CLASS_FIRE_CHARGE] = &sc_component_use,
    [SC_CLASS_FLINT_AND_STEEL] = &sc_component_use,
    [SC_CLASS_HANGING_ENTITY] = &sc_component_use,
    [SC_CLASS_HOE] = &sc_component_use,
    [SC_CLASS_HONEYCOMB] = &sc_component_use,
    [SC_CLASS_INK_SAC] = &sc_component_use,
    [SC_CLASS_LEAD] = &sc_component_use,
    [SC_CLASS_MACE] = &sc_component_use,
    [SC_CLASS_MAP] = &sc_component_use,
    [SC_CLASS_MINECART] = &sc_component_use,
    [SC_CLASS_NAME_TAG] = &sc_component_use,
    [SC_CLASS_POTION] = &sc_component_use,
    [SC_CLASS_SHEARS] = &sc_component_use,
    [SC_CLASS_SHOVEL] = &sc_component_use,
};

static const sc_use_rules *rules_of(sc_stack stack) {
    static const sc_use_rules none = {0};
    return uses[sc_item_classes[stack.item]] ? uses[sc_item_classes[stack.item]] : &none;
}

static void post_vibration(sc_entity *entity, sc_game_event_type type) {
    const sc_nbt *effects = sc_component_in(entity, entity->player->use.stack, "use_effects");
    if (effects && sc_nbt_integer(effects, "interact_vibrations", true))
        sc_entity_game_event(entity, type, entity);
}

void sc_start_using(sc_entity *entity, const sc_click *click, int32_t ticks) {
    if (entity->player->use.stack.count)
        return;
    entity->player->use = (sc_use_state){.stack = *sc_held_stack(click),
                                         .is_offhand = click->is_offhand,
                                         .length = ticks,
                                         .ticks_left = ticks};
    post_vibration(entity, SC_GAME_EVENT_ITEM_INTERACT_START);
}

void sc_stop_using(sc_entity *entity) {
    post_vibration(entity, SC_GAME_EVENT_ITEM_INTERACT_FINISH);
    entity->player->use = (sc_use_state){.is_offhand = entity->player->use.is_offhand};
}

int32_t sc_ticks_of_use(const sc_entity *entity) {
    const sc_use_state *use = &entity->player->use;
    return sc_wrap_add32(use->length, sc_wrap_mul32(use->ticks_left, -1));
}

// A stack that has been used may leave a remainder, such as a bowl, and start a cooldown.
static void after_use(sc_entity *entity, const sc_click *click, sc_stack before) {
    sc_level *level = entity->level;
    sc_stack *held = sc_held_stack(click);
    const sc_nbt *cooldown = sc_component_in(entity, before, "use_cooldown");
    if (!sc_is_creative(click) && held->count < before.count) {
        sc_stack remainder = sc_use_remainder(&level->server->components, before, &level->error);
        if (held->count)
            sc_give_to_clicker(level, click, remainder);
        else
            *held = remainder;
    }
    if (cooldown)
        sc_start_cooldown(entity, before, sc_to_int(sc_float_in(cooldown, "seconds", 0) * 20));
}

bool sc_use_item(sc_entity *entity, bool is_offhand) {
    sc_click click = sc_click_of(entity, is_offhand);
    sc_stack before = *sc_held_stack(&click);
    if (!before.count || !sc_can_act(entity) || sc_is_on_cooldown(entity, before))
        return false;
    sc_touch_stack(entity->level, before, sc_pos_at(entity->pos));
    if (!rules_of(before)->start) {
        sc_note_unsupported(entity->level, click.pos, "using %s", sc_items[before.item].name);
        return true;
    }
    if (!rules_of(before)->start(entity, &click))
        return false;
    if (entity->player->use.stack.item != before.item)
        after_use(entity, &click, before);
    return true;
}

// Returns whether the hand still holds the item that is being used, and if not ends the use.
static bool still_holds(sc_entity *entity, const sc_click *click) {
    sc_use_state *use = &entity->player->use;
    if (use->stack.count && sc_held_stack(click)->item == use->stack.item)
        use->stack = *sc_held_stack(click);
    else
        sc_stop_using(entity);
    return use->stack.count;
}

// A crossbow is used until the player lets go.
void sc_update_item_use(sc_level *level, sc_entity *entity) {
    sc_use_state *use = &entity->player->use;
    sc_click click = sc_click_of(entity, use->is_offhand);
    if (!use->stack.count || !still_holds(entity, &click))
        return;
    sc_stack before = use->stack;
    const sc_use_rules *rules = rules_of(before);
    if (rules->tick)
        rules->tick(entity, &click);
    if (!use->stack.count)
        return;
    use->ticks_left = sc_wrap_add32(use->ticks_left, -1);
    if (use->ticks_left != 0 || rules == &sc_crossbow_use || !still_holds(entity, &click))
        return;
    if (rules->finish)
        rules->finish(entity, &click);
    after_use(entity, &click, before);
    sc_stop_using(entity);
}

void sc_release_item(sc_entity *entity) {
    sc_click click = sc_click_of(entity, entity->player->use.is_offhand);
    if (!still_holds(entity, &click))
        return;
    sc_stack before = *sc_held_stack(&click);
    const sc_use_rules *rules = rules_of(before);
    if (rules->release && rules->release(entity, &click))
        after_use(entity, &click, before);
    if (rules == &sc_crossbow_use)
        sc_update_item_use(entity->level, entity);
    sc_stop_using(entity);
}
