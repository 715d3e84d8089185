// The effects of enchantments on values, on attacks and in each tick.
//
// Unverified: no capture of the game checks the order or the draws of these effects.
#include "sim/loot/enchantments/enchantments.h"

#include "sim/data/identifier.h"
#include "sim/item/components.h"
#include "sim/level/living/equipment.h"
#include "sim/level/player_state.h"
#include "sim/loot/enchantments/values.h"
#include "sim/loot/enchantments/visits.h"

int32_t sc_enchantment_level(sc_level *level, sc_stack stack, const char *enchantment) {
    return sc_level_in_component(
        sc_stack_component(&level->server->components, stack, "enchantments"), enchantment);
}

int32_t sc_equipped_level(const sc_entity *entity, const char *enchantment) {
    int32_t highest = 0;
    for (sc_equipment_slot slot = 0; entity && entity->living && slot < SC_EQUIPMENT_SLOTS;
         slot++) {
        const sc_enchantment_levels *levels =
            sc_enchantments_of(entity->level, *sc_equipment(entity, slot));
        for (size_t i = 0; levels && i < levels->all.count; i++) {
            sc_enchantment_instance each = levels->all.items[i];
            if ((each.enchantment->slots >> slot & 1) &&
                sc_names_vanilla(each.enchantment->id, sc_short_name(enchantment)))
                highest = MAX(highest, each.level);
        }
    }
    return highest;
}

bool sc_has_enchantment_in(sc_level *level, sc_stack stack, const char *tag) {
    const sc_enchantment_levels *levels = sc_enchantments_of(level, stack);
    for (size_t i = 0; levels && i < levels->all.count; i++)
        if (sc_is_in_tag(level->server->packs, "enchantment", levels->all.items[i].enchantment->id,
                         tag, &level->error))
            return true;
    return false;
}

bool sc_has_enchantment_effect(sc_level *level, sc_stack stack, const char *effect) {
    const sc_enchantment_levels *levels = sc_enchantments_of(level, stack);
    for (size_t i = 0; levels && i < levels->all.count; i++)
        if (sc_effect_component(levels->all.items[i].enchantment, effect))
            return true;
    return false;
}

const cJSON *sc_enchantment_choice(sc_level *level, sc_stack stack, const char *effect) {
    const sc_enchantment_levels *levels = sc_enchantments_of(level, stack);
    const cJSON *chosen = NULL;
    int32_t highest = 0;
    for (size_t i = 0; levels && i < levels->all.count; i++) {
        sc_enchantment_instance each = levels->all.items[i];
        const cJSON *list = sc_effect_component(each.enchantment, effect);
        if (list && each.level > highest) {
            highest = each.level;
            chosen = cJSON_GetArrayItem(list, MIN(highest, cJSON_GetArraySize(list)) - 1);
        }
    }
    return chosen;
}

// A few components are one value effect, with no requirements around it.
static void change_value(const sc_loot_context *context, const cJSON *entry,
                         sc_effect_visit *self) {
    if (sc_meets_requirements(context, entry))
        self->value = sc_apply_value_effect(
            &context->doc, sc_json_get(entry, "type") ? entry : sc_effect_in_entry(context, entry),
            context->at->enchantment_level, self->random, self->value);
}

float sc_enchanted_value(const sc_loot_situation *situation, sc_stack stack, const char *effect,
                         float value) {
    // These concern an item, and draw from the level's generator and not from an entity's.
    static const char *const of_items[] = {"item_damage",         "ammo_use",
                                           "projectile_piercing", "block_experience",
                                           "repair_with_xp",      NULL};
    if (!sc_enchantments_of(situation->level, stack))
        return value;
    sc_loot_situation with_tool = *situation;
    with_tool.tool = situation->tool ? situation->tool : &stack;
    bool is_of_entity = situation->entity && !g_strv_contains(of_items, effect);
    sc_effect_visit each = {effect,
                            {&stack, NULL, SC_ANY_SLOT},
                            change_value,
                            .value = value,
                            .random = is_of_entity ? &situation->entity->random
                                                   : &situation->level->random};
    sc_visit_stack(&with_tool, &each);
    return each.value;
}

static void note_requirements(const sc_loot_context *context, const cJSON *entry,
                              sc_effect_visit *self) {
    if (self->value == 0 && sc_meets_requirements(context, entry))
        self->value = 1;
}

bool sc_is_immune_by_enchantment(sc_entity *victim, sc_damage_source source) {
    sc_loot_situation situation = sc_situation_of(victim, &source);
    sc_effect_visit each = {.component = "damage_immunity", .on_entry = note_requirements};
    sc_visit_equipment(&situation, victim, &each);
    return each.value != 0;
}

float sc_enchantment_protection(sc_entity *victim, sc_damage_source source) {
    sc_loot_situation situation = sc_situation_of(victim, &source);
    sc_effect_visit each = {
        .component = "damage_protection", .on_entry = change_value, .random = &victim->random};
    sc_visit_equipment(&situation, victim, &each);
    return each.value;
}

