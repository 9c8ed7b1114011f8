lrcc_stage(diag choices.c excerpt.c explain.c file.c hint.c location.c macro.c print.c report.c sarif.c unknown.c)
