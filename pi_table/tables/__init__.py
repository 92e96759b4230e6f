"""Games in progress: the rules, joined to luck and to the journal."""
