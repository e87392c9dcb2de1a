# Only the headers, whose functions are inline.
project('cglm', version: '0.9.6')

cglm_dep = declare_dependency(include_directories: include_directories('include', is_system: true))
