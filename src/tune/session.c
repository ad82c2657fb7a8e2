/*
 * Requests go down two lanes, each with a workshop of its own, so that thumbnails and checks never hold up a
 * frame. Only the front lane touches the document; the back one takes the draft that was last published.
 */
#include "tune/session.h"

#include "base/path.h"
#include "tune/edit.h"
#include "tune/place.h"
#include "tune/views.h"

#include <inttypes.h>
#include <pthread.h>

#define REQUEST_PARAMS(X, S) \
    X(S, TEXT, input, NULL, .help = "The id of the input that is shown.") \
    X(S, GROUP(fxb_view_params), show, NULL, .help = "The picture that is wanted.") \
    X(S, VEC2, at, "0", .min = -64, .max = 64, .help = "A place in that picture, from 0 to 1 with y up.") \
    X(S, BOOL, alone, "false", .help = "Whether an edit, or the controls, are for that input alone.") \
    X(S, CHOICE, action, "set", .words = FXB_EDIT_WORDS, .help = "Of an edit.") \
    X(S, TEXT, key, NULL, .help = "Of the control to edit.") \
    X(S, INT, gesture, "0", .min = 0, .max = INT32_MAX, .help = "Edits that share one are undone together.")
FXB_DECLARE_PARAMS(fxb_request_params, REQUEST_PARAMS);
FXB_DEFINE_PARAMS(fxb_request_params, REQUEST_PARAMS, .finish = NULL);

typedef struct {
    pthread_mutex_t lock;
    int threads;
    fxb_workshop shop;
} lane;

struct fxb_session {
    fxb_document *document;
    lane front, back;
    pthread_mutex_t lock; /* for the two below */
    fxb_draft *published;
    fxb_arena holder;
};

typedef struct {
    fxb_session *session;
    fxb_workshop *shop;
    fxb_draft *draft;
    fxb_request_params params;
    const cJSON *value; /* of an edit */
    uint64_t stamp;     /* of the draft's listing, for a poll */
    fxb_arena *arena;
    fxb_error *error;
    cJSON *reply;
    fxb_image picture;
} exchange;

static fxb_status publish(fxb_session *session, fxb_error *error) {
    fxb_arena holder = {0};
    FXB_TRY(fxb_hold(&holder, session->document->draft, error));
    pthread_mutex_lock(&session->lock);
    fxb_arena former = session->holder;
    session->holder = holder;
    session->published = session->document->draft;
    pthread_mutex_unlock(&session->lock);
    fxb_arena_free(&former);
    return FXB_OK;
}

static fxb_status take_published(exchange *call) {
    pthread_mutex_lock(&call->session->lock);
    call->draft = call->session->published;
    const fxb_status status = fxb_hold(call->arena, call->draft, call->error);
    pthread_mutex_unlock(&call->session->lock);
    return status;
}

static fxb_status open_input(const exchange *call, fxb_draft *draft, fxb_work *work) {
    const fxb_input *input = NULL;
    FXB_TRY(fxb_draft_find_input(draft, call->params.input, &input, call->error));
    return fxb_workshop_open(call->shop, draft, input, work, call->error);
}

static fxb_status draw(exchange *call, fxb_draft *draft) {
    fxb_work work;
    fxb_image picture;
    cJSON *info = fxb_json_object(call->arena);
    FXB_TRY(open_input(call, draft, &work));
    FXB_TRY(fxb_view_draw(call->shop, &work, &call->params.show, call->arena, &picture, info, call->error));
    fxb_json_add(call->reply, "picture", cJSON_Duplicate(info, true));
    call->picture = picture;
    return FXB_OK;
}

static fxb_status answer_picture(exchange *call) {
    return draw(call, call->draft);
}

static fxb_status answer_aim(exchange *call) {
    fxb_work work;
    FXB_TRY(open_input(call, call->draft, &work));
    return fxb_view_aim(call->shop, &work, &call->params.show, call->params.at, call->reply, call->error);
}

static fxb_status answer_findings(exchange *call) {
    fxb_work work;
    FXB_TRY(open_input(call, call->draft, &work));
    return fxb_view_findings(call->shop, &work, call->arena, call->reply, call->error);
}

