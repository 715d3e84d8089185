#include "sim/level/living/equipment.h"

#include "sim/data/identifier.h"
#include "sim/item/components.h"
#include "sim/level/entity_sounds.h"
#include "sim/level/game_events.h"
#include "sim/level/living/living_rules.h"
#include "sim/level/player_state.h"

const char *const sc_slot_names[] = {"mainhand", "offhand", "feet", "legs",
                                     "chest",    "head",    "body", "saddle"};

sc_stack *sc_equipment(const sc_entity *entity, sc_equipment_slot slot) {
    if (!entity->player)
        return &entity->living->equipment[slot];
    sc_inventory *inventory = &entity->player->inventory;
    if (slot == SC_MAINHAND)
        return &inventory->slots[inventory->selected];
    if (slot == SC_OFFHAND)
        return &inventory->slots[SC_OFFHAND_SLOT];
    return &inventory->slots[slot <= SC_HEAD ? SC_STORAGE_SLOTS + slot - SC_FEET
                                             : SC_OFFHAND_SLOT + slot - SC_HEAD];
}

static const sc_nbt *equippable_of(const sc_entity *entity, sc_stack stack) {
    return stack.count ? sc_component(&entity->level->server->components, stack, "equippable")
                       : NULL;
}

// Returns the slot that an `equippable` component names, or -1.
static int slot_of(const sc_nbt *equippable) {
    return sc_find_name(sc_nbt_text(equippable, "slot", ""), sc_slot_names, SC_EQUIPMENT_SLOTS);
}

void sc_announce_equipment(sc_entity *entity, sc_equipment_slot slot, sc_stack old) {
    sc_stack stack = *sc_equipment(entity, slot);
    if (sc_is_player_in(entity, SC_SPECTATOR) || entity->is_new ||
        sc_same_item_and_components(old, stack))
        return;
    const sc_living_rules *rules = entity->living->rules;
    const sc_nbt *equippable = equippable_of(entity, stack);
    if (!entity->is_silent && slot_of(equippable) == (int)slot) {
        const char *sound = sc_sound_in(equippable, "equip_sound", "item.armor.equip_generic");
        // The game seeds this sound from the entity's generator.
        sc_random_long(&entity->random);
        sc_sound_at_entity(
            entity, rules->equip_sound ? rules->equip_sound(entity, slot, sound) : sound, 1, 1);
    }
    if (!entity->player || (slot >= SC_FEET && slot <= SC_HEAD))
        sc_entity_game_event(entity, equippable ? SC_GAME_EVENT_EQUIP : SC_GAME_EVENT_UNEQUIP,
                             entity);
}

void sc_equip(sc_entity *entity, sc_equipment_slot slot, sc_stack stack) {
    sc_stack old = *sc_equipment(entity, slot);
    *sc_equipment(entity, slot) = stack;
    sc_announce_equipment(entity, slot, old);
}

bool sc_can_use_slot(const sc_entity *entity, sc_equipment_slot slot) {
    const sc_living_rules *rules = entity->living->rules;
    return !rules->can_use_slot || rules->can_use_slot(entity, slot);
}

sc_equipment_slot sc_slot_for(const sc_entity *entity, sc_stack stack) {
    int slot = slot_of(equippable_of(entity, stack));
    return slot >= 0 && sc_can_use_slot(entity, (sc_equipment_slot)slot) ? (sc_equipment_slot)slot
                                                                         : SC_MAINHAND;
}

bool sc_is_equippable_in(const sc_entity *entity, sc_stack stack, sc_equipment_slot slot) {
    const sc_nbt *equippable = equippable_of(entity, stack);
    const sc_nbt *allowed = sc_nbt_child(equippable, "allowed_entities");
    int wanted = equippable ? slot_of(equippable) : SC_MAINHAND;
    return wanted == (int)slot && sc_can_use_slot(entity, slot) &&
           (!allowed ||
            sc_component_set_has(entity->level->server->packs, "entity_type", allowed,
                                 sc_entity_types[entity->type].name, &entity->level->error));
}

bool sc_slot_group_has(const char *group, sc_equipment_slot slot) {
    if (strcmp(group, "hand") == 0)
        return slot <= SC_OFFHAND;
    if (strcmp(group, "armor") == 0)
        return slot >= SC_FEET && slot <= SC_BODY;
    return strcmp(group, "any") == 0 || strcmp(group, sc_slot_names[slot]) == 0;
}
