lrcc_stage(instrument runtime_calls.c
           profile/counters.c profile/counts.c profile/feedback.c profile/format.c profile/graph.c
           profile/hooks.c profile/notes.c profile/profile.c profile/register.c)
