lrcc_stage(scope bind.c table.c)
