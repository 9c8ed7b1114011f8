lrcc_stage(types compatible.c layout.c print.c types.c)
