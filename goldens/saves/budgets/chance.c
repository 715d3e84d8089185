#include "goldens/saves/budgets/chance.h"

#include "goldens/saves/budgets/ceilings.h"
#include "sim/base/workers.h"

#include <inttypes.h>

// One rule's budget in one chunk.
typedef struct {
    double sources;      // in the chunk itself
    double per_source;   // the mean events that one source can have given in the chunk's time
    double mean;         // of the events that all sources within reach can have given there
    bool is_near_answer; // see sc_change
    bool is_border_only; // it never ran, but a plant can have spread over its border
    double spent;        // the events of the answers that stand
    double claimed;      // the events of the answers that have yet to be held against the ceilings
} chunk_budget;

// A rule, with its budgets in the current tile and its counts in the dimension.
typedef struct {
    const sc_chance_rule *rule;
    SC_LIST(sc_block) source_blocks;
    chunk_budget *budgets; // by cell
    int64_t explained, refused;
    double spent, mean;
    sc_pos first_refused;
} rule_account;

struct sc_chance_judge {
    const sc_saved_dimension *dimension;
    SC_LIST(rule_account) accounts;
    int64_t chunks, chunks_that_ran;
    sc_arena arena;
};

sc_chance_judge *sc_chance_judge_create(const sc_saved_dimension *dimension) {
    const sc_chance_rule *const tables[] = {sc_portal_chances, sc_growth_chances,
                                            sc_spreading_chances, sc_weather_chances,
                                            sc_mob_chances};
    sc_chance_judge *judge = g_new0(sc_chance_judge, 1);
    judge->dimension = dimension;
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        for (const sc_chance_rule *rule = tables[i]; rule->name; rule++)
            SC_PUSH_IN(&judge->arena, judge->accounts, (rule_account){.rule = rule});
    for (size_t i = 0; i < judge->accounts.count; i++) {
        rule_account *account = &judge->accounts.items[i];
        for (int block = 0; block < SC_BLOCK_COUNT && account->rule->is_source; block++)
            if (account->rule->is_source(sc_default_state((sc_block)block)))
                SC_PUSH_IN(&judge->arena, account->source_blocks, (sc_block)block);
    }
    return judge;
}

void sc_chance_judge_free(sc_chance_judge *judge) {
    for (size_t i = 0; i < judge->accounts.count; i++)
        g_free(judge->accounts.items[i].budgets);
    sc_arena_free(&judge->arena);
    g_free(judge);
}

static int count_mobs(const sc_chance_rule *rule, const sc_chunk *chunk) {
    int count = 0;
    SC_NBT_EACH (entity, chunk ? chunk->entities : NULL)
        for (size_t i = 0; i < G_N_ELEMENTS(rule->mobs); i++)
            count += g_strcmp0(sc_nbt_text(entity, "id", ""), rule->mobs[i]) == 0;
    return count;
}

// A mob may have died or walked off since generation, and the save may lack its file of entities.
static double count_sources(const rule_account *account, const sc_tile_chunk *chunk,
                            const sc_block_counts *blocks) {
    const sc_chance_rule *rule = account->rule;
    if (rule->mobs[0])
        return MAX(count_mobs(rule, chunk->saved), count_mobs(rule, chunk->generated));
    double count = rule->is_source ? 0 : 1;
    for (size_t i = 0; i < account->source_blocks.count; i++)
        count += blocks->of[account->source_blocks.items[i]];
    return count;
}

static double mean_per_source(const sc_chance_rule *rule, double time) {
    if (time == 0)
        return 0;
    return rule->base + rule->rate * (rule->longest > 0 ? MIN(time, rule->longest) : time);
}

typedef struct {
    const sc_chance_judge *judge;
    const sc_tile *tile;
} opening;

