"""How often the reply assistant is right, is wrong or hands over, on model-labelled questions."""
