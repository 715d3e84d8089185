// Unverified: no capture of the game checks these components.
#include "sim/loot/holders.h"

#include "sim/data/identifier.h"
#include "sim/data/json_nbt.h"
#include "sim/data/snbt.h"
#include "sim/item/components.h"
#include "sim/level/block_entities.h"
#include "sim/level/entity_nbt.h"

// A pack's NBT may be no deeper than this, so that a stack that holds it can still be saved.
enum { MAX_NBT_DEPTH = 24 };

static sc_nbt *counted(const sc_loot_context *context, sc_nbt *tag) {
    return sc_loot_spend(context, NULL, sc_nbt_size(tag)) ? tag : NULL;
}

sc_nbt *sc_loot_entity_nbt(const sc_loot_context *context, sc_entity *entity) {
    if (!entity || sc_failed(context->doc.error))
        return NULL;
    return counted(context, sc_entity_save(entity->level, entity, context->arena, false));
}

sc_nbt *sc_loot_block_entity_nbt(const sc_loot_context *context, sc_block_entity *entity) {
    if (!entity || sc_failed(context->doc.error))
        return NULL;
    return counted(context, sc_block_entity_save(context->level, entity, context->arena, false));
}

#define DYES                                                                                       \
    "white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown "     \
    "green red black"

// A component of one type of entity, and the field that holds it. If the field is a number, the
// byte at `shift` picks one of the `names`. If it is absent, the value is the first of them. An
// empty name means that the entity lacks the component.
typedef struct {
    sc_entity_type type;
    const char *component, *field, *names;
    int shift;
} variant_field;

static const variant_field variant_fields[] = {
    {SC_ENTITY_AXOLOTL, "axolotl/variant", "Variant", "lucy wild gold cyan blue", 0},
    {SC_ENTITY_CAT, "cat/collar", "CollarColor", DYES, 0},
    {SC_ENTITY_CAT, "cat/sound_variant", "sound_variant", "minecraft:classic", 0},
    {SC_ENTITY_CAT, "cat/variant", "variant", "minecraft:black", 0},
    {SC_ENTITY_CHICKEN, "chicken/sound_variant", "sound_variant", "minecraft:classic", 0},
    {SC_ENTITY_CHICKEN, "chicken/variant", "variant", "minecraft:temperate", 0},
    {SC_ENTITY_COW, "cow/sound_variant", "sound_variant", "minecraft:classic", 0},
    {SC_ENTITY_COW, "cow/variant", "variant", "minecraft:temperate", 0},
    {SC_ENTITY_CUSHION, "cushion/color", "color", "white", 0},
    {SC_ENTITY_FOX, "fox/variant", "Type", "red", 0},
    {SC_ENTITY_FROG, "frog/variant", "variant", "minecraft:temperate", 0},
    {SC_ENTITY_HORSE, "horse/variant", "Variant",
     "white creamy chestnut brown black gray dark_brown", 0},
    {SC_ENTITY_LLAMA, "llama/variant", "Variant", "creamy white brown gray", 0},
    {SC_ENTITY_TRADER_LLAMA, "llama/variant", "Variant", "creamy white brown gray", 0},
    {SC_ENTITY_MOOSHROOM, "mooshroom/variant", "Type", "red", 0},
    {SC_ENTITY_PAINTING, "painting/variant", "variant", "minecraft:kebab", 0},
    {SC_ENTITY_PARROT, "parrot/variant", "Variant", "red_blue blue green yellow_blue gray", 0},
    {SC_ENTITY_PIG, "pig/sound_variant", "sound_variant", "minecraft:classic", 0},
    {SC_ENTITY_PIG, "pig/variant", "variant", "minecraft:temperate", 0},
    {SC_ENTITY_RABBIT, "rabbit/variant", "RabbitType",
     "brown white black white_splotched gold salt evil", 0},
    {SC_ENTITY_SALMON, "salmon/size", "type", "medium", 0},
    {SC_ENTITY_SHEEP, "sheep/color", "Color", DYES, 0},
    {SC_ENTITY_SHULKER, "shulker/color", "Color", DYES " ", 0},
    {SC_ENTITY_TROPICAL_FISH, "tropical_fish/base_color", "Variant", DYES, 16},
    {SC_ENTITY_TROPICAL_FISH, "tropical_fish/pattern_color", "Variant", DYES, 24},
    {SC_ENTITY_TROPICAL_FISH, "tropical_fish/pattern", "Variant",
     "kob sunstreak snooper dasher brinely spotty flopper stripey glitter blockfish betty clayfish",
     8},
    {SC_ENTITY_VILLAGER, "villager/variant", "VillagerData", "minecraft:plains", 0},
    {SC_ENTITY_ZOMBIE_VILLAGER, "villager/variant", "VillagerData", "minecraft:plains", 0},
    {SC_ENTITY_WOLF, "wolf/collar", "CollarColor", DYES, 0},
    {SC_ENTITY_WOLF, "wolf/sound_variant", "sound_variant", "minecraft:classic", 0},
    {SC_ENTITY_WOLF, "wolf/variant", "variant", "minecraft:pale", 0},
    {SC_ENTITY_ZOMBIE_NAUTILUS, "zombie_nautilus/variant", "variant", "minecraft:temperate", 0},
};