// A block is a source if either side has it. Only a chunk that ran has blocks that act, but one
// that the save lacks may have run.
static bool open_cell(void *context, size_t cell, int32_t thread, sc_error *error) {
    const opening *self = context;
    const sc_tile_chunk *chunk = &self->tile->chunks[cell];
    sc_chunk_time time = sc_time_of_cell(self->tile, (int)cell);
    sc_block_counts blocks = {0};
    if (time.in[SC_IN_GAME_TICKS] > 0)
        sc_count_chunk_blocks(&blocks, chunk->saved);
    else if (!chunk->saved && chunk->generated)
        sc_count_chunk_blocks(&blocks, chunk->generated);
    for (size_t i = 0; i < chunk->differences.count && time.in[SC_IN_GAME_TICKS] > 0; i++) {
        const sc_block_difference *difference = &chunk->differences.items[i];
        sc_block block = sc_state_block[difference->generated];
        blocks.of[block] += !sc_state_is(sc_known_state(difference->saved), block);
    }
    for (size_t i = 0; i < self->judge->accounts.count; i++) {
        const rule_account *account = &self->judge->accounts.items[i];
        const sc_chance_rule *rule = account->rule;
        chunk_budget *budget = &account->budgets[cell];
        budget->sources = count_sources(account, chunk, &blocks);
        budget->per_source = mean_per_source(rule, time.in[rule->unit]);
    }
    return true;
}

// A full chunk that has yet to run may lie beside one that does, and gets that one's time.
static void open_borders(const rule_account *account, const sc_tile *tile) {
    if (account->rule->unit != SC_IN_RANDOM_TICKS || account->rule->reach == 0)
        return;
    for (int cell = 0; cell < tile->count; cell++) {
        const sc_chunk *saved = tile->chunks[cell].saved;
        chunk_budget *budget = &account->budgets[cell];
        budget->is_border_only =
            saved && saved->status == SC_STATUS_FULL && budget->per_source == 0;
        for (int near = 0; near < SC_NEAR && budget->is_border_only; near++) {
            const chunk_budget *other = &account->budgets[sc_cell_near(tile, cell, near)];
            if (!other->is_border_only)
                budget->per_source = MAX(budget->per_source, other->per_source);
        }
    }
}

// Adds up the sources that can act in each chunk.
static void gather_sources(const rule_account *account, const sc_tile *tile) {
    for (int cell = 0; cell < tile->count; cell++) {
        chunk_budget *budget = &account->budgets[cell];
        if (budget->per_source == 0)
            continue;
        SC_EACH_CHUNK_AROUND (pos, sc_cell_pos(tile, cell), account->rule->reach)
            if (sc_tile_chunk_at(tile, pos))
                budget->mean +=
                    account->budgets[sc_cell_index(tile, pos)].sources * budget->per_source;
    }
}

void sc_open_chance_budgets(sc_chance_judge *judge, const sc_tile *tile) {
    for (size_t i = 0; i < judge->accounts.count; i++) {
        g_free(judge->accounts.items[i].budgets);
        judge->accounts.items[i].budgets = g_new0(chunk_budget, tile->count);
    }
    sc_run_tasks(tile->threads, (size_t)tile->count, open_cell, &(opening){judge, tile},
                 &(sc_error){0});
    for (size_t i = 0; i < judge->accounts.count; i++) {
        open_borders(&judge->accounts.items[i], tile);
        gather_sources(&judge->accounts.items[i], tile);
    }
}

// Returns the mean of the events that a chunk's own sources can have given, there or within reach.
// Over a tile, this counts each source once.
static double mean_from(const rule_account *account, const sc_tile *tile, int cell) {
    double most = 0;
    if (account->budgets[cell].sources == 0)
        return 0;
    SC_EACH_CHUNK_AROUND (pos, sc_cell_pos(tile, cell), account->rule->reach)
        if (sc_tile_chunk_at(tile, pos))
            most = MAX(most, account->budgets[sc_cell_index(tile, pos)].per_source);
    return most * account->budgets[cell].sources;
}

