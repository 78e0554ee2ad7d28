"""Hook specifications, discovery through entry points, and the registry."""