static fxb_status answer_inputs(exchange *call) {
    const fxb_plan *plan = &call->draft->listing->plan;
    cJSON *inputs = fxb_json_add_array(call->reply, "inputs");
    for (const fxb_input *input = plan->inputs; input < plan->inputs + plan->input_count; input++) {
        cJSON *item = fxb_json_add_object(inputs, NULL);
        fxb_json_add_text(item, "id", fxb_input_id(input).text);
        fxb_json_add_text(item, "path", input->path);
        fxb_json_add_text(item, "name", fxb_path_name(input->path));
        fxb_json_add_text(item, "kind", input->is_mesh ? "mesh" : "picture");
        fxb_json_add_bool(item, "sample", fxb_path_is_builtin(input->path));
    }
    return FXB_OK;
}

static fxb_status add_controls(const exchange *call, const char *key, const fxb_draft *draft,
                               const fxb_input *input) {
    fxb_scope scope;
    FXB_TRY(fxb_scope_open(draft, input, call->arena, &scope, call->error));
    FXB_TRY(fxb_scope_mark(&scope, call->error));
    fxb_json_add(call->reply, key, cJSON_DetachItemFromObjectCaseSensitive(scope.controls, "members"));
    return FXB_OK;
}

/* With those as they were saved and, if rules make the input's differ from the preset's, the input's. */
static fxb_status answer_controls(exchange *call) {
    const fxb_input *input = NULL;
    const fxb_preset *own = NULL;
    FXB_TRY(fxb_draft_find_input(call->draft, call->params.input, &input, call->error));
    const fxb_input *ruled = call->params.alone ? input : NULL;
    FXB_TRY(add_controls(call, "controls", call->draft, ruled));
    FXB_TRY(add_controls(call, "saved", call->session->document->saved, ruled));
    const bool differs =
        !ruled && fxb_preset_for(&call->draft->preset, input, call->arena, &own, call->error) == FXB_OK &&
        own != &call->draft->preset;
    return differs ? add_controls(call, "ruled", call->draft, input) : FXB_OK;
}

/* An edit that spoils the picture is refused. If that was spoilt already, it may take several to mend it. */
static fxb_status answer_edit(exchange *call) {
    fxb_document *document = call->session->document;
    const fxb_request_params *params = &call->params;
    fxb_edit edit = {(fxb_edit_action)params->action, params->key ? params->key : "", .value = call->value};
    const char *text = NULL;
    fxb_draft *next = NULL;
    FXB_TRY(
        fxb_draft_find_input(call->draft, params->alone ? params->input : NULL, &edit.input, call->error));
    FXB_TRY(fxb_edit_apply(&edit, call->draft, document->saved, call->arena, &text, call->error));
    FXB_TRY(fxb_draft_load(&document->home, text, call->draft->generation, call->draft, call->arena, &next,
                           call->error));
    const fxb_status drawn = draw(call, next);
    const fxb_error why = *call->error;
    if (drawn != FXB_OK && draw(call, call->draft) == FXB_OK) {
        *call->error = why;
        return drawn;
    }
    return fxb_document_advance(document, next, params->gesture, call->error);
}

static fxb_status answer_undo(exchange *call) {
    return fxb_document_travel(call->session->document, -1, call->error);
}

static fxb_status answer_redo(exchange *call) {
    return fxb_document_travel(call->session->document, 1, call->error);
}

static fxb_status answer_save(exchange *call) {
    return fxb_document_save(call->session->document, call->error);
}

static fxb_status answer_reload(exchange *call) {
    return fxb_document_reload(call->session->document, call->error);
}

static fxb_status answer_poll(exchange *call) {
    fxb_document_follow(call->session->document, call->stamp, fxb_workshop_drop_stale(call->shop));
    return FXB_OK;
}

static void add_state(const exchange *call) {
    const fxb_document *document = call->session->document;
    const fxb_draft *draft = document->draft;
    cJSON *state = fxb_json_add_object(call->reply, "state");
    fxb_json_add_text(state, "path", document->home.path);
    fxb_json_add_text(state, "name", fxb_path_name(document->home.path));
    fxb_json_add_text(state, "draft", fxb_arena_printf(call->arena, "%" PRIx64, draft->hash));
    fxb_json_add_text(state, "saved", fxb_arena_printf(call->arena, "%" PRIx64, document->saved->hash));
    fxb_json_add_text(state, "listing", fxb_arena_printf(call->arena, "%" PRIx64, draft->listing->key));
    fxb_json_add_text(state, "problem", document->problem.message);
    fxb_json_add_bool(state, "changed", fxb_document_is_changed(document));
    fxb_json_add_bool(state, "exists", document->exists);
    fxb_json_add_bool(state, "conflict", document->conflict);
    fxb_json_add_bool(state, "undo", document->step > 0);
    fxb_json_add_bool(state, "redo", document->step + 1 < document->step_count);
}

