"""What every REST route shares: keys, the workspace scope, parsing, paging and the error shape."""
