foreach name : demo_names
  test(name, odeon_command, args: ['demo', name, '--check'], suite: 'demos', timeout: 300)
endforeach

test(
  'player',
  executable('demos-player', 'player_test.c', dependencies: [demos_dep, test_dependencies]),
  suite: 'demos',
)

if has_view
  test('first_scene', first_scene, env: {'SDL_VIDEODRIVER': 'dummy'}, suite: 'demos')
endif
