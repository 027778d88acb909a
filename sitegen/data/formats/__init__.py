"""Each kind of file, as delimited text for the one reader."""
