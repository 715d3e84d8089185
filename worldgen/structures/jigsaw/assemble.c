// Laying out a jigsaw structure, which the game calls JigsawPlacement.
//
// The start piece is drawn from the start pool. Then pieces are taken from a queue, by placement
// priority and otherwise breadth first. Each jigsaw block of a piece, the source, names a template
// pool. The game shuffles that pool, and for every element the four rotations, and for every
// rotation the element's own jigsaws, the targets. The first target that can attach to the source
// and whose piece fits in the free space is taken, and the new piece joins the queue. The pool's
// fallback is tried after the pool, or alone at the greatest depth.
//
// All those shuffles draw from one java.util.Random, so none may be left out or moved. But most
// tries are bound to fail: the rotation has no jigsaw that faces the right way, or the same element
// has failed at this source already, as a pool lists it once for each unit of weight. For those,
// only the draws are made.
#include "worldgen/structures/jigsaw/jigsaw.h"

// Where pieces may go: inside the bounds, and clear of the pieces that are there already. The game
// keeps this as a VoxelShape.
typedef struct {
    sc_block_box bounds;
    SC_LIST(sc_block_box) taken;
} free_space;

// A placed piece whose own jigsaws are yet to be tried.
typedef struct {
    sc_structure_piece *piece;
    free_space *space;
    int32_t depth, priority;
} pending_piece;

typedef SC_LIST(const sc_template_jigsaw *) jigsaw_order;

// The state of one layout.
typedef struct {
    sc_layout *layout;
    const sc_jigsaw_config *config;
    sc_random *random;
    sc_pool_aliases aliases;
    SC_LIST(pending_piece) queue; // from queue_head on, the next to grow first
    size_t queue_head;
    SC_LIST(const sc_pool_element *) choices; // the shuffled pool, and then its shuffled fallback
    SC_LIST(bool) has_failed;                 // by element, of the pool and then its fallback
    jigsaw_order sources;                     // the shuffled jigsaws of the parent
    jigsaw_order targets;                     // those of the element that is being tried
    sc_arena arena;                           // owns the lists and the free spaces
} assembly;

// A jigsaw block of a placed piece, for which a piece is being sought.
typedef struct {
    pending_piece parent;
    const sc_template_jigsaw *jigsaw;
    sc_pos pos, ahead; // in the world: the block itself, and the one that it faces
    sc_direction front, top;
    free_space *space;
    bool knows_ground; // ground_y is costly, and is worked out on first use
    int32_t ground_y;
} source_jigsaw;

// The game's Util.shuffle: Fisher-Yates, from the end down.
#define SHUFFLE(items, count, random)                                                              \
    for (int32_t left_ = (int32_t)(count); left_ > 1; left_--) {                                   \
        int32_t other_ = sc_random_below(random, left_);                                           \
        __typeof__(*(items)) held_ = (items)[left_ - 1];                                           \
        (items)[left_ - 1] = (items)[other_];                                                      \
        (items)[other_] = held_;                                                                   \
    }

// Advances the random source as a shuffle of `count` items would, without the divisions. A bounded
// draw is one step of the generator (11 is its increment), unless its 31 bits are so near the top
// that nextInt may reject them. Only then is the real draw made.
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

// Shuffles the jigsaws, and then sorts them stably so that higher selection priorities come first.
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

// Rotates a side of an element's jigsaw. The jigsaw of a feature element is not rotated.
static sc_direction rotated_side(const sc_pool_element *element, sc_direction side, int quarters) {
    for (int i = 0; i < quarters && element->kind != SC_ELEMENT_FEATURE; i++)
        side = sc_clockwise(side);
    return side;
}

static free_space *add_free_space(assembly *work, sc_block_box bounds) {
    free_space *space = SC_ARENA_NEW(&work->arena, free_space, 1);
    space->bounds = bounds;
    SC_OWN(&work->arena, space->taken);
    return space;
}