// An answer that has yet to be held against the ceilings.
typedef struct {
    sc_block_difference *difference;
    int cell;
} claim;

typedef SC_LIST(claim) claim_list;

static bool is_on_border(uint32_t at) {
    uint32_t x = at & 15, z = at >> 4 & 15;
    return x == 0 || x == 15 || z == 0 || z == 15;
}

// Asks the rule about one difference, and returns whether it answered it.
static bool try_rule(const rule_account *account, const sc_tile *tile, claim wanted) {
    sc_block_difference *difference = wanted.difference;
    if (difference->answer != SC_UNANSWERED || difference->saved >= SC_STATE_COUNT)
        return false;
    const sc_chunk *saved = tile->chunks[wanted.cell].saved;
    const char *name = account->rule->name;
    chunk_budget *budget = &account->budgets[wanted.cell];
    if (budget->is_border_only && !is_on_border(difference->at))
        return false;
    double events = account->rule->events(
        &(sc_change){tile, saved, sc_pos_at_index(saved, difference->at), difference->generated,
                     difference->saved, name, budget->is_near_answer});
    if (events < 0)
        return false;
    // The events of one block all come from one source, so they have a ceiling of their own.
    bool is_in_time = events <= 1 || events <= sc_event_ceiling(budget->per_source);
    sc_answer_difference(difference, is_in_time ? SC_BY_CHANCE : SC_UNANSWERED, name);
    if (!is_in_time)
        return false;
    budget->claimed += events;
    for (int near = 0; near < SC_NEAR; near++)
        account->budgets[sc_cell_near(tile, wanted.cell, near)].is_near_answer = true;
    return true;
}

// Goes up through a chunk's differences, and for a rule that spreads, down again. Returns whether
// any was answered.
static bool sweep_cell(const rule_account *account, const sc_tile *tile, int cell,
                       claim_list *claims) {
    const sc_tile_chunk *chunk = &tile->chunks[cell];
    size_t before = claims->count, count = chunk->differences.count;
    for (size_t i = 0; i < (account->rule->spreads ? 2 * count : count); i++) {
        claim next = {&chunk->differences.items[i < count ? i : 2 * count - 1 - i], cell};
        if (try_rule(account, tile, next))
            SC_PUSH(*claims, next);
    }
    return claims->count > before;
}

// For a rule that spreads, a chunk is swept again whenever it or a neighbour has had an answer.
static claim_list make_claims(const rule_account *account, const sc_tile *tile) {
    claim_list claims = {0};
    g_autofree bool *is_settled = g_new0(bool, tile->count);
    for (bool is_done = false; !is_done;) {
        is_done = true;
        for (int cell = 0; cell < tile->count; cell++) {
            if (is_settled[cell] || account->budgets[cell].mean == 0)
                continue;
            is_settled[cell] = true;
            if (!sweep_cell(account, tile, cell, &claims) || !account->rule->spreads)
                continue;
            is_done = false;
            for (int near = 0; near < SC_NEAR; near++)
                is_settled[sc_cell_near(tile, cell, near)] = false;
        }
    }
    return claims;
}

// Returns whether any of the rule's new answers stands.
static bool spend(const rule_account *account, const sc_tile *tile) {
    SC_AUTO claim_list claims = make_claims(account, tile);
    if (claims.count == 0)
        return false;
    g_autofree bool *fits = g_new(bool, tile->count);
    double events = 0, mean = 0;
    for (int cell = 0; cell < tile->count; cell++) {
        const chunk_budget *budget = &account->budgets[cell];
        fits[cell] = budget->spent + budget->claimed <= sc_event_ceiling(budget->mean);
        events += budget->spent + (fits[cell] ? budget->claimed : 0);
        mean += mean_from(account, tile, cell);
    }
    bool tile_fits = events <= sc_event_ceiling(mean);
    bool has_answered = false;
    for (size_t i = 0; i < claims.count; i++)
        if (tile_fits && fits[claims.items[i].cell])
            has_answered = true;
        else
            claims.items[i].difference->answer = SC_UNANSWERED;
    for (int cell = 0; cell < tile->count; cell++) {
        chunk_budget *budget = &account->budgets[cell];
        budget->spent += tile_fits && fits[cell] ? budget->claimed : 0;
        budget->claimed = 0;
    }
    return has_answered;
}

