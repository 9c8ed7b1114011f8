target_sources(lrcc-grammar PRIVATE
  document.c styled.c write.c
  csv.c dot.c json.c markdown.c text.c
  latex.c latex_table.c latex_text.c svg.c tikz.c
  drawing.c draw_graph.c draw_table.c draw_tree.c
  ranks.c order.c coordinates.c routes.c)
target_link_libraries(lrcc-grammar PRIVATE m)
