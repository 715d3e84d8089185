// Growing a jigsaw structure. At each jigsaw the game shuffles the pool, and for every choice the
// four rotations, and for every rotation the choice's jigsaws. Most of those tries are bound to
// fail, and then only their random draws are made.
#include "worldgen/structures/jigsaw/jigsaw.h"

// Where pieces may go: inside the bounds, and clear of those that are there.
typedef struct {
    sc_block_box bounds;
    SC_LIST(sc_block_box) taken;
} space;

typedef struct {
    sc_piece *piece;
    space *room;
    int32_t depth, priority;
} sprout;

typedef SC_LIST(const sc_template_jigsaw *) jigsaw_order;

typedef struct {
    sc_layout *layout;
    const sc_jigsaw_config *config;
    sc_random *random;
    sc_aliases aliases;
    SC_LIST(sprout) queue; // the next to grow is first
    size_t queue_head;
    SC_LIST(space *) spaces;
    SC_LIST(const sc_element *) choices;
    SC_LIST(bool) has_failed; // by element, of the pool and then its fallback
    jigsaw_order sockets, plugs;
} assembly;

// A jigsaw of a placed piece, being tried.
typedef struct {
    sprout parent;
    const sc_template_jigsaw *jigsaw;
    sc_pos pos, ahead;
    sc_direction front, top;
    space *room;
    bool knows_ground;
    int32_t ground_y;
} socket;

#define SHUFFLE(items, count, random)                                                              \
    for (int32_t left_ = (int32_t)(count); left_ > 1; left_--) {                                   \
        int32_t other_ = sc_random_below(random, left_);                                           \
        __typeof__(*(items)) held_ = (items)[left_ - 1];                                           \
        (items)[left_ - 1] = (items)[other_];                                                      \
        (items)[other_] = held_;                                                                   \
    }

// The draws of a shuffle, without the divisions: only bits near the top can be drawn again.
static void skip_shuffle(sc_random *random, int32_t count) {
    uint64_t state = random->low;
    for (; count > 1; count--) {
        uint64_t next = (state * SC_LEGACY_MULTIPLIER + 11) & SC_LEGACY_MASK;
        if (G_UNLIKELY((int32_t)(next >> 17) > INT32_MAX - count)) {
            random->low = state;
            sc_random_below(random, count);
            next = random->low;
        }
        state = next;
    }
    random->low = state;
}

static void shuffle_jigsaws(const sc_template_jigsaw *jigsaws, int32_t count, sc_random *random,
                            jigsaw_order *order) {
    order->count = 0;
    for (int32_t i = 0; i < count; i++)
        SC_PUSH(*order, &jigsaws[i]);
    SHUFFLE(order->items, count, random)
    for (int32_t i = 1; i < count; i++) {
        const sc_template_jigsaw *moved = order->items[i];
        int32_t at = i;
        for (; at > 0 && order->items[at - 1]->selection_priority < moved->selection_priority; at--)
            order->items[at] = order->items[at - 1];
        order->items[at] = moved;
    }
}

// A feature's jigsaw is not turned with it.
static sc_direction turned(const sc_element *element, sc_direction side, int quarters) {
    for (int i = 0; i < quarters && element->kind != SC_ELEMENT_FEATURE; i++)
        side = sc_clockwise(side);
    return side;
}

static space *add_space(assembly *work, sc_block_box bounds) {
    space *room = g_new0(space, 1);
    room->bounds = bounds;
    SC_PUSH(work->spaces, room);
    return room;
}

static bool fits(const space *room, sc_block_box box) {
    if (!sc_block_box_holds(room->bounds, box.low) || !sc_block_box_holds(room->bounds, box.high))
        return false;
    for (size_t i = room->taken.count; i-- > 0;)
        if (sc_block_boxes_intersect(room->taken.items[i], box))
            return false;
    return true;
}

static void enqueue(assembly *work, sprout added) {
    SC_PUSH(work->queue, added);
    size_t at = work->queue.count - 1;
    for (; at > work->queue_head && work->queue.items[at - 1].priority < added.priority; at--)
        work->queue.items[at] = work->queue.items[at - 1];
    work->queue.items[at] = added;
}

static sc_pool *pool_of(const assembly *work, const char *name) {
    return sc_pool_find(work->config->pools, sc_follow_alias(&work->aliases, name));
}

