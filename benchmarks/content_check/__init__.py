"""How well the content check finds promotion in utility templates."""
