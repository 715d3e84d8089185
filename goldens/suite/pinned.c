#include "goldens/suite/pinned.h"

#include "corpus/store.h"
#include "worldgen/ladder/ladder.h"

typedef struct {
    sc_store *store;
    const char *dimension;
} destination;

static bool store_chunk(void *context, const sc_chunk *chunk, sc_error *error) {
    const destination *to = context;
    return sc_store_add(to->store, to->dimension, chunk, error);
}

static sc_order_kind order_of(const sc_doc *doc, const cJSON *row) {
    if (!sc_json_get(row, "order"))
        return SC_ORDER_POSITIONAL;
    // Only the positional order and patch order are on offer, which are the first two.
    return (sc_order_kind)sc_doc_choice(doc, row, "order", "order", sc_order_names,
                                        SC_ORDER_PATCH + 1);
}

// Generates the row's area into a store that has no outputs, for the sake of its total digest.
static bool digest_built_in(const sc_doc *doc, const cJSON *row, sc_order_kind order,
                            const sc_check_options *options, sc_world_digest *total) {
    sc_generator_options world = sc_default_generator_options();
    world.seed = sc_doc_seed(doc, row, "seed");
    world.dimension = sc_doc_text(doc, row, "dimension");
    world.game = options->game;
    world.simd = options->simd;
    int status = sc_status_find(sc_doc_text(doc, row, "status"));
    if (status < 0)
        sc_doc_fail(doc, sc_json_get(row, "status"), "unknown status");
    if (sc_failed(doc->error))
        return false;
    g_autoptr(sc_generator) generator = sc_generator_create(&world, doc->error);
    g_autoptr(sc_store) store = sc_store_create(&(sc_outputs){0}, doc->error);
    if (!generator || !store)
        return false;
    sc_job job = {.area =
                      sc_area_around((sc_chunk_pos){0, 0}, sc_doc_int(doc, row, "radius", 0, 64)),
                  .status = (sc_status)status,
                  .threads = options->threads,
                  .request_order = options->request_order,
                  .order.kind = order,
                  .sink = store_chunk,
                  .context = &(destination){store, generator->dimension}};
    return sc_generate(generator, &job, doc->error) &&
           sc_store_finish(store, (sc_store_extras){0}, total, doc->error);
}

void sc_check_pinned(const cJSON *row, const sc_check_options *options, sc_report *report) {
    sc_error error = {0};
    sc_doc doc = SC_DOC("the suite", row, &error);
    const char *dimension = sc_doc_text(&doc, row, "dimension"),
               *status = sc_doc_text(&doc, row, "status"),
               *expected = sc_doc_text(&doc, row, "digest");
    sc_order_kind order = order_of(&doc, row);
    sc_case *judged =
        sc_report_add(report, SC_BY_PREVIOUS_RUN, "the built-in pack: %s %s%s", dimension, status,
                      order == SC_ORDER_PATCH ? " in patch order" : "");
    sc_world_digest total;
    if (!digest_built_in(&doc, row, order, options, &total)) {
        sc_case_fail(judged, &error);
        return;
    }
    sc_digest_text actual = total.digest;
    bool differs = strcmp(expected, actual.text) != 0;
    SC_PUSH(judged->tallies, (sc_tally){"digests", 1, differs, 0});
    sc_case_decide_verdict(judged);
    if (!differs)
        return;
    sc_case_add_difference(judged, (sc_difference){.stage = status,
                                                   .dimension = dimension,
                                                   .subject = "digest",
                                                   .expected = expected,
                                                   .actual = actual.text});
    judged->reproduce = sc_case_text(
        judged, "simctl gen --seed %s --dimension %s --radius %d --status %s --order %s",
        sc_doc_text(&doc, row, "seed"), dimension, sc_doc_int(&doc, row, "radius", 0, 64), status,
        sc_order_names[order]);
}