static const char *variant_of(sc_arena *arena, const variant_field *row, const sc_nbt *saved) {
    enum { SMALL_FISH_PATTERNS = 6, PATTERN_SHIFT = 8 };
    const sc_nbt *field = sc_nbt_child(saved, row->field);
    if (field && field->type == SC_NBT_COMPOUND)
        field = sc_nbt_child(field, "type");
    if (field && field->type == SC_NBT_STRING)
        return field->text;
    uint32_t number = (uint32_t)sc_nbt_integer(saved, row->field, 0);
    guint index = number >> row->shift & UINT8_MAX;
    // The lowest bit says that a tropical fish is large, and so has one of the later patterns.
    if (row->shift == PATTERN_SHIFT)
        index += (number & 1) * SMALL_FISH_PATTERNS;
    // A number past the end, such as the killer bunny's 99, has the last name.
    g_auto(GStrv) names = g_strsplit(row->names, " ", -1);
    return sc_arena_text(arena, names[MIN(index, g_strv_length(names) - 1)]);
}

static void set_component(const sc_loot_context *context, sc_nbt *all, const char *name,
                          const sc_nbt *value) {
    if (value)
        sc_nbt_set(all, sc_keep_identifier(context->arena, name),
                   sc_nbt_copy(context->arena, value));
}

sc_nbt *sc_entity_components(const sc_loot_context *context, sc_entity *entity) {
    sc_nbt *all = sc_nbt_new(context->arena, SC_NBT_COMPOUND);
    const sc_nbt *saved = sc_loot_entity_nbt(context, entity);
    set_component(context, all, "custom_name", sc_nbt_child(saved, "CustomName"));
    const sc_nbt *data = sc_nbt_child(saved, "data");
    set_component(context, all, "custom_data",
                  data ? data : sc_nbt_new(context->arena, SC_NBT_COMPOUND));
    // A mannequin and a cloud save these components under their own names.
    static const char *const unchanged[] = {"profile", "potion_contents", "potion_duration_scale"};
    for (size_t i = 0; i < G_N_ELEMENTS(unchanged); i++)
        set_component(context, all, unchanged[i], sc_nbt_child(saved, unchanged[i]));
    if (entity->type == SC_ENTITY_SULFUR_CUBE)
        set_component(context, all, "sulfur_cube_content",
                      sc_nbt_child(sc_nbt_child(saved, "equipment"), "body"));
    for (size_t i = 0; saved && i < G_N_ELEMENTS(variant_fields); i++) {
        const variant_field *row = &variant_fields[i];
        const char *name = row->type == entity->type ? variant_of(context->arena, row, saved) : "";
        if (*name)
            set_component(context, all, row->component, sc_nbt_new_text(context->arena, name));
    }
    return all;
}