// A low piece's box is raised to hold the tallest thing that could be joined inside it.
static int32_t headroom_of(const assembly *work, const sc_element *element) {
    enum { LOW_PIECE = 16 };
    sc_block_box box = sc_element_box(element, &(sc_pose){0});
    int32_t count, tallest = 0;
    const sc_template_jigsaw *jigsaws = sc_element_jigsaws(element, (sc_pos){0, 0, 0}, &count);
    for (int32_t i = 0; i < count && sc_block_box_size(box).y <= LOW_PIECE; i++) {
        sc_pool *pool = sc_block_box_holds(box, sc_step(jigsaws[i].pos, jigsaws[i].front))
                            ? pool_of(work, jigsaws[i].pool)
                            : NULL;
        int32_t own = pool ? sc_pool_tallest(pool) : 0,
                other = pool ? sc_pool_tallest(pool->fallback) : 0;
        tallest = MAX(tallest, MAX(own, other));
    }
    return tallest;
}

static int32_t ground_at(const assembly *work, socket *from) {
    if (!from->knows_ground)
        from->ground_y =
            sc_layout_height(work->layout, SC_WORLD_SURFACE_WG, from->pos.x, from->pos.z);
    from->knows_ground = true;
    return from->ground_y;
}

static sc_piece *add_piece(const assembly *work, const sc_element *element, sc_pose pose,
                           sc_block_box box) {
    sc_piece *piece = sc_add_piece(work->layout, &sc_jigsaw_kind, box, SC_NO_ORIENTATION, 0);
    sc_jigsaw_piece *own = piece->data;
    own->element = element;
    own->pose = pose;
    own->ground_offset = 1;
    own->ignores_water = work->config->ignores_water;
    return piece;
}

static void add_junction(const assembly *work, sc_jigsaw_piece *piece, sc_junction junction) {
    sc_junction **link = &piece->junctions;
    while (*link)
        link = &(*link)->next;
    *link = sc_arena_copy(&work->layout->start->arena, &junction, sizeof junction);
}

static void join(assembly *work, socket *from, sc_piece *piece, int32_t plug_y) {
    sc_jigsaw_piece *parent = from->parent.piece->data, *child = piece->data;
    int32_t socket_y = from->pos.y - from->parent.piece->box.low.y,
            rise = from->ahead.y - from->parent.piece->box.low.y - plug_y;
    if (child->element->is_rigid)
        child->ground_offset = parent->ground_offset - rise;
    int32_t y = parent->element->is_rigid  ? from->pos.y
                : child->element->is_rigid ? piece->box.low.y + plug_y
                                           : ground_at(work, from) + rise / 2;
    add_junction(work, parent,
                 (sc_junction){{from->ahead.x, y - socket_y + parent->ground_offset, from->ahead.z},
                               rise,
                               child->element->is_rigid,
                               NULL});
    add_junction(work, child,
                 (sc_junction){{from->pos.x, y - plug_y + child->ground_offset, from->pos.z},
                               -rise,
                               parent->element->is_rigid,
                               NULL});
    SC_PUSH(from->room->taken, piece->box);
    if (from->parent.depth < work->config->most_depth)
        enqueue(work, (sprout){piece, from->room, from->parent.depth + 1,
                               from->jigsaw->placement_priority});
}

static bool try_plug(assembly *work, socket *from, const sc_element *element,
                     const sc_template_jigsaw *plug, int quarters) {
    const sc_jigsaw_piece *parent = from->parent.piece->data;
    sc_pose pose = {.turn.quarters = quarters};
    pose.origin = sc_pos_subtract(from->ahead, sc_pose_pos(&pose, plug->pos));
    sc_block_box box = sc_element_box(element, &pose);
    int32_t level = parent->element->is_rigid && element->is_rigid ? from->ahead.y
                                                                   : ground_at(work, from),
            lift = level - plug->pos.y - box.low.y;
    pose.origin.y += lift;
    box = sc_block_box_move(box, (sc_pos){0, lift, 0});
    int32_t headroom = work->config->leaves_headroom ? headroom_of(work, element) : 0;
    if (headroom > 0)
        box.high.y = MAX(box.high.y, box.low.y + headroom + 1);
    if (!fits(from->room, box))
        return false;
    join(work, from, add_piece(work, element, pose, box), plug->pos.y);
    return true;
}