static bool fits(const free_space *space, sc_block_box box) {
    if (!sc_block_box_contains(space->bounds, box.low) ||
        !sc_block_box_contains(space->bounds, box.high))
        return false;
    for (size_t i = space->taken.count; i-- > 0;)
        if (sc_block_boxes_intersect(space->taken.items[i], box))
            return false;
    return true;
}

// Adds a piece behind all those with the same placement priority or a higher one.
static void enqueue(assembly *work, pending_piece added) {
    SC_PUSH(work->queue, added);
    size_t at = work->queue.count - 1;
    for (; at > work->queue_head && work->queue.items[at - 1].priority < added.priority; at--)
        work->queue.items[at] = work->queue.items[at - 1];
    work->queue.items[at] = added;
}

static sc_template_pool *pool_of(const assembly *work, const char *name) {
    return sc_pool_find(work->config->pools, sc_follow_alias(&work->aliases, name));
}

// The expansion hack ("use_expansion_hack"), which villages use. A street is a flat piece whose
// houses stand inside its box, so the box of a low piece is made tall enough for the tallest
// element that could be attached inside it. Returns that height, or 0.
static int32_t expansion_height(const assembly *work, const sc_pool_element *element) {
    enum { LOW_PIECE = 16 };
    sc_block_box box = sc_element_box(element, &(sc_pose){0});
    if (sc_block_box_size(box).y > LOW_PIECE)
        return 0;
    int32_t count, tallest = 0;
    const sc_template_jigsaw *jigsaws = sc_element_jigsaws(element, (sc_pos){0, 0, 0}, &count);
    for (int32_t i = 0; i < count; i++) {
        if (!sc_block_box_contains(box, sc_step(jigsaws[i].pos, jigsaws[i].front)))
            continue;
        sc_template_pool *pool = pool_of(work, jigsaws[i].pool);
        if (!pool)
            continue;
        int32_t own = sc_pool_tallest(pool), other = sc_pool_tallest(pool->fallback);
        tallest = MAX(tallest, MAX(own, other));
    }
    return tallest;
}

static int32_t ground_at(const assembly *work, source_jigsaw *from) {
    if (!from->knows_ground)
        from->ground_y =
            sc_layout_height(work->layout, SC_WORLD_SURFACE_WG, from->pos.x, from->pos.z);
    from->knows_ground = true;
    return from->ground_y;
}

static sc_structure_piece *add_piece(const assembly *work, const sc_pool_element *element,
                                     sc_pose pose, sc_block_box box) {
    sc_structure_piece *piece =
        sc_add_piece(work->layout, &sc_jigsaw_kind, box, SC_NO_ORIENTATION, 0);
    sc_jigsaw_piece *own = piece->data;
    own->element = element;
    own->pose = pose;
    own->ground_level_delta = 1;
    own->ignores_water = work->config->ignores_water;
    return piece;
}

static void add_junction(const assembly *work, sc_jigsaw_piece *piece,
                         sc_jigsaw_junction junction) {
    sc_jigsaw_junction **link = &piece->junctions;
    while (*link)
        link = &(*link)->next;
    *link = sc_arena_copy(&work->layout->start->arena, &junction, sizeof junction);
}

