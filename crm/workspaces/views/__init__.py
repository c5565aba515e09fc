"""The pages for setting up, joining and running a workspace."""
