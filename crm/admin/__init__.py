"""Django's admin, limited to the workspaces in which the user is an admin or an owner."""
