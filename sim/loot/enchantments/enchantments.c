// Finding the effects of a stack's enchantments whose requirements hold, and running them. The
// requirements draw from the level's generator.
//
// Unverified: no capture of the game checks the order or the draws of these effects.
#include "sim/loot/enchantments/enchantments.h"

#include "sim/data/identifier.h"
#include "sim/item/components.h"
#include "sim/level/living/equipment.h"
#include "sim/level/player_state.h"
#include "sim/loot/enchantments/entity_effects.h"
#include "sim/loot/enchantments/values.h"

// A slot that every enchantment works in, for a stack that is not equipped.
#define ANY_SLOT SC_EQUIPMENT_SLOTS

// A visit to each entry of one effect component, over the enchantments of a stack.
typedef struct visit {
    const char *component;
    sc_item_in_use item;
    // Called with the enchantment's file, and with its level in the situation.
    void (*on_entry)(const sc_loot_context *context, const cJSON *entry, struct visit *self);
    const char *enchanted; // if not NULL, only the entries whose "enchanted" is this are visited
    int index;             // how many entries have been visited
    float value;
    sc_random *random;                 // for value effects
    sc_attribute_modifiers *modifiers; // for attribute effects
} visit;

static void visit_entry(const sc_loot_context *context, const cJSON *entry, visit *self) {
    if (!self->enchanted ||
        sc_names_vanilla(sc_doc_text(&context->doc, entry, "enchanted"), self->enchanted))
        self->on_entry(context, entry, self);
    self->index++;
}

static void visit_enchantment(sc_loot_situation situation, sc_enchantment_instance instance,
                              visit *self) {
    const cJSON *component = sc_effect_component(instance.enchantment, self->component);
    if (!component ||
        (self->item.slot != ANY_SLOT && !(instance.enchantment->slots >> self->item.slot & 1)))
        return;
    situation.enchantment_level = instance.level;
    situation.seed = 0;
    g_auto(sc_loot_run) run;
    sc_loot_context context =
        sc_loot_in_file(sc_loot_start(&run, &situation), instance.enchantment->doc);
    if (!cJSON_IsArray(component))
        visit_entry(&context, component, self);
    for (const cJSON *entry = cJSON_IsArray(component) ? component->child : NULL; entry;
         entry = entry->next)
        visit_entry(&context, entry, self);
}

static void visit_stack(const sc_loot_situation *situation, visit *self) {
    const sc_enchantment_levels *levels = sc_enchantments_of(situation->level, *self->item.stack);
    if (levels && levels->unknown && !self->modifiers)
        sc_note_unsupported(situation->level, sc_pos_at(situation->origin),
                            "the enchantment %s, which no pack defines,", levels->unknown);
    for (size_t i = 0; levels && i < levels->all.count; i++)
        visit_enchantment(*situation, levels->all.items[i], self);
}

static void visit_equipment(const sc_loot_situation *situation, sc_entity *wearer, visit *self) {
    for (sc_equipment_slot slot = 0; wearer && wearer->living && slot < SC_EQUIPMENT_SLOTS;
         slot++) {
        self->item = (sc_item_in_use){sc_equipment(wearer, slot), wearer, slot};
        visit_stack(situation, self);
    }
}

static bool is_required(const sc_loot_context *context, const cJSON *entry) {
    return sc_loot_all_hold(context, sc_json_get(entry, "requirements"));
}

static const cJSON *effect_of(const sc_loot_context *context, const cJSON *entry) {
    return sc_doc_field(&context->doc, entry, "effect");
}

