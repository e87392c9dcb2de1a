# The regression scenes, run by `odeon test`. Each row is a name, the paths, and further arguments.
here = meson.current_source_dir()
on_ode = ['--set', 'world.solver=ode']
on_tuned = ['--set', 'world.solver=tuned']

plain_runs = [
  ['collision', ['collision'], []],
  ['contact', ['contact'], []],
  ['contact-ode', ['contact'], on_ode],
  ['joints', ['joints'], []],
  ['joints-ode', ['joints'], on_ode],
  ['mechanics', ['mechanics'], []],
  ['mechanics-ode', ['mechanics'], on_ode],
  ['mechanisms', ['mechanisms'], []],
  ['dome-tuned', ['mechanics/over-a-dome.yaml'], on_tuned],
  ['sensors', ['sensors'], []],
  ['vehicles', ['vehicles'], []],
  ['vehicles-fine-step', ['vehicles'], ['--set', 'world.step=0.001']],
  ['vehicles-coarse-step', ['vehicles'], ['--set', 'world.step=0.01']],
  ['golden', ['golden'], []],
]

# These take more than one command, or may be skipped; check.sh has a branch for each kind.
scripted_runs = [
  ['robots', 'robots', ['robots'], []],
  ['robots-ode', 'robots', ['robots/husky-drives.yaml', 'robots/go1-stands.yaml'], on_ode],
  ['must-fail', 'must-fail', ['must-fail'], []],
  ['mpirun', 'mpirun', ['golden', 'must-fail/wrong-value.yaml', 'contact/slide.yaml'], []],
]

foreach row : plain_runs
  test(
    row[0],
    odeon_command,
    args: ['test', '--tap', row[1], row[2]],
    workdir: here,
    protocol: 'tap',
    suite: 'scenes',
    timeout: 300,
  )
endforeach

foreach row : scripted_runs
  test(
    row[0],
    find_program('check.sh'),
    args: [row[1], odeon_command.full_path(), row[2], row[3]],
    depends: odeon_command,
    env: test_environment,
    workdir: here,
    suite: 'scenes',
    timeout: 300,
  )
endforeach

# Without these instructions libm's last bits change, as they would on another processor.
test(
  'golden-other-libm',
  odeon_command,
  args: ['test', '--tap', 'golden'],
  env: {'GLIBC_TUNABLES': 'glibc.cpu.hwcaps=-AVX2,-FMA'},
  workdir: here,
  protocol: 'tap',
  suite: 'scenes',
  timeout: 300,
)
