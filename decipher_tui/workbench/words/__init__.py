"""Words: importing, splitting and looking up."""
