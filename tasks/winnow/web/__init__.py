"""The staff site and its JSON API."""
