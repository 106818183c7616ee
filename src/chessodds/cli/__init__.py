"""The command line: parse input, call one job, show its result."""