float sc_enchanted_drop_chance(sc_entity *victim, sc_damage_source source, float chance) {
    sc_loot_situation situation = sc_situation_of(victim, &source);
    sc_effect_visit each = {.component = "equipment_drops",
                            .on_entry = change_value,
                            .enchanted = "victim",
                            .value = chance,
                            .random = &victim->random};
    sc_visit_equipment(&situation, victim, &each);
    each.enchanted = "attacker";
    sc_visit_equipment(&situation, source.attacker, &each);
    return each.value;
}

static void run_after_attack(const sc_loot_context *context, const cJSON *entry,
                             sc_effect_visit *self) {
    static const char *const names[] = {"victim", "attacker", "damaging_entity"};
    const sc_loot_situation *at = context->at;
    sc_entity *const entities[] = {at->entity, at->damage->attacker, at->damage->direct};
    sc_entity *affected = entities[sc_doc_choice(&context->doc, entry, "affected", "entity", names,
                                                 G_N_ELEMENTS(names))];
    if (sc_meets_requirements(context, entry) && affected)
        sc_apply_entity_effect(context, sc_effect_in_entry(context, entry), self->item, affected,
                               affected->pos);
}

// A weapon acts only for a living attacker, unless it is a trident that has been thrown.
void sc_run_post_attack(sc_entity *victim, sc_damage_source source, sc_stack weapon) {
    sc_loot_situation situation = sc_situation_of(victim, &source);
    sc_effect_visit each = {
        .component = "post_attack", .on_entry = run_after_attack, .enchanted = "victim"};
    sc_visit_equipment(&situation, victim, &each);
    each.enchanted = "attacker";
    each.item = (sc_item_in_use){&weapon, NULL, SC_MAINHAND};
    if (source.attacker && source.attacker->living) {
        sc_stack *held = sc_equipment(source.attacker, SC_MAINHAND);
        each.item.owner = source.attacker;
        if (source.direct == source.attacker && sc_same_item_and_components(*held, weapon))
            each.item.stack = held;
    } else if (!source.direct || source.direct->type != SC_ENTITY_TRIDENT) {
        return;
    }
    sc_visit_stack(&situation, &each);
}

static void run_on_entity(const sc_loot_context *context, const cJSON *entry,
                          sc_effect_visit *self) {
    if (context->at->entity && sc_meets_requirements(context, entry))
        sc_apply_entity_effect(context, sc_effect_in_entry(context, entry), self->item,
                               context->at->entity, context->at->origin);
}

void sc_run_enchantment_effects(const sc_loot_situation *situation, sc_stack *stack,
                                sc_entity *owner, const char *effect) {
    sc_visit_stack(situation, &(sc_effect_visit){.component = effect,
                                                 .item = {stack, owner, SC_ANY_SLOT},
                                                 .on_entry = run_on_entity});
}

void sc_tick_enchantments(sc_entity *entity) {
    for (sc_equipment_slot slot = 0; slot < SC_EQUIPMENT_SLOTS; slot++) {
        sc_stack *stack = sc_equipment(entity, slot);
        const sc_enchantment_levels *levels = sc_enchantments_of(entity->level, *stack);
        if (!levels || (!levels->ticks && !levels->unknown))
            continue;
        sc_loot_situation situation = sc_situation_of(entity, NULL);
        sc_visit_stack(&situation, &(sc_effect_visit){.component = "tick",
                                                      .item = {stack, entity, slot},
                                                      .on_entry = run_on_entity});
    }
}

static void list_modifier(const sc_loot_context *context, const cJSON *entry,
                          sc_effect_visit *self) {
    sc_attribute_modifier modifier;
    if (sc_read_attribute_effect(context, entry, self->item.slot, &modifier))
        SC_PUSH(*self->modifiers, modifier);
}

void sc_list_enchantment_modifiers(sc_level *level, sc_stack stack, sc_equipment_slot slot,
                                   sc_attribute_modifiers *modifiers) {
    sc_visit_stack(&(sc_loot_situation){.level = level},
                   &(sc_effect_visit){
                       "attributes", {&stack, NULL, slot}, list_modifier, .modifiers = modifiers});
}

bool sc_wear_stack(sc_level *level, sc_stack *stack, int32_t amount, sc_entity *owner) {
    sc_component_pool *pool = &level->server->components;
    int32_t limit = sc_max_damage(pool, *stack);
    if (limit <= 0 || (owner && owner->player && owner->player->inventory.game_mode == SC_CREATIVE))
        return false;
    sc_loot_situation situation = {.level = level};
    if (owner)
        situation.origin = owner->pos;
    if (amount > 0)
        amount = sc_to_int(sc_enchanted_value(&situation, *stack, "item_damage", (float)amount));
    if (amount == 0)
        return false;
    int64_t damage = (int64_t)sc_stack_damage(pool, *stack) + amount;
    *stack = sc_with_damage(pool, *stack, (int32_t)CLAMP(damage, 0, limit));
    if (damage >= limit)
        sc_stack_split(stack, 1);
    return damage >= limit;
}
