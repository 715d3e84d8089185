// The two sides are paired by position. Where they have different blocks, the answer for the block
// holds for its block entity. Otherwise each field that differs must be one that ticks, players or
// the order can have changed in that chunk.
#include "goldens/saves/layers/block_entities.h"

#include "goldens/compare/compare_lists.h"
#include "goldens/saves/layers/chunk_history.h"
#include "sim/data/identifier.h"
#include "worldgen/features/block_entity_defaults.h"
#include "worldgen/structures/piece.h"

#define HAS_NAME(names, name) has_name(names, G_N_ELEMENTS(names), name)

// The fields that a block entity changes as it ticks. Each belongs to one type or a few.
static const char *const TICKED_FIELDS[] = {
    // Spawners, trial spawners and vaults.
    "Delay", "spawn_data", "next_mob_spawns_at", "cooldown_ends_at", "total_mobs_spawned",
    "registered_players", "current_mobs", "ejecting_loot_table", "server_data", "shared_data",
    // Sculk sensors and shriekers.
    "last_vibration_frequency", "warning_level",
    // Furnaces, brewing stands and campfires.
    "cooking_time_spent", "cooking_total_time", "lit_time_remaining", "lit_total_time", "BrewTime",
    "Fuel", "CookingTimes", "CookingTotalTimes",
    // Bee nests, hoppers, potent sulfur, creaking hearts and End gateways.
    "bees", "flower_pos", "TransferCooldown", "countdown", "creaking", "Age", "exit_portal"};

// The fields that what happens nearby changes, even in a chunk that does not tick: a vibration, a
// mob's death or a redstone signal.
static const char *const DISTURBED_FIELDS[] = {"listener", "cursors", "OutputSignal"};

// What a container, a pot or a suspicious block holds once its loot has been rolled.
static const char *const CONTENT_FIELDS[] = {"Items", "item"};
static const char *const LOOT_FIELDS[] = {"LootTable", "LootTableSeed"};

// What else a player can change without breaking the block.
static const char *const PLAYED_FIELDS[] = {"RecipesUsed", "hit_direction", "Book",    "Page",
                                            "front_text",  "back_text",     "is_waxed"};

// The fields that come from the random numbers of a turn.
static const char *const DRAWN_FIELDS[] = {"LootTableSeed", "SpawnData", "bees"};

static bool has_name(const char *const *names, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(names[i], name) == 0)
            return true;
    return false;
}

// The comparison of one chunk.
typedef struct {
    sc_outcomes *outcomes;
    const sc_tile *tile;
    const sc_tile_chunk *chunk;
    int64_t changes_left; // for players
} chunk_check;

// A hopper moves items into or out of the blocks around it, a comparator rolls the loot of what it
// reads, which may be two blocks away, and a mob can set off a dispenser.
static bool can_contents_change(const sc_tile *tile, sc_pos pos) {
    if (sc_state_is(sc_saved_block(tile, pos), SC_BLOCK_DISPENSER))
        return true;
    SC_EACH_POS (near, sc_blocks_around(pos, 2)) {
        sc_state state = sc_saved_block(tile, near);
        int distance = ABS(near.x - pos.x) + ABS(near.y - pos.y) + ABS(near.z - pos.z);
        if (sc_state_is(state, SC_BLOCK_HOPPER) && distance <= 1)
            return true;
        if (sc_state_is(state, SC_BLOCK_COMPARATOR) && distance <= 2 && near.y == pos.y)
            return true;
    }
    return false;
}

// A container then has a list of items, even an empty one. A pot or a suspicious block has no list.
static bool has_rolled_loot(sc_counterparts pair) {
    static const char *const listless[] = {"decorated_pot", "brushable_block"};
    if (!sc_nbt_child(pair.saved, "Items") &&
        sc_find_name(sc_nbt_text(pair.saved, "id", ""), listless, G_N_ELEMENTS(listless)) < 0)
        return false;
    return !sc_nbt_child(pair.saved, "LootTable") && !sc_nbt_child(pair.saved, "LootTableSeed");
}

