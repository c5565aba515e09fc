"""What every page shares: template tags, form rendering, paging and showing refusals."""
