"""Reproductions of the papers, in scratch workspaces that never promote or publish."""
