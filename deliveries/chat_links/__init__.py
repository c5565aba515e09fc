"""Named wa.me links, ads that start chats, and the opt-in question."""
