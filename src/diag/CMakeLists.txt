lrcc_stage(diag file.c location.c report.c)
