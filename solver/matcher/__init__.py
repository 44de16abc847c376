"""The method of Berg-Kirkpatrick and Klein 2011. Algorithm 1 is `descent.descend`."""
