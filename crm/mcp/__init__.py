"""`wellsent mcp`: tools for an assistant. A client of the REST API, so it loads no Django and needs no data folder."""
