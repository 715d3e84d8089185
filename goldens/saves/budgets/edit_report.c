#include "goldens/saves/budgets/edit_report.h"

#include "goldens/saves/budgets/edits.h"
#include "goldens/saves/tile_blocks.h"
#include "sim/data/identifier.h"
#include "worldgen/terrain/block_boxes.h"

#include <inttypes.h>
#include <stdlib.h>

// How many places are findings, and how many changes are named for each.
enum { LARGEST_PLACES = 3, COMMONEST_CHANGES = 3 };

// How often a block was placed, or removed.
typedef struct {
    const char *block;
    bool is_removed;
    int64_t count;
} change_count;

// The edits of one chunk, or of a whole place once others have been merged into it.
typedef struct {
    sc_chunk_pos chunk;
    sc_block_box box;
    int64_t count;
    SC_LIST(change_count) changes;
    bool is_reached; // it has been made part of a place
} place;

struct sc_edit_report {
    const sc_saved_dimension *dimension;
    SC_LIST(place) places;
    GStringChunk *names; // holds each name once, so that they can be compared by address
    int64_t chunks, refused[SC_REFUSALS];
    sc_pos first_refused[SC_REFUSALS];
};

sc_edit_report *sc_edit_report_create(const sc_saved_dimension *dimension) {
    sc_edit_report *report = g_new0(sc_edit_report, 1);
    report->dimension = dimension;
    report->names = g_string_chunk_new(256);
    return report;
}

void sc_edit_report_free(sc_edit_report *report) {
    for (size_t i = 0; i < report->places.count; i++)
        SC_LIST_FREE(report->places.items[i].changes);
    SC_LIST_FREE(report->places);
    g_string_chunk_free(report->names);
    g_free(report);
}

static void add_change(place *into, sc_block_box box, change_count change) {
    into->box = into->count > 0 ? sc_block_box_union(into->box, box) : box;
    into->count += change.count;
    for (size_t i = 0; i < into->changes.count; i++) {
        change_count *known = &into->changes.items[i];
        if (known->block == change.block && known->is_removed == change.is_removed) {
            known->count += change.count;
            return;
        }
    }
    SC_PUSH(into->changes, change);
}

static change_count change_of(const sc_edit_report *report, const sc_chunk *saved,
                              const sc_block_difference *difference) {
    bool is_removed = sc_is_empty_block(sc_known_state(difference->saved)) &&
                      !sc_is_empty_block(difference->generated);
    g_autoptr(GString) name = g_string_new("");
    sc_chunk_append_state_name(name, saved, is_removed ? difference->generated : difference->saved);
    g_string_truncate(name, strcspn(name->str, "["));
    return (change_count){g_string_chunk_insert_const(report->names, sc_short_name(name->str)),
                          is_removed, 1};
}

static void count_chunk(sc_edit_report *report, const sc_tile_chunk *chunk) {
    place own = {0};
    for (size_t i = 0; i < chunk->differences.count; i++) {
        const sc_block_difference *difference = &chunk->differences.items[i];
        sc_pos pos = sc_pos_at_index(chunk->saved, difference->at);
        own.chunk = chunk->saved->pos;
        if (difference->answer == SC_BY_PLAYERS)
            add_change(&own, sc_blocks_around(pos, 0), change_of(report, chunk->saved, difference));
        for (int why = 0; why < SC_REFUSALS && difference->answer == SC_UNANSWERED; why++)
            if (difference->cause == sc_refusal_names[why] && report->refused[why]++ == 0)
                report->first_refused[why] = pos;
    }
    if (own.count > 0)
        SC_PUSH(report->places, own);
    report->chunks++;
}

void sc_count_edits(sc_edit_report *report, const sc_tile *tile) {
    for (int cell = 0; cell < tile->count; cell++)
        if (tile->chunks[cell].is_wanted)
            count_chunk(report, &tile->chunks[cell]);
}

static int by_chunk(const void *a, const void *b, void *unused) {
    return sc_chunk_pos_compare(((const place *)a)->chunk, ((const place *)b)->chunk);
}

