"""Evidence from corpora and glosses, and global rescoring, after Bloodgood and Strauss 2017."""