// Records that a new piece is attached: gives both pieces a junction, takes the piece's space, and
// queues it. `target_y` is the height of its jigsaw within its template.
static void attach(assembly *work, source_jigsaw *from, sc_structure_piece *piece,
                   int32_t target_y) {
    sc_jigsaw_piece *parent = from->parent.piece->data, *child = piece->data;
    int32_t source_y = from->pos.y - from->parent.piece->box.low.y,
            delta_y = from->ahead.y - from->parent.piece->box.low.y - target_y;
    if (child->element->is_rigid)
        child->ground_level_delta = parent->ground_level_delta - delta_y;
    // The junction takes its height from a rigid piece if there is one, and else from the ground.
    int32_t y;
    if (parent->element->is_rigid)
        y = from->pos.y;
    else if (child->element->is_rigid)
        y = piece->box.low.y + target_y;
    else
        y = ground_at(work, from) + delta_y / 2;
    add_junction(work, parent,
                 (sc_jigsaw_junction){
                     {from->ahead.x, y - source_y + parent->ground_level_delta, from->ahead.z},
                     delta_y,
                     child->element->is_rigid,
                     NULL});
    add_junction(
        work, child,
        (sc_jigsaw_junction){{from->pos.x, y - target_y + child->ground_level_delta, from->pos.z},
                             -delta_y,
                             parent->element->is_rigid,
                             NULL});
    SC_PUSH(from->space->taken, piece->box);
    if (from->parent.depth < work->config->max_depth)
        enqueue(work, (pending_piece){piece, from->space, from->parent.depth + 1,
                                      from->jigsaw->placement_priority});
}

// Adds the element with its jigsaw in front of the source, if it fits there. Two rigid pieces meet
// jigsaw to jigsaw. If either is terrain matching, the new jigsaw goes at the height of the ground.
static bool try_target(assembly *work, source_jigsaw *from, const sc_pool_element *element,
                       const sc_template_jigsaw *target, int quarters) {
    const sc_jigsaw_piece *parent = from->parent.piece->data;
    sc_pose pose = {.turn.quarter_turns = quarters};
    pose.origin = sc_pos_subtract(from->ahead, sc_pose_pos(&pose, target->pos));
    sc_block_box box = sc_element_box(element, &pose);
    bool both_rigid = parent->element->is_rigid && element->is_rigid;
    int32_t level = both_rigid ? from->ahead.y : ground_at(work, from);
    int32_t lift = level - target->pos.y - box.low.y;
    pose.origin.y += lift;
    box = sc_block_box_move(box, (sc_pos){0, lift, 0});
    int32_t headroom = work->config->use_expansion_hack ? expansion_height(work, element) : 0;
    if (headroom > 0)
        box.high.y = MAX(box.high.y, box.low.y + headroom + 1);
    if (!fits(from->space, box))
        return false;
    attach(work, from, add_piece(work, element, pose, box), target->pos.y);
    return true;
}

// The game's canAttach: the jigsaw has the name that the source asks for and faces it, and their
// tops agree unless the source's joint is rollable.
static bool can_attach(const source_jigsaw *from, const sc_pool_element *element,
                       const sc_template_jigsaw *target, int quarters) {
    return target->name == from->jigsaw->target &&
           rotated_side(element, target->front, quarters) == sc_opposite(from->front) &&
           (from->jigsaw->rolls || rotated_side(element, target->top, quarters) == from->top);
}

// Tries an element in each rotation. If it `has_failed` at this source before, it would fail again,
// so only the draws are made.
static bool try_element(assembly *work, source_jigsaw *from, const sc_pool_element *element,
                        bool has_failed) {
    int32_t count;
    const sc_template_jigsaw *targets = sc_element_jigsaws(element, (sc_pos){0, 0, 0}, &count);
    int rotations[] = {0, 1, 2, 3};
    if (has_failed)
        skip_shuffle(work->random, 4);
    else
        SHUFFLE(rotations, 4, work->random)
    for (int i = 0; i < 4; i++) {
        bool has_match = false;
        for (int32_t j = 0; j < count && !has_failed && !has_match; j++)
            has_match = can_attach(from, element, &targets[j], rotations[i]);
        if (!has_match) {
            skip_shuffle(work->random, count);
            continue;
        }
        shuffle_jigsaws(targets, count, work->random, &work->targets);
        for (int32_t j = 0; j < count; j++)
            if (can_attach(from, element, work->targets.items[j], rotations[i]) &&
                try_target(work, from, element, work->targets.items[j], rotations[i]))
                return true;
    }
    return false;
}

