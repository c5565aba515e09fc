"""The REST routes for templates and their drafts."""
