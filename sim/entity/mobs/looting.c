// Unverified: no capture of the game checks this. The evidence is this project's tests alone.
#include "sim/entity/mobs/looting.h"

#include "sim/data/identifier.h"
#include "sim/item/components.h"
#include "sim/level/entity_states.h"
#include "sim/loot/enchantments/enchantments.h"

static bool has_tag(sc_level *level, sc_stack stack, const char *tag) {
    return tag && sc_item_has_tag(level->server->packs, stack.item, tag, &level->error);
}

static bool wants(const sc_entity *mob, sc_stack stack) {
    sc_level *level = mob->level;
    if (mob->type == SC_ENTITY_WITHER_SKELETON &&
        has_tag(level, stack, "wither_skeleton_disliked_weapons"))
        return false;
    if (mob->type == SC_ENTITY_DROWNED || sc_entity_type_is_in(mob, "skeletons"))
        return !has_tag(level, stack, "spears");
    return stack.item != SC_ITEM_GLOW_INK_SAC || !sc_entity_type_is_in(mob, "zombies");
}

static const char *preferred_weapons(const sc_entity *mob) {
    if (mob->type == SC_ENTITY_DROWNED)
        return "drowned_preferred_weapons";
    if (mob->type == SC_ENTITY_PILLAGER)
        return "pillager_preferred_weapons";
    return mob->type != SC_ENTITY_WITHER_SKELETON && sc_entity_type_is_in(mob, "skeletons")
               ? "skeleton_preferred_weapons"
               : NULL;
}

// Returns what the stack adds to an attribute.
static double bonus_of(sc_level *level, sc_stack stack, const char *attribute) {
    double sum = 0;
    SC_NBT_EACH (modifier, sc_component(&level->server->components, stack, "attribute_modifiers")) {
        if (sc_names_vanilla(sc_nbt_text(modifier, "type", ""), attribute))
            sum += sc_kept_number(modifier, "amount", 0);
    }
    return sum;
}

// Of two that are as strong, it takes the more enchanted, then the less worn, then the named.
static bool is_finer(sc_component_pool *pool, sc_stack found, sc_stack own) {
    const sc_nbt *new_ones = sc_component(pool, found, "enchantments"),
                 *old_ones = sc_component(pool, own, "enchantments");
    int order = SC_COMPARE(new_ones ? new_ones->count : 0, old_ones ? old_ones->count : 0);
    if (!order)
        order = SC_COMPARE(sc_stack_damage(pool, own), sc_stack_damage(pool, found));
    return order ? order > 0
                 : sc_component(pool, found, "custom_name") &&
                       !sc_component(pool, own, "custom_name");
}

static bool is_better(const sc_entity *mob, sc_stack found, sc_equipment_slot slot) {
    sc_level *level = mob->level;
    sc_stack own = *sc_equipment(mob, slot);
    if (!own.count)
        return true;
    if (slot == SC_OFFHAND || slot == SC_SADDLE ||
        sc_has_enchantment_effect(level, own, "prevent_armor_change"))
        return false;
    const char *preferred = slot == SC_MAINHAND ? preferred_weapons(mob) : NULL;
    int order = has_tag(level, found, preferred) - has_tag(level, own, preferred);
    const char *attributes[] = {slot == SC_MAINHAND ? "attack_damage" : "armor",
                                slot == SC_MAINHAND ? "attack_damage" : "armor_toughness"};
    for (int i = 0; i < 2 && !order; i++) {
        double gain = bonus_of(level, found, attributes[i]) - bonus_of(level, own, attributes[i]);
        order = SC_COMPARE(gain, 0);
    }
    return order ? order > 0 : is_finer(&level->server->components, found, own);
}

