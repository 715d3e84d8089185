#include "goldens/saves/judging/agreement.h"

#include "goldens/saves/block_index.h"
#include "goldens/saves/readonly_view.h"

static bool is_plant(sc_state state) {
    switch (sc_family_of(state)) {
    case SC_FAMILY_PLANT:
    case SC_FAMILY_DOUBLE_PLANT:
    case SC_FAMILY_STALK:
    case SC_FAMILY_GROWING_PLANT:
    case SC_FAMILY_CHORUS:
    case SC_FAMILY_CORAL:
    case SC_FAMILY_VINE:
    case SC_FAMILY_MULTIFACE:
    case SC_FAMILY_MOSSY_CARPET:
    case SC_FAMILY_HANGING_MOSS:
    case SC_FAMILY_BIG_DRIPLEAF: return true;
    default: return false;
    }
}

// An ore and its deepslate form are one kind. The name of kind 0 is empty.
static const char *kind_name(sc_block block, const sc_rule_tags *tags) {
    const char *name = sc_blocks[block].name;
    sc_state state = sc_default_state(block);
    if (g_str_has_suffix(name, "_ore") || block == SC_BLOCK_ANCIENT_DEBRIS)
        return g_str_has_prefix(name, "deepslate_") ? strchr(name, '_') + 1 : name;
    if (sc_block_set_contains(&tags->sets[SC_TAG_LOGS], state))
        return "logs";
    if (sc_family_of(state) == SC_FAMILY_LEAVES)
        return "leaves";
    return is_plant(state) ? "plants" : "";
}

void sc_block_kinds_make(sc_block_kinds *kinds, const sc_rule_tags *tags) {
    *kinds = (sc_block_kinds){.names = {"", "logs", "leaves", "plants"}, .count = 4};
    for (int i = 0; i < SC_BLOCK_COUNT; i++) {
        sc_block block = sc_blocks_by_name[i];
        const char *name = kind_name(block, tags);
        int kind = 0;
        while (kind < kinds->count && strcmp(kinds->names[kind], name) != 0)
            kind++;
        assert(kind < SC_MOST_BLOCK_KINDS);
        kinds->names[kind] = name;
        kinds->count = MAX(kinds->count, kind + 1);
        kinds->of_block[block] = (uint8_t)kind;
    }
}

static sc_block block_at(const sc_chunk *chunk, uint32_t at) {
    return sc_state_block[sc_known_state(sc_state_at_index(chunk, at))];
}

// The first pass counts the positions where `a` has each kind, and skips sections of nothing but
// air. The second adds those where only `b` has it.
void sc_agreement_add(sc_agreement *agreement, const sc_block_kinds *kinds, const sc_chunk *a,
                      const sc_chunk *b) {
    for (const sc_section *section = a->sections; section < a->sections + a->section_count;
         section++)
        for (int32_t i = 0; (section->blocks || section->uniform) && i < SC_SECTION_BLOCKS; i++) {
            int kind = kinds->of_block[sc_state_block[sc_known_state(sc_section_get(section, i))]];
            if (kind)
                agreement->by_kind[kind].compared++;
        }
    SC_EACH_DIFFERENCE (at, a, b) {
        int first = kinds->of_block[block_at(a, at)], second = kinds->of_block[block_at(b, at)];
        agreement->differing_states++;
        if (block_at(a, at) != block_at(b, at))
            agreement->by_kind[first].differ++;
        if (second != first) {
            agreement->by_kind[second].compared++;
            agreement->by_kind[second].differ++;
        }
    }
}
