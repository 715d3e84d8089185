// A save that the game made seldom matches exactly, since it records neither the order of
// decoration nor what has ticked. So each case about blocks has a floor. A case that differs but
// reaches its floor is a defect, which fails only with --strict, and one that falls below it fails.
#include "goldens/saves/judging/scores.h"

#include "sim/data/identifier.h"

#include <inttypes.h>

// The floors, in per cent. The floor for a kind of block is how well two shuffled orders agree with
// each other, less KIND_MARGIN, and less a few trees' or veins' worth of blocks.
#define ALL_BLOCKS_FLOOR 99.5
#define STRUCTURE_FLOOR 99.0
#define EXPLAINED_FLOOR 99.99
#define KIND_MARGIN 5.0
enum { KIND_SLACK_BLOCKS = 200 };

#define UNKNOWN_ORDER "a save records neither the order of generation nor what ticked since; "

static double percent_agreeing(sc_tally tally) {
    return tally.compared ? 100.0 * (double)(tally.compared - tally.differ) / (double)tally.compared
                          : 100;
}

// Formats the share that agrees. It is rounded down, so that only an exact score reads as 100.
static const char *percent(sc_case *judged, sc_tally tally) {
    if (tally.compared == 0)
        return "none";
    int64_t thousandths = (tally.compared - tally.differ) * 100000 / tally.compared;
    return sc_case_text(judged, "%d.%03d%%", (int)(thousandths / 1000), (int)(thousandths % 1000));
}

static sc_case *open_case(const sc_save_scores *all, const char *subject) {
    const sc_save *save = all->dimension->save;
    return sc_report_add(save->capture->report, SC_BY_VANILLA, "%s: %s %s", save->capture->path,
                         sc_short_name(all->dimension->name), subject);
}

// Gives a case its verdict. `floor` names the floor, for the reason that is reported.
static void close_case(const sc_save_scores *all, sc_case *judged, bool reaches_floor,
                       const char *floor) {
    sc_capture_finish_case(all->dimension->save->capture, judged);
    if (judged->verdict != SC_DIFFERS)
        return;
    judged->verdict = reaches_floor ? SC_DEFECT : SC_DIFFERS;
    judged->reason = sc_case_text(
        judged, "%s%s",
        reaches_floor ? UNKNOWN_ORDER "it is not exact, but reaches " : "it falls below ", floor);
}

// Adds the explained blocks as masked, with a tally for each cause.
static void add_explained(const sc_classified_blocks *classified, sc_case *judged) {
    SC_PUSH(judged->tallies, (sc_tally){"explained by order", .masked = classified->by_order});
    for (int i = 0; i < SC_TRANSITIONS; i++)
        if (classified->by_transition[i])
            SC_PUSH(judged->tallies,
                    (sc_tally){sc_case_text(judged, "explained as %s", sc_transition_name(i)),
                               .masked = classified->by_transition[i]});
}

// One firm block fails this case, whatever the floor. In inhabited chunks nothing fails it, since a
// player may have changed any block.
static void judge_unexplained(sc_save_scores *all, bool is_inhabited) {
    sc_classified_blocks *classified = is_inhabited ? &all->inhabited : &all->uninhabited;
    sc_tally tally = classified->unexplained.tallies[SC_LAYER_BLOCKS];
    if (tally.compared + tally.masked == 0)
        return;
    sc_case *judged = open_case(all, is_inhabited ? "unexplained blocks where players lived"
                                                  : "unexplained blocks");
    for (size_t i = 0; i < classified->first_firm.count; i++)
        sc_case_add_difference(judged, classified->first_firm.items[i]);
    // The firm blocks are listed in place of the comparison's own first difference.
    if (classified->firm)
        classified->unexplained.first[SC_LAYER_BLOCKS].subject = NULL;
    sc_comparison_finish(&classified->unexplained, false, judged);
    add_explained(classified, judged);
    if (tally.differ)
        SC_PUSH(judged->notes,
                sc_case_text(judged,
                             "%" PRId64 " blocks of %" PRId64 " chunks are unexplained, which is "
                             "%.5f%%; %" PRId64 " of them are firm: no other order is likely "
                             "to give them",
                             tally.differ, classified->chunks, 100 - percent_agreeing(tally),
                             classified->firm));
    if (tally.masked)
        SC_PUSH(judged->notes, "an unfinished chunk is masked if the save does not show which of "
                               "its neighbours had written to it");
    close_case(all, judged, percent_agreeing(tally) > EXPLAINED_FLOOR,
               "the floor of " G_STRINGIFY(EXPLAINED_FLOOR) "% equal or explained");
    if (tally.differ && is_inhabited) {
        judged->verdict = SC_DEFECT;
        judged->reason = "players have been near these chunks, and may have changed any block";
    } else if (classified->firm) {
        judged->verdict = SC_DIFFERS;
        judged->reason = "neither the order of generation nor ticking explains it";
    }
}