// The first chunk of a beached shipwreck to be decorated draws how deep it lies, which shifts the
// loot seeds in that chunk. Two orders can give the same depth, and then no block tells them apart.
static bool is_in_beached_wreck(const sc_tile *tile, sc_pos pos) {
    if (tile->generator->omits_structures)
        return false;
    sc_structure_finder *finder = sc_structure_finder_create(tile->generator->structures);
    const sc_structure_starts *starts = sc_starts_reaching(finder, sc_chunk_of(pos));
    sc_arena scratch = {0};
    bool is_within = false;
    for (size_t i = 0; i < starts->count && !is_within; i++) {
        const sc_structure_piece *piece = starts->items[i]->pieces.items[0];
        is_within = sc_block_boxes_intersect_xz(piece->box, (sc_block_box){pos, pos}) &&
                    sc_nbt_integer(sc_piece_to_nbt(&scratch, piece, false), "isBeached", 0);
    }
    sc_arena_free(&scratch);
    sc_structure_finder_free(finder);
    return is_within;
}

// A dungeon's chest turns away from the walls, so one that faces another way had other draws.
static bool are_draws_in_doubt(const chunk_check *self, sc_pos pos) {
    const sc_block_difference *difference = sc_find_difference_at(self->tile, pos);
    return sc_is_in_doubt(self->tile, pos) || is_in_beached_wreck(self->tile, pos) ||
           (difference &&
            (difference->answer == SC_BY_ORDER || difference->answer == SC_UNDECIDED));
}

// Judges a field that differs. Players are charged later, once for the whole block entity.
static sc_outcome judge_field(const chunk_check *self, sc_counterparts pair, const char *field) {
    bool is_content =
        (HAS_NAME(CONTENT_FIELDS, field) || HAS_NAME(LOOT_FIELDS, field)) && has_rolled_loot(pair);
    bool is_disturbed = HAS_NAME(DISTURBED_FIELDS, field) ||
                        (is_content && can_contents_change(self->tile, pair.pos));
    if (is_disturbed && sc_is_within_reach_of_ticks(self->tile, self->chunk->saved))
        return SC_OUTCOME_TICKED;
    if (HAS_NAME(TICKED_FIELDS, field) &&
        sc_blocks_can_have_ticked(self->tile, self->chunk->saved->pos))
        return SC_OUTCOME_TICKED;
    if (is_content || HAS_NAME(PLAYED_FIELDS, field))
        return self->changes_left > 0 ? SC_OUTCOME_PLAYED : SC_OUTCOME_WRONG;
    if (HAS_NAME(DRAWN_FIELDS, field) && are_draws_in_doubt(self, pair.pos))
        return SC_OUTCOME_UNDECIDED;
    return SC_OUTCOME_WRONG;
}

// "keepPacked" says only whether the game has read the block entity yet. Of a type whose saved form
// is not known, only the loot is compared.
static bool is_compared(sc_counterparts pair, const char *field) {
    if (sc_knows_saved_form(sc_nbt_text(pair.generated, "id", "")))
        return strcmp(field, "keepPacked") != 0;
    return strcmp(field, "id") == 0 || HAS_NAME(LOOT_FIELDS, field);
}

// The worst field decides. The generated fields come first, so a wrong table is named before the
// seed that follows it.
static void compare_fields(chunk_check *self, sc_counterparts pair) {
    sc_outcome worst = SC_OUTCOME_EQUAL;
    const char *worst_field = NULL;
    for (int side = 0; side < 2; side++) {
        SC_NBT_EACH (field, side ? pair.saved : pair.generated) {
            const sc_nbt *other = sc_nbt_child(side ? pair.generated : pair.saved, field->name);
            if (sc_nbt_equal(field, other) || !is_compared(pair, field->name))
                continue;
            sc_outcome outcome = judge_field(self, pair, field->name);
            worst_field = outcome > worst ? field->name : worst_field;
            worst = MAX(worst, outcome);
        }
    }
    if (worst == SC_OUTCOME_PLAYED)
        worst = sc_charge_to_players(&self->changes_left);
    sc_count_outcome(self->outcomes, worst, pair, worst_field);
}

// Nothing but generation gives a block a loot table.
static sc_outcome outcome_of_block(const sc_block_difference *difference, const sc_nbt *saved) {
    static const sc_outcome outcomes[SC_ANSWERS] = {
        [SC_UNANSWERED] = SC_OUTCOME_WRONG,   [SC_BY_TICKS] = SC_OUTCOME_TICKED,
        [SC_BY_ORDER] = SC_OUTCOME_REORDERED, [SC_BY_CHANCE] = SC_OUTCOME_TICKED,
        [SC_BY_PLAYERS] = SC_OUTCOME_PLAYED,  [SC_UNDECIDED] = SC_OUTCOME_UNDECIDED};
    if (!sc_was_generated_so(difference) && sc_nbt_child(saved, "LootTable"))
        return SC_OUTCOME_WRONG;
    return outcomes[difference->answer];
}

