/*
 * Checks a drawing's entities and references, through libxml2, before librsvg sees it. librsvg 2.54 leaves
 * out a linked picture in silence, expands entities without limit, and runs out of stack on a long chain of
 * references.
 */
#include "codec/svg/svg_module.h"

#include <libxml/hash.h>
#include <libxml/parser.h>
#include <libxml/xmlerror.h>

/* How deeply elements may nest, through references too, and how much the references may repeat. */
enum { DEEPEST = 256, MOST_REPEATS = 250000, MOST_REPEATED_BYTES = 2 * FXB_LONGEST_DRAWING };
enum { LONGEST_ID = 255 };

typedef struct {
    xmlHashTable *by_id;
    size_t repeats, repeated_bytes;
    fxb_error *error;
} walk;

/* How an element was reached. */
typedef struct {
    int depth;
    bool by_reference, hidden;
} route;

static fxb_status visit(walk *state, const xmlNode *element, route way);

static bool is_named(const xmlChar *name, const char *wanted) {
    return strcmp((const char *)name, wanted) == 0;
}

/* Of a piece of an attribute's value, which is plain text or an entity. */
static const char *text_of(const xmlNode *piece) {
    return piece && piece->content ? (const char *)piece->content : "";
}

static const char *attribute_of(const xmlNode *element, const char *name) {
    const xmlAttr *attribute = element->properties;
    while (attribute && !is_named(attribute->name, name)) {
        attribute = attribute->next;
    }
    return attribute ? text_of(attribute->children) : "";
}

static bool index_ids(xmlHashTable *by_id, xmlNode *parent) {
    bool good = true;
    for (xmlNode *child = xmlFirstElementChild(parent); good && child; child = xmlNextElementSibling(child)) {
        const xmlChar *id = (const xmlChar *)attribute_of(child, "id");
        good = (!id[0] || xmlHashLookup(by_id, id) || xmlHashAddEntry(by_id, id, child) == 0) &&
               index_ids(by_id, child);
    }
    return good;
}

/* A gradient is not drawn again for each shape that it fills, so it costs nothing. */
static fxb_status follow(walk *state, const char *reference, route way) {
    char id[LONGEST_ID + 1];
    size_t length = 0;
    for (; length < LONGEST_ID && !strchr(")\"' ", reference[length]); length++) {
        id[length] = reference[length];
    }
    id[length] = '\0';
    const xmlNode *target = xmlHashLookup(state->by_id, (const xmlChar *)id);
    way.by_reference = true;
    return target && !strstr((const char *)target->name, "Gradient") ? visit(state, target, way) : FXB_OK;
}

/* Any other element's href is a link to click, or the target of an animation. */
static bool draws_its_href(const xmlNode *element) {
    static const char *const names[] = {"use", "image", "feImage", "pattern", "include"};
    for (int i = 0; i < FXB_COUNT(names); i++) {
        if (is_named(element->name, names[i])) {
            return true;
        }
    }
    return false;
}

static fxb_status follow_href(walk *state, const xmlNode *element, route way) {
    const char *href = draws_its_href(element) ? attribute_of(element, "href") : "";
    href += strspn(href, " ");
    if (href[0] == '#') {
        return follow(state, href + 1, way);
    }
    if (href[0] && !way.hidden && strncmp(href, "data:", strlen("data:")) != 0) {
        return FXB_REFUSE(state->error, "this SVG links to %.200s, but no other file is read; embed it",
                          href);
    }
    return FXB_OK;
}

/* Those written url(#id), with or without quotes, as for a mask, a marker or a pattern. */
static fxb_status follow_urls(walk *state, const char *value, route way) {
    for (const char *at = strchr(value, '('); at; at = strchr(at, '(')) {
        at += 1 + strspn(at + 1, " \"'");
        FXB_TRY(at[0] == '#' ? follow(state, at + 1, way) : FXB_OK);
    }
    return FXB_OK;
}

