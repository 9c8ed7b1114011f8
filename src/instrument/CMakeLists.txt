lrcc_stage(instrument runtime_calls.c)
