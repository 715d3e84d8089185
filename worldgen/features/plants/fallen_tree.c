// fallen_tree_config (FallenTreeFeature): a stump, and a log that lies on the ground nearby if
// there is room.
#include "worldgen/features/plants/tree.h"

// The log's first block may sink MAX_DROP blocks to find the ground, and the log may bridge a gap
// of MAX_GAP.
enum { MAX_DROP = 6, MAX_GAP = 2 };

typedef struct {
    const sc_state_provider *log;
    sc_int_provider length;
    sc_tree_decorators on_stump, on_trunk;
} fallen_tree_config;

const void *sc_read_fallen_tree(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    fallen_tree_config *self = SC_NEW_CONFIG(loader, fallen_tree_config);
    self->log = sc_doc_state_provider(loader, doc, json, "trunk_provider");
    self->length = sc_doc_int_provider(loader->arena, doc, json, "log_length", 0, 16);
    self->on_stump = sc_doc_tree_decorators(loader, doc, json, "stump_decorators");
    self->on_trunk = sc_doc_tree_decorators(loader, doc, json, "log_decorators");
    return self;
}

// Places a straight line of logs and decorates it. The stump is a line of one that runs upward.
static void put_logs(sc_worldgen_level *level, const fallen_tree_config *self, sc_random *random,
                     sc_pos pos, sc_direction way, int32_t length) {
    g_auto(sc_tree) tree = sc_tree_start(level, random);
    for (; length > 0; length--, pos = sc_step(pos, way)) {
        sc_state log = sc_draw_state(level, self->log, random, pos);
        sc_tree_add_pos(&tree, &tree.logs, pos);
        sc_worldgen_write(level, pos, way == SC_UP ? log : sc_along_axis(log, sc_axis_of(way)),
                          SC_UPDATE_NEIGHBOURS);
        sc_worldgen_mark_above_for_post_processing(level, pos);
    }
    sc_decorate_tree(&tree, way == SC_UP ? self->on_stump : self->on_trunk);
}

static bool is_free(const sc_worldgen_level *level, sc_pos pos) {
    return sc_is_replaceable_by_trees(level, sc_worldgen_get_block(level, pos));
}

// Whether a sturdy face is under the position.
static bool is_supported(const sc_worldgen_level *level, sc_pos pos) {
    return sc_face_sturdy(sc_worldgen_beside(level, pos, SC_DOWN), SC_UP);
}

static bool can_lie(const sc_worldgen_level *level, sc_pos pos, sc_direction way, int32_t length) {
    for (int32_t gap = 0; length > 0; length--, pos = sc_step(pos, way)) {
        gap = is_supported(level, pos) ? 0 : gap + 1;
        if (gap > MAX_GAP || !is_free(level, pos))
            return false;
    }
    return true;
}

bool sc_place_fallen_tree(sc_worldgen_level *level, const void *config, sc_random *random,
                          sc_pos origin) {
    const fallen_tree_config *self = config;
    put_logs(level, self, random, origin, SC_UP, 1);
    sc_direction way = sc_draw_horizontal(random);
    int32_t length = sc_draw_int(&self->length, random) - 2;
    sc_pos start = sc_step_by(sc_above(origin), way, 2 + sc_random_below(random, 2));
    for (int i = 0; i < MAX_DROP && !(is_free(level, start) && is_supported(level, start)); i++)
        start.y--;
    if (can_lie(level, start, way, length))
        put_logs(level, self, random, start, way, length);
    return true;
}
