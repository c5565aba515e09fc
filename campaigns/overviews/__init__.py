"""The home page, statements, and the pages that span a user's workspaces."""