// Returns the field with a variant's name put in, or NULL if there is no such name.
static sc_nbt *with_variant(sc_arena *arena, const variant_field *row, const sc_nbt *old,
                            const char *name) {
    enum { SMALL_FISH_PATTERNS = 6, PATTERN_SHIFT = 8, KILLER_BUNNY = 99 };
    if (!strchr(row->names, ' ')) {
        sc_nbt *text = sc_nbt_new_text(
            arena, strchr(row->names, ':') ? sc_keep_identifier(arena, name) : name);
        if (!old || old->type != SC_NBT_COMPOUND)
            return text;
        sc_nbt *data = sc_nbt_copy(arena, old);
        sc_nbt_set(data, "type", text);
        return data;
    }
    g_auto(GStrv) names = g_strsplit(row->names, " ", -1);
    uint32_t index = 0, number = sc_nbt_is_number(old) ? (uint32_t)old->integer : 0;
    while (names[index] && strcmp(names[index], name) != 0)
        index++;
    if (!names[index])
        return NULL;
    if (row->shift == PATTERN_SHIFT) {
        number = (number & ~1U) | index / SMALL_FISH_PATTERNS;
        index %= SMALL_FISH_PATTERNS;
    }
    if (row->type == SC_ENTITY_RABBIT && !names[index + 1])
        index = KILLER_BUNNY;
    number = (number & ~((uint32_t)UINT8_MAX << row->shift)) | index << row->shift;
    return sc_nbt_new_integer(arena, sc_nbt_is_number(old) ? old->type : SC_NBT_INT, number);
}

bool sc_put_entity_components(const sc_component_pool *pool, sc_stack stack, sc_entity_type type,
                              sc_nbt *saved, sc_arena *arena) {
    const sc_nbt *name = sc_stack_component(pool, stack, "custom_name"),
                 *data = sc_stack_component(pool, stack, "custom_data");
    bool has_changed = name || data;
    if (name)
        sc_nbt_set(saved, "CustomName", sc_nbt_copy(arena, name));
    if (data)
        sc_nbt_set(saved, "data", sc_nbt_copy(arena, data));
    for (size_t i = 0; i < G_N_ELEMENTS(variant_fields); i++) {
        const variant_field *row = &variant_fields[i];
        const sc_nbt *value =
            row->type == type ? sc_stack_component(pool, stack, row->component) : NULL;
        if (!value || value->type != SC_NBT_STRING)
            continue;
        sc_nbt *field = with_variant(arena, row, sc_nbt_child(saved, row->field), value->text);
        if (field)
            sc_nbt_set(saved, row->field, field);
        has_changed = true;
    }
    return has_changed;
}

static const sc_nbt *container_loot(sc_arena *arena, const sc_nbt *saved) {
    const char *table = sc_nbt_text(saved, "LootTable", NULL);
    int64_t seed = sc_nbt_integer(saved, "LootTableSeed", 0);
    if (!table)
        return NULL;
    sc_nbt *loot = sc_nbt_new(arena, SC_NBT_COMPOUND);
    sc_nbt_set(loot, "loot_table", sc_nbt_new_text(arena, table));
    if (seed)
        sc_nbt_set(loot, "seed", sc_nbt_new_integer(arena, SC_NBT_LONG, seed));
    return loot;
}

sc_nbt *sc_block_entity_components(const sc_loot_context *context, sc_block_entity *entity) {
    // Each row is a field of a block entity, and the component that it becomes.
    static const char *const renamed[][2] = {
        {"CustomName", "custom_name"},   {"custom_name", "custom_name"},          {"lock", "lock"},
        {"patterns", "banner_patterns"}, {"sherds", "pot_decorations"},           {"bees", "bees"},
        {"profile", "profile"},          {"note_block_sound", "note_block_sound"}};
    sc_nbt *all = sc_nbt_new(context->arena, SC_NBT_COMPOUND);
    const sc_nbt *saved = sc_loot_block_entity_nbt(context, entity);
    if (!saved)
        return all;
    SC_NBT_EACH (each, sc_nbt_get(saved, "components", SC_NBT_COMPOUND)) {
        set_component(context, all, each->name, each);
    }
    if (context->level->rules.block_slot_count(entity->state))
        set_component(context, all, "container",
                      sc_contents_to_nbt(context->pool, entity->slots, context->arena));
    set_component(context, all, "container_loot", container_loot(context->arena, saved));
    for (size_t i = 0; i < G_N_ELEMENTS(renamed); i++)
        set_component(context, all, renamed[i][1], sc_nbt_child(saved, renamed[i][0]));
    return all;
}

