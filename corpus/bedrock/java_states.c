// The mapping is neither one to one nor onto. Several Java states may have one Bedrock form, and
// Bedrock has states that no Java state maps to, such as leaves that wait for an update. So every
// Java state whose form has the block's name is a candidate, and the nearest is taken.
//
// Unverified: no capture has one build in both editions. The forms are the published tables'.
#include "corpus/bedrock/java_states.h"

#include "corpus/bedrock/rules.h"
#include "sim/data/identifier.h"
#include "sim/data/nbt_edit.h"

struct sc_java_states {
    cJSON *current, *others;
    sc_bedrock_rules rules; // The current ones come first, so that they win a tie.
    GHashTable *answers;    // From a block's text to its state, plus 2 so that none is NULL.
    sc_arena arena;
};

// What counts against a candidate. Each kind outweighs any number of those before it.
enum {
    NOT_THE_DEFAULT = 1,   // for each property that does not have its default
    OTHER_NUMBER = 1 << 4, // for each step between the two values
    OTHER_DETAIL = 1 << 14,
    OTHER_KIND = 1 << 19,
    OTHER_KEY = 1 << 24,
};

sc_java_states *sc_java_states_create(void) {
    sc_java_states *self = g_new0(sc_java_states, 1);
    self->current = sc_bedrock_table("blocks.json");
    self->others = sc_bedrock_table("other_versions.json");
    SC_OWN(&self->arena, self->rules);
    sc_list_bedrock_rules(&self->rules, self->current);
    sc_list_bedrock_rules(&self->rules, self->others);
    self->answers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return self;
}

void sc_java_states_free(sc_java_states *states) {
    cJSON_Delete(states->current);
    cJSON_Delete(states->others);
    g_hash_table_unref(states->answers);
    sc_arena_free(&states->arena);
    g_free(states);
}

// Returns whether a string state only says how a block lies, or holds a value that no player can
// tell from another. The other strings, such as `color`, say which block it is.
static bool is_detail(const char *key) {
    static const char *const keys[] = {"attachment",
                                       "big_dripleaf_tilt",
                                       "cauldron_liquid",
                                       "minecraft:cardinal_direction",
                                       "minecraft:vertical_half",
                                       "pillar_axis",
                                       "portal_axis",
                                       "structure_block_type",
                                       "structure_void_type",
                                       "torch_facing_direction",
                                       NULL};
    return g_strv_contains(keys, key);
}

// Bedrock has more stages of growth than Java, so a number between two is rounded down. But any
// signal at all means that a pressure plate is pressed.
static int64_t cost_of_number(const char *key, int64_t wanted, int64_t offered) {
    wanted = CLAMP(wanted, -1, 64);
    if (strcmp(key, "redstone_signal") == 0 && wanted > 0 && offered == 0)
        return OTHER_DETAIL;
    return OTHER_NUMBER * (offered > wanted ? 8 * (offered - wanted) : wanted - offered);
}

static int64_t cost_of_value(const sc_nbt *wanted, const sc_nbt *offered) {
    // Some tools write a byte where the game has an int, or the other way round.
    if (wanted->type != SC_NBT_STRING && offered->type != SC_NBT_STRING) {
        if (offered->type == SC_NBT_INT)
            return cost_of_number(offered->name, wanted->integer, offered->integer);
        return !wanted->integer == !offered->integer ? 0 : OTHER_DETAIL;
    }
    if (sc_nbt_equal(wanted, offered))
        return 0;
    return is_detail(offered->name) ? OTHER_DETAIL : OTHER_KIND;
}

// A hanging sign has two states for its direction, and the one that it does not use has any value.
static bool is_unused(sc_bedrock_state block, const char *key) {
    if (!sc_nbt_child(block.states, "ground_sign_direction") ||
        !sc_nbt_child(block.states, "hanging"))
        return false;
    bool is_hanging = sc_nbt_integer(block.states, "hanging", 0);
    bool turns_freely = is_hanging && sc_nbt_integer(block.states, "attached_bit", 0);
    return strcmp(key, turns_freely ? "facing_direction" : "ground_sign_direction") == 0 ||
           (!is_hanging && strcmp(key, "attached_bit") == 0);
}

static int64_t cost_of_form(sc_bedrock_state block, const sc_nbt *offered_states) {
    int64_t cost = 0, unmatched = block.states ? block.states->count : 0;
    SC_NBT_EACH (offered, offered_states) {
        const sc_nbt *wanted = sc_nbt_child(block.states, offered->name);
        unmatched += wanted ? -1 : 1;
        if (wanted && !is_unused(block, offered->name))
            cost += cost_of_value(wanted, offered);
    }
    return cost + unmatched * OTHER_KEY;
}

static int64_t cost_of_properties(sc_state state) {
    const sc_block_info *info = sc_state_info(state);
    int64_t cost = 0;
    for (int i = 0; i < info->property_count; i++) {
        sc_property property = info->properties[i].property;
        if (sc_state_get(state, property) != sc_state_get(info->default_state, property))
            cost += NOT_THE_DEFAULT;
    }
    return cost;
}

typedef struct {
    int state;
    int64_t cost;
} candidate;

