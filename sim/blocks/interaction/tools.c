// Stripping, scraping and waxing find the new block by its name, so they need no table of pairs.
//
// Unverified: no capture of the game checks the use of tools. The evidence is this project's tests
// alone.
#include "sim/blocks/interaction/tools.h"

#include "sim/blocks/fire/fire.h"
#include "sim/blocks/growth/growth.h"
#include "sim/blocks/interaction/block_transformer.h"
#include "sim/item/tool.h"

// Returns the block whose name has the prefix `to` in place of `from`, with the same properties, or
// air if there is none.
static sc_state renamed(sc_state state, const char *from, const char *to) {
    const char *name = sc_state_info(state)->name;
    if (!g_str_has_prefix(name, from))
        return SC_AIR;
    const char *rest = name + strlen(from);
    // Only a fresh copper block has "block" in its name.
    g_autofree char *wanted =
        g_strconcat(to, strcmp(rest, "copper") == 0 && !*to ? "copper_block" : rest, NULL);
    int block = sc_block_find(wanted);
    return block < 0 ? SC_AIR : sc_state_as(state, (sc_block)block);
}

sc_state sc_scraped_copper(sc_state state) {
    static const char *const ages[] = {"", "exposed_", "weathered_", "oxidized_"};
    int age = sc_state_info(state)->copper_age;
    return age > 1 ? renamed(state, ages[age - 1], ages[age - 2]) : state;
}

// An axe strips a log, scrapes oxidation off copper, or takes wax off.
static sc_state after_axe(sc_state state) {
    sc_state stripped = renamed(state, "", "stripped_");
    if (stripped != SC_AIR)
        return stripped;
    return sc_state_info(state)->copper_age ? sc_scraped_copper(state)
                                            : renamed(state, "waxed_", "");
}

// A hoe tills and a shovel makes a path, if there is air above. A shovel also puts out a campfire.
// Returns air if nothing happens.
static sc_state after_hoe_or_shovel(sc_level *level, const sc_click *click, sc_state state,
                                    bool is_hoe) {
    bool is_open =
        click->face != SC_DOWN && sc_state_has(sc_get_beside(level, click->pos, SC_UP), SC_IS_AIR);
    sc_block path = is_hoe ? SC_BLOCK_FARMLAND : SC_BLOCK_DIRT_PATH;
    switch (is_open ? sc_state_block[state] : SC_BLOCK_AIR) {
    case SC_BLOCK_GRASS_BLOCK:
    case SC_BLOCK_DIRT:
    case SC_BLOCK_DIRT_PATH: return sc_default_state(path);
    case SC_BLOCK_COARSE_DIRT:
    case SC_BLOCK_ROOTED_DIRT: return sc_default_state(is_hoe ? SC_BLOCK_DIRT : path);
    case SC_BLOCK_PODZOL:
    case SC_BLOCK_MYCELIUM: return is_hoe ? SC_AIR : sc_default_state(path);
    default:
        return !is_hoe && sc_family_of(state) == SC_FAMILY_CAMPFIRE
                   ? sc_state_with_flag(state, SC_PROPERTY_LIT, false)
                   : SC_AIR;
    }
}

// Where tools have block transformers, a tag says which items put out a campfire.
static bool douses(sc_level *level, sc_item item, sc_state state) {
    return sc_view_has_change(&level->view, SC_BLOCK_TRANSFORMERS) &&
           sc_family_of(state) == SC_FAMILY_CAMPFIRE && sc_state_test(state, SC_PROPERTY_LIT) &&
           sc_item_has_tag(level->server->packs, item, "douses_campfires", &level->error);
}

bool sc_use_tool(sc_level *level, const sc_click *click, sc_state state) {
    sc_item item = sc_held_stack(click)->item;
    const char *name = sc_items[item].name;
    sc_state made = SC_AIR;
    sc_pos beside = sc_step(click->pos, click->face);
    if (douses(level, item, state)) {
        sc_set_block(level, click->pos, sc_state_with_flag(state, SC_PROPERTY_LIT, false),
                     SC_UPDATE_NEIGHBOURS);
        return false;
    }
    const char *transformer = sc_block_transformer_of(level, *sc_held_stack(click));
    if (transformer)
        return sc_transform_block(level, click, transformer);
    if (item == SC_ITEM_FLINT_AND_STEEL || item == SC_ITEM_FIRE_CHARGE) {
        bool has_lit = sc_light_block(level, click->pos);
        if (!has_lit)
            has_lit = sc_try_place_fire(level, beside);
        return has_lit && item == SC_ITEM_FIRE_CHARGE;
    }
    if (item == SC_ITEM_BONE_MEAL) {
        if (sc_use_bone_meal(level, click->pos))
            return true;
        if (!sc_state_is(sc_get_block(level, beside), SC_BLOCK_WATER))
            return false;
        return sc_use_bone_meal(level, beside);
    }
    if (item == SC_ITEM_HONEYCOMB)
        made = renamed(state, "", "waxed_");
    else if (g_str_has_suffix(name, "_axe"))
        made = after_axe(state);
    else if (g_str_has_suffix(name, "_hoe") || g_str_has_suffix(name, "_shovel"))
        made = after_hoe_or_shovel(level, click, state, g_str_has_suffix(name, "_hoe"));
    else if (!g_str_has_suffix(name, "_pickaxe") && !g_str_has_suffix(name, "_sword") &&
             item != SC_ITEM_STICK)
        sc_note_unsupported(level, click->pos, "using %s", name);
    if (made == SC_AIR)
        return false;
    bool has_changed = sc_set_block(level, click->pos, made, SC_UPDATE_NEIGHBOURS);
    return has_changed && item == SC_ITEM_HONEYCOMB;
}

bool sc_can_harvest(sc_level *level, sc_stack tool, sc_state state) {
    sc_server *server = level->server;
    return !sc_state_info(state)->needs_tool ||
           sc_is_correct_tool(&server->components, server->packs, tool, state, &level->error);
}
