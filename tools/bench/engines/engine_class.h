/* Makes a bench_engine of a C++ class with the methods step, read and cast_ray. */
#ifndef BENCH_ENGINES_ENGINE_CLASS_H
#define BENCH_ENGINES_ENGINE_CLASS_H

#include "engine.h"

template <class World> constexpr bench_engine bench_engine_of(const char *id, const char *name) {
    return {
        id,
        name,
        [](const bench_description *scene, const bench_settings *) -> void * {
            return new World(*scene);
        },
        [](void *world) { delete static_cast<World *>(world); },
        [](void *world, const double *targets) { static_cast<World *>(world)->step(targets); },
        [](void *world, int body) { return static_cast<World *>(world)->read(body); },
        [](void *world, const od_ray *ray) { return static_cast<World *>(world)->cast_ray(*ray); },
    };
}

#endif
