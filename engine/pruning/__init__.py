"""Ways to prune. Each gives a Pruning: a list of verdicts, and the tree that they leave."""
