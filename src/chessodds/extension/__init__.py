"""The browser extension, and the code that packs it."""