static fxb_status visit(walk *state, const xmlNode *element, route way) {
    state->repeats += way.by_reference;
    if (++way.depth > DEEPEST) {
        return FXB_REFUSE(state->error, "this SVG's references form a loop, or nest past the limit of %d",
                          DEEPEST);
    }
    if (state->repeats > MOST_REPEATS || state->repeated_bytes > MOST_REPEATED_BYTES) {
        return FXB_REFUSE(state->error,
                          "this SVG's references repeat past the limit of %d elements or %d MiB",
                          MOST_REPEATS, MOST_REPEATED_BYTES >> 20);
    }
    /* Editors keep a hidden layer with the sketch that was traced. */
    way.hidden |= strcmp(attribute_of(element, "display"), "none") == 0 ||
                  strstr(attribute_of(element, "style"), "display:none");
    FXB_TRY(follow_href(state, element, way));
    for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
        for (const xmlNode *piece = attribute->children; piece; piece = piece->next) {
            state->repeated_bytes += way.by_reference ? 1 + strlen(text_of(piece)) : 0;
            FXB_TRY(follow_urls(state, text_of(piece), way));
        }
    }
    for (const xmlNode *child = element->children; child; child = child->next) {
        state->repeated_bytes += way.by_reference ? 1 + strlen(text_of(child)) : 0;
        FXB_TRY(child->type == XML_ELEMENT_NODE ? visit(state, child, way) : FXB_OK);
    }
    return FXB_OK;
}

static size_t count_ampersands(fxb_bytes text) {
    size_t count = 0;
    for (size_t at = 0; at < text.size; at++) {
        count += text.data[at] == '&';
    }
    return count;
}

/* Illustrator's entities are plain text. With no others, the longest bounds what all their uses come to. */
static fxb_status check_entities(const xmlDtd *declarations, size_t most_uses, fxb_error *error) {
    for (const xmlNode *node = declarations->children; node; node = node->next) {
        if (node->type != XML_ENTITY_DECL) {
            continue;
        }
        const xmlEntity *entity = (const xmlEntity *)node;
        if (entity->etype != XML_INTERNAL_GENERAL_ENTITY || strpbrk((const char *)entity->content, "<&")) {
            return FXB_REFUSE(error, "this SVG's entity %s is not plain text", (const char *)entity->name);
        }
        if ((size_t)entity->length * most_uses > FXB_LONGEST_DRAWING) {
            return FXB_REFUSE(error, "this SVG's entities may expand past the limit of %d MiB",
                              FXB_LONGEST_DRAWING >> 20);
        }
    }
    return FXB_OK;
}

static fxb_status check_document(xmlDoc *document, fxb_bytes text, fxb_error *error) {
    FXB_TRY(document->intSubset ? check_entities(document->intSubset, count_ampersands(text), error)
                                : FXB_OK);
    for (const xmlNode *node = document->children; node; node = node->next) {
        if (node->type == XML_PI_NODE && is_named(node->name, "xml-stylesheet") &&
            !strstr(text_of(node), "data:")) {
            return FXB_REFUSE(error, "this SVG links to a style sheet, but no other file is read; embed it");
        }
    }
    walk state = {.by_id = xmlHashCreate(0), .error = error};
    const fxb_status status = state.by_id && index_ids(state.by_id, (xmlNode *)document)
                                  ? visit(&state, xmlDocGetRootElement(document), (route){0})
                                  : FXB_NO_MEMORY(error);
    xmlHashFree(state.by_id, NULL);
    return status;
}

static fxb_status explain(const xmlError *fault, fxb_error *error) {
    if (!fault || !fault->message || fault->code == XML_ERR_NO_MEMORY) {
        return FXB_NO_MEMORY(error);
    }
    const fxb_status status = fxb_svg_damaged(fault->message, error);
    fxb_error_prefix(error, "line %d", fault->line);
    return status;
}

static void stay_silent(void *context, const char *format, ...) {
    (void)context;
    (void)format;
}

/*
 * With these options the parser expands no entity and loads no document type. It reports faults of encoding
 * to this thread's handler whatever they say, so that is put aside meanwhile.
 */
static xmlDoc *parse(xmlParserCtxt *parser, fxb_bytes text) {
    xmlGenericErrorFunc handler = xmlGenericError;
    void *context = xmlGenericErrorContext;
    xmlSetGenericErrorFunc(NULL, stay_silent);
    xmlDoc *document = xmlCtxtReadMemory(parser, (const char *)text.data, (int)text.size, NULL, NULL,
                                         XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    xmlSetGenericErrorFunc(context, handler);
    return document;
}

fxb_status fxb_svg_check(fxb_bytes text, fxb_error *error) {
    xmlInitParser();
    xmlParserCtxt *parser = xmlNewParserCtxt();
    if (!parser) {
        return FXB_NO_MEMORY(error);
    }
    xmlDoc *document = parse(parser, text);
    const fxb_status status =
        document ? check_document(document, text, error) : explain(xmlCtxtGetLastError(parser), error);
    xmlFreeDoc(document);
    xmlFreeParserCtxt(parser);
    return status;
}
