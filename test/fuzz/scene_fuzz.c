/* Loads any text as a scene file, describes it, and checks a few ticks of it. */
#include "confine.h"

#include <odeon/odeon.h>

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void exercise(od_document *document) {
    od_scene *scene = od_document_scene(document);
    od_document_describe(document);
    od_checker *checker = od_document_create_checker(document);
    if (od_scene_body_count(scene) <= 30) {
        od_scene_step(scene, 3);
    }
    for (int i = 0; i < od_checker_count(checker); i++) {
        od_checker_verdict(checker, i);
    }
}

/* A first line that starts with "#" is also tried as an override. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    OD_POOL_SCOPE;
    char *text = confined_copy(data, size);
    char *override = text[0] == '#' ? strndup(text + 1, strcspn(text + 1, "\n")) : NULL;
    od_document_def def = od_document_defaults();
    def.overrides = (const char *[]){override};
    def.override_count = override && strchr(override, '=');
    od_document *document = od_document_parse(text, MISSING_FOLDER "scene.yaml", &def);
    if (document) {
        exercise(document);
    }
    free(override);
    free(text);
    return 0;
}
