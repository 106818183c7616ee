"""US Chess crosstables: text, member services pages, and the JSON of its ratings site."""