// Judges all blocks of the full chunks, with no allowance for what is explained.
static void judge_blocks(sc_save_scores *all) {
    sc_case *judged = open_case(all, "blocks");
    sc_tally whole = all->blocks.tallies[SC_LAYER_BLOCKS];
    sc_comparison_finish(&all->blocks, false, judged);
    all->away.unit = "blocks away from structures";
    SC_PUSH(judged->tallies, all->away);
    SC_PUSH(judged->notes,
            sc_case_text(judged,
                         "in the order fitted to the save, %s of all blocks agree, %s away from "
                         "structures, and %" PRId64 " of %" PRId64
                         " chunks in every block; %" PRId64 " but for ticks",
                         percent(judged, whole), percent(judged, all->away),
                         all->in_recovered.exact, all->chunks,
                         all->in_recovered.exact_but_for_ticks));
    sc_tally shuffled = {.compared = whole.compared, .differ = all->shuffled.differing_states},
             between_orders = {.compared = whole.compared,
                               .differ = all->between_orders.differing_states};
    SC_PUSH(judged->notes,
            sc_case_text(judged,
                         "in a shuffled order, %s agree, and %" PRId64 " chunks in every block; "
                         "%" PRId64 " but for ticks; two shuffled orders agree in %s",
                         percent(judged, shuffled), all->in_shuffled.exact,
                         all->in_shuffled.exact_but_for_ticks, percent(judged, between_orders)));
    if (all->accidents)
        SC_PUSH(judged->notes,
                sc_case_text(judged,
                             "%" PRId64 " chunks fit best if the game had unloaded them, or lit "
                             "their neighbours, before it decorated them",
                             all->accidents));
    const sc_output *order_file = all->dimension->save->capture->options->order_file;
    if (order_file)
        SC_PUSH(judged->notes, sc_case_text(judged,
                                            "the order in %s gives %" PRId64
                                            " chunks in every block; %" PRId64 " but for ticks",
                                            sc_output_name(order_file), all->in_written.exact,
                                            all->in_written.exact_but_for_ticks));
    close_case(all, judged,
               MIN(percent_agreeing(whole), percent_agreeing(all->away)) >= ALL_BLOCKS_FLOOR,
               "the floor of " G_STRINGIFY(ALL_BLOCKS_FLOOR) "% of all blocks");
}

