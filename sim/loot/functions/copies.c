// The loot functions that copy something from the block, an entity, the tool or a storage.
//
// Unverified: they rest on this project's tests alone.
#include "sim/data/identifier.h"
#include "sim/data/nbt_path.h"
#include "sim/level/players.h"
#include "sim/loot/functions/functions.h"
#include "sim/loot/holders.h"

static bool lists_name(const cJSON *names, const char *name) {
    const cJSON *each;
    cJSON_ArrayForEach (each, names) {
        if (cJSON_IsString(each) && sc_names_vanilla(each->valuestring, sc_short_name(name)))
            return true;
    }
    return false;
}

static bool is_named(const cJSON *source, const char *name) {
    return cJSON_IsString(source) && sc_names_vanilla(source->valuestring, name);
}

// The built-in pack leaves the source out, and means the block entity.
static const sc_nbt *components_of_source(const sc_loot_context *context, const cJSON *function) {
    const cJSON *source = sc_json_get(function, "source");
    if (!source || is_named(source, "block_entity"))
        return sc_block_entity_components(context, context->at->block_entity);
    if (is_named(source, "tool"))
        return sc_all_components(context->pool, sc_loot_tool(context), context->arena);
    return sc_entity_components(context, sc_loot_entity(context, source, NULL));
}

static void copy_components(const sc_loot_context *context, const cJSON *function,
                            sc_loot_item *item) {
    const cJSON *include = sc_json_get(function, "include"),
                *exclude = sc_json_get(function, "exclude");
    SC_NBT_EACH (each, components_of_source(context, function)) {
        if ((!include || lists_name(include, each->name)) && !lists_name(exclude, each->name))
            sc_set_loot_component(context, item, sc_short_name(each->name), each);
    }
}

// A source that has no name takes the item's away.
static void copy_name(const sc_loot_context *context, const cJSON *function, sc_loot_item *item) {
    const cJSON *source = sc_doc_field(&context->doc, function, "source");
    if (is_named(source, "block_entity") ? !context->at->block_entity
                                         : !sc_loot_entity(context, source, NULL))
        return;
    const sc_nbt *name =
        sc_nbt_child(components_of_source(context, function), "minecraft:custom_name");
    item->stack = sc_with_component(context->pool, item->stack, "custom_name", name);
}

static void copy_state(const sc_loot_context *context, const cJSON *function, sc_loot_item *item) {
    if (!context->at->state)
        return;
    sc_state state = *context->at->state;
    sc_nbt *properties = sc_edit_component(context, item, "block_state", SC_NBT_COMPOUND);
    for (int i = 0; i < sc_state_info(state)->property_count; i++) {
        const sc_block_property *each = &sc_state_info(state)->properties[i];
        if (lists_name(sc_json_get(function, "properties"), sc_property_names[each->property]))
            sc_nbt_set(
                properties, sc_property_names[each->property],
                sc_nbt_new_text(context->arena, each->values[sc_state_get(state, each->property)]));
    }
    sc_set_loot_component(context, item, "block_state", properties);
}

static sc_nbt *nbt_of_source(const sc_loot_context *context, const cJSON *source) {
    if (sc_json_get(source, "source"))
        return sc_loot_storage(context, source, "source");
    if (cJSON_IsObject(source))
        source = sc_doc_field(&context->doc, source, "target");
    return is_named(source, "block_entity")
               ? sc_loot_block_entity_nbt(context, context->at->block_entity)
               : sc_loot_entity_nbt(context, sc_loot_entity(context, source, NULL));
}

static void copy_path(const sc_loot_context *context, const cJSON *operation, sc_nbt *from,
                      sc_nbt *into) {
    enum { REPLACE, APPEND, MERGE };
    static const char *const names[] = {"replace", "append", "merge"};
    const sc_doc *doc = &context->doc;
    int kind = sc_doc_choice(doc, operation, "op", "operation", names, G_N_ELEMENTS(names));
    const sc_nbt_path_match *values = sc_follow_nbt_path(
        context->arena, sc_doc_text(doc, operation, "source"), from, SC_NBT_END, doc->error);
    const sc_nbt_path_match *targets = sc_follow_nbt_path(
        context->arena, sc_doc_text(doc, operation, "target"), values ? into : NULL,
        kind == APPEND ? SC_NBT_LIST : SC_NBT_COMPOUND, doc->error);
    for (; targets; targets = targets->next) {
        sc_nbt *target = targets->tag;
        for (const sc_nbt_path_match *value = values;
             value && sc_loot_spend(context, operation, sc_nbt_size(value->tag));
             value = value->next) {
            if (kind == REPLACE && !value->next)
                sc_set_nbt_path_matches(context->arena,
                                        &(sc_nbt_path_match){targets->parent, target, NULL},
                                        value->tag, doc->error);
            else if (kind == APPEND && target->type == SC_NBT_LIST &&
                     (!target->first || target->first->type == value->tag->type))
                sc_nbt_append(target, sc_nbt_copy(context->arena, value->tag));
            else if (kind == MERGE && target->type == SC_NBT_COMPOUND &&
                     value->tag->type == SC_NBT_COMPOUND)
                sc_nbt_merge(context->arena, target, value->tag);
        }
    }
}

static void copy_custom_data(const sc_loot_context *context, const cJSON *function,
                             sc_loot_item *item) {
    sc_nbt *from = nbt_of_source(context, sc_doc_field(&context->doc, function, "source"));
    sc_nbt *data = sc_edit_component(context, item, "custom_data", SC_NBT_COMPOUND);
    const cJSON *operations = sc_doc_array(&context->doc, function, "ops"), *operation;
    cJSON_ArrayForEach (operation, operations) {
        copy_path(context, operation, from, data);
    }
    sc_set_loot_component(context, item, "custom_data", data->count ? data : NULL);
}

static void fill_player_head(const sc_loot_context *context, const cJSON *function,
                             sc_loot_item *item) {
    const sc_entity *player = sc_loot_entity(context, function, "entity");
    if (item->stack.item != SC_ITEM_PLAYER_HEAD || !player || !player->player)
        return;
    int64_t uuid[SC_UUID_PARTS];
    for (int i = 0; i < SC_UUID_PARTS; i++)
        uuid[i] = player->uuid[i];
    sc_nbt *profile = sc_nbt_new(context->arena, SC_NBT_COMPOUND);
    sc_nbt_set(profile, "name", sc_nbt_new_text(context->arena, sc_player_name(player)));
    sc_nbt_set(profile, "id",
               sc_nbt_new_array(context->arena, SC_NBT_INT_ARRAY, uuid, SC_UUID_PARTS));
    sc_set_loot_component(context, item, "profile", profile);
}

const sc_loot_function sc_copy_functions[] = {{"copy_components", copy_components},
                                              {"copy_name", copy_name},
                                              {"copy_state", copy_state},
                                              {"copy_custom_data", copy_custom_data},
                                              {"fill_player_head", fill_player_head},
                                              {NULL, NULL}};
