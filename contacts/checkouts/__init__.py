"""Carts that contacts took to the checkout, bought or not."""
