# A Bison skeleton that writes no parser, only what the XML report leaves out: the kind of
# automaton, the line of each rule, and the identifier of each symbol. bison.c reads them.

# The grammar's %define and %code directives are meant for its own skeleton.
m4_define([b4_check_user_names])

m4_define([list_identifier],
[b4_symbol_if([$1], [has_id], [[$1 ]_b4_symbol([$1], [id])
])])

b4_output_begin([facts])
b4_percent_define_get([[lr.type]]);b4_rline;
b4_symbol_foreach([list_identifier])
b4_output_end
