// Unverified: no capture of the game checks block transformers. The evidence is the packs' data and
// this project's tests.
#include "sim/blocks/interaction/block_transformer.h"

#include "sim/blocks/interaction/tools.h"
#include "sim/data/identifier.h"
#include "sim/item/components.h"
#include "sim/loot/rolls.h"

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

// An item that stacks is used up, and any other is worn down.
static void pay(sc_level *level, const sc_click *click, const sc_doc *doc, const cJSON *rule) {
    if (sc_max_stack_size(*sc_held_stack(click)) > 1) {
        if (is_on_by_default(doc, rule, "consume_on_use"))
            sc_use_up_held(click);
    } else if (sc_json_get(rule, "item_damage_per_use")) {
        sc_wear_held(level, click, sc_doc_int(doc, rule, "item_damage_per_use", 0, INT32_MAX));
    }
}

static void announce(sc_level *level, const sc_click *click, const sc_doc *doc, const cJSON *rule,
                     sc_state old, sc_state made) {
    static const char *const particles[] = {"none", "scrape", "wax_on", "wax_off"};
    static const int32_t events[] = {0, SC_EVENT_SCRAPE, SC_EVENT_WAX_ON, SC_EVENT_WAX_OFF};
    static const char *const types[] = {"single_block", "copper_chest"};
    const cJSON *sound = sc_json_get(rule, "sound");
    const char *name = "intentionally_empty";
    if (sound)
        name = sc_doc_text(doc, sound, cJSON_IsString(sound) ? NULL : "sound_id");
    sc_block_sound(level, click->pos, click->player, sc_short_name(name), 1, 1);
    int particle = sc_json_get(rule, "particle")
                       ? sc_doc_choice(doc, rule, "particle", "particle", particles, 4)
                       : 0;
    int32_t event = events[MAX(particle, 0)];
    if (event)
        sc_level_event(level, click->pos, click->player, event, 0);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, click->pos, click->player, made);
    if (sc_json_get(rule, "transform_type") &&
        sc_doc_choice(doc, rule, "transform_type", "transform type", types, 2) == 1)
        sc_announce_other_half(level, click, old, event);
}

// The other half of a copper chest follows through its shape update, whatever "transform_type"
// says.
static bool apply_rule(sc_level *level, const sc_click *click, const sc_doc *doc,
                       const cJSON *rule) {
    const cJSON *provider = sc_doc_field(doc, rule, "block_state_provider");
    sc_state state;
    if (!provider || !allows_face(doc, rule, click->face) ||
        !level->host.provide_state(level->host.context, level, doc, provider, click->pos,
                                   &level->random, &state))
        return false;
    if (is_on_by_default(doc, rule, "update_from_neighbors"))
        state = sc_update_from_neighbour_shapes(level, click->pos, state);
    sc_state old = sc_get_block(level, click->pos);
    if (sc_json_get(rule, "loot"))
        drop_loot(level, click, doc, rule);
    pay(level, click, doc, rule);
    sc_set_block(level, click->pos, state, SC_UPDATE_NEIGHBOURS);
    announce(level, click, doc, rule, old, state);
    return true;
}

bool sc_transform_block(sc_level *level, const sc_click *click) {
    const sc_nbt *id =
        sc_component(&level->server->components, *sc_held_stack(click), "block_transformer");
    if (!id || id->type != SC_NBT_STRING || sc_means_to_block(level, click))
        return false;
    sc_error error = {0};
    sc_doc doc;
    const cJSON *rule = NULL;
    if (sc_packs_read(level->server->packs, "block_transformer", id->text, &doc, &error) &&
        sc_doc_array(&doc, doc.root, NULL))
        rule = doc.root->child;
    while (rule && !apply_rule(level, click, &doc, rule))
        rule = sc_failed(&error) ? NULL : rule->next;
    sc_level_record_error(level, click->pos, &error);
    return rule != NULL;
}
