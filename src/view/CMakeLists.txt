lrcc_stage(view ir.c tokens.c)