// An unfinished chunk holds a placeholder with the id DUMMY for a block entity that nothing has
// asked for yet. It stands for the default one of its block, which this returns.
static const sc_nbt *unless_placeholder(const sc_game *game, sc_counterparts pair,
                                        sc_arena *arena) {
    if (!pair.generated || strcmp(sc_nbt_text(pair.saved, "id", ""), "DUMMY") != 0)
        return pair.saved;
    sc_nbt *unpacked = sc_nbt_copy(arena, pair.saved);
    sc_nbt_set(unpacked, "id", sc_nbt_new_text(arena, sc_nbt_text(pair.generated, "id", "")));
    sc_complete_block_entity(game, arena, unpacked);
    return unpacked;
}

static void judge_pair(chunk_check *self, sc_counterparts pair) {
    sc_pos pos = pair.pos;
    const sc_block_difference *difference = sc_find_difference_at(self->tile, pos);
    bool has_same_block = sc_state_block[sc_saved_block(self->tile, pos)] ==
                          sc_state_block[sc_chunk_get(self->chunk->generated, pos.x, pos.y, pos.z)];
    if (!has_same_block) {
        sc_count_outcome(self->outcomes,
                         difference ? outcome_of_block(difference, pair.saved)
                                    : SC_OUTCOME_UNDECIDED,
                         pair, pair.saved && pair.generated ? "id" : NULL);
    } else if (!pair.saved || !pair.generated) {
        sc_count_outcome(self->outcomes, SC_OUTCOME_WRONG, pair, NULL);
    } else {
        sc_arena scratch = {0};
        pair.saved = unless_placeholder(sc_chunk_game(self->chunk->saved), pair, &scratch);
        compare_fields(self, pair);
        sc_arena_free(&scratch);
    }
}

typedef SC_LIST(sc_counterparts) pair_list;

static int by_position(const void *first, const void *second, void *context) {
    sc_pos a = ((const sc_counterparts *)first)->pos, b = ((const sc_counterparts *)second)->pos;
    return SC_COMPARE(a.y, b.y) * 4 + SC_COMPARE(a.z, b.z) * 2 + SC_COMPARE(a.x, b.x);
}

// Lists each block entity of either side alone, by position. The sort is stable, so a generated one
// comes just before its saved counterpart. A saved one that is not in its chunk is wrong at once.
static pair_list list_both_sides(const chunk_check *self) {
    const sc_chunk *saved = self->chunk->saved;
    pair_list all = {0};
    SC_NBT_EACH (tag, self->chunk->generated->block_entities) {
        sc_counterparts alone = {.generated = tag};
        sc_item_position(tag, &alone.pos);
        SC_PUSH(all, alone);
    }
    SC_NBT_EACH (tag, saved->block_entities) {
        sc_counterparts alone = {sc_pos_at_index(saved, 0), .saved = tag};
        if (sc_item_position(tag, &alone.pos) && sc_chunk_contains_y(saved, alone.pos.y) &&
            sc_chunk_pos_equal(sc_chunk_of(alone.pos), saved->pos))
            SC_PUSH(all, alone);
        else
            sc_count_outcome(self->outcomes, SC_OUTCOME_WRONG, alone, NULL);
    }
    SC_SORT(all, by_position);
    return all;
}

void sc_count_block_entities(sc_outcomes *outcomes, const sc_tile *tile,
                             const sc_tile_chunk *chunk) {
    chunk_check self = {outcomes, tile, chunk, sc_changes_open_to_players(chunk->saved)};
    SC_AUTO pair_list all = list_both_sides(&self);
    outcomes->chunks++;
    for (size_t i = 0; i < all.count; i++) {
        sc_counterparts pair = all.items[i];
        if (pair.generated && i + 1 < all.count && sc_pos_equal(all.items[i + 1].pos, pair.pos))
            pair.saved = all.items[++i].saved;
        judge_pair(&self, pair);
    }
}