static int by_size(const void *a, const void *b, void *unused) {
    return SC_COMPARE(((const place *)b)->count, ((const place *)a)->count);
}

static int by_count(const void *a, const void *b, void *unused) {
    return SC_COMPARE(((const change_count *)b)->count, ((const change_count *)a)->count);
}

static int search_by_chunk(const void *a, const void *b) {
    return by_chunk(a, b, NULL);
}

// Moves into `first` the edits of every chunk that is joined to it. The list is sorted by chunk.
static void merge_place(const sc_edit_report *report, place *first) {
    SC_AUTO SC_LIST(sc_chunk_pos) reached = {0};
    SC_PUSH(reached, first->chunk);
    first->is_reached = true;
    for (size_t i = 0; i < reached.count; i++) {
        sc_chunk_pos centre = reached.items[i];
        SC_EACH_CHUNK_AROUND (pos, centre, 1) {
            place *other = bsearch(&(place){.chunk = pos}, report->places.items,
                                   report->places.count, sizeof(place), search_by_chunk);
            if (!other || other->is_reached)
                continue;
            for (size_t j = 0; j < other->changes.count; j++)
                add_change(first, other->box, other->changes.items[j]);
            other->is_reached = true;
            other->count = 0;
            SC_PUSH(reached, pos);
        }
    }
}

static const char *plural(int64_t count) {
    return count == 1 ? "" : "s";
}

static const char *describe_place(place *each, sc_case *judged) {
    sc_block_box box = each->box;
    g_autoptr(GString) text = g_string_new("");
    g_string_printf(text, "players changed %" PRId64 " block%s at %d %d %d", each->count,
                    plural(each->count), box.low.x, box.low.y, box.low.z);
    if (each->count > 1)
        g_string_append_printf(text, " to %d %d %d", box.high.x, box.high.y, box.high.z);
    SC_SORT(each->changes, by_count);
    for (size_t i = 0; i < MIN(each->changes.count, COMMONEST_CHANGES); i++) {
        change_count change = each->changes.items[i];
        g_string_append_printf(text, "%s %" PRId64 " %s%s", i == 0 ? ":" : ",", change.count,
                               change.block, change.is_removed ? " removed" : "");
    }
    return sc_case_text(judged, "%s", text->str);
}

static void report_refusals(const sc_edit_report *report, sc_case *judged) {
    for (int why = 0; why < SC_REFUSALS; why++) {
        sc_pos pos = report->first_refused[why];
        if (report->refused[why] > 0)
            SC_PUSH(judged->findings,
                    sc_case_text(judged,
                                 "%" PRId64 " block%s near players cannot be edits, since %s; the "
                                 "first is at %d %d %d",
                                 report->refused[why], plural(report->refused[why]),
                                 sc_refusal_names[why], pos.x, pos.y, pos.z));
    }
}

void sc_report_edits(sc_edit_report *report) {
    sc_case *judged = sc_add_saved_case(report->dimension, "edits");
    SC_SORT(report->places, by_chunk);
    for (size_t i = 0; i < report->places.count; i++)
        if (!report->places.items[i].is_reached)
            merge_place(report, &report->places.items[i]);
    SC_SORT(report->places, by_size);
    int64_t blocks = 0, places = 0;
    for (size_t i = 0; i < report->places.count && report->places.items[i].count > 0; i++) {
        const char *text = describe_place(&report->places.items[i], judged);
        blocks += report->places.items[i].count;
        if (places++ < LARGEST_PLACES)
            SC_PUSH(judged->findings, text);
        else
            SC_PUSH(judged->notes, text);
    }
    report_refusals(report, judged);
    SC_PUSH(judged->tallies, (sc_tally){"chunks", report->chunks, 0, 0});
    SC_PUSH(judged->tallies, (sc_tally){"edited blocks", blocks, 0, 0});
    judged->summary = places == 0
                          ? "none"
                          : sc_case_text(judged, "%" PRId64 " block%s in %" PRId64 " place%s",
                                         blocks, plural(blocks), places, plural(places));
    sc_capture_finish_case(report->dimension->save->capture, judged);
}