// Appends a pool's choices in a shuffled order.
static void add_choices(assembly *work, const sc_template_pool *pool) {
    size_t first = work->choices.count;
    for (int32_t i = 0; i < pool->choice_count; i++)
        SC_PUSH(work->choices, pool->choices[i]);
    SHUFFLE(work->choices.items + first, pool->choice_count, work->random)
    for (int32_t i = 0; i < pool->element_count; i++)
        SC_PUSH(work->has_failed, false);
}

// Attaches the first element of the pool or its fallback that fits. An empty element ends the
// search with nothing attached.
static void attach_to_source(assembly *work, source_jigsaw *from, const sc_template_pool *pool) {
    work->choices.count = work->has_failed.count = 0;
    if (from->parent.depth != work->config->max_depth)
        add_choices(work, pool);
    size_t own_choices = work->choices.count, own_elements = work->has_failed.count;
    add_choices(work, pool->fallback);
    for (size_t i = 0; i < work->choices.count; i++) {
        const sc_pool_element *element = work->choices.items[i];
        size_t first_of_pool = i < own_choices ? 0 : own_elements;
        bool *has_failed = &work->has_failed.items[first_of_pool + (size_t)element->index];
        if (element->kind == SC_ELEMENT_EMPTY || try_element(work, from, element, *has_failed))
            return;
        *has_failed = true;
    }
}

// The game skips a jigsaw whose pool is missing, or has no elements and is not minecraft:empty.
static bool is_usable(const sc_template_pool *pool) {
    return pool && (pool->choice_count > 0 || pool->is_the_empty_pool);
}

// Tries each jigsaw of a placed piece.
static void try_jigsaws_of(assembly *work, pending_piece parent) {
    const sc_jigsaw_piece *own = parent.piece->data;
    int32_t count;
    const sc_template_jigsaw *jigsaws = sc_element_jigsaws(own->element, own->pose.origin, &count);
    shuffle_jigsaws(jigsaws, count, work->random, &work->sources);
    free_space *inside = NULL;
    for (int32_t i = 0; i < count; i++) {
        source_jigsaw from = {parent, work->sources.items[i], .space = parent.space};
        const sc_template_pool *pool = pool_of(work, from.jigsaw->pool);
        if (!is_usable(pool) || !is_usable(pool->fallback))
            continue;
        from.pos = sc_pose_pos(&own->pose, from.jigsaw->pos);
        from.front = rotated_side(own->element, from.jigsaw->front, own->pose.turn.quarter_turns);
        from.top = rotated_side(own->element, from.jigsaw->top, own->pose.turn.quarter_turns);
        from.ahead = sc_step(from.pos, from.front);
        // What is attached inside the parent's box must fit in that box.
        if (sc_block_box_contains(parent.piece->box, from.ahead)) {
            if (!inside)
                inside = add_free_space(work, parent.piece->box);
            from.space = inside;
        }
        attach_to_source(work, &from, pool);
    }
}

// If the structure has a "start_jigsaw_name", moves the pose so that a jigsaw of that name is where
// the origin was. Returns false if the element has none.
static bool anchor(assembly *work, const sc_pool_element *element, sc_pose *pose) {
    if (!work->config->start_jigsaw)
        return true;
    int32_t count;
    const sc_template_jigsaw *jigsaws = sc_element_jigsaws(element, pose->origin, &count);
    shuffle_jigsaws(jigsaws, count, work->random, &work->sources);
    for (int32_t i = 0; i < count; i++) {
        if (work->sources.items[i]->name != work->config->start_jigsaw)
            continue;
        pose->origin = sc_pos_subtract(
            pose->origin, sc_pose_pos(&(sc_pose){.turn = pose->turn}, work->sources.items[i]->pos));
        return true;
    }
    return false;
}

