"""One module for each page. Any module here that defines `page` becomes part of the app."""
