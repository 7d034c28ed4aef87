"""Live state: what it is, and how it leaves a workspace and comes back into an empty one."""
