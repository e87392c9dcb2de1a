/* Scenes written inline, as "scene.yaml" with "odeon: 1" on its first line. */
#ifndef OD_TEST_SCENE_TEXT_H
#define OD_TEST_SCENE_TEXT_H

#include "support/sandbox.h"

#include <odeon/document.h>

#define GROUND "{name: ground, motion: static, shape: {type: plane}}"
#define BALL "shape: {type: sphere, radius: 0.1}"

static inline od_document *try_scene_text(const char *text) {
    od_text *whole = pooled_text();
    od_text_printf(whole, "odeon: 1\n%s", text);
    return od_document_parse(whole->data, "scene.yaml", NULL);
}

static inline od_document *document_of(const char *text) {
    od_document *document = try_scene_text(text);
    assert_made(document);
    return document;
}

static inline od_scene *scene_of(const char *text) {
    return od_document_scene(document_of(text));
}

/* The message with which the text is refused. */
static inline const char *refusal_of(const char *text) {
    return try_scene_text(text) ? "the scene loaded" : od_last_error();
}

#define assert_refused(text, part) assert_contains(refusal_of(text), part)

#endif
