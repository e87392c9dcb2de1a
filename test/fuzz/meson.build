# 'name' stands for name_fuzz.c, a libFuzzer harness. To run one:
#   CC=clang meson setup build-fuzz -Dfuzzers=true -Dview=disabled -Db_lundef=false \
#     -Db_sanitize=address,undefined -Dc_args=-fsanitize=fuzzer-no-link
#   ninja -C build-fuzz test/fuzz/scene-fuzz
#   mkdir corpus && build-fuzz/test/fuzz/scene-fuzz corpus test/scenes -max_total_time=600
harnesses = []
harnesses += 'scene'
harnesses += 'terrain'
harnesses += 'trace'
harnesses += 'urdf'

foreach name : harnesses
  if get_option('fuzzers')
    executable(
      name + '-fuzz',
      name + '_fuzz.c',
      dependencies: odeon_internal_dep,
      link_args: '-fsanitize=fuzzer',
    )
  else
    # Compiled all the same, so that it keeps up with the library.
    static_library(name + '-fuzz', name + '_fuzz.c', dependencies: odeon_internal_dep)
  endif
endforeach
