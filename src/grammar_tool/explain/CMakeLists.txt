target_sources(lrcc-grammar PRIVATE
  advice.c ambiguity.c causes.c commands.c conflicts.c conflicts_text.c context.c draft.c driver.c
  example.c heap.c left_factor.c left_recursion.c parse.c prefix.c sentence.c shortest.c transform.c
  tree.c writing.c)
