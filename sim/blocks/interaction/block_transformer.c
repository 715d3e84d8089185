// Unverified: no capture of the game checks block transformers. The evidence is the packs' data and
// this project's tests.
#include "sim/blocks/interaction/block_transformer.h"

#include "sim/item/components.h"
#include "sim/loot/rolls.h"

const char *sc_block_transformer_of(const sc_level *level, sc_stack stack) {
    if (!sc_view_has_change(&level->view, SC_BLOCK_TRANSFORMERS))
        return NULL;
    const sc_nbt *id = sc_component(&level->server->components, stack, "block_transformer");
    return id && id->type == SC_NBT_STRING ? id->text : NULL;
}

static bool is_on_by_default(const sc_doc *doc, const cJSON *rule, const char *key) {
    return !sc_json_get(rule, key) || sc_doc_bool(doc, rule, key);
}

static bool allows_face(const sc_doc *doc, const cJSON *rule, sc_direction face) {
    const cJSON *faces = sc_json_get(rule, "disallowed_faces"), *each;
    cJSON_ArrayForEach (each, faces) {
        if (sc_doc_choice(doc, each, NULL, "direction", sc_direction_names, SC_DIRECTIONS) ==
            (int)face)
            return false;
    }
    return true;
}

static void drop_loot(sc_level *level, const sc_click *click, const sc_doc *doc,
                      const cJSON *rule) {
    static const char *const strategies[] = {"from_middle", "clicked_face"};
    bool is_from_face = sc_json_get(rule, "drop_strategy") &&
                        sc_doc_choice(doc, rule, "drop_strategy", "drop strategy", strategies, 2);
    sc_state state = sc_get_block(level, click->pos);
    sc_loot_situation situation = {.level = level,
                                   .origin = sc_centre_of(click->pos),
                                   .interacting = click->player,
                                   .tool = sc_held_stack(click),
                                   .state = &state};
    SC_AUTO sc_stacks loot = {0};
    sc_roll_loot_field(&situation, doc, sc_json_get(rule, "loot"), &loot);
    for (size_t i = 0; i < loot.count; i++) {
        if (is_from_face)
            sc_pop_item_from_face(level, click->pos, click->face, loot.items[i]);
        else
            sc_pop_item(level, click->pos, loot.items[i]);
    }
}

// The other half of a copper chest follows through its shape update, whatever "transform_type"
// says.
static bool apply_rule(sc_level *level, const sc_click *click, const sc_doc *doc,
                       const cJSON *rule) {
    const cJSON *provider = sc_doc_field(doc, rule, "block_state_provider");
    sc_state state;
    if (!provider || !allows_face(doc, rule, click->face) ||
        !level->host.provide_state(level->host.context, level, doc, provider, click->pos, &level->random, &state))
        return false;
    if (is_on_by_default(doc, rule, "update_from_neighbors"))
        state = sc_update_from_neighbour_shapes(level, click->pos, state);
    if (sc_json_get(rule, "loot"))
        drop_loot(level, click, doc, rule);
    sc_set_block(level, click->pos, state, SC_UPDATE_NEIGHBOURS);
    return true;
}

// An item that does not stack would lose durability instead of being used up.
bool sc_transform_block(sc_level *level, const sc_click *click, const char *id) {
    sc_error error = {0};
    sc_doc doc;
    const cJSON *rule = NULL;
    if (sc_packs_read(level->server->packs, "block_transformer", id, &doc, &error) &&
        sc_doc_array(&doc, doc.root, NULL))
        rule = doc.root->child;
    while (rule && !apply_rule(level, click, &doc, rule))
        rule = sc_failed(&error) ? NULL : rule->next;
    bool is_used_up = rule && sc_max_stack_size(*sc_held_stack(click)) > 1 &&
                      is_on_by_default(&doc, rule, "consume_on_use");
    sc_level_record_error(level, click->pos, &error);
    return is_used_up;
}