// The sides are a list of ids, in which a missing one is a brick. Later they are stacks under these
// names, and a missing one gives nothing.
//
// Unverified: a recording shows only that the left side drops before the back.
static void list_sherds(const sc_loot_context *context, const sc_nbt *sherds, sc_stacks *stacks) {
    static const char *const sides[] = {"left", "back", "front", "right"};
    const sc_nbt *plain =
        sc_component(context->pool, sc_stack_of(SC_ITEM_DECORATED_POT, 1), "pot_decorations");
    const sc_nbt *next = sherds && sherds->type == SC_NBT_LIST ? sherds->first : NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        const sc_nbt *side = next ? next : sc_nbt_child(sherds, sides[i]);
        next = next ? next->next : NULL;
        if (!side && plain->type == SC_NBT_COMPOUND)
            continue;
        sc_stack stack = sc_stack_of(SC_ITEM_BRICK, 1);
        if (side && side->type == SC_NBT_COMPOUND)
            stack = sc_stack_from_nbt(context->pool, side, context->doc.error);
        else if (side && side->type == SC_NBT_STRING && sc_item_find(side->text) >= 0)
            stack = sc_stack_of((sc_item)sc_item_find(side->text), 1);
        SC_PUSH(*stacks, stack);
    }
}

void sc_list_dynamic_drops(const sc_loot_context *context, const char *name, sc_stacks *stacks) {
    sc_block_entity *entity = context->at->block_entity;
    if (!entity)
        return;
    if (sc_names_vanilla(name, "sherds") && sc_state_is(entity->state, SC_BLOCK_DECORATED_POT))
        list_sherds(context, sc_nbt_child(sc_loot_block_entity_nbt(context, entity), "sherds"),
                    stacks);
    if (!sc_names_vanilla(name, "contents") ||
        !sc_tagged(&context->level->view, SC_TAG_SHULKER_BOXES, entity->state))
        return;
    for (int slot = 0; slot < SC_MAX_SLOTS; slot++)
        SC_PUSH(*stacks, entity->slots[slot]);
}

static bool can_be_saved(const sc_nbt *tag, int depth_left) {
    if (sc_modified_utf8_length(tag->name) > SC_MAX_NBT_TEXT_BYTES ||
        (tag->type == SC_NBT_STRING && sc_modified_utf8_length(tag->text) > SC_MAX_NBT_TEXT_BYTES))
        return false;
    SC_NBT_EACH (child, tag) {
        if (depth_left == 0 || !can_be_saved(child, depth_left - 1))
            return false;
    }
    return true;
}

static sc_nbt *checked(const sc_loot_context *context, const cJSON *field, sc_nbt *tag) {
    if (tag && !can_be_saved(tag, MAX_NBT_DEPTH))
        sc_doc_fail(&context->doc, field, "this is too long or too deeply nested to be NBT");
    return counted(context, tag);
}

sc_nbt *sc_loot_read_component(const sc_loot_context *context, const cJSON *value) {
    if (!value || sc_failed(context->doc.error))
        return NULL;
    return checked(context, value, sc_nbt_of_json(context->arena, value));
}

// Where no codec says what type a number has, the game gives it the narrowest that holds it.
static void narrow_numbers(sc_arena *arena, sc_nbt *tag, const cJSON *json) {
    if (cJSON_IsNumber(json) && sc_nbt_is_number(tag)) {
        sc_nbt_type type = SC_NBT_BYTE;
        while (type < SC_NBT_DOUBLE && sc_nbt_number(sc_nbt_new_number(
                                           arena, type, json->valuedouble)) != json->valuedouble)
            type++;
        tag->integer = sc_nbt_new_number(arena, type, json->valuedouble)->integer;
        tag->type = type;
    }
    for (const cJSON *child = cJSON_IsObject(json) ? json->child : NULL; child; child = child->next)
        if (sc_nbt_child(tag, child->string))
            narrow_numbers(arena, sc_nbt_child_to_edit(tag, child->string), child);
}

sc_nbt *sc_loot_read_nbt(const sc_loot_context *context, const cJSON *field) {
    sc_nbt *tag = NULL;
    if (cJSON_IsString(field)) {
        const char *text = field->valuestring;
        sc_error cause = {0};
        tag = checked(context, field, sc_snbt_read(context->arena, &text, &cause));
    } else if ((tag = sc_loot_read_component(context, field))) {
        narrow_numbers(context->arena, tag, field);
    }
    if (tag && tag->type == SC_NBT_COMPOUND)
        return tag;
    sc_doc_fail(&context->doc, field, "expected an object, or SNBT in braces");
    return sc_nbt_new(context->arena, SC_NBT_COMPOUND);
}