static bool mates(const socket *from, const sc_element *element, const sc_template_jigsaw *plug,
                  int quarters) {
    return plug->name == from->jigsaw->target &&
           turned(element, plug->front, quarters) == sc_opposite(from->front) &&
           (from->jigsaw->rolls || turned(element, plug->top, quarters) == from->top);
}

static bool try_element(assembly *work, socket *from, const sc_element *element, bool has_failed) {
    int32_t count;
    const sc_template_jigsaw *plugs = sc_element_jigsaws(element, (sc_pos){0, 0, 0}, &count);
    int rotations[] = {0, 1, 2, 3};
    if (has_failed)
        skip_shuffle(work->random, 4);
    else
        SHUFFLE(rotations, 4, work->random)
    for (int i = 0; i < 4; i++) {
        bool has_mate = false;
        for (int32_t j = 0; j < count && !has_failed && !has_mate; j++)
            has_mate = mates(from, element, &plugs[j], rotations[i]);
        if (!has_mate) {
            skip_shuffle(work->random, count);
            continue;
        }
        shuffle_jigsaws(plugs, count, work->random, &work->plugs);
        for (int32_t j = 0; j < count; j++)
            if (mates(from, element, work->plugs.items[j], rotations[i]) &&
                try_plug(work, from, element, work->plugs.items[j], rotations[i]))
                return true;
    }
    return false;
}

static void add_choices(assembly *work, const sc_pool *pool) {
    size_t first = work->choices.count;
    for (int32_t i = 0; i < pool->choice_count; i++)
        SC_PUSH(work->choices, pool->choices[i]);
    SHUFFLE(work->choices.items + first, pool->choice_count, work->random)
    for (int32_t i = 0; i < pool->element_count; i++)
        SC_PUSH(work->has_failed, false);
}

static void fill_socket(assembly *work, socket *from, const sc_pool *pool) {
    work->choices.count = work->has_failed.count = 0;
    if (from->parent.depth != work->config->most_depth)
        add_choices(work, pool);
    size_t own_choices = work->choices.count, own_elements = work->has_failed.count;
    add_choices(work, pool->fallback);
    for (size_t i = 0; i < work->choices.count; i++) {
        const sc_element *element = work->choices.items[i];
        bool *has_failed =
            &work->has_failed.items[(i < own_choices ? 0 : own_elements) + (size_t)element->index];
        if (element->kind == SC_ELEMENT_EMPTY || try_element(work, from, element, *has_failed))
            return;
        *has_failed = true;
    }
}

// The game passes over a jigsaw whose pool is missing, or is empty by mistake.
static bool is_usable(const sc_pool *pool) {
    return pool && (pool->choice_count > 0 || pool->is_the_empty_pool);
}

static void grow(assembly *work, sprout parent) {
    const sc_jigsaw_piece *own = parent.piece->data;
    int32_t count;
    const sc_template_jigsaw *jigsaws = sc_element_jigsaws(own->element, own->pose.origin, &count);
    shuffle_jigsaws(jigsaws, count, work->random, &work->sockets);
    space *inside = NULL;
    for (int32_t i = 0; i < count; i++) {
        socket from = {parent, work->sockets.items[i], .room = parent.room};
        const sc_pool *pool = pool_of(work, from.jigsaw->pool);
        if (!is_usable(pool) || !is_usable(pool->fallback))
            continue;
        from.pos = sc_pose_pos(&own->pose, from.jigsaw->pos);
        from.front = turned(own->element, from.jigsaw->front, own->pose.turn.quarters);
        from.top = turned(own->element, from.jigsaw->top, own->pose.turn.quarters);
        from.ahead = sc_step(from.pos, from.front);
        if (sc_block_box_holds(parent.piece->box, from.ahead))
            from.room = inside = inside ? inside : add_space(work, parent.piece->box);
        fill_socket(work, &from, pool);
    }
}

