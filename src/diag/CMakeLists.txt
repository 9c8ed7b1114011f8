lrcc_stage(diag
  cascade.c choices.c excerpt.c explain.c extension.c features.c file.c hint.c host.c location.c
  macro.c print.c report.c sanitizers.c sarif.c unknown.c)
