// Unverified: the vanilla packs have no slot source, so no capture checks one.
#include "sim/loot/slots.h"

#include "sim/data/identifier.h"
#include "sim/item/components.h"
#include "sim/level/block_entities.h"
#include "sim/level/entity_states.h"
#include "sim/level/living/equipment.h"
#include "sim/level/player_state.h"
#include "sim/loot/holders.h"
#include "sim/loot/predicates/predicates.h"

// Where a row of slots is kept. The last three are lists in an entity's NBT.
typedef enum { CONTAINER, CONTENTS, EQUIPMENT, ENDER_CHEST, HORSE, MOB } slot_owner;

// Slots that are named by a prefix and a number or a *, or by one whole name.
typedef struct {
    const char *name;
    slot_owner owner;
    int first, count;
} slot_range;

static const slot_range numbered_ranges[] = {
    {"container.", CONTAINER, 0, 54}, {"hotbar.", CONTAINER, 0, 9},
    {"inventory.", CONTAINER, 9, 27}, {"enderchest.", ENDER_CHEST, 0, 27},
    {"horse.", HORSE, 0, 15},         {"villager.", MOB, 0, 8},
    {"mob.inventory.", MOB, 0, 8}};

// "armor.*" runs downward from the head, and then has the body.
static const slot_range named_ranges[] = {{"contents", CONTENTS, 0, 1},
                                          {"weapon", EQUIPMENT, SC_MAINHAND, 1},
                                          {"weapon.mainhand", EQUIPMENT, SC_MAINHAND, 1},
                                          {"weapon.offhand", EQUIPMENT, SC_OFFHAND, 1},
                                          {"weapon.*", EQUIPMENT, SC_MAINHAND, 2},
                                          {"armor.head", EQUIPMENT, SC_HEAD, 1},
                                          {"armor.chest", EQUIPMENT, SC_CHEST, 1},
                                          {"armor.legs", EQUIPMENT, SC_LEGS, 1},
                                          {"armor.feet", EQUIPMENT, SC_FEET, 1},
                                          {"armor.body", EQUIPMENT, SC_BODY, 1},
                                          {"armor.*", EQUIPMENT, SC_HEAD, -4},
                                          {"saddle", EQUIPMENT, SC_SADDLE, 1}};

static slot_range read_range(const sc_loot_context *context, const cJSON *node, const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(named_ranges); i++)
        if (g_str_equal(name, named_ranges[i].name))
            return named_ranges[i];
    for (size_t i = 0; i < G_N_ELEMENTS(numbered_ranges); i++) {
        slot_range range = numbered_ranges[i];
        if (!g_str_has_prefix(name, range.name))
            continue;
        const char *rest = name + strlen(range.name);
        gint64 index;
        if (g_str_equal(rest, "*"))
            return range;
        if (g_ascii_string_to_signed(rest, 10, 0, range.count - 1, &index, NULL))
            return (slot_range){name, range.owner, range.first + (int)index, 1};
    }
    sc_doc_unsupported(&context->doc, node, "the slot %s is not supported", name);
    return (slot_range){0};
}

static void list_row(const sc_stack *slots, int size, slot_range range, sc_stacks *stacks) {
    for (int slot = range.first; slot < MIN(range.first + range.count, size); slot++)
        SC_PUSH(*stacks, slots[slot]);
}

static void list_equipment(const sc_entity *entity, slot_range range, sc_stacks *stacks) {
    for (int i = 0; i < abs(range.count); i++)
        SC_PUSH(*stacks, *sc_equipment(entity, range.first + (range.count < 0 ? -i : i)));
    if (range.count < 0)
        SC_PUSH(*stacks, *sc_equipment(entity, SC_BODY));
}

static void list_saved(const sc_loot_context *context, sc_entity *entity, slot_range range,
                       sc_stacks *stacks) {
    static const char *const keys[] = {
        [ENDER_CHEST] = "EnderItems", [HORSE] = "Items", [MOB] = "Inventory"};
    const sc_nbt *saved = sc_loot_entity_nbt(context, entity);
    if (range.owner == CONTENTS) {
        const sc_nbt *item = sc_nbt_child(saved, sc_nbt_child(saved, "Item") ? "Item" : "item");
        if (item)
            SC_PUSH(*stacks, sc_stack_from_nbt(context->pool, item, context->doc.error));
        return;
    }
    const sc_nbt *list = sc_nbt_get(saved, keys[range.owner], SC_NBT_LIST);
    sc_stack slots[SC_MAX_SLOTS] = {0};
    int64_t next = 0;
    SC_NBT_EACH (item, list) {
        int64_t slot = sc_nbt_integer(item, "Slot", next++);
        if (slot >= 0 && slot < SC_MAX_SLOTS)
            slots[slot] = sc_stack_from_nbt(context->pool, item, context->doc.error);
    }
    bool has_row = range.owner == ENDER_CHEST ? entity->player != NULL
                                              : list && entity->living && !entity->player;
    list_row(slots, has_row ? SC_MAX_SLOTS : 0, range, stacks);
}

