"""The sending path: claim what the gate allows, call Meta at the number's pace, record the answers."""