// Moves the pose so that the named jigsaw, if there must be one, is where its origin was.
static bool anchor(assembly *work, const sc_element *element, sc_pose *pose) {
    if (!work->config->start_jigsaw)
        return true;
    int32_t count;
    const sc_template_jigsaw *jigsaws = sc_element_jigsaws(element, pose->origin, &count);
    shuffle_jigsaws(jigsaws, count, work->random, &work->sockets);
    for (int32_t i = 0; i < count; i++) {
        if (work->sockets.items[i]->name != work->config->start_jigsaw)
            continue;
        pose->origin = sc_pos_subtract(
            pose->origin, sc_pose_pos(&(sc_pose){.turn = pose->turn}, work->sockets.items[i]->pos));
        return true;
    }
    return false;
}

static sc_block_box bounds_around(const assembly *work, sc_pos centre) {
    const sc_jigsaw_config *config = work->config;
    sc_height_range world = work->layout->dimension;
    sc_pos reach = {config->reach_across, config->reach_up, config->reach_across};
    sc_block_box bounds = {sc_pos_subtract(centre, reach), sc_pos_add(centre, reach)};
    bounds.low.y = MAX(bounds.low.y, world.min_y + config->bottom_padding);
    bounds.high.y = MIN(bounds.high.y, world.min_y + world.height - 1 - config->top_padding);
    return bounds;
}

static bool is_padded(const assembly *work, sc_block_box box) {
    const sc_jigsaw_config *config = work->config;
    sc_height_range world = work->layout->dimension;
    return (config->bottom_padding == 0 && config->top_padding == 0) ||
           (box.low.y >= world.min_y + config->bottom_padding &&
            box.high.y < world.min_y + world.height - config->top_padding);
}

static bool plant(assembly *work, sc_pos wanted) {
    const sc_jigsaw_config *config = work->config;
    sc_pose pose = {wanted, .turn.quarters = sc_random_below(work->random, 4)};
    const sc_pool *pool = pool_of(work, config->start_pool);
    pool = pool ? pool : sc_pool_find(config->pools, config->start_pool);
    const sc_element *element =
        pool->choice_count ? pool->choices[sc_random_below(work->random, pool->choice_count)]
                           : NULL;
    if (!element || element->kind == SC_ELEMENT_EMPTY || !anchor(work, element, &pose))
        return false;
    sc_block_box box = sc_element_box(element, &pose);
    sc_pos centre = {(box.low.x + box.high.x) / 2, wanted.y, (box.low.z + box.high.z) / 2};
    int32_t ground = pose.origin.y, anchor_y = wanted.y - pose.origin.y;
    if (config->heightmap >= 0) {
        if (ABS(wanted.y + anchor_y) < SC_COLUMN_MARGIN &&
            !sc_layout_may_accept(work->layout, centre.x, centre.z))
            return false;
        ground = wanted.y + sc_layout_height(work->layout, (sc_heightmap_kind)config->heightmap,
                                             centre.x, centre.z);
    }
    sc_pos lift = {0, ground - 1 - box.low.y, 0};
    box = sc_block_box_move(box, lift);
    pose.origin.y += lift.y;
    centre.y = ground + anchor_y;
    // With a size of 0 the game drops even the first piece.
    if (!is_padded(work, box) || config->most_depth == 0 ||
        !sc_layout_accepts(work->layout, centre))
        return false;
    space *room = add_space(work, bounds_around(work, centre));
    SC_PUSH(room->taken, box);
    enqueue(work, (sprout){add_piece(work, element, pose, box), room, 0, 0});
    return true;
}

bool sc_assemble_jigsaw(sc_layout *layout) {
    assembly work = {.layout = layout, .config = layout->config, .random = &layout->random};
    sc_pos wanted = {layout->chunk.x * 16, sc_draw_height(&work.config->start_height, work.random),
                     layout->chunk.z * 16};
    work.aliases = sc_draw_aliases(work.config->aliases, layout->seed, wanted);
    bool starts = plant(&work, wanted);
    while (work.queue_head < work.queue.count)
        grow(&work, work.queue.items[work.queue_head++]);
    for (size_t i = 0; i < work.spaces.count; i++) {
        g_free(work.spaces.items[i]->taken.items);
        g_free(work.spaces.items[i]);
    }
    void *lists[] = {work.aliases.items, work.queue.items,   work.spaces.items,
                     work.choices.items, work.sockets.items, work.has_failed.items,
                     work.plugs.items};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_free(lists[i]);
    return starts;
}
