"""The five steps out of a spam restriction. The product does the legwork, and a person decides."""
