"""`age join`: a guest in a terminal. It trusts the host no further than a host trusts a guest."""