void sc_list_entity_slots(const sc_loot_context *context, const cJSON *node, const char *name,
                          sc_entity *entity, sc_stacks *stacks) {
    slot_range range = read_range(context, node, name);
    int size = context->level->rules.entity_slot_count(entity);
    if (range.owner == EQUIPMENT) {
        if (entity->living)
            list_equipment(entity, range, stacks);
    } else if (range.owner <= CONTENTS && entity->player) {
        list_row(entity->player->inventory.slots, SC_STORAGE_SLOTS, range, stacks);
    } else if (range.owner <= CONTENTS && size) {
        list_row(sc_as_vehicle(entity)->slots, size, range, stacks);
    } else if (range.owner != CONTAINER) {
        list_saved(context, entity, range, stacks);
    }
}

const char *sc_read_contents_component(const sc_loot_context *context, const cJSON *object) {
    static const char *const names[] = {"container", "bundle_contents", "charged_projectiles"};
    return names[sc_doc_choice(&context->doc, object, "component", "component that holds items",
                               names, G_N_ELEMENTS(names))];
}

void sc_list_contents(const sc_loot_context *context, const sc_nbt *component, sc_stacks *stacks) {
    size_t first = stacks->count;
    SC_NBT_EACH (entry, component) {
        if (!sc_loot_spend(context, NULL, sc_nbt_size(entry)))
            return;
        const sc_nbt *item = sc_nbt_child(entry, "item");
        int64_t slot = sc_nbt_integer(entry, "slot", 0);
        size_t index = item ? first + (size_t)CLAMP(slot, 0, UINT8_MAX) : stacks->count;
        while (stacks->count <= index)
            SC_PUSH(*stacks, (sc_stack){0});
        stacks->items[index] =
            sc_stack_from_nbt(context->pool, item ? item : entry, context->doc.error);
    }
}

// The source "container" is the block entity if there is one, and otherwise "this".
static void list_slot_range(const sc_loot_context *context, const cJSON *source,
                            sc_stacks *stacks) {
    const char *name = sc_doc_text(&context->doc, source, "slots");
    const char *owner = cJSON_GetStringValue(sc_json_get(source, "source"));
    bool is_container = !owner || sc_names_vanilla(owner, "container");
    const sc_block_entity *block = context->at->block_entity;
    if (is_container ? block != NULL : sc_names_vanilla(owner, "block_entity")) {
        slot_range range = read_range(context, source, name);
        if (block && range.owner <= CONTENTS)
            list_row(block->slots, context->level->rules.block_slot_count(block->state), range,
                     stacks);
        return;
    }
    sc_entity *entity =
        is_container ? context->at->entity : sc_loot_entity(context, source, "source");
    if (entity)
        sc_list_entity_slots(context, source, name, entity, stacks);
}

static bool list_source(const sc_loot_context *context, const cJSON *source, void *data) {
    enum { EMPTY, GROUP, RANGE, INSIDE, FILTERED, LIMITED };
    static const char *const kinds[] = {"empty",    "group",    "slot_range",
                                        "contents", "filtered", "limit_slots"};
    const sc_doc *doc = &context->doc;
    sc_stacks *stacks = data;
    int kind = sc_loot_read_kind(context, source, "type", kinds, G_N_ELEMENTS(kinds));
    SC_AUTO sc_stacks given = {0};
    if (kind == GROUP)
        sc_list_slot_source(context, sc_doc_field(doc, source, "terms"), &given);
    else if (kind == RANGE)
        list_slot_range(context, source, &given);
    else if (kind > RANGE)
        sc_list_slot_source(context, sc_doc_field(doc, source, "slot_source"), &given);
    size_t limit =
        kind == LIMITED ? (size_t)sc_doc_int(doc, source, "limit", 1, INT32_MAX) : SIZE_MAX;
    for (size_t i = 0; i < MIN(given.count, limit) && sc_loot_spend(context, source, 1); i++) {
        sc_stack stack = given.items[i];
        if (kind == INSIDE)
            sc_list_contents(
                context,
                sc_component(context->pool, stack, sc_read_contents_component(context, source)),
                stacks);
        else if (kind != FILTERED ||
                 sc_item_matches(context, sc_doc_field(doc, source, "item_filter"), stack))
            SC_PUSH(*stacks, stack);
    }
    return true;
}

void sc_list_slot_source(const sc_loot_context *context, const cJSON *source, sc_stacks *stacks) {
    sc_loot_each(context, "slot_source", source, list_source, stacks);
}