static void try_rule(sc_bedrock_rule rule, sc_bedrock_state block, candidate *best) {
    const sc_block_info *info = &sc_blocks[rule.block];
    sc_arena arena = {0};
    for (int state = info->first_state; state < info->first_state + info->state_count; state++) {
        sc_bedrock_state form = sc_apply_bedrock_rule(&arena, rule, (sc_state)state);
        if (g_strcmp0(form.name, block.name) != 0)
            continue;
        int64_t cost = cost_of_form(block, form.states) + cost_of_properties((sc_state)state);
        if (cost < best->cost)
            *best = (candidate){state, cost};
    }
    sc_arena_free(&arena);
}

// Bedrock's two blocks for a fluid say whether it is due to move, and Java's table gives each of
// them only some of the depths.
static const char *name_of_fluid(sc_bedrock_state block) {
    bool is_source = sc_nbt_integer(block.states, "liquid_depth", 0) == 0;
    if (strcmp(block.name, "water") == 0 || strcmp(block.name, "flowing_water") == 0)
        return is_source ? "water" : "flowing_water";
    if (strcmp(block.name, "lava") == 0 || strcmp(block.name, "flowing_lava") == 0)
        return is_source ? "lava" : "flowing_lava";
    return block.name;
}

// The table turns a lever on a floor or a ceiling so that its handle leans as it does in Java. So
// there are two candidates, and the right one is on exactly when `open_bit` is set.
static sc_state fit_lever(sc_state state, sc_bedrock_state block) {
    bool is_on = sc_nbt_integer(block.states, "open_bit", 0);
    if (sc_state_test(state, SC_PROPERTY_POWERED) == is_on)
        return state;
    return sc_state_toggle(sc_state_facing(state, sc_opposite(sc_facing(state))),
                           SC_PROPERTY_POWERED);
}

// The table has only a mushroom block's two plainest forms. In the others, 1 to 9 are the blocks of
// a cap in rows from its north-west corner, and 10 is a stem with open ends.
static sc_state fit_mushroom(sc_state state, sc_bedrock_state block) {
    enum { PORES = 0, STEM = 10, ALL_CAP = 14, ALL_STEM = 15 };
    int64_t bits = sc_nbt_integer(block.states, "huge_mushroom_bits", ALL_CAP);
    if (bits == STEM || bits == ALL_STEM)
        state = sc_default_state(SC_BLOCK_MUSHROOM_STEM);
    bool is_cap = bits > PORES && bits < STEM, is_closed = bits >= ALL_CAP;
    bool has_all_sides = is_closed || bits == STEM;
    state = sc_state_with_flag(state, SC_PROPERTY_DOWN, is_closed);
    state = sc_state_with_flag(state, SC_PROPERTY_UP, is_closed || is_cap);
    state = sc_state_with_flag(state, SC_PROPERTY_NORTH, has_all_sides || (is_cap && bits <= 3));
    state = sc_state_with_flag(state, SC_PROPERTY_SOUTH, has_all_sides || (is_cap && bits >= 7));
    state = sc_state_with_flag(state, SC_PROPERTY_WEST, has_all_sides || (is_cap && bits % 3 == 1));
    return sc_state_with_flag(state, SC_PROPERTY_EAST, has_all_sides || (is_cap && bits % 3 == 0));
}

// Bedrock has no dot of redstone dust: dust that connects to nothing is a cross.
static sc_state as_cross(sc_state state) {
    enum { SIDE = 1 }; // the index of that value
    static const sc_property sides[] = {SC_PROPERTY_NORTH, SC_PROPERTY_EAST, SC_PROPERTY_SOUTH,
                                        SC_PROPERTY_WEST};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
        state = sc_state_with(state, sides[i], SIDE);
    return state;
}

static sc_state fit(sc_state state, sc_bedrock_state block) {
    switch (sc_family_of(state)) {
    case SC_FAMILY_LEVER: return fit_lever(state, block);
    case SC_FAMILY_MUSHROOM_BLOCK: return fit_mushroom(state, block);
    case SC_FAMILY_REDSTONE_WIRE: return as_cross(state);
    // Java's default for some blocks, such as coral, is to stand in water. Only layer 1 says so.
    default: return sc_state_with_flag(state, SC_PROPERTY_WATERLOGGED, false);
    }
}

static int search(const sc_java_states *self, sc_bedrock_state block) {
    block.name = sc_short_name(block.name);
    block.name = name_of_fluid(block);
    candidate best = {-1, INT64_MAX};
    for (size_t i = 0; i < self->rules.count; i++)
        if (sc_rule_gives_name(self->rules.items[i], block.name))
            try_rule(self->rules.items[i], block, &best);
    if (best.state < 0 || best.cost % OTHER_KEY >= OTHER_KIND || strcmp(block.name, "unknown") == 0)
        return -1;
    return fit((sc_state)best.state, block);
}

int sc_java_state_of(sc_java_states *states, sc_bedrock_state block) {
    if (!sc_bedrock_state_is_valid(block))
        return -1;
    g_autofree char *text = sc_bedrock_state_text(block);
    int answer = GPOINTER_TO_INT(g_hash_table_lookup(states->answers, text));
    if (!answer) {
        answer = search(states, block) + 2;
        g_hash_table_insert(states->answers, g_steal_pointer(&text), GINT_TO_POINTER(answer));
    }
    return answer - 2;
}