// Returns the box that all pieces must stay in.
static sc_block_box bounds_around(const assembly *work, sc_pos centre) {
    const sc_jigsaw_config *config = work->config;
    sc_height_range world = work->layout->dimension;
    sc_pos reach = {config->max_horizontal, config->max_vertical, config->max_horizontal};
    sc_block_box bounds = {sc_pos_subtract(centre, reach), sc_pos_add(centre, reach)};
    bounds.low.y = MAX(bounds.low.y, world.min_y + config->bottom_padding);
    bounds.high.y = MIN(bounds.high.y, world.min_y + world.height - 1 - config->top_padding);
    return bounds;
}

// Returns whether the start piece keeps the "dimension_padding" from the world's top and bottom.
// With no padding it is not tested at all, and may leave the world.
static bool is_padded(const assembly *work, sc_block_box box) {
    const sc_jigsaw_config *config = work->config;
    sc_height_range world = work->layout->dimension;
    return (config->bottom_padding == 0 && config->top_padding == 0) ||
           (box.low.y >= world.min_y + config->bottom_padding &&
            box.high.y < world.min_y + world.height - config->top_padding);
}

// Adds the start piece and queues it. Returns false if the structure does not start here.
static bool add_start_piece(assembly *work, sc_pos wanted) {
    const sc_jigsaw_config *config = work->config;
    sc_pose pose = {wanted, .turn.quarter_turns = sc_random_below(work->random, 4)};
    const sc_template_pool *pool = pool_of(work, config->start_pool);
    if (!pool)
        pool = sc_pool_find(config->pools, config->start_pool);
    if (pool->choice_count == 0)
        return false;
    const sc_pool_element *element =
        pool->choices[sc_random_below(work->random, pool->choice_count)];
    if (element->kind == SC_ELEMENT_EMPTY || !anchor(work, element, &pose))
        return false;
    sc_block_box box = sc_element_box(element, &pose);
    sc_pos centre = {(box.low.x + box.high.x) / 2, wanted.y, (box.low.z + box.high.z) / 2};
    int32_t ground = pose.origin.y, anchor_y = wanted.y - pose.origin.y;
    if (config->heightmap >= 0) {
        // The cheap test of the column holds only if the biome is taken near enough to the ground.
        if (ABS(wanted.y + anchor_y) < SC_COLUMN_MARGIN &&
            !sc_layout_column_has_valid_biome(work->layout, centre.x, centre.z))
            return false;
        ground = wanted.y + sc_layout_height(work->layout, (sc_heightmap_kind)config->heightmap,
                                             centre.x, centre.z);
    }
    sc_pos lift = {0, ground - 1 - box.low.y, 0};
    box = sc_block_box_move(box, lift);
    pose.origin.y += lift.y;
    centre.y = ground + anchor_y;
    // With a size of 0 the game drops even the first piece.
    if (!is_padded(work, box) || config->max_depth == 0 ||
        !sc_layout_is_valid_biome(work->layout, centre))
        return false;
    free_space *space = add_free_space(work, bounds_around(work, centre));
    SC_PUSH(space->taken, box);
    enqueue(work, (pending_piece){add_piece(work, element, pose, box), space, 0, 0});
    return true;
}

bool sc_assemble_jigsaw(sc_layout *layout) {
    assembly work = {.layout = layout, .config = layout->config, .random = &layout->random};
    sc_pos wanted = {layout->chunk.x * 16, sc_draw_height(&work.config->start_height, work.random),
                     layout->chunk.z * 16};
    work.aliases = sc_draw_aliases(work.config->aliases, layout->seed, wanted);
    SC_OWN(&work.arena, work.aliases);
    SC_OWN(&work.arena, work.queue);
    SC_OWN(&work.arena, work.choices);
    SC_OWN(&work.arena, work.has_failed);
    SC_OWN(&work.arena, work.sources);
    SC_OWN(&work.arena, work.targets);
    bool starts = add_start_piece(&work, wanted);
    while (work.queue_head < work.queue.count)
        try_jigsaws_of(&work, work.queue.items[work.queue_head++]);
    sc_arena_free(&work.arena);
    return starts;
}
