"""/compare: which of two records is better, or which part of one."""
