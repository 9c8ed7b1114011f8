project('greet', 'c', default_options: ['c_std=c17', 'warning_level=3', 'werror=true'])

cc = meson.get_compiler('c')
cc.has_argument('-Wshadow')
cc.has_argument('-Wnonsense')
cc.has_function('strdup')
cc.has_function('nonsense')
cc.sizeof('long double')

greet = shared_library('greet', 'greet.c', gnu_symbol_visibility: 'hidden')
executable('main', 'main.c', link_with: greet,
           dependencies: [dependency('threads'), cc.find_library('m')])
