// Unverified: no capture of the game checks this effect.
#include "sim/explosion/enchanted_explosion.h"

#include "sim/data/identifier.h"
#include "sim/explosion/explosion.h"
#include "sim/loot/context.h"
#include "sim/loot/enchantments/values.h"

static void read_interaction(sc_level *level, const sc_doc *doc, const cJSON *effect,
                             sc_explosion *explosion) {
    static const char *const names[] = {"none", "trigger", "block", "mob", "tnt"};
    int kind = sc_doc_choice(doc, effect, "block_interaction", "block interaction", names,
                             G_N_ELEMENTS(names));
    sc_set_interaction(level, explosion, (sc_explosion_interaction)kind);
}

void sc_explode_by_enchantment(sc_level *level, const sc_doc *doc, const cJSON *effect,
                               sc_entity *user, sc_vec pos, int32_t enchantment_level) {
    const cJSON *type = sc_json_get(effect, "damage_type"),
                *immune = sc_json_get(effect, "immune_blocks");
    sc_block_set immune_blocks =
        immune ? sc_doc_block_set(level->server->packs, doc, immune) : (sc_block_set){0};
    sc_explosion explosion = {
        .center = sc_json_get(effect, "offset")
                      ? sc_vec_add(pos, sc_doc_vector(doc, effect, "offset"))
                      : pos,
        .radius = fmaxf(sc_level_based_value(doc, effect, "radius", enchantment_level), 0),
        .makes_fire = sc_doc_flag(doc, effect, "create_fire"),
        .source = sc_doc_flag(doc, effect, "attribute_to_user") ? user : NULL,
        .deals_no_damage = !type,
        .has_own_knockback = sc_json_get(effect, "knockback_multiplier") != NULL,
        .immune_blocks = immune ? &immune_blocks : NULL};
    if (explosion.has_own_knockback)
        explosion.knockback =
            sc_level_based_value(doc, effect, "knockback_multiplier", enchantment_level);
    if (type)
        explosion.damage = (sc_damage_source){.type = sc_short_name(sc_doc_text(doc, type, NULL)),
                                              .direct = explosion.source,
                                              .attacker = explosion.source,
                                              .pos = explosion.source ? NULL : &pos};
    read_interaction(level, doc, effect, &explosion);
    if (!sc_failed(doc->error))
        sc_explode(level, explosion);
}