static sc_loot_situation situation_of(sc_entity *entity, const sc_damage_source *source) {
    return (sc_loot_situation){
        .level = entity->level, .origin = entity->pos, .entity = entity, .damage = source};
}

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
static void change_value(const sc_loot_context *context, const cJSON *entry, visit *self) {
    if (is_required(context, entry))
        self->value = sc_apply_value_effect(
            &context->doc, sc_json_get(entry, "type") ? entry : effect_of(context, entry),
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
    visit each = {effect,
                  {&stack, NULL, ANY_SLOT},
                  change_value,
                  .value = value,
                  .random = is_of_entity ? &situation->entity->random : &situation->level->random};
    visit_stack(&with_tool, &each);
    return each.value;
}

static void note_requirements(const sc_loot_context *context, const cJSON *entry, visit *self) {
    if (self->value == 0 && is_required(context, entry))
        self->value = 1;
}

bool sc_is_immune_by_enchantment(sc_entity *victim, sc_damage_source source) {
    sc_loot_situation situation = situation_of(victim, &source);
    visit each = {.component = "damage_immunity", .on_entry = note_requirements};
    visit_equipment(&situation, victim, &each);
    return each.value != 0;
}

float sc_enchantment_protection(sc_entity *victim, sc_damage_source source) {
    sc_loot_situation situation = situation_of(victim, &source);
    visit each = {
        .component = "damage_protection", .on_entry = change_value, .random = &victim->random};
    visit_equipment(&situation, victim, &each);
    return each.value;
}

float sc_enchanted_drop_chance(sc_entity *victim, sc_damage_source source, float chance) {
    sc_loot_situation situation = situation_of(victim, &source);
    visit each = {.component = "equipment_drops",
                  .on_entry = change_value,
                  .enchanted = "victim",
                  .value = chance,
                  .random = &victim->random};
    visit_equipment(&situation, victim, &each);
    each.enchanted = "attacker";
    visit_equipment(&situation, source.attacker, &each);
    return each.value;
}

static void run_after_attack(const sc_loot_context *context, const cJSON *entry, visit *self) {
    static const char *const names[] = {"victim", "attacker", "damaging_entity"};
    const sc_loot_situation *at = context->at;
    sc_entity *const entities[] = {at->entity, at->damage->attacker, at->damage->direct};
    sc_entity *affected = entities[sc_doc_choice(&context->doc, entry, "affected", "entity", names,
                                                 G_N_ELEMENTS(names))];
    if (is_required(context, entry) && affected)
        sc_apply_entity_effect(context, effect_of(context, entry), self->item, affected,
                               affected->pos);
}

// A weapon acts only for a living attacker, unless it is a trident that has been thrown.
void sc_run_post_attack(sc_entity *victim, sc_damage_source source, sc_stack weapon) {
    sc_loot_situation situation = situation_of(victim, &source);
    visit each = {.component = "post_attack", .on_entry = run_after_attack, .enchanted = "victim"};
    visit_equipment(&situation, victim, &each);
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
    visit_stack(&situation, &each);
}

static void run_on_entity(const sc_loot_context *context, const cJSON *entry, visit *self) {
    if (context->at->entity && is_required(context, entry))
        sc_apply_entity_effect(context, effect_of(context, entry), self->item, context->at->entity,
                               context->at->origin);
}

void sc_run_enchantment_effects(const sc_loot_situation *situation, sc_stack *stack,
                                sc_entity *owner, const char *effect) {
    visit_stack(
        situation,
        &(visit){.component = effect, .item = {stack, owner, ANY_SLOT}, .on_entry = run_on_entity});
}

void sc_tick_enchantments(sc_entity *entity) {
    for (sc_equipment_slot slot = 0; slot < SC_EQUIPMENT_SLOTS; slot++) {
        sc_stack *stack = sc_equipment(entity, slot);
        const sc_enchantment_levels *levels = sc_enchantments_of(entity->level, *stack);
        if (!levels || (!levels->ticks && !levels->unknown))
            continue;
        sc_loot_situation situation = situation_of(entity, NULL);
        visit_stack(&situation, &(visit){.component = "tick",
                                         .item = {stack, entity, slot},
                                         .on_entry = run_on_entity});
    }
}

// Returns the bit that says whether the entry is in force, or 0 after an error.
static int32_t active_bit(const sc_loot_context *context, const cJSON *entry, const visit *self) {
    enum { BITS = 31 };
    if (self->index < BITS)
        return 1 << self->index;
    return sc_doc_unsupported(&context->doc, entry,
                              "an item with more than %d location effects is not supported", BITS);
}

static void stop_at_location(const sc_loot_context *context, const cJSON *entry, visit *self) {
    sc_entity *entity = context->at->entity;
    int32_t *active = &entity->living->active_enchantment_effects[self->item.slot];
    int32_t bit = active_bit(context, entry, self);
    if (*active & bit)
        sc_undo_entity_effect(context, effect_of(context, entry), self->item.slot, entity);
    *active &= ~bit;
}

static void run_at_location(const sc_loot_context *outer, const cJSON *entry, visit *self) {
    sc_entity *entity = outer->at->entity;
    int32_t *active = &entity->living->active_enchantment_effects[self->item.slot];
    int32_t bit = active_bit(outer, entry, self);
    sc_loot_situation situation = *outer->at;
    situation.is_enchantment_active = (*active & bit) != 0;
    sc_loot_context context = *outer;
    context.at = &situation;
    if (is_required(&context, entry)) {
        *active |= bit;
        sc_apply_entity_effect(&context, effect_of(&context, entry), self->item, entity,
                               entity->pos);
    } else {
        stop_at_location(&context, entry, self);
    }
}

void sc_run_location_effects(sc_entity *entity, sc_equipment_slot slot) {
    sc_stack *stack = sc_equipment(entity, slot), before = *stack;
    const sc_enchantment_levels *levels = sc_enchantments_of(entity->level, before);
    if (!levels || !levels->follows_location)
        return;
    sc_loot_situation situation = situation_of(entity, NULL);
    visit_stack(&situation, &(visit){.component = "location_changed",
                                     .item = {stack, entity, slot},
                                     .on_entry = run_at_location});
    if (!stack->count)
        sc_stop_location_effects(entity, slot, before);
}

void sc_stop_location_effects(sc_entity *entity, sc_equipment_slot slot, sc_stack stack) {
    if (!entity->living->active_enchantment_effects[slot])
        return;
    sc_loot_situation situation = situation_of(entity, NULL);
    visit_stack(&situation, &(visit){.component = "location_changed",
                                     .item = {&stack, entity, slot},
                                     .on_entry = stop_at_location});
    entity->living->active_enchantment_effects[slot] = 0;
}

static void list_modifier(const sc_loot_context *context, const cJSON *entry, visit *self) {
    sc_attribute_modifier modifier;
    if (sc_read_attribute_effect(context, entry, self->item.slot, &modifier))
        SC_PUSH(*self->modifiers, modifier);
}

void sc_list_enchantment_modifiers(sc_level *level, sc_stack stack, sc_equipment_slot slot,
                                   sc_attribute_modifiers *modifiers) {
    visit_stack(
        &(sc_loot_situation){.level = level},
        &(visit){"attributes", {&stack, NULL, slot}, list_modifier, .modifiers = modifiers});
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