typedef struct {
    const char *name;
    fxb_status (*answer)(exchange *call);
    bool back;
} route;

static const route routes[] = {{"picture", answer_picture, false},  {"controls", answer_controls, false},
                               {"inputs", answer_inputs, false},    {"edit", answer_edit, false},
                               {"undo", answer_undo, false},        {"redo", answer_redo, false},
                               {"save", answer_save, false},        {"reload", answer_reload, false},
                               {"poll", answer_poll, false},        {"aim", answer_aim, false},
                               {"thumbnail", answer_picture, true}, {"findings", answer_findings, true}};

static fxb_status pack_reply(const exchange *call, fxb_bytes *reply) {
    const char *json = NULL;
    FXB_TRY(fxb_json_print(call->reply, false, call->arena, &json, call->error));
    const size_t length = strlen(json) + 1;
    const size_t pixels = 4 * fxb_area(call->picture.width, call->picture.height);
    uint8_t *bytes = FXB_NEW_UNSET(call->arena, uint8_t, length + pixels);
    if (!bytes) {
        return FXB_NO_MEMORY(call->error);
    }
    memcpy(bytes, json, length);
    if (pixels) {
        memcpy(bytes + length, call->picture.pixels, pixels);
    }
    *reply = (fxb_bytes){bytes, pixels ? length + pixels : length - 1};
    return FXB_OK;
}

static fxb_status answer_in_lane(exchange *call, const route *chosen, fxb_bytes *reply) {
    const fxb_listing *looked_at = call->draft->listing;
    FXB_TRY(take_published(call));
    call->stamp = call->draft->listing == looked_at ? call->stamp : call->draft->listing->stamp;
    FXB_TRY(chosen->answer(call));
    if (!chosen->back) {
        FXB_TRY(publish(call->session, call->error));
        add_state(call);
    }
    return pack_reply(call, reply);
}

fxb_status fxb_session_answer(fxb_session *session, const char *name, fxb_bytes request, fxb_arena *arena,
                              fxb_bytes *reply, fxb_error *error) {
    const route *chosen = routes;
    while (strcmp(chosen->name, name) != 0) {
        if (++chosen == routes + FXB_COUNT(routes)) {
            return FXB_REFUSE(error, "there is no request \"%.80s\"", name);
        }
    }
    lane *way = chosen->back ? &session->back : &session->front;
    exchange call = {session, &way->shop, .arena = arena, .error = error, .reply = fxb_json_object(arena)};
    const fxb_param_context context = {.arena = arena, .other_keys = (const char *const[]){"value", NULL}};
    cJSON *tree = NULL;
    FXB_TRY(fxb_json_parse((const char *)request.data, request.size, arena, &tree, error));
    FXB_TRY(fxb_params_load(&fxb_request_params_group, tree, "", &context, &call.params, error));
    call.value = fxb_json_member(tree, "value");
    FXB_TRY(take_published(&call));
    /* Looking at thousands of files would hold up a frame, so that is done outside the lane. */
    call.stamp = chosen->answer == answer_poll ? fxb_listing_look(call.draft->listing) : 0;
    omp_set_num_threads(way->threads);
    omp_set_max_active_levels(1);
    pthread_mutex_lock(&way->lock);
    const fxb_status status = answer_in_lane(&call, chosen, reply);
    pthread_mutex_unlock(&way->lock);
    return status;
}

static void release(void *object) {
    fxb_session *session = object;
    fxb_workshop_clear(&session->front.shop);
    fxb_workshop_clear(&session->back.shop);
    fxb_arena_free(&session->holder);
}

fxb_status fxb_session_open(const fxb_document_request *request, fxb_arena *arena, fxb_session **session,
                            fxb_error *error) {
    fxb_session *made = *session = fxb_arena_adopt(arena, FXB_NEW(arena, fxb_session, 1), release);
    if (!made) {
        return FXB_NO_MEMORY(error);
    }
    *made = (fxb_session){.front = {PTHREAD_MUTEX_INITIALIZER, .threads = omp_get_max_threads()},
                          .back = {PTHREAD_MUTEX_INITIALIZER, .threads = 1},
                          .lock = PTHREAD_MUTEX_INITIALIZER};
    FXB_TRY(fxb_document_open(request, arena, &made->document, error));
    return publish(made, error);
}
