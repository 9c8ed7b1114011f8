lrcc_stage(instrument runtime_calls.c
  sanitize/accesses.c sanitize/dynamic_stack.c sanitize/frame.c sanitize/library.c sanitize/thread.c
  sanitize/unit.c
           profile/counters.c profile/counts.c profile/feedback.c profile/format.c profile/graph.c
           profile/hooks.c profile/notes.c profile/profile.c profile/promotion.c
           profile/register.c profile/targets.c)