// Armour that is no better than its own goes in an empty hand.
static void take(sc_entity *mob, sc_entity *item) {
    sc_stack *found = &sc_as_item(item)->stack;
    sc_equipment_slot slot = sc_slot_for(mob, *found);
    bool is_wanted = is_better(mob, *found, slot);
    if (!is_wanted && slot > SC_OFFHAND && slot < SC_SADDLE) {
        slot = SC_MAINHAND;
        is_wanted = !sc_equipment(mob, slot)->count;
    }
    if (!is_wanted)
        return;
    sc_stack old = *sc_equipment(mob, slot);
    if (old.count &&
        fmaxf(sc_random_float(&mob->random) - 0.1F, 0) < mob->living->drop_chances[slot])
        sc_drop_from(mob, old, 0);
    sc_equip(mob, slot, sc_stack_split(found, slot > SC_OFFHAND ? 1 : found->count));
    mob->living->drop_chances[slot] = SC_GUARANTEED_DROP;
    mob->living->is_persistent = true;
    sc_mark_chunk_dirty(mob->level, item->live_chunk);
    if (!found->count)
        sc_entity_discard(mob->level, item);
}

// What the others that can pick things up want rests on their AI.
static bool takes_equipment(const sc_entity *mob) {
    return !sc_mob_types[mob->type].sensors && mob->type != SC_ENTITY_FOX &&
           mob->type != SC_ENTITY_PANDA && mob->type != SC_ENTITY_DOLPHIN;
}

// A villager tops up the stacks in its inventory, and then fills its empty slots.
static void stow(sc_level *level, sc_entity *villager, sc_entity *item) {
    enum { SLOTS = 8 };
    sc_component_pool *pool = &level->server->components;
    sc_stack *found = &sc_as_item(item)->stack, slots[SLOTS] = {0};
    int used = 0, before = found->count;
    SC_NBT_EACH (saved, sc_nbt_get(villager->rest, "Inventory", SC_NBT_LIST)) {
        sc_error ignored = {0}; // The game skips a stack that it cannot read.
        sc_stack stack = sc_stack_from_nbt(pool, saved, &ignored);
        if (stack.count && used < SLOTS)
            slots[used++] = stack;
    }
    for (int i = 0; i < SLOTS && found->count; i++) {
        if (slots[i].count && !sc_same_item_and_components(slots[i], *found))
            continue;
        sc_stack taken = sc_stack_split(found, MAX(sc_max_stack_size(*found) - slots[i].count, 0));
        if (taken.count)
            slots[i] = sc_stack_with_count(taken, slots[i].count + taken.count);
    }
    if (found->count == before)
        return;
    sc_arena arena = {0};
    sc_nbt *list = sc_nbt_new(&arena, SC_NBT_LIST);
    for (int i = 0; i < SLOTS && slots[i].count; i++)
        sc_nbt_append(list, sc_stack_to_nbt(pool, slots[i], &arena));
    sc_keep_copy(sc_entity_data(villager), "Inventory", list);
    sc_arena_free(&arena);
    sc_mark_chunk_dirty(level, item->live_chunk);
    if (!found->count)
        sc_entity_discard(level, item);
}

static bool is_farmer(const sc_entity *villager) {
    const sc_nbt *data = sc_nbt_child(villager->rest, "VillagerData");
    return sc_names_vanilla(sc_nbt_text(data, "profession", ""), "farmer");
}

static bool might_want(const sc_entity *mob, sc_stack found) {
    if (mob->type == SC_ENTITY_VILLAGER)
        return has_tag(mob->level, found, "villager_picks_up") ||
               (found.item == SC_ITEM_BONE_MEAL && is_farmer(mob));
    return mob->type != SC_ENTITY_PANDA || has_tag(mob->level, found, "panda_eats_from_ground");
}

void sc_pick_up_loot(sc_level *level, sc_entity *mob) {
    if (!level->server->game_rules[SC_RULE_MOB_GRIEFING])
        return;
    SC_EACH_ENTITY (item, level, sc_box_grow(mob->box, 1, 0, 1)) {
        if (item->kind != SC_KIND_ITEM || item->is_removed || sc_as_item(item)->pickup_delay > 0 ||
            !might_want(mob, sc_as_item(item)->stack))
            continue;
        if (mob->type == SC_ENTITY_VILLAGER)
            stow(level, mob, item);
        else if (!takes_equipment(mob))
            sc_note_unsupported(level, sc_pos_at(mob->pos), "what a %s picks up",
                                sc_entity_types[mob->type].name);
        else if (wants(mob, sc_as_item(item)->stack))
            take(mob, item);
    }
}