// Judges logs, leaves, plants and each ore in one case, which is left out if the chunks have none
// of them.
static void judge_kinds(const sc_save_scores *all) {
    sc_case *judged = NULL;
    bool reaches_floor = true;
    for (int kind = 1; kind < all->kinds.count; kind++) {
        sc_tally tally = all->recovered.by_kind[kind],
                 between_orders = all->between_orders.by_kind[kind];
        if (tally.compared == 0)
            continue;
        if (!judged)
            judged = open_case(all, "logs, leaves, plants and ores");
        tally.unit = all->kinds.names[kind];
        double allowed =
            (100 - percent_agreeing(between_orders) + KIND_MARGIN) / 100 * (double)tally.compared +
            MIN(KIND_SLACK_BLOCKS, tally.compared / 2);
        reaches_floor &= (double)tally.differ <= allowed;
        SC_PUSH(judged->tallies, tally);
        SC_PUSH(judged->notes,
                sc_case_text(judged,
                             "%s: %s agree in the fitted order and %s in a shuffled one; two "
                             "shuffled orders agree in %s",
                             tally.unit, percent(judged, tally),
                             percent(judged, all->shuffled.by_kind[kind]),
                             percent(judged, between_orders)));
    }
    if (judged)
        close_case(all, judged, reaches_floor,
                   "the agreement of two of simctl's own orders, less the margin");
}

static int by_id(const void *a, const void *b, void *context) {
    return strcmp(((const sc_structure_score *)a)->id, ((const sc_structure_score *)b)->id);
}

static void judge_structures(sc_save_scores *all) {
    SC_SORT(all->structures, by_id);
    for (size_t i = 0; i < all->structures.count; i++) {
        sc_structure_score *score = &all->structures.items[i];
        sc_tally tally = score->blocks.tallies[SC_LAYER_BLOCKS];
        g_autofree char *subject = g_strconcat("blocks of ", sc_short_name(score->id), NULL);
        sc_case *judged = open_case(all, subject);
        sc_comparison_finish(&score->blocks, false, judged);
        SC_PUSH(judged->notes,
                sc_case_text(judged, "%s agree; ticks explain %" PRId64 " of the rest",
                             percent(judged, tally), score->by_ticks));
        close_case(all, judged, percent_agreeing(tally) >= STRUCTURE_FLOOR,
                   "the floor of " G_STRINGIFY(STRUCTURE_FLOOR) "% of a structure's blocks");
    }
}

// Biomes and heightmaps must match exactly. A layer that no chunk has yet gets no case.
static void judge_layer(const sc_save_scores *all, sc_layer layer, sc_comparison *comparison) {
    if (comparison->tallies[layer].compared == 0)
        return;
    sc_case *judged = open_case(all, sc_layer_names[layer]);
    sc_comparison_finish(comparison, false, judged);
    sc_capture_finish_case(all->dimension->save->capture, judged);
}

static void report_missing_layers(const sc_save_scores *all) {
    for (int layer = 0; layer < SC_LAYERS; layer++) {
        if (all->lacking[layer] == 0)
            continue;
        g_autofree char *subject = g_strconcat("chunks without ", sc_layer_names[layer], NULL);
        sc_case *judged = open_case(all, subject);
        judged->reason = "the game saves this layer in a chunk of their status, but they lack it";
        SC_PUSH(judged->tallies, (sc_tally){"chunks", .masked = all->lacking[layer]});
    }
}

void sc_judge_scores(sc_save_scores *scores) {
    judge_unexplained(scores, false);
    judge_unexplained(scores, true);
    if (scores->chunks)
        judge_blocks(scores);
    judge_kinds(scores);
    judge_structures(scores);
    judge_layer(scores, SC_LAYER_BIOMES, &scores->biomes);
    judge_layer(scores, SC_LAYER_HEIGHTMAPS, &scores->heightmaps);
    report_missing_layers(scores);
}

// A comparison is freed by finishing it, so this finishes it into a report that nobody reads.
static void discard(sc_comparison *comparison) {
    sc_report unread = {0};
    sc_comparison_finish(comparison, false, sc_report_add(&unread, SC_BY_VANILLA, "unread"));
    sc_report_clear(&unread);
}

void sc_save_scores_clear(sc_save_scores *scores) {
    discard(&scores->uninhabited.unexplained);
    discard(&scores->inhabited.unexplained);
    discard(&scores->blocks);
    discard(&scores->biomes);
    discard(&scores->heightmaps);
    for (size_t i = 0; i < scores->structures.count; i++)
        discard(&scores->structures.items[i].blocks);
    sc_arena_free(&scores->arena);
}
