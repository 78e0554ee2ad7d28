"""`age export`: games as a static site. None of this runs in the page."""