// One rule's answer can make way for another's, as when snow falls and the grass under it dies.
void sc_spend_chance_budgets(sc_chance_judge *judge, sc_tile *tile, bool is_last_go) {
    for (bool has_answered = true; has_answered;) {
        has_answered = false;
        for (size_t i = 0; i < judge->accounts.count; i++)
            if (is_last_go || !judge->accounts.items[i].rule->is_last_resort)
                has_answered |= spend(&judge->accounts.items[i], tile);
    }
}

static void count_cell(rule_account *account, const sc_tile *tile, int cell) {
    const sc_tile_chunk *chunk = &tile->chunks[cell];
    account->spent += account->budgets[cell].spent;
    for (size_t i = 0; i < chunk->differences.count && account->budgets[cell].mean > 0; i++) {
        const sc_block_difference *difference = &chunk->differences.items[i];
        if (difference->cause != account->rule->name)
            continue;
        account->explained += difference->answer == SC_BY_CHANCE;
        if (difference->answer == SC_UNANSWERED && account->refused++ == 0)
            account->first_refused = sc_pos_at_index(chunk->saved, difference->at);
    }
}

void sc_count_chance(sc_chance_judge *judge, const sc_tile *tile) {
    for (int cell = 0; cell < tile->count; cell++) {
        // The sources in the margin count, since they can act in the wanted chunks.
        for (size_t i = 0; i < judge->accounts.count; i++)
            judge->accounts.items[i].mean += mean_from(&judge->accounts.items[i], tile, cell);
        if (!tile->chunks[cell].is_wanted)
            continue;
        judge->chunks++;
        judge->chunks_that_ran += sc_time_of_cell(tile, cell).in[SC_IN_GAME_TICKS] > 0;
        for (size_t i = 0; i < judge->accounts.count; i++)
            count_cell(&judge->accounts.items[i], tile, cell);
    }
}

static void report_rule(const rule_account *account, sc_case *judged) {
    const char *name = account->rule->name;
    sc_pos pos = account->first_refused;
    SC_PUSH(judged->tallies,
            (sc_tally){name, account->explained + account->refused, account->refused, 0});
    SC_PUSH(judged->notes, sc_case_text(judged, "%s: %.0f events, of at most %.0f", name,
                                        account->spent, sc_event_ceiling(account->mean)));
    if (account->refused > 0)
        SC_PUSH(judged->findings,
                sc_case_text(judged,
                             "\"%s\" is over its budget: %" PRId64 " blocks changed so, more than "
                             "their chunks had time for; the first is at %d %d %d",
                             name, account->refused, pos.x, pos.y, pos.z));
}

void sc_report_chance(const sc_chance_judge *judge) {
    sc_case *judged = sc_add_saved_case(judge->dimension, "chance");
    int64_t explained = 0, refused = 0;
    SC_PUSH(judged->tallies, (sc_tally){"chunks", judge->chunks, 0, 0});
    for (size_t i = 0; i < judge->accounts.count; i++) {
        const rule_account *account = &judge->accounts.items[i];
        explained += account->explained;
        refused += account->refused;
        if (account->explained + account->refused > 0)
            report_rule(account, judged);
    }
    judged->summary =
        judge->chunks_that_ran == 0
            ? "no chunk has ticked, so chance explains nothing"
            : sc_case_text(judged, "%" PRId64 " blocks within their budgets, %" PRId64 " over",
                           explained, refused);
    sc_capture_finish_case(judge->dimension->save->capture, judged);
}
