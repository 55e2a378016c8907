"""Recipe files, their schema, and their resolution into the settings of one run."""
