"""The past, from the customer, order and product files that Shopify exports."""
