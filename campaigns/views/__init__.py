"""The staff pages: home, editing a campaign, launching it, and its report."""
