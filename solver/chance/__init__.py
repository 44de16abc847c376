"""Whether two lists fit better than chance, and which of many candidates fits best."""
